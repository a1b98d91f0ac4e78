"""Google Calendar as a user's calendar, against a stand-in that holds each request to Google's discovery document."""

import json
import logging
from itertools import product

import pytest

from tests.conftest import Chat
from tests.support.calendar_scenes import approved, cancel, create, events, failure, titles, update
from tests.support.google_calendar import ME, at, google_calendar, refusal, validated
from tests.support.web_service import DROP, Reply, Request

ANN, BOB = "ann@example.com", "bob@example.com"
WEEKLY = ["RRULE:FREQ=WEEKLY;COUNT=4"]
SECOND, THIRD = "20270121T140000Z", "20270128T140000Z"
UNKNOWN = {
    "colorId": "5",
    "visibility": "private",
    "reminders": {"useDefault": False, "overrides": [{"method": "popup", "minutes": 7}]},
    "conferenceData": {"conferenceId": "abc-defg-hij"},
    "attachments": [{"fileUrl": "https://example.com/agenda"}],
    "extendedProperties": {"private": {"crm": "42"}},
}


@pytest.fixture
def google():
    with google_calendar() as google:
        yield google


@pytest.fixture
def gofer(open_gofer, google):
    gofer = open_gofer(**google.settings())
    google.connect(gofer)
    return gofer


@pytest.fixture(params=["reset", "kept"])
def either_way(request, google):
    """Google's reference does not say what a change to a master does to its exceptions."""
    google.resets_exceptions = request.param == "reset"


def shown(gofer):
    return sorted(f"{one.start:%m-%d %H:%M} {one.title}" for one in events(gofer, "2027-01-01", "2027-03-01"))


def agreed(gofer, google):
    assert shown(gofer) == google.shown()
    return google.shown()


def named(gofer, title, position=0):
    return [event.id for event in events(gofer) if event.title == title][position]


def done(chat, turn):
    turn = approved(chat, turn)
    assert [action.status for action in turn.actions] == ["completed"], turn.response
    return turn


def undo(chat):
    return done(chat, chat.call("undo"))


def invited(*addresses):
    return [{"email": ME, "self": True, "responseStatus": "accepted"}, *({"email": one} for one in addresses)]


def standup(google, **fields):
    """Four Thursdays at 9, of which the second is cancelled and the third is at 11."""
    name = google.add("Standup", "2027-01-14T09:00", recurrence=WEEKLY, **fields)
    google.change(f"{name}_{SECOND}", status="cancelled")
    google.change(f"{name}_{THIRD}", start=at("2027-01-28T11:00"), end=at("2027-01-28T12:00"), colorId="9")
    return name


def lost(answer):
    answer()
    return DROP


@pytest.mark.parametrize(
    ("method", "path", "query", "body"),
    [
        ("GET", "/event", {}, None),
        ("GET", "/events", {"synctoken": "1"}, None),
        ("DELETE", "/events/abcde", {"sendUpdates": "true"}, None),
        ("POST", "/events", {}, {"start": at("2027-01-14")}),
        ("PATCH", "/events/abcde", {}, {"title": "Lunch"}),
        ("PATCH", "/events/abcde", {}, {"start": {"dateTime": "2027-01-14 09:00"}}),
        ("PATCH", "/events/abcde", {}, {"attendees": [ANN]}),
    ],
)
def test_the_stand_in_refuses_what_the_discovery_document_does_not_allow(method, path, query, body):
    content, headers = json.dumps(body).encode() if body else b"", {"Content-Type": "application/json"}
    with pytest.raises(AssertionError):
        validated(Request(method, f"/calendar/v3/calendars/primary{path}", query, headers, content))


def test_every_page_is_read_and_then_only_what_changed(gofer, google):
    google.page_size = 2
    names = [google.add(f"Event {day}", f"2027-01-{day}T09:00") for day in range(14, 19)]
    assert len(agreed(gofer, google)) == 5
    google.change(names[0], summary="Renamed")
    google.change(names[1], status="cancelled")
    google.add("New", "2027-01-20T09:00")
    google.service.requests.clear()
    assert titles(gofer) == ["Renamed", "Event 16", "Event 17", "Event 18", "New"]
    assert len(titles(gofer)) == 5
    assert [request.query["syncToken"] for request in google.service.requests] == ["5", "5", "8"]


