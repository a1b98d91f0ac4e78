"""How a task repeats: within the day or around the clock, counted from completion, until it is done, or paused."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any

from pydantic import Field

from gofer.dates import recurrence
from gofer.dates.rule import Rule, Weekday
from gofer.dates.when import Present, When, instant
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Slot
from gofer.nlu.grammars.dates.phrase import words_of
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.schemas import PAUSE_FIELDS, Task

MORNING = time(9)
USUAL_PACE = "FREQ=HOURLY"
ONCE_A_DAY: dict[str, Any] = {"hours": (), "minutes": (), "positions": ()}
UNPAUSED: dict[str, Any] = dict.fromkeys(PAUSE_FIELDS)


def _slot(cadence: str) -> Slot:
    return Slot("cadence", read=lambda entity, _: entity.value == cadence or None)


AFTER_COMPLETION, PACE = _slot("after_completion"), Slot("pace")
UntilDone = Annotated[bool, Field(description="reminds hourly by day until it is completed"), _slot("until_done")]
DayAndNight = Annotated[bool, Field(description="a repetition in hours goes on at night"), _slot("day_and_night")]
Ends = Annotated[bool, Field(description="due_date is a series' last day, or due_time its last hour"), _slot("ends")]


def with_cadence(entities: Sequence[Entity], present: Present) -> list[Entity]:
    """Reads the time of a request in the light of its cadence.

    "Three weeks after I last did it" repeats, and "every day until it's done" is the pace of one task's reminders.
    """
    cadences = with_role(entities, "cadence")
    told, read = {entity.value for entity in cadences}, []
    for entity in entities:
        when = entity.when if entity.role == "when" else None
        if when and not when.recurrence and "after_completion" in told and (when.duration or when.shift):
            days = abs(when.duration or when.shift or timedelta()).days
            rules = (parse(Span("when", f"every {length}"), present).when for length in (entity.text, f"{days} days"))
            entity = entity.model_copy(update={"when": next(filter(None, rules), when)})
        elif when and when.recurrence and "until_done" in told and _is_a_pace(when, cadences):
            pace = when.recurrence
            pace = pace if "day_and_night" in told else recurrence.by_day(pace, present.now, when.time)
            read.append(Entity(role="pace", text=entity.text, value=pace))
            if not (when.date or when.time):
                continue
            day, at = when.but(recurrence=pace).due(present)
            entity = entity.model_copy(update={"when": When(date=when.date and day, time=at)})
        read.append(entity)
    return read


def _is_a_pace(when: When, cadences: Sequence[Entity]) -> bool:
    """In "every day at 8, and nag me" the task repeats. A condition that opens with "until" ends the repetition."""
    rule = Rule.parse(when.recurrence or "")
    has_an_hour = rule.hours or (when.time and not when.part_ends)
    ends_it = any(words_of(entity.text)[:1] == ["until"] for entity in cadences)
    return bool(ends_it or rule.step or (rule.frequency == "DAILY" and not has_an_hour))


def kept_to_the_day(entities: Sequence[Entity], present: Present) -> list[Entity]:
    """Keeps a new task's repetition in hours or minutes to the waking day, unless the request says otherwise."""
    if any(entity.value == "day_and_night" for entity in with_role(entities, "cadence")):
        return list(entities)

    def kept(when: When) -> When:
        by_day = when.but(recurrence=recurrence.by_day(when.recurrence or "", present.now, when.time))
        return by_day if by_day.due(present)[0] else when

    return [
        one.model_copy(update={"when": kept(one.when)}) if one.when and one.when.recurrence else one for one in entities
    ]


