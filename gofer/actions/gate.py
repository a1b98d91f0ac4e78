"""The checks on every step, made before the user is asked and again before the step runs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, timedelta
from typing import Any
from uuid import uuid4

from gofer.accounts import READING, SENDING
from gofer.actions.policy import Verdict, judge, raised, waived
from gofer.actions.tool import Context, Input, Preview, Tool, say
from gofer.approval_request import LIFETIME, ApprovalRequest
from gofer.catalogue import series
from gofer.errors import ToolError
from gofer.settings import variable


@dataclass(frozen=True)
class Assessment:
    tool: str
    args: Input
    preview: Preview
    verdict: Verdict
    outside: bool

    def envelope(self, step: str, context: Context) -> ApprovalRequest:
        return ApprovalRequest(
            id=uuid4().hex,
            thread=context.thread,
            step=step,
            tool=self.tool,
            args=self.args.model_dump(mode="json"),
            risk=self.verdict.risk,
            summary=self.preview.summary,
            expires_at=(context.now.astimezone(UTC) + LIFETIME).astimezone(context.now.tzinfo),
        )


def assess(
    name: str,
    args: Mapping[str, Any],
    context: Context,
    *,
    ask_first: bool = False,
    things: int = 1,
    to_show: bool = False,
) -> Assessment:
    """Changes nothing. Raises ToolError if the step cannot run, approved or not. `things` counts its whole message."""
    if not (tool := context.tools.get(name)):
        raise ToolError(say("no_such_tool", tool=name), "not_set_up")
    if missing := tool.lacks(context.settings):
        names = series([variable(setting) for setting in missing])
        wording = "no_mail_account" if {*missing} <= {*SENDING, *READING} else "not_set_up"
        raise ToolError(say(wording, purpose=tool.purpose, settings=names), "not_set_up")
    _check_permission(tool, tool.permission, context)
    if tool.category != "external":
        _check_permission(tool, "can_read_context" if tool.category == "query" else "can_write_context", context)
    final = tool.finalise(tool.parse(args), context)
    final = tool.personalise(final, context) if to_show else final
    preview = tool.preview(final, context)
    preview = replace(preview, things=things) if things > preview.things else preview
    _check_permission(tool, preview.permission, context)
    verdict = judge(tool.category, tool.risk, preview, context.preferences.require_approval_for)
    outside = tool.category == "external" or preview.reaches_others or preview.outside
    if verdict.asks and not outside and (conditions := context.settings.auto_approve_if):
        step = {
            "tool": name,
            "category": tool.category,
            "things": preview.things,
            "args": final.model_dump(mode="json"),
        }
        verdict = waived(verdict, conditions, step)
    verdict = raised(verdict) if ask_first else verdict
    outside = outside and not preview.deferred
    if verdict.asks and tool.category != "query":  # so that nobody is asked in vain. Every step is counted as it runs.
        check_rates(context, outside=outside)
    return Assessment(name, final, preview, verdict, outside)


def revise(approval_request: ApprovalRequest, changes: Mapping[str, Any], context: Context) -> ApprovalRequest:
    """The approval request that replaces this one after an edit."""
    tool = context.tools[approval_request.tool]
    changed = {
        name: value for name, value in tool.renamed(changes).items() if approval_request.args.get(name, ...) != value
    }
    return assess(approval_request.tool, tool.edited(approval_request.args, changed, context), context).envelope(
        approval_request.step, context
    )


def _check_permission(tool: Tool[Any, Any], setting: str | None, context: Context) -> None:
    if setting and not getattr(context.settings, setting):
        complaint = say("not_permitted", purpose=tool.purpose, setting=variable(setting))
        raise ToolError(complaint, "permission", required_role=setting, user_role=context.records.user)


def check_rates(context: Context, *, outside: bool) -> None:
    limits = [("max_actions_per_hour", timedelta(hours=1), False)]
    limits += [("max_external_calls_per_day", timedelta(days=1), True)] if outside else []
    for setting, window, outside_only in limits:
        limit = getattr(context.settings, setting)
        since = context.now.astimezone(UTC) - window
        if context.records.ledger.count_effects(since, outside_only=outside_only) >= limit:
            raise ToolError(
                say(setting, limit=limit, setting=variable(setting)),
                "rate_limited",
                limit=limit,
                retry_after_seconds=int(window.total_seconds()),
            )
