"""The user's projects, lists, contacts and notices settle what a request is about."""

from unittest.mock import patch

import pytest

from gofer.nlu.embedded import Embedded
from gofer.nlu.parse import Clause, Guess, Parse, Span
from tests.support.labelled import tell
from tests.support.scenes import add, titles


def test_a_named_project_takes_the_note_and_the_tick_and_not_the_step_in_hand(gofer, chat):
    add(chat, "Loft conversion")
    add(chat, "get quotes", "clear boxes", parent_id=1)
    tell(chat, "update_task: note on the {tag: loft} project that {description: the hatch sticks}")
    assert [task.description for task in gofer.tasks()] == ["the hatch sticks", None, None]
    tell(chat, "complete_task: the {tag: loft} project is over")
    assert titles(gofer, "pending") == []


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("{title: a dark green} {title: rain hat} and {title: a scarf}", ["a dark green rain hat", "a scarf"]),
        ("{title: a melon} {title: figs} and {title: jam}", ["a melon", "figs", "jam"]),
        ("{title: bulbs for} {title: hall lamp} and {title: tape}", ["bulbs for hall lamp", "tape"]),
        ("{title: socks for} {title: jo a hat for al}", ["socks for jo", "a hat for al"]),
    ],
)
def test_items_that_only_touch_are_cut_by_their_articles_and_prepositions(gofer, chat, line, items):
    tell(chat, "add_task: {tag: market} list " + line)
    assert titles(gofer) == items


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("remind me to {title: bring Oscar his bowl}", None),
        ("I told Petra that I would {title: ring her}", "Petra"),
        ("Hey Gofer remind me to {title: drop off her keys}", "Ines"),
    ],
)
def test_a_pronoun_reaches_the_last_message_only_if_its_own_names_nobody(gofer, chat, line, note):
    tell(chat, "people.save: {person: Ines} is {email: ines@example.com}")
    tell(chat, f"add_task: {line}")
    assert gofer.tasks()[0].description == note


def test_a_call_that_someone_else_may_have_made_is_only_offered(gofer, chat):
    add(chat, "call Victor", "pay rent")
    assert "Shall I tick off 'call Victor'" in chat.call("log.add", deeds=["Victor called"]).response
    chat.call("log.add", deeds=["rent paid"])
    assert titles(gofer, "pending") == ["call Victor"]


def test_a_second_thing_takes_the_verb_with_its_particle(gofer, chat):
    tell(chat, "log.add: {target: dropped off the parcel} and {target: the books}")
    assert {entry.text for entry in gofer.log()} == {"dropped off the parcel", "dropped off the books"}


def test_a_request_after_giving_up_is_no_answer_to_the_question(gofer, chat):
    add(chat, "ring the bank")
    chat("delete a task")
    chat("Never mind. Remind me to buy stamps")
    assert titles(gofer) == ["ring the bank", "buy stamps"]


def test_a_title_does_not_end_in_the_verb_that_leads_to_its_place(chat):
    turn = tell(chat, "calendar.create_event: {title: the twins are at} {location: camp} {when: Friday at 9}")
    assert "twins are at camp'" in turn.response


def test_an_event_that_has_had_no_notice_is_moved_and_not_snoozed(chat):
    chat.call("calendar.create_event", title="fitting with Noor", start="2027-01-13T16:00")
    spans = (Span("target", "noor", start=5), Span("when", "6", start=13))
    torn = Clause("bump noor to 6", (Guess("snooze", 0.57), Guess("calendar.update_event", 0.37)), spans)
    with patch.object(Embedded, "read", return_value=Parse((torn,), "embedded")):
        assert "I've moved 'fitting with Noor'" in chat(torn.text).response
