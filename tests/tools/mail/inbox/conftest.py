from datetime import timedelta

import pytest

from tests.support.imap_server import DOVECOT, imap_server
from tests.support.inbox import Inbox
from tests.support.snapshots import copied

PDF = b"%PDF-\xff\x00\r\n" * 500


@pytest.fixture(scope="session")
def dovecot():
    if not DOVECOT:
        pytest.skip("Dovecot is not installed: apt-get install dovecot-imapd")
    with imap_server() as server:
        yield server


@pytest.fixture
def inbox(dovecot, clock):
    clock.set("2021-01-13T10:00")
    inbox = Inbox(dovecot)
    yield inbox
    inbox.client.logout()


@pytest.fixture
def gofer(open_gofer, inbox):
    save_people(gofer=(gofer := open_gofer(**inbox.settings)))
    return gofer


@copied
def save_people(gofer):
    for name in ("Ann Lee", "Bob Ray", "Cleo"):
        gofer.call("people.save", {"name": name, "email": f"{name.split()[0].lower()}@example.com"})


@pytest.fixture
def week(inbox):
    """Newest first: Ann on dinner, Joanna on the lease, Bob with an invoice, and the bank, which has been read."""
    inbox.receive("Northside Bank <alerts@bank.example>", "Your statement", ago=timedelta(days=8), seen=True)
    inbox.receive(
        "Bob Ray <bob@example.com>",
        "Invoice 42",
        "The invoice is due on Friday.\n\nYou wrote:\n> How much?",
        ago=timedelta(days=2),
        files=[("März.pdf", "application/pdf", PDF)],
        To="me@example.com, dan@example.com",
        Cc="Cleo <cleo@example.com>",
        References="<first@example.org>",
    )
    inbox.receive("Joanna <joanna@example.com>", "The lease", ago=timedelta(days=1), Reply_To="office@example.com")
    inbox.receive("Ann Lee <ann@example.com>", "Dinner?", "Are you free on Friday?")
