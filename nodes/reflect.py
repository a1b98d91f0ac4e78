"""Checks the step's postcondition, then continues, retries a read, or reports the failure to the dialogue."""

from typing import Literal

from langgraph.types import Command

from gofer.actions import reflection
from gofer.actions.decisions import withdraw_needless
from gofer.services import Services
from nodes.state import State, engine_for, handed_on, saved


def reflect(state: State, services: Services) -> Command[Literal["plan", "execute", "writeback"]]:
    engine = engine_for(state, services)
    work = engine.work
    assert work.step, "execute is reached only with a step"
    with services.context_of(work) as context:
        entry = context.records.ledger.get(work.step.id)
        assert entry, "execute leaves a row whatever happens"
        if reflection.prepare_retry(entry, work.step, context):
            return Command(update=saved(work), goto="execute")
        if shown := reflection.verify(entry, context):
            engine.show(shown)
        for withdrawn in withdraw_needless(entry, context):
            engine.conclude(withdrawn)
    engine.conclude(entry, reflection.objection(entry, work, services.models.judge))
    if work.dialogue.stack or work.rulings:
        return Command(update=saved(work), goto="plan")
    work.step = None
    return Command(update=handed_on(work), goto="writeback")
