"""The base of the tools that send a mail: its recipients, signature, time of sending, and copy in Sent."""

import logging
from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from email.message import EmailMessage
from itertools import islice
from typing import Annotated, TypeVar
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, Field

from gofer.accounts import SENDING, imap_session, mail_account
from gofer.actions.tool import Context, Done, Input, Preview, Tool, ToolError, change
from gofer.catalogue import capitalised, series
from gofer.dates.formatting import spell, spell_date
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import SEND_AT, Shown, Slot
from gofer.fields import Signature, in_range, is_address
from gofer.matching import plain_words
from gofer.nlu.grammars import dates, syntax
from gofer.nlu.grammars.dates import Present, Unreadable, instant
from gofer.schemas import AuditEntry, Category, Risk, ScheduledMail
from gofer.store.outbox import QueuedMail
from tools.mail import smtp
from tools.mail.mailbox import Query, open_mailbox
from tools.mail.smtp import say
from tools.people.search import ADDRESS, address_item, addressed, find_address, offer_to_save, owner_of, people_called

log = logging.getLogger(__name__)

KIND = "scheduled_mail"
FURTHEST, MOST_WAITING, MOST_SEARCHED = timedelta(days=366), 100, 30
MORNING = time(9)


def _is_unset(value: object) -> bool:
    return value is None


class Outgoing(Input):
    signature: Annotated[
        Signature | None, Field(description="left out, the user's own; empty, none", exclude_if=_is_unset)
    ] = None
    send_at: Annotated[
        Annotated[datetime, AfterValidator(in_range)] | None,
        Field(description="only if the user wants it sent later; never a time that it speaks of", exclude_if=_is_unset),
        Slot(SEND_AT, say("ask_when"), read=lambda *_: None, about="the time to send it"),
    ] = None

    def signed(self, text: str) -> str:
        """Mail programs know a signature by the line of two dashes and a space (RFC 3676)."""
        return f"{text}\n\n-- \n{self.signature}".lstrip() if self.signature else text


class Sent(BaseModel):
    message_id: str
    """Empty while the mail waits for its time."""
    accepted: list[str]
    refused: list[str]
    scheduled: ScheduledMail | None = None
    unfiled: str | None = None
    """Why there is no copy in Sent, if one was needed."""


Message = TypeVar("Message", bound=Outgoing)