def test_an_expired_sync_token_leads_to_a_full_read_that_keeps_ids_and_drops_what_is_gone(gofer, google):
    google.add("Stays", "2027-01-14T09:00")
    purged = google.add("Purged", "2027-01-15T09:00")
    before = named(gofer, "Stays")
    del google.events[purged]
    google.oldest_token = 100
    assert [(event.id, event.title) for event in events(gofer)] == [(before, "Stays")]


def test_a_read_that_breaks_off_between_pages_loses_nothing(gofer, google, chat, clock):
    google.add("Old", "2027-01-14T09:00")
    assert titles(gofer) == ["Old"]
    google.page_size = 1
    for title in ("First", "Second"):
        google.add(title, "2027-01-15T09:00")
    google.faults = [("GET", lambda answer: answer()), ("GET", lambda _: Reply(503))]
    assert "may be stale" in chat("what's on my calendar tomorrow?").response
    clock.advance(minutes=2)
    assert titles(gofer) == ["Old", "First", "Second"]


def test_exceptions_made_elsewhere_arrive_without_their_master(gofer, google):
    name = google.add("Standup", "2027-01-14T09:00", recurrence=WEEKLY)
    assert len(shown(gofer)) == 4
    google.change(f"{name}_{SECOND}", status="cancelled")
    assert len(agreed(gofer, google)) == 3
    google.change(f"{name}_{THIRD}", summary="Retro")
    assert agreed(gofer, google) == ["01-14 09:00 Standup", "01-28 09:00 Retro", "02-04 09:00 Standup"]
    google.change(name, status="cancelled")
    assert shown(gofer) == []


def test_many_changed_series_are_read_in_one_listing(gofer, google):
    assert shown(gofer) == []
    for number in range(21):
        google.add(f"Class {number}", "2027-01-14T09:00", recurrence=["RRULE:FREQ=DAILY;COUNT=1"])
    google.service.requests.clear()
    assert (len(shown(gofer)), len(google.service.requests)) == (21, 2)


def test_a_series_follows_the_clock_of_its_zone(gofer, google, chat):
    name = google.add("Berlin", "2027-03-08T15:00", zone="Europe/Berlin", recurrence=WEEKLY)
    march = events(gofer, "2027-03-01", "2027-04-01")
    assert [event.start.hour for event in march] == [9, 10, 10, 9]
    done(chat, update(chat, march[0].id, start="2027-03-08T10:00", scope="series"))
    assert google.events[name]["start"] == at("2027-03-08T16:00", "Europe/Berlin")
    create(chat, "Tokyo", "2027-01-15T08:00", timezone="Asia/Tokyo", recurrence="FREQ=WEEKLY")
    assert json.loads(google.writes()[-1].body)["start"] == at("2027-01-15T08:00", "Asia/Tokyo")


def test_what_is_declined_is_not_busy_and_a_working_location_is_no_event(gofer, google):
    google.add("Home", "2027-01-14", "2027-01-15", eventType="workingLocation")
    google.add("Sales", "2027-01-14T09:00", attendees=[{"email": ME, "self": True, "responseStatus": "declined"}])
    assert [(event.title, event.busy) for event in events(gofer)] == [("Sales", False)]


def test_a_damaged_event_is_counted_until_it_is_mended(gofer, google, chat):
    name = google.add("Broken", "2027-01-14T09:00", recurrence=["EXDATE:soon"])
    for title in ("One", "Two"):
        google.add(title, "2027-01-14T12:00")
        reply = chat("what's on my calendar tomorrow?").response
        assert title in reply
        assert "One event in that calendar is damaged" in reply
    google.change(name, recurrence=None)
    assert "damaged" not in chat("what's on my calendar tomorrow?").response


def test_chat_creates_moves_and_cancels_an_event_and_each_can_be_undone(gofer, google, chat):
    assert chat("schedule a haircut on Friday at 3pm").status == "done"
    assert agreed(gofer, google) == ["01-15 15:00 haircut"]
    chat("move the haircut to 4pm")
    assert agreed(gofer, google) == ["01-15 16:00 haircut"]
    chat("cancel the haircut")
    chat("yes")
    assert agreed(gofer, google) == []
    for left in (["01-15 16:00 haircut"], ["01-15 15:00 haircut"], []):
        undo(chat)
        assert agreed(gofer, google) == left
    assert len(google.events) == 1


