"""Replies that the model is unsure of, and that the question or the last change settles."""

from gofer.nlu.parse import Clause, Guess, Span
from tests.support.memory_scenes import remembered, store
from tests.support.scenes import titles
from tests.support.web_service import read_as


def unsure(text, *spans, **guesses):
    return Clause(text, tuple(Guess(intent.replace("__", "."), share) for intent, share in guesses.items()), spans)


def test_a_yes_to_a_guess_may_bring_a_detail(chat, gofer, monkeypatch):
    read_as(chat, monkeypatch, unsure("the gutters", Span("title", "the gutters"), add_task=0.4))
    read_as(chat, monkeypatch, unsure("yeah for Monday", Span("when", "Monday"), correct=0.6))
    assert [(task.title, f"{task.due_date:%A}") for task in gofer.tasks()] == [("the gutters", "Monday")]


def test_objections_add_up_to_an_undo_which_is_asked_about_unless_it_leads(chat, gofer, monkeypatch):
    chat.call("add_task", title="sand the door")
    assert "undo" in read_as(chat, monkeypatch, unsure("not what I asked", no=0.6, undo=0.2)).response
    assert titles(gofer) == ["sand the door"]
    chat("no")
    chat.call("add_task", title="oil the door")
    read_as(chat, monkeypatch, unsure("argh undo", undo=0.65, undo__list=0.3))
    assert titles(gofer) == ["sand the door"]


def test_an_unmarked_new_value_for_a_note_is_asked_about_and_then_kept(chat, gofer, monkeypatch):
    store(gofer, "my peg is 31")
    read_as(chat, monkeypatch, unsure("switch my peg to 44", memory__store=0.5))
    assert remembered(gofer) == ["my peg is 31"]
    chat("yes")
    assert remembered(gofer) == ["my peg is 44"]
