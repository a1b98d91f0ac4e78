"""Routes that send a message or call any tool."""

from functools import partial
from typing import Any

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from api.http import streaming
from api.http.access import Gofer, User, guarded_router
from api.http.pagination import USUAL_LIMIT, Cursor, Limit, Page, sorted_page
from api.http.parameters import Body, Key
from api.http.streaming import documented
from gofer import Assistant, ToolCard, Turn

router = guarded_router("chat")


class Addressed(Body):
    thread: str | None = None
    """Leave it out to start a thread."""
    workspace: str | None = None


class Said(Addressed):
    message: str
    replying_to: str | None = None
    """The id of the approval that the user is looking at, or "" if there is none."""
    choice: str | None = None
    """The id of the choice that the user pressed. If it is no longer on offer, nothing is picked."""


class Call(Addressed):
    tool: str
    args: dict[str, Any] = {}


@router.post("/chat")
async def chat(said: Said, request: Request, key: Key = None) -> Turn:
    """Says something."""
    gofer: Assistant = request.app.state.assistant  # on the busiest route, this is cheaper than two dependencies
    return await run_in_threadpool(gofer.chat, **said.model_dump(), user=request.state.token.user, key=key)


@router.post("/chat/stream", responses=documented("text/event-stream"), response_class=Response)
async def stream_chat(said: Said, request: Request, gofer: Gofer, user: User, key: Key = None) -> EventSourceResponse:
    """Says something. The events are `progress` (`node`, `text`, `plan`), and then one `turn` or `error`."""
    say = partial(gofer.chat, **said.model_dump(), user=user, key=key)
    return await streaming.stream(lambda watch: say(watch=watch), request.state.place.pop_all())


@router.get("/tools")
def list_tools(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: Cursor = None) -> Page[ToolCard]:
    return sorted_page(gofer.tools(user=user), limit, cursor, lambda tool: tool.name)


@router.post("/calls")
def call_tool(call: Call, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """Runs one tool, through the same gate as the chat."""
    return gofer.call(**call.model_dump(), user=user, key=key)
