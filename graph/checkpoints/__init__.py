"""Where LangGraph stores each thread's state: beside the store, in the same kind of database."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any, cast

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, CheckpointTuple
from langgraph.types import Interrupt

from gofer.memory.redaction import Redactor
from gofer.store.database import Database, Locks
from gofer.store.sqlite import SQLite
from nodes.state import check_version

if TYPE_CHECKING:
    from gofer.store.postgres.database import Postgres


KEPT = 3
LOADED = "__gofer_checkpoint"
"""Where `inspect` leaves the checkpoint in the config, so that the run which follows need not load it again."""

Update = tuple[str, tuple[Any, ...]]


class Checkpoints(BaseCheckpointSaver[str], ABC):
    """A LangGraph checkpoint saver that can also prune and redact."""

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        loaded: CheckpointTuple | None = config["configurable"].get(LOADED)
        return loaded or super().get_tuple(config)

    def inspect(self, config: RunnableConfig) -> tuple[bool, bool]:
        """Whether the thread waits at an interrupt, and whether it has a plan under way.

        Only an interrupt may be resumed: resuming a run that crashed would repeat its node and drop the new input.
        """
        if not (latest := self.get_tuple(config)):
            return False, False
        config["configurable"][LOADED] = latest
        channels = {channel for _, channel, _ in latest.pending_writes or ()}
        state = latest.checkpoint["channel_values"]
        check_version(state)  # before a run, which would use up the interrupt
        dialogue = (state.get("work") or state).get("dialogue", {})
        return channels == {"__interrupt__"}, any(plan["given"] for plan in dialogue.get("plans", {}).values())

    def redact(self, redactor: Redactor, threads: Collection[str], locks: Locks) -> None:
        """Rewrites the saved states of these threads. One that is in the middle of a turn is waited for."""
        for thread in threads:
            if self._redactions(thread, redactor):
                with locks.hold(f"thread {thread}"):
                    self._apply(self._redactions(thread, redactor))

    @abstractmethod
    def keep_newest(self, thread: str) -> None:
        """Deletes all but the last KEPT checkpoints. The caller holds the thread's lock."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _redactions(self, thread: str, redactor: Redactor) -> Sequence[Update]: ...

    @abstractmethod
    def _apply(self, updates: Sequence[Update]) -> None: ...


def redacted_write(write: Any, redactor: Redactor) -> Any:
    if isinstance(write, list | tuple):
        return type(write)(redacted_write(item, redactor) for item in write)
    return Interrupt(redactor(write.value), write.id) if isinstance(write, Interrupt) else redactor(write)


def open_checkpoints(database: Database) -> Checkpoints:
    """Opens the saver that matches the database. The caller holds the schema's lock."""
    if isinstance(database, SQLite):
        from graph.checkpoints.sqlite import SQLiteCheckpoints

        return SQLiteCheckpoints(database.home / "checkpoints.db")
    from graph.checkpoints.postgres import PostgresCheckpoints

    return PostgresCheckpoints(cast("Postgres", database))
