"""Words that have no slot are kept as they were typed, and no title is a fragment."""

import pytest

from tests.support.labelled import tell


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        (
            "add_task: {title: return the drill} {when: friday}, {person: Ines} or {person: Raj} has it",
            [("return the drill", "Ines or Raj has it")],
        ),
        (
            "add_task: get {title: limes} and {title: ice} {proviso: before they} turn up",
            [("limes", "before they turn up"), ("ice", "before they turn up")],
        ),
        ("add_task: {title: nudge Raj} {when: monday} {title: on the lease}", [("nudge Raj on the lease", None)]),
    ],
)
def test_what_is_stored(gofer, chat, line, stored):
    tell(chat, line)
    assert [(task.title, task.description) for task in gofer.tasks()] == stored


def test_a_timer_is_not_named_with_the_link_to_the_next(chat):
    assert "(pasta)" in tell(chat, "timer.set: {when: 9 minutes} for {title: pasta and then a} {when: 2 min}").response
