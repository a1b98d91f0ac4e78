import pytest

from graph.direct_calls import Done, Held, Unclear


@pytest.fixture
def errand(gofer):
    gofer.call("add_task", {"title": "file the tax return", "priority": "high"})
    return lambda tool, **args: gofer.errand(tool, args, origin="test")


def test_the_same_action_in_other_words_waits_only_once(gofer, errand):
    first, second = errand("delete_task", task_id=1), errand("delete_task", title_match="tax")
    assert (first.again, second) == (False, Held(approval=first.approval, again=True))
    assert gofer.approvals() == [first.approval]


def test_different_actions_each_wait(gofer, errand):
    errand("add_task", title="renew the passport", priority="high")
    assert [errand("delete_task", task_id=number).again for number in (1, 2)] == [False, False]
    assert len(gofer.approvals()) == 2


def test_a_direct_call_does_not_lean_on_an_approval_in_the_chat(gofer, errand):
    in_chat = gofer.call("delete_task", {"task_id": 1}).approval
    assert errand("delete_task", task_id=1).approval.id != in_chat.id


@pytest.mark.parametrize("ending", ["rejected", "expired"])
def test_an_action_can_be_asked_for_again_once_its_approval_is_over(gofer, errand, clock, ending):
    first = errand("delete_task", task_id=1).approval
    if ending == "rejected":
        gofer.decide(first.id, "reject")
    else:
        clock.advance(hours=25)
    assert [errand("delete_task", task_id=1).approval] == gofer.approvals() != [first]


def test_a_direct_call_that_does_not_wait_leaves_no_checkpoint(gofer, errand):
    def threads():
        return {saved.config["configurable"]["thread_id"] for saved in gofer.graph.checkpointer.list(None)}

    waiting, before = errand("delete_task", task_id=1).approval, threads()
    outcomes = [errand("list_tasks"), errand("add_task"), errand("delete_task", task_id=1)]
    assert list(map(type, outcomes)) == [Done, Unclear, Held]
    assert waiting.thread in before
    assert threads() == before


def test_direct_calls_can_leave_only_so_many_approvals(gofer, monkeypatch):
    monkeypatch.setattr("graph.direct_calls.MOST_WAITING", 2)

    def mail(body, user="me"):
        return gofer.errand("send_email", {"to": ["ann@example.com"], "body": body}, origin="mcp", user=user)

    first, _, refused = mail("one"), mail("two"), mail("three")
    assert (refused.kind, len(gofer.approvals())) == ("rate_limited", 2)
    assert mail("one").again
    assert mail("three", user="bob").approval
    gofer.decide(first.approval.id, "reject")
    assert mail("three").approval
