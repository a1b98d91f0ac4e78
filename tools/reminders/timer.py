"""The timer.set and alarm.set tools. Each adds a task that gives its reminder and then completes itself."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from gofer.actions.tool import Context, Done, In, Input, Preview, change, roll_back
from gofer.catalogue import series
from gofer.dates.formatting import describe, spell_length
from gofer.dates.rule import Rule as ParsedRule
from gofer.dates.when import Unreadable, When, nearer_half
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.fields import Line, Listed
from gofer.nlu.grammars.dates import Present, is_bare_hour, spell, spell_time
from gofer.nlu.grammars.dates.schedules import read_times
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.schemas import AuditEntry, Task
from tools.reminders.base import as_a_length, say
from tools.reminders.due_times import due_at, moment
from tools.tasks.add import scheduled
from tools.tasks.base import ChangedTasks, TaskTool
from tools.tasks.cadence import kept_to_the_day
from tools.tasks.fields import Clock, Day, Fold, Rule, entity_recurrence
from tools.tasks.replies import KIND, due
from tools.tasks.timers import kind_named

LONGEST_TIMER = timedelta(days=7)
MOST_AT_ONCE = 12
SHORT_LABEL = 2
"""Words. A label of no more than this goes before the noun: "pasta timer"."""
JUST_SET = timedelta(minutes=5)
EVENING, BEDTIME, SOON = 18, 20, timedelta(hours=2)

Label = Annotated[Line | None, Field(description="what it is for"), Slot("title", about="a label")]


class RingingTool(TaskTool[In]):
    category = "create"
    risk = "low"

    def add(self, kind: Literal["timer", "alarm"], label: str | None, context: Context, **timing: Any) -> Task:
        is_whole = label and (kind_named(label) or len(label.split()) > SHORT_LABEL)
        title = label if label and is_whole else say(f"title_{kind}", label=label or "").strip()
        task = Task(id=context.records.tasks.next_id(), title=title, kind=kind, created_at=context.now, **timing)
        task = scheduled(task, context.present)
        if (rings := due_at(task, context.now)) and rings <= context.now:
            raise ToolError(say("alarm_passed", when=due(task, context.now)))
        context.records.tasks.put(task)
        return task

    def holds(self, args: In, output: ChangedTasks, context: Context) -> bool:
        """A short timer may have rung already."""
        return context.records.tasks.get(output.tasks[0].id) is not None

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.tasks, "title")
        tasks = ChangedTasks.model_validate(entry.output).tasks
        return say("undid_ringing", count=len(tasks), title=tasks[0].title)


def _added(tasks: list[Task]) -> Done[ChangedTasks]:
    return Done(ChangedTasks(tasks=tasks), [change(KIND, task.id, None, task) for task in tasks])


def _seconds(entity: Entity, present: Present) -> int | None:
    if not (when := entity.when):
        return None
    if length := when.duration or when.shift:
        return round(abs(length).total_seconds())
    day, at = when.but(time=when.end_time or when.time, end_time=None).due(present)
    if not day or at is None or when.recurrence:
        return None
    return round((moment(day, at, present.now, when.fold) - present.now.replace(microsecond=0)).total_seconds())


class NewTimer(Input):
    seconds: Annotated[int, Slot("when", say("ask_pause"), read=_seconds, each=True, about="how long")]
    label: Label = None

    @field_validator("seconds")
    @classmethod
    def _can_be_timed(cls, seconds: int) -> int:
        if not 0 < seconds <= LONGEST_TIMER.total_seconds():
            raise ValueError(say("timer_range"))
        return seconds


class SetTimer(RingingTool[NewTimer]):
    """Start a timer. It is a task that rings when its time is up, even in quiet hours, and then completes itself."""

    name = "timer.set"
    purpose = say("purpose_timer")
    example = say("example_timer")
    input = NewTimer
    editable = ("label", "seconds")
    repeats_to_correct = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, [as_a_length(entity, present) for entity in entities], present)

    def takes(self, entities: Sequence[Entity]) -> bool:
        """A new length starts it again. Any other change is made to the timer as it runs."""
        return any(not (entity.when and entity.when.shift) for entity in with_role(entities, "when"))

    def preview(self, args: NewTimer, context: Context) -> Preview:
        return Preview(say("preview_timer", label=_called(args.label), length=spell_length(args.seconds)))

    def run(self, args: NewTimer, context: Context) -> Done[ChangedTasks]:
        end = context.present.after(timedelta(seconds=args.seconds + round(context.now.microsecond / 1e6)))
        at = end.time().replace(microsecond=0)
        return _added(
            [self.add("timer", args.label, context, due_date=end.date(), due_time=at, due_fold=bool(end.fold))]
        )

    def report(self, args: NewTimer, output: ChangedTasks, context: Context) -> str:
        (task,) = output.tasks
        is_today = task.due_date == context.now.date()
        when = say("at_time", time=spell_time(task.due_time or time())) if is_today else due(task, context.now)
        return say("timer_set", label=_called(args.label), length=spell_length(args.seconds), when=when)


def _day(entity: Entity, present: Present) -> date | None:
    when = entity.when
    if not when or (when.recurrence and not (when.date or ParsedRule.parse(when.recurrence).step)):
        return None
    return when.due(present)[0] if when.date or not (when.time or when.end_time) else None


def _time(entity: Entity, present: Present) -> time | None:
    when = entity.when
    if when and when.end_time and when.time and when.time <= present.now.time() and when.date == present.today:
        return when.end_time  # "for the next hour"
    return (when.time or when.due(present)[1]) if when else None


def _is_bare(entity: Entity, present: Present) -> bool | None:
    """An hour from 7 to 11 that is given as the evening's was settled by the day or by the label."""
    if not (entity.when and entity.when.time):
        return None
    return entity.when.time.hour < 19 and is_bare_hour(entity.text, present)


