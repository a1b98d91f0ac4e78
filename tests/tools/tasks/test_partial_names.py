"""A report finds each task that it names in part, and a new item finds its list."""

import pytest

from tests.support.labelled import tell
from tests.support.scenes import add


def done(gofer):
    return [task.title for task in gofer.tasks() if not task.is_open]


def tags(gofer):
    return {task.title: task.tags for task in gofer.tasks()}


def test_buying_an_item_ticks_it_off_and_another_deed_only_offers_to(chat, gofer):
    add(chat, "wood screws", tags=["shopping"])
    add(chat, "ask the neighbour about paint", tags=["shopping"])
    assert "Shall I tick off 'wood screws'" in tell(chat, "log.add: {target: lost the screws}").response
    tell(chat, "log.add: {target: bought the paint}")
    assert done(gofer) == []
    tell(chat, "log.add: {target: bought the screws}")
    assert done(gofer) == ["wood screws"]


def test_no_part_of_a_report_is_passed_over(chat, gofer):
    for title in ("take my statin", "take my aspirin"):
        add(chat, title, due_date="2027-01-13", recurrence="daily")
    tell(chat, "log.add: {target: took my statin and my aspirin}")
    assert done(gofer) == ["take my statin", "take my aspirin"]


@pytest.mark.parametrize(
    "line", ["complete_task: {target: 5520} is done", "complete_task: ticket 5520 is closed, tick {target: it} off"]
)
def test_a_task_is_found_by_its_number_or_by_the_opening(chat, gofer, line):
    add(chat, "close ticket 5520")
    add(chat, "wash the car")
    tell(chat, line)
    assert done(gofer) == ["close ticket 5520"]


def test_the_list_in_hand_takes_an_item_but_not_a_grocery_that_ran_out(chat, gofer):
    tell(chat, "add_task: put {title: socks} on the {tag: packing} list")
    tell(chat, "add_task: add {title: shampoo}")
    tell(chat, "add_task: we've run out of {title: flour}")
    assert tags(gofer) == {"socks": ["packing"], "shampoo": ["packing"], "flour": ["shopping"]}


def test_a_list_that_is_spoken_of_as_known_is_found_by_its_first_word(chat, gofer):
    add(chat, "bunting", tags=["easter picnic"])
    tell(chat, "add_task: add {title: rug} to my {tag: Easter} list")
    tell(chat, "add_task: start an {tag: Easter} list with {title: basket}")
    assert tags(gofer) == {"bunting": ["easter picnic"], "rug": ["easter picnic"], "basket": ["easter"]}


@pytest.mark.parametrize(
    ("line", "is_asked"),
    [
        ("log.add: {target: posted the parcel} and the invoice", True),
        ("complete_task: invoice, {target: parcel} all done", True),
        ("log.add: {target: posted the parcel} and not the invoice", False),
        ("log.add: {target: posted the parcel}, what a queue", False),
    ],
)
def test_an_open_task_beside_the_marked_part_of_a_report_is_asked_about(chat, gofer, line, is_asked):
    add(chat, "post the parcel")
    add(chat, "post the invoice")
    assert ("'post the invoice'" in tell(chat, line).response) == is_asked
    assert done(gofer) == ["post the parcel"]


def test_a_change_that_names_another_task_leaves_the_one_in_focus(chat, gofer):
    add(chat, "ring Acme accounts")
    add(chat, "wash the van")
    tell(chat, "update_task: bump {old: Acme} to {when: Friday}")
    assert [task.title for task in gofer.tasks() if task.due_date] == ["ring Acme accounts"]


def test_a_list_is_found_by_a_later_word_of_its_name_unless_that_is_shopping(chat, gofer):
    add(chat, "kite", tags=["birthday gifts"])
    add(chat, "bunting", tags=["party shopping"])
    tell(chat, "add_task: put {title: yoyo} on the {tag: gifts} list")
    tell(chat, "add_task: put {title: rice} on the {tag: shopping} list")
    assert (tags(gofer)["yoyo"], tags(gofer)["rice"]) == (["birthday gifts"], ["shopping"])


def test_groceries_do_not_take_the_tag_of_a_dated_deed(chat, gofer):
    tell(chat, "add_task: {title: send the invoice} {when: Friday} {tag: #office}")
    tell(chat, "add_task: we need {title: butter} and {title: onions}")
    assert tags(gofer)["butter"] == ["shopping"]


def test_a_whole_list_is_reopened(chat, gofer):
    add(chat, "tent", tags=["camping"])
    add(chat, "wash the van")
    tell(chat, "log.add: {target: got the tent}")
    assert done(gofer) == ["tent"]
    tell(chat, "update_task: {status=pending: untick} {target: everything} on the {tag: camping} list")
    assert (done(gofer), tags(gofer)["wash the van"]) == ([], [])


def test_a_free_day_that_names_a_list_shows_that_list(chat):
    add(chat, "pumpkin", tags=["halloween"])
    assert "pumpkin" in tell(chat, "list_tasks: what's left for {when: halloween}").response


@pytest.mark.parametrize("words", ["{target: both} {tag: Orbis}", "both {target: Orbis}", "all the {tag: Orbis}"])
def test_a_name_that_no_list_has_picks_tasks_by_their_titles(chat, words):
    add(chat, "invoice Orbis", "water the ferns", "visit Orbis")
    assert tell(chat, f"complete_task: tick off {words} tasks").approval.args["task_ids"] == [1, 3]


def test_an_item_that_is_put_back_is_reopened_if_it_is_not_in_the_trash(chat, gofer):
    add(chat, "figs", tags=["shopping"])
    chat.call("complete_task", task_id=1)
    tell(chat, "restore_task: bring {target: figs} back")
    assert done(gofer) == []
