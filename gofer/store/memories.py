"""Stores memories. No row is deleted: each change raises its revision, so that search indexes can catch up."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from typing import Any, Literal, NamedTuple, Protocol

import sqlalchemy as sa

from gofer.schemas import Memory
from gofer.store.bulk import batches
from gofer.store.redaction import contains_any
from gofer.store.rows import OWNER, Condition, NumberedRows
from gofer.store.tables import Instant, ledger, metadata

MemoryStatus = Literal["current", "replaced", "undone", "forgetting", "forgotten"]
"""A memory that is `forgetting` keeps its text until every copy has been redacted."""

BATCH = 2000
RECENT = 5000
"""How many of the newest facts, or entries of the log, are searched by their letters."""

_FACT, _DONE = sa.text("type <> 'episodic'"), sa.text("done_on IS NOT NULL")

memories = sa.Table(
    "memories",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("workspace", sa.Text, nullable=False),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("salience", sa.Float, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("entry", sa.Text),
    sa.Column("standing", sa.Text, nullable=False),
    sa.Column("replaced_by", sa.Integer),
    sa.Column("topic", sa.Text),
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("vector", sa.LargeBinary),
    sa.Column("done_on", sa.Date),
    sa.Column("done_at", sa.Time),
    sa.Index("memories_by_day", "user", "workspace", "standing", "done_on", sqlite_where=_DONE),
    sa.Index("memories_of_facts", "user", "workspace", "standing", "id", sqlite_where=_FACT),
    sa.Index("memories_by_revision", "user", "workspace", "revision"),
    sa.Index("memories_by_topic", "user", "workspace", "topic", "standing"),
    sa.Index("memories_by_standing", "user", "standing", "workspace", "id"),
)
revisions = sa.Table(
    "memory_revisions",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("latest", sa.Integer, nullable=False),
)

_undone = sa.exists().where(ledger.c.id == memories.c.entry, ledger.c.status == "rolled_back")
CURRENT = (memories.c.standing == "current") & ~_undone
"""An episode is no longer current once its action has been undone."""
_REVISING = (
    revisions.update()
    .where(revisions.c.user == OWNER)
    .values(latest=revisions.c.latest + 1)
    .returning(revisions.c.latest)
)


class Memories(NumberedRows[Memory]):
    """Every write belongs in a transaction, so that revisions become visible in order."""

    table = memories
    model = Memory

    def add(self, memory: Memory, topic: str | None, terms: bytes, vector: bytes | None) -> None:
        found_by = {"topic": topic, "terms": terms, "vector": vector}
        self._insert(**memory.model_dump(), **found_by, standing="current", revision=self._next_revision())

    def mark(self, ids: Collection[int], standing: MemoryStatus, replaced_by: int | None = None) -> None:
        for some in batches([*ids]):
            self._revise(memories.c.id.in_(some), standing=standing, replaced_by=replaced_by)

    def set_vector(self, number: int, vector: bytes) -> None:
        self._revise(memories.c.id == number, memories.c.standing == "current", vector=vector)

    def blank(self, ids: Collection[int]) -> None:
        nothing = {"content": "", "topic": None, "terms": b"", "vector": None, "entry": None}
        for some in batches([*ids]):
            self._revise(memories.c.id.in_(some), standing="forgotten", **nothing)

    def current(self, ids: Collection[int]) -> list[Memory]:
        return self._with(memories.c.id, [number for number in ids if 0 < number < 2**31], CURRENT)

    def standing(self, number: int) -> MemoryStatus | None:
        row = self._query(memories.c.id == number).with_only_columns(memories.c.standing)
        standing: MemoryStatus | None = self._connection.scalar(row)
        return standing

    def page(self, workspace: str, kind: str | None, before: int | None, limit: int | None) -> list[Memory]:
        """Newest first."""
        conditions = [memories.c.type == kind] if kind else []
        conditions += [] if before is None else [memories.c.id < before]
        wanted = self._query(memories.c.workspace == workspace, CURRENT, *conditions)
        return self._load(wanted.order_by(memories.c.id.desc()).limit(limit))

    def facts(self, workspace: str, limit: int, offset: int = 0, holding: Sequence[str] = ()) -> list[Memory]:
        """Newest first. With `holding`, those that may contain one of these fragments."""
        return self._newest(self._held(workspace).where(_FACT), "id", holding, limit, offset)

    def count_facts(self, workspace: str) -> int:
        return self._connection.scalar(self._held(workspace).where(_FACT).with_only_columns(sa.func.count())) or 0

    def done(self, workspace: str, first: date, last: date, limit: int, holding: Sequence[str] = ()) -> list[Memory]:
        """What was done on those days, latest first."""
        within = self._held(workspace).where(_DONE, memories.c.done_on.between(first, last))
        return self._newest(within, "done_on", holding, limit, 0)

    def _held(self, workspace: str) -> sa.Select[Any]:
        return self._query(memories.c.workspace == workspace, memories.c.standing == "current")

    def _newest(
        self, query: sa.Select[Any], order: str, holding: Sequence[str], limit: int, offset: int
    ) -> list[Memory]:
        query = query.order_by(memories.c[order].desc())
        if holding:
            recent = query.limit(RECENT).subquery()
            query = recent.select().where(contains_any([recent.c.content], holding)).order_by(recent.c[order].desc())
        return self._load(query.limit(limit).offset(offset))

    def has_any(self, workspace: str) -> bool:
        some = self._query(memories.c.workspace == workspace, memories.c.standing == "current")
        return self._connection.scalar(some.with_only_columns(memories.c.id).limit(1)) is not None

    def workspaces(self) -> list[str]:
        used = self._query(CURRENT).with_only_columns(memories.c.workspace).distinct().order_by(memories.c.workspace)
        return list(self._connection.scalars(used))

    def on_topic(self, workspace: str, topic: str, standing: MemoryStatus = "current") -> list[Memory]:
        """Oldest first."""
        return sorted(self._all(workspace=workspace, topic=topic, standing=standing), key=lambda memory: memory.id)

    def replaced_by(self, ids: Collection[int]) -> list[Memory]:
        return self._with(memories.c.replaced_by, ids, memories.c.standing == "replaced")

    def episodes_holding(self, fragments: Sequence[str]) -> list[Memory]:
        """Returns episodes of any workspace that may contain a fragment, including replaced and undone ones."""
        kept = (memories.c.type == "episodic") & memories.c.standing.not_in(("forgetting", "forgotten"))
        return self._load(self._query(kept, contains_any([memories.c.content], fragments)))

    def facts_holding(self, fragments: Sequence[str]) -> list[Memory]:
        """Returns current facts of any workspace that may contain a fragment."""
        facts = (memories.c.type != "episodic") & (memories.c.standing == "current")
        return self._load(self._query(facts, contains_any([memories.c.content], fragments)).order_by(memories.c.id))

    def being_forgotten(self) -> list[Memory]:
        return self._all(standing="forgetting")

    def changed_since(self, workspace: str, revision: int) -> Iterator[Sequence[sa.Row[Any]]]:
        """Yields batches of the rows changed since a revision, with the columns that an index needs and no text."""
        names = ("id", "revision", "standing", "type", "salience", "created_at", "terms", "vector")
        changed = self._query(memories.c.workspace == workspace, memories.c.revision > revision)
        rows = self._connection.execute(changed.with_only_columns(*(memories.c[name] for name in names)))
        return rows.partitions(BATCH)

    def _with(self, column: sa.Column[Any], values: Collection[int], condition: Condition) -> list[Memory]:
        # Filtered outside the WHERE clause, or SQLite may prefer the index on the condition and read every row.
        found = []
        for some in batches([*values]):
            rows = self._connection.execute(self._query(column.in_(some)).add_columns(condition.label("fits")))
            found += [Memory.model_validate(dict(row)) for row in rows.mappings() if row["fits"]]
        return sorted(found, key=lambda memory: memory.id)

    def _revise(self, *conditions: Condition, **values: Any) -> None:
        self._update(*conditions, **values, revision=self._next_revision())

    def _next_revision(self) -> int:
        if revised := self._read(_REVISING):
            return int(revised[0]["latest"])
        self._connection.execute(revisions.insert(), {"user": self._user, "latest": 1})
        return 1


class Shortlist(NamedTuple):
    rows: Sequence[sa.Row[Any]]
    """By id. Beside what an index needs, each says whether it was `picked` or is only part of a fair sample, and
    which episode is the `previous` one."""
    total: int
    holders: Mapping[int, int]
    """How many memories hold each term."""


class Shortlister(Protocol):
    def without_vectors(self, limit: int) -> list[int]: ...

    def shortlist(
        self, terms: Sequence[int], vector: Sequence[float] | None, limit: int, kind: str | None
    ) -> Shortlist: ...
