"""It is Wednesday 13 January 2027, 10:00."""

from datetime import date, time

import pytest

from tests.support.scenes import add


def pending_days(gofer):
    return [task.due_date.isoformat() for task in gofer.tasks() if task.status == "pending"]


@pytest.mark.parametrize(
    ("fields", "days"),
    [
        ({"recurrence": "daily", "due_time": "08:00"}, ["2027-01-14", "2027-01-15"]),
        ({"recurrence": "weekly", "recurrence_day": 1}, ["2027-01-18", "2027-01-25"]),
        ({"recurrence": "monthly", "due_date": "2027-01-30"}, ["2027-01-30", "2027-02-28", "2027-03-30"]),
        ({"recurrence": "yearly", "due_date": "2028-02-29"}, ["2028-02-29", "2029-02-28"]),
    ],
)
def test_completing_a_repeating_task_makes_the_next_one(chat, gofer, fields, days):
    add(chat, "water plants", **fields)
    for number, day in enumerate(days, 1):
        assert pending_days(gofer) == [day]
        assert "next one" in chat.call("complete_task", task_id=number).response


def test_the_next_one_keeps_its_details_and_its_hour_across_daylight_saving(chat, gofer):
    add(chat, "pills", recurrence="daily", due_date="2027-03-13", due_time="08:00", priority="high", tags=["health"])
    chat.call("complete_task", task_id=1)
    task = gofer.tasks()[-1]
    assert (task.due_date, task.due_time, task.priority, task.tags) == (date(2027, 3, 14), time(8), "high", ["health"])


def test_completing_late_gives_the_next_occurrence_that_is_not_past(chat, gofer, clock):
    add(chat, "bins", recurrence="weekly")
    clock.set("2027-02-05T10:00")
    chat.call("complete_task", task_id=1)
    assert pending_days(gofer) == ["2027-02-10"]


def test_a_counted_series_ends(chat, gofer):
    add(chat, "antibiotics", recurrence="FREQ=DAILY;COUNT=2")
    for number in (1, 2):
        chat.call("complete_task", task_id=number)
    assert [task.status for task in gofer.tasks()] == ["completed", "completed"]


@pytest.mark.parametrize(("days_later", "at"), [(0, None), (0, "18:00"), (3, None), (3, "00:00")])
def test_reopening_and_completing_again_does_not_double_the_series(chat, gofer, clock, days_later, at):
    add(chat, "stretch", recurrence="daily", due_date="2027-01-13", due_time=at)
    chat.call("complete_task", task_id=1)
    chat.call("update_task", task_id=1, status="pending")
    assert pending_days(gofer) == ["2027-01-13"]
    clock.advance(days=days_later)
    chat.call("update_task", task_id=1, due_time="23:30")
    chat.call("complete_task", task_id=1)
    assert pending_days(gofer) == [f"2027-01-{13 + max(1, days_later)}"]


def test_reopening_says_that_the_next_one_is_gone_and_can_be_undone(chat, gofer):
    add(chat, "stretch", "floss", recurrence="daily")
    gofer.decide(chat.call("complete_task", task_ids=[1, 2]).approval.id, "approve")
    before = gofer.tasks()
    assert "next 'floss' off your list" in gofer.chat("reopen floss", chat.thread).response
    assert [task.id for task in gofer.tasks(status="pending")] == [2, 3]
    chat.call("undo")
    assert gofer.tasks() == before


def test_a_next_occurrence_that_was_edited_goes_to_the_trash(chat, gofer):
    add(chat, "stretch", recurrence="daily")
    chat.call("complete_task", task_id=1)
    chat.call("update_task", task_id=2, title="yoga", due_time="18:00")
    chat.call("update_task", task_id=1, status="pending")
    assert [task.id for task in gofer.tasks()] == [1]
    assert gofer.task(2).title == "yoga"


def test_an_old_occurrence_is_reopened_alone_when_the_series_has_gone_on(chat, gofer):
    add(chat, "stretch", recurrence="daily", due_date="2027-01-13")
    for number in (1, 2):
        chat.call("complete_task", task_id=number)
    chat.call("update_task", task_id=1, status="pending", due_time="18:00")
    chat.call("complete_task", task_id=1)
    assert pending_days(gofer) == ["2027-01-15"]


@pytest.mark.parametrize("namesake", [{"due_date": "2027-01-20"}, {"due_date": "2027-01-15", "recurrence": "weekly"}])
def test_a_task_with_the_same_title_does_not_end_a_series(chat, gofer, namesake):
    add(chat, "gym", recurrence="weekly")
    add(chat, "gym", **namesake)
    chat.call("complete_task", task_id=1)
    assert pending_days(gofer) == [namesake["due_date"], "2027-01-20"]


def test_moving_a_weekly_task_moves_its_series(chat, gofer):
    add(chat, "bins", recurrence="FREQ=WEEKLY;BYDAY=MO")
    chat.call("update_task", task_id=1, due_date="2027-01-19")
    chat.call("complete_task", task_id=1)
    assert pending_days(gofer) == ["2027-01-26"]
