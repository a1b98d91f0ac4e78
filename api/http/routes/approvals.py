"""Routes that list and decide approvals."""

from typing import Any

from fastapi.concurrency import run_in_threadpool

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import USUAL_LIMIT, Limit, Page, PlaceCursor, place, sorted_page
from api.http.parameters import Body, Key, Name
from gofer import Approval, Card, Turn
from gofer.schemas import Decision

router = guarded_router("approvals")


class Decided(Body):
    decision: Decision
    args: dict[str, Any] | None = None
    """With `edit`: the fields to change."""


@router.get("/approvals")
def list_approvals(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: PlaceCursor = None) -> Page[Approval]:
    """Those pending, oldest first."""
    return sorted_page(gofer.approvals(user=user), limit, cursor, lambda one: place(one.expires_at, one.id))


@router.get("/approvals/{approval_id}")
def get_approval(approval_id: Name, gofer: Gofer, user: User) -> Card:
    """Pending or not, with what became of it."""
    return gofer.card(approval_id, user=user)


@router.get("/approvals/{approval_id}/form")
def get_approval_form(approval_id: Name, gofer: Gofer, user: User) -> dict[str, Any]:
    """The fields that a person can edit, with the values that they would get if it were approved as it is."""
    return gofer.approval_form(approval_id, user=user)


@router.post("/approvals/{approval_id}")
async def decide(approval_id: Name, decided: Decided, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """Approves or rejects an approval, or edits it, which approves it with the changed fields."""
    return await run_in_threadpool(gofer.decide, approval_id, decided.decision, decided.args, user=user, key=key)
