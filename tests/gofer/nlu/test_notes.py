"""Notes of several sentences, new values for notes, totals of the log, and years of birth."""

import pytest

from gofer.nlu.grammars.statements import revised
from tests.support.labelled import tell
from tests.support.memory_scenes import remembered, store


@pytest.mark.parametrize(
    ("opening", "kept"),
    [("bit of a saga with the shed. ", True), ("hope all is well. ", False), ("hey there! ", False)],
)
def test_a_note_keeps_the_sentences_before_it_that_tell_something(chat, gofer, opening, kept):
    store(gofer, "the padlock code is 1020")
    chat(f"{opening}the padlock code is 7431")
    assert remembered(gofer) == [f"{opening * kept}the padlock code is 7431"]


def test_the_note_on_show_takes_a_new_value_until_that_is_undone(chat, gofer):
    store(gofer, "Mo feeds Rex 80g at breakfast", "my desk is 14")
    chat.call("memory.recall", query="what does Mo feed Rex")
    tell(chat, "correct: make that {value: 95g}")
    assert sorted(remembered(gofer)) == ["Mo feeds Rex 95g at breakfast", "my desk is 14"]
    chat.call("undo")
    assert sorted(remembered(gofer)) == ["Mo feeds Rex 80g at breakfast", "my desk is 14"]


def test_a_named_note_is_changed_only_if_no_task_has_that_name(chat, gofer):
    store(gofer, "the alarm pin is 2001")
    tell(chat, "update_task: set the {target: alarm pin} to {value: 3002}")
    gofer.call("add_task", {"title": "test the alarm pin"})
    tell(chat, "update_task: set the {target: alarm pin} to {value: 4003}")
    assert remembered(gofer) == ["the alarm pin is 3002"]


@pytest.mark.parametrize(
    ("fact", "new", "about", "expected"),
    [
        ("Jo takes iron 20mg and zinc 5mg", "8mg", "Jo's zinc", "Jo takes iron 20mg and zinc 8mg"),
        ("Jo takes iron 20mg and zinc 5mg", "8mg", "", None),
        ("the hotline is 555 0100", "555 0199", "", "the hotline is 555 0199"),
        ("the torch is in the hall", "behind the boiler", "", "the torch is behind the boiler"),
        ("the van is on deck 2", "deck 4", "", "the van is on deck 4"),
        ("the torch is in the hall", "broken", "", None),
        ("my desk is 14", "30 degrees outside", "", None),
    ],
)
def test_a_new_value_replaces_only_its_like(fact, new, about, expected):
    assert revised(fact, new, about=about) == expected


@pytest.mark.parametrize(
    ("lines", "ago"),
    [
        (["{person: Uma} turns 30 on {yearly: 30 December}"], 30),
        (["{person: Uma} turned 30 on {yearly: 30 December}"], 31),
        (["{person: Uma}'s birthday is {yearly: 30 December}", "{person: she} was born in {yearly: YEAR}"], 50),
    ],
)
def test_a_birthday_gets_its_year_from_an_age_or_a_later_message(chat, gofer, clock, lines, ago):
    year = clock().year - ago
    for line in lines:
        tell(chat, f"people.save: {line.replace('YEAR', str(year))}")
    assert [person.birthday for person in gofer.people()] == [f"{year}-12-30"]


@pytest.mark.parametrize("remark", ["it weighs {value: 3}", "that's {value: 3} miles off"])
def test_a_remark_with_a_figure_leaves_the_note_on_show_alone(chat, gofer, remark):
    store(gofer, "my desk is 14")
    chat.call("memory.recall", query="which is my desk")
    tell(chat, f"correct: {remark}")
    assert remembered(gofer) == ["my desk is 14"]


