"""Reads events from all of a user's calendars, and writes a series to the calendar that holds it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from gofer.actions.tool import Context
from gofer.errors import ToolError
from gofer.schemas import Event
from gofer.store.events import Series
from tools.calendar.occurrences import overlaps, series_number, utc
from tools.calendar.remote import Account, CalDav, Feed, Resource
from tools.calendar.replies import say
from tools.calendar.sources import AHEAD, BEHIND, Source, indexed, own_sources, refresh

YEAR, LAST_YEAR = timedelta(days=366), 2999
_ID = re.compile(r"(\d{1,9})(?:@(\d{8}(?:T\d{6}Z?)?))?")


@dataclass(frozen=True)
class Target:
    """The series and the occurrence that an event id refers to."""

    series: Series
    key: str | None
    """Set if it is one occurrence of a repeating series."""
    event: Event
    """That occurrence, or the next one."""


class EventRepository:
    """Covers the user's own calendars unless others are given. Constructing it refreshes the stored copies."""

    def __init__(self, context: Context, sources: Sequence[Source] | None = None, *, to_write: bool = False) -> None:
        self._context, self._events = context, context.records.events
        self._sources = {source.key: source for source in sources or own_sources(context)}
        self._accounts: dict[str, Account] = {}
        self.warnings = [
            warning for source in self._sources.values() for warning in refresh(source, context, to_write=to_write)
        ]

    @property
    def home(self) -> str:
        """The calendar that takes new events."""
        return next(iter(self._sources))

    @property
    def is_unread(self) -> bool:
        """Whether one of its calendars has never been reached."""
        copies = self._context.records.calendars
        return any(source.client and not copies.get(key).synced_at for key, source in self._sources.items())

    def between(self, start: datetime, end: datetime) -> list[Event]:
        zone = self._context.now.tzinfo
        far = self._unindexed_series(start, end)
        found = [
            event for event in self._events.between(self._sources, start, end) if series_number(event.id) not in far
        ]
        found += [event for series in far.values() for event in _expand(series, start, end)]
        for event in found:
            event.start, event.end = event.start.astimezone(zone), event.end.astimezone(zone)
        return sorted(found, key=lambda event: (utc(event.start), not event.all_day, utc(event.end), event.title))

    def clashes(self, times: Sequence[Event], *, but: int | None = None) -> list[Event]:
        """The busy events that overlap any of `times`, which are sorted. One occurrence for each series."""
        if not (times := [event for event in times if not event.all_day]):
            return []
        firsts: dict[int, Event] = {}
        for other in self.between(times[0].start, times[-1].end):
            if other.busy and any(overlaps(other, event.start, event.end) for event in times):
                firsts.setdefault(series_number(other.id), other)
        return [other for number, other in firsts.items() if number != but]

    def first_after(self, moment: datetime, shown: Sequence[Event] = ()) -> Event | None:
        """The next event within a year that belongs to no series on show."""
        known = {series_number(event.id) for event in shown}
        ahead = (one for end in (self._context.now + AHEAD, moment + YEAR) for one in self.between(moment, end))
        return next((one for one in ahead if series_number(one.id) not in known), None)

    def last_day(self, event: Event) -> date | None:
        """The day of the last occurrence, if the event is of a series that ends."""
        from tools.calendar import ical

        target = self.target(event.id) if event.recurrence else None
        if not (target and (last := ical.extent(target.series.ical)[1])) or last.year > LAST_YEAR:
            return None
        end = datetime.combine(last, time.max, self._context.now.tzinfo)
        return max((one.start.date() for one in _expand(target.series, end - YEAR, end)), default=None)

    def titles(self) -> dict[int, str]:
        return self._events.titles(self._sources)

    def target(self, name: str) -> Target | None:
        from tools.calendar import ical

        parts, now = _ID.fullmatch(name), self._context.now
        if not parts or not (series := self._events.get(int(parts[1]))) or series.calendar not in self._sources:
            return None
        try:
            if key := parts[2]:
                event = ical.occurrence(series.id, series.ical, key, now.tzinfo)
            else:
                event = ical.next_occurrence(series.id, series.ical, now)
        except (ValueError, OverflowError):
            return None
        return Target(series, key, event) if event else None

    def is_read_only(self, calendar: str) -> bool:
        return calendar not in self._sources or isinstance(self._sources[calendar].client, Feed)

    def is_remote(self, calendar: str, title: str) -> bool:
        """Raises ToolError if the calendar cannot be written to, so that nobody is asked to approve what must fail."""
        if self.is_read_only(calendar):
            raise ToolError(say("read_only", title=title), "permission")
        source = self._sources[calendar]
        if source.client and (trouble := self._context.records.calendars.get(calendar).trouble):
            raise ToolError(say("not_saved", trouble=trouble), "connection")
        return source.client is not None

    def account(self, calendar: str, *texts: str | None) -> Account:
        """The user's account on a calendar. A CalDAV server is asked once, and only if a series has an organiser."""
        from tools.calendar import ical

        server, email = self._sources[calendar].server, self._context.settings.email_from
        is_needless = isinstance(server, CalDav) and not any(map(ical.has_organiser, texts))
        if server and calendar not in self._accounts and not is_needless:
            self._accounts[calendar] = server.account(email)
        return self._accounts.get(calendar) or Account(email)

    def replace(
        self, old: Series | None, text: str | None, calendar: str, number: int | None = None, *, may_mail: bool = False
    ) -> Series | None:
        """With no text, erases. `number` is the id for a series that is not stored now.

        `may_mail` is for a write of which the user was told that the server writes to others.
        """
        try:
            if text:
                return self._write(old, text, calendar, number, may_mail)
            if old:
                self._erase(old, may_mail)
        except ToolError as error:
            if error.kind == "conflict":  # the copy is out of date, perhaps by a change that its token has passed
                copies = self._context.records.calendars
                with self._context.records.transaction():
                    copies.put(copies.get(calendar).model_copy(update={"token": None}))
            raise
        return None

    def _write(self, old: Series | None, text: str, calendar: str, number: int | None, may_mail: bool) -> Series:
        from tools.calendar import ical

        context, server, uid = self._context, self._sources[calendar].server, ical.uid_of(text)
        text = ical.stamp(text, old.ical if old else None, self.account(calendar, text), context.now)
        stored = Resource(uid, "", text)
        if server:
            stored = server.put(uid, text, _resource(old) if old else None, may_mail=may_mail)
        with context.records.transaction():
            fetched = self._events.at(calendar, [stored.href]).get(stored.href)  # by another thread, just now
            number = old.id if old else fetched or number or self._events.next_id()
            series = Series(id=number, calendar=calendar, href=stored.href, version=stored.version, ical=stored.ical)
            series, index = indexed(series, context.now)
            self._events.keep((series, index))
        return series

    def _erase(self, series: Series, may_mail: bool) -> None:
        if server := self._sources[series.calendar].server:
            server.delete(_resource(series), may_mail=may_mail)
        with self._context.records.transaction():
            self._events.erase(series.id)

    def _unindexed_series(self, start: datetime, end: datetime) -> dict[int, Series]:
        """Rebuilds outdated indexes, and returns the series whose index does not cover this range."""
        now, far = self._context.now, {}
        near = now - BEHIND <= start and end <= now + AHEAD
        for series in self._events.unindexed(self._sources, start, end, str(now.tzinfo)):
            if near or series.zone != str(now.tzinfo):
                series, index = indexed(series, now)
                with self._context.records.transaction():
                    if self._events.is_current(series):
                        self._events.keep((series, index))
            if not series.is_indexed(start, end):
                far[series.id] = series
        return far


def _expand(series: Series, start: datetime, end: datetime) -> list[Event]:
    from tools.calendar import ical

    return ical.expand(series.id, series.ical, start, end)


def _resource(series: Series) -> Resource:
    return Resource(series.href, series.version, series.ical)
