"""Kills a real process at a chosen moment of a request."""

import functools
import itertools
import os
import signal

import sqlalchemy as sa

import graph.build
from api.telegram.poller import Poller
from gofer import Assistant
from gofer.store import statements
from graph.proactive.scheduled_mail import send_due
from tests.support.processes import running

NODES = ("understand", "recall", "plan", "approval", "execute", "reflect", "writeback")
EVERYWHERE = os.environ.get("GOFER_TEST_EVERY_WRITE") == "1"
"""If set, every scenario is killed at every node, and after every write to the store."""


def reopening(gofer):
    """What a child needs to open the same home with the same settings, at the same time of day."""
    given = {name: getattr(gofer.settings, name) for name in gofer.settings.model_fields_set}
    return {"database_url": ""} | given, gofer.now()  # its environment is that of whichever test first started one


def is_killed(gofer, request, moment, nodes=NODES, every_write=EVERYWHERE):
    """False if the request ended before its moment came. They are counted from 0."""
    with running((_die_at, *reopening(gofer), request, moment, nodes, every_write)) as (child,):
        pass
    assert child.exitcode in (0, -signal.SIGKILL)
    return child.exitcode != 0


def send_scheduled_mail(gofer):
    list(send_due(gofer._services))


def poll_telegram(gofer):
    Poller(gofer).poll(0)


def _die_at(settings, now, request, moment, nodes, every_write):
    """The moments are the end of each of these nodes, and the start and the end of each tool's run."""
    moments = itertools.count()

    def perhaps_die():
        if next(moments) == moment:
            os.kill(os.getpid(), signal.SIGKILL)

    def mortal(function, *, also_before=False):
        @functools.wraps(function)
        def run(*args, **keywords):
            if also_before:
                perhaps_die()
            result = function(*args, **keywords)
            perhaps_die()
            return result

        return run

    def after_a_write(_connection, _cursor, statement, *_):
        if statement.startswith(("INSERT", "UPDATE", "DELETE", "COMMIT")):
            perhaps_die()

    def on_driver(connection, statement, values, run=statements.on_driver):
        result = run(connection, statement, values)
        after_a_write(connection, None, statement)
        return result

    for name in NODES if EVERYWHERE else nodes:
        setattr(graph.build, name, mortal(getattr(graph.build, name)))
    with Assistant(clock=lambda: now, **settings) as gofer:
        for tool in gofer._tools.values():
            tool.run = mortal(tool.run, also_before=True)
        if every_write:
            sa.event.listen(sa.Engine, "after_cursor_execute", after_a_write)
            statements.on_driver = on_driver
        request(gofer)
