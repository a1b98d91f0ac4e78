"""Which thing a change is for, when the model has marked none, and what is done with its new value."""

import pytest

from tests.support.labelled import tell
from tests.support.scenes import titles


def due(gofer):
    return {task.title: task.due_time and task.due_time.hour for task in gofer.tasks()}


@pytest.mark.parametrize(
    ("line", "moved"),
    [
        ("update_task: the cobbler is shut, push {target: it} to {when: 4pm}", "ring the cobbler"),
        ("update_task: nobody can see the cobbler before {when: 4pm}", "ring the cobbler"),
        ("update_task: the first of those is at {when: 4pm}", "ring the cobbler"),
        ("update_task: put off {target: the cobbler} {when: until 4pm}", "ring the cobbler"),
        ("update_task: I am at the cobbler then, so push {target: it} to {when: 4pm}", "oil the hinge"),
    ],
)
def test_a_change_goes_to_the_thing_that_is_spoken_of(chat, gofer, line, moved):
    tell(chat, "add_task: add {title: ring the cobbler} and {title: oil the hinge}")
    tell(chat, "update_task: make {target: the hinge} {priority=high: urgent}")
    tell(chat, line)
    assert due(gofer) == {"ring the cobbler": None, "oil the hinge": None, moved: 16}


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("correct: make that {value: red lentils}", ["red lentils", "2 jars of honey"]),
        ("correct: sorry I meant {value: red lentils}", ["red lentils", "2 jars of honey"]),
        ("correct: make it {value: 1 jar}", ["lentils", "1 jar of honey"]),
        ("update_task: change {target: lentils} to {value: chickpeas}", ["chickpeas", "2 jars of honey"]),
    ],
)
def test_a_new_value_changes_the_item_that_it_fits(chat, gofer, line, items):
    tell(chat, "add_task: add {title: lentils} and {title: 2 jars of honey} to the {tag: shopping} list")
    tell(chat, line)
    assert titles(gofer) == items


def test_a_word_from_a_description_for_programs_names_no_field(chat, gofer):
    chat("add flour to the shopping list")
    tell(chat, "correct: I meant {value: spelt flour}")
    assert titles(gofer) == ["spelt flour"]


def test_a_question_about_it_finds_the_task_in_focus(chat):
    chat("remind me to oil the hinge on Friday")
    assert "'oil the hinge'" in tell(chat, "calendar.list_events: what day is {target: it}?").response


def test_a_number_after_a_noun_is_no_hour(chat, gofer):
    tell(chat, "add_task: {title: fetch the coat} {when: Friday from peg 6}")
    assert [(task.due_time, task.description) for task in gofer.tasks()] == [(None, "from peg 6")]


def test_scrapping_what_was_just_made_deletes_it_and_a_bare_never_mind_offers_to(chat, gofer):
    chat("set a timer for 8 minutes")
    chat("cancel that")
    assert titles(gofer) == []
    chat("remind me to oil the hinge")
    assert "Shall I undo" in chat("oh never mind").response
    assert titles(gofer) == ["oil the hinge"]
    chat("yes")
    assert titles(gofer) == []


def test_a_bare_done_asks_about_the_task_just_added(chat, gofer):
    chat("remind me to oil the hinge")
    assert "'oil the hinge'" in tell(chat, "complete_task: finished").response
    assert gofer.tasks()[0].status == "pending"
    chat("yes")
    assert gofer.tasks()[0].status == "completed"


def test_more_time_puts_a_new_task_off_and_makes_no_event(chat, gofer):
    chat("remind me at 3pm to oil the hinge")
    tell(chat, "correct: give {target: it} {longer: an hour more}")
    assert due(gofer) == {"oil the hinge": 16}


@pytest.mark.parametrize(
    ("line", "body"),
    [
        ("correct: make that {when: 7pm}", "we start on Monday at 7pm"),
        ("correct: rather {when: Friday}", "we start on Friday at 6pm"),
        ("correct: {when: 8pm}, not {old: 6pm}", "we start on Monday at 8pm"),
    ],
)
def test_a_new_time_edits_the_text_of_a_waiting_mail(chat, line, body):
    chat.call("send_email", to=["ann@example.com"], body="we start on Monday at 6pm")
    assert tell(chat, line).approval.args["body"] == body


def test_a_message_keeps_the_words_that_its_rest_hangs_on(chat):
    chat.call("send_email", to=["ann@example.com"], subject="Van")
    turn = tell(chat, "answer: Curious {value: whether the van is free on Sunday}")
    assert turn.approval.args["body"] == "Curious whether the van is free on Sunday"


def test_one_message_ticks_off_a_repeating_task_once(chat, gofer):
    chat.call("add_task", title="feed the fish", due_time="09:00", recurrence="daily")
    tell(chat, "complete_task: tick off {target: the fish} and {target: feed the fish}")
    assert [task.status for task in gofer.tasks()] == ["completed", "pending"]


def test_numbers_and_ranges_can_be_mixed(chat, gofer):
    for title in ("ash", "elm", "fir", "oak", "yew"):
        chat.call("add_task", title=title)
    tell(chat, "delete_task: drop {target: 1 3-4}")
    chat("yes")
    assert titles(gofer) == ["elm", "yew"]
