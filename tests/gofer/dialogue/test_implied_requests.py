"""What a message implies, takes for granted, or makes depend on something else."""

import pytest

from gofer.dialogue.draft import Draft
from tests.support.calendar_scenes import starts
from tests.support.scenes import add, titles
from tools.calendar.create import WITHIN, CreateEvent


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("we need more bin bags", "bin bags"),
        ("running low on coffee", "coffee"),
        ("the van needs an oil change", "van needs an oil change"),
    ],
)
def test_a_stated_need_becomes_a_task(chat, gofer, words, title):
    chat(words)
    assert [title in stored for stored in titles(gofer)] == [True]


def test_being_out_of_something_does_not_complete_the_task_to_buy_it(chat, gofer):
    add(chat, "buy milk")
    chat("we're out of milk")
    assert "buy milk" in titles(gofer, "pending")


@pytest.mark.parametrize(("answer", "left"), [("yes", []), ("no", ["picnic"])])
def test_a_request_on_a_condition_is_asked_about_first(chat, gofer, answer, left):
    add(chat, "picnic")
    assert "condition" in chat("if it rains tomorrow, delete the picnic task").response
    assert titles(gofer) == ["picnic"]
    chat(answer)
    assert titles(gofer) == left


def test_waiving_a_condition_approves_nothing(chat, mailbox):
    chat("if it rains, email ann@example.com saying the picnic is off")
    assert (chat("yes").status, mailbox.mails) == ("needs_approval", [])


@pytest.mark.parametrize("words", ["remind me to check if the oven is off", "add buy eggs if you can"])
def test_an_if_in_a_title_or_a_courtesy_is_no_condition(chat, gofer, words):
    assert (chat(words).status, len(titles(gofer))) == ("done", 1)


@pytest.mark.parametrize(
    ("fact", "question"), [("my car is on level 3", "where did I park"), ("I parked on level 3", "where's my car")]
)
def test_where_a_thing_is_is_kept_unasked_and_found_by_its_verb(chat, fact, question):
    chat(fact)
    assert "level 3" in chat(question).response
    assert "level 3" not in chat("where's my bike").response


def test_a_tie_with_no_name_for_it_is_kept_as_a_fact(chat):
    assert chat("Sarah works with Bob").status == "done"
    assert "Bob" in chat("who does Sarah work with").response


def test_forget_about_drops_a_task_unless_a_fact_was_told_of_it(chat, gofer):
    add(chat, "renew passport")
    chat("forget about the passport")
    assert titles(gofer) == []
    chat("undo")
    chat("remember that my passport is in the safe")
    assert (chat("forget about the passport").approval.tool, titles(gofer)) == ("memory.forget", ["renew passport"])


@pytest.mark.parametrize(
    "words", ["remove Ann from my contacts", "delete Ann's contact", "take Ann out of my address book"]
)
def test_a_contact_is_removed_in_words_after_approval(chat, words):
    chat.call("people.save", name="Ann", email="ann@example.com")
    assert chat(words).approval.tool == "people.remove"
    assert [action.result["name"] for action in chat("yes").actions] == ["Ann"]


def test_a_task_about_contacts_is_still_a_task(chat):
    add(chat, "buy contact lenses")
    assert chat("delete contact lenses").intents == ["delete_task"]
    assert chat("remind me to remove Ann from my contacts").intents == ["add_task"]


def test_the_verb_that_introduces_a_note_is_not_part_of_it(chat, gofer):
    add(chat, "buy groceries")
    chat("Update the description of groceries to include milk and eggs")
    assert gofer.tasks()[0].description == "milk and eggs"


def test_an_event_with_its_day_left_open_is_offered_free_times(chat, gofer):
    assert "2. Tuesday 19 January" in chat("schedule a haircut next week").response
    chat("2")
    assert starts(gofer) == ["01-19 09:00"]


def test_a_caller_that_waits_for_an_event_is_not_handed_a_search():
    tool, draft = (
        CreateEvent(),
        Draft(job=CreateEvent.name, values={"title": "x", WITHIN: ["2027-01-18", "2027-01-24"]}),
    )
    tool.observe(draft, {"_flow_stack_depth": 2})
    assert tool.next_move(draft).slot == "start"
