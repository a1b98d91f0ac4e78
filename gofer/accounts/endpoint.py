"""A mail server's address and login, and the TLS context for it."""

import socket
import ssl
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self
from urllib.parse import unquote, urlsplit

from gofer.accounts.errors import AccountError, say
from gofer.fields import without_secrets
from gofer.http.client import public_address
from gofer.store.accounts import Login

PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    implicit_tls: bool
    """Otherwise it is STARTTLS."""
    username: str = ""
    password: str = field(default="", repr=False)
    path: str = ""
    identity: str = ""
    """Tells one mailbox from another. It stays the same when the password changes."""
    public_only: bool = False

    @classmethod
    def of(cls, address: str, login: Login | None = None, *, public_only: bool = False) -> Self:
        """Without `login`, it takes the one in the URL."""
        url = urlsplit(address)
        username, password = unquote(url.username or ""), unquote(url.password or "")
        if login:
            username, password = login.username, login.password.get_secret_value() if login.password else ""
        port, path = url.port or PORTS[url.scheme], unquote(url.path.strip("/"))
        identity = f"{login.username if login else url.username} {url.hostname} {url.path}"
        return cls(url.hostname or "", port, url.scheme.endswith("s"), username, password, path, identity, public_only)

    def target(self) -> str:
        """What to connect to. With `public_only` it is the address that was checked: a second look-up could differ."""
        if not self.public_only:
            return self.host
        if not (address := public_address(self.host)):
            raise AccountError(say("not_public", host=self.host), "permission")
        return address

    def tls(self, ca_file: Path | None, setting: str, *, also_system: bool) -> ssl.SSLContext:
        """`also_system` trusts the usual authorities as well as the one in `ca_file`."""
        context = _HostContext(ssl.PROTOCOL_TLS_CLIENT)
        context.host = self.host
        if also_system or not ca_file:
            context.load_default_certs()
        try:
            if ca_file:
                context.load_verify_locations(ca_file)
        except OSError:
            raise AccountError(say("bad_ca_file", path=ca_file, setting=setting), "not_set_up") from None
        return context

    def xoauth2(self, token: str) -> str:
        """The initial response of SASL's XOAUTH2."""
        return f"user={self.username}\1auth=Bearer {token}\1\1"

    def quoted(self, answer: bytes | str, *secrets: str) -> str:
        """A server's words, on one line and without any secret that it repeats."""
        text = answer.decode(errors="replace") if isinstance(answer, bytes) else answer
        text = without_secrets(text, (self.password, *secrets))
        return "".join(filter(str.isprintable, " ".join(text.split())))[:200]


class _HostContext(ssl.SSLContext):
    """Checks the certificate against `host`, also on a connection that was made to an IP address."""

    host: str

    def wrap_socket(self, sock: socket.socket, *_: Any, **__: Any) -> ssl.SSLSocket:
        return super().wrap_socket(sock, server_hostname=self.host)
