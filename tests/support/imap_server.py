"""A real Dovecot on loopback, with one account."""

import grp
import imaplib
import os
import pwd
import shutil
import signal
import socket
import ssl
import subprocess
import tempfile
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import trustme

from tests.support.mail_server import free_port

DOVECOT = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin")
PASSWORD = "s3cret"

OAUTH = """
auth_mechanisms = plain xoauth2
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {folder}/oauth
}}
"""
CONFIG = """
base_dir = {folder}/run
state_dir = {folder}/run
log_path = {folder}/log
protocols = imap
listen = 127.0.0.1
ssl = required
ssl_cert = <{folder}/server.pem
ssl_key = <{folder}/server.pem
auth_failure_delay = 0
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
mail_location = maildir:{folder}/mail
passdb {{
  driver = static
  mechanisms = plain
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={folder}/mail
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {plain}
  }}
  inet_listener imaps {{
    port = {secure}
  }}
}}
"""


@dataclass
class Dovecot:
    ca_file: Path
    plain: int
    secure: int

    def client(self):
        client = imaplib.IMAP4_SSL(
            "127.0.0.1", self.secure, ssl_context=ssl.create_default_context(cafile=self.ca_file)
        )
        client.login("me", PASSWORD)
        return client


@contextmanager
def imap_server(tokeninfo=None):
    """With the URL of an OAuth server's `tokeninfo`, it also takes XOAUTH2."""
    account = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")  # it won't read mail as root
    with tempfile.TemporaryDirectory() as name:  # short, as the path of a socket must be
        folder, authority = Path(name), trustme.CA()
        server = Dovecot(folder / "ca.pem", free_port(), free_port())
        authority.cert_pem.write_to_path(server.ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "server.pem")
        owner = {"user": account.pw_name, "group": grp.getgrgid(account.pw_gid).gr_name}
        (folder / "oauth").write_text(f"tokeninfo_url = {tokeninfo}?access_token=\n")
        config = (OAUTH if tokeninfo else "") + CONFIG
        (folder / "conf").write_text(config.format(folder=folder, password=PASSWORD, **owner, **vars(server)))
        os.chown(folder, account.pw_uid, account.pw_gid)
        with subprocess.Popen([DOVECOT, "-F", "-c", folder / "conf"], process_group=0) as process:
            try:
                while not _listens(server.secure):
                    assert process.poll() is None, "Dovecot did not start"
                    time.sleep(0.02)
                yield server
            finally:
                os.killpg(process.pid, signal.SIGKILL)  # asked to stop, it takes over a second


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
