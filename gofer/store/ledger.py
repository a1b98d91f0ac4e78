"""The ledger of executed steps, which prevents repeats, and the queries that read it as the audit trail."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from itertools import islice
from typing import Annotated, Any, Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from gofer.errors import NotFoundError
from gofer.fields import Listed
from gofer.matching import plain_words, starts_words
from gofer.schemas import AuditEntry, AuditStatus, Category, Change
from gofer.store.rows import Condition, Rows, prepared
from gofer.store.secrets import DATA, Secrets
from gofer.store.tables import approvals, ledger, threads

_UNREPORTED = prepared(ledger, ledger.c.thread == sa.bindparam("thread"), ledger.c.reported == sa.false()).order_by(
    ledger.c.number
)
_EFFECTS_SINCE = {
    outside_only: prepared(
        ledger,
        ledger.c.effect == sa.true(),
        ledger.c.outside.in_([sa.true()] if outside_only else [sa.true(), sa.false()]),
        ledger.c.timestamp > sa.bindparam("since"),
    ).with_only_columns(sa.func.count().label("count"))
    for outside_only in (True, False)
}
_CHATTED = sa.exists().where(
    threads.c.user == ledger.c.user, threads.c.id == ledger.c.thread, threads.c.chatted_at.is_not(None)
)
_UNNAMED = (sa.func.length(ledger.c.thread) == 32) & ~ledger.c.thread.contains("-")
"""A call from a button has no thread, and is given one named by 32 hex digits."""
_OF_A_PROGRAM = re.compile(r"rule-.+-[0-9a-f]{8}|.+-[0-9a-f]{32}")
"""The names of the threads on which rules and MCP clients act."""

SCANNED = 200
MOST_WORDS = 10
"""How many of a search's words SQL is given."""

Count = Annotated[int, Field(ge=0, lt=2**31)]
OrderBy = Literal["recorded", "timestamp", "confidence"]
Order = Literal["asc", "desc"]


class Ledger(Rows[AuditEntry]):
    """One row for each step, keyed by its id. Calendar addresses are concealed, and read back only for non-queries."""

    table = ledger
    model = AuditEntry

    def add(self, entry: AuditEntry) -> None:
        self._insert(**self._row(entry), reported=False)

    def amend(self, entry: AuditEntry) -> None:
        self._set({"id": entry.id}, **self._row(entry))

    def changes_since(self, moment: datetime, kind: str, number: int) -> list[Change]:
        named = ledger.c.entities.contains(f" {kind}:{number} ")
        entries = self._load(self._query(ledger.c.effect == sa.true(), ledger.c.timestamp >= moment, named))
        changes = (change for entry in entries for change in entry.changes)
        return [change for change in changes if entity_key(change) == f" {kind}:{number} "]

    def erase_failed_read(self, step: str) -> None:
        """Deletes the entry of a failed query, so that it can be retried."""
        self._delete(ledger.c.id == step, ledger.c.category == "query", ledger.c.status == "failed")

    def erase_placeholder(self, step: str) -> None:
        """Deletes an entry that marked work in progress. An entry with an effect is never deleted."""
        self._delete(ledger.c.id == step, ledger.c.status == "unknown", ledger.c.effect == sa.false())

    def get(self, step: str) -> AuditEntry | None:
        return self._one(id=step)

    def among(self, steps: Collection[str]) -> list[AuditEntry]:
        if len(steps) < 2:  # which is far quicker to ask
            return [entry for step in steps for entry in self._all(id=step)]
        return self._load(self._query(ledger.c.id.in_(steps)).order_by(ledger.c.number))

    def all(self, after: str | None = None, limit: int | None = None) -> list[AuditEntry]:
        later = [ledger.c.number > _number_of(after)] if after else []
        return self._load(self._query(*later).order_by(ledger.c.number).limit(limit))

    def steps_of(self, turn: str) -> list[str]:
        return list(self._connection.scalars(self._query(ledger.c.turn == turn).with_only_columns(ledger.c.id)))

    def done_in(self, turns: Collection[str]) -> list[AuditEntry]:
        """Returns the steps of these turns that were completed, those since undone too."""
        done = ledger.c.status.in_(["completed", "rolled_back"])
        return self._load(self._query(ledger.c.turn.in_(turns), done).order_by(ledger.c.number)) if turns else []

    def unreported(self, thread: str) -> list[AuditEntry]:
        return self._load(_UNREPORTED, thread=thread)

    def mark_reported(self, thread: str) -> None:
        self._set({"thread": thread, "reported": False}, reported=True)

    def last_effects(self, thread: str, *, but: str, besides: Collection[str] = ()) -> list[AuditEntry]:
        """Returns the effects, not undone, of the thread's last turn that has any.

        `but` names a tool to ignore, and `besides` the entries of turns to pass over.
        """
        passed_over = [ledger.c.id.not_in(besides)] if besides else []
        return self._last_turn(sa.and_(ledger.c.thread == thread, *passed_over), but)

    def last_change(self, thread: str, *, but: str) -> list[AuditEntry]:
        """As `last_effects`, unless a button has changed something since any conversation last did."""
        own = self.last_effects(thread, but=but)
        if _OF_A_PROGRAM.fullmatch(thread):
            return own
        in_conversation = (ledger.c.thread == thread) | _CHATTED
        since = self._last(ledger.c.effect == sa.true(), ledger.c.tool != but, in_conversation)
        later = [ledger.c.number > _number_of(entry.id) for entry in since]
        return self._last_turn(sa.and_(_UNNAMED, ~in_conversation, *later), but) or own

    def change_at(self, moment: datetime, tool: str, kind: str, number: int) -> AuditEntry | None:
        """Returns the entry in which the tool changed this entity at that moment."""
        local = (ledger.c.effect == sa.true(), ledger.c.outside == sa.false(), ledger.c.timestamp == moment)
        found = self._last(*local, ledger.c.tool == tool, ledger.c.entities.contains(f" {kind}:{number} "))
        return next(iter(found), None)

    def sent_by(self, tool: str, limit: int) -> list[AuditEntry]:
        """Returns the tool's latest completed steps that reached the outside."""
        went_out = (ledger.c.effect == sa.true(), ledger.c.outside == sa.true(), ledger.c.status == "completed")
        return self._load(
            self._query(*went_out, ledger.c.tool == tool).order_by(ledger.c.timestamp.desc()).limit(limit)
        )

    def _last_turn(self, whose: Condition, but: str) -> list[AuditEntry]:
        standing = (ledger.c.effect == sa.true(), ledger.c.status != "rolled_back", ledger.c.tool != but)
        if not (last := self._last(whose, *standing)):
            return []
        return self._load(self._query(ledger.c.turn == last[0].turn, *standing).order_by(ledger.c.number))

    def _last(self, *conditions: Condition) -> list[AuditEntry]:
        return self._load(self._query(*conditions).order_by(ledger.c.number.desc()).limit(1))

    def is_overtaken(self, entry: AuditEntry) -> bool:
        """Whether another thread has changed something since."""
        return bool(
            self._load(self._query(ledger.c.number > _number_of(entry.id), ledger.c.effect == sa.true()).limit(1))
        )

    def count_effects(self, since: datetime, *, outside_only: bool = False) -> int:
        return int(self._read(_EFFECTS_SINCE[outside_only], since=since)[0]["count"])

    def _row(self, entry: AuditEntry) -> dict[str, Any]:
        return Secrets(self._connection, self._user).concealed(columns_of(entry))

    def _load(self, query: sa.Select[Any], /, **parameters: Any) -> list[AuditEntry]:
        secrets, entries = Secrets(self._connection, self._user), []
        for row in self._read(query, **parameters):
            data = {} if row["category"] == "query" else secrets.revealed({column: row[column] for column in DATA})
            entries.append(AuditEntry.model_validate(row | data))
        return entries


