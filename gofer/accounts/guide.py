"""Tells a user what connecting an address takes, and turns what they give into an account."""

from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import idna

from gofer.accounts.endpoint import PORTS
from gofer.accounts.errors import say
from gofer.accounts.lookup import Context
from gofer.accounts.providers import GOOGLE, MICROSOFT, OTHER, for_address, providers
from gofer.accounts.schemas import AccountGuide, AccountRequest, LoginMethod, LoginWay
from gofer.catalogue import series
from gofer.errors import GoferError
from gofer.schemas import AccountUse
from gofer.settings import Provider
from gofer.store.accounts import Account, Login, Servers

USES: tuple[AccountUse, ...] = ("mail", "calendar")


def guide(address: str, chosen: str | None, context: Context) -> AccountGuide:
    """Without `chosen`, the provider is that of the last connection, or else the one that has the domain."""
    known, earlier = providers(context.settings), connected(address, context)
    last = earlier.provider if earlier and earlier.provider in known else None
    key = chosen or last or for_address(address, context.settings)
    if key not in known:
        raise GoferError(say("no_such_provider", name=key, names=series(list(known), "or")))
    provider, ways = known[key], []
    if provider.takes_password:
        uses = _uses(mail=key == OTHER or bool(provider.smtp or provider.imap), calendar=bool(provider.caldav))
        steps = _steps("password", key)
        ways.append(LoginWay(method="password", title=say("way_password"), steps=steps, uses=uses))
    if provider.authorize_url and provider.token_url:
        uses = _uses(mail=bool(provider.smtp or provider.imap), calendar=key == GOOGLE)
        steps, wants = _steps("client", key), ["client_id"] if key in MICROSOFT else ["client_id", "client_secret"]
        if _known_client(address, key, context).client_id:
            steps, wants = [], []
        ways.append(LoginWay(method="oauth", title=say("way_oauth"), steps=steps, uses=uses, wants=wants))
    if earlier and earlier.login.client_id:
        ways.reverse()
    names = {key: one.name for key, one in known.items()}
    return AccountGuide(address=address, provider=key, needs_servers=key == OTHER, ways=ways, providers=names)


def connected(address: str, context: Context) -> Account | None:
    return next((one for one in context.records.accounts.all() if one.address.lower() == address.lower()), None)


def account_for(request: AccountRequest, method: LoginMethod, context: Context) -> Account:
    """The account as it would be stored. Raises GoferError if the request lacks something."""
    found = guide(request.address, request.provider, context)
    key, provider = found.provider, providers(context.settings)[found.provider]
    if not (way := next((way for way in found.ways if way.method == method), None)):
        raise GoferError(say(f"no_{method}_way", provider=provider.name))
    uses = [use for use in USES if use in (way.uses if request.uses is None else request.uses)]
    if not uses:
        raise GoferError(say("no_use"))
    if unfit := [use for use in uses if use not in way.uses]:
        raise GoferError(say(f"no_{unfit[0]}_this_way", provider=provider.name))
    earlier = connected(request.address, context)
    return Account(
        address=earlier.address if earlier else request.address,
        provider=key,
        connected_at=context.now,
        uses=uses,
        servers=_servers(request, key, provider),
        login=_password(request, key) if method == "password" else _client(request, key, context),
    )


def _steps(need: str, key: str) -> list[str]:
    try:
        return say(f"{need}_{'microsoft' if key in MICROSOFT else key}").splitlines()
    except KeyError:
        return say(f"{need}_custom").splitlines()


def _uses(**offered: bool) -> list[AccountUse]:
    return [use for use in USES if offered[use]]


def _password(request: AccountRequest, key: str) -> Login:
    password = request.password.get_secret_value() if request.password else ""
    if key == GOOGLE:
        password = "".join(password.split())  # Google shows it in groups, with no-break spaces between them
    if not (password and password.isprintable()):
        raise GoferError(say("no_password"))
    return Login(username=request.username or request.address, password=password)


def _client(request: AccountRequest, key: str, context: Context) -> Login:
    login = _known_client(request.address, key, context)
    if request.client_id:
        secret = request.client_secret.get_secret_value().strip() if request.client_secret else ""
        login = Login(username="", client_id=request.client_id, client_secret=secret or None)
    if not login.client_id:
        raise GoferError(say("no_client"))
    return login.model_copy(update={"username": request.username or request.address})


def _known_client(address: str, key: str, context: Context) -> Login:
    """The client with which the address was last connected, or else the household's."""
    earlier = connected(address, context)
    source = earlier.login if earlier and earlier.provider == key and earlier.login.client_id else None
    client = source or providers(context.settings)[key]
    return Login(username=address, client_id=client.client_id, client_secret=client.client_secret)


def _servers(request: AccountRequest, key: str, provider: Provider) -> Servers:
    if key != OTHER:
        if request.smtp or request.imap:
            raise GoferError(say("servers_known", provider=provider.name))
        return Servers(smtp=provider.smtp, imap=provider.imap, caldav=provider.caldav)
    if not (request.smtp or request.imap):
        raise GoferError(say("no_servers"))
    return Servers(smtp=_url(request.smtp, "smtp"), imap=_url(request.imap, "imap"))


def _url(typed: str | None, protocol: str) -> str | None:
    """From a host, a host and a port, or a URL. The error does not quote it, since it may hold a password."""
    if not typed:
        return None
    with suppress(ValueError):  # idna's errors too
        url = urlsplit(typed if "://" in typed else f"//{typed}")
        implicit = url.port == PORTS["smtps"] if protocol == "smtp" else url.port != PORTS["imap"]
        scheme = url.scheme or (f"{protocol}s" if implicit else protocol)
        is_bare = "@" not in url.netloc and not (url.path.strip("/") or url.query or url.fragment)
        if scheme in (protocol, f"{protocol}s") and url.hostname and url.port != 0 and is_bare:
            host = f"[{ip_address(url.hostname)}]" if ":" in url.hostname else idna.encode(url.hostname).decode()
            return f"{scheme}://{host}:{url.port or PORTS[scheme]}"
    raise GoferError(say("bad_server", name=protocol.upper(), protocol=protocol))
