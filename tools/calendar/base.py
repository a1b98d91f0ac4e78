"""The base class of the tools that create, update and delete events."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from gofer.actions.tool import Context, Done, In, Preview, Tool
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown
from gofer.errors import ToolError
from gofer.schemas import AuditEntry, Event, Risk
from tools.calendar import replies
from tools.calendar.changes import Changed, SeriesChange, apply_changes, preview, reversals
from tools.calendar.fields import NOUNS, EventSelection, when_of
from tools.calendar.occurrences import occurrence_key, series_number
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository, Target
from tools.calendar.search import find_events, find_guest, find_spared


class EventWriteTool(Tool[In, Changed]):
    output = Changed
    nouns = NOUNS
    reversible = True
    risk: Risk = "medium"

    @abstractmethod
    def planned_changes(self, args: In, repository: EventRepository, context: Context) -> list[SeriesChange]:
        """Returns the changes that this call would make, without making them."""

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        if self.slots[lookup.slot].role != "target":
            return find_guest(lookup, focus, context)
        if lookup.removing:
            return find_spared(lookup, draft, context)
        day = when.date if (when := when_of(draft.heard)) and when.time else None
        return find_events(lookup, draft.values.get("scope"), focus, context, self.slots[lookup.slot].prompt, day)

    def preview(self, args: In, context: Context) -> Preview:
        repository = EventRepository(context, to_write=True)
        planned_changes = self.planned_changes(args, repository, context)
        title = (planned_changes[0].was or planned_changes[0].event).title
        things = sum(not planned.continues for planned in planned_changes)
        shown = preview(
            say(f"preview_{self.category}", count=things, title=title), planned_changes, repository, context
        )
        return replace(shown, things=things, precious=shown.precious or self.category == "delete")

    def run(self, args: In, context: Context) -> Done[Changed]:
        repository = EventRepository(context)
        return Done(*apply_changes(self.planned_changes(args, repository, context), repository, context))

    def holds(self, args: In, output: Changed, context: Context) -> bool:
        repository = EventRepository(context)
        gone = [*output.cut, *(_reported(output) if self.category == "delete" else [])]
        return all((repository.target(event.id) is None) == (event in gone) for event in (*output.events, *output.cut))

    def shows(self, args: In, output: Changed, context: Context) -> Shown:
        events = _reported(output) or output.events
        return Shown(mentioned=[replies.item(event, context.now) for event in events])

    def report(self, args: In, output: Changed, context: Context) -> str:
        now = context.now
        lines = [f"• {replies.line(event, now, series=not occurrence_key(event.id))}" for event in _reported(output)]
        lines += [say("cut", event=replies.line(event, now)) for event in output.cut if self.category == "delete"]
        if len(lines) <= 1:
            return " ".join([self.report_one(args, output, context), *output.notes])
        return "\n".join(
            [say(f"did_{self.category}_many", count=len(lines)), *lines, *self.report_many(args, output), *output.notes]
        )

    def report_many(self, args: In, output: Changed) -> list[str]:
        """Lines to follow a list of several events."""
        return []

    def report_one(self, args: In, output: Changed, context: Context) -> str:
        return replies.about(f"did_{self.category}", output.events[0], context.now)

    def preview_undo(self, entry: AuditEntry, context: Context) -> Preview:
        repository = EventRepository(context, to_write=True)
        return preview(
            say(f"preview_undo_{self.category}"), reversals(entry, context, previewing=True), repository, context
        )

    def undo(self, entry: AuditEntry, context: Context) -> str:
        repository = EventRepository(context)
        output, _ = apply_changes(reversals(entry, context), repository, context)
        titles = dict.fromkeys(f"'{event.title}'" for event in reversed(output.events))
        return " ".join([say(f"undid_{self.category}", titles=series(list(titles))), *output.notes])


def fill_selection(draft: Draft, entities: Sequence[Entity]) -> None:
    """Completes the choice of events, after the slots have been filled."""
    draft.values.pop("versions", None)
    if not with_role(entities, "target"):  # with a target, the slot has taken them
        spared = [entity.reference for entity in with_role(entities, "except") if entity.reference]
        draft.lookups += [Lookup(slot="event_ids", reference=reference, removing=True) for reference in spared]


def targets(args: EventSelection, repository: EventRepository) -> list[Target]:
    """Looks up the selected events. Raises ToolError if one is gone or has changed since it was shown."""
    if args.scope == "following" and len({*map(series_number, args.event_ids)}) < len(args.event_ids):
        raise ToolError(say("following_of_one"))
    found = []
    for name in args.event_ids:
        if not (target := repository.target(name)):
            raise ToolError(say("gone"), "not_found")
        if args.versions.get(str(target.series.id)) not in (None, _version(target)):
            raise ToolError(say("changed_meanwhile", title=target.event.title), "conflict")
        if args.scope:
            target = replace(target, key=occurrence_key(target.event.id) if args.scope != "series" else None)
        found.append(target)
    return _without_overlap(found)


def versions(args: EventSelection, context: Context) -> dict[str, str]:
    return {
        str(target.series.id): _version(target) for target in targets(args, EventRepository(context, to_write=True))
    }


def _reported(output: Changed) -> list[Event]:
    """The changed events, without what is left of a series that was ended early."""
    ended = {series_number(event.id) for event in output.cut}
    return [event for event in output.events if series_number(event.id) not in ended]


def _version(target: Target) -> str:
    from tools.calendar import ical

    return ical.fingerprint(target.series.ical)


def _without_overlap(found: Sequence[Target]) -> list[Target]:
    """Removes duplicates, and occurrences whose whole series is also a target."""
    whole = {target.series.id for target in found if not target.key}
    distinct: dict[tuple[int, str | None], Target] = {}
    for target in found:
        if not target.key or target.series.id not in whole:
            distinct.setdefault((target.series.id, target.key), target)
    return list(distinct.values())
