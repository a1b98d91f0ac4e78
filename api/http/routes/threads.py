"""Routes for threads and their messages."""

from datetime import datetime
from typing import Literal

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import USUAL_LIMIT, Limit, NumberCursor, Page, PlaceCursor, at_place, page, place
from api.http.parameters import Body, Name
from gofer import Message, Thread, Turn

router = guarded_router("threads")


class OpenThread(Thread):
    turn: Turn | None
    """The thread's last turn."""


class ThreadChanges(Body):
    title: str | None
    """Up to 80 characters. With null or none, it goes by its first message again."""


@router.get("/threads")
def list_threads(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: PlaceCursor = None) -> Page[Thread]:
    """Those that the user has typed in, the latest first."""
    threads = gofer.threads(user=user, before=at_place(cursor) if cursor else None, limit=limit + 1)
    return page(threads, limit, lambda thread: place(thread.updated_at or datetime.min, thread.id))


@router.get("/threads/{thread_id:path}/messages")
def list_messages(
    thread_id: Name,
    gofer: Gofer,
    user: User,
    order: Literal["asc", "desc"] = "asc",
    limit: Limit = USUAL_LIMIT,
    cursor: NumberCursor = None,
    results: bool = False,
) -> Page[Message]:
    """With `results`, each reply has the tasks and events that it changed or listed, as they are now."""
    length = gofer.thread(thread_id, user=user).length
    if order == "asc":
        start, end = cursor or 0, (cursor or 0) + limit
        messages = gofer.messages(thread_id, user=user, offset=start, limit=limit, results=results)
        return Page(items=messages, next=str(end) if end < length else None)
    end = length if cursor is None else min(cursor, length)
    start = max(end - limit, 0)
    messages = gofer.messages(thread_id, user=user, offset=start, limit=end - start, results=results)
    return Page(items=messages[::-1], next=str(start) if start else None)


@router.get("/threads/{thread_id:path}")
def get_thread(thread_id: Name, gofer: Gofer, user: User) -> OpenThread:
    """With its last turn, which says what it is waiting for."""
    return OpenThread(**dict(gofer.thread(thread_id, user=user)), turn=gofer.last_turn(thread_id, user=user))


@router.patch("/threads/{thread_id:path}")
def rename_thread(thread_id: Name, changes: ThreadChanges, gofer: Gofer, user: User) -> Thread:
    return gofer.rename_thread(thread_id, changes.title, user=user)


@router.delete("/threads/{thread_id:path}", status_code=204)
def delete_thread(thread_id: Name, gofer: Gofer, user: User) -> None:
    """Its open approvals are withdrawn. What it did stays done, and stays in the audit trail."""
    gofer.delete_thread(thread_id, user=user)
