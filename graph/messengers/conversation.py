"""Answers the messages and the presses of buttons that come from a messenger.

Each has a key, under which its turn runs and its posts are stored, so one that comes twice acts and is answered once.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from limits import RateLimitItemPerHour, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import printable
from gofer.schemas import Turn
from gofer.store.chats import Approving, Chat, Choosing, Keeping, Post, Reminding, Ticking
from graph.assistant import Assistant
from graph.messengers.outbox import Outbox
from graph.messengers.pairing import Messenger, new_thread
from graph.messengers.posts import SNOOZES, reminder_outcome
from graph.messengers.text import shortened
from graph.messengers.transport import Incoming, Press, Transport, View

log = logging.getLogger(__name__)
say = Catalogue(__file__)

GUESSES = RateLimitItemPerHour(5)
"""Of one chat that is not paired. Each of its messages counts."""
ANSWERS_TO_STRANGERS = RateLimitItemPerMinute(20)
LONGEST_TITLE = 100
MOST_CARDS = 10
NO_CARD = ""


@dataclass
class Answer:
    posts: list[Post] = field(default_factory=list)
    hint: str = ""
    """Shown for a moment to whoever pressed the button."""
    closes: tuple[str, str] | None = None
    """A post's id, and the outcome that replaces its buttons."""
    thread: str | None = None
    """The chat's thread from now on."""


