"""The remind_before tool."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated

from dateutil.relativedelta import relativedelta
from pydantic import Field

from gofer.actions.tool import Context, Done, Input, Preview
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.nlu.grammars.dates import Present, When
from gofer.nlu.grammars.dates.lengths import read_eve, read_lead, read_lead_months
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.store.notices import Alarm
from tools.reminders.base import (
    MINUTE,
    AlarmSet,
    AlarmTool,
    Minutes,
    Subjects,
    blank_alarm,
    length,
    next_due_time,
    save_alarms,
    say,
    spelled,
)
from tools.reminders.due_times import moment
from tools.tasks.add import AddTask
from tools.tasks.fields import Clock

Eve = tuple[Annotated[int, Field(ge=0, le=365)], Clock]


def _lead(entity: Entity, present: Present) -> int | None:
    span = entity.when and (entity.when.duration or entity.when.shift)
    return round(abs(span) / MINUTE) if span else None


def _is_a_move(entity: Entity) -> bool:
    when = entity.when
    return bool(when and (when.date or when.time or when.recurrence or (when.shift and "before" not in entity.text)))


def _as_a_length(entity: Entity, present: Present) -> Entity:
    when = read_lead(entity.text, present) if entity.role == "when" else None
    if entity.role == "when" and (eve := read_eve(entity.text, present)):
        when = When(duration=timedelta(days=eve[0]) or timedelta(hours=1))
    return Entity(role="when", text=entity.text, when=when) if when else entity


class LeadTime(Input):
    about: Subjects
    minutes: Annotated[Minutes, Slot("when", say("ask_lead"), read=_lead, about="how long before")]
    eve: Annotated[
        Eve | None,
        Field(description='[days before, time of day], as [1, "19:00"] for the evening before. It overrides minutes'),
        Slot("when", read=lambda entity, present: read_eve(entity.text, present)),
    ] = None
    months: Annotated[
        int,
        Field(ge=0, le=12, description="so many calendar months before. It takes the place of minutes"),
        Slot("when", read=lambda entity, present: read_lead_months(entity.text, present)),
    ] = 0


class RemindBefore(AlarmTool[LeadTime]):
    """Add a reminder some time before an existing task is due or an event starts. Its own time stays as it is."""

    name = "remind_before"
    purpose = say("purpose_ahead")
    example = say("example_ahead")
    input = LeadTime
    editable = ("minutes",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        if with_role(entities, "when"):
            draft.clear("eve")
        super().fill(draft, [_as_a_length(entity, present) for entity in entities], present)
        if not draft.lookups and "about" not in draft.values:
            draft.lookups.append(Lookup(slot="about", reference=Reference(text="it", pronoun=True)))

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """Also reads an unknown subject as a new task, due when the reminder is wanted."""
        if len(draft.lookups) != 1 or not (lookup := draft.lookups[0]).reference.by_name:
            return [draft]
        task: dict[str, str | bool] = {"title": lookup.reference.text}
        minutes = draft.values.get("minutes")
        # Read afresh: a time that picks out something stored is read looking back, and a new task's lies ahead.
        told = [parse(Span("when", entity.text), present).when for entity in lookup.narrowed_by]
        day, at = next((when.due(present) for when in told if when), (None, None))
        if minutes:
            task["description"] = say("wanted_ahead", length=length(minutes))
        if day:
            ring = (moment(day, at, present.now) - (minutes or 0) * MINUTE).astimezone(present.now.tzinfo)
            may_be_another_day = at or (minutes or 0) >= 24 * 60
            task["due_date"] = (ring.date() if may_be_another_day else day).isoformat()
            if at:
                task["due_time"], task["due_fold"] = f"{ring:%H:%M}", bool(ring.fold)
        return [Draft(job=AddTask.name, values=task, confidence=draft.confidence), draft]

    def takes(self, entities: Sequence[Entity]) -> bool:
        """ "Make it 30 minutes" corrects the reminder, but "move it to 4pm" is about the thing itself."""
        return super().takes([entity for entity in entities if not _is_a_move(entity)])

    def preview(self, args: LeadTime, context: Context) -> Preview:
        alarms = _alarms(args, context)
        titles, lead = series([f"'{alarm.label}'" for alarm in alarms]), alarms[0].minutes_before or args.minutes
        return Preview(say("preview_ahead", length=length(lead), titles=titles), things=len(args.about))

    def run(self, args: LeadTime, context: Context) -> Done[AlarmSet]:
        return save_alarms(_alarms(args, context), context)

    def report(self, args: LeadTime, output: AlarmSet, context: Context) -> str:
        sentence, lead = "set_eve" if args.eve or args.months else "set_ahead", length(args.minutes)
        return "\n".join(
            say(sentence, title=alarm.label, length=lead, when=spelled(alarm.at or context.now, context.now))
            for alarm in output.alarms
        )


def _alarms(args: LeadTime, context: Context) -> list[Alarm]:
    blanks = [blank_alarm(subject, context) for subject in args.about]
    leads = [_minutes_ahead(args, alarm, context) for alarm in blanks]
    return [
        alarm.model_copy(update={"minutes_before": minutes, "at": _first_alarm_time(alarm, minutes, context)})
        for alarm, minutes in zip(blanks, leads, strict=True)
    ]


def _minutes_ahead(args: LeadTime, alarm: Alarm, context: Context) -> int:
    """From the reminder to the thing itself. "That morning" is an hour before what begins by then."""
    if not (args.eve or args.months):
        return args.minutes
    if not (due := next_due_time(alarm, context.now, context) or alarm.due):
        raise ToolError(say("no_time", title=alarm.label))
    local = due.astimezone(context.now.tzinfo)
    days, at = args.eve or (0, local.time())
    ring = moment(local.date() - relativedelta(months=args.months, days=days), at, context.now)
    return (due.astimezone(UTC) - ring) // MINUTE if ring < due else 60


def _first_alarm_time(alarm: Alarm, minutes: int, context: Context) -> datetime:
    if not alarm.due:
        raise ToolError(say("no_time", title=alarm.label))
    if not (due := next_due_time(alarm, context.now.astimezone(UTC) + minutes * MINUTE, context)):
        raise ToolError(
            say("too_close", title=alarm.label, when=spelled(alarm.due, context.now), length=length(minutes))
        )
    return due - minutes * MINUTE
