"""Timers and alarms: tasks that ring and then complete themselves."""

import time as wall
from datetime import date, time

import pytest

from gofer import GoferError
from tests.support.labelled import tell
from tests.support.snapshots import copied


def times(gofer):
    return [(task.title, task.status, f"{task.due_date:%d} {task.due_time}") for task in gofer.tasks()]


def test_a_timer_rings_once_to_the_second_and_completes_itself(gofer, chat, tick):
    chat.call("timer.set", seconds=90, label="tea")
    assert tick("2027-01-13T10:01:29", "reminder") == []
    assert tick("2027-01-13T10:01:30", "reminder") == ["Time's up: tea timer"]
    assert tick("2027-01-13T10:05", "reminder") == []
    assert times(gofer) == [("tea timer", "completed", "13 10:01:30")]
    assert [notice.rule for notice in gofer.notices(unread=True)] == ["reminder"]
    assert {entry.tool for entry in gofer.audit()} == {"timer.set", "complete_task"}


def test_an_alarm_rings_in_quiet_hours_and_with_reminders_off_and_gives_no_warning(gofer, chat, tick):
    chat.call("quiet_hours.set", start="22:00", end="08:00")
    chat.call("rules.update", rule="reminder", enabled=False)
    chat.call("alarm.set", due_date="2027-01-15", due_time="05:30")
    assert tick("2027-01-14T12:00", "deadline") == []
    assert tick("2027-01-15T05:30", "reminder") == ["Ring ring: alarm"]


def test_a_repeating_alarm_goes_on_and_rings_once_for_those_it_missed(gofer, chat, tick):
    chat.call("alarm.set", due_time="06:10", recurrence="every weekday")
    assert len(tick("2027-01-14T06:10", "reminder")) == 1
    (late,) = tick("2027-01-19T12:00", "reminder")
    assert "19 January" in late
    assert times(gofer)[-1] == ("alarm", "pending", "20 06:10:00")


@pytest.mark.databases("sqlite", "postgres")
def test_a_timer_rings_between_ticks_in_its_users_own_zone(gofer, clock):
    gofer.change_preferences({"timezone": "Asia/Tokyo"}, user="ann")
    gofer.call("timer.set", {"seconds": 60}, user="ann")
    assert not gofer._scheduler.ring()
    clock.advance(seconds=60)
    assert gofer._scheduler.ring()
    assert [task.status for task in gofer.tasks(user="ann")] == ["completed"]


def test_the_background_rings_without_waiting_for_a_tick(gofer, clock):
    gofer.call("timer.set", {"seconds": 60})
    ticks = []
    with gofer.ticking(after_each=lambda: ticks.append(clock.advance(seconds=60))):
        while not gofer.notices() and len(ticks) < 2:
            wall.sleep(0.05)
        assert len(ticks) == 1


def test_an_alarm_that_has_rung_is_snoozed_and_its_next_round_is_left_alone(gofer, chat, tick):
    chat.call("quiet_hours.set", start="22:00", end="08:00")
    chat.call("alarm.set", due_time="06:00", recurrence="daily")
    tick("2027-01-14T06:00", "reminder")
    tell(chat, "[notice] snooze: {when: 5 more minutes}")
    assert tick("2027-01-14T06:04", "reminder") == []
    assert len(tick("2027-01-14T06:05", "reminder")) == 1
    tell(chat, "[notice] complete_task: im up")
    assert times(gofer) == [("alarm", "completed", "14 06:00:00"), ("alarm", "pending", "15 06:00:00")]


@pytest.mark.parametrize(
    ("now", "words", "expected"),
    [
        ("13T22:30", "{when: at 6}", "14 06:00:00"),
        ("13T22:30", "{when: at 10}", "14 10:00:00"),
        ("13T13:00", "{when: at 3}", "13 15:00:00"),
        ("13T13:00", "{when: at 7}", "14 07:00:00"),
        ("13T17:30", "{when: at 7}", "13 19:00:00"),
        ("13T13:00", "{when: at 6} for {title: the oven}", "13 18:00:00"),
        ("13T02:00", "{when: at 5}", "13 05:00:00"),
        ("13T13:00", "{when: friday at 5:30}", "15 05:30:00"),
        ("13T13:00", "{when: at 5 today}", "13 17:00:00"),
        ("13T13:00", "{when: for 20 minutes}", "13 13:20:00"),
    ],
)
def test_a_bare_hour_is_the_next_such_time_or_the_morning_for_waking(gofer, chat, clock, now, words, expected):
    clock.set(f"2027-01-{now}")
    tell(chat, f"alarm.set: alarm {words}")
    assert times(gofer)[0][2] == expected


