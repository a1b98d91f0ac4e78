"""The browser is in Tokyo and the user in New York. It is Wednesday 13 January 2027."""

from datetime import date

import pytest
from playwright.sync_api import expect

PHONE, DESKTOP = 375, 1280
YOGA = {"title": "Yoga", "start": "2027-01-06T18:00", "recurrence": "FREQ=WEEKLY;COUNT=4"}
REVIEW = {"title": "Review", "start": "2027-01-14T11:00", "location": "Room 2", "attendees": ["ann@example.com"]}


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def width(request, page):
    page.set_viewport_size({"width": request.param, "height": 800})
    return request.param


def add(gofer, **event):
    if approval := gofer.call("calendar.create_event", event).approval:
        gofer.decide(approval.id, "approve")


def times(gofer):
    events = gofer.events(date(2027, 1, 1), date(2027, 2, 28))
    return [f"{one.start:%d %H:%M}-{one.end:%d %H:%M}" for one in events]


def shown(visit, title):
    return visit.main.locator(".cal-event, .event", has_text=title).filter(visible=True)


def edit(visit, title):
    visit.button(f"Edit {title}").or_(visit.main.locator(".cal-event", has_text=title)).press("Enter")
    expect(visit.dialog.get_by_label("Title")).to_have_value(title)


def save(visit, action="Save", **fields):
    visit.submit(action, **fields)
    expect(visit.dialog).to_have_count(0)


def middle(locator):
    box = None
    while not box:  # the week is drawn again after each change, and what was just found may be gone
        expect(locator).to_be_visible()
        box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=8)
    page.mouse.up()


def at(page, day, time):
    """The point just below a time's line in the week."""
    line = page.locator(f'.cal-line[data-time="{time}:00"]').bounding_box()
    return middle(page.locator(f'.cal-day-name[data-date="{day}"]'))[0], line["y"] + 3


def test_a_week_and_a_month_show_events_and_birthdays_in_the_users_zone(visit, page, gofer, width):
    add(gofer, title="Dentist", start="2027-01-13T15:00")
    add(gofer, title="Concert", start="2027-03-20T19:30")
    gofer.call("people.save", {"name": "Ann", "birthday": "1990-01-14"})
    visit.sign_in("calendar")
    expect(shown(visit, "Dentist")).to_contain_text("3:00 pm" if width < 500 else "3 pm")
    expect(shown(visit, "Ann's birthday (37)")).to_be_visible()

    page.get_by_label("Month", exact=True).check()
    page.get_by_label("Go to a date").fill("2027-03-20")
    expect(page.get_by_role("heading", level=1)).to_have_text("March 2027")
    expect(shown(visit, "Concert")).to_contain_text("7:30 pm")
    page.reload()
    expect(shown(visit, "Concert")).to_be_visible()
    visit.press("Today")
    expect(shown(visit, "Dentist")).to_be_visible()

    gofer.call("calendar.update_event", {"event_ids": ["1"], "title": "Doctor"})
    expect(shown(visit, "Doctor")).to_be_visible()


@pytest.mark.parametrize("width", [DESKTOP], indirect=True)
def test_the_form_makes_an_all_day_series_and_turns_one_day_of_it_into_a_meeting(visit, gofer, width):
    visit.sign_in("calendar")
    visit.press("New event")
    visit.dialog.get_by_label("All day").check()
    visit.dialog.get_by_label("Repeats").select_option(label="Every week")
    save(visit, "Add event", title="Bins", start="2027-01-14", until="2027-01-21", description="Green\nthen black")
    assert times(gofer) == ["14 00:00-15 00:00", "21 00:00-22 00:00"]

    edit(visit, "Bins")
    expect(visit.dialog.get_by_label("Last day")).to_have_value("2027-01-21")
    expect(visit.dialog.get_by_label("Note")).to_have_value("Green\nthen black")
    visit.dialog.get_by_label("All day").uncheck()
    save(visit, start="2027-01-15T07:00")
    assert times(gofer) == ["15 07:00-15 08:00", "21 00:00-22 00:00"]


@pytest.mark.parametrize("width", [PHONE], indirect=True)
def test_a_change_to_a_series_says_how_far_it_reaches_and_goes_no_further(visit, gofer, width):
    add(gofer, **YOGA)
    visit.sign_in("calendar")
    edit(visit, "Yoga")
    visit.dialog.get_by_label("The whole series From Wed 6 Jan to Wed 27 Jan, past ones too").check()
    save(visit, start="2027-01-13T19:00")
    expect(visit.toast).to_contain_text("That is the whole series, from")
    assert times(gofer) == [f"{day} 19:00-{day} 20:00" for day in ("06", "13", "20", "27")]

    edit(visit, "Yoga")
    visit.dialog.get_by_label("Repeats").select_option(label="Every 2 weeks")
    expect(visit.dialog.get_by_label("This and all that follow")).to_be_checked()
    expect(visit.dialog.get_by_label("The whole series")).to_be_disabled()
    save(visit, until="2027-02-01")
    assert [one[:2] for one in times(gofer)] == ["06", "13", "27"]

    edit(visit, "Yoga")
    save(visit, "Delete")
    expect(visit.card).to_contain_text("Cancel the event 'Yoga'")
    assert len(times(gofer)) == 3
    visit.press("Approve")
    expect(shown(visit, "Yoga")).to_have_count(0)
    assert [one[:2] for one in times(gofer)] == ["06", "27"]


