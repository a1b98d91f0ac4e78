"""Base classes for a table. Every query that they build is limited to one user's rows."""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

import sqlalchemy as sa
from pydantic import BaseModel

from gofer.store.statements import Row, Statement, read, reused, write
from gofer.store.tables import counters

M = TypeVar("M", bound=BaseModel)
Condition = sa.ColumnElement[bool]

OWNER = sa.bindparam("owner", type_=sa.Text)


def prepared(table: sa.Table, *conditions: Condition) -> sa.Select[Any]:
    """Builds a query once, for `Rows._load`. Building a query costs more than running it."""
    return reused(table.select().where(table.c.user == OWNER, *conditions))


_COUNTING = (
    counters.update()
    .where(counters.c.user == OWNER, counters.c.name == sa.bindparam("counted"))
    .values(value=counters.c.value + 1)
    .returning(counters.c.value)
)


class Rows(Generic[M]):
    table: ClassVar[sa.Table]
    model: type[M]

    def __init__(self, connection: sa.Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def _query(self, *conditions: Condition) -> sa.Select[Any]:
        return self.table.select().where(self.table.c.user == self._user, *conditions)

    def _run(self, statement: sa.Executable, /, **parameters: Any) -> sa.CursorResult[Any]:
        return self._connection.execute(statement, {"owner": self._user, **parameters})

    def _read(self, query: Statement, /, **parameters: Any) -> list[Row]:
        return read(self._connection, query, {"owner": self._user, **parameters})

    def _load(self, query: sa.Select[Any], /, **parameters: Any) -> list[M]:
        return [self.model.model_validate(row) for row in self._read(query, **parameters)]

    def _all(self, **equal: Any) -> list[M]:
        return self._load(_selecting(self.table, *equal), **_bound(equal))

    def _one(self, **equal: Any) -> M | None:
        return next(iter(self._all(**equal)), None)

    def _insert(self, **values: Any) -> None:
        write(self._connection, _inserting(self.table), {**values, "user": self._user})

    def _set(self, equal: Mapping[str, Any], /, **values: Any) -> int:
        return write(self._connection, _updating(self.table, *equal), {"owner": self._user, **_bound(equal), **values})

    def _put(self, equal: Mapping[str, Any], row: M) -> None:
        """Inserts the row, or updates the one with these values."""
        values = row.model_dump()
        if not self._set(equal, **values):
            self._insert(**values)

    def _update(self, *conditions: Condition, **values: Any) -> int:
        statement = self.table.update().where(self.table.c.user == self._user, *conditions).values(values)
        return self._connection.execute(statement).rowcount

    def _delete(self, *conditions: Condition) -> None:
        self._connection.execute(self.table.delete().where(self.table.c.user == self._user, *conditions))

    def _count(self) -> int:
        """Raises the user's counter for this table, and returns it."""
        if counted := self._read(_COUNTING, counted=self.table.name):
            return int(counted[0]["value"])
        self._connection.execute(counters.insert(), {"user": self._user, "name": self.table.name, "value": 1})
        return 1


class NumberedRows(Rows[M]):
    """Rows with small ids that are counted for each user."""

    def next_id(self) -> int:
        return self._count()

    def get(self, number: int) -> M | None:
        return self._one(id=number) if 0 < number < 2**31 else None

    def among(self, numbers: Collection[int]) -> list[M]:
        storable = [number for number in numbers if 0 < number < 2**31]
        if len(storable) == 1:  # which is far quicker to ask
            return self._all(id=storable[0])
        return self._load(_among(self.table), numbers=storable) if storable else []

    def insert(self, thing: M) -> None:
        self._insert(**thing.model_dump())

    def put(self, thing: M) -> None:
        self._put(thing.model_dump(include={"id"}), thing)

    def erase(self, number: int) -> None:
        self._delete(self.table.c.id == number)


@cache
def _selecting(table: sa.Table, *names: str) -> sa.Select[Any]:
    return prepared(table, *_equalities(table, names))


@cache
def _among(table: sa.Table) -> sa.Select[Any]:
    return prepared(table, table.c.id.in_(sa.bindparam("numbers"))).order_by(table.c.id)


@cache
def _inserting(table: sa.Table) -> sa.Insert:
    return table.insert()


@cache
def _updating(table: sa.Table, *names: str) -> sa.Update:
    return table.update().where(table.c.user == OWNER, *_equalities(table, names))


def _equalities(table: sa.Table, names: Collection[str]) -> list[Condition]:
    return [table.c[name] == sa.bindparam(f"is_{name}") for name in names]


def _bound(equal: Mapping[str, Any]) -> dict[str, Any]:
    return {f"is_{name}": value for name, value in equal.items()}
