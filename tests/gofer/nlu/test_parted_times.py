"""A repetition that is told in parts is one repetition, and a follow-up keeps to the hour that it follows."""

from datetime import time

import pytest

from gofer.nlu.embedded import framing
from gofer.nlu.embedded.words import split_words
from gofer.nlu.parse import Clause, Guess, Span
from tests.support.labelled import tell
from tests.support.scenes import add
from tests.support.web_service import clause, read_as


@pytest.mark.parametrize(
    ("title", "when", "rule", "due"),
    [
        ("drops", "March 9 and every month after", "FREQ=MONTHLY", "03-09"),
        ("drops", "quarterly, next one is on 9 March", "FREQ=MONTHLY;INTERVAL=3", "03-09"),
        ("drops", "quarterly on 9th March", "FREQ=MONTHLY;INTERVAL=3", "03-09"),
        ("drops", "every 3 days, first time on Saturday", "FREQ=DAILY;INTERVAL=3", "01-16"),
        ("drops", "morning and evening", "FREQ=DAILY;BYHOUR=9,19;BYMINUTE=0", "01-13"),
        ("drops", "7am and 7pm for 5 days", "FREQ=DAILY;BYHOUR=7,19;BYMINUTE=0;UNTIL=20270117", "01-13"),
    ],
)
def test_the_parts_make_one_repetition(chat, gofer, monkeypatch, title, when, rule, due):
    text = f"{title}, remind me {when}"
    spans = (Span("title", title, start=0), Span("when", when, start=len(text) - len(when)))
    read_as(chat, monkeypatch, Clause(text, (Guess("add_task", 1.0),), spans))
    assert [(task.title, task.recurrence, f"{task.due_date:%m-%d}") for task in gofer.tasks()] == [("drops", rule, due)]


@pytest.mark.parametrize(
    ("said", "rule", "due"),
    [
        ("eye drops every Tuesday night, remind me at 6", "FREQ=WEEKLY;BYDAY=TU", "01-19"),
        ("eye drops on Mondays and Fridays starting next week, remind me at noon", "FREQ=WEEKLY;BYDAY=MO,FR", "01-18"),
    ],
)
def test_a_repetition_may_come_before_the_request(chat, gofer, said, rule, due):
    chat(said)
    assert [(one.title, one.recurrence, f"{one.due_date:%m-%d}") for one in gofer.tasks()] == [("eye drops", rule, due)]


def test_two_parts_of_one_day_do_not_repeat(chat, monkeypatch):
    said = clause("add_task", title="drops", when="tomorrow morning and evening")
    assert read_as(chat, monkeypatch, said).status == "needs_input"


@pytest.mark.parametrize(("when", "hour"), [("every night", 21), ("every morning", 9), ("every night at 8", 20)])
def test_a_part_of_the_day_keeps_an_hour_that_is_in_it(chat, gofer, monkeypatch, when, hour):
    add(chat, "statin", due_date="2027-01-13", due_time="21:00")
    read_as(chat, monkeypatch, clause("update_task", target="statin", when=when))
    assert (gofer.tasks()[0].due_time, gofer.tasks()[0].recurrence) == (time(hour), "FREQ=DAILY")


def test_one_more_alarm_is_near_the_last(chat, gofer, monkeypatch):
    for said in (clause("alarm.set", when="at 3am"), clause("likewise", when="3.15")):
        read_as(chat, monkeypatch, said)
    assert [task.due_time for task in gofer.tasks()] == [time(3), time(3, 15)]


def test_a_bare_number_of_extra_minutes_lengthens_a_timer(chat, gofer, monkeypatch):
    chat.call("timer.set", seconds=600)
    read_as(chat, monkeypatch, clause("update_task", longer="7 extra", target="timer"))
    assert gofer.tasks()[0].due_time == time(10, 17)


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("{when: every weekday} but Mondays", [(13, "FREQ=WEEKLY;BYDAY=TU,WE,TH,FR", None)]),
        ("{when: on the 20th weather permitting}", [(20, None, "weather permitting")]),
        ("{when: on 20 January and 27 January}", [(20, None, None), (27, None, None)]),
        ("{when: tomorrow unless it rains}", [(14, None, "unless it rains")]),
        ("{when: tomorrow unless Friday looks drier}", []),
    ],
)
def test_no_part_of_a_time_is_dropped(chat, gofer, when, expected):
    tell(chat, f"add_task: remind me to {{title: mow}} {when}")
    assert [(task.due_date.day, task.recurrence, task.description) for task in gofer.tasks()] == expected


def test_a_phrase_after_the_time_is_kept_though_its_words_are_common():
    words = split_words(text := "ring Al at 3 about the money, thanks")
    spans = [Span("title", "ring Al", start=0), Span("when", "at 3", start=8)]
    assert framing.unknown_runs(text, words, spans) == ["about the money"]
