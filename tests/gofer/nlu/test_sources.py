"""A task that is made from an event, and an event that is made from a task."""

from datetime import date, time

import pytest

from tests.support.labelled import tell
from tests.support.scenes import titles

TASK = "add_task: remind me to {title: sign the deeds} {when: on Friday at 11am}"
EVENT = "calendar.create_event: book {title: boiler service} {when: on Friday at 11am}"


def events(gofer):
    return [(one.title, f"{one.start:%a %H:%M}") for one in gofer.events(date(2027, 1, 13), date(2027, 1, 20))]


@pytest.mark.parametrize(
    ("line", "stays"),
    [
        ("add_task: it belongs with my to-dos", False),
        ("mail.make_task: convert {target: this} to a task", False),
        ("add_task: I want a to-do about it", True),
    ],
)
def test_an_event_gives_its_title_and_time_to_a_task(chat, gofer, line, stays):
    tell(chat, EVENT)
    tell(chat, line)
    assert [(one.title, one.due_date, one.due_time) for one in gofer.tasks()] == [
        ("boiler service", date(2027, 1, 15), time(11))
    ]
    assert bool(events(gofer)) == stays


@pytest.mark.parametrize(("when", "start"), [("at 4pm", "Fri 16:00"), ("on Monday", "Mon 11:00")])
def test_a_task_that_becomes_an_event_keeps_what_is_not_said_anew(chat, gofer, when, start):
    tell(chat, TASK)
    tell(chat, f"calendar.create_event: that wants a diary slot {{when: {when}}}")
    assert (titles(gofer), events(gofer)) == ([], [("sign the deeds", start)])


@pytest.mark.parametrize(
    "line",
    [
        "calendar.create_event: I have a session, it is {when: on Monday at 2}",
        "calendar.create_event: actually book a slot {when: on Monday at 2}",
    ],
)
def test_another_event_leaves_the_task_alone(chat, gofer, line):
    tell(chat, TASK)
    assert tell(chat, line).status == "needs_input"
    assert titles(gofer) == ["sign the deeds"]


def test_each_undo_brings_back_what_the_last_one_took_the_place_of(chat, gofer):
    tell(chat, TASK)
    tasks = gofer.tasks()
    tell(chat, "calendar.create_event: that wants a diary slot")
    tell(chat, "add_task: it belongs with my to-dos")
    assert (titles(gofer), events(gofer)) == (["sign the deeds"], [])
    tell(chat, "undo: undo")
    assert (titles(gofer), events(gofer)) == ([], [("sign the deeds", "Fri 11:00")])
    tell(chat, "undo: undo")
    assert (gofer.tasks(), events(gofer)) == (tasks, [])
    tell(chat, "undo: undo")
    assert (gofer.tasks(), events(gofer)) == ([], [])
