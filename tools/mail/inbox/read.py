"""The tools that search the mailbox and show one mail."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints

from gofer.accounts import READING
from gofer.actions.tool import Anchor, Context, Done, Input, Tool
from gofer.catalogue import series
from gofer.dates.formatting import spell
from gofer.dates.when import Present, Unreadable
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.fields import Line, excerpt, in_range, is_address
from gofer.schemas import Offer
from tools.mail.inbox import selector
from tools.mail.inbox.dates import announced
from tools.mail.inbox.selector import MailIds, MailTool, say
from tools.mail.mailbox import MOST_BYTES, StoredMail, open_mailbox
from tools.mail.outgoing import spelled
from tools.people.search import address_item, people_called

PAGE, DEEPEST = 10, 500
EXCERPT, LONE_EXCERPT, LONGEST_TEXT = 140, 600, 8000
MOST_NAMED = 20
"""Of a mail's recipients, and of its attachments."""
SENDERS = ("send_email", "mail.reply", "mail.forward")
LAST_MAILS = 100
"""How many of the mails that Gofer sent are looked through for the one that awaits an answer."""

Words = Annotated[Line, StringConstraints(max_length=200)]
Moment = Annotated[datetime, AfterValidator(in_range)]


class Search(Input):
    sender: Annotated[
        Words | None, Field(description="a name or an address"), Slot("person", say("who"), finds=True)
    ] = None
    subject: Annotated[Words | None, Field(description="words of the subject line"), Slot("title")] = None
    words: Annotated[Words | None, Field(description="words anywhere in the mail"), Slot("subject")] = None
    since: Annotated[Moment | None, Slot("when", say("ask_when"), read=lambda *_: None)] = None
    before: Moment | None = None
    unread: Annotated[bool, Slot("status", read=lambda *_: True)] = False
    answers: Annotated[
        bool,
        Field(description="only what came after the user last wrote to the sender"),
        Slot("deed", read=lambda *_: True),
    ] = False
    offset: Annotated[int, Field(ge=0, le=DEEPEST)] = 0


class MailSummary(BaseModel):
    id: str
    name: str
    address: str
    subject: str
    arrived: datetime
    unread: bool
    automatic: bool
    text: str


class Listing(BaseModel):
    mails: list[MailSummary]
    more: bool
    written: datetime | None = None
    """When the user last wrote to the sender through Gofer, if only answers were asked for."""
    instead: str | None = None
    """The words that these mails have, if no mail has all that were asked for."""


class FullMail(MailSummary):
    to: list[str]
    cc: list[str]
    reply_to: list[str]
    attachments: list[str]
    cut: bool


def summarise(mail: StoredMail, text: str) -> MailSummary:
    name, address = mail.content.sender
    return MailSummary(
        id=mail.id,
        name=name or address or say("no_sender"),
        address=address,
        subject=selector.subject_of(mail),
        arrived=mail.arrived,
        unread=mail.unread,
        automatic=mail.content.is_automatic,
        text=text,
    )


def size(count: int) -> str:
    return say("megabytes", size=count / 1e6) if count >= 1e6 else say("kilobytes", size=max(1, round(count / 1e3)))


def _item(mail: MailSummary, context: Context) -> Item:
    return selector.item(mail.id, mail.name, mail.subject, mail.arrived, context)


def _sender(mail: MailSummary) -> str:
    return f"{mail.name} <{mail.address}>" if mail.address not in ("", mail.name) else mail.name


def _people(mails: Sequence[MailSummary], context: Context) -> list[Item] | None:
    if len(addresses := {mail.address for mail in mails}) != 1 or not is_address(*addresses):
        return None
    return [address_item(mails[0].address, context.records.people.all())]


