"""A long list is searched through an index. It must give the same results as a scan of a short one."""

import pytest

from tests.conftest import Chat
from tests.support.snapshots import copied
from tools.tasks import keywords

TASKS = [
    {"title": "buy milk"},
    {"title": "buy oat milk", "tags": ["groceries"]},
    {"title": "Call the dentist", "description": "about the crown", "priority": "high"},
    {"title": "check-in for the flight", "due_date": "2027-01-15"},
    {"title": "renew passport", "due_date": "2027-01-10"},
    {"title": "order notebooks", "tags": ["work"]},
    {"title": "1984"},
    {"title": "🎂"},
]


@pytest.fixture
@copied
def two_lists(gofer, tmp_path):
    padding = tmp_path / "padding.txt"
    padding.write_text("".join(f"buy widget {number}x\n" for number in range(10 * keywords.SHORT)))
    for user in ("short", "long"):
        for task in TASKS:
            gofer.call("add_task", task, user=user)
    gofer.import_file(padding, user="long")


@pytest.fixture
def both(gofer, two_lists):
    return gofer


def test_names_and_searches_find_the_same_in_both(both):
    names = ["buy milk", "milk", "bought oat milk", "dentsit", "checkin flight", "new passport", "🎂", "unicorn"]
    calls = [("update_task", {"title_match": name, "tags": [f"t{n}"]}) for n, name in enumerate(names)]
    calls += [("search_tasks", {"keyword": word}) for word in ("crown", "book", "pasport", "MILK", "work", "100%")]
    calls += [("list_tasks", {"tag": "grocery"}), ("list_tasks", {"status": "overdue"}), ("agenda", {})]
    for tool, args in calls:
        short, long = (both.call(tool, args, user=user).response for user in ("short", "long"))
        assert short == long, args


def test_a_pending_task_is_found_behind_any_number_of_finished_namesakes(gofer, tmp_path):
    (path := tmp_path / "todo.txt").write_text("x 2027-01-01 water the ferns\n" * 300 + "water the ferns\n")
    gofer.import_file(path)
    Chat(gofer).call("complete_task", title_match="ferns")
    assert (len(gofer.tasks()), gofer.tasks(status="pending")) == (301, [])


def test_too_many_matches_change_nothing(both):
    turn = both.call("delete_task", {"title_match": "widget"}, user="long")
    assert ("Over 100 tasks match" in turn.response, turn.approval) == (True, None)
    turn = both.chat("delete all my tasks", user="long")
    assert ("over 1,000 tasks" in turn.response, turn.approval) == (True, None)


def test_a_task_is_found_by_its_new_title_and_not_by_its_old(both):
    both.call("update_task", {"task_id": 5, "title": "frame the poster"}, user="long")
    found = [both.call("search_tasks", {"keyword": word}, user="long").actions[0] for word in ("poster", "passport")]
    assert [action.result["total"] for action in found] == [1, 0]


def test_the_counts_follow_every_change_of_state(gofer):
    def totals():
        queries = ({"tag": "shed", "status": "pending"}, {}, {"sort_by": "due_date"})
        pages = [gofer.call("list_tasks", query).actions[0].result for query in queries]
        assert [page["total"] for page in pages] == [len(page["tasks"]) for page in pages]
        return [page["total"] for page in pages[:2]]

    for title, due in (("twine", None), ("nails", None), ("oil the hinge", "2027-02-01")):
        gofer.call("add_task", {"title": title, "tags": ["shed"], "due_date": due})
    changes = [
        ("complete_task", {"task_id": 1}, [2, 2]),
        ("complete_task", {"task_id": 3}, [1, 2]),
        ("delete_task", {"task_id": 1}, [1, 2]),
        ("delete_task", {"task_id": 2}, [0, 1]),
        ("restore_task", {"task_id": 2}, [1, 2]),
        ("update_task", {"task_id": 3, "status": "pending"}, [2, 2]),
        ("update_task", {"task_id": 2, "remove_tags": ["shed"]}, [1, 2]),
    ]
    for tool, args, expected in changes:
        gofer.call(tool, args)
        assert totals() == expected, (tool, args)
