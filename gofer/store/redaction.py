"""Removes a forgotten memory's text from the history. Tasks and the user's other data are left alone."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from gofer.store.tables import metadata

TEXT_COLUMNS = {
    "ledger": (
        "intent", "reasoning", "assumptions", "hypotheses", "input", "output", "changes", "error_message",
        "error_details", "comment",
    ),
    "approvals": ("args", "summary", "grounds"),
    "messages": ("content", "comment"),
    "threads": ("dialogue", "name"),
    "notices": ("text",),
    "posts": ("text", "controls", "outcome"),
    "receipts": ("answer",),
}  # fmt: skip
"""The columns that hold free text, by table."""
MOST_FRAGMENTS = 20
"""With more than these, reading every row is quicker than searching for each."""


def rewrite(
    connection: sa.Connection,
    user: str,
    fragments: Sequence[str],
    redact: Callable[[Any], Any],
    spare: Callable[[str, Mapping[Any, Any]], bool],
) -> None:
    """Every row that `redact` would change holds one of the fragments. `spare` is given a table's name and a row."""
    for name, columns in TEXT_COLUMNS.items():
        table = metadata.tables[name]
        rows = table.select().where(
            table.c.user == user, contains_any([table.c[column] for column in columns], fragments)
        )
        updates = []
        for row in connection.execute(rows).mappings():
            changed = {column: new for column in columns if (new := redact(row[column])) != row[column]}
            if changed and not spare(name, row):
                updates.append(
                    table.update().where(*(key == row[key.name] for key in table.primary_key)).values(changed)
                )
        for update in updates:
            connection.execute(update)


def contains_any(columns: Sequence[sa.ColumnElement[Any]], fragments: Sequence[str]) -> sa.ColumnElement[bool]:
    """A coarse filter for rows that contain any fragment. It may match others too."""
    if len(fragments) > MOST_FRAGMENTS:
        return sa.true()
    return sa.or_(
        sa.false(), *(sa.cast(column, sa.Text).icontains(fragment) for column in columns for fragment in fragments)
    )
