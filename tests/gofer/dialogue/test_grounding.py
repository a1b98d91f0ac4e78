"""Choosing among the user's tasks and contacts. The model's reading is given, in the training data's notation."""

import re

import pytest

from gofer.nlu.parse import Clause, Guess, Span
from tests.support.calendar_scenes import starts
from tests.support.scenes import add, titles
from tests.support.snapshots import copied
from tests.support.web_service import read_as


@pytest.fixture
def hear(chat, monkeypatch):
    def labelled(line, confidence=0.99):
        intent, marked = line.split(": ", 1)
        text, *rest = re.split(r"\{([\w=]+): ([^}]*)\}", marked)
        spans = []
        for label, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            role, _, value = label.partition("=")
            spans.append(Span(role, words, value or None, start=len(text)))
            text += words + after
        return read_as(chat, monkeypatch, Clause(text, (Guess(intent, confidence),), tuple(spans)))

    return labelled


def cards(gofer):
    return [(person.name, person.email) for person in gofer.people()]


@pytest.mark.parametrize(
    ("title", "report"),
    [
        ("renew the bus pass", "bus pass i have renewed already"),
        ("pay the gas bill", "gas bill's paid"),
        ("oat milk", "bought oat milk"),
        ("send the parcel", "posted the parcel"),
        ("buy plasters", "got plasters"),
        ("put the bins out", "bins are out"),
        ("call the bank", "finally called the bank"),
    ],
)
def test_a_report_completes_its_task_in_any_word_order_and_tense(chat, gofer, hear, title, report):
    add(chat, title, "sweep the yard")
    hear(f"complete_task: {{target: {report}}}")
    assert titles(gofer, "completed") == [title]


@pytest.mark.parametrize(
    ("title", "report"),
    [
        ("pay the gas bill", "paid the vet bill"),
        ("sell the car", "washed the car"),
        ("email Ann the map", "emailed Bob the map"),
        ("sign the form", "printed the form"),
    ],
)
def test_a_report_of_something_else_changes_nothing(chat, gofer, hear, title, report):
    add(chat, title)
    response = hear(f"complete_task: {{target: {report}}}").response
    assert (titles(gofer, "pending"), "couldn't find" in response) == ([title], True)


@pytest.fixture
@copied
def week(chat):
    add(chat, "call the vet", due_date="2027-01-20")
    add(chat, "call the bank", due_date="2027-01-15", due_time="16:00")
    add(chat, "eggs", "rice", "soap", tags=["shopping"])


@pytest.mark.parametrize(
    ("words", "picked"),
    [
        ("my {target: next task}", ["call the bank"]),
        ("the {target: last call}", ["call the vet"]),
        ("{target: all the calls}", ["call the vet", "call the bank"]),
        ("the {target: second one} on the {tag: shopping} list", ["rice"]),
        ("{target: everything} on the {tag: shopping} list but {except: rice}", ["eggs", "soap"]),
        ("{target: everything} but {except: shopping}", ["call the vet", "call the bank"]),
        ("{target: everything} but the {except: calls}", ["eggs", "rice", "soap"]),
    ],
)
def test_reading_completing_and_deleting_pick_the_same_tasks(chat, gofer, hear, week, words, picked):
    everything = titles(gofer)
    assert [task["title"] for task in hear(f"list_tasks: show {words}").actions[0].result["tasks"]] == picked
    for tool, left in [("complete_task", "pending"), ("delete_task", None)]:
        if approval := hear(f"{tool}: do {words}").approval:
            gofer.decide(approval.id, "approve")
        assert titles(gofer, left) == [title for title in everything if title not in picked]
        hear("undo: undo")


def test_a_task_of_another_day_is_deleted_only_on_a_yes(gofer, hear, week):
    assert "Did you mean" in hear("delete_task: drop the {target: vet} {when: tomorrow}").response
    assert "call the vet" in titles(gofer)


def test_an_ordinal_that_is_part_of_a_title_picks_nothing_else(chat, gofer, hear):
    add(chat, "restock first aid kit", "sort hearing aid kit", due_date="2027-01-20")
    add(chat, "donate to aid kit drive", due_date="2027-01-14")
    hear("complete_task: {target: first aid kit} done")
    assert titles(gofer, "completed") == ["restock first aid kit"]


@pytest.mark.parametrize(
    ("answer", "picked"),
    [
        ("oh i meant the {value: vet} of course", "call the vet"),
        ("that would be the bank i suppose", "call the bank"),
        ("not the {except: bank}, the other", "call the vet"),
        ("not {except: friday's}", "call the vet"),
        ("the one due {value: friday}", "call the bank"),
        ("{value: the wednesday one}", "call the vet"),
        ("the one {value: at 4}", "call the bank"),
        ("the {value: afternoon} one", "call the bank"),
        ("{value: the 20th}", "call the vet"),
        ("whichever is {value: sooner}", "call the bank"),
        ("{value: the later one}", "call the vet"),
        ("{value: the newer}", "call the bank"),
        ("{value: the second}", "call the bank"),
    ],
)
def test_a_choice_is_answered_in_ones_own_words(gofer, hear, week, answer, picked):
    assert hear("complete_task: did the {target: call}").status == "needs_input"
    hear(f"answer: {answer}")
    assert titles(gofer, "completed") == [picked]


