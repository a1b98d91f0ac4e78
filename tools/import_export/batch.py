"""The entries read from a file, their uids, and the summary of an import."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar
from uuid import uuid4

import sqlalchemy as sa

from gofer.errors import TooLongError
from gofer.nlu.grammars.dates import Present
from gofer.schemas import Event, ImportRemark, Person, Task
from gofer.store.bulk import Bulk
from gofer.store.database import Records
from gofer.store.events import Series
from gofer.store.tables import origins
from tools.import_export.journal import Mark
from tools.import_export.replies import quoted, say

MOST_ENTRIES = 100_000
T = TypeVar("T")
Progress = Callable[[int, int], None]
Indexed = tuple[Series, list[Event]]

HOME = "home"
"""The kind of the `origins` row that identifies this user in this home."""


@dataclass
class ImportSummary:
    added: Counter[str] = field(default_factory=Counter)
    present: Counter[str] = field(default_factory=Counter)
    updated: Counter[str] = field(default_factory=Counter)
    examples: list[ImportRemark] = field(default_factory=list)
    changes: list[ImportRemark] = field(default_factory=list)
    kept: list[ImportRemark] = field(default_factory=list)
    skipped: list[ImportRemark] = field(default_factory=list)
    repaired: list[ImportRemark] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Entry:
    """One place in a file, on which the import can report a skip or a repair."""

    summary: ImportSummary
    place: str
    title: str = ""

    def skip(self, key: str, /, **facts: Any) -> None:
        self.summary.skipped.append(self._remark(key, facts))

    def repair(self, key: str, /, **facts: Any) -> None:
        self.summary.repaired.append(self._remark(key, facts))

    def _remark(self, key: str, facts: dict[str, Any]) -> ImportRemark:
        return ImportRemark(place=self.place, title=quoted(self.title), reason=say(key, **facts))


@dataclass(frozen=True)
class FoundTask:
    task: Task
    uid: str
    is_named: bool
    """Whether the file gave the uid. Otherwise it was made from the task's words."""
    keys: Sequence[str] = ()
    """What the file's other entries may call it, besides its uid."""
    parent: str = ""
    """A key or the uid of the task that it is a step of."""
    marks: Sequence[Mark] = ()
    phrase: str = ""
    """Set if its due date depends on the day on which the file is read."""


@dataclass
class Batch:
    present: Present
    progress: Progress
    summary: ImportSummary = field(default_factory=ImportSummary)
    tasks: list[FoundTask] = field(default_factory=list)
    events: list[Indexed] = field(default_factory=list)
    event_marks: dict[str, Sequence[Mark]] = field(default_factory=dict)
    """By UID, for events whose file gave none."""
    cancelled: list[str] = field(default_factory=list)
    """The UIDs of cancelled events."""
    people: list[tuple[str, Person]] = field(default_factory=list)
    """Each with its uid."""

    def at(self, line: int | None, title: str = "") -> Entry:
        return Entry(self.summary, say("line", number=line) if line else "", title)

    def counted(self, entries: Sequence[T]) -> Iterator[T]:
        """Yields the entries, reporting progress. Raises TooLongError if there are too many."""
        if len(entries) > MOST_ENTRIES:
            raise TooLongError(say("too_many", count=len(entries), limit=MOST_ENTRIES))
        return tracked(entries, self.progress)


def tracked(entries: Sequence[T], progress: Progress) -> Iterator[T]:
    for done, entry in enumerate(entries):
        if not done % (1 + len(entries) // 200):
            progress(done, len(entries))
        yield entry
    progress(len(entries), len(entries))


def birthday_uid(person_uid: str) -> str:
    """The UID of the event that an iCalendar export has for a contact's birthday."""
    return f"{digest('birthday', person_uid)}@gofer"


def digest(*parts: object) -> str:
    return hashlib.sha256(ascii([str(part) for part in parts]).encode()).hexdigest()[:32]


class UidDeduplicator:
    """Gives distinct uids to equal entries of one file, by counting them."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def __call__(self, uid: str) -> str:
        self._seen[uid] += 1
        return uid if self._seen[uid] == 1 else digest(uid, self._seen[uid])


class Uids:
    """The uids of one table's rows, read at construction. Call `ensure_home_uid` first."""

    def __init__(self, bulk: Bulk, table: sa.Table) -> None:
        self._bulk, self._kind = bulk, table.name
        home = bulk.rows(origins, origins.c.kind == HOME)[0]["uid"]
        # With the time, since a copy of a home folder goes on to give the same ids to other things.
        born = {row["id"]: row.get("created_at") for row in bulk.rows(table, columns=("id", "created_at"))}
        rows = bulk.rows(origins, origins.c.kind == table.name)
        stored = [row for row in rows if row["thing"] in born]
        self.erased: set[str] = {row["uid"] for row in rows if row["thing"] not in born}
        made = {row["thing"]: row["uid"] for row in stored if row["made"]}
        self.of: dict[int, str] = {one: made.get(one) or digest(home, table.name, one, at) for one, at in born.items()}
        self.ids: dict[str, int] = {row["uid"]: row["thing"] for row in stored}
        self.ids |= {uid: one for one, uid in self.of.items()}

    def save(self, named: Sequence[tuple[str, int]], *, made: bool) -> None:
        """Saves pairs of uid and row id, replacing those of erased rows."""
        if replaced := [uid for uid, _ in named if uid in self.ids or uid in self.erased]:
            self._bulk.remove(origins, origins.c.kind == self._kind, origins.c.uid.in_(replaced))
        self._bulk.add(origins, [{"kind": self._kind, "uid": uid, "thing": one, "made": made} for uid, one in named])


def ensure_home_uid(records: Records) -> None:
    """Creates the user's home uid, from which the uids of their own rows are derived, unless it exists."""
    bulk = Bulk(records.connection, records.user)
    with records.transaction():
        if not bulk.rows(origins, origins.c.kind == HOME):
            bulk.add(origins, [{"kind": HOME, "uid": uuid4().hex, "thing": 0, "made": True}])
