import pytest

from tests.support.labelled import tell
from tests.support.scenes import add, outcomes, titles
from tests.support.snapshots import copied


def tags(gofer):
    return {task.title: task.tags for task in gofer.tasks()}


@pytest.mark.parametrize(
    ("had", "said", "tag"),
    [
        ("hardware", "Groceries", "shopping"),
        ("groceries", "shopping", "groceries"),
        ("shopping", "grocery list", "shopping"),
        ("packing", "pack", "packing"),
        ("errands", "Errand", "errands"),
        ("loft project", "loft", "loft project"),
        ("loft", "the Loft project", "loft"),
        ("work snacks", "work", "work"),
    ],
)
def test_a_name_finds_the_list_that_exists_before_it_makes_one(chat, gofer, had, said, tag):
    add(chat, "string", tags=[had])
    add(chat, "tape", lists=[said])
    assert tags(gofer)["tape"] == [tag]


def test_a_list_shows_its_open_items_under_either_of_its_names(chat):
    add(chat, "rice", "soap", tags=["shopping"])
    add(chat, "figs", tags=["groceries"])
    chat.call("complete_task", task_id=1)
    assert chat.call("list_tasks", tag="shopping").response.splitlines()[0] == "Your shopping list has 2 items:"
    assert "rice ✓" in chat.call("list_tasks", tag="shopping", status="all").response


def test_several_items_get_one_reply_and_one_undo(chat, gofer):
    assert chat("add rice, soap and figs to my shopping list").response == (
        "I've added rice, soap and figs to your shopping list."
    )
    chat.call("undo")
    assert titles(gofer) == []


def test_an_open_item_is_pointed_out_and_a_bought_one_is_added_again(chat, gofer):
    add(chat, "lemons", "rice", tags=["shopping"])
    chat.call("complete_task", task_id=2)
    turn = tell(chat, "add_task: {title: Lemon} and {title: rice} for {tag: groceries}")
    assert (outcomes(turn), "'lemons' is already on your shopping list" in turn.response) == (
        ["failed", "completed"],
        True,
    )
    assert titles(gofer, "pending") == ["lemons", "rice"]


def test_the_same_title_for_another_day_is_no_duplicate(chat):
    add(chat, "pay the rates", lists=["bills"], due_date="2027-02-01")
    add(chat, "pay the rates", lists=["bills"], due_date="2027-03-01")


@pytest.fixture
@copied
def list_spoken_of(chat):
    add(chat, "rice", tags=["shopping"])
    tell(chat, "list_tasks: read out {tag: groceries}")


@pytest.mark.usefixtures("list_spoken_of")
@pytest.mark.parametrize(
    ("line", "minutes", "tag"),
    [
        ("add_task: {title: jam} goes on the list", 600, ["shopping"]),
        ("add_task: {title: jam} and {title: tea} on there", 1, ["shopping"]),
        ("add_task: we also need {title: jam}", 1, ["shopping"]),
        ("likewise: plus {title: jam}", 1, ["shopping"]),
        ("add_task: we also need {title: jam}", 600, []),
        ("add_task: i also have to {title: ring the bank}", 1, []),
        ("add_task: remind me about {title: jam} too", 1, []),
        ("add_task: add {title: jam}", 1, ["shopping"]),
        ("add_task: add {title: ring the bank}", 1, []),
    ],
)
def test_an_item_goes_on_the_list_last_spoken_of_and_a_deed_does_not(chat, gofer, clock, line, minutes, tag):
    clock.advance(minutes=minutes)
    tell(chat, line)
    assert {tuple(held) for title, held in tags(gofer).items() if title != "rice"} == {tuple(tag)}


@pytest.mark.parametrize("words", ["{target: rice} and {target: figs}", "{target: 1 and 3}"])
def test_items_named_one_by_one_are_ticked_off_without_a_question(chat, gofer, words):
    add(chat, "rice", "soap", "figs", tags=["shopping"])
    add(chat, "sweep the yard")
    assert tell(chat, f"complete_task: cross off {words}").response == "Nice work! I've ticked off rice and figs."
    assert tell(chat, "list_tasks: anything {status=pending: left}").response.splitlines()[1:] == ["1. soap"]


@pytest.fixture
@copied
def chore_and_shopping(chat):
    add(chat, "sweep the yard")
    add(chat, "rice", "soap", "figs", tags=["shopping"])


