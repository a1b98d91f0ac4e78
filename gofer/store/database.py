"""Opens and upgrades the database, and provides connections, transactions and locks."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa

from gofer.errors import GoferError, SettingsError, UnavailableError
from gofer.settings import Settings
from gofer.store import tables  # noqa: F401  (importing it declares its table)
from gofer.store.accounts import Accounts, Authorisations
from gofer.store.approvals import Approvals
from gofer.store.chats import Chats, PairingCodes, Posts
from gofer.store.events import Calendars, Events
from gofer.store.ledger import Audit, Ledger
from gofer.store.lessons import Lessons
from gofer.store.memories import Memories, Shortlister
from gofer.store.notices import Alarms, Deliveries, Notices
from gofer.store.outbox import Outbox
from gofer.store.people import People
from gofer.store.receipts import Receipts
from gofer.store.rules import Arrivals, Mailboxes, Occasions, Rules, Watches
from gofer.store.statements import command
from gofer.store.tables import REVISION
from gofer.store.tasks import Tasks
from gofer.store.threads import Drafts, Messages, Threads
from gofer.store.users import Choices, Tokens

WAIT_SECONDS = 120

MIGRATIONS = Path(__file__).with_name("migrations")
BUSY_SECONDS = 30
DRIVERS = ("psycopg", "langgraph.checkpoint.postgres")


class Locks:
    def __init__(self, take: Callable[[str, float], AbstractContextManager[bool]]) -> None:
        self._take = take

    @contextmanager
    def hold(self, name: str) -> Iterator[None]:
        """Holds a lock. Locks may be nested if their names differ in the first word."""
        with self._take(name, WAIT_SECONDS) as taken:
            if not taken:
                raise UnavailableError(f"Gofer has been busy with {name} for {WAIT_SECONDS} seconds. Try again.")
            yield


def is_current(connection: sa.Connection) -> bool:
    stamped = sa.inspect(connection).has_table("alembic_version")
    found = connection.scalar(sa.text("SELECT version_num FROM alembic_version")) if stamped else None
    if found and found > REVISION:
        raise GoferError(f"This data was stored by a newer Gofer (schema {found}, not {REVISION}). Upgrade Gofer.")
    return bool(found == REVISION)


def upgrade(connection: sa.Connection) -> None:
    """The caller holds the schema's lock and a transaction."""
    import alembic.command  # slow to import, and seldom needed
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    alembic.command.upgrade(config, "head")


