"""Which task, list or event is meant, when it is named in other words or only pointed at."""

from datetime import date

import pytest

from tests.support.labelled import tell
from tests.support.scenes import add, titles
from tests.support.snapshots import copied

CHORES = ("take out the trash", "book flights", "mow the lawn", "call mom")


def book(chat, title, start, **fields):
    chat.call("calendar.create_event", title=title, start=start, **fields)


def task(gofer, title):
    return next(one for one in gofer.tasks() if one.title == title)


def test_a_task_in_other_words_is_offered_for_a_change_and_shown_for_a_read(chat, gofer):
    add(chat, *CHORES)
    assert "Did you mean 'take out the trash'?" in tell(chat, "complete_task: tick off {target: garbage}").response
    assert titles(gofer, "completed") == []
    tell(chat, "yes: yes")
    assert titles(gofer, "completed") == ["take out the trash"]
    assert "mow the lawn" in tell(chat, "calendar.list_events: when is the {target: grass}").response
    assert "book flights" in tell(chat, "search_tasks: look for {target: plane tickets}").response
    tell(chat, "update_task: make {target: it} {priority=high: urgent}")
    assert task(gofer, "book flights").priority == "high"


@pytest.fixture
@copied
def chores(chat):
    add(chat, *CHORES)


@pytest.mark.usefixtures("chores")
@pytest.mark.parametrize("said", ["passport", "call dad", "one to one"])
def test_an_unrelated_task_is_not_offered_and_it_is_no_longer_the_one_before(chat, gofer, said):
    assert "Did you mean" not in tell(chat, f"delete_task: delete the {{target: {said}}} task").response
    assert tell(chat, "delete_task: just remove {target: it}").status == "needs_input"
    assert titles(gofer) == [*CHORES]


def test_an_event_is_offered_for_its_meaning_and_never_for_its_day_alone(chat, gofer):
    book(chat, "Haircut", "2027-02-05T15:00")
    book(chat, "Board review", "2027-01-15T09:00")
    assert "Board" not in tell(chat, "calendar.update_event: move {target: karate} to {when: Friday at 5}").response
    assert "Board" not in tell(chat, "calendar.delete_event: cancel {target: pottery} {was: on Friday}").response
    turn = tell(chat, "remind_before: warn me {when: an hour before} the {target: barber}")
    assert (turn.status, turn.actions, "Haircut" in turn.response) == ("needs_input", [], True)


def test_the_nearest_event_of_a_read_is_its_next_occurrence_and_is_then_it(chat, gofer):
    book(chat, "Piano lesson", "2027-01-14T16:00", recurrence="weekly")
    book(chat, "Board review", "2027-01-15T09:00")
    assert "14 January" in tell(chat, "calendar.list_events: when is {target: piano class}").response
    tell(chat, "calendar.update_event: {target: it} is at {location: the annex}")
    assert [one.location for one in gofer.events(date(2027, 1, 14), date(2027, 1, 15))][:1] == ["the annex"]


def test_a_question_about_one_task_gets_one_sentence(chat):
    add(chat, "post the parcel", due_date="2027-01-15")
    add(chat, "figs", lists=["market"])
    answer = "'post the parcel' is on your list, due Friday 15 January."
    assert tell(chat, "search_tasks: is {target: it} down").response == "'figs' is on your market list."
    assert tell(chat, "search_tasks: when is the {target: parcel} due").response == answer
    assert tell(chat, "search_tasks: sorry, when was {target: that}").response == answer


def test_a_pronoun_is_the_list_in_hand_which_keeps_its_capitals_in_replies(chat, gofer):
    add(chat, "post the parcel", due_date="2027-01-12")
    assert "your IKEA list" in tell(chat, "add_task: put {title: a lamp} on the {tag: IKEA} list").response
    tell(chat, "add_task: put {title: hooks} and {title: a rug} on {tag: that one}")
    assert tell(chat, "list_tasks: say those again").response.startswith("Your IKEA list has 3 items:")
    assert "'a lamp'" in tell(chat, "suggest_task: which do I get first").response
    assert "'post the parcel'" in tell(chat, "suggest_task: I have an hour, how should I spend it").response
    assert {tag for one in gofer.tasks() for tag in one.tags} == {"ikea"}


def test_a_place_and_those_point_at_what_was_just_added(chat, gofer, clock):
    add(chat, "rice", lists=["market"])
    clock.advance(hours=2)
    tell(chat, "add_task: {title: figs} and {title: soap} for {tag: market}")
    tell(chat, "likewise: and {title: tea bags}")
    tell(chat, "update_task: {target: those} are {priority=high: urgent}")
    assert [one.title for one in gofer.tasks() if one.priority == "high"] == ["tea bags"]
    tell(chat, "delete_task: drop {target: the first one}")
    assert titles(gofer) == ["rice", "soap", "tea bags"]


def test_everything_after_a_narrow_listing_is_what_it_showed(chat):
    add(chat, "sweep", "dust", due_date="2027-01-13")
    add(chat, "paint", "sand")
    chat.call("complete_task", task_id=4)
    for said, ids in (("all of it", [1, 2]), ("the whole lot", [1, 2]), ("all my tasks", [1, 2, 3])):
        tell(chat, "list_tasks: what is due {when: today}")
        turn = tell(chat, f"update_task: put {{target: {said}}} off to {{when: Friday}}")
        assert turn.approval.args["task_ids"] == ids
        tell(chat, "no: no")


def test_the_timer_is_the_one_just_set_unless_two_were_set_together(chat, gofer, clock):
    tell(chat, "timer.set: {when: 50 minutes} for the {title: roast}")
    tell(chat, "timer.set: {when: 40 minutes} for the {title: bread}")
    assert tell(chat, "delete_task: stop the {target: timer}").status == "needs_input"
    tell(chat, "cancel: never mind")
    clock.advance(minutes=10)
    tell(chat, "timer.set: {when: 5 minutes} for the {title: tea}")
    tell(chat, "delete_task: stop the {target: timer}")
    assert titles(gofer) == ["roast timer", "bread timer"]


def test_a_date_for_the_thing_that_a_task_is_about_makes_no_second_task(chat, gofer):
    add(chat, "hand in the parking permit")
    tell(chat, "add_task: remind me about {title: the permit} {when: on Friday}")
    assert [(one.title, one.due_date) for one in gofer.tasks()] == [("hand in the parking permit", date(2027, 1, 15))]
    tell(chat, "add_task: remind me to {title: laminate the permit} {when: on Friday}")
    assert len(gofer.tasks()) == 2


def test_numbers_with_no_commas_are_named_one_by_one(chat, gofer):
    for title in ("sand", "prime", "paint", "varnish"):
        chat.call("add_task", title=title)
    chat.call("list_tasks")
    tell(chat, "complete_task: done with {target: 1 3} and {target: 4}")
    assert [task.title for task in gofer.tasks() if task.status == "pending"] == ["prime"]
