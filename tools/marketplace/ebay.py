"""Requests to eBay's REST APIs: sites, OAuth tokens, and the wording of errors."""

import base64
import json
import time
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self
from urllib.parse import urlencode

import httpx2

from gofer.catalogue import Catalogue, series
from gofer.errors import Failure, ToolError
from gofer.fields import flattened, without_secrets
from gofer.http import client
from gofer.http.client import RequestError, Response, retry_after
from gofer.http.service import FORM
from gofer.settings import Settings

say = Catalogue(__file__)
HOSTS = {"production": "https://api.ebay.com", "sandbox": "https://api.sandbox.ebay.com"}
PUBLIC_SCOPE = "https://api.ebay.com/oauth/api_scope"
MARGIN_SECONDS = 60
MAX_BYTES = 5_000_000
KINDS: dict[int, Failure] = {403: "permission", 404: "not_found", 409: "conflict"}
FAULTS = {"server_error": "down", "broken": "broken", "too_big": "broken", "unreadable": "broken"}
NO_SUCH_OFFER, NO_WEIGHT = 25713, 25020
"""eBay's error ids. Both come with HTTP 400."""
_tokens: dict[tuple["Ebay", bool], tuple[str, float]] = {}
"""Access tokens with their expiry times, in memory only."""


class Site(NamedTuple):
    domain: str
    language: str
    currency: str
    sign: str


SITES = {
    "EBAY_US": Site("ebay.com", "en-US", "USD", "$"),
    "EBAY_CA": Site("ebay.ca", "en-CA", "CAD", "$"),
    "EBAY_AU": Site("ebay.com.au", "en-AU", "AUD", "$"),
    "EBAY_GB": Site("ebay.co.uk", "en-GB", "GBP", "£"),
    "EBAY_IE": Site("ebay.ie", "en-IE", "EUR", "€"),
    "EBAY_DE": Site("ebay.de", "de-DE", "EUR", "€"),
    "EBAY_AT": Site("ebay.at", "de-AT", "EUR", "€"),
    "EBAY_CH": Site("ebay.ch", "de-CH", "CHF", "CHF"),
    "EBAY_FR": Site("ebay.fr", "fr-FR", "EUR", "€"),
    "EBAY_IT": Site("ebay.it", "it-IT", "EUR", "€"),
    "EBAY_ES": Site("ebay.es", "es-ES", "EUR", "€"),
    "EBAY_NL": Site("ebay.nl", "nl-NL", "EUR", "€"),
    "EBAY_PL": Site("ebay.pl", "pl-PL", "PLN", "PLN"),
}


def site_of(marketplace: str) -> Site:
    if marketplace not in SITES:
        raise ToolError(say("unknown_site", site=marketplace, sites=series(list(SITES))), "not_set_up")
    return SITES[marketplace]


class UnconfirmedError(ToolError):
    """eBay may have carried out the request. The caller must check before reporting a failure."""


