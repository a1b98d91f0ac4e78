"""The tool that cancels an event."""

from collections.abc import Sequence
from typing import Annotated

from gofer.actions.tool import Context
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.nlu.grammars.dates import Present
from tools.calendar import replies
from tools.calendar import series as following
from tools.calendar.base import EventWriteTool, fill_selection, targets, versions
from tools.calendar.changes import Changed, SeriesChange
from tools.calendar.fields import EventIds, EventSelection, one_target, when_of, which_event
from tools.calendar.occurrences import occurrence_key, series_number
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository


class Cancellation(EventSelection):
    event_ids: Annotated[EventIds, which_event("ask_delete", "when", "was", "person", "location")]


class DeleteEvent(EventWriteTool[Cancellation]):
    """Cancel a calendar event: one occurrence, those from it on, or the series. Its guests are told."""

    name = "calendar.delete_event"
    purpose = say("purpose_delete")
    verb = "delete"
    input = Cancellation
    category = "delete"
    permission = "can_modify_events"
    extra_roles = ("except", "when")

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        days, held = with_role(entities, "when"), draft.values.get("event_ids")
        if days and held and (title := draft.labels.get(str(held[0]))) and not with_role(entities, "target"):
            draft.values["event_ids"] = held if with_role(entities, WHICH_LIST) else []  # "on Friday too"
            draft.lookups.append(Lookup(slot="event_ids", reference=Reference(text=title), narrowed_by=days))
        super().fill(draft, following.with_scope(one_target(entities), "when"), present)
        fill_selection(draft, entities)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """All the occurrences that one series has in a period are meant."""
        found = super().find(lookup, draft, focus, context)
        if (when := when_of(lookup.narrowed_by)) and when.recurrence and not found.question:
            found = following.without_days(found, when.recurrence, context)
            if draft.values.get("scope") == "one" and not (found.offer and found.offer.values):
                return Found(excuse=say("name_the_days"))
        numbers = [series_number(str(item.id)) for item in found.items if occurrence_key(str(item.id))]
        found.together |= len(numbers) == len(found.items) > 1 and len(set(numbers)) == 1 and not found.question
        return found

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """A bare "cancel" is about the event in focus. The card names it, so a wrong guess does no harm."""
        if not (draft.values or draft.lookups) and [item.kind for item in focus.mentioned] == [replies.KIND]:
            draft.lookups.append(Lookup(slot="event_ids", reference=Reference(text="it", pronoun=True)))
        return [draft]

    def finalise(self, args: Cancellation, context: Context) -> Cancellation:
        return args.model_copy(update={"versions": versions(args, context)})

    def planned_changes(self, args: Cancellation, repository: EventRepository, context: Context) -> list[SeriesChange]:
        from tools.calendar import ical

        planned_changes = []
        texts: dict[int, str | None] = {}
        for target in targets(args, repository):
            series, key = target.series, target.key
            if args.scope == following.FOLLOWING:
                whole = SeriesChange(series.calendar, series, None, None, target.event, cancelled=True)
                planned_changes.append(following.ending(target, context) or whole)
            elif before := texts.get(series.id, series.ical):
                texts[series.id] = ical.exclude(before, key) if key else None
                planned_changes.append(
                    SeriesChange(series.calendar, series, texts[series.id], key, target.event, cancelled=True)
                )
        return planned_changes

    def report_one(self, args: Cancellation, output: Changed, context: Context) -> str:
        if output.cut:
            return replies.about("did_cut", output.cut[0], context.now)
        return super().report_one(args, output, context)
