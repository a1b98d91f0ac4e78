"""Turns the Assistant's methods into coroutines that run on worker threads."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import cached_property, partial, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from anyio import CancelScope

from gofer.catalogue import Catalogue
from gofer.errors import GoferError

say = Catalogue(__file__)

P = ParamSpec("P")
T = TypeVar("T")

WORKERS = 32


def awaitable(method: Callable[Concatenate[Any, P], T]) -> Callable[Concatenate[Any, P], Coroutine[Any, Any, T]]:
    """Returns the async version of a method of the Assistant."""

    @wraps(method, assigned=("__doc__",))
    async def wrapper(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> T:
        # By name, so that a subclass's override is the one that runs.
        bound: Callable[P, T] = getattr(self, method.__name__)
        workers: Workers = self._workers
        return await workers.run(partial(bound, *args, **kwargs))

    wrapper.__name__ = wrapper.__qualname__ = f"a{method.__name__}"
    return wrapper


class Workers:
    """The threads that run the async methods. The loop's own pool could fill with turns that wait for a lock."""

    async def run(self, work: Callable[[], T]) -> T:
        try:
            future = self._pool.submit(copy_context().run, work)
        except RuntimeError:
            raise GoferError(say("closed")) from None
        return await run_to_completion(asyncio.wrap_future(future), unless_unstarted=future.cancel)

    def close(self) -> None:
        """Waits for running calls, so that no turn loses its database half-way."""
        self._pool.shutdown()

    @cached_property
    def _pool(self) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(WORKERS, thread_name_prefix="gofer")


async def run_to_completion(work: "asyncio.Future[T]", unless_unstarted: Callable[[], object] = lambda: None) -> T:
    """Awaits work on a thread. A cancellation is raised only after it has ended, or if it never began."""
    try:
        return await asyncio.shield(work)
    except asyncio.CancelledError:
        unless_unstarted()
        with CancelScope(shield=True):  # AnyIO, and so Starlette, would cancel each wait again, in a busy loop
            while not work.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([work])
        raise
