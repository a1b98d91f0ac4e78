import pytest

from tests.support.scenes import add, outcomes, send, titles
from tests.support.snapshots import copied


@pytest.fixture
@copied
def daily_tasks(chat):
    add(chat, "stretch", "read", recurrence="daily")


@pytest.mark.usefixtures("daily_tasks")
@pytest.mark.parametrize(
    ("tool", "args"),
    [
        ("add_task", {"title": "buy eggs"}),
        ("complete_task", {"task_id": 1}),
        ("update_task", {"task_id": 1, "title": "jog", "clear": ["due_date"]}),
        ("delete_task", {"task_id": 1}),
        ("delete_task", {"task_ids": [1, 2]}),
    ],
)
def test_undo_puts_back_exactly_what_was_there_without_asking(chat, gofer, tool, args):
    before = gofer.tasks()
    if approval := chat.call(tool, **args).approval:
        gofer.decide(approval.id, "approve")
    assert gofer.tasks() != before
    assert chat.call("undo").status == "done"
    assert gofer.tasks() == before
    assert [entry.status for entry in gofer.audit()[-2:]] == ["rolled_back", "completed"]


def test_undo_takes_back_a_whole_turn_also_after_a_restart(open_gofer):
    with open_gofer() as before:
        thread = before.call("add_task", {"title": "call mom"}).thread
        assert len(before.chat("add buy stamps and mark call mom as done", thread).actions) == 2
    after = open_gofer()
    after.chat("undo", thread)
    assert [(task.title, task.status) for task in after.tasks()] == [("call mom", "pending")]


def test_undo_walks_back_past_reads_and_failures_until_nothing_is_left(chat, gofer):
    add(chat, "first", "second")
    chat.call("list_tasks")
    chat.call("complete_task", task_id=9)
    for left in (["first"], []):
        chat.call("undo")
        assert titles(gofer) == left
    assert "nothing to undo" in chat.call("undo").response


def test_a_sent_mail_cannot_be_undone_and_nothing_older_is_undone_in_its_place(chat, gofer):
    add(chat, "buy milk")
    send(gofer, chat.thread)
    for _ in range(2):
        assert "can't undo" in chat.call("undo").response
    assert titles(gofer) == ["buy milk"]


def test_emptying_the_trash_cannot_be_undone(chat, gofer):
    add(chat, "buy milk")
    chat.call("delete_task", task_id=1)
    gofer.decide(chat.call("empty_trash").approval.id, "approve")
    assert "can't undo" in chat.call("undo").response
    assert gofer.tasks() == []


def test_undo_leaves_alone_what_other_conversations_and_programs_did(chat, gofer, clock):
    add(chat, "mine")
    gofer.chat("add a task to call mom")
    gofer.call("add_task", {"title": "a script's"}, "script")
    gofer.errand("add_task", {"title": "a client's"}, origin="mcp")
    gofer.add_rule(
        {
            "name": "daily",
            "trigger": "time_based",
            "at": "23:00",
            "autonomy": "execute",
            "tool": "add_task",
            "args": {"title": "a rule's"},
        }
    )
    gofer.tick()
    clock.advance(days=1)
    gofer.tick()
    chat.call("undo")
    assert titles(gofer) == ["call mom", "a script's", "a client's", "a rule's"]


def test_undo_takes_back_a_button_pressed_since_and_then_the_threads_own_turn(gofer):
    gofer.call("add_task", {"title": "buy milk"})
    thread = gofer.chat("add a task to call mom").thread
    gofer.call("delete_task", {"task_id": 1})
    for left in (["buy milk", "call mom"], ["buy milk"], ["buy milk"]):
        gofer.chat("undo", thread)
        assert titles(gofer) == left


def test_a_new_conversation_undoes_a_button_only_if_that_was_the_last_change(gofer):
    gofer.call("add_task", {"title": "buy milk"})
    gofer.chat("add a task to call mom")
    assert "nothing to undo" in gofer.chat("undo").response
    gofer.call("delete_task", {"task_id": 1})
    gofer.errand("undo", {}, origin="mcp")
    assert titles(gofer) == ["call mom"]
    gofer.chat("undo")
    assert titles(gofer) == ["buy milk", "call mom"]


def test_undo_takes_back_nothing_if_part_of_it_has_been_changed_since(chat, gofer):
    add(chat, "first", "second")
    gofer.decide(chat.call("complete_task", task_ids=[1, 2]).approval.id, "approve")
    gofer.call("update_task", {"task_id": 1, "title": "renamed"}, "elsewhere")
    assert outcomes(chat.call("undo")) == ["failed"]
    assert titles(gofer, "completed") == ["renamed", "second"]