class SearchMail(Tool[Search, Listing]):
    """List mail that the user has received, newest first: all, unread, or by sender, words and date."""

    name = "mail.search"
    purpose = say("purpose_search")
    input = Search
    output = Listing
    category = "query"
    needs = READING
    reads_only = reads_outside_text = True
    extra_roles = ("sort",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, [one for one in entities if one.role != "when"], present)
        draft.values.pop("offset", None)
        for entity in with_role(entities, "when"):
            draft.heard = [*(one for one in draft.heard if one.role != "when"), entity]
            try:
                since, before = (at and at.isoformat() for at in selector.period(entity.text, present))
            except Unreadable as error:
                draft.problems["since"] = str(error)
            else:
                draft.put("since", since)
                draft.put("before", before)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        entity = Entity(role="person", text=lookup.reference.text, reference=lookup.reference)
        sender = selector.sender_meant(entity, focus, context)
        known = people_called(sender, context.records.people.all()) if sender else []
        label = known[0].name if len(known) == 1 else sender
        items = [Item(kind="address", id=sender, label=label)] if sender else []
        return Found(items=items, excuse=say("who"), ask=True, chosen=True)

    def proceed(self, draft: Draft) -> Need | Act:
        if isinstance(senders := draft.values.get("sender"), list):
            draft.values["sender"] = senders[-1]
        return super().proceed(draft)

    def finalise(self, args: Search, context: Context) -> Search:
        times = {name: getattr(args, name) for name in ("since", "before")}
        zone = context.now.tzinfo
        return args.model_copy(update={name: at.replace(tzinfo=at.tzinfo or zone) for name, at in times.items() if at})

    def run(self, args: Search, context: Context) -> Done[Listing]:
        query = selector.query_for(args.sender, args.words, context)
        written = last_written(query.addresses, context) if args.answers and not args.since else None
        query = replace(
            query, subject=args.subject or "", since=args.since or written, before=args.before, unread=args.unread
        )
        with open_mailbox(context) as mailbox:
            query = selector.with_likely_sender(query, args.sender, mailbox, context)
            fewer, place = query.words.rpartition(" ")[0], (args.offset, args.offset + PAGE + 1)
            exact = list(islice(selector.search(mailbox, query), *place))
            mails = exact or (list(islice(mailbox.search(replace(query, words=fewer)), *place)) if fewer else [])
        length = LONE_EXCERPT if len(mails) == 1 else EXCERPT
        found = [summarise(mail, excerpt(mail.content.new_text, length)) for mail in mails[:PAGE]]
        return Done(
            Listing(
                mails=found, more=len(mails) > PAGE, written=written, instead=fewer if mails and not exact else None
            )
        )

    def shows(self, args: Search, output: Listing, context: Context) -> Shown:
        items, following = [_item(mail, context) for mail in output.mails], args.offset + PAGE
        values = args.model_dump(mode="json") | {"offset": following, "words": output.instead or args.words}
        has_more = output.more and following <= DEEPEST
        return Shown(
            mentioned=items,
            listed=dict(enumerate(items, args.offset + 1)),
            people=_people(output.mails, context),
            offer=Offer(question=say("offer_more"), job=self.name, values=values) if has_more else None,
        )

    def report(self, args: Search, output: Listing, context: Context) -> str:
        what = selector.describe_search(
            args.sender,
            output.instead or args.words,
            subject=args.subject,
            **_period(args, context),
            written=output.written and spelled(output.written, context),
        )
        kind = "unread" if args.unread else "found"
        lines = [say(kind if output.mails else "none_unread" if args.unread else "none", what=what)]
        lines[:0] = [say("not_all_words", words=args.words)] if output.instead else []
        for number, mail in enumerate(output.mails, args.offset + 1):
            marks = [say("is_unread")] * (mail.unread and not args.unread) + [say("is_automatic")] * mail.automatic
            details = ", ".join([spelled(mail.arrived, context), *marks])
            lines.append(say("line", number=number, sender=_sender(mail), subject=mail.subject, details=details))
            lines += [say("excerpt", text=mail.text)] if mail.text else []
        return "\n".join([*lines, *([say("too_deep")] if output.more and args.offset + PAGE > DEEPEST else [])])


def _period(args: Search, context: Context) -> dict[str, str | None]:
    since, before = _edge(args.since, context), _edge(args.before, context)
    if not (args.since and args.before):
        return {"since": since, "before": before}
    end = args.before.astimezone(context.now.tzinfo)
    last = _edge(end - timedelta(days=1), context) if end.time() == time() else before
    return {"day": since} if last == since else {"period": say("range", first=since, last=last)}


def _edge(at: datetime | None, context: Context) -> str | None:
    if not at:
        return None
    local = at.astimezone(context.now.tzinfo)
    return spell(local.date(), None if local.time() == time() else local.time(), context.now.date())


def last_written(addresses: Sequence[str], context: Context) -> datetime | None:
    wanted = {address.casefold() for address in addresses}
    sent = [entry for tool in SENDERS if wanted for entry in context.records.ledger.sent_by(tool, LAST_MAILS)]
    reached = [one for one in sent if wanted & {address.casefold() for address in one.output.get("accepted", ())}]
    return max((entry.timestamp.replace(microsecond=0) for entry in reached), default=None)


class Selection(Input):
    mail_ids: MailIds


class ReadMail(MailTool[Selection, FullMail]):
    """Show the whole of one received mail. It stays unread."""

    name = "mail.read"
    purpose = say("purpose_read")
    input = Selection
    output = FullMail
    category = "query"
    reads_only = True

    def run(self, args: Selection, context: Context) -> Done[FullMail]:
        mail = selector.fetch_mail(args.mail_ids[0], context)
        content = mail.content
        to, cc, reply_to = ([*map(str, content.people(name))] for name in ("To", "Cc", "Reply-To"))
        files = [f"{one.name} ({size(len(one.content))})" for one in content.attachments]
        return Done(
            FullMail(
                **dict(summarise(mail, content.text[:LONGEST_TEXT])),
                to=_some(to),
                cc=_some(cc),
                reply_to=_some(reply_to),
                attachments=_some(files),
                cut=len(content.text) > LONGEST_TEXT or mail.size > MOST_BYTES,
            )
        )

    def anchor(self, words: str, day: date | None, focus: Focus, context: Context) -> Anchor | None:
        return announced(words, focus, context)

    def shows(self, args: Selection, output: FullMail, context: Context) -> Shown:
        return Shown(mentioned=[_item(output, context)], people=_people([output], context))

    def report(self, args: Selection, output: FullMail, context: Context) -> str:
        lists = {name: getattr(output, name) for name in ("to", "cc", "reply_to", "attachments")}
        lines = [say("head", subject=output.subject, sender=_sender(output), when=spelled(output.arrived, context))]
        lines += [say(f"head_{name}", names=series(names)) for name, names in lists.items() if names]
        # Quoted, so that no line of it can pass for Gofer's own.
        text = [f"> {line}".rstrip() for line in output.text.split("\n")] if output.text else [say("no_text")]
        return "\n".join([*lines, "", *text, *(["", say("cut")] if output.cut else [])])


def _some(names: list[str]) -> list[str]:
    return names[:MOST_NAMED] + ([say("others", count=len(names) - MOST_NAMED)] if names[MOST_NAMED:] else [])
