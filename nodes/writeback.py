"""Ends every turn, paused ones too: stores the messages and the approval request, and replies from the ledger."""

from typing import Literal

from langgraph.types import Command

from gofer.actions.reports import compose
from gofer.actions.runner import record_dead_ends
from gofer.learning.feedback import learn_from
from gofer.memory.storage import keep_episodes
from gofer.schemas import Message
from gofer.services import Services
from nodes.state import Line, State, engine_for


def writeback(state: State, services: Services) -> Command[Literal["approval", "__end__"]]:
    engine, thread = engine_for(state, services), state["thread"]
    work = engine.work
    engine.close()
    shown = work.dialogue.on_show
    with services.context_of(work) as context, context.records.transaction():
        records = context.records
        entries = records.ledger.unreported(thread)
        learn_from(work, entries, context)
        turn = compose(work, entries, engine.handlers, context)
        record_dead_ends(work, context)
        records.ledger.mark_reported(thread)
        if shown and shown.id in work.drafted:
            records.approvals.add(shown)
        said = [] if work.said is None else [Message(role="user", content=work.said, created_at=work.now)]
        if said:
            keep_episodes(entries, context)
        reply = Message(role="assistant", content=turn.response, created_at=work.now, turn=turn.id)
        reply.approval = shown.id if shown else None
        records.messages.add(thread, *said, reply)
        if work.key:
            records.receipts.settle(work.key, turn.model_dump(mode="json"))
        work.dialogue.forget_finished_plans()
        dialogue, chatted_at = work.dialogue.model_dump(mode="json"), None if work.said is None else work.now
        records.threads.end_turn(thread, shown.id if shown else None, dialogue, chatted_at)
    update: State = {
        "messages": [Line(id=f"{work.id}-out", type="ai", content=turn.response)],
        "dialogue": dialogue,
        "turn": turn.model_dump(mode="json"),
        "work": None,
    }
    return Command(update=update, goto="approval" if shown else "__end__")
