"""Stores events as iCalendar text, with an index of their occurrences that can be rebuilt from it."""

from collections.abc import Collection, Sequence
from datetime import datetime

import sqlalchemy as sa
from pydantic import BaseModel

from gofer.schemas import Event
from gofer.store.rows import OWNER, NumberedRows, Rows, prepared
from gofer.store.tables import calendars, events, occurrences

_FIRST, _LAST = (sa.bindparam(name, type_=occurrences.c.start.type) for name in ("first", "last"))
_ZONE = sa.bindparam("wanted", type_=events.c.zone.type)
_TOUCHING = prepared(
    occurrences,
    occurrences.c.end >= _FIRST,
    occurrences.c.start < _LAST,
    (occurrences.c.end > _FIRST) | (occurrences.c.start == _FIRST),
)
_BEYOND = events.c.indexed_until.is_not(None) & ((events.c.indexed_until < _LAST) | (events.c.indexed_from > _FIRST))
_WANTING = (_BEYOND, events.c.zone < _ZONE, events.c.zone > _ZONE)  # three index ranges, where an OR would scan
_UNINDEXED = prepared(
    events, events.c.id.in_(sa.union(*(sa.select(events.c.id).where(events.c.user == OWNER, one) for one in _WANTING)))
)


class Series(BaseModel):
    """Everything under one UID: a single event, or a repeating one with its exceptions and overrides."""

    id: int
    calendar: str
    href: str
    version: str = ""
    ical: str
    title: str = ""
    zone: str = ""
    """The zone in which its floating times and whole days were indexed."""
    indexed_from: datetime | None = None
    indexed_until: datetime | None = None
    """None if it does not repeat, and so is indexed whole."""

    def is_indexed(self, start: datetime, end: datetime) -> bool:
        return (self.indexed_from or start) <= start and end <= (self.indexed_until or end)


class Events(NumberedRows[Series]):
    table = events
    model = Series

    def keep(self, *batch: tuple[Series, Sequence[Event]]) -> None:
        """Stores each series with its occurrences, replacing what was stored under its id."""
        numbers = [series.id for series, _ in batch]
        self._delete(events.c.id.in_(numbers))
        self._connection.execute(occurrences.delete().where(self._indexed(occurrences.c.event.in_(numbers))))
        wholes = [series.model_dump() for series, _ in batch]
        parts = {
            event.id: event.model_dump(exclude={"id"})
            | {"event": series.id, "calendar": series.calendar, "key": event.id}
            for series, index in batch
            for event in index
        }
        for table, rows in ((events, wholes), (occurrences, list(parts.values()))):
            if rows:
                self._connection.execute(table.insert(), [row | {"user": self._user} for row in rows])

    def erase(self, number: int) -> None:
        super().erase(number)
        self._connection.execute(occurrences.delete().where(self._indexed(occurrences.c.event == number)))

    def erase_calendar(self, calendar: str) -> None:
        self._delete(events.c.calendar == calendar)
        self._connection.execute(occurrences.delete().where(self._indexed(occurrences.c.calendar == calendar)))

    def held(self, calendar: str) -> dict[str, tuple[int, str]]:
        """Returns the id and version of each stored event, by href."""
        query = self._query(events.c.calendar == calendar).with_only_columns(
            events.c.href, events.c.id, events.c.version
        )
        return {href: (number, version) for href, number, version in self._connection.execute(query)}

    def at(self, calendar: str, hrefs: Collection[str]) -> dict[str, int]:
        """Returns the ids of the stored events with these hrefs."""
        query = self._query(events.c.calendar == calendar, events.c.href.in_(hrefs))
        return {
            row.href: row.id for row in self._connection.execute(query.with_only_columns(events.c.href, events.c.id))
        }

    def is_current(self, series: Series) -> bool:
        return self._one(id=series.id, ical=series.ical) is not None

    def titles(self, sources: Collection[str]) -> dict[int, str]:
        query = self._query(events.c.calendar.in_(sources)).with_only_columns(events.c.id, events.c.title)
        return {row.id: row.title for row in self._connection.execute(query)}

    def unindexed(self, sources: Collection[str], start: datetime, end: datetime, zone: str) -> list[Series]:
        """Returns the series whose index does not cover this period in this zone."""
        return [one for one in self._load(_UNINDEXED, first=start, last=end, wanted=zone) if one.calendar in sources]

    def between(self, sources: Collection[str], start: datetime, end: datetime) -> list[Event]:
        rows = self._read(_TOUCHING, first=start, last=end)
        return [Event.model_validate({**row, "id": row["key"]}) for row in rows if row["calendar"] in sources]

    def _indexed(self, condition: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
        return (occurrences.c.user == self._user) & condition


class SyncState(BaseModel):
    """The synchronisation state of a remote calendar."""

    key: str
    token: str | None = None
    synced_at: datetime | None = None
    tried_at: datetime | None = None
    tried_in_turn: str | None = None
    trouble: str | None = None
    damaged: int = 0


class Calendars(Rows[SyncState]):
    table = calendars
    model = SyncState

    def get(self, key: str) -> SyncState:
        return self._one(key=key) or SyncState(key=key)

    def put(self, copy: SyncState) -> None:
        self._put({"key": copy.key}, copy)

    def names(self) -> list[str]:
        return [copy.key for copy in self._all()]

    def erase(self, key: str) -> None:
        self._delete(calendars.c.key == key)
