"""The state machine. Node names are a storage format: a paused thread resumes at one of them by name."""

from collections.abc import Callable
from typing import Any

from langgraph.graph import END, START, StateGraph

from gofer.services import Services
from nodes.approval import approval
from nodes.execute import execute
from nodes.plan import plan
from nodes.recall import recall
from nodes.reflect import reflect
from nodes.state import Input, State
from nodes.understand import understand
from nodes.writeback import writeback


def build(services: Callable[[], Services]) -> StateGraph[State, None, Input, State]:
    """`services` is called on each step, so that building the graph does no I/O."""
    graph: StateGraph[State, None, Input, State] = StateGraph(State, input_schema=Input)

    def add(node: Callable[[State, Services], Any], routes: dict[str, str] | None = None) -> None:
        graph.add_node(node.__name__, lambda state: node(state, services()), destinations=routes)

    add(understand)
    add(recall)
    add(plan, {"approval": "a step is ready", "recall": "something to look up", "writeback": "a question, or finished"})
    add(
        approval,
        {"execute": "cleared", "writeback": "must ask", "plan": "others can go on", "understand": "the answer"},
    )
    add(execute)
    add(reflect, {"plan": "go on", "execute": "a read that may work next time", "writeback": "nothing is left"})
    add(writeback, {"approval": "an approval request is shown: wait", END: "done"})

    graph.add_edge(START, "understand")
    graph.add_edge("understand", "recall")
    graph.add_edge("recall", "plan")
    graph.add_edge("execute", "reflect")
    return graph
