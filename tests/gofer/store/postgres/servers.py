"""Real `gofer serve` processes, each with a home of its own, and a client that stands in for the proxy."""

import os
import socket
from contextlib import chdir, suppress
from uuid import uuid4

import httpx

from tests.gofer.store.postgres.scenes import until
from tests.support.mail_server import free_port
from tests.support.postgres_server import PATIENCE
from tests.support.processes import Command


class Server:
    def __init__(self, home, **settings):
        home.mkdir()
        self._home, self._port = home, free_port()
        self._environment = {name: value for name, value in os.environ.items() if not name.startswith("GOFER_")}
        self._environment |= {
            f"GOFER_{name.upper()}": str(value) for name, value in (settings | {"home": home}).items()
        }
        self.url = f"http://127.0.0.1:{self._port}"
        self.start()

    def start(self):
        command = ["serve", "--port", str(self._port)]
        with chdir(self._home):
            self._process = Command.writing_to(self._home / "output", *command, environment=self._environment)

    def is_up(self):
        assert self._process.returncode is None, (self._home / "output").read_text()
        with suppress(ConnectionError, httpx.TransportError), socket.create_connection(("127.0.0.1", self._port)):
            return httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        return False

    def kill(self):
        self._process.close()


class Client(httpx.Client):
    def __init__(self, token):
        limits = httpx.Limits(max_keepalive_connections=0)
        super().__init__(headers={"Authorization": f"Bearer {token}"}, timeout=PATIENCE, trust_env=False, limits=limits)

    def send_to(self, servers, path, **body):
        """Tries each in turn, with one key, until one answers."""
        key = {"Idempotency-Key": uuid4().hex}
        for server in servers:
            with suppress(httpx.TransportError):
                return self.post(f"{server.url}/v1/{path}", json=body, headers=key).raise_for_status().json()
        raise AssertionError("no server answered")

    def items(self, server, path):
        return self.get(f"{server.url}/v1/{path}?limit=200").raise_for_status().json()["items"]


def wait_for(*servers):
    for server in servers:
        until(server.is_up)
