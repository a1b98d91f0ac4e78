"""The schema. A change here needs a revision in `migrations/versions`, and a new `REVISION`."""

import hashlib
from datetime import UTC, date, datetime, time
from typing import Any, Literal, get_origin

import sqlalchemy as sa

from gofer.fields import field_type
from gofer.schemas import Task

REVISION = "0010"

metadata = sa.MetaData()

RINGING_KINDS = ("timer", "alarm")
LONGEST = 300
origins = sa.Table(
    "origins",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("uid", sa.Text, primary_key=True),
    sa.Column("thing", sa.Integer, nullable=False),
    # False if the entry only matched a thing that was there already, which keeps the uid that it had.
    sa.Column("made", sa.Boolean, nullable=False),
)

# The journal of imports. tools/import_export/journal.py explains the columns.
imported = sa.Table(
    "imported",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("thing", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("serial", sa.Integer, primary_key=True, autoincrement=False),
    *(sa.Column(name, sa.Text, nullable=False) for name in ("turn", "format", "lineage", "action")),
    *(sa.Column(name, sa.JSON(none_as_null=True)) for name in ("marks", "said", "before", "after")),
)


class Instant(sa.TypeDecorator[datetime]):
    """An aware datetime, kept as UTC because SQLite drops the offset."""

    impl = sa.DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


def _owner(primary_key: bool = False) -> sa.Column[str]:
    return sa.Column("user", sa.Text, nullable=False, primary_key=primary_key)


_COLUMN_TYPES: dict[Any, Any] = {
    str: sa.Text, Literal: sa.Text, bool: sa.Boolean, int: sa.Integer, float: sa.Float, date: sa.Date, time: sa.Time,
    datetime: Instant, list: sa.JSON,
}  # fmt: skip


def _task_column(name: str) -> sa.Column[Any]:
    kind, nullable = field_type(Task, name)
    return sa.Column(name, _COLUMN_TYPES[get_origin(kind) or kind], nullable=nullable)


def _partial_index(name: str, columns: list[str], having: str) -> sa.Index:
    """The migrations make it partial on PostgreSQL too. Saying so here would import that dialect at every start."""
    return sa.Index(name, *columns, sqlite_where=sa.text(f"{having} IS NOT NULL"))


counters = sa.Table(
    "counters",
    metadata,
    _owner(primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Integer, nullable=False),
)

tokens = sa.Table(
    "tokens",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    _owner(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("expires_at", Instant),
    sa.Column("link", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("parent", sa.Text),
)

receipts = sa.Table(
    "receipts",
    metadata,
    _owner(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("turn", sa.Text, nullable=False),
    sa.Column("thread", sa.Text, nullable=False),
    sa.Column("replying_to", sa.Text),
    sa.Column("answer", sa.JSON(none_as_null=True)),
    sa.Column("created_at", Instant, nullable=False),
    sa.Index("receipts_by_age", "user", "created_at"),
)

choices = sa.Table(
    "choices",
    metadata,
    _owner(primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
)

threads = sa.Table(
    "threads",
    metadata,
    _owner(),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("checkpoint_key", sa.Text, nullable=False),
    sa.Column("on_show", sa.Text),
    sa.Column("chatted_at", Instant),
    sa.Column("dialogue", sa.JSON(none_as_null=True)),
    sa.Column("name", sa.Text),
    sa.Column("deleted_at", Instant),
    sa.PrimaryKeyConstraint("user", "id", name="threads_by_name"),
    sa.Index("threads_by_key", "checkpoint_key", unique=True),
    sa.Index("threads_by_recency", "user", "chatted_at"),
)

messages = sa.Table(
    "messages",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    _owner(),
    sa.Column("thread", sa.Text, nullable=False),
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("content", sa.Text, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
    sa.Column("turn", sa.Text),
    sa.Column("rating", sa.Text),
    sa.Column("comment", sa.Text),
    sa.Column("approval", sa.Text),
    sa.Index("messages_by_user", "user", "number"),
    sa.Index("messages_by_thread", "user", "thread", "number"),
    sa.Index("messages_by_turn", "user", "turn"),
)

approvals = sa.Table(
    "approvals",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    _owner(),
    sa.Column("thread", sa.Text, nullable=False),
    sa.Column("step", sa.Text, nullable=False),
    sa.Column("tool", sa.Text, nullable=False),
    sa.Column("args", sa.JSON, nullable=False),
    sa.Column("risk", sa.Text, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("expires_at", Instant, nullable=False),
    sa.Column("decided_at", Instant),
    sa.Column("decided_via", sa.Text),
    sa.Column("grounds", sa.JSON, nullable=False),
    sa.Index("approvals_by_status", "user", "status", "thread"),
)

ledger = sa.Table(
    "ledger",
    metadata,
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("id", sa.Text, nullable=False, unique=True),
    _owner(),
    sa.Column("thread", sa.Text, nullable=False),
    sa.Column("turn", sa.Text, nullable=False),
    sa.Column("timestamp", Instant, nullable=False),
    sa.Column("tool", sa.Text, nullable=False),
    sa.Column("category", sa.Text, nullable=False),
    sa.Column("intent", sa.Text, nullable=False),
    sa.Column("reasoning", sa.Text, nullable=False),
    sa.Column("confidence", sa.Float, nullable=False),
    sa.Column("assumptions", sa.JSON, nullable=False),
    sa.Column("hypotheses", sa.JSON, nullable=False),
    sa.Column("model_used", sa.Text),
    sa.Column("tokens_used", sa.Integer, nullable=False),
    sa.Column("input", sa.JSON, nullable=False),
    sa.Column("output", sa.JSON),
    sa.Column("changes", sa.JSON, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("error_type", sa.Text),
    sa.Column("error_message", sa.Text),
    sa.Column("error_details", sa.JSON, nullable=False),
    sa.Column("outside", sa.Boolean, nullable=False),
    sa.Column("approval", sa.Text),
    sa.Column("approved_by", sa.Text),
    sa.Column("approved_via", sa.Text),
    sa.Column("approved_at", Instant),
    sa.Column("duration_ms", sa.Float, nullable=False),
    sa.Column("workspace", sa.Text),
    sa.Column("follows", sa.Text),
    sa.Column("undid", sa.JSON, nullable=False),
    sa.Column("undone_by", sa.Text),
    sa.Column("rating", sa.Text),
    sa.Column("comment", sa.Text),
    sa.Column("request", sa.Text, nullable=False),
    sa.Column("entities", sa.Text, nullable=False),
    sa.Column("undoing", sa.Boolean, nullable=False),
    sa.Column("unverified", sa.Boolean, nullable=False),
    sa.Column("effect", sa.Boolean, nullable=False),
    sa.Column("reported", sa.Boolean, nullable=False),
    sa.Index("ledger_by_user", "user", "number"),
    sa.Index("ledger_unreported", "user", "thread", "reported", "number"),
    sa.Index("ledger_effects", "user", "thread", "effect", "number"),
    sa.Index("ledger_by_turn", "user", "turn"),
    sa.Index("ledger_rates", "user", "effect", "outside", "timestamp"),
)

tasks = sa.Table(
    "tasks",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    *(_task_column(name) for name in Task.model_fields if name != "id"),
    _partial_index("tasks_that_ring", ["kind", "status", "deleted_at", "user", "due_date"], having="kind"),
    _partial_index("tasks_that_repeat", ["user", "status", "deleted_at", "recurrence"], having="recurrence"),
    _partial_index("tasks_paused", ["user", "status", "deleted_at", "paused_from"], having="paused_from"),
    _partial_index(
        "tasks_awaiting_replies", ["user", "status", "deleted_at", "unless_reply_from"], having="unless_reply_from"
    ),
    sa.Index("tasks_by_due_date", "user", "status", "deleted_at", "due_date", "due_time"),
    sa.Index("tasks_by_status", "user", "deleted_at", "status", "priority"),
    sa.Index("tasks_by_parent", "user", "parent_id", "status", "deleted_at"),
    sqlite_with_rowid=False,
)

task_words = sa.Table(
    "task_words",
    metadata,
    _owner(primary_key=True),
    # In byte order, so that the words with one beginning are a range.
    sa.Column("word", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), primary_key=True),
    sa.Column("task", sa.Integer, primary_key=True, autoincrement=False),
    sqlite_with_rowid=False,
)

people = sa.Table(
    "people",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("email", sa.Text),
    sa.Column("phone", sa.Text),
    sa.Column("relation", sa.Text),
    sa.Column("calendar_url", sa.Text),
    sa.Column("birthday", sa.Text),
    sa.Column("timezone", sa.Text),
)

calendars = sa.Table(
    "calendars",
    metadata,
    _owner(primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("token", sa.Text),
    sa.Column("synced_at", Instant),
    sa.Column("tried_at", Instant),
    sa.Column("tried_in_turn", sa.Text),
    sa.Column("trouble", sa.Text),
    sa.Column("damaged", sa.Integer, nullable=False),
)

events = sa.Table(
    "events",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("calendar", sa.Text, nullable=False),
    sa.Column("href", sa.Text, nullable=False),
    sa.Column("version", sa.Text, nullable=False),
    sa.Column("ical", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("zone", sa.Text, nullable=False),
    sa.Column("indexed_from", Instant),
    sa.Column("indexed_until", Instant),
    sa.Index("events_by_href", "user", "calendar", "href", "version"),
    sa.Index("events_by_reach", "user", "indexed_until"),
    sa.Index("events_by_zone", "user", "zone"),
)

occurrences = sa.Table(
    "occurrences",
    metadata,
    _owner(primary_key=True),
    sa.Column("event", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("calendar", sa.Text, nullable=False),
    sa.Column("start", Instant, nullable=False),
    sa.Column("end", Instant, nullable=False),
    sa.Column("all_day", sa.Boolean, nullable=False),
    sa.Column("busy", sa.Boolean, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("location", sa.Text),
    sa.Column("attendees", sa.JSON, nullable=False),
    sa.Column("recurrence", sa.Text),
    sa.Index("occurrences_by_time", "user", "end", "start"),
)

drafts = sa.Table(
    "drafts",
    metadata,
    _owner(primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("tool", sa.Text, nullable=False),
    sa.Column("args", sa.JSON, nullable=False),
    sa.Column("summary", sa.Text, nullable=False),
    sa.Column("created_at", Instant, nullable=False),
)


class Key(sa.TypeDecorator[str]):
    """A long value is kept as its beginning and a digest, and is still found by the whole."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        if value is None or len(value) <= LONGEST:
            return value
        digest = hashlib.sha256(value.encode()).hexdigest()
        return value[: LONGEST - len(digest)] + digest
