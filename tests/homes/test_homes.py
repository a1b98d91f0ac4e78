"""Homes of earlier versions open and resume, and what a later version stored is left alone."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date
from itertools import count
from urllib.parse import parse_qs, urlsplit

import pytest

from gofer import GoferError
from tests.api.conftest import cli, environment
from tests.api.telegram.conftest import Server
from tests.homes.make import CALENDAR_URL, HOMES, TODO, VERSION, row_counts
from tests.support.scenes import ask_to_mail, titles
from tests.support.scripted_model import ScriptedModel, calls, says
from tests.support.telegram_server import telegram_server

__all__ = ["cli", "environment"]

KEPT = sorted(path.parent for path in HOMES.glob("*/gofer.db"))
SINCE_0_2 = [folder for folder in KEPT if folder.name != "0.1.0"]


def test_this_version_has_left_a_home_for_later_ones():
    assert VERSION in [folder.name for folder in KEPT], "run: python -m tests.homes.make"


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("kept", KEPT, ids=lambda folder: folder.name)
def test_a_kept_home_opens_with_all_that_it_held_and_its_threads_resume(kept, home, open_gofer, mailbox, clock):
    shutil.copytree(kept, home)
    before = row_counts(home / "gofer.db")
    gofer = open_gofer()

    after = row_counts(home / "gofer.db")
    assert [table for table, rows in before.items() if after[table] < rows] == []
    assert titles(gofer) == ["pay the rent", "buy milk", "order toner"]
    assert [event.start.day for event in gofer.events(date(2027, 1, 1), date(2027, 2, 1))] == [14, 21, 28]
    assert [person.name for person in gofer.people()] == ["Ann Lee", "Tom Lee"]
    assert "peanuts" in gofer.call("memory.recall", {"query": "allergic"}).response
    assert "milk" in gofer.call("search_tasks", {"query": "milk"}).actions[0].result["tasks"][0]["title"]
    assert "milk" in gofer.call("list_tasks", {"tag": "groceries", "status": "all"}).response
    assert [one["name"] for one in gofer.call("lists.show", {}).actions[0].result["lists"]] == ["shopping"]
    assert "Tom Lee is Ann Lee's husband." in [lesson.statement for lesson in gofer.lessons()]
    assert gofer.user_of((home / "token.txt").read_text()) == "ann"

    assert gofer.chat("yes", "approval").status == "done"
    assert gofer.chat("2", "flow").status == "done"
    (waiting,) = gofer.approvals()
    assert gofer.decide(waiting.id, "approve").plan.status == "completed"
    gofer.call("undo", {}, "tasks")
    assert [mail["body"] for mail in mailbox.mails] == ["See you soon.", "Task 3."]
    assert titles(gofer, "pending") == ["pay the rent", "2 cans for the kitchen"]
    clock.set("2027-01-13T19:00")
    assert {"Tea.", "Put the bins out."} <= {notice.text for notice in gofer.tick()}


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("kept", SINCE_0_2, ids=lambda folder: folder.name)
def test_a_kept_home_has_the_data_of_every_later_feature(kept, home, open_gofer, mailbox, clock):
    shutil.copytree(kept, home)
    gofer = open_gofer()

    def call(tool, thread=None, **args):
        return gofer.call(tool, args, thread, user="sam").response

    tasks = {task.title: task for task in gofer.tasks(user="sam")}
    assert tasks["book the van"].parent_id == tasks["move house"].id
    assert tasks["descale the kettle"].after_completion
    assert tasks["stretch"].paused_until.date() == date(2027, 1, 18)
    assert tasks["chase the quote"].unless_reply_from == "bea@example.com"
    assert (gofer.preferences(user="sam").signature, str(gofer.now(user="sam").tzinfo)) == ("Sam", "Europe/Lisbon")
    assert "sam" in [member.user for member in gofer.members()]
    assert "11 January" in call("log.search", deed="changed the filter")
    assert "Unfinished" in call("drafts.list")
    threads = {thread.id: thread.title for thread in gofer.threads(user="sam")}
    assert (threads["named"], "deleted" in threads) == ("The move", False)
    retried = gofer.chat('add a task "return the keys"', "named", user="sam", key="keys")
    assert retried.actions[0].result["tasks"][0]["id"] == tasks["return the keys"].id

    call("undo", entries=[gofer.audit(user="sam", thread="contacts")[0].id])
    (bea,) = gofer.people(user="sam")
    assert (bea.birthday, bea.timezone, bea.calendar_url) == ("04-22", "Asia/Tokyo", CALENDAR_URL)
    assert gofer.import_file("todo.txt", content=TODO, user="sam", dry_run=True).present == {"tasks": 1}
    gofer.undo(gofer.audit(user="sam", tools=["import"])[0].id, user="sam")
    assert tasks.keys() - {task.title for task in gofer.tasks(user="sam")} == {"Renew the permit"}

    assert [account.address for account in gofer.accounts.all(user="kim")] == ["kim@example.com"]
    (state,) = parse_qs(urlsplit(json.loads((home / "outside.json").read_text())["sign_in"]).query)["state"]
    with pytest.raises(GoferError, match="access_denied"):
        gofer.accounts.finish_sign_in(f"/?state={state}&error=access_denied", user="kim")

    clock.advance(hours=1)
    told = " ".join(notice.text for notice in gofer.tick())
    assert ("pasta" in told, "take the drops" in told, mailbox.mails) == (True, True, [])
    clock.advance(hours=17)
    gofer.tick()
    assert [(mail["subject"], mail["body"].endswith("Sam")) for mail in mailbox.mails] == [("Later", True)]


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("kept", SINCE_0_2, ids=lambda folder: folder.name)
def test_a_kept_question_telegram_card_and_llm_loop_resume(kept, home, open_gofer, mailbox, monkeypatch):
    shutil.copytree(kept, home)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with telegram_server() as telegram:
        gofer, phone = open_gofer(**telegram.settings), telegram.phone()
        gofer.chat('"pack the books"', "question", user="sam")
        newest = gofer.tasks(user="sam")[-1]
        assert (newest.title, newest.priority) == ("pack the books", "high")

        phone.received.append(card := json.loads((home / "outside.json").read_text())["card"])
        phone.message_ids = count(card["message_id"] + 1)
        Server(gofer, telegram).press(phone, card, "Approve")
        assert ([mail["to"] for mail in mailbox.mails], card["buttons"]) == ([["bea@example.com"]], {})

    with ScriptedModel() as model:
        model.expect(calls(("add_task", {"title": "wait for Ann"})), says(""))
        turn = open_gofer(model="main", model_base_url=model.url).chat("yes", "llm", user="sam")
    assert [(one.tool, one.status) for one in turn.actions] == [("send_email", "completed"), ("add_task", "completed")]
    assert mailbox.mails[-1]["subject"] == "From the model"


@pytest.mark.databases("sqlite")
def test_a_home_from_a_newer_version_is_refused_and_left_as_it_was(open_gofer, home, cli):
    with open_gofer() as gofer:
        ask_to_mail(gofer)
    with closing(sqlite3.connect(home / "gofer.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    before = {path: path.read_bytes() for path in home.iterdir() if path.is_file()}

    with pytest.raises(GoferError, match="newer Gofer"):
        open_gofer()
    for command in (["say", "yes"], ["tick"], ["inbox"], ["export"], ["token", "me"], ["serve", "--port", "0"], []):
        result = cli(*command)
        assert (result.exit_code, "Upgrade Gofer" in result.stderr) == (1, True)
    assert {path: path.read_bytes() for path in home.iterdir() if path.is_file()} == before


def test_a_thread_from_a_newer_version_is_refused_and_still_waits_for_that_version(gofer, cli, mailbox, monkeypatch):
    def saved():
        return list(gofer._checkpoints.list({"configurable": {"thread_id": "later"}}))

    with monkeypatch.context() as later:
        for module in ("nodes.state", "nodes.understand"):
            later.setattr(f"{module}.VERSION", 99)
        approval, before = ask_to_mail(gofer, "later"), saved()

    for attempt in (lambda: gofer.decide(approval.id, "approve"), lambda: gofer.last_turn("later")):
        with pytest.raises(GoferError, match="newer Gofer"):
            attempt()
    assert "newer Gofer" in cli("say", "--thread", "later", "yes").stderr
    assert (saved(), gofer.approvals(), mailbox.mails) == (before, [approval], [])
    assert gofer.chat("add buy milk").status == "done"