def paced(task: Task, until_done: bool, day_and_night: bool, now: datetime) -> Task:
    """Applies the two cadences. A task that is to remind until it is done is given a first time, if it has none."""
    update: dict[str, Any] = {"remind_again": task.remind_again}
    if until_done and not task.remind_again:
        minute = (task.due_time or (MORNING if task.due_date else now.time())).minute
        update["remind_again"] = recurrence.by_day(USUAL_PACE, now.replace(minute=minute))
    if day_and_night:
        update["remind_again"] = update["remind_again"] and recurrence.day_and_night(update["remind_again"])
        rule = update["recurrence"] = task.recurrence and recurrence.day_and_night(task.recurrence)
        if rule and rule != task.recurrence and task.due_date == now.date() + timedelta(days=1):  # one may come sooner
            sooner = recurrence.first(rule, task.due_time, now, now.date())
            update["due_date"], update["due_time"] = sooner or (task.due_date, task.due_time)
    if update["remind_again"] and not (task.due_date or task.recurrence or task.paused_from):
        first = recurrence.first(update["remind_again"], task.due_time, now)
        update["due_date"], update["due_time"] = first or (None, task.due_time)
    return task.model_copy(update=update)


def realigned(old: Task, new: Task, start: date | None, now: datetime, *, is_timed: bool) -> Task:
    """A task that was just given a repetition in words. It keeps its date, unless that is not one of the days.

    Given only weekdays, and no hour, it keeps its times of day.
    """
    rule, was = Rule.parse(new.recurrence or ""), Rule.parse(old.recurrence) if old.recurrence else None
    if was and was.hours and rule.frequency == "WEEKLY" and rule.weekdays and rule.interval == 1 and not is_timed:
        rule = replace(was, weekdays=rule.weekdays)
    if rule.step and old.remind_again:  # "every 15 minutes", of a task that reminds until it is done
        pace = recurrence.by_day(str(rule), now.replace(minute=(new.due_time or MORNING).minute))
        return new.model_copy(update={"recurrence": old.recurrence, "remind_again": pace})
    if not (rule.step or rule.hours or rule.names_days):
        return new
    is_round_the_clock = was and was.step and not was.hours
    text = str(rule) if is_round_the_clock else recurrence.by_day(str(rule), now, new.due_time)
    at = None if rule.hours and not rule.step else new.due_time
    day, at = recurrence.first(text, at, now, start or (None if was else old.due_date)) or (None, at)
    return new.model_copy(update={"recurrence": text, "due_date": day, "due_time": at})


def within_hours(task: Task, start: time, end: time, now: datetime) -> Task | None:
    """A task that repeats in hours or minutes, kept to these hours of the day. None for any other task."""
    rule = Rule.parse(recurrence.day_and_night(task.recurrence)) if task.recurrence else None
    if not (rule and rule.step):
        return None
    text = str(rule.within(start, end))
    day, at = recurrence.first(text, None, now) or (task.due_date, task.due_time)
    return task.model_copy(update={"recurrence": text, "due_date": day, "due_time": at})


def ended(task: Task, day: date | None, at: time | None, now: datetime) -> Task | None:
    """A series that stops after that day, or each day at that time. None if that is no end for this task."""
    if day and task.recurrence:
        ending = task.model_copy(update={"recurrence": recurrence.ending_on(task.recurrence, day)})
        return ending if day >= (task.due_date or day) else task
    rule, due = Rule.parse(task.recurrence or "FREQ=DAILY"), task.due_time or MORNING
    start = time(min(rule.hours or [due.hour]), due.minute % (rule.interval if rule.frequency == "MINUTELY" else 60))
    return within_hours(task, min(rule.times(due), default=start), at, now) if at else None


def as_daily_times(entities: Sequence[Entity], present: Present) -> list[Entity]:
    """In a change, "7:30 and 6:30" is no one time, and can only be the times of each day.

    Likewise "Monday to Friday" is no one day, and can only be the days of each week.
    """

    def daily(entity: Entity) -> Entity:
        reread = parse(Span("when", f"{entity.text} daily"), present)
        return reread if reread.when and "BYHOUR" in (reread.when.recurrence or "") else entity

    def weekly(entity: Entity) -> Entity:
        when = entity.when
        is_a_run = when and when.throughout and when.date and when.end_date and (when.end_date - when.date).days > 1
        reread = parse(Span("when", f"every {entity.text}"), present) if is_a_run else entity
        return reread if reread.when and "BYDAY" in (reread.when.recurrence or "") else entity

    return [(daily if one.problem else weekly)(one) if one.role == "when" else one for one in entities]


