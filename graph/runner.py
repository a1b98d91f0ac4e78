"""Runs the graph for one turn: checks the arguments, locks the thread, starts or resumes it, and logs the turn."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from time import perf_counter
from typing import Any
from uuid import uuid4

from langchain_core.runnables import RunnableConfig
from langchain_core.runnables.graph import NodeStyles
from langgraph.graph.state import CompiledStateGraph
from langgraph.types import Command, Durability, StateSnapshot
from langsmith import tracing_context
from pydantic_core import to_jsonable_python

from gofer.catalogue import Catalogue
from gofer.dialogue import plans
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import Dialogue, TurnState
from gofer.errors import NotFoundError, UnavailableError
from gofer.home import lack_of_room
from gofer.logs import request_facts
from gofer.memory import forgetting
from gofer.nlu.grammars.statements import MemoryParser
from gofer.nlu.models import streaming
from gofer.schemas import Stage, Turn
from gofer.services import Services
from gofer.store.database import Records
from graph.arguments import checked
from graph.build import build
from graph.checkpoints import open_checkpoints
from nodes.state import PARSED, Input, Request, State, dialogue_of

log = logging.getLogger(__name__)
say = Catalogue(__file__)

Watch = Callable[[Stage], None]

KINDS = ("rule", "settle", "plan", "tool", "decision")
THEMED = NodeStyles(default="line-height:1.2", first="fill-opacity:0", last="fill-opacity:0")
"""The usual pale fills hide the pale text of a dark theme."""


MOST_STEPS = 1000
"""The most graph steps in one turn: far more than a full stack of requests takes."""


class Runner:
    """Owns the compiled graph and its checkpoints. All behaviour is in the nodes."""

    def __init__(self, services: Services) -> None:
        self._services, self._settings = services, services.settings
        with services.locks.hold("the schema"), self._checkpoint_errors():
            self.checkpoints = open_checkpoints(services.database)
        self.graph = build(lambda: services).compile(self.checkpoints, name="gofer")

    def run(
        self, request: Request, thread: str | None, user: str, key: str | None = None, watch: Watch | None = None
    ) -> Turn:
        """Runs one turn, and writes a line about it to the log."""
        if not log.isEnabledFor(logging.INFO):
            return self._run(request, thread, user, key, watch)
        kind = next((kind for kind in KINDS if getattr(request, kind)), "message")
        began, facts = perf_counter(), dict[str, object](user=user, thread=thread, kind=kind)
        try:
            turn = self._run(request, thread, user, key, watch)
        except BaseException as error:
            facts |= {"status": "error", "error": type(error).__qualname__}
            raise
        else:
            actions = [{"tool": one.tool, "status": one.status, "error": one.error_type} for one in turn.actions]
            outcome = {"thread": turn.thread, "turn": turn.id, "actions": actions}
            facts |= outcome | {"status": turn.status, "asks": turn.approval and turn.approval.tool}
            if served := request_facts.get():
                served |= outcome
            return turn
        finally:
            log.info("turn", extra={"facts": facts | {"ms": round(1000 * (perf_counter() - began), 1)}})

    def once(self, key: str | None, request: object, act: Callable[[], Any], user: str) -> Any:
        """Calls `act` at most once per idempotency key, and returns its stored result."""
        if key is None:
            return to_jsonable_python(act())
        with (
            self._services.locks.hold(f"key {checked('key', key)} of {user}"),
            self._services.database.open(checked("user", user)) as records,
        ):
            with records.transaction():
                answer = records.receipts.claim(key, request, self._services.now()).answer
            if answer is None:
                records.receipts.settle(key, answer := [to_jsonable_python(act())])  # in a list, as it may be None
            return answer[0]

    def state(self, thread: str, user: str) -> StateSnapshot:
        with self._checkpoint_errors():
            return self.graph.get_state(self._config_of(thread, user))

    def history(self, thread: str, user: str) -> list[StateSnapshot]:
        with self._checkpoint_errors():
            return list(self.graph.get_state_history(self._config_of(thread, user)))

    def discard(self, thread: str, user: str) -> Dialogue:
        """Deletes a thread's checkpoints, and with them any open question. Returns its last dialogue."""
        with self._checkpoint_errors():
            state: Any = self.graph.get_state({"configurable": {"thread_id": thread}}).values
            self.checkpoints.delete_thread(thread)
        with self._services.database.open(user) as records:
            records.threads.forget_dialogue(thread)
        return dialogue_of(state)

    @contextmanager
    def erasing(self, thread: str, user: str) -> Iterator[None]:
        """Locks a thread and deletes its checkpoints. They go first, since they must never be ahead of the store."""
        with self._services.database.hold(user) as records, self._checkpoint_errors():
            checkpoint_key = records.threads.start(thread).checkpoint_key
            with self._services.locks.hold(f"thread {checkpoint_key}"):
                self.checkpoints.delete_thread(checkpoint_key)
                yield

    def _run(self, request: Request, thread: str | None, user: str, key: str | None, watch: Watch | None) -> Turn:
        with self._services.database.hold(checked("user", user)) as records, self._checkpoint_errors():
            known = None if thread is None else records.threads.get(checked("thread", thread))
            request, thread = self._address(request, thread, known.on_show if known else None, records, key)
            checkpoint_key = (known or records.threads.start(thread)).checkpoint_key
            with self._services.locks.hold(f"thread {checkpoint_key}"):
                receipt = records.receipts.get(key) if key else None
                turn = (receipt and receipt.answer) or self._invoke(request, checkpoint_key, user, watch)
            # Outside the lock, since this takes the locks of other threads.
            forgetting.finish(records, MemoryParser(), partial(self.checkpoints.redact, locks=self._services.locks))
        return Turn.model_validate(turn)

    def _address(
        self, request: Request, thread: str | None, on_show: str | None, records: Records, key: str | None
    ) -> tuple[Request, str]:
        """Fixes the thread, and the approval that a yes answers, before locking: a turn ahead may show another."""
        asked, shown = [thread, request.model_dump()], request.replying_to
        thread, shown = thread or uuid4().hex, on_show if shown is None else shown
        if key is None:
            return request.model_copy(update={"replying_to": shown or False}), thread
        with records.transaction():
            first = records.receipts.claim(checked("key", key), asked, self._services.now(), thread, shown or "")
        pinned = {"replying_to": first.replying_to or False, "key": key, "turn": first.turn}
        return request.model_copy(update=pinned), first.thread

    def _invoke(self, request: Request, checkpoint_key: str, user: str, watch: Watch | None) -> Any:
        """Starts the graph, or resumes it if it is paused for approval."""
        config = RunnableConfig(configurable={"thread_id": checkpoint_key, PARSED: {}}, recursion_limit=MOST_STEPS)
        sent = request.model_dump(exclude_none=True)
        waiting, planned = self.checkpoints.inspect(config)
        start: Any = Command(resume=sent) if waiting else {"request": sent, "user": user}
        # A plan is checkpointed step by step. Any other turn can be rebuilt from the ledger, at far less cost.
        durability: Durability = "sync" if request.plan or planned or self._settings.model else "exit"
        with tracing_context(enabled=False):  # whatever LANGSMITH_* says, the user's words stay here
            if watch:
                stream: Any = self.graph.stream(start, config, durability=durability, stream_mode=["tasks", "values"])
                with streaming(_answer_reporter(watch)):
                    state = _report_stages(stream, watch, self._services.handlers)
            else:
                stream = self.graph.stream(
                    start, config, durability=durability, stream_mode="values", output_keys=["turn"]
                )
                *_, state = (values for values in stream if "turn" in values)
        self.checkpoints.keep_newest(checkpoint_key)
        return state["turn"]

    def _config_of(self, thread: str, user: str) -> RunnableConfig:
        with self._services.database.open(checked("user", user)) as records:
            if not records.threads.exists(checked("thread", thread)):
                raise NotFoundError(f"There is no thread {thread!r}.")
            return {"configurable": {"thread_id": records.threads.start(thread).checkpoint_key}}

    @contextmanager
    def _checkpoint_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            complaint = f"The checkpoints in {self._settings.home} cannot be used: {error}."
            raise UnavailableError(f"{complaint} {lack_of_room(self._settings.home) or ''}".strip()) from error


