"""Runs a step at most once, and records it in the ledger whatever the outcome."""

import logging
from time import perf_counter
from typing import Any

from sqlalchemy.exc import DBAPIError

from gofer.actions.gate import Assessment, assess, check_rates
from gofer.actions.tool import Context, say
from gofer.dialogue.state import Step, TurnState
from gofer.errors import OutcomeUnknownError, ToolError, UnavailableError
from gofer.home import lack_of_room
from gofer.logs import Name
from gofer.schemas import AuditEntry

log = logging.getLogger(__name__)


def pending_entry(step: Step, context: Context) -> AuditEntry:
    return AuditEntry(
        **step.grounds.model_dump(),
        id=step.id,
        timestamp=context.now,
        user=context.records.user,
        thread=context.thread,
        turn=context.turn,
        workspace=context.workspace,
        tool=step.tool,
        category=tool.category if (tool := context.tools.get(step.tool)) else "external",
        input=step.args,
        status="pending",
        approval=step.approval,
    )


def failed_entry(entry: AuditEntry, error: Exception, *, may_have_happened: bool) -> AuditEntry:
    outcome: dict[str, Any]
    if isinstance(error, ToolError):
        status = "skipped" if error.kind in ("skipped", "precondition") else "failed"
        outcome = {"status": status, "error_type": error.kind, "error_message": str(error)}
        outcome |= {"error_details": error.details, "reasoning": entry.reasoning or str(error)}
    elif isinstance(error, OutcomeUnknownError):
        outcome = {"status": "unknown", "error_type": "unknown", "error_message": str(error)}
    else:
        log.error("%s raised an unexpected error", Name(entry.tool), exc_info=error)
        status, kind = ("unknown", "unknown") if may_have_happened else ("failed", "internal")
        outcome = {"status": status, "error_type": kind, "error_message": say(f"broke_{status}")}
    return entry.model_copy(update=outcome)


def perform(step: Step, context: Context) -> None:
    """Runs and records one step. The caller holds the thread's lock."""
    records = context.records
    if records.ledger.get(step.id):
        records.approvals.claim(step.approval or "")
        return
    approval_request = records.approvals.get(step.approval) if step.approval else None
    if approval_request and approval_request.step == step.id:
        # What was approved is what runs, whatever the graph's state has come to say.
        step = step.model_copy(update={"tool": approval_request.tool, "args": approval_request.args})
    else:
        step = step.model_copy(update={"approval": None})
    entry = pending_entry(step, context)
    if approval_request and step.approval:
        entry.assumptions = approval_request.grounds.assumptions
        if approval_request.status == "approved":
            entry.approved_by, entry.approved_via = records.user, approval_request.decided_via
            entry.approved_at = approval_request.decided_at
    try:
        if step.refusal:
            raise ToolError(step.refusal[1], step.refusal[0])
        assessment = assess(step.tool, step.args, context, ask_first=step.ask_first, things=step.things)
        if assessment.verdict.asks and not step.approval:
            raise ToolError(say("not_approved"), "permission")
        entry.input, entry.outside = assessment.args.model_dump(mode="json"), assessment.outside
        reasons = (entry.reasoning, assessment.verdict.reason, step.approval and say("approved"))
        entry.reasoning = " ".join(filter(None, reasons))
        if entry.category == "query" and not step.approval:
            records.ledger.add(_run(entry, assessment, context))
            return
        with records.transaction():
            _admit(entry, context)
            records.ledger.add(entry if entry.outside else _run(entry, assessment, context))
    except Exception as error:
        if isinstance(error, DBAPIError | UnavailableError) and lack_of_room(context.settings.home):
            raise  # the step is not at fault, and keeps its approval until there is room
        with records.transaction():
            if step.approval:
                records.approvals.claim(step.approval)
            failed = failed_entry(entry, error, may_have_happened=False)
            failed.error_details |= {"retry_count": step.retries} if step.retries else {}
            records.ledger.add(failed)
        return
    if entry.outside:
        _run_external(entry, assessment, context)


def record_dead_ends(work: TurnState, context: Context) -> None:
    for step in work.dead_ends:
        assert step.refusal
        error = ToolError(step.refusal[1], step.refusal[0])
        context.records.ledger.add(failed_entry(pending_entry(step, context), error, may_have_happened=False))


def _admit(entry: AuditEntry, context: Context) -> None:
    if entry.approval and not context.records.approvals.claim(entry.approval):
        raise ToolError(say("not_approved"), "permission")
    if entry.category != "query":
        check_rates(context, outside=entry.outside)


def _run_external(entry: AuditEntry, assessment: Assessment, context: Context) -> None:
    began = perf_counter()
    try:
        ended = _run(entry, assessment, context)
    except Exception as error:
        ended = failed_entry(entry, error, may_have_happened=True)
        ended.duration_ms = _milliseconds_since(began)
    context.records.ledger.amend(ended)


def _run(entry: AuditEntry, assessment: Assessment, context: Context) -> AuditEntry:
    began = perf_counter()
    done = context.tools[entry.tool].run(assessment.args, context)
    output = done.output.model_dump(mode="json")
    outcome: dict[str, Any] = {"status": "completed", "output": output, "changes": done.changes}
    for undone in context.records.ledger.among(done.undid):
        context.records.ledger.amend(undone.model_copy(update={"undone_by": entry.id}))
    outcome |= {"undid": done.undid, "duration_ms": _milliseconds_since(began)}
    return entry.model_copy(update=outcome)


def _milliseconds_since(began: float) -> float:
    return round(1000 * (perf_counter() - began), 2)
