"""TickTick's backup: a CSV of every list, below a few lines about the file."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta

from gofer.dates import recurrence
from gofer.schemas import Priority
from tools.import_export.batch import Batch, digest
from tools.import_export.journal import Reach
from tools.import_export.readers import table, tasks
from tools.import_export.readers.dates import Dates, zone_named
from tools.import_export.readers.table import Cells
from tools.import_export.readers.tasks import Due, ParsedTask
from tools.import_export.replies import keyword, one_line, quoted, say
from tools.import_export.source import Source

DATED = ("startdate", "duedate", "createdtime", "completedtime")
OWN = {"foldername", "ischecklist", "isallday", "isfloating", "columnname", "viewmode"}
COLUMNS = {"listname", "title", "kind", "tags", "content", "reminder", "repeat", "priority", "status", "timezone"}
COLUMNS |= {"taskid", "parentid", *DATED, *OWN}
PRIORITIES: dict[str, Priority] = {"5": "high", "3": "medium", "1": "low", "0": "medium", "": "medium"}
ABANDONED, OPEN, DONE = ("-1", "−1", "(1)", "1-"), ("", "0"), ("1", "2")
_ITEM = re.compile(r"([▫▪])\ufe0f?([^▫▪\r\n]*)")
"""An item of a checklist. The black square is a ticked one."""


def fit(names: Sequence[str]) -> int:
    known = COLUMNS.intersection(names)
    is_its_own = known & OWN or ("content" in known and known & {"taskid", "timezone"})
    return len(known) if {"listname", "title"} <= known and is_its_own else 0


def read(source: Source, batch: Batch) -> None:
    rows = table.read_rows(source, fit, "not_ticktick", batch)
    dates = Dates(((number, row[name]) for number, row in rows for name in DATED), batch)
    if any(row["reminder"] for _, row in rows):
        batch.summary.notes.append(say("alarms"))
    # A taskId is a row number, and changes between backups. Each occurrence of a repeating task has a row.
    rounds: dict[str, list[int]] = defaultdict(list)
    for number, row in sorted(rows, key=lambda one: (keyword(one[1]["status"]) in OPEN, one[1]["completedtime"])):
        rounds[_identity(row, dates)].append(number)
    for number, row in batch.counted(rows):
        parsed, name = _parse_task(number, row, dates, batch), _identity(row, dates)
        is_last = rounds[name][-1] == number
        parsed.uid = digest(name, "" if is_last else rounds[name].index(number))
        # Without a creation time, only its taskId can identify a renamed task.
        made = parsed.created_at and parsed.created_at.timestamp()
        marks = made, f"{row['listname']} {row['title']}", row["title"], not made and row["taskid"]
        parsed.marks = [(Reach.FORMAT, str(mark) if mark and is_last else "") for mark in marks]
        if not is_last and parsed.done:
            parsed.due.rule = None
        tasks.add(parsed, batch)
        for step in _checklist(parsed, row) if one_line(parsed.title) else ():
            tasks.add(step, batch)


def _identity(row: Cells, dates: Dates) -> str:
    made = dates.moment(row["createdtime"])
    return digest("ticktick", one_line(row["title"]), made.timestamp() if made else row["listname"])


def _parse_task(number: int, row: Cells, dates: Dates, batch: Batch) -> ParsedTask:
    notes = _ITEM.sub("", row["content"]) if _is_checklist(row) else row["content"]
    tags = [*table.tags_in(row["tags"]), "" if keyword(row["listname"]) == "inbox" else row["listname"]]
    parsed = ParsedTask(batch.at(number, row["title"]), row["title"], [notes], tags)
    parsed.keys, parsed.parent = [keyword(row["taskid"])], keyword(row["parentid"])
    parsed.created_at, parsed.completed_at = dates.moment(row["createdtime"]), dates.moment(row["completedtime"])
    parsed.set_priority(PRIORITIES.get(keyword(row["priority"])), row["priority"])
    status = keyword(row["status"])
    parsed.done, parsed.withdrawn = status in DONE, status in ABANDONED
    if parsed.withdrawn:
        parsed.entry.skip("abandoned")
    elif status not in (*OPEN, *DONE):
        parsed.set_aside("bad_status", row["status"])
    elif keyword(row["kind"]) == "note":
        parsed.entry.repair("was_a_note")
    parsed.due = _due(parsed, row, dates, batch)
    return parsed


def _due(parsed: ParsedTask, row: Cells, dates: Dates, batch: Batch) -> Due:
    rule, said = _rule(parsed, row["repeat"]), row["duedate"] or row["startdate"]
    if not (due := dates.exact(said)):
        if dates.due(said) != Due():
            parsed.set_aside("bad_date", said)
        return Due(rule=rule)
    own = batch.present.now.tzinfo
    if not (zone := zone_named(row["timezone"])) and row["timezone"]:
        parsed.entry.repair("unknown_zone", value=quoted(row["timezone"]))

    def on_its_clock(moment: date | None) -> datetime | None:
        if not isinstance(moment, datetime):
            return datetime.combine(moment, time()) if moment else None
        return moment.astimezone(zone or own) if moment.tzinfo else moment

    start, wall = on_its_clock(dates.exact(row["startdate"])), on_its_clock(due)
    assert wall
    is_whole_day = table.flag(row["isallday"]) if row["isallday"] else None
    if row["isallday"] and is_whole_day is None:
        parsed.entry.repair("bad_property", name="Is All Day")
    if is_whole_day or not isinstance(due, datetime) or (is_whole_day is None and wall.time() == time()):
        day = wall.date()
        if isinstance(due, datetime) and wall.time() != time() and (due.time() == time() or not zone):
            day = (due + timedelta(hours=13)).date()  # the midnight of some other zone
        if start and start.date() < wall.date():  # a span of days ends at the midnight after its last
            day -= timedelta(days=1)
            parsed.entry.repair("span", first=start.date(), last=day)
            parsed.notes.append(say("starts", value=start.date()))
        return Due(day, None, rule)
    local = wall.astimezone(own) if wall.tzinfo and not table.flag(row["isfloating"]) else wall
    if start and start.date() < wall.date():
        parsed.notes.append(say("starts", value=start.date()))
    if rule and local.date() != wall.date():
        with suppress(ValueError):
            shifted = recurrence.shifted(rule, (local.date() - wall.date()).days)
            rule = shifted or recurrence.moved(rule, wall.date(), local.date())
    return Due(local.date(), local.time(), rule)


def _rule(parsed: ParsedTask, said: str) -> str | None:
    """Without TickTick's own parts, such as TT_SKIP=HOLIDAY."""
    parts = said.removeprefix("RRULE:").split(";")
    if own := [part for part in parts if part.upper().startswith("TT_")]:
        parsed.set_aside("rule_part", ";".join(own))
    return ";".join(part for part in parts if part not in own) or None


def _is_checklist(row: Cells) -> bool:
    is_said = table.flag(row["ischecklist"]) or keyword(row["kind"]) == "checklist"
    return bool(is_said or (not row["ischecklist"] and not row["kind"] and _ITEM.match(row["content"])))


def _checklist(parent: ParsedTask, row: Cells) -> list[ParsedTask]:
    steps = []
    for box, text in _ITEM.findall(row["content"]) if _is_checklist(row) else ():
        if title := one_line(text):
            step = ParsedTask(replace(parent.entry, title=title), title, uid=digest(parent.uid, title))
            step.parent, step.done, step.withdrawn = parent.uid, box == "▪" or parent.done, parent.withdrawn
            step.created_at, step.completed_at = parent.created_at, parent.completed_at
            step.marks = [(reach, mark and f"{mark} ▫{title}") for reach, mark in parent.marks]
            steps.append(step)
    return steps
