from datetime import timedelta

import pytest

from gofer import GoferError, NotFoundError
from tests.conftest import on_both_databases
from tests.support.scenes import MAIL, add, ask_to_mail, outcomes, recipients, titles


@pytest.fixture
def approval(chat):
    return chat.call("send_email", **MAIL).approval


def test_an_approval_request_shows_all_that_will_be_sent_and_sends_nothing(chat, gofer, mailbox, clock):
    turn = chat.call("send_email", **MAIL, cc=["bob@example.com"])
    assert (turn.status, turn.actions, mailbox.mails) == ("needs_approval", [], [])
    assert turn.approval.args == MAIL | {"cc": ["bob@example.com"]}
    assert (turn.approval.risk, turn.approval.expires_at) == ("high", clock.now + timedelta(hours=24))
    assert all(fact in turn.response for fact in ("ann@example.com", "bob@example.com", "Hello", "See you soon."))
    assert turn.response.count("?") == 1
    assert gofer.approvals() == [turn.approval]


def test_an_approved_mail_is_sent_and_audited(gofer, mailbox, approval):
    turn = gofer.decide(approval.id, "approve")
    assert (turn.status, outcomes(turn), gofer.approvals()) == ("done", ["completed"], [])
    assert {name: mailbox.mails[0][name] for name in MAIL} == MAIL
    (entry,) = gofer.audit()
    assert (entry.status, entry.approval, entry.input) == ("completed", approval.id, approval.args)


def test_a_rejected_mail_is_never_sent(gofer, mailbox, approval):
    assert outcomes(gofer.decide(approval.id, "reject")) == ["skipped"]
    assert (mailbox.mails, gofer.approvals()) == ([], [])


@pytest.mark.parametrize("first", [("approve",), ("reject",), ("edit", {"subject": "First"})], ids=lambda d: d[0])
def test_an_approval_request_is_decided_once(gofer, mailbox, approval, first):
    gofer.decide(approval.id, *first)
    for second in [("approve",), ("reject",), ("edit", {"subject": "Second"})]:
        turn = gofer.decide(approval.id, *second)
        assert turn.actions == []
        assert "already" in turn.response or "no longer" in turn.response
    assert len(mailbox.mails) == (first != ("reject",))


def test_an_edit_approves_the_changed_fields_and_keeps_the_rest(gofer, mailbox, approval):
    gofer.decide(approval.id, "edit", {"to": ["bob@example.com"]})
    assert [{name: mail[name] for name in MAIL} for mail in mailbox.mails] == [MAIL | {"to": ["bob@example.com"]}]


def test_an_invalid_decision_raises_and_leaves_the_approval_request_pending(gofer, mailbox, approval):
    edits = [{"to": ["nobody"]}, {"to": []}, {"body": ""}, {"bcc": "x@example.com"}, {"subject": "a\nb"}, {}, ["to"]]
    for decision in [("maybe",), ("approve", {"subject": "Other"}), *(("edit", edit) for edit in edits)]:
        with pytest.raises(GoferError):
            gofer.decide(approval.id, *decision)
    assert (gofer.approvals(), mailbox.mails) == ([approval], [])


def test_an_unknown_approval_raises(gofer):
    with pytest.raises(NotFoundError, match="nope"):
        gofer.decide("nope", "approve")


@pytest.mark.parametrize("decision", [("approve",), ("edit", {"subject": "Late"})], ids=lambda d: d[0])
def test_an_approval_request_expires_after_24_hours(gofer, mailbox, clock, approval, decision):
    clock.advance(hours=24, seconds=-1)
    assert gofer.approvals() == [approval]
    clock.advance(seconds=1)
    assert gofer.approvals() == []
    turn = gofer.decide(approval.id, *decision)
    assert "expired" in turn.response
    assert (turn.status, mailbox.mails) == ("done", [])


def test_the_24_hours_are_real_ones_when_the_clocks_change(gofer, clock):
    clock.set("2027-03-13T12:00")
    assert ask_to_mail(gofer).expires_at - clock.now == timedelta(hours=24)


def test_a_yes_that_comes_too_late_sends_nothing(chat, mailbox, clock, approval):
    clock.advance(hours=25)
    assert "expired" in chat("yes").response
    assert not mailbox.mails


@on_both_databases
def test_a_yes_after_a_restart_sends_one_mail(open_gofer, mailbox):
    with open_gofer() as before:
        before.call("people.save", {"name": "Ann", "email": "ann@example.com"})
        before.chat("email Ann that I'm late")
    after = open_gofer()
    after.chat("yes", after.last_thread())
    after.chat("yes", after.last_thread())
    assert recipients(mailbox) == [["ann@example.com"]]


def test_a_change_supersedes_the_approval_request_and_is_shown_again(chat, gofer, mailbox, approval):
    changed = chat("yes, but change the subject to Dinner").approval
    assert (changed.args["subject"], gofer.approvals()) == ("Dinner", [changed])
    gofer.decide(approval.id, "approve")
    gofer.chat("yes", chat.thread, replying_to=approval.id)
    assert not mailbox.mails
    chat("yes")
    assert [mail["subject"] for mail in mailbox.mails] == ["Dinner"]


@pytest.mark.parametrize("words", ["no", "forget it", "don't send it"])
def test_a_refusal_in_words_rejects_the_approval_request(chat, gofer, mailbox, approval, words):
    assert chat(words).status == "done"
    assert (gofer.approvals(), mailbox.mails) == ([], [])


