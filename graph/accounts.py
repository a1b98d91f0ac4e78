"""Connects, lists, tries and disconnects a user's accounts."""

from concurrent.futures import Future
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import timedelta
from functools import partial
from typing import Any

from limits import RateLimitItemPerHour
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from pydantic import ValidationError

from gofer.accounts import guide, lookup, oauth
from gofer.accounts.errors import RevokedError, say
from gofer.accounts.providers import provider_of
from gofer.accounts.redirect import RedirectListener
from gofer.accounts.schemas import AccountGuide, AccountRequest, ConnectedAccount, ConnectionCheck, SignIn
from gofer.actions.tool import Context
from gofer.errors import GoferError, NotFoundError, ToolError
from gofer.fields import cause, fault_path
from gofer.services import Services
from gofer.store.accounts import Account
from graph import connection_checks
from graph.arguments import checked
from tools.calendar.sources import drop_disconnected

MAX_ACCOUNTS = 10
ATTEMPTS = RateLimitItemPerHour(30)
"""For each user, in one process."""


@dataclass
class _PendingSignIn:
    listener: RedirectListener
    outcome: Future[ConnectedAccount] = field(default_factory=Future)


class Accounts:
    """Users' accounts at mail and calendar providers. Nothing that it returns holds a password or a token."""

    def __init__(self, services: Services) -> None:
        self._services, self._waiting = services, dict[str, _PendingSignIn]()
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def all(self, *, user: str = "me") -> list[ConnectedAccount]:
        """The last connected comes first."""
        with self._context(user) as context:
            return [describe_account(account, context) for account in context.records.accounts.all()]

    def guide(self, address: str, provider: str | None = None, *, user: str = "me") -> AccountGuide:
        """Says which provider has the address, and what connecting it takes. It contacts nobody."""
        request = _checked_request(address=address, provider=provider)
        with self._context(user) as context:
            return guide.guide(request.address, request.provider, context)

    def connect(self, address: str, *, user: str = "me", **given: Any) -> ConnectedAccount:
        """Tries a password on each server, and stores the account if all take it. `given` is as in AccountRequest."""
        with self._context(user) as context:
            account = guide.account_for(_checked_request(address=address, **given), "password", context)
            self._admit(account, context)
            return _check_and_store(account, context)

    def start_sign_in(self, address: str, *, user: str = "me", **given: Any) -> SignIn:
        """Begins an OAuth sign-in in place of any other. The browser's redirect ends it, or `finish_sign_in` does."""
        with self._context(user) as context:
            account = guide.account_for(_checked_request(address=address, **given), "oauth", context)
            self._admit(account, context)
            listener = RedirectListener(partial(self._redirected, user))
            listener.start(oauth.SIGN_IN_LIFE.total_seconds())
            earlier, self._waiting[user] = self._waiting.get(user), _PendingSignIn(listener)
            if earlier:
                earlier.listener.stop()
            return oauth.start(account, listener.port, context)

    def finish_sign_in(self, redirect: str, *, user: str = "me") -> ConnectedAccount:
        """`redirect` is the address that the provider sent the browser to."""
        waiting = self._waiting.get(user)
        with self._context(user) as context:
            pending = oauth.claim(redirect, context)
            outcome = waiting.outcome if waiting and not waiting.outcome.done() else Future[ConnectedAccount]()
            try:
                outcome.set_result(_check_and_store(oauth.redeem(pending, redirect, context), context))
            except Exception as error:
                outcome.set_exception(error)
        if waiting:
            waiting.listener.stop()
        return outcome.result()

    def wait_for_sign_in(self, *, user: str = "me") -> ConnectedAccount:
        """Blocks until the sign-in that this process began has ended."""
        if waiting := self._waiting.get(user):
            waiting.listener.wait()
        if not (waiting and waiting.outcome.done()):
            raise GoferError(say("no_sign_in"))
        return waiting.outcome.result()

    def try_out(self, address: str, *, user: str = "me") -> list[ConnectionCheck]:
        """Logs in to each of the account's servers, and sends nothing to anyone."""
        with self._context(user) as context:
            account = _connected(address, context)
            self._admit(account, context)
            return list(connection_checks.of_account(account, context))

    def disconnect(self, address: str, *, user: str = "me") -> None:
        """Erases the login, and what Gofer has stored of the account's mail and calendar. The provider is not told."""
        with self._context(user) as context:
            records, account = context.records, _connected(address, context)
            with records.transaction():
                if "mail" in describe_account(account, context).in_use:
                    records.arrivals.drop_before(context.now + timedelta(days=1))
                records.accounts.remove(account.address)
                records.authorisations.clear()
                drop_disconnected(context)
            records.shred()

    def close(self) -> None:
        for waiting in self._waiting.values():
            waiting.listener.stop()

    def _admit(self, account: Account, context: Context) -> None:
        if len({account.address, *(one.address for one in context.records.accounts.all())}) > MAX_ACCOUNTS:
            raise GoferError(say("too_many_accounts", limit=MAX_ACCOUNTS))
        if not self._limiter.hit(ATTEMPTS, context.records.user):
            raise ToolError(say("too_many_attempts", limit=ATTEMPTS.amount), "rate_limited")

    def _redirected(self, user: str, path: str) -> tuple[int, str]:
        try:
            return 200, say("redirected", address=self.finish_sign_in(path, user=user).address)
        except GoferError as error:
            return 400, str(error)

    def _context(self, user: str) -> AbstractContextManager[Context]:
        return self._services.context(checked("user", user))


def describe_account(account: Account, context: lookup.Context) -> ConnectedAccount:
    used = {use: context.records.accounts.used_for(use) for use in account.uses}
    name = provider_of(account.provider, context.settings).name
    return ConnectedAccount(
        id=account.id,
        address=account.address,
        provider=account.provider,
        provider_name=name,
        method="oauth" if account.login.client_id else "password",
        uses=account.uses,
        in_use=[use for use, one in used.items() if one and one.id == account.id],
        connected_at=account.connected_at,
        trouble=str(RevokedError(account.address, name)) if account.revoked else None,
    )


def _check_and_store(account: Account, context: Context) -> ConnectedAccount:
    if trouble := next((one.trouble for one in connection_checks.of_account(account, context) if one.trouble), None):
        raise GoferError(say("not_connected", address=account.address, trouble=trouble))
    with context.records.transaction():
        context.records.accounts.add(account)
        drop_disconnected(context)
        context.records.watches.wake(context.now)
    return describe_account(account, context)


def _connected(address: str, context: Context) -> Account:
    if not (account := guide.connected(address.strip(), context)):
        raise NotFoundError(say("no_such_account", address=address))
    return account


def _checked_request(**given: Any) -> AccountRequest:
    try:
        return AccountRequest.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise GoferError(say("bad_request", field=fault_path(fault).replace("_", " "), cause=cause(fault))) from None