def request_of(step: str) -> str:
    """A step's id begins with that of the turn that asked for it."""
    return step.partition("-")[0]


def entity_key(change: Change) -> str:
    """The key of a changed entity. An occurrence has its series' key, since they are stored together."""
    return f" {change.entity_type}:{change.entity_id.partition('@')[0]} "


def _number_of(step: str) -> sa.ScalarSelect[int]:
    return sa.select(ledger.c.number).where(ledger.c.id == step).scalar_subquery()


def columns_of(entry: AuditEntry) -> dict[str, Any]:
    went_out = entry.outside and entry.status not in ("failed", "skipped")
    effect = went_out or bool(entry.changes)
    return {
        **entry.model_dump(mode="json", exclude_computed_fields=True),
        "timestamp": entry.timestamp,
        "approved_at": entry.approved_at,
        "effect": effect,
        "request": request_of(entry.id),
        "entities": "".join(map(entity_key, entry.changes)),
        "undoing": bool(entry.undid),
        "unverified": effect and any(assumption.verified is None for assumption in entry.assumptions),
    }


def abandoned(connection: sa.Connection, before: datetime) -> list[tuple[str, str]]:
    """Returns the user and thread of each step that was begun or approved by then and has not ended.

    One whose outcome is unknown has not, until the user has been told.
    """
    begun = sa.select(ledger.c.user, ledger.c.thread).where(
        ledger.c.number.in_(sa.select(ledger.c.number).where(ledger.c.reported == sa.false())),  # by an index alone
        (ledger.c.status == "pending") | ((ledger.c.status == "unknown") & ledger.c.effect),
        ledger.c.timestamp <= before,
    )
    approved = sa.select(approvals.c.user, approvals.c.thread).where(
        approvals.c.status == "approved", approvals.c.decided_at <= before
    )
    return sorted((user, thread) for user, thread in connection.execute(sa.union(begun, approved)))


class AuditQuery(BaseModel):
    thread: str | None = None
    turn: str | None = None
    tools: Listed[str] | None = None
    categories: Listed[Category] | None = None
    statuses: Listed[AuditStatus] | None = None
    entity_types: Listed[str] | None = None
    start: datetime | None = None
    end: datetime | None = None
    min_confidence: Annotated[float, Field(ge=0, le=1)] | None = None
    words: str | None = None
    unverified: bool = False
    order_by: OrderBy = "recorded"
    order: Order = "asc"
    after: str | None = None
    offset: Count = 0
    limit: Count | None = None


