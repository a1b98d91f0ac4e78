"""Runs SQL statements. On SQLite, those of every turn go straight to the driver, which is far cheaper."""

import json
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic_core import from_json
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.types import TypeEngine

from gofer.store.tables import Instant

Row = dict[str, Any]
Statement = sa.Select[Any] | sa.Insert | sa.Update
Conversion = Callable[[Any], Any] | None

MOST_VALUES = 999
_DIALECT = sqlite.dialect()
"""Not an engine's own, so that all the stores of a process share what is compiled."""


class Compiled(NamedTuple):
    """A statement's SQL, with the conversions that its types would apply."""

    sql: str
    constants: Row
    inputs: list[tuple[str, Conversion]]
    outputs: list[tuple[str, Conversion]]

    def values(self, parameters: Mapping[str, Any]) -> list[Any]:
        given = {**self.constants, **parameters}
        return [convert(given[name]) if convert else given[name] for name, convert in self.inputs]

    def row(self, values: Sequence[Any]) -> Row:
        pairs = zip(self.outputs, values, strict=True)
        return {name: convert(value) if convert and value is not None else value for (name, convert), value in pairs}


def reused(query: sa.Select[Any]) -> sa.Select[Any]:
    """Marks a query, and those derived from it, as built once and run often."""
    return query.execution_options(reused=True)


def read(connection: sa.Connection, statement: Statement, parameters: Mapping[str, Any]) -> list[Row]:
    """Returns the rows of a query, or of an update with RETURNING that is built only once."""
    is_reused = statement.is_dml or statement.get_execution_options().get("reused")
    if is_reused and _is_sqlite(connection) and (compiled := _compile(statement)):
        return [compiled.row(row) for row in on_driver(connection, compiled.sql, compiled.values(parameters))[0]]
    found = connection.execute(statement, parameters)
    names = tuple(found.keys())
    return [dict(zip(names, row, strict=True)) for row in found.all()]


def write(connection: sa.Connection, statement: sa.Insert | sa.Update, row: Row) -> int:
    """Runs a statement that is built only once. Returns how many rows it changed."""
    if _is_sqlite(connection) and (compiled := _compile(statement, *row)):
        return on_driver(connection, compiled.sql, compiled.values(row))[1]
    return connection.execute(statement, row).rowcount


def insert(connection: sa.Connection, statement: sa.Insert, rows: Sequence[Row]) -> None:
    """Inserts rows that have the same columns, with as few statements as SQLite allows."""
    if not (_is_sqlite(connection) and (compiled := _compile(statement, *rows[0]))):
        connection.execute(statement, rows)
        return
    opening, _, places = compiled.sql.rpartition(" VALUES ")
    most = MOST_VALUES // len(compiled.inputs)
    for some in (rows[start : start + most] for start in range(0, len(rows), most)):
        values = [value for row in some for value in compiled.values(row)]
        on_driver(connection, f"{opening} VALUES {', '.join([places] * len(some))}", values)


def command(connection: sa.Connection, sql: str) -> None:
    """Runs a statement that has no parameters and no result, such as COMMIT."""
    if _is_sqlite(connection):
        on_driver(connection, sql, ())
    else:
        connection.exec_driver_sql(sql)


def on_driver(connection: sa.Connection, sql: str, values: Sequence[Any]) -> tuple[list[Any], int]:
    """Returns SQLite's rows and its count of changes. It raises what SQLAlchemy would."""
    driver: Any = connection.connection.dbapi_connection
    try:
        cursor = driver.execute(sql, values)
        return cursor.fetchall(), cursor.rowcount
    except sqlite3.Error as error:
        raise sa.exc.DBAPIError.instance(None, None, error, sqlite3.Error) from error


def _is_sqlite(connection: sa.Connection) -> bool:
    return connection.dialect.name == "sqlite"


@lru_cache(maxsize=512)
def _compile(statement: Statement, *names: str) -> Compiled | None:
    """None if SQLAlchemy has to run it: the SQL depends on the values, as with IN, or a default must be computed."""
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    if compiled.post_compile_params or compiled.literal_execute_params or compiled.prefetch:
        return None
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or []]
    columns: Any = statement.exported_columns
    return Compiled(
        compiled.string,
        {name: bind.effective_value for name, bind in binds if not bind.required},
        [(name, _writer(bind.type)) for name, bind in binds],
        [(name, _reader(column.type)) for name, column in columns.items()],
    )


def _writer(kind: TypeEngine[Any]) -> Conversion:
    return _write_instant if isinstance(kind, Instant) else kind.dialect_impl(_DIALECT).bind_processor(_DIALECT)


def _reader(kind: TypeEngine[Any]) -> Conversion:
    return _read_json if isinstance(kind, sa.JSON) else kind.dialect_impl(_DIALECT).result_processor(_DIALECT, None)


def _write_instant(moment: datetime | None) -> str | None:
    """The text that SQLAlchemy stores, which it takes several times as long to make."""
    return moment.astimezone(UTC).isoformat(" ", "microseconds").removesuffix("+00:00") if moment else None


def _read_json(stored: str | float) -> Any:
    """SQLite gives a bare number as a number. Only the slower parser takes a lone surrogate or a very deep value."""
    if not isinstance(stored, str):
        return stored
    try:
        return from_json(stored, cache_strings=False)  # a cache would keep words that have been forgotten
    except ValueError:
        return json.loads(stored)