def test_nothing_short_of_a_plain_yes_is_consent(gofer, mailbox):
    doubts = ["", "maybe", "hmm", "why?", "thanks", "not yet", "yes. no, wait", "what if I say yes?", "add 'yes'"]
    for words in [*doubts, "?!", "zxqv plorb", "🤔", "👎"]:
        gofer.chat(words, ask_to_mail(gofer).thread)
        assert not mailbox.mails, words


def test_a_yes_in_another_thread_approves_nothing(gofer, mailbox, approval):
    gofer.chat("yes")
    gofer.chat("yes", replying_to=approval.id)
    assert (gofer.approvals(), mailbox.mails) == ([approval], [])


def test_an_unrelated_request_is_done_and_the_approval_request_is_shown_again(chat, gofer, mailbox, approval):
    assert chat("add buy milk").approval == approval
    assert (titles(gofer), mailbox.mails) == (["buy milk"], [])


def test_a_yes_while_a_question_hides_the_approval_request_sends_nothing(chat, mailbox, approval):
    assert chat.call("add_task").status == "needs_input"
    chat("yes")
    assert not mailbox.mails


def test_stacked_approval_requests_are_shown_one_at_a_time_and_each_needs_its_own_yes(chat, gofer, mailbox, approval):
    ask_to_mail(gofer, chat.thread, to=["bob@example.com"])
    assert chat("yes").approval == approval
    assert recipients(mailbox) == [["bob@example.com"]]


def test_a_decision_finds_its_approval_request_anywhere_in_the_stack(chat, gofer, mailbox, approval):
    newer = ask_to_mail(gofer, chat.thread, to=["bob@example.com"])
    assert gofer.decide(approval.id, "approve").approval == newer
    assert recipients(mailbox) == [["ann@example.com"]]


def test_replying_to_says_which_approval_request_a_yes_is_for(chat, gofer, mailbox, approval):
    newer = ask_to_mail(gofer, chat.thread, to=["bob@example.com"])
    for _ in range(2):
        gofer.chat("yes", chat.thread, replying_to=approval.id)
    assert (recipients(mailbox), gofer.approvals()) == ([["ann@example.com"]], [newer])


def test_doing_it_again_passes_the_gate_again(chat, gofer, mailbox, approval):
    gofer.decide(approval.id, "approve")
    again = chat("do that again").approval
    assert (again.args, len(mailbox.mails)) == (approval.args, 1)
    assert again.id != approval.id


def test_the_address_that_was_approved_is_used_though_the_contact_has_changed(gofer, mailbox):
    gofer.call("people.save", {"name": "Ann", "email": "ann@example.com"})
    approval = ask_to_mail(gofer, to=["Ann"])
    gofer.call("people.save", {"name": "Ann", "email": "new@example.com"})
    gofer.decide(approval.id, "approve")
    assert recipients(mailbox) == [["ann@example.com"]]


@on_both_databases
def test_a_bulk_change_is_one_approval_request_and_spares_what_came_later(chat, gofer):
    add(chat, "buy milk", "call mom")
    approval = chat("delete all my tasks").approval
    assert approval.args["task_ids"] == [1, 2]
    add(chat, "walk the dog")
    gofer.decide(approval.id, "approve")
    assert titles(gofer) == ["walk the dog"]


@pytest.mark.parametrize("same_thread", [True, False])
def test_a_second_request_to_delete_the_same_task_is_withdrawn(gofer, same_thread):
    gofer.call("add_task", {"title": "file taxes", "priority": "high"})
    first = gofer.call("delete_task", {"task_ids": [1]})
    second = gofer.call("delete_task", {"task_ids": [1]}, first.thread if same_thread else None)
    mail = gofer.call("send_email", {"to": ["ann@example.com"], "body": "hello"}).approval

    turn = gofer.decide(second.approval.id, "approve")

    assert (turn.status, gofer.approvals()) == ("done", [mail])
    assert sorted(entry.status for entry in gofer.audit(tools=["delete_task"])) == ["completed", "skipped"]
    assert gofer.chat("show my tasks", first.thread).status == "done"


def test_a_second_request_to_forget_the_same_memory_is_withdrawn(gofer):
    gofer.call("memory.store", {"content": "My locker code is 4471", "type": "semantic"})
    first, _ = (gofer.chat("forget my locker code").approval for _ in range(2))
    gofer.decide(first.id, "approve")
    assert gofer.approvals() == []


def test_the_same_change_to_two_things_in_two_clauses_is_one_approval_request(chat, gofer):
    add(chat, "oil the gate", "sweep the yard")
    turn = chat("delete oil the gate and delete sweep the yard")
    assert (turn.actions, turn.approval.args["task_ids"]) == ([], [1, 2])
    assert (gofer.decide(turn.approval.id, "approve").status, titles(gofer)) == ("done", [])


def test_changes_to_two_things_each_ask_and_two_changes_to_one_do_not(chat, gofer):
    add(chat, "oil the gate", "sweep the yard")
    turn = chat("move oil the gate to Friday and move sweep the yard to Monday")
    assert turn.actions == []
    gofer.decide(gofer.decide(turn.approval.id, "reject").approval.id, "approve")
    assert [task.due_date and task.due_date.day for task in gofer.tasks()] == [None, 18]
    turn = chat("make oil the gate low priority and move oil the gate to Monday")
    assert outcomes(turn) == ["completed", "completed"]
