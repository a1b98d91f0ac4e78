import pytest

from tests.support.calendar_scenes import create
from tests.support.snapshots import copied


@pytest.fixture
@copied
def anns(chat):
    chat.call("people.save", name="Ann Lee", email="lee@example.com", relation="sister")
    chat.call("people.save", name="Ann Roy", email="roy@example.com")
    create(chat, "Lunch with Ann Roy")
    create(chat, "Budget", "2027-01-15T10:00", attendees=["lee@example.com"])


def shared(turn):
    result = turn.actions[0].result
    return [thing["title"] for thing in result["events"] + result["tasks"]]


def test_coming_events_and_open_tasks_with_someone_are_gathered(chat):
    chat.call("people.save", name="Sarah Chen", email="sarah@example.com")
    create(chat, "Budget", attendees=["sarah@example.com"])
    create(chat, "Coffee with Sarah", "2027-01-13T08:00")
    create(chat, "Gym", "2027-01-15T10:00")
    for title in ("return Sarah's book", "call Sara"):
        chat.call("add_task", title=title)
    turn = chat("what have I got with Sarah?")
    assert shared(turn) == ["Budget", "return Sarah's book"]
    assert "sarah@example.com" in turn.response


def test_two_anns_are_a_question_and_their_events_are_kept_apart(chat, anns):
    assert chat("what have I got with Ann?").status == "needs_input"
    assert shared(chat("Ann Roy")) == ["Lunch with Ann Roy"]
    assert shared(chat.call("query_context", entity="my sister")) == ["Budget"]


@pytest.mark.parametrize("request_", ["what have I got with Ann?", "Ann's phone number is 202 555 0147"])
def test_the_question_can_be_left_unanswered(chat, anns, request_):
    assert chat(request_).status == "needs_input"
    assert chat("show my tasks").actions[0].status == "completed"


def test_a_relation_is_learned_in_conversation(chat, gofer):
    chat("my sister is Ann")
    assert [(person.name, person.relation) for person in gofer.people()] == [("Ann", "sister")]


def test_a_pronoun_is_the_person_just_spoken_of_even_with_no_address(chat, gofer):
    chat.call("people.save", name="Tom", relation="brother")
    chat("his number is 202 555 0147")
    assert [(person.name, person.phone) for person in gofer.people()] == [("Tom", "+12025550147")]
    assert "address for Tom" in chat.call("send_email", to=["Tom"], body="Hello").response
    assert "address for Tom" in chat("email him that I am late").response


def test_a_stranger_and_another_users_contact_are_unknown(gofer, anns):
    assert "don't know anything" in gofer.call("query_context", {"entity": "Zoe"}).response
    assert "don't know anything" in gofer.call("query_context", {"entity": "Ann"}, user="bob").response


def test_with_no_name_everyone_is_listed(chat, anns):
    assert chat.call("query_context").response.count("• Ann") == 2
