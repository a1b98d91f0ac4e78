"""Requests that cover several days. Today is Wednesday 13 January, and it is ten in the morning."""

import pytest

from gofer.nlu.parse import Clause, Guess, Span
from tests.support.labelled import tell
from tests.support.web_service import read_as

EVENT, PAUSE = "calendar.create_event: book {title: judo} ", "reminders.pause: pause {target: the ferns} "
FERNS = "add_task: remind me to {title: mist the ferns} {when: every day at 6pm}"
TWICE = EVENT + "{when: every Tuesday and Friday at 4}"
LEAVE = "calendar.create_event: add {title: leave} {when: from 1 March to 5 March}"
CANCEL = "calendar.delete_event: cancel {target: judo} "


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["alarm.set: alarm {when: 715 on workdays}"], "7:15 am. It repeats every weekday"),
        (["alarm.set: alarm {when: 4 weekdays}"], "4:00 am. It repeats every weekday"),
        (["alarm.set: alarm {when: 40 days}", "[value] answer: {value: 7am}"], "tomorrow"),
        (["alarm.set: alarm {when: every Friday at dawnish}", "[value] answer: {value: 7am}"], "repeats every Friday"),
        ([EVENT + "{when: 2 March to 4 March 11 to 7}"], "11:00 am to 7:00 pm, repeats every day until 4 March"),
        ([EVENT + "{when: today and tomorrow 9 to 1}"], "today (Wednesday 13 January), 9:00 am to 1:00 pm, repeats"),
        ([EVENT + "{when: 2 March 11am to 4 March 7pm}"], "to Thursday 4 March at 7:00 pm"),
        ([EVENT + "{when: 2 March 11am to 4 March 7pm}", "correct: {when: 11 to 7 daily}"], "until 4 March"),
        ([EVENT + "{when: daily at 4}", "correct: only {when: tomorrow through 20 January}"], "until 20 January"),
        ([EVENT + "{when: Friday to Sunday this weekend}"], "Friday 15 January to Sunday 17 January, all day"),
        ([LEAVE, "calendar.check_availability: am I free {when: from 4 March to 9 March}"], "• leave"),
        ([TWICE, CANCEL + "{when: next week}"], "Cancel 2 events"),
        ([TWICE, CANCEL + "{when: on the 19th}", "[approval] correct: {when: the 26th} as well"], "Cancel 2 events"),
        ([TWICE, CANCEL + "{when: on the 19th}", "[approval] correct: no, {when: the 26th}"], "Cancel the event"),
        ([FERNS, LEAVE, PAUSE + "while we are on leave"], "from Monday 1 March until Saturday 6 March"),
        ([FERNS, PAUSE + "during the heatwave"], "For how long?"),
        ([FERNS, PAUSE + "now", PAUSE + "{when: from 2 March to 4 March}"], "The next one is today"),
    ],
)
def test_the_days_that_were_meant(chat, lines, expected):
    assert expected in [tell(chat, line) for line in lines][-1].response


def test_a_yes_to_a_guess_may_bring_unmarked_days(chat, monkeypatch):
    tell(chat, FERNS)
    read_as(chat, monkeypatch, Clause("ferns", (Guess("reminders.pause", 0.3),), (Span("target", "ferns", start=0),)))
    turn = read_as(chat, monkeypatch, Clause("yea only for tomorrow", (Guess("thanks", 0.9),)))
    assert "until Friday 15 January" in turn.response
