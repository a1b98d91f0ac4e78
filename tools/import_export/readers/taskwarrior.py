"""What `task export` writes: an array of objects, or one object on each line."""

import json
import re
from collections import defaultdict
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from operator import attrgetter
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError

from gofer.dates import recurrence
from gofer.errors import GoferError
from gofer.fields import Listed
from gofer.schemas import Priority
from tools.import_export.batch import Batch, Entry
from tools.import_export.readers import tasks
from tools.import_export.readers.dates import Dates
from tools.import_export.readers.tasks import Due, ParsedTask
from tools.import_export.replies import cleaned, fault, quoted, say
from tools.import_export.source import Source

PRIORITIES: dict[str, Priority] = {"H": "high", "M": "medium", "L": "low", "": "medium"}
PERIODS = {
    "daily": "1d", "weekly": "1w", "sennight": "1w", "biweekly": "2w", "fortnight": "2w", "monthly": "1mo",
    "bimonthly": "2mo", "quarterly": "3mo", "semiannual": "6mo", "annual": "1y", "yearly": "1y", "biannual": "2y",
    "biyearly": "2y",
}  # fmt: skip
UNITS = {
    "h|hrs?|hours?": ("HOURLY", 1), "d|days?": ("DAILY", 1), "w|wks?|weeks?": ("WEEKLY", 1),
    "m|mos?|mths?|mnths|months?": ("MONTHLY", 1), "q|qtrs?|qrtrs|quarters?": ("MONTHLY", 3),
    "y|yrs?|years?": ("YEARLY", 1),
}  # fmt: skip
_SPREAD = re.compile(r'^[ \t]*"description"\s*:', re.M)
"""The sign of an object that runs over several lines."""


class Annotation(BaseModel):
    description: str | None = None


class Item(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    description: str
    status: Annotated[
        Literal["pending", "waiting", "recurring", "completed", "deleted"],
        BeforeValidator(lambda status: str(status).strip().lower()),
    ] = "pending"
    uuid: str = ""
    parent: str = ""
    priority: Annotated[str, AfterValidator(str.upper)] = ""
    project: str = ""
    tags: Listed[str] = []
    annotations: list[Annotation] = []
    entry: str = ""
    end: str = ""
    due: str = ""
    scheduled: str = ""
    recur: str = ""
    until: str = ""


def read(source: Source, batch: Batch) -> None:
    items = [found for entry, data in _objects(source, batch) if (found := _item(entry, data))]
    dates = Dates(((number, item.due) for number, (_, item) in enumerate(items, 1)), batch)
    rounds: dict[str, list[Item]] = defaultdict(list)
    for _, item in items:
        rounds[item.parent].append(item)
    rounds.pop("", None)
    # Gofer has no templates: the last open occurrence takes over the repetition and the template's uid.
    carriers = {
        parent: max(filter(_is_open, its), key=attrgetter("due"), default=None) for parent, its in rounds.items()
    }
    ended = {item.uuid for _, item in items if not _is_open(item) and item.status != "recurring"}
    for entry, item in batch.counted(items):
        if item.status == "deleted":
            entry.skip("deleted_there", program="Taskwarrior")
            if item.uuid:
                tasks.add(replace(_parse_task(entry, item, dates, batch), withdrawn=True), batch)
        elif not (item.status == "recurring" and carriers.get(item.uuid)):
            parsed = _parse_task(entry, item, dates, batch)
            is_carrier = carriers.get(item.parent) is item and item.parent not in ended
            if item.recur and (is_carrier or not item.parent):
                parsed.uid, parsed.due.rule = item.parent or item.uuid, _rule(item, dates)
            if item.status == "recurring" and (
                last := max(rounds.get(item.uuid, []), key=attrgetter("due"), default=None)
            ):
                _advance_template(parsed, _moment(last.due, dates), batch)
            tasks.add(parsed, batch)


def _objects(source: Source, batch: Batch) -> list[tuple[Entry, Any]]:
    try:
        whole = json.loads(source.text, strict=False)
    except (ValueError, RecursionError) as error:
        return _by_line(source, batch, error)
    listed = whole if isinstance(whole, list) else [whole]
    return [(Entry(batch.summary, say("entry", number=number)), data) for number, data in enumerate(listed, 1)]


def _by_line(source: Source, batch: Batch, error: Exception) -> list[tuple[Entry, Any]]:
    """Reads one object from each line. Arrays are written so too, so this recovers most of a damaged one."""
    found = []
    for number, line in enumerate(source.lines, 1):
        if text := line.strip().removeprefix("[").rstrip("],").strip():
            try:
                found.append((batch.at(number), json.loads(text, strict=False)))
            except (ValueError, RecursionError):
                batch.at(number, text).skip("not_json_line")
    if not any(isinstance(data, dict) and "description" in data for _, data in found) or _SPREAD.search(source.text):
        raise GoferError(say("not_json", name=quoted(source.name), cause=fault(error)))
    return found


def _item(entry: Entry, data: Any) -> tuple[Entry, Item] | None:
    if not isinstance(data, dict):
        entry.skip("not_an_object")
        return None
    given = {name.strip().lower(): value for name, value in data.items() if value is not None}
    entry = Entry(entry.summary, entry.place, str(given.get("description", "")))
    try:
        return entry, Item.model_validate(cleaned(given))
    except (ValidationError, RecursionError) as error:
        entry.skip("invalid", cause=fault(error))
        return None


def _parse_task(entry: Entry, item: Item, dates: Dates, batch: Batch) -> ParsedTask:
    notes, tags = [note.description or "" for note in item.annotations], [*item.tags, item.project]
    parsed = ParsedTask(entry, item.description, notes, tags, done=item.status == "completed", uid=item.uuid)
    parsed.created_at, parsed.completed_at = _moment(item.entry, dates), _moment(item.end, dates)
    parsed.set_priority(PRIORITIES.get(item.priority), item.priority)
    if moment := _moment(said := item.due or item.scheduled, dates):
        local = moment.astimezone(batch.present.now.tzinfo)
        # A date with no time is stored as its midnight, and "eod" as the second before the next.
        parsed.due = Due(local.date(), None if local.time() in (time(), time(23, 59, 59)) else local.time())
    elif said:
        parsed.set_aside("bad_date", said)
    return parsed


def _advance_template(parsed: ParsedTask, last: datetime | None, batch: Batch) -> None:
    """Moves a template's due date, which is that of its first occurrence, past its last one."""
    due = parsed.due
    if last and due.day and due.rule:
        next_day = last.astimezone(batch.present.now.tzinfo) + timedelta(days=1)
        try:
            following = recurrence.following(due.rule, due.day, None, next_day)
        except (ValueError, OverflowError):  # reported when the task is made
            return
        due.day, parsed.done = (following[0], False) if following else (due.day, True)


def _rule(item: Item, dates: Dates) -> str:
    said, until = item.recur.lower(), _moment(item.until, dates)
    end = f";UNTIL={until:%Y%m%d}" if until else ""
    if said == "weekdays":
        return f"FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR{end}"
    for unit, (frequency, size) in UNITS.items():
        if found := re.fullmatch(rf"(?:p|pt(?=\d+h))?(\d{{0,4}}) ?(?:{unit})", PERIODS.get(said, said)):
            return f"FREQ={frequency};INTERVAL={int(found[1] or 1) * size}{end}"
    return said


def _moment(text: str, dates: Dates) -> datetime | None:
    return datetime.fromtimestamp(int(text), UTC) if re.fullmatch(r"[0-9]{9,10}", text) else dates.moment(text)


def _is_open(item: Item) -> bool:
    return item.status in ("pending", "waiting")