def test_an_event_changes_between_whole_days_and_hours(gofer, google, chat):
    event = create(chat, "Trip", "2027-01-14", end="2027-01-15")
    (name,) = google.events
    assert (google.events[name]["start"], google.events[name]["end"]) == (at("2027-01-14"), at("2027-01-16"))
    done(chat, update(chat, event, start="2027-01-14T09:00"))
    assert google.events[name]["start"] == at("2027-01-14T09:00")
    undo(chat)
    assert google.events[name]["end"] == at("2027-01-16")


def test_one_day_of_an_all_day_series_is_moved_and_another_cancelled(gofer, google, chat):
    google.add("Bins", "2027-01-14", "2027-01-15", recurrence=WEEKLY)
    done(chat, update(chat, named(gofer, "Bins", 1), start="2027-01-22"))
    done(chat, cancel(chat, named(gofer, "Bins", 2)))
    assert agreed(gofer, google) == ["01-14 00:00 Bins", "01-22 00:00 Bins", "02-04 00:00 Bins"]


EDITS = {
    "rename one": (0, {"title": "Demo"}, ["01-14 09:00 Demo", "01-28 11:00 Standup", "02-04 09:00 Standup"]),
    "move an exception": (
        1,
        {"start": "2027-01-29"},
        ["01-14 09:00 Standup", "01-29 11:00 Standup", "02-04 09:00 Standup"],
    ),
    "rename all": (
        0,
        {"title": "Sync", "scope": "series"},
        ["01-14 09:00 Sync", "01-28 11:00 Sync", "02-04 09:00 Sync"],
    ),
    "move all": (
        0,
        {"start": "2027-01-14T10:00", "scope": "series"},
        ["01-14 10:00 Standup", "01-28 11:00 Standup", "02-04 10:00 Standup"],
    ),
    "rename following": (
        1,
        {"title": "Sync", "scope": "following"},
        ["01-14 09:00 Standup", "01-28 11:00 Sync", "02-04 09:00 Sync"],
    ),
    "new rule": (
        0,
        {"recurrence": "FREQ=WEEKLY;INTERVAL=3;COUNT=2", "scope": "series"},
        ["01-14 09:00 Standup", "02-04 09:00 Standup"],
    ),
    "stop repeating": (0, {"clear": ["recurrence"], "scope": "series"}, ["01-14 09:00 Standup"]),
    "cancel one": (0, None, ["01-28 11:00 Standup", "02-04 09:00 Standup"]),
    "cancel an exception": (1, None, ["01-14 09:00 Standup", "02-04 09:00 Standup"]),
    "cancel following": (1, "following", ["01-14 09:00 Standup"]),
    "cancel all": (0, "series", []),
}
OF_THE_MASTER = [edit for edit, (_, change, _) in EDITS.items() if isinstance(change, str) or "scope" in (change or {})]


@pytest.mark.parametrize(
    ("either_way", "edit"), [*product(["reset"], EDITS), *product(["kept"], OF_THE_MASTER)], indirect=["either_way"]
)
def test_an_edit_of_a_series_keeps_its_exceptions_and_can_be_undone(gofer, google, chat, either_way, edit):
    name, (position, change, expected) = standup(google), EDITS[edit]
    before, event = agreed(gofer, google), named(gofer, "Standup", position)
    done(chat, update(chat, event, **change) if isinstance(change, dict) else cancel(chat, event, scope=change))
    assert agreed(gofer, google) == expected
    at_11 = [one for one in google.events.values() if one["status"] == "confirmed" and "T11" in str(one["start"])]
    assert [one["colorId"] for one in at_11] == ["9"] * sum("11:00" in line for line in expected)
    undo(chat)
    assert agreed(gofer, google) == before
    assert google.events[f"{name}_{THIRD}"]["colorId"] == "9"


def test_several_edits_of_a_series_are_undone_one_after_another(gofer, google, chat, either_way):
    event, states = create(chat, "Yoga", "2027-01-14T09:00", recurrence="FREQ=WEEKLY;COUNT=4"), [[]]
    for step in (
        lambda: update(chat, f"{event}@{THIRD}", location="Park"),
        lambda: cancel(chat, f"{event}@{SECOND}"),
        lambda: update(chat, event, start="2027-01-14T10:00", scope="series"),
        lambda: update(chat, event, start="2027-01-14T09:00", scope="series"),
    ):
        states.append(agreed(gofer, google))
        done(chat, step())
    assert [one.location for one in events(gofer)] == [None, "Park"]
    for state in reversed(states):
        undo(chat)
        assert agreed(gofer, google) == state


