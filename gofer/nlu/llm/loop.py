"""The LLM's loop as a handler on the dialogue stack: it hands each call to a tool, and keeps the results."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from gofer.catalogue import Catalogue
from gofer.dialogue import plans
from gofer.dialogue.draft import Draft, Progress
from gofer.dialogue.handler import Call, Consult, Finish, Handler, Move, Outcome
from gofer.dialogue.state import TurnState
from gofer.schemas import Rationale

say = Catalogue(__file__)

LONGEST_RESULT = 6000
UNTOLD = ("created_at", "before", "calendar_url", "workspace", "salience", "due_fold")
"""Parts of a result that a model has no use for, or must not see."""


class Queued(BaseModel):
    ids: list[str]
    """The model's ids for it."""
    tool: str
    args: dict[str, Any]
    grounds: Rationale
    cautions: list[str] = []
    quiet: bool = False
    alters: bool = False
    """It changes or deletes what exists, and so asks once the message has done that to several items."""


class Transcript(BaseModel):
    """A loop's state, kept as its draft's values."""

    waiting: str | None = None
    """The frame that was waiting for the user when the loop began."""
    likely: list[str] = []
    """The handlers to offer besides the usual ones."""
    messages: list[dict[str, Any]] = []
    queue: list[Queued] = []
    rounds: int = 0
    made: list[str] = []
    """A digest of each change that was asked for."""
    altered: list[str] = []
    """The existing items that those change or delete."""
    expects_change: bool = False
    changed: bool = False
    tainted: bool = False
    """The model has seen text from outside."""
    over: bool = False

    def answer(self, ids: list[str], result: object) -> None:
        text = result if isinstance(result, str) else json.dumps(compact(result), ensure_ascii=False)
        text = text if len(text) <= LONGEST_RESULT else say("cut_short", result=text[:LONGEST_RESULT])
        self.messages += [{"role": "tool", "tool_call_id": one, "content": text} for one in ids]


class Loop(Handler):
    name, purpose = "@llm", ""
    """No tool or flow can have this name. Only the steps that it calls are ever shown."""
    slots: Mapping[str, Any] = {}

    def draft(self, args: Mapping[str, Any]) -> Draft:
        return Draft(job=self.name, values=dict(args), progress=Progress(version="1", step=None))

    def proceed(self, draft: Draft) -> Move:
        state = Transcript(**draft.values)
        if not state.queue:
            return Finish() if state.over else Consult()
        call = state.queue[0]
        cautions = call.cautions or ([""] if call.alters and len(set(state.altered)) > 1 else [])
        return Call(str(len(state.messages)), call.tool, call.args, call.grounds, cautions, call.quiet)

    def resume(self, draft: Draft, outcome: Outcome) -> None:
        state = Transcript(**draft.values)
        failure = {"error": outcome.error, "message": outcome.message}
        state.answer(state.queue.pop(0).ids, failure if outcome.error else outcome.result)
        state.changed |= outcome.changed or outcome.error in ("unknown", "rejected")
        if outcome.error == "expired":  # a day later, the rest may no longer be wanted
            state.queue, state.over = [], True
        draft.values = state.model_dump(mode="json")


LOOP = Loop()


def begin(work: TurnState, state: Transcript) -> None:
    """Hands the message to the LLM. The embedded model's commands are kept, in case it fails."""
    draft, grounds = LOOP.draft(state.model_dump(mode="json")), Rationale(intent=work.said or "")
    frame = work.new_frame(f"{work.id}-llm", draft, grounds=grounds)
    plans.add_step(frame, grounds.intent, frame.id, work, {})
    work.dialogue.stack.insert(0, frame)
    work.fallback, work.commands = work.commands, []


def compact(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: compact(one) for key, one in data.items() if one not in (None, "", {}) and key not in UNTOLD}
    return [compact(one) for one in data] if isinstance(data, list) else data
