"""A CalDAV client: requests, discovery, sync and writes. Writes are conditional, so none overwrites another."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from html import escape
from urllib.parse import SplitResult, unquote, urljoin, urlsplit
from xml.etree import ElementTree

import httpx2

from gofer.catalogue import Catalogue, series
from gofer.errors import Failure, ToolError
from gofer.http import client
from tools.calendar.remote import ics
from tools.calendar.remote.ics import Changes, Resource, SyncToken

say = Catalogue(__file__)

NAMESPACES = {"d": "DAV:", "c": "urn:ietf:params:xml:ns:caldav", "s": "http://calendarserver.org/ns/"}
SETTING = "GOFER_CALDAV_URL"
MAX_BYTES = 100_000_000
AUTH_SCHEMES: dict[str, Callable[[str, str], httpx2.Auth]] = {"digest": httpx2.DigestAuth, "basic": httpx2.BasicAuth}
FAULTS = {
    "timeout": "dav_timeout",
    "bad_certificate": "dav_bad_certificate",
    "no_tls": "dav_no_tls",
    "server_error": "dav_connection",
}
STATUSES: dict[int, Failure] = {
    404: "not_found",
    410: "not_found",
    409: "conflict",
    412: "conflict",
    429: "rate_limited",
}
WANTED = (
    "<d:resourcetype/><d:displayname/><d:current-user-principal/>"
    "<c:calendar-home-set/><c:supported-calendar-component-set/>"
)
BATCH = 200
EVENTS = '<c:filter><c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT"/></c:comp-filter></c:filter>'
_discovered: dict[tuple[str, str | None], tuple[str, str | None]] = {}
"""For each address and calendar name: the calendar's own address, and the kind of login that it takes."""


@dataclass(frozen=True)
class Entry:
    """The `response` element for one URL in a multistatus response."""

    url: str
    element: ElementTree.Element

    @property
    def path(self) -> str:
        return urlsplit(self.url).path

    def all(self, path: str) -> list[ElementTree.Element]:
        return list(self.element.iterfind(f"d:propstat/d:prop/{path}", NAMESPACES))

    def text(self, path: str) -> str:
        return next((found.text.strip() for found in self.all(path) if found.text), "")


