"""Picks events by words, people, place, time and position. Reading, changing and deleting all use it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from typing import TypeVar

from gofer import matching
from gofer.actions.tool import Context
from gofer.dialogue.entities import Reference
from gofer.nlu.grammars.references import telling_words
from gofer.schemas import Event, Person
from tools.calendar.occurrences import is_over, later, starting, utc
from tools.calendar.repository import YEAR, EventRepository
from tools.calendar.sources import BEHIND
from tools.calendar.timing import DAY, MINUTE, local
from tools.people.search import names_in, people_called, words_for

T = TypeVar("T")

SOON = 60 * DAY
"""How far ahead a search looks first. The index covers it."""
MAX_TITLE_MATCHES = 50


@dataclass(frozen=True)
class Selector:
    reference: Reference = field(default_factory=Reference)
    people: Sequence[str] = ()
    place: str = ""
    period: tuple[datetime, datetime] | None = None
    hours: Sequence[time] = ()
    """The times at which it may start, on whichever day comes first: "my 2pm"."""
    reading: bool = False
    """The events are only shown, so past ones are welcome."""

    @property
    def words(self) -> str:
        return self.reference.text if self.reference.by_name else ""

    @property
    def positions(self) -> list[int | str]:
        return [self.reference.position] if self.reference.position else [*self.reference.positions]

    @property
    def takes_all(self) -> bool:
        return self.reference.every or self.reference.everything or self.reference.plural

    def select(self, repository: EventRepository, context: Context) -> list[Event]:
        """The matching occurrences, in order of time."""
        events = self._during(repository, context) if self.period else self._nearest(repository, context)
        # "All hands" and "First aid" may be titles.
        whole = self.reference.whole
        if telling_words(self.words) and (titled := [one for one in events if _has_words(one.title, whole)]):
            plain = replace(self, reference=Reference(text=whole))
            return plain.narrowed(titled, context)
        return self.narrowed(events, context)

    def fitting(self, events: Sequence[Event], context: Context) -> list[Event]:
        """Those with the right people, place, hour and words."""
        events = events_with(self.people, events, context.records.people.all()) if self.people else events
        if self.place:
            events = [one for one in events if _has_words(f"{one.location or ''} {one.title}", self.place)]
        if self.hours:
            events = [one for one in events if one.start.time() in self.hours and not one.all_day]
        # In "my next meeting" and "all meetings", the noun stands for any event, whatever its title.
        if not telling_words(self.words) and (self.positions or self.takes_all or (self.reading and self.period)):
            return list(events)
        return _best(self.words, events, lambda one: one.title) or [
            one for one in events if _has_words(_all_words(one), telling_words(self.words))
        ]

    def narrowed(self, events: list[Event], context: Context) -> list[Event]:
        """Applies the position, or else prefers upcoming events to past ones."""
        coming = [event for event in events if not is_over(event, context.now)]
        if self.reference.upcoming:
            events = coming
        if self.hours and not self.takes_all:
            events = coming = _first_day(coming or events)
        if self.positions == ["next"]:
            return [_next(coming, context)] if coming else []
        if not self.positions:
            return events if self.reading and self.period else coming or events
        if not self.period:  # "my last meeting" is of the nearest day, and "my last lesson" of all that are to come
            events = (coming or events) if telling_words(self.words) or self.people else _first_day(coming or events)
        timed = [event for event in events if not event.all_day] or events
        places = [place for place in self.positions if isinstance(place, int) and abs(place) <= len(timed)]
        return [timed[place - (place > 0)] for place in places] if len(places) == len(self.positions) else []

    def _during(self, repository: EventRepository, context: Context) -> list[Event]:
        assert self.period
        start, end = self.period
        events = self.fitting(repository.between(start, max(end, later(start, MINUTE), key=utc)), context)
        if self.reading or start.time() == time():
            return events
        # "After 1pm" and "my 2pm" are not about what began earlier and is still going on, unless nothing else is.
        return [event for event in events if utc(event.start) >= utc(start)] or ([] if self.takes_all else events)

    def _nearest(self, repository: EventRepository, context: Context) -> list[Event]:
        """Searches upcoming events, then those beyond the index, then past ones."""
        now, today = context.now, local(context.now.date(), context.now.tzinfo)
        if self.reading and self.positions == [-1] and (telling_words(self.words) or self.people):
            recent = self.fitting(repository.between(today - SOON, now), context)
            if past := [event for event in recent if is_over(event, now)]:
                return past
        soon = self.fitting(repository.between(today, today + SOON), context)
        if soon and not (self.reading and all(is_over(event, now) for event in soon)):
            return soon
        if telling_words(self.words):
            further = _titled(self.words, repository)
        else:
            further = repository.between(today, today + YEAR) if self.reading else []
        others = self.fitting(further, context)
        return [event for event in others if self.reading or event.end > today - BEHIND] or soon


def events_with(names: Sequence[str], events: Sequence[Event], people: Sequence[Person]) -> list[Event]:
    """The events that involve every one of these people, as a guest or by name in the title."""
    for name in names:
        addresses = {name.casefold(), *(one.email.casefold() for one in people_called(name, people) if one.email)}
        titles = texts_naming(name, {event.title for event in events}, people)
        events = [
            event
            for event in events
            if event.title in titles or not addresses.isdisjoint(map(str.casefold, event.attendees))
        ]
    return list(events)


def texts_naming(name: str, texts: Iterable[str], people: Sequence[Person]) -> set[str]:
    """The texts that name this person. Only contacts who share a word with the name can be taken for them."""
    words, known = words_for(name, people), people_called(name, people)
    alike = [one for one in people if one in known or not words.isdisjoint(matching.plain_words(one.name))]
    return {text for text in texts if not words.isdisjoint(matching.plain_words(text)) and names_in(text, name, alike)}


def _next(events: Sequence[Event], context: Context) -> Event:
    """The first timed event that has not started, or else the first event."""
    return next((event for event in events if utc(event.start) >= utc(context.now) and not event.all_day), events[0])


def _first_day(events: list[Event]) -> list[Event]:
    return [event for event in events if event.start.date() == events[0].start.date()]


def _all_words(event: Event) -> str:
    return " ".join([event.title, event.location or "", *(guest.partition("@")[0] for guest in event.attendees)])


def _has_words(text: str, words: str) -> bool:
    return bool(words) and matching.fit(words, text) >= matching.Fit.WORDS


def _titled(said: str, repository: EventRepository) -> list[Event]:
    """Events with such a title, however far off, each by its next occurrence or else its last."""
    titled = sorted(_best(said, list(repository.titles().items()), lambda pair: pair[1]))[-MAX_TITLE_MATCHES:]
    found = [target.event for number, _ in titled if (target := repository.target(str(number)))]
    return sorted(found, key=starting)


def _best(said: str, things: Sequence[T], title: Callable[[T], str]) -> list[T]:
    """The best title matches. Words such as "my meeting" match everything if no title has them."""
    if found := said.strip() and matching.best(said, things, title):
        return found
    if not (telling := telling_words(said)):
        return list(things)
    # "My yoga classes" is the event called Yoga, but "the budget meeting" is not the one called Meeting.
    within = [one for one in things if telling_words(title(one)) and _has_words(said, title(one))]
    return matching.best(telling, things, title) or within
