"""A request for new tasks is settled by the projects, lists and tasks that the user has."""

import pytest

from tests.support.labelled import tell
from tests.support.scenes import add, titles
from tests.support.snapshots import copied


def stored(gofer):
    return [(task.title, task.parent_id, task.due_date and task.due_date.day) for task in gofer.tasks()]


@pytest.fixture
@copied
def shed(chat):
    add(chat, "Okoro garden shed")
    add(chat, "first coat", "choose tiles", parent_id=1)


@pytest.mark.parametrize(
    "line",
    [
        "{parent: loft} is due {when: on the 20th}, split it into {title: clear} and {title: board}",
        "new project {title: loft} {when: by the 20th}: {title: clear, board}",
        "{title: loft} for {when: the 20th}. Make that a project with {title: clear} and {title: board}",
        "new {title: project loft} {when: by the 20th}: {title: clear} and {title: board}",
        "start {tag: loft} due {when: the 20th} with the steps {title: clear}, {title: board}",
    ],
)
def test_a_project_is_made_with_its_date_and_its_steps_and_undone_as_one(chat, gofer, line):
    add(chat, "pay the gas")
    assert tell(chat, f"add_task: {line}").status == "done"
    assert stored(gofer)[1:] == [("loft", None, 20), ("clear", 2, None), ("board", 2, None)]
    chat.call("undo")
    assert titles(gofer) == ["pay the gas"]


def test_a_new_project_is_not_a_task_that_only_has_its_words(chat, gofer):
    add(chat, "quote for the loft")
    tell(chat, "add_task: a new project {parent: loft}: {title: clear}")
    assert stored(gofer)[1:] == [("loft", None, None), ("clear", 2, None)]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("add {title: felt and gutters to the garden shed}", [("felt", 1, None), ("gutters", 1, None)]),
        ("add {title: felt and} {title: gutters to the shed}", [("felt", 1, None), ("gutters", 1, None)]),
        ("add {title: felt and gutters} to the garden shed", [("felt", 1, None), ("gutters", 1, None)]),
        ("add {title: felt} to {location: garden shed}", [("felt", 1, None)]),
        ("remind me to {title: take felt to the garden shed}", [("take felt to the garden shed", None, None)]),
        ("{title: figs, rye bread} and {title: my}", [("figs", None, None), ("rye bread", None, None)]),
        (
            "{title: rice}, {title: sweet and sour mix} for {tag: aldi}",
            [("rice", None, None), ("sweet and sour mix", None, None)],
        ),
        ("{title: ask where the key is}", [("ask where the key is", None, None)]),
        ("remind me to {title: ring Al, Bo and Cy}", [("ring Al, Bo and Cy", None, None)]),
        ("add {title: figs, jam and tea} to {tag: costco}", [(one, None, None) for one in ("figs", "jam", "tea")]),
    ],
)
@pytest.mark.usefixtures("shed")
def test_a_title_holds_one_thing_and_not_where_it_goes(chat, gofer, line, expected):
    tell(chat, f"add_task: {line}")
    assert stored(gofer)[3:] == expected


@pytest.mark.parametrize(
    "line",
    [
        "add_task: {title: choose tiles} {when: by the 20th}",
        "add_task: {title: tiles} have to be chosen, so choose {when: by the 20th}",
        "update_task: {title: choose tiles} is for {when: the 20th}",
    ],
)
@pytest.mark.usefixtures("shed")
def test_a_date_for_an_open_task_changes_it(chat, gofer, line):
    assert "updated 'choose tiles'" in tell(chat, line).response
    assert stored(gofer)[2:] == [("choose tiles", 1, 20)]


def test_a_task_that_has_a_date_can_be_asked_for_again(chat, gofer):
    add(chat, "ring gran", due_date="2027-01-15")
    tell(chat, "add_task: remind me to {title: ring gran} {when: on the 20th}")
    assert stored(gofer) == [("ring gran", None, 15), ("ring gran", None, 20)]


