"""Reads a CSV or TSV table of tasks, recognising its columns by their headers."""

import csv
import io
import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from gofer.errors import GoferError
from gofer.schemas import Priority
from tools.import_export.batch import Batch
from tools.import_export.export import unescape_formula
from tools.import_export.readers import tasks
from tools.import_export.readers.dates import Dates
from tools.import_export.readers.tasks import ParsedTask
from tools.import_export.replies import keyword, quoted, say
from tools.import_export.source import Source

SEPARATORS = ",;\t|"
MOST_ROWS_ABOVE = 20
Cells = defaultdict[str, str]
"""A row's cells by name. A column that the file lacks reads as empty."""
Fit = Callable[[Sequence[str]], int]
"""How many of a row's names a reader knows, or 0 if the row cannot be its header."""

WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
PRIORITIES: dict[str, Priority] = {word: level for level, words in WORDS["priority"].items() for word in words}
DATED = ("due", "created", "completed", "status")
NOT_TASKS = re.compile(r"e?mail(address|\d.*)?|phone(number|\d.*)?|(first|last|given|family)name")


@dataclass(frozen=True)
class Header:
    fit: int
    separator: str
    line: int
    labels: list[str]
    names: list[str]


@dataclass(frozen=True)
class Line:
    number: int
    cells: list[str]
    """As many as the header has."""

    def named(self, columns: Mapping[str, int]) -> Cells:
        return defaultdict(str, {name: self.cells[place] for name, place in columns.items()})


def find_header(text: str, fit: Fit) -> Header | None:
    declared = re.match(r'"?sep=(.)"?[,;\t]*\r?\n', text, re.I)
    found = []
    for separator in declared[1] if declared and declared[1] not in '"\r ' else SEPARATORS:
        with suppress(csv.Error):
            filled = (row for row in _rows(text, separator) if any(row[1]))
            for line, cells in islice(filled, MOST_ROWS_ABOVE):
                names = [_name(cell) for cell in cells]
                found.append(Header(fit(names), separator, line, cells, names))
    return max((header for header in found if header.fit), key=lambda one: (one.fit, -one.line), default=None)


def read_lines(source: Source, fit: Fit, complaint: str, batch: Batch) -> tuple[Header, list[Line]]:
    """The header and the lines below it. `complaint` is the key of the error to raise if no header fits."""
    if not (header := find_header(source.text, fit)):
        first = source.text.strip().splitlines()[0]
        raise GoferError(say(complaint, name=quoted(source.name), first=quoted(first)))
    lines, width = [], len(header.names)
    for number, cells in _checked_rows(source.text, header.separator):
        if number <= header.line or not any(cells) or cells == header.labels:
            continue
        if cells[0] == "```" and not any(cells[1:]):  # the end of a table that was copied from a chat
            continue
        if any(cells[width:]):
            batch.at(number, cells[0]).skip("too_wide", count=len(cells), width=width, separator=header.separator)
        else:
            lines.append(Line(number, [unescape_formula(cell) for cell in cells[:width]] + [""] * (width - len(cells))))
    return header, lines


def read_rows(source: Source, fit: Fit, complaint: str, batch: Batch) -> list[tuple[int, Cells]]:
    """Each line's number, and its cells by the header's own names."""
    header, lines = read_lines(source, fit, complaint, batch)
    return [(line.number, defaultdict(str, zip(header.names, line.cells, strict=True))) for line in lines]


def flag(cell: str) -> bool | None:
    """None if it is neither a yes nor a no."""
    return next((answer == "yes" for answer, words in WORDS["flag"].items() if keyword(cell) in words), None)


def has_task_columns(names: Sequence[str]) -> bool:
    return any(name.startswith(("due", "deadline", "fällig")) or name in WORDS["headers"]["status"] for name in names)


def _checked_rows(text: str, separator: str) -> list[tuple[int, list[str]]]:
    """Raises GoferError for an unclosed quote, which would silently swallow the rows after it."""
    rows: list[tuple[int, list[str]]] = []
    # A last row of our own comes back as a row only if every quote before it was closed.
    try:
        for row in _rows(f"{text}\n.", separator):
            rows.append(row)
    except csv.Error:
        raise GoferError(say("long_cell", line=rows[-1][0] if rows else 1, limit=csv.field_size_limit())) from None
    if rows[-1][1] != ["."]:
        raise GoferError(say("open_quote", line=rows[-1][0]))
    return rows[:-1]


