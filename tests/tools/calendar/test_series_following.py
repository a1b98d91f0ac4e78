"""This occurrence and all that follow it."""

import pytest

from tests.support.calendar_scenes import approved, cancel, create, events, failure, itip, starts, update
from tests.support.snapshots import copied

WINTER = ("2027-01-01", "2027-02-10")
AS_MADE = ["01-14 18:00", "01-21 18:00", "01-28 18:00", "02-04 18:00"]


@pytest.fixture
@copied
def yoga(chat):
    return create(chat, "Yoga", "2027-01-14T18:00", recurrence="FREQ=WEEKLY;BYDAY=TH")


def on(gofer, day):
    return next(event.id for event in events(gofer, *WINTER) if event.start.day == day)


@pytest.mark.parametrize(
    "words",
    [
        "delete all yoga after January 22",
        "cancel yoga from January 28 on",
        "cancel yoga on January 28 and all following",
    ],
)
def test_cancelling_from_a_day_on_keeps_the_earlier_ones_and_can_be_undone(chat, gofer, yoga, words):
    assert "28 January, 6:00 pm to 7:00 pm, and all that follow" in chat(words).approval.summary
    assert [action.status for action in chat("yes").actions] == ["completed"]
    assert starts(gofer, *WINTER) == AS_MADE[:2]
    chat("undo")
    assert starts(gofer, *WINTER) == AS_MADE


@pytest.mark.parametrize("words", ["move yoga to 7pm from January 28 onwards", "move yoga to 7pm starting January 28"])
def test_moving_from_a_day_on_leaves_the_earlier_ones_and_can_be_undone(chat, gofer, yoga, words):
    assert "clash" not in chat(words).response
    assert starts(gofer, *WINTER) == [*AS_MADE[:2], "01-28 19:00", "02-04 19:00"]
    chat("undo")
    assert starts(gofer, *WINTER) == AS_MADE


def test_from_a_day_with_no_open_end_is_that_day_alone(chat, gofer, yoga):
    approved(chat, chat("remove yoga from January 21"))
    assert starts(gofer, *WINTER) == [AS_MADE[0], *AS_MADE[2:]]


def test_cancelling_all_future_ones_keeps_the_past(chat, gofer, clock, yoga):
    clock.set("2027-01-25T10:00")
    approved(chat, chat("cancel all future yoga"))
    assert starts(gofer, *WINTER) == AS_MADE[:2]


def test_from_the_first_one_on_is_the_whole_series(chat, gofer, yoga):
    update(chat, on(gofer, 14), scope="following", start="2027-01-14T19:00")
    assert {event.id.partition("@")[0] for event in events(gofer)} == {yoga}
    cancel(chat, on(gofer, 14), scope="following")
    assert not events(gofer, *WINTER)


def test_each_part_keeps_its_own_exceptions_and_the_count_is_shared(chat, gofer):
    create(chat, "Physio", "2027-01-14T18:00", recurrence="FREQ=DAILY;COUNT=6")
    cancel(chat, on(gofer, 15))
    cancel(chat, on(gofer, 17))
    update(chat, on(gofer, 18), start="2027-01-18T08:00")
    update(chat, on(gofer, 16), scope="following", start="2027-01-16T19:00")
    assert starts(gofer) == ["01-14 18:00", "01-16 19:00", "01-18 08:00", "01-19 19:00"]


def test_guests_hear_of_both_parts_and_only_after_approval(chat, gofer, mailbox):
    create(chat, "Yoga", "2027-01-14T18:00", recurrence="weekly", attendees=["ann@example.com"])
    asked = update(chat, on(gofer, 28), scope="following", start="2027-01-28T19:00")
    assert (asked.status, len(mailbox.mails)) == ("needs_approval", 1)
    approved(chat, asked)
    first, later, earlier = (itip(mail).events[0] for mail in mailbox.mails)
    assert first["UID"] == earlier["UID"] != later["UID"]
    assert ("UNTIL" in earlier["RRULE"], "UNTIL" in later["RRULE"], later.start.hour) == (True, False, 19)


def test_a_series_is_not_cut_in_two_places(chat, gofer, yoga):
    turn = chat.call("calendar.delete_event", event_ids=[on(gofer, 21), on(gofer, 28)], scope="following")
    assert "only one of its days" in failure(turn)