@pytest.mark.parametrize(
    ("lines", "note"),
    [
        (["add_task: Ivo has my ladder, remind me to {title: nudge him}"], "Ivo has my ladder"),
        (["people.save: {person: Ivo} is {phone: 617 555 0101}", "add_task: I must {title: nudge him}"], "Ivo"),
        (["add_task: {when: next Friday}, remind me to {title: nudge him}"], None),
        (["add_task: it has been a long week, remind me to {title: nudge Ivo}"], None),
    ],
)
def test_a_title_with_a_pronoun_keeps_what_explains_it(chat, gofer, lines, note):
    for line in lines:
        tell(chat, line)
    assert gofer.tasks()[0].description == note


@pytest.mark.parametrize(
    "line",
    [
        "complete_task: tick {target: the first coat}",
        "complete_task: tick {target: the first coat of the shed}",
        "log.add: {target: finished the first coat on the garden shed}",
    ],
)
@pytest.mark.usefixtures("shed")
def test_a_step_is_found_by_its_title_and_its_parents(chat, gofer, line):
    tell(chat, line)
    assert titles(gofer, "completed") == ["first coat"]


@pytest.mark.usefixtures("shed")
def test_work_on_a_project_does_not_offer_to_end_it(chat):
    assert "Shall I" not in tell(chat, "log.add: {target: did 2 hours on the garden shed}").response


@pytest.mark.parametrize(
    "line",
    [
        "list_tasks: what remains of the {tag: Okoro job}",
        "list_tasks: what remains of the {parent: Okoro job}",
        "agenda: what remains of the {tag: Okoro} job",
        "memory.recall: how is the shed going?",
        "memory.recall: what did I mean to show Okoro?",
        "explain: what did I mean to show Okoro?",
        "other: where are we with Okoro?",
    ],
)
@pytest.mark.usefixtures("shed")
def test_a_question_finds_a_project_by_a_telling_word(chat, line):
    assert "0 of 2 steps done" in tell(chat, line).response


@pytest.mark.usefixtures("shed")
def test_a_question_about_something_else_does_not_show_the_project(chat):
    assert "steps" not in tell(chat, "memory.recall: what is the Okoro alarm code?").response


@pytest.mark.usefixtures("shed")
def test_a_choice_names_the_parent_of_a_step(chat):
    add(chat, "choose tiles")
    assert tell(chat, "delete_task: drop {target: tiles}").response.count("step of 'Okoro garden shed'") == 1


@pytest.mark.parametrize("line", ["log.add: got {target: 1 2 3}", "complete_task: tick {target: rye bread figs jam}"])
def test_items_without_commas_are_each_ticked(chat, gofer, line):
    add(chat, "rye bread", "figs", "jam", "tea", tags=["shopping"])
    if approval := tell(chat, line).approval:
        gofer.decide(approval.id, "approve")
    assert titles(gofer, "pending") == ["tea"]


def test_the_plain_list_leaves_out_ticked_items_and_finished_timers(chat):
    add(chat, "file taxes")
    add(chat, "figs", "jam", tags=["shopping"])
    tell(chat, "timer.set: {when: 5 minutes}")
    for number in (1, 2, 4):
        chat.call("complete_task", task_id=number)
    assert [task["title"] for task in chat.call("list_tasks").actions[0].result["tasks"]] == ["file taxes", "jam"]


def test_a_project_with_no_steps_yet_takes_them_and_is_the_project(chat, gofer):
    add(chat, "project timesheet")
    tell(chat, "add_task: open project {title: insulate the loft}")
    tell(chat, "add_task: put {title: clear} on the {tag: loft} project")
    assert stored(gofer)[1:] == [("insulate the loft", None, None), ("clear", 2, None)]
    tell(chat, "complete_task: {target: that project} is over")
    assert titles(gofer, "pending") == ["project timesheet"]


