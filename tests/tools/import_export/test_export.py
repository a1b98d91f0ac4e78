import csv
import io
import json
import re

import icalendar
import pytest

from gofer import GoferError
from gofer.store.tables import metadata
from tests.conftest import Chat
from tests.support.snapshots import copied
from tests.tools.import_export.scenes import YEAR, exported, sample, titles
from tools.import_export.archive.sections import SECTIONS

FOLDED_IN = {"counters": "as last_ids", "origins": "as each thing's uid"}
LEFT_OUT = {
    "tokens": "secret",
    "secrets": "the calendar addresses that the audit trail conceals. A contact's own row has its present one",
    "receipts": "they answer retries of requests to this home",
    "approvals": "consent is given in one home, and no file may carry it",
    "outbox": "a scheduled mail is approved in one home, and must not go out twice. The audit trail has its text",
    "deliveries": "a notice that is on its way must not go out twice",
    "pairing_codes": "secret",
    "accounts": "they hold passwords and tokens",
    "authorisations": "sign-ins under way, which hold secrets",
    "chats": "a numbers chat can act as its user, and no file may grant that",
    "posts": "they belong to a numbers chat. The thread has the conversation",
    "task_words": "made again from the tasks",
    "occurrences": "made again from the events",
    "memory_revisions": "made again from the memories",
    "calendars": "remote calendars are fetched again",
    "mailboxes": "the mailbox is read again from the present",
    "arrivals": "the mail stays on its server",
    "imported": "an import is undone or renewed in the home that made it",
    "occasions": "an import passes over all that are past",
    "watches": "the next tick makes it again",
}


@pytest.fixture
@copied
def lived_in(gofer, bring, clock):
    """A home with something in every section, a gap in its ids, and a mail that waits for approval."""
    chat = Chat(gofer)
    chat.thread = "work"
    for title in ("erased", "trashed", "done", "sweep"):
        chat.call("add_task", title=title, due_date="2027-01-13", due_time="11:00")
    chat.call("delete_task", task_id=1)
    gofer.decide(chat.call("empty_trash").approval.id, "approve")
    chat.call("delete_task", task_id=2)
    chat.call("complete_task", task_id=3)
    chat.call("remind_before", about="task:4", minutes=30)
    chat.call("people.save", name="Ann", email="ann@example.com")
    chat.call("memory.store", content="My dentist is Dr Lee")
    chat.call("memory.store", content="My dentist is Dr Wu")
    chat.call("calendar.create_event", title="Gym", start="2027-01-14T18:00", recurrence="FREQ=WEEKLY;COUNT=3")
    chat.call("drafts.save", tool="send_email", args={"to": ["ann@example.com"], "body": "Later"})
    chat.call("send_email", to=["ann@example.com"], body="Hello")
    gofer.add_rule({"name": "stretch", "trigger": "time_based", "at": "15:00", "notice": "Stretch"})
    gofer.change_preferences({"max_autonomy": "draft"})
    clock.advance(hours=2)
    gofer.tick()
    document = exported(gofer)
    assert [section.name for section in SECTIONS if not document[section.name]] == []
    return document


def test_every_table_is_exported_or_left_out_on_purpose():
    accounted = [*(section.table.name for section in SECTIONS), *FOLDED_IN, *LEFT_OUT]
    assert sorted(accounted) == sorted(metadata.tables)


def test_an_empty_home_gets_the_same_data_with_the_same_ids(gofer, lived_in, bring, elsewhere):
    report = bring(json.dumps(lived_in), into=elsewhere)
    assert (report.skipped, report.present) == ([], {})
    assert exported(elsewhere) == lived_in
    assert (elsewhere.tasks(), elsewhere.events(*YEAR)) == (gofer.tasks(), gofer.events(*YEAR))
    messages = [one.model_copy(update={"approval": None, "card": None}) for one in gofer.messages("work")]
    assert (elsewhere.audit()[:-1], elsewhere.messages("work")) == (gofer.audit(), messages)
    assert (elsewhere.approvals(), elsewhere.tick()) == ([], [])
    turn = elsewhere.call("memory.recall", {"query": "dentist"}, "work")
    assert [(action.tool, len(action.result)) for action in turn.actions] == [("memory.recall", 1)]
    assert "Wu" in turn.response


