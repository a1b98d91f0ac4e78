"""Sends one message through the user's SMTP server, and distinguishes "not sent" from "perhaps sent"."""

import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import format_datetime, make_msgid

import idna

from gofer.accounts import AccountError, MailAccount, lookup, mail_account, smtp_session
from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.errors import OutcomeUnknownError, ToolError

say = Catalogue(__file__)


def compose(
    sender: str, to: Sequence[str], subject: str, body: str, now: datetime, cc: Sequence[str] = ()
) -> EmailMessage:
    message = EmailMessage(policy=SMTP.clone(cte_type="7bit"))  # so that no server needs 8BITMIME
    message["From"] = _ascii(sender)
    message["To"] = _header(to)
    # The library would decode an encoded word found in the text, line breaks and all, so none may begin.
    message["Subject"] = subject.replace("=?", "= ?")
    message["Date"] = format_datetime(now)
    message["Message-ID"] = make_msgid(domain=_ascii(sender).rpartition("@")[2])
    message.set_content(body)
    if cc:
        message["Cc"] = _header(cc)
    return message


def _header(addresses: Sequence[str]) -> str:
    return ", ".join(map(_ascii, addresses))


def deliver(message: EmailMessage, recipients: Sequence[str], context: Context) -> list[str]:
    """Returns the recipients whom the server refused, if it took the others."""
    content = message.as_bytes()
    with _session(context) as server:
        refused = _address(server, str(message["From"]), recipients)
        _transmit(server, content)
        return refused


def try_server(context: lookup.Context, account: MailAccount | None = None) -> None:
    """Connects, logs in and names the sender, as for a mail. Raises ToolError if any of that fails."""
    account = account or mail_account(context)
    with smtp_session(context, account) as server:
        _name_sender(server, _ascii(account.address))


@contextmanager
def _session(context: Context) -> Iterator[smtplib.SMTP]:
    try:
        with smtp_session(context) as server:
            yield server
    except AccountError as error:
        raise ToolError(say("not_sent", cause=error.cause), error.kind, **error.details) from None


def _name_sender(server: smtplib.SMTP, sender: str) -> None:
    code, words = server.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, words, sender)


def _address(server: smtplib.SMTP, sender: str, recipients: Sequence[str]) -> list[str]:
    _name_sender(server, sender)
    answers = {recipient: server.rcpt(_ascii(recipient)) for recipient in recipients}
    refused = [recipient for recipient, (code, _) in answers.items() if code not in (250, 251)]
    if len(refused) == len(answers):
        raise smtplib.SMTPResponseException(*answers[refused[0]])
    return refused


def _transmit(server: smtplib.SMTP, content: bytes) -> None:
    try:
        code, words = server.data(content)
    except smtplib.SMTPDataError:
        raise  # it would not even start listening
    except OSError:
        raise OutcomeUnknownError(say("no_answer")) from None
    if 400 <= code < 600:
        raise smtplib.SMTPDataError(code, words)
    if code != 250:
        raise OutcomeUnknownError(say("no_answer"))


def _ascii(address: str) -> str:
    """For guests that another calendar stored. With no mapping, the domain is the one that was shown, or is refused."""
    local, _, domain = address.rpartition("@")
    try:
        return address if domain.isascii() else f"{local}@{idna.encode(domain).decode()}"
    except idna.IDNAError:
        raise ToolError(say("bad_domain", address=address)) from None
