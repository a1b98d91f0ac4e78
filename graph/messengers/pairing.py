"""Pairs a messenger's private chats with users, by one-time codes."""

import secrets
from contextlib import AbstractContextManager
from datetime import datetime, timedelta
from uuid import uuid4

from gofer.catalogue import Catalogue
from gofer.errors import GoferError, NotFoundError
from gofer.fields import flattened
from gofer.schemas import PairedChat
from gofer.services import Services
from gofer.store.chats import Chat, Post, owner_of_code, paired_chats
from graph.arguments import checked
from graph.messengers.transport import Incoming

say = Catalogue(__file__)

ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""Without the characters that are taken for each other."""
GROUPS, IN_A_GROUP = 3, 4
CODE_LIFETIME = timedelta(minutes=10)
MOST_CHATS = 10


class Messenger:
    """One account of Gofer's at a messenger, such as one Telegram bot, and the chats that are paired through it."""

    def __init__(self, name: str, services: Services) -> None:
        self.name, self.services = checked("messenger", name), services

    def issue_code(self, user: str) -> tuple[str, datetime]:
        """Returns a new code and when it expires. It replaces the user's earlier one."""
        code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(IN_A_GROUP)) for _ in range(GROUPS))
        expires_at = self.services.now() + CODE_LIFETIME
        with self.services.database.open(checked("user", user)) as records, records.transaction():
            if len(records.chats.of(self.name)) >= MOST_CHATS:
                raise GoferError(say("too_many_chats", limit=MOST_CHATS))
            records.pairing_codes.replace(self.name, _normalised(code), expires_at)
        return code, expires_at

    def pair(self, message: Incoming, code: str, cause: str) -> Chat | None:
        """Uses up the code, pairs the message's chat and queues a welcome, all or nothing."""
        if not (user := self._owner(code)):
            return None
        now = self.services.now()
        with self.services.database.open(user) as records, records.transaction():
            if not records.pairing_codes.use(self.name, _normalised(code)):
                return None
            chat = Chat(
                id=uuid4().hex[:12],
                user=user,
                messenger=self.name,
                address=message.address,
                name=flattened(message.sender)[:200],
                paired_at=now,
                paired_by=message.position,
                thread=new_thread(),
                last_notice=max((notice.id for notice in records.notices.newest(now, limit=1)), default=0),
            )
            records.chats.add(chat)
            records.posts.add(chat.id, cause, [Post(text=f"{say('paired')}\n\n{say('help')}")], now)
        return chat

    def void(self, text: str) -> None:
        """Invalidates any pairing code in a text that others have seen."""
        words = [_normalised(word) for word in text.split()]
        typed = {"".join(words[at : at + count]) for at in range(len(words)) for count in (1, GROUPS)}
        for code in [code for code in typed if len(code) == GROUPS * IN_A_GROUP and set(code) <= set(ALPHABET)]:
            if user := self._owner(code):
                with self.services.database.open(user) as records:
                    records.pairing_codes.use(self.name, code)

    def chats(self, user: str) -> list[PairedChat]:
        """Lists a user's chats, oldest first."""
        with self.services.database.open(checked("user", user)) as records:
            return [PairedChat(**dict(chat)) for chat in records.chats.of(self.name)]

    def unpair(self, chat_id: str, user: str) -> None:
        """Nothing more is sent to the chat or read from it. Its thread stays."""
        with self.services.database.open(checked("user", user)) as records, records.transaction():
            if chat_id not in [chat.id for chat in records.chats.of(self.name)]:
                raise NotFoundError(say("no_such_chat", id=chat_id))
            records.chats.remove(chat_id)

    def all_chats(self) -> list[Chat]:
        with self.services.database.connect() as connection:
            return paired_chats(connection, self.name)

    def chat_at(self, address: str) -> Chat | None:
        with self.services.database.connect() as connection:
            return next(iter(paired_chats(connection, self.name, address)), None)

    def lead(self) -> AbstractContextManager[bool]:
        """Yields True in one process at most, of all that share the store. The lock dies with its process."""
        return self.services.database.lock(f"messenger {self.name}", 0)

    def _owner(self, code: str) -> str | None:
        with self.services.database.connect() as connection:
            return owner_of_code(connection, self.name, _normalised(code), self.services.now())


def new_thread() -> str:
    return f"chat-{uuid4().hex[:12]}"


def _normalised(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper()
