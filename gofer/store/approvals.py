"""Stores approval requests and their decisions."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from gofer.approval_request import ApprovalRequest, Fate
from gofer.schemas import ApprovedVia
from gofer.store.rows import Rows, prepared
from gofer.store.tables import approvals

_OPEN = prepared(
    approvals,
    approvals.c.status.in_([sa.literal("pending"), sa.literal("approved")]),
    approvals.c.thread == sa.bindparam("thread"),
)


class Approvals(Rows[ApprovalRequest]):
    """Only a request's status ever changes, and each change is conditional on the previous status."""

    table = approvals
    model = ApprovalRequest

    def add(self, approval_request: ApprovalRequest) -> None:
        self._insert(**approval_request.model_dump() | {"grounds": approval_request.grounds.model_dump(mode="json")})

    def get(self, approval: str) -> ApprovalRequest | None:
        return self._one(id=approval)

    def among(self, ids: Collection[str]) -> list[ApprovalRequest]:
        return self._load(self._query(approvals.c.id.in_(ids))) if ids else []

    def edit_of(self, approval_request: ApprovalRequest) -> ApprovalRequest | None:
        """Returns the edited request that was approved in place of this one."""
        if (approval_request.status, approval_request.decided_via) != ("superseded", "decision"):
            return None
        by_index = (approvals.c.status.in_(["approved", "claimed"]), approvals.c.thread == approval_request.thread)
        edits = self._query(*by_index, approvals.c.step == approval_request.step, approvals.c.decided_via == "edit")
        return next(iter(self._load(edits)), None)

    def pending(self, now: datetime) -> list[ApprovalRequest]:
        waiting = self._query(approvals.c.status == "pending", approvals.c.expires_at > now)
        return self._load(waiting.order_by(approvals.c.expires_at))

    def overdue(self, now: datetime) -> list[ApprovalRequest]:
        unanswered = self._query(approvals.c.status == "pending", approvals.c.expires_at <= now)
        return self._load(unanswered.order_by(approvals.c.expires_at))

    def open_in(self, thread: str) -> list[ApprovalRequest]:
        """Returns the requests that are pending, or approved but not yet run."""
        return sorted(self._load(_OPEN, thread=thread), key=lambda approval_request: approval_request.expires_at)

    def decide(self, approval: str, fate: Fate, now: datetime, via: ApprovedVia | None = None) -> bool:
        """Records a decision. An approved request that has not run can still be rejected or superseded."""
        before = ("pending", "approved") if fate in ("rejected", "superseded") else ("pending",)
        decided = {"status": fate, "decided_at": now, "decided_via": via}
        return any(self._set({"id": approval, "status": status}, **decided) for status in before)

    def claim(self, approval: str) -> bool:
        """True for exactly one caller, and only after approval."""
        return bool(self._set({"id": approval, "status": "approved"}, status="claimed"))
