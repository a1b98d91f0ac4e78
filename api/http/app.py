"""Builds the FastAPI application."""

from functools import cache
from importlib.metadata import version
from operator import attrgetter

from fastapi import APIRouter, FastAPI
from starlette.routing import BaseRoute

from api import web
from api.http import errors
from api.http.access import Queues, RateLimit
from api.http.middleware import BodyLimit, RequestLog
from api.http.routes import (
    accounts,
    approvals,
    audit,
    changes,
    chat,
    completions,
    events,
    imports,
    learning,
    members,
    memories,
    outbox,
    people,
    rules,
    settings,
    tasks,
    telegram,
    threads,
    user,
)
from api.http.routes.changes import Changes
from gofer import Assistant

PREFIX = "/v1"
RESOURCES = (
    chat, threads, approvals, tasks, events, people, memories, learning, audit, rules, settings, user, changes,
    members, telegram, accounts, imports, completions, outbox,
)  # fmt: skip
OPERATION_ID = attrgetter("name")


def create_app(assistant: Assistant) -> FastAPI:
    """The caller keeps the assistant open for as long as the application serves."""
    app = FastAPI(
        title="Gofer",
        version=version("gofer"),
        docs_url=None,  # both of FastAPI's viewers load their scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        exception_handlers=errors.HANDLERS,
        generate_unique_id_function=OPERATION_ID,
    )
    app.state.assistant, app.state.rate_limit = assistant, RateLimit(assistant.settings)
    app.state.queues, app.state.changes = Queues(assistant.settings), Changes(assistant)
    app.state.listening = None  # the host and port of the socket, if whoever serves it says
    app.add_middleware(BodyLimit, upload=f"{PREFIX}/import")
    app.add_middleware(RequestLog, prefix=PREFIX)
    app.router.routes.extend(_routes())

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        return {"status": "ok"}

    web.mount(app)
    return app


@cache
def _routes() -> list[BaseRoute]:
    """Their validators are slow to build and hold no state, so all applications of a process share them."""
    router = APIRouter(generate_unique_id_function=OPERATION_ID)
    for resource in RESOURCES:
        router.include_router(resource.router, prefix=PREFIX, responses=errors.DOCUMENTED)
    return router.routes
