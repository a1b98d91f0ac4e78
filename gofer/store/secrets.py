"""Keeps contacts' calendar addresses, each as good as a password, out of the ledger.

An entry's data holds a stand-in for the address, which this table leads back from, so that the entry can be undone.
"""

import hashlib
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from gofer.store.redaction import contains_any
from gofer.store.tables import ledger, metadata

secrets = sa.Table(
    "secrets",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("stand_in", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

FIELD = "calendar_url"
HIDDEN = "[hidden]"
DATA = ("input", "output", "changes")
WORDS = ("intent", "reasoning", "assumptions", "hypotheses", "error_message", "error_details", "comment")
"""These may quote an address cut short, and undo needs none of them."""
STAND_IN = re.compile(r"https://hidden\.invalid/[0-9a-f]{24}")
"""A stand-in is a valid URL, so that an entry's input is still valid for its tool."""
_ADDRESS = re.compile(r"(?i)(?:https?|webcals?)://\S*[^\s'\"”’.,]")


class Secrets:
    def __init__(self, connection: sa.Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def concealed(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the row with addresses concealed. A new address is also concealed in the existing rows."""
        written = repr([row[column] for column in (*DATA, *WORDS)])
        given = set(_addresses([row[column] for column in DATA])) if FIELD in written else set()
        if not given and "://" not in written:
            return dict(row)
        known = self._known()
        if given - set(known.values()):
            known = self.sweep(given)
        return {**row, **_hidden(row, known)}

    def revealed(self, data: Any) -> Any:
        """Replaces stand-ins with their addresses. A stand-in from another home is left as it is."""
        if not STAND_IN.search(repr(data)):
            return data
        known = self._known()
        return _rewritten(data, lambda text: STAND_IN.sub(lambda found: known.get(found[0], found[0]), text))

    def blanked(self, text: str, addresses: Collection[str]) -> str:
        """The text without these addresses or any known one, whichever scheme they were typed with."""
        for address in sorted({*addresses, *self._known().values()}, key=len, reverse=True):
            text = text.replace(rest, HIDDEN) if (rest := address.partition("://")[2]) else text
        return text

    def sweep(self, addresses: Collection[str]) -> dict[str, str]:
        """Conceals these addresses, and any others found, throughout the ledger. Returns all known addresses."""
        columns = [ledger.c[name] for name in (*DATA, *WORDS)]
        suspects = sa.select(ledger.c.id, *columns).where(ledger.c.user == self._user, contains_any(columns, ["://"]))
        rows = [dict(row) for row in self._connection.execute(suspects).mappings()]
        known, found = self._known(), {*addresses, *_addresses([row[column] for row in rows for column in DATA])}
        if new := {_stand_in(address): address for address in found - set(known.values())}:
            added = [{"user": self._user, "stand_in": key, "value": value} for key, value in new.items()]
            self._connection.execute(secrets.insert(), added)
        known |= new
        for row in rows:
            if changed := _hidden(row, known):
                self._connection.execute(ledger.update().where(ledger.c.id == row["id"]).values(changed))
        return known

    def _known(self) -> dict[str, str]:
        rows = self._connection.execute(secrets.select().where(secrets.c.user == self._user))
        return {row.stand_in: row.value for row in rows}


def _hidden(row: Mapping[str, Any], known: Mapping[str, str]) -> dict[str, Any]:
    """Returns the columns that change when addresses are concealed."""
    texts = [text for column in (*DATA, *WORDS) for _, text in _texts(row[column])]
    held = {value for value in known.values() if "://" in value and any(value in text for text in texts)}
    mistyped = set(_addresses([row[column] for column in DATA])) - held
    if not held and not mistyped:
        return {}

    def in_data(text: str) -> str:
        for address in sorted(held, key=len, reverse=True):
            text = text.replace(address, _stand_in(address))
        return _stand_in(text) if text in mistyped else text

    def in_words(text: str) -> str:
        return _ADDRESS.sub(HIDDEN, in_data(text))

    columns = {column: _rewritten(row[column], in_data if column in DATA else in_words) for column in (*DATA, *WORDS)}
    return {column: value for column, value in columns.items() if value != row[column]}


def _stand_in(address: str) -> str:
    """The same in every home, so that an imported entry finds the address of the imported contact."""
    return f"https://hidden.invalid/{hashlib.sha256(ascii(address).encode()).hexdigest()[:24]}"


def _addresses(data: Any) -> Iterator[str]:
    return (text for key, text in _texts(data) if key == FIELD and text and not STAND_IN.fullmatch(text))


def _texts(data: Any, key: str = "") -> Iterator[tuple[str, str]]:
    """Each string, with the key that it stands under."""
    if isinstance(data, str):
        yield key, data
    elif isinstance(data, dict):
        for name, value in data.items():
            yield from _texts(value, name)
    elif isinstance(data, list):
        for item in data:
            yield from _texts(item, key)


def _rewritten(data: Any, rewrite: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {key: _rewritten(value, rewrite) for key, value in data.items()}
    if isinstance(data, list):
        return [_rewritten(item, rewrite) for item in data]
    return rewrite(data) if isinstance(data, str) else data
