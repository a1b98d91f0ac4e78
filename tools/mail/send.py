"""The tool that sends an email: its input, preview and report."""

from collections.abc import Mapping, Sequence
from email.message import EmailMessage
from typing import Annotated, Any, Self

from pydantic import Field, StringConstraints, model_validator

from gofer.actions.tool import Context, Preview
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Slot
from gofer.fields import Address, Line, Listed, Text
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.dates import Present
from tools.lists.sending import BODY, LIST_ROLES, SendsLists, find_items
from tools.mail import smtp
from tools.mail.outgoing import Outgoing, SendsMail, Sent, find_recipient
from tools.mail.smtp import say
from tools.people.search import addressed, looks_like_someone

MAX_RECIPIENTS = 50
MAX_DERIVED_SUBJECT = 60

Addresses = Annotated[Listed[Address], Field(max_length=MAX_RECIPIENTS)]
Subject = Annotated[Line, StringConstraints(max_length=250)]


def _deduplicated(addresses: list[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for address in addresses:
        spellings.setdefault(address.lower(), address)
    return list(spellings.values())


def _subject_from(body: str) -> str:
    """The first sentence after any greeting, cut short if it is long."""
    opening = " ".join(syntax.sentences(syntax.without_greeting(body).splitlines()[0])[0].rstrip(".,").split())
    drawn = opening if len(opening) <= MAX_DERIVED_SUBJECT else syntax.cut_short(opening, MAX_DERIVED_SUBJECT)
    drawn = drawn or body.split()[0]
    return (drawn[:1].title() + drawn[1:])[:MAX_DERIVED_SUBJECT]


class Mail(Outgoing):
    to: Annotated[
        Addresses,
        Field(min_length=1, description="a recipient"),
        Slot("person", say("ask_to"), many=True, finds=True, fits=looks_like_someone),
    ]
    cc: Annotated[Addresses, Slot("cc", say("ask_cc"), many=True, finds=True)] = []
    subject: Annotated[Subject | None, Slot("subject", say("ask_subject"), "title", about="a subject")] = None
    body: Annotated[Text, Slot("body", say("ask_body"), "message", fits=lambda _: True, about="the text")]

    @model_validator(mode="after")
    def _complete(self) -> Self:
        self.to = _deduplicated(self.to)
        self.cc = _deduplicated(self.to + self.cc)[len(self.to) :]
        self.subject = self.subject or _subject_from(self.body)
        return self


class SendEmail(SendsLists[Mail, Sent], SendsMail[Mail]):
    """Send an email, or a message for which no other channel is named."""

    name = "send_email"
    purpose = say("purpose")
    example = say("example")
    nouns = ("email", "mail")
    input = Mail
    editable = ("to", "cc", "subject", "body", "signature", "send_at")
    extra_roles = ("also", "without", "clear", *LIST_ROLES)

    def as_given(self, args: Mapping[str, Any]) -> dict[str, Any]:
        body = str(args.get("body") or "").strip()
        is_drawn = body and args.get("subject") == _subject_from(body)
        return {name: value for name, value in args.items() if not (is_drawn and name == "subject")}

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        draft.values = self.as_given(draft.values)
        super().fill(draft, entities, present)
        for entity in with_role(entities, "also", "without"):
            assert entity.reference
            removing = entity.role == "without"
            slots = ("to", "cc") if removing and draft.values.get("cc") else ("to",)
            draft.lookups += [Lookup(slot=slot, reference=entity.reference, removing=removing) for slot in slots]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return (find_items if lookup.slot == BODY else find_recipient)(lookup, focus, context)

    def card(self, args: Mail, context: Context) -> Preview:
        people = context.records.people.all()
        to, cc = ([addressed(address, people) for address in group] for group in (args.to, args.cc))
        copies = say("preview_cc", cc=", ".join(cc)) if cc else ""
        return Preview(say("preview", to=series(to), cc=copies, subject=args.subject, body=args.signed(args.body)))

    def recipients(self, args: Mail) -> list[str]:
        return args.to + args.cc

    def compose(self, args: Mail, context: Context) -> EmailMessage:
        sender = context.settings.email_from or ""
        return smtp.compose(sender, args.to, args.subject or "", args.signed(args.body), context.now, args.cc)
