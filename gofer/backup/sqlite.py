"""Copies the two SQLite files while other processes may be writing to them."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from gofer.backup.archive import CHECKPOINTS, STORE, DamagedError, say
from gofer.store.database import BUSY_SECONDS


def copy(home: Path, folder: Path) -> None:
    """Copies both files as a crash at one instant would leave them, a state from which every turn can recover."""
    with ExitStack() as stack:
        # Checkpoints first: they may be behind the store, and must never be ahead of it.
        sources = {name: stack.enter_context(closing(_snapshot(home / name))) for name in (CHECKPOINTS, STORE)}
        for name, source in sources.items():
            with closing(sqlite3.connect(folder / name)) as target:
                source.backup(target)


def checked_revision(folder: Path) -> str:
    """Checks the integrity of both files, and returns the schema's revision."""
    try:
        for name in (CHECKPOINTS, STORE):
            with closing(sqlite3.connect(folder / name)) as connection:
                connection.execute("PRAGMA trusted_schema = OFF")
                (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
                if verdict != "ok":
                    raise DamagedError(f"{name}: {' '.join(verdict.split())}")
        with closing(sqlite3.connect(folder / STORE)) as connection:
            found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise DamagedError(f"{name}: {error}") from None
    if not found:
        raise DamagedError(say("no_schema"))
    return str(found[0])


def _snapshot(path: Path) -> sqlite3.Connection:
    """Opens a read snapshot that blocks no writer. A missing file reads as an empty one."""
    address = f"{path.as_uri()}?mode=rw" if path.exists() else ":memory:"
    connection = sqlite3.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        connection.execute("BEGIN")
        connection.execute("SELECT count(*) FROM sqlite_master").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection
