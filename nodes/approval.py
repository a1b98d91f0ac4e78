"""Checks each step against the policy, and pauses the thread for approval. It runs again on resume: no side effects."""

import logging
from typing import Any, Literal

from langgraph.types import Command, interrupt

from gofer.actions.gate import assess
from gofer.approval_request import ApprovalRequest
from gofer.dialogue.state import Step, TurnState
from gofer.logs import Name
from gofer.services import Services
from nodes.state import State, engine_for, saved

log = logging.getLogger(__name__)


def approval(state: State, services: Services) -> Command[Literal["execute", "plan", "writeback", "understand"]]:
    if not state.get("work"):
        answer = interrupt({"response": state["turn"]["response"], "approval": state["turn"]["approval"]})
        return Command(update={"request": _request(answer)}, goto="understand")

    engine = engine_for(state, services)
    work = engine.work
    approval_request = _approval_request(work.step, work, services) if work.step and work.step.is_undecided else None
    if not approval_request:
        return Command(goto="execute")
    engine.hold(approval_request)
    return Command(update=saved(work), goto="plan" if engine.can_go_on else "writeback")


def _approval_request(step: Step, work: TurnState, services: Services) -> ApprovalRequest | None:
    try:
        with services.context_of(work) as context:
            assessment = assess(
                step.tool, step.args, context, ask_first=step.ask_first, things=step.things, to_show=True
            )
            return assessment.envelope(step.id, context) if assessment.verdict.asks else None
    except Exception as error:
        # Safe to pass on: execute assesses the step afresh, runs nothing gated without a row, and records the refusal.
        log.debug("%s cannot be assessed: %r", Name(step.tool), error)
        return None


def _request(answer: Any) -> dict[str, Any]:
    """Converts a resume value to a request. Studio resumes with plain text."""
    return answer if isinstance(answer, dict) and answer else {"message": str(answer)}