@pytest.mark.usefixtures("chore_and_shopping")
@pytest.mark.parametrize("intent", ["complete_task", "log.add"])
@pytest.mark.parametrize("minutes", [1, 600])
def test_everything_but_one_is_about_the_list_in_hand_or_the_one_that_it_is_on(chat, gofer, clock, intent, minutes):
    clock.advance(minutes=minutes)
    gofer.decide(tell(chat, intent + ": {target: bought the lot} bar {except: soap}").approval.id, "approve")
    assert titles(gofer, "pending") == ["sweep the yard", "soap"]


@pytest.fixture
@copied
def partly_bought(chat):
    add(chat, "sweep the yard")
    add(chat, "rice", "soap", "figs", tags=["shopping"])
    for number in (1, 2, 3):
        chat.call("complete_task", task_id=number)


@pytest.mark.usefixtures("partly_bought")
@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("wipe {tag: groceries}", []),
        ("wipe the list", []),
        ("wipe my {target: grocery list}", []),
        ("wipe the {status=completed: bought} ones", ["figs"]),
    ],
)
def test_clearing_a_list_is_one_approval_and_spares_other_tasks(chat, gofer, words, left):
    gofer.decide(tell(chat, f"delete_task: {words}").approval.id, "approve")
    assert titles(gofer) == ["sweep the yard", *left]


def test_a_move_takes_an_item_off_its_list_and_keeps_its_other_tags(chat, gofer):
    add(chat, "fuses", "bulbs", tags=["shopping", "urgent"])
    tell(chat, "update_task: shift {target: fuses} to {onto: Hardware}")
    tell(chat, "update_task: shift {target: bulbs} from {tag: urgent} to {onto: hardware list}")
    assert tags(gofer) == {"fuses": ["urgent", "hardware"], "bulbs": ["shopping", "hardware"]}


def test_a_list_that_is_started_empty_asks_for_its_items(chat, gofer):
    assert tell(chat, "add_task: begin a {tag: picnic} list").response == "What should go on your picnic list?"
    tell(chat, "answer: {value: rug, flask and cups}")
    assert tags(gofer) == {"rug": ["picnic"], "flask": ["picnic"], "cups": ["picnic"]}


def test_items_are_spared_from_clearing_at_once_or_under_approval(chat, gofer):
    add(chat, "rice", "soap", "figs", "jam", tags=["shopping"])
    tell(chat, "delete_task: wipe {tag: shopping} save for {except: soap}")
    gofer.decide(tell(chat, "correct: leave {except: the figs}").approval.id, "approve")
    assert titles(gofer) == ["soap", "figs"]


def test_what_is_left_to_pack_is_the_list_in_hand_if_there_is_no_packing_list(chat):
    add(chat, "tent", tags=["camping"])
    assert "tent" in tell(chat, "list_tasks: anything more to {tag: pack}").response


def test_items_that_went_on_the_wrong_list_are_moved(chat, gofer):
    tell(chat, "add_task: {title: fuses} for {tag: shopping}")
    tell(chat, "correct: sorry, i meant the {tag: hardware} list")
    assert tags(gofer) == {"fuses": ["hardware"]}


def test_everything_on_a_named_list_is_moved_and_nothing_else(chat, gofer):
    for title, tag in [("glue", "craft"), ("felt", "craft"), ("rake", "garden")]:
        chat.call("add_task", title=title, tags=[tag])
    turn = tell(chat, "update_task: put {target: everything} from {tag: craft} on {onto: school}")
    gofer.decide(turn.approval.id, "approve")
    assert [task.tags for task in gofer.tasks()] == [["school"], ["school"], ["garden"]]


def test_cancelling_the_last_alarm_of_a_series_sets_no_other(chat, gofer):
    chat.call("add_task", title="alarm", due_date="2027-01-14", recurrence="FREQ=WEEKLY;BYDAY=WE,TH;COUNT=1")
    tell(chat, "delete_task: drop {when: tomorrow's} {target: alarm}")
    assert gofer.tasks() == []


def test_the_list_to_empty_may_be_named_last(chat, gofer):
    for title, tag in [("glue", "craft"), ("felt", "craft"), ("rake", "garden")]:
        chat.call("add_task", title=title, tags=[tag])
    turn = tell(chat, "update_task: over to {onto: school} with {target: everything} on {tag: craft}")
    gofer.decide(turn.approval.id, "approve")
    assert [task.tags for task in gofer.tasks()] == [["school"], ["school"], ["garden"]]
