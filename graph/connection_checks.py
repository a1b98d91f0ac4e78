"""Checks that accounts and services can be reached. A check only logs in or reads."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from gofer.accounts import MailAccount, imap_session, mail_account
from gofer.accounts.lookup import Context, as_mail_account, home_mail_account
from gofer.accounts.schemas import ConnectionCheck
from gofer.errors import GoferError
from gofer.settings import Settings
from gofer.store.accounts import Account
from gofer.store.database import Records
from tools.calendar.remote import CalDav, Feed
from tools.calendar.sources import calendar_of
from tools.mail import smtp
from tools.marketplace.ebay import Ebay
from tools.telephony import twilio
from tools.telephony.businesses import Nominatim
from tools.web.search import search

PLACE = "Paris"
"""What the search services are asked for."""


@dataclass(frozen=True)
class CheckContext:
    """The context of a check that runs without an Assistant."""

    records: Records
    settings: Settings

    @property
    def now(self) -> datetime:
        return datetime.now(UTC)


def of_account(account: Account, context: Context) -> Iterator[ConnectionCheck]:
    if "mail" in account.uses:
        yield from _of_mail(as_mail_account(account, context), context)
    if "calendar" in account.uses:
        yield check("calendar", partial(_try_calendar, account, context))


def of_home(context: Context) -> Iterator[ConnectionCheck]:
    """The services in the settings. Slack is left out, since a webhook can only be posted to."""
    settings, timeout = context.settings, context.settings.calendar_timeout
    yield from _of_mail(home_mail_account(context), context)
    if settings.caldav_url:
        server = CalDav(settings.caldav_url.get_secret_value(), timeout, settings.caldav_calendar)
        yield check("CalDAV", partial(server.account, None))
    for url in (secret.get_secret_value() for secret in settings.calendar_feeds):
        yield check(urlsplit(url).hostname or "", partial(Feed(url, timeout).changes, {}, None))
    if settings.twilio_account_sid and settings.twilio_auth_token:
        yield check("Twilio", partial(twilio.try_login, settings))
    if settings.ebay_client_id and settings.ebay_client_secret and settings.ebay_refresh_token:
        yield check("eBay", Ebay.of(settings).try_login)
    if settings.searxng_url:
        yield check("SearXNG", partial(search, PLACE, settings))
    if settings.nominatim_url:
        with TemporaryDirectory() as home:  # or the answer might come from the cache
            places = Nominatim(settings.model_copy(update={"home": Path(home)}))
            yield check("Nominatim", partial(places.search, PLACE, limit="1"))


def check(server: str, attempt: Callable[[], object]) -> ConnectionCheck:
    try:
        attempt()
    except GoferError as error:
        return ConnectionCheck(server=server, trouble=str(error))
    return ConnectionCheck(server=server)


def try_mailbox(context: Context, account: MailAccount | None = None) -> None:
    account = account or mail_account(context)
    with imap_session(context, account) as client:
        client.select_folder(account.folder, readonly=True)


def _of_mail(account: MailAccount, context: Context) -> Iterator[ConnectionCheck]:
    if account.imap:
        yield check("IMAP", partial(try_mailbox, context, account))
    if account.smtp:
        yield check("SMTP", partial(smtp.try_server, context, account))


def _try_calendar(account: Account, context: Context) -> None:
    if isinstance(calendar := calendar_of(account, context), CalDav):
        calendar.account(account.address)
    else:
        from tools.calendar.remote.google import Api  # slow to import

        Api.of(account, context).check()
