"""What the commands share: opening the Assistant, the thread options, and error reporting."""

import gc
import logging
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from gofer.catalogue import Catalogue
from gofer.errors import GoferError

if TYPE_CHECKING:
    from api.cli.screen import DownloadBar
    from gofer import Assistant


say = Catalogue(__file__)
F = TypeVar("F", bound=Callable[..., Any])
log = logging.getLogger(__name__)
user_option = click.option("--user", metavar="NAME", default="me", show_default=True, help="Act as this user.")
CLICK_HANDLES = (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError)


@contextmanager
def open_assistant() -> Iterator[tuple["Assistant", "DownloadBar"]]:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Gofer's matrices are too small to share out
    with _loading():
        from api.cli.logs import start_log
        from api.cli.screen import DownloadBar
        from gofer.settings import load_settings

        # The log comes first, to catch what goes wrong, or is warned of, while the rest loads.
        start_log(load_settings())
        from gofer import Assistant

    download = DownloadBar()
    with Assistant(progress=download.show) as gofer:
        yield gofer, download


@contextmanager
def _loading() -> Iterator[None]:
    """Pauses garbage collection during imports, where it would take a fifth of the start-up and exit time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def conversation_options(command: F) -> F:
    new = click.option("--new", is_flag=True, help="Start a new thread.")
    thread = click.option("--thread", metavar="NAME", help="Continue this thread, or start it.  [default: the last]")
    return new(thread(user_option(command)))


def check_thread_options(new: bool, thread: str | None) -> None:
    if new and thread is not None:
        raise click.UsageError(say("new_or_thread"))


def choose_thread(gofer: "Assistant", new: bool, thread: str | None, user: str) -> str | None:
    """Returns the thread that the options name, or None for a new one."""
    check_thread_options(new, thread)
    return thread if new or thread is not None else gofer.last_thread(user=user)


@contextmanager
def reported() -> Iterator[None]:
    """Prints an error as one line and swallows it. An unexpected one is also logged."""
    try:
        yield
    except CLICK_HANDLES:
        raise
    except Exception as error:
        click.echo(error_line(error), err=True)


def error_line(error: Exception, *, relayed: bool = False) -> str:
    """The line that reports an error. With `relayed`, another process will print it."""
    if isinstance(error, GoferError):
        return say("error", cause=error)

    from api.cli.logs import LogFile
    from gofer.logs import LogFormatter

    for handler in logging.root.handlers:
        if isinstance(handler.formatter, LogFormatter):
            log.error("An unexpected error.", exc_info=error)
            if not isinstance(handler, LogFile):
                return say("unexpected_in_server" if relayed else "unexpected_above", kind=type(error).__name__)
            if handler.stream:
                return say("unexpected", kind=type(error).__name__, log=handler.path)
    return say("unexpected_unlogged", kind=type(error).__name__, cause=str(error).partition("\n")[0])
