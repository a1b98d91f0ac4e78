"""Splitting and joining the items that were just added."""

import pytest

from tests.support.labelled import tell


def add(chat, *titles):
    tell(chat, "add_task: add " + ", ".join(f"{{title: {title}}}" for title in titles) + " to {tag: deli}")


def titles(gofer):
    return sorted(task.title for task in gofer.tasks())


@pytest.mark.parametrize(
    ("added", "words", "left"),
    [
        ("figs and brie", "{grouping=apart: two things}", "figs|brie"),
        ("figs brie", "{grouping=apart: split it}", "figs|brie"),
        ("figs brie ham", "{grouping=apart: three things}", "figs|brie|ham"),
        ("rye|figs and brie", "{grouping=apart: separate them}", "rye|figs|brie"),
        ("dry figs soft brie|rye", "{title: dry figs} {grouping=apart: apart}", "dry figs|soft brie|rye"),
        ("rye figs brie 2 limes", "{grouping=apart: split} {title: figs}, {title: brie}", "rye|figs|brie|2 limes"),
        ("figs brie", "{grouping=apart: two}: {title: dry figs}, {title: soft brie}", "dry figs|soft brie"),
        ("figs and brie|rye", "{grouping=apart: split} {title: figs and brie}", "figs|brie|rye"),
        ("rye|oil|herb dip|ham", "{title: oil and herb dip} is {grouping=together: one}", "rye|oil and herb dip|ham"),
        ("6 goat|cheeses|ham|rye", "{title: goat cheeses} are {grouping=together: one}", "6 goat cheeses|ham|rye"),
        ("oil|dip|ham|rye", "{grouping=together: join} {title: oil} to {title: dip}", "oil and dip|ham|rye"),
    ],
)  # fmt: skip
def test_items_are_regrouped_in_one_step_that_can_be_undone(gofer, chat, added, words, left):
    add(chat, *added.split("|"))
    before = gofer.tasks()
    assert [action.tool for action in tell(chat, f"correct: {words}").actions] == ["lists.regroup"]
    assert titles(gofer) == sorted(left.split("|"))
    assert all(task.tags == ["deli"] for task in gofer.tasks())
    chat.call("undo")
    assert gofer.tasks() == before


@pytest.mark.databases("sqlite", "postgres")
def test_a_join_puts_back_the_words_that_stood_between(gofer, chat):
    tell(chat, "add_task: add {title: gin} & {title: tonic} to {tag: deli}")
    tell(chat, "correct: that is {grouping=together: one drink}")
    assert titles(gofer) == ["gin & tonic"]


def test_the_parts_keep_the_date_and_the_parent_and_are_asked_for_if_in_doubt(gofer, chat):
    chat.call("add_task", title="shed")
    chat.call("add_task", title="sand door oil hinges", parent_id=1, due_date="2027-02-01")
    assert tell(chat, "correct: {grouping=apart: two jobs}").status == "needs_input"
    tell(chat, "[title] answer: {value: sand door, oil hinges}")
    steps = [(task.title, task.parent_id, str(task.due_date)) for task in gofer.tasks()[1:]]
    assert steps == [("sand door", 1, "2027-02-01"), ("oil hinges", 1, "2027-02-01")]


def test_of_many_items_the_ones_to_join_are_asked_for(gofer, chat):
    add(chat, "rye", "goat", "cheese", "ham")
    assert tell(chat, "correct: {grouping=together: join them}").status == "needs_input"
    tell(chat, "[title] answer: {value: goat cheese}")
    assert titles(gofer) == ["goat cheese", "ham", "rye"]


@pytest.mark.parametrize("words", ["{grouping=apart: two things}", "{title: dry figs} are {grouping=together: one}"])
def test_what_is_grouped_so_already_stays(gofer, chat, words):
    add(chat, "dry figs", "oil and herb dip")
    assert "already" in tell(chat, f"correct: {words}").response
    assert titles(gofer) == ["dry figs", "oil and herb dip"]


def test_one_more_item_after_a_split_goes_on_the_list(gofer, chat):
    add(chat, "figs brie")
    tell(chat, "correct: {grouping=apart: two things}")
    tell(chat, "likewise: and {title: ham}")
    assert [(task.title, task.tags) for task in gofer.tasks()][-1] == ("ham", ["deli"])


def test_a_join_that_would_lose_a_word_a_date_or_a_step_does_not_just_run(gofer, chat):
    for title, day in (("gin", "2027-02-01"), ("tonic", "2027-03-01"), ("ice", None), ("lime", None)):
        chat.call("add_task", title=title, due_date=day)
    chat.call("add_task", title="crush it", parent_id=3)
    assert gofer.call("lists.regroup", {"task_ids": [1, 2]}).status == "needs_approval"
    assert gofer.call("lists.regroup", {"task_ids": [1, 4], "titles": ["gin"]}).status == "needs_approval"
    assert "has steps" in gofer.call("lists.regroup", {"task_ids": [1, 3]}).response
    assert len(gofer.tasks()) == 5
