"""LangGraph's SQLite saver, with the pruning that it lacks."""

import sqlite3
from collections.abc import Collection, Sequence
from pathlib import Path

from langgraph.checkpoint.sqlite import SqliteSaver

from gofer.memory.redaction import Redactor
from gofer.store.database import BUSY_SECONDS, Locks
from gofer.store.sqlite import private_file
from graph.checkpoints import KEPT, Checkpoints, Update, redacted_write

_OLDER = f"""thread_id = NEW.thread_id AND checkpoint_id < (
    SELECT checkpoint_id FROM checkpoints WHERE thread_id = NEW.thread_id ORDER BY 1 DESC LIMIT 1 OFFSET {KEPT - 1}
)"""
PRUNING = f"""
CREATE TEMP TRIGGER pruning AFTER INSERT ON main.checkpoints
BEGIN DELETE FROM writes WHERE {_OLDER}; DELETE FROM checkpoints WHERE {_OLDER}; END
"""


class SQLiteCheckpoints(Checkpoints, SqliteSaver):
    def __init__(self, path: Path) -> None:
        super().__init__(sqlite3.connect(private_file(path), timeout=BUSY_SECONDS, check_same_thread=False))
        self.setup()
        # The newest checkpoint may be lost in a power cut: the next turn rebuilds what matters from the store.
        self.conn.execute("PRAGMA synchronous = NORMAL")
        self.conn.execute("PRAGMA secure_delete = ON")  # what is forgotten must not linger in free pages
        self.conn.execute(PRUNING)

    def keep_newest(self, thread: str) -> None:
        """The trigger has done it, in the transaction that stored the newest."""

    def redact(self, redactor: Redactor, threads: Collection[str], locks: Locks) -> None:
        super().redact(redactor, threads, locks)
        with self.cursor(transaction=False) as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()

    def close(self) -> None:
        self.conn.close()

    def _redactions(self, thread: str, redactor: Redactor) -> Sequence[Update]:
        updates = []
        for table, column in (("checkpoints", "checkpoint"), ("writes", "value")):
            with self.cursor(transaction=False) as cursor:
                rows = cursor.execute(
                    f"SELECT rowid, type, {column} FROM {table} WHERE thread_id = ?", (thread,)
                ).fetchall()
            for row, kind, saved in rows:
                if not redactor.suspects(saved):
                    continue
                old = self.serde.loads_typed((kind, saved))
                if table == "checkpoints":
                    new = old | {"channel_values": redactor(old["channel_values"])}
                else:
                    new = redacted_write(old, redactor)
                if new != old:
                    update = f"UPDATE {table} SET type = ?, {column} = ? WHERE rowid = ?"
                    updates.append((update, (*self.serde.dumps_typed(new), row)))
        return updates

    def _apply(self, updates: Sequence[Update]) -> None:
        with self.cursor() as cursor:
            for update in updates:
                cursor.execute(*update)
