from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gofer.nlu.grammars.dates import Present, Unreadable, When, read, read_around_stray_words, spell, spell_time
from gofer.nlu.grammars.dates.parser import literals

NEW_YORK = ZoneInfo("America/New_York")
WEDNESDAY = Present(datetime(2027, 1, 13, 10, tzinfo=NEW_YORK))


def due(phrase, present=WEDNESDAY):
    day, at = read(phrase, present).due(present)
    return f"{day}" if at is None else f"{day} {at:%H:%M}"


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("on Saturday", "2027-01-16"),
        ("Thursday 3-4", "2027-01-14 15:00"),
        ("at 6am and 6pm for a week starting tomorrow evening", "2027-01-14 18:00"),
        ("Friday at 15h", "2027-01-15 15:00"),
        ("Thursday 1645", "2027-01-14 16:45"),
        ("within the hour", "2027-01-13 11:00"),
        ("inside 3 days", "2027-01-16"),
        ("at quarter past", "2027-01-13 10:15"),
        ("Friday straight after work", "2027-01-15 18:00"),
        ("Monday in my lunch hour", "2027-01-18 12:00"),
        ("every 3 weeks on a Friday", "2027-01-15"),
        ("at seven in the morning and nine at night", "2027-01-13 21:00"),
        ("Wednesday", "2027-01-20"),
        ("this Wednesday", "2027-01-13"),
        ("next Thursday", "2027-01-21"),
        ("last Monday", "2027-01-11"),
        ("Monday week", "2027-01-25"),
        ("two weeks tomorrow", "2027-01-28"),
        ("tomorrow, 14 January at 4", "2027-01-14 16:00"),
        ("the rest of my month", "2027-01-31"),
        ("the week ahead", "2027-01-20"),
        ("Tomorow's", "2027-01-14"),
        ("wendesday!", "2027-01-20"),
        ("the 9th", "2027-02-09"),
        ("Tuesday the 26th", "2027-01-26"),
        ("June twenty-third", "2027-06-23"),
        ("8 Jan", "2028-01-08"),
        ("17-Mar-28", "2028-03-17"),
        ("2027/11/05", "2027-11-05"),
        ("6/9", "2027-06-09"),
        ("19/9", "2027-09-19"),
        ("February 29th", "2028-02-29"),
        ("the last Monday in May", "2027-05-31"),
        ("Thursday of the second week of March", "2027-03-11"),
        ("end of next month", "2027-02-28"),
        ("by the end of the week", "2027-01-15"),
        ("in 3 business days", "2027-01-18"),
        ("for 6 weeks from today", "2027-02-24"),
        ("Monday in three weeks", "2027-02-01"),
        ("ten days before Halloween", "2027-10-21"),
        ("Good Friday", "2027-03-26"),
        ("Diwali", "2027-10-29"),
        ("4 days ago", "2027-01-09"),
        ("next week", "2027-01-18"),
        ("by next week", "2027-01-24"),
        ("before next week", "2027-01-17"),
        ("for 2 days", "2027-01-15"),
        ("at 4:45", "2027-01-13 16:45"),
        ("at 8", "2027-01-13 20:00"),
        ("at 8am", "2027-01-14 08:00"),
        ("tomorrow at 8", "2027-01-14 08:00"),
        ("Saturday 3", "2027-01-16 15:00"),
        ("Saturday evening at 8", "2027-01-16 20:00"),
        ("early Saturday morning", "2027-01-16 07:00"),
        ("this morning", "2027-01-13 10:30"),
        ("tonight at 2", "2027-01-14 02:00"),
        ("Friday at midnight", "2027-01-15 23:59"),
        ("ten to one", "2027-01-13 12:50"),
        ("six forty-five p.m.", "2027-01-13 18:45"),
        ("in an hour and a quarter", "2027-01-13 11:15"),
        ("4pm Paris time tomorrow", "2027-01-14 10:00"),
        ("Friday 8am Tokyo time", "2027-01-14 18:00"),
        ("2027-07-01T12:00:00Z", "2027-07-01 08:00"),
        ("every Wednesday at 9am", "2027-01-20 09:00"),
        ("every other Monday", "2027-01-18"),
    ],
)
def test_a_task_falls_due_when_the_phrase_says(phrase, expected):
    assert due(phrase) == expected


