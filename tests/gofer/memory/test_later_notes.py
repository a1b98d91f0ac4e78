"""A note keeps its topic, and an answer tells of what was said or done since."""

from tests.support.labelled import tell
from tests.support.memory_scenes import remembered


def test_a_note_keeps_its_topic_and_not_its_purpose(chat, gofer):
    tell(chat, "memory.store: a note about the kiln: {fact: cone six takes nine hours}")
    tell(chat, "memory.store: keep this for later: {fact: the ladder is at Tom's}")
    assert set(remembered(gofer)) == {"about the kiln: cone six takes nine hours", "the ladder is at Tom's"}


def test_a_later_note_with_a_pronoun_is_told_with_the_answer(chat, gofer):
    for note in ("mum takes warfarin 3mg", "they put her warfarin up to 4mg", "her cardigan is at the cleaner's"):
        gofer.call("memory.store", {"content": note})
    response = tell(chat, "memory.recall: how much warfarin does mum take").response
    assert ("3mg" in response, "4mg" in response, "cardigan" in response) == (True, True, False)


def test_a_later_deed_is_told_only_if_it_may_be_the_same(chat, gofer):
    for deed in ("took an ibuprofen", "fed the cat", "took another pill", "fed the dog"):
        gofer.call("log.add", {"deeds": [deed]})
    assert "another pill" in tell(chat, "log.search: when did I last {target: take ibuprofen}").response
    assert "dog" not in tell(chat, "log.search: when did I last {target: feed the cat}").response


def test_a_number_comes_from_the_contact_and_not_from_a_note_about_a_call(chat, gofer):
    gofer.call("people.save", {"name": "Ivo", "phone": "+12025550123"})
    gofer.call("memory.store", {"content": "Ivo said on the phone that the roof can wait"})
    response = tell(chat, "query_context: what's {person: Ivo}'s {field: mobile}?").response
    assert response == "Ivo's number is +12025550123."


def test_a_contact_known_by_relation_alone_can_be_given_its_name(chat, gofer):
    gofer.call("people.save", {"name": "uncle", "relation": "uncle", "email": "u@example.com"})
    assert "Who is Piet?" in tell(chat, "people.save: {person: Piet} is my {relation: uncle}").response
    chat("1")
    assert [(one.name, one.email) for one in gofer.people()] == [("Piet", "u@example.com")]
