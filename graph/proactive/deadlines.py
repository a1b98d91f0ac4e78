"""Triggers that count down to a task's due time, an event's start or the end of a snooze."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from gofer.catalogue import series
from gofer.dates import rule as rrule
from gofer.matching import words
from gofer.rules import Rule
from gofer.schemas import Event, Task
from gofer.store.notices import Alarm
from gofer.store.rules import needs_checking
from gofer.store.tasks import Selection
from graph.proactive.legacy_keys import was_handled_by_old_key
from graph.proactive.occasions import HORIZON, LATE_TASK_DELAY, Content, Occasion, Snapshot, say, stamp
from tools.calendar import replies as events
from tools.reminders.base import MINUTE
from tools.reminders.due_times import due_at, last_round, next_round, starts_at, wall_due
from tools.tasks import replies as tasks

LONG_OVERDUE = timedelta(days=1)
MISSED_FOR = timedelta(hours=12)
"""For how long after an event a reminder that was asked for, and could not be sent, still comes."""
MOST_RELATED = 5


def deadlines(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields task reminders. With no lead time one stays due indefinitely; with one, until the task is due."""
    lead = _lead(rule)
    alarms = snapshot.alarms if rule.name == "reminder" else []
    for task in _candidate_tasks(rule, snapshot, max([lead, *map(_lead_of, alarms)])):
        own = [alarm for alarm in snapshot.alarms if _is_on_task(alarm, task, snapshot)]
        content = partial(task_content, "deadline" if lead else "reminder", task, snapshot)
        if task.kind:  # timers.py rings it, and ends its snooze
            own = [alarm for alarm in own if alarm.minutes_before]
        found = [] if task.kind else [*_rounds(task, lead, content, snapshot)]
        if lead and rule.origin == "built_in":
            found = [one for one in found if not _needs_no_warning(task, one.moment, snapshot)]
        if rule.name == "reminder" and not task.kind:
            found += _repeats(task, content, snapshot)
        if alarms:
            found += [ring for alarm in own for ring in _alarm_occasions(alarm, task, content, snapshot)]
        if rule.origin == "built_in":
            found = _after_snooze(found, own)
        for one in _offered(found, snapshot):
            handled = partial(was_handled_by_old_key, rule.name, one, task, lead, own, snapshot)
            yield replace(one, handled_before=handled)
    if alarms:
        yield from _ahead_of_events(snapshot)
        yield from _ends_of_snoozes(snapshot)


