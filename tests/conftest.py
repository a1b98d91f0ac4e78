"""Gofer is imported inside the fixtures, because the process that starts the workers loads this file too."""

import gc
import os
import shutil
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from tests.support import mail_server

ROOT = Path(__file__).parents[1]
STARTUP = ROOT / "tests" / "support" / "startup"
RAM_DISK = Path("/dev/shm")
ZONE = "America/New_York"
ON_BOTH_DATABASES = (
    "gofer/memory/test_search.py",
    "gofer/store/test_records.py",
    "graph/proactive/test_delivery.py",
    "graph/test_checkpoints.py",
    "graph/test_concurrency.py",
    "graph/test_recovery.py",
    "graph/test_users.py",
)
"""The files that depend most on the store."""
on_both_databases = pytest.mark.databases("sqlite", "postgres")
"""For a test elsewhere that sends a statement which no other does. `--postgres` runs all the rest there."""
IN_A_NEW_DATABASE = ("tests/api/telegram/test_delivery", "tests/gofer/backup/", "tests/gofer/store/postgres/")
"""These alter the schema, cut connections or read the tables' files. The rest share one, which is emptied for each."""
LONGEST = ("tests/api/", "tests/faults/", "tests/gofer/store/postgres/", "tests/graph/test_studio", "tests/test_")
"""These start first, so that no worker is left alone with a long file at the end."""
ON_ONE_WORKER = {
    "the browser": ("tests/api/web/",),
    "the fork server": (
        "tests/api/cli/test_background",
        "tests/api/cli/test_chat",
        "tests/api/cli/test_connect",
        "tests/api/cli/test_relay",
        "tests/api/cli/test_serve",
        "tests/api/mcp/test_server",
        "tests/api/telegram/test_serve",
        "tests/faults/",
        "tests/gofer/backup/",
        "tests/gofer/nlu/llm/test_recovery",
        "tests/gofer/store/postgres/test_two_servers",
        "tests/graph/test_concurrency",
        "tests/graph/test_recovery",
        "tests/tools/mcp/",
    ),
    "Radicale": (
        "tests/gofer/accounts/test_calendars",
        "tests/tools/calendar/test_caldav",
        "tests/tools/calendar/test_meeting_goal",
        "tests/tools/calendar/test_remote_caldav",
    ),
    "the phrasings": ("tests/training/",),
}
"""Each of these takes seconds to start, so the tests that need it go to one worker."""


class Clock:
    """Wednesday 13 January 2027, 10:00, until a test moves it."""

    def __init__(self):
        self.set("2027-01-13T10:00")

    def set(self, local):
        self.now = datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(ZONE)).astimezone(UTC)

    def advance(self, **amount):
        self.now += timedelta(**amount)

    def __call__(self):
        return self.now


class Chat:
    """One thread: `chat("add buy milk")`."""

    def __init__(self, gofer):
        self.gofer, self.thread = gofer, None

    def __call__(self, message):
        return self._keep(self.gofer.chat(message, self.thread))

    def call(self, tool, /, **args):
        return self._keep(self.gofer.call(tool, args, self.thread))

    def _keep(self, turn):
        self.thread = turn.thread
        return turn


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="Run every test on PostgreSQL in place of SQLite.")


def pytest_configure(config):
    config.addinivalue_line("markers", "databases(*names): run on these, of sqlite and postgres")
    # SQLite, Dovecot and Radicale wait for the disk at every write. A container's RAM disk is often too small to use.
    if "TMPDIR" not in os.environ and os.access(RAM_DISK, os.W_OK) and shutil.disk_usage(RAM_DISK).free > 2**32:
        os.environ["TMPDIR"] = tempfile.tempdir = str(RAM_DISK)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its idle threads spin, and the workers fill the cores
    if str(STARTUP) not in (path := os.environ.get("PYTHONPATH", "")):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [path, str(STARTUP)]))
    gc.disable()  # importing makes next to no garbage


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(LONGEST))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    from xdist.scheduler import LoadFileScheduling

    class Sharing(LoadFileScheduling):
        def _split_scope(self, nodeid):
            needed = (name for name, paths in ON_ONE_WORKER.items() if nodeid.startswith(paths))
            return next(needed, None) or super()._split_scope(nodeid)

    return Sharing(config, log) if config.getvalue("dist") == "loadfile" else None


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all that was imported
    gc.set_threshold(50_000)
    gc.enable()