class Records:
    """All that one user has stored, over one connection."""

    def __init__(self, database: "Database", connection: sa.Connection, user: str) -> None:
        self._database, self.connection, self.user = database, connection, user
        self._in_transaction = False
        self.approvals = Approvals(connection, user)
        self.audit = Audit(connection, user)
        self.calendars = Calendars(connection, user)
        self.accounts = Accounts(connection, user)
        self.authorisations = Authorisations(connection, user)
        self.chats = Chats(connection, user)
        self.pairing_codes = PairingCodes(connection, user)
        self.posts = Posts(connection, user)
        self.choices = Choices(connection, user)
        self.drafts = Drafts(connection, user)
        self.events = Events(connection, user)
        self.ledger = Ledger(connection, user)
        self.lessons = Lessons(connection, user)
        self.memories = Memories(connection, user)
        self.messages = Messages(connection, user)
        self.outbox = Outbox(connection, user)
        self.people = People(connection, user)
        self.receipts = Receipts(connection, user)
        self.tokens = Tokens(connection, user)
        self.tasks = Tasks(connection, user)
        self.threads = Threads(connection, user)
        self.notices = Notices(connection, user)
        self.deliveries = Deliveries(connection, user)
        self.alarms = Alarms(connection, user)
        self.rules = Rules(connection, user)
        self.occasions = Occasions(connection, user)
        self.watches = Watches(connection, user)
        self.mailboxes = Mailboxes(connection, user)
        self.arrivals = Arrivals(connection, user)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Outside one of these, each statement commits by itself. Inside one, another joins it."""
        if self._in_transaction:
            yield
            return
        with self._database.transaction(self.connection):
            self._in_transaction = True
            try:
                yield
            finally:
                self._in_transaction = False

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """A savepoint: if the block fails, it is rolled back and the enclosing transaction continues."""
        if not self._in_transaction:
            yield
            return
        command(self.connection, "SAVEPOINT attempt")
        try:
            yield
        except Exception:
            command(self.connection, "ROLLBACK TO attempt")
            command(self.connection, "RELEASE attempt")
            raise
        command(self.connection, "RELEASE attempt")

    def snapshot(self) -> AbstractContextManager[None]:
        """A consistent read that does not block other users. Not for use inside a transaction."""
        return self._database.snapshot(self.connection)

    def shortlister(self, workspace: str) -> Shortlister | None:
        return self._database.shortlister(self.connection, self.user, workspace)

    def shred(self) -> None:
        self._database.shred(self.connection)


class ThreadConnection(threading.local):
    connection: sa.Connection | None = None
    records: Records | None = None


class Database(ABC):
    """What SQLite and PostgreSQL have in common. All that differs is in the two subclasses."""

    driver_error: type[Exception]

    def __init__(self, engine: sa.Engine) -> None:
        self._engine, self._held = engine, ThreadConnection()
        self.locks = Locks(self.lock)
        try:
            with self.locks.hold("the schema"), self.connect() as connection:
                self._upgrade(connection)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def connect(self) -> Iterator[sa.Connection]:
        """Until the block ends, this thread is given the same connection whenever it asks."""
        held = self._held
        with self._explained():
            if held.connection:
                yield held.connection
                return
            with self._checked_out() as held.connection:
                try:
                    yield held.connection
                finally:
                    held.connection = None

    @contextmanager
    def open(self, user: str) -> Iterator[Records]:
        held, outer = self._held, self._held.records
        if outer and outer.user == user:
            with self._explained():
                yield outer
            return
        with self.connect() as connection:
            held.records = Records(self, connection, user)
            try:
                yield held.records
            finally:
                held.records = outer

    def hold(self, user: str) -> AbstractContextManager[Records]:
        """Wraps a whole turn, so that its calls to `open` share one connection."""
        return self.open(user)

    def close(self) -> None:
        self._engine.dispose()

    def snapshot(self, connection: sa.Connection) -> AbstractContextManager[None]:
        return self.transaction(connection)

    @abstractmethod
    def transaction(self, connection: sa.Connection) -> AbstractContextManager[None]:
        """A transaction that no other write of the same user overlaps."""

    @abstractmethod
    def lock(self, name: str, seconds: float) -> AbstractContextManager[bool]:
        """Takes a named lock. Yields False if it times out."""

    @abstractmethod
    def shortlister(self, connection: sa.Connection, user: str, workspace: str) -> Shortlister | None:
        """Returns the database's own memory search, or None if it has none."""

    @abstractmethod
    def shred(self, connection: sa.Connection) -> None:
        """Erases old versions of overwritten rows, as far as the database allows."""

    @abstractmethod
    def _complaint(self, error: BaseException) -> str: ...

    def _upgrade(self, connection: sa.Connection) -> None:
        if not is_current(connection):
            with self.transaction(connection):
                upgrade(connection)

    def _checked_out(self) -> AbstractContextManager[sa.Connection]:
        return self._engine.connect()

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sa.exc.DBAPIError as error:
            raise UnavailableError(self._complaint(error.orig or error)) from error
        except sa.exc.PendingRollbackError as error:  # SQLAlchemy will not replace a connection that is in use
            raise UnavailableError(self._complaint(ConnectionError("the connection was lost"))) from error
        except self.driver_error as error:
            raise UnavailableError(self._complaint(error)) from error


def open_database(settings: Settings) -> Database:
    """Opens the configured database and upgrades its schema. The home folder must exist."""
    if not settings.database_url:
        from gofer.store.sqlite import SQLite  # each subclass imports this module

        return SQLite(settings.home)
    require_driver()
    from gofer.store.postgres.database import Postgres

    return Postgres(settings.database_url.get_secret_value(), settings.database_connections)


def require_driver() -> None:
    if not all(map(find_spec, DRIVERS)):
        raise SettingsError(
            "GOFER_DATABASE_URL is set, but the driver for PostgreSQL is not installed. In Gofer's folder, run: "
            'pip install ".[postgres]"'
        )