def test_ruling_one_out_of_three_narrows_the_choice(chat, gofer, hear):
    add(chat, "wash the car", "wash the dog", "wash the rug")
    hear("delete_task: drop {target: wash}")
    turn = hear("answer: not the {except: dog}")
    assert (turn.status, "dog" in turn.response, len(titles(gofer))) == ("needs_input", False, 3)


def test_an_unmarked_denial_picks_nothing(gofer, hear, week):
    hear("complete_task: did the {target: call}")
    assert (hear("answer: it was not the vet at all").status, titles(gofer, "completed")) == ("needs_input", [])


def test_a_free_time_is_picked_and_changed_in_one_answer(gofer, hear):
    hear("calendar.create_event: schedule a {title: haircut} {when: next week}")
    hear("answer: {value: the second} {when: at 3}")
    assert starts(gofer) == ["01-19 15:00"]


def test_a_doubtful_request_is_not_taken_for_the_title(gofer, hear):
    hear("add_task: add a task")
    hear("send_email: email {person: Jo} that {body: I am late}", confidence=0.6)
    assert titles(gofer) == []


def test_a_list_of_over_a_hundred_words_is_split_wherever_the_tagger_lost_its_way(gofer, hear):
    items = [f"item {letter}{number}" for letter in "abcd" for number in range(10)]
    hear(f"add_task: add {{title: item}} {{title: a0}}, {', '.join(items[1:20])}, {{title: {', '.join(items[20:])}}}")
    assert titles(gofer) == items


@pytest.mark.parametrize(("said", "saved"), [("Toms", "Tom"), ("Lars", "Lars"), ("Mads", "Mads"), ("Rasmus", "Rasmus")])
def test_only_a_possessive_loses_its_s(gofer, hear, said, saved):
    hear(f"people.save: {{person: {said}}} email is {{email: a@example.com}}")
    assert cards(gofer) == [(saved, "a@example.com")]


def test_a_possessive_with_no_apostrophe_finds_the_contact(chat, gofer, hear):
    chat.call("people.save", name="Priya Nair", email="old@example.com")
    chat.call("people.save", name="Andrea")
    hear("people.save: {person: priyas} email is {email: new@example.com}")
    hear("people.save: add {person: Andreas} {email: and@example.com}")
    assert cards(gofer) == [("Priya Nair", "new@example.com"), ("Andrea", None), ("Andreas", "and@example.com")]


def test_a_contact_is_corrected_renamed_and_cleared(gofer, hear):
    hear("people.save: save {person: Jon Roy} {email: jon@exmaple.com}")
    hear("correct: typo, {email: jon@example.com}")
    hear("correct: it's {name: John Roy}")
    assert cards(gofer) == [("John Roy", "jon@example.com")]
    hear("people.save: rename {person: him} to {name: Jack Roy}")
    hear("people.save: delete {person: Jack}'s {clear=email: address}")
    assert cards(gofer) == [("Jack Roy", None)]
    assert "no such contact" in hear("people.save: rename {person: Zed} to {name: Ted}").response


def test_a_different_namesake_gives_the_first_his_address_back(chat, gofer, hear):
    chat.call("people.save", name="Tom Lee", email="lee@example.com")
    hear("people.save: {person: Tom}'s email is {email: two@example.com}")
    hear("correct: no, {deed=add: a different} {person: Tom}")
    assert cards(gofer) == [("Tom Lee", "lee@example.com"), ("Tom", "two@example.com")]


@pytest.mark.parametrize(("answer", "count"), [("{deed=add: someone else}", 2), ("{deed=change: the same} man", 1)])
def test_same_or_another_is_answered_in_words(chat, gofer, hear, answer, count):
    chat.call("people.save", name="Tom", email="one@example.com")
    hear("people.save: add {person: Tom} {email: two@example.com}")
    hear(f"answer: {answer}")
    assert (len(cards(gofer)), cards(gofer)[-1]) == (count, ("Tom", "two@example.com"))


@pytest.mark.parametrize(("relation", "left"), [("manager", None), ("aunt", "manager")])
def test_only_the_relation_that_is_named_ends(chat, gofer, hear, relation, left):
    chat.call("people.save", name="Ann", relation="manager")
    hear(f"people.save: {{person: Ann}} is {{clear=relation: no longer my {relation}}}")
    assert gofer.people()[0].relation == left


@pytest.mark.parametrize(
    ("mention", "pronoun", "to"),
    [
        ("add_task: remind me to {title: thank Ann}", "her", ["ann@example.com"]),
        ("memory.store: {fact: Ann likes figs}", "her", ["ann@example.com"]),
        ("calendar.list_events: what do I have with {person: Ann}", "her", ["ann@example.com"]),
        ("calendar.list_events: {person: Ann} and {person: Bo}?", "them", ["ann@example.com", "bo@example.com"]),
    ],
)
def test_a_pronoun_means_whoever_was_last_named_to_any_tool(chat, hear, mention, pronoun, to):
    chat.call("people.save", name="Ann", email="ann@example.com")
    chat.call("people.save", name="Bo", email="bo@example.com")
    hear(mention)
    assert hear(f"send_email: tell {{person: {pronoun}}} {{body: hello}}").approval.args["to"] == to


@pytest.mark.parametrize(("thing", "hour"), [("karaoke", 19), ("cocktails", 19), ("swim", 7), ("team sync", 7)])
def test_a_bare_hour_is_in_the_evening_for_an_evening_thing(gofer, hear, thing, hour):
    hear(f"add_task: remind me of {{title: {thing}}} {{when: tomorrow at 7}}")
    assert gofer.tasks()[0].due_time.hour == hour
