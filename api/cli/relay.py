"""Hands the message of `gofer say` to a running `gofer serve`, which has everything loaded already.

They exchange lines of JSON over a Unix socket that only the home's owner can open. The server greets with its
fingerprint. If the client's is the same, it sends an `Utterance`, and gets events that end in a `reply` or
an `error`.
"""

import hashlib
import json
import logging
import os
import site
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from api.cli import startup
from gofer.environment import CONFIG, home_at, variables
from gofer.home import OTHERS

if TYPE_CHECKING:
    from gofer import Assistant, Stage

log = logging.getLogger(__name__)

SOCKET = "locks/say"
"""In a folder that is private, and that a backup leaves out and a restore passes over."""
GREETING_SECONDS = 2
OTHER_VARIABLES = (
    "TZ",
    "OPENAI_",
    "PG",
    "SSL_CERT_",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "ALL_PROXY",
    "NO_PROXY",
    "PYTHONPATH",
)
"""The beginnings of the names, besides GOFER_, of the variables that can change what a turn does."""

Send = Callable[[str, Any], None]


@dataclass
class Utterance:
    """The arguments of `gofer say`."""

    message: str
    new: bool
    thread: str | None
    user: str
    as_json: bool
    explain: bool
    key: str | None = None
    """Set once a server may have the message, so that saying it again does nothing twice."""

    def answer(self, gofer: "Assistant", send: Send) -> str:
        """Runs the turn, and returns the reply. Sends its `address` before anything is done, and then its `trace`."""

        def watch(stage: "Stage") -> None:
            for line in stage.trace:
                send("trace", line)

        user = gofer.user_named(self.user)
        thread = startup.choose_thread(gofer, self.new, self.thread, user)
        send("address", [user, thread])
        turn = gofer.chat(self.message, thread, user=user, key=self.key, watch=watch if self.explain else None)
        return turn.model_dump_json() if self.as_json else turn.response

    def receive(self, event: str, value: Any) -> None:
        if event == "address":  # a second attempt must not pick another thread
            self.user, self.thread = value
            self.new = self.thread is None
        else:
            click.echo(value, err=True)


def fingerprint() -> str:
    """A digest of all that the settings come from, and of which Gofer and which plug-ins are installed."""
    given = variables()
    config = home_at(given.pop("GOFER_HOME", None)) / CONFIG
    given |= {name: value for name, value in os.environ.items() if value and name.upper().startswith(OTHER_VARIABLES)}
    installed = [__file__, *site.getsitepackages(), site.getusersitepackages()]
    facts: list[object] = [sorted(given.items()), os.path.realpath("/etc/localtime")]
    facts += [
        (os.path.realpath(path), path.stat().st_mtime_ns) for path in map(Path, installed) if os.access(path, os.R_OK)
    ]
    with suppress(OSError):
        facts.append(config.read_bytes())
    return hashlib.sha256(ascii(facts).encode()).hexdigest()


def relayed(utterance: Utterance) -> str | None:
    """Returns a server's reply, or None if the caller must run the turn itself."""
    for event, value in _events(utterance):
        if event == "reply":
            return str(value)
        utterance.receive(event, value)
        if event == "error":
            raise click.exceptions.Exit(1)
    return None


def _events(utterance: Utterance) -> Iterator[tuple[str, Any]]:
    """Ends early if there is no server with the same settings, or if it stops."""
    with suppress(OSError, ValueError):
        path = home_at(variables().get("GOFER_HOME")) / SOCKET
        if not _is_private(path.parent):
            return
        with socket.socket(socket.AF_UNIX) as server, server.makefile("rb") as lines:
            server.settimeout(GREETING_SECONDS)
            server.connect(str(path))
            _, (theirs, folder) = json.loads(lines.readline())
            if theirs != fingerprint() or (folder and not Path(folder).samefile(".")):
                return
            server.settimeout(None)
            utterance.key = f"say-{os.urandom(16).hex()}"
            server.sendall(_line("utterance", asdict(utterance)))
            yield from map(json.loads, lines)


@contextmanager
def answering(gofer: "Assistant", started_with: str) -> Iterator[None]:
    """Answers in the background, where a socket can be made. Leaving the block waits for the turns under way.

    `started_with` is the fingerprint from when the settings were read.
    """
    path = gofer.settings.home / SOCKET
    has_relative_paths = any(isinstance(value, Path) and not value.is_absolute() for _, value in gofer.settings)
    greeting = [started_with, str(Path.cwd()) if has_relative_paths else None]

    class Handler(socketserver.StreamRequestHandler):
        timeout = 5 * GREETING_SECONDS

        def handle(self) -> None:
            self.send("greeting", greeting)
            try:
                _, arguments = json.loads(self.rfile.readline())
            except (OSError, ValueError):  # the client has other settings, or has left
                return
            try:
                self.send("reply", Utterance(**arguments).answer(gofer, self.send))
            except Exception as error:
                self.send("error", startup.error_line(error, relayed=True))

        def send(self, event: str, value: Any) -> None:
            with suppress(OSError):  # a turn ends even if its client has left
                self.wfile.write(_line(event, value))

    with ExitStack() as stack:
        try:
            if _is_private(path.parent, create=True):
                _listen(path, Handler, stack)
        except OSError as error:  # the path is too long for a socket, or the file system has none
            log.info("`gofer say` cannot use this server: %s", error)
        yield


def _listen(path: Path, handler: type[socketserver.BaseRequestHandler], stack: ExitStack) -> None:
    """Of several servers on a home, the last to start has the socket."""

    def remove(made: os.stat_result) -> None:
        with suppress(OSError):
            if os.path.samestat(path.stat(), made):
                path.unlink()

    path.unlink(missing_ok=True)
    server = stack.enter_context(socketserver.ThreadingUnixStreamServer(str(path), handler))
    server.socket.listen(socket.SOMAXCONN)
    threading.Thread(target=server.serve_forever, name="say", daemon=True).start()
    stack.callback(server.shutdown)
    stack.callback(remove, path.stat())


def _is_private(folder: Path, *, create: bool = False) -> bool:
    """Whether this user alone can have made a socket in the folder, or can open one there."""
    if not hasattr(socket, "AF_UNIX"):
        return False
    if create:
        folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    return found.st_uid == os.geteuid() and not found.st_mode & OTHERS


def _line(event: str, value: Any) -> bytes:
    return json.dumps([event, value]).encode() + b"\n"
