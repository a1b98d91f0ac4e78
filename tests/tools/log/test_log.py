from datetime import date, time

import pytest

from gofer import GoferError
from tests.conftest import on_both_databases
from tests.support.labelled import tell
from tests.support.memory_scenes import files_holding, forget, remembered, store
from training.conversations import read_conversations
from training.replay import play


def did(turn):
    return [action.tool for action in turn.actions if action.status == "completed"]


def add(chat, *titles, **fields):
    for title in titles:
        chat.call("add_task", title=title, **fields)


def logged(gofer, deed=None):
    return [(entry.text, entry.done_on.day) for entry in gofer.log(deed)]


def still_open(gofer):
    return [task.title for task in gofer.tasks() if task.is_open]


@pytest.fixture
def told(gofer, tmp_path):
    """Plays labelled messages in one thread, and returns the last reply."""

    def tell(*lines):
        (path := tmp_path / "told.txt").write_text("\n".join(lines))
        (conversation,) = read_conversations([path])
        return list(play(gofer, conversation, "me"))[-1][0].partition("\n")[2]

    return tell


def test_a_report_completes_its_open_task_and_is_logged_once_there_is_none(chat):
    add(chat, "post the visa form")
    assert did(chat.call("log.add", deeds="posted the visa form")) == ["complete_task"]
    assert did(chat.call("log.add", deeds="posted the visa form")) == ["log.add"]
    assert sorted(logged(chat.gofer)) == [("post the visa form", 13), ("posted the visa form", 13)]
    assert len(chat.gofer.tasks()) == 1


def test_each_named_item_is_ticked_off_or_logged_with_its_verb(chat):
    add(chat, "rice", "limes", "soap")
    turn = chat.call("log.add", deeds="bought rice, limes and candles")
    assert (turn.status, still_open(chat.gofer)) == ("done", ["soap"])
    assert remembered(chat.gofer) == ["bought candles"]


@on_both_databases
def test_several_matching_tasks_are_asked_about(chat):
    add(chat, "email Ravi the quote", "email Ravi the photos")
    assert chat.call("log.add", deeds="emailed Ravi").status == "needs_input"
    assert logged(chat.gofer) == []


@on_both_databases
@pytest.mark.parametrize("report", ["paid the phone bill", "never paid the water bill"])
def test_another_deed_leaves_the_task_open(chat, report):
    add(chat, "pay the water bill")
    chat.call("log.add", deeds=report)
    assert still_open(chat.gofer) == ["pay the water bill"]


@on_both_databases
def test_an_order_to_complete_what_is_not_there_is_not_logged(chat):
    chat.call("complete_task", title_match="oil the gate")
    assert logged(chat.gofer) == []


def test_a_second_dose_today_does_not_complete_tomorrows(chat):
    add(chat, "take iron", due_date="2027-01-13", recurrence="daily")
    turns = [chat.call("log.add", deeds="took my iron") for _ in range(2)]
    assert [did(turn) for turn in turns] == [["complete_task"], ["log.add"]]


def test_a_notice_settles_which_task_a_report_is_about(chat, clock):
    add(chat, "take the red tablet", due_date="2027-01-13", due_time="11:00")
    add(chat, "take the white tablet", due_date="2027-01-13", due_time="21:00")
    clock.set("2027-01-13T11:01")
    chat.gofer.tick()
    chat.call("log.add", deeds="took my tablet")
    assert still_open(chat.gofer) == ["take the white tablet"]


def test_a_pronoun_is_the_task_just_spoken_of(chat):
    add(chat, "return the ladder")
    assert did(chat.call("log.add", deeds="returned it")) == ["complete_task"]


@on_both_databases
def test_a_task_done_on_an_earlier_day_counts_from_that_day(chat):
    add(chat, "water the ferns", due_date="2027-01-13", recurrence="weekly", after_completion=True)
    chat.call("log.add", deeds="watered the ferns", done_on="2027-01-10")
    assert [entry.text for entry in chat.gofer.log(end=date(2027, 1, 10))] == ["water the ferns"]
    assert chat.gofer.log(start=date(2027, 1, 11)) == []
    assert chat.gofer.tasks()[-1].due_date == date(2027, 1, 17)


@pytest.mark.parametrize(
    ("phrase", "day", "at"),
    [
        ("on saturday", date(2027, 1, 9), None),
        ("on wednesday", date(2027, 1, 6), None),
        ("on the 20th", date(2026, 12, 20), None),
        ("at 8", date(2027, 1, 13), time(8)),
        ("at 11pm", date(2027, 1, 12), time(23)),
        ("last night", date(2027, 1, 12), time(20)),
    ],
)
def test_its_time_is_the_one_just_gone(told, gofer, phrase, day, at):
    told(f"log.add: {{target: oiled the gate}} {{when: {phrase}}}")
    assert [(entry.done_on, entry.done_at) for entry in gofer.log()] == [(day, at)]


