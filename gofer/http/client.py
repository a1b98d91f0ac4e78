"""The HTTP client for Gofer's own calls. It alone decides whether a failed request may have had an effect.

httpx2 does redirects, authentication, proxies and decompression. This adds a size limit, a deadline for the whole
request, and address pinning. A URL may be a secret, so errors name only its host.
"""

import ipaddress
import logging
import math
import socket
import ssl
import threading
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, Literal

import httpx2

from gofer.background import in_thread
from gofer.errors import Failure, GoferError, OutcomeUnknownError, ToolError

Fault = Literal[
    "bad_address",
    "not_public",
    "no_tls",
    "unreachable",
    "bad_certificate",
    "timeout",
    "broken",
    "too_big",
    "redirects",
    "server_error",
    "unreadable",
]

MAX_BYTES = 20_000_000
MAX_REDIRECTS = 5
MAX_RETRY_AFTER = 86_400
WEBDAV_READS = ("PROPFIND", "REPORT", "OPTIONS")
REFUSALS = (501, 507)
"""The 5xx statuses which say that nothing was done: Not Implemented, and Insufficient Storage."""

for _name in ("httpx2", "httpcore2"):  # they log whole URLs and headers
    logging.getLogger(_name).setLevel(logging.CRITICAL)


class RequestError(GoferError):
    """No usable response came. The caller words `fault`, since it knows what was asked for."""

    def __init__(self, fault: Fault, host: str = "", *, status: int | None = None, uncertain: bool = False) -> None:
        super().__init__(f"{host or 'request'}: {fault.replace('_', ' ')}")
        self.fault, self.host, self.status = fault, host, status
        self.uncertain = uncertain
        """Whether the request may have had its effect all the same."""

    def step_error(self, message: str, kind: Failure, **details: object) -> GoferError:
        """The error that ends the step as `unknown` or as `failed`."""
        return OutcomeUnknownError(message) if self.uncertain else ToolError(message, kind, **details)


@dataclass(frozen=True)
class Response:
    url: httpx2.URL
    """After any redirects."""
    status: int
    headers: Mapping[str, str]
    body: bytes
    charset: str | None
    has_effect: bool

    @property
    def host(self) -> str:
        return self.url.host

    def error(self, fault: Fault) -> RequestError:
        """The error for a response that does not say whether the request was carried out."""
        uncertain = self.has_effect and self.status not in REFUSALS
        return RequestError(fault, self.host, status=self.status, uncertain=uncertain)


def request(
    url: str,
    timeout: float,
    *,
    method: str = "GET",
    headers: Mapping[str, str] | None = None,
    body: bytes | None = None,
    auth: httpx2.Auth | None = None,
    has_effect: bool = False,
    max_bytes: int = MAX_BYTES,
    public_only: bool = False,
) -> Response:
    """Raises RequestError if no response came, or for a 5xx other than the 501 of a server that lacks a WebDAV method.

    Only GET and WebDAV reads follow redirects, and `timeout` covers all of them.
    """
    exchange = _Exchange(_checked(url), time.monotonic() + timeout, max_bytes, public_only)
    try:
        # On a thread, because a socket timeout bounds neither DNS nor slow headers.
        raw, content = in_thread(lambda: exchange.send(method, headers or {}, body, auth)).result(timeout)
    except Exception as error:
        uncertain = has_effect and exchange.sent.is_set()
        raise RequestError(_fault(error), exchange.url.host, uncertain=uncertain) from None
    response = Response(raw.url, raw.status_code, raw.headers, content, raw.charset_encoding, has_effect)
    if response.status >= 500 and not (response.status == 501 and method in WEBDAV_READS):
        raise response.error("server_error")
    return response


def retry_after(headers: Mapping[str, str]) -> int | None:
    """The Retry-After header in seconds, or None if it is missing or invalid."""
    given = headers.get("Retry-After", "").strip()
    with suppress(ValueError, OverflowError):
        seconds = float(given) if given[:1].isdigit() else parsedate_to_datetime(given).timestamp() - time.time()
        return min(max(math.ceil(seconds), 0), MAX_RETRY_AFTER)
    return None


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    ip = getattr(ip, "ipv4_mapped", None) or ip
    return ip.is_global and not ip.is_multicast


