"""Follow-ups that take a detail off, add to a schedule, or point at what was just shown."""

from datetime import date

import icalendar
import pytest

from tests.support.labelled import tell
from tests.support.snapshots import copied


def events(gofer):
    return gofer.events(date(2027, 1, 1), date(2028, 1, 1))


def logged(chat):
    return [one["text"] for one in chat.call("log.search").actions[0].result["entries"]]


BOOK = "calendar.create_event: book {title: site visit} {when: friday at 2pm}"
NO_INVITE = "{clear=invitation: no invitation}"


@pytest.mark.parametrize(
    "lines",
    [
        [f"{BOOK} with {{person: Ida}}, {NO_INVITE}"],
        [f"{BOOK} with {{person: Ida}}", f"[approval] correct: {NO_INVITE}"],
        [BOOK, f"correct: add {{also: Ida}}, {NO_INVITE}"],
        [BOOK, "correct: add {also: Ida}", f"[approval] correct: {NO_INVITE}"],
    ],
)
def test_someone_who_is_not_to_be_invited_is_only_named(gofer, chat, mailbox, lines):
    chat.call("people.save", name="Ida", email="ida@example.com")
    for line in lines:
        tell(chat, line)
    assert [(event.title, event.attendees) for event in events(gofer)] == [("site visit with Ida", [])]
    assert (mailbox.mails, gofer.approvals()) == ([], [])
    assert chat.call("undo").actions[0].status == "completed"


@pytest.mark.parametrize("detail", ["birthday", "email", "phone"])
def test_one_detail_comes_off_a_contact(gofer, chat, detail):
    saved = chat.call("people.save", name="Ida", email="ida@example.com", phone="+12025550147", birthday="05-04")
    turn = tell(chat, f"people.save: drop {{person: Ida}}'s {{clear={detail}: {detail}}}")
    assert turn.actions[0].result == saved.actions[0].result | {detail: None}
    assert f"no {detail}" in turn.response


def test_a_note_comes_off_the_task_just_added(gofer, chat):
    tell(chat, "add_task: add {title: bins}, note {description: the green one}")
    tell(chat, "correct: drop the {clear=description: note}")
    assert [(task.title, task.description) for task in gofer.tasks()] == [("bins", None)]


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        (["rules.update: the {rule=briefing: briefing} {when: on weekends} too"], 7),
        (["rules.update: also send the {rule=briefing: briefing} {when: on saturdays}"], 6),
        (["rules.update: {rule=briefing: briefing} {when: at 8}", "correct: {when: sundays} as well"], 6),
        (["rules.update: {rule=briefing: briefing} {when: saturdays too}", "likewise: and {when: sundays}"], 7),
        (["rules.update: {rule=briefing: briefing} {when: saturdays too}", "correct: no, {when: mondays}"], 1),
    ],
)
def test_further_days_come_on_top_of_the_briefings_own(chat, lines, count):
    turn = [tell(chat, line) for line in lines][-1]
    assert len(turn.actions[-1].result["rule"]["days"]) == count
    assert ("no longer comes on" in turn.response) == (count == 1)


@pytest.mark.parametrize(
    ("deeds", "total"),
    [
        (["2 hours painting", "45 mins painting", "an hour and a half painting"], "4 hours 15 minutes."),
        (["painting 2h15, $1,200", "painting for 1.5 hrs, 12.50 dollars"], "3 hours 45 minutes and $1,212.50."),
        (["sold 3 paintings", "sold two paintings", "framed paintings"], "5 painting (from 2 of them)."),
        (["2 hours on the painting"] * 2, "4 hours."),
        (["painting weighed 3 kg", "painting weighed 4 kg"], None),
    ],
)
def test_the_log_adds_up_lengths_and_amounts(chat, deeds, total):
    for day, deed in enumerate(deeds, 10):
        chat.call("log.add", deeds=[deed], done_on=f"2027-01-{day}")
    assert (chat.call("log.search", deed="painting").response.partition("In total: ")[2] or None) == total


@pytest.fixture
@copied
def runs_on_show(chat):
    for day, length in ((11, "4"), (12, "5"), (13, "6")):
        chat.call("log.add", deeds=[f"ran {length} km"], done_on=f"2027-01-{day}")
    chat.call("log.add", deeds=["oiled the gate"])
    tell(chat, "log.search: how far did I {target: run} {when: this week}")


@pytest.mark.usefixtures("runs_on_show")
@pytest.mark.parametrize(
    ("words", "gone"),
    [("Monday's log entry", "4"), ("the second entry", "5"), ("last log entry", "6"), ("the 5 km entry", "5")],
)
def test_an_entry_on_show_is_forgotten(gofer, chat, words, gone):
    gofer.decide(tell(chat, f"memory.forget: delete {{target: {words}}}").approval.id, "approve")
    assert {f"ran {length} km" for length in "456"} - set(logged(chat)) == {f"ran {gone} km"}


@pytest.mark.parametrize("words", ["it", "that log entry"])
def test_the_entry_just_found_is_forgotten_and_not_the_newest(gofer, chat, words):
    for deed in ("oiled the gate", "ran 5 km"):
        chat.call("log.add", deeds=[deed])
    chat.call("log.search", deed="oil the gate")
    gofer.decide(tell(chat, f"memory.forget: delete {{target: {words}}}").approval.id, "approve")
    assert logged(chat) == ["ran 5 km"]


