"""Changing Gofer's own notices and the quiet hours in conversation."""

from datetime import time
from zoneinfo import ZoneInfo

import pytest

from gofer import Assistant, GoferError
from tests.conftest import ZONE
from tests.support.labelled import tell

WORKDAYS = ["mon", "tue", "wed", "thu", "fri"]


def rule(gofer, name):
    return next(one for one in gofer.rules() if one.name == name)


def test_a_stopped_briefing_stays_stopped_after_a_restart_until_that_is_undone(gofer, chat, clock, tick, home):
    chat.call("add_task", title="read")
    assert chat.call("rules.update", rule="briefing", enabled=False).status == "done"
    with Assistant(home=home, timezone=ZONE, clock=clock) as restarted:
        assert tick("2027-01-14T09:00", "briefing", restarted) == []
    clock.advance(hours=1)
    chat.call("undo")
    assert tick("2027-01-14T10:01", "briefing") == []
    assert len(tick("2027-01-15T09:00", "briefing")) == 1


@pytest.mark.parametrize(
    ("words", "at", "days"),
    [
        ("{when: at 6:15}", time(6, 15), WORKDAYS),
        ("{when: 20 minutes earlier}", time(8, 40), WORKDAYS),
        ("{when: on saturdays too}", time(9), [*WORKDAYS, "sat"]),
        ("{when: mon wed fri}", time(9), ["mon", "wed", "fri"]),
        ("{when: every day at 5pm}", time(17), [*WORKDAYS, "sat", "sun"]),
        ("{switch=off: not} {when: on fridays}", time(9), WORKDAYS[:4]),
    ],
)
def test_the_briefing_is_moved_and_keeps_what_was_not_mentioned(gofer, chat, words, at, days):
    tell(chat, f"rules.update: {{rule=briefing: digest}} {words}")
    briefing = rule(gofer, "briefing")
    assert (briefing.enabled, briefing.at, briefing.days) == (True, at, days)


def test_the_notice_before_events_is_given_a_longer_lead(gofer, chat, tick):
    chat.call("calendar.create_event", title="Vet", start="2027-01-13T15:00")
    tell(chat, "rules.update: {rule=event_prep: event alerts} {when: an hour ahead}")
    assert len(tick("2027-01-13T14:00", "event_prep")) == 1


def test_a_change_that_makes_no_sense_is_refused(gofer, chat):
    assert "no time of day" in chat.call("rules.update", rule="reminder", at="08:00").response
    with pytest.raises(GoferError, match="briefing"):
        chat.call("rules.update", rule="horoscope", enabled=False)


def test_nothing_loosens_what_asks(gofer, chat):
    gofer.ask_before("delete", True)
    turn = tell(chat, "rules.update: {switch=off: quit} {rule=approvals: checking with me}")
    assert "can't turn that off" in turn.response
    assert gofer.preferences().require_approval_for == ["delete"]


def test_quiet_hours_are_set_one_end_at_a_time(gofer, chat):
    tell(chat, "quiet_hours.set: hush {when: after 9}")
    assert gofer.preferences().quiet_hours == (time(21), time(7))
    tell(chat, "quiet_hours.set: and {when: before 8 in the morning}")
    assert gofer.preferences().quiet_hours == (time(21), time(8))


def test_an_end_or_a_length_alone_is_not_taken_for_daily_quiet_hours(gofer, chat):
    chat.call("quiet_hours.set", start="23:00", end="06:00")
    for words, end in [
        ("for 2 hours", "13 12:00"),
        ("till 7", "13 19:00"),
        ("for the next 3 hours", "13 13:00"),
        ("for the rest of the day", "14 00:00"),
        ("until Friday", "15 09:00"),
    ]:
        assert "this once" in tell(chat, f"quiet_hours.set: hush {{when: {words}}}").response
        assert f"{gofer.preferences().quiet_until.astimezone(ZoneInfo(ZONE)):%d %H:%M}" == end
    assert "changed nothing" in tell(chat, "quiet_hours.set: hush {when: on Friday from 2 to 4}").response
    assert "has passed" in chat.call("quiet_hours.set", until="2027-01-13T09:00").response
    chat.call("quiet_hours.set", enabled=False)
    assert (gofer.preferences().quiet_until, gofer.preferences().quiet_hours) == (None, (time(23), time(6)))


