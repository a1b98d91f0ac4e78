"""Runs a query and returns its rows. On SQLite a reused one goes straight to the driver, which is far cheaper."""

import sqlite3
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import sqlalchemy as sa
from sqlalchemy.sql.compiler import SQLCompiler

Row = dict[str, Any]
Read = Callable[[Any, Mapping[str, Any]], list[Row]]


def reused(query: sa.Select[Any]) -> sa.Select[Any]:
    """Marks a query, and those derived from it, as built once and run often."""
    return query.execution_options(reused=True)


def read(connection: sa.Connection, query: sa.Select[Any], parameters: Mapping[str, Any]) -> list[Row]:
    if query.get_execution_options().get("reused") and (direct := _direct(query, connection.dialect)):
        try:
            return direct(connection.connection.driver_connection, parameters)
        except sqlite3.Error as error:
            raise sa.exc.DBAPIError(None, None, error) from error
    found = connection.execute(query, parameters)
    names = tuple(found.keys())
    return [dict(zip(names, row, strict=True)) for row in found.all()]


@lru_cache(maxsize=256)
def _direct(query: sa.Select[Any], dialect: sa.Dialect) -> Read | None:
    """Compiles the query, with its types' own conversions. None if its SQL depends on the values, as with IN."""
    if dialect.name != "sqlite":
        return None
    compiled = query.compile(dialect=dialect)
    assert isinstance(compiled, SQLCompiler)
    if compiled.post_compile_params or compiled.literal_execute_params:
        return None
    sql, order = compiled.string, compiled.positiontup or []
    fixed = {name: compiled.binds[name].effective_value for name in order if not compiled.binds[name].required}
    inputs = [(name, compiled.binds[name].type.dialect_impl(dialect).bind_processor(dialect)) for name in order]
    columns = query.selected_columns
    names = columns.keys()
    outputs = [(name, columns[name].type.dialect_impl(dialect).result_processor(dialect, None)) for name in names]
    converted = [(name, convert) for name, convert in outputs if convert]

    def run(driver: Any, parameters: Mapping[str, Any]) -> list[Row]:
        given = {**fixed, **parameters}
        values = [convert(given[name]) if convert else given[name] for name, convert in inputs]
        rows = [dict(zip(names, row, strict=True)) for row in driver.execute(sql, values).fetchall()]
        for row in rows:
            for name, convert in converted:
                row[name] = convert(row[name])
        return rows

    return run
