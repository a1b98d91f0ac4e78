"""Logs in to a user's SMTP server, with a password or with XOAUTH2."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from gofer.accounts.endpoint import Endpoint
from gofer.accounts.errors import AccountError, say
from gofer.accounts.lookup import Context, MailAccount, mail_account
from gofer.accounts.oauth import tokens_to_try
from gofer.http.client import is_loopback
from gofer.settings import variable


@contextmanager
def smtp_session(context: Context, account: MailAccount | None = None) -> Iterator[smtplib.SMTP]:
    """Yields a logged-in connection. smtplib's errors inside the block also become AccountError."""
    account = account or mail_account(context)
    if not (server := account.smtp):
        raise AccountError(say("no_mailbox"), "not_set_up")
    facts = {"host": server.host, "where": say("its_account") if account.own else variable("smtp_url")}
    try:
        with closing(_connect(server, account, context)) as connection:
            connection.ehlo_or_helo_if_needed()
            if not server.implicit_tls and connection.has_extn("starttls"):
                connection.starttls(context=_tls(server, account, context))
                connection.ehlo()
            elif not server.implicit_tls and server.username and not is_loopback(server.host):
                raise AccountError(say("no_tls", **facts))
            if server.username:
                _log_in(connection, server, account, context)
            yield connection
            with suppress(OSError):
                connection.quit()
    except ssl.SSLCertVerificationError as error:
        raise AccountError(say("bad_certificate", host=server.host, cause=error.verify_message)) from None
    except smtplib.SMTPResponseException as error:
        refusal = say("refused", answer=f"{error.smtp_code} {server.quoted(error.smtp_error)}")
        raise AccountError(refusal, url=server.host, status_code=error.smtp_code, retry_count=0) from None
    except (OSError, UnicodeError) as error:  # smtplib's other errors are OSErrors too
        cause = getattr(error, "strerror", None) or (str(error) if isinstance(error, OSError) else say("not_ascii"))
        complaint = say("unreachable", cause=cause.rstrip("."), **facts)
        if isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError):
            raise AccountError(complaint, "timeout", timeout_seconds=context.settings.smtp_timeout) from None
        raise AccountError(complaint, url=server.host, retry_count=0) from None


def _connect(server: Endpoint, account: MailAccount, context: Context) -> smtplib.SMTP:
    # Google's relay refuses "localhost". Left to itself, smtplib looks this machine's name up in DNS, which can hang.
    name, timeout = account.address.rpartition("@")[2], context.settings.smtp_timeout
    if server.implicit_tls:
        tls = _tls(server, account, context)
        return smtplib.SMTP_SSL(server.target(), server.port, name, timeout=timeout, context=tls)
    return smtplib.SMTP(server.target(), server.port, name, timeout=timeout)


def _tls(server: Endpoint, account: MailAccount, context: Context) -> ssl.SSLContext:
    return server.tls(context.settings.smtp_ca_file, variable("smtp_ca_file"), also_system=bool(account.own))


def _log_in(connection: smtplib.SMTP, server: Endpoint, account: MailAccount, context: Context) -> None:
    for token in tokens_to_try(account.own, context):
        try:
            if token:
                _authenticate(connection, server.xoauth2(token))
            else:
                connection.login(server.username, server.password)
            return
        except smtplib.SMTPAuthenticationError as error:
            answer = f"{error.smtp_code} {server.quoted(error.smtp_error, token or '')}"
    key = "bad_token" if token else "bad_password" if account.own else "bad_login"
    raise AccountError(say(key), "permission", answer=answer)


def _authenticate(connection: smtplib.SMTP, login: str) -> None:
    """A refusal comes as a challenge, which must be answered with nothing."""
    connection.auth("XOAUTH2", lambda challenge=None: login if challenge is None else "")
