from datetime import date

import pytest

from tests.support.labelled import tell
from tests.support.scenes import add, outcomes, titles
from tests.support.snapshots import copied


@pytest.fixture(autouse=True)
@copied
def party(chat):
    add(chat, "plan the party", tags=["home"])
    add(chat, "book a room", "send cards", parent_id=1)
    add(chat, "buy stamps", parent_id=3)


def parents(gofer, user="me"):
    tasks = {task.id: task for task in gofer.tasks(user=user)}
    return {task.title: task.parent_id and tasks[task.parent_id].title for task in tasks.values()}


def test_steps_take_their_parents_tags_and_follow_a_change_of_them(chat, gofer):
    assert [task.tags for task in gofer.tasks()] == [["home"]] * 4
    chat.call("update_task", task_id=1, onto="family")
    assert [task.tags for task in gofer.tasks()] == [["family"]] * 4


def test_steps_are_shown_beneath_their_parent_with_its_progress(chat):
    add(chat, "oil the gate")
    add(chat, "bake", parent_id=1)
    chat.call("complete_task", task_id=2)
    assert chat.call("list_tasks").response.splitlines()[1:7] == [
        "1. plan the party — 1 of 3 steps done, #home",
        "   2. book a room ✓",
        "   3. send cards — 0 of 1 step done",
        "      4. buy stamps",
        "   5. bake",
        "6. oil the gate",
    ]


@pytest.mark.parametrize("role", ["parent", "tag", "target"])
def test_a_parent_is_found_whichever_way_its_name_is_marked(chat, role):
    chat.call("complete_task", task_id=2)
    turn = tell(chat, f"list_tasks: what remains of {{{role}: the party}}")
    assert [task["title"] for task in turn.actions[0].result["tasks"]] == ["send cards"]


def test_a_parent_that_is_no_task_finds_the_list(chat, gofer):
    tell(chat, "add_task: put {title: fix the tap} under {parent: home}")
    assert (gofer.tasks()[-1].tags, gofer.tasks()[-1].parent_id) == (["home"], None)


def test_it_is_one_parent_for_all_the_steps_of_a_message_and_the_next(chat, gofer):
    add(chat, "paint the shed")
    tell(chat, "add_task: cut {parent: it} up into {title: sand} and {title: prime}")
    tell(chat, "add_task: one more step, {title: gloss}")
    assert [task.parent_id for task in gofer.tasks()[-3:]] == [5, 5, 5]


def test_one_step_for_a_missing_parent_adds_nothing(chat, gofer):
    turn = tell(chat, "add_task: put {title: read} under {parent: thesis}")
    assert (turn.response.count("couldn't find"), len(gofer.tasks())) == (1, 4)


def test_a_task_is_nested_and_taken_out_again(chat, gofer):
    add(chat, "borrow chairs")
    tell(chat, "update_task: nest {target: chairs} in {parent: party}")
    assert parents(gofer)["borrow chairs"] == "plan the party"
    tell(chat, "update_task: take {target: chairs} {clear=parent: out of} {parent: party}")
    assert parents(gofer)["borrow chairs"] is None


@pytest.mark.parametrize("parent", [1, 2, 4, 99])
def test_a_cycle_or_an_unknown_parent_is_refused(chat, gofer, parent):
    assert outcomes(chat.call("update_task", task_id=1, parent_id=parent)) == ["failed"]
    assert gofer.task(1).parent_id is None


@pytest.mark.parametrize(
    ("tool", "back", "args"),
    [
        ("complete_task", "undo", {}),
        ("complete_task", "update_task", {"task_id": 1, "status": "pending"}),
        ("delete_task", "undo", {}),
        ("delete_task", "restore_task", {"task_id": 1}),
    ],
)
def test_open_steps_go_with_their_parent_and_only_those_come_back(chat, gofer, tool, back, args):
    chat.call(tool, task_id=2)
    assert chat.call(tool, task_id=1).status == "done"
    assert titles(gofer, "pending") == []
    chat.call(back, **args)
    assert titles(gofer, "pending") == ["plan the party", "send cards", "buy stamps"]


def test_a_done_step_outlives_its_erased_parent(chat, gofer):
    chat.call("complete_task", task_id=2)
    chat.call("delete_task", task_id=1)
    gofer.decide(chat.call("empty_trash").approval.id, "approve")
    assert parents(gofer) == {"book a room": None}


def test_a_repeating_parent_gets_fresh_steps_which_reopening_takes_back(chat, gofer):
    chat.call("update_task", task_id=1, due_date="2027-01-15", recurrence="weekly")
    chat.call("update_task", task_id=2, due_date="2027-01-14")
    chat.call("complete_task", task_id=2)
    chat.call("complete_task", task_id=1)
    assert [(task.id, task.parent_id, task.due_date) for task in gofer.tasks(status="pending")] == [
        (5, None, date(2027, 1, 22)),
        (6, 5, date(2027, 1, 21)),
        (7, 5, None),
        (8, 7, None),
    ]
    chat.call("update_task", task_id=1, status="pending")
    assert [task.id for task in gofer.tasks(status="pending")] == [1, 3, 4]


def test_the_last_step_offers_to_complete_the_parent(chat, gofer):
    assert "Shall I" not in chat.call("complete_task", task_id=2).response
    assert "Shall I mark 'plan the party' as done too?" in chat.call("complete_task", task_id=3).response
    chat("yes")
    assert titles(gofer, "pending") == []


@pytest.mark.parametrize("form", ["json", "csv", "ics"])
def test_an_export_keeps_the_steps_under_other_ids(gofer, tmp_path, form):
    gofer.call("update_task", {"task_id": 2, "parent_id": 4})  # a parent that comes later in the file
    gofer.call("add_task", {"title": "feed the cat"}, user="ann")
    (path := tmp_path / f"export.{form}").write_text("".join(gofer.export(form)), newline="")
    gofer.import_file(path, user="ann")
    assert parents(gofer, "ann") == parents(gofer) | {"feed the cat": None}
    assert not any(task.description for task in gofer.tasks(user="ann"))


def test_an_imported_cycle_is_broken(gofer, tmp_path):
    (path := tmp_path / "tasks.csv").write_text("Title,Parent task\nhen,egg\negg,hen\nstray,nobody\n")
    gofer.import_file(path, user="ann")
    assert parents(gofer, "ann") == {"hen": "egg", "egg": None, "stray": None}
