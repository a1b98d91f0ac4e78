"""Runs a rule's tool through the graph, as far as its autonomy allows, and recovers runs that a crash interrupted."""

import logging
from collections.abc import Callable, Iterator, Mapping
from datetime import timedelta
from typing import Any
from uuid import uuid4

from gofer.actions import requests
from gofer.actions.runner import pending_entry
from gofer.actions.tool import Context
from gofer.dialogue.handler import Act
from gofer.dialogue.state import Step
from gofer.errors import GoferError
from gofer.expressions import render_args
from gofer.fields import MAX_MESSAGE
from gofer.preferences import lowest
from gofer.rules import Notification, Rule
from gofer.schemas import Autonomy, Rationale, Task, Turn
from gofer.services import Services
from gofer.store.ledger import abandoned
from graph.proactive.delivery import post
from graph.proactive.occasions import say
from nodes.state import Request, RuleCall
from tools.rules.repository import TROUBLE

Run = Callable[[Request, str | None, str], Turn]

TIME_TO_ACT = timedelta(minutes=10)
"""An action with no result after this long counts as interrupted, and its provisional notice is shown."""
log = logging.getLogger(__name__)


def autonomy(rule: Rule, context: Context) -> Autonomy:
    """The lowest of the rule's, its action's category's, and the user's maximum."""
    limits, category = context.preferences, context.tools[rule.tool].category if rule.tool else "notify"
    return lowest(rule.autonomy, limits.autonomy.get(category, "execute"), limits.max_autonomy)


def act(rule: Rule, variables: Mapping[str, Any], notice: Notification, context: Context, run: Run) -> Notification:
    """Runs, proposes or describes the rule's action, and returns the notice with the outcome added."""
    assert rule.tool, "a rule with no tool only gives notice"
    tool, level, args = context.tools[rule.tool], autonomy(rule, context), render_args(rule.args, variables)
    try:
        if level == "advise":
            summary = tool.preview(tool.parse(args), context).summary if _is_complete(rule.tool, args, context) else ""
            return _with(notice, say("advice", action=summary or tool.purpose), thread=None)
        keeps = level == "draft" and tool.draftable
        requests.call(rule.tool, args, context.tools)
        terms = RuleCall(name=rule.name, ask_first=level != "execute" and not keeps, keep=keeps)
        turn = run(Request(tool=rule.tool, args=args, rule=terms), notice.thread, notice.user)
    except GoferError as error:
        return _with(notice, say("action_failed", purpose=tool.purpose, cause=error), thread=None)
    if turn.approval:
        return _with(notice, say("waiting", summary=turn.approval.summary), approval=turn.approval.id)
    return _with(notice, turn.response)


def run_on_task(name: str, task: Task, rule: Rule, cause: str, reasoning: str, context: Context) -> bool:
    """Runs a tool on one task as an audited step. Returns False if the task has changed since it was read."""
    if context.records.tasks.get(task.id) != task:
        return False
    tool, turn = context.tools[name], uuid4().hex
    args = tool.parse({"task_ids": [task.id]})
    step = Step(id=turn, tool=name, args=args.model_dump(), grounds=Rationale(intent=cause))
    done = tool.run(args, context)
    outcome = {"status": "completed", "output": done.output.model_dump(mode="json"), "changes": done.changes}
    place = {"thread": f"rule-{rule.name}-{turn[:8]}", "turn": turn, "reasoning": reasoning}
    context.records.ledger.add(pending_entry(step, context).model_copy(update=outcome | place))
    return True


def _is_complete(name: str, args: Mapping[str, Any], context: Context) -> bool:
    """Whether nothing is left to look up or to ask."""
    tool = context.tools[name]
    draft = tool.draft(args)
    return not draft.lookups and isinstance(tool.proceed(draft), Act)


def _with(notice: Notification, outcome: str, **fields: str | None) -> Notification:
    return notice.model_copy(update={"text": f"{notice.text}\n{outcome}", **fields})


def recover_abandoned(services: Services, run: Run) -> Iterator[Notification]:
    """Runs a recovery turn on each crashed thread that nobody returned to, and yields its reply as a notice."""
    with services.database.connect() as connection:
        left = abandoned(connection, services.now() - TIME_TO_ACT)
    for user, thread in left:
        try:
            turn = run(Request(settle=True), thread, user)
        except Exception:  # one thread must not hold up the rest, nor the rules
            log.exception("A thread that was cut off could not be settled")
            continue
        if not turn.actions:  # another process got there first
            continue
        with services.context(user) as context, context.records.transaction():
            text, approval, now = turn.response[:MAX_MESSAGE], turn.approval.id if turn.approval else None, context.now
            notice = Notification(user=user, rule=TROUBLE, text=text, created_at=now, thread=thread, approval=approval)
            notice = post(notice, context, now)
        yield notice
