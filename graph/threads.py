"""Reads a thread's messages and last turn, with the current state of each approval. Renames and deletes threads."""

from collections.abc import Mapping
from typing import Any, Literal

from gofer.actions.decisions import record_expired, withdraw_open
from gofer.actions.recovery import record_cut_off
from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import flattened
from gofer.schemas import ActionStatus, CardState, Message, Turn
from gofer.services import Services
from gofer.store.database import Records
from gofer.store.threads import TITLE
from graph.arguments import checked, require
from graph.cards import card, cards_by_id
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
        cards = cards_by_id({message.approval for message in messages if message.approval}, records, services)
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
