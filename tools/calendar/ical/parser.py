"""Parses a series' iCalendar text and expands it into occurrences."""

import hashlib
import re
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from typing import Any

import icalendar
import recurring_ical_events

from gofer.dates import recurrence
from gofer.fields import flattened, is_address
from gofer.schemas import Event
from tools.calendar.occurrences import elapsed, event_id, is_repeated, later, occurrence_key, starting, touches, utc
from tools.calendar.replies import say

Calendar = Any
Component = Any
Party = Any
"""icalendar's classes are mappings of loosely typed properties; typing them further would only add casts."""

REPETITION = ("RRULE", "RDATE", "EXDATE", "EXRULE")
PARTIES = ("ATTENDEE", "ORGANIZER")
SEARCHED = (timedelta(days=40), timedelta(days=400), timedelta(days=3000))
REMEMBERED = 64
"""A turn previews, runs and checks a change, and looks at the same texts each time."""
SLACK = timedelta(hours=2)
"""The library finds an end by the wall clock, and no change of the clocks is longer than this."""
_SERIES = re.compile(r"^BEGIN:VEVENT(?:(?!^END:VEVENT).)*?^(?:RRULE|RDATE|RECURRENCE-ID)[;:]", re.M | re.S | re.I)
_BOOKKEEPING = ("SEQUENCE", "DTSTAMP", "LAST-MODIFIED", "CREATED")


def parse(ical: str) -> Calendar:
    return icalendar.Calendar.from_ical(ical)


@lru_cache(maxsize=REMEMBERED)
def read(ical: str) -> Calendar:
    """Like `parse`, for a caller that changes nothing: the result is shared."""
    return parse(ical)


def main_of(calendar: Calendar) -> Component:
    """The master, or the first override where an invitation brought no master."""
    return next((one for one in calendar.events if "RECURRENCE-ID" not in one), calendar.events[0])


def overrides(calendar: Calendar) -> dict[str, Component]:
    return {key_of(one["RECURRENCE-ID"].dt): one for one in calendar.events if "RECURRENCE-ID" in one}


def part_for(calendar: Calendar, key: str | None) -> Component:
    """The component that describes an occurrence, or with no key the series."""
    return overrides(calendar).get(key or "") or main_of(calendar)


def key_of(moment: date) -> str:
    if not isinstance(moment, datetime):
        return moment.strftime("%Y%m%d")
    return moment.astimezone(UTC).strftime("%Y%m%dT%H%M%SZ") if moment.tzinfo else moment.strftime("%Y%m%dT%H%M%S")


def moment_of(key: str, calendar: Calendar) -> date:
    """In the form of the master's start, as RFC 5545 wants of RECURRENCE-ID and EXDATE."""
    moment = datetime.fromisoformat(key) if "T" in key else date.fromisoformat(key)
    return on_the_clock_of(main_of(calendar).start, moment)


def on_the_clock_of(first: date, moment: date) -> date:
    zone = getattr(first, "tzinfo", None)
    return moment.astimezone(zone) if zone and isinstance(moment, datetime) and moment.tzinfo else moment


def instance(calendar: Calendar, key: str) -> Component:
    """A new component for an occurrence, derived from the master."""
    master, start = main_of(calendar), moment_of(key, calendar)
    one = deepcopy(master)
    for name in REPETITION:
        one.pop(name, None)
    assign(one, "RECURRENCE-ID", start)
    set_times(one, start, end_like(master, start))
    return one


def end_like(component: Component, start: date) -> date:
    """The end of an occurrence as long as the component. In RFC 5545 only a DURATION's days follow the clock."""
    first, last = component.start, component.end
    if not all(getattr(moment, "tzinfo", None) for moment in (first, last, start)) or not isinstance(start, datetime):
        length: timedelta = last - first
        return start + length
    if "DTEND" in component:
        return later(start, elapsed(first, last))
    days = timedelta(days=(last - first).days)
    return later(start + days if days else start, last - first - days)


def set_times(component: Component, start: date, end: date) -> None:
    """A local time names the first pass of the hour that repeats, so the second is written in UTC.

    The start of a series cannot be: it says which zone's clock to follow.
    """
    component.pop("DURATION", None)
    assign(component, "DTSTART", start if "RRULE" in component else _unambiguous(start))
    assign(component, "DTEND", _unambiguous(end))


def assign(component: Component, name: str, value: object) -> None:
    component.pop(name, None)
    if value:
        component.add(name, value)


def listed(component: Component, name: str) -> list[Any]:
    found = component.get(name, [])
    return found if isinstance(found, list) else [found]


def address_of(party: Party) -> str:
    """iCloud names a party by a path on its server, with the mail address in a parameter (RFC 7986)."""
    text = str(party).strip()
    return text[7:] if text.lower().startswith("mailto:") else str(party.params.get("EMAIL") or text)


def _unambiguous(moment: date) -> date:
    return (
        utc(moment)
        if isinstance(moment, datetime) and moment.tzinfo and moment.fold and is_repeated(moment)
        else moment
    )


def repeats(ical: str) -> bool:
    return _SERIES.search(ical) is not None


