"""Applies the commands to the dialogue stack, and picks the next step or asks the LLM for it."""

from typing import Literal

from langgraph.types import Command

from gofer.actions.decisions import store_decisions
from gofer.actions.recovery import keep_to_what_ran
from gofer.learning.assumptions import adapt
from gofer.services import Services
from nodes.state import State, engine_for, handed_on, lines_of, saved


def plan(state: State, services: Services) -> Command[Literal["recall", "approval", "writeback"]]:
    engine = engine_for(state, services)
    work = engine.work
    engine.apply()
    if work.rulings:
        with services.context_of(work) as context:
            store_decisions(engine, context)
    if work.key:
        with services.context_of(work) as context:
            keep_to_what_ran(work, context)
    engine.advance()
    if frame := next((frame for frame in work.dialogue.stack if frame.id == work.consulting), None):
        from gofer.nlu.llm.agent import Round  # slow to import

        with services.context_of(work) as context:
            Round(engine, frame, lines_of(state), context).play(services.models)
        return Command(update=saved(work), goto="recall")  # so that its calls are checkpointed before any runs
    if work.step and work.step.is_undecided:
        with services.context_of(work) as context:
            adapt(engine, context)
    if work.step:
        return Command(update=handed_on(work), goto="approval")
    return Command(update=saved(work), goto="recall" if engine.needs_recall else "writeback")
