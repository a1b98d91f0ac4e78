"""New York's clocks skip 2:00 to 3:00 on 14 March 2027, and repeat 1:00 to 2:00 on 7 November."""

from datetime import UTC, datetime

import pytest

from gofer.dates import recurrence
from graph.proactive import deadlines

BOTH = pytest.mark.databases("sqlite", "postgres")


def rings(gofer, clock, minutes, every=15, rule="reminder"):
    """After how many minutes each notice came."""
    found = []
    for passed in range(0, minutes + 1, every):
        found += [passed for notice in gofer.tick() if notice.rule == rule]
        clock.advance(minutes=every)
    return found


def add(gofer, day, at=None, **more):
    gofer.call("add_task", {"title": "pay rent", "due_date": day, "due_time": at, **more})


def as_in_version_0_1(gofer, clock, *instants):
    with gofer._records("me") as records, records.transaction():
        records.occasions.claim_all("reminder", [f"task:1 {instant}" for instant in instants], clock())


@pytest.mark.parametrize(
    ("start", "length", "minutes"),
    [
        ("2027-11-07T05:45", "30 minutes", 30),
        ("2027-11-07T05:15", "15 minutes", 15),
        ("2027-11-07T04:30", "2 hours", 120),
        ("2027-11-07T06:15", "30 minutes", 30),
        ("2027-03-14T06:45", "30 minutes", 30),
    ],
)
def test_a_length_of_time_is_as_long_on_the_nights_that_the_clocks_change(gofer, clock, start, length, minutes):
    clock.now = datetime.fromisoformat(start).replace(tzinfo=UTC)
    turn = gofer.chat(f"remind me to take the bread out in {length}")
    assert [action.status for action in turn.actions] == ["completed"]
    assert "overdue" not in turn.response
    assert rings(gofer, clock, 195) == [minutes]


@pytest.mark.parametrize(("day", "at"), [("2027-11-07", "00:45"), ("2027-03-14", "01:45")])
def test_putting_a_task_off_by_hours_counts_elapsed_time(gofer, clock, day, at):
    clock.set(f"{day}T{at}")
    add(gofer, day, at)
    gofer.call("update_task", {"task_ids": [1], "shift": "PT2H"})
    assert rings(gofer, clock, 195) == [120]


def test_a_snooze_until_a_repeated_time_ends_when_that_next_comes(gofer, chat, clock):
    clock.set("2027-11-07T01:00")
    add(gofer, "2027-11-07", "01:05")
    clock.advance(minutes=70)
    gofer.tick()
    chat("snooze until 1:40am")
    assert rings(gofer, clock, 90) == [30]


@pytest.mark.parametrize(("day", "at", "minutes"), [("2027-11-07", "01:30", 90), ("2027-03-14", "02:30", 150)])
def test_a_daily_task_rings_once_on_those_nights(gofer, clock, day, at, minutes):
    clock.set(f"{day}T00:00")
    add(gofer, "2027-03-01", at, recurrence="daily")
    assert rings(gofer, clock, 240) == [minutes]


@BOTH
@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Kolkata"])
def test_nothing_is_said_or_done_again_in_another_zone(gofer, clock, zone):
    acts = {"autonomy": "execute", "tool": "memory.store", "args": {"content": "it happened"}}
    gofer.add_rule({"name": "due", "trigger": "deadline_approaching", "minutes_before": 0, **acts})
    gofer.add_rule({"name": "noon", "trigger": "time_based", "at": "11:30", "notice": "Lunch"})
    add(gofer, "2027-01-13", "11:00")
    add(gofer, "2027-01-13")
    add(gofer, "2027-01-13", "11:15", recurrence="daily")
    add(gofer, "2027-01-15", "11:00")
    gofer.call("calendar.create_event", {"title": "review", "start": "2027-01-15T12:10"})
    clock.set("2027-01-14T12:00")
    gofer.tick()
    clock.set("2027-01-15T12:00")
    said = {notice.rule for notice in gofer.tick()}
    assert said >= {"due", "noon", "reminder", "event_prep", "briefing"}
    gofer.change_preferences({"timezone": zone})
    for _ in range(5):
        assert [notice.text for notice in gofer.tick() if notice.rule in said] == []
        clock.advance(hours=1)


