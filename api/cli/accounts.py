"""`gofer connect`, `gofer accounts` and `gofer disconnect`: a user's mail and calendar accounts."""

import os
import sys
import webbrowser
from contextlib import suppress
from typing import TYPE_CHECKING, Any

import click

from api.cli.startup import open_assistant, say, user_option
from gofer.catalogue import series
from gofer.errors import GoferError

if TYPE_CHECKING:
    from gofer.accounts.schemas import AccountGuide, ConnectedAccount, LoginWay
    from graph.accounts import Accounts


@click.command()
@click.argument("address", required=False)
@click.option("--provider", metavar="NAME", help="gmail, outlook, microsoft365, icloud, fastmail or other.")
@click.option("--method", type=click.Choice(["password", "oauth"]), help="How to log in, where there is a choice.")
@click.option("--use", "uses", type=click.Choice(["mail", "calendar"]), multiple=True, help="What to use it for.")
@click.option("--imap", metavar="HOST[:PORT]", help="The incoming server of another provider.")
@click.option("--smtp", metavar="HOST[:PORT]", help="The outgoing server of another provider.")
@click.option("--username", metavar="NAME", help="The login, if it is not the address.")
@click.option("--client-id", metavar="ID", help="Your OAuth client, in place of one that Gofer has.")
@click.option("--no-browser", is_flag=True, help="Sign in on another device, and paste the result here.")
@user_option
def connect(address: str | None, method: str | None, no_browser: bool, user: str, **given: Any) -> None:
    """Connect your mail, and your calendar with it. Gofer asks for what it needs, and tries the login."""
    with open_assistant() as (gofer, _):
        user, accounts = gofer.user_named(user), gofer.accounts
        has_servers = bool(given["imap"] or given["smtp"])
        chosen = given["provider"] or ("other" if has_servers else None)
        guide = accounts.guide(address or click.prompt(say("connect_address")), chosen, user=user)
        if guide.needs_servers and not chosen:
            keys = list(guide.providers)
            key = keys[_choose(say("connect_provider"), list(guide.providers.values()), len(keys))]
            guide = accounts.guide(guide.address, key, user=user)
        way = _way(guide, method or ("oauth" if given["client_id"] else None))
        for number, step in enumerate(way.steps, 1):
            click.echo(f"  {number}. {step}")
        given |= {"provider": guide.provider, "uses": given["uses"] or _uses(way)}
        if guide.needs_servers and not has_servers:
            given |= {name: _optional(f"connect_{name}") for name in ("imap", "smtp")}
            given["username"] = given["username"] or click.prompt(say("connect_username"), guide.address)
        if way.method == "password":
            account = accounts.connect(guide.address, user=user, password=_secret("connect_password"), **given)
        else:
            if way.wants and not given["client_id"]:
                given["client_id"] = click.prompt(say("connect_client_id"))
            if "client_secret" in way.wants or (given["client_id"] and not way.wants):
                given["client_secret"] = _secret("connect_client_secret")
            url = accounts.start_sign_in(guide.address, user=user, **given).url
            account = _sign_in(accounts, url, no_browser, user)
    click.echo(say("connected", address=account.address, uses=series(account.uses)))
    for use in set(given["uses"]) - set(account.uses):
        click.echo(say("connect_not_allowed", use=use))


@click.command("accounts")
@user_option
def list_accounts(user: str) -> None:
    """List your connected accounts. `gofer doctor --try` logs in to each."""
    with open_assistant() as (gofer, _):
        found = gofer.accounts.all(user=gofer.user_named(user))
    for account in found:
        state = account.trouble or series(account.in_use) or say("account_unused")
        click.echo(f"{account.address}  {account.provider_name}  {state}")
    if not found:
        click.echo(say("no_accounts"))


@click.command()
@click.argument("address")
@user_option
def disconnect(address: str, user: str) -> None:
    """Erase the login of a connected account."""
    with open_assistant() as (gofer, _):
        gofer.accounts.disconnect(address, user=gofer.user_named(user))
    click.echo(say("disconnected", address=address))


def _way(guide: "AccountGuide", method: str | None) -> "LoginWay":
    name, ways = guide.providers[guide.provider], [way for way in guide.ways if method in (None, way.method)]
    if not ways:
        raise GoferError(say("connect_no_way", provider=name))
    if not guide.needs_servers:
        click.echo(say("connect_at", address=guide.address, provider=name))
    titles = [say("connect_way", title=way.title, uses=series(way.uses)) for way in ways]
    return ways[_choose(say("connect_how"), titles, 1)] if len(ways) > 1 else ways[0]


def _choose(question: str, options: list[str], default: int) -> int:
    for number, option in enumerate(options, 1):
        click.echo(f"  {number}. {option}")
    return int(click.prompt(question, default, type=click.IntRange(1, len(options)))) - 1


def _uses(way: "LoginWay") -> list[str]:
    return [*way.uses] if len(way.uses) < 2 or click.confirm(say("connect_calendar"), default=True) else ["mail"]


def _optional(question: str) -> str | None:
    return click.prompt(say(question), "", show_default=False) or None


def _secret(question: str) -> str:
    """Never an option, which other users could read in the list of processes. From a pipe, it is the next line."""
    return str(click.prompt(say(question), "", show_default=False, hide_input=sys.stdin.isatty()))


def _sign_in(accounts: "Accounts", url: str, no_browser: bool, user: str) -> "ConnectedAccount":
    click.echo(say("connect_open", url=url))
    if not no_browser and _has_display() and webbrowser.open(url):
        click.echo(say("connect_waiting"))
        return accounts.wait_for_sign_in(user=user)
    with suppress(ImportError):
        import readline  # noqa: F401  (without it, a terminal may cut a line off at 1,024 characters)
    click.echo(say("connect_elsewhere"))
    redirect = _optional("connect_paste")
    return accounts.finish_sign_in(redirect, user=user) if redirect else accounts.wait_for_sign_in(user=user)


def _has_display() -> bool:
    """Without one, `webbrowser` would start a text browser, in which no provider's sign-in works."""
    if any(map(os.environ.get, ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY"))):
        return True
    return sys.platform in ("darwin", "win32") and "SSH_CONNECTION" not in os.environ
