"""Reads and writes many of one user's rows at a time. Writes must be in a transaction."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from gofer.store.rows import Condition
from gofer.store.tables import counters, tasks
from gofer.store.tasks import TaskWords, index_keys

Row = dict[str, Any]
T = TypeVar("T")
BATCH = 500


class Bulk:
    def __init__(self, connection: sa.Connection, user: str) -> None:
        self._connection, self.user = connection, user

    def rows(self, table: sa.Table, *conditions: Condition, columns: Collection[str] = ()) -> list[Row]:
        """In the order of the primary key."""
        wanted = [column for column in table.c if not columns or column.name in columns]
        query = sa.select(*wanted).where(table.c.user == self.user, *conditions).order_by(*table.primary_key)
        return [dict(row) for row in self._connection.execute(query).mappings()]

    def has(self, table: sa.Table, *conditions: Condition) -> bool:
        return bool(self._connection.scalar(sa.select(sa.exists().where(table.c.user == self.user, *conditions))))

    def highest(self, column: sa.Column[int]) -> int:
        return self._connection.scalar(sa.select(sa.func.max(column)).where(column.table.c.user == self.user)) or 0

    def add(self, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
        for some in batches(rows):
            self._connection.execute(table.insert(), [{**row, "user": self.user} for row in some])
            if table is tasks:
                filed = ((row["id"], index_keys(row)) for row in some)
                TaskWords(self._connection, self.user).add(filed)

    def remove(self, table: sa.Table, *conditions: Condition) -> None:
        self._connection.execute(table.delete().where(table.c.user == self.user, *conditions))

    def held_by_others(self, table: sa.Table, ids: Collection[str]) -> set[str]:
        """Returns those of the ids that other users have, in a table whose ids are global."""
        theirs = sa.select(table.c.id).where(table.c.user != self.user)
        return {one for some in batches([*ids]) for one in self._connection.scalars(theirs.where(table.c.id.in_(some)))}

    def last_id(self, table: sa.Table) -> int:
        return next((row["value"] for row in self.rows(counters, counters.c.name == table.name)), 0)

    def set_last_id(self, table: sa.Table, value: int) -> None:
        self.remove(counters, counters.c.name == table.name)
        self.add(counters, [{"name": table.name, "value": value}])


def batches(things: Sequence[T]) -> Iterator[Sequence[T]]:
    return (things[start : start + BATCH] for start in range(0, len(things), BATCH))
