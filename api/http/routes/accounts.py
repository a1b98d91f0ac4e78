"""Routes for connecting mail and calendar accounts."""

from typing import Annotated

from fastapi import Query
from pydantic import Field, SecretStr

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import Page
from api.http.parameters import Body
from gofer.accounts.schemas import AccountGuide, AccountRequest, ConnectedAccount, ConnectionCheck, SignIn
from gofer.fields import Address

router = guarded_router("accounts")


class Named(Body):
    address: Address


class Redirect(Body):
    redirect: Annotated[SecretStr, Field(max_length=20_000)]
    """The address that the provider sent the browser to."""


@router.get("/accounts")
def list_accounts(gofer: Gofer, user: User) -> Page[ConnectedAccount]:
    return Page(items=gofer.accounts.all(user=user), next=None)


@router.get("/accounts/guide")
def guide_to_account(
    address: Address, gofer: Gofer, user: User, provider: Annotated[str, Query(max_length=100)] = ""
) -> AccountGuide:
    """Which provider has the address, and what connecting it takes."""
    return gofer.accounts.guide(address, provider or None, user=user)


@router.post("/accounts")
def connect_account(request: AccountRequest, gofer: Gofer, user: User) -> ConnectedAccount:
    """Tries the password on each server, and stores the account only if all take it."""
    return gofer.accounts.connect(**dict(request), user=user)


@router.post("/accounts/sign-in")
def start_account_sign_in(request: AccountRequest, gofer: Gofer, user: User) -> SignIn:
    """Begins an OAuth sign-in. A browser on Gofer's own machine ends it by following the redirect."""
    return gofer.accounts.start_sign_in(**dict(request), user=user)


@router.post("/accounts/sign-in/redirect")
def finish_account_sign_in(body: Redirect, gofer: Gofer, user: User) -> ConnectedAccount:
    """Ends the sign-in, for a browser on another machine."""
    return gofer.accounts.finish_sign_in(body.redirect.get_secret_value(), user=user)


@router.post("/accounts/trial")
def try_account(body: Named, gofer: Gofer, user: User) -> Page[ConnectionCheck]:
    """Logs in to each of the account's servers, and sends nothing to anyone."""
    return Page(items=gofer.accounts.try_out(body.address, user=user), next=None)


@router.delete("/accounts", status_code=204)
def disconnect_account(address: Address, gofer: Gofer, user: User) -> None:
    gofer.accounts.disconnect(address, user=user)
