"""The base class and helpers of the tools that set an alarm on a task, an event or a notice."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, In, Tool, change, roll_back
from gofer.catalogue import Catalogue
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.nlu.grammars.dates import spell
from gofer.nlu.grammars.dates.lengths import read_pause
from gofer.rules import MINUTES_IN_A_YEAR
from gofer.schemas import AuditEntry, Task
from gofer.store.notices import Alarm
from tools.calendar.occurrences import occurrence_key
from tools.calendar.repository import EventRepository
from tools.calendar.search import find_events
from tools.reminders.due_times import due_at, next_due, next_round, starts_at, wall_due
from tools.tasks.search import find_tasks

say = Catalogue(__file__)

MINUTE = timedelta(minutes=1)
UNITS = (("weeks", 7 * 24 * 60), ("days", 24 * 60), ("hours", 60), ("minutes", 1))

Minutes = Annotated[int, Field(ge=1, le=MINUTES_IN_A_YEAR)]
Subject = Annotated[str, Field(pattern=r"^((task|notice):\d{1,9}|event:\d{1,9}(@\w+)?)$")]
Subjects = Annotated[
    Listed[Subject],
    Field(min_length=1, max_length=25, description='a title, or an id such as "task:3" or "event:7"'),
    Slot("target", say("ask_which"), "which", finds=True, narrowed_by=("was",), fits=lambda _: True),
]


class AlarmSet(BaseModel):
    alarms: list[Alarm]


class AlarmTool(Tool[In, AlarmSet]):
    output = AlarmSet
    category = "notify"
    reversible = True
    repeats_to_correct = True

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        if lookup.reference.pronoun:
            return among(focus.mentioned)
        tasks = find_tasks(lookup, draft, focus, context, say("ask_which"), "pending")
        # One occurrence if a day is named, and otherwise every time that the event comes round.
        events = find_events(lookup, "one" if lookup.narrowed_by else "series", focus, context, say("ask_which"))
        named = context.records.tasks.among([int(item.id) for item in tasks.items])
        still_open = {task.id for task in named if task.is_open or task.has_rung}
        if items := [
            *(item for item in tasks.items if item.id in still_open),
            *([] if events.question else events.items),
        ]:
            return among(items, together=tasks.together or events.together)
        if near := [*filter(None, [tasks.guess]), *events.items]:
            return among(near).model_copy(update={"question": say("not_quite", said=lookup.reference.text)})
        return Found(excuse=say("no_match", said=lookup.reference.text)) if lookup.reference.by_name else among([])

    def holds(self, args: In, output: AlarmSet, context: Context) -> bool:
        return all(context.records.alarms.get(alarm.id) for alarm in output.alarms)

    def shows(self, args: In, output: AlarmSet, context: Context) -> Shown:
        things = [alarm for alarm in output.alarms if alarm.kind != "notice"]
        items = [Item(kind=a.kind, id=int(a.key) if a.kind == "task" else a.key, label=a.label) for a in things]
        return Shown(mentioned=items or None)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.alarms, "label")
        return say("undone", title=AlarmSet.model_validate(entry.output).alarms[0].label)


def among(items: Sequence[Item], *, together: bool = False) -> Found:
    fitting = [item for item in items if item.kind in ("task", "event", "notice")]
    subjects = [item.model_copy(update={"id": f"{item.kind}:{item.id}"}) for item in fitting]
    return Found(items=subjects, together=together and bool(subjects), excuse=say("ask_which"), ask=True)


def blank_alarm(subject: str, context: Context) -> Alarm:
    """Returns an alarm with no time for the subject. Raises ToolError if the subject is gone or done."""
    kind, _, key = subject.partition(":")
    if kind == "task" and (task := context.records.tasks.get(int(key))) and not task.deleted_at:
        if not (task.is_open or task.has_rung):
            raise ToolError(say("already_done", title=task.title), "conflict")
        due = due_at(task, context.now)
        return Alarm(kind="task", key=str(task.id), label=task.title, due=due, wall_due=wall_due(task))
    if kind == "event" and (target := EventRepository(context).target(key)):
        return Alarm(kind="event", key=key, label=target.event.title, due=starts_at(target.event, context.now))
    if kind == "notice" and (notice := context.records.notices.get(int(key))):
        return Alarm(kind="notice", key=str(notice.id), label=notice.text.partition("\n")[0].rstrip(".:"))
    raise ToolError(say("no_such", kind=kind, key=key), "not_found")


def next_due_time(alarm: Alarm, after: datetime, context: Context) -> datetime | None:
    """The first time after this moment that the alarm's task or event falls due."""
    after = after.astimezone(context.now.tzinfo)
    if alarm.kind == "task" and (task := context.records.tasks.get(int(alarm.key))):
        return next_due(task, after)
    if alarm.due and alarm.due > after:
        return alarm.due
    coming = (
        EventRepository(context).between(after, after + timedelta(days=62)) if not occurrence_key(alarm.key) else []
    )
    starts = [starts_at(event, after) for event in coming if event.id.startswith(f"{alarm.key}@")]
    return next((start for start in starts if start > after), None)


def rounds_ahead(first: date | None, last: date | None, context: Context) -> list[Task]:
    """For days that are still to come, the first occurrence on them of each task that is due earlier and repeats."""
    if not (first and last) or first <= context.now.date():
        return []
    earlier = [task for task in context.records.tasks.repeating() if task.due_date and task.due_date < first]
    eve = datetime.combine(first, time(), context.now.tzinfo) - timedelta(seconds=1)
    rounds = [next_round(task, eve) for task in earlier if not task.after_completion]
    return [one for one in rounds if one and one.due_date and one.due_date <= last]


def alarm_lines(is_wanted: Callable[[Alarm, date], bool], context: Context) -> Iterator[str]:
    """Tells of those of the newest 50 added or snoozed reminders that are still to ring, and wanted for that day."""
    for alarm in context.records.alarms.all()[-50:]:
        with suppress(ToolError):  # its subject is gone or done
            live, lead = blank_alarm(alarm.subject, context), MINUTE * (alarm.minutes_before or 0)
            due = next_due_time(live, context.now + lead, context) if lead else alarm.at
            at = ((due or context.now) - lead).astimezone(context.now.tzinfo)
            if at > context.now and (lead or alarm.wall_due == live.wall_due) and is_wanted(alarm, at.date()):
                yield say("also_ahead" if lead else "is_snoozed", title=live.label, when=spelled(at, context.now))


def save_alarms(alarms: Sequence[Alarm], context: Context) -> Done[AlarmSet]:
    stored, changes = context.records.alarms, []
    for alarm in alarms:
        before = stored.like(alarm)
        alarm.id = before.id if before else stored.next_id()
        stored.put(alarm)
        changes.append(change("reminder", alarm.id, before, alarm))
    return Done(AlarmSet(alarms=list(alarms)), changes)


def as_a_length(entity: Entity, present: Present) -> Entity:
    """Reads a time as that of a timer or a snooze, in which a bare number is minutes."""
    when = read_pause(entity.text, present) if entity.role == "when" else None
    return Entity(role="when", text=entity.text, when=when) if when else entity


def spelled(moment: datetime, now: datetime) -> str:
    local = moment.astimezone(now.tzinfo)
    return spell(local.date(), local.time().replace(second=0, microsecond=0), now.date())


def length(minutes: int) -> str:
    """Describes a duration in the largest unit that divides it."""
    return next(say(unit, count=minutes // size) for unit, size in UNITS if not minutes % size)
