"""Runs SQL statements. On SQLite, those of every turn go straight to the driver, which is far cheaper."""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.dialects import sqlite
from sqlalchemy.sql.compiler import SQLCompiler

Row = dict[str, Any]
Statement = sa.Select[Any] | sa.Insert | sa.Update
Conversion = Callable[[Any], Any] | None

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
        return {name: convert(value) if convert else value for (name, convert), value in pairs}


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


def write(connection: sa.Connection, statement: sa.Insert | sa.Update, *rows: Row) -> int:
    """Runs a statement that is built only once, for each of the rows. Returns how many it changed."""
    if _is_sqlite(connection) and (compiled := _compile(statement, *rows[0])):
        return sum(on_driver(connection, compiled.sql, compiled.values(row))[1] for row in rows)
    return connection.execute(statement, rows).rowcount


def command(connection: sa.Connection, sql: str) -> None:
    """Runs a statement that has no parameters and no result, such as COMMIT."""
    if _is_sqlite(connection):
        on_driver(connection, sql, ())
    else:
        connection.exec_driver_sql(sql)


def on_driver(connection: sa.Connection, sql: str, values: Sequence[Any]) -> tuple[list[Any], int]:
    """Returns SQLite's rows and its count of changes. It raises what SQLAlchemy would."""
    driver: Any = connection.connection.driver_connection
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
    dialect = _DIALECT
    compiled = statement.compile(dialect=dialect, column_keys=list(names))
    assert isinstance(compiled, SQLCompiler)
    if compiled.post_compile_params or compiled.literal_execute_params or compiled.prefetch:
        return None
    binds = [(name, compiled.binds[name]) for name in compiled.positiontup or []]
    columns: Any = statement.exported_columns
    return Compiled(
        compiled.string,
        {name: bind.effective_value for name, bind in binds if not bind.required},
        [(name, bind.type.dialect_impl(dialect).bind_processor(dialect)) for name, bind in binds],
        [(name, column.type.dialect_impl(dialect).result_processor(dialect, None)) for name, column in columns.items()],
    )