def test_fields_that_gofer_does_not_know_survive_an_edit_a_split_and_an_undone_deletion(gofer, google, chat):
    guest = {"email": ANN, "responseStatus": "accepted", "optional": True, "comment": "Late"}
    note = "<b>Agenda</b>\r\nC:\\new; a, b"
    name = google.add("Review", "2027-01-14T09:00", recurrence=WEEKLY, attendees=[guest], description=note, **UNKNOWN)
    kept = UNKNOWN | {"description": note}
    done(chat, update(chat, named(gofer, "Review"), location="Room 2", add_attendees=[BOB], scope="series"))
    assert json.loads(google.writes()[-1].body).keys() == {"location", "attendees"}
    done(chat, cancel(chat, named(gofer, "Review"), scope="series"))
    undo(chat)
    done(chat, update(chat, named(gofer, "Review", 2), title="Later", scope="following"))
    old, new = google.events.values()
    assert (old["id"], old["attendees"][0]) == (name, guest)
    assert new["attendees"][0] == guest | {"responseStatus": "needsAction"}
    assert all(kept.items() <= event.items() for event in (old, new))


def test_a_deletion_is_undone_after_googles_bin_was_emptied(gofer, google, chat):
    google.add("Dentist", "2027-01-14T09:00")
    done(chat, cancel(chat, named(gofer, "Dentist")))
    google.events.clear()
    undo(chat)
    assert agreed(gofer, google) == ["01-14 09:00 Dentist"]


def test_an_event_that_changes_while_its_card_waits_is_left_alone(gofer, google, chat):
    name = google.add("Lunch", "2027-01-14T12:00", attendees=invited(ANN))
    asked = update(chat, named(gofer, "Lunch"), start="2027-01-14T13:00")
    google.change(name, attendees=invited(ANN, BOB))
    assert "changed elsewhere" in failure(approved(chat, asked))
    assert (google.writes(), google.mails) == ([], [])


def test_a_guests_answer_stops_neither_an_approved_change_nor_its_undo(gofer, google, chat):
    name = google.add("Lunch", "2027-01-14T12:00", attendees=invited(ANN))
    asked = update(chat, named(gofer, "Lunch"), add_attendees=[BOB])
    google.change(name, attendees=[{"email": ANN, "responseStatus": "accepted"}, *invited()])
    done(chat, asked)
    google.change(name, colorId="2")
    undo(chat)
    assert google.events[name]["attendees"] == [{"email": ANN, "responseStatus": "accepted"}, *invited()]


@pytest.mark.parametrize("method", ["PATCH", "DELETE"])
def test_a_change_made_just_before_the_write_is_not_overwritten(gofer, google, chat, method):
    name = google.add("Lunch", "2027-01-14T12:00")
    event = named(gofer, "Lunch")
    google.faults = [(method, lambda answer: google.change(name, summary="Brunch") and answer())]
    turn = update(chat, event, title="Dinner") if method == "PATCH" else cancel(chat, event)
    assert "changed in Google Calendar in the meantime" in failure(turn)
    assert agreed(gofer, google) == ["01-14 12:00 Brunch"]


def test_a_change_that_the_sync_missed_is_not_overwritten_and_is_then_read(gofer, google, chat):
    name = google.add("Lunch", "2027-01-14T12:00")
    google.add("Tea", "2027-01-14T16:00")
    event = named(gofer, "Lunch")
    google.events[name] |= {"summary": "Brunch", "etag": '"2"'}
    assert "in the meantime" in failure(update(chat, event, title="Dinner"))
    assert (titles(gofer), google.writes()) == (["Brunch", "Tea"], [])


def test_an_exception_changed_between_two_writes_is_not_overwritten(gofer, google, chat):
    name, google.resets_exceptions = standup(google), False
    google.faults = [("PATCH", lambda answer: (answer(), google.change(f"{name}_{THIRD}", summary="Theirs"))[0])]
    turn = update(chat, named(gofer, "Standup"), title="Sync", scope="series")
    assert turn.actions[0].status == "unknown"
    assert "not to every occurrence" in turn.response
    assert agreed(gofer, google) == ["01-14 09:00 Sync", "01-28 11:00 Theirs", "02-04 09:00 Sync"]


def test_an_undo_does_not_overwrite_a_later_change(gofer, google, chat):
    create(chat)
    google.change(*google.events, summary="Orthodontist")
    assert "changed again since" in chat.call("undo").response
    assert agreed(gofer, google) == ["01-14 15:00 Orthodontist"]


