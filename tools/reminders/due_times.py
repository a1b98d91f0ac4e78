"""Computes when a task or an event is due. Results are in UTC, so that clock changes do not affect durations."""

from datetime import UTC, date, datetime, time, timedelta

from gofer.dates import recurrence
from gofer.nlu.grammars.dates import instant
from gofer.schemas import Event, Task
from gofer.store.rules import SECOND_TIME
from tools.tasks.cadence import MORNING

LONGEST_SKIP = timedelta(hours=1)


def moment(day: date, at: time | None, now: datetime, fold: bool = False) -> datetime:
    """Returns the instant of a day and time in the zone of `now`. With no time, it is MORNING."""
    return instant(day, MORNING if at is None else at, now.tzinfo, fold)


def due_at(task: Task, now: datetime) -> datetime | None:
    return moment(task.due_date, task.due_time, now, task.due_fold) if task.due_date else None


def wall_due(task: Task) -> str:
    """When it is due, as text that is the same in every zone."""
    at = "" if task.due_time is None else f"{task.due_time:%H:%M:%S}"
    return f"{task.due_date} {at}{SECOND_TIME if task.due_fold else ''}"


def starts_at(event: Event, now: datetime) -> datetime:
    return moment(event.start.date(), None, now) if event.all_day else event.start.astimezone(UTC)


def next_due(task: Task, now: datetime) -> datetime | None:
    """The first time after now. A repeating task keeps falling due, whether or not it is completed."""
    return due_at(coming, now) if (coming := next_round(task, now)) else None


def next_round(task: Task, now: datetime) -> Task | None:
    """Returns the task's first occurrence after now that is not in a pause."""
    coming = _next_round(task, now)
    due, start, end = coming and due_at(coming, now), task.paused_from, task.paused_until
    if due and coming is not task and start and end and start <= due < end:
        return _next_round(task, (end - timedelta(seconds=1)).astimezone(now.tzinfo))
    return coming


def _next_round(task: Task, now: datetime) -> Task | None:
    if not (task.due_date and (first := due_at(task, now))):
        return None
    if first > now:
        return task
    at = MORNING if task.due_time is None else task.due_time
    # Just after the clocks went forward, a round in the skipped hour is still to come.
    before = (now.astimezone(UTC) - LONGEST_SKIP).astimezone(now.tzinfo)
    clock = min(now.replace(tzinfo=None), before.replace(tzinfo=None) + LONGEST_SKIP)
    while task.recurrence and (following := recurrence.following(task.recurrence, task.due_date, at, clock)):
        day, hour, _ = following
        if moment(day, hour, now) > now:  # or else the clocks went back, and it has been
            timed = task.due_time is not None or hour != MORNING
            return task.model_copy(update={"due_date": day, "due_time": hour if timed else None, "due_fold": False})
        clock = datetime.combine(day, hour or time())
    return None


def last_round(task: Task, now: datetime) -> Task | None:
    """Returns the task's last occurrence up to now. It uses bisection, since there may be very many."""
    low, high, found = due_at(task, now), now.astimezone(UTC), task
    if not low or low > high:
        return None

    def come_after(moment: datetime) -> tuple[Task, datetime] | None:
        later = next_round(task, moment.astimezone(now.tzinfo))
        return (later, due) if later and (due := due_at(later, now)) and due <= now else None

    while task.recurrence and (following := come_after(low)):
        found, low = following
        middle = low + max(high - low, timedelta()) / 2
        if further := come_after(middle):
            found, low = further
        else:
            high = middle
    return found