class SendsMail(Tool[Message, Sent]):
    """A subclass supplies the card and the message, and passes the text of both through `Outgoing.signed`."""

    output = Sent
    category: Category = "external"
    risk: Risk = "high"
    needs: tuple[str, ...] = SENDING
    permission: str | None = "can_send_email"
    final = draftable = True
    reversible = repeats_to_correct = True  # while it waits for its time

    @abstractmethod
    def card(self, args: Message, context: Context) -> Preview:
        """The preview, with no word of when the mail goes."""

    @abstractmethod
    def recipients(self, args: Message) -> list[str]: ...

    @abstractmethod
    def compose(self, args: Message, context: Context) -> EmailMessage: ...

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        if any(entity.value == "cc" for entity in with_role(entities, "clear")):
            draft.clear("cc")
        super().fill(draft, entities, present)
        for cleared in with_role(entities, "clear"):
            if cleared.value == "signature":
                draft.put("signature", "")
            elif cleared.value == SEND_AT:
                draft.clear(SEND_AT)
        for entity in with_role(entities, SEND_AT):
            try:
                moment = _moment(entity.text, draft.values.get(SEND_AT), present)
            except Unreadable as error:
                draft.problems[SEND_AT] = str(error)
            else:
                draft.clear(SEND_AT)
                draft.values |= {SEND_AT: moment.isoformat()} if moment else {}

    def finalise(self, args: Message, context: Context) -> Message:
        if not (at := args.send_at):
            return args
        moment = at if at.tzinfo else instant(at.date(), at.time(), context.now.tzinfo)
        if moment - context.now > FURTHEST:
            raise ToolError(say("too_far"), field=SEND_AT)
        if len(context.records.outbox.all()) >= MOST_WAITING:
            raise ToolError(say("outbox_full", limit=MOST_WAITING), "conflict")
        return args.model_copy(update={SEND_AT: moment.astimezone(context.now.tzinfo)})

    def personalise(self, args: Message, context: Context) -> Message:
        own = context.preferences.signature or None
        return args.model_copy(update={"signature": own}) if args.signature is None else args

    def preview(self, args: Message, context: Context) -> Preview:
        card = self.card(args, context)
        if not args.send_at:
            return card
        # No "tomorrow", as the card may be read on another day.
        at, waits = args.send_at.astimezone(context.now.tzinfo), _waits(args, context)
        when = (
            f"{at:%A} {spell_date(at.date(), with_year=at.year != context.now.year)} at {dates.spell_time(at.time())}"
        )
        heading, _, rest = card.summary.partition("\n")
        summary = say("preview_later" if waits else "preview_passed", heading=heading, when=when, rest=rest)
        return replace(card, summary=summary, deferred=waits)

    def run(self, args: Message, context: Context) -> Done[Sent]:
        if _waits(args, context):
            return self._schedule(args, context)
        message, recipients = self.compose(args, context), self.recipients(args)
        refused = smtp.deliver(message, recipients, context)
        accepted = [address for address in recipients if address not in refused]
        unfiled = file_copy(message, context)
        return Done(Sent(message_id=message["Message-ID"], accepted=accepted, refused=refused, unfiled=unfiled))

    def _schedule(self, args: Message, context: Context) -> Done[Sent]:
        assert args.send_at
        outbox = context.records.outbox
        mail = QueuedMail(
            id=outbox.next_id(),
            tool=self.name,
            args=args.model_dump(mode="json", exclude={SEND_AT}),
            summary=self.card(args, context).summary,
            sender=mail_account(context).address,
            send_at=args.send_at,
            approved_at=context.now,
            key=uuid4().hex,
            due_at=args.send_at,
        )
        outbox.put(mail)
        public = mail.public(context.now)
        return Done(
            Sent(message_id="", accepted=[], refused=[], scheduled=public), [change(KIND, mail.id, None, public)]
        )

    def holds(self, args: Message, output: Sent, context: Context) -> bool:
        return bool(output.accepted or output.scheduled)

    def shows(self, args: Message, output: Sent, context: Context) -> Shown:
        people = context.records.people.all()
        to = [address for address in self.recipients(args) if address not in getattr(args, "cc", ())]
        mentioned = [item(output.scheduled, context)] if output.scheduled else None
        return Shown(mentioned=mentioned, people=[address_item(address, people) for address in to])

    def report(self, args: Message, output: Sent, context: Context) -> str:
        if mail := output.scheduled:
            return say("scheduled", deed=deed(mail), when=spelled(mail.send_at, context))
        people = context.records.people.all()
        to = series([addressed(address, people) for address in output.accepted])
        parts = [
            say("sent", to=to, subject=getattr(args, "subject", "")),
            args.send_at and say("time_passed"),
            output.refused and say("partly_refused", refused=series(output.refused)),
            output.unfiled and say("unfiled", cause=output.unfiled),
        ]
        return " ".join(str(part) for part in parts if part)

    def purpose_of(self, entry: AuditEntry) -> str:
        return say("purpose_later", purpose=self.purpose) if entry.changes else self.purpose

    def undo(self, entry: AuditEntry, context: Context) -> str:
        return say("withdrawn", deed=deed(withdraw(int(entry.changes[0].entity_id), context)))


def senders_called(name: str, context: Context) -> list[Item]:
    """One for each address in the inbox. Empty for a contact, for "my boss", and if the inbox cannot be read."""
    words, is_known = set(plain_words(name)), people_called(name, context.records.people.all())
    if context.settings.can_read_context and words and not (is_known or syntax.is_definite(name)):
        with suppress(ToolError), open_mailbox(context) as mailbox:
            mails = islice(mailbox.search(Query(name=name)), MOST_SEARCHED)
            senders = {mail.content.sender.address.casefold(): mail.content.sender for mail in mails}.values()
            named = [one for one in senders if words <= set(plain_words(one.name)) and is_address(one.address)]
            return [Item(kind=ADDRESS, id=one.address, label=one.name, detail=one.address) for one in named]
    return []