def public_address(host: str) -> str | None:
    """Resolves a host, or returns None if any of its addresses is not public."""
    addresses = [str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
    return addresses[0] if all(map(is_public, addresses)) else None


class _Exchange:
    """One request with its redirects and authentication retries. The hooks run for each of them."""

    def __init__(self, url: httpx2.URL, deadline: float, max_bytes: int, public_only: bool) -> None:
        self.url, self._deadline, self._max_bytes, self._public_only = url, deadline, max_bytes, public_only
        self.sent = threading.Event()

    def send(
        self, method: str, headers: Mapping[str, str], body: bytes | None, auth: httpx2.Auth | None
    ) -> tuple[httpx2.Response, bytes]:
        # No connection is reused: two pinned hosts with one address must each show their own certificate.
        limits = httpx2.Limits(max_keepalive_connections=0)
        with (
            httpx2.Client(
                auth=auth,
                headers={"User-Agent": "Gofer", "Accept-Encoding": "gzip"},
                verify=tls_context(),
                transport=_PinnedTransport(verify=tls_context(), limits=limits) if self._public_only else None,
                trust_env=not is_loopback(self.url.host),
                timeout=self._time_left(),
                follow_redirects=method in ("GET", *WEBDAV_READS),
                max_redirects=MAX_REDIRECTS,
                event_hooks={"request": [self._on_request], "response": [self._on_response]},
            ) as client,
            client.stream(
                method, self.url, headers=headers, content=body, extensions={"trace": self._trace}
            ) as response,
        ):
            return response, b"".join(self.limited(response.iter_bytes()))

    def limited(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        size = 0
        for chunk in chunks:
            self._time_left()
            if (size := size + len(chunk)) > self._max_bytes:
                raise RequestError("too_big")
            yield chunk

    def _on_request(self, request: httpx2.Request) -> None:
        previous, self.url = self.url, _checked(request.url)
        exposes_login = "Authorization" in request.headers and not is_loopback(self.url.host)
        if self.url.scheme == "http" and (previous.scheme == "https" or exposes_login):
            raise RequestError("no_tls")

    def _on_response(self, response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.SyncByteStream)
        response.stream = _LimitedStream(response.stream, self)
        if response.has_redirect_location or response.status_code == 401:
            response.headers.pop("Content-Encoding", None)  # httpx2 reads these bodies, and inflates them unlimited
        if response.has_redirect_location and response.request.method in WEBDAV_READS:
            response.status_code = 307  # after a 302 or 303, httpx2 would send a GET

    def _trace(self, event: str, details: Mapping[str, Any]) -> None:
        if event.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
            # In this order, so that a thread which timed out and was reported as not sent stops here.
            self.sent.set()
            self._time_left()

    def _time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return left


class _LimitedStream(httpx2.SyncByteStream):
    """Applies the size limit and the deadline to a body before it is decompressed."""

    def __init__(self, stream: httpx2.SyncByteStream, exchange: _Exchange) -> None:
        self._stream, self._exchange = stream, exchange

    def __iter__(self) -> Iterator[bytes]:
        return self._exchange.limited(self._stream)

    def close(self) -> None:
        self._stream.close()


class _PinnedTransport(httpx2.HTTPTransport):
    """Connects only to public addresses, and to the very address that it checked: a second look-up could differ."""

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        if not (address := public_address(host)):
            raise RequestError("not_public")
        url, extensions = request.url.copy_with(host=address), {**request.extensions, "sni_hostname": host}
        pinned = httpx2.Request(
            request.method, url, headers=request.headers, stream=request.stream, extensions=extensions
        )
        return super().handle_request(pinned)


def _fault(error: BaseException) -> Fault:
    if isinstance(error, RequestError):
        return error.fault
    if isinstance(error, TimeoutError | httpx2.TimeoutException):
        return "timeout"
    if isinstance(error, httpx2.TooManyRedirects):
        return "redirects"
    if isinstance(error, OSError | UnicodeError | httpx2.ConnectError | httpx2.ProxyError):
        return "bad_certificate" if _is_certificate_error(error) else "unreachable"
    return "broken"


def _is_certificate_error(error: BaseException | None) -> bool:
    while error and not isinstance(error, ssl.SSLCertVerificationError):
        error = error.__cause__ or error.__context__
    return error is not None


def _checked(address: str | httpx2.URL) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(address)
        if url.scheme in ("http", "https") and url.host and "%" not in url.host and 0 < (url.port or 80) < 65536:
            return url
    raise RequestError("bad_address")


@cache
def tls_context() -> ssl.SSLContext:
    """Shared, because reading the system's certificates is slow."""
    return httpx2.create_ssl_context()
