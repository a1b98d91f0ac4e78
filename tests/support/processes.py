"""What other processes do to a home. They fork from one that has Gofer imported, so they start quickly."""

import functools
import multiprocessing
import os
import signal
from contextlib import contextmanager
from datetime import datetime

import graph.build
from gofer import Assistant

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["pytest", "graph.assistant", "alembic.command", "sqlalchemy.dialects.sqlite"])
PATIENCE = 60


def settings_of(home, clock, mailbox):
    # The others inherit the environment of whichever test first started one.
    place = {"home": home, "database_url": os.environ.get("GOFER_DATABASE_URL", "")}
    return {**place, "now": clock.now, "smtp_url": mailbox.url, "email_from": "me@example.com"}


@contextmanager
def running(*calls):
    """Each call is a function of this module and its arguments. Leaving the block waits for them all."""
    children = [PROCESSES.Process(target=call, args=args) for call, *args in calls]
    for child in children:
        child.start()
    try:
        yield children
        for child in children:
            child.join(PATIENCE)
    finally:
        for child in children:
            child.kill()


def act(settings, method, args, barrier=None, times=1):
    if barrier:
        barrier.wait(PATIENCE)
    now = settings.pop("now")
    with Assistant(clock=lambda: now, **settings) as gofer:
        if barrier:
            barrier.wait(PATIENCE)
        for _ in range(times):
            getattr(gofer, method)(*args)


def start_command(args, environment, folder, output, clock=None):
    """Starts `gofer ARGS` in a folder, with both its outputs appended to a file. Returns the process."""
    process = PROCESSES.Process(target=_run_command, args=(args, dict(environment), folder, output, clock))
    process.start()
    return process


def _run_command(args, environment, folder, output, clock):
    import gofer
    from api.cli import main

    os.environ.clear()
    os.environ.update(environment)
    os.chdir(folder)
    for stream in (1, 2):
        os.dup2(os.open(output, os.O_WRONLY | os.O_CREAT | os.O_APPEND), stream)
    gofer.Assistant = functools.partial(Assistant, clock=clock)
    main(args, prog_name="gofer")


def read_time(file):
    """A clock that a test can move from outside the process."""
    return datetime.fromisoformat(file.read_text())


def act_and_die(settings, method, args, after):
    node = getattr(graph.build, after)

    @functools.wraps(node)
    def fatal(*args, **keywords):
        node(*args, **keywords)
        os.kill(os.getpid(), signal.SIGKILL)

    setattr(graph.build, after, fatal)
    act(settings, method, args)