@pytest.mark.parametrize("words", ["tomorrow at 5, 5:15 and 5:45", "5 5:15 and 5:45 am"])
def test_several_times_make_several_alarms(gofer, chat, words):
    tell(chat, f"alarm.set: alarms {{when: {words}}}")
    assert [at for _, _, at in times(gofer)] == ["14 05:00:00", "14 05:15:00", "14 05:45:00"]


def test_an_alarm_with_only_a_day_asks_for_the_time(gofer, chat):
    assert tell(chat, "alarm.set: alarm {when: on saturday}").status == "needs_input"
    tell(chat, "[value] answer: {value: 5:45}")
    assert times(gofer) == [("alarm", "pending", "16 05:45:00")]


@pytest.fixture
@copied
def timers_and_alarms(chat):
    chat.call("add_task", title="test the smoke alarm")
    chat.call("timer.set", seconds=600, label="rice")
    chat.call("timer.set", seconds=1200)
    chat.call("alarm.set", due_time="07:00")
    chat.call("alarm.set", due_time="06:30", recurrence="every weekday")


@pytest.mark.usefixtures("timers_and_alarms")
@pytest.mark.parametrize(
    ("target", "deleted"),
    [
        ("rice timer", 2),
        ("20 minute timer", 3),
        ("7am alarm", 4),
        ("6:30 alarm", 5),
        ("weekday alarm", 5),
        ("smoke alarm", 1),
    ],
)
def test_one_is_found_by_its_label_length_time_or_days(gofer, chat, target, deleted):
    tell(chat, f"delete_task: scrap the {{target: {target}}}")
    assert {1, 2, 3, 4, 5} - {task.id for task in gofer.tasks()} == {deleted}


def test_with_no_alarm_set_a_task_about_one_is_not_taken_for_it(gofer, chat):
    chat.call("add_task", title="test the smoke alarm")
    assert "no alarm set" in tell(chat, "delete_task: scrap my {target: alarm}").response
    assert len(gofer.tasks()) == 1


def test_only_the_running_timers_are_listed(chat, tick):
    chat.call("timer.set", seconds=60, label="egg")
    chat.call("timer.set", seconds=600, label="rice")
    tick("2027-01-13T10:02", "reminder")
    listed = chat.call("search_tasks", keyword="timers").response
    assert "8 minutes left" in listed
    assert "egg" not in listed


def test_a_timer_is_lengthened_shortened_and_started_again_after_it_rang(gofer, chat, tick):
    chat.call("timer.set", seconds=630)
    tell(chat, "update_task: give the {target: timer} {longer: 5} more")
    tell(chat, "update_task: take {shorter: 2 minutes} off the {target: timer}")
    assert gofer.task(1).due_time == time(10, 13, 30)
    tick("2027-01-13T10:20", "reminder")
    tell(chat, "update_task: {longer: 3 minutes} more on the {target: timer}")
    assert times(gofer) == [("timer", "pending", "13 10:23:00")]
    assert len(tick("2027-01-13T10:23", "reminder")) == 1


def test_an_alarm_moved_to_a_bare_hour_stays_in_its_half_of_the_day(gofer, chat):
    chat.call("alarm.set", due_time="06:00")
    tell(chat, "update_task: move the {target: alarm} to {when: 5:30}")
    assert (gofer.task(1).due_date, gofer.task(1).due_time) == (date(2027, 1, 14), time(5, 30))


def test_a_timer_is_undone_and_bad_ones_are_refused(gofer, chat):
    chat.call("timer.set", seconds=60)
    chat.call("undo")
    with pytest.raises(GoferError, match="between a second and a week"):
        chat.call("timer.set", seconds=0)
    assert "has passed" in chat.call("alarm.set", due_date="2027-01-12", due_time="07:00").response
    assert gofer.tasks() == []


def test_a_timer_is_set_and_cancelled_in_plain_words(gofer, chat):
    chat("please set a timer for 14 minutes")
    assert times(gofer) == [("timer", "pending", "13 10:14:00")]
    chat("delete the timer")
    assert gofer.tasks() == []


def test_a_snooze_of_a_running_timer_counts_from_when_it_would_ring(chat, tick):
    chat.call("timer.set", seconds=1200, label="rice")
    tell(chat, "snooze: let {target: it} have {longer: another 5}")
    assert "10:40 am" in chat.call("snooze", about="task:1", minutes=15).response
    assert tick("2027-01-13T10:39", "reminder") == []
    assert len(tick("2027-01-13T10:40", "reminder")) == 1


def test_a_snooze_by_name_is_for_the_alarm_that_just_rang_and_not_for_tomorrows(chat, tick):
    tell(chat, "alarm.set: wake me {when: every day at 11am}")
    tick("2027-01-13T11:00", "reminder")
    assert "13 January) at 11:10 am" in tell(chat, "snooze: snooze the {target: alarm}").response