@pytest.mark.parametrize(
    ("phrase", "said"),
    [
        ("at 3pm", When(time=time(15))),
        ("1-3", When(time=time(13), end_time=time(15))),
        ("from 11 to 1:30pm", When(time=time(11), end_time=time(13, 30))),
        ("until 6pm", When(end_time=time(18), by=True)),
        ("Friday 10pm to 2am", When(date="2027-01-15", time=time(22), end_date="2027-01-16", end_time=time(2))),
        ("April 6-9", When(date="2027-04-06", end_date="2027-04-09", throughout=True)),
        ("Dec 30 to Jan 2", When(date="2027-12-30", end_date="2028-01-02", throughout=True)),
        ("all next week", When(date="2027-01-18", end_date="2027-01-24", throughout=True)),
        ("from February 2 on", When(date="2027-02-02", onwards=True)),
        ("5pm starting February 2", When(date="2027-02-02", time=time(17), onwards=True)),
        ("starting February 2 at 5pm", When(date="2027-02-02", time=time(17))),
        ("coming up", When(date="2027-01-13", onwards=True)),
        ("until around 9", When(end_time=time(9), by=True, bare_end=True)),
        ("at 2 and ending at 3pm", When(time=time(14), end_time=time(15))),
        ("an extra hour", When(duration=timedelta(hours=1))),
        ("the following day", When(date="2027-01-14", shift=timedelta(days=1))),
        ("this month", When(date="2027-01-13", end_date="2027-01-31")),
        ("afternoon", When(time=time(14), part_starts=time(12), part_ends=time(17))),
        ("all day Monday", When(date="2027-01-18", all_day=True)),
        ("1h30", When(duration=timedelta(minutes=90))),
        ("back two days", When(shift=timedelta(days=2))),
        ("up 10 minutes", When(shift=timedelta(minutes=-10))),
        ("an hour later", When(date="2027-01-13", time=time(11), shift=timedelta(hours=1))),
    ],
)
def test_only_what_was_said_is_set_and_it_survives_json(phrase, said):
    assert read(phrase, WEDNESDAY) == said == When.model_validate_json(said.model_dump_json())


@pytest.mark.parametrize(
    ("phrase", "cause"),
    [
        ("April 31st", "April has no 31st"),
        ("Feb 29 2027", "February 2027 has no 29th"),
        ("at 26:10", "no such time"),
        ("Thursday Jan 15", "is a Friday"),
        ("Friday the 14th", "is a Thursday"),
        ("5pm to 3pm", "before it starts"),
        ("March 10 to March 5", "before it starts"),
        ("at 8am and 6pm", "one time"),
        ("Monday or Thursday", "one date"),
        ("every Monday until yesterday", "no date left"),
        *((phrase, "couldn't read") for phrase in ("", "Octember 3rd", "before my trip", "the night before", "in 2")),
        *((phrase, "couldn't read") for phrase in ("by 2030", "two weekends", "morning at 9pm", "in 9999 years")),
    ],
)
def test_a_doubtful_phrase_is_refused_with_its_cause(phrase, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(phrase, WEDNESDAY)
    assert refusal.value.phrase == phrase


def test_the_following_weekday_counts_from_the_day_last_spoken_of():
    assert due("the following Friday", Present(WEDNESDAY.now, anchor=date(2027, 2, 5))) == "2027-02-12"


def test_numbers_follow_the_users_date_order():
    assert due("6/9", Present(WEDNESDAY.now, day_first=True)) == "2027-09-06"


def test_named_days_follow_the_users_country():
    assert due("Thanksgiving") == "2027-11-25"
    assert due("Thanksgiving", Present(WEDNESDAY.now, country="CA")) == "2027-10-11"
    assert due("Victoria Day", Present(WEDNESDAY.now, country="CA")) == "2027-05-24"
    assert due("Thanksgiving", Present(WEDNESDAY.now, country="nowhere")) == "2027-11-25"


def test_a_look_up_means_today_and_the_date_just_gone():
    assert read("Wednesday", WEDNESDAY, looking_back=True).date == date(2027, 1, 13)
    assert read("January 8", WEDNESDAY, looking_back=True).date == date(2027, 1, 8)


def test_hours_from_now_are_elapsed_hours_when_the_clocks_change():
    assert due("in 2 hours", Present(datetime(2027, 3, 14, 1, tzinfo=NEW_YORK))) == "2027-03-14 04:00"


def test_a_shift_by_a_month_keeps_the_day_of_the_month():
    assert read("by a month", WEDNESDAY).shifted(datetime(2027, 2, 10, 9)) == datetime(2027, 3, 10, 9)


def test_a_time_before_something_unknown_is_no_due_date():
    assert read("an hour before", WEDNESDAY).due(WEDNESDAY) == (None, None)


def test_dates_are_spelled_out():
    today = WEDNESDAY.today
    assert spell(date(2027, 1, 14), time(17), today) == "tomorrow (Thursday 14 January) at 5:00 pm"
    assert spell(date(2028, 1, 3), None, today) == "Monday 3 January 2028"
    assert spell_time(time(0, 5)) == "12:05 am"


WORDS = [*sorted(literals()), "monday", "fridays", "march", "0", "2", "12", "31st", "2028", "9999", "5pm", "3:30"]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text() | st.lists(st.sampled_from(WORDS) | st.sampled_from(WORDS[-12:]), max_size=6).map(" ".join))
def test_any_text_is_read_or_refused(text):
    try:
        when = read(text, WEDNESDAY)
    except Unreadable:
        return
    when.due(WEDNESDAY)
    assert when != When()


