"""A list, a time, a guest or a question that is spoken of again is the same one."""

from unittest.mock import patch

import pytest

from gofer.nlu.embedded import Embedded
from gofer.nlu.parse import Clause, Guess, Parse
from tests.support.labelled import tell
from tests.support.scenes import add, titles


@pytest.mark.parametrize(
    ("name", "tag"), [("gifts", "gifts for the twins"), ("twins", "gifts for the twins"), ("garden", "garden party")]
)
def test_a_whole_part_of_a_lists_name_finds_it(gofer, chat, name, tag):
    add(chat, "kite", tags=["gifts for the twins"])
    add(chat, "sausages", tags=["garden party"])
    tell(chat, f"add_task: add {{title: twine}} to the {{tag: {name}}} list")
    assert gofer.tasks()[-1].tags == [tag]


def test_a_second_hour_makes_a_second_reminder_on_the_same_day(gofer, chat):
    tell(chat, "add_task: remind me {when: on 3 May at 9am} and again {when: at 4pm} to {title: turn the dough}")
    assert [(task.due_date.month, task.due_time.hour) for task in gofer.tasks()] == [(5, 9), (5, 16)]


def test_a_second_hour_joins_a_repetition(gofer, chat):
    tell(chat, "add_task: remind me {when: daily at 7am} and also {when: at 5pm} to {title: feed the hens}")
    (task,) = gofer.tasks()
    assert "BYHOUR=7,17" in task.recurrence


def test_a_length_before_work_counts_from_the_shift(gofer, chat):
    chat.call("calendar.create_event", title="work", start="2027-03-03T15:00")
    tell(chat, "add_task: remind me to {title: iron a shirt} {when: an hour before work}")
    assert [f"{task.due_date} {task.due_time}" for task in gofer.tasks()] == ["2027-03-03 14:00:00"]


def test_what_the_user_has_done_is_no_new_task(gofer, chat):
    tell(chat, "add_task: I {title: phoned the garage}, so remind me to {title: fetch the van}")
    assert titles(gofer) == ["fetch the van"]


def test_a_description_answers_which_event_to_cancel(chat):
    chat.call("calendar.create_event", title="pottery", start="2027-03-03T15:00")
    tell(chat, "calendar.delete_event: cancel the event {when: on blursday}")
    turn = tell(chat, "calendar.create_event: my {title: pottery} {when: on 3 March}")
    assert turn.approval.tool == "calendar.delete_event"


def test_a_menu_of_intents_is_dropped_at_words_that_name_none(chat):
    torn = Clause("sort the fence", (Guess("add_task", 0.4), Guess("calendar.create_event", 0.4)))
    with patch.object(Embedded, "read", return_value=Parse((torn,), "embedded")):
        assert chat(torn.text).status == "needs_input"
    assert tell(chat, "answer: {value: zebra facts}").status == "done"
