"""Some days of a repeating task are moved or skipped, and the others stay."""

from datetime import time

import pytest

from tests.support.labelled import tell


@pytest.fixture(autouse=True)
def _hens(chat):
    chat.call("add_task", title="shut the hens in", due_time="17:00", recurrence="daily")


def schedule(gofer):
    return [(task.due_date.day, task.due_time, task.recurrence) for task in gofer.tasks()]


def test_one_day_is_moved_and_undo_takes_it_back(chat, gofer):
    tell(chat, "update_task: move {was: today's} {target: hens} to {when: 7pm}")
    assert schedule(gofer) == [(13, time(19), None), (14, time(17), "FREQ=DAILY")]
    chat.call("undo")
    assert schedule(gofer) == [(13, time(17), "FREQ=DAILY")]


def test_a_later_day_is_moved_and_the_series_passes_over_it(chat, gofer):
    tell(chat, "update_task: {target: hens} {when: at 7pm tomorrow}, {scope=one: just once}")
    chat.call("complete_task", task_id=2)
    assert schedule(gofer)[::2] == [(14, time(19), None), (15, time(17), "FREQ=DAILY")]


def test_a_change_to_every_day_says_so(chat, gofer):
    assert "every time" in tell(chat, "update_task: move {target: hens} to {when: 7pm}").response
    assert schedule(gofer) == [(13, time(19), "FREQ=DAILY")]


def test_deleting_a_run_of_days_keeps_the_series(chat, gofer):
    tell(chat, "delete_task: cancel {target: hens} {when: from today to Saturday}")
    assert schedule(gofer) == [(17, time(17), "FREQ=DAILY")]
