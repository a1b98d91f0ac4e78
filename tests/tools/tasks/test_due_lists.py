"""Lists of what is due."""

import pytest

from tests.support.labelled import tell


@pytest.mark.parametrize("words", ["{when: by friday}", "{when: today} or {status=overdue: late}"])
def test_it_has_what_is_late_and_what_is_coming_but_nothing_finished(chat, words):
    for title, day in [("rates", 11), ("kettle", 12), ("visa", 13)]:
        chat.call("add_task", title=title, due_date=f"2027-01-{day}")
    chat.call("complete_task", task_id=2)
    response = tell(chat, f"list_tasks: what is due {words}").response
    assert [title in response for title in ("rates", "kettle", "visa")] == [True, False, True]