def _rows(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        yield line, [cell.strip() for cell in cells]
        line = reader.line_num + 1


def _name(label: str) -> str:
    """Normalises a header, so that "Due Date (UTC)", "due_date" and "dueDate" are one name."""
    return re.sub(r"\(.*\)|[\W_]", "", label[:100]).casefold()


def fit(names: Sequence[str]) -> int:
    return len(columns) if "title" in (columns := columns_of(names)) else 0


def read(source: Source, batch: Batch) -> None:
    header, lines = read_lines(source, fit, "no_header", batch)
    columns = columns_of(header.names)
    if not columns.keys() & {"due", "status", "priority"} and any(map(NOT_TASKS.fullmatch, header.names)):
        raise GoferError(say("table_of_people", name=quoted(source.name)))
    others = {place: label for place, label in enumerate(header.labels) if place not in columns.values()}
    others = {place: label for place, label in others.items() if any(line.cells[place] for line in lines)}
    if others:
        batch.summary.notes.append(say("other_columns", names=", ".join(repr(quoted(one)) for one in others.values())))
    dated = [columns[name] for name in DATED if name in columns]
    dates = Dates(((line.number, line.cells[place]) for line in lines for place in dated), batch)
    keys = {line.cells[columns[name]] for line in lines for name in ("id", "uid", "title") if name in columns}
    noted = sorted([*others, *([columns["parent"]] if "parent" in columns else [])])
    for line in batch.counted(lines):
        cells = line.named(columns)
        entry = batch.at(line.number, cells["title"])
        parsed = ParsedTask(entry, cells["title"], [cells["description"]], uid=cells["uid"])
        notes = {at: f"{header.labels[at]}: {cell}".lstrip(": ") for at in noted if (cell := line.cells[at])}
        parsed.notes += notes.values()
        parsed.keys = [cells["id"], cells["title"]]
        if cells["parent"] and cells["parent"] in keys:
            parsed.parent, parsed.parent_note = cells["parent"], notes[columns["parent"]]
        if cells["title"]:
            _read_details(parsed, cells, dates)
            _read_due(parsed, cells, dates)
        tasks.add(parsed, batch)


def columns_of(names: Sequence[str], headers: Mapping[str, Sequence[str]] = WORDS["headers"]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for field, known in headers.items():
        places = (names.index(name) for name in known if name in names)
        if (place := next((place for place in places if place not in columns.values()), None)) is not None:
            columns[field] = place
    return columns


def _read_details(parsed: ParsedTask, cells: Cells, dates: Dates) -> None:
    parsed.tags = [*tags_in(cells["tags"]), cells["list"]]
    parsed.set_priority(PRIORITIES.get(keyword(cells["priority"])), cells["priority"])
    status = keyword(cells["status"])
    parsed.created_at, parsed.completed_at = dates.moment(cells["created"]), dates.moment(cells["completed"])
    if status in WORDS["status"]["done"] or (parsed.completed_at and not status):
        parsed.done = True
    elif status not in WORDS["status"]["open"]:
        if finished := dates.moment(cells["status"]):  # under "Completed", a date
            parsed.done, parsed.completed_at = True, finished
        else:
            parsed.set_aside("bad_status", cells["status"])


def _read_due(parsed: ParsedTask, cells: Cells, dates: Dates) -> None:
    parsed.set_due(dates.due(cells["due"]), cells["due"])
    if cells["time"] and (at := dates.clock(cells["time"])) is not None:
        parsed.due.at = at
    elif cells["time"]:
        parsed.set_aside("bad_time", cells["time"])
    if keyword(cells["rule"]) not in ("", "-", "no", "none", "never", "false"):
        parsed.due.rule, parsed.after_completion = cells["rule"], bool(flag(cells["after_completion"]))


def tags_in(cell: str) -> list[str]:
    if cell.startswith('["'):
        with suppress(ValueError, RecursionError):
            return [str(tag) for tag in json.loads(cell)]
    return re.split(r"[,;|]|\s(?=#)" if cell.startswith("#") else r"[,;|]", cell)