class Session:
    def __init__(self, url: str, timeout: float, auth: str | None = None, where: str = SETTING) -> None:
        """`auth` is the scheme that the server asked for earlier. Without it, the first request finds that out."""
        parts = _parse(url)
        self.url = parts._replace(netloc=parts.netloc.rpartition("@")[2], path=parts.path or "/").geturl()
        self.host, self._timeout, self._where = parts.hostname, timeout, where
        self._login = (unquote(parts.username), unquote(parts.password or "")) if parts.username else None
        self.auth = auth
        self._auth = AUTH_SCHEMES[auth](*self._login) if auth and self._login else None

    def properties(self, url: str, wanted: str, depth: int = 0) -> list[Entry]:
        return self._read("PROPFIND", url, "d:propfind", f"<d:prop>{wanted}</d:prop>", depth)

    def report(self, url: str, name: str, content: str) -> list[Entry]:
        return self._read("REPORT", url, name, content, 1)

    def features(self, url: str) -> str:
        """The DAV header, which lists the extensions that the server has."""
        return self._ask("OPTIONS", url, "", {}).headers.get("DAV", "")

    def write(self, method: str, url: str, body: str, headers: Mapping[str, str]) -> str:
        """Returns the new ETag, if the server tells it."""
        response = self._send(method, url, body, headers, has_effect=True)
        # Zimbra redirects a PUT to a file name of its own, and stores nothing.
        if response.status in (301, 302, 307, 308):
            target = urljoin(url, response.headers.get("Location", ""))
            if urlsplit(target)[:2] == urlsplit(url)[:2]:
                response = self._send(method, target, body, headers, has_effect=True)
        if response.status not in (200, 201, 204):
            raise self._refusal(response.status)
        return response.headers.get("ETag", "")

    def error(self, key: str, kind: Failure, **facts: object) -> ToolError:
        return ToolError(say(key, host=self.host, where=self._where, **facts), kind)

    def _read(self, method: str, url: str, name: str, content: str, depth: int) -> list[Entry]:
        spaces = " ".join(f'xmlns:{prefix}="{space}"' for prefix, space in NAMESPACES.items())
        body = f'<?xml version="1.0" encoding="utf-8"?><{name} {spaces}>{content}</{name}>'
        headers = {"Depth": str(depth), "Content-Type": "application/xml; charset=utf-8"}
        response = self._ask(method, url, body, headers)
        if response.status != 207:
            raise self.error("dav_not_caldav", "not_found")
        try:
            tree = ElementTree.fromstring(response.body)
        except (ElementTree.ParseError, ValueError, LookupError):  # the last two: an unsupported encoding
            raise self.error("dav_unreachable", "connection") from None
        if tree.tag != "{DAV:}multistatus":
            raise self.error("dav_not_caldav", "not_found")
        base = url if response.url == url else str(response.url)
        found = tree.iterfind("d:response", NAMESPACES)
        return [Entry(urljoin(base, each.findtext("d:href", "", NAMESPACES).strip()), each) for each in found]

    def _ask(self, method: str, url: str, body: str, headers: Mapping[str, str]) -> client.Response:
        """Sends a request that changes nothing. A 405 or 501, for a method that the server lacks, is returned."""
        response = self._send(method, url, body, headers)
        if response.status >= 300 and response.status not in (405, 501):
            raise self._refusal(response.status)
        return response

    def _send(
        self, method: str, url: str, body: str, headers: Mapping[str, str], *, has_effect: bool = False
    ) -> client.Response:
        """After a 401, sends the request once more with the authentication scheme that the server asks for."""
        response = self._request(method, url, body, headers, has_effect)
        redirected = response.url != url
        if response.status == 401 and self._login and (redirected or not self.auth):
            offered = re.findall(r"(?:^|,)\s*(\w+)(?=\s|,|$)", response.headers.get("WWW-Authenticate", "").lower())
            if not (scheme := next((scheme for scheme in AUTH_SCHEMES if scheme in offered), None)):
                raise self.error("dav_unknown_login" if offered else "dav_bad_login", "permission")
            self.auth, self._auth = scheme, AUTH_SCHEMES[scheme](*self._login)
            # A Digest is valid for one URL only. A redirect to another host gets no password.
            same_host = redirected and response.host == httpx2.URL(url).host
            response = self._request(method, str(response.url) if same_host else url, body, headers, has_effect)
        if response.status in (401, 403):
            raise self.error("dav_forbidden" if response.status == 403 else "dav_bad_login", "permission")
        return response

    def _request(
        self, method: str, url: str, body: str, headers: Mapping[str, str], has_effect: bool
    ) -> client.Response:
        target = urlsplit(url)
        if target.scheme != "https" and not (target.hostname == self.host and client.is_loopback(self.host or "")):
            raise self.error("dav_no_tls", "permission")
        try:
            return client.request(
                url,
                self._timeout,
                method=method,
                headers=headers,
                body=body.encode(),
                auth=self._auth,
                has_effect=has_effect,
                max_bytes=MAX_BYTES,
            )
        except client.RequestError as error:
            if error.status == 503 and not error.uncertain:
                raise self.error("dav_rate_limited", "rate_limited") from None
            key = "dav_no_answer" if error.uncertain else FAULTS.get(error.fault, "dav_unreachable")
            message = say(key, host=self.host, where=self._where, seconds=self._timeout, status=error.status)
            raise error.step_error(message, "permission" if error.fault == "no_tls" else "connection") from None

    def _refusal(self, status: int) -> ToolError:
        kind = STATUSES.get(status, "validation" if status in (400, 413, 415, 422) else "connection")
        return self.error(f"dav_{kind}", kind, status=status)


def _parse(url: str) -> SplitResult:
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        # A password with a bare / ? or # in it would be taken for a port and a path, and its user for the host.
        torn = "@" not in parts.netloc and "@" in parts.query + parts.fragment
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not torn:
            return parts
    raise ToolError(say("dav_bad_address"))


@dataclass(frozen=True)
class Account:
    """The user's addresses on a calendar."""

    email: str | None
    """The address that Gofer mails from."""
    addresses: frozenset[str] = frozenset()
    """The addresses that the server has for the user. If there are none, `email` is used."""
    schedules: bool = False
    """The server itself writes to guests and organisers when an event is stored (RFC 6638)."""
    mails_all: bool = False
    """The server writes to every guest of what is changed, whoever added them, as Google does."""

    def owns(self, *names: str) -> bool:
        return self.is_on_server(*names) or _plain(self.email or "") in map(_plain, names)

    def is_on_server(self, *names: str) -> bool:
        return not set(map(_plain, self.addresses or [self.email or ""])).isdisjoint(map(_plain, names))


