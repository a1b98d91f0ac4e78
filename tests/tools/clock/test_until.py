from tests.support.calendar_scenes import create
from tests.support.labelled import tell


def test_a_holiday_just_gone_is_counted_to_the_next(chat):
    assert tell(chat, "time.until: days to {when: christmas}").response.startswith("346 days")
    assert tell(chat, "likewise: and {target: easter}").response.startswith("74 days")


def test_the_nearest_coming_event_or_task_is_meant(chat):
    create(chat, "Driving test", "2027-01-04T09:00")
    create(chat, "Driving test", "2027-03-01T09:00")
    chat.call("add_task", title="driving test", due_date="2027-01-20")
    assert chat.call("time.until", target="driving test").response.startswith("7 days until")


def test_what_is_near_is_told_in_hours_and_a_timer_to_the_second(chat, clock):
    create(chat, "Standup", "2027-01-13T12:30")
    assert tell(chat, "time.until: how long till {target: it}").response.startswith("2 hours and 30 minutes")
    chat.call("add_task", title="rice timer", due_date="2027-01-13", due_time="10:12:00")
    clock.advance(seconds=100)
    assert chat.call("time.until", target="timer").response.startswith("10 minutes and 20 seconds")


def test_a_birthday_is_counted_to_however_it_is_named(chat):
    chat.call("people.save", name="Odile Marsh", birthday="01-18")
    for words in ("{person: her} birthday", "{target: odiles bday}", "{person: Odile}'s {target: birthday}"):
        assert tell(chat, f"time.until: how long to {words}").response.startswith("5 days until Odile Marsh")


def test_what_is_past_undated_or_unknown_is_said_to_be(chat):
    chat.call("add_task", title="paint the shed")
    assert "has no date" in chat.call("time.until", target="shed").response
    assert "3 days ago" in chat.call("time.until", when="2027-01-10").response
    assert "don't know" in chat.call("time.until", target="regatta").response
    assert chat.call("time.until").status == "needs_input"


def test_working_days_leave_out_the_weekend(chat):
    assert tell(chat, "time.until: business days left before {when: 19 January}").response.startswith("4 working days")
