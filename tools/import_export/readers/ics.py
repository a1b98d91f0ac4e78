"""Reads iCalendar events and to-dos. Each UID is parsed alone, so that a damaged entry harms only itself."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from math import prod

import icalendar
from icalendar.parser import split_on_unescaped_comma, unescape_backslash

from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.errors import GoferError
from gofer.fields import printable
from gofer.nlu.grammars.dates import read_rule
from gofer.schemas import Priority
from gofer.store.events import Series
from tools.calendar.ical.parser import Component, listed
from tools.calendar.remote import ics
from tools.calendar.sources import LOCAL, indexed
from tools.import_export.batch import Batch, Entry, Indexed
from tools.import_export.readers import tasks
from tools.import_export.readers.tasks import Due, ParsedTask
from tools.import_export.replies import quoted, say
from tools.import_export.source import Source

MOST_A_DAY = 48
DISPENSABLE = ics.TIMING - {"DTSTART", "RECURRENCE-ID"}
_OTHER_RELATION = re.compile(r'RELTYPE=(?!"?PARENT)', re.I)


def read_event(uid: str, series: ics.Series, entry: Entry, batch: Batch) -> None:
    series = replace(series, zones=_usable_zones(series))
    parsed = [found for block in series.events if (found := _repaired(block, entry))]
    masters = [(block, event) for block, event in parsed if "RECURRENCE-ID" not in event]
    newest = max(masters, key=lambda master: _sequence(master[1]), default=None)
    for master in masters:
        if master is not newest:
            parsed.remove(master)
            if newest and master[0] != newest[0]:
                replace(entry, title=str(master[1].get("SUMMARY", ""))).skip("same_uid")
    if parsed and all(str(event.get("STATUS", "")).upper() == "CANCELLED" for _, event in parsed):
        entry.skip("cancelled")
        batch.cancelled += [uid] if masters else []
    elif parsed:
        whole = replace(series, events=tuple(block for block, _ in parsed))
        batch.events.append(index(uid, whole.ical, batch.present.now))


def index(uid: str, ical: str, now: datetime) -> Indexed:
    """Raises ValueError for a rule that would take minutes to unroll."""
    for text in re.findall(r"(?im)^(?:RRULE|EXRULE)[^:\r\n]*:(.*)", re.sub(r"\r?\n[ \t]", "", ical)):
        if trouble := _rule_fault(text.strip()):
            raise ValueError(say(trouble))
    return indexed(Series(id=0, calendar=LOCAL, href=uid, ical=ical), now)


def _usable_zones(series: ics.Series) -> tuple[ics.Block, ...]:
    """Drops damaged definitions, since such a zone may still be known by its name."""
    zones = []
    for zone in series.zones:
        with suppress(Exception):
            icalendar.Timezone.from_ical("\r\n".join(zone))
            zones.append(zone)
    return tuple(zones)


def _repaired(block: ics.Block, entry: Entry) -> tuple[ics.Block, Component] | None:
    event = _parsed(block)
    broken = {str(name).upper() for name, _ in event.errors} & ics.TIMING
    if "DTSTART" not in event or broken - DISPENSABLE:
        said = next((line for line in block if _name(line) in broken - DISPENSABLE), None)
        entry.skip("bad_start" if said else "no_start", value=quoted(said))
        return None
    dropped = [line for line in block if _name(line) in broken and _parsed((block[0], line, block[-1])).errors]
    dropped += [line for line in block if _name(line) == "RRULE" and _rule_fault(line.partition(":")[2]) == "never"]
    if "DTEND" in event and "DURATION" in event and not broken & {"DTEND", "DURATION"}:
        dropped += [next(line for line in block if _name(line) == "DURATION")]
    for line in dropped:
        entry.repair("stray_line", value=quoted(line))
    if dropped:
        event = _parsed(block := tuple(line for line in block if line not in dropped))
    with suppress(TypeError, ValueError):  # a date beside a time, which the expansion evens out
        if event.end < event.start:
            entry.repair("ends_first")
    start = listed(event, "DTSTART")[0]
    if (zone := start.params.get("TZID")) and isinstance(start.dt, datetime) and not start.dt.tzinfo:
        entry.repair("unknown_zone", value=quoted(zone))
    return block, event


def _parsed(block: ics.Block) -> Component:
    return icalendar.Event.from_ical("\r\n".join(block))


def _name(line: str) -> str:
    return re.split("[;:]", line, maxsplit=1)[0].upper()


def _sequence(event: Component) -> int:
    with suppress(TypeError, ValueError):
        return int(event.get("SEQUENCE", 0))
    return 0


def _rule_fault(rule: str) -> str | None:
    """The catalogue key for a rule that occurs too often or never, or else None."""
    parts = {name: value for name, _, value in (part.partition("=") for part in rule.upper().split(";"))}
    if parts.get("FREQ") in ("SECONDLY", "MINUTELY"):
        return "too_often"
    times = [parts.pop(name, "").count(",") + 1 for name in ("BYHOUR", "BYMINUTE", "BYSECOND")]
    if prod(times) * (24 if parts.get("FREQ") == "HOURLY" else 1) > MOST_A_DAY:
        return "too_often"
    if parts.get("INTERVAL", "").strip() == "0":
        return "never"
    try:
        pattern = Rule.parse(";".join(f"{name}={parts[name]}" for name in parts if name not in ("COUNT", "UNTIL", "")))
    except ValueError:  # beyond what Gofer's own rules can say, which does not make it wrong
        return None
    try:
        read_rule(str(pattern))
    except ValueError:
        return "never"
    return None


class Todo:
    def __init__(self, block: ics.Block) -> None:
        self._properties: dict[str, list[tuple[str, str]]] = defaultdict(list)
        depth = 0
        for line in block:
            depth += line.startswith("BEGIN:") - line.startswith("END:")
            if depth == 1 and (found := ics.PROPERTY.match(line)):
                self._properties[found[1].upper()].append((found[2], found[3].strip()))

    def raw(self, name: str) -> str:
        return next((value for _, value in self._properties[name]), "")

    def text(self, name: str) -> str:
        return str(unescape_backslash(self.raw(name)))

    def tags(self) -> list[str]:
        return [tag for _, value in self._properties["CATEGORIES"] for tag in split_on_unescaped_comma(value)]

    def parent(self) -> str:
        """The UID of its parent. A relation with no type is one to the parent (RFC 5545, 3.2.15)."""
        related = self._properties["RELATED-TO"]
        return next((uid for parameters, uid in related if not _OTHER_RELATION.search(parameters)), "")

    def zone(self, name: str) -> str | None:
        named = (ics.ZONE_USED.search(parameters) for parameters, _ in self._properties[name])
        return next((found[1] or found[2] for found in named if found), None)

    def when(self, name: str) -> object:
        """A date, a datetime or a length. None if it is missing or cannot be read."""
        return self._time(name, said) if (said := self.raw(name)) else None

    def times(self, name: str) -> list[object]:
        return [self._time(name, said) for _, value in self._properties[name] for said in value.split(",")]

    def is_done(self) -> bool:
        status = self.raw("STATUS").upper()
        return status == "COMPLETED" if status else bool(self.raw("COMPLETED")) or self.raw("PERCENT-COMPLETE") == "100"

    def _time(self, name: str, said: str) -> object:
        with suppress(ValueError, OverflowError):
            zone = self.zone(name) if "T" in said else None
            return icalendar.vDDDTypes.from_ical(said, zone)  # type: ignore[no-untyped-call]
        return None


def read_todo(uid: str, series: ics.Series, entry: Entry, batch: Batch) -> None:
    _usable_zones(series)  # the parser remembers each zone that it has read
    todos = list(map(Todo, dict.fromkeys(series.events)))
    master = next((todo for todo in todos if not todo.raw("RECURRENCE-ID")), None)
    for todo in todos:
        if (status := todo.raw("STATUS").upper()) == "CANCELLED":
            entry.skip("cancelled")
        notes = [todo.text(name) for name in ("DESCRIPTION", "LOCATION", "URL")]
        title = todo.text("SUMMARY") or (master or todo).text("SUMMARY")
        parsed = ParsedTask(entry, title, notes, todo.tags(), uid=f"{uid} {todo.raw('RECURRENCE-ID')}")
        parsed.created_at, parsed.completed_at = _stamp(todo.when("CREATED")), _stamp(todo.when("COMPLETED"))
        parsed.done, parsed.withdrawn = todo.is_done(), status == "CANCELLED"
        parsed.priority, parsed.due = _priority(todo, parsed), _due(todo, parsed, batch)
        parsed.parent = todo.parent()
        if master and todo is not master:
            parsed.due.rule = None
        elif not (parsed.done or _skip_occurrences(parsed.due, todo, todos, batch)):
            parsed.withdrawn = True
        tasks.add(parsed, batch)


def _skip_occurrences(due: Due, master: Todo, todos: list[Todo], batch: Batch) -> bool:
    """Moves a series past the rounds that are excluded or are to-dos of their own. False if it has no other.

    Programs leave the series at its first round, and so one that was missed before a completed one is over too.
    """

    def local(moment: object) -> datetime | None:
        if isinstance(moment, datetime):
            return moment.astimezone(batch.present.now.tzinfo).replace(tzinfo=None) if moment.tzinfo else moment
        return datetime.combine(moment, time()) if isinstance(moment, date) else None

    named = [(local(todo.when("RECURRENCE-ID")), todo.is_done()) for todo in todos if todo is not master]
    named += [(local(moment), False) for moment in master.times("EXDATE")]
    if not (due.rule and due.day and named):
        return True
    first = datetime.combine(due.day, due.at or time())
    lead = first - (local(master.when("DTSTART")) or first)  # a round is named by its start
    rounds = {moment + lead: is_done for moment, is_done in named if moment}
    past = max((one for one, is_done in rounds.items() if is_done and one.date() <= batch.present.today), default=None)
    with suppress(ValueError, OverflowError):  # a rule that cannot be read is reported when the task is made
        rule, moment, days = read_rule(due.rule, batch.present.now), first, {one.date() for one in rounds}
        is_daily_at_most = not (Rule.parse(rule).step or Rule.parse(rule).hours)
        while moment in rounds or (is_daily_at_most and moment.date() in days) or (past and moment < past):
            if not (following := recurrence.following(rule, moment.date(), due.at, max(moment, past or moment))):
                return False
            due.day, due.at, rule = following
            due.rule, moment = rule, datetime.combine(due.day, due.at or time())
    return True


def _priority(todo: Todo, parsed: ParsedTask) -> Priority:
    """RFC 5545, 3.8.1.9."""
    try:
        number = int(todo.raw("PRIORITY") or 0)
    except ValueError:
        parsed.set_aside("bad_priority", todo.raw("PRIORITY"))
        return "medium"
    return "high" if 1 <= number <= 4 else "low" if number >= 6 else "medium"


def _stamp(moment: object) -> datetime | None:
    return moment.replace(tzinfo=moment.tzinfo or UTC) if isinstance(moment, datetime) else None


def _due(todo: Todo, parsed: ParsedTask, batch: Batch) -> Due:
    """The due date, or for a to-do that has none, its start."""
    name, rule = "DUE" if todo.raw("DUE") else "DTSTART", todo.raw("RRULE") or None
    if not isinstance(due := todo.when(name), date):
        if todo.raw(name):
            parsed.set_aside("bad_date", todo.raw(name))
        return Due(rule=rule)
    if name == "DTSTART" and isinstance(length := todo.when("DURATION"), timedelta):
        due += length
    if not isinstance(due, datetime):
        return Due(due, None, rule)
    if not due.tzinfo and (zone := todo.zone(name)):
        parsed.entry.repair("unknown_zone", value=quoted(zone))
    local = due.astimezone(batch.present.now.tzinfo) if due.tzinfo else due
    if rule and local.date() != due.date():
        with suppress(ValueError):
            rule = recurrence.moved(rule, due.date(), local.date())
    return Due(local.date(), local.time(), rule)


_BEGIN = re.compile(r"(?:^|(?<=END:VCALENDAR))(?:\ufeff|[ \t])*BEGIN:VCALENDAR[ \t]*$", re.I | re.M)
_LANDMARK = re.compile(r"^BEGIN:(VEVENT|VTODO|VJOURNAL)[ \t]*$|^UID(?:;[^:\n]*)?:(.*(?:\n[ \t].*)*)", re.I | re.M)
_TEXTUAL = re.compile(r"(?:SUMMARY|DESCRIPTION|LOCATION|X-[\w-]+)[;:]", re.I)


def read(source: Source, batch: Batch) -> None:
    content = re.sub(r"\r+\n?", "\n", ics.decode(source.content))
    calendars = ["BEGIN:VCALENDAR" + rest for rest in _BEGIN.split(content)[1:]]
    if not calendars:
        raise GoferError(say("not_ics", name=quoted(source.name)))
    if not re.search(r"(?im)^END:VCALENDAR", calendars[-1]):
        batch.summary.notes.append(say("cut_off"))
    if re.search(r"(?i)BEGIN:VALARM", content):
        batch.summary.notes.append(say("alarms"))
    lines = _lines_of(content, batch)
    found = [
        (reader, uid, series)
        for calendar in calendars
        for reader, marker in ((read_event, r"(?i):V(?:EVENT|FREEBUSY)"), (read_todo, r"(?i):VTODO"))
        if re.search(marker, calendar)
        for uid, series in ics.split(calendar + "\nEND:VCALENDAR", todos=reader is read_todo).items()
    ]
    for reader, uid, series in batch.counted(found):
        entry = batch.at(lines.get(uid), _title(series))
        try:
            reader(uid, _well_formed(series, entry), entry, batch)
        except Exception as error:  # other programs' files fail in more ways than the libraries list
            entry.skip("damaged", cause=quoted(error) or type(error).__name__)


def _lines_of(content: str, batch: Batch) -> dict[str, int]:
    """Where the first component of each UID begins."""
    lines: dict[str, int] = {}
    line, counted, began = 1, 0, 1
    for found in _LANDMARK.finditer(content):
        line, counted = line + content.count("\n", counted, found.start()), found.start()
        if not found[1]:
            lines.setdefault(re.sub(r"\n[ \t]", "", found[2]).strip(), began)
        elif found[1].upper() == "VJOURNAL":
            batch.at(line).skip("journal")
        else:
            began = line
    return lines


def _title(series: ics.Series) -> str:
    summaries = (line for block in series.events for line in block if line[:8].upper() in ("SUMMARY:", "SUMMARY;"))
    return next(summaries, "").partition(":")[2].replace("\\", "")


def _well_formed(series: ics.Series, entry: Entry) -> ics.Series:
    """Closes each component, and removes what would stop the parser."""
    blocks = []
    for begin, *rest in series.events:
        end = begin.replace("BEGIN", "END")
        if end not in rest:
            entry.repair("no_end", marker=end)
        if rest.count("BEGIN:VALARM") != rest.count("END:VALARM"):
            first = min(place for place, line in enumerate(rest) if line.endswith(":VALARM"))
            rest = rest[:first] if rest[first] == "BEGIN:VALARM" else [one for one in rest if one != "END:VALARM"]
            entry.repair("bad_property", name="VALARM")
        blocks.append((begin, *_properties([line for line in rest if line != end], entry), end))
    return replace(series, events=tuple(blocks))


def _properties(lines: list[str], entry: Entry) -> list[str]:
    kept: list[str] = []
    for line in (printable(line) for line in lines if line.strip()):
        if ics.PROPERTY.match(line):
            kept.append(line if _TEXTUAL.match(line) else line.rstrip())
        elif kept and _TEXTUAL.match(kept[-1]):
            kept[-1] += f"\\n{line}"
            entry.repair("unfolded", value=quoted(line))
        else:
            entry.repair("stray_line", value=quoted(line))
    return kept