def test_an_all_day_event_is_announced_once_in_two_zones(gofer, clock):
    gofer.call("calendar.create_event", {"title": "fair", "start": "2027-01-14"})
    gofer.call("remind_before", {"about": "event:1", "minutes": 60})
    clock.set("2027-01-14T08:00")
    assert rings(gofer, clock, 0) == [0]
    gofer.change_preferences({"timezone": "America/Chicago"})
    assert rings(gofer, clock, 120, every=60) == []


def test_a_snooze_outlasts_a_change_of_zone(gofer, clock):
    add(gofer, "2027-01-13", "10:00")
    gofer.tick()
    gofer.call("snooze", {"about": "task:1", "minutes": 30})
    gofer.change_preferences({"timezone": "America/Chicago"})
    assert rings(gofer, clock, 90) == [30]


@BOTH
@pytest.mark.parametrize(
    ("zone", "at"), [("America/New_York", "11:00"), ("America/Denver", None), ("Asia/Kathmandu", "11:00")]
)
def test_a_reminder_that_version_0_1_gave_is_not_given_again(gofer, open_gofer, clock, zone, at):
    add(gofer, "2027-01-13", at, recurrence="daily")
    clock.set("2027-01-13T11:00")
    as_in_version_0_1(gofer, clock, "20270113T160000")
    upgraded = open_gofer(timezone=zone)
    assert rings(upgraded, clock, 180, every=60) == []
    clock.advance(hours=24)
    assert rings(upgraded, clock, 0) == [0]


@pytest.mark.parametrize("hourly", [True, False])
def test_what_version_0_1_had_not_yet_given_still_comes(gofer, clock, hourly):
    add(gofer, "2027-01-13", "11:00", recurrence="FREQ=HOURLY" if hourly else None)
    clock.set("2027-01-13T11:00")
    as_in_version_0_1(gofer, clock, "20270113T160000")
    if not hourly:
        gofer.call("update_task", {"task_ids": [1], "due_time": "13:00"})
    clock.set("2027-01-13T13:00")
    assert rings(gofer, clock, 0) == [0]


@pytest.mark.parametrize("end", ["COUNT=10000", "UNTIL=20270120"])
def test_a_dense_series_that_has_ended_takes_few_steps_to_pass_over(gofer, clock, monkeypatch, end):
    add(gofer, "2027-01-13", "12:00", recurrence=f"FREQ=MINUTELY;{end}")
    clock.advance(days=40)
    (text,) = [notice.text for notice in gofer.tick() if notice.rule == "reminder"]
    assert ("10:39 am" if "COUNT" in end else "11:59 pm") in text
    calls, following = [], recurrence.following
    monkeypatch.setattr(recurrence, "following", lambda *given: calls.append(given) or following(*given))
    assert gofer.tick() == []
    assert len(calls) < 100


@BOTH
def test_a_tick_loads_no_overdue_task_that_it_has_dealt_with(gofer, clock, monkeypatch):
    for day, at in (("2027-01-13", "11:00"), ("2027-01-14", None), ("2026-12-01", None)):
        add(gofer, day, at)
    add(gofer, "2026-11-01", "01:30", due_fold=True)
    clock.advance(days=5)
    assert rings(gofer, clock, 0) == [0, 0]
    loaded, rounds = [], deadlines._rounds
    monkeypatch.setattr(deadlines, "_rounds", lambda task, *rest: loaded.append(task.id) or rounds(task, *rest))
    assert (gofer.tick(), loaded) == ([], [])
    gofer.call("update_task", {"task_ids": [1], "due_date": "2027-01-15"})
    assert rings(gofer, clock, 0) == [0]
