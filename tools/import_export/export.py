"""Writes a user's data as JSON (everything, one row a line), CSV (tasks) or iCalendar (events, birthdays, tasks)."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta

import icalendar
import x_wr_timezone
from pydantic_core import to_jsonable_python

from gofer.dates import recurrence
from gofer.fields import printable
from gofer.matching import words
from gofer.schemas import PAUSE_FIELDS, Task
from gofer.store.bulk import Bulk, Row, batches
from gofer.store.database import Records
from tools.calendar.ical.editor import PRODUCT
from tools.calendar.ical.parser import Calendar, Component, parse
from tools.calendar.ical.recurrence import set_rule
from tools.calendar.sources import LOCAL
from tools.import_export.archive.sections import (
    ALARMS,
    EVENTS,
    MARK,
    MEMORIES,
    NOTICES,
    NUMBERED,
    PEOPLE,
    SECTIONS,
    TASKS,
    VERSION,
    Section,
)
from tools.import_export.batch import Uids, birthday_uid
from tools.import_export.replies import cleaned
from tools.people.search import say

# Also after the marks at which a spreadsheet set for another separator would begin a new cell.
_START, _FORMULA = r"(?:\A|(?<=[;\t\r\n]))", r"""(?=['"\s]{0,100}[=+\-@＝＋－＠])"""
_UNESCAPED, _ESCAPED = re.compile(_START + _FORMULA), re.compile(f"{_START}'{_FORMULA}")
_NOT_IN_CSV = ("deleted_at", "due_fold", "after_completion", "remind_again", "kind", *PAUSE_FIELDS)
CSV_COLUMNS = [*(name for name in TASKS.columns if name not in _NOT_IN_CSV), "uid", "after_completion"]
PRIORITIES = {"high": 1, "medium": 5, "low": 9}


def rows_of(section: Section, bulk: Bulk) -> list[Row]:
    local = [section.table.c.calendar == LOCAL] if section is EVENTS else []
    rows = bulk.rows(section.table, *local, columns=section.columns)
    if not section.has_uids:
        return rows
    uids = Uids(bulk, section.table).of
    return [row | {"uid": uids[row["id"]]} for row in rows]


def write_json(records: Records, now: datetime) -> Iterator[str]:
    """Reads everything before it returns, so that the export is of one moment and a slow reader holds no lock."""
    bulk = Bulk(records.connection, records.user)
    with records.snapshot():
        sections = {section.name: rows_of(section, bulk) for section in SECTIONS}
        last_ids = {section.name: bulk.last_id(section.table) for section in NUMBERED}
    for memory in sections[MEMORIES.name]:
        if memory["standing"] == "forgetting":
            memory |= {"standing": "forgotten", "content": "", "entry": None}
    _count_from_one(sections[NOTICES.name], sections[ALARMS.name])
    head = {MARK: VERSION, "exported_at": now, "user": records.user, "timezone": str(now.tzinfo), "last_ids": last_ids}
    return _lines(head, sections)


def _count_from_one(notices: list[Row], alarms: list[Row]) -> None:
    """Renumbers the notices from 1, since their ids are shared by all users of this home."""
    places = {str(notice["id"]): place for place, notice in enumerate(notices, 1)}
    for notice in notices:
        notice["id"] = places[str(notice["id"])]
    for alarm in alarms:
        if alarm["kind"] == "notice":
            alarm["key"] = str(places.get(alarm["key"], 0))


def _lines(head: Row, sections: dict[str, list[Row]]) -> Iterator[str]:
    yield _json(head).removesuffix("}")
    for name, rows in sections.items():
        yield f',\n"{name}": ['
        for place, some in enumerate(batches(rows)):
            yield (",\n" if place else "\n") + ",\n".join(map(_json, some))
        yield "\n]" if rows else "]"
    yield "}\n"


def _json(row: Row) -> str:
    return json.dumps(cleaned(to_jsonable_python(row)), ensure_ascii=False)


def escape_formula(cell: str) -> str:
    return _UNESCAPED.sub("'", cell)


def unescape_formula(cell: str) -> str:
    return _ESCAPED.sub("", cell) if "'" in cell else cell


def write_csv(records: Records, now: datetime) -> Iterator[str]:
    with records.snapshot():
        tasks = rows_of(TASKS, Bulk(records.connection, records.user))
    kept = {task["id"]: task for task in tasks if not task["deleted_at"]}
    for task in kept.values():
        task["parent_id"] = task["parent_id"] if task["parent_id"] in kept else None
    rows = [CSV_COLUMNS, *map(_cells, kept.values())]
    return map(_text, batches(rows))


def _cells(task: Row) -> list[str]:
    tags = task["tags"]
    is_plain = not any(mark in tag for tag in tags for mark in ",;|[")
    values = to_jsonable_python(task | {"tags": ", ".join(tags) if is_plain else json.dumps(tags, ensure_ascii=False)})
    return [escape_formula(printable(str(values[name] or ""))) for name in CSV_COLUMNS]


def _text(rows: Iterable[Sequence[str]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def write_ics(records: Records, now: datetime) -> Iterator[str]:
    bulk = Bulk(records.connection, records.user)
    with records.snapshot():
        events, tasks, people = (rows_of(section, bulk) for section in (EVENTS, TASKS, PEOPLE))
        named = bulk.rows(EVENTS.table, EVENTS.table.c.calendar == LOCAL, columns=("id", "title"))
    yearly = {event["id"] for event in events if "FREQ=YEARLY" in event["ical"].rpartition("BEGIN:VEVENT")[2]}
    entered = {words(event["title"]) for event in named if event["id"] in yearly}
    birthdays = [_birthday(person, now) for person in people if person["birthday"]]
    birthdays = [event for event in birthdays if words(str(event["SUMMARY"])) not in entered]
    return _parts(events, birthdays, [task for task in tasks if not task["deleted_at"]], now)


def _parts(events: list[Row], birthdays: list[Component], tasks: list[Row], now: datetime) -> Iterator[str]:
    yield f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:{PRODUCT}\r\n"
    zones: set[str] = set()
    for row in events:
        calendar = _self_contained(parse(printable(row["ical"])))
        for zone in [*calendar.timezones, *_missing_zones(calendar, zones)]:
            if "TZID" in zone and zone.tz_name not in zones:
                zones.add(zone.tz_name)
                yield zone.to_ical().decode()
        for event in calendar.events:
            event.setdefault("DTSTAMP", icalendar.vDatetime(now.astimezone(UTC)))
            yield event.to_ical().decode()
    yield from (printable(event.to_ical().decode()) for event in birthdays)
    uids = {row["id"]: row["uid"] for row in tasks}
    for row in tasks:
        yield printable(_todo(Task.model_validate(row), row["uid"], uids.get(row["parent_id"]), now).to_ical().decode())
    yield "END:VCALENDAR\r\n"


def _self_contained(calendar: Calendar) -> Calendar:
    """Applies X-WR-TIMEZONE to the events, since it holds for a whole file and the export merges many."""
    return x_wr_timezone.to_standard(calendar) if "X-WR-TIMEZONE" in calendar else calendar


def _missing_zones(calendar: Calendar, written: set[str]) -> Iterator[Component]:
    defined = {str(zone.get("TZID")) for zone in calendar.timezones}
    for name in sorted(calendar.get_used_tzids() - defined - written):
        with suppress(ValueError):  # a zone that nobody knows stays a bare name, as it came
            yield icalendar.Timezone.from_tzid(name)


def with_properties(component: Component, properties: Mapping[str, object]) -> Component:
    """Adds those that have a value."""
    for name, value in properties.items():
        if value:
            component.add(name, value)
    return component


def _birthday(person: Row, now: datetime) -> Component:
    """A yearly all-day event, from the year of birth or else from the last leap year."""
    first = date.fromisoformat(f"{now.year - now.year % 4}-{person['birthday']}"[-10:])
    properties = {
        "UID": birthday_uid(person["uid"]),
        "DTSTAMP": now.astimezone(UTC),
        "SUMMARY": say("birthday_of", name=person["name"]),
        "DTSTART": first,
        "DTEND": first + timedelta(days=1),
        "TRANSP": "TRANSPARENT",
    }
    event = with_properties(icalendar.Event(), properties)
    set_rule(event, recurrence.anchored("FREQ=YEARLY", first))
    return event


def _todo(task: Task, uid: str, parent: str | None, now: datetime) -> Component:
    """A due time is written with no zone: it is the time on the clock wherever the user is."""
    due: date | None = task.due_date
    if task.due_date and task.due_time is not None:
        due = datetime.combine(task.due_date, task.due_time)
    properties = {
        "UID": uid,
        "DTSTAMP": now.astimezone(UTC),
        "CREATED": task.created_at,
        "SUMMARY": task.title,
        "DESCRIPTION": task.description,
        "STATUS": "COMPLETED" if task.status == "completed" else "NEEDS-ACTION",
        "COMPLETED": task.completed_at,
        "PRIORITY": PRIORITIES[task.priority],
        "CATEGORIES": task.tags,
        "DTSTART": task.recurrence and due,  # which a rule counts from
        "DUE": due,
        "RELATED-TO": parent,
    }
    todo = with_properties(icalendar.Todo(), properties)
    if due:
        set_rule(todo, task.recurrence)
    return todo


WRITERS = {"json": write_json, "ics": write_ics, "csv": write_csv}
