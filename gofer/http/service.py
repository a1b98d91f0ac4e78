"""A web service that a setting names, such as Twilio or Slack: sends its requests and words its errors."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlencode, urlsplit

import httpx2
from pydantic import ValidationError

from gofer.catalogue import Catalogue
from gofer.errors import Failure, GoferError, ToolError
from gofer.http import client
from gofer.http.client import RequestError, Response, retry_after
from gofer.settings import variable

say = Catalogue(__file__)

T = TypeVar("T")

MAX_BYTES = 2_000_000
FORM = {"Content-Type": "application/x-www-form-urlencoded", "Accept": "application/json"}
STATUSES: dict[int, Failure] = {401: "permission", 403: "permission", 404: "not_found", 410: "not_found"}
FAULTS: dict[str, Failure] = {
    "timeout": "timeout",
    "bad_address": "validation",
    "too_big": "validation",
    "unreadable": "validation",
    "no_tls": "permission",
    "bad_certificate": "permission",
}


@dataclass(frozen=True)
class Service:
    name: str
    setting: str
    """The name of the setting that holds its URL."""
    timeout: float
    has_effect: bool = False
    blocks_programs: bool = False
    """Its 429 may mean a lasting refusal, so that is left to the caller too."""

    def request(
        self, url: str, headers: Mapping[str, str], body: bytes | None = None, auth: httpx2.Auth | None = None
    ) -> Response:
        """Sends a GET, or with a body a POST. Returns a success, or a 4xx for the caller to word."""
        method = "GET" if body is None else "POST"
        try:
            response = client.request(
                url,
                self.timeout,
                method=method,
                headers=headers,
                body=body,
                auth=auth,
                has_effect=self.has_effect,
                max_bytes=MAX_BYTES,
            )
        except RequestError as error:
            raise self._worded(error) from None
        if response.status == 429 and (retry_after(response.headers) or not self.blocks_programs):
            raise self.busy(retry_after(response.headers), status_code=response.status, url=response.host)
        if 300 <= response.status < 400:
            raise self.refusal(response, say("moved", setting=variable(self.setting)))
        return response

    def refusal(self, response: Response, cause: str = "") -> ToolError:
        cause = cause or say("check", setting=variable(self.setting))
        message = say("refused", service=self.name, status=response.status, cause=cause)
        return ToolError(
            message, STATUSES.get(response.status, "validation"), status_code=response.status, url=response.host
        )

    def parse(self, response: Response, validate_json: Callable[[bytes], T]) -> T:
        try:
            return validate_json(response.body)
        except ValidationError:
            raise self.unreadable(response) from None

    def unreadable(self, response: Response) -> GoferError:
        return self._worded(response.error("unreadable"))

    def busy(self, seconds: int | None, **details: object) -> ToolError:
        if seconds is None:
            return ToolError(say("busy", service=self.name), "rate_limited", **details)
        message = say("busy_for", service=self.name, count=seconds)
        return ToolError(message, "rate_limited", retry_after_seconds=seconds, **details)

    def _worded(self, error: RequestError) -> GoferError:
        facts = {"service": self.name, "host": error.host, "seconds": self.timeout, "setting": variable(self.setting)}
        details: dict[str, object] = {"status_code": error.status} if error.status else {}
        if error.fault == "timeout":
            details["timeout_seconds"] = self.timeout
        key = "broken" if error.uncertain and not details else error.fault
        message = say(key, status=error.status, **facts)
        if self.has_effect and not error.uncertain and not error.status:
            message += f" {say('nothing_sent')}"
        return error.step_error(message, FAULTS.get(error.fault, "connection"), url=error.host, **details)


def endpoint(base: str, path: str, query: Mapping[str, str] | None = None) -> str:
    """Joins a base URL and a path. Keeps the base's query, which may hold an API key."""
    parts = urlsplit(base)
    queries = "&".join(filter(None, [parts.query, urlencode(query or {})]))
    return parts._replace(path=parts.path.rstrip("/").removesuffix(path) + path, query=queries).geturl()