class Audit(Rows[AuditEntry]):
    table = ledger
    model = AuditEntry

    def entry(self, step: str) -> AuditEntry:
        if not (found := self._one(id=step)):
            raise NotFoundError(f"There is no audit entry {step[:80]!r}.")
        return found

    def search(self, query: AuditQuery) -> list[AuditEntry]:
        if not query.words:
            return self._page(query)
        end = None if query.limit is None else query.offset + query.limit
        return list(islice(self._worded(query), query.offset, end))

    def _worded(self, query: AuditQuery) -> Iterator[AuditEntry]:
        """SQL only narrows the search: it would also match JSON's keys, and the middle of a word."""
        typed = plain_words(query.words or "")
        query = query.model_copy(update={"offset": 0, "limit": SCANNED})
        while typed and (entries := self._page(query)):
            yield from (entry for entry in entries if starts_words(typed, " ".join(_texts_of(entry))))
            query.after = entries[-1].id

    def _page(self, query: AuditQuery) -> list[AuditEntry]:
        key = [ledger.c.number] if query.order_by == "recorded" else [ledger.c[query.order_by], ledger.c.number]
        backwards, conditions = query.order == "desc", _conditions(query)
        if query.after:
            cursor = self._query(ledger.c.id == query.after).with_only_columns(*key).correlate(None)
            conditions.append(
                sa.tuple_(*key) < cursor.scalar_subquery() if backwards else sa.tuple_(*key) > cursor.scalar_subquery()
            )
        ordered = self._query(*conditions).order_by(*(column.desc() if backwards else column for column in key))
        return self._load(ordered.offset(query.offset).limit(query.limit))

    def chain(self, step: str) -> list[AuditEntry]:
        """Returns the entries of the same request, and all linked to them by a correction, a repeat or an undo."""
        found = [self.entry(step)]
        while len(wider := self._linked_to(found)) > len(found):
            found = wider
        return found

    def overtaking(self, entry: AuditEntry, apart_from: Collection[str] = ()) -> AuditEntry | None:
        """Returns the latest later entry, not undone, that changed any of the same entities."""
        same = [ledger.c.entities.contains(entity_key(change), autoescape=True) for change in entry.changes]
        number = self._query(ledger.c.id == entry.id).with_only_columns(ledger.c.number).correlate(None)
        later = self._query(ledger.c.number > number.scalar_subquery(), sa.or_(sa.false(), *same))
        standing = later.where(ledger.c.status != "rolled_back", ledger.c.id.not_in(apart_from), ~ledger.c.undoing)
        return next(iter(self._load(standing.order_by(ledger.c.number.desc()).limit(1))), None)

    def _linked_to(self, entries: list[AuditEntry]) -> list[AuditEntry]:
        links = sa.or_(
            ledger.c.request.in_({request_of(step) for entry in entries for step in (entry.id, entry.follows or "")}),
            ledger.c.follows.in_([entry.id for entry in entries]),
            ledger.c.id.in_([step for entry in entries for step in (*entry.undid, entry.undone_by) if step]),
        )
        return self._load(self._query(links).order_by(ledger.c.number))


def _texts_of(entry: AuditEntry) -> Iterator[str]:
    yield from (entry.intent, entry.tool.replace("_", " "))
    yield from _strings([entry.input, *([change.before, change.after] for change in entry.changes)])


def _strings(data: Any) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from _strings(part)


def _may_hold(word: str) -> Condition:
    """Also true of all JSON with an escaped letter, whose plain words SQL cannot work out."""
    stored = sa.cast(ledger.c.input, sa.Text) + " " + sa.cast(ledger.c.changes, sa.Text)
    text = sa.func.lower(ledger.c.tool + " " + ledger.c.intent + " " + stored, type_=sa.Text)
    escaped = stored.contains("\\u", autoescape=True)
    return sa.func.replace(text, "'", "", type_=sa.Text).contains(word, autoescape=True) | escaped


def _conditions(query: AuditQuery) -> list[Condition]:
    equal = {"thread": query.thread, "turn": query.turn}
    among = {"tool": query.tools, "category": query.categories, "status": query.statuses}
    conditions: list[Condition] = [ledger.c[name] == value for name, value in equal.items() if value is not None]
    conditions += [ledger.c[name].in_(values) for name, values in among.items() if values is not None]
    if query.entity_types is not None:
        kinds = [ledger.c.entities.contains(f" {kind}:", autoescape=True) for kind in query.entity_types]
        conditions.append(sa.or_(sa.false(), *kinds))
    if query.start:
        conditions.append(ledger.c.timestamp >= query.start)
    if query.end:
        conditions.append(ledger.c.timestamp < query.end)
    if query.min_confidence is not None:
        conditions.append(ledger.c.confidence >= query.min_confidence)
    conditions += [_may_hold(word) for word in plain_words(query.words or "")[:MOST_WORDS] if word.isascii()]
    if query.unverified:
        conditions.append(ledger.c.unverified == sa.true())
    return conditions
