"""Gets and refreshes OAuth tokens. oauthlib writes the requests and reads the answers, and gofer.http sends them."""

import json
import secrets
from collections.abc import Iterator
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import SecretStr

from gofer.accounts.errors import AccountError, RevokedError, say
from gofer.accounts.lookup import Context
from gofer.accounts.providers import provider_of
from gofer.accounts.schemas import SignIn
from gofer.catalogue import series
from gofer.errors import GoferError
from gofer.fields import excerpt, without_secrets
from gofer.http import client
from gofer.http.service import FORM, endpoint
from gofer.settings import Provider
from gofer.store.accounts import Account, Authorisation

EARLY = 60
"""How many seconds before it expires an access token is replaced."""
USUAL_LIFE = 3600
MAX_BYTES = 100_000
SIGN_IN_LIFE = timedelta(minutes=15)
VERIFIER_LENGTH = 96


class GrantRefusedError(AccountError):
    """The code or the refresh token is no longer valid."""


def start(account: Account, port: int, context: Context) -> SignIn:
    """Stores a pending sign-in with its state and its PKCE verifier. The redirect goes to `port` on loopback."""
    provider, oauth = provider_of(account.provider, context.settings), _client(account)
    verifier, state = oauth.create_code_verifier(VERIFIER_LENGTH), secrets.token_urlsafe(32)
    redirect, expires_at = f"http://{provider.redirect_host}:{port}/", context.now + SIGN_IN_LIFE
    request = oauth.prepare_request_uri(
        "https://provider.invalid",  # oauthlib refuses plain http even on loopback, so only its query is used
        redirect_uri=redirect,
        scope=[scope for use in account.uses for scope in _scopes(use, provider)],
        state=state,
        code_challenge=oauth.create_code_challenge(verifier, "S256"),
        code_challenge_method="S256",
        login_hint=account.address,
    )
    url = endpoint(_secure(provider.authorize_url, provider), "", provider.authorize_with | _query(request))
    pending = Authorisation(
        state=state, verifier=verifier, redirect_uri=redirect, expires_at=expires_at, account=account
    )
    with context.records.transaction():
        context.records.authorisations.put(pending)
    return SignIn(url=url, expires_at=expires_at)


def claim(redirect: str, context: Context) -> Authorisation:
    """Takes the user's pending sign-in out of the store. A redirect with another state leaves it there."""
    with context.records.transaction():
        pending = context.records.authorisations.get()
        if not pending or pending.expires_at <= context.now:
            raise GoferError(say("no_sign_in"))
        state = _query(redirect).get("state", "").encode(errors="replace")
        if not secrets.compare_digest(state, pending.state.encode()):
            raise GoferError(say("other_sign_in"))
        context.records.authorisations.clear()
    return pending


def redeem(pending: Authorisation, redirect: str, context: Context) -> Account:
    """Trades the redirect's code for tokens. The account keeps only the uses that the user allowed."""
    account, answer = pending.account, _query(redirect)
    provider = provider_of(account.provider, context.settings)
    if "code" not in answer:
        words = answer.get("error_description") or answer.get("error", "")
        raise GoferError(say("sign_in_denied", provider=provider.name, answer=excerpt(words, 300)))
    body = _client(account).prepare_request_body(
        answer["code"],
        pending.redirect_uri,
        code_verifier=pending.verifier.get_secret_value(),
        client_secret=_plain(account.login.client_secret),
    )
    granted, asked = _request_tokens(body, account, provider, context), account.uses
    if not account.login.refresh_token:
        raise GoferError(say("no_refresh_token", provider=provider.name))
    if granted and provider.calendar_scopes:  # with one use there is no choice, and providers respell scopes
        account.uses = [use for use in asked if set(_scopes(use, provider)) <= {*granted, "offline_access"}]
    if not account.uses:
        raise GoferError(say("nothing_allowed", uses=series(asked)))
    return account


