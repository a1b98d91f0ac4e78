import json
import signal
import socket
import socketserver
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from api.cli import messages, relay
from gofer import Assistant

MAIL = "email ann@example.com that I am running late"


@pytest.fixture
def cold_starts(monkeypatch):
    """Has an entry for each time that a command in this process opened an Assistant of its own."""
    starts, open_assistant = [], messages.open_assistant
    monkeypatch.setattr(messages, "open_assistant", lambda: starts.append(1) or open_assistant())
    return starts


@pytest.fixture
def serve(spawn):
    def start():
        process = spawn("serve", "--port", "0")
        assert any("listening" in line for line in process.stderr)
        return process

    return start


@pytest.fixture
def served(environment, monkeypatch):
    """The Assistant of a server in this process."""
    monkeypatch.setattr(socketserver.BaseServer.serve_forever, "__defaults__", (0.01,))  # how soon it stops
    with Assistant() as gofer, relay.answering(gofer, relay.fingerprint()):
        yield gofer


def outcome(result):
    return result.exit_code, result.stdout, result.stderr


def test_a_real_server_answers_and_takes_its_socket_away_when_it_stops(serve, cli, cold_starts, mailbox, home):
    server = serve()
    script = "import sys, api.cli; api.cli.main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    printed = subprocess.check_output([sys.executable, "-c", script, "say", MAIL], text=True).split()
    assert "ann@example.com" in " ".join(printed)
    assert not {"langgraph", "pydantic", "sqlalchemy", "rich"} & set(printed)
    assert not mailbox.mails
    assert cli("say", "yes").exit_code == 0
    assert (len(mailbox.mails), cold_starts) == (1, [])

    server.send_signal(signal.SIGTERM)
    server.wait()
    assert not (home / relay.SOCKET).exists()


def test_a_server_that_dies_while_it_sends_a_mail_leaves_it_sent_once(serve, cli, cold_starts, mailbox, home):
    server = serve()
    cli("say", MAIL)
    mailbox.on_mail = lambda: server.kill() or (server.wait() and None)
    turn = json.loads(cli("say", "--json", "yes").stdout)
    assert [action["status"] for action in turn["actions"]] == ["unknown"]
    assert (len(mailbox.mails), len(cold_starts)) == (1, 1)

    assert (home / relay.SOCKET).is_socket()
    assert "oat milk" in cli("say", "add buy oat milk").stdout


@pytest.mark.parametrize("lost", ["address", "reply"])
@pytest.mark.parametrize("options", [[], ["--new"]])
def test_a_message_whose_reply_is_lost_runs_once(served, cli, cold_starts, monkeypatch, lost, options):
    line = relay._line
    monkeypatch.setattr(relay, "_line", lambda event, value: sys.exit() if event == lost else line(event, value))
    monkeypatch.setattr(threading, "excepthook", lambda _: None)
    result = cli("say", *options, "add buy oat milk")
    assert (result.exit_code, len(cold_starts)) == (0, 1)
    (thread,) = served.threads()
    assert [message.content for message in served.messages(thread.id)] == ["add buy oat milk", result.stdout.strip()]
    assert len(served.tasks()) == 1


def test_it_prints_what_a_cold_run_prints(served, cli, cold_starts, monkeypatch, tmp_path):
    commands = [
        ["--user", "Ann", "--thread", "work", "--explain", "add buy crème fraîche"],
        ["--user", "ann", "show my tasks"],
        ["--new", "show my tasks"],
        ["-"],
        ["--thread", " ", "hello"],
        ["--new", "--thread", "work", "hello"],
        ["x" * 100_000],
        ["add \udcff"],
    ]
    relayed = [outcome(cli("say", *command, input="add buy oat milk\n")) for command in commands]
    assert not cold_starts
    assert {code for code, _, _ in relayed} == {0, 1, 2}
    assert [thread.id for thread in served.threads(user="Ann")] == ["work"]
    monkeypatch.setenv("GOFER_HOME", str(tmp_path / "other"))
    assert [outcome(cli("say", *command, input="add buy oat milk\n")) for command in commands] == relayed


def test_an_unexpected_error_is_reported_and_not_tried_again(served, cli, cold_starts, monkeypatch):
    monkeypatch.setattr(served, "chat", lambda *_, **__: 1 / 0)
    result = cli("say", "hello")
    assert (result.exit_code, cold_starts) == (1, [])
    assert "ZeroDivisionError" in result.stderr


@pytest.mark.parametrize("source", ["variable", ".env", "config.toml"])
def test_a_setting_that_the_server_lacks_is_obeyed(served, cli, monkeypatch, home, source):
    if source == "variable":
        monkeypatch.setenv("GOFER_CAN_WRITE_CONTEXT", "false")
    elif source == ".env":
        Path(".env").write_text("GOFER_CAN_WRITE_CONTEXT=false")
    else:
        (home / "config.toml").write_text("can_write_context = false")
    assert "GOFER_CAN_WRITE_CONTEXT" in cli("say", "add buy oat milk").stdout
    assert not served.tasks()


def test_a_relative_path_in_a_setting_is_not_read_from_the_servers_folder(cli, cold_starts, monkeypatch, tmp_path):
    (tmp_path / "ca.pem").touch()
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.setenv("GOFER_SMTP_CA_FILE", "ca.pem")
    with Assistant() as gofer, relay.answering(gofer, relay.fingerprint()):
        assert (cli("say", "hello").exit_code, cold_starts) == (0, [])
        monkeypatch.chdir("elsewhere")
        assert "GOFER_SMTP_CA_FILE" in cli("say", "hello").stderr


def test_a_socket_in_a_folder_that_others_can_use_is_not_trusted(served, cli, cold_starts, home):
    folder = (home / relay.SOCKET).parent
    assert folder.stat().st_mode & 0o777 == 0o700
    folder.chmod(0o777)
    assert (cli("say", "hello").exit_code, len(cold_starts)) == (0, 1)


def test_a_server_that_does_not_greet_is_sent_nothing(cli, gofer, home, monkeypatch):
    monkeypatch.setattr(relay, "GREETING_SECONDS", 0.05)
    with socket.create_server(str(home / relay.SOCKET), family=socket.AF_UNIX) as frozen:
        assert "oat milk" in cli("say", "add buy oat milk").stdout
        with frozen.accept()[0] as connection:
            assert connection.recv(1) == b""


def test_a_home_too_deep_for_a_socket_still_works(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("GOFER_HOME", str(tmp_path / ("deep" * 30)))
    with Assistant() as gofer, relay.answering(gofer, relay.fingerprint()):
        assert "oat milk" in cli("say", "add buy oat milk").stdout


def test_the_socket_troubles_neither_doctor_nor_a_backup(served, cli, home, monkeypatch, tmp_path):
    cli("say", "add buy oat milk")
    assert (home / relay.SOCKET).is_socket()
    assert cli("doctor").exit_code == 0
    assert cli("backup", "saved.zip").exit_code == 0
    monkeypatch.setenv("GOFER_HOME", str(tmp_path / "restored"))
    assert cli("restore", "saved.zip").exit_code == 0
    assert "oat milk" in cli("say", "show my tasks").stdout
