"""What the nodes work with: settings, the store, the tools, the models and the clock."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from uuid import uuid4

from gofer.actions.tool import Context, Tools
from gofer.catalogue import Catalogue
from gofer.dates.when import Present
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import TurnState
from gofer.errors import GoferError, SettingsError
from gofer.flows.loader import Library
from gofer.home import prepare
from gofer.nlu.grammars.statements import MemoryParser
from gofer.nlu.llm.loop import LOOP
from gofer.nlu.models import Models, Progress
from gofer.nlu.slots import FLOW_PARSER
from gofer.settings import Settings
from gofer.store.database import Database, Locks, open_database

say = Catalogue(__file__)

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Services:
    settings: Settings
    tools: Tools
    flows: Library
    database: Database
    locks: Locks
    models: Models
    clock: Clock
    indexes: dict[tuple[str, str], Any] = field(default_factory=dict)

    def now(self) -> datetime:
        """In UTC, where adding a length of time means the same on every night. `Context.now` is in a user's zone."""
        moment = self.clock()
        if moment.tzinfo is None:
            raise GoferError(say("naive_clock", moment=moment))
        return moment.astimezone(UTC)

    @property
    def handlers(self) -> Handlers:
        return {**self.tools, **self.flows.loaded, LOOP.name: LOOP}

    def settings_for(self, user: str) -> Settings:
        """The user's settings, with their time zone and mail account read from the store."""
        with self.database.open(user) as records:
            settings = self.settings.for_user(user, records.choices.timezone())
            return settings.with_account(records.accounts.mail_settings())

    def settings_of(self, work: TurnState) -> Settings:
        return self.settings.for_user(work.user, work.timezone).with_account(work.mail)

    def present_of(self, work: TurnState) -> Present:
        return _present(work.now, self.settings_of(work))

    def context_of(self, work: TurnState) -> AbstractContextManager[Context]:
        return self.context(work.user, work.thread, work.id, work.now, work.workspace, self.settings_of(work))

    @contextmanager
    def context(
        self,
        user: str,
        thread: str = "",
        turn: str | None = None,
        now: datetime | None = None,
        workspace: str | None = None,
        settings: Settings | None = None,
    ) -> Iterator[Context]:
        """By default, for a new turn at the present time."""
        with self.database.open(user) as records:
            settings, turn = settings or self.settings_for(user), turn or uuid4().hex
            present = _present(now or self.now(), settings)
            yield Context(
                records,
                settings,
                present,
                thread,
                turn,
                self.tools,
                self.models,
                MemoryParser(),
                workspace,
                self.indexes,
            )


def _present(now: datetime, settings: Settings) -> Present:
    return Present(now.astimezone(settings.zone), settings.day_first, settings.region)


def open_services(
    settings: Settings, tools: Tools, clock: Clock | None = None, progress: Progress | None = None
) -> Services:
    try:
        prepare(settings.home)
        database = open_database(settings)
    except OSError as error:
        raise SettingsError(say("home_unusable", home=settings.home, cause=error.strerror)) from None
    return Services(
        settings,
        tools,
        Library(settings.home / "flows", tools, FLOW_PARSER),
        database,
        database.locks,
        Models(settings, progress),
        clock or (lambda: datetime.now(UTC)),
    )