def access_token(account: Account, context: Context, *, refresh: bool = False) -> str:
    """A token that has not expired. `refresh` gets a new one regardless, after a server has refused the last."""
    accounts, provider = context.records.accounts, provider_of(account.provider, context.settings)
    stored = accounts.get(account.id) or account
    account.login, account.revoked = stored.login, stored.revoked
    is_fresh = account.login.access_token and account.login.expires_at - EARLY > context.now.timestamp()
    if not account.revoked and (refresh or not is_fresh):
        used = account.login.refresh_token
        body = _client(account).prepare_refresh_body(refresh_token=_plain(used), **_credentials(account))
        try:
            _request_tokens(body, account, provider, context)
        except GrantRefusedError:
            account.revoked = True
        with context.records.transaction():
            if account.revoked and (stored := accounts.get(account.id) or account).login.refresh_token != used:
                account.login, account.revoked = stored.login, stored.revoked  # another process refreshed first
            accounts.update_login(account)
    if account.revoked:
        raise RevokedError(account.address, provider.name)
    return _plain(account.login.access_token) or ""


def tokens_to_try(account: Account | None, context: Context) -> Iterator[str | None]:
    """The current token and then a new one, since a server may end a token early. For a password, only None."""
    if not (account and account.login.client_id):
        yield None
        return
    yield access_token(account, context)
    yield access_token(account, context, refresh=True)


def _request_tokens(body: str, account: Account, provider: Provider, context: Context) -> list[str] | None:
    """Puts the new tokens in the account's login. Returns the scopes granted, if the provider names them."""
    from oauthlib.oauth2 import OAuth2Error

    url, timeout = _secure(provider.token_url, provider), context.settings.service_timeout
    try:
        response = client.request(url, timeout, method="POST", headers=FORM, body=body.encode(), max_bytes=MAX_BYTES)
        if response.status == 429:
            raise AccountError(say("token_busy", provider=provider.name), "rate_limited")
        tokens = _client(account).parse_request_body_response(json.dumps(dict(json.loads(response.body))))
        life, access = float(tokens.get("expires_in") or USUAL_LIFE), tokens["access_token"]
        if not (isinstance(access, str) and access.isascii() and access.isprintable()):
            raise ValueError
    except client.RequestError as error:
        cause = say("token_unreachable", provider=provider.name, cause=error)
        raise AccountError(cause, "timeout" if error.fault == "timeout" else "connection") from None
    except OAuth2Error as error:
        raise _refusal(str(error.error), str(error.description), account, provider) from None
    except (ValueError, TypeError):
        raise AccountError(say("token_unreadable", provider=provider.name)) from None
    account.login.access_token, account.login.expires_at = SecretStr(access), context.now.timestamp() + life
    if renewed := tokens.get("refresh_token"):
        account.login.refresh_token = SecretStr(str(renewed))
    return list(tokens.scopes) if tokens.get("scope") else None


def _refusal(code: str, description: str, account: Account, provider: Provider) -> AccountError:
    answer = " ".join(f"{code}: {description}".split()).rstrip(":")
    answer = without_secrets(answer, map(_plain, (account.login.client_secret, account.login.refresh_token)))
    if code in ("invalid_grant", "interaction_required"):
        return GrantRefusedError(say("grant_refused", provider=provider.name), "permission", answer=answer[:300])
    return AccountError(say("client_refused", provider=provider.name), "permission", answer=answer[:300])


def _scopes(use: str, provider: Provider) -> list[str]:
    return provider.mail_scopes if use == "mail" else provider.calendar_scopes


def _query(url: str) -> dict[str, str]:
    return dict(parse_qsl(url.strip().partition("#")[0].partition("?")[2]))


def _secure(url: str | None, provider: Provider) -> str:
    if not (url and (url.startswith("https://") or client.is_loopback(urlsplit(url).hostname or ""))):
        raise AccountError(say("insecure_provider", provider=provider.name), "not_set_up")
    return url


def _client(account: Account) -> Any:
    from oauthlib.oauth2 import WebApplicationClient

    return WebApplicationClient(account.login.client_id or "")


def _credentials(account: Account) -> dict[str, str | None]:
    return {"client_id": account.login.client_id, "client_secret": _plain(account.login.client_secret)}


def _plain(secret: SecretStr | None) -> str | None:
    return secret.get_secret_value() if secret else None