@pytest.mark.parametrize(
    "line",
    [
        "loft job: {title: clear}, {title: board}. Turn it into a project",
        "{title: loft job} - {title: clear} and {title: board}, as a project",
    ],
)
def test_a_project_may_be_announced_after_its_name_and_its_steps(chat, gofer, line):
    tell(chat, f"add_task: {line}")
    assert stored(gofer) == [("loft job", None, None), ("clear", 1, None), ("board", 1, None)]


@pytest.mark.parametrize(
    ("line", "parent"),
    [("put {title: maps} on {parent: it}", None), ("add a step {title: maps} to {parent: it}", 1)],
)
def test_it_is_the_list_in_hand_unless_a_step_is_asked_for(chat, gofer, line, parent):
    tell(chat, "add_task: put {title: boots} on the {tag: hiking} list")
    tell(chat, f"add_task: {line}")
    assert (gofer.tasks()[1].tags, gofer.tasks()[1].parent_id) == (["hiking"], parent)


@pytest.mark.parametrize("place", ["the {tag: hiking} list", "{parent: it}"])
def test_a_request_that_fills_a_new_list_ends_the_question_about_it(chat, place):
    assert tell(chat, "add_task: begin a {tag: hiking} list").status == "needs_input"
    assert tell(chat, "add_task: put {title: boots} on " + place).status == "done"


@pytest.mark.parametrize(
    ("line", "items"),
    [
        ("we have to {title: purchase figs}, {title: jam and tea}", ["figs", "jam", "tea"]),
        ("put {title: yoghurt} on the list", ["yoghurt"]),
        ("put {title: ring the bank} on the list", []),
    ],
)
def test_groceries_go_on_the_shopping_list_without_their_verb(chat, gofer, line, items):
    tell(chat, f"add_task: {line}")
    assert [task.title for task in gofer.tasks() if task.tags == ["shopping"]] == items


def test_words_that_are_no_priority_by_themselves_are_kept_as_a_note(chat, gofer):
    tell(chat, "add_task: {title: order gloves} {priority=high: size 7}")
    assert (gofer.tasks()[0].priority, gofer.tasks()[0].description) == ("medium", "size 7")


@pytest.mark.parametrize(
    ("line", "parents"),
    [
        ("I must {title: move the boxes}, then {title: lay the felt}", [1, 1]),
        ("remind me to {title: shave}, {title: pack}", [None] * 2),
    ],
)
def test_several_tasks_right_after_a_new_project_are_its_steps(chat, gofer, line, parents):
    tell(chat, "add_task: new project {title: insulate the loft}")
    tell(chat, f"add_task: {line}")
    assert [task.parent_id for task in gofer.tasks()[1:]] == parents


def test_an_item_that_is_taken_for_a_list_is_replaced_and_the_rest_of_its_title_stays(chat, gofer):
    add(chat, "figs and green tea", "soap", tags=["shopping"])
    tell(chat, "update_task: replace {tag: green tea} with {title: cocoa}")
    assert [(task.title, task.tags) for task in gofer.tasks()] == [
        (one, ["shopping"]) for one in ("figs and cocoa", "soap")
    ]


def test_things_that_are_added_answer_what_goes_on_a_list(chat, gofer):
    tell(chat, "add_task: begin a {tag: hiking} list")
    tell(chat, "correct: put {also: boots} and {also: maps} on it")
    assert [(task.title, task.tags) for task in gofer.tasks()] == [("boots", ["hiking"]), ("maps", ["hiking"])]


def test_an_empty_shopping_list_names_the_other_tasks_that_are_things_to_buy(chat):
    add(chat, "leeks", "ring the bank", "buy a rake")
    assert chat.call("list_tasks", tag="shopping", status="pending").response.endswith("leeks and buy a rake.")


def test_a_time_does_not_end_in_the_first_word_of_a_remark(chat, gofer):
    tell(chat, "add_task: {title: ring Al} {when: in the evening when} he lands {when: at 7}")
    assert [(one.title, one.due_time.hour, one.description) for one in gofer.tasks()] == [
        ("ring Al", 19, "when he lands")
    ]