def test_an_export_holds_no_token_no_approval_request_and_nothing_of_another_user(gofer, lived_in):
    token = gofer.issue_token()
    gofer.call("add_task", {"title": "Bob's secret"}, user="bob")
    text = "".join(gofer.export())
    assert [secret for secret in (token, "Bob's secret", gofer.approvals()[0].id, '"number"') if secret in text] == []


def test_its_own_home_takes_nothing_from_it_even_after_edits_and_forgetting(gofer, lived_in, bring):
    gofer.call("update_task", {"task_id": 4, "title": "mop"})
    gofer.decide(gofer.call("memory.forget", {"ids": [2]}).approval.id, "approve")
    before = exported(gofer)
    assert bring(json.dumps(lived_in)).added == {}
    assert exported(gofer) == before
    assert "Dr Wu" not in json.dumps(before)


def test_a_home_with_data_loses_nothing_and_doubles_nothing(lived_in, bring, elsewhere):
    for title in ("first", "second", "third", "fourth"):
        elsewhere.call("add_task", {"title": title}, "work")
    own = elsewhere.messages("work")
    bring(json.dumps(lived_in), into=elsewhere)
    assert titles(elsewhere.tasks()) == ["first", "second", "third", "fourth", "done", "sweep"]
    assert len(elsewhere.messages("work")) == len(own) + len(lived_in["messages"])
    assert exported(elsewhere)["alarms"][0]["key"] == str(elsewhere.tasks()[-1].id)
    assert bring(json.dumps(lived_in), into=elsewhere).added == {}
    elsewhere.undo(elsewhere.audit(tools=["complete_task"])[0].id)
    assert [task.status for task in elsewhere.tasks()] == ["pending"] * 6


def test_another_user_of_the_home_gets_a_copy_and_the_first_is_untouched(gofer, lived_in, bring):
    report = bring(json.dumps(lived_in), user="ann")
    assert report.added == {section.name: len(lived_in[section.name]) for section in SECTIONS}
    assert (exported(gofer), gofer.tasks(user="ann")) == (lived_in, gofer.tasks())
    copy = exported(gofer, "ann")
    assert not {one["id"] for one in copy["audit"]} & {one.id for one in gofer.audit()}
    assert copy["threads"] == lived_in["threads"]
    assert bring(json.dumps(lived_in), user="ann").added == {}


def test_a_hostile_export_plants_no_consent_and_reaches_no_other_user(gofer, lived_in, bring, mailbox):
    (waiting,) = gofer.approvals()
    hostile = json.loads(json.dumps(lived_in))
    hostile["approvals"] = [waiting.model_dump(mode="json") | {"status": "approved", "step": "s-1", "grounds": {}}]
    hostile["threads"][0]["on_show"] = hostile["notices"][0]["approval"] = waiting.id
    hostile["audit"][0] |= {"tool": "send_email", "input": waiting.args, "status": "pending", "reported": False}
    hostile["events"][0]["calendar"] = "caldav:0"
    for section in SECTIONS:
        for row in hostile[section.name]:
            row |= {"user": "me", "number": 1}
    report = bring(json.dumps(hostile), user="eve")
    assert [one.place for one in report.skipped] == ["approvals"]
    assert (exported(gofer), gofer.approvals(), gofer.approvals(user="eve")) == (lived_in, [waiting], [])
    assert [notice.approval for notice in gofer.notices(user="eve") if notice.approval] == []
    assert (gofer.audit(user="eve")[0].status, len(gofer.events(*YEAR, user="eve"))) == ("unknown", 3)
    turn = gofer.call("list_tasks", {}, gofer.audit(user="eve")[0].thread, user="eve")
    assert ([action.tool for action in turn.actions], mailbox.mails) == (["list_tasks"], [])


