import socket

import pytest
from IPython.core.formatters import DisplayFormatter
from langgraph.types import Command

from gofer import NotFoundError
from tests.conftest import on_both_databases

MAIL = {"to": ["ann@example.com"], "body": "I am running late."}


@on_both_databases
def test_the_state_shows_where_a_thread_waits_also_after_a_restart(gofer, open_gofer):
    turn = gofer.call("send_email", MAIL)
    paused = open_gofer().state(turn.thread)
    assert paused.next == ("approval",)
    assert paused.interrupts[0].value["approval"]["id"] == turn.approval.id
    gofer.decide(turn.approval.id, "reject")
    assert (gofer.state(turn.thread).next, gofer.state(turn.thread).interrupts) == ((), ())


def test_checkpoints_come_newest_first(gofer):
    turns = [gofer.call("add_task", {"title": title}, "shopping") for title in ("tea", "jam")]
    assert [saved.values["turn"]["id"] for saved in gofer.checkpoints("shopping")] == [turns[1].id, turns[0].id]


@pytest.mark.parametrize("read", ["state", "checkpoints"])
@pytest.mark.parametrize("thread", ["anns", "nobodys"])
def test_another_users_thread_is_as_absent_as_none(gofer, read, thread):
    gofer.call("list_tasks", {}, "anns", user="ann")
    with pytest.raises(NotFoundError, match="There is no thread"):
        getattr(gofer, read)(thread)


def test_a_notebook_draws_the_graph_without_the_network(gofer, monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda *address, **_: asked.append(address) or [])
    shown, _ = DisplayFormatter().format(gofer.graph)
    assert "understand --> recall" in shown["text/vnd.mermaid"]
    assert not asked


@pytest.mark.parametrize(
    ("edit", "status"),
    [({"args": {"title": "jam"}}, "completed"), ({"tool": "send_email", "args": MAIL}, "failed")],
    ids=["its arguments", "into a mail"],
)
def test_a_step_edited_at_a_breakpoint_runs_only_if_it_needs_no_approval(gofer, mailbox, edit, status):
    config = {"configurable": {"thread_id": "debug"}}
    request = {"tool": "add_task", "args": {"title": "tea"}}
    gofer.graph.invoke({"request": request}, config, interrupt_before=["execute"])
    work = gofer.state("debug").values["work"]
    work["step"] |= edit
    (action,) = gofer.graph.invoke(Command(update={"work": work}), config)["turn"]["actions"]
    assert action["status"] == status
    assert edit["args"].items() <= action["args"].items()
    assert not mailbox.mails