@dataclass(frozen=True)
class Ebay:
    url: str = field(repr=False)
    environment: str
    marketplace: str
    timeout: float
    client_id: str
    client_secret: str = field(repr=False)
    refresh_token: str = field(repr=False)

    @classmethod
    def of(cls, settings: Settings) -> Self:
        assert settings.ebay_client_id, "the gate has checked the settings"
        assert settings.ebay_client_secret
        assert settings.ebay_refresh_token
        return cls(
            (settings.ebay_url or HOSTS[settings.ebay_environment]).rstrip("/"),
            settings.ebay_environment,
            settings.ebay_marketplace,
            settings.service_timeout,
            settings.ebay_client_id,
            settings.ebay_client_secret.get_secret_value(),
            settings.ebay_refresh_token.get_secret_value(),
        )

    def request(self, method: str, path: str, body: object = None, *, as_seller: bool = True) -> dict[str, Any]:
        """Sends a request. After a 401, which means that nothing was done, it retries once with a new token."""
        language = site_of(self.marketplace).language
        headers = {"Content-Type": "application/json", "Content-Language": language, "Accept-Language": language}
        content = None if body is None else json.dumps(body).encode()
        for renew in (False, True):
            token = self._token(as_seller=as_seller, renew=renew)
            response = self._send(
                method, path, {**headers, "Authorization": f"Bearer {token}"}, content, has_effect=method != "GET"
            )
            if response.status != 401:
                return self._read(response, token)
        raise self._bad_credentials(response)

    def try_login(self) -> None:
        self._token(as_seller=True, renew=True)

    def _token(self, *, as_seller: bool, renew: bool) -> str:
        token, expires = _tokens.get((self, as_seller), ("", 0.0))
        if renew or time.time() >= expires:
            token, seconds = self._new_token(as_seller=as_seller)
            _tokens[self, as_seller] = token, time.time() + seconds - MARGIN_SECONDS
        return token

    def _new_token(self, *, as_seller: bool) -> tuple[str, int]:
        seller = {"grant_type": "refresh_token", "refresh_token": self.refresh_token}
        grant = seller if as_seller else {"grant_type": "client_credentials", "scope": PUBLIC_SCOPE}
        auth = httpx2.BasicAuth(self.client_id, self.client_secret)
        response = self._send("POST", "/identity/v1/oauth2/token", FORM, urlencode(grant).encode(), auth)
        if response.status in (400, 401, 403):
            raise self._bad_credentials(response)
        login = base64.b64encode(f"{self.client_id}:{self.client_secret}".encode()).decode()  # to hide it in errors
        match self._read(response, login):
            case {"access_token": str(token), "expires_in": int(seconds)} if token.isascii() and token.isprintable():
                return token, seconds
        raise self._worded(response.error("unreadable"))

    def _send(
        self,
        method: str,
        path: str,
        headers: dict[str, str],
        body: bytes | None,
        auth: httpx2.Auth | None = None,
        *,
        has_effect: bool = False,
    ) -> Response:
        try:
            return client.request(
                self.url + path,
                self.timeout,
                method=method,
                headers=headers,
                body=body,
                auth=auth,
                has_effect=has_effect,
                max_bytes=MAX_BYTES,
            )
        except RequestError as error:
            raise self._worded(error) from None

    def _worded(self, error: RequestError) -> ToolError:
        error_type = UnconfirmedError if error.uncertain else ToolError
        if error.fault == "timeout":
            message = say("slow", seconds=self.timeout)
            return error_type(message, "timeout", url=error.host, timeout_seconds=self.timeout)
        key, details = FAULTS.get(error.fault, "unreachable"), {"status_code": error.status} if error.status else {}
        message = say(key, status=error.status, host=error.host, fault=error.fault.replace("_", " "))
        return error_type(message, "connection", url=error.host, **details)

    def _read(self, response: Response, token: str) -> dict[str, Any]:
        status, data = response.status, _json(response.body)
        details: dict[str, Any] = {"status_code": status, "url": response.host}
        if status == 429:
            if (wait := retry_after(response.headers)) is not None:
                details["retry_after_seconds"] = wait
            raise ToolError(say("busy"), "rate_limited", **details)
        if status >= 300:
            errors = _errors(data or {})
            cause = " ".join(str(one.get("longMessage") or one.get("message") or "") for one in errors).strip()
            cause, ids = cause or say("status", status=status), [one.get("errorId") for one in errors]
            cause = without_secrets(cause, (token, self.client_secret, self.refresh_token), "...")
            advice = f" {say('needs_weight')}" if NO_WEIGHT in ids else ""
            kind = "not_found" if NO_SUCH_OFFER in ids else KINDS.get(status, "validation")
            raise ToolError(say("refused", cause=shorten(cause, 600)) + advice, kind, **details)
        if data is None:
            raise self._worded(response.error("unreadable"))
        return data

    def _bad_credentials(self, response: Response) -> ToolError:
        cause = say("bad_credentials", environment=self.environment)
        return ToolError(cause, "permission", status_code=response.status, url=response.host)


def shorten(text: str, limit: int = 100) -> str:
    """Text from eBay on one line, cut to `limit`."""
    return flattened(text)[:limit]


def _json(body: bytes) -> dict[str, Any] | None:
    with suppress(ValueError, RecursionError):
        data = json.loads(body or b"{}")
        return data if isinstance(data, dict) else None
    return None


def _errors(data: dict[str, Any]) -> list[dict[str, Any]]:
    errors = data.get("errors")
    return [error for error in errors if isinstance(error, dict)] if isinstance(errors, list) else []
