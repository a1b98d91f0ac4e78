"""What the user has, and what was just said, settle a reading that the model is unsure of."""

from dataclasses import replace

import pytest

from gofer.nlu.parse import Clause, Guess, Span
from tests.support.scenes import add, titles
from tests.support.web_service import clause, read_as
from tests.support.web_service import marked as labelled


def doubtful(shares, **spans):
    return replace(clause("other", **spans), guesses=tuple(Guess(*share) for share in shares.items()))


def test_of_two_readings_the_one_whose_thing_exists_is_taken(chat, gofer, monkeypatch):
    add(chat, "mow the lawn")
    turn = read_as(
        chat, monkeypatch, doubtful({"update_task": 0.5, "add_task": 0.45}, target="lawn", when="every week")
    )
    assert (turn.status, titles(gofer), bool(gofer.tasks()[0].recurrence)) == ("done", ["mow the lawn"], True)


def test_that_a_thing_exists_is_no_reason_to_delete_it(chat, gofer, monkeypatch):
    add(chat, "mow the lawn")
    turn = read_as(chat, monkeypatch, doubtful({"delete_task": 0.55, "other": 0.45}, target="lawn"))
    assert (turn.status, titles(gofer)) == ("needs_input", ["mow the lawn"])


def test_a_doubtful_read_with_no_rival_is_made_without_a_question(chat, monkeypatch):
    assert read_as(chat, monkeypatch, doubtful({"list_tasks": 0.5, "other": 0.5}, when="today")).intents == [
        "list_tasks"
    ]


@pytest.mark.parametrize(
    ("title", "when", "kept", "due"),
    [
        ("meditate", "for ten minutes on Friday", "meditate for ten minutes", "2027-01-15"),
        ("type up the notes", "from Monday", "type up the notes from Monday", "None"),
        ("bring the bins in", "in 20 minutes", "bring the bins in", "2027-01-13"),
    ],
)
def test_a_title_keeps_what_is_no_due_date(chat, gofer, monkeypatch, title, when, kept, due):
    spans = (Span("title", title, start=0), Span("when", when, start=len(title) + 1))
    read_as(chat, monkeypatch, Clause(f"{title} {when}", (Guess("add_task", 1.0),), spans))
    assert [(task.title, str(task.due_date)) for task in gofer.tasks()] == [(kept, due)]


def test_one_more_thing_after_a_correction_is_added_and_renames_nothing(chat, gofer, monkeypatch):
    for said in (clause("add_task", title="zinc"), clause("correct", when="at 3pm"), clause("likewise", title="iron")):
        read_as(chat, monkeypatch, said)
    assert titles(gofer) == ["zinc", "iron"]


@pytest.mark.parametrize(("title", "tags"), [("tinned peaches", ["shopping"]), ("email the landlord", [])])
def test_a_thing_goes_on_the_list_in_hand_and_a_deed_does_not(chat, gofer, monkeypatch, title, tags):
    read_as(chat, monkeypatch, clause("add_task", title="rice", tag="shopping"))
    read_as(chat, monkeypatch, clause("add_task", title=title))
    assert gofer.tasks()[-1].tags == tags


def test_a_waiting_request_gives_way_to_the_same_one_said_in_full(chat, monkeypatch):
    assert read_as(chat, monkeypatch, clause("calendar.create_event", title="bowls")).status == "needs_input"
    assert (
        read_as(chat, monkeypatch, clause("calendar.create_event", title="Bowls", when="Friday at 2")).status == "done"
    )


@pytest.mark.parametrize(
    ("reply", "days"), [(clause("answer", value="Friday"), [15, 15]), (clause("cancel", "stop"), [])]
)
def test_one_answer_serves_every_item_that_waits_for_it(chat, gofer, monkeypatch, reply, days):
    spans = (Span("when", "by Octember", start=0), Span("title", "sand", start=12), Span("title", "lime", start=21))
    read_as(chat, monkeypatch, Clause("by Octember sand and lime", (Guess("add_task", 1.0),), spans))
    assert read_as(chat, monkeypatch, reply).status == "done"
    assert [task.due_date.day for task in gofer.tasks()] == days


def test_a_choice_that_is_refused_is_not_picked_by_a_word_in_common(chat, gofer, monkeypatch):
    add(chat, "take the red pill", "take the vitamins", "statin pill")
    read_as(chat, monkeypatch, clause("complete_task", target="take"))
    read_as(chat, monkeypatch, clause("answer", "neither, I meant the statin pill", value="statin pill"))
    assert titles(gofer, "completed") == ["statin pill"]


