"""Ways out of a question that waits."""

from unittest.mock import patch

import pytest

from gofer.nlu.embedded import Embedded
from gofer.nlu.parse import Clause, Guess, Parse, Span
from tests.support.labelled import tell
from tests.support.scenes import titles


@pytest.mark.parametrize("reply", ["answer: {value: purple}", "other: purple monkeys"])
def test_a_question_is_dropped_after_two_answers_that_it_cannot_use(chat, reply):
    tell(chat, "calendar.create_event: schedule {title: choir practice}")
    assert tell(chat, reply).status == "needs_input"
    turn = tell(chat, reply)
    assert turn.status == "done"
    assert "dropped your unfinished request" in turn.response


def test_an_answer_that_helps_starts_the_count_again(chat):
    tell(chat, "calendar.create_event: schedule {title: choir practice}")
    for reply in ("purple", "Friday", "purple"):
        assert tell(chat, f"answer: {{value: {reply}}}").status == "needs_input"
    assert "choir practice" in tell(chat, "answer: {value: 6pm}").response


def test_undo_at_a_question_takes_back_what_the_same_message_did(chat, gofer):
    tell(chat, "add_task: add {title: oil the gate}")
    tell(chat, "add_task: add {title: nails}, {title: screws} {when: 40-90}, {title: glue}")
    assert len(titles(gofer)) > 1
    tell(chat, "answer: {value: purple}")
    assert tell(chat, "undo: undo").status == "done"
    assert titles(gofer) == ["oil the gate"]


def test_naming_an_option_of_the_menu_keeps_the_details_of_the_request(chat):
    chat.call("add_task", title="ring the plumber", due_time="11:00")
    spans = (Span("when", "25 minutes", start=0), Span("target", "plumber", start=18))
    torn = Clause("25 minutes on the plumber", (Guess("update_task", 0.4), Guess("snooze", 0.38)), spans)
    with patch.object(Embedded, "read", return_value=Parse((torn,), "embedded")):
        assert len(chat(torn.text).choices) == 2
    assert tell(chat, "snooze: snooze").actions[0].args["minutes"] == 25


def test_a_mail_that_waits_for_an_address_goes_on_when_the_contact_is_saved(chat):
    tell(chat, "send_email: mail {person: my brother} that {body: the van is booked}")
    assert tell(chat, "people.save: {person: Joel} is at {email: joel@example.com}").status == "needs_input"
    turn = tell(chat, "people.save: {person: Joel} is my {relation: brother}")
    assert turn.approval.args["to"] == ["joel@example.com"]


def test_a_contact_that_is_saved_with_a_number_is_asked_for_no_address(chat):
    assert tell(chat, "people.save: save {person: Joel}").status == "needs_input"
    assert tell(chat, "people.save: {person: Joel} is on {phone: 202 555 0147}").status == "done"
