from datetime import date, time

import pytest

from gofer.actions.tool import Tool
from tests.support.snapshots import copied
from tools.registry import load_tools

REVIEW = {"title": "Budget review", "start": "2027-01-14T11:00"}


@pytest.fixture
@copied
def event_and_task(gofer):
    gofer.call("calendar.create_event", REVIEW)
    gofer.call("add_task", {"title": "pay rent", "due_date": "2027-01-14", "due_time": "19:00"})


@pytest.fixture
def asking(gofer, event_and_task):
    """A Gofer that asks before any change."""
    gofer.change_preferences({"require_approval_for": ["create", "update", "draft"]})
    return gofer


def test_every_built_in_change_words_its_own_card_and_offers_only_fields_that_it_takes(gofer):
    for tool in load_tools(gofer.settings).values():
        assert tool.category == "query" or type(tool).preview is not Tool.preview, tool.name
        assert set(tool.editable) - {"attendees"} <= tool.input.model_json_schema()["properties"].keys(), tool.name


@pytest.mark.parametrize(
    ("tool", "args", "words"),
    [
        ("add_task", {"title": "call Bo", "due_date": "2027-01-14", "description": "about tiles"}, "about tiles"),
        ("timer.set", {"seconds": 600, "label": "tea"}, "Start a timer (tea) for 10 minutes"),
        ("alarm.set", {"due_time": "07:00", "bare_hour": True, "recurrence": "daily"}, "Set an alarm for 7:00"),
        ("people.relate", {"name": "Bo", "whose": "Ann", "relation": "husband"}, "Bo is Ann's husband"),
        ("people.save", {"name": "Bo", "clear": ["calendar_url"]}, "The calendar address is removed."),
        ("drafts.save", {"tool": "send_email", "args": {"to": "ann@example.com", "body": "Hello"}}, "Hello"),
    ],
)
def test_a_card_names_no_field(asking, tool, args, words):
    summary = asking.call(tool, args).approval.summary
    assert words in summary
    assert "_" not in summary


def test_a_relative_change_to_an_event_is_not_applied_on_top_of_its_edit(asking):
    change = {"event_ids": ["1"], "when": {"shift": 7200}, "longer_by": 1800, "reword": ["Budget", "Sales"]}
    approval = asking.call("calendar.update_event", change).approval
    form = asking.approval_form(approval.id)
    assert (form["title"], form["start"][11:16], form["end"][11:16]) == ("Sales review", "13:00", "14:30")
    asking.decide(approval.id, "edit", {"end": "2027-01-14T15:00", "title": "Sales talk"})
    event = asking.event("1")
    assert (event.title, event.start.time(), event.end.time()) == ("Sales talk", time(13), time(15))


def test_a_moved_series_that_is_edited_to_another_day_keeps_all_its_occurrences(gofer):
    yoga = {"title": "Yoga", "start": "2027-01-06T18:00", "recurrence": "FREQ=WEEKLY;BYDAY=WE;COUNT=3"}
    gofer.call("calendar.create_event", yoga)
    gofer.ask_before("update", True)
    approval = gofer.call("calendar.update_event", {"event_ids": ["1"], "when": {"date": "2027-01-15"}}).approval
    gofer.decide(approval.id, "edit", {"start": "2027-01-14T18:00", "end": "2027-01-14T19:00"})
    assert [one.start.day for one in gofer.events(date(2027, 1, 1), date(2027, 2, 1))] == [7, 14, 21]


@pytest.mark.parametrize(
    ("change", "edit", "due"),
    [
        ({"shift": 86400}, {"due_time": "10:00"}, "2027-01-15 10:00:00"),
        ({"shift": 86400}, {"clear": ["due_time"]}, "2027-01-15 None"),
        ({"due_time": "08:00", "or_evening": True}, {"due_time": "09:00"}, "2027-01-14 09:00:00"),
        ({"due_time": "08:00", "or_evening": True}, {"due_date": "2027-01-16"}, "2027-01-16 20:00:00"),
    ],
)
def test_a_task_gets_the_time_that_its_form_holds(asking, change, edit, due):
    approval = asking.call("update_task", {"task_ids": [1], **change}).approval
    assert asking.approval_form(approval.id)["title"] == "pay rent"
    asking.decide(approval.id, "edit", edit)
    assert f"{asking.task(1).due_date} {asking.task(1).due_time}" == due
