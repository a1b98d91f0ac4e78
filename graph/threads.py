"""Reads a thread's messages and last turn, with the current state of each approval. Renames and deletes threads."""

from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any, Literal

from gofer.actions.decisions import record_expired, withdraw_open
from gofer.actions.recovery import record_cut_off
from gofer.approval_request import ApprovalRequest
from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import flattened
from gofer.schemas import ActionStatus, AuditEntry, Card, CardState, Message, Turn
from gofer.services import Services
from gofer.store.database import Records
from gofer.store.threads import TITLE
from graph.arguments import checked, require
from graph.runner import Runner
from nodes.state import check_version

say = Catalogue(__file__)

STEP_STATUSES: dict[CardState, Literal[ActionStatus, "pending"]] = {
    "approved": "pending", "running": "pending", "completed": "completed", "failed": "failed", "unknown": "unknown",
}  # fmt: skip


def last_turn(state: Mapping[str, Any], user: str, services: Services) -> Turn | None:
    """The state's last turn, without its approval if that has since been decided or has expired."""
    check_version(state)
    if not state.get("turn"):
        return None
    turn = Turn.model_validate(state["turn"])
    if turn.approval and (outcome := card(turn.approval.id, user, services).state) != "pending":
        turn.approval, turn.status = None, "done"
        for step in turn.plan.steps if turn.plan else ():
            if step.status == "waiting":
                step.status = STEP_STATUSES.get(outcome, "skipped")
    return turn


def messages(thread: str, offset: int, limit: int | None, user: str, services: Services) -> list[Message]:
    with services.database.open(checked("user", user)) as records:
        _require_thread(thread, records)
        messages = records.messages.of(thread, offset, limit)
        cards = _cards({message.approval for message in messages if message.approval}, records, services)
    for message in messages:
        message.card = cards.get(message.approval or "")
    return messages


def rename(thread: str, title: str | None, user: str, services: Services) -> None:
    if not isinstance(title, str | None):
        raise GoferError(say("title_not_text", kind=type(title).__name__))
    if len(name := flattened(title or "")) > TITLE:
        raise GoferError(say("title_too_long", length=len(name), limit=TITLE))
    with services.database.open(checked("user", user)) as records, records.transaction():
        _require_thread(thread, records)
        records.threads.rename(thread, name or None)


def delete(thread: str, user: str, services: Services, runner: Runner) -> None:
    """Waits for a running turn, then settles what the thread left open, since no later turn will."""
    with services.database.open(checked("user", user)) as records:
        _require_thread(thread, records)
    with runner.erasing(thread, user), services.context(user, thread) as context:
        record_expired(context)
        with context.records.transaction():
            record_cut_off(context)
            withdraw_open(context)
            context.records.ledger.mark_reported(thread)
            context.records.threads.delete(thread, context.now)


def _require_thread(thread: str, records: Records) -> None:
    require(records.threads.exists(checked("thread", thread)), "thread", thread)


def card(approval_id: str, user: str, services: Services) -> Card:
    with services.database.open(checked("user", user)) as records:
        return require(_cards([str(approval_id)], records, services).get(str(approval_id)), "approval", approval_id)


def _cards(ids: Collection[str], records: Records, services: Services) -> dict[str, Card]:
    cards = _read_cards(ids, records, services, busy=True)
    for card in [card for card in cards.values() if card.state == "running"]:
        # Only the thread's lock, which dies with its process, tells a slow step from one that was cut off.
        key = records.threads.start(card.thread).checkpoint_key
        with services.database.lock(f"thread {key}", 0) as idle:
            cards |= _read_cards([card.id], records, services, busy=False) if idle else {}
    return cards


def _read_cards(ids: Collection[str], records: Records, services: Services, *, busy: bool) -> dict[str, Card]:
    pairs = [(shown, records.approvals.edit_of(shown) or shown) for shown in records.approvals.among(ids)]
    entries = {entry.id: entry for entry in records.ledger.among([shown.step for shown, _ in pairs])}
    now = services.now().astimezone(services.settings_for(records.user).zone)
    return {shown.id: _card(shown, final, entries.get(final.step), now, busy) for shown, final in pairs}


def _card(shown: ApprovalRequest, final: ApprovalRequest, entry: AuditEntry | None, now: datetime, busy: bool) -> Card:
    state, detail = _state(final, entry, now, busy), None
    if entry and state in ("failed", "unknown"):
        detail = entry.error_message or say("card_cut_off")
    is_deferred = state == "completed" and entry and entry.category == "external" and not entry.outside
    outcome, edited = say("card_scheduled" if is_deferred else f"card_{state}"), final is not shown
    return Card(
        **dict(final.public()) | {"id": shown.id, "expires_at": shown.expires_at.astimezone(now.tzinfo)},
        state=state,
        outcome=say("card_edited", outcome=outcome) if edited else outcome,
        detail=detail,
        edited=edited,
        shown=shown.summary,
    )


def _state(approval_request: ApprovalRequest, entry: AuditEntry | None, now: datetime, busy: bool) -> CardState:
    if approval_request.status == "pending":
        return "pending" if approval_request.expires_at > now else "expired"
    if approval_request.status != "approved" and approval_request.status != "claimed":
        return approval_request.status
    if not entry:
        return "running" if busy else "approved"
    if entry.status == "pending":
        return "running" if busy else "unknown"
    return "failed" if entry.status == "skipped" else entry.status