@pytest.mark.parametrize(
    ("words", "entries"),
    [
        ("{target: Rex} and I {target: climbed the hill}", ["Rex and I climbed the hill"]),
        ("{target: Rex ran} away {when: yesterday}", ["Rex ran away"]),
        ("{target: cleaned out the shed} and {target: loft}", ["cleaned out loft", "cleaned out the shed"]),
    ],
)
def test_a_report_keeps_its_doers_and_its_particle(chat, words, entries):
    turn = tell(chat, f"log.add: {words}")
    assert sorted(turn.actions[0].args["deeds"]) == entries


def test_the_entry_just_logged_can_be_reworded_and_deleted(chat, gofer):
    gofer.call("add_task", {"title": "buy hedge shears"})
    tell(chat, "log.add: I {target: trimmed the roses}")
    tell(chat, 'correct: make it read "{value: an hour on the hedge}"')
    turn = tell(chat, "delete_task: remove the {target: hedge} one")
    assert turn.approval.tool == "memory.forget"
    assert "“an hour on the hedge”" in turn.approval.summary


def test_a_title_ends_no_sentence_and_its_bearer_may_be_a_namesake(chat, gofer):
    gofer.call("people.save", {"name": "Ann Novak", "phone": "+13125550101"})
    assert chat("Our dentist is Dr. Novak at Hillside Dental Care, 312-555-0190.").status == "needs_input"
    assert [one.phone for one in gofer.people()] == ["+13125550101"]
    assert remembered(gofer) == ["Dr. Novak at Hillside Dental Care"]


def test_a_note_keeps_an_unmarked_ending_that_tells_something(chat, gofer):
    tell(chat, "memory.store: note that {fact: the roof leaks by the chimney}, the builder quotes on Monday week")
    assert "the builder quotes" in remembered(gofer)[0]


def test_words_that_go_to_a_note_join_it(chat, gofer):
    tell(chat, "memory.store: {fact: Ravi collects stamps}")
    assert "replaces" not in tell(chat, "correct: put {value: coins} into that note").response
    assert remembered(gofer) == ["Ravi collects stamps, coins"]


def test_a_note_is_not_cut_at_a_courtesy_that_goes_on(chat, gofer):
    tell(chat, "memory.store: {fact: the hatch is stiff so} keep it oiled thanks")
    assert remembered(gofer) == ["the hatch is stiff so keep it oiled"]


def test_what_a_contact_cannot_hold_is_a_note(chat, gofer):
    tell(chat, "people.save: {person: Ola} is at {location: 3 Mill Lane}; {person: her} cell is {phone: 202 555 0147}")
    assert (remembered(gofer), gofer.people()[0].phone) == (["Ola is at 3 Mill Lane"], "+12025550147")
    assert "3 Mill Lane" in tell(chat, "query_context: {person: Ola}'s {field: address}?").response


def test_a_number_answers_the_question_for_a_new_contact(chat, gofer):
    tell(chat, "people.save: save {person: Ola}")
    tell(chat, "answer: {value: 202 555 0147}")
    assert gofer.people()[0].phone == "+12025550147"


def test_a_day_answers_a_birthday_that_was_not_known_and_is_counted_down_to(chat, gofer):
    tell(chat, "birthdays.list: when is {person: Ola}'s birthday?")
    tell(chat, "birthdays.list: {when: 20 January}")
    assert "7 days" in tell(chat, "time.until: how long to go?").response
    assert [(one.name, one.birthday) for one in gofer.people()] == [("Ola", "01-20")]


