"""A user's accounts at mail and calendar providers: which one is in use, and how to log in to it.

Every function takes a tool's `Context`, and raises `AccountError`, a `ToolError` whose message is fit to show.

    account = mail_account(context)        # the user's own, or else the home's settings
    account.address, account.smtp, account.imap, account.files_sent

    with imap_session(context) as client:  # a logged-in IMAPClient, with no folder selected
        client.select_folder(account.folder, readonly=True)

    with smtp_session(context) as server:  # a logged-in smtplib.SMTP
        ...

    if google := google_account(context):  # one that the user has let Gofer use for the calendar
        token = access_token(google, context)
        token = access_token(google, context, refresh=True)  # after a 401

A tool that reads mail declares `needs = READING`, and one that sends it `needs = SENDING`. A user's settings show the
servers of their own account (see `Settings.with_account`), so `Tool.lacks` and the gate count it as set up.
Tests store an account with `tests.support.accounts.add_account`.
"""

from gofer.accounts.errors import AccountError, RevokedError
from gofer.accounts.imap import imap_session
from gofer.accounts.lookup import READING, SENDING, MailAccount, caldav_url, google_account, mail_account
from gofer.accounts.oauth import access_token
from gofer.accounts.smtp import smtp_session

__all__ = [
    "READING",
    "SENDING",
    "AccountError",
    "MailAccount",
    "RevokedError",
    "access_token",
    "caldav_url",
    "google_account",
    "imap_session",
    "mail_account",
    "smtp_session",
]
