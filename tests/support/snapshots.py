"""Runs a fixture's turns once, and gives later tests a copy of the databases that they left."""

import functools
import sqlite3
from contextlib import closing
from copy import deepcopy

FILES = ("gofer.db", "checkpoints.db")


def copied(fixture):
    """For a fixture that takes `chat` or `gofer`, and changes nothing but the databases, the thread and the clock.

    It runs again whenever it finds those in another state, and always on PostgreSQL.
    """
    outcomes = {}

    @functools.wraps(fixture)
    def run_or_copy(**fixtures):
        chat = fixtures.get("chat")
        gofer = chat.gofer if chat else fixtures["gofer"]
        if gofer.settings.database_url:
            return fixture(**fixtures)
        paths, clock = [gofer.settings.home / name for name in FILES], gofer._services.clock
        before = (_copy_of(paths[0]).serialize(), chat and chat.thread, clock.now)
        if before not in outcomes:
            result = fixture(**fixtures)
            outcomes[before] = [*map(_copy_of, paths)], chat and chat.thread, clock.now, deepcopy(result)
            return result
        copies, thread, clock.now, result = outcomes[before]
        for copy, path in zip(copies, paths, strict=True):
            with closing(_open(path)) as database:
                copy.backup(database)
        if chat:
            chat.thread = thread
        return deepcopy(result)

    return run_or_copy


def _open(path):
    return sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)


def _copy_of(path):
    with closing(_open(path)) as database:
        database.backup(copy := sqlite3.connect(":memory:"))
    return copy
