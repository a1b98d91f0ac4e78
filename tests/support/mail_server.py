"""A real SMTP server on loopback."""

import email
import email.policy
import socket
from contextlib import contextmanager

from aiosmtpd.controller import Controller


class Mailbox:
    """`mails` holds to, subject, body and the whole message. `on_mail` runs before the sender gets its answer."""

    def __init__(self):
        self.mails, self.on_mail, self.refuses = [], lambda: None, set()

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refuses:
            return "550 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        message = email.message_from_bytes(envelope.content, policy=email.policy.default)
        body = message.get_body(("plain",)).get_content().replace("\r\n", "\n").strip()
        self.mails.append({"to": envelope.rcpt_tos, "subject": message["subject"], "body": body, "message": message})
        return self.on_mail() or "250 OK"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server(Controller):
    def __init__(self, **options):
        super().__init__(Mailbox(), hostname="127.0.0.1", port=free_port(), server_hostname="localhost", **options)

    def deliver_to(self, mailbox):
        """From the next connection on."""
        self.handler, mailbox.port, mailbox.url = mailbox, self.port, f"smtp://127.0.0.1:{self.port}"
        return mailbox

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


@contextmanager
def mail_server(mailbox=None, **options):
    with Server(**options) as server:
        yield server.deliver_to(mailbox or Mailbox())
