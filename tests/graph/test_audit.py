import json
from datetime import datetime

import pytest

from gofer import AuditEntry, GoferError, NotFoundError
from tests.conftest import on_both_databases
from tests.support.scenes import add, ask_to_mail, outcomes, recipients, send, titles
from tests.support.snapshots import copied


@on_both_databases
def test_an_entry_holds_the_words_the_grounds_and_the_thing_before_and_after(chat, gofer):
    add(chat, "pay the rent")
    turn = gofer.chat("mark rent as done", chat.thread, workspace="home")
    entry = gofer.audit()[-1]
    assert (entry.intent, entry.turn, entry.workspace) == ("mark rent as done", turn.id, "home")
    assert (entry.entity_type, entry.entity_id, entry.model_used) == ("task", "1", "embedded")
    assert (entry.entity_before["status"], entry.entity_after["status"]) == ("pending", "completed")
    assert (entry.assumptions[0].statement, entry.approved_by) == ("'rent' means pay the rent.", None)
    assert entry.reasoning
    assert entry.assumptions[0].evidence


def test_an_entry_says_who_approved_it_how_and_when(gofer, clock):
    by_button, by_edit, in_chat = (ask_to_mail(gofer) for _ in range(3))
    clock.advance(minutes=5)
    gofer.decide(by_button.id, "approve")
    gofer.decide(by_edit.id, "edit", {"body": "Soon."})
    gofer.chat("yes", in_chat.thread)
    approvals = [(entry.approved_by, entry.approved_via, entry.approved_at) for entry in gofer.audit()]
    assert approvals == [("me", via, clock.now) for via in ("decision", "edit", "chat")]


def test_a_request_that_finds_nothing_is_recorded_though_it_is_no_action(chat, gofer):
    assert chat("delete the unicorn task").actions == []
    (entry,) = gofer.audit()
    assert (entry.status, entry.error_type, entry.intent) == ("failed", "not_found", "delete the unicorn task")
    assert "interrupted" not in chat.call("list_tasks").response


def test_a_rejected_step_keeps_its_assumptions(chat, gofer):
    chat.call("people.save", name="Ann Lee", email="ann@example.com")
    gofer.decide(chat("email Ann that the shelf is up").approval.id, "reject")
    entry = gofer.audit()[-1]
    assert (entry.status, entry.error_type, entry.approved_by) == ("skipped", "rejected", None)
    assert [one.statement for one in entry.assumptions] == ["'Ann' means Ann Lee."]


def test_an_approval_request_that_expired_in_an_abandoned_thread_is_recorded_once_and_told_on_return(
    gofer, clock, mailbox
):
    request = ask_to_mail(gofer)
    clock.advance(days=3)
    (entry,) = gofer.audit()
    assert (entry.error_type, entry.thread, entry.timestamp) == ("expired", request.thread, request.expires_at)
    assert entry.intent
    reply = gofer.chat("yes", request.thread).response
    assert ("expired" in reply, "interrupted" in reply) == (True, False)
    assert (gofer.audit(), mailbox.mails) == ([entry], [])


def test_a_date_phrase_and_a_default_are_assumptions_with_evidence(chat, gofer):
    chat("schedule a piano lesson on Friday at 4")
    time, length = gofer.assumptions(gofer.audit()[0].id)
    assert "Friday 15 January 2027, 4:00 pm" in time.statement
    assert any("13 January 2027" in fact for fact in time.evidence)
    assert (length.statement, "GOFER_EVENT_MINUTES" in length.evidence[0]) == ("It lasts 60 minutes.", True)


@pytest.fixture
@copied
def busy_day(chat, gofer, clock):
    add(chat, "first")
    clock.advance(hours=1)
    gofer.call("people.save", {"name": "Ann", "email": "ann@example.com"})
    clock.advance(hours=1)
    chat("remind me to oil the hinges")
    chat.call("complete_task", task_id=9)
    return [entry.id for entry in gofer.audit()]


@on_both_databases
def test_the_trail_is_filtered_ordered_and_cut(gofer, busy_day):
    for query, places in [
        ({"tools": ["add_task"]}, [0, 2]),
        ({"tools": []}, []),
        ({"categories": ["create"], "order": "desc"}, [2, 0]),
        ({"statuses": ["failed"]}, [3]),
        ({"entity_types": ["person"]}, [1]),
        ({"start": datetime(2027, 1, 13, 11), "end": datetime(2027, 1, 13, 12)}, [1]),
        ({"min_confidence": 1}, [0, 1, 3]),
        ({"order_by": "confidence", "limit": 1}, [2]),
        ({"offset": 1, "limit": 2}, [1, 2]),
    ]:
        assert [busy_day.index(entry.id) for entry in gofer.audit(**query)] == places, query


@on_both_databases
def test_a_cursor_pages_through_every_order_and_a_thread_narrows_it(chat, gofer, busy_day):
    assert len(gofer.audit(thread=chat.thread)) == 3
    for order_by in ("recorded", "timestamp", "confidence"):
        for order in ("asc", "desc"):
            first = gofer.audit(order_by=order_by, order=order, limit=2)
            rest = gofer.audit(order_by=order_by, order=order, after=first[-1].id)
            assert first + rest == gofer.audit(order_by=order_by, order=order)