@pytest.mark.parametrize(
    ("text", "parts", "expected"),
    [
        ("chase up with Tom on the lease", ["chase up with", "lease"], ["chase up with Tom on the lease"]),
        ("gauze, kids syrup", ["gauze", "kids", "syrup"], ["gauze", "kids syrup"]),
        ("tea jam and rye", ["tea", "jam", "rye"], ["tea", "jam", "rye"]),
    ],
)
def test_titles_that_nothing_parts_are_one(chat, gofer, monkeypatch, text, parts, expected):
    spans = tuple(Span("title", part, start=text.index(part)) for part in parts)
    read_as(chat, monkeypatch, Clause(text, (Guess("add_task", 1.0),), spans))
    assert titles(gofer) == expected


def test_an_item_is_taken_off_a_card_for_several(chat, gofer, monkeypatch):
    add(chat, "tent", "stove", "torch")
    chat.call("complete_task", task_ids=[1, 2, 3])
    assert read_as(chat, monkeypatch, clause("correct", old="stove")).approval.args["task_ids"] == [1, 3]


def marked(intent, text, **spans):
    return Clause(
        text, (Guess(intent, 1.0),), tuple(Span(role, one, start=text.index(one)) for role, one in spans.items())
    )


@pytest.mark.parametrize(
    ("said", "title"),
    [
        (marked("add_task", "remind me not to eat nuts", title="eat nuts"), "not to eat nuts"),
        (marked("add_task", "remind me not to forget to eat", title="eat"), "eat"),
        (marked("add_task", "add a trip to the tip", title="trip to the", location="tip"), "trip to the tip"),
    ],
)
def test_a_title_is_not_broken_off(chat, gofer, monkeypatch, said, title):
    read_as(chat, monkeypatch, said)
    assert titles(gofer) == [title]


def test_an_hour_after_a_look_at_a_day_is_on_that_day(chat, gofer, monkeypatch):
    read_as(chat, monkeypatch, clause("agenda", when="Sunday"))
    turn = read_as(chat, monkeypatch, clause("calendar.create_event", title="Roast", when="at 1"))
    assert turn.actions[0].args["start"].startswith("2027-01-17T13:00")


def test_a_correction_does_not_reach_past_the_last_request_to_an_older_task(chat, gofer, monkeypatch):
    add(chat, "bin liners")
    chat.call("people.save", name="Ann", email="ann@example.com")
    read_as(chat, monkeypatch, clause("correct", when="at 6.30"))
    assert gofer.tasks()[0].due_time is None


def test_a_dropped_question_takes_along_what_waited_for_it(chat, monkeypatch):
    read_as(chat, monkeypatch, clause("calendar.create_event", title="Bowls"), clause("delete_task", target="it"))
    assert [chat.call("add_task", title=title).status for title in "ab"] == ["needs_input", "done"]


def test_a_doubtful_request_for_several_things_makes_them_all_once_confirmed(chat, gofer, monkeypatch):
    spans = (Span("title", "sand", start=0), Span("title", "lime", start=6))
    read_as(chat, monkeypatch, Clause("sand, lime", (Guess("add_task", 0.5), Guess("other", 0.5)), spans))
    read_as(chat, monkeypatch, clause("yes", "yes"))
    assert titles(gofer) == ["sand", "lime"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("{title: ring the vet} {when: at 5pm} {title: about the jab}", ["ring the vet about the jab"]),
        ("{title: ring Al} {when: at 5pm} to {title: check on him}", ["ring Al to check on him"]),
        ("{title: ring Al} {when: at 5pm} and to {title: buy milk}", ["ring Al", "buy milk"]),
    ],
)
def test_a_time_within_a_title_does_not_part_it(chat, gofer, monkeypatch, said, expected):
    read_as(chat, monkeypatch, labelled(f"add_task: remind me to {said}"))
    assert titles(gofer) == expected
    assert gofer.tasks()[0].due_time.hour == 17


def test_a_pronoun_that_may_stand_for_an_unread_name_deletes_nothing(chat, gofer, monkeypatch):
    chat("add a task to buy gravy")
    read_as(chat, monkeypatch, marked("delete_task", "bin the camping list, no need for it now"))
    assert titles(gofer) == ["buy gravy"]


@pytest.mark.parametrize(("named", "left"), [("chemist thing", ["buy gravy"]), ("gravy thing", [])])
def test_an_undo_that_names_something_else_asks_first(chat, gofer, monkeypatch, named, left):
    chat("add a task to buy gravy")
    read_as(chat, monkeypatch, marked("undo", f"undo the {named}", target=named))
    assert titles(gofer) == left


def test_another_deed_is_not_taken_for_a_dose(chat, gofer):
    chat("add a task to give Rex his worming pill")
    chat("I fed Rex")
    assert [task.status for task in gofer.tasks()] == ["pending"]


def test_a_thing_that_the_user_put_away_may_be_anothers(chat):
    chat("remember that dad's bus pass is in the glovebox")
    assert "glovebox" in chat("where did I put his bus pass").response
