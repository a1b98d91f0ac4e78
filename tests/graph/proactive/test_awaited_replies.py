import imaplib
from email.message import EmailMessage

import pytest

from tests.support.imap_server import DOVECOT, PASSWORD, imap_server
from tests.support.mail_server import free_port
from tests.support.scenes import titles

pytestmark = pytest.mark.skipif(not DOVECOT, reason="Dovecot is not installed")

MONDAY, TITLE = "2021-01-18T09:00", "follow up with Ann"


@pytest.fixture
def dovecot():
    with imap_server() as server:
        yield server


@pytest.fixture
def gofer(open_gofer, dovecot, clock):
    clock.set("2021-01-13T10:00")  # Dovecot takes no mail as having arrived in the future
    gofer = open_gofer(imap_url=f"imaps://me:{PASSWORD}@127.0.0.1:{dovecot.secure}", imap_ca_file=dovecot.ca_file)
    gofer.call("people.save", {"name": "Ann", "email": "ann@example.com"})
    return gofer


@pytest.fixture
def receive(dovecot, clock):
    def append(subject, sender="Ann <Ann@example.com>", **headers):
        mail = EmailMessage()
        for name, value in {"From": sender, "Subject": subject, **headers}.items():
            mail[name.replace("_", "-")] = value
        with dovecot.client() as client:
            client.append("INBOX", None, imaplib.Time2Internaldate(clock()), mail.as_bytes())

    return append


@pytest.fixture
def asked(chat, mailbox):
    chat.call("send_email", to="Ann", subject="The lease", body="Will you sign?")
    chat("yes")
    assert "unless ann@example.com answers" in chat("remind me on Monday if she hasn't answered").response
    return mailbox.mails[0]["message"]["Message-ID"]


def test_the_reminder_lapses_when_she_answers_and_can_be_brought_back(gofer, chat, asked, receive, tick):
    assert tick("2021-01-14T10:00", "answered") == []
    receive("Signed!", In_Reply_To=asked)
    assert tick("2021-01-14T10:10", "answered") == []
    (told,) = tick("2021-01-14T10:15", "answered")
    assert told == f"Ann <Ann@example.com> has answered: Signed!\nSo I've dropped the reminder '{TITLE}'."
    assert (titles(gofer), gofer.audit()[-1].tool) == ([], "delete_task")
    chat.call("restore_task", task_id=1)
    assert len(tick(MONDAY, "reminder")) == 1


def test_an_answer_just_before_the_reminder_is_seen(gofer, asked, receive, tick):
    tick("2021-01-18T08:58", "answered")
    receive("RE: the lease")
    assert (tick(MONDAY, "reminder"), titles(gofer)) == ([], [])


def test_it_reminds_if_no_mail_is_an_answer(asked, receive, tick):
    receive("Re: The lease", Auto_Submitted="auto-replied", In_Reply_To=asked)
    receive("Re: The lease", sender="joann@example.com", In_Reply_To=asked)
    receive("Lunch?")
    assert tick(MONDAY, "reminder") == [f"Reminder: {TITLE} — due today (Monday 18 January)"]


def test_it_reminds_if_the_mailbox_cannot_be_read(open_gofer, asked, tick):
    assert len(tick(MONDAY, "reminder", open_gofer(imap_url=f"imaps://me:x@127.0.0.1:{free_port()}"))) == 1


def test_with_no_mail_sent_from_here_any_later_one_of_hers_is_the_answer(gofer, chat, clock, receive, tick):
    receive("Old news")
    clock.advance(minutes=1)
    chat("if I don't hear back from Ann by Monday, remind me")
    assert (tick("2021-01-14T10:00", "answered"), titles(gofer)) == ([], [TITLE])
    receive("Hello")
    assert len(tick("2021-01-15T10:00", "answered")) == 1
