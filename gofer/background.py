"""Runs work on daemon threads, once or repeatedly."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar

log = logging.getLogger(__name__)

T = TypeVar("T")


def in_thread(work: Callable[[], T]) -> Future[T]:
    """Starts `work`. The caller may abandon it, whereas an executor's thread would hold up the process's exit."""
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


@contextmanager
def in_background(loop: Callable[[], object], stop: Callable[[], object], name: str) -> Iterator[None]:
    """Runs `loop` on a thread. At the end of the block, calls `stop` and waits for `loop` to return."""
    thread = threading.Thread(target=loop, name=name, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop()
        thread.join()


def repeating(work: Callable[[], object], seconds: float) -> AbstractContextManager[None]:
    """Calls `work` at once and then every `seconds`, until the block ends. A failure is logged."""
    stop = threading.Event()

    def repeat() -> None:
        while True:
            try:
                work()
            except Exception:
                log.exception("A tick failed")
            if stop.wait(seconds):
                return

    return in_background(repeat, stop.set, "rules")
