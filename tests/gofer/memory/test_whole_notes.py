"""A note is kept whole whatever part the model marks, gives way to news, and is reached from any read."""

import pytest

from gofer.nlu.parse import Clause, Guess, Span
from tests.support.memory_scenes import remembered, store
from tests.support.snapshots import copied
from tests.support.web_service import clause, read_as


def marked(intent, text, role, *parts):
    return Clause(text, (Guess(intent, 1.0),), tuple(Span(role, part, start=text.index(part)) for part in parts))


@pytest.mark.parametrize(
    ("before", "note", "after", "parts"),
    [
        ("note: ", "Voss want Drehmoment as torque", "", ["Drehmoment as torque"]),
        ("", "the shed code is 2210", " dont let me forget", ["shed code is 2210"]),
        ("", "Ines said she would lend a hand", ", remember that", ["Ines", "lend a hand"]),
        ("", "oakfield changed the door code its 55 now", "", ["door code its 55"]),
    ],
)
def test_only_the_order_to_keep_it_is_dropped(chat, gofer, monkeypatch, before, note, after, parts):
    read_as(chat, monkeypatch, marked("memory.store", before + note + after, "fact", *parts))
    assert remembered(gofer) == [note]


@pytest.fixture
@copied
def notes(gofer):
    store(gofer, "Voss want Drehmoment as torque from 2027, order number is V-31", "Lev owes me 31")


@pytest.mark.usefixtures("notes")
@pytest.mark.parametrize(
    ("question", "intent", "spans"),
    [
        ("what did I note about Drehmoment", "query_context", {}),
        ("when was it that Drehmoment came up for 2027", "memory.recall", {}),
        ("what is Drehmoment", "calendar.list_events", {"target": "Drehmoment"}),
        ("What is the order number? They need it on the form", "memory.recall", {}),
        ("who owes me money", "memory.recall", {}),
    ],
)
def test_a_question_reaches_its_note(chat, gofer, monkeypatch, question, intent, spans):
    assert "31" in read_as(chat, monkeypatch, clause(intent, question, **spans)).response


def test_a_thing_that_has_moved_may_be_named_more_briefly(gofer):
    store(gofer, "I put the spare shed key in the jar", "the car key is on the hook")
    store(gofer, "I moved the spare key to the porch")
    assert sorted(remembered(gofer)) == ["I moved the spare key to the porch", "the car key is on the hook"]


def test_a_loan_ends_when_the_thing_is_brought_back(chat, gofer, monkeypatch):
    store(gofer, "I lent my long ladder to Marnie")
    read_as(chat, monkeypatch, marked("log.add", "Marnie brought my ladder back", "target", "brought my ladder back"))
    assert remembered(gofer) == ["Marnie brought my ladder back"]
