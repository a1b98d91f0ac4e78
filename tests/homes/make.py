"""Keeps a home made by this version, for every later version to open: `python -m tests.homes.make`.

Run it for each release. It replaces no folder: to remake one that has not been released, delete it first. The data is
model-written, and no token or password in it opens anything.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
import tomllib
from contextlib import chdir, closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from gofer import Assistant
from tests.api.telegram.conftest import Server
from tests.support.accounts import add_account
from tests.support.mail_server import mail_server
from tests.support.scenes import MAIL
from tests.support.scripted_model import ScriptedModel, calls
from tests.support.telegram_server import telegram_server

HOMES = Path(__file__).parent
VERSION = tomllib.loads((HOMES.parents[1] / "pyproject.toml").read_text())["project"]["version"]
UNFILLED = {"arrivals", "calendars", "deliveries", "mailboxes"}
"""The tables that only a mailbox, a remote calendar or a notification channel fills."""
NOW = datetime(2027, 1, 13, 15, tzinfo=UTC)
CONFIG = 'timezone = "America/New_York"\nemail_from = "me@example.com"\n'
RULES = '- {name: bins, trigger: time_based, days: wed, at: "19:00", notice: Put the bins out.}\n'
FLOW = """\
flows:
  water:
    description: water the plants
    triggers: [water the plants]
    slots:
      room: {type: choice, options: [kitchen, hall], prompt: "Which room?"}
      cans: {type: number, prompt: "How many cans?"}
    process:
      - {step: where, type: collect, slot: room}
      - {step: amount, type: collect, slot: cans}
      - {step: note, type: action, call: add_task, args: {title: "{cans} cans for the {room}"}}
