"""Replies that hold more than the value, the yes or the no that was asked for."""

from datetime import time

from tests.support.labelled import tell
from tests.support.scenes import titles


def test_an_answer_keeps_its_repetition_and_the_hour_that_was_said_before(gofer, chat):
    tell(chat, "add_task: remind me to {title: oil the gate} {when: at 4pm on the feast of the lanterns}")
    tell(chat, "answer: as I said, {value: March 9}, every year")
    (task,) = gofer.tasks()
    assert (task.due_date.month, task.due_date.day, task.due_time) == (3, 9, time(16))
    assert "YEARLY" in task.recurrence


def test_an_offer_says_its_deed_and_a_yes_to_it_stands_before_another_request(gofer, chat):
    gofer.call("add_task", {"title": "take out the trash"})
    assert "I'll mark it as done" in tell(chat, "complete_task: tick off {target: garbage}").response
    tell(chat, "add_task: Yep. Also I have to {title: oil the gate}")
    assert [task.status for task in gofer.tasks()] == ["completed", "pending"]


def test_at_an_approval_request_a_no_before_another_request_stands_and_such_a_yes_does_not(gofer, chat):
    tell(chat, "add_task: add {title: fig} and {title: plum}")
    tell(chat, "delete_task: delete {target: everything}")
    tell(chat, "add_task: yes, and before that I have to {title: wash up}")
    assert len(gofer.approvals()) == 1
    tell(chat, "add_task: Nope! I have to {title: dry up}")
    assert (gofer.approvals(), titles(gofer)) == ([], ["fig", "plum", "wash up", "dry up"])


def test_words_for_one_of_the_choices_pick_nothing_else(gofer, chat):
    tell(chat, "add_task: add {title: paint the door}, {title: paint the fence} and {title: red wine}")
    tell(chat, "delete_task: delete {target: paint}")
    assert tell(chat, "answer: {value: the red} one").status == "needs_input"
    assert len(titles(gofer)) == 3
