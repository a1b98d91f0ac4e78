"""A question or a report in other words gets a guess that is marked as one, from whichever store has it."""

import pytest

from tests.support.labelled import tell
from tests.support.memory_scenes import files_holding, forget, remembered, store

NOTES = [
    "the gym padlock code is 8821",
    "Brightside Plumbing bills on the first of the month",
    "the hall seats 90 and the deposit is 200",
    "the stepladder is behind the boiler",
    "Ines is asking 400 for the sofa",
]


def test_a_question_in_other_words_gets_a_hedged_note_and_never_a_look_alike(chat):
    store(chat.gofer, *NOTES)
    for question, answer in {
        "I'm in the changing room, what do I dial in at the gym": "8821",
        "when does the plumbing firm send its bills": "first of the month",
        "my aunt keeps asking how many guests the hall takes": "90",
        "the bulb has blown and it's dark, where is the stepladder": "boiler",
    }.items():
        response = tell(chat, f"memory.recall: {question}").response
        assert (response.startswith("I'm not sure, but this"), answer in response) == (True, True), response
    for question in ("what's the shed padlock code", "where does Ines live", "what's the plumber's number"):
        assert tell(chat, f"memory.recall: {question}").response.startswith("I don't know"), question


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        ("Marco is lactose intolerant", "and {fact: his locker is 12}", "Marco's locker is 12"),
        ("my sister moved to Leeds", "{fact: she hates olives}", "my sister hates olives"),
        ("Acme Tiles gives 10% off", "also {fact: their van comes at 8}", "Acme Tiles's van comes at 8"),
        ("Marco is vegan", "I met Joanna and {fact: her car is green}", "Joanna's car is green"),
        ("Marco is vegan", "the plumber came, {fact: he takes cash}", "he takes cash"),
        ("the bins go out on Monday", "{fact: he takes cash}", "he takes cash"),
    ],
)
def test_an_opening_pronoun_becomes_the_name_just_said(chat, first, second, kept):
    tell(chat, f"memory.store: {{fact: {first}}}")
    tell(chat, f"memory.store: {second}")
    assert remembered(chat.gofer) == sorted([first, kept])


def test_such_a_note_is_forgotten_as_it_was_typed_too(chat, home):
    tell(chat, "memory.store: {fact: Marco is vegan}")
    tell(chat, "memory.store: {fact: he snores loudly}")
    forget(chat.gofer, "Marco snores")
    assert files_holding(home, "snores loudly") == []


def test_forgetting_offers_the_note_alone_also_in_other_words(chat):
    store(chat.gofer, "I booked table 9", "Ines is asking 400 for the sofa")
    chat.call("add_task", title="return the book")
    for said, note in (("what I booked", "table 9"), ("the sofa offer", "400")):
        summary = chat.gofer.call("memory.forget", {"query": said}).approval.summary
        assert (note in summary, summary.count("•")) == (True, 1), summary


def test_a_relation_that_is_also_the_name_makes_no_note(chat):
    chat.call("people.save", name="Mum", relation="mother")
    assert remembered(chat.gofer) == []


def test_a_question_with_no_note_is_answered_from_tasks_and_events(chat):
    chat.call("add_task", title="renew the passport", due_date="2027-01-20")
    chat.call("calendar.create_event", title="pottery class", start="2027-01-15T18:00")
    for question, answer in {
        "when did I say I'd renew the passport": "20 January",
        "I forget, what time is pottery": "6:00 pm",
        "where is my passport": "I don't know",
        "what did I say about the pot": "I don't know",
    }.items():
        assert answer in tell(chat, f"memory.recall: {question}").response, question


def test_the_log_tells_of_a_past_event_or_its_closest_entry(chat, clock):
    chat.call("calendar.create_event", title="optician", start="2027-01-14T10:00")
    chat.call("log.add", deeds=["mended the gate at the allotment", "read chapter 7"])
    clock.advance(days=5)
    for deed, answer in {
        "see the optician": "Your calendar had 'optician' (Thursday 14 January).",
        "fix the garden gate": "The closest is “mended the gate at the allotment”",
        "read chapter 6": "The closest is “read chapter 7”",
    }.items():
        response = tell(chat, f"log.search: when did I {{target: {deed}}}").response
        assert response.startswith(f"I have no record of that. {answer}"), response
    assert tell(chat, "log.search: when did I {target: wash the car}").response == "I have no record of that."


@pytest.mark.parametrize(
    ("title", "report", "offered"),
    [
        ("send back the Argos kettle", "dropped the Argos kettle at the post office", True),
        ("chase Ravi about the deposit", "spoke to Ravi about the deposit", True),
        ("renew the car insurance", "washed the car", False),
    ],
)
def test_a_report_in_other_words_offers_to_tick_off_its_task(chat, title, report, offered):
    chat.call("add_task", title=title)
    assert (f"tick off '{title}'" in tell(chat, f"log.add: {{target: {report}}}").response) == offered
    assert chat.gofer.tasks()[0].is_open


def test_a_follow_up_with_no_question_mark_reaches_its_note(chat):
    store(chat.gofer, *NOTES)
    tell(chat, "memory.recall: what is the gym padlock code")
    assert "behind the boiler" in tell(chat, "likewise: and the stepladder").response


def test_news_of_one_person_leaves_a_note_about_two(gofer):
    store(gofer, "Ida wears a size 5 boot and Finn is a 9", "Finn is a size 10 boot now")
    assert len(remembered(gofer)) == 2


def test_a_further_detail_needs_no_undo_and_the_next_person_inherits_none(chat):
    tell(chat, "people.save: my {relation: godson} {person: Finn} was born on {yearly: 2 May}")
    added = tell(chat, "correct: he's at {email: finn@example.com}").response
    assert added == "Got it! I've saved Finn (your godson, finn@example.com, birthday 2 May)."
    assert tell(chat, "likewise: {person: Ida} is {yearly: 9 June}").response.endswith("Ida (birthday 9 June).")
    assert len(chat.gofer.people()) == 2


def test_someone_who_is_no_contact_yet_can_be_called_her(chat):
    tell(chat, "query_context: what's {person: Odile}'s {field: number}")
    assert "about Odile" in tell(chat, "query_context: or {person: her} {field: email}").response
    assert "saved Odile" in tell(chat, "people.save: {person: her} email is {email: odile@example.com}").response