def test_a_typed_pattern_follows_a_start_that_is_edited_on_the_card(visit, gofer):
    visit.sign_in("calendar")
    visit.press("New event")
    visit.dialog.get_by_label("Repeats").select_option(label="Something else…")
    visit.submit("Add event", title="Choir", start="2027-01-13T18:00", recurrence="now and zen")
    expect(visit.dialog.get_by_label("How often")).to_have_attribute("aria-invalid", "true")
    save(visit, "Add event", recurrence="every Wednesday", attendees="ann@example.com")
    visit.press("Edit", visit.card)
    visit.card.get_by_label("Start").fill("2027-01-14T19:00")
    visit.press("Approve with these changes")
    expect(shown(visit, "Choir")).to_be_visible()
    assert times(gofer)[:2] == ["14 19:00-14 20:00", "21 19:00-21 20:00"]


def test_a_refused_change_keeps_the_form(visit, gofer):
    add(gofer, title="Dentist", start="2027-01-13T15:00")
    visit.sign_in("calendar")
    edit(visit, "Dentist")
    visit.submit("Save", title="Doctor", end="2027-01-13T14:00")
    expect(visit.dialog).to_contain_text("It would end before it starts.")
    save(visit, end="2027-01-13T17:00")
    expect(shown(visit, "Doctor")).to_be_focused()


def test_enter_on_an_empty_day_adds_an_event_on_it(visit, page):
    visit.sign_in("calendar")
    page.locator('[data-date="2027-01-15"][tabindex="0"]').press("Enter")
    expect(visit.dialog.get_by_label("Start")).to_have_value("2027-01-15T09:00")


def test_dragging_adds_moves_and_lengthens_an_event(visit, page, gofer):
    visit.sign_in("calendar")
    drag(page, at(page, "2027-01-14", "09:00"), at(page, "2027-01-14", "10:00"))
    save(visit, "Add event", title="Dentist")
    assert times(gofer) == ["14 09:00-14 10:30"]

    expect(shown(visit, "Dentist")).to_be_visible()
    drag(page, at(page, "2027-01-14", "09:30"), at(page, "2027-01-15", "11:30"))
    expect(visit.toast).to_contain_text("I've moved")
    assert times(gofer) == ["15 11:00-15 12:30"]

    drag(page, middle(page.locator(".cal-handle-below").first), at(page, "2027-01-15", "13:00"))
    expect(visit.toast).to_contain_text("I've updated")
    assert times(gofer) == ["15 11:00-15 13:30"]

    drag(
        page, at(page, "2027-01-15", "11:30"), middle(page.locator('[data-date="2027-01-16"]:not(.cal-day-name)').first)
    )
    expect(visit.toast).to_contain_text("all day")
    assert times(gofer) == ["16 00:00-17 00:00"]
    visit.press("Undo", visit.toast)
    expect(shown(visit, "Dentist")).to_contain_text("11 am")


def test_a_dragged_occurrence_stays_put_until_its_reach_is_chosen(visit, page, gofer):
    add(gofer, **YOGA)
    visit.sign_in("calendar")
    page.get_by_label("Month", exact=True).check()
    expect(shown(visit, "Yoga")).to_have_count(4)
    wednesday, thursday = shown(visit, "Wednesday 20 January"), shown(visit, "Thursday 21 January")
    drag(page, middle(wednesday), middle(page.locator('[data-date="2027-01-21"]:not(.cal-day-name)')))
    visit.dialog.get_by_label("This and all that follow From Wed 20 Jan to Wed 27 Jan").check()
    expect(wednesday).to_contain_text("Yoga")
    save(visit, "Move")
    expect(thursday).to_contain_text("Yoga")
    assert times(gofer) == [f"{day} 18:00-{day} 19:00" for day in ("06", "13", "21", "28")]


def test_a_dragged_meeting_mails_nobody_until_its_card_is_approved(visit, page, gofer, mailbox):
    add(gofer, **REVIEW)
    visit.sign_in("calendar")
    drag(page, middle(shown(visit, "Review")), at(page, "2027-01-15", "11:30"))
    expect(visit.card).to_contain_text("The new details will go to ann@example.com")
    expect(shown(visit, "Review")).to_contain_text("Thursday 14 January")
    assert len(mailbox.mails) == 1
    visit.press("Approve")
    expect(shown(visit, "Review")).to_contain_text("Friday 15 January")
    assert len(mailbox.mails) == 2


@pytest.mark.parametrize("width", [PHONE], indirect=True)
def test_edit_on_a_moved_meeting_opens_it_as_it_would_be(visit, gofer, mailbox, width):
    add(gofer, **REVIEW)
    gofer.chat("move the review to friday at 9")
    visit.sign_in("inbox")
    expect(visit.card).to_contain_text("Room 2")
    assert not {"ids", "evening", "Shift"} & set(visit.card.text_content().split())
    visit.press("Edit")
    filled = {"Title": "Review", "Start": "2027-01-15T09:00", "End": "2027-01-15T10:00", "Guests": "ann@example.com"}
    for name, value in filled.items():
        expect(visit.card.get_by_label(name, exact=True)).to_have_value(value)
    for name, value in {"End": "2027-01-15T09:30", "Location": "", "Guests": "bo@example.com"}.items():
        visit.card.get_by_label(name, exact=True).fill(value)
    visit.press("Approve with these changes")
    expect(visit.toast).to_contain_text("I've moved")
    assert times(gofer) == ["15 09:00-15 09:30"]
    assert (gofer.event("1").location, gofer.event("1").attendees) == (None, ["bo@example.com"])
    assert sorted(mail["to"] for mail in mailbox.mails[1:]) == [["ann@example.com"], ["bo@example.com"]]


def test_a_week_with_only_evening_events_opens_on_them(visit, gofer):
    add(gofer, title="Concert", start="2027-01-14T21:00")
    visit.sign_in("calendar")
    expect(shown(visit, "Concert")).to_be_in_viewport()
