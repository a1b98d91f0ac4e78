"""Habits, suggestions and relations, and seeing and removing what was learned."""

import pytest

from gofer import NotFoundError
from tests.conftest import on_both_databases
from tests.support.scenes import outcomes
from tests.support.snapshots import copied


def add_on(gofer, clock, *days):
    for day in days:
        clock.set(f"2027-{day}T10:00")
        turn = gofer.call("add_task", {"title": "put the bins out"})
    return turn


def test_a_task_added_three_fridays_running_is_offered_a_repetition(gofer, clock):
    assert "repeat" not in add_on(gofer, clock, "01-15", "01-22").response
    turn = add_on(gofer, clock, "01-29")
    assert ("on Fridays" in turn.response, turn.status, gofer.tasks()[-1].recurrence) == (True, "done", None)
    gofer.chat("yes", turn.thread)
    task = gofer.tasks()[-1]
    assert (task.recurrence.startswith("FREQ=WEEKLY"), task.due_date.isoweekday()) == (True, 5)
    assert [lesson.kind for lesson in gofer.lessons()] == ["habit"]


def test_uneven_intervals_are_no_habit(gofer, clock):
    assert "repeat" not in add_on(gofer, clock, "01-15", "01-19", "01-26", "01-27").response


def offers_to_add(gofer, user="me"):
    return gofer.call("list_tasks", user=user).response.endswith("?")


def test_a_suggestion_stops_after_being_ignored_three_times_until_that_is_forgotten(gofer):
    assert [offers_to_add(gofer) for _ in range(4)] == [True, True, True, False]
    assert offers_to_add(gofer, "bob")
    (lesson,) = gofer.lessons()
    gofer.forget_lesson(lesson.id)
    assert offers_to_add(gofer)


def test_a_suggestion_that_is_taken_up_goes_on(gofer):
    assert all(offers_to_add(gofer) for _ in range(2))
    gofer.chat("yes", gofer.call("list_tasks").thread)
    assert offers_to_add(gofer)


@pytest.fixture
@copied
def family(chat):
    chat.call("people.save", name="Ann Lee", email="ann@example.com", relation="sister")
    chat.call("people.save", name="Tom Lee", email="tom@example.com")
    chat.call("people.relate", name="Tom", whose="Ann", relation="husband")


def addressee(gofer, who):
    turn = gofer.call("send_email", {"to": [who], "body": "Hello."})
    return turn.approval and turn.approval.args["to"]


def test_a_relation_names_someone_in_both_directions(gofer, family):
    assert gofer.chat("email Ann's husband that the shelf is up").approval.args["to"] == ["tom@example.com"]
    assert addressee(gofer, "my sister's husband") == ["tom@example.com"]
    assert addressee(gofer, "Tom's wife") == ["ann@example.com"]
    assert addressee(gofer, "Ann's boss") is None


def test_a_newer_relation_replaces_the_older_and_can_be_undone(chat, gofer, family):
    chat.call("people.relate", name="Raj", whose="Ann", relation="husband")
    assert [lesson.statement for lesson in gofer.lessons()] == ["Raj is Ann Lee's husband."]
    chat.call("undo")
    assert (addressee(gofer, "Ann's husband"), len(gofer.people())) == (["tom@example.com"], 2)


def test_a_lesson_is_listed_removed_and_brought_back(chat, gofer, family):
    assert "1. Tom Lee is Ann Lee's husband." in chat.call("learning.list").response
    assert outcomes(chat.call("learning.forget", lesson_id="husband")) == ["completed"]
    assert addressee(gofer, "Ann's husband") is None
    chat.call("undo")
    assert addressee(gofer, "Ann's husband") == ["tom@example.com"]


@on_both_databases
def test_removing_several_lessons_asks_first(chat, gofer, family):
    chat.call("people.relate", name="Raj", whose="Ann", relation="boss")
    assert chat.call("learning.forget", lesson_ids=[1, 2]).status == "needs_approval"
    assert [lesson.id for lesson in gofer.lessons(after=1, limit=5)] == [2]


@on_both_databases
def test_lessons_are_one_users_own(gofer, family):
    assert gofer.lessons(user="bob") == []
    with pytest.raises(NotFoundError):
        gofer.forget_lesson(gofer.lessons()[0].id, user="bob")
    assert outcomes(gofer.call("learning.forget", {"lesson_id": 1}, user="bob")) == ["failed"]


def test_a_relation_is_told_listed_and_forgotten_in_chat(chat, gofer):
    chat.call("people.save", name="Raj Patel", email="raj@example.com")
    chat("Raj is Mia's assistant")
    assert addressee(gofer, "Mia's assistant") == ["raj@example.com"]
    assert "1. Raj Patel is Mia's assistant." in chat("what have you learned about me?").response
    chat("forget lesson 1")
    assert gofer.lessons() == []
