"""Sends each chat's queued posts in order, posts its user's notices, and edits what is out of date."""

import logging
import threading
from collections import defaultdict
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from hashlib import sha256
from time import monotonic

from gofer.background import in_background
from gofer.errors import UnavailableError
from gofer.logs import Name
from gofer.preferences import in_force
from gofer.store.chats import Chat, Post, Reminding
from gofer.store.database import Records
from gofer.store.versions import versions
from graph.messengers.pairing import Messenger
from graph.messengers.posts import Composer
from graph.messengers.transport import OutageError, RefusedError, Transport, View
from graph.proactive.delivery import is_obsolete, quiet_until, task_of

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
FIRST_WAIT, LONGEST_WAIT = 1.0, 60.0
KEPT = timedelta(days=7)
"""After this long a post is forgotten, and its buttons do nothing."""
OLDEST_NOTICE = timedelta(days=1)
LATE = timedelta(minutes=2)


@dataclass
class Backoff:
    failures: int = 0
    until: float = 0.0

    def fail(self, asked_for: float | None = None) -> float:
        """Returns the seconds to wait, which double with each failure in a row unless the other side names them."""
        seconds = asked_for or min(FIRST_WAIT * 2 ** min(self.failures, 10), LONGEST_WAIT)
        self.failures, self.until = self.failures + 1, monotonic() + seconds
        return seconds


@dataclass
class ChatState:
    backoff: Backoff = field(default_factory=Backoff)
    seen: object = None
    """The versions of the user's data when the chat was last brought up to date."""
    sending: threading.Lock = field(default_factory=threading.Lock)
    """Held from sending a post until its position is stored."""


