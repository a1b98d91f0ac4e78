from tests.conftest import on_both_databases
from tests.support.scenes import add, titles
from tools.tasks.listing import PAGE


def listed(turn):
    return [task["id"] for task in turn.actions[0].result["tasks"]]


@on_both_databases
def test_tasks_are_filtered_sorted_and_searched(chat):
    add(chat, "report", tags=["work"], due_date="2027-01-15", priority="low")
    add(chat, "Dentist", due_date="2027-01-13", due_time="09:00", priority="high")
    add(chat, "buy milk", description="semi-skimmed")
    add(chat, "email Bob", tags=["work"], due_date="2027-01-12")
    chat.call("complete_task", task_id=4)
    for query, ids in [
        ({}, [1, 2, 3, 4]),
        ({"status": "pending"}, [1, 2, 3]),
        ({"status": "completed"}, [4]),
        ({"status": "overdue"}, [2]),
        ({"priority": "high"}, [2]),
        ({"tag": "Work", "status": "pending"}, [1]),
        ({"due_from": "2027-01-13", "due_to": "2027-01-15"}, [1, 2]),
        ({"sort_by": "due_date"}, [4, 2, 1, 3]),
        ({"sort_by": "priority"}, [2, 3, 4, 1]),
        ({"sort_by": "title"}, [3, 2, 4, 1]),
    ]:
        assert listed(chat.call("list_tasks", **query)) == ids, query
    for keyword, ids in {"MILK": [3], "skimmed": [3], "work": [1, 4], "dentsit": [2], "%": [], "zebra": []}.items():
        assert listed(chat.call("search_tasks", keyword=keyword)) == ids, keyword


def test_a_list_is_numbered_marked_and_counted(chat):
    add(chat, "buy milk", "call mom")
    chat.call("complete_task", task_id=2)
    reply = chat("show my tasks").response
    assert "1. buy milk\n2. call mom ✓" in reply
    assert "1 completed, 1 pending" in reply


def test_an_empty_list_offers_to_add_a_task(chat, gofer):
    assert chat.call("list_tasks").status == "done"
    assert chat("yes").status == "needs_input"
    chat("buy milk")
    assert titles(gofer) == ["buy milk"]


@on_both_databases
def test_a_long_list_is_paged_and_its_numbers_run_on(chat, gofer):
    add(chat, *(f"chore {number}" for number in range(1, PAGE + 3)))
    assert len(listed(chat.call("list_tasks", sort_by="newest"))) == PAGE
    second = chat("yes")
    assert listed(second) == [2, 1]
    assert f"{PAGE + 1}. chore 2" in second.response
    chat(f"complete number {PAGE + 1}")
    assert titles(gofer, "completed") == ["chore 2"]
    assert "no more" in chat.call("list_tasks", page=3).response
    assert [task.id for task in gofer.tasks(after=2, limit=2)] == [3, 4]


def test_only_a_list_that_has_been_finished_is_praised(gofer):
    assert "Well done" not in gofer.call("list_tasks", {"status": "pending"}).response
    gofer.call("add_task", {"title": "sweep"})
    gofer.call("complete_task", {"task_id": 1})
    assert "no pending tasks. Well done" in gofer.call("list_tasks", {"status": "pending"}).response
