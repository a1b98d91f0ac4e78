"""Nobody hears from a CalDAV server unless the approval said so, and nobody hears twice."""

import pytest

from tests.conftest import Chat
from tests.support.calendar_scenes import approved, create, events, failure, itip, titles, update
from tests.support.calendar_scheduling import PRINCIPAL, scheduling_server
from tests.support.calendar_servers import vcalendar, vevent

pytest.importorskip("radicale")

ANN, BOB, BOSS = "ann@example.com", "bob@example.com", "boss@example.com"
MINE = ("ORGANIZER:mailto:me@example.com", "ATTENDEE:mailto:me@example.com", f"ATTENDEE;PARTSTAT=ACCEPTED:mailto:{ANN}")
THEIRS = (f"ORGANIZER:mailto:{BOSS}", "ATTENDEE;PARTSTAT=ACCEPTED:mailto:me@example.com")
WEEKLY = "RRULE:FREQ=WEEKLY"
ON_BOTH = pytest.mark.parametrize("server", ["sabre", "rfc"], indirect=True)


@pytest.fixture
def server(radicale, request):
    with scheduling_server(radicale, sabre=getattr(request, "param", "sabre") == "sabre") as scheduler:
        yield scheduler


@pytest.fixture
def gofer(open_gofer, server):
    return open_gofer(caldav_url=server.url)


@pytest.fixture
def made_elsewhere(radicale, gofer):
    """Returns the ids of its occurrences."""

    def make(*lines, overrides=()):
        radicale.put("a.ics", vcalendar(vevent("a", "DURATION:PT1H", *lines), *overrides))
        return [event.id for event in events(gofer)]

    return make


@pytest.fixture
def agree(chat, server, mailbox):
    """Approves a turn, and returns what the server sent and what Gofer did. Each must have been announced."""

    def agree(turn):
        assert (turn.status, server.sent, mailbox.mails) == ("needs_approval", [], [])
        assert [action.status for action in approved(chat, turn).actions] == ["completed"]
        sent = list(server.sent), [(itip(mail)["METHOD"], *mail["to"]) for mail in mailbox.mails]
        lines = turn.approval.summary.splitlines()
        for _, address in server.sent:
            assert any("calendar server" in line and address in line for line in lines), (sent, lines)
        server.sent.clear()
        mailbox.mails.clear()
        return sent

    return agree


def delete(chat, event, **details):
    return chat.call("calendar.delete_event", event_id=event, **details)


@ON_BOTH
def test_the_server_alone_tells_its_guests_of_each_change_and_each_undo(chat, made_elsewhere, agree):
    (event,) = made_elsewhere(*MINE)
    assert agree(update(chat, event, start="2027-01-15")) == ([("REQUEST", ANN)], [])
    assert agree(delete(chat, event)) == ([("CANCEL", ANN)], [])
    assert agree(chat.call("undo")) == ([("REQUEST", ANN)], [])
    assert agree(chat.call("undo")) == ([("REQUEST", ANN)], [])


def test_a_rejected_change_reaches_nobody(chat, gofer, server, made_elsewhere):
    (event,) = made_elsewhere(*MINE)
    gofer.decide(update(chat, event, title="Surgery").approval.id, "reject")
    assert (server.sent, titles(gofer)) == ([], ["Dentist"])


def test_a_split_and_its_undo_are_announced(chat, made_elsewhere, agree):
    _, second, _ = made_elsewhere(*MINE, WEEKLY)
    assert agree(update(chat, second, scope="following", title="Physio")) == ([("REQUEST", ANN)] * 2, [])
    assert agree(chat.call("undo")) == ([("REQUEST", ANN), ("CANCEL", ANN)], [])


def test_a_guest_of_another_occurrence_is_announced_too(chat, made_elsewhere, agree):
    extra = ("RECURRENCE-ID:20270128T150000Z", "DURATION:PT1H", *MINE, f"ATTENDEE:mailto:{BOB}")
    first, *_ = made_elsewhere(*MINE, WEEKLY, overrides=[vevent("a", *extra, start="20270128T150000Z")])
    assert agree(delete(chat, first)) == ([("REQUEST", ANN), ("REQUEST", BOB)], [])
    assert agree(update(chat, "1", add_attendees=[BOB])) == ([("REQUEST", ANN), ("REQUEST", BOB)], [])


