"""Searches one IMAP folder on the server, and fetches from it. Nothing here changes a mail or its flags."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import islice
from typing import Any

from gofer.accounts import imap_session, mail_account
from gofer.actions.tool import Context
from gofer.matching import plain_words
from tools.mail.message import Received

OPENING_BYTES, MOST_BYTES = 32_000, 36_000_000
"""Fetched of a mail in a list, and of one that is opened. The second holds 25 MB of files once they are encoded."""
NEWEST = 2000
"""Texts are slow to search, so this many of the newest mails are searched before the rest."""
MOST_CHECKED = 1000
"""How many of the server's matches are fetched, to find those that fit the sender and the hour exactly."""
ZONES_APART = timedelta(days=1)
"""IMAP compares whole days, in a zone of the server's choosing."""
_UNQUOTED = str.maketrans(dict.fromkeys("(){}%*]", " "))
"""IMAPClient does not quote these, so words are parted at them."""


@dataclass(frozen=True)
class Query:
    """All that is given must hold, and any one of `addresses`."""

    addresses: Sequence[str] = ()
    name: str = ""
    """Whole words of the sender's name or address."""
    subject: str = ""
    words: str = ""
    """In the headers or the text."""
    message_id: str = ""
    since: datetime | None = None
    before: datetime | None = None
    unread: bool = False


@dataclass(frozen=True)
class StoredMail:
    id: str
    """The folder's UIDVALIDITY and the mail's UID, so that a renumbered folder yields no other mail."""
    arrived: datetime
    unread: bool
    size: int
    content: Received


class Mailbox:
    """`client` is an IMAPClient that is logged in."""

    def __init__(self, client: Any, folder: str) -> None:
        client.normalise_times = False
        state = client.select_folder(folder, readonly=True)
        self._client, self._validity, self._count = client, state[b"UIDVALIDITY"], state[b"EXISTS"]

    def search(self, query: Query, batch: int = 11) -> Iterator[StoredMail]:
        """The opening of each mail that fits, last come first. They are fetched as they are asked for."""
        uids = islice(self._uids(query), MOST_CHECKED)
        while some := list(islice(uids, batch)):
            mails = sorted(self._fetch(some, OPENING_BYTES), key=lambda mail: mail.arrived, reverse=True)
            yield from (mail for mail in mails if _fits(mail, query))
            batch = min(2 * batch, 100)

    def get(self, key: str, most_bytes: int = MOST_BYTES) -> StoredMail | None:
        validity, _, uid = key.partition(".")
        is_here = validity == str(self._validity) and uid.isdecimal() and 0 < int(uid) < 2**32
        return next(iter(self._fetch([int(uid)], most_bytes)), None) if is_here else None

    def _uids(self, query: Query) -> Iterator[int]:
        criteria, older = _criteria(query), self._count - NEWEST
        charset = None if all(str(one).isascii() for one in criteria) else "UTF-8"
        ranges = [f"{older + 1}:*", f"1:{older}"] if older > 0 else ["ALL"]
        for messages in ranges if self._count else ():
            yield from sorted(self._client.search([messages, *criteria], charset), reverse=True)

    def _fetch(self, uids: Sequence[int], most_bytes: int) -> list[StoredMail]:
        parts = self._client.fetch(uids, ["FLAGS", "INTERNALDATE", "RFC822.SIZE", f"BODY.PEEK[]<0.{most_bytes}>"])
        return [
            StoredMail(
                id=f"{self._validity}.{uid}",
                arrived=part[b"INTERNALDATE"].astimezone(UTC),
                unread=b"\\Seen" not in part[b"FLAGS"],
                size=part[b"RFC822.SIZE"],
                content=Received(part.get(b"BODY[]<0>") or b""),
            )
            for uid in uids
            if (part := parts.get(uid, {})).get(b"INTERNALDATE")
        ]


@contextmanager
def open_mailbox(context: Context) -> Iterator[Mailbox]:
    account = mail_account(context)
    with imap_session(context, account) as client:
        yield Mailbox(client, account.folder)


def _criteria(query: Query) -> list[Any]:
    criteria: list[Any] = ["UNDELETED", *(["UNSEEN"] if query.unread else [])]
    criteria += ["SINCE", (query.since - ZONES_APART).date()] if query.since else []
    criteria += ["BEFORE", (query.before + 2 * ZONES_APART).date()] if query.before else []
    criteria += ["OR"] * (len(query.addresses) - 1)
    criteria += [term for address in query.addresses for term in ("FROM", max(_pieces(address), key=len))]
    texts = {"FROM": query.name, "SUBJECT": query.subject, "HEADER Message-ID": query.message_id, "TEXT": query.words}
    return criteria + [term for key, text in texts.items() for word in _pieces(text) for term in (*key.split(), word)]


def _pieces(text: str) -> list[str]:
    return "".join(one if one.isprintable() else " " for one in text).translate(_UNQUOTED).split()


def _fits(mail: StoredMail, query: Query) -> bool:
    """Checks a match exactly, since the server matches parts of words: Joanna for Ann, "please" for "lease"."""
    sender = mail.content.sender
    if query.addresses and sender.address.casefold() not in map(str.casefold, query.addresses):
        return False
    if not _words(query.name) <= _words(str(sender)):
        return False
    if mail.size <= OPENING_BYTES and any(_is_only_within(word, mail) for word in _pieces(query.words)):
        return False
    return (not query.since or query.since <= mail.arrived) and (not query.before or mail.arrived < query.before)


def _is_only_within(word: str, mail: StoredMail) -> bool:
    """Whether the mail has these letters, and never at the start of a word. Other scripts may not part their words."""
    content = mail.content
    shown = [*map(content.header, ("From", "To", "Cc", "Subject")), content.text]
    text, word = " ".join([*shown, *(file.name for file in content.attachments)]), word.lower()
    is_within = word.isascii() and word.isalpha() and word in text.lower()
    return is_within and not any(one.startswith(word) for one in _words(text))


def _words(text: str) -> set[str]:
    return set(plain_words("".join(one if one.isalnum() else " " for one in text)))
