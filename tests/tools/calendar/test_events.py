from datetime import timedelta

import pytest

from gofer import GoferError
from tests.conftest import Chat, on_both_databases
from tests.support.calendar_scenes import approved, cancel, create, events, failure, starts, titles, update
from tools.calendar import selector


def test_an_event_lasts_an_hour_and_its_date_is_spelled_out(chat, gofer):
    turn = chat("schedule a haircut on Friday at 3pm")
    assert "Friday 15 January, 3:00 pm to 4:00 pm" in turn.response
    assert starts(gofer) == ["01-15 15:00"]


def test_the_usual_length_is_a_setting(open_gofer):
    chat = Chat(open_gofer(event_minutes=25))
    create(chat)
    (event,) = events(chat.gofer)
    assert event.end - event.start == timedelta(minutes=25)


def test_an_event_with_no_time_is_asked_about(chat, gofer):
    assert chat("schedule a haircut on Friday").status == "needs_input"
    chat("11am")
    assert starts(gofer) == ["01-15 11:00"]


def test_a_period_is_not_taken_for_the_events_length(chat, gofer):
    assert chat("schedule a checkup next week").status == "needs_input"
    chat("Tuesday at 10am")
    chat("schedule a conference from January 25 to January 27")
    assert [(event.start.day, event.end.day) for event in events(gofer)] == [(19, 19), (25, 28)]


def test_a_time_in_another_zone_is_shown_in_the_users(chat, gofer):
    create(chat, start="2027-01-14T15:00+00:00")
    assert starts(gofer) == ["01-14 10:00"]


def test_whole_days_include_the_last_and_stay_put_when_the_user_travels(chat, open_gofer):
    create(chat, "Ski trip", "2027-01-18", end="2027-01-20")
    for zone in ("America/New_York", "Asia/Tokyo"):
        (trip,) = events(open_gofer(timezone=zone))
        assert (trip.all_day, f"{trip.start:%d %H}", f"{trip.end:%d %H}") == (True, "18 00", "21 00")


def test_an_event_that_ends_at_midnight_is_not_on_the_next_day(chat, gofer):
    create(chat, start="2027-01-14T23:00")
    assert titles(gofer, "2027-01-15", "2027-01-16") == []


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"end": "2027-01-14T14:00"}, "end before it starts"),
        ({"start": "2027-02-30T10:00"}, "2027-02-30"),
        ({"start": "9999-12-31"}, "9999"),
        ({"recurrence": "FREQ=MINUTELY"}, "once a day"),
        ({"attendees": ["ann@"]}, "ann@"),
    ],
)
def test_bad_input_is_named_and_saves_nothing(chat, gofer, wrong, cause):
    with pytest.raises(GoferError, match=cause):
        create(chat, **wrong)
    assert events(gofer) == []


def test_a_change_that_cannot_be_leaves_the_event_alone(chat, gofer):
    event = create(chat)
    assert "end before it starts" in failure(update(chat, event, end="2027-01-14T09:00"))
    assert "too far off" in failure(update(chat, event, when={"shift": 86400 * 4_000_000}))
    assert "already" in failure(update(chat, event, title="Dentist"))
    assert starts(gofer) == ["01-14 15:00"]


def test_an_id_that_names_nothing_changes_nothing(chat, gofer):
    create(chat, recurrence="weekly")
    for name in ("2", "9" * 40, "1@20270115T200000Z", "1@99991231", "1@00010101T000000Z", "1@soon"):
        assert "isn't on your calendar" in failure(cancel(chat, name)), name
    with pytest.raises(GoferError):
        cancel(chat, 10**30)
    with pytest.raises(GoferError):
        chat.call("calendar.list_events", page=10**30)
    assert len(events(gofer)) == 3


def test_a_clash_is_named_but_a_neighbour_or_a_birthday_is_not(chat):
    create(chat)
    create(chat, "Lunch", "2027-01-14T16:30")
    create(chat, "Birthday", "2027-01-14")
    reply = chat.call("calendar.create_event", title="Gym", start="2027-01-14T15:30").response
    assert [title for title in ("Dentist", "Lunch", "Birthday") if title in reply] == ["Dentist"]


def test_a_new_day_keeps_the_time_and_a_new_time_keeps_the_length(chat, gofer):
    event = create(chat, end="2027-01-14T16:30")
    assert "moved 'Dentist' to Monday 18 January, 3:00 pm to 4:30" in update(chat, event, start="2027-01-18").response
    chat("move it to 9am")
    assert [f"{one.start:%d %H:%M} {one.end:%H:%M}" for one in events(gofer)] == ["18 09:00 10:30"]


def test_a_place_and_a_note_can_be_cleared(chat, gofer):
    event = create(chat, location="Main Street", description="Bring the X-rays")
    for field in ("description", "location"):
        assert update(chat, event, clear=[field]).actions[0].status == "completed"
    assert events(gofer)[0].location is None