@ON_BOTH
def test_gofer_alone_writes_to_the_guests_that_it_adds(chat, made_elsewhere, agree):
    (event,) = made_elsewhere(*MINE)
    assert agree(update(chat, event, add_attendees=[BOB])) == ([("REQUEST", ANN)], [("REQUEST", BOB)])
    assert agree(update(chat, event, remove_attendees=[ANN])) == ([("CANCEL", ANN)], [("REQUEST", BOB)])
    assert agree(delete(chat, event)) == ([], [("CANCEL", BOB)])


@pytest.mark.parametrize("server", ["rfc"], indirect=True)
def test_the_server_sends_nothing_for_gofers_own_event(chat, server, mailbox):
    approved(chat, update(chat, create(chat, attendees=[ANN]), start="2027-01-15"))
    assert (server.sent, len(mailbox.mails)) == ([], 2)


@pytest.mark.parametrize("server", ["rfc"], indirect=True)
@pytest.mark.parametrize("organiser", [(), MINE[:1]])
def test_gofer_writes_where_the_server_does_not_take_the_event_for_the_users(
    chat, server, made_elsewhere, agree, organiser
):
    server.addresses = [PRINCIPAL] if organiser else server.addresses
    (event,) = made_elsewhere(*organiser, MINE[2])
    assert agree(update(chat, event, start="2027-01-15")) == ([], [("REQUEST", ANN)])


def test_the_step_asks_with_no_mail_server_and_is_refused_if_mail_is_forbidden(open_gofer, server, made_elsewhere):
    (event,) = made_elsewhere(*MINE)
    server.has_outbox = False
    turn = update(Chat(open_gofer(caldav_url=server.url, smtp_url=None, email_from=None)), event, title="Surgery")
    assert f"server will send the new details to {ANN}" in turn.approval.summary
    turn = update(Chat(open_gofer(caldav_url=server.url, can_send_email=False)), event, title="Surgery")
    assert "GOFER_CAN_SEND_EMAIL" in failure(turn)
    assert server.sent == []


def test_a_change_that_the_server_has_told_of_is_not_taken_back(chat, gofer, server, mailbox, made_elsewhere):
    (event,) = made_elsewhere(*MINE)
    mailbox.refuses = {BOB}
    assert f"{BOB} did not go through" in approved(chat, update(chat, event, add_attendees=[BOB])).response
    assert server.sent == [("REQUEST", ANN)]


def test_parties_named_by_a_path_on_the_server_are_known(chat, gofer, made_elsewhere, agree):
    me = f"EMAIL=me@example.com:{PRINCIPAL}"
    others = (f"ATTENDEE;EMAIL={ANN}:/a1/principal/", "ATTENDEE;CUTYPE=ROOM:urn:uuid:4")
    (event,) = made_elsewhere(f"ORGANIZER;{me}", f"ATTENDEE;{me}", *others)
    assert ANN in events(gofer)[0].attendees
    told = [("REQUEST", ANN), ("REQUEST", "urn:uuid:4")]
    assert agree(update(chat, event, add_attendees=[BOB])) == (told, [("REQUEST", BOB)])
    assert ("CANCEL", ANN) in agree(update(chat, event, remove_attendees=[ANN]))[0]


def test_another_of_the_users_addresses_organises(chat, server, made_elsewhere, agree):
    server.addresses.append("mailto:me@work.example")
    (event,) = made_elsewhere("ORGANIZER:mailto:me@work.example", MINE[2])
    assert agree(delete(chat, event)) == ([("CANCEL", ANN)], [])


@ON_BOTH
def test_an_answer_to_someone_elses_meeting_is_announced_or_not_sent(chat, made_elsewhere, agree):
    first, second, _ = made_elsewhere(*THEIRS, WEEKLY)
    assert agree(delete(chat, first)) == ([("REPLY", BOSS)], [])
    assert agree(update(chat, second, title="Dull")) == ([("REPLY", BOSS)], [])
    assert agree(delete(chat, "1")) == ([], [])
