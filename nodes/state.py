"""The graph's state. Its keys and their contents are a storage format: a change needs a new VERSION and a migration."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal
from uuid import uuid4

from langchain_core.messages import AnyMessage, convert_to_messages
from langgraph.config import get_config
from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict

from gofer.dialogue.engine import Engine
from gofer.dialogue.replies import say
from gofer.dialogue.state import Dialogue, TurnState
from gofer.errors import GoferError
from gofer.schemas import Decision
from gofer.services import Services

VERSION = 1
HISTORY = 50
PARSED = "__gofer_work"
"""Where a run's config may hold an empty dict, for `work_of` to keep the turn in while no node has changed it."""


class Line(TypedDict):
    """A message as plain data, which is far cheaper to checkpoint than LangChain's classes."""

    id: str
    type: str
    content: str


def recent(kept: Sequence[Any], new: Any) -> list[Line]:
    """The reducer of `messages`: merges by id and keeps the last HISTORY."""
    lines = {line["id"]: line for line in (*kept, *map(_line, new if isinstance(new, list) else [new]))}
    return list(lines.values())[-HISTORY:]


def _line(message: Any) -> Line:
    if isinstance(message, dict) and message.keys() == Line.__required_keys__ and isinstance(message["content"], str):
        return Line(id=message["id"], type=message["type"], content=message["content"])
    (parsed,) = convert_to_messages([message])
    return Line(id=parsed.id or uuid4().hex, type=parsed.type, content=str(parsed.text))


class RuleCall(BaseModel):
    """Marks a call as made by a proactive rule, which can require approval but never waive it."""

    name: str
    ask_first: bool = False
    keep: bool = False


class Request(BaseModel):
    """What starts or resumes a run: a message, a direct call, a plan, or a decision."""

    model_config = ConfigDict(extra="forbid")

    message: str | None = None
    replying_to: str | Literal[False] | None = None
    """The approval request shown when the message arrived: False if none was, None for the current one."""
    choice: str | None = None
    """The id of the offered choice that the user picked."""
    tool: str | None = None
    args: dict[str, Any] | None = None
    plan: dict[str, Any] | None = None
    approval: str | None = None
    decision: Decision | None = None
    workspace: str | None = None
    rule: RuleCall | None = None
    settle: Literal[True] | None = None
    """The turn only finishes and reports the steps that a crash interrupted."""
    key: str | None = None
    """The idempotency key under which the resulting Turn is stored."""
    turn: str | None = None
    """The turn's id. A retry reuses that of the first attempt."""


class Input(TypedDict, total=False):
    messages: Annotated[list[AnyMessage | Line], recent]
    """With no `request`, the last of these is the message: that is what Studio's chat sends."""
    request: dict[str, Any] | None
    user: str


class State(Input, total=False):
    version: int
    thread: str
    dialogue: dict[str, Any]
    """The conversation as the last finished turn left it."""
    work: dict[str, Any] | None
    """The turn in progress. None between turns."""
    turn: dict[str, Any]
    """The last finished turn."""


def check_version(state: Mapping[str, Any]) -> None:
    if state.get("version", VERSION) > VERSION:
        raise GoferError(say("newer_thread"))


def dialogue_of(state: State) -> Dialogue:
    check_version(state)
    return Dialogue.model_validate(state.get("dialogue", {}))


def work_of(state: State) -> TurnState:
    """The turn in progress. Successive nodes may share it, so one that changes it must return `saved(work)`."""
    parsed = _parsed()
    if parsed.get("source") is not state["work"]:
        parsed.update(source=state["work"], work=TurnState.model_validate(state["work"]))
    work: TurnState = parsed["work"]
    return work


def engine_for(state: State, services: Services) -> Engine:
    work = work_of(state)
    return Engine(work, services.handlers, services.settings_of(work), services.present_of(work))


def saved(work: TurnState) -> State:
    return {"work": work.model_dump(mode="json")}


def handed_on(work: TurnState) -> State:
    """As `saved`, and the next node goes on with this very object.

    Not for a turn on its way to recall or plan: they change drafts, which share parts until they are read afresh.
    """
    update = saved(work)
    _parsed().update(source=update["work"], work=work)
    return update


def _parsed() -> dict[str, Any]:
    parsed: dict[str, Any] = get_config()["configurable"].get(PARSED, {})
    return parsed


def lines_of(state: State) -> list[Any]:
    """The messages, which the reducer has made into `Line`s."""
    return state.get("messages", [])
