"""What other processes do to a home. They fork from one that has Gofer imported, so they start quickly."""

import functools
import multiprocessing
import os
import signal
import sys
from contextlib import ExitStack, contextmanager
from datetime import datetime
from multiprocessing.connection import Connection
from pathlib import Path

import graph.build
from gofer import Assistant

PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.support.warm"])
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


class Command:
    """`gofer ARGS`, started with this process's folder and, unless one is given, its environment.

    Its `stdin`, `stdout` and `stderr` are pipes, as those of a `subprocess.Popen`, unless `streams` gives the child
    three descriptors.
    """

    def __init__(self, *args, environment=None, streams=None, clock=None):
        with ExitStack() as theirs:
            if streams:
                self._pipes = []
            else:
                (first, stdin), (stdout, second), (stderr, third) = (os.pipe() for _ in range(3))
                self._pipes = [os.fdopen(stdin, "w"), os.fdopen(stdout), os.fdopen(stderr)]
                self.stdin, self.stdout, self.stderr = self._pipes
                for stream in (streams := (first, second, third)):
                    theirs.callback(os.close, stream)
            carriers = [theirs.enter_context(Connection(os.dup(stream))) for stream in streams]
            environment = dict(environment or os.environ)
            self._process = PROCESSES.Process(target=_run_command, args=(args, environment, carriers, clock))
            self._process.start()

    @classmethod
    def writing_to(cls, output, *args, **options):
        """Both its outputs are appended to a file."""
        with Path(os.devnull).open() as nothing, output.open("a") as file:
            return cls(*args, streams=(nothing.fileno(), file.fileno(), file.fileno()), **options)

    @property
    def returncode(self):
        return self._process.exitcode

    def wait(self):
        self._process.join(PATIENCE)
        assert self.returncode is not None, "it is still running"
        return self.returncode

    def communicate(self, typed=""):
        with self.stdin:
            self.stdin.write(typed)
        return self.stdout.read(), self.stderr.read()

    def send_signal(self, number):
        os.kill(self._process.pid, number)

    def kill(self):
        self._process.kill()

    def close(self):
        self.kill()
        self.wait()
        for pipe in self._pipes:
            pipe.close()


def _run_command(args, environment, streams, clock):
    import gofer
    from api.cli import main

    os.environ.clear()
    os.environ.update(environment)
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w", buffering=1)
    if clock:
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