class Outbox:
    def __init__(self, messenger: Messenger, transport: Transport) -> None:
        self._messenger, self._services, self._transport = messenger, messenger.services, transport
        self.composer = Composer(messenger.services, transport.longest)
        self._states, self._woken = defaultdict[str, ChatState](ChatState), threading.Event()
        self._changed, self._stopping = set[str](), False

    def wake(self, chat: Chat) -> None:
        """Tells the outbox that the chat's posts have changed."""
        self._changed.add(chat.id)
        self._woken.set()

    def settled(self, chat: Chat) -> threading.Lock:
        """While this is held, every post that the chat has seen has its position."""
        return self._states[chat.id].sending

    def running(self) -> AbstractContextManager[None]:
        """Flushes in the background until the block ends."""

        def keep_flushing() -> None:
            while not self._stopping:
                self._woken.clear()
                try:
                    self.flush()
                except UnavailableError as error:
                    log.debug("The chats cannot be read: %s", error)
                self._woken.wait(POLL_SECONDS)

        def stop() -> None:
            self._stopping = True
            self._woken.set()

        self._stopping = False
        return in_background(keep_flushing, stop, "outbox")

    def flush(self) -> None:
        """Brings every chat up to date, except those that are being waited for."""
        for chat in self._messenger.all_chats():
            state = self._states[chat.id]
            if self._stopping or monotonic() < state.backoff.until:
                continue
            try:
                with self._services.database.open(chat.user) as records:
                    self._update(chat, state, records)
                state.backoff = Backoff()
            except UnavailableError as error:
                seconds = state.backoff.fail(error.seconds if isinstance(error, OutageError) else None)
                log.warning("Chat %s cannot be written to, and is tried again in %d s.", Name(chat.id), seconds)
            except Exception:  # one chat must not silence the rest
                log.exception("Chat %s could not be brought up to date.", Name(chat.id))
                state.backoff.fail()

    def _update(self, chat: Chat, state: ChatState, records: Records) -> None:
        now = self._services.now()
        if chat.id in self._changed:
            self._changed.discard(chat.id)
            state.seen = None
        current = versions(records.connection, chat.user, now), now.date()
        if self._queue_notices(chat, records):
            state.seen = None
        if current != state.seen:
            records.posts.prune(chat.id, now - KEPT)
        for post in records.posts.in_state(chat.id, "queued"):
            with state.sending:
                self._send(chat, post.id, records)
        if current != state.seen:
            for post in reversed(records.posts.in_state(chat.id, "live")):
                self._refresh(chat, post, records)
            state.seen = current

    def _queue_notices(self, chat: Chat, records: Records) -> bool:
        """Returns whether any was new. The notice of a rule that is still acting is waited for."""
        now, is_next, queued = self._services.now(), True, False
        for notice in records.notices.since(chat.last_notice):
            if (records.notices.shown_from(notice.id) or now) > now:
                is_next = False
                continue
            cause = f"notice-{notice.id}"
            is_wanted = notice.created_at >= max(chat.paired_at - LATE, now - OLDEST_NOTICE)
            with records.transaction():
                if is_wanted and records.chats.get(chat.id) and not records.posts.answers(chat.id, cause):
                    notice = records.notices.get(notice.id) or notice  # its rule may have finished meanwhile
                    for state in ("queued", "live"):
                        for earlier in records.posts.in_state(chat.id, state):
                            if isinstance(earlier.controls, Reminding) and earlier.controls.subject == notice.subject:
                                records.posts.change(earlier.id, outcome="")
                    records.posts.add(chat.id, cause, self.composer.notice(notice, records), now)
                    queued = True
                if is_next:
                    records.chats.change(chat.id, last_notice=notice.id)
        return queued

    def _send(self, chat: Chat, post_id: str, records: Records) -> None:
        post = records.posts.get(chat.id, post_id)  # again, since the chat may have been unpaired meanwhile
        if self._stopping or not post or post.state != "queued":
            return
        if post.notice and self._is_needless(post, records):
            records.posts.drop_queued(chat.id, post.cause)
        elif not (post.notice and self._is_held(post.notice, records)):
            view, is_live = self.composer.view(post, records)
            try:
                position = self._transport.send(chat.address, view)
            except RefusedError:
                log.warning("Chat %s refused a message.", Name(chat.id))
                records.posts.drop_queued(chat.id, post.cause)  # no buttons must follow content that was not shown
            else:
                _store(post, view, is_live, records, position=position)

    def _refresh(self, chat: Chat, post: Post, records: Records) -> None:
        view, is_live = self.composer.view(post, records)
        if self._stopping or (is_live and _digest(view) == post.shown):
            return
        try:
            if post.position and _digest(view) != post.shown:
                self._transport.edit(chat.address, post.position, view)
        except RefusedError:
            is_live = False
        _store(post, view, is_live, records)

    def _is_needless(self, post: Post, records: Records) -> bool:
        """Whether a notice was settled or replaced before it could be sent, or has since been read elsewhere."""
        notice = records.notices.get(post.notice or 0)
        if not notice or post.outcome is not None:
            return True
        return (notice.read and self._is_late(notice.id, records)) or (
            not notice.approval and is_obsolete(notice, records)
        )

    def _is_held(self, number: int, records: Records) -> bool:
        """Quiet hours hold a rule before it fires. This holds a notice that an outage has carried into them."""
        if not (self._is_late(number, records) and (notice := records.notices.get(number))):
            return False
        settings, task = self._services.settings_for(records.user), task_of(notice.subject, records)
        now = self._services.now().astimezone(settings.zone)
        return not (task and task.kind) and quiet_until(in_force(settings, records), now) is not None

    def _is_late(self, notice: int, records: Records) -> bool:
        now = self._services.now()
        return now - (records.notices.shown_from(notice) or now) > LATE


def _store(post: Post, view: View, is_live: bool, records: Records, **values: object) -> None:
    """The text of a post that will not change again is not kept."""
    state = {"state": "live"} if is_live else {"state": "final", "text": ""}
    records.posts.change(post.id, shown=_digest(view), **state, **values)


def _digest(view: View) -> str:
    return sha256(ascii(view).encode()).hexdigest()[:16]