@pytest.mark.parametrize("fault", [lost, lambda _: DROP, lambda _: Reply(503)], ids=["answer", "request", "503"])
def test_a_write_whose_request_or_answer_is_lost_happens_once(gofer, google, chat, fault):
    google.faults = [("POST", fault), ("PATCH", fault), ("DELETE", fault)]
    event = create(chat, attendees=[ANN])
    done(chat, update(chat, event, start="2027-01-14T16:00"))
    assert agreed(gofer, google) == ["01-14 16:00 Dentist"]
    done(chat, cancel(chat, event))
    assert (google.mails, google.faults) == ([("invite", ANN), ("update", ANN), ("cancel", ANN)], [])


def test_a_late_request_and_its_retry_make_one_event(gofer, google, chat):
    late = []
    google.faults = [
        ("POST", lambda answer: late.append(answer) or DROP),
        ("POST", lambda answer: late[0]() and answer()),
    ]
    create(chat, attendees=[ANN])
    assert (agreed(gofer, google), google.mails) == (["01-14 15:00 Dentist"], [("invite", ANN)])


def test_a_write_that_cannot_be_confirmed_is_called_unknown_and_not_repeated(gofer, google, chat):
    google.faults = [("POST", lost), ("GET", lambda _: DROP)]
    turn = chat.call("calendar.create_event", title="Dentist", start="2027-01-14T15:00")
    assert turn.actions[0].status == "unknown"
    assert (len(google.writes()), titles(gofer)) == (1, ["Dentist"])


def test_google_alone_tells_the_guests_and_only_after_a_card_that_says_so(gofer, google, chat, mailbox):
    def told(turn, *sentences):
        assert all(f"Google Calendar will send {sentence}." in turn.approval.summary for sentence in sentences)
        assert not google.mails
        done(chat, turn)
        mails, google.mails = google.mails, []
        return mails

    asked = chat.call("calendar.create_event", title="Lunch", start="2027-01-14T12:00", attendees=[ANN])
    assert not google.writes()
    assert told(asked, f"an invitation to {ANN}") == [("invite", ANN)]
    event = named(gofer, "Lunch")
    assert told(update(chat, event, title="Brunch"), f"the new details to {ANN}") == [("update", ANN)]
    swap = update(chat, event, add_attendees=[BOB], remove_attendees=[ANN])
    assert told(swap, f"an invitation to {BOB}", f"a cancellation to {ANN}") == [("invite", BOB), ("cancel", ANN)]
    assert told(chat.call("calendar.delete_event", event_id=event), f"a cancellation to {BOB}") == [("cancel", BOB)]
    assert told(chat.call("undo"), f"an invitation to {BOB}") == [("invite", BOB)]
    assert mailbox.mails == []


def test_a_rejected_card_writes_nothing(gofer, google, chat):
    google.add("Lunch", "2027-01-14T12:00", attendees=invited(ANN))
    gofer.decide(update(chat, named(gofer, "Lunch"), location="Roof").approval.id, "reject")
    assert not google.writes()


def test_an_invitation_needs_no_mail_server_but_does_need_the_permission(open_gofer, google):
    google.connect(gofer := open_gofer(**google.settings(), smtp_url=None, email_from=None))
    create(Chat(gofer), attendees=[ANN])
    chat = Chat(open_gofer(**google.settings(), can_send_email=False))
    assert "GOFER_CAN_SEND_EMAIL" in failure(update(chat, named(gofer, "Dentist"), title="Secret"))
    assert google.mails == [("invite", ANN)]


def test_a_change_to_a_series_with_exceptions_is_one_mail_for_each_guest(gofer, google, chat, either_way):
    name = standup(google, attendees=invited(ANN))
    done(chat, update(chat, named(gofer, "Standup"), title="Sync", scope="series"))
    assert google.mails == [("update", ANN)]
    google.change(f"{name}_{THIRD}", attendees=invited(ANN, BOB))
    asked = chat.call("calendar.delete_event", event_id=named(gofer, "Sync"))
    assert BOB not in asked.approval.summary
    done(chat, asked)
    assert google.mails[1:] == [("cancel", ANN)]


def test_guests_hear_of_an_occurrence_that_does_not_move_with_its_series(gofer, google, chat, either_way):
    standup(google, attendees=invited(ANN))
    asked = update(chat, named(gofer, "Standup"), start="2027-01-14T10:00", scope="series")
    assert "may send a mail of its own" in asked.approval.summary
    done(chat, asked)
    mailed = [request.path.partition("_")[2] for request in google.writes() if request.query["sendUpdates"] == "all"]
    assert mailed == ["", "20270128T150000Z"]


