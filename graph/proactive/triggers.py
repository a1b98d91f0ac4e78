"""The six kinds of trigger (two are in deadlines.py). Each yields the occasions that are due or upcoming."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from itertools import count
from typing import Any, get_args

from gofer.catalogue import series
from gofer.rules import Rule, Trigger
from gofer.schemas import Event, Task
from gofer.settings import Weekday
from gofer.store.rules import BEGINNING
from graph.proactive import deadlines
from graph.proactive.deadlines import task_content
from graph.proactive.mailbox import KEPT
from graph.proactive.occasions import Content, Occasion, Snapshot, say
from tools.calendar import replies as events
from tools.calendar.birthdays import birthday_lines, birthdays_between
from tools.reminders.due_times import moment
from tools.tasks.replies import bullets, is_overdue

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
HABIT_WEEKS, HABIT_TIMES = 4, 3


def days(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    return _occasions(rule, snapshot, partial(_day_content, rule))


def patterns(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    return _occasions(rule, snapshot, _week_content)


def last_time(rule: Rule, now: datetime) -> datetime:
    return next(found for found in _times(rule, now, -DAY) if found <= now)


def next_time(rule: Rule, now: datetime) -> datetime:
    return next(found for found in _times(rule, now, DAY) if found > now)


def began(rule: Rule, snapshot: Snapshot) -> datetime:
    """Returns when the rule started for this user. Earlier occasions do not count as missed."""
    records = snapshot.context.records
    if since := records.occasions.claimed(rule.name, [BEGINNING]).get(BEGINNING):
        return since
    if rule.origin == "built_in":
        return snapshot.since
    with records.transaction():
        records.occasions.claim(rule.name, BEGINNING, snapshot.now)
    return snapshot.now


def _occasions(rule: Rule, snapshot: Snapshot, content: Callable[[Snapshot], Content]) -> Iterator[Occasion]:
    now = snapshot.context.now
    last, coming = last_time(rule, now), next_time(rule, now)
    missed = last >= began(rule, snapshot) and not (rule.same_day_only and snapshot.local(last).date() < now.date())
    day, next_day = (str(snapshot.local(found).date()) for found in (last, coming))
    if missed:
        yield Occasion(day, last, partial(content, snapshot), check_once=True, later=next_day)
    yield Occasion(next_day, coming, partial(content, snapshot), check_once=True)


def _times(rule: Rule, now: datetime, step: timedelta) -> Iterator[datetime]:
    dates = (now.date() + step * days for days in count())
    return (moment(day, rule.at, now) for day in dates if _is_its_day(rule, day))


def _is_its_day(rule: Rule, day: date) -> bool:
    in_the_month = not rule.day_of_month or day.day == min(rule.day_of_month, monthrange(day.year, day.month)[1])
    return in_the_month and WEEKDAYS[day.weekday()] in (rule.days or WEEKDAYS)


def _day_content(rule: Rule, snapshot: Snapshot) -> Content:
    """It has the birthdays of the days before the next one too, so that Friday's has those of the weekend."""
    now = snapshot.context.now
    ahead = snapshot.events.between(now, datetime.combine(now.date() + DAY, time(), now.tzinfo))
    pressing = snapshot.context.records.tasks.due(None, now.date())
    due = [task for task in pressing if task.due_date == now.date() and not (task.kind and is_overdue(task, now))]
    overdue = [task for task in pressing if task.due_date != now.date() and not task.kind]
    lines = [say("events"), *(f"• {events.line(event, now, on=now.date())}" for event in ahead)] if ahead else []
    until = datetime.combine(min(snapshot.local(next_time(rule, now)).date(), now.date() + WEEK), time(), now.tzinfo)
    lines = birthday_lines(birthdays_between(now, until, snapshot.context, ahead), now, now.date()) + lines
    lines += _sections(now, due=due, overdue=overdue)
    if not lines and (waiting := sum(task.is_open for task in snapshot.tasks)):
        lines = [say("clear_day", count=waiting)]
    summary = "\n".join([say("briefing", weekday=f"{now:%A}"), *lines, *snapshot.events.warnings]) if lines else ""
    return Content(summary, _facts(events=ahead, due=due, overdue=overdue))


def _week_content(snapshot: Snapshot) -> Content:
    now, habits = snapshot.context.now, _habits(snapshot)
    completed = [
        task for task in snapshot.tasks if task.completed_at and task.completed_at > now - WEEK and not task.kind
    ]
    waiting = [task for task in snapshot.tasks if task.is_open]
    overdue = [task for task in waiting if is_overdue(task, now)]
    upcoming = [
        task for task in snapshot.context.records.tasks.due(now.date(), now.date() + WEEK) if task not in overdue
    ]
    lines = [say("review", completed=len(completed), waiting=len(waiting))] if completed or waiting or habits else []
    lines += _sections(now, overdue=overdue, upcoming=upcoming)
    lines += [say("habits", titles=series([f"'{title}'" for title in habits]), weekday=f"{now:%A}")] if habits else []
    return Content(
        "\n".join(lines), _facts(completed=completed, overdue=overdue, upcoming=upcoming) | {"habits": habits}
    )


def _habits(snapshot: Snapshot) -> list[str]:
    """Returns the titles that the user added on this weekday in most recent weeks, and that are not open now."""
    today = snapshot.context.now.date()
    weeks_back = {today - WEEK * weeks for weeks in range(1, HABIT_WEEKS + 1)}
    alike: dict[str, list[Task]] = defaultdict(list)
    for task in [task for task in snapshot.tasks if not task.kind]:
        alike[task.title.casefold()].append(task)
    habits = []
    for tasks in alike.values():
        added = {snapshot.local(task.created_at).date() for task in tasks}
        if len(added & weeks_back) >= HABIT_TIMES and today not in added and not any(task.is_open for task in tasks):
            habits.append(tasks[-1].title)
    return habits


def _sections(now: datetime, **sections: list[Task]) -> list[str]:
    return [f"{say(name)}\n{bullets(tasks, now)}" for name, tasks in sections.items() if tasks]


def _facts(**lists: Sequence[Task | Event]) -> dict[str, Any]:
    return {name: [thing.model_dump(mode="json") for thing in things] for name, things in lists.items()}


def changes(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    if rule.change == "task_completed":
        since = max(began(rule, snapshot), snapshot.now - KEPT)
        for task in snapshot.tasks:
            if task.completed_at and task.completed_at >= since:
                yield Occasion(
                    f"task:{task.id}", task.completed_at, partial(task_content, "task_completed", task, snapshot)
                )
    else:
        for arrival in snapshot.context.records.arrivals.since(max(began(rule, snapshot), snapshot.now - KEPT)):
            summary = say("important_mail" if arrival.mail["important"] else "mail", **arrival.mail).strip()
            yield Occasion(arrival.key, arrival.at, partial(Content, summary, {"mail": arrival.mail}), check_once=True)


def needs(rule: Rule, snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields an occasion for each open task with no date, `after_days` after it was added."""
    for task in snapshot.tasks:
        if task.is_open and not (task.due_date or task.paused_from):
            subject, moment = f"task:{task.id}", task.created_at + timedelta(days=rule.after_days)
            yield Occasion(subject, moment, partial(task_content, "need", task, snapshot), subject)


TRIGGERS: dict[Trigger, Callable[[Rule, Snapshot], Iterator[Occasion]]] = {
    "time_based": days,
    "pattern_match": patterns,
    "deadline_approaching": deadlines.deadlines,
    "calendar_event": deadlines.starts,
    "context_change": changes,
    "inferred_need": needs,
}