@pytest.mark.parametrize(
    ("hour", "phrase", "expected"),
    [
        (19, "until 9:30", "13 21:30"),
        (5, "until 6", "13 06:00"),
        (22, "until 1", "14 01:00"),
        (22, "until 2am", "14 02:00"),
        (20, "until midnight", "14 00:00"),
        (11, "until 10am", "13 10:00"),
    ],
)
def test_an_end_is_the_first_that_fits_after_the_start(hour, phrase, expected):
    assert f"{read(phrase, WEDNESDAY).ending(datetime(2027, 1, 13, hour)):%d %H:%M}" == expected


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("that morning", "2027-01-22 09:00"),
        ("the day after at 4", "2027-01-23 16:00"),
        ("the Monday before", "2027-01-18"),
        ("the Friday after 3", "2027-01-15 15:00"),
        ("the day after tomorrow", "2027-01-15"),
    ],
)
def test_some_days_count_from_the_one_last_spoken_of(phrase, expected):
    assert due(phrase, Present(WEDNESDAY.now, anchor=date(2027, 1, 22))) == expected


@pytest.mark.parametrize(
    ("phrase", "first", "last"),
    [
        ("Friday 10pm till 8", "15 22:00", "16 08:00"),
        ("Friday between 13h and 15h", "15 13:00", "15 15:00"),
        ("since 8", "13 08:00", "13 10:00"),
        ("since dinner", "12 17:00", "13 10:00"),
        ("so far this month", "01 00:00", "13 00:00"),
        ("since the start of the week", "11 00:00", "13 00:00"),
        ("between now and Saturday", "13 00:00", "16 00:00"),
        ("next Friday and Saturday", "22 00:00", "23 00:00"),
    ],
)
def test_a_stretch_has_both_its_ends(phrase, first, last):
    when = read(phrase, WEDNESDAY)
    ends = ((when.date, when.time), (when.end_date or when.date, when.end_time))
    assert [f"{day:%d} {at or time():%H:%M}" for day, at in ends] == [first, last]


def test_several_weekdays_are_a_stretch_or_once_on_each():
    stretch, each = read("Monday and Tuesday", WEDNESDAY), read("tue thu 9-2", WEDNESDAY)
    assert (stretch.date, stretch.end_date) == (date(2027, 1, 18), date(2027, 1, 19))
    assert (each.date, each.recurrence) == (date(2027, 1, 14), "FREQ=WEEKLY;BYDAY=TU,TH;COUNT=2")


def test_a_stray_word_between_a_day_and_an_hour_is_passed_over():
    assert read_around_stray_words("on the 20th, landing at 4", WEDNESDAY).time == time(16)
    with pytest.raises(Unreadable):
        read_around_stray_words("before surgery tomorrow", WEDNESDAY)
