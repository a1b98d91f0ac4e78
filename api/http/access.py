"""Authentication, rate limits and per-user queues. `guarded_router` applies all three to every route under /v1."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine, Hashable
from contextlib import AsyncExitStack, asynccontextmanager
from math import ceil, inf
from time import monotonic, process_time
from typing import Annotated, Any
from weakref import WeakValueDictionary

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from gofer import Assistant, Token, UnavailableError
from gofer.catalogue import Catalogue
from gofer.settings import Settings

say = Catalogue(__file__)

MOST_AT_ONCE = 4
WAIT_SECONDS = 120
WINDOW_SECONDS = 60
MOST_COMPUTING = 2
"""Of all users' slow requests. Threads that share the interpreter slow each other, but a second covers for the disk."""
WATCH_SECONDS, MOST_WATCHES, IDLE_SHARE = 0.1, 10, 0.05
bearer = HTTPBearer(auto_error=False, description="`gofer token USER` prints one.")


class RateLimit:
    """Limits a user's requests per minute, in this server process. `limits` would start a thread for each one."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._windows: dict[str, tuple[float, int]] = {}

    def admit(self, user: str) -> None:
        now, limit = monotonic(), self._settings.for_user(user).max_requests_per_minute
        began, count = self._windows.get(user, (now, 0))
        if now - began >= WINDOW_SECONDS:
            began, count = now, 0
        self._windows[user] = (began, count + 1)
        if count >= limit:
            wait = ceil(WINDOW_SECONDS - (now - began))
            raise HTTPException(429, say("too_fast", limit=limit, wait=wait), {"Retry-After": str(wait)})


class Queues:
    """Limits a user's concurrent requests, slow and quick ones separately. A waiting request holds no thread."""

    def __init__(self, settings: Settings) -> None:
        self._width = max(1, min(MOST_AT_ONCE, settings.database_connections // 4))
        self._computing = MOST_COMPUTING + bool(settings.database_url)  # there, each statement is a wait
        self._queues = WeakValueDictionary[Hashable, asyncio.Semaphore]()

    @asynccontextmanager
    async def place(self, user: str, key: str | None, *, slow: bool) -> AsyncIterator[bool]:
        """Holds a place in the queue, and yields whether it had to wait. A retry first waits for its original."""
        wanted = [self._queue((user, key), 1)] if key else []
        wanted.append(self._queue((user, slow), self._width))
        waited = any(queue.locked() for queue in wanted)
        async with AsyncExitStack() as held:
            try:
                async with asyncio.timeout(WAIT_SECONDS):
                    for queue in wanted:
                        await held.enter_async_context(queue)
                    if slow:
                        queue = self._queue("computing", self._computing)
                        waited |= queue.locked()
                        await queue.acquire()
                        held.callback(Lease(queue).end)
            except TimeoutError:
                raise UnavailableError(say("queued_too_long", seconds=WAIT_SECONDS)) from None
            yield waited

    def _queue(self, name: Hashable, width: int) -> asyncio.Semaphore:
        # A semaphore belongs to one loop, and an application can be served by several.
        return self._queues.setdefault((asyncio.get_running_loop(), name), asyncio.Semaphore(width))


class Lease:
    """One of the places that all users share. It is not held while a request waits for an LLM or a mail server.

    So it ends when this process has next to nothing to do, and after a second in any case.
    """

    def __init__(self, queue: asyncio.Semaphore) -> None:
        self._queue: asyncio.Semaphore | None = queue
        self._watch(MOST_WATCHES, -inf)

    def end(self) -> None:
        if self._queue:
            self._timer.cancel()
            self._queue.release()
            self._queue = None

    def _watch(self, left: int, used: float) -> None:
        if left and (now := process_time()) - used >= IDLE_SHARE * WATCH_SECONDS:
            self._timer = asyncio.get_running_loop().call_later(WATCH_SECONDS, self._watch, left - 1, now)
        else:
            self.end()


class GuardedRoute(APIRoute):
    """Checks the token and the rate first. A dependency would run only after the body had been read and parsed.

    `request.state.place` holds the request's place in its user's queue. Work that outlasts the route takes it along.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            request.state.token = token = await _authenticate(request)
            request.app.state.rate_limit.admit(token.user)
            # Revoking a token must not have to wait behind what its holder is doing.
            slow = request.method != "GET" and "account" not in self.tags
            place = request.app.state.queues.place(token.user, request.headers.get("idempotency-key"), slow=slow)
            async with AsyncExitStack() as request.state.place:
                if await request.state.place.enter_async_context(place):
                    await _authenticate(request)  # it may have been revoked meanwhile
                return await handle(request)

        return guarded


def guarded_router(tag: str) -> APIRouter:
    return APIRouter(tags=[tag], route_class=GuardedRoute, dependencies=[Depends(bearer)])  # the last is for OpenAPI


async def _authenticate(request: Request) -> Token:
    given = await bearer(request)
    if not given:
        raise HTTPException(401, say("no_token"), {"WWW-Authenticate": "Bearer"})
    gofer, secret = await _assistant(request), given.credentials
    # A read of SQLite waits for no writer, and costs less than the way to a thread and back.
    token = await run_in_threadpool(gofer.token, secret) if gofer.settings.database_url else gofer.token(secret)
    if not token:
        raise HTTPException(401, say("unknown_token"), {"WWW-Authenticate": 'Bearer error="invalid_token"'})
    request.state.secret = secret
    return token


async def _assistant(request: Request) -> Assistant:
    assistant: Assistant = request.app.state.assistant
    return assistant


async def _token(request: Request) -> Token:
    token: Token = request.state.token
    return token


async def _user(request: Request) -> str:
    return (await _token(request)).user


Gofer = Annotated[Assistant, Depends(_assistant)]
User = Annotated[str, Depends(_user)]
Bearer = Annotated[Token, Depends(_token)]
