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


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("calendar.delete_event: leave out {scope=one: just} the {target: next one}", (14, time(17), "FREQ=DAILY")),
        ("correct: excluding {when: Wednesdays and Sundays}", (14, time(17), "FREQ=DAILY;BYDAY=MO,TU,TH,FR,SA")),
        ("reminders.pause: no {target: hens} {when: on weekdays}", (16, time(17), "FREQ=DAILY;BYDAY=SA,SU")),
        ("correct: no, {when: on Sundays}", (17, time(17), "FREQ=WEEKLY;BYDAY=SU")),
    ],
)
def test_what_is_ruled_out_leaves_the_rest_of_the_series(chat, gofer, line, left):
    tell(chat, line)
    assert schedule(gofer) == [left]


def test_one_time_of_day_is_dropped_and_the_others_stay(chat, gofer):
    chat.call("add_task", title="eye drops", recurrence="FREQ=DAILY;BYHOUR=7,12,19;BYMINUTE=0")
    tell(chat, "delete_task: scrap the {when: noon} {target: drops}")
    assert schedule(gofer)[1] == (13, time(19), "FREQ=DAILY;BYHOUR=7,19;BYMINUTE=0")


def test_a_later_day_shows_its_repeat_and_an_added_reminder(chat):
    chat.call("add_task", title="renew the lease", due_date="2027-01-18")
    chat.call("remind_before", about="task:2", minutes=2 * 24 * 60)
    told = chat.call("list_tasks", due_from="2027-01-16", due_to="2027-01-16").response
    assert "shut the hens in — due Saturday 16 January" in told
    assert "'renew the lease' Saturday 16 January at 9:00 am" in told
    chat.call("complete_task", task_id=2)
    assert "early reminder" not in chat.call("list_tasks").response


def test_a_bare_hour_stays_in_the_morning(chat, gofer):
    chat.call("update_task", task_id=1, due_time="08:30")
    tell(chat, "update_task: put {target: hens} {when: at 6:15}")
    assert schedule(gofer)[0][1] == time(6, 15)


def test_a_series_that_is_stopped_later_keeps_the_days_before(chat, gofer):
    tell(chat, "delete_task: drop {target: hens} {when: from Jan 21 onwards}")
    assert schedule(gofer) == [(13, time(17), "FREQ=DAILY;UNTIL=20270120")]
    chat("end it after Jan 18")
    assert schedule(gofer) == [(13, time(17), "FREQ=DAILY;UNTIL=20270118")]


def test_weekdays_are_added_and_one_week_is_moved_alone(chat, gofer):
    chat.call("update_task", task_ids=[1], due_date="2027-01-14", recurrence="FREQ=WEEKLY;BYDAY=TH")
    tell(chat, "update_task: put {was: this week's} {target: hens} {when: on Friday}")
    assert schedule(gofer) == [(15, time(17), None), (21, time(17), "FREQ=WEEKLY;BYDAY=TH")]
    tell(chat, "update_task: do {target: task 2} {when: on Sundays} as well")
    assert gofer.tasks()[1].recurrence == "FREQ=WEEKLY;BYDAY=TH,SU"


def test_an_hourly_task_is_given_its_last_hour(chat, gofer):
    chat.call("add_task", title="blink", due_time="11:00", recurrence="FREQ=HOURLY;BYHOUR=10,11,12,13,14,15")
    tell(chat, "correct: just {when: until 1pm}")
    assert schedule(gofer)[1] == (13, time(11), "FREQ=DAILY;BYHOUR=10,11,12,13;BYMINUTE=0")
