"""Stores a user's preferences and bearer tokens, and finds the users that there are."""

import hashlib
import secrets
from collections.abc import Mapping
from datetime import datetime
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from gofer.schemas import Token
from gofer.store.chats import chats
from gofer.store.rows import Condition, Rows
from gofer.store.rules import rules
from gofer.store.statements import read, reused
from gofer.store.tables import choices, counters, threads, tokens


def _valid(now: datetime | sa.BindParameter[datetime]) -> Condition:
    return tokens.c.expires_at.is_(None) | (tokens.c.expires_at > now)


_BY_DIGEST = reused(tokens.select().where(tokens.c.digest == sa.bindparam("digest"), _valid(sa.bindparam("now"))))


class Tokens(Rows[Token]):
    table = tokens
    model = Token

    def issue(self, token: Token) -> str:
        """Stores the token's digest and returns its secret. The secret is 256 random bits, so a fast hash is enough."""
        secret = f"gofer_{secrets.token_urlsafe(32)}"
        self.revoke(token.id)
        self._delete(~_valid(token.created_at))
        self._insert(**token.model_dump(), digest=_digest(secret))
        return secret

    def valid(self, now: datetime) -> list[Token]:
        return self._load(self._query(_valid(now)).order_by(tokens.c.created_at, tokens.c.id))

    def revoke(self, token_id: str) -> None:
        """Revokes the token and all that were signed in with it, recursively. The caller holds a transaction."""
        doomed = [token_id]
        while doomed:
            self._delete(tokens.c.id.in_(doomed))
            children = self._query(tokens.c.parent.in_(doomed)).with_only_columns(tokens.c.id)
            doomed = list(self._connection.scalars(children))


def find(connection: sa.Connection, secret: str, now: datetime) -> Token | None:
    rows = read(connection, _BY_DIGEST, {"digest": _digest(secret), "now": now})
    return Token.model_validate(rows[0]) if rows else None


def names(connection: sa.Connection, now: datetime) -> set[str]:
    """The users who have stored something, or hold a valid token."""
    storing = [sa.select(table.c.user).distinct() for table in (counters, threads, choices, rules, chats)]
    return set(connection.scalars(sa.union(*storing, sa.select(tokens.c.user).where(_valid(now)))))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Preference(BaseModel):
    name: str
    value: Any


class Choices(Rows[Preference]):
    """The settings that a user has changed for themselves."""

    table = choices
    model = Preference

    def all(self) -> dict[str, Any]:
        return {chosen.name: chosen.value for chosen in self._all()}

    def timezone(self) -> str | None:
        chosen = self._one(name="timezone")
        return chosen.value if chosen else None

    def forget(self, name: str) -> None:
        self._delete(choices.c.name == name)

    def write(self, values: Mapping[str, Any]) -> None:
        self._delete(choices.c.name.in_(values))
        for name, value in values.items():
            self._insert(name=name, value=value)