"""
CALENDAR_URL = "https://calendar.invalid/private/bea.ics"
TODO = b"(A) Renew the permit +admin due:2027-03-01\n"


def live(gofer):
    """Creates the data that `test_homes.py` expects in every home. Add to it, and take nothing away."""
    gofer.call("add_task", {"title": "pay the rent", "due_date": "2027-01-30", "recurrence": "monthly"})
    gofer.call("add_task", {"title": "buy milk", "tags": ["shopping"]}, "tasks")
    gofer.call("calendar.create_event", {"title": "Choir", "start": "2027-01-14T19:00", "recurrence": "weekly"})
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com", "relation": "sister"})
    gofer.call("people.save", {"name": "Tom Lee", "email": "tom@example.com"})
    gofer.call("people.relate", {"name": "Tom", "whose": "Ann", "relation": "husband"})
    gofer.chat("remember that I am allergic to peanuts")
    gofer.add_rule({"name": "tea", "trigger": "time_based", "at": "16:00", "notice": "Tea."})
    gofer.tick()

    mail = {"to": ["ann@example.com"], "subject": "Hello", "body": "See you soon."}
    assert gofer.call("send_email", mail, "approval").status == "needs_approval"
    gofer.chat("water the plants", "flow")
    assert "How many cans?" in gofer.chat("kitchen", "flow").response
    steps = [
        {"id": "make", "tool": "add_task", "args": {"title": "order toner"}},
        {"id": "tell", "tool": "send_email", "args": mail | {"subject": "Toner", "body": "Task {make.tasks.0.id}."}},
        {"id": "tick", "tool": "complete_task", "args": {"task_ids": ["{make.tasks.0.id}"]}, "depends_on": ["tell"]},
    ]
    assert gofer.pursue("order toner", steps, "plan").plan.status == "paused"
    return gofer.issue_token(user="ann")


def live_since_0_2(gofer, server):
    """Creates what version 0.2.0 added, for users of their own."""

    def call(tool, thread=None, /, **args):
        turn = gofer.call(tool, args, thread, user="sam")
        assert turn.status != "done" or [action.status for action in turn.actions] == ["completed"], turn.response
        return turn

    gofer.add_member("sam")
    gofer.change_preferences({"timezone": "Europe/Lisbon", "signature": "Sam"}, user="sam")
    call("add_task", title="move house")
    call("add_task", title="book the van", parent_id=1)
    call("add_task", title="descale the kettle", due_date="2027-01-20", recurrence="monthly", after_completion=True)
    call("add_task", title="take the drops", due_date="2027-01-13", due_time="15:00", remind_again="FREQ=HOURLY")
    call("add_task", title="stretch", due_date="2027-01-14", due_time="08:00", recurrence="daily")
    call("reminders.pause", task_ids=[5], until="2027-01-18T00:00")
    call("add_task", title="chase the quote", due_date="2027-01-25", unless_reply_from="bea@example.com")
    call("timer.set", seconds=600, label="pasta")
    call("remind_before", about=["task:3"], minutes=60)
    call("log.add", deeds=["changed the filter"], done_on="2027-01-11")
    bea = {"email": "bea@example.com", "birthday": "04-22", "timezone": "Asia/Tokyo", "calendar_url": CALENDAR_URL}
    call("people.save", name="Bea Cole", **bea)
    call("people.save", "contacts", name="Bea Cole", clear=["calendar_url"])
    call("drafts.save", tool="send_email", args=MAIL | {"subject": "Unfinished"})
    gofer.import_file("todo.txt", content=TODO, user="sam")
    later = call("send_email", **MAIL | {"subject": "Later", "send_at": "2027-01-14T09:00"})
    gofer.decide(later.approval.id, "approve", user="sam")
    gofer.chat('add a task "return the keys"', "named", user="sam", key="keys")
    gofer.rename_thread("named", "The move", user="sam")
    gofer.chat("hello", "deleted", user="sam")
    gofer.delete_thread("deleted", user="sam")
    gofer.tick()
    assert call("add_task", "question", priority="high").status == "needs_input"

    phone = server.pair(server.telegram.phone(), "sam")
    card = server.say(phone, 'email bea@example.com saying "The van is booked."')
    gofer.messenger("telegram-7001").issue_code("kim")
    add_account(gofer, "kim@example.com", user="kim", servers={"smtp": "smtps://mail.invalid"}, password="not-a-secret")
    sign_in = gofer.accounts.start_sign_in("kim@gmail.com", user="kim", client_id="client", client_secret="none")
    return {"card": card, "sign_in": sign_in.url}


def pause_the_llm(gofer, model):
    model.expect(calls(("send_email", MAIL | {"subject": "From the model"})))
    assert gofer.chat("sort this out for me", "llm", user="sam").approval


def row_counts(path):
    with closing(sqlite3.connect(path)) as connection:
        names = connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: connection.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for (name,) in names}


def make(folder):
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        (home := Path(scratch, "home")).joinpath("flows").mkdir(parents=True)
        files = {"config.toml": CONFIG, "rules.yaml": RULES, "flows/water.yaml": FLOW}
        for name, text in files.items():
            (home / name).write_text(text)
        with mail_server() as mailbox, telegram_server() as telegram, ScriptedModel() as model:
            opened = partial(Assistant, home, clock=lambda: NOW, database_url="", smtp_url=mailbox.url)
            with opened(**telegram.settings) as gofer:
                token, outside = live(gofer), live_since_0_2(gofer, Server(gofer, telegram))
            with opened(model="main", model_base_url=model.url, always_use_model=True) as gofer:
                pause_the_llm(gofer, model)
        empty = {name for name, rows in row_counts(home / "gofer.db").items() if not rows}
        assert empty <= UNFILLED, f"Give these tables a row: {empty - UNFILLED}"
        shutil.copytree(home, folder, ignore=shutil.ignore_patterns("locks", "*.db*"))
        for name in ("gofer.db", "checkpoints.db"):
            with closing(sqlite3.connect(home / name)) as connection:
                connection.execute("PRAGMA page_size = 1024")  # most tables hold a row or two
                connection.execute("VACUUM INTO ?", (str(folder / name),))
            assert not any(path.encode() in (folder / name).read_bytes() for path in (scratch, str(HOMES.parents[1])))
        (folder / "token.txt").write_text(token)
        (folder / "outside.json").write_text(json.dumps(outside))  # what the phone and the browser hold


if __name__ == "__main__":
    for name in [name for name in os.environ if name.startswith("GOFER_")]:
        del os.environ[name]
    if (made := HOMES.absolute() / VERSION).exists():
        sys.exit(f"{made} exists. Raise the version in pyproject.toml, or delete the folder if it was never released.")
    make(made)
    print(made)
