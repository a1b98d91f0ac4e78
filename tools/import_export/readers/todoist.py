"""The CSV file of a Todoist project: rows of sections, tasks, and comments on the task above."""

import re
from collections.abc import Sequence

from gofer.schemas import Priority
from tools.import_export.batch import Batch, Entry
from tools.import_export.readers import table, tasks
from tools.import_export.readers.dates import Dates, zone_named
from tools.import_export.readers.tasks import ParsedTask
from tools.import_export.replies import keyword, one_line, quoted, say
from tools.import_export.source import Source

COLUMNS = ("type", "content", "description", "priority", "indent", "date", "datelang", "timezone", "deadline")
PRIORITIES: dict[str, Priority] = {"1": "high", "2": "medium", "3": "medium", "4": "medium", "": "medium"}
"""4 is what a task has if it was given none."""
_LABEL = re.compile(r"(?<!\S)@(\S+)")


def fit(names: Sequence[str]) -> int:
    known = set(names).intersection(COLUMNS)
    return len(known) if {"type", "content"} <= known and known & {"priority", "indent", "datelang"} else 0


def read(source: Source, batch: Batch) -> None:
    rows = table.read_rows(source, fit, "not_todoist", batch)
    dates = Dates(((number, row[name]) for number, row in rows for name in ("date", "deadline")), batch)
    parsed_tasks: list[ParsedTask] = []
    parents: list[tuple[int, ParsedTask]] = []
    section = ""
    for number, row in rows:
        entry, kind = batch.at(number, row["content"]), keyword(row["type"])
        if kind == "section":
            section, parents = row["content"], []
        elif kind == "note" and parents:
            parents[-1][1].notes.append(row["content"])
        elif kind == "task":
            parsed, indent = _parse_task(entry, row, dates), row["indent"][:1]
            depth = int(indent) if indent.isdecimal() else 1
            parsed.tags.append(section)
            parsed.keys = [str(number)]
            if parents := [parent for parent in parents if parent[0] < depth]:
                above = parents[-1][1]
                parsed.parent, parsed.parent_note = above.keys[0], say("part_of", title=one_line(above.title))
                parsed.notes.append(parsed.parent_note)
            parents.append((depth, parsed))
            parsed_tasks.append(parsed)
        elif kind != "meta":
            entry.skip("stray_note" if kind == "note" else "unknown_row", value=quoted(row["type"]))
    for parsed in batch.counted(parsed_tasks):
        tasks.add(parsed, batch)


def _parse_task(entry: Entry, row: table.Cells, dates: Dates) -> ParsedTask:
    title = _LABEL.sub("", row["content"]).strip() or row["content"]
    parsed = ParsedTask(entry, title, [row["description"]], _LABEL.findall(row["content"]))
    parsed.set_priority(PRIORITIES.get(keyword(row["priority"]).removeprefix("p")), row["priority"])
    said = row["date"] or row["deadline"]
    parsed.set_due(dates.due(said.replace("every!", "every"), zone_named(row["timezone"])), said)
    parsed.after_completion = "every!" in said
    if row["date"] and row["deadline"]:
        parsed.notes.append(say("deadline", value=row["deadline"]))
    return parsed
