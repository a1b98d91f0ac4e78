"""Which events a request picks, and how it changes them. The spans are given, so the model plays no part."""

from datetime import datetime

import pytest

from gofer.nlu.embedded import Embedded
from gofer.nlu.parse import Clause, Guess, Parse, Span
from tests.support.calendar_scenes import approved, create, events, starts, titles
from tests.support.snapshots import copied

LIST, UPDATE, DELETE = "calendar.list_events", "calendar.update_event", "calendar.delete_event"
CREATE = "calendar.create_event"


@pytest.fixture
def tell(chat, monkeypatch):
    """Sends a message that is read as this intent, or these shares of intents, with these spans."""

    def tell(intent, **roles):
        spans = [Span(role, text, text if role == "scope" else None) for role, text in roles.items()]
        guesses = [Guess(*share) for share in (intent if isinstance(intent, dict) else {intent: 1.0}).items()]
        text = " ".join(["do", *roles.values()])
        parsed = Parse((Clause(text, tuple(guesses), tuple(spans)),), "given")
        monkeypatch.setattr(Embedded, "read", lambda *_, **__: parsed)
        return chat(text)

    return tell


@pytest.fixture
@copied
def week(chat):
    create(chat, "Breakfast talk", "2027-01-13T08:00")
    create(chat, "Standup", "2027-01-14T09:00")
    create(chat, "Review with Ann", "2027-01-14T12:30", location="Mill Lane")
    create(chat, "Pricing meeting", "2027-01-14T14:00")
    create(chat, "All hands", "2027-01-15T19:00")
    create(chat, "Review with Raj", "2027-01-18T10:00")
    create(chat, "Hands clinic", "2027-01-19T10:00")


@pytest.mark.parametrize(
    ("roles", "picked"),
    [
        ({"target": "first meeting", "when": "tomorrow"}, ["Standup"]),
        ({"target": "last one", "when": "tomorrow"}, ["Pricing meeting"]),
        ({"target": "next meeting"}, ["Standup"]),
        ({"target": "second review"}, ["Review with Raj"]),
        ({"target": "all reviews"}, ["Review with Ann", "Review with Raj"]),
        ({"target": "all hands"}, ["All hands"]),
        ({"target": "all future ones", "person": "Raj"}, ["Review with Raj"]),
        ({"target": "thing", "location": "Mill Lane"}, ["Review with Ann"]),
        ({"target": "everything", "when": "tomorrow before 11"}, ["Standup"]),
        ({"target": "everything", "when": "tomorrow after 1pm"}, ["Pricing meeting"]),
        ({"target": "everything", "when": "tomorrow", "except": "the standup"}, ["Review with Ann", "Pricing meeting"]),
        ({"when": "tomorrow afternoon", "except": "the 2 o'clock"}, ["Review with Ann"]),
        ({"when": "2pm"}, ["Pricing meeting"]),
        ({"when": "Friday at 7"}, ["All hands"]),
    ],
)
def test_a_cancellation_picks_these_events(chat, gofer, tell, week, roles, picked):
    before = titles(gofer)
    approved(chat, tell(DELETE, **roles))
    assert [title for title in before if title not in titles(gofer)] == picked


def test_an_exception_that_fits_nothing_stops_the_request(gofer, tell, week):
    turn = tell(DELETE, target="everything", when="tomorrow", **{"except": "the opera"})
    assert (turn.approval, "the opera" in turn.response) == (None, True)


def test_an_event_can_be_spared_at_the_approval(chat, gofer, tell, week):
    tell(DELETE, target="everything", when="tomorrow")
    approved(chat, tell("correct", **{"except": "the one with Ann"}))
    assert titles(gofer, "2027-01-14", "2027-01-15") == ["Review with Ann"]


def test_all_future_ones_ends_a_series_and_cancels_single_events(chat, gofer, clock, tell):
    create(chat, "Coaching with Raj", "2027-01-14T15:00", recurrence="weekly")
    create(chat, "Lunch with Raj", "2027-01-22T12:00")
    clock.set("2027-01-18T10:00")
    turn = approved(chat, tell(DELETE, target="everything", person="Raj", scope="following"))
    assert (starts(gofer), "2 events" in turn.response) == (["01-14 15:00"], True)


def test_several_events_move_together_and_keep_their_times(chat, gofer, tell, week):
    approved(chat, tell(UPDATE, target="everything", was="tomorrow afternoon", when="Saturday afternoon"))
    assert starts(gofer, "2027-01-16", "2027-01-17") == ["01-16 12:30", "01-16 14:00"]


def test_the_event_of_a_day_is_not_the_one_in_focus(gofer, tell, week):
    tell(UPDATE, target="event", was="Friday", when="5pm")
    assert starts(gofer, "2027-01-15", "2027-01-20") == ["01-15 17:00", "01-18 10:00", "01-19 10:00"]


