"""LangGraph's PostgreSQL saver, over the connection that holds the thread's lock."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, cast

from langgraph.checkpoint.postgres import PostgresSaver
from psycopg import Cursor
from psycopg.pq import Format
from psycopg.rows import DictRow, dict_row

from gofer.memory.redaction import Redactor
from gofer.store.postgres.database import BYTEWISE_TEXT, Postgres
from graph.checkpoints import KEPT, Checkpoints, Update, redacted_write

PRUNE = f"""
WITH kept AS (
    SELECT checkpoint_id, checkpoint -> 'channel_versions' AS versions FROM checkpoints
    WHERE thread_id = %(thread)s ORDER BY checkpoint_id DESC LIMIT {KEPT}
), older AS (
    DELETE FROM checkpoints WHERE thread_id = %(thread)s AND checkpoint_id NOT IN (SELECT checkpoint_id FROM kept)
), their_writes AS (
    DELETE FROM checkpoint_writes WHERE thread_id = %(thread)s AND checkpoint_id NOT IN (SELECT checkpoint_id FROM kept)
)
DELETE FROM checkpoint_blobs
WHERE thread_id = %(thread)s AND NOT EXISTS (SELECT FROM kept WHERE versions ->> channel = version)
"""
KEYS = {"checkpoint_blobs": ("channel", "version"), "checkpoint_writes": ("checkpoint_id", "task_id", "idx")}
"""Each table's key within a thread. The `checkpoints` table holds only ids, and needs no redaction."""


class PostgresCheckpoints(Checkpoints, PostgresSaver):
    # Built CONCURRENTLY, an index waits for every open statement, also that of a server which waits for this set-up.
    MIGRATIONS = [
        step.replace(" CONCURRENTLY", "").replace(" TEXT", f" {BYTEWISE_TEXT}") for step in PostgresSaver.MIGRATIONS
    ]

    def __init__(self, database: Postgres) -> None:
        super().__init__(cast(Any, None))  # only `_cursor` would use a connection of its own
        self._database = database
        with database.session() as session, session.writing():
            self.setup()

    def keep_newest(self, thread: str) -> None:
        with self._cursor() as cursor:
            cursor.execute(PRUNE, {"thread": thread})

    def close(self) -> None:
        """The connections are the store's."""

    def _redactions(self, thread: str, redactor: Redactor) -> Sequence[Update]:
        updates = []
        for table, key in KEYS.items():
            with self._cursor() as cursor:
                rows = cursor.execute(f"SELECT * FROM {table} WHERE thread_id = %s", (thread,)).fetchall()
            for row in rows:
                if not (row["blob"] and redactor.suspects(row["blob"])):
                    continue
                channel, old = row["channel"], self.serde.loads_typed((row["type"], row["blob"]))
                new = redactor({channel: old})[channel] if "version" in key else redacted_write(old, redactor)
                if new != old:
                    same = " AND ".join(f"{column} = %s" for column in ("thread_id", *key))
                    values = (*self.serde.dumps_typed(new), thread, *(row[column] for column in key))
                    updates.append((f"UPDATE {table} SET type = %s, blob = %s WHERE {same}", values))
        return updates

    def _apply(self, updates: Sequence[Update]) -> None:
        with self._cursor(pipeline=True) as cursor:
            for update in updates:
                cursor.execute(*update)

    @contextmanager
    def _cursor(self, *, pipeline: bool = False) -> Iterator[Cursor[DictRow]]:
        """LangGraph asks for a pipeline where several statements must be kept together or not at all."""
        with self._database.session() as session, session.exclusive, Cursor(session, row_factory=dict_row) as cursor:
            cursor.format = Format.BINARY
            with session.transaction() if pipeline else nullcontext():
                yield cursor