class Conversation:
    def __init__(self, gofer: Assistant, messenger: Messenger, transport: Transport) -> None:
        self._gofer, self._messenger, self._transport = gofer, messenger, transport
        self._services, self.outbox = messenger.services, Outbox(messenger, transport)
        self._composer, self._limiter = self.outbox.composer, MovingWindowRateLimiter(MemoryStorage())

    def receive(self, message: Incoming) -> None:
        """Returns once the answer is stored. If it raises, the message is to be given again."""
        command, _, rest = message.text.strip().partition(" ")
        command = command.partition("@")[0].lower() if command.startswith("/") else ""
        code, cause = rest if command else message.text, f"message-{message.position}-{message.edit or 0}"
        if not message.is_private:
            self._messenger.void(message.text)
        elif not (chat := self._messenger.chat_at(message.address)):
            self._try_pairing(message, code, cause)
        elif message.position <= chat.paired_by:  # it was sent by a stranger, and has come again
            return
        elif command == "/unpair" and not (message.is_foreign or message.edit):
            self._messenger.unpair(chat.id, chat.user)
            self._tell(message.address, say("unpaired"))
        else:
            self._answer(chat, cause, lambda key: self._handle_message(chat, message, command, key))

    def press(self, press: Press) -> str:
        """Returns a line to show for a moment, once the answer is stored. If it raises, give the press again."""
        if not (chat := self._messenger.chat_at(press.address)):
            return ""
        return self._answer(chat, f"press-{press.id}", lambda key: self._handle_press(chat, press, key))

    # Chats that are not paired

    def _try_pairing(self, message: Incoming, code: str, cause: str) -> None:
        if message.edit or not self._limiter.hit(GUESSES, message.address):
            return
        if not message.is_foreign and (chat := self._messenger.pair(message, code, cause)):
            self._limiter.clear(GUESSES, message.address)
            self.outbox.wake(chat)
        elif self._limiter.hit(ANSWERS_TO_STRANGERS):
            self._tell(message.address, say("private" if self._limiter.test(GUESSES, message.address) else "no_more"))

    def _tell(self, address: str, text: str) -> None:
        """Tries once, since nothing is stored for a chat that is not paired."""
        with suppress(GoferError):
            self._transport.send(address, View(text))

    # Paired chats

    def _answer(self, chat: Chat, cause: str, work: Callable[[str], Answer]) -> str:
        with self._services.database.open(chat.user) as records:
            if records.posts.answers(chat.id, cause):
                return ""
        try:
            answer = work(f"chat-{chat.id}-{cause}")
        except GoferError as error:
            answer = self._text(str(error))
        except Exception:  # or this message would come again for ever, and block all others
            log.exception("A message from a chat could not be handled.")
            answer = self._text(say("went_wrong"))
        with self._services.database.open(chat.user) as records, records.transaction():
            if records.chats.get(chat.id):
                if answer.thread:
                    records.chats.change(chat.id, thread=answer.thread)
                if answer.closes:
                    records.posts.change(answer.closes[0], outcome=answer.closes[1])
                records.posts.add(chat.id, cause, answer.posts, self._services.now())
        self.outbox.wake(chat)
        return answer.hint

    def _handle_message(self, chat: Chat, message: Incoming, command: str, key: str) -> Answer:
        text = printable(message.text).strip()
        if message.edit:
            return self._text(say("edited")) if text else Answer()
        if not text:
            return self._text(say("not_text"))
        if message.is_foreign:
            return Answer(self._composer.plain(say("foreign"), Keeping(text=text)))
        if command == "/new":
            return Answer(self._composer.plain(say("new_thread")), thread=new_thread())
        if command == "/inbox":
            return self._inbox(chat)
        if command[1:].isalpha():
            return self._text(say("help"))
        thread, card = self._target(chat, message, key)
        turn = self._gofer.chat(message.text, thread, user=chat.user, replying_to=card, key=key)
        self._close_choices(chat, turn.thread)
        return Answer(self._composer.reply(turn))

    def _target(self, chat: Chat, message: Incoming, key: str) -> tuple[str, str]:
        """Returns the thread that a message continues, and the approval that its "yes" would be for.

        That is the card that it replies to, or else the card of the chat's own thread that came directly before it.
        A card that arrived after the message was written has a higher position, and so is never meant.
        """
        with self.outbox.settled(chat), self._services.database.open(chat.user) as records:
            if first := records.receipts.get(key):  # a retry means what its first attempt did
                return first.thread, first.replying_to or NO_CARD
            if message.reply_to is None:
                post = records.posts.last_before(chat.id, message.position)
                post = post if post and post.thread == chat.thread else None
            else:
                post = records.posts.at(chat.id, message.reply_to)
        if not (post and post.thread):
            return chat.thread, NO_CARD
        return post.thread, post.controls.approval if isinstance(post.controls, Approving) else NO_CARD

    def _close_choices(self, chat: Chat, thread: str) -> None:
        with self._services.database.open(chat.user) as records:
            for post in (*records.posts.in_state(chat.id, "queued"), *records.posts.in_state(chat.id, "live")):
                if isinstance(post.controls, Choosing) and post.thread == thread and post.outcome is None:
                    records.posts.change(post.id, outcome="")

    def _inbox(self, chat: Chat) -> Answer:
        waiting = self._gofer.approvals(user=chat.user)
        if not waiting:
            return self._text(say("inbox_empty"))
        more = self._composer.plain(say("inbox_more", count=len(waiting) - MOST_CARDS)) if waiting[MOST_CARDS:] else []
        return Answer([*(post for approval in waiting[:MOST_CARDS] for post in self._composer.card(approval)), *more])

    def _handle_press(self, chat: Chat, press: Press, key: str) -> Answer:
        """A client can send any data, so it counts only for what the post in this chat was stored to offer."""
        post_id, verb, argument = [*printable(press.data).split(":"), "", ""][:3]
        with self._services.database.open(chat.user) as records:
            post = records.posts.get(chat.id, post_id)
            if not post or post.outcome is not None:
                return Answer(hint=say("stale"))
            controls = post.controls
            ended = reminder_outcome(controls, records) if isinstance(controls, Reminding) else None

        def call(tool: str, *, closes: bool = False, **args: Any) -> Answer:
            """Runs on a thread of its own, so that it leaves the chat's open question or card as it is."""
            turn = self._gofer.call(tool, args, user=chat.user, key=key)
            is_done = bool(turn.actions) and all(action.status == "completed" for action in turn.actions)
            answer = self._briefly(turn)
            answer.closes = (post.id, answer.hint) if closes and is_done else None
            return answer

        match controls, verb:
            case Approving(approval=approval), "approve" | "reject" if argument == approval:
                turn = self._gofer.decide(
                    approval, "approve" if verb == "approve" else "reject", user=chat.user, key=key
                )
                return Answer(self._composer.reply(turn)) if turn.actions else self._briefly(turn)
            case Choosing(choices=choices), "choose" if chosen := [one for one in choices if one.id == argument]:
                label = chosen[0].label
                turn = self._gofer.chat(
                    label, post.thread, user=chat.user, replying_to=NO_CARD, choice=argument, key=key
                )
                return Answer(self._composer.reply(turn), closes=(post.id, say("chosen", label=label)))
            case Ticking(tasks=tasks), "tick" if argument in map(str, tasks):
                return call("complete_task", task_ids=[int(argument)])
            case Ticking(tasks=tasks), "untick" if argument in map(str, tasks):
                return call("update_task", task_ids=[int(argument)], status="pending")
            case Reminding(), _ if ended:
                return Answer(hint=ended)
            case Reminding(subject=subject), "done" if subject.startswith("task:"):
                return call("complete_task", closes=True, task_ids=[int(subject.partition(":")[2])])
            case Reminding(subject=subject), "snooze" if argument in map(str, SNOOZES):
                return call("snooze", closes=True, about=[subject], minutes=int(argument))
            case Keeping(text=text), "keep":
                title = shortened(text.partition("\n")[0], LONGEST_TITLE)
                return call("add_task", closes=True, title=title, **({} if title == text else {"description": text}))
        return Answer(hint=say("stale"))

    def _briefly(self, turn: Turn) -> Answer:
        """Posts the reply only if it asks something. Otherwise it becomes the hint of the button."""
        asks = turn.status != "done" or turn.choices
        return Answer(self._composer.reply(turn)) if asks else Answer(hint=turn.response)

    def _text(self, text: str) -> Answer:
        return Answer(self._composer.plain(text))