def test_a_question_about_a_line_of_a_list_puts_it_in_focus_and_keeps_the_list(gofer, tell, week):
    tell(LIST, when="tomorrow")
    answer = tell(LIST, target="second one").response
    assert ("Mill Lane" in answer, "Standup" in answer) == (True, False)
    tell("correct", when="4pm")
    tell(UPDATE, target="first one", when="10am")
    assert starts(gofer, "2027-01-14", "2027-01-15") == ["01-14 10:00", "01-14 14:00", "01-14 16:00"]


def test_it_after_a_list_of_several_is_a_choice_among_them(tell, week):
    tell(LIST, when="tomorrow")
    turn = tell(DELETE, target="it")
    assert (turn.status, "Standup" in turn.response, "clinic" in turn.response) == ("needs_input", True, False)


def test_the_event_in_the_way_is_in_focus(tell, week):
    tell("calendar.check_availability", when="tomorrow at 9:30")
    assert "Standup" in tell(DELETE, target="that meeting").approval.summary


@pytest.mark.parametrize("guests", [{}, {"person": "ann@example.com"}], ids=["saved", "awaiting approval"])
@pytest.mark.parametrize(
    ("change", "start", "end"),
    [
        ({"until": "at 9:30"}, "19:00", "21:30"),
        ({"when": "until 11"}, "19:00", "23:00"),
        ({"when": "90 minutes"}, "19:00", "20:30"),
        ({"longer": "another 20 minutes"}, "19:00", "20:20"),
        ({"shorter": "a quarter of an hour"}, "19:00", "19:45"),
        ({"target": "rehearsal", "when": "8"}, "20:00", "21:00"),
    ],
)
def test_the_times_of_a_new_event_can_be_changed(chat, gofer, tell, guests, change, start, end):
    tell(CREATE, title="dress rehearsal", when="Friday at 7pm", **guests)
    approved(chat, tell("correct", **change))
    assert [(f"{one.start:%d %H:%M}", f"{one.end:%d %H:%M}") for one in events(gofer)] == [(f"15 {start}", f"15 {end}")]


@pytest.mark.parametrize(
    ("words", "start"),
    [("the second at 3", "01-19 15:00"), ("number 4 at 11am", "01-21 11:00"), ("Wednesday", "01-20 09:00"),
     ("2 pm", "01-18 14:00")],
)  # fmt: skip
def test_an_offered_slot_is_picked_in_other_words(gofer, tell, words, start):
    tell(CREATE, title="haircut", when="next week")
    tell("answer", value=words)
    assert starts(gofer) == [start]


def test_a_part_of_the_day_stays_at_the_end_of_a_title(gofer, chat):
    chat("schedule quiz night on Friday at 8")
    assert (titles(gofer), starts(gofer)) == (["quiz night"], ["01-15 20:00"])


def test_an_event_is_not_shortened_to_nothing(gofer, tell, week):
    assert "before it starts" in tell(UPDATE, target="standup", shorter="an hour").response


def test_words_are_replaced_in_the_title_or_else_in_the_place(gofer, tell, week):
    tell(UPDATE, target="review with Ann", old="Review", value="Audit")
    tell(UPDATE, target="audit", old="Lane", value="Road")
    assert [(one.title, one.location) for one in events(gofer) if one.location] == [("Audit with Ann", "Mill Road")]


@pytest.mark.parametrize(("title", "hour"), [("pub quiz", 19), ("cinema with the kids", 19), ("physio", 7)])
def test_a_bare_hour_suits_the_activity_even_if_it_comes_later(gofer, tell, title, hour):
    tell(CREATE, title=title, when="Friday at 7")
    tell(CREATE, title=title, when="Saturday")
    tell("answer", value="7")
    assert [event.start.hour for event in events(gofer)] == [hour, hour]


@pytest.mark.parametrize(("title", "whole_day"), [("Priya's birthday", True), ("ski holiday", True), ("MOT", False)])
def test_only_what_takes_a_whole_day_needs_no_time(gofer, tell, title, whole_day):
    tell(CREATE, title=title, when="January 20")
    assert [event.all_day for event in events(gofer)] == ([True] if whole_day else [])


@pytest.mark.parametrize(
    ("roles", "is_event"),
    [
        ({"title": "tax appointment", "when": "Friday at 3"}, True),
        ({"title": "stocktake", "when": "Friday from 3 to 5"}, True),
        ({"title": "water the ferns", "when": "Friday at 3"}, False),
    ],
)
def test_doubt_between_a_task_and_an_event_is_settled_by_the_details(gofer, tell, roles, is_event):
    tell({"add_task": 0.6, CREATE: 0.3}, **roles)
    assert ([one.start.replace(tzinfo=None) for one in events(gofer)], len(gofer.tasks())) == (
        ([datetime(2027, 1, 15, 15)], 0) if is_event else ([], 1)
    )