def test_cancelling_asks_first(chat, gofer):
    create(chat)
    assert "Dentist" in chat("cancel my dentist appointment").approval.summary
    assert titles(gofer) == ["Dentist"]
    chat("yes")
    assert events(gofer) == []


def test_two_events_that_fit_are_a_choice(chat, gofer):
    create(chat, "Budget review")
    create(chat, "Design review", "2027-01-15T10:00")
    assert update(chat, "review", start="2027-01-18").status == "needs_input"
    chat("2")
    assert starts(gofer) == ["01-14 15:00", "01-18 10:00"]


def test_an_event_changed_while_its_cancellation_waits_is_kept(chat, gofer):
    event = create(chat)
    waiting = chat.call("calendar.delete_event", event_id=event)
    gofer.call("calendar.update_event", {"event_ids": [event], "title": "Surgery"}, "elsewhere")
    assert "changed elsewhere" in failure(approved(chat, waiting))
    assert titles(gofer) == ["Surgery"]


def test_each_change_can_be_undone_in_turn_after_a_restart(chat, gofer, open_gofer):
    states = [events(gofer)]
    event = create(chat)
    for change in ({"start": "2027-01-20"}, {"title": "Surgery", "location": "Ward 3"}, {"recurrence": "daily"}):
        states.append(events(gofer))
        update(chat, event, **change)
    states.append(events(gofer))
    cancel(chat, event)
    chat.gofer = open_gofer()
    for state in reversed(states):
        chat.call("undo")
        assert events(gofer) == state


def test_two_changes_to_one_event_in_one_message_are_undone_together(chat, gofer):
    create(chat)
    turn = chat("move the dentist to Friday. Then move the dentist to 11am")
    assert len(turn.actions) == 2
    chat.call("undo")
    assert starts(gofer) == ["01-14 15:00"]


def test_undo_never_overwrites_a_later_change(chat, gofer):
    event = create(chat)
    gofer.call("calendar.update_event", {"event_ids": [event], "title": "Surgery"}, "elsewhere")
    assert "changed again" in failure(chat.call("undo"))
    assert titles(gofer) == ["Surgery"]


def test_one_days_list_names_the_day_once(chat):
    create(chat)
    create(chat, "Gym", "2027-01-14T18:00")
    create(chat, "Flight", "2027-01-15T18:00")
    reply = chat.call("calendar.list_events", start="2027-01-14").response
    assert reply.count("14 January") == 1
    assert reply.splitlines()[1:] == ["1. Dentist — 3:00 pm to 4:00 pm", "2. Gym — 6:00 pm to 7:00 pm"]


def test_an_event_is_found_by_name_however_far_off(chat):
    create(chat, "Passport renewal", "2030-05-06T10:00")
    assert "6 May 2030" in chat.call("calendar.list_events", keyword="passport").response
    create(chat, "Haircut", "2027-01-05T10:00")
    assert "was Tuesday 5 January" in chat.call("calendar.list_events", keyword="haircut").response
    assert "no coming events matching 'visa'" in chat.call("calendar.list_events", keyword="visa").response


def test_a_long_list_comes_in_pages(chat):
    create(chat, recurrence="daily")
    first = chat.call("calendar.list_events", start="2027-01-14", end="2027-02-12").actions[0].result
    second = chat("yes").actions[0].result
    assert (first["total"], len(first["events"]), len(second["events"])) == (30, 25, 5)


@on_both_databases
def test_a_user_can_neither_see_nor_change_anothers_events(chat, gofer):
    event = create(chat)
    assert events(gofer, user="bob") == []
    for name in (event, "Dentist"):
        turn = gofer.call("calendar.update_event", {"event_id": name, "title": "Mine"}, user="bob")
        assert "completed" not in [action.status for action in turn.actions]
    assert titles(gofer) == ["Dentist"]


def test_finding_someones_events_reads_no_title_against_every_contact(chat, monkeypatch):
    for name in ("Ann Lee", "Ann Wu", "Bo Ray", "Cy Fox"):
        chat.call("people.save", name=name)
    for title in ("Tea with Ann", "Tea with Ann Wu", "Review", "Gym"):
        create(chat, title)
    read, names_in = [], selector.names_in
    monkeypatch.setattr(selector, "names_in", lambda *args: read.append(len(args[2])) or names_in(*args))
    found = chat.call("calendar.list_events", start="2027-01-14", people=["Ann Lee"]).actions[0].result["events"]
    assert ([event["title"] for event in found], read) == (["Tea with Ann"], [2, 2])


def test_the_reply_to_an_update_names_every_field_that_changed(chat):
    chat.call("calendar.create_event", title="Survey", start="2027-01-14T10:00", location="Pier 3", description="boots")
    changes = {"title": "Hull survey", "start": "2027-01-14T15:00", "clear": ["location", "description"]}
    reply = chat.call("calendar.update_event", event_ids=["1"], **changes).response
    assert "renamed 'Survey'" in reply
    assert "also changed the time, place and note" in reply
