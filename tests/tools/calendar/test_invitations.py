import pytest

from tests.conftest import Chat
from tests.support.calendar_scenes import approved, cancel, create, events, failure, itip, starts, update
from tests.support.labelled import tell
from tests.support.scenes import titles

ANN, BOB = "ann@example.com", "bob@example.com"


@pytest.fixture
def ann(gofer):
    gofer.call("people.save", {"name": "Ann Lee", "email": ANN})


def invite(chat, *guests, **details):
    return chat.call("calendar.create_event", title="Plan Q2", start="2027-01-14T15:00", attendees=guests, **details)


def sent(mailbox):
    return [(itip(mail)["METHOD"], mail["to"]) for mail in mailbox.mails]


def sequences(mailbox):
    return [itip(mail).events[0]["SEQUENCE"] for mail in mailbox.mails]


def test_nothing_is_saved_or_sent_until_the_user_agrees(chat, gofer, mailbox, ann):
    turn = chat("schedule a meeting with Ann tomorrow at 2pm")
    assert f"Ann Lee <{ANN}>" in turn.approval.summary
    assert (events(gofer), mailbox.mails) == ([], [])
    chat("yes")
    assert sent(mailbox) == [("REQUEST", [ANN])]
    assert itip(mailbox.mails[0]).events[0].start == events(gofer)[0].start


def test_a_rejected_invitation_leaves_nothing(chat, gofer, mailbox):
    gofer.decide(invite(chat, ANN).approval.id, "reject")
    assert (events(gofer), mailbox.mails) == ([], [])


def test_the_approval_request_shows_all_that_the_guests_will_read(chat):
    summary = invite(chat, ANN, location="Room 4", description="Bring figures", recurrence="weekly").approval.summary
    assert all(fact in summary for fact in ("Plan Q2", "Room 4", "Bring figures", "every week", ANN))


def test_two_anns_are_a_question(chat, ann):
    chat.call("people.save", name="Ann Roy", email="roy@example.com")
    assert chat("schedule a meeting with Ann tomorrow at 2pm").status == "needs_input"
    assert chat("Ann Roy").approval.args["attendees"] == ["roy@example.com"]


def test_someone_with_no_address_is_named_and_not_invited(chat, gofer, mailbox):
    assert "Nobody was invited" in chat("schedule a meeting with Priya tomorrow at 2pm").response
    assert "Priya" in events(gofer)[0].title
    assert mailbox.mails == []


def test_without_a_mail_server_the_event_is_local_and_the_setting_is_named(open_gofer):
    chat = Chat(open_gofer(smtp_url=None))
    assert "GOFER_SMTP_URL" in invite(chat, ANN).response
    assert [event.attendees for event in events(chat.gofer)] == [[]]


def test_every_change_and_every_undo_asks_and_outranks_the_mail_before(chat, mailbox):
    event = create(chat, attendees=[ANN])
    steps = [
        lambda: update(chat, event, start="2027-01-15"),
        lambda: chat.call("calendar.delete_event", event_id=event),
        *[lambda: chat.call("undo")] * 3,
    ]
    for count, step in enumerate(steps, 1):
        turn = step()
        assert (turn.status, len(mailbox.mails)) == ("needs_approval", count)
        approved(chat, turn)
    assert [method for method, _ in sent(mailbox)] == ["REQUEST", "REQUEST", "CANCEL", "REQUEST", "REQUEST", "CANCEL"]
    assert sequences(mailbox) == sorted(set(sequences(mailbox)))
    assert len({itip(mail).events[0]["UID"] for mail in mailbox.mails}) == 1


def test_a_correction_after_the_invitation_went_out_asks_again(chat, gofer, mailbox, ann):
    chat("schedule a meeting with Ann tomorrow at 2pm")
    chat("yes")
    assert chat("actually, make it 4pm").status == "needs_approval"
    assert len(mailbox.mails) == 1
    chat("yes")
    assert (starts(gofer), sent(mailbox)) == (["01-14 16:00"], [("REQUEST", [ANN])] * 2)


def test_a_rejected_undo_leaves_the_event_and_tells_nobody(chat, gofer, mailbox):
    create(chat, attendees=[ANN])
    gofer.decide(chat.call("undo").approval.id, "reject")
    assert (len(events(gofer)), len(mailbox.mails)) == (1, 1)