def find_recipient(lookup: Lookup, focus: Focus, context: Context) -> Found:
    found, said = find_address(lookup, focus, context), lookup.reference.text
    senders = [] if found.items or not lookup.reference.by_name else senders_called(owner_of(said, context), context)
    offer = offer_to_save(senders[0].label, "email", str(senders[0].id), []) if len(senders) == 1 else None
    return Found(items=senders, offer=offer) if senders else found


def withdraw(number: int, context: Context) -> ScheduledMail:
    """The caller holds a transaction, so the mail is either taken out here or taken up for sending, and not both."""
    mail = context.records.outbox.get(number)
    if not mail or mail.status == "sending":
        raise ToolError(say("being_sent" if mail else "not_waiting"), "conflict" if mail else "not_found")
    context.records.outbox.erase(number)
    return mail.public(context.now)


def file_copy(message: EmailMessage, context: Context) -> str | None:
    """Puts a sent mail in Sent, unless the provider has. Returns the cause of a failure, and never raises."""
    try:
        account = mail_account(context)
        if account.files_sent or not account.imap:
            return None
        with imap_session(context, account) as client:
            if not (folder := client.find_special_folder(rb"\Sent")):
                client.create_folder(folder := "Sent")
            client.select_folder(folder, readonly=True)
            if not client.search(["HEADER", "Message-ID", str(message["Message-ID"])]):
                client.append(folder, message.as_bytes(), [rb"\Seen"], context.now)
    except ToolError as error:
        return str(error)
    except Exception:  # the mail has gone, and its step must say so
        log.exception("A sent mail could not be filed")
        return say("see_log")
    return None


def deed(mail: ScheduledMail) -> str:
    """Completes "I will ...": "send an email to Ann ('Lunch')"."""
    heading = mail.summary.partition("\n")[0]
    return say("deed", heading=heading[:1].lower() + heading[1:], subject=mail.args.get("subject") or "")


def spelled(at: datetime, context: Context) -> str:
    local = at.astimezone(context.now.tzinfo)
    return spell(local.date(), local.time(), context.now.date())


def item(mail: ScheduledMail, context: Context) -> Item:
    words, at = deed(mail), mail.send_at.astimezone(context.now.tzinfo).replace(tzinfo=None)
    return Item(kind=KIND, id=mail.id, label=capitalised(words), detail=spelled(mail.send_at, context), at=at)


def _waits(args: Outgoing, context: Context) -> bool:
    return args.send_at is not None and args.send_at.astimezone(UTC) > context.now


def _moment(words: str, earlier: str | None, present: Present) -> datetime | None:
    """None for "now". A new day alone keeps the earlier hour, and a new hour the earlier day."""
    when, zone = dates.read_around_stray_words(words, present), present.now.tzinfo
    before = datetime.fromisoformat(earlier) if earlier else None
    before = before.astimezone(zone) if before and before.tzinfo else before
    if when.recurrence:
        raise Unreadable(words, say("only_once"))
    if when.onwards and when.date == present.today:
        return None
    if before:
        when = when.near(before.time())
        when = when.but(date=before.date()) if when.time and not when.date else when
    day, at = when.due(present)
    if not day:
        raise Unreadable(words)
    at = at if at is not None else before.time() if before else MORNING
    moment = instant(day, at, zone, when.due_fold(present))
    if moment <= present.now and when.or_evening:
        moment = instant(day, at.replace(hour=at.hour % 12 + 12), zone)
    if moment <= present.now:
        raise Unreadable(words, say("in_the_past", when=spell(day, at, present.today)))
    return moment.astimezone(zone)
