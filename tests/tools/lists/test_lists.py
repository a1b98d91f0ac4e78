import pytest

from tests.support import twilio_server
from tests.support.labelled import tell
from tests.support.scenes import add, outcomes
from tests.support.snapshots import copied
from tests.support.web_service import web_service


@pytest.fixture(autouse=True)
@copied
def two_lists(chat):
    add(chat, "nails", "glue", tags=["diy"])
    add(chat, "rice", "soap", "figs", tags=["shopping"])
    chat.call("complete_task", task_id=4)


def tags(gofer):
    return [tag for task in gofer.tasks() for tag in task.tags]


def test_the_lists_and_projects_are_shown_with_what_is_open(chat):
    add(chat, "kale", tags=["groceries"])
    add(chat, "move house")
    add(chat, "hire a van", parent_id=7)
    assert chat.call("lists.show").actions[0].result == {
        "lists": [{"name": "diy", "open": 2}, {"name": "shopping", "open": 3}],
        "projects": [{"id": 7, "title": "move house", "steps": 1, "done": 0}],
    }


def test_the_list_last_spoken_of_is_renamed_at_once_and_that_is_undone(chat, gofer):
    tell(chat, "lists.rename: call it {name: Market list}")
    assert tags(gofer) == ["diy"] * 2 + ["market"] * 3
    chat.call("undo")
    assert tags(gofer) == ["diy"] * 2 + ["shopping"] * 3


def test_a_merger_is_approved_first(chat, gofer):
    gofer.decide(chat.call("lists.rename", tag="DIY", name="groceries").approval.id, "approve")
    assert tags(gofer) == ["shopping"] * 5


def test_a_list_can_take_its_other_name(chat, gofer):
    chat.call("lists.rename", tag="shopping", name="groceries")
    assert tags(gofer)[-1] == "groceries"


@pytest.mark.parametrize(("old", "new"), [("garden", "yard"), ("diy", "DIY list")])
def test_an_unknown_list_or_the_same_name_is_refused(chat, old, new):
    assert outcomes(chat.call("lists.rename", tag=old, name=new)) == ["failed"]


@pytest.mark.parametrize("words", ["my {tag: grocery} list", "that list"])
def test_a_list_is_mailed_with_its_open_items(chat, gofer, mailbox, words):
    turn = tell(chat, f"send_email: pass {words} on to {{person: ann@example.com}}")
    assert turn.approval.args["subject"] == "Shopping list"
    gofer.decide(turn.approval.id, "approve")
    assert mailbox.mails[0]["body"].splitlines() == ["Shopping list", "- rice", "- figs"]


def test_a_list_follows_the_words_of_a_text(open_gofer, chat):
    with web_service(twilio_server.respond) as twilio:
        chat.gofer = open_gofer(**twilio_server.settings(twilio))
        turn = tell(
            chat, "telephony.send_text: text {person: +12025550123} the {tag: diy} list, saying {body: no rush}"
        )
    assert turn.approval.args["body"] == "no rush\n\nDiy list\n- nails\n- glue"


def test_an_empty_list_is_not_sent(chat):
    turn = tell(chat, "send_email: mail {person: ann@example.com} the {tag: garden} list")
    assert (turn.approval, "nothing on your garden list" in turn.response) == (None, True)