def account_of(session: Session, calendar: str, email: str | None) -> Account:
    principals = [
        urljoin(entry.url, href)
        for entry in session.properties(calendar, "<d:current-user-principal/>")
        if (href := entry.text("d:current-user-principal/d:href"))
    ]
    wanted = "<c:calendar-user-address-set/><c:schedule-outbox-URL/>"
    entries = [entry for principal in principals for entry in session.properties(principal, wanted)]
    hrefs = [href.text for entry in entries for href in entry.all("c:calendar-user-address-set/d:href") if href.text]
    has_outbox = any(entry.text("c:schedule-outbox-URL/d:href") for entry in entries)
    return Account(email, frozenset(hrefs), has_outbox or "calendar-auto-schedule" in session.features(calendar))


def discover(session: Session, name: str | None) -> str:
    start = _start(session)
    if _is_calendar(start):
        return _folder(start)
    calendars = [entry for entry in session.properties(_home(session, start), WANTED, depth=1) if _holds_events(entry)]
    for calendar in calendars:
        if not name or _name(calendar).casefold() == name.strip().casefold():
            return _folder(calendar)
    if not calendars:
        raise session.error("dav_no_calendar", "not_found")
    raise session.error("dav_no_such_calendar", "not_found", name=name, names=series(list(map(_name, calendars))))


def _start(session: Session) -> Entry:
    try:
        return _describe(session, session.url)
    except ToolError as error:
        # A mistyped calendar must stay an error, and not lead to some other calendar.
        if error.kind != "not_found" or session.url != urljoin(session.url, "/"):
            raise
    return _describe(session, urljoin(session.url, "/.well-known/caldav"))


def _home(session: Session, entry: Entry) -> str:
    if not entry.text("c:calendar-home-set/d:href") and (principal := entry.text("d:current-user-principal/d:href")):
        entry = _describe(session, urljoin(entry.url, principal))
    return urljoin(entry.url, entry.text("c:calendar-home-set/d:href"))


def _describe(session: Session, url: str) -> Entry:
    if entries := session.properties(url, WANTED):
        return entries[0]
    raise session.error("dav_not_caldav", "not_found")


def _is_calendar(entry: Entry) -> bool:
    return bool(entry.all("d:resourcetype/c:calendar"))


def _holds_events(entry: Entry) -> bool:
    kinds = [kind.get("name") for kind in entry.all("c:supported-calendar-component-set/c:comp")]
    return _is_calendar(entry) and (not kinds or "VEVENT" in kinds)


def _name(calendar: Entry) -> str:
    return calendar.text("d:displayname") or calendar.path.rstrip("/").rpartition("/")[2]


def _folder(calendar: Entry) -> str:
    return calendar.url.rstrip("/") + "/"


def _plain(name: str) -> str:
    """A principal is written with its host or without, and a mail address with its scheme or without."""
    name = name.strip().casefold().removeprefix("mailto:")
    return unquote(re.sub(r"^https?://[^/]*", "", name)).rstrip("/")


