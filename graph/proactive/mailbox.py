"""Fetches new mail over IMAP, read-only. A mail's text is data, and is never read as a request."""

import hashlib
import logging
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from gofer.accounts import AccountError, MailAccount, RevokedError, imap_session, mail_account
from gofer.actions.tool import Context
from gofer.fields import excerpt
from gofer.settings import variable
from gofer.store.rules import Arrival, MailCursor
from graph.proactive.occasions import say
from tools.mail.message import Received

log = logging.getLogger(__name__)

KEPT = timedelta(days=7)
REPORT_OUTAGE_AFTER = timedelta(minutes=30)
"""How long the mailbox may be out of reach before the user is told."""
BATCH, MOST_BYTES, EXCERPT = 100, 64_000, 240

Fetched = dict[int, tuple[Collection[bytes], bytes]]


def collect(context: Context) -> list[str]:
    """Stores the mail that has arrived for the user. Returns any failure to report."""
    settings, records, now = context.settings, context.records, context.now
    if not settings.imap_url or not (account := mail_account(context)).imap:
        return []
    key = hashlib.sha256(account.imap.identity.encode()).hexdigest()[:16]
    cursor = records.mailboxes.get(key)
    if cursor.tried_at and cursor.tried_at <= now < cursor.tried_at + timedelta(minutes=settings.imap_minutes):
        return []
    cursor.tried_at, fetched, faults = now, Fetched(), []
    try:
        fetched, cursor.failing_since = _fetch(cursor, account, context), None
    except AccountError as error:
        log.warning("The mailbox cannot be read: %s", error)
        cursor.failing_since = since = cursor.failing_since or now
        if now - since >= REPORT_OUTAGE_AFTER or isinstance(error, RevokedError):
            name, start = account.address if account.own else variable("imap_url"), since.astimezone(now.tzinfo)
            faults = [say("mailbox_down", name=name, since=f"{start:%d %b %H:%M}", cause=error.summary)]
    senders = settings.important_senders if context.is_owner else []
    known = [*senders, *(person.email for person in records.people.all() if person.email)]
    mails = {uid: _facts(flags, raw, known) for uid, (flags, raw) in fetched.items()}
    with records.transaction():
        for uid, mail in mails.items():
            records.arrivals.put(Arrival(key=f"{key} {cursor.validity} {uid:010}", at=now, mail=mail))
        records.arrivals.drop_before(now - KEPT)
        records.mailboxes.put(cursor)
    return faults


def _fetch(cursor: MailCursor, account: MailAccount, context: Context) -> Fetched:
    """Fetches new mail and advances the cursor. A new or renumbered folder is read from its end."""
    with imap_session(context, account) as client:
        state = client.select_folder(account.folder, readonly=True)
        if state[b"UIDVALIDITY"] != cursor.validity:
            last = max(client.search(["UID", "*"]) if state[b"EXISTS"] else [], default=0)
            cursor.validity, cursor.last_uid = state[b"UIDVALIDITY"], last
            return {}
        # "n:*" always takes in the newest mail, even if its number is below n.
        found = client.search(["UID", f"{cursor.last_uid + 1}:*"])
        uids = sorted(uid for uid in found if uid > cursor.last_uid)[:BATCH]
        parts = client.fetch(uids, ["FLAGS", f"BODY.PEEK[]<0.{MOST_BYTES}>"]) if uids else {}
    cursor.last_uid = max(uids, default=cursor.last_uid)
    return {uid: (part.get(b"FLAGS", ()), part.get(b"BODY[]<0>") or b"") for uid, part in parts.items() if uid in uids}


def _facts(flags: Collection[bytes], raw: bytes, known: Collection[str]) -> dict[str, Any]:
    mail = Received(raw)
    name, address, header = mail.sender.name, mail.sender.address.casefold(), mail.header
    familiar = bool({address, address[address.rfind("@") :]} & {sender.casefold() for sender in known})
    bulk = header("List-Id") or header("List-Unsubscribe") or header("Precedence").lower() in ("bulk", "list", "junk")
    urgent = header("Importance").lower() == "high" or header("X-Priority")[:1] in ("1", "2")
    return {
        "sender": address,
        "name": name or address,
        "subject": excerpt(header("Subject"), EXCERPT) or say("no_subject"),
        "excerpt": excerpt(mail.text, EXCERPT),
        "important": b"\\Seen" not in flags and (b"\\Flagged" in flags or familiar or (urgent and not bulk)),
    }
