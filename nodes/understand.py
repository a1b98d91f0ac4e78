"""Converts a message, a direct call, a plan or a decision into typed commands."""

from uuid import uuid4

from langgraph.config import get_config

from gofer.actions import notices, recovery, reports, requests
from gofer.actions.recovery import recover
from gofer.dialogue import replies
from gofer.dialogue.dispatcher import message_type
from gofer.dialogue.engine import Engine
from gofer.dialogue.stack import salvage
from gofer.dialogue.state import Dialogue, TurnState
from gofer.nlu.llm import loop
from gofer.nlu.pipeline import read
from gofer.services import Services
from nodes.state import VERSION, Line, Request, State, dialogue_of, lines_of, saved


def understand(state: State, services: Services) -> State:
    user = state.get("user", "me")
    with services.database.open(user) as records:
        thread, replied = records.threads.resume(str(get_config()["configurable"]["thread_id"]))
        mail, timezone = records.accounts.mail_settings(), records.choices.timezone()
    history = lines_of(state)
    typed = history[-1]["content"] if history and history[-1]["type"] == "human" else ""
    request = Request.model_validate(state.get("request") or {"message": typed})

    dialogue, interrupted = dialogue_of(state), state.get("work")
    if replied and replied["turn_number"] > dialogue.turn_number:  # killed between the reply and its checkpoint
        dialogue, interrupted = Dialogue.model_validate(replied), None
    settings = services.settings.for_user(user, timezone)
    now = services.now().astimezone(settings.zone)
    work = TurnState(id=request.turn or uuid4().hex, user=user, thread=thread, now=now, mail=mail, dialogue=dialogue)
    work.workspace, work.key, work.timezone = request.workspace, request.key, settings.timezone
    if interrupted:
        salvage(TurnState.model_validate(interrupted), work)
    dialogue, shown = work.dialogue, work.dialogue.on_show
    dialogue.turn_number += 1
    work.on_top = dialogue.top.id if dialogue.top else None
    work.replying_to = shown.id if shown and request.replying_to is None else request.replying_to or None
    services.flows.refresh()
    handlers, already_handled = services.handlers, recovery.is_under_way(work)

    with services.context_of(work) as context:
        recover(Engine(work, handlers, context.settings, context.present), context)
        notices.focus_on_notices(work, context.records)
        if request.tool:
            call = requests.call(request.tool, request.args or {}, context.tools)
            work.commands = [requests.by_rule(call, **dict(request.rule)) if request.rule else call]
        elif request.plan:
            work.commands = [] if already_handled else [requests.plan(request.plan, context.tools)]
        elif request.decision:
            approval = request.approval or work.replying_to or ""
            decision = requests.decision(approval, request.decision, request.args, context)
            work.overtaken = reports.overtaken(approval, work, context)
            work.commands = [] if request.key and recovery.is_stored(decision, work) else [decision]
        elif not request.settle:
            work.said = requests.message(request.message or "")
            work.overtaken = reports.overtaken(work.replying_to, work, context)
        reader = recovery.first_reader(work, context) if request.turn and work.said else None
        already_handled |= bool(request.turn) and (reader == "llm" or recovery.has_answered(work, context))
    meant = replies.meant_by(request.choice, work, handlers) if request.choice and not already_handled else work.said
    for_llm = None
    if meant is not None and not already_handled:
        lines = [(line["type"], line["content"]) for line in history]
        with services.context_of(work) as context:
            for_llm = read(meant, work, lines, handlers, context, services.models)
    work.message_type = message_type(work.commands, dialogue, handlers)
    if for_llm and not (request.choice or reader):
        loop.begin(work, for_llm)

    update: State = {**saved(work), "version": VERSION, "user": user, "thread": thread, "request": None}
    if work.said and state.get("request"):
        update["messages"] = [Line(id=f"{work.id}-in", type="human", content=work.said)]
    return update
