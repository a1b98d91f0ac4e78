"""Real `gofer serve` processes, which are killed before they can confirm an update."""

import re
import signal
from functools import partial

import pytest

from tests.conftest import ZONE
from tests.support.processes import Command, read_time
from tests.support.telegram_server import TOKEN, USERNAME
from tests.support.web_service import HANG


@pytest.fixture
def set_time(tmp_path):
    def set_to(time):
        (tmp_path / "next").write_text(f"2027-01-13T{time}-05:00")
        (tmp_path / "next").replace(tmp_path / "now")

    set_to("10:00")
    return set_to


@pytest.fixture
def run(environment, telegram, monkeypatch, set_time, tmp_path):
    """Each process writes to a file, which is its `output`."""
    for name, value in {**telegram.settings, "timezone": ZONE, "tick_seconds": 0.2, "log_level": "debug"}.items():
        monkeypatch.setenv(f"GOFER_{name.upper()}", str(value))
    started = []

    def start(*args):
        output = tmp_path / f"output{len(started)}"
        started.append(Command.writing_to(output, *args, clock=partial(read_time, tmp_path / "now")))
        started[-1].output = output
        return started[-1]

    yield start
    for process in started:
        process.close()


def test_a_new_user_pairs_is_reminded_snoozes_and_approves_a_mail_across_a_kill(run, telegram, mailbox, set_time, home):
    phone, telegram.per_second = telegram.phone(), 2
    (pairing := run("telegram", "pair")).wait()
    code = re.search(r"start=(\S+)", pairing.output.read_text())[1]
    first = run("serve", "--port", "0")
    phone.send(f"/start {code}")
    phone.wait_for("now paired")
    phone.send("remind me to stretch at 3pm")
    phone.wait_for("3:00")
    set_time("15:00")
    reminder = phone.wait_for("Reminder")
    phone.press(reminder, "Snooze 10 min")
    assert phone.wait_for("3:10") is reminder

    phone.send("email ann@example.com that I am running late")
    card = phone.wait_for("Needs your approval")
    telegram.faults["answerCallbackQuery"].append(HANG)
    press = phone.press(card, "Approve")
    telegram.wait_for(lambda: not telegram.faults["answerCallbackQuery"])
    first.close()
    assert (telegram.updates, len(mailbox.mails)) == ([press], 1)

    set_time("15:10")
    second = run("serve", "--port", "0")
    telegram.wait_for(lambda: not telegram.updates and "Done" in phone.last["buttons"])
    assert phone.wait_for("Approved and done") is card
    assert [mail["to"] for mail in mailbox.mails] == [["ann@example.com"]]
    phone.press(again := phone.last, "Done")
    telegram.wait_for(lambda: not again["buttons"])

    second.send_signal(signal.SIGINT)
    second.wait()
    printed = second.output.read_text()
    assert (second.returncode, f"@{USERNAME}" in printed, "Traceback" in printed) == (0, True, False)
    assert TOKEN not in printed + (home / "gofer.log").read_text()


def test_a_kill_in_the_middle_of_a_mail_leaves_it_sent_once_and_says_so(run, server, telegram, phone, mailbox):
    card = server.say(phone, "email ann@example.com that I am running late")
    first = run("serve", "--port", "0")
    mailbox.on_mail = first.kill
    yes = phone.send("yes")
    first.wait()
    assert yes in telegram.updates
    server.restart()
    server.step()
    assert len(mailbox.mails) == 1
    assert "outcome is unknown" in card["text"]
    assert len(phone.received) == 3
