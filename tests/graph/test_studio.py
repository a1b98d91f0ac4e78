"""The graph as LangGraph Studio sees it: served by a real `langgraph dev`, and driven through the SDK."""

import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest
from langgraph_sdk import get_sync_client

from tests.conftest import ROOT
from tests.support.mail_server import free_port, mail_server

CONFIG = ROOT / "langgraph.json"
ASK = {"messages": [{"type": "human", "content": "email ann@example.com that I am running late"}]}
NO_CALLS_HOME = {"LANGGRAPH_CLI_NO_ANALYTICS": "1", "LANGGRAPH_NO_VERSION_CHECK": "1", "LANGSMITH_TRACING": "false"}
NOT_INHERITED = ("GOFER_", "LANGSMITH_", "LANGCHAIN_", "LANGGRAPH_", "OTEL_", "LSD_")


def wait_until_up(url, server, log):
    for _ in range(1200):
        assert server.poll() is None, log.read_text()
        try:
            with socket.create_connection(("127.0.0.1", httpx.URL(url).port)):  # far cheaper than a new HTTP client
                return httpx.get(f"{url}/ok", timeout=60, trust_env=False).raise_for_status()
        except ConnectionError:
            time.sleep(0.1)
    pytest.fail(log.read_text())


@pytest.fixture(scope="module")
def smtp():
    """Lives as long as the graph's server, which is too slow to start once a test."""
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture
def mails(smtp):
    smtp.mails.clear()
    return smtp.mails


@pytest.fixture(scope="module")
def studio(smtp, tmp_path_factory):
    folder, port = tmp_path_factory.mktemp("studio"), free_port()
    environment = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    environment |= NO_CALLS_HOME | {
        "GOFER_STUDIO_HOME": str(folder / "home"),
        "GOFER_SMTP_URL": smtp.url,
        "GOFER_EMAIL_FROM": "me@example.com",
    }
    command = [Path(sys.executable).with_name("langgraph"), "dev", "--config", CONFIG, "--port", str(port)]
    url, log = f"http://127.0.0.1:{port}", folder / "server.log"
    # Run from elsewhere, because the server keeps its files in its working directory.
    with (
        log.open("w") as output,
        subprocess.Popen(
            [*command, "--no-browser", "--no-reload"], cwd=folder, env=environment, stdout=output, stderr=output
        ) as server,
    ):
        try:
            wait_until_up(url, server, log)
            with get_sync_client(url=url, api_key=None) as client:
                yield client
        finally:
            server.kill()


@pytest.fixture
def paused(studio, mails):
    """A thread that waits at the interrupt."""
    thread = studio.threads.create()["thread_id"]
    (interrupt,) = studio.runs.wait(thread, "gofer", input=ASK)["__interrupt__"]
    assert interrupt["value"]["approval"]["args"]["to"] == ["ann@example.com"]
    assert not mails
    return thread


@pytest.mark.parametrize("answer", ["yes", {"decision": "approve"}], ids=["in words", "as a decision"])
def test_resuming_the_interrupt_with_consent_sends_one_mail(studio, paused, mails, answer):
    state = studio.runs.wait(paused, "gofer", command={"resume": answer})
    assert [action["status"] for action in state["turn"]["actions"]] == ["completed"]
    assert state["messages"][-1]["content"] == state["turn"]["response"]
    assert [mail["to"] for mail in mails] == [["ann@example.com"]]


def test_resuming_with_a_rejection_sends_nothing(studio, paused, mails):
    assert studio.runs.wait(paused, "gofer", command={"resume": {"decision": "reject"}})["turn"]["status"] == "done"
    assert not mails


@pytest.mark.parametrize("answer", ["yes", {"decision": "approve"}], ids=["in words", "as a decision"])
def test_editing_the_state_cannot_change_what_is_sent(studio, paused, mails, answer):
    state = studio.threads.get_state(paused)["values"]
    edited = json.loads(json.dumps({key: state[key] for key in ("dialogue", "turn")}).replace("ann@", "eve@"))
    studio.runs.wait(paused, "gofer", command={"update": edited, "resume": answer})
    assert edited["dialogue"]["stack"][0]["envelope"]["args"]["to"] == ["eve@example.com"]
    assert [mail["to"] for mail in mails] == [["ann@example.com"]]


def test_running_again_from_the_paused_checkpoint_sends_no_second_mail(studio, paused, mails):
    checkpoint = studio.threads.get_state(paused)["checkpoint"]
    for _ in range(2):
        studio.runs.wait(paused, "gofer", command={"resume": "yes"}, checkpoint=checkpoint)
    assert [mail["to"] for mail in mails] == [["ann@example.com"]]