@pytest.mark.parametrize("query", [{"order": "up"}, {"limit": -1}, {"min_confidence": 2}, {"statuses": ["lost"]}])
def test_a_wrong_filter_is_named(gofer, query):
    with pytest.raises(GoferError, match=next(iter(query))):
        gofer.audit(**query)


@on_both_databases
def test_a_chain_joins_a_request_its_correction_and_its_undo_from_any_link(chat, gofer):
    chat("remind me to oil the hinges")
    chat("make it high priority")
    chat.call("undo")
    add(chat, "unrelated")
    *linked, unrelated = gofer.audit()
    assert [entry.tool for entry in linked] == ["add_task", "update_task", "undo"]
    assert all(gofer.chain(entry.id) == linked for entry in linked)
    assert gofer.chain(unrelated.id) == [unrelated]


def test_the_steps_of_a_plan_are_one_chain(gofer):
    gofer.pursue("pack", [{"id": name, "tool": "add_task", "args": {"title": name}} for name in ("tent", "stove")])
    assert gofer.chain(gofer.audit()[1].id) == gofer.audit()


@on_both_databases
def test_an_assumption_is_unverified_until_it_is_confirmed_or_corrected(chat, gofer, clock):
    chat("schedule a piano lesson on Friday at 4")
    chat("remind me to oil the hinges tomorrow")
    newest, time, length = gofer.unverified_assumptions()
    assert gofer.unverified_assumptions(after=newest.id, limit=1) == [time]
    assert gofer.unverified_assumptions(after=time.id) == [length]
    assert gofer.confirm_assumption(time.id).verified_at == clock.now
    gofer.correct_assumption(length.id, "Half an hour.")
    assert gofer.unverified_assumptions() == [newest]
    verdicts = [(one.verified, one.correction) for one in gofer.assumptions(time.entry)]
    assert verdicts == [(True, None), (False, "Half an hour.")]


def test_an_old_entry_is_undone_from_the_trail_once(chat, gofer):
    add(chat, "first", "second")
    entry = gofer.audit()[0]
    assert gofer.reversal(entry.id).possible
    assert outcomes(gofer.undo(entry.id)) == ["completed"]
    assert (titles(gofer), gofer.audit_entry(entry.id).undone_by) == (["second"], gofer.audit()[-1].id)
    assert "already" in gofer.undo(entry.id).response


def test_a_conflict_names_the_later_change_and_ends_when_that_is_undone(chat, gofer):
    add(chat, "oil hinges")
    chat.call("update_task", task_id=1, title="oil the gate")
    added, renamed = gofer.audit()
    assert (gofer.reversal(added.id).possible, gofer.reversal(added.id).conflict) == (False, renamed.id)
    assert "oil the gate" in gofer.undo(added.id).response
    assert gofer.audit()[-1].error_details == {"conflicting_entry": renamed.id}
    gofer.undo(renamed.id)
    assert gofer.reversal(added.id).possible
    gofer.undo(added.id)
    assert gofer.tasks() == []


def test_an_undo_that_tells_guests_waits_for_approval_and_a_mail_has_none(gofer, mailbox):
    meeting = {"title": "Sync", "start": "2027-01-14T09:00", "attendees": ["ann@example.com"]}
    gofer.decide(gofer.call("calendar.create_event", meeting).approval.id, "approve")
    assert gofer.undo(gofer.audit()[0].id).status == "needs_approval"
    assert recipients(mailbox) == [["ann@example.com"]]
    send(gofer)
    assert not gofer.reversal(gofer.audit()[-1].id).possible


def test_the_export_is_one_whole_entry_a_line(chat, gofer, monkeypatch):
    monkeypatch.setattr("graph.audit.EXPORT_PAGE", 2)
    add(chat, "café", "two", "three", description="one\ntwo\u2028three")
    lines = "".join(gofer.export_audit()).splitlines()
    assert [AuditEntry.model_validate_json(line) for line in lines] == gofer.audit()
    assert json.loads(lines[0])["entity_after"]["title"] == "café"


def test_nobody_reaches_another_users_entries(chat, gofer):
    chat("remind me to oil the hinges tomorrow")
    (assumption,) = gofer.unverified_assumptions()
    for method in (gofer.audit_entry, gofer.chain, gofer.assumptions, gofer.explain, gofer.reversal, gofer.undo):
        with pytest.raises(NotFoundError):
            method(assumption.entry, user="bob")
    with pytest.raises(NotFoundError):
        gofer.confirm_assumption(assumption.id, user="bob")
    assert list(gofer.export_audit(user="bob")) == gofer.unverified_assumptions(user="bob") == []


def test_an_import_is_explained_and_can_be_undone(gofer, tmp_path):
    (tmp_path / "todo.txt").write_text("buy milk\n")
    gofer.import_file(tmp_path / "todo.txt")
    (entry,) = gofer.audit()
    assert "import a file ('todo.txt')" in gofer.explain(entry.id)
    assert gofer.reversal(entry.id).summary == "Undoes the request to import a file ('todo.txt')."
