"""Runs tool calls for a program, such as an MCP client, that can neither answer a question nor approve."""

from collections.abc import Callable
from typing import Any
from uuid import uuid4

from pydantic import BaseModel

from gofer.actions.decisions import record_expired
from gofer.actions.reports import report
from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.dialogue.focus import Item
from gofer.dialogue.state import Dialogue, Question
from gofer.errors import ToolError
from gofer.schemas import Approval, AuditEntry, Turn
from gofer.services import Services
from gofer.store.ledger import AuditQuery
from graph.runner import Runner

say = Catalogue(__file__)

MOST_WAITING = 20
"""The most pending approvals that one origin may create for a user."""


class Done(BaseModel):
    message: str
    result: Any


class Held(BaseModel):
    approval: Approval
    again: bool
    """True if the same approval was already pending."""


class Unclear(BaseModel):
    """The call is incomplete or ambiguous. Holds the question that a person would have been asked."""

    question: str
    argument: str | None
    candidates: list[Item]


class Failed(BaseModel):
    kind: str
    message: str


Outcome = Done | Held | Unclear | Failed


def run(call: Callable[[str], Turn], origin: str, user: str, services: Services, runner: Runner) -> Outcome:
    """Makes `call` on a new thread, and closes any question that it leaves there."""
    thread = f"{origin}-{uuid4().hex}"
    try:
        turn = call(thread)
    except ToolError as error:
        return Failed(kind=error.kind, message=str(error))
    if turn.approval and not (instead := _withdraw_surplus(turn.approval, origin, user, services)):
        return Held(approval=turn.approval, again=False)
    dialogue = runner.discard(thread, user)
    if turn.approval and instead:
        return instead
    with services.context(user, thread) as context:
        record_expired(context)
        if entries := context.records.audit.search(AuditQuery(thread=thread)):
            return _finished(entries[0], dialogue, context)
    assert dialogue.top, "a call that has not ended is waiting"
    assert dialogue.top.question, "and not for approval"
    return _unclear(dialogue.top.question)


def _withdraw_surplus(approval: Approval, origin: str, user: str, services: Services) -> Held | Failed | None:
    """Withdraws a new approval that repeats a pending one, by its final arguments, or exceeds MOST_WAITING."""
    now, asked = services.now(), (approval.tool, approval.args, approval.summary)
    with services.database.open(user) as records, records.transaction():
        pending = records.approvals.pending(now)
        others = [one for one in pending if one.id != approval.id and one.thread.startswith(f"{origin}-")]
        same = next((one for one in others if (one.tool, one.args, one.summary) == asked), None)
        if (same or len(others) >= MOST_WAITING) and records.approvals.decide(approval.id, "superseded", now):
            too_many = Failed(kind="rate_limited", message=say("too_many_waiting", limit=MOST_WAITING))
            return Held(approval=same.public(), again=True) if same else too_many
    return None


def _finished(entry: AuditEntry, dialogue: Dialogue, context: Context) -> Done | Failed:
    message = report(entry, context)
    if entry.status == "completed":
        return Done(message=message, result=entry.output)
    if dialogue.offer and dialogue.offer.job == entry.tool:  # it names a near miss
        message = f"{message} {dialogue.offer.question}"
    return Failed(kind=entry.error_type or entry.status, message=message)


def _unclear(question: Question) -> Unclear:
    candidates = [option.item for option in question.options if option.item]
    return Unclear(question=question.text, argument=question.slot, candidates=candidates)
