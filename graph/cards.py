"""Reads approval requests for display: those pending, the state of each, and the fields that can be edited."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from gofer.approval_request import ApprovalRequest
from gofer.catalogue import Catalogue
from gofer.schemas import Approval, AuditEntry, Card, CardState
from gofer.services import Services
from gofer.store.database import Records
from graph.arguments import checked, require

say = Catalogue(__file__)


def pending(user: str, services: Services) -> list[Approval]:
    with services.database.open(checked("user", user)) as records:
        found = [one.public() for one in records.approvals.pending(services.now())]
    zone = services.settings_for(user).zone
    return [one.model_copy(update={"expires_at": one.expires_at.astimezone(zone)}) for one in found]


def form(approval_id: str, user: str, services: Services) -> dict[str, Any]:
    shown = card(approval_id, user, services)
    with services.context(user, shown.thread) as context:
        tool = context.tools.get(shown.tool)
        return tool.form(tool.parse(shown.args), context) if tool else {}


def card(approval_id: str, user: str, services: Services) -> Card:
    with services.database.open(checked("user", user)) as records:
        return require(
            cards_by_id([str(approval_id)], records, services).get(str(approval_id)), "approval", approval_id
        )


def cards_by_id(ids: Collection[str], records: Records, services: Services) -> dict[str, Card]:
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
