"""A CSV of events, as Outlook exports it and as Google Calendar imports it. Its times have no zone."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta

import icalendar

from gofer.fields import printable
from tools.import_export.batch import Batch, Entry, UidDeduplicator, digest
from tools.import_export.export import with_properties
from tools.import_export.journal import Reach
from tools.import_export.readers import ics, table
from tools.import_export.readers.dates import Dates, day_of
from tools.import_export.readers.table import Cells
from tools.import_export.readers.tasks import LONGEST_TITLE
from tools.import_export.replies import keyword, one_line, quoted, say
from tools.import_export.source import Source

HEADERS = table.WORDS["events"]
FREE = ("3", "free")
"""Under "Show time as"."""
DAY, HOUR = timedelta(days=1), timedelta(hours=1)


def fit(names: Sequence[str]) -> int:
    """Scores a header, and gives 0 to one with a status or a due date, which is of tasks."""
    found = table.columns_of(names, HEADERS).keys()
    is_timed = {"title", "start"} <= found and found & {"start_time", "all_day"}
    return len(found) if is_timed and not table.has_task_columns(names) else 0


def _known(names: Sequence[str]) -> int:
    return len(found) if {"title", "start"} <= (found := table.columns_of(names, HEADERS).keys()) else 0


def read(source: Source, batch: Batch) -> None:
    header, lines = table.read_lines(source, _known, "not_events", batch)
    columns, uids = table.columns_of(header.names, HEADERS), UidDeduplicator()
    rows = [(line.number, line.named(columns)) for line in lines]
    dates = Dates(((number, row[name]) for number, row in rows for name in ("start", "end")), batch)
    if any(table.flag(row["reminder"]) for _, row in rows):
        batch.summary.notes.append(say("alarms"))
    for number, row in batch.counted(rows):
        entry, title = batch.at(number, row["title"]), one_line(row["title"])[:LONGEST_TITLE]
        if not title:
            entry.skip("no_title")
        elif times := _times(row, entry, dates, batch):
            start = times[0]
            uid = uids(digest("event", title, start.isoformat()[:16]))
            batch.events.append(ics.index(uid, _ical(uid, title, times, row), batch.present.now))
            loose = [(Reach.OVERLAP, title), (Reach.OVERLAP, f"{start} {times[1]}")]
            batch.event_marks[uid] = [(Reach.FILE, f"{title} {start:%Y%m%d}"), *loose]


def _times(row: Cells, entry: Entry, dates: Dates, batch: Batch) -> tuple[date, date] | None:
    is_all_day = table.flag(row["all_day"])
    if not (start := _moment(row["start"], "" if is_all_day else row["start_time"], dates, batch)):
        said = f"{row['start']} {row['start_time']}".strip()
        entry.skip("bad_start" if row["start"] else "no_start", value=quoted(said))
        return None
    if is_all_day is None:
        entry.repair("bad_property", name=quoted(row["all_day"]))
    first = day_of(start)
    if not (end := _moment(row["end"] or first.isoformat(), row["end_time"], dates, batch)):
        entry.repair("bad_end", value=quoted(f"{row['end']} {row['end_time']}"))
        end = first
    last = day_of(end)
    if is_all_day or not isinstance(start, datetime):
        if last < first:
            entry.repair("ends_first")
            first, last = last, first
        # Outlook ends it at the midnight after its last day. A person writes the last day.
        if isinstance(end, datetime) and end.time() == time():
            return first, max(last, first + DAY)
        if last > first:
            entry.repair("last_day", last=last)
        return first, last + DAY
    if not isinstance(end, datetime):
        return start, start + HOUR if last <= first else datetime.combine(last, start.timetz())
    if end < start and not row["end"]:
        end += DAY
    if end < start:
        entry.repair("ends_first")
    return min(start, end), max(start, end)


def _moment(day: str, clock: str, dates: Dates, batch: Batch) -> date | None:
    """A datetime in the user's zone, or a date if no time is given."""
    zone = batch.present.now.tzinfo or UTC
    if not (due := dates.due(day)) or not due.day or due.rule:
        return None
    if not clock:
        return due.day if due.at is None else datetime.combine(due.day, due.at, zone)
    return None if (at := dates.clock(clock)) is None else datetime.combine(due.day, at, zone)


def _ical(uid: str, title: str, times: tuple[date, date], row: Cells) -> str:
    """The event as iCalendar text. Outlook gives attendees no addresses, so they go in the description."""
    guests = "; ".join(filter(None, [row["attendees"], row["optional_attendees"]]))
    notes = "\n".join(filter(None, [row["description"], guests and say("attendees", value=guests)]))
    properties = {
        "UID": uid,
        "SUMMARY": title,
        "DTSTART": times[0],
        "DTEND": times[1],
        "LOCATION": one_line(row["location"]),
        "DESCRIPTION": printable("\n".join(notes.splitlines())),
        "CATEGORIES": [tag for tag in map(one_line, table.tags_in(row["categories"])) if tag],
        "TRANSP": "TRANSPARENT" if keyword(row["show_as"]) in FREE else None,
    }
    event = with_properties(icalendar.Event(), properties)
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\n{event.to_ical().decode()}END:VCALENDAR\r\n"
