import logging
import os
import termios
import threading
from contextlib import ExitStack, closing

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from pexpect.fdpexpect import fdspawn

from api.cli import main
from api.http import create_app
from tests.support.processes import PATIENCE, Command


@pytest.fixture
def environment(mailbox, monkeypatch):
    """Points the command line, in this process and in its children, at the test's mail server."""
    monkeypatch.setenv("GOFER_TIMEZONE", "Asia/Tokyo")
    monkeypatch.setenv("GOFER_SMTP_URL", mailbox.url)
    monkeypatch.setenv("GOFER_EMAIL_FROM", "me@example.com")
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    return os.environ


@pytest.fixture
def cli(environment, monkeypatch):
    """Runs the command line in this process, and afterwards takes back what it did to logging."""
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", logging.raiseExceptions)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    yield lambda *args, input=None: CliRunner().invoke(main, args, input=input, catch_exceptions=False)
    logging.captureWarnings(False)
    for handler in logging.root.handlers:
        handler.close()


@pytest.fixture
def spawn(environment):
    """Starts the command line as a process of its own."""
    with ExitStack() as started:
        yield lambda *args: started.enter_context(closing(Command(*args)))


@pytest.fixture
def terminal(environment):
    """Starts the chat on a pseudo-terminal, with these variables. Returns pexpect's end of it, and the process."""
    with ExitStack() as started:

        def start(**variables):
            ours, theirs = os.openpty()
            termios.tcsetwinsize(theirs, (24, 80))
            variables |= {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
            chat = started.enter_context(closing(Command(environment=environment | variables, streams=[theirs] * 3)))
            os.close(theirs)
            return started.enter_context(fdspawn(ours, encoding="utf-8", timeout=PATIENCE)), chat

        yield start


@pytest.fixture
def client(gofer):
    headers = {"Authorization": f"Bearer {gofer.issue_token()}"}
    with TestClient(create_app(gofer), headers=headers, raise_server_exceptions=False) as client:
        yield client
