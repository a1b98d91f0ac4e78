"""Routes for the audit trail, explanations and undo."""

from typing import Annotated, Literal

from fastapi import HTTPException, Query, Response
from pydantic import BaseModel

from api.http.access import Gofer, User, guarded_router
from api.http.errors import say
from api.http.pagination import USUAL_LIMIT, Cursor, Limit, Page, page
from api.http.parameters import Key, Name
from api.http.streaming import documented, download
from gofer import AuditAssumption, AuditEntry, NotFoundError, Reversal, Turn
from gofer.fields import Line
from gofer.schemas import AuditStatus, Category
from tools.calendar.timing import Moment, closing, local

router = guarded_router("audit")

JSON_LINES = "application/x-ndjson"


class Explanation(BaseModel):
    text: str


@router.get("/audit")
def list_audit(
    gofer: Gofer,
    user: User,
    thread: Line | None = None,
    tool: Annotated[list[Line] | None, Query(max_length=100)] = None,
    category: Annotated[list[Category] | None, Query(max_length=100)] = None,
    status: Annotated[list[AuditStatus] | None, Query(max_length=100)] = None,
    entity_type: Annotated[list[Line] | None, Query(max_length=100)] = None,
    start: Moment | None = None,
    end: Moment | None = None,
    min_confidence: Annotated[float | None, Query(ge=0, le=1)] = None,
    query: Annotated[Line | None, Query(description="Words of what was said, asked for or changed.")] = None,
    order: Literal["asc", "desc"] = "asc",
    limit: Limit = USUAL_LIMIT,
    cursor: Cursor = None,
) -> Page[AuditEntry]:
    """What Gofer did and why, oldest first."""
    zone = gofer.now(user=user).tzinfo
    try:
        entries = gofer.audit(
            user=user,
            thread=thread,
            tools=tool,
            categories=category,
            statuses=status,
            entity_types=entity_type,
            start=local(start, zone) if start else None,
            end=closing(end, zone) if end else None,
            min_confidence=min_confidence,
            words=query,
            order=order,
            after=cursor and gofer.audit_entry(cursor, user=user).id,
            limit=limit + 1,
        )
    except NotFoundError:
        raise HTTPException(422, say("bad_cursor")) from None
    return page(entries, limit, lambda entry: entry.id)


@router.get("/audit/export", responses=documented(JSON_LINES), response_class=Response)
def export_audit(gofer: Gofer, user: User) -> Response:
    """The whole trail as JSON Lines."""
    return download(gofer.export_audit(user=user), "gofer-audit.jsonl", JSON_LINES)


@router.get("/audit/{entry_id}")
def get_entry(entry_id: Name, gofer: Gofer, user: User) -> AuditEntry:
    return gofer.audit_entry(entry_id, user=user)


@router.get("/audit/{entry_id}/explanation")
def explain_entry(entry_id: Name, gofer: Gofer, user: User) -> Explanation:
    """The answer to "why did you do that?"."""
    return Explanation(text=gofer.explain(entry_id, user=user))


@router.get("/audit/{entry_id}/chain")
def list_chain(entry_id: Name, gofer: Gofer, user: User) -> Page[AuditEntry]:
    """The steps of the same request, and what corrected, repeated or undid any of them."""
    return Page(items=gofer.chain(entry_id, user=user), next=None)


@router.get("/audit/{entry_id}/assumptions")
def list_entry_assumptions(entry_id: Name, gofer: Gofer, user: User) -> Page[AuditAssumption]:
    return Page(items=gofer.assumptions(entry_id, user=user), next=None)


@router.get("/audit/{entry_id}/reversal")
def get_reversal(entry_id: Name, gofer: Gofer, user: User) -> Reversal:
    """What undoing it would do, or what stands in the way."""
    return gofer.reversal(entry_id, user=user)


@router.post("/audit/{entry_id}/undo")
def undo_entry(entry_id: Name, gofer: Gofer, user: User, key: Key = None) -> Turn:
    return gofer.undo(entry_id, user=user, key=key)
