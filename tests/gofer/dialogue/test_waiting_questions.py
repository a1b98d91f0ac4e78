"""Ways out of a question that waits."""

import pytest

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
