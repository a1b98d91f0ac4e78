"""The store as files in the home folder."""

import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from filelock import lock_descriptor, unlock_descriptor

from gofer.errors import UnavailableError
from gofer.home import lack_of_room
from gofer.store.database import BUSY_SECONDS, Database
from gofer.store.statements import command

KEPT_OPEN = 8
POLL_SECONDS = 0.005
STRIPES = 4096  # a lock file cannot safely be removed, so names share a bounded number of them


class SQLite(Database):
    driver_error = sqlite3.Error

    def __init__(self, home: Path) -> None:
        self.home, self._path = home, private_file(home / "gofer.db")
        self._writing = threading.Lock()
        (home / "locks").mkdir(mode=0o700, exist_ok=True)
        engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(self._path)),
            isolation_level="AUTOCOMMIT",
            connect_args={"timeout": BUSY_SECONDS},
            pool_size=KEPT_OPEN,
            max_overflow=-1,
            pool_use_lifo=True,  # the connection used last still has its pages cached
            hide_parameters=True,
        )
        sa.event.listen(engine, "connect", _configure)
        super().__init__(engine)

    @contextmanager
    def transaction(self, connection: sa.Connection) -> Iterator[None]:
        # IMMEDIATE, because a transaction that reads first and writes later fails at once if another wrote between.
        with self._in_line():
            command(connection, "BEGIN IMMEDIATE")
            try:
                yield
                command(connection, "COMMIT")
            except BaseException:
                connection.connection.rollback()
                raise

    @contextmanager
    def snapshot(self, connection: sa.Connection) -> Iterator[None]:
        connection.exec_driver_sql("BEGIN")
        try:
            yield
        finally:
            connection.connection.rollback()

    @contextmanager
    def _in_line(self) -> Iterator[None]:
        """Queues this process's writers. SQLite's own sleep-and-retry starves some of them under load."""
        if not self._writing.acquire(timeout=BUSY_SECONDS):
            raise UnavailableError(self._complaint(TimeoutError("it is busy")))
        try:
            yield
        finally:
            self._writing.release()

    @contextmanager
    def lock(self, name: str, seconds: float) -> Iterator[bool]:
        """Names that differ in their first word never share a file, so one may be held while another is taken."""
        path = f"{self.home}/locks/{name.partition(' ')[0]}-{zlib.crc32(name.encode()) % STRIPES:03x}"
        with ExitStack() as held:
            try:
                held.callback(os.close, file := os.open(path, os.O_RDWR | os.O_CREAT, 0o600))
                deadline = time.monotonic() + seconds
                while not (taken := lock_descriptor(file, blocking=False)) and time.monotonic() < deadline:
                    time.sleep(POLL_SECONDS)
            except OSError as error:
                raise UnavailableError(self._complaint(error)) from error
            if taken:
                held.callback(unlock_descriptor, file)
            yield taken

    def shortlister(self, connection: sa.Connection, user: str, workspace: str) -> None:
        return None

    def shred(self, connection: sa.Connection) -> None:
        """Empties the write-ahead log, which holds rows as they were before they were overwritten."""
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def _complaint(self, error: BaseException) -> str:
        return f"The database {self._path} cannot be used: {error}. {lack_of_room(self.home) or ''}".strip()


def private_file(path: Path) -> Path:
    """SQLite would let others read a new database. It gives its journal files the mode that it finds."""
    # Never opened once it exists: closing any descriptor of a database drops the process's locks on it.
    with suppress(OSError):  # and if it cannot be made, SQLite says why
        path.touch(mode=0o600, exist_ok=False)
    return path


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA secure_delete = ON")  # what is forgotten must not linger in free pages
    connection.execute("PRAGMA synchronous = FULL")  # "about to send" must outlive a power cut
