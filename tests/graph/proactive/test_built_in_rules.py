from concurrent.futures import ThreadPoolExecutor

import pytest

from gofer import GoferError, NotFoundError
from gofer.store.rules import Rules
from tests.conftest import on_both_databases
from tests.support.scenes import add

TODAY_AT_3 = {"due_date": "2027-01-13", "due_time": "15:00"}


@pytest.fixture(params=["me", "ann"])
def user(request):
    """The owner is looked at on every tick, and anyone else only when something may be due."""
    return request.param


def test_a_reminder_comes_once_at_the_due_time_and_follows_a_move(gofer, tick, user):
    gofer.call("add_task", {"title": "call the vet", **TODAY_AT_3}, user=user)
    assert not tick("2027-01-13T11:00", "reminder")
    gofer.call("update_task", {"task_ids": [1], "due_time": "13:00"}, user=user)
    assert not tick("2027-01-13T12:59", "reminder")
    assert "call the vet" in tick("2027-01-13T13:00", "reminder")[0]
    assert not tick("2027-01-13T15:00", "reminder")
    gofer.call("update_task", {"task_ids": [1], "due_time": "17:00"}, user=user)
    assert len(tick("2027-01-13T17:00", "reminder")) == 1


def test_a_task_with_only_a_date_is_announced_a_day_ahead_and_at_nine(gofer, tick, user):
    gofer.call("add_task", {"title": "pay rent", "due_date": "2027-02-07"}, user=user)
    assert not tick("2027-02-06T08:59", "deadline")
    assert len(tick("2027-02-06T09:00", "deadline")) == 1
    assert not tick("2027-02-07T08:59", "reminder")
    assert len(tick("2027-02-07T09:00", "reminder")) == 1


@pytest.mark.parametrize("tool", ["complete_task", "delete_task"])
def test_a_finished_or_deleted_task_is_never_mentioned(gofer, chat, clock, tool):
    add(chat, "pay rent", due_date="2027-01-15")
    chat.call(tool, task_ids=[1])
    for moment in ("2027-01-14T10:00", "2027-01-15T10:00"):
        clock.set(moment)
        assert gofer.tick() == []


def test_downtime_gives_one_notice_and_a_repeating_task_then_carries_on(gofer, tick, user):
    gofer.call("add_task", {"title": "take vitamins", "recurrence": "daily", **TODAY_AT_3}, user=user)
    (text,) = tick("2027-01-16T16:00", "reminder")
    assert "today" in text
    assert not tick("2027-01-17T14:59", "reminder")
    assert len(tick("2027-01-17T15:00", "reminder")) == 1


def test_a_repeating_reminder_keeps_its_hour_when_the_clocks_change(chat, tick):
    add(chat, "stretch", due_date="2027-03-13", due_time="08:00", recurrence="daily")
    assert tick("2027-03-13T08:00", "reminder")
    assert not tick("2027-03-14T07:59", "reminder")
    assert tick("2027-03-14T08:00", "reminder")


def test_a_deadline_that_has_passed_leaves_only_the_reminder(gofer, chat, clock):
    add(chat, "file taxes", due_date="2027-01-15", due_time="06:00")
    clock.set("2027-01-15T07:00")
    assert [notice.rule for notice in gofer.tick()] == ["reminder"]


def test_tasks_added_long_overdue_or_for_later_today_raise_nothing(gofer, chat):
    add(chat, "old", "older", due_date="2026-11-01")
    add(chat, "old habit", due_date="2026-11-01", recurrence="daily")
    add(chat, "soon", **TODAY_AT_3)
    assert gofer.tick() == []


@on_both_databases
def test_several_assistants_on_one_home_give_one_notice(open_gofer, gofer, chat, clock):
    add(chat, *"abcde", **TODAY_AT_3)
    clock.set("2027-01-13T15:00")
    with ThreadPoolExecutor() as pool:
        ticks = pool.map(lambda assistant: assistant.tick(), [gofer, open_gofer(), open_gofer(), gofer])
        assert sorted(notice.subject for notices in ticks for notice in notices) == [f"task:{n}" for n in range(1, 6)]
    assert len(gofer.notices()) == 5


def test_the_briefing_comes_late_but_only_on_its_own_weekday(gofer, tick, user):
    gofer.call("add_task", {"title": "pay rent", "due_date": "2027-01-14"}, user=user)
    assert not tick("2027-01-13T10:05", "briefing")
    assert "pay rent" in tick("2027-01-14T13:00", "briefing")[0]
    assert not tick("2027-01-16T09:00", "briefing")
    assert not tick("2027-01-19T08:00", "briefing")
    assert len(tick("2027-01-19T09:00", "briefing")) == 1


def test_missed_weekly_reviews_give_one(gofer, tick, user):
    gofer.call("add_task", {"title": "read"}, user=user)
    assert not tick("2027-01-15T15:59", "weekly_review")
    assert "1 still open" in tick("2027-01-15T16:00", "weekly_review")[0]
    assert len(tick("2027-02-08T10:00", "weekly_review")) == 1
    assert not tick("2027-02-09T10:00", "weekly_review")


def test_each_round_of_an_event_is_prepared_for_with_its_tasks_unless_it_is_over(gofer, tick, user):
    gofer.call("add_task", {"title": "slides for the budget review"}, user=user)
    event = {"title": "Budget review", "start": "2027-01-13T15:00", "recurrence": "daily"}
    gofer.call("calendar.create_event", event, user=user)
    assert not tick("2027-01-13T14:44", "event_prep")
    assert "slides" in tick("2027-01-13T14:45", "event_prep")[0]
    assert "Already started" in tick("2027-01-14T15:10", "event_prep")[0]
    assert not tick("2027-01-15T17:00", "event_prep")
    assert len(tick("2027-09-01T14:50", "event_prep")) == 1


@on_both_databases
def test_the_inbox_is_paged_marked_and_private(gofer, chat, tick):
    add(chat, "one", "two", "three", **TODAY_AT_3)
    tick("2027-01-13T15:00", "reminder")
    third, second = gofer.notices(limit=2)
    (first,) = gofer.notices(before=second.id)
    assert gofer.mark_read(second.id) == 1
    assert gofer.notices(unread=True) == [third, first]
    assert gofer.notices(user="ann") == []
    assert gofer.mark_read(user="ann") == 0
    with pytest.raises(NotFoundError):
        gofer.mark_read(third.id, user="ann")
    with pytest.raises(GoferError, match="limit"):
        gofer.notices(limit=-1)
    assert gofer.mark_read() == 2


@on_both_databases
def test_a_fault_in_one_users_rules_costs_nobody_else_a_reminder(gofer, clock, monkeypatch):
    for user in ("me", "ann"):
        gofer.call("add_task", {"title": "stretch", "due_date": "2027-01-13", "due_time": "11:00"}, user=user)
    stored = Rules.all
    monkeypatch.setattr(Rules, "all", lambda rules: {}["broken"] if rules._user == "me" else stored(rules))
    clock.set("2027-01-13T11:00")
    assert [notice.user for notice in gofer.tick() if notice.rule == "reminder"] == ["ann"]