def test_a_mail_about_one_occurrence_names_only_that_one(chat, gofer, mailbox):
    create(chat, attendees=[ANN], recurrence="weekly")
    _, second, third = events(gofer)
    approved(chat, update(chat, second.id, start="2027-01-22"))
    cancel(chat, third.id)
    (whole,), (moved,), (cancelled,) = (itip(mail).events for mail in mailbox.mails)
    assert ["RRULE" in one for one in (whole, moved, cancelled)] == [True, False, False]
    assert (moved["RECURRENCE-ID"].dt, moved.start.day) == (second.start, 22)
    assert (cancelled["RECURRENCE-ID"].dt, cancelled["STATUS"]) == (third.start, "CANCELLED")
    assert sequences(mailbox) == [0, 1, 2]


def test_a_new_guest_is_invited_and_one_who_is_dropped_gets_a_cancellation(chat, gofer, mailbox):
    event = create(chat, attendees=[ANN])
    approved(chat, update(chat, event, add_attendees=[BOB], remove_attendees=[ANN]))
    assert sent(mailbox)[1:] == [("REQUEST", [BOB]), ("CANCEL", [ANN])]
    assert "STATUS" not in itip(mailbox.mails[2]).events[0]
    assert mailbox.mails[1]["subject"] == "Invitation: Dentist"
    assert events(gofer)[0].attendees == [BOB]


def test_inviting_a_guest_again_sends_nothing(chat):
    event = create(chat, attendees=[ANN, BOB])
    assert "already" in failure(update(chat, event, add_attendees=[ANN]))


def test_if_no_guest_can_be_told_the_calendar_stays_as_it_was(chat, gofer, mailbox):
    event = create(chat, attendees=[ANN])
    mailbox.refuses, before = {ANN}, events(gofer)
    for attempt in (lambda: invite(chat, ANN), lambda: update(chat, event, start="2027-01-20")):
        assert "as it was" in failure(approved(chat, attempt()))
    assert "as it was" in failure(cancel(chat, event))
    assert events(gofer) == before


def test_a_guest_whom_the_server_refuses_is_named(chat, mailbox):
    mailbox.refuses = {BOB}
    reply = approved(chat, invite(chat, ANN, BOB)).response
    assert f"invitation to {ANN}." in reply
    assert f"{BOB} did not go through" in reply


def test_a_direct_call_that_names_one_of_two_anns_saves_nothing_and_names_both(gofer):
    for name, email in (("Ann Lee", "lee@example.com"), ("Ann Wu", "wu@example.com")):
        gofer.call("people.save", {"name": name, "email": email})
    turn = gofer.call("calendar.create_event", {"title": "Review", "start": "2027-01-14T10:00", "attendees": ["Ann"]})
    assert ([action.status for action in turn.actions], gofer.approvals()) == (["failed"], [])
    assert "Ann Lee <lee@example.com> or Ann Wu <wu@example.com>" in turn.response


def test_a_guests_address_is_normalised_before_it_is_shown(gofer):
    event = {"title": "Tea", "start": "2027-01-15T15:00", "attendees": ["ann@straße.de"]}
    assert gofer.call("calendar.create_event", event).approval.args["attendees"] == ["ann@xn--strae-oqa.de"]


@pytest.mark.parametrize("ending", ["reject", "expire", "edit"])
def test_a_task_that_is_given_a_guest_goes_only_once_the_invitation_is_made(chat, gofer, ann, clock, ending):
    tell(chat, "add_task: remind me to {title: go over the plans} {when: on Friday at 3}")
    card = tell(chat, "correct: with {also: Ann}").approval
    assert titles(gofer) == ["go over the plans"]
    if ending == "expire":
        clock.advance(hours=25)
        gofer.decide(card.id, "approve")
    elif ending == "reject":
        gofer.decide(card.id, "reject")
    else:
        gofer.decide(card.id, "edit", {"location": "Room 2"})
        assert (titles(gofer), len(events(gofer))) == ([], 1)
        gofer.decide(chat.call("undo").approval.id, "approve")
    assert (titles(gofer), events(gofer)) == (["go over the plans"], [])
