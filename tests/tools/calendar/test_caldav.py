"""The calendar tools against a real Radicale, with another client at work on it."""

import icalendar
import pytest

from tests.support.calendar_scenes import approved, cancel, create, events, failure, itip, starts, titles, update
from tests.support.calendar_servers import relay, vcalendar, vevent

pytest.importorskip("radicale")

ALARM = "BEGIN:VALARM\r\nACTION:DISPLAY\r\nDESCRIPTION:Leave now\r\nTRIGGER:-PT15M\r\nEND:VALARM"
ANN = "ATTENDEE;PARTSTAT=ACCEPTED:mailto:ann@example.com"


@pytest.fixture
def server(radicale):
    return radicale


@pytest.fixture
def line(server):
    with relay(server) as between:
        yield between


@pytest.fixture
def gofer(open_gofer, line):
    return open_gofer(caldav_url=line.url)


def put(server, *lines, **details):
    server.put("a.ics", vcalendar(vevent("a", "DURATION:PT1H", *lines, **details)))


def stored(server):
    return [event for text in server.events().values() for event in icalendar.Calendar.from_ical(text).events]


def summaries(server):
    return [event["SUMMARY"] for event in stored(server)]


def go_down(line):
    """Returns a function that restores the server."""
    respond, line.respond = line.respond, lambda *request: (503, {}, b"")
    return lambda: setattr(line, "respond", respond)


def test_another_clients_changes_are_seen_at_once(gofer, server):
    put(server)
    assert (starts(gofer), titles(gofer, user="bob")) == (["01-14 10:00"], [])
    put(server, summary="Surgery")
    assert titles(gofer) == ["Surgery"]
    server.delete("a.ics")
    assert events(gofer) == []


def test_each_change_and_its_undo_reach_the_server(chat, server):
    event = create(chat)
    update(chat, event, title="Surgery")
    assert summaries(server) == ["Surgery"]
    cancel(chat, event)
    assert summaries(server) == []
    for expected in (["Surgery"], ["Dentist"], []):
        chat.call("undo")
        assert summaries(server) == expected


def test_an_edit_starts_from_another_clients_newest_version(chat, gofer, server):
    put(server)
    (event,) = events(gofer)
    put(server, "LOCATION:Ward 3")
    update(chat, event.id, title="Surgery")
    assert [(one["SUMMARY"], one["LOCATION"]) for one in stored(server)] == [("Surgery", "Ward 3")]


def test_an_event_changed_or_deleted_while_the_approval_waits_is_left_alone(chat, gofer, server, mailbox):
    put(server, ANN)
    (event,) = events(gofer)
    waiting = chat.call("calendar.delete_event", event_id=event.id)
    put(server, ANN, "ATTENDEE:mailto:bob@example.com")
    assert "changed elsewhere" in failure(approved(chat, waiting))
    waiting = update(chat, event.id, title="Surgery")
    server.delete("a.ics")
    assert "isn't on your calendar" in failure(approved(chat, waiting))
    assert (stored(server), mailbox.mails) == ([], [])


def test_a_change_made_just_before_the_write_is_not_overwritten(chat, gofer, server, line):
    put(server)
    (event,) = events(gofer)
    respond = line.respond

    def overtaken(method, *request):
        if method == "PUT":
            put(server, summary="Theirs")
        return respond(method, *request)

    line.respond = overtaken
    assert failure(update(chat, event.id, title="Mine"))
    assert summaries(server) == titles(gofer) == ["Theirs"]


def test_undo_does_not_overwrite_another_client(chat, gofer, server):
    put(server)
    update(chat, events(gofer)[0].id, title="Mine")
    put(server, summary="Theirs")
    assert "changed again" in failure(chat.call("undo"))
    assert summaries(server) == ["Theirs"]


def test_alarms_extensions_exceptions_and_overrides_survive_an_edit(chat, gofer, server):
    rule = ["RRULE:FREQ=WEEKLY;UNTIL=20270211T145959Z", "EXDATE:20270121T150000Z"]
    master = vevent("a", "DURATION:PT1H", *rule, "X-COLOUR;X-SHADE=dark:red", ALARM)
    override = vevent("a", "RECURRENCE-ID:20270128T150000Z", "DURATION:PT1H", "X-NOTE:late", start="20270129T200000Z")
    server.put("a.ics", vcalendar(master, override))
    update(chat, events(gofer)[0].id, scope="series", title="Physio", when={"time": "08:00"})
    master, override = sorted(stored(server), key=lambda one: "RECURRENCE-ID" in one)
    assert (master["X-COLOUR"].params["X-SHADE"], override["X-NOTE"]) == ("dark", "late")
    assert [alarm["DESCRIPTION"] for alarm in master.walk("VALARM")] == ["Leave now"]
    assert starts(gofer, "2027-01-01", "2027-03-01") == ["01-14 08:00", "01-29 15:00", "02-04 08:00"]


def test_the_server_is_told_never_to_mail_the_guests_itself(chat, server, mailbox):
    create(chat, attendees=["ann@example.com", "bob@example.com"])
    assert [guest.params["SCHEDULE-AGENT"] for guest in stored(server)[0]["ATTENDEE"]] == ["CLIENT", "CLIENT"]
    assert b"SCHEDULE-AGENT" not in itip(mailbox.mails[0]).to_ical()


def test_guests_from_another_client_are_told_without_the_users_alarms(chat, gofer, server, mailbox):
    put(server, ANN, "SEQUENCE:4", ALARM)
    cancel(chat, events(gofer)[0].id)
    (told,) = itip(mailbox.mails[0]).events
    assert (told["SEQUENCE"], told.subcomponents) == (5, [])


def test_someone_elses_meeting_changes_only_here_and_stays_theirs(chat, gofer, server, mailbox):
    put(server, "ORGANIZER:mailto:boss@example.com", "ATTENDEE:mailto:me@example.com", ANN, "SEQUENCE:4")
    waiting = update(chat, events(gofer)[0].id, title="Dull")
    assert "nobody is told" in waiting.approval.summary
    approved(chat, waiting)
    assert [(one["SUMMARY"], one["SEQUENCE"]) for one in stored(server)] == [("Dull", 4)]
    assert mailbox.mails == []


def test_with_the_server_down_reads_are_stale_and_a_write_can_be_tried_again(chat, gofer, server, line):
    put(server)
    events(gofer)
    come_back = go_down(line)
    reply = chat.call("agenda", start="2027-01-14").response
    assert "Dentist" in reply
    assert "stale" in reply
    assert "Nothing was changed" in failure(chat.call("calendar.create_event", title="Gym", start="2027-01-15T10:00"))
    come_back()
    chat("try again")
    assert titles(gofer) == sorted(summaries(server)) == ["Dentist", "Gym"]


def test_no_invitation_goes_out_for_an_event_that_could_not_be_saved(chat, server, line, mailbox):
    waiting = chat.call("calendar.create_event", title="Plan", start="2027-01-15T10:00", attendees=["ann@example.com"])
    go_down(line)
    assert failure(approved(chat, waiting))
    assert (stored(server), mailbox.mails) == ([], [])