@pytest.mark.parametrize(
    ("lines", "entry"),
    [
        (["log.add: {target: swam a lap} {when: in 3 minutes}"], "“swam a lap (in 3 minutes)”"),
        (["log.add: I put in 2 hours {target: weeding}"], "“put in 2 hours weeding”"),
        (["log.add: {target: read for 1 hour}", "log.add: {target: 20 more minutes}"], "“read for 20 more minutes”"),
        (["calendar.create_event: I had a {title: scan} {when: last Monday}"], "11 January: “had a scan”"),
        (["log.add: {target: oiled the gate}", "other: hm it was on Monday"], "11 January: “oiled the gate”"),
    ],
)
def test_an_entry_has_its_figures_and_its_day(chat, lines, entry):
    assert entry in [tell(chat, line) for line in lines][-1].response


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("correct: swap alarm to safe in that note", "the safe pin is 2001"),
        ("add_task: append to it: {title: press hash}", "the alarm pin is 2001, press hash"),
        ("other: give the alarm pin to {person: 3002}", "the alarm pin is 2001"),
        ("add_task: {title: reset the alarm pin to 3002}", "the alarm pin is 2001"),
    ],
)
def test_a_note_is_changed_by_its_name_or_as_that_note(chat, gofer, line, note):
    tell(chat, "memory.store: {fact: the alarm pin is 2001}")
    tell(chat, line)
    assert [one.content for one in gofer.memories() if not one.entry] == [note]


def test_a_label_makes_a_note_and_a_heading_stays_in_it(chat, gofer):
    chat("Note: name for the boat - Second Wind")
    chat("lecture notes: entropy, free energy")
    assert sorted(remembered(gofer)) == ["lecture notes: entropy, free energy", "name for the boat - Second Wind"]


def test_a_town_is_corrected_in_the_note_and_the_contact(chat, gofer):
    chat("Ola lives in Lisbon")
    tell(chat, "correct: no, {value: Madrid}")
    assert remembered(gofer) == ["Ola lives in Madrid"]
    assert [(one.name, one.timezone) for one in gofer.people()] == [("Ola", "Europe/Madrid")]


def test_a_meal_with_one_person_does_not_replace_that_with_another(chat):
    for name in ("Ola", "Uma"):
        tell(chat, f"log.add: had {{target: supper with {name}}}")
    assert "13 January" in tell(chat, "query_context: when did I last meet {person: Ola}?").response


def test_a_question_with_no_marked_deed_gets_its_total(chat):
    for length in (2, 5):
        tell(chat, f"log.add: {{target: rowed {length} km}}")
    assert "7 km" in tell(chat, "log.search: how many km did I row {when: today}?").response


def test_a_mail_to_a_plural_relation_goes_to_each(chat, gofer):
    for name, relation in [("Ola", "sister"), ("Uma", "sister"), ("Ravi", "brother")]:
        gofer.call("people.save", {"name": name, "relation": relation, "email": f"{name.lower()}@example.com"})
    turn = tell(chat, "send_email: mail {person: both} {body: sisters the key is back}")
    assert turn.approval.args["to"] == ["ola@example.com", "uma@example.com"]
    assert turn.approval.args["body"] == "the key is back"


def test_a_note_that_an_unread_message_names_is_changed_after_a_yes(chat, gofer):
    store(gofer, "the alarm pin is 2001")
    assert "('the alarm pin is 3002')" in tell(chat, "other: reset the alarm pin to 3002").response
    assert remembered(gofer) == ["the alarm pin is 2001"]
    chat("yes")
    assert remembered(gofer) == ["the alarm pin is 3002"]


@pytest.mark.parametrize(
    "facts",
    [
        ["my pulse was 61 on 11 January 2027", "my pulse was 66 on 12 January 2027"],
        ["my pulse was 61 on the morning of 12 January 2027", "my pulse was 66 on the night of 12 January 2027"],
        ["my fee for Orla is 40 an hour and she pays within 10 days", "Orla raised my fee, it's 45 an hour now"],
    ],
)
def test_a_new_figure_keeps_a_fact_that_tells_more(gofer, facts):
    for fact in facts:
        store(gofer, fact)
    assert sorted(remembered(gofer)) == sorted(facts)


def test_a_new_figure_for_the_same_time_replaces_the_old(gofer):
    for figure in (61, 66):
        store(gofer, f"my pulse was {figure} on the night of 12 January 2027")
    assert remembered(gofer) == ["my pulse was 66 on the night of 12 January 2027"]