def pytest_generate_tests(metafunc):
    path = metafunc.definition.path.relative_to(Path(__file__).parent).as_posix()
    if marker := metafunc.definition.get_closest_marker("databases"):
        names = marker.args
    elif metafunc.config.getoption("postgres"):
        names = ("postgres",)
    else:
        names = ("sqlite", "postgres") if path in ON_BOTH_DATABASES else ("sqlite",)
    if names != ("sqlite",):
        metafunc.parametrize("database_url", names, indirect=True)


@pytest.fixture(scope="session", autouse=True)
def reused_work():
    from tests.support import reuse

    with pytest.MonkeyPatch.context() as monkeypatch:
        reuse.reuse_all(monkeypatch)
        yield


@pytest.fixture(scope="session")
def postgres():
    from tests.support.postgres_server import MISSING, postgres_server, programs

    if not programs():
        pytest.skip(MISSING)
    with postgres_server() as server:
        yield server


@pytest.fixture(scope="session")
def postgres_template(postgres, tmp_path_factory):
    from gofer import Assistant

    name = postgres.create(pgvector=postgres.has_pgvector)
    Assistant(home=tmp_path_factory.mktemp("template"), database_url=postgres.url(name)).close()
    return name


@pytest.fixture(scope="session")
def shared_database(postgres, postgres_template):
    return postgres.create(postgres_template)


@pytest.fixture
def database_url(request, monkeypatch):
    """The URL of an empty database, or nothing for SQLite."""
    if getattr(request, "param", "sqlite") == "sqlite":
        yield ""
        return
    server = request.getfixturevalue("postgres")
    monkeypatch.setenv("PATH", str(server.programs), prepend=os.pathsep)  # pg_dump must be as new as the server
    if request.node.nodeid.startswith(IN_A_NEW_DATABASE):
        yield server.url(name := server.create(request.getfixturevalue("postgres_template")))
        server.drop(name)
    else:
        server.empty(name := request.getfixturevalue("shared_database"))
        yield server.url(name)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, database_url):
    """No test sees the developer's own settings, data or model key."""
    for name in [name for name in os.environ if name.startswith(("GOFER_", "OPENAI_"))]:
        monkeypatch.delenv(name)
    if database_url:
        monkeypatch.setenv("GOFER_DATABASE_URL", database_url)
    # Gofer sends no login over plain http, so a test with a Google account and no stand-in connects to nothing.
    monkeypatch.setenv("GOFER_GOOGLE_CALENDAR_URL", "http://calendar.invalid")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GOFER_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def shared_mail_server():
    with mail_server.Server() as server:
        yield server


@pytest.fixture
def mailbox(shared_mail_server):
    return shared_mail_server.deliver_to(mail_server.Mailbox())


@pytest.fixture(scope="session")
def shared_radicale():
    from tests.support.calendar_servers import radicale_server

    with radicale_server() as server:
        yield server


@pytest.fixture
def radicale(shared_radicale):
    """A CalDAV server with one empty calendar."""
    from tools.calendar.remote import caldav

    shared_radicale.reset()
    caldav._discovered.clear()
    return shared_radicale


@pytest.fixture(scope="session")
def provider_servers():
    from tests.support.imap_server import DOVECOT
    from tests.support.oauth_server import mail_provider

    if not DOVECOT:
        pytest.skip("Dovecot is not installed")
    with mail_provider() as servers:
        yield servers


@pytest.fixture
def provider(provider_servers):
    """A mail provider with OAuth. Its `settings` put it in the place of Gmail and the others."""
    return provider_servers.reset()


@pytest.fixture
def open_gofer(home, clock, mailbox):
    """Opens another Assistant on the same home, as a restart or a second process would."""
    from gofer import Assistant

    opened = []

    def open_one(**settings):
        defaults = {"timezone": ZONE, "smtp_url": mailbox.url, "email_from": "me@example.com"}
        opened.append(Assistant(home=home, clock=clock, **defaults | settings))
        return opened[-1]

    yield open_one
    for assistant in opened:
        assistant.close()


@pytest.fixture
def gofer(open_gofer):
    return open_gofer()


@pytest.fixture
def chat(gofer):
    return Chat(gofer)


NO_SKIPS = os.environ.get("GOFER_TEST_NO_SKIPS") == "1"


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if NO_SKIPS and reporter.stats.get("skipped"):
        reporter.write_line("GOFER_TEST_NO_SKIPS is set, and tests were skipped.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture
def tick(gofer, clock):
    """`tick("2027-01-13T15:00", "reminder")` moves the clock, and returns the texts of that rule's new notices."""

    def at(moment, rule, assistant=gofer):
        clock.set(moment)
        return [notice.text for notice in assistant.tick() if notice.rule == rule]

    return at
