import pytest

from tests.support.calendar_scenes import create, starts
from tests.support.snapshots import copied


@pytest.fixture
@copied
def day(chat):
    create(chat, "Lunch", "2027-01-13T12:00")
    create(chat, "Birthday", "2027-01-13")
    create(chat, "Dentist", "2027-01-14T15:00")
    for title, due in [("pay rent", "2027-01-13"), ("file taxes", "2027-01-10"), ("pack", "2027-01-14")]:
        chat.call("add_task", title=title, due_date=due)


def sections(turn):
    result = turn.actions[0].result
    return [[thing["title"] for thing in result[name]] for name in ("events", "due", "overdue")]


def test_today_is_its_events_and_the_tasks_due_and_overdue(chat, day):
    turn = chat("what's on today?")
    assert sections(turn) == [["Birthday", "Lunch"], ["pay rent"], ["file taxes"]]
    assert "1. Birthday — all day\n2. Lunch — 12:00 pm to 1:00 pm" in turn.response


def test_another_day_has_nothing_overdue(chat, day):
    assert sections(chat.call("agenda", start="2027-01-14")) == [["Dentist"], ["pack"], []]


def test_events_and_tasks_can_be_pointed_at_by_their_numbers(chat, gofer, day):
    chat.call("agenda")
    chat("complete 3")
    assert sections(chat.call("agenda"))[1] == []
    chat("move the second one to 1pm")
    assert starts(gofer)[1] == "01-13 13:00"


def test_an_empty_day_says_so(chat):
    assert "nothing on today" in chat.call("agenda").response


def test_a_long_agenda_says_how_much_it_left_out(chat):
    create(chat, recurrence="daily")
    assert "and 5 more" in chat.call("agenda", start="2027-01-14", end="2027-02-12").response
