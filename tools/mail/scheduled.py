"""The tools that list scheduled mail, and withdraw it."""

from collections.abc import Sequence
from typing import Annotated
from uuid import uuid4

from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.tool import Context, Done, Input, Preview, Tool, change
from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.schemas import AuditEntry, ScheduledMail
from gofer.store.outbox import QueuedMail
from tools.mail.outgoing import KIND, MOST_WAITING, deed, item, spelled, withdraw
from tools.mail.smtp import say
from tools.people.search import people_called

NOUNS = frozenset({"email", "emails", "mail", "mails", "outbox"})
GENERIC = NOUNS | matching.STOP_WORDS | {"scheduled", "all"}


class Mails(BaseModel):
    mails: list[ScheduledMail]


def scheduled_mail(context: Context) -> list[ScheduledMail]:
    return [mail.public(context.now) for mail in context.records.outbox.all()]


def _lines(mails: Sequence[ScheduledMail], context: Context) -> list[str]:
    return [f"{one.label} — {one.detail}" for one in (item(mail, context) for mail in mails)]


def _searched(mail: ScheduledMail, context: Context) -> str:
    people = context.records.people.all()
    relations = [one.relation or "" for address in mail.args.get("to", ()) for one in people_called(address, people)]
    return " ".join([mail.summary, spelled(mail.send_at, context), *relations])


class ListScheduled(Tool[Input, Mails]):
    """Show the mail that is approved and waits for its time."""

    name = "mail.list_scheduled"
    purpose = say("purpose_list_scheduled")
    input = Input
    output = Mails
    category = "query"
    reads_only = True

    def run(self, args: Input, context: Context) -> Done[Mails]:
        return Done(Mails(mails=scheduled_mail(context)))

    def shows(self, args: Input, output: Mails, context: Context) -> Shown:
        items = [item(mail, context) for mail in output.mails]
        return Shown(mentioned=items if len(items) == 1 else None, listed=dict(enumerate(items, 1)))

    def report(self, args: Input, output: Mails, context: Context) -> str:
        lines = [f"{number}. {line}" for number, line in enumerate(_lines(output.mails, context), 1)]
        return "\n".join([say("here_are_scheduled" if lines else "none_scheduled"), *lines])


class Withdrawal(Input):
    ids: Annotated[
        Listed[int],
        Field(min_length=1, max_length=MOST_WAITING),
        Slot("target", say("ask_which_scheduled"), "which", finds=True, narrowed_by=("person", "subject", "when")),
    ]


class WithdrawMail(Tool[Withdrawal, Mails]):
    """Withdraw a scheduled mail, so that it is never sent."""

    name = "mail.withdraw"
    purpose = say("purpose_withdraw")
    verb = "delete"
    withdraws = True
    input = Withdrawal
    output = Mails
    category = "delete"
    reversible = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if not draft.lookups and not draft.values:
            draft.lookups.append(Lookup(slot="ids", reference=Reference()))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """It is a rival in every deletion, so it finds a mail only if the words or the conversation are about one."""
        reference, mails = lookup.reference, scheduled_mail(context)
        said = matching.words(" ".join([reference.text, *(one.text for one in lookup.narrowed_by)]))
        pointed_at = [] if reference.by_name else focus.follow(reference, KIND).ids
        if pointed_at and (focus.listed or not reference.numbers):
            mails = [mail for mail in mails if mail.id in pointed_at]
        elif draft.confidence < SURE and NOUNS.isdisjoint(said):
            mails = []
        elif words := [word for word in said if word not in GENERIC and (reference.by_name or lookup.narrowed_by)]:
            mails = matching.best(" ".join(words), mails, lambda mail: _searched(mail, context), matching.Fit.WORDS)
        items = [item(mail, context) for mail in mails]
        return Found(items=items, together=reference.everything and bool(items), excuse=say("no_such_scheduled"))

    def preview(self, args: Withdrawal, context: Context) -> Preview:
        mails = context.records.outbox.among(args.ids)
        if len(mails) < len(set(args.ids)):
            raise ToolError(say("not_waiting"), "not_found")
        lines = [f"• {line}" for line in _lines(mails, context)]
        return Preview("\n".join([say("preview_withdraw", count=len(mails)), *lines]), things=len(mails))

    def run(self, args: Withdrawal, context: Context) -> Done[Mails]:
        mails = [withdraw(number, context) for number in dict.fromkeys(args.ids)]
        return Done(Mails(mails=mails), [change(KIND, mail.id, mail, None) for mail in mails])

    def report(self, args: Withdrawal, output: Mails, context: Context) -> str:
        return "\n".join(say("withdrawn", deed=deed(mail)) for mail in output.mails)

    def preview_undo(self, entry: AuditEntry, context: Context) -> Preview:
        """The mail would go out after all, so it is shown whole, and approved anew."""
        cards = [
            say("preview_again", when=spelled(mail.send_at, context), summary=mail.summary)
            for mail in Mails.model_validate(entry.output).mails
        ]
        return Preview("\n\n".join(cards), reaches_others=True)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        mails = Mails.model_validate(entry.output).mails
        with context.records.transaction():
            for mail in mails:
                context.records.outbox.put(QueuedMail(**mail.model_dump(), key=uuid4().hex, due_at=mail.send_at))
        return "\n".join(say("scheduled", deed=deed(mail), when=spelled(mail.send_at, context)) for mail in mails)
