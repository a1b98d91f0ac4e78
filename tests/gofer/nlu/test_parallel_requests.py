"""One thing is stored as one, and two things that each have a time as two."""

import numpy as np
import pytest

from gofer.nlu.embedded.decoding import _end_of_phrase
from gofer.nlu.embedded.words import split_words
from tests.support.labelled import tell
from tests.support.scenes import add, titles


def test_each_task_of_one_change_gets_its_own_day(chat, gofer):
    add(chat, "sand the deck", "prune the roses")
    tell(chat, "update_task: shift {target: deck} to {when: 3 May} and {target: roses} to {when: 9 June}")
    chat("yes")
    chat("yes")
    assert [(task.due_date.month, task.due_date.day) for task in gofer.tasks()] == [(5, 3), (6, 9)]


def test_a_bare_hour_is_on_the_day_that_opens_the_message(chat, gofer):
    tell(chat, "add_task: {when: 3 May}: {title: vote} {when: at 9am}, {title: swim} {when: at 4pm}")
    assert [(task.due_date.day, task.due_time.hour) for task in gofer.tasks()] == [(3, 9), (3, 16)]


def test_a_second_thought_is_no_second_request(chat, gofer):
    add(chat, "sand the deck")
    turn = tell(chat, "update_task: shift {target: deck} to {when: 3 May}, sorry {when: 9 June}")
    assert (len(turn.actions), gofer.tasks()[0].due_date.month) == (1, 6)


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("remind me {when: on 3 May} the {title: deposit} is {title: 400 euros}", ["deposit is 400 euros"]),
        ("I also {title: practise} {title: oboe} {when: every day}", ["practise oboe"]),
        ("add {title: ring the council}, {title: about the skip}", ["ring the council, about the skip"]),
        ("add {title: twine} {title: putty} to my list", ["twine", "putty"]),
    ],
)
def test_several_titles_need_evidence_of_a_list(chat, gofer, line, stored):
    tell(chat, f"add_task: {line}")
    assert titles(gofer) == stored


@pytest.mark.parametrize(
    ("text", "outside", "is_prose", "last"),
    [
        ("wake Jo because she oversleeps, thanks", 1.0, False, "oversleeps"),
        ("see you soon dear friend", 0.3, True, "friend"),
        ("see you soon at the end", 1.0, True, "soon"),
    ],
)
def test_a_span_finishes_a_phrase_that_is_open_or_in_doubt(text, outside, is_prose, last):
    words = split_words(text)
    tags = np.full((len(words), 1), outside)
    assert words[_end_of_phrase(words, tags, 2, len(words), is_prose=is_prose)].text == last


def test_a_request_after_dictated_words_is_not_sent_with_them(chat, gofer):
    turn = chat("email ida@example.com I'm on my way and add rice to the list")
    assert (turn.approval.args["body"], titles(gofer)) == ("I'm on my way", ["rice"])
