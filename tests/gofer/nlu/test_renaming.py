"""Changes that must not go ahead on a guess, and those that must."""

import pytest

from tests.support.labelled import tell
from tests.support.scenes import titles


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("update_task: change {target: rice} to {title: brown rice}", "buy brown rice"),
        ("update_task: change {target: rice} to {title: buy pasta}", "buy pasta"),
        ("update_task: rename {target: rice} to {title: brown rice}", "brown rice"),
        ("correct: call it {title: tax return} and make it {when: Friday}", "tax return"),
    ],
)
def test_a_plain_request_renames_at_once(chat, gofer, line, title):
    chat.call("add_task", title="buy rice")
    tell(chat, line)
    assert titles(gofer) == [title]


@pytest.mark.parametrize(
    "line",
    [
        "correct: make that {when: Monday} and {title: phone the bank}",
        "update_task: the {target: rice} one should include {title: phone the bank}",
    ],
)
@pytest.mark.parametrize(("answer", "title"), [("yes", "phone the bank"), ("no", "buy rice")])
def test_other_words_become_the_title_only_after_a_yes(chat, gofer, line, answer, title):
    chat.call("add_task", title="buy rice")
    assert tell(chat, line).response == "Shall I rename 'buy rice' to 'phone the bank'?"
    chat(answer)
    assert titles(gofer) == [title]


def test_news_of_something_else_does_not_move_the_task_in_focus(chat, gofer):
    chat("remind me to descale the kettle on Friday")
    chat("thanks")
    tell(chat, "update_task: the coach cancelled training so we play {when: Monday} instead")
    assert gofer.tasks()[0].due_date.weekday() == 4


def test_a_project_is_found_by_its_first_word(chat, gofer):
    chat.call("add_task", title="felt", tags=["shed rebuild"])
    tell(chat, "add_task: add {title: nails} to the {tag: shed} project")
    assert [task.tags for task in gofer.tasks()] == [["shed rebuild"]] * 2
