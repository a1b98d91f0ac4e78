import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from gofer import UnavailableError
from gofer.store.database import MIGRATIONS
from gofer.store.sqlite import SQLite
from gofer.store.tables import REVISION, metadata

pytestmark = pytest.mark.databases("sqlite")


def test_the_migrations_build_exactly_the_declared_tables(tmp_path):
    with closing(SQLite(tmp_path)) as database, database.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_declared_revision_is_the_only_head():
    assert ScriptDirectory(str(MIGRATIONS)).get_heads() == [REVISION]


def test_every_row_belongs_to_a_user():
    assert [name for name, table in metadata.tables.items() if "user" not in table.c or table.c.user.nullable] == []


@pytest.mark.parametrize("name", ["gofer.db", "checkpoints.db"])
def test_a_damaged_file_is_reported_and_left_as_it_is(open_gofer, home, name):
    home.mkdir()
    (home / name).write_text("not a database " * 100)
    with pytest.raises(UnavailableError, match="cannot be used"):
        open_gofer()
    assert (home / name).read_text() == "not a database " * 100


def test_an_upgrade_files_tasks_under_their_state(open_gofer, home):
    with open_gofer() as gofer:
        for title in ("twine", "nails", "glue"):
            gofer.call("add_task", {"title": title, "tags": ["shed"]})
        gofer.call("complete_task", {"task_id": 1})
        gofer.call("delete_task", {"task_id": 2})
    keys = "FROM task_words WHERE word = '~' OR word LIKE '!%'"
    with closing(sqlite3.connect(home / "gofer.db")) as database, database:
        filed = database.execute(f"DELETE {keys} RETURNING word, task").fetchall()
        database.execute("UPDATE alembic_version SET version_num = '0009'")
    with closing(SQLite(home)), closing(sqlite3.connect(home / "gofer.db")) as database:
        assert database.execute(f"SELECT word, task {keys}").fetchall() == sorted(filed) == [("!#shed", 3), ("~", 1)]
