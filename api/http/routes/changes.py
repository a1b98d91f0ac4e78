"""Notifies open pages of changes, by server-sent events.

A stream holds no thread and no connection. One task polls the store for all of them.
"""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from fastapi.sse import format_sse_event

from api.http import streaming
from api.http.access import Bearer, Gofer, User, guarded_router, say
from api.http.errors import error_body
from api.http.streaming import KEEP_ALIVE_SECONDS, documented
from gofer import Assistant, GoferError, Token

log = logging.getLogger(__name__)

POLL_SECONDS = 0.5
LIFETIME_SECONDS = 300
"""A server that stops gracefully waits for its streams, unless it calls `close`."""
MOST_PER_TOKEN = 4
"""Over HTTP/1.1 a browser opens six connections to a host, and its requests need some."""
MOST_PER_USER = 20
MOST_STREAMS = 500

router = guarded_router("changes")


@dataclass(eq=False)
class Listener:
    token: Token
    versions: dict[str, str] = field(default_factory=dict)
    woken: asyncio.Event = field(default_factory=asyncio.Event)


class Changes:
    """Polls the store in one task for all open streams, with one statement per user."""

    def __init__(self, assistant: Assistant) -> None:
        self._assistant, self._listeners, self._closed = assistant, set[Listener](), False
        self._poller: asyncio.Task[None] | None = None

    def admit(self, token: Token) -> Listener:
        """Registers a listener, or refuses with 429. The caller must `dismiss` it."""
        own = [one.token.id for one in self._listeners if one.token.user == token.user]
        if own.count(token.id) >= MOST_PER_TOKEN or len(own) >= MOST_PER_USER or len(self._listeners) >= MOST_STREAMS:
            words = say("too_many_streams", token=MOST_PER_TOKEN, user=MOST_PER_USER, server=MOST_STREAMS)
            raise HTTPException(429, words, {"Retry-After": "10"})
        self._listeners.add(listener := Listener(token))
        if not self._poller or self._poller.done():
            self._poller = asyncio.create_task(self._keep_polling())
        return listener

    def dismiss(self, listener: Listener) -> None:
        self._listeners.discard(listener)

    def close(self) -> None:
        """Ends every stream."""
        self._closed = True
        for listener in self._listeners:
            listener.woken.set()

    async def events(self, listener: Listener, secret: str) -> AsyncIterator[bytes]:
        end, told = monotonic() + LIFETIME_SECONDS, dict[str, str]()
        while not self._closed and monotonic() < end:
            listener.woken.clear()
            if (versions := listener.versions) == told:
                yield format_sse_event(comment="waiting")
            elif versions["tokens"] == told.get("tokens") or await run_in_threadpool(self._is_valid, secret):
                yield format_sse_event(event="change", data_str=json.dumps(told := versions))
            else:
                yield format_sse_event(event="error", data_str=error_body(401, say("unknown_token")).model_dump_json())
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.woken.wait(), KEEP_ALIVE_SECONDS)

    def _is_valid(self, secret: str) -> bool:
        return self._assistant.token(secret) is not None

    async def _keep_polling(self) -> None:
        while self._listeners:
            try:
                found = await run_in_threadpool(self._poll, {listener.token.user for listener in self._listeners})
            except GoferError as error:  # the database may come back
                log.debug("Changes cannot be looked for: %s", error)
                found = {}
            for listener in self._listeners:
                if (versions := found.get(listener.token.user, listener.versions)) != listener.versions:
                    listener.versions = versions
                    listener.woken.set()
            await asyncio.sleep(POLL_SECONDS)

    def _poll(self, users: set[str]) -> dict[str, dict[str, str]]:
        return {user: self._assistant.versions(user=user) for user in users}


async def _events(request: Request, token: Bearer) -> AsyncIterator[AsyncIterator[bytes] | None]:
    """A dependency, so that the stream's place is given up however the response ends."""
    if "text/event-stream" not in request.headers.get("accept", ""):
        yield None
        return
    changes = request.app.state.changes
    listener = changes.admit(token)
    try:
        yield changes.events(listener, request.state.secret)
    finally:
        changes.dismiss(listener)


@router.get("/changes", responses=documented("application/json", "text/event-stream"), response_class=Response)
async def watch_changes(
    gofer: Gofer, user: User, events: Annotated[AsyncIterator[bytes] | None, Depends(_events)]
) -> Response:
    """A version for each topic. With `Accept: text/event-stream`, a `change` event now and whenever one differs."""
    return streaming.response(events) if events else JSONResponse(await run_in_threadpool(gofer.versions, user=user))
