"""The tool that lists and searches events."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Line, Listed
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present, spell
from gofer.schemas import Event
from tools.calendar import replies
from tools.calendar.birthdays import Birthday, birthday_lines, birthdays_between
from tools.calendar.fields import NOUNS, EventId, fill_time_range, one_target, set_by_fill
from tools.calendar.occurrences import is_over, series_number, starting
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository
from tools.calendar.search import find_events, near_misses
from tools.calendar.selector import SOON, Selector
from tools.calendar.timing import DAY, Moment, span
from tools.people.search import spoken

PAGE, LATER_DATES = 25, 3
REST_OF_A_WEEK = 6 * DAY


def _keyword(entity: Entity, present: Present) -> str | None:
    reference = entity.reference
    return entity.text if reference and (reference.by_name or reference.position or reference.positions) else None


class TimeRange(Input):
    start: Annotated[Moment | None, Slot("when", say("ask_which_day"), read=set_by_fill, about="a day")] = None
    end: Moment | None = None

    def bounds(self, context: Context, otherwise: timedelta) -> tuple[datetime, datetime]:
        """The range to read. The default start is today, lasting `otherwise`; the default end is the start's day."""
        start = self.start or context.now.date()
        last = (start.date() if isinstance(start, datetime) else start) + (timedelta() if self.start else otherwise)
        return span(start, self.end or last, context.now.tzinfo)


class EventQuery(TimeRange):
    keyword: Annotated[Line | None, Slot("target", read=_keyword, fits=lambda _: True)] = None
    people: Annotated[Listed[Line], Slot("person", many=True)] = []
    location: Annotated[Line | None, Slot("location")] = None
    event_ids: Annotated[Listed[EventId], Field(description="these events, in place of a search"), Slot("shown")] = []
    page: Annotated[int, Field(ge=1, lt=2**31)] = 1

    @property
    def is_search(self) -> bool:
        """Whether the query looks for a particular event and not for the events of a period."""
        return bool(self.event_ids or (not self.start and (self.keyword or self.people or self.location)))

    @property
    def reference(self) -> Reference:
        reference = references.read_target(self.keyword or "")
        return reference if reference.whole or reference.positions else Reference(text=self.keyword or "")


class EventPage(BaseModel):
    events: list[Event]
    first: int
    total: int
    start: datetime
    end: datetime
    warnings: list[str]
    birthdays: list[Birthday] = []
    closest: list[Event] = []
    """The one that may be meant, if none fits."""
    guests_and_note: list[str] = []
    later: list[datetime] = []
    """The starts of the next occurrences, if a search found one series."""
    last_day: date | None = None
    beyond: Event | None = None
    """The next event after the period, if the user named none."""


