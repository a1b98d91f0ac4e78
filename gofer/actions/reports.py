"""Composes replies from the ledger, so that they report only what was recorded."""

import logging
from dataclasses import replace
from itertools import groupby

from gofer.actions.tool import Context, say
from gofer.dialogue import plans, replies
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import TurnState
from gofer.logs import Name
from gofer.schemas import Action, AuditEntry, Turn

log = logging.getLogger(__name__)


def compose(work: TurnState, unreported: list[AuditEntry], handlers: Handlers, context: Context) -> Turn:
    """What happened, in order, and then at most one question."""
    context = replace(context, spellings=work.dialogue.focus.spellings)
    fresh = [entry for entry in unreported if entry.turn == work.id or entry.error_type in ("expired", "withdrawn")]
    reports = {entry.id: report(entry, context) for entry in fresh}
    for _, run in groupby(fresh, lambda entry: entry.tool):
        reports |= _together([entry for entry in run if entry.status == "completed"], context)
    reports |= dict.fromkeys(work.unspoken, "")
    parts = [say("earlier", report=report(entry, context)) for entry in unreported if entry.id not in reports]
    parts += [reports.pop(remark.step or "", remark.text) for remark in work.remarks]
    top, shown, offer = work.dialogue.top, work.dialogue.on_show, work.dialogue.offer
    if top:
        question = replies.prompt(top, work, handlers, context.settings.high_risk_threshold)
    else:
        question = offer.question if offer else ""
    told = _paragraphs([*parts, *reports.values(), *dict.fromkeys(work.afterwords)])
    is_brief = (offer or replies.is_asking_again(work)) and "\n" not in told
    zone = context.now.tzinfo
    return Turn(
        id=work.id,
        thread=context.thread,
        response=(" " if is_brief else "\n\n").join(filter(None, [told, question])) or say("okay"),
        status="needs_approval" if shown else "needs_input" if top else "done",
        intents=list(work.started.values()),
        plan=plans.visible(work),
        hypotheses=work.hypotheses,
        message_type=work.message_type,
        actions=[as_action(entry) for entry in unreported if entry in fresh or entry.status == "unknown"],
        approval=shown and shown.public().model_copy(update={"expires_at": shown.expires_at.astimezone(zone)}),
        choices=replies.choices(work.dialogue, handlers),
    )


def report(entry: AuditEntry, context: Context) -> str:
    if entry.status == "unknown":
        approval_request = context.records.approvals.get(entry.approval) if entry.approval else None
        heading = approval_request.summary.partition("\n")[0] if approval_request else entry.tool
        return say("unknown", heading=heading, cause=entry.error_message)
    if entry.status not in ("completed", "rolled_back"):
        return entry.error_message or ""
    try:
        tool = context.tools[entry.tool]
        return tool.report(tool.input.model_validate(entry.input), tool.output.model_validate(entry.output), context)
    except Exception:  # the step is done, and the thread must get past it
        log.exception("%s could not word its report", Name(entry.tool))
        return say("done", tool=entry.tool)


def _together(entries: list[AuditEntry], context: Context) -> dict[str, str]:
    """The tool's one report of these entries, if it has one, in the place of the first entry's."""
    if len(entries) < 2:
        return {}
    try:
        tool = context.tools[entries[0].tool]
        steps = [(tool.input.model_validate(one.input), tool.output.model_validate(one.output)) for one in entries]
        text = tool.report_together(steps, context)
    except Exception:  # each has a report of its own
        log.exception("%s could not word its report", Name(entries[0].tool))
        return {}
    return {entry.id: "" for entry in entries} | {entries[0].id: text} if text else {}


def overtaken(approval: str | None, work: TurnState, context: Context) -> str:
    """What became of an approval request that is answered after it was decided.

    Empty if it is open, or is being reported.
    """
    if not approval or any(frame.envelope and frame.envelope.id == approval for frame in work.dialogue.stack):
        return ""
    approval_request = context.records.approvals.get(approval)
    if (
        not approval_request
        or approval_request.status == "pending"
        or any(one.step == approval_request.step for one in work.remarks)
    ):
        return ""
    entry = context.records.ledger.get(approval_request.step)
    if entry and entry.approved_at and entry.status == "completed":
        return say("already_sent" if entry.outside else "already_done")
    if entry and entry.approved_at and entry.status != "rolled_back":
        return say("approved_earlier", report=report(entry, context))
    return replies.say(f"already_{approval_request.status}")


def as_action(entry: AuditEntry) -> Action:
    status = "completed" if entry.status == "rolled_back" else "unknown" if entry.status == "pending" else entry.status
    failure = {"error": entry.error_message, "error_type": entry.error_type}
    return Action(tool=entry.tool, args=entry.input, status=status, result=entry.output, **failure)


def _paragraphs(parts: list[str]) -> str:
    parts = [part for part in parts if part]
    return ("\n\n" if any("\n" in part for part in parts) else "\n").join(parts)
