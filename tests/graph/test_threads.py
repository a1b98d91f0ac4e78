import threading

import pytest

from gofer import GoferError, NotFoundError
from gofer.actions import runner
from tests.conftest import on_both_databases
from tests.support.scenes import ask_to_mail, outcomes, titles
from tools.mail.send import SendEmail


class Killed(BaseException):
    pass


def die(*_args, **_keywords):
    raise Killed


def test_a_title_outlasts_later_messages_and_can_be_taken_away(gofer):
    thread = gofer.chat("add buy milk").thread
    assert gofer.rename_thread(thread, "  Weekly\nshop ").title == "Weekly shop"
    gofer.chat("add buy eggs", thread)
    assert [one.title for one in gofer.threads()] == ["Weekly shop"]
    for wrong, cause in [("x" * 81, "the limit is 80"), (7, "must be text")]:
        with pytest.raises(GoferError, match=cause):
            gofer.rename_thread(thread, wrong)
    assert gofer.rename_thread(thread, " ").title == "add buy milk"


def test_renaming_and_deleting_an_old_thread_are_announced(gofer):
    old, _ = gofer.chat("add buy milk").thread, gofer.chat("add buy eggs")
    seen = {gofer.versions()["messages"]}
    gofer.rename_thread(old, "Shop")
    seen.add(gofer.versions()["messages"])
    gofer.delete_thread(old)
    assert gofer.versions()["messages"] not in seen
    assert len(seen) == 2


@on_both_databases
def test_a_deleted_thread_is_gone_but_what_it_did_stays_and_can_be_undone(gofer, clock):
    kept = gofer.chat("add buy eggs").thread
    clock.advance(minutes=1)
    thread = gofer.chat("add buy milk").thread
    config, trail = {"configurable": {"thread_id": thread}}, gofer.audit()
    assert list(gofer.graph.get_state_history(config))
    gofer.delete_thread(thread)

    assert ([one.id for one in gofer.threads()], gofer.last_thread()) == ([kept], kept)
    for read in (gofer.thread, gofer.messages, gofer.last_turn, gofer.checkpoints, gofer.delete_thread):
        with pytest.raises(NotFoundError):
            read(thread)
    assert (list(gofer.graph.get_state_history(config)), gofer.audit()) == ([], trail)

    gofer.chat("undo", kept)
    assert titles(gofer) == ["buy milk"]
    gofer.undo(trail[-1].id)
    assert titles(gofer) == []


def test_the_approval_of_a_deleted_thread_can_never_run(gofer, mailbox, clock):
    asked = gofer.chat("email ann@example.com that I'm late", "main")
    gofer.delete_thread("main")
    assert (gofer.approvals(), gofer.card(asked.approval.id).state) == ([], "superseded")
    assert [(entry.status, entry.error_type) for entry in gofer.audit()] == [("skipped", "thread_deleted")]

    assert outcomes(gofer.decide(asked.approval.id, "approve")) == []
    assert gofer.threads() == []
    gofer.chat("yes", "main", replying_to=asked.approval.id)
    clock.advance(days=2)
    gofer.tick()
    assert (mailbox.mails, len(gofer.audit())) == ([], 1)


@on_both_databases
def test_the_name_of_a_deleted_thread_starts_afresh(gofer):
    assert gofer.chat("add a task", "main").status == "needs_input"
    gofer.rename_thread("main", "Old")
    gofer.delete_thread("main")
    assert gofer.chat("thanks", "main").status == "done"
    assert [(one.title, one.length) for one in gofer.threads()] == [("thanks", 2)]


@pytest.mark.parametrize(("where", "status"), [((runner, "_admit"), "skipped"), ((SendEmail, "run"), "unknown")])
def test_deleting_settles_what_a_crash_left(gofer, mailbox, clock, monkeypatch, where, status):
    approval = ask_to_mail(gofer)
    with monkeypatch.context() as patch:
        patch.setattr(*where, die)
        with pytest.raises(Killed):
            gofer.decide(approval.id, "approve")
    gofer.delete_thread(approval.thread)
    clock.advance(hours=1)
    gofer.tick()
    assert (mailbox.mails, [entry.status for entry in gofer.audit()]) == ([], [status])


@on_both_databases
def test_deleting_waits_for_a_running_turn(gofer):
    gofer.chat("add buy milk", "main")
    deleting = threading.Thread(target=gofer.delete_thread, args=["main"])
    gofer.chat("add buy eggs", "main", watch=lambda stage: stage.node == "understand" and deleting.start())
    deleting.join()
    assert (titles(gofer), gofer.threads()) == (["buy milk", "buy eggs"], [])


def test_deleting_spares_the_thread_of_the_same_name_of_another_user(gofer, mailbox):
    for user in ("ann", "bob"):
        gofer.chat("email cy@example.com that I'm late", "main", user=user)
    gofer.delete_thread("main", user="bob")
    assert gofer.state("main", user="ann").next == ("approval",)
    gofer.chat("yes", "main", user="ann")
    assert len(mailbox.mails) == 1


def test_an_export_carries_titles_and_no_deleted_thread(gofer, tmp_path):
    gofer.rename_thread(gofer.chat("add buy milk").thread, "Shop")
    gofer.delete_thread(gofer.chat("hello there").thread)
    (file := tmp_path / "all.json").write_text("".join(gofer.export()))
    gofer.import_file(file, user="ann")
    assert [one.title for one in gofer.threads(user="ann")] == ["Shop"]
    assert "hello there" not in file.read_text()
