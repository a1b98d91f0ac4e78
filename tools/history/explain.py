"""The explain tool."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.decisions import record_expired
from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Slot
from gofer.fields import Line
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present
from gofer.schemas import Assumption, AuditEntry
from gofer.store.ledger import AuditQuery
from tools.history.replies import describe, entity_names, say, spell_moment

ActionKind = Literal["add", "change", "complete", "delete", "send"]

SEARCHED = 500
MOST_EXPLAINED = 5
MOST_LISTED = 25


class ExplainRequest(Input):
    target: Annotated[Line | None, Field(description="words from the name of the thing"), Slot("target")] = None
    deed: Annotated[ActionKind | None, Field(description="what was done to it"), Slot("deed")] = None
    entry: Annotated[Line | None, Field(description="an id from the audit trail")] = None
    first_day: Annotated[date | None, Field(description="lists all that was done from this day on")] = None
    last_day: date | None = None


class Explained(BaseModel):
    entries: list[str]
    """Ids alone, so that the trail holds no second copy of what a user may later want forgotten."""
    more: bool = False
    """Earlier ones were left out of a list."""


class Explain(Tool[ExplainRequest, Explained]):
    """Say what the assistant did and why, from the audit trail: the last action, or the last on a named thing."""

    name = "explain"
    purpose = say("purpose_explain")
    example = say("example_explain")
    verb = "explain"
    input = ExplainRequest
    output = Explained
    category = "query"
    reads_only = True
    extra_roles = ("when",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        """Fills the days for a timeline ("what did you do today?"), unless the request names a thing."""
        super().fill(draft, entities, present)
        for when in [entity.when for entity in with_role(entities, "when") if entity.when]:
            if when.date and when.date <= present.today and "target" not in draft.values:
                draft.values |= {"first_day": str(when.date), "last_day": str(when.end_date or when.date)}

    def run(self, args: ExplainRequest, context: Context) -> Done[Explained]:
        record_expired(context)
        if args.first_day:
            return Done(_timeline(args.first_day, args, context))
        entries = context.records.ledger.among([args.entry]) if args.entry else self._search(args, context)
        return Done(Explained(entries=[entry.id for entry in entries[-MOST_EXPLAINED:]]))

    def report(self, args: ExplainRequest, output: Explained, context: Context) -> str:
        entries = context.records.ledger.among(output.entries)
        if args.first_day:
            lines = [say("line", **_facts(entry, context)) for entry in entries]
            heading = say("timeline_cut" if output.more else "timeline", count=len(lines))
            return "\n".join([heading, *lines]) if lines else say("idle")
        paragraphs = [
            explain_entry(entry, context, before) for before, entry in zip([None, *entries], entries, strict=False)
        ]
        sought = args.entry or _name(args)
        return "\n\n".join(paragraphs) or say("no_record" if sought else "no_deeds", target=sought)

    def _search(self, args: ExplainRequest, context: Context) -> list[AuditEntry]:
        def recent(thread: str | None) -> list[AuditEntry]:
            found = context.records.audit.search(AuditQuery(thread=thread, order="desc", limit=SEARCHED))
            return [entry for entry in found if entry.tool != self.name]

        if name := _name(args):
            acts = [entry for entry in recent(None) if entry.category != "query"]
            alike = [entry for entry in acts if args.deed in (None, _action_kind(entry))]
            return (_about(name, alike, context) or _about(name, acts, context))[:1]
        entries = recent(context.thread) or recent(None)
        entries = [entry for entry in entries if args.deed in (None, _action_kind(entry))] or entries
        return [entry for entry in reversed(entries) if entry.turn == entries[0].turn]


def explain_entry(entry: AuditEntry, context: Context, just_told: AuditEntry | None = None) -> str:
    """Describes an entry: its outcome, how the request was understood, who authorised it, and what was assumed."""
    ending = entry.error_type if entry.error_type in ("rejected", "expired") else entry.status
    outcome = say(ending, **_facts(entry, context), cause=entry.error_message or "")
    told = _reasons(just_told, context) if just_told else []
    grounds = [line for line in _reasons(entry, context) if line not in told]
    shown = [one for one in entry.assumptions if one.confidence >= context.settings.assumption_threshold]
    assumed = [say("assumed"), *(_assumption(one, context) for one in shown)] if shown else []
    return "\n".join(line.strip() for line in [outcome, *grounds, *assumed] if line)


def _facts(entry: AuditEntry, context: Context) -> dict[str, str]:
    return {"deed": describe(entry, context), "when": spell_moment(entry.timestamp, context)}


def _timeline(first: date, args: ExplainRequest, context: Context) -> Explained:
    """Returns the completed actions of those days, without queries."""
    last = min(args.last_day or context.now.date(), context.now.date())
    start, end = (datetime.combine(day, time(), context.now.tzinfo) for day in (first, last + timedelta(days=1)))
    query = AuditQuery(start=start, end=end, statuses=["completed"], order="desc", limit=SEARCHED)
    acts = [entry for entry in context.records.audit.search(query) if entry.category != "query"]
    alike = [entry.id for entry in acts if args.deed in (None, _action_kind(entry))]
    return Explained(entries=alike[:MOST_LISTED][::-1], more=len(alike) > MOST_LISTED)


def _reasons(entry: AuditEntry, context: Context) -> list[str]:
    heard = say("you_said", said=entry.intent, sure=int(100 * entry.confidence))
    origin = heard if entry.model_used else say("origin", intent=entry.intent) if entry.intent else ""
    return [origin, _authority(entry, context)]


def _assumption(assumption: Assumption, context: Context) -> str:
    unverified = "doubtful" if assumption.confidence < context.settings.statement_threshold else "assumption"
    key = {True: "confirmed", False: "corrected", None: unverified}[assumption.verified]
    return say(key, statement=assumption.statement, correction=assumption.correction or "")


def _authority(entry: AuditEntry, context: Context) -> str:
    if entry.approved_at:
        return say(f"approved_{entry.approved_via}", when=spell_moment(entry.approved_at, context))
    ran = entry.status in ("completed", "rolled_back")
    return say("only_read" if entry.category == "query" else "own_things") if ran else ""


def _name(args: ExplainRequest) -> str | None:
    return args.target if args.target and references.read(args.target).by_name else None


def _about(name: str, entries: list[AuditEntry], context: Context) -> list[AuditEntry]:
    """Returns the entries that match by entity name, or else by recipient or by the words of the request."""
    people = {person.email: person.name for person in context.records.people.all()}

    def rest(entry: AuditEntry) -> str:
        listed = [str(one) for value in entry.input.values() if isinstance(value, list) for one in value]
        return " ".join([entry.intent if entry.model_used else "", *(people.get(one, one) for one in listed)])

    named = [entry for entry in entries if matching.best(name, entity_names(entry), str)]
    return named or matching.best(name, entries, rest)


def _action_kind(entry: AuditEntry) -> ActionKind | None:
    before, after = ((state or {}).get("status") for state in (entry.entity_before, entry.entity_after))
    if after == "completed" and before != after:
        return "complete"
    deeds: dict[str, ActionKind] = {"create": "add", "update": "change", "delete": "delete", "external": "send"}
    return deeds.get(entry.category)