def _report_stages(stream: Iterable[tuple[str, Any]], watch: Watch, handlers: Handlers) -> Any:
    """Calls `watch` as each node starts, and returns the last state of a stream of "tasks" and "values"."""
    state = None
    for mode, chunk in stream:
        if mode == "values":
            state = chunk
        elif "input" in chunk and (stage := _stage(chunk["name"], chunk["input"], handlers)):
            _tell(watch, stage)
    return state


def _answer_reporter(watch: Watch) -> Callable[[str], None]:
    told = ""

    def report(answer: str) -> None:
        nonlocal told
        if answer != told:
            told = answer
            _tell(watch, Stage(node="plan", text=say("answering"), answer=answer))

    return report


def _tell(watch: Watch, stage: Stage) -> None:
    try:
        watch(stage)
    except Exception:  # a failing callback must not stop a turn half-way
        log.exception("A watcher failed")


def _stage(node: str, state: Any, handlers: Handlers) -> Stage | None:
    if node == "understand":
        return Stage(node=node, text=say(node))
    if not state.get("work"):  # the thread is only waiting
        return None
    work = TurnState.model_validate(state["work"])
    purpose = handlers[work.step.tool].purpose if work.step and work.step.tool in handlers else say("go_on")
    trace = work.trace if node == "writeback" else []
    return Stage(node=node, text=say(node, purpose=purpose), plan=plans.visible(work), trace=trace)


class DrawableGraph(CompiledStateGraph[State, None, Input, State]):
    def _repr_mimebundle_(self, **_options: Any) -> dict[str, Any]:
        """Gives a notebook the Mermaid source. LangGraph's own version would send it to mermaid.ink."""
        source = self.get_graph().draw_mermaid(node_colors=THEMED)
        return {"text/vnd.mermaid": source, "text/markdown": f"```mermaid\n{source}```", "text/plain": source}
