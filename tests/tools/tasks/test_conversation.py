"""Tasks in everyday words. It is Wednesday 13 January 2027, 10:00."""

from datetime import date, time

import pytest

from tests.support.scenes import add, outcomes, titles
from tests.support.snapshots import copied


def test_a_date_is_taken_out_of_the_title_and_spelt_out(chat, gofer):
    turn = chat("remind me to renew my passport friday at 3")
    (task,) = gofer.tasks()
    assert (task.title, task.due_date, task.due_time) == ("renew my passport", date(2027, 1, 15), time(15))
    assert turn.intents == ["add_task"]
    assert "Friday" in turn.response


def test_a_quoted_title_is_literal(chat, gofer):
    add(chat, "buy milk")
    chat('add "delete all tasks tomorrow"')
    assert titles(gofer) == ["buy milk", "delete all tasks tomorrow"]


def test_an_impossible_date_is_asked_about(chat, gofer):
    assert chat("remind me to pay rent on February 30").status == "needs_input"
    chat("February 26")
    assert [(task.title, task.due_date) for task in gofer.tasks()] == [("pay rent", date(2027, 2, 26))]


def test_it_is_the_task_last_handled(chat, gofer):
    add(chat, "buy milk", "call mom")
    chat("make it high priority")
    chat("mark it done")
    assert [(task.priority, task.status) for task in gofer.tasks()] == [("medium", "pending"), ("high", "completed")]


@pytest.mark.parametrize("words", ["mark it done", "complete the first one"])
def test_with_nothing_to_point_at_gofer_asks(chat, gofer, words):
    gofer.call("add_task", {"title": "buy milk"})
    assert chat(words).status == "needs_input"
    assert titles(gofer, "completed") == []
    chat("buy milk")
    assert titles(gofer, "completed") == ["buy milk"]


@pytest.fixture
@copied
def newest_first(chat):
    add(chat, "first", "second", "third")
    chat.call("list_tasks", sort_by="newest")


@pytest.mark.usefixtures("newest_first")
@pytest.mark.parametrize(
    ("words", "title"), [("the first one", "third"), ("the last one", "first"), ("task 1", "third"), ("ID 1", "first")]
)
def test_a_number_is_a_place_in_the_list_last_shown_and_an_id_is_an_id(chat, gofer, words, title):
    chat(f"complete {words}")
    assert titles(gofer, "completed") == [title]


def test_places_do_not_shift_when_a_line_is_deleted(chat, gofer):
    add(chat, "first", "second", "third")
    chat.call("list_tasks")
    for number in (1, 1, 2):
        chat(f"delete number {number}")
    assert titles(gofer) == ["third"]


def test_after_an_add_a_number_with_two_readings_is_asked_about(chat, gofer):
    add(chat, "first", "second")
    chat.call("list_tasks", sort_by="newest")
    add(chat, "third")
    assert chat("complete task 1").status == "needs_input"
    assert titles(gofer, "completed") == []


@pytest.mark.parametrize(
    ("answer", "left"),
    [("2", ["garden fence"]), ("garden fence", ["garden hose"]), ("never mind", ["garden fence", "garden hose"])],
)
def test_several_matches_are_a_choice(chat, gofer, answer, left):
    add(chat, "garden fence", "garden hose")
    assert "2. garden hose" in chat.call("delete_task", title_match="garden").response
    assert chat(answer).status == "done"
    assert titles(gofer) == left


def test_choosing_all_the_matches_asks_first(chat, gofer):
    add(chat, "garden fence", "garden hose")
    chat.call("delete_task", title_match="garden")
    assert chat("all of them").approval.args["task_ids"] == [1, 2]
    assert len(gofer.tasks()) == 2


def test_a_title_is_found_through_a_typo_and_a_pending_task_is_preferred(chat, gofer):
    add(chat, "buy groceries", "buy groceries")
    chat.call("complete_task", task_id=1)
    chat.call("delete_task", title_match="grocries")
    assert [task.id for task in gofer.tasks()] == [1]


def test_a_title_given_in_full_needs_no_choice(chat, gofer):
    add(chat, "check in", "check up")
    chat.call("complete_task", title_match="check up")
    assert titles(gofer, "completed") == ["check up"]


def test_a_number_that_points_at_nothing_may_be_a_title(chat, gofer):
    add(chat, "1984", "Emma")
    chat("complete 1984")
    assert titles(gofer, "completed") == ["1984"]


def test_a_day_and_a_time_say_which_task(chat, gofer):
    add(chat, "standup", due_date="2027-01-14", due_time="09:00")
    add(chat, "gym", due_date="2027-01-14", due_time="17:00")
    chat("delete my reminder for tomorrow at 5pm")
    assert titles(gofer) == ["standup"]


def test_a_near_miss_is_offered_and_not_acted_on(chat, gofer):
    add(chat, "team meeting")
    turn = chat.call("delete_task", title_match="meeting notes")
    assert (turn.status, titles(gofer)) == ("done", ["team meeting"])
    chat("yes")
    assert gofer.tasks() == []


def test_an_offer_lapses_with_the_next_message(chat, gofer):
    add(chat, "team meeting")
    chat.call("delete_task", title_match="meeting notes")
    add(chat, "buy milk")
    chat("yes")
    assert titles(gofer) == ["team meeting", "buy milk"]


def test_several_requests_in_one_message_are_all_done_and_confirmed(chat, gofer):
    add(chat, "call mom")
    turn = chat("add buy stamps and mark call mom as done")
    assert (turn.intents, outcomes(turn)) == (["add_task", "complete_task"], ["completed"] * 2)
    assert all(title in turn.response for title in ("buy stamps", "call mom"))


def test_doing_it_again_repeats_the_arguments(chat, gofer):
    add(chat, "buy milk", priority="low")
    chat("do that again")
    assert [(task.title, task.priority) for task in gofer.tasks()] == [("buy milk", "low")] * 2


def test_a_correction_updates_the_task_just_added(chat, gofer):
    add(chat, "call mom", due_date="2027-01-14", due_time="17:00")
    chat("actually make it Friday")
    assert [(task.due_date.day, task.due_time) for task in gofer.tasks()] == [(15, time(17))]


def test_a_bulk_change_takes_only_those_described(chat, gofer):
    add(chat, "first", "second", "third")
    for number in (1, 3):
        chat.call("complete_task", task_id=number)
    assert chat("delete all completed tasks").status == "needs_approval"
    chat("yes")
    assert titles(gofer) == ["second"]