def starts(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields a reminder before each timed event, which stays due until the event ends."""
    lead = _lead(rule)
    for event in snapshot.events.between(snapshot.now, snapshot.now + lead + HORIZON):
        names = (event.id, event.id.partition("@")[0])
        has_its_own = any(one.kind == "event" and one.key in names and one.minutes_before for one in snapshot.alarms)
        if not (event.all_day or (has_its_own and event.start < snapshot.now)):
            content = partial(_event_content, "event_prep", event, snapshot)
            yield _ahead_of(event, lead, content, snapshot)


def task_content(key: str, task: Task, snapshot: Snapshot) -> Content:
    now = snapshot.context.now
    shown = task
    if task.recurrence:
        shown = (last_round if key == "reminder" else next_round)(task, now) or task
    heading = say(
        key if task.due_date or key != "reminder" else "reminder_undated", title=task.title, when=tasks.due(shown, now)
    )
    return Content("\n".join(filter(None, [heading, task.description])), {"task": task.model_dump(mode="json")})


def _offered(found: list[Occasion], snapshot: Snapshot) -> list[Occasion]:
    """Keeps the latest past occasion and all future ones."""
    past = sorted((one for one in found if one.moment <= snapshot.now), key=lambda one: one.moment)
    return past[-1:] + [one for one in found if one.moment > snapshot.now]


def _candidate_tasks(rule: Rule, snapshot: Snapshot, lead: timedelta) -> list[Task]:
    stored, last_day = snapshot.context.records.tasks, snapshot.local(snapshot.now + lead + HORIZON).date()
    matters = needs_checking(rule.name, snapshot.context.now.date(), ahead_only=bool(_lead(rule)))
    due = stored.select(Selection(status="pending", due_to=last_day, also=[matters]), "due_date")
    snoozed = {int(alarm.key) for alarm in snapshot.alarms if alarm.kind == "task"} - {task.id for task in due}
    return due + [task for task in (stored.among(snoozed) if snoozed else []) if task.is_open]


def _rounds(task: Task, lead: timedelta, content: Callable[[], Content], snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields the task's latest occurrence within `lead` of being due, if still relevant, and the next one."""
    edge, subject = snapshot.local(snapshot.now + lead), f"task:{task.id}"

    def key(which: Task) -> str:
        """With no lead, this is the key that `needs_checking` looks for."""
        return f"{subject} due {wall_due(which)}" + (f" less {lead // MINUTE}" if lead else "")

    latest, coming = last_round(task, edge), next_round(task, edge)
    if latest and (last := due_at(latest, edge)) and (last > snapshot.now or not lead):
        allowance = LONG_OVERDUE if latest is task else timedelta()
        moment = last - lead
        if not (lead or task.due_time) and last < task.created_at < last + allowance:
            moment = task.created_at + LATE_TASK_DELAY  # added for today, after the hour at which a day is announced
        stale = last + allowance < task.created_at
        yield Occasion(key(latest), moment, content, subject, later=key(coming) if coming else None, silent=stale)
    if coming and (due := due_at(coming, edge)):
        yield Occasion(key(coming), due - lead, content, subject)


def _repeats(task: Task, content: Callable[[], Content], snapshot: Snapshot) -> list[Occasion]:
    """For a task that reminds until it is done, the latest time that it does so again, and the next."""
    now, subject = snapshot.context.now, f"task:{task.id}"
    if not (task.remind_again and (latest := last_round(task, now))):
        return []
    first = latest.model_copy(update={"recurrence": task.remind_again})
    repeats = [one for one in (last_round(first, now), next_round(first, now)) if one and one is not first]
    return [
        Occasion(f"{subject} again {wall_due(one)}", at, content, subject)
        for one in repeats
        if (at := due_at(one, now))
    ]


def _needs_no_warning(task: Task, moment: datetime, snapshot: Snapshot) -> bool:
    """True if the task comes every day, was just added for today, or had its previous occurrence just completed."""
    if task.recurrence and rrule.Rule.parse(task.recurrence).is_daily_or_more:
        return True
    same_day = snapshot.local(task.created_at).date() == task.due_date
    return moment < task.created_at and (same_day or bool(task.recurrence)) and task.priority != "high"


def _is_on_task(alarm: Alarm, task: Task, snapshot: Snapshot) -> bool:
    if alarm.kind != "task":
        return False
    if not alarm.minutes_before:
        if alarm.key != str(task.id):
            return False
        return alarm.wall_due == wall_due(task) if alarm.wall_due else alarm.due == due_at(task, snapshot.context.now)
    # Each round of a repeating task is a new task of the same name.
    return alarm.key == str(task.id) or (
        bool(task.recurrence) and alarm.label == task.title and int(alarm.key) < task.id
    )


def _alarm_occasions(alarm: Alarm, task: Task, content: Callable[[], Content], snapshot: Snapshot) -> list[Occasion]:
    if alarm.minutes_before:
        return [*_rounds(task, _lead_of(alarm), content, snapshot)]
    return [Occasion(f"{alarm.subject} snooze {stamp(alarm.at)}", alarm.at, content, alarm.subject)] if alarm.at else []


def _after_snooze(found: list[Occasion], alarms: list[Alarm]) -> list[Occasion]:
    ends = [alarm.at for alarm in alarms if alarm.at and not alarm.minutes_before]
    return [one for one in found if all(one.moment >= end for end in ends)]


def _ahead_of(event: Event, lead: timedelta, content: Callable[[], Content], snapshot: Snapshot) -> Occasion:
    start, subject = starts_at(event, snapshot.context.now), f"event:{event.id}"
    wall = snapshot.local(start)
    second_key = f"{subject} at {wall:%Y-%m-%d %H:%M} {wall.fold} less {lead // MINUTE}"
    return Occasion(f"{subject} {stamp(start - lead)}", start - lead, content, subject, second_key=second_key)


def _ahead_of_events(snapshot: Snapshot) -> Iterator[Occasion]:
    if not (on_events := [alarm for alarm in snapshot.alarms if alarm.kind == "event"]):
        return
    reach = max(map(_lead_of, on_events)) + HORIZON
    for event in snapshot.events.between(snapshot.now - MISSED_FOR, snapshot.now + reach):
        own = [alarm for alarm in on_events if alarm.key in (event.id, event.id.partition("@")[0])]
        content = partial(_event_content, "event_reminder", event, snapshot)
        found = [
            _ahead_of(event, _lead_of(alarm), content, snapshot) for alarm in own if alarm.minutes_before and alarm.at
        ]
        first = min((alarm.at for alarm in own if alarm.at), default=snapshot.now)
        # Not for a round of the series that was already too close when the reminder was asked for.
        found = [one for one in found if not event.recurrence or one.moment >= first]
        yield from _offered(_after_snooze(found, own), snapshot)


def _ends_of_snoozes(snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields the ends of snoozes on events and notices. A task's are yielded with its other occasions."""
    for alarm in snapshot.alarms:
        if alarm.kind != "task" and alarm.at and not alarm.minutes_before:
            subject = alarm.subject if alarm.kind == "event" else None
            key = f"{alarm.subject} {stamp(alarm.at)}"
            yield Occasion(key, alarm.at, partial(_snoozed_content, alarm, snapshot), subject, check_once=True)


def _snoozed_content(alarm: Alarm, snapshot: Snapshot) -> Content:
    if alarm.kind == "event":
        target = snapshot.events.target(alarm.key)
        return _event_content("event_reminder", target.event, snapshot) if target else Content("")
    notice = snapshot.context.records.notices.get(int(alarm.key))
    return Content(notice.text if notice else "")


def _event_content(key: str, event: Event, snapshot: Snapshot) -> Content:
    now, guests = snapshot.context.now, {address.casefold() for address in event.attendees}
    known = {person.email.casefold(): person.name for person in snapshot.context.records.people.all() if person.email}
    names = [known.get(address, address) for address in sorted(guests)]
    cues = [event.title, *(known[address].split()[0] for address in guests & known.keys())]
    related = [task for task in snapshot.tasks if task.is_open and any(_mentions(task.title, cue) for cue in cues)]
    key = "event_begun" if event.start < snapshot.now and not event.all_day else key
    lines = [say("event_over" if event.end < snapshot.now else key, event=events.line(event, now))]
    lines += [say("event_guests", names=series(names))] if names else []
    lines += [say("event_tasks"), tasks.bullets(related[:MOST_RELATED], now)] if related else []
    return Content("\n".join(lines), {"event": event.model_dump(mode="json")})


def _mentions(text: str, cue: str) -> bool:
    wanted = set(words(cue))
    return bool(wanted) and wanted <= set(words(text))


def _lead(rule: Rule) -> timedelta:
    return MINUTE * rule.lead


def _lead_of(alarm: Alarm) -> timedelta:
    return MINUTE * (alarm.minutes_before or 0)
