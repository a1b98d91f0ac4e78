"""New York in 2027: 2:00-3:00 is skipped on 14 March, and 1:00-2:00 happens twice on 7 November."""

from datetime import UTC, date, datetime

import pytest

from gofer import GoferError
from tests.conftest import on_both_databases
from tests.support.calendar_scenes import cancel, create, update
from tests.support.calendar_servers import feed_server, vcalendar, vevent

SPRING, AUTUMN = date(2027, 3, 14), date(2027, 11, 7)


def times(gofer, day):
    """In UTC."""
    return [f"{one.start.astimezone(UTC):%H:%M}-{one.end.astimezone(UTC):%H:%M}" for one in gofer.events(day, day)]


@pytest.mark.parametrize(
    ("details", "expected"),
    [
        ({"start": "2027-11-07T01:30"}, "05:30-06:30"),
        ({"start": "2027-11-07T01:30-05:00"}, "06:30-07:30"),
        ({"start": "2027-11-07T01:45-04:00", "end": "2027-11-07T01:15-05:00"}, "05:45-06:15"),
        ({"start": "2027-11-05T01:30", "recurrence": "daily"}, "05:30-06:30"),
        ({"start": "2027-11-07T01:30", "recurrence": "daily"}, "05:30-06:30"),
        ({"start": "2027-03-14T01:30"}, "06:30-07:30"),
        ({"start": "2027-03-14T02:30"}, "07:30-08:30"),
        ({"start": "2027-03-12T02:30", "recurrence": "daily"}, "07:30-08:30"),
    ],
)
def test_an_event_keeps_its_real_length(chat, gofer, details, expected):
    create(chat, **details)
    assert times(gofer, AUTUMN if "-11-" in details["start"] else SPRING) == [expected]


def test_a_series_that_starts_on_such_a_night_keeps_its_length_afterwards(chat, gofer):
    create(chat, start="2027-11-07T01:30", recurrence="daily")
    create(chat, start="2027-03-14T01:30", recurrence="FREQ=DAILY;COUNT=2")
    assert (times(gofer, date(2027, 11, 8)), times(gofer, date(2027, 3, 15))) == (["06:30-07:30"], ["05:30-06:30"])


@pytest.mark.parametrize(("start", "day"), [("2027-11-05T01:30", AUTUMN), ("2027-03-12T02:30", SPRING)])
def test_that_nights_occurrence_can_be_changed_and_cancelled(chat, gofer, start, day):
    create(chat, start=start, recurrence="daily")
    before, (event,) = times(gofer, day), gofer.events(day, day)
    update(chat, event.id, title="Shift")
    assert (times(gofer, day), gofer.events(day, day)[0].title) == (before, "Shift")
    cancel(chat, event.id)
    assert times(gofer, day) == []


def test_an_hour_later_is_the_second_pass_and_the_reply_says_which(chat, gofer):
    event = create(chat, start="2027-11-07T01:10", duration="PT20M")
    reply = update(chat, event, when={"shift": "PT1H"}).response
    assert times(gofer, AUTUMN) == ["06:10-06:30"]
    assert ("moved" in reply, reply.count("EST")) == (True, 2)


@on_both_databases
def test_the_two_passes_are_in_order_and_do_not_clash(chat, gofer):
    create(chat, "First", "2027-11-07T01:20-04:00", duration="PT30M")
    second = chat.call("calendar.create_event", title="Second", start="2027-11-07T01:10-05:00", duration="PT30M")
    across = chat.call("calendar.create_event", title="Across", start="2027-11-07T01:55-04:00", duration="PT20M")
    assert ["clashes" in second.response, "'First'" in across.response, "'Second'" in across.response] == [0, 0, 1]
    assert [event.title for event in gofer.events(AUTUMN, AUTUMN)] == ["First", "Across", "Second"]


@pytest.mark.parametrize(("day", "until", "slots"), [(AUTUMN, "02:00", 1), (SPRING, "03:30", 0)])
def test_free_time_is_real_time(chat, day, until, slots):
    turn = chat.call("calendar.check_availability", start=f"{day}T00:00", end=f"{day}T{until}", duration="PT2H45M")
    result = turn.actions[0].result
    assert (result["exact"], len(result["slots"])) == (not slots, slots)


@on_both_databases
def test_another_clients_times_are_read_as_rfc_5545_has_them(open_gofer):
    local = vevent("a", "DURATION:PT1H", start="20271107T013000").replace("DTSTART", "DTSTART;TZID=America/New_York")
    second_pass = vevent("b", "DTEND:20271107T064500Z", start="20271107T061500Z")
    with feed_server(vcalendar("X-WR-TIMEZONE:America/New_York", local, second_pass)) as feed:
        assert times(open_gofer(calendar_feeds=[feed.url]), AUTUMN) == ["05:30-06:30", "06:15-06:45"]


@pytest.mark.parametrize("edge", [date.min, date.max, datetime.min.replace(tzinfo=UTC), datetime.max])
def test_the_ends_of_time_are_refused(gofer, edge):
    for stretch in ((AUTUMN, edge), (edge, AUTUMN), (edge, edge)):
        with pytest.raises(GoferError, match="1900 and 2999"):
            gofer.events(*stretch)
    with pytest.raises(GoferError):
        gofer.agenda(edge)


def test_in_half_an_hour_can_be_in_the_second_pass(chat, gofer, clock):
    clock.set("2027-11-07T01:45")
    chat("schedule a meeting in 30 minutes called handover")
    assert times(gofer, AUTUMN) == ["06:15-07:15"]