def next_occurrence(task: Task, now: datetime) -> dict[str, Any] | None:
    """The fields that differ in the occurrence which follows the task's completion, or None if the series ends."""
    if task.recurrence and is_paused(task, now):
        return {}
    if not (task.recurrence and task.due_date):
        return None
    rule, day, at = Rule.parse(task.recurrence), task.due_date, task.due_time
    if task.after_completion:
        day, at = now.date(), time(now.hour, now.minute) if rule.step else at
        rule = replace(rule, months=(), monthdays=(), positions=()) if rule.monthday else rule
    if not (upcoming := recurrence.following(str(rule), day, at, now)):
        return None
    update = dict(zip(("due_date", "due_time", "recurrence"), upcoming, strict=True)) | {"due_fold": False}
    if not (task.paused_until and task.paused_until > now):
        return update | UNPAUSED
    later = past_pause(task.model_copy(update=update), now)
    return {name: getattr(later, name) for name in (*update, "paused_due")} if later else None


def is_frequent(task: Task) -> bool:
    """Whether it comes on several days a week, so that a named day means one occurrence and not the series."""
    rule = Rule.parse(task.recurrence) if task.is_open and task.recurrence else None
    return bool(rule and rule.count != 1 and (rule.frequency == "DAILY" or len(rule.weekdays) > 1))


def without_day(task: Task, day: date, now: datetime) -> Task | None:
    """The series less its occurrence on that day. None if that was its last."""
    start, end = (datetime.combine(one, time(), now.tzinfo) for one in (day, day + timedelta(days=1)))
    if day != task.due_date:
        return task.model_copy(update={"paused_from": start, "paused_until": end})
    return (later := first_from(task, end)) and past_pause(later, now)


def without_rounds(task: Task, when: When, now: datetime) -> dict[str, Any] | None:
    """The fields of the series less these weekdays, or less these times of day. None if it cannot do without them."""
    rule, at, said = Rule.parse(task.recurrence or ""), task.due_time, Rule.parse(when.recurrence or "FREQ=DAILY")
    hours, part = (when.time, when.near(time.max).time), (when.part_starts or time.max, when.part_ends or time.min)
    times = [one for one in rule.times(at) if one not in hours and not part[0] <= one < part[1]]
    usual = rule.weekdays or (map(Weekday, range(7)) if rule.step or rule.frequency == "DAILY" else ())
    if said.weekdays and (days := tuple(day for day in usual if day not in said.weekdays)) and times == rule.times(at):
        rule = replace(rule, weekdays=days)
    elif 0 < len(times) < len(rule.times(at)) and not said.weekdays:
        rule, at = (rule.at_times(times), None) if times[1:] else (replace(rule, **ONCE_A_DAY), times[0])
    if str(rule) == task.recurrence or said.count or said.until:
        return None
    day, at = recurrence.first(str(rule), at, now, task.due_date) or (None, at)
    return {"recurrence": str(rule), "due_date": None if task.due_date in (None, day) else day, "due_time": at}


def is_paused(task: Task, now: datetime) -> bool:
    return bool(task.paused_from and task.paused_from <= now and not (task.paused_until and task.paused_until <= now))


def past_pause(task: Task, now: datetime) -> Task | None:
    """The task with a due date that falls in its pause moved to after it. None if it has no occurrence left then."""
    if not (task.due_date and task.paused_from):
        return task
    due = instant(task.due_date, MORNING if task.due_time is None else task.due_time, now.tzinfo, task.due_fold)
    if task.paused_until and (due >= task.paused_until or (task.paused_from > now and due < task.paused_from)):
        return task
    moved = task.model_copy(update={"paused_due": task.paused_due or task.due_date})
    if not task.paused_until:
        return moved.model_copy(update={"due_date": None})
    return first_from(moved, task.paused_until.astimezone(now.tzinfo))


def first_from(task: Task, start: datetime) -> Task | None:
    """The task's first occurrence from that moment on. One that does not repeat is put off until then."""
    at = MORNING if task.due_time is None else task.due_time
    if not (
        first := recurrence.first(task.recurrence or "FREQ=DAILY", at, start - timedelta(seconds=1), task.due_date)
    ):
        return None
    is_timed = task.due_time is not None or first[1] != MORNING
    return task.model_copy(update={"due_date": first[0], "due_time": first[1] if is_timed else None, "due_fold": False})
