"""The journal of what each import did to each row. Undo reads it, and so does the import of a newer file.

A row has the thing's state `before` and `after` the import, and what the file `said` if that differs from `after`.
Its `lineage` is the name of the first file in a run of exports of one list. Its `marks` are those of `EntryMatcher`.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import UTC, date, datetime, time
from enum import IntEnum
from typing import Any, Literal

import sqlalchemy as sa

from gofer.store.bulk import Bulk, Row
from gofer.store.tables import imported

State = dict[str, Any]
Action = Literal["added", "changed", "seen"]


class Reach(IntEnum):
    """How far a mark can be trusted to tell that an entry is an earlier one, changed."""

    FORMAT = 0
    """In any file of the format."""
    FILE = 1
    """In a file of the same name, or one that shares an entry with the earlier file."""
    OVERLAP = 2
    """Only in a file that shares an entry with the earlier file."""


Mark = tuple[Reach, str]


def state_of(row: Mapping[str, Any]) -> State:
    """A row's fields that are set, as JSON data."""
    return {name: _plain(value) for name, value in row.items() if value and name not in ("id", "uid", "user")}


def _plain(value: object) -> object:
    if isinstance(value, str):
        return value
    if isinstance(value, datetime):
        return value.astimezone(UTC).isoformat()
    return value.isoformat() if isinstance(value, date | time) else value


def journal_row(thing: int, action: Action, **columns: object) -> Row:
    return {"thing": thing, "action": action, "marks": None, "said": None, "before": None, "after": None} | columns


def said_by(row: Row) -> State:
    state: State = row["said"] or row["after"] or {}
    return state


class Journal:
    """One import's part of the journal."""

    def __init__(self, bulk: Bulk, turn: str, format: str, name: str) -> None:
        self._bulk, self._turn, self._format = bulk, turn, format
        self._serial = 1 + bulk.highest(imported.c.serial)
        self.lineages: dict[str, str] = defaultdict(lambda: name)
        """By table."""
        self.has_effect = False

    def earlier(self, table: sa.Table) -> dict[int, Row]:
        """The latest row that a file of this format left, for each thing."""
        ours = (imported.c.kind == table.name, imported.c.format == self._format)
        rows = self._bulk.rows(imported, *ours, columns=("thing", "lineage", "marks", "said", "after"))
        return {row["thing"]: row for row in rows}

    def add(self, table: sa.Table, rows: Sequence[Row]) -> None:
        own = {"kind": table.name, "serial": self._serial, "turn": self._turn, "format": self._format}
        self._bulk.add(imported, [row | own | {"lineage": self.lineages[table.name]} for row in rows])
        self.has_effect |= any(row["action"] != "seen" for row in rows)


class EntryMatcher:
    """Finds the thing that each entry of a file became in an earlier import.

    Most files have no ids, so a changed entry has a new uid. It is then known by a mark, such as its title, that it
    alone has in this file and that one thing alone had, whose own entry is gone. Marks are tried in their order.
    """

    def __init__(self, table: sa.Table, journal: Journal, held: Collection[int]) -> None:
        self._kind, self._journal = table.name, journal
        rows = journal.earlier(table)
        self.earlier = {one: row for one, row in rows.items() if one in held}
        self.erased = [said_by(row) for one, row in rows.items() if one not in held]
        self.missing = 0
        """How many things of the earlier file this one lacks."""

    def match(self, known: Iterable[int | None], marks: Sequence[Sequence[Mark]]) -> list[int | None]:
        """`known` has the thing that each entry's uid names. No thing is given to two entries."""
        ids, taken = list[int | None](), set[int | None]()
        for one in known:
            ids.append(None if one in taken else one)
            taken.add(one)
        if shared := Counter(row["lineage"] for one, row in self.earlier.items() if one in taken):
            self._journal.lineages[self._kind] = shared.most_common(1)[0][0]
        kin = {one for one, row in self.earlier.items() if row["lineage"] == self._journal.lineages[self._kind]}
        if None in taken and self.earlier.keys() - taken:
            trusted = {Reach.FORMAT: self.earlier.keys(), Reach.FILE: kin, Reach.OVERLAP: kin if shared else ()}
            for level in range(max(map(len, marks))):
                holders: dict[str, list[int]] = defaultdict(list)
                for one, row in self.earlier.items():
                    for reach, text in (row["marks"] or [])[level : level + 1]:
                        holders[text] += [one] if text and one in trusted[reach] else []
                texts = [its[level][1] if level < len(its) else "" for its in marks]
                counts = Counter(texts)
                for place, text in enumerate(texts):
                    if ids[place] is None and counts[text] == len(holders[text]) == 1 and holders[text][0] not in taken:
                        ids[place] = holders[text][0]
                        taken.add(ids[place])
        self.missing = len(kin - taken) if shared else 0
        return ids
