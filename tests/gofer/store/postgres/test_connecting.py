import socket
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from click.testing import CliRunner

from api.cli.checks import doctor
from gofer import GoferError, UnavailableError
from gofer.errors import SettingsError
from gofer.store import database as connect
from gofer.store.tables import metadata
from graph import studio
from tests.support.scenes import add, titles

on_postgres = pytest.mark.databases("postgres")


def told(raised):
    return "".join(traceback.format_exception(raised.value.with_traceback(None)))


def examined(url):
    result = CliRunner().invoke(doctor, env={"GOFER_DATABASE_URL": url})
    return next(line for line in result.output.splitlines() if line[8:].startswith("database"))


@on_postgres
def test_each_spelling_of_the_url_reaches_the_same_data_and_none_of_it_is_in_the_home(open_gofer, database_url, home):
    schemes = ["postgres", "postgresql", "postgresql+psycopg"]
    for scheme in schemes:
        gofer = open_gofer(database_url=database_url.replace("postgresql", scheme))
        gofer.call("add_task", {"title": scheme})
    assert titles(gofer) == schemes
    assert list(home.iterdir()) == []


@pytest.mark.parametrize(
    "url",
    [
        "mysql://me:hush@127.0.0.1/gofer",
        "postgresql+asyncpg://me:hush@127.0.0.1/gofer",
        "host=127.0.0.1 password=hush",
        "postgresql://me:so@hush@127.0.0.1/gofer",
        "postgresql://me:so/hush@127.0.0.1/gofer",
        "postgresql://me:%hush@127.0.0.1/gofer",
        "postgresql://127.0.0.1:hush/gofer",
        "postgresql://me:hush@127.0.0.1/gofer?colour=red",
    ],
)
def test_a_url_that_cannot_be_read_is_refused_without_its_password(open_gofer, url):
    with pytest.raises(SettingsError, match="GOFER_DATABASE_URL") as raised:
        open_gofer(database_url=url)
    assert "hush" not in told(raised)


def test_a_wrong_password_is_named_and_not_quoted(open_gofer, postgres):
    url = postgres.url("postgres").replace(postgres.password, "hush")
    with pytest.raises(UnavailableError, match="password authentication failed") as raised:
        open_gofer(database_url=url)
    assert examined(url).startswith("broken")
    assert "hush" not in told(raised) + examined(url)


def test_a_server_that_is_not_there_is_named(open_gofer):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UnavailableError, match=f"{place}.*refused") as raised:
            open_gofer(database_url=f"postgresql://me:hush@{place}/gofer")
    assert "hush" not in told(raised)


@on_postgres
def test_a_missing_driver_names_the_command_that_installs_it(open_gofer, monkeypatch):
    monkeypatch.setattr(connect, "DRIVERS", ("absent_driver",))
    with pytest.raises(SettingsError, match=r"install.*\[postgres\]"):
        open_gofer()


def test_a_database_that_cannot_hold_every_character_is_refused(open_gofer, postgres):
    with pytest.raises(SettingsError, match="LATIN1"):
        open_gofer(database_url=postgres.url(postgres.create(options="ENCODING 'LATIN1'")))


def test_servers_that_start_together_build_the_declared_tables_once(open_gofer, postgres):
    url = postgres.url(postgres.create())
    assert "first start" in examined(url)
    with ThreadPoolExecutor(4) as pool:
        first, *_ = pool.map(lambda _: open_gofer(database_url=url), range(4))
    with first._services.database.connect() as connection:
        differences = compare_metadata(MigrationContext.configure(connection), metadata)
    assert [one for one in differences if one[0] not in ("remove_table", "remove_index", "remove_column")] == []
    assert examined(url).startswith("ok")
    assert "first start" not in examined(url)


def test_the_doctor_sees_that_a_role_may_not_create_tables(postgres):
    name = postgres.create()
    postgres.run(f"ALTER DATABASE {name} OWNER TO admin; REVOKE CREATE ON SCHEMA public FROM public", name)
    assert examined(postgres.url(name)).startswith("broken")


@on_postgres
def test_a_database_from_a_newer_gofer_is_refused(open_gofer, sql, database_url):
    sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(GoferError, match="newer Gofer"):
        open_gofer()
    assert "newer Gofer" in examined(database_url)


@on_postgres
def test_studio_keeps_out_of_the_shared_database(chat):
    add(chat, "private")
    database = studio._services.__wrapped__().database
    with database.open("me") as records:
        assert records.tasks.all() == []
    database.close()