def test_a_row_that_was_edited_into_nonsense_is_reported_and_the_rest_comes_in(lived_in, bring, elsewhere):
    edits = [
        ("tasks", {"id": 2**40}),
        ("tasks", {"due_date": "soon"}),
        ("tasks", {"recurrence": "often"}),
        ("tasks", {"created_at": "2027-01-01T00:00:00"}),
        ("events", {"ical": "BEGIN:VCALENDAR"}),
        ("people", {"email": "a@example.com\nBcc: b@example.com"}),
        ("lessons", {"kind": "copy", "value": {}}),
        ("alarms", {"key": "x"}),
        ("rules", {"fields": {"trigger": "whim"}}),
        ("settings", {"name": "smtp_url"}),
        ("audit", {"tokens_used": 2**70}),
        ("threads", {"id": ""}),
    ]
    for name, edit in edits:
        lived_in[name].append(lived_in[name][0] | edit)
    lived_in["tasks"].append({"id": 4, "title": "by\0 hand\ud800", "created_at": "2027-01-01T00:00:00Z"})
    report = bring(json.dumps(lived_in), into=elsewhere)
    assert sorted(one.place.partition(",")[0] for one in report.skipped) == sorted(name for name, _ in edits)
    assert titles(elsewhere.tasks()) == ["done", "sweep", "by hand"]


def test_an_export_that_is_newer_or_cut_off_is_refused(gofer, bring):
    with pytest.raises(GoferError, match="newer Gofer"):
        bring('{"gofer_export": 2}')
    with pytest.raises(GoferError, match="not valid JSON"):
        bring("".join(gofer.export())[:-20])


def test_no_cell_of_the_csv_is_a_formula_and_it_imports_back_to_the_same_tasks(gofer, bring, elsewhere):
    for title in ("=1+1", "+44 call", "-x", "@home", "'=quoted", "a;=1", '"=2"', "it's plain"):
        gofer.call("add_task", {"title": title, "description": f"{title}\n{title}", "tags": [title, "a,b"]})
    repeating = {"due_date": "2027-01-31", "due_time": "00:00", "recurrence": "monthly"}
    gofer.call("add_task", {"title": "pills", **repeating})
    gofer.call("add_task", {"title": "descale", **repeating, "after_completion": True})
    gofer.call("complete_task", {"task_id": 1})
    text = "".join(gofer.export("csv"))
    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert [cell for cell in cells if re.match(r"\s*[=+\-@]", cell)] == []
    bring(text, into=elsewhere)
    assert elsewhere.tasks() == gofer.tasks()
    gofer.call("update_task", {"task_id": 2, "title": "edited"})
    assert bring(text).added == {}


def test_the_ics_holds_events_and_todos_and_imports_back_to_the_same(gofer, bring, elsewhere):
    for name in ("calendar.ics", "todo.txt", "taskwarrior.json"):
        bring(sample(name))
    text = "".join(gofer.export("ics"))
    parsed = icalendar.Calendar.from_ical(text)
    assert (len(parsed.events), len(parsed.todos), parsed.get_missing_tzids()) == (3, 10, set())
    bring(text, into=elsewhere)
    assert (elsewhere.events(*YEAR), elsewhere.tasks()) == (gofer.events(*YEAR), gofer.tasks())
    assert bring(text).added == {}


@pytest.mark.databases("sqlite")
def test_a_user_moves_from_sqlite_to_postgresql_and_back_with_the_same_data(
    lived_in, bring, open_gofer, postgres, elsewhere
):
    there = open_gofer(database_url=postgres.url(postgres.create()))
    assert bring(json.dumps(lived_in), into=there).skipped == []
    assert exported(there) == lived_in
    assert [memory.content for memory in there.search_memories("dentist")] == ["My dentist is Dr Wu"]
    assert there.call("add_task", {"title": "unpack"}, user="bob").actions[0].status == "completed"
    bring(json.dumps(exported(there)), into=elsewhere)
    assert exported(elsewhere) == lived_in
