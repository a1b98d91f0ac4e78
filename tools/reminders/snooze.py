"""The snooze tool."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated

from gofer import matching
from gofer.actions.notices import ANSWERABLE, MOST_WEIGHED
from gofer.actions.tool import Context, Done, Input, Preview
from gofer.catalogue import series
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.nlu.grammars.dates import Present
from gofer.store.notices import Alarm
from tools.reminders.base import (
    MINUTE,
    AlarmSet,
    AlarmTool,
    Minutes,
    Subjects,
    among,
    as_a_length,
    blank_alarm,
    save_alarms,
    say,
    spelled,
)
from tools.reminders.due_times import moment
from tools.tasks.add import AddTask
from tools.tasks.replies import KIND, item
from tools.tasks.timers import JUST_RUNG
from tools.tasks.update import UpdateTask

USUAL_MINUTES = 10


def _minutes(entity: Entity, present: Present) -> int | None:
    when = entity.when
    span = when and not (when.date or when.time) and (when.duration or when.shift)
    return round(abs(span) / MINUTE) if span else None


def _until(entity: Entity, present: Present) -> datetime | None:
    if not entity.when or _minutes(entity, present):
        return None
    day, at = entity.when.due(present)
    return moment(day, at, present.now, entity.when.due_fold(present)) if day else None


class SnoozeRequest(Input):
    about: Subjects
    minutes: Annotated[Minutes | None, Slot("when", say("ask_pause"), read=_minutes, about="how long")] = None
    until: Annotated[datetime | None, Slot("when", read=_until)] = None


class Snooze(AlarmTool[SnoozeRequest]):
    """Give a reminder again later, in ten minutes unless told otherwise. The due time stays as it is.

    For a task that has not rung yet, the minutes count from when it would have.
    """

    name = "snooze"
    purpose = say("purpose_snooze")
    input = SnoozeRequest
    extra_roles = ("longer",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        entities = [Entity(role="when", text=one.text) if one.role == "longer" else one for one in entities]
        if any(entity.role == "when" for entity in entities):
            draft.clear("minutes")
            draft.clear("until")
        super().fill(draft, [as_a_length(entity, present) for entity in entities], present)
        if not draft.lookups and "about" not in draft.values:
            draft.lookups.append(Lookup(slot="about", reference=Reference()))

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """With no notice to answer, to snooze a named or an undated task until some time is to move it there.

        A doubtful snooze of a name may also be a new reminder, which it is if the name finds nothing.
        """
        if draft.confidence < SURE and [one.reference.by_name for one in draft.lookups] == [True] and draft.values:
            new, named = Draft(job=AddTask.name, confidence=draft.confidence / 2), draft.lookups[0].reference.text
            AddTask().fill(new, [Entity(role="title", text=named), *with_role(draft.heard, "when")], present)
            return [draft, new] if new.values.get("due_time") else [draft]
        is_undated = [(one.kind, one.at) for one in focus.mentioned] == [(KIND, None)] and draft.refers_back
        is_named = any(one.reference.by_name for one in draft.lookups)
        if focus.noticed or "until" not in draft.values or not (is_named or is_undated):
            return [draft]
        until = datetime.fromisoformat(draft.values["until"]).astimezone(present.now.tzinfo)
        moved = {"due_date": f"{until:%Y-%m-%d}", "due_time": f"{until:%H:%M}", "due_fold": bool(until.fold)}
        lookups = [lookup.model_copy(update={"slot": "task_ids"}) for lookup in draft.lookups]
        return [Draft(job=UpdateTask.name, values=moved, lookups=lookups, confidence=draft.confidence)]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        reference, noticed = lookup.reference, focus.noticed
        if not reference.text or (reference.pronoun and noticed and noticed[0].kind == "notice"):
            return among(noticed, together=True) if noticed else among(focus.mentioned)
        rung = [] if lookup.narrowed_by else context.records.tasks.rung("alarm", context.now - JUST_RUNG)
        if meant := matching.best(reference.text, rung, lambda task: task.title, matching.Fit.WORDS):
            return among([item(meant[0], context.now)])  # and not tomorrow's, which has the same name
        found = super().find(lookup, draft, focus, context)
        if draft.confidence < SURE:  # an event that has had no notice is likelier to be moved
            found.items = [one for one in found.items if one.kind != "event" or one.label in [n.label for n in noticed]]
        return found

    def finalise(self, args: SnoozeRequest, context: Context) -> SnoozeRequest:
        if args.until and args.minutes:
            raise ToolError(say("minutes_or_until"))
        if args.until and _end(args, context) <= context.now:
            raise ToolError(say("not_ahead", when=spelled(_end(args, context), context.now)))
        return args

    def preview(self, args: SnoozeRequest, context: Context) -> Preview:
        return Preview(_told("preview_snooze", _alarms(args, context), context))

    def run(self, args: SnoozeRequest, context: Context) -> Done[AlarmSet]:
        alarms = _alarms(args, context)
        for alarm in alarms:
            context.records.notices.settle(alarm.subject)
        return save_alarms(alarms, context)

    def report(self, args: SnoozeRequest, output: AlarmSet, context: Context) -> str:
        return _told("snoozed", output.alarms, context)


def _told(sentence: str, alarms: Sequence[Alarm], context: Context) -> str:
    """A sentence for each time at which some of them end."""
    ends = {one.at or context.now: [f"'{same.label}'" for same in alarms if same.at == one.at] for one in alarms}
    return "\n".join(say(sentence, titles=series(names), when=spelled(at, context.now)) for at, names in ends.items())


def _alarms(args: SnoozeRequest, context: Context) -> list[Alarm]:
    alarms = [blank_alarm(subject, context) for subject in args.about]
    return [alarm.model_copy(update={"at": _end(args, context, _first_ring(alarm, context))}) for alarm in alarms]


def _first_ring(alarm: Alarm, context: Context) -> datetime | None:
    """When a task is to ring, with any earlier snooze, or now if that has passed. None if a notice has told of it."""
    records, now = context.records, context.now
    told = {one.subject for one in records.notices.newest(now, limit=MOST_WEIGHED) if now - one.created_at < ANSWERABLE}
    task = records.tasks.get(int(alarm.key)) if alarm.kind == "task" else None
    if not (task and alarm.due) or (alarm.subject in told and not (task.kind and task.is_open)):
        return None
    earlier = records.alarms.like(alarm)
    return max(earlier.at if earlier and earlier.at and earlier.wall_due == alarm.wall_due else alarm.due, now)


def _end(args: SnoozeRequest, context: Context, start: datetime | None = None) -> datetime:
    if not args.until:
        return (start or context.now).astimezone(UTC) + (args.minutes or USUAL_MINUTES) * MINUTE
    if not 2000 <= args.until.year <= 2998:
        raise ToolError(say("no_such_year", year=args.until.year))
    return args.until.replace(tzinfo=args.until.tzinfo or context.now.tzinfo).astimezone(UTC)
