"""Takes updates from Telegram by long polling, in the one server that holds the bot's lock."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import wait
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from pydantic import ValidationError

from api.telegram.client import POLL_SECONDS, Bot, say
from api.telegram.updates import Update
from gofer import Assistant
from gofer.background import in_background, in_thread
from gofer.logs import Name
from graph.messengers.conversation import Conversation
from graph.messengers.outbox import Backoff
from graph.messengers.transport import OutageError, RefusedError

log = logging.getLogger(__name__)

T = TypeVar("T")

STANDBY_SECONDS = 2.0
"""How often a standby server tries to take the lock."""
STOP_SECONDS = 0.1


class Poller:
    """`report` is given a sentence whenever the state of the connection changes."""

    def __init__(self, gofer: Assistant, report: Callable[[str], None] = lambda _: None) -> None:
        self._bot = Bot(gofer.settings)
        self._messenger = gofer.messenger(self._bot.name)
        self.conversation = Conversation(gofer, self._messenger, self._bot)
        self._report, self._reported = report, ""
        self._stop, self._backoff = threading.Event(), Backoff()
        self._offset: int | None = None

    def running(self) -> AbstractContextManager[None]:
        """Polls and sends in the background until the block ends. A turn that is under way is finished first."""
        return in_background(self._run, self._stop.set, "telegram")

    def poll(self, seconds: int = POLL_SECONDS) -> None:
        """Handles one batch. The next request confirms it, so what was not handled is delivered again."""
        updates = self._interruptibly(lambda: self._bot.updates(self._offset, seconds))
        # After a week without updates, Telegram numbers them anew, perhaps below the old offset.
        self._offset = None
        self._messenger.all_chats()  # fails if the connection that holds the lock was lost meanwhile
        for update in updates:
            if self._stop.is_set():
                return
            self._handle(update)
            self._offset = update["update_id"] + 1

    def _run(self) -> None:
        while not self._stop.is_set():
            try:
                with self._messenger.lead() as leads:
                    if leads:
                        with self.conversation.outbox.running():
                            self._lead()
                    else:
                        self._tell(say("standing_by"))
                self._stop.wait(STANDBY_SECONDS)
            except Exception:  # most likely the database, which may come back
                log.exception("Polling Telegram failed.")
                self._stop.wait(self._backoff.fail())

    def _lead(self) -> None:
        username = ""
        while not self._stop.is_set():
            try:
                if not username:
                    username = self._interruptibly(self._bot.username)
                    self._interruptibly(self._bot.list_commands)
                    self.poll(0)
                else:
                    self.poll()
            except (OutageError, RefusedError) as error:
                if self._stop.is_set():
                    return
                if str(error) != self._reported:
                    log.warning("%s", Name(error))  # the client's errors hold neither the token nor anyone's text
                self._tell(str(error))
                self._stop.wait(self._backoff.fail(error.seconds if isinstance(error, OutageError) else None))
                self._messenger.all_chats()
            else:
                self._backoff = Backoff()
                self._tell(say("connected", username=username))

    def _interruptibly(self, request: Callable[[], T]) -> T:
        """Abandons the request when the server stops. That loses nothing, since no answer to it is confirmed."""
        outcome = in_thread(request)
        while not wait([outcome], STOP_SECONDS).done:
            if self._stop.is_set():
                raise OutageError(say("stopped"))
        return outcome.result()

    def _handle(self, data: dict[str, Any]) -> None:
        try:
            update = Update.model_validate(data)
        except ValidationError:
            log.warning("Update %d from Telegram cannot be read, and is passed over.", data["update_id"])
            return
        if query := update.callback_query:
            press = query.press()
            self._bot.acknowledge(query.id, self.conversation.press(press) if press else "")
        elif message := update.incoming():
            self.conversation.receive(message)

    def _tell(self, state: str) -> None:
        if state != self._reported:
            self._reported = state
            self._report(state)
