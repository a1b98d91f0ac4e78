"""Runs a client's tool call as the server's user, and converts the outcome to an MCP result."""

import logging
import re
import shlex
from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal, assert_never

from mcp.types import CallToolResult, TextContent
from pydantic import BaseModel, Field

from gofer import Assistant, GoferError, UnavailableError
from gofer.catalogue import Catalogue, series
from gofer.logs import Name
from graph.direct_calls import Done, Failed, Held, Outcome, Unclear

say = Catalogue(__file__)

MOST_CANDIDATES = 25

log = logging.getLogger(__name__)
ALTERNATIVES = (
    ("task_id", "task_ids", "event_id", "event_ids", "title_match"),
    ("title", "new_title"),
    ("description", "new_description"),
)


class Waiting(BaseModel):
    id: str
    summary: str
    risk: str
    expires_at: datetime


class Candidate(BaseModel):
    id: int | str
    label: str
    detail: str


class Result(BaseModel):
    status: Literal["success", "needs_approval", "error"]
    message: str
    result: Any = None
    approval: Waiting | None = None
    error: str | None = Field(None, description="The kind of error.")
    detail: str | None = None
    argument: str | None = Field(None, description="The argument to add or to change.")
    candidates: list[Candidate] | None = Field(None, description="What an ambiguous argument might mean.")

    def for_client(self) -> CallToolResult:
        # The text repeats the data, because many clients show a model only one of the two.
        return CallToolResult(
            content=[TextContent(text=self.model_dump_json(exclude_unset=True))],
            structured_content=self.model_dump(mode="json", exclude_unset=True),
            is_error=self.status == "error",
        )


def failure(kind: str, message: str, **more: Any) -> Result:
    return Result(status="error", error=kind, message=message, **more)


def result_of(outcome: Outcome, tool: str, user: str) -> Result:
    match outcome:
        case Done():
            return Result(status="success", message=outcome.message, result=outcome.result)
        case Held():
            command = shlex.join(["gofer", "inbox", *(["--user", user] if user != "me" else [])])
            message = say("still_waiting" if outcome.again else "waiting", command=command)
            return Result(status="needs_approval", message=message, approval=Waiting(**outcome.approval.model_dump()))
        case Unclear():
            return _unclear(outcome)
        case Failed(kind="not_found") if tool.endswith("_task"):
            return failure("not_found", say("task_not_found"), detail=outcome.message)
        case Failed():
            return failure(outcome.kind, outcome.message)
        case _:
            assert_never(outcome)


def _unclear(outcome: Unclear) -> Result:
    pointer = outcome.argument in ("task_ids", "event_ids")
    argument = outcome.argument.removesuffix("s") if outcome.argument and pointer else outcome.argument
    if outcome.candidates:
        candidates = [Candidate(**item.model_dump()) for item in outcome.candidates[:MOST_CANDIDATES]]
        message = say("ambiguous", count=len(outcome.candidates), argument=argument)
        return failure("ambiguous", message, argument=argument, candidates=candidates)
    if pointer:
        return failure("incomplete", say("needs_pointer", argument=argument), argument=argument)
    message = say("needs_argument", argument=argument) if argument else say("needs_more")
    return failure("incomplete", message, argument=argument, detail=outcome.question)


def call(gofer: Assistant, user: str, tool: str, arguments: Mapping[str, Any]) -> Result:
    # Models that must fill in every property send null for those that they mean to leave out.
    args = {name: value for name, value in arguments.items() if value is not None}
    if args.pop("user_id", user) != user:
        return failure("permission", say("other_user", user=user), argument="user_id")
    for names in ALTERNATIVES:
        if len(given := [name for name in names if name in args]) > 1:
            return failure("validation", say("only_one", names=series(given)), argument=given[-1])
    if _is_number(args.get("title_match", "")):  # the tool would take it for an id, and act on something else
        return failure("validation", say("numeric_title"), argument="title_match")
    try:
        return result_of(gofer.errand(tool, args, origin="mcp", user=user), tool, user)
    except GoferError as error:
        return failure("unavailable" if isinstance(error, UnavailableError) else "validation", str(error))
    except Exception:
        log.exception("The MCP call of %s failed.", Name(tool))
        return failure("internal", say("internal"))


def _is_number(value: object) -> bool:
    return re.fullmatch(r"[\s+]*\d[\d_]*(\.0*)?\s*", str(value)) is not None
