"""Stores threads, their messages, and saved drafts."""

from datetime import datetime
from typing import Any
from uuid import uuid4

import sqlalchemy as sa
from pydantic import BaseModel

from gofer.errors import NotFoundError
from gofer.schemas import Message, Rating, Thread
from gofer.store.rows import NumberedRows, Rows, prepared
from gofer.store.statements import insert, reused
from gofer.store.tables import approvals, drafts, messages, threads

TITLE = 80
_BY_KEY = reused(threads.select().where(threads.c.checkpoint_key == sa.bindparam("key")))
_BY_NAME = prepared(threads, threads.c.id == sa.bindparam("name")).with_only_columns(
    threads.c.id, threads.c.checkpoint_key, threads.c.on_show
)
_LISTED = threads.c.chatted_at.is_not(None) & threads.c.deleted_at.is_(None)
_HAS_MESSAGES = sa.exists().where(messages.c.user == threads.c.user, messages.c.thread == threads.c.id)
_ADDING = messages.insert()
_START = sa.text('INSERT INTO threads ("user", id, checkpoint_key) VALUES (:owner, :name, :key) ON CONFLICT DO NOTHING')


class ThreadRecord(BaseModel):
    id: str
    checkpoint_key: str
    """LangGraph's `thread_id`, which all users share: the thread's name, unless another user took that first."""
    on_show: str | None
    """The id of the approval request that the last reply showed."""


class Threads(Rows[ThreadRecord]):
    table = threads
    model = ThreadRecord

    def get(self, thread: str) -> ThreadRecord | None:
        return next(iter(self._load(_BY_NAME, name=thread)), None)

    def exists(self, thread: str) -> bool:
        """A deleted thread does not, until it has had another turn."""
        return bool(self._load(self._query(threads.c.id == thread, threads.c.deleted_at.is_(None) | _HAS_MESSAGES)))

    def start(self, thread: str) -> ThreadRecord:
        """The thread of that name, which is made if the user has none."""
        key = thread
        while not (found := self.get(thread)):
            self._run(_START, name=thread, key=key)
            key = uuid4().hex
        return found

    def resume(self, key: str) -> tuple[str, dict[str, Any] | None]:
        """The name of the thread with this checkpoint key, and the dialogue as its last reply left it."""
        if not (row := next(iter(self._read(_BY_KEY, key=key)), None)):
            return self.start(key).id, None
        if row["user"] != self._user:
            raise NotFoundError(f"There is no thread {key!r}.")
        return row["id"], row["dialogue"]

    def checkpoint_keys(self) -> set[str]:
        return set(self._connection.scalars(self._query().with_only_columns(threads.c.checkpoint_key)))

    def ids(self) -> set[str]:
        return set(self._connection.scalars(self._query().with_only_columns(threads.c.id)))

    def latest(self) -> str | None:
        chatted = self._query(_LISTED).order_by(threads.c.chatted_at.desc()).limit(1)
        return next((thread.id for thread in self._load(chatted)), None)

    def described(self, thread: str, now: datetime) -> Thread | None:
        return self._describe(self._query(threads.c.id == thread), now)[0] if self.exists(thread) else None

    def recent(self, now: datetime, before: tuple[datetime, str] | None, limit: int | None) -> list[Thread]:
        """Returns the threads in which the user has typed, latest first."""
        at, name = threads.c.chatted_at, threads.c.id
        earlier = (at < before[0]) | ((at == before[0]) & (name < before[1])) if before else sa.true()
        return self._describe(self._query(_LISTED, earlier).order_by(at.desc(), name.desc()).limit(limit), now)

    def _describe(self, query: sa.Select[Any], now: datetime) -> list[Thread]:
        its = (messages.c.user == self._user, messages.c.thread == threads.c.id)
        opening = sa.select(sa.func.substr(messages.c.content, 1, TITLE)).where(*its).order_by(messages.c.number)
        pending = (approvals.c.user == self._user, approvals.c.status == "pending", approvals.c.expires_at > now)
        columns = query.with_only_columns(
            threads.c.id,
            threads.c.chatted_at.label("updated_at"),
            sa.func.coalesce(threads.c.name, opening.limit(1).scalar_subquery(), "").label("title"),
            sa.select(sa.func.count()).where(*its).scalar_subquery().label("length"),
            sa.exists().where(*pending, approvals.c.thread == threads.c.id).label("waiting"),
        )
        return [Thread.model_validate(dict(row)) for row in self._connection.execute(columns).mappings()]

    def end_turn(self, thread: str, on_show: str | None, dialogue: dict[str, Any], chatted_at: datetime | None) -> None:
        chatted = {"chatted_at": chatted_at, "deleted_at": None} if chatted_at else {}
        self._set({"id": thread}, on_show=on_show, dialogue=dialogue, **chatted)

    def forget_dialogue(self, thread: str) -> None:
        self._set({"id": thread}, dialogue=None)

    def rename(self, thread: str, name: str | None) -> None:
        """The caller holds a transaction."""
        self._set({"id": thread}, name=name)
        self._count()  # for `versions`

    def delete(self, thread: str, now: datetime) -> None:
        """Erases the messages and the dialogue. The caller holds the thread's lock and a transaction.

        The row stays, so that a turn waiting for the lock still owns its checkpoint key, and so that "undo" does not
        take the thread's audit entries for those of a button.
        """
        self._connection.execute(messages.delete().where(messages.c.user == self._user, messages.c.thread == thread))
        self._set({"id": thread}, name=None, on_show=None, dialogue=None, deleted_at=now)
        self._count()


class Messages(Rows[Message]):
    table = messages
    model = Message

    def add(self, thread: str, *said: Message) -> None:
        its = {"user": self._user, "thread": thread}
        insert(self._connection, _ADDING, [message.model_dump(exclude={"card", "results"}) | its for message in said])

    def rate(self, turn: str, rating: Rating, comment: str | None) -> bool:
        """Rates a turn. Returns whether it exists."""
        return bool(self._update(messages.c.turn == turn, rating=rating, comment=comment))

    def of(self, thread: str, offset: int = 0, limit: int | None = None) -> list[Message]:
        whole = self._query(messages.c.thread == thread).order_by(messages.c.number)
        return self._load(whole.offset(offset).limit(limit))


class SavedDraft(BaseModel):
    id: int
    tool: str
    args: dict[str, Any]
    summary: str
    created_at: datetime


class Drafts(NumberedRows[SavedDraft]):
    table = drafts
    model = SavedDraft

    def all(self) -> list[SavedDraft]:
        return self._load(self._query().order_by(drafts.c.id))