def test_notices_are_held_once_across_a_restart_unless_that_is_undone(gofer, chat, open_gofer, tick):
    chat.call("add_task", title="feed the cat", due_time="18:00", recurrence="daily")
    tell(chat, "quiet_hours.set: hush {when: until 8 this evening}")
    tell(chat, "quiet_hours.set: hush {when: until Sunday}")
    chat.call("undo")
    restarted = open_gofer()
    assert tick("2027-01-13T19:59", "reminder", restarted) == []
    assert len(tick("2027-01-13T20:00", "reminder", restarted)) == 1
    assert len(tick("2027-01-14T18:00", "reminder", restarted)) == 1


@pytest.mark.databases("sqlite", "postgres")
def test_quiet_hours_hold_a_notice_until_they_are_lifted_and_that_is_undone(gofer, clock, tick):
    thread = gofer.call("add_task", {"title": "lock up", "due_time": "23:00"}, user="ann").thread
    gofer.call("quiet_hours.set", {"start": "22:30"}, thread, user="ann")
    assert tick("2027-01-13T23:00", "reminder") == []
    gofer.call("quiet_hours.set", {"enabled": False}, thread, user="ann")
    assert len(tick("2027-01-13T23:01", "reminder")) == 1
    gofer.call("undo", {}, thread, user="ann")
    assert gofer.preferences(user="ann").quiet_hours == (time(22, 30), time(7))


def test_the_rules_are_listed_in_plain_words(gofer, chat):
    chat.call("rules.update", rule="weekly_review", enabled=False)
    chat.call("quiet_hours.set", start="23:00", end="06:00")
    gofer.add_rule({"name": "rent", "trigger": "time_based", "day_of_month": 1, "notice": "Pay the rent"})
    listed = chat.call("rules.list").response
    for words in ("every weekday at 9:00 am", "review: off", "11:00 pm to 6:00 am", "1st of every month"):
        assert words in listed
    assert "_" not in listed


def test_the_briefing_is_switched_off_in_plain_words(gofer, chat):
    chat("turn off the daily briefing")
    assert not rule(gofer, "briefing").enabled


def test_a_notice_that_quiet_hours_hold_is_named_whichever_is_set_last(chat):
    assert "briefing will wait until 9:30 am" in chat.call("quiet_hours.set", start="23:00", end="09:30").response
    assert "will wait" not in chat.call("rules.update", rule="briefing", at="09:30").response
    assert "review will wait until 9:30 am" in chat.call("rules.update", rule="weekly_review", at="23:15").response


@pytest.mark.parametrize(
    ("answer", "name"),
    [("task reminders", "reminder"), ("mail", "important_email"), ("event notices", "event_prep")],
)
def test_a_notice_that_was_offered_is_taken_as_the_answer(gofer, chat, answer, name):
    tell(chat, "rules.update: {switch=off: silence} those")
    assert "_" not in tell(chat, "answer: the purple sort").response
    chat(answer)
    assert [one.name for one in gofer.rules() if not one.enabled] == [name]


def test_a_notice_is_known_by_the_words_that_it_opens_with(gofer, chat):
    tell(chat, "rules.update: {switch=off: drop} the {rule=briefing: week in review thing}")
    assert [one.name for one in gofer.rules() if not one.enabled] == ["weekly_review"]


def test_more_days_at_another_time_are_asked_about_since_all_days_share_one(gofer, chat):
    turn = tell(chat, "rules.update: send the {rule=briefing: digest} on Sundays as well, only {when: at 11}")
    assert "one time for all its days" in turn.response
    assert rule(gofer, "briefing").at == time(9)
    chat("yes")
    assert (rule(gofer, "briefing").at, rule(gofer, "briefing").days) == (time(11), [*WORKDAYS, "sun"])
