"""The commands that run the rules."""

import json
import signal
from datetime import UTC, datetime, timedelta

import pexpect

from gofer import Assistant


def fall_due(title):
    with Assistant() as gofer:
        due = (datetime.now(UTC) - timedelta(minutes=1)).astimezone(gofer.settings.zone)
        gofer.call("add_task", {"title": title, "due_date": due.date(), "due_time": due.time()})


def test_tick_prints_a_notice_once(cli):
    fall_due("water the fern")
    assert "reminder" in [json.loads(line)["rule"] for line in cli("tick", "--json").stdout.splitlines()]
    assert "Reminder" not in cli("tick").stdout


def test_the_server_runs_the_rules_and_the_chat_later_shows_what_is_unread(cli, spawn):
    fall_due("water the fern")
    server = spawn("serve", "--port", "0")
    next(line for line in server.stderr if "listening" in line)
    server.send_signal(signal.SIGINT)
    server.wait()
    with Assistant() as gofer:
        assert "reminder" in [notice.rule for notice in gofer.notices(unread=True)]
    assert "Reminder: water the fern" in cli(input="").stdout
    assert "Reminder" not in cli(input="").stdout


def test_a_notice_appears_in_the_chat_and_the_line_being_typed_survives(terminal):
    screen, _ = terminal(GOFER_TICK_SECONDS="0.1")
    screen.expect(">")
    screen.send("add buy oat")
    screen.expect("oat")
    fall_due("water the fern")
    screen.expect("Reminder: water the fern")
    screen.expect("add buy oat")
    screen.sendline(" milk")
    screen.expect("ID 2")
    screen.sendline("quit")
    screen.expect(pexpect.EOF)
    with Assistant() as gofer:
        assert gofer.tasks()[-1].title == "buy oat milk"
