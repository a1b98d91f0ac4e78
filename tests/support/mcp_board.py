"""Runs an MCP server over stdio, or that of mcp_server.py over HTTP."""

import json
import sys
from contextlib import contextmanager

from tests.support import mcp_server
from tests.support.app_server import listen, url_of
from tests.support.processes import PROCESSES

TOKEN = "tok-5f2a9c71e0"


class Board:
    """`config` is an entry for the setting `mcp_servers`."""

    def __init__(self, folder, program=mcp_server):
        self.folder = folder
        arguments = [program.__file__, str(folder)]
        self.config = {"command": sys.executable, "args": arguments, "env": {"BOARD_TOKEN": TOKEN}}

    def noted(self, key):
        journal = self.folder / "journal"
        entries = map(json.loads, journal.read_text().splitlines() if journal.exists() else [])
        return [entry[key] for entry in entries if key in entry]

    @contextmanager
    def over_http(self):
        with listen() as listener:
            url = f"{url_of(listener)}/private-path/mcp"
            self.config = {"url": url, "headers": {"Authorization": f"Bearer {TOKEN}"}}
            process = PROCESSES.Process(target=mcp_server.serve, args=(self.folder, TOKEN, listener))
            process.start()
        try:
            yield self
        finally:
            process.kill()
            process.join()
