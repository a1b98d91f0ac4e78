"""`gofer serve`, `gofer token` and `gofer mcp`: the servers, and the tokens for the HTTP one."""

import errno
import gc
import socket
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from datetime import timedelta
from ipaddress import ip_address
from typing import TYPE_CHECKING

import click

from api.cli.startup import open_assistant, say, user_option
from gofer.errors import GoferError

if TYPE_CHECKING:
    from gofer import Assistant


LINK_LIFETIME = timedelta(days=1)
USUAL_PORT = 8000
COLLECT_AFTER = 20_000
"""New objects between garbage collections. At the usual 700, every turn would have several."""
LAST_ADDRESS = "address"
"""The file in the home in which `gofer serve` leaves its address, for `gofer token --link`."""


@click.command()
@click.argument("user")
@click.option("--name", default="unnamed", help="What the token is for.")
@click.option(
    "--link",
    metavar="[URL]",
    is_flag=False,
    flag_value="",
    help="Print a link that signs USER in to the web page at URL, once, within a day.  "
    "[default URL: public_url, or where gofer serve last listened]",
)
@click.option("--list", "listing", is_flag=True, help="List USER's tokens instead.")
@click.option("--revoke", metavar="ID", help="Revoke one of them instead, and whatever was signed in with it.")
def token(user: str, name: str, link: str | None, listing: bool, revoke: str | None) -> None:
    """Print a new bearer token for USER.

    The user of the terminal chat is called "me". A token is shown only once: Gofer keeps just its digest.
    """
    with open_assistant() as (gofer, _):
        user = gofer.user_named(user)
        if revoke is not None:
            gofer.revoke_token(revoke, user=user)
            click.echo(say("revoked", id=revoke))
        elif listing:
            zone = gofer.now(user=user).tzinfo
            for one in gofer.tokens(user=user):
                click.echo(f"{one.id}  {one.created_at.astimezone(zone):%Y-%m-%d %H:%M}  {one.name}")
        elif link is None:
            click.echo(gofer.issue_token(user=user, name=name))
        else:
            click.echo(sign_in_link(gofer, user, link or _page_address(gofer)))


def _page_address(gofer: "Assistant") -> str:
    if gofer.settings.public_url:
        return gofer.settings.public_url
    with suppress(OSError, ValueError):
        if url := (gofer.settings.home / LAST_ADDRESS).read_text(encoding="utf-8").strip():
            return url
    click.echo(say("address_guessed", port=USUAL_PORT), err=True)
    return _url("127.0.0.1", USUAL_PORT)


def sign_in_link(gofer: "Assistant", user: str, url: str) -> str:
    """Returns a one-time link. Its token is in the fragment, which a browser sends to no server."""
    secret = gofer.issue_token(user=user, name=say("link_name"), lifetime=LINK_LIFETIME, link=True)
    return f"{url.rstrip('/')}/#token={secret}"


@click.command(short_help="Serve the web page and the HTTP API.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", default=USUAL_PORT, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one."
)
def serve(host: str, port: int) -> None:
    """Serve the web page and the HTTP API, run the rules and answer Telegram, until Ctrl-C."""
    import asyncio

    from api.cli import relay

    fingerprint = relay.fingerprint()
    with _listen(host, port) as listener, open_assistant() as (gofer, download), ExitStack() as relaying:
        import uvicorn

        from api.http import create_app

        with download:
            gofer.warm_up()
        address, port = listener.getsockname()[:2]
        sign_in = say("sign_in", link=sign_in_link(gofer, gofer.settings.owner, _url(address, port)))

        with suppress(OSError):  # only a later link's default address depends on it
            (gofer.settings.home / LAST_ADDRESS).write_text(_url(address, port), encoding="utf-8")
        app = create_app(gofer)
        app.state.listening = (address, port)

        class Server(uvicorn.Server):
            async def startup(self, sockets: list[socket.socket] | None = None) -> None:
                """Prints the address only after uvicorn has installed its Ctrl-C handler."""
                await super().startup(sockets)
                click.echo(f"{announcement(address, port)}\n{sign_in}", err=True)

            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                app.state.changes.close()
                # Here, because after a SIGTERM uvicorn ends the process without returning.
                await asyncio.gather(asyncio.to_thread(relaying.close), super().shutdown(sockets))

        gc.freeze()  # all that is loaded by now stays, so no collection needs to look through it
        gc.set_threshold(COLLECT_AFTER)
        relaying.enter_context(relay.answering(gofer, fingerprint))
        with suppress(KeyboardInterrupt), gofer.ticking(), _telegram(gofer):
            Server(uvicorn.Config(app, log_config=None, access_log=False)).run([listener])


def _telegram(gofer: "Assistant") -> AbstractContextManager[None]:
    if not gofer.settings.telegram_token:
        return nullcontext()
    from api.telegram.poller import Poller

    return Poller(gofer, report=lambda state: click.echo(state, err=True)).running()


def announcement(address: str, port: int) -> str:
    warning = [] if ip_address(address).is_loopback else [say("exposed", address=address)]
    return "\n".join([*warning, say("serving", url=_url(address, port))])


def _url(address: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    """Binds the socket here, because uvicorn would only log a failure and exit."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # TypeError is how a host name that cannot be encoded is refused
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise GoferError(say("port_busy", host=host, port=port)) from None
        raise GoferError(say("cannot_listen", host=host, port=port, cause=error)) from None
    # asyncio does this only for sockets of its own, and without it each reply waits for a delayed ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@click.command("mcp")
@user_option
def mcp_command(user: str) -> None:
    """Offer tasks, calendar and memory to an MCP client.

    The client starts this command, and talks to it on standard input and output. What needs approval waits in
    `gofer inbox`: the client cannot approve it.
    """
    import asyncio

    from api.cli.logs import start_log
    from gofer.settings import load_settings

    start_log(load_settings())
    from api.mcp.server import serve

    asyncio.run(serve(user))
