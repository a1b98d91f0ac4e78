"""Cursor pagination. A cursor marks the last item returned, so that changes between requests skip nothing."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Annotated, Generic, TypeVar

from fastapi import Query
from pydantic import BaseModel, Field

T = TypeVar("T")

USUAL_LIMIT = 100
Limit = Annotated[int, Query(ge=1, le=1000, description="The most items to return.")]
NumberCursor = Annotated[int | None, Query(ge=0, lt=2**31, description="The `next` of the page before.")]
Cursor = Annotated[
    str | None, Query(max_length=400, pattern=r"^[^\x00-\x1f]+$", description="The `next` of the page before.")
]
PlaceCursor = Annotated[
    str | None,
    Query(max_length=400, pattern=r"^[0-9]{17}-[^\x00-\x1f]+$", description="The `next` of the page before."),
]

_EPOCH, _TICK = datetime(1000, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None = Field(description="The `cursor` of the next page, or null on the last.")


def page(remaining: Sequence[T], limit: int, cursor_of: Callable[[T], object]) -> Page[T]:
    """Returns the first `limit` items. `remaining` must be longer than that if there is a next page."""
    more = len(remaining) > limit
    return Page(items=list(remaining[:limit]), next=str(cursor_of(remaining[limit - 1])) if more else None)


def sorted_page(whole: Iterable[T], limit: int, cursor: str | None, cursor_of: Callable[[T], str]) -> Page[T]:
    """Sorts a complete list by cursor, and returns the page after `cursor`."""
    return page([item for item in sorted(whole, key=cursor_of) if cursor_of(item) > (cursor or "")], limit, cursor_of)


def place(moment: datetime, name: str) -> str:
    """A cursor that sorts by time, and still marks a place in the list once its item has left."""
    return f"{(moment - _EPOCH) // _TICK:017}-{name}"


def at_place(cursor: str) -> tuple[datetime, str]:
    ticks, _, name = cursor.partition("-")
    return _EPOCH + int(ticks) * _TICK, name