class ListEvents(Tool[EventQuery, EventPage]):
    """Show the calendar's events for a day or a period, or find one by its title or guests."""

    name = "calendar.list_events"
    purpose = say("purpose_list")
    input = EventQuery
    output = EventPage
    category = "query"
    reads_only = searches = True
    nouns = NOUNS

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        entities = one_target(entities)
        super().fill(draft, entities, present)
        fill_time_range(draft, entities, present)
        draft.clear("event_ids")
        pointers = [one.reference for one in with_role(entities, "target") if one.reference and _points(one.reference)]
        if any(one.pronoun for one in pointers) or not with_role(entities, "when", "person", "location"):
            draft.lookups += [Lookup(slot="event_ids", reference=reference) for reference in pointers]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """With nothing to point at, the query goes on as a plain one."""
        return Found(items=find_events(lookup, "one", focus, context, "").items, together=True)

    def run(self, args: EventQuery, context: Context) -> Done[EventPage]:
        from tools.calendar import ical

        repository = EventRepository(context)
        start, end = args.bounds(context, SOON if args.is_search else REST_OF_A_WEEK)
        period, near, later = None if args.is_search else (start, end), list[Event](), list[datetime]()
        if args.event_ids:
            events = [target.event for name in args.event_ids if (target := repository.target(name))]
        else:
            selector = Selector(args.reference, args.people, args.location or "", period, reading=True)
            events = selector.select(repository, context)
            if period and not (events or args.start or args.end):  # an empty week does not mean that nothing is coming
                events = replace(selector, period=(start, start + SOON)).select(repository, context)
                end = start + SOON if events else end
            found, events = events, events if period else _search_results(events, context)
            later = [one.start for one in found if len(events) == 1 and one.start > events[0].start][:LATER_DATES]
            near = [] if events else near_misses(selector, repository, context)[:1]
        skipped = (args.page - 1) * PAGE
        page = {"events": events[skipped : skipped + PAGE], "first": skipped + 1, "total": len(events), "later": later}
        is_whole = not (args.is_search or args.keyword or args.people or args.location or skipped)
        birthdays = birthdays_between(start, end, context, events) if is_whole else []
        page["last_day"] = repository.last_day(events[0]) if args.is_search and len(events) == 1 else None
        page["beyond"] = repository.first_after(end, events) if is_whole and not (args.start or args.end) else None
        if len(events) == 1 and (start == end or not is_whole) and (target := repository.target(events[0].id)):
            facts = {"guests": series(events[0].attendees), "note": ical.description(target.series.ical, target.key)}
            page["guests_and_note"] = [say(name, **facts) for name, fact in facts.items() if fact]
        return Done(
            EventPage(**page, start=start, end=end, warnings=repository.warnings, birthdays=birthdays, closest=near)
        )

    def report(self, args: EventQuery, output: EventPage, context: Context) -> str:
        now, words = context.now, args.reference.text
        day = None if args.is_search else replies.single_day(output.start, output.end, now)
        if args.is_search and output.total == len(output.events) == 1:
            (event,) = output.events
            sentence = "it_was" if is_over(event, now) else "next_is" if args.reference.position == "next" else "it_is"
            told = say(sentence, title=event.title, details=replies.details(event, now, series=True))
            days = series([spell(start.date(), None, now.date()) for start in output.later])
            told += f" {say('later_dates', days=days)}" if days else ""
            told += f" {say('last_date', day=spell(output.last_day, None, now.date()))}" if output.last_day else ""
            return "\n".join([told, *output.guests_and_note, *output.warnings])
        lines = birthday_lines(output.birthdays, now, day) + [
            f"{n}. {replies.line(event, now, series=args.is_search, on=day)}"
            for n, event in enumerate(output.events, output.first)
        ]
        facts = {
            "called": say("called", said=words) if args.reference.by_name and references.telling_words(words) else "",
            "who": say("with", who=series([spoken(name) for name in args.people])) if args.people else "",
            "when": say("for", when=replies.period(output.start, output.end, now)),
        }
        facts["who"] += f" {say('at', place=args.location)}" if args.location else ""
        heading = ("found" if args.is_search else "listed") + ("" if lines else "_none")
        lines += [say("closest", event=replies.line(one, now)) for one in output.closest]
        lines += [say("beyond", event=replies.line(output.beyond, now))] if output.beyond else []
        return "\n".join([say(heading, **facts), *lines, *output.guests_and_note, *output.warnings])

    def shows(self, args: EventQuery, output: EventPage, context: Context) -> Shown:
        items, following = [replies.item(event, context.now) for event in output.events], args.page + 1
        more = Offer(
            question=say("offer_more"), job=self.name, values=args.model_dump(mode="json") | {"page": following}
        )
        is_missing = not items and references.telling_words(args.reference.text)  # "it" is then not the thing before
        return Shown(
            mentioned=[replies.item(one, context.now) for one in output.closest]
            if is_missing
            else replies.in_focus(items),
            listed=None if args.event_ids and len(items) == 1 else dict(enumerate(items, output.first)),
            offer=more if output.first + PAGE <= output.total else None,
        )


def _points(reference: Reference) -> bool:
    """Whether it is about what was just shown: "it", "the second one", "that meeting"."""
    if reference.by_name:
        return references.is_demonstrative(reference.text)
    return bool(reference.text) and not reference.everything


def _search_results(found: list[Event], context: Context) -> list[Event]:
    """Upcoming matches, one for each series, or else the most recent past match."""
    if all(is_over(event, context.now) for event in found):
        return found[-1:]
    firsts = {series_number(event.id): event for event in reversed(found)}
    return sorted(firsts.values(), key=starting)
