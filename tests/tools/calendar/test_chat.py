"""What is said about an event that is stored, or that waits for approval."""

from datetime import date, timedelta

import pytest

from gofer.dates.recurrence import ending_on
from tests.support.calendar_scenes import events, starts
from tests.support.labelled import tell

CHOIR = "calendar.create_event: book {title: choir} {when: on Friday at 3pm}"


@pytest.mark.parametrize(
    ("question", "shows_it"),
    [("when is {target: choir}", True), ("what about that {target: event}", True), ("list {when: Friday}", False)],
)
def test_a_note_is_read_back_when_its_event_is_asked_about(chat, question, shows_it):
    tell(chat, "calendar.create_event: book {title: swim} {when: on Monday at 8am}")
    tell(chat, CHOIR)
    tell(chat, "calendar.update_event: put a note on {target: choir} saying {title: bring the blue folder}")
    reply = tell(chat, f"calendar.list_events: {question}").response
    assert "choir" in reply
    assert ("Note: bring the blue folder" in reply) == shows_it


@pytest.mark.parametrize(
    ("words", "start", "minutes"),
    [
        ("postpone {target: choir} {when: 20 minutes}", "01-15 15:20", 60),
        ("make {target: choir} {when: 20 minutes}", "01-15 15:00", 20),
        ("move {target: choir} to {when: Monday} for {when: 20 minutes}", "01-18 15:00", 20),
    ],
)
def test_a_bare_length_is_a_delay_or_a_new_length(chat, gofer, words, start, minutes):
    tell(chat, CHOIR)
    tell(chat, f"calendar.update_event: {words}")
    assert (starts(gofer), [one.end - one.start for one in events(gofer)]) == ([start], [timedelta(minutes=minutes)])


@pytest.mark.parametrize(
    "words", ["{when: three quiet hours} {when: Friday}", "{when: three} quiet hours {when: Friday}"]
)
def test_a_length_may_have_an_adjective(chat, words):
    tell(chat, CHOIR)
    reply = tell(chat, f"calendar.check_availability: find {words}").response
    assert "9:00 am to 3:00 pm" in reply
    assert "4:00 pm to 5:00 pm" not in reply


def test_a_request_that_only_takes_something_away_corrects_the_one_that_waits(chat, gofer):
    tell(chat, "calendar.create_event: book {title: choir} at {location: the hall}")
    tell(chat, "calendar.create_event: {clear=location: no place}, just book it")
    tell(chat, "answer: {value: Friday at 3pm}")
    assert [(one.title, one.location) for one in events(gofer)] == [("choir", None)]


@pytest.mark.parametrize("rule", ["FREQ=WEEKLY;BYDAY=MO", "FREQ=WEEKLY;BYSECOND=0"])
def test_a_last_day_takes_the_place_of_a_count_in_any_rule(rule):
    assert ending_on(f"{rule};COUNT=9", date(2027, 6, 1)) == f"{rule};UNTIL=20270601"
