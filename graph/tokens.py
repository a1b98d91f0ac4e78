"""Bearer tokens for the HTTP API."""

from datetime import timedelta
from hashlib import sha256
from uuid import uuid4

from gofer.catalogue import Catalogue
from gofer.errors import GoferError, NotFoundError
from gofer.schemas import Token
from gofer.services import Services
from gofer.store import users
from graph.arguments import checked, require

say = Catalogue(__file__)

MOST_TOKENS = 1000


class Tokens:
    def __init__(self, services: Services) -> None:
        self._database, self._now = services.database, services.now

    def issue(self, user: str, name: str, lifetime: timedelta | None, key: str | None, link: bool) -> str:
        """Only a digest is stored, so a retry with the same `key` replaces the first token with a new one."""
        now = self._now()
        expiry = None if lifetime is None else now + lifetime
        return self._store(
            Token(id=_new_id(key), user=user, name=checked("name", name), created_at=now, expires_at=expiry, link=link)
        )

    def sign_in(self, secret: str, name: str, key: str | None) -> str:
        """A link is replaced by the new token. Any other token becomes the new one's parent."""
        if given := self.find(secret):
            own = given.model_copy(update={"name": checked("name", name), "created_at": self._now()})
            if given.link:
                own.link, own.expires_at = False, None
            else:
                own.id, own.parent = _new_id(key and f"{given.id}{sha256(key.encode()).hexdigest()}"), given.id
            with self._database.open(given.user) as records, records.transaction():
                if self.find(secret):  # again, now that nothing else can use or revoke it
                    return self._store(own)
        raise NotFoundError(say("bad_secret"))

    def find(self, secret: str) -> Token | None:
        with self._database.connect() as connection:
            return users.find(connection, secret, self._now())

    def valid(self, user: str) -> list[Token]:
        with self._database.open(checked("user", user)) as records:
            return records.tokens.valid(self._now())

    def revoke(self, token_id: str, user: str) -> None:
        require(token_id in [token.id for token in self.valid(user)], "token", token_id)
        with self._database.open(checked("user", user)) as records, records.transaction():
            records.tokens.revoke(token_id)

    def _store(self, token: Token) -> str:
        with self._database.open(checked("user", token.user)) as records, records.transaction():
            if len(records.tokens.valid(token.created_at)) >= MOST_TOKENS:
                raise GoferError(say("too_many_tokens", limit=MOST_TOKENS))
            return records.tokens.issue(token)


def _new_id(key: str | None) -> str:
    return sha256((checked("key", key) if key else uuid4().hex).encode()).hexdigest()[:12]