class CalDav:
    def __init__(self, url: str, timeout: float, calendar: str | None = None, where: str = SETTING) -> None:
        """`url` is that of a calendar, or of a server or principal, among whose calendars `calendar` picks.

        `where` names the source of the URL, for errors.
        """
        self._url, self._timeout, self._name, self._where = url, timeout, calendar, where

    def changes(self, known: Mapping[str, str], token: str | None) -> Changes:
        """`known` gives the version that is held of each href, and `token` is the one that came with them."""
        calendar = self._open()
        last = SyncToken.read(token, calendar.url)
        if calendar.state and calendar.state == last.state:
            return Changes([], [], token, last.damaged)
        versions = calendar.versions()
        wanted = [href for href, version in versions.items() if not version or known.get(href) != version]
        fetched = list(calendar.fetch(wanted))
        changed = [resource for resource in fetched if _is_readable(resource)]
        state = calendar.state if len(fetched) == len(wanted) else ""  # what did not come is asked for again
        mark = SyncToken(source=last.source, state=state, damaged=len(fetched) - len(changed))
        return Changes(changed, [href for href in known if href not in versions], mark.token, mark.damaged)

    def account(self, email: str | None) -> Account:
        calendar = self._open()
        return account_of(calendar.session, calendar.url, email)

    def put(self, uid: str, ical: str, old: Resource | None, *, may_mail: bool = False) -> Resource:
        """Returns what the server now holds, which it may have tidied."""
        condition = (_unchanged(old) if old else {"If-None-Match": "*"}) | _scheduling(may_mail)
        calendar = self._open()
        href = old.href if old else urlsplit(calendar.url).path + _file_name(uid)
        version = calendar.write("PUT", href, ical, {"Content-Type": "text/calendar; charset=utf-8", **condition})
        with suppress(ToolError):  # it is written, whether or not it can be read back
            for resource in calendar.fetch([href]):
                return resource
        return Resource(href, version, ical)

    def delete(self, old: Resource, *, may_mail: bool = False) -> None:
        calendar = self._open()
        try:
            calendar.write("DELETE", old.href, "", _unchanged(old) | _scheduling(may_mail))
        except ToolError as error:
            # Some servers answer 412 for what is already gone.
            if error.kind != "not_found" and (error.kind != "conflict" or old.href in calendar.versions()):
                raise

    def _open(self) -> "_Calendar":
        """Opens the calendar with a read, so that an unreachable server fails before any write is sent."""
        key = (self._url, self._name)
        address, auth = _discovered.pop(key, (None, None))
        session = Session(self._url, self._timeout, auth, where=self._where)
        address = address or discover(session, self._name)
        entries = session.properties(address, "<s:getctag/><d:sync-token/>")
        state = "".join(entry.text("s:getctag") or entry.text("d:sync-token") for entry in entries)
        _discovered[key] = (address, session.auth)
        return _Calendar(session, address, state)


@dataclass(frozen=True)
class _Calendar:
    session: Session
    url: str
    state: str
    """Differs after any change. Empty if the server offers no such thing."""

    def versions(self) -> dict[str, str]:
        entries = self.session.report(self.url, "c:calendar-query", f"<d:prop><d:getetag/></d:prop>{EVENTS}")
        if any(" 507" in entry.element.findtext("{DAV:}status", "") for entry in entries):
            raise self.session.error("dav_partial", "connection")
        return {entry.path: entry.text("d:getetag") for entry in entries if not entry.path.endswith("/")}

    def fetch(self, hrefs: Sequence[str]) -> Iterator[Resource]:
        for start in range(0, len(hrefs), BATCH):
            batch = {unquote(href): href for href in hrefs[start : start + BATCH]}
            names = "".join(f"<d:href>{escape(href)}</d:href>" for href in batch.values())
            query = f"<d:prop><d:getetag/><c:calendar-data/></d:prop>{names}"
            for entry in self.session.report(self.url, "c:calendar-multiget", query):
                if (text := entry.text("c:calendar-data")) and (href := batch.get(unquote(entry.path))):
                    # XML turns each CRLF into LF.
                    yield Resource(href, entry.text("d:getetag"), re.sub(r"\r*\n", "\r\n", text + "\n"))

    def write(self, method: str, href: str, body: str, headers: Mapping[str, str]) -> str:
        url = urljoin(self.url, href)
        if not unquote(url).startswith(unquote(self.url)):
            raise self.session.error("dav_other_calendar", "validation")
        return self.session.write(method, url, body, headers)


def _unchanged(old: Resource) -> dict[str, str]:
    return {"If-Match": old.version or '""'}


def _scheduling(may_mail: bool) -> dict[str, str]:
    """By RFC 6638 this only keeps a guest's deletion from the organiser. sabre then sends nothing, on any write."""
    return {} if may_mail else {"Schedule-Reply": "F"}


def _file_name(uid: str) -> str:
    """A file name of letters, digits and hyphens only, since servers escape other characters differently."""
    return f"{uid if re.fullmatch(r'[A-Za-z0-9-]{1,100}', uid) else ics.digest([uid])}.ics"


def _is_readable(resource: Resource) -> bool:
    """Whether every event in the resource parses. A skipped one would be lost at the next write."""
    with suppress(ics.MalformedError):
        held = ics.split(resource.ical).values()
        return bool(held) and all(series.readable() == series for series in held)
    return False