def has_overrides(ical: str) -> bool:
    return bool(overrides(read(ical)))


def uid_of(ical: str) -> str:
    return str(main_of(read(ical))["UID"])


def expand(number: int, ical: str, start: datetime, end: datetime) -> list[Event]:
    """The occurrences in a range, in the zone of its start. A single event is returned whatever its date."""
    calendar = read(ical)
    rule = next((rule.to_ical().decode() for rule in listed(main_of(calendar), "RRULE")), None)
    if rule and re.search("FREQ=(SECONDLY|MINUTELY)", rule):
        raise ValueError("it repeats too often to expand")
    series, first, last = repeats(ical), start - SLACK, end + SLACK
    if not series:  # the library's all() would search from 1970
        first, last = (_moment(main_of(calendar).start, start.tzinfo) + timedelta(days=days) for days in (-2, 2))
    found: list[Component] = recurring_ical_events.of(calendar).between(first, last)
    events, master, apart = [], main_of(calendar), overrides(calendar)
    for one in found:
        key = key_of(one["RECURRENCE-ID"].dt) if series else None
        if str(one.get("STATUS", "")).upper() != "CANCELLED":
            times = _real_times(one, apart.get(key or "", master))
            events.append(_event(event_id(number, key), one, rule, start.tzinfo, times))
    return sorted((event for event in events if not series or touches(event, start, end)), key=starting)


def occurrence(number: int, ical: str, key: str, zone: tzinfo | None) -> Event | None:
    calendar = read(ical)
    start = _moment((overrides(calendar).get(key) or instance(calendar, key)).start, zone)
    nearby = expand(number, ical, start - timedelta(days=1), start + timedelta(days=1))
    return next((event for event in nearby if event.id == event_id(number, key)), None)


def next_occurrence(number: int, ical: str, now: datetime) -> Event | None:
    """The first occurrence that is not over, or else the last one."""
    for reach in SEARCHED:
        if ahead := expand(number, ical, now, now + reach):
            return ahead[0]
    return next(reversed(expand(number, ical, now - SEARCHED[-1], now)), None)


def unmoved(event: Event, ical: str) -> Event:
    """An occurrence without its override."""
    key = occurrence_key(event.id)
    if not key:
        return event
    one = instance(read(ical), key)
    return _event(event.id, one, event.recurrence, event.start.tzinfo, (one.start, one.end))


def description(ical: str, key: str | None) -> str:
    return _line(note(ical, key))


def note(ical: str, key: str | None) -> str:
    """The description with its line breaks."""
    return "\n".join(map(str, listed(part_for(read(ical), key), "DESCRIPTION")))


@lru_cache(maxsize=REMEMBERED)
def fingerprint(ical: str) -> str:
    """A digest of the event's content that ignores line order, timestamps and scheduling status."""
    calendar: Calendar = parse(ical)
    for party in (party for one in calendar.events for name in PARTIES for party in listed(one, name)):
        party.params.pop("SCHEDULE-STATUS", None)
    lines = [line for one in calendar.events for line in one.content_lines() if not line.startswith(_BOOKKEEPING)]
    return hashlib.sha256("\n".join(sorted(lines)).encode()).hexdigest()[:16]


def _real_times(one: Component, source: Component) -> tuple[date, date]:
    """The library adds the source's length on the wall clock, which is an hour out where the clocks change."""
    start, end = one.start, one.end
    if not all(getattr(moment, "tzinfo", None) for moment in (start, end, source.start, source.end)):
        return start, end
    # Compared on the wall clock, since the library may have taken the wrong pass of an hour that repeats.
    if source.start.astimezone(start.tzinfo) == start:
        return source.start, end_like(source, source.start)
    has_own_length = end - start != source.end - source.start  # as an RDATE period has
    return start, end if has_own_length else end_like(source, start)


def _event(name: str, component: Component, rule: str | None, zone: tzinfo | None, times: tuple[date, date]) -> Event:
    start, end = sorted((_moment(moment, zone) for moment in times), key=utc)
    if rule and (days := start.toordinal() - times[0].toordinal()):  # the rule names the days of another zone
        with suppress(ValueError):
            rule = recurrence.shifted(rule, days) or rule
    all_day = not isinstance(component.start, datetime)
    return Event(
        id=name,
        title=_line(component.get("SUMMARY")) or say("untitled"),
        start=start,
        end=max(end, start + timedelta(days=1)) if all_day else end,
        all_day=all_day,
        busy=str(component.get("TRANSP", "")).upper() != "TRANSPARENT",
        location=_line(component.get("LOCATION")) or None,
        attendees=_attendees(component),
        recurrence=rule,
    )


def _moment(moment: date, zone: tzinfo | None) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), zone)
    aware = moment if moment.tzinfo else moment.replace(tzinfo=zone)
    return aware.astimezone(UTC).astimezone(zone)  # through UTC, for the hour that the clocks skip


def _attendees(component: Component) -> list[str]:
    return [address for party in listed(component, "ATTENDEE") if is_address(address := address_of(party))]


def _line(text: object) -> str:
    return flattened(str(text or ""))
