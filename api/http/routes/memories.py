"""Routes for memories, the log and workspaces."""

from datetime import date, time
from typing import Annotated

from fastapi import Query

from api.http.access import Gofer, User, guarded_router
from api.http.errors import unless_refused
from api.http.pagination import USUAL_LIMIT, Cursor, Limit, NumberCursor, Page, page, sorted_page
from api.http.parameters import Body, Key, Number
from gofer import LogEntry, Memory, Turn
from gofer.fields import Line, Text
from gofer.schemas import MemoryType

router = guarded_router("memory")


class NewMemory(Body):
    content: Text
    type: MemoryType | None = None
    workspace: str | None = None


class NewDeed(Body):
    deed: Text
    done_on: date | None = None
    done_at: time | None = None
    workspace: str | None = None


@router.get("/memories")
def list_memories(
    gofer: Gofer,
    user: User,
    query: Annotated[Line | None, Query(description="Gives the best matches, on one page.")] = None,
    matching: Annotated[bool, Query(description="Leaves out what has nothing to do with `query`.")] = False,
    workspace: str | None = None,
    type: MemoryType | None = None,
    limit: Limit = USUAL_LIMIT,
    cursor: NumberCursor = None,
) -> Page[Memory]:
    """Newest first."""
    if query:
        found = gofer.search_memories(
            query, user=user, workspace=workspace or None, type=type, limit=limit, matching=matching
        )
        return Page(items=list(found), next=None)
    memories = gofer.memories(user=user, workspace=workspace or None, type=type, after=cursor, limit=limit + 1)
    return page(memories, limit, lambda memory: memory.id)


@router.post("/memories")
def store_memory(memory: NewMemory, gofer: Gofer, user: User, key: Key = None) -> Turn:
    args = memory.model_dump(exclude={"workspace"}, exclude_none=True)
    return unless_refused(gofer.call("memory.store", args, user=user, workspace=memory.workspace, key=key))


@router.get("/memories/{memory_id}")
def get_memory(memory_id: Number, gofer: Gofer, user: User) -> Memory:
    return gofer.memory(memory_id, user=user)


@router.delete("/memories/{memory_id}")
def forget_memory(memory_id: Number, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """The turn needs approval."""
    return unless_refused(gofer.call("memory.forget", {"ids": [memory_id]}, user=user, key=key))


@router.get("/log")
def list_log(
    gofer: Gofer,
    user: User,
    deed: Annotated[Line | None, Query(description="Only what matches these words.")] = None,
    start: date | None = None,
    end: date | None = None,
    workspace: str | None = None,
    limit: Limit = USUAL_LIMIT,
    cursor: NumberCursor = None,
) -> Page[LogEntry]:
    """Completed tasks and reports, latest first."""
    first, entries = cursor or 0, gofer.log(deed, start=start, end=end, user=user, workspace=workspace or None)
    return page(entries[first : first + limit + 1], limit, lambda _: first + limit)


@router.post("/log")
def add_to_log(report: NewDeed, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """It completes the open task that matches, if there is one."""
    args = report.model_dump(mode="json", include={"done_on", "done_at"}, exclude_none=True) | {"deeds": [report.deed]}
    return unless_refused(gofer.call("log.add", args, user=user, workspace=report.workspace, key=key))


@router.get("/workspaces")
def list_workspaces(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: Cursor = None) -> Page[str]:
    """Those that hold a memory."""
    return sorted_page(gofer.workspaces(user=user), limit, cursor, str)
