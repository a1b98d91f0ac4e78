"""Logs in to a user's IMAP server, with a password or with XOAUTH2."""

import logging
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from gofer.accounts.endpoint import Endpoint
from gofer.accounts.errors import AccountError, say
from gofer.accounts.lookup import Context, MailAccount, mail_account
from gofer.accounts.oauth import tokens_to_try
from gofer.settings import variable

logging.getLogger("imapclient").setLevel(logging.CRITICAL)  # it logs tokens and whole mails


@contextmanager
def imap_session(context: Context, account: MailAccount | None = None) -> Iterator[Any]:
    """Yields a logged-in IMAPClient. Errors of the connection inside the block also become AccountError."""
    from imapclient import IMAPClient, exceptions

    account, settings, client = account or mail_account(context), context.settings, None
    if not (server := account.imap):
        raise AccountError(say("no_mailbox"), "not_set_up")
    try:
        tls = server.tls(settings.imap_ca_file, variable("imap_ca_file"), also_system=bool(account.own))
        client = IMAPClient(
            server.target(), server.port, ssl=server.implicit_tls, ssl_context=tls, timeout=settings.service_timeout
        )
        if not server.implicit_tls:
            if not client.has_capability("STARTTLS"):
                raise AccountError(say("imap_no_tls"))
            client.starttls(tls)
        _log_in(client, server, account, context)
        yield client
    except TimeoutError:
        raise AccountError(say("imap_timeout"), "timeout", timeout_seconds=settings.service_timeout) from None
    except ssl.SSLCertVerificationError:
        raise AccountError(say("imap_certificate")) from None
    except (OSError, exceptions.IMAPClientAbortError):
        raise AccountError(say("imap_unreachable", host=server.host), url=server.host) from None
    except (UnicodeError, exceptions.IMAPClientError):
        raise AccountError(say("imap_refused")) from None
    finally:
        if client:
            with suppress(OSError):
                client.shutdown()


def _log_in(client: Any, server: Endpoint, account: MailAccount, context: Context) -> None:
    from imapclient.exceptions import LoginError

    for token in tokens_to_try(account.own, context):
        try:
            if token:
                # A refusal comes as a second challenge, which must be answered with nothing.
                answers = iter([server.xoauth2(token)])
                client.sasl_login("XOAUTH2", lambda _, answers=answers: next(answers, ""))
            elif f"{server.username}{server.password}".isascii():
                client.login(server.username, server.password)
            else:
                client.plain_login(server.username, server.password)
            return
        except LoginError as error:
            answer = server.quoted(str(error), token or "").removeprefix("b'").removesuffix("'")
    raise AccountError(say("imap_token" if token else "imap_login"), "permission", answer=answer)
