"""One MCP server: connects to it, calls its tools, and words its errors."""

import atexit
import re
import threading
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from gofer.catalogue import Catalogue
from gofer.errors import GoferError, OutcomeUnknownError, ToolError
from gofer.http.client import is_loopback, retry_after
from gofer.settings import Settings
from tools.mcp.results import Redactor, Result
from tools.mcp.tool_list import MAX_TOOLS, ToolDescription, ToolList, fingerprint, load_cached, split_usable

if TYPE_CHECKING:
    from tools.mcp.session import Session

say = Catalogue(__file__)

PAUSE_SECONDS = 3600
"""How long start-up skips a server that listed no tools."""
NEVER_RAN = (-32601, -32602)
"""JSON-RPC's "method not found" and "invalid params"."""


class Server:
    def __init__(self, name: str, settings: Settings) -> None:
        self.name, self.config, self._timeout = name, settings.mcp_servers[name], settings.service_timeout
        self._path = settings.home / "mcp" / f"{name}.json"
        self._redactor = Redactor(self.config)
        self._lock = threading.Lock()
        self._session: Session | None = None
        self._closed = False

    def offers(self, *, may_ask: bool) -> tuple[list[ToolDescription], list[str]]:
        """Returns the server's tools and any warnings. Connects only if no list is cached."""
        if not re.fullmatch(r"[\w-]{1,64}", self.name, re.ASCII):
            return [], [say("bad_server_name")]
        listing = load_cached(self._path, self.config)
        if may_ask and not (listing and (listing.tools or abs(time.time() - listing.asked_at) < PAUSE_SECONDS)):
            try:
                with self._lock:
                    _, listing = self._connect()
            except ToolError as error:
                listing = self._save_list(trouble=str(error))
        if not listing:
            return [], []
        if listing.trouble:
            return [], [say("retry", trouble=listing.trouble, path=self._path)]
        names = {tool.name for tool in listing.tools}
        misspelt = [say("unknown_read_only", tool=name) for name in self.config.read_only if name not in names]
        return listing.tools, listing.left_out + misspelt

    def call(self, tool: str, args: dict[str, Any]) -> Result:
        with self._lock:
            session, listing = self._connect()
            if tool not in (offered.name for offered in listing.tools):
                raise ToolError(say("gone", server=self.name, tool=tool), "not_found")
            try:
                answer = session.call(tool, args)
            except Exception as error:
                raise self._call_error(error, session, tool) from None
        if answer is None:
            raise ToolError(say("wants_input", server=self.name, tool=tool), "permission")
        result = self._redactor.result(answer)
        if answer.is_error:
            raise ToolError(say("failed", server=self.name, tool=tool, cause=self._redactor.line(result.text)))
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._disconnect()

    def _connect(self) -> tuple["Session", ToolList]:
        """Connects and lists the tools before each call, to find a dead connection while a retry is still safe."""
        if self._session:
            with suppress(Exception):
                return self._session, self._list(self._session)
            self._disconnect()
        if self._closed or self._exposes_credentials():
            raise ToolError(say("closed" if self._closed else "no_tls", server=self.name), "not_set_up")

        from tools.mcp.session import Session

        self._session = session = Session(self.config, self._timeout)
        atexit.register(self._disconnect)
        try:
            session.open()
            return session, self._list(session)
        except Exception as error:
            self._disconnect()
            raise self._connect_error(error, session) from None

    def _disconnect(self) -> None:
        session, self._session = self._session, None
        if session:
            atexit.unregister(self._disconnect)
            session.close()

    def _list(self, session: "Session") -> ToolList:
        described = [
            ToolDescription(
                name=tool.name, description=self._redactor.line(tool.description or ""), input_schema=tool.input_schema
            )
            for tool in session.tools(MAX_TOOLS)
        ]
        tools, left_out = split_usable(described)
        return self._save_list(tools=tools, left_out=left_out)

    def _save_list(self, **found: Any) -> ToolList:
        listing = ToolList(fingerprint=fingerprint(self.config), asked_at=time.time(), **found)
        listing.save(self._path)
        return listing

    def _exposes_credentials(self) -> bool:
        url = urlsplit(self.config.url.get_secret_value() if self.config.url else "")
        secret = bool(self.config.headers or url.password)
        return secret and url.scheme == "http" and not is_loopback(url.hostname or "")

    def _connect_error(self, error: BaseException, session: "Session") -> ToolError:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, TimeoutError):
            slow = say("slow", server=self.name, seconds=self._timeout)
            return ToolError(slow, "timeout", timeout_seconds=self._timeout)
        if isinstance(error, OSError) and self.config.command:
            return ToolError(say("cannot_start", server=self.name, cause=error.strerror), "not_set_up")
        return self._http_refusal(session) or ToolError(say("unreachable", server=self.name), "connection")

    def _call_error(self, error: Exception, session: "Session", tool: str) -> GoferError:
        from mcp import MCPError

        if refusal := self._http_refusal(session):
            return refusal
        if isinstance(error, MCPError) and error.code in NEVER_RAN:
            return ToolError(say("refused", server=self.name, cause=self._redactor.line(error.message)))
        slow = isinstance(error, TimeoutError)
        cause = say("slow" if slow else "broke", server=self.name, seconds=self._timeout)
        if tool in self.config.read_only:  # a read has no outcome to be in doubt of
            return ToolError(cause, "timeout" if slow else "connection")
        return OutcomeUnknownError(cause)

    def _http_refusal(self, session: "Session") -> ToolError | None:
        if (answer := session.refusal) is None:
            return None
        status, wait = answer.status_code, retry_after(answer.headers)
        if status == 429:
            details = {} if wait is None else {"retry_after_seconds": wait}
            return ToolError(say("busy", server=self.name), "rate_limited", status_code=status, **details)
        if status in (401, 403):
            return ToolError(say("denied", server=self.name, status=status), "permission", status_code=status)
        return None
