import re
import signal
import socket
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from api.cli.serve import announcement
from api.http.middleware import MOST_BYTES


@pytest.fixture
def server(spawn, gofer):
    process = spawn("serve", "--port", "0")
    url = next(found[0] for line in process.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
    headers = {"Authorization": f"Bearer {gofer.issue_token()}"}
    with httpx.Client(base_url=url, headers=headers, timeout=60, trust_env=False) as client:
        yield process, client


def test_a_real_server_asks_sends_once_and_stops_quietly(server, mailbox):
    process, client = server
    asked = client.post("/v1/chat", json={"message": "email ann@example.com that I am running late"}).json()
    assert not mailbox.mails
    answer = {"message": "yes", "thread": asked["thread"], "replying_to": asked["approval"]["id"]}
    assert client.post("/v1/chat", json=answer).json()["status"] == "done"
    assert len(mailbox.mails) == 1

    with client.stream("GET", "/v1/changes", headers={"Accept": "text/event-stream"}):  # an open page
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
    assert "Traceback" not in process.stderr.read()


def test_a_link_leads_to_the_port_that_is_served(server, cli):
    _, client = server
    url, _, secret = cli("token", "ann", "--link").stdout.strip().partition("#token=")
    assert client.get(f"{url}v1/me", headers={"Authorization": f"Bearer {secret}"}).json()["user"] == "ann"
    assert "--host 0.0.0.0" in client.post("/v1/members", json={"name": "Bo"}).json()["obstacle"]


def test_a_large_body_is_refused_before_it_has_all_arrived(server):
    _, client = server
    chunk = b"%x\r\n%s\r\n" % (MOST_BYTES + 1, b" " * (MOST_BYTES + 1))
    for framing, beginning in [({"Content-Length": "1000000000"}, b""), ({"Transfer-Encoding": "chunked"}, chunk)]:
        with closing(HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)) as connection:
            connection.request("POST", "/v1/chat", beginning, {**client.headers, **framing})
            response = connection.getresponse()
            assert response.status == 413
            assert b'"too_large"' in response.read()
    assert client.get("/healthz").is_success


def test_a_busy_port_is_a_clear_error(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = cli("serve", "--port", port)
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert port in line
    assert "already in use" in line


@pytest.mark.parametrize(("address", "warned"), [("127.0.0.1", False), ("::1", False), ("0.0.0.0", True)])
def test_only_an_address_beyond_loopback_is_warned_of(address, warned):
    said = announcement(address, 8000)
    assert ("Warning" in said) == warned
    assert ":8000" in said
