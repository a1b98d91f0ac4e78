"""Runs one step through the ledger."""

from gofer.actions.runner import perform
from gofer.services import Services
from nodes.state import State, work_of


def execute(state: State, services: Services) -> State:
    work = work_of(state)
    assert work.step, "plan sends a turn here only with a step"
    with services.context_of(work) as context:
        perform(work.step, context)
    return {}
