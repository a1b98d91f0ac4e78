"""The agenda tool: events and tasks in one numbered list."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Tool
from gofer.catalogue import Catalogue
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity
from gofer.dialogue.focus import Item
from gofer.dialogue.handler import Shown
from gofer.nlu.grammars.dates import Present
from gofer.schemas import Event, Task
from gofer.store.tasks import Selection
from tools.calendar import replies as events
from tools.calendar.birthdays import Birthday, birthday_lines, birthdays_between
from tools.calendar.fields import fill_time_range
from tools.calendar.query import TimeRange
from tools.calendar.replies import period, single_day
from tools.calendar.repository import EventRepository
from tools.reminders.base import MINUTE, alarm_lines, rounds_ahead
from tools.tasks import replies as tasks

say = Catalogue(__file__)

MOST = 25
"""Lines in a section."""

Sections = dict[str, Sequence[Event | Task]]


def numbered_lines(sections: Sections, totals: dict[str, int], now: datetime, on: date | None = None) -> list[str]:
    told, number = [], 1
    for name, things in sections.items():
        told += [say(name)] if things else []
        for thing in things:
            line = events.line(thing, now, on=on) if isinstance(thing, Event) else tasks.line(thing, now)
            told.append(f"{number}. {line}")
            number += 1
        told += [say("and_more", count=totals[name] - len(things))] if totals[name] > len(things) else []
    return told


def listed_items(sections: Sections, now: datetime) -> list[Item]:
    things = [thing for section in sections.values() for thing in section]
    return [events.item(thing, now) if isinstance(thing, Event) else tasks.item(thing, now) for thing in things]


class Day(BaseModel):
    start: datetime
    end: datetime
    events: list[Event]
    due: list[Task]
    overdue: list[Task]
    totals: dict[str, int]
    warnings: list[str]
    birthdays: list[Birthday] = []
    beyond: Event | None = None
    """The next event, if the user named no day and today has none."""

    @property
    def sections(self) -> Sections:
        return {"events": self.events, "due": self.due, "overdue": self.overdue}


class Agenda(Tool[TimeRange, Day]):
    """Show a day or a period whole: its events, the tasks due, and what is overdue."""

    name = "agenda"
    purpose = say("purpose_agenda")
    example = say("example_agenda")
    input = TimeRange
    output = Day
    category = "query"
    reads_only = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        fill_time_range(draft, entities, present)

    def run(self, args: TimeRange, context: Context) -> Done[Day]:
        repository, now, (start, end) = EventRepository(context), context.now, args.bounds(context, timedelta())
        until = max(end, start + timedelta(minutes=1))
        first, last = start.date(), (until - timedelta(seconds=1)).date()
        current = first <= now.date() <= last
        tasks, events = context.records.tasks, repository.between(start, until)
        lists = {
            "due": Selection(status="pending", due_from=first, due_to=last, not_late_at=now if current else None),
            "overdue": Selection(status="pending", late_at=now, ids=None if current else []),
        }
        totals = {"events": len(events)} | {name: tasks.count(which).total for name, which in lists.items()}
        due = tasks.page(lists["due"], "due_date", MOST)
        if rounds := rounds_ahead(first, last, context):
            due = sorted([*due, *rounds], key=lambda task: (task.due_date, task.due_time or time.max))[:MOST]
            totals["due"] += len(rounds)
        # Paged apart, so that a backlog cannot crowd out what fell due earlier today.
        backlog = replace(lists["overdue"], due_to=now.date() - timedelta(days=1))
        todays = replace(lists["overdue"], due_from=now.date())
        overdue = [task for which in (backlog, todays) for task in tasks.page(which, "due_date", MOST)]
        return Done(
            Day(
                start=start,
                end=end,
                events=events[:MOST],
                due=due,
                overdue=overdue,
                totals=totals,
                warnings=repository.warnings,
                birthdays=birthdays_between(start, end, context, events),
                beyond=None if events or args.start or args.end else repository.first_after(end),
            )
        )

    def report(self, args: TimeRange, output: Day, context: Context) -> str:
        day = single_day(output.start, output.end, context.now)
        lines = birthday_lines(output.birthdays, context.now, day)
        lines += numbered_lines(output.sections, output.totals, context.now, day)
        heading = say("agenda" if lines else "nothing_on", when=period(output.start, output.end, context.now))
        if not lines and output.start.date() <= context.now.date() and output.end > context.now:
            coming = EventRepository(context).between(output.end, output.end + timedelta(days=31))
            lines += [say("next_up", thing=events.line(one, context.now)) for one in coming[:1]]
        lines += alarm_lines(lambda _, on: output.start.date() <= on <= (output.end - MINUTE).date(), context)
        lines += [events.say("beyond", event=events.line(output.beyond, context.now))] if output.beyond else []
        return "\n".join([heading, *lines, *output.warnings])

    def shows(self, args: TimeRange, output: Day, context: Context) -> Shown:
        items = listed_items(output.sections, context.now)
        return Shown(mentioned=events.in_focus(items), listed=dict(enumerate(items, 1)))
