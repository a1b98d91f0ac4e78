from datetime import timedelta

import pytest

from tests.support.calendar_scenes import approved, cancel, create, events, failure, starts, titles, update
from tests.support.snapshots import copied


@pytest.fixture
@copied
def yoga(chat):
    """Thursdays: 14, 21 and 28 January."""
    return create(chat, "Yoga", "2027-01-14T18:00", recurrence="FREQ=WEEKLY;BYDAY=TH")


def occurrence(gofer, day):
    return next(event.id for event in events(gofer) if event.start.day == day)


def test_a_series_starts_on_the_first_day_that_fits(chat, gofer):
    chat("schedule yoga every Monday at 6pm")
    assert starts(gofer) == ["01-18 18:00", "01-25 18:00"]


@pytest.mark.parametrize("stretch", [("2027-03-08", "2027-03-22"), ("2031-10-27", "2031-11-10")])
def test_a_series_keeps_its_hour_across_daylight_saving(gofer, yoga, stretch):
    before, after = events(gofer, *stretch)
    assert before.start.utcoffset() != after.start.utcoffset()
    assert [(one.start.hour, one.end.hour) for one in (before, after)] == [(18, 19), (18, 19)]


def test_a_skipped_day_stays_skipped_when_the_series_moves_across_daylight_saving(chat, gofer, yoga):
    cancel(chat, events(gofer, "2027-03-18", "2027-03-19")[0].id)
    update(chat, yoga, start="2027-01-15T07:00")
    assert starts(gofer, "2027-03-08", "2027-03-28") == ["03-12 07:00", "03-26 07:00"]


def test_a_monthly_series_keeps_its_day_after_a_short_month(chat, gofer):
    create(chat, "Rent", "2027-01-30T09:00", recurrence="monthly")
    assert [start[:5] for start in starts(gofer, "2027-01-01", "2027-04-01")] == ["01-30", "02-28", "03-30"]


def test_a_series_is_still_there_years_later(gofer, yoga, clock):
    clock.advance(weeks=200)
    assert [event.title for event in gofer.events(clock.now, clock.now + timedelta(weeks=2))] == ["Yoga", "Yoga"]
    assert len(events(gofer)) == 3


def test_one_occurrence_moves_alone_and_can_be_moved_again(chat, gofer, yoga):
    name = occurrence(gofer, 21)
    update(chat, name, start="2027-01-22")
    update(chat, name, start="2027-01-23T10:00", title="Outdoor yoga")
    assert starts(gofer) == ["01-14 18:00", "01-23 10:00", "01-28 18:00"]
    assert titles(gofer) == ["Yoga", "Outdoor yoga", "Yoga"]


def test_naming_a_day_cancels_only_that_occurrence(chat, gofer, yoga):
    chat("cancel tomorrow's yoga")
    chat("yes")
    assert starts(gofer) == ["01-21 18:00", "01-28 18:00"]


@pytest.mark.parametrize(("choice", "hours"), [("1", [19, 18, 18]), ("2", [19, 19, 19])])
def test_with_no_day_named_gofer_asks_whether_one_or_all_are_meant(chat, gofer, yoga, choice, hours):
    assert update(chat, "yoga", when={"time": "19:00"}).status == "needs_input"
    chat(choice)
    assert [event.start.hour for event in events(gofer)] == hours


def test_the_scope_overrules_the_id(chat, gofer, yoga):
    update(chat, yoga, scope="one", title="Trial")
    assert titles(gofer) == ["Trial", "Yoga", "Yoga"]
    cancel(chat, [occurrence(gofer, 21), occurrence(gofer, 28)], scope="series")
    assert events(gofer, "2027-01-01", "2028-01-01") == []


def test_an_occurrence_changed_by_itself_keeps_its_difference_when_the_series_changes(chat, gofer, yoga):
    update(chat, occurrence(gofer, 14), start="2027-01-14T20:00", location="Park")
    turn = update(chat, yoga, when={"time": "17:00"}, title="Pilates", location="Studio")
    assert "5:00 pm" in turn.response
    assert [(one.title, one.start.hour, one.location) for one in events(gofer)[:2]] == [
        ("Pilates", 20, "Park"),
        ("Pilates", 17, "Studio"),
    ]


def test_a_new_pattern_invents_no_past(chat, gofer, yoga, clock):
    clock.set("2027-01-25T10:00")
    update(chat, yoga, recurrence="FREQ=MONTHLY;BYMONTHDAY=1")
    assert starts(gofer, "2027-01-01", "2027-03-05") == ["02-01 18:00", "03-01 18:00"]


def test_ending_a_series_keeps_its_past_and_its_last_day(chat, gofer, yoga, clock):
    clock.set("2027-01-20T10:00")
    assert "until 28 January" in update(chat, yoga, when={"date": "2027-01-28", "by": True}).response
    assert starts(gofer, "2027-01-01", "2028-01-01") == ["01-14 18:00", "01-21 18:00", "01-28 18:00"]


def test_a_search_tells_of_a_series_once(chat, yoga):
    reply = chat.call("calendar.list_events", keyword="yoga").response
    assert reply.count("Yoga") == 1
    assert "every Thursday" in reply


def test_a_series_can_stop_repeating(chat, gofer, yoga):
    update(chat, yoga, clear=["recurrence"])
    assert [(event.start.day, event.recurrence) for event in events(gofer)] == [(14, None)]


def test_a_series_on_several_days_is_not_moved_to_one_by_guesswork(chat):
    series = create(chat, recurrence="FREQ=WEEKLY;BYDAY=TU,TH")
    assert "new pattern" in failure(update(chat, series, start="2027-01-15"))


def test_a_clash_with_a_later_occurrence_is_named(chat):
    create(chat, "Concert", "2027-01-28T18:30")
    turn = chat.call("calendar.create_event", title="Yoga", start="2027-01-14T18:00", recurrence="weekly")
    assert "'Concert', Thursday 28 January" in turn.response


def test_changes_to_several_occurrences_ask_once_and_are_undone_together(chat, gofer, yoga):
    before, names = events(gofer), [occurrence(gofer, 14), occurrence(gofer, 28)]
    waiting = update(chat, names, title="Pilates")
    assert waiting.status == "needs_approval"
    approved(chat, waiting)
    assert titles(gofer) == ["Pilates", "Yoga", "Pilates"]
    cancel(chat, names)
    assert titles(gofer) == ["Yoga"]
    chat.call("undo")
    chat.call("undo")
    assert events(gofer) == before
