"""Finds the account that a user's mail or calendar goes through."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Protocol
from urllib.parse import quote, urlsplit

from gofer.accounts.endpoint import Endpoint
from gofer.accounts.providers import GOOGLE, OTHER, for_smtp_url, provider_of
from gofer.settings import Settings
from gofer.store.accounts import Account
from gofer.store.database import Records

SENDING = ("smtp_url", "email_from")
READING = ("imap_url",)


class Context(Protocol):
    """The part of a tool's context that accounts need."""

    @property
    def records(self) -> Records: ...

    @property
    def settings(self) -> Settings: ...

    @property
    def now(self) -> datetime: ...


@dataclass(frozen=True)
class MailAccount:
    address: str
    """Empty if the home's settings name no sender."""
    smtp: Endpoint | None
    imap: Endpoint | None
    files_sent: bool
    """Whether the provider puts a copy in Sent of what is sent over SMTP."""
    own: Account | None = field(default=None, repr=False)
    """None for the home's settings."""

    @property
    def folder(self) -> str:
        """Where new mail arrives."""
        return (self.imap and self.imap.path) or "INBOX"


def mail_account(context: Context) -> MailAccount:
    """The user's own, or else the home's. Everyone may send through the home's, but only its owner may read it."""
    if own := context.records.accounts.used_for("mail"):
        return as_mail_account(own, context)
    return home_mail_account(context)


def home_mail_account(context: Context) -> MailAccount:
    settings = context.settings
    urls = (settings.smtp_url, settings.imap_url if context.records.user == settings.owner else None)
    smtp, imap = (url.get_secret_value() if url else None for url in urls)
    provider = for_smtp_url(smtp, settings) if smtp else OTHER
    return MailAccount(
        settings.email_from or "",
        Endpoint.of(smtp) if smtp else None,
        Endpoint.of(imap) if imap else None,
        provider_of(provider, settings).files_sent,
    )


def as_mail_account(account: Account, context: Context) -> MailAccount:
    smtp, imap = (
        Endpoint.of(url, account.login, public_only=needs_public_address(account, context)) if url else None
        for url in (account.servers.smtp, account.servers.imap)
    )
    files_sent = provider_of(account.provider, context.settings).files_sent
    return MailAccount(account.address, smtp, imap, files_sent, account)


def needs_public_address(account: Account, context: Context) -> bool:
    """Whether its servers must have public addresses. Only the home's owner may name one on a private network."""
    return account.provider == OTHER and context.records.user != context.settings.owner


def google_account(context: Context) -> Account | None:
    """The account that the user's calendar is in, if that is at Google."""
    account = context.records.accounts.used_for("calendar")
    return account if account and account.provider == GOOGLE else None


def caldav_url(account: Account) -> str | None:
    """The account's CalDAV server, with the login."""
    if not (account.servers.caldav and account.login.password):
        return None
    url, login = urlsplit(account.servers.caldav), (account.login.username, account.login.password.get_secret_value())
    return url._replace(netloc=f"{':'.join(quote(part, safe='') for part in login)}@{url.netloc}").geturl()
