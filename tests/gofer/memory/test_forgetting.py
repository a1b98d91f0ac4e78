import pytest

from gofer.memory import forgetting
from tests.conftest import on_both_databases
from tests.support.memory_scenes import files_holding, forget, recalled, remembered, store
from tests.support.scenes import ask_to_mail, outcomes


def test_forgetting_asks_and_a_no_keeps_the_memory(gofer):
    store(gofer, "my locker code is 7q41z", "the gate code is 8k52x")
    asked = gofer.call("memory.forget", {"query": "my locker code"})
    assert asked.approval.args == {"query": None, "ids": [1]}
    assert "7q41z" in asked.approval.summary
    gofer.decide(asked.approval.id, "reject")
    assert len(gofer.memories()) == 2


@on_both_databases
def test_nothing_of_a_forgotten_fact_is_left_in_the_home(open_gofer, chat, home):
    gofer, other = chat.gofer, open_gofer()
    undone = store(gofer, "my locker code is 3w00y")
    gofer.call("undo", {}, undone.thread)
    store(gofer, "my locker code is 5v19y", "my locker code is 7q41z", "the gate code is 8k52x")
    assert "7q41z" in chat("what is my locker code?").response
    assert "7q41z" in other.call("memory.recall", {"query": "locker code"}).response
    waiting = other.call("memory.forget", {"query": "locker code"})
    assert files_holding(home, "7q41z")

    assert outcomes(forget(gofer, "my locker code", chat.thread)) == ["completed"]

    assert files_holding(home, "7q41z", "5v19y", "3w00y") == []
    assert recalled(other, "locker code") == ["the gate code is 8k52x"]
    assert outcomes(other.decide(waiting.approval.id, "approve")) == ["skipped"]  # it was withdrawn
    assert "8k52x" in chat("what is the gate code?").response


@pytest.mark.parametrize(
    ("fact", "query", "telltale"),
    [
        ("I’m allergic to Zolpidem", "my allergy", "zolpidem"),
        ('The café key is under the "Zinnia" pot', "the café key", "zinnia"),
        ("Quillon the plumber " + "talks and talks " * 30, "the plumber", "quillon"),
    ],
)
def test_a_fact_is_erased_in_the_words_that_gofer_said_it_back_in(gofer, home, fact, query, telltale):
    store(gofer, fact)
    gofer.call("memory.recall", {"query": query})
    forget(gofer, query)
    assert files_holding(home, telltale) == []


@on_both_databases
def test_an_episode_that_quotes_the_fact_goes_with_it(chat):
    store(chat.gofer, "my locker code is 7415")
    chat("add a task to write 7415 on the lid")
    chat("add buy milk")
    forget(chat.gofer, "my locker code")
    (left,) = remembered(chat.gofer)
    assert "buy milk" in left
    assert "7415" in chat.gofer.tasks()[0].title


def test_a_mail_that_waits_is_still_sent_as_it_was_shown(gofer, mailbox):
    store(gofer, "my locker code is 7415")
    request = ask_to_mail(gofer, body="my locker code is 7415")
    forget(gofer, "my locker code")
    gofer.decide(request.id, "approve")
    assert "7415" in mailbox.mails[0]["body"]


@on_both_databases
def test_another_users_copy_is_left_alone(gofer):
    store(gofer, "my locker code is 7415")
    bobs = store(gofer, "my locker code is 7415", user="bob")
    forget(gofer, "my locker code")
    assert "7415" in gofer.messages(bobs.thread, user="bob")[0].content
    assert remembered(gofer, user="bob") == ["my locker code is 7415"]


def test_only_what_was_shown_is_forgotten_and_in_its_own_workspace(gofer):
    store(gofer, "I like tea")
    store(gofer, "I like jazz", "I like rain", workspace="office")
    asked = gofer.call("memory.forget", {"query": "everything"}, workspace="office")
    store(gofer, "I like snow", workspace="office")
    gofer.decide(asked.approval.id, "approve")
    assert (remembered(gofer), remembered(gofer, workspace="office")) == (["I like tea"], ["I like snow"])


@on_both_databases
def test_undo_does_not_bring_a_forgotten_fact_back(gofer):
    thread = store(gofer, "my locker code is 5190", "my locker code is 7415").thread
    forget(gofer, "my locker code")
    assert outcomes(gofer.call("undo", {}, thread)) == ["failed"]
    assert remembered(gofer) == []


def test_a_near_miss_is_not_put_up_for_forgetting(gofer):
    store(gofer, "the gate code is 8052")
    turn = gofer.call("memory.forget", {"query": "my locker code"})
    assert (turn.status, outcomes(turn)) == ("done", ["failed"])


@on_both_databases
def test_the_next_turn_finishes_a_forgetting_that_was_cut_short(gofer, home, monkeypatch):
    store(gofer, "my locker code is 7q41z")
    with monkeypatch.context() as cut:
        cut.setattr(forgetting, "finish", lambda *_: None)
        forget(gofer, "my locker code")
        assert recalled(gofer, "locker") == []
        assert files_holding(home, "7q41z")
    gofer.call("list_tasks")
    assert files_holding(home, "7q41z") == []
