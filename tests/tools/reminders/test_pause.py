"""Pausing and resuming reminders."""

from datetime import date, time

import pytest

from tests.support.labelled import tell
from tests.support.snapshots import copied


@pytest.fixture(autouse=True)
@copied
def _vitamins(chat):
    chat.call("add_task", title="vitamins", due_time="20:00", recurrence="daily")


@pytest.mark.parametrize(("words", "day"), [("for 3 days", 16), ("until monday", 18), ("this week", 18), ("today", 14)])
def test_a_pause_ends_by_itself(gofer, chat, tick, words, day):
    tell(chat, f"reminders.pause: hold {{target: vitamins}} {{when: {words}}}")
    assert tick(f"2027-01-{day}T19:59", "reminder") == []
    assert len(tick(f"2027-01-{day}T20:00", "reminder")) == 1


def test_a_pause_that_begins_later_leaves_the_days_before_it(gofer, chat, tick, clock):
    tell(chat, "reminders.pause: no {target: vitamins} {when: next week}")
    assert len(tick("2027-01-17T20:00", "reminder")) == 1
    assert tick("2027-01-20T20:00", "reminder") == []
    clock.set("2027-01-17T20:05")
    chat.call("complete_task", task_id=1)
    assert gofer.task(2).due_date == date(2027, 1, 25)


@pytest.mark.databases("sqlite", "postgres")
def test_a_pause_with_no_end_lasts_until_it_is_resumed_and_survives_edits(gofer, chat, tick):
    chat.call("reminders.pause", task_id=1)
    chat.call("update_task", task_id=1, priority="low")
    chat.call("complete_task", task_id=1)
    assert tick("2027-03-01T21:00", "reminder") == []
    tell(chat, "reminders.resume: start my reminders again")
    assert (gofer.task(2).due_date, gofer.task(2).due_time) == (date(2027, 3, 2), time(20))
    assert len(tick("2027-03-02T20:00", "reminder")) == 1


def test_resuming_early_keeps_the_phase_of_the_series(gofer, chat, clock):
    chat.call("add_task", title="bins", due_date="2027-01-14", recurrence="every 2 weeks")
    chat.call("reminders.pause", task_id=2, until="2027-06-01T00:00")
    clock.set("2027-01-20T10:00")
    chat.call("reminders.resume", task_id=2)
    assert (gofer.task(2).due_date, gofer.task(2).due_time) == (date(2027, 1, 28), None)


def test_a_timer_goes_on_with_the_time_that_it_had_left(gofer, chat, clock, tick):
    chat.call("timer.set", seconds=600)
    clock.advance(minutes=4)
    chat.call("reminders.pause", task_id=2)
    assert tick("2027-01-13T11:00", "reminder") == []
    chat.call("reminders.resume", task_id=2)
    assert gofer.task(2).due_time == time(11, 6)


def test_a_pause_is_undone_and_exported(gofer, chat, tmp_path):
    before = gofer.task(1)
    chat.call("reminders.pause", task_id=1)
    (export := tmp_path / "export.json").write_text("".join(gofer.export()))
    gofer.import_file(export, user="ann")
    assert gofer.task(1, user="ann") == gofer.task(1)
    chat.call("undo")
    assert gofer.task(1) == before


def test_what_cannot_be_paused_or_resumed_is_explained(chat):
    chat.call("add_task", title="read")
    assert "has no date" in chat.call("reminders.pause", task_id=2).response
    assert "would be over" in chat.call("reminders.pause", task_id=1, until="2027-01-01T00:00").response
    assert "isn't paused" in chat.call("reminders.resume", task_id=1).response


def rings_on(tick, days):
    return [day for day in days if tick(f"2027-01-{day}T20:00", "reminder")]


@pytest.mark.parametrize(
    ("first", "second", "days"),
    [
        ("today", "friday", [14, 16, 17]),
        ("friday", "tonight", [14, 16, 17]),
        ("friday", "saturday", [13, 14, 17]),
        ("until saturday", "today", [16, 17]),
        ("friday", "tomorrow evening", [13, 16, 17]),
    ],
)
def test_a_second_skip_keeps_the_first(chat, tick, first, second, days):
    for words in (first, second):
        tell(chat, f"reminders.pause: skip {{target: vitamins}} {{when: {words}}}")
    assert rings_on(tick, range(13, 18)) == days


def test_a_second_pause_that_cannot_be_kept_is_refused(chat, tick):
    tell(chat, "reminders.pause: skip {target: vitamins} {when: tomorrow}")
    assert "changed nothing" in tell(chat, "reminders.pause: skip {target: vitamins} {when: saturday}").response
    assert rings_on(tick, range(13, 17)) == [13, 15, 16]


def test_a_corrected_skip_takes_the_place_of_the_first(chat, tick):
    tell(chat, "reminders.pause: skip {target: vitamins} {when: today}")
    tell(chat, "correct: no, {when: friday}")
    assert rings_on(tick, range(13, 17)) == [13, 14, 16]


def test_another_end_names_the_one_that_it_replaces(chat):
    chat.call("reminders.pause", task_id=1, until="2027-01-25T00:00")
    assert "It was paused until Monday 25" in chat.call("reminders.pause", task_id=1, until="2027-01-15T00:00").response


def test_that_one_is_the_next_occurrence(chat, tick):
    tell(chat, "reminders.pause: skip {target: that one}")
    assert rings_on(tick, (13, 14)) == [14]


@pytest.mark.parametrize("words", ["skip {target: it}", "skip"])
def test_skipping_answers_a_reminder_and_keeps_the_next(gofer, chat, tick, words):
    tick("2027-01-13T20:00", "reminder")
    tell(chat, f"[notice] reminders.pause: {words}")
    assert gofer.task(1).due_date == date(2027, 1, 14)


@pytest.mark.parametrize(("joint", "days"), [("until", [13, 16, 17]), ("through", [13, 17])])
def test_the_last_day_of_a_pause(chat, tick, joint, days):
    tell(chat, f"reminders.pause: hold {{target: vitamins}} {{when: from thursday {joint} saturday}}")
    assert rings_on(tick, range(13, 18)) == days


def test_skipping_a_missed_day_keeps_the_one_after_it(gofer, chat, clock):
    clock.set("2027-01-14T21:00")
    tell(chat, "reminders.pause: skip {target: vitamins} {when: 13 January 2027}")
    assert gofer.task(1).due_date == date(2027, 1, 14)


def test_a_finished_occurrence_stands_for_the_next(gofer, chat):
    chat.call("complete_task", task_id=1)
    chat.call("reminders.pause", task_id=1, until="2027-01-16T00:00")
    assert gofer.task(2).due_date == date(2027, 1, 16)


def test_an_alarm_that_was_deleted_is_resumed_at_its_next_time(gofer, chat, tick):
    chat.call("alarm.set", due_time="05:00", recurrence="daily")
    chat.call("delete_task", task_ids=[2])
    tick("2027-01-16T12:00", "reminder")
    tell(chat, "reminders.resume: switch {target: the alarm} on again")
    assert (gofer.tasks()[1].due_date, gofer.tasks()[1].due_time) == (date(2027, 1, 17), time(5))


def test_a_running_timer_is_started_again_on_a_yes(gofer, chat, tick):
    chat.call("timer.set", seconds=7200)
    tick("2027-01-13T11:00", "reminder")
    assert "for 2 hours?" in tell(chat, "reminders.resume: rerun {target: the timer}").response
    chat("yes")
    assert gofer.tasks()[1].due_time == time(13)
