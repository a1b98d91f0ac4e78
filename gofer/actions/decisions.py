"""Stores the outcome of an approval request: approved, edited, rejected, superseded or expired."""

from dataclasses import replace

from gofer.actions.gate import assess
from gofer.actions.runner import pending_entry
from gofer.actions.tool import Context, say
from gofer.approval_request import ApprovalRequest
from gofer.dialogue.engine import Engine
from gofer.dialogue.state import ApprovalDecision, Step
from gofer.errors import ToolError
from gofer.schemas import ApprovedVia, AuditEntry, Rationale
from gofer.store.ledger import request_of


def store_decisions(engine: Engine, context: Context) -> None:
    """Stores the decisions that the engine has reached. A refusal ends its step, as skipped."""
    work = engine.work
    for ruling in work.rulings:
        if skipped := _store(ruling, "decision" if work.said is None else "chat", context):
            engine.conclude(skipped)
    work.rulings = []


def record_expired(context: Context) -> None:
    """Records expired requests of idle threads. The user is told on the thread's next turn."""
    for approval_request in context.records.approvals.overdue(context.now):
        present = replace(context.present, now=approval_request.expires_at)
        then = replace(context, thread=approval_request.thread, turn=request_of(approval_request.step), present=present)
        _store(ApprovalDecision(envelope=approval_request, fate="expired"), None, then)


def withdraw_needless(done: AuditEntry, context: Context) -> list[AuditEntry]:
    """After a deletion, withdraws the approval requests that ask for the same, or for a change to what is now gone."""
    if done.category != "delete" or done.status != "completed":
        return []
    records, withdrawn = context.records, []
    for approval_request in records.approvals.pending(context.now):
        if _is_needless(approval_request, done, context):
            then = replace(context, thread=approval_request.thread, turn=request_of(approval_request.step))
            with records.transaction():
                if records.approvals.decide(approval_request.id, "superseded", context.now):
                    withdrawn.append(_skipped_entry(approval_request, approval_request.grounds, "withdrawn", then))
                    records.ledger.add(withdrawn[-1])
    return withdrawn


def withdraw_open(context: Context) -> None:
    """Withdraws the thread's requests that have not run, approved ones too. The caller holds a transaction."""
    records = context.records
    for approval_request in records.approvals.open_in(context.thread):
        then = replace(context, turn=request_of(approval_request.step))
        decided = records.approvals.decide(approval_request.id, "superseded", context.now)
        if decided and not records.ledger.get(approval_request.step):
            records.ledger.add(_skipped_entry(approval_request, approval_request.grounds, "thread_deleted", then))


def _is_needless(approval_request: ApprovalRequest, done: AuditEntry, context: Context) -> bool:
    if (approval_request.tool, approval_request.args) == (done.tool, done.input):
        return True
    tool = context.tools.get(approval_request.tool)
    try:
        if tool and tool.category in ("delete", "update"):
            assess(approval_request.tool, approval_request.args, context)
    except ToolError as error:
        return error.kind == "not_found"
    return False


def _store(ruling: ApprovalDecision, via: ApprovedVia | None, context: Context) -> AuditEntry | None:
    records, skipped = context.records, _skipped(ruling, context)
    with records.transaction():
        decided = records.approvals.decide(ruling.envelope.id, ruling.fate, context.now, via)
        if decided and ruling.revised:
            records.approvals.add(_with_grounds(ruling.revised, ruling.envelope))
            records.approvals.decide(ruling.revised.id, "approved", context.now, "edit")
        if decided and skipped and not records.ledger.get(skipped.id):
            records.ledger.add(skipped)
    return skipped


def _with_grounds(revised: ApprovalRequest, shown: ApprovalRequest) -> ApprovalRequest:
    """An edit corrects whatever was assumed about the arguments that it changes."""
    grounds = shown.grounds.model_copy(deep=True)
    grounds.assumptions = [one.checked(revised.args) for one in grounds.assumptions]
    for one in grounds.assumptions:
        if one.value is None and revised.args.get(one.about) != shown.args.get(one.about):
            one.verified = False
    return revised.model_copy(update={"grounds": grounds})


def _skipped(ruling: ApprovalDecision, context: Context) -> AuditEntry | None:
    if ruling.fate not in ("rejected", "expired"):
        return None
    approval_request = ruling.envelope
    return _skipped_entry(
        approval_request,
        approval_request.grounds if approval_request.grounds.intent else ruling.grounds,
        ruling.fate,
        context,
    )


def _skipped_entry(approval_request: ApprovalRequest, grounds: Rationale, why: str, context: Context) -> AuditEntry:
    step = Step(
        id=approval_request.step,
        tool=approval_request.tool,
        args=approval_request.args,
        grounds=grounds,
        approval=approval_request.id,
    )
    message = say(why, heading=approval_request.summary[:1].lower() + approval_request.summary.partition("\n")[0][1:])
    outcome = {"status": "skipped", "error_type": why, "error_message": message, "reasoning": message}
    return pending_entry(step, context).model_copy(update=outcome)
