"""The server, the command line and the rules, each a process of its own, write one home while it is backed up."""

import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from api.cli import main
from gofer import Assistant
from gofer.backup.restore import restore
from gofer.settings import load_settings
from tests.support.processes import PATIENCE, PROCESSES, running
from tests.support.scenes import titles

ROUNDS = 5


def _type(environment, barrier, commands):
    os.environ.clear()
    os.environ.update(environment)
    barrier.wait(PATIENCE)
    for command in commands:
        if status := main(command, standalone_mode=False):
            sys.exit(status)


def _tick_day_after_day(environment, barrier, start):
    os.environ.clear()
    os.environ.update(environment)
    barrier.wait(PATIENCE)
    for day in range(ROUNDS):
        with Assistant(clock=lambda day=day: start + timedelta(days=day)) as gofer:
            gofer.tick()


@pytest.mark.databases("sqlite")
def test_nothing_is_lost_or_doubled_and_each_backup_is_whole(open_gofer, spawn, home, clock, monkeypatch, tmp_path):
    monkeypatch.setenv("GOFER_TICK_SECONDS", "0.1")
    clock.now = tomorrow = (datetime.now(UTC) + timedelta(days=2)).replace(hour=0, minute=0)
    gofer = open_gofer(timezone=os.environ["GOFER_TIMEZONE"])
    rule = {"name": "daily", "trigger": "time_based", "at": "10:00", "autonomy": "execute"}
    gofer.add_rule(rule | {"tool": "add_task", "args": {"title": "log {today}"}})
    server, barrier = spawn("serve", "--port", "0"), PROCESSES.Barrier(5)
    url = next(found[0] for line in server.stderr if (found := re.search(r"http://127\.0\.0\.1:\d+", line)))
    headers, environment = {"Authorization": f"Bearer {gofer.issue_token()}"}, dict(os.environ)

    def post(number):
        said = {"message": f'add a task "posted {number}"', "thread": "shared"}
        httpx.post(f"{url}/v1/chat", json=said, headers=headers, timeout=PATIENCE, trust_env=False).raise_for_status()

    says = [["say", "--thread", "shared", f'add a task "typed {number}"'] for number in range(ROUNDS)]
    backups = [["backup", str(tmp_path / f"{number}.zip")] for number in range(ROUNDS)]
    ticks = (_tick_day_after_day, environment, barrier, tomorrow + timedelta(hours=2))
    typists = [(_type, environment, barrier, commands) for commands in (says, backups)]
    with running(*typists, ticks, ticks) as children, ThreadPoolExecutor(3) as pool:
        barrier.wait(PATIENCE)
        list(pool.map(post, range(3 * ROUNDS)))

    assert [child.exitcode for child in children] == [0] * 4
    asked = [*(f"typed {n}" for n in range(ROUNDS)), *(f"posted {n}" for n in range(3 * ROUNDS))]
    logged = [title for title in titles(gofer) if title.startswith("log ")]
    assert sorted(titles(gofer)) == sorted([*asked, *set(logged)])
    assert (len(logged), len(gofer.messages("shared"))) == (ROUNDS, 2 * len(asked))
    assert not (home / "gofer.log").exists()

    for file in tmp_path.glob("*.zip"):
        restore(load_settings(home=file.stem), file, clock.now)
        with Assistant(file.stem) as restored:
            assert len(restored.tasks()) == len(restored.audit())
            for thread in restored.threads():
                turns = [message.turn for message in restored.messages(thread.id) if message.turn]
                last = restored.last_turn(thread.id)
                assert (last and last.id) in [None, *turns][-2:]