def _on_each_day(entity: Entity) -> Entity:
    """ "At 6 tomorrow and Wednesday" rings on both days. "At 6 Monday to Thursday" rings every week."""
    when = entity.when
    if when and when.recurrence and (rule := ParsedRule.parse(when.recurrence)).count == len(rule.weekdays) > 3:
        return entity.model_copy(update={"when": when.but(recurrence=str(replace(rule, count=None)))})
    if not (when and when.time and when.date and when.end_date and when.throughout) or when.recurrence:
        return entity
    daily = when.but(end_date=None, throughout=False, recurrence=str(ParsedRule("DAILY", until=when.end_date)))
    return entity.model_copy(update={"when": daily})


def _with_its_hour(entity: Entity, present: Present) -> Entity:
    """An alarm needs an hour, so a number that opens its time is that. A bare count of days is no date."""
    when = entity.when
    if entity.role != "when" or (when and not (when.duration and when == When(duration=timedelta(when.duration.days)))):
        return entity
    timed = parse(Span("when", f"at {entity.text.removeprefix('for ')}"), present)
    unread = {"when": None, "problem": entity.problem or str(Unreadable(entity.text))}
    return timed if timed.when and timed.when.time else entity.model_copy(update=unread)


class NewAlarm(Input):
    due_time: Annotated[Clock, Slot("when", say("ask_alarm_time"), read=_time, about="a time")]
    due_date: Annotated[Day | None, Field(description="left out, the next such time"), Slot("when", read=_day)] = None
    due_fold: Fold = False
    bare_hour: Annotated[
        bool, Field(description="due_time was given without am or pm"), Slot("when", read=_is_bare)
    ] = False
    also_at: Annotated[Listed[Clock], Field(max_length=MOST_AT_ONCE, description="more times, an alarm for each")] = []
    recurrence: Annotated[Rule | None, Slot("when", read=entity_recurrence)] = None
    label: Label = None


class SetAlarm(RingingTool[NewAlarm]):
    """Set an alarm, once or repeating. It is a task that rings, even in quiet hours, and then completes itself."""

    name = "alarm.set"
    purpose = say("purpose_alarm")
    input = NewAlarm
    editable = ("label",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        for entity in with_role(entities, "when"):
            several = [parse(Span("when", one), present) for one in read_times(entity.text, present) if entity.problem]
            draft.put("also_at", [str(other.when.time) for other in several[1:] if other.when])
            entities = [several[0] if several and one is entity else one for one in entities]
        entities = [_on_each_day(_with_its_hour(entity, present)) for entity in entities]
        if any(entity.when and entity.when.date for entity in entities):
            draft.clear("recurrence")
        super().fill(draft, kept_to_the_day(entities, present), present)

    def preview(self, args: NewAlarm, context: Context) -> Preview:
        day, today = args.due_date, context.now.date()
        times = [spell(day, at, today) if day else spell_time(at) for at in _times(args, context)]
        repeats = say("alarm_repeats", count=len(times), rule=describe(args.recurrence)) if args.recurrence else ""
        return Preview(say("preview_alarm", label=_called(args.label), when=series(times), repeats=repeats))

    def run(self, args: NewAlarm, context: Context) -> Done[ChangedTasks]:
        timing = args.model_dump(include={"due_date", "due_fold", "recurrence"})
        tasks = [self.add("alarm", args.label, context, **timing, due_time=at) for at in _times(args, context)]
        return _added(tasks)

    def report(self, args: NewAlarm, output: ChangedTasks, context: Context) -> str:
        rule, times = output.tasks[0].recurrence, [due(task, context.now) for task in output.tasks]
        repeats = say("alarm_repeats", count=len(times), rule=describe(rule)) if rule else ""
        return say("alarm_set", count=len(times), label=_called(args.label), when=series(times), repeats=repeats)


def _times(args: NewAlarm, context: Context) -> list[time]:
    times = [
        _near_the_last(at, context) or _likelier_half(at, args, context.now) if args.bare_hour else at
        for at in (args.due_time, *args.also_at)
    ]
    return list(dict.fromkeys(times))


def _near_the_last(at: time, context: Context) -> time | None:
    """ "And 4.20", just after an alarm for four, is in the same half of the day."""
    for last in sorted(context.records.tasks.ringing("alarm"), key=lambda task: task.id)[-1:]:
        if last.due_time and context.now - last.created_at < JUST_SET:
            near = nearer_half(at, last.due_time)
            return near if abs(near.hour - last.due_time.hour) <= 1 else None
    return None


def _likelier_half(at: time, args: NewAlarm, now: datetime) -> time:
    """The next such time. An alarm with no label is for waking, though, so at the hours of waking it is the morning."""
    morning = at.replace(hour=at.hour % 12)
    later = morning.replace(hour=morning.hour + 12)
    if args.recurrence or (args.due_date and args.due_date != now.date()):
        return morning if morning.hour >= 4 else later
    if not morning <= now.time() < later:
        return later if args.due_date and now.time() >= later else morning
    is_for_waking = morning.hour >= 4 if now.hour >= EVENING else 6 <= morning.hour <= 9
    is_soon = now.hour < BEDTIME and datetime.combine(now.date(), later, now.tzinfo) - now <= SOON
    return morning if is_for_waking and not (args.label or args.due_date or is_soon) else later


def _called(label: str | None) -> str:
    return say("called", label=label) if label else ""
