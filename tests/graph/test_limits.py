"""Rate limits, the categories that must ask, and bad input."""

import pytest

from gofer import GoferError, TooLongError
from tests.support.scenes import MAIL, ask_to_mail, outcomes, send, titles


def test_changes_stop_at_the_hourly_limit_across_restarts_and_reads_do_not(open_gofer, clock):
    for title in ("one", "two", "three"):
        gofer = open_gofer(max_actions_per_hour=2)
        turn = gofer.call("add_task", {"title": title})
    assert outcomes(turn) == ["failed"]
    assert "GOFER_MAX_ACTIONS_PER_HOUR" in turn.response
    assert outcomes(gofer.call("list_tasks")) == ["completed"]
    clock.advance(hours=1)
    gofer.call("add_task", {"title": "four"})
    assert titles(gofer) == ["one", "two", "four"]


def test_the_daily_limit_on_outside_actions_is_named_before_asking(open_gofer, clock):
    gofer = open_gofer(max_external_calls_per_day=1)
    send(gofer)
    turn = gofer.call("send_email", MAIL)
    assert turn.approval is None
    assert "GOFER_MAX_EXTERNAL_CALLS_PER_DAY" in turn.response
    assert outcomes(gofer.call("add_task", {"title": "buy milk"})) == ["completed"]
    clock.advance(days=1)
    assert outcomes(send(gofer)) == ["completed"]


def test_what_did_not_go_out_does_not_count(open_gofer, mailbox):
    gofer = open_gofer(max_external_calls_per_day=1)
    mailbox.refuses = {"gone@example.com"}
    gofer.decide(ask_to_mail(gofer).id, "reject")
    send(gofer, to=["gone@example.com"])
    assert outcomes(send(gofer)) == ["completed"]


@pytest.mark.parametrize(
    ("category", "tool", "args"),
    [
        ("query", "list_tasks", {}),
        ("create", "add_task", {"title": "buy eggs"}),
        ("update", "update_task", {"task_id": 1, "priority": "low"}),
        ("delete", "delete_task", {"task_id": 1}),
    ],
)
def test_any_category_can_be_made_to_ask(gofer, open_gofer, category, tool, args):
    gofer.call("add_task", {"title": "buy milk"})
    before, careful = gofer.tasks(), open_gofer(require_approval_for=[category])
    turn = careful.call(tool, args)
    assert (turn.status, careful.tasks()) == ("needs_approval", before)
    assert outcomes(careful.decide(turn.approval.id, "approve")) == ["completed"]


def test_requests_cannot_pile_up_without_end(gofer, monkeypatch):
    monkeypatch.setattr("gofer.dialogue.dispatcher.DEEPEST", 10)
    turns = [gofer.call("add_task", {"priority": "high"}, "thread") for _ in range(11)]
    assert "Too many" in turns[-1].response
    assert "Too many" not in turns[-2].response


def test_a_question_left_for_a_day_is_dropped_and_said_so(chat, gofer, clock):
    chat.call("add_task")
    clock.advance(days=1)
    assert "dropped" in chat("hello").response
    assert gofer.tasks() == []


def test_empty_nonsensical_and_unrelated_messages_get_help_and_change_nothing(gofer):
    for words in ["", " \n\t", "\x00\x1b", "?!", "zxqv plorb wug", "what is the capital of Peru?", "\ud800"]:
        turn = gofer.chat(words)
        assert "task" in turn.response, words
        assert gofer.audit() == [], words


def test_help_changes_after_repeated_errors_and_a_success_resets_it(chat):
    def miss():
        return chat.call("delete_task", title_match="unicorn").response

    first, second, third = miss(), miss(), miss()
    assert "show my tasks" in second
    assert "show my tasks" not in first
    assert "start fresh" in third
    chat.call("list_tasks")
    assert miss() == first


def test_help_changes_after_repeated_nonsense(chat):
    assert len({chat("what is the capital of Peru?").response for _ in range(3)}) == 3


def test_a_message_over_the_limit_is_refused_before_anything_is_stored(gofer):
    with pytest.raises(TooLongError, match="10,000"):
        gofer.chat("a" * 10_001)
    assert gofer.last_thread() is None
    assert gofer.chat("a" * 10_000).response


@pytest.mark.parametrize(
    ("method", "args", "keywords", "cause"),
    [
        ("chat", [None], {}, "text"),
        ("chat", ["hi", ""], {}, "thread"),
        ("chat", ["hi"], {"user": "a\nb"}, "user"),
        ("chat", ["yes"], {"replying_to": 7}, "replying_to"),
        ("call", ["fly"], {}, "fly"),
        ("call", ["add_task", ["buy milk"]], {}, "mapping"),
        ("call", ["add_task", {"name": "buy milk"}], {}, "name"),
        ("messages", ["nowhere"], {}, "nowhere"),
    ],
)
def test_a_wrong_argument_is_named(gofer, method, args, keywords, cause):
    with pytest.raises(GoferError, match=cause):
        getattr(gofer, method)(*args, **keywords)


def test_characters_that_steer_a_terminal_are_left_out_and_broken_text_is_refused(gofer):
    with pytest.raises(GoferError, match="title"):
        gofer.call("add_task", {"title": "buy eggs\ud83d"})
    gofer.call("add_task", {"title": "buy\x1b\x00 milk\u202e"})
    assert titles(gofer) == ["buy milk"]