def test_a_corrected_day_takes_the_place_of_the_first(told, gofer):
    told("log.add: {target: oiled the gate} {when: on saturday}", "correct: no, {when: monday}")
    assert logged(gofer) == [("oiled the gate", 11)]


def test_a_reservation_is_kept_and_leaves_the_task_open(told, chat):
    add(chat, "paint the fence")
    told("log.add: {target: painted the fence} {proviso: but only one side}")
    assert logged(chat.gofer) == [("painted the fence (but only one side)", 13)]
    assert still_open(chat.gofer) == ["paint the fence"]


@on_both_databases
def test_a_deed_is_found_in_any_tense_and_close_words_but_not_by_a_look_alike(gofer):
    found = {
        "swim": "swam 30 lengths",
        "get a haircut": "got my hair cut",
        "phone my mum": "rang mom",
        "take my medication": "took my pills",
        "lawn mowed": "mowed the lawn",
        "replace the water filter": "changed the filter",
        "clean the car": "washed the car",
        "feed the cat": "cat's been fed",
    }
    gofer.call("log.add", {"deeds": [*found.values(), "bought new plants", "gave Leo his drops"]})
    assert {deed: [text for text, _ in logged(gofer, deed)] for deed in found} == {k: [v] for k, v in found.items()}
    others = ["feed the dog", "water the plants", "change the oil", "give Emma her drops", "service the car"]
    assert [deed for deed in others if gofer.log(deed)] == []


@on_both_databases
def test_the_answer_says_when_how_often_and_what_is_still_open(told, chat, clock):
    for day in ("2027-01-05", "2027-01-11", "2027-01-12"):
        chat.call("log.add", deeds="walked Pip", done_on=day)
    add(chat, "walk Pip")
    assert "12 January" in (last := told("log.search: when did i last {target: walk Pip}"))
    assert "3 times" in last
    assert "2 times" in told("log.search: how often did i {target: walk Pip} {when: this week}")
    today = told("log.search: did i {target: walk Pip} {when: today}")
    assert (today[:3], "12 January" in today, "still open" in today) == ("No,", True, True)
    chat.call("complete_task", title_match="walk Pip")
    assert "13 January) at 10:00 am" in told("log.search: did i {target: walk Pip} {when: today}")
    clock.set("2027-01-13T21:00")
    assert told("log.search: did i {target: walk Pip} {when: this evening}").startswith("No,")


@on_both_databases
def test_a_deed_told_as_a_fact_is_in_the_log_and_a_fact_told_as_a_deed_is_recalled(chat):
    store(chat.gofer, "I bled the radiators yesterday", "my car is on level 2")
    chat.call("log.add", deeds=["left the car behind the library", "washed the van"])
    assert logged(chat.gofer, "bleed the radiators") == [("I bled the radiators on 12 January 2027", 12)]
    place = chat.call("memory.recall", query="where is my car?").response
    assert ("library" in place, "level 2" in place) == (True, False)
    assert "washed" not in chat.call("memory.recall", query="which van do I have?").response


def test_what_is_undone_or_forgotten_leaves_the_log(chat, home):
    add(chat, "sweep the yard")
    for report in ("swept the yard", "oiled the gate"):
        chat.call("log.add", deeds=report)
        chat.call("undo")
    chat.call("log.add", deeds="visited the podiatrist")
    forget(chat.gofer, "podiatrist")
    assert logged(chat.gofer) == files_holding(home, "visited the podiatrist") == []


@on_both_databases
def test_the_log_is_exported_and_imported(chat, tmp_path):
    chat.call("log.add", deeds="oiled the gate", done_on="2027-01-09", done_at="08:30")
    (path := tmp_path / "all.json").write_text("".join(chat.gofer.export()))
    chat.gofer.import_file(path, user="bob")
    assert chat.gofer.log(user="bob") == chat.gofer.log() != []


def test_bad_input_is_refused(gofer):
    assert did(gofer.call("log.add", {"deeds": "oiled the gate", "done_on": "2027-02-01"})) == []
    with pytest.raises(GoferError, match="before the first"):
        gofer.call("log.search", {"done_from": "2027-01-12", "done_to": "2027-01-02"})
    with pytest.raises(GoferError, match="two dates"):
        gofer.log(start="monday")


def test_a_verb_with_an_object_is_not_the_pastime_of_that_name(chat, gofer):
    chat.call("log.add", deeds=["ran the backup", "ran in the park", "ran 5 km"])
    assert {text for text, _ in logged(gofer, "go for a run")} == {"ran in the park", "ran 5 km"}


def test_money_with_no_currency_is_added_up(chat):
    chat.call("log.add", deeds=["spent 30 on fuel", "spent 12 on fuel"])
    assert "In total: 42 on fuel." in chat.call("log.search", deed="fuel").response


def test_a_report_keeps_whom_it_is_about(chat, gofer):
    tell(chat, "log.add: Mum {target: lost a tooth}")
    assert [text for text, _ in logged(gofer)] == ["Mum lost a tooth"]