def test_google_is_asked_to_tell_a_guest_of_one_occurrence_that_the_series_is_cancelled(gofer, google, chat):
    google.change(f"{standup(google)}_{THIRD}", attendees=invited(BOB))
    asked = chat.call("calendar.delete_event", event_id=named(gofer, "Standup"), scope="series")
    assert f"a cancellation to {BOB}" in asked.approval.summary
    done(chat, asked)
    assert [request.query["sendUpdates"] for request in google.writes()] == ["all"]


def test_someone_elses_meeting_can_be_left_but_not_edited(gofer, google, chat):
    alias = {"email": "me@googlemail.com", "self": True}
    google.add(
        "Board", "2027-01-14T09:00", recurrence=WEEKLY, organizer={"email": BOB}, attendees=[alias, {"email": ANN}]
    )
    event = named(gofer, "Board", 1)
    assert f"organised by {BOB}" in failure(update(chat, event, title="Bored"))
    assert f"organised by {BOB}" in failure(cancel(chat, event, scope="following"))
    asked = chat.call("calendar.delete_event", event_id=event)
    assert f"in your name to the organiser, {BOB}" in asked.approval.summary
    done(chat, asked)
    assert (len(agreed(gofer, google)), google.mails) == (3, [("reply", BOB)])


def test_an_invitation_to_one_occurrence_is_shown_and_can_be_left(gofer, google, chat):
    name = standup(google, organizer={"email": BOB}, attendees=invited(BOB))
    del google.events[name]
    assert shown(gofer) == ["01-28 11:00 Standup"]
    done(chat, cancel(chat, named(gofer, "Standup")))
    assert (shown(gofer), google.events[f"{name}_{THIRD}"]["status"]) == ([], "cancelled")
    undo(chat)
    assert shown(gofer) == ["01-28 11:00 Standup"]


def test_a_token_that_ends_before_a_write_is_refreshed(gofer, google, chat):
    google.faults = [("POST", lambda answer: setattr(google, "access", "ended") or answer())]
    create(chat)
    assert agreed(gofer, google) == ["01-14 15:00 Dentist"]


def test_when_access_is_revoked_the_copy_is_used_and_nothing_shows_a_secret(gofer, google, chat, caplog):
    caplog.set_level(logging.DEBUG)
    create(chat)
    secret, google.access, google.revoked = google.access, "ended", True
    reply = chat("what's on my calendar tomorrow?").response
    assert all(words in reply for words in ("Dentist", "revoked", "gofer connect", "may be stale"))
    assert "Nothing was changed" in failure(chat.call("calendar.create_event", title="X", start="2027-01-15T09:00"))
    said = f"{caplog.text} {gofer.audit()} {gofer.messages(chat.thread)}"
    assert not any(one in said for one in (secret, "refresh-secret", "client-secret"))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (refusal(403, "accessNotConfigured"), "API is switched off"),
        (refusal(403, "insufficientPermissions"), "tick the calendar"),
        (refusal(403, "rateLimitExceeded"), "too many requests"),
        (refusal(403, "notACalendarUser", "Not signed up"), "Not signed up"),
        (Reply(200, "<html>"), "can't read"),
        (Reply(200, {}), "can't read"),
        (DROP, "couldn't reach"),
    ],
)
def test_a_failure_names_its_cause_and_keeps_the_copy(gofer, google, chat, answer, words):
    create(chat)
    google.service.instead = answer
    reply = chat("what's on my calendar tomorrow?").response
    assert words in reply
    assert "Dentist" in reply


def test_the_login_is_never_sent_over_plain_http(open_gofer, google):
    google.connect(gofer := open_gofer(providers=google.settings()["providers"]))
    assert "plain http" in Chat(gofer).call("calendar.list_events").response


def test_an_account_brings_its_calendar_at_once_and_to_its_user_alone(open_gofer, google):
    gofer = open_gofer(**google.settings())
    google.add("Hers", "2027-01-14T09:00")
    assert titles(gofer, user="ann") == []
    google.connect(gofer, "ann")
    assert (titles(gofer, user="ann"), titles(gofer)) == (["Hers"], [])
    create(Chat(gofer))
    assert not google.writes()