@pytest.mark.parametrize(
    ("deed", "words", "right"),
    [
        ("parcel weight 8.2kg", "{value: 6.2}", "parcel weight 6.2kg"),
        ("marked essays 12 to 18", "up to {value: 19}", "marked essays 12 to 19"),
        ("edited 2h of chapter four", "chapter {value: five}", "edited 2h of chapter five"),
        ("gave Rex 7ml of syrup", "{value: tonic}, not {old: syrup}", "gave Rex 7ml of tonic"),
    ],
)
def test_a_corrected_entry_keeps_its_other_words(chat, deed, words, right):
    tell(chat, f"log.add: log {{target: {deed}}}")
    tell(chat, f"correct: {words}")
    assert logged(chat) == [right]


def test_birthdays_are_exported_as_yearly_events_and_come_back_once(gofer, tmp_path):
    gofer.call("people.save", {"name": "Ida", "birthday": "1990-05-04"})
    gofer.call("people.save", {"name": "Leo", "birthday": "02-29"})
    (path := tmp_path / "all.ics").write_text("".join(gofer.export("ics")))
    assert len(icalendar.Calendar.from_ical(path.read_text()).events) == 2
    for user in ("me", "bob", "bob"):
        gofer.import_file(path, user=user)
    assert events(gofer) == []
    there = gofer.events(date(2027, 1, 1), date(2028, 1, 1), user="bob")
    days = [(event.title, f"{event.start:%m-%d}", event.all_day) for event in there]
    assert days == [("Leo's birthday", "02-28", True), ("Ida's birthday", "05-04", True)]
    gofer.call("people.save", {"name": "Ida", "birthday": "05-04"}, user="bob")
    assert "".join(gofer.export("ics", user="bob")).count("BEGIN:VEVENT") == 2


@pytest.mark.parametrize(
    "words",
    [
        "take {target: glue} and {target: tape} and move {target: them} to {onto: loft}",
        "move {title: glue} and {title: tape} to {onto: loft}",
    ],
)
def test_several_named_items_move_together(gofer, chat, words):
    for title in ("glue", "tape", "nails"):
        chat.call("add_task", title=title, lists=["shed"])
    gofer.decide(tell(chat, f"update_task: {words}").approval.id, "approve")
    assert [task.tags for task in gofer.tasks()] == [["loft"], ["loft"], ["shed"]]


def test_after_all_but_one_that_is_the_one_left(gofer, chat):
    tell(chat, "add_task: add {title: glue}, {title: tape}, {title: nails} to {tag: shed}")
    gofer.decide(tell(chat, "complete_task: got {target: all} but the {except: tape}").approval.id, "approve")
    tell(chat, "update_task: move {target: that} to {onto: loft}")
    assert [task.tags for task in gofer.tasks()] == [["shed"], ["loft"], ["shed"]]


def test_an_ordinal_counts_among_the_items_just_added(gofer, chat):
    chat.call("add_task", title="older")
    tell(chat, "add_task: add {title: glue}, {title: tape}, {title: nails} to {tag: shed}")
    tell(chat, "update_task: call the {target: second one} {title: twine}")
    assert [task.title for task in gofer.tasks()] == ["older", "glue", "twine", "nails"]


@pytest.fixture
@copied
def project_on_show(chat):
    tell(chat, "add_task: new project {parent: box room}: {title: sell the bed}, {title: paint the walls}")
    chat.call("list_tasks", parent_id=1)


@pytest.mark.usefixtures("project_on_show")
@pytest.mark.parametrize(
    "line",
    [
        "lists.rename: call the project {name: Den}",
        "lists.rename: rename the {tag: box room} project to {name: Den}",
        "update_task: rename {target: it} to {title: Den}",
    ],
)
@pytest.mark.parametrize("there", ["that", "there"])
def test_a_project_on_show_is_renamed_and_takes_a_step(gofer, chat, line, there):
    tell(chat, line)
    tell(chat, f"add_task: add {{title: fit a lamp}} to {{parent: {there}}}")
    assert [task.title for task in gofer.tasks()] == ["Den", "sell the bed", "paint the walls", "fit a lamp"]
    assert gofer.tasks()[-1].parent_id == 1


def test_a_task_moves_to_the_calendar_only_once_the_event_is_whole(gofer, chat):
    tell(chat, "add_task: add {title: piano lesson} {when: on friday}")
    assert tell(chat, "calendar.create_event: put {target: that} in the calendar").status == "needs_input"
    assert len(gofer.tasks()) == 1
    tell(chat, "[value] answer: {value: 4pm}")
    assert [(event.title, f"{event.start:%d %H}") for event in events(gofer)] == [("piano lesson", "15 16")]
    assert gofer.tasks() == []


def test_another_event_with_its_own_title_and_time_takes_no_place_or_length_along(gofer, chat):
    tell(chat, "calendar.create_event: book {title: rally} {when: friday 10am to 3pm} at {location: the farm}")
    tell(chat, "likewise: and {title: quiz} {when: monday at 6pm}")
    assert (events(gofer)[1].location, events(gofer)[1].end.hour) == (None, 19)


def test_another_hour_or_day_is_looked_at_in_the_same_way(chat):
    tell(chat, "calendar.check_availability: am I free {when: friday at 10am}")
    assert "Friday 15 January, 2:00 pm" in tell(chat, "likewise: how about {when: 2pm}").response
    tell(chat, "calendar.check_availability: have I {when: 3 hours} {when: on the 18th}")
    assert tell(chat, "likewise: and {when: the 19th}?").intents == ["calendar.check_availability"]
