import pytest

from gofer import GoferError
from tests.support.calendar_scenes import create
from tests.support.labelled import tell


def saved(gofer):
    return [(one.name, one.birthday) for one in gofer.people()]


@pytest.mark.parametrize(
    ("who", "said", "person"),
    [
        ("{person: Odile}'s", "6 may", ("Odile", "05-06")),
        ("{person: ottilies}", "the 2nd of january", ("ottilie", "01-02")),
        ("{person: Lucas}", "29 feb 1996", ("Lucas", "1996-02-29")),
        ("{person: wifes}", "6 may 2027", ("wife", "05-06")),
        ("{person: Odile}'s", "today", ("Odile", "01-13")),
    ],
)
def test_a_birthday_makes_the_contact_with_a_year_only_if_one_is_said(chat, gofer, who, said, person):
    tell(chat, f"people.save: {who} birthday is {{yearly: {said}}}")
    assert saved(gofer) == [person]


def test_a_later_birthday_replaces_the_saved_one_and_can_be_undone(chat, gofer):
    chat.call("people.save", name="Niamh Roe", email="roe@example.com", birthday="06-10")
    tell(chat, "people.save: {person: niamhs} is {yearly: 12 june}")
    tell(chat, "correct: I meant {when: the 21st}")
    assert saved(gofer) == [("Niamh Roe", "06-21")]
    chat.call("people.save", name="Niamh Roe", birthday="1980-07-01")
    chat.call("undo")
    assert saved(gofer) == [("Niamh Roe", "06-21")]


def test_two_of_one_name_are_a_question(chat, gofer):
    chat.call("people.save", name="Ann Lee", email="lee@example.com")
    chat.call("people.save", name="Ann Roy", birthday="02-02")
    assert tell(chat, "people.save: {person: Ann}'s birthday is {yearly: 3 may}").status == "needs_input"


@pytest.mark.parametrize("birthday", ["02-30", "2023-02-29", "22 April", "4-22"])
def test_a_birthday_in_another_form_is_refused(chat, birthday):
    with pytest.raises(GoferError, match="not a birthday"):
        chat.call("people.save", name="Ann", birthday=birthday)


def test_a_leap_day_birthday_is_on_the_28th_in_the_agenda_the_calendar_and_the_briefing(chat, gofer, clock):
    chat.call("people.save", name="Odile", birthday="2000-02-29")
    for tool in ("agenda", "calendar.list_events"):
        assert "Odile's birthday (turning 27)" in chat.call(tool, start="2027-02-28").response
        assert "Odile" not in chat.call(tool, start="2028-02-28").response
        assert "Odile" in chat.call(tool, start="2028-02-29").response
    clock.set("2029-02-28T08:00")
    gofer.tick()
    clock.set("2029-02-28T09:01")
    assert ["Odile's birthday" in one.text for one in gofer.tick() if one.rule == "briefing"] == [True]


def test_a_period_lists_contacts_and_events_once_each(chat):
    for name, birthday in (("Ann", "12-30"), ("Bo", "01-02"), ("Cy", "06-01")):
        chat.call("people.save", name=name, birthday=birthday)
    chat.call("calendar.create_event", title="Ann's birthday", start="2027-12-30", recurrence="yearly")
    found = chat.call("birthdays.list", start="2027-12-20", end="2028-01-10").actions[0].result["birthdays"]
    assert [(one["name"], one["day"]) for one in found] == [("Ann's birthday", "2027-12-30"), ("Bo", "2028-01-02")]


def test_someones_birthday_comes_from_the_contact_the_calendar_or_a_note(chat):
    chat.call("people.save", name="Ann", birthday="1990-03-01")
    assert "turning 37" in tell(chat, "birthdays.list: how old will {person: she} be").response
    create(chat, "Bo's birthday party", "2027-02-06T14:00")
    assert "6 February, 2:00 pm" in chat.call("birthdays.list", name="Bo").response
    chat.call("memory.store", content="Cyril's birthday is in early spring")
    assert "early spring" in chat.call("birthdays.list", name="cyrils").response
    assert "don't know" in chat.call("birthdays.list", name="Dot").response


def test_someone_just_asked_about_is_saved_by_a_pronoun(chat, gofer):
    assert "ottilie's birthday" in tell(chat, "birthdays.list: when is {person: ottilies} birthday").response
    tell(chat, "people.save: {person: hers} is {yearly: 3 may}")
    assert "Undone" not in tell(chat, "correct: no, {yearly: 4 may}").response
    assert saved(gofer) == [("ottilie", "05-04")]


def test_two_birthdays_read_as_one_request_are_not_mixed_up(chat, gofer):
    turn = tell(chat, "people.save: {person: Ann} {yearly: 3 may} and {person: Bo} {yearly: 9 june}")
    assert (turn.status, saved(gofer)) == ("done", [("Ann", "05-03"), ("Bo", "06-09")])


def test_the_briefing_on_friday_has_the_birthdays_of_the_weekend(chat, gofer, clock):
    chat.call("people.save", name="Odile", birthday="01-17")
    chat.call("people.save", name="Piet", birthday="01-18")
    clock.set("2027-01-15T09:01")
    (text,) = [one.text for one in gofer.tick() if one.rule == "briefing"]
    assert "Odile's birthday — Sunday 17 January" in text
    assert "Piet" not in text
