"""The tool that checks whether a time is free and finds free slots."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from itertools import combinations
from typing import Annotated, get_args

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Tool
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Proposal, Shown, Slot
from gofer.fields import Line
from gofer.memory.preferences import usual_length
from gofer.nlu.grammars.dates import Present
from gofer.schemas import Event, Person
from gofer.settings import Weekday
from tools.calendar import replies
from tools.calendar.fields import Guests, fill_time_range, fill_topic, when_of
from tools.calendar.occurrences import elapsed, overlaps, utc
from tools.calendar.query import REST_OF_A_WEEK, TimeRange
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository
from tools.calendar.search import find_guest
from tools.calendar.sources import subscription
from tools.calendar.timing import DAY, Length, lasting
from tools.people.search import people_called

Gap = tuple[datetime, datetime]
"""In UTC, so that its length is real where the clocks change."""
STEP = timedelta(minutes=15)
MAX_SLOTS = 5
MAX_CONFLICTS = 25
EARLIEST = 6
SHORTEST = timedelta(minutes=30)


def daily_hours(start: datetime, end: datetime, opens: time, closes: time, weekdays: set[int]) -> Iterator[Gap]:
    day = start.date()
    while day <= end.date():
        hours = (
            max(utc(start), utc(datetime.combine(day, opens, start.tzinfo))),
            min(utc(end), utc(datetime.combine(day, closes, start.tzinfo))),
        )
        if day.weekday() in weekdays and hours[0] < hours[1]:
            yield hours
        day += DAY


def free(hours: Sequence[Gap], busy: Sequence[Event], at_least: timedelta) -> list[Gap]:
    gaps, taken = [], sorted((utc(event.start), utc(event.end)) for event in busy)
    for start, end in hours:
        for begins, ends in [(begins, ends) for begins, ends in taken if begins < end and ends > start]:
            gaps.append((start, begins))
            start = max(start, ends)
        gaps.append((start, end))
    return [(_round_up(start), end) for start, end in gaps if end - _round_up(start) >= at_least]


def spread(gaps: Sequence[Gap], count: int, zone: tzinfo | None) -> list[Gap]:
    """Picks up to `count` gaps, one from each day before a second from any."""
    firsts = {start.astimezone(zone).date(): (start, end) for start, end in reversed(gaps)}
    firsts_before_the_rest = sorted(gaps, key=lambda gap: gap not in firsts.values())
    return sorted(firsts_before_the_rest[:count])


def _round_up(moment: datetime) -> datetime:
    return moment + (moment.replace(minute=0, second=0, microsecond=0) - moment) % STEP


class Search(TimeRange):
    duration: Length | None = None
    people: Annotated[Guests, Slot("person", say("ask_guests"), many=True, finds=True)] = []
    title: Annotated[Line | None, Slot("title")] = None
    """The title for the event, if the user picks one of the slots."""


class FreeSlot(BaseModel):
    start: datetime
    end: datetime


class Availability(BaseModel):
    start: datetime
    end: datetime
    exact: bool
    """Whether the question was about one particular time and not a range to search."""
    conflicts: list[Event]
    """The user's own. Other people's events are never shown."""
    others_busy: list[str]
    slots: list[FreeSlot]
    checked: list[str]
    unchecked: list[str]
    """People with no calendar address."""
    unreadable: list[str]
    warnings: list[str]


class CheckAvailability(Tool[Search, Availability]):
    """Say whether a time is free, or find free slots in working hours, alone or with other people."""

    name = "calendar.check_availability"
    purpose = say("purpose_availability")
    example = say("example_availability")
    input = Search
    output = Availability
    category = "query"
    reads_only = True
    extra_roles = ("subject",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if (when := when_of(entities)) and when.duration and when.duration < DAY:
            draft.put("duration", when.duration.total_seconds())
        if when and (when.date or when.time or when.part_starts or when.part_ends):
            fill_time_range(draft, entities, present)
        fill_topic(draft, entities)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return find_guest(lookup, focus, context)

    def run(self, args: Search, context: Context) -> Done[Availability]:
        start, end = args.bounds(context, REST_OF_A_WEEK)
        usual = usual_length(context).length
        if isinstance(args.start, datetime) and args.end in (None, args.start):
            end = lasting(start, args.duration or usual).end
        timed = isinstance(args.start, datetime) and end - start <= DAY
        exact = isinstance(args.start, datetime) and elapsed(start, end) <= (args.duration or 2 * usual)

        mine = EventRepository(context)
        theirs, unchecked = _guest_calendars(args.people, context)
        busy = {name: _busy(repository, start, end) for name, repository in theirs.items() if not repository.is_unread}
        conflicts = _busy(mine, start, end)
        taken = [*conflicts, *(event for events in busy.values() for event in events)]
        at_least = args.duration or (usual if args.people else min(usual, SHORTEST))
        hours = [] if exact else _hours(max(start, context.now, key=utc), end, context, as_given=timed)
        zone = context.now.tzinfo
        found = spread(free(hours, taken, at_least), MAX_SLOTS, zone)
        about_them = [
            say("theirs", name=name, warning=text)
            for name, repository in theirs.items()
            for text in repository.warnings
        ]
        answer = Availability(
            start=start,
            end=end,
            exact=exact,
            conflicts=conflicts[:MAX_CONFLICTS],
            others_busy=[name for name, events in busy.items() if events],
            slots=[FreeSlot(start=opens.astimezone(zone), end=closes.astimezone(zone)) for opens, closes in found],
            checked=list(busy),
            unchecked=unchecked,
            unreadable=[name for name in theirs if name not in busy],
            warnings=mine.warnings + about_them,
        )
        return Done(answer)

    def report(self, args: Search, output: Availability, context: Context) -> str:
        lines = _exact_time_lines(output, context) if output.exact else _free_slot_lines(output, context)
        if output.unchecked:
            lines.append(say("also_unchecked" if output.checked else "unchecked", who=series(output.unchecked, "or")))
        if output.unreadable:
            lines.append(say("unreadable", who=series(output.unreadable, "or")))
        return "\n".join([*lines, *output.warnings])

    def shows(self, args: Search, output: Availability, context: Context) -> Shown:
        in_the_way = [replies.item(event, context.now) for event in output.conflicts]
        if not output.slots:
            return Shown(mentioned=replies.in_focus(in_the_way), listed=dict(enumerate(in_the_way, 1)) or None)
        length = args.duration or usual_length(context).length
        starts = [
            {"start": slot.start.isoformat(), "duration": min(length, elapsed(slot.start, slot.end)).total_seconds()}
            for slot in output.slots
        ]
        day = output.slots[0].start.astimezone(context.now.tzinfo).date().isoformat()
        values = {"start": day, "all_day": False, "duration": length.total_seconds(), "attendees": args.people}
        draft = Draft(job="calendar.create_event", values=values | ({"title": args.title} if args.title else {}))
        people = context.records.people.all()
        draft.labels = {guest: _name(guest, people) for guest in args.people}
        return Shown(proposal=Proposal(say("propose"), draft, dict(zip(_labels(output, context), starts, strict=True))))


def _exact_time_lines(output: Availability, context: Context) -> list[str]:
    when = replies.period(output.start, output.end, context.now)
    if not output.conflicts and not output.others_busy:
        return [say("free", who=_who(output), when=when)]
    lines = [say("free", who=say("you"), when=when)]
    if output.conflicts:
        lines = [say("busy", when=when), *_conflict_lines(output, context)]
    if output.others_busy:
        lines.append(say("they_are_busy", count=len(output.others_busy), who=series(output.others_busy)))
    return lines


def _free_slot_lines(output: Availability, context: Context) -> list[str]:
    when, day = replies.period(output.start, output.end, context.now), _day(output, context)
    lines = [
        say("overlap", title=one.title, other=other.title, when=replies.when(one, context.now))
        for other, one in combinations(output.conflicts, 2)
        if not (one.all_day or other.all_day) and overlaps(one, other.start, other.end)
    ][: replies.MAX_CLASHES]
    lines += [say("slots" if output.slots else "no_slots", who=_who(output), when=when)]
    lines += [f"{number}. {label}" for number, label in enumerate(_labels(output, context), 1)]
    if booked := [event for event in output.conflicts if day or event.all_day or not output.slots]:
        lines += [say("booked"), *_conflict_lines(output.model_copy(update={"conflicts": booked}), context)]
    return lines


def _who(output: Availability) -> str:
    return series([say("you"), *output.checked])


def _conflict_lines(output: Availability, context: Context) -> list[str]:
    return [f"• {replies.line(event, context.now, on=_day(output, context))}" for event in output.conflicts]


def _day(output: Availability, context: Context) -> date | None:
    return replies.single_day(output.start, output.end, context.now)


def _busy(repository: EventRepository, start: datetime, end: datetime) -> list[Event]:
    return [event for event in repository.between(start, end) if event.busy]


def _guest_calendars(guests: Sequence[str], context: Context) -> tuple[dict[str, EventRepository], list[str]]:
    """Returns the guests' calendars by name, and the names of guests with no calendar address."""
    repositories, unchecked = {}, []
    people = context.records.people.all() if guests else []
    for guest in guests:
        known = people_called(guest, people)
        if len(known) == 1 and known[0].calendar_url:
            source = subscription(known[0].calendar_url, context)
            repositories[guest if known[0].name in repositories else known[0].name] = EventRepository(context, [source])
        else:
            unchecked.append(_name(guest, known))
    return repositories, unchecked


def _name(guest: str, people: Sequence[Person]) -> str:
    known = people_called(guest, people)
    return known[0].name if len(known) == 1 else guest


def _hours(start: datetime, end: datetime, context: Context, *, as_given: bool) -> list[Gap]:
    """Working hours, unless the user named the hours, or asked only about days off or the evening that is left."""
    settings, every_day = context.settings, set(range(7))
    any_hour = (time.min, time(23, 59), every_day)
    work_days = {get_args(Weekday).index(day) for day in settings.work_days}
    working = [(settings.work_starts, settings.work_ends, days) for days in (work_days, every_day)]
    if as_given and start.hour < EARLIEST and end > start.replace(hour=settings.work_starts.hour) + SHORTEST:
        start = datetime.combine(start.date(), settings.work_starts, start.tzinfo)  # "in the morning" is not at dawn
    tries = (list(daily_hours(start, end, *hours)) for hours in ([] if as_given else working) + [any_hour])
    return next((hours for hours in tries if hours), [])


def _labels(output: Availability, context: Context) -> list[str]:
    return [replies.period(slot.start, slot.end, context.now, on=_day(output, context)) for slot in output.slots]
