from concurrent.futures import ThreadPoolExecutor

import pytest

from gofer import Assistant
from gofer.backup.restore import restore
from tests.conftest import on_both_databases
from tests.support.mail_server import free_port
from tests.support.scenes import outcomes

RULE, EIGHT = "scheduled_mail", "2027-01-14T08:00"
MAIL = {"to": ["ann@example.com"], "subject": "Report", "body": "It is ready.", "send_at": EIGHT}


def schedule(gofer, user="me", thread=None, **fields):
    return gofer.decide(gofer.call("send_email", MAIL | fields, thread, user=user).approval.id, "approve", user=user)


def drafts(gofer):
    return gofer.call("drafts.list").actions[0].result["drafts"]


def test_it_is_approved_now_and_goes_once_at_its_time_after_a_restart(gofer, open_gofer, mailbox, tick):
    card = gofer.call("send_email", MAIL).approval
    assert card.summary.startswith("Send an email to ann@example.com on Thursday 14 January at 8:00 am\n")
    assert "tomorrow (Thursday 14 January) at 8:00 am" in gofer.decide(card.id, "approve").response
    restarted = open_gofer()
    assert (tick("2027-01-14T07:59", RULE, restarted), mailbox.mails) == ([], [])
    assert tick(EIGHT, RULE, restarted) == ["Your scheduled mail: I've sent 'Report' to ann@example.com."]
    assert tick("2027-01-14T08:30", RULE) == []
    assert [mail["body"] for mail in mailbox.mails] == ["It is ready."]
    first, sent = gofer.audit()
    assert (first.outside, sent.outside, sent.follows) == (False, True, first.id)
    assert (sent.approved_at, sent.approved_via) == (first.approved_at, "decision")


def test_neither_its_card_nor_the_history_says_that_it_has_gone(gofer):
    schedule(gofer)
    (entry,) = gofer.audit()
    assert gofer.card(entry.approval).outcome == "Approved and scheduled"
    assert "arrange to send an email later" in gofer.explain(entry.id)


def test_no_setting_lifts_its_approval(open_gofer):
    assert open_gofer(auto_approve_if="true").call("send_email", MAIL).status == "needs_approval"


def test_it_goes_late_rather_than_never_and_says_so(gofer, mailbox, tick):
    schedule(gofer, user="guest")
    (told,) = tick("2027-01-20T11:00", RULE)
    assert "It went late: it was due Thursday 14 January at 8:00 am" in told
    assert (len(mailbox.mails), gofer.notices(user="guest")[-1].text) == (1, told)


@on_both_databases
def test_several_servers_send_each_mail_once(gofer, open_gofer, mailbox, clock):
    for number in range(4):
        schedule(gofer, subject=f"{number}")
    servers = [gofer, open_gofer(), open_gofer()]
    clock.set(EIGHT)
    with ThreadPoolExecutor(3) as pool:
        told = [notice for notices in pool.map(Assistant.tick, servers) for notice in notices if notice.rule == RULE]
    assert (sorted(mail["subject"] for mail in mailbox.mails), len(told)) == (["0", "1", "2", "3"], 4)


def test_an_outage_is_told_once_and_outlasted(gofer, open_gofer, mailbox, tick):
    schedule(gofer)
    down = open_gofer(smtp_url=f"smtp://127.0.0.1:{free_port()}")
    assert "keep trying" in tick(EIGHT, RULE, down)[0]
    assert tick("2027-01-14T08:05", RULE, down) == tick("2027-01-14T08:06", RULE) == []
    assert "It went late" in tick("2027-01-14T08:07", RULE)[0]
    assert len(mailbox.mails) == 1


def test_after_a_day_of_trying_it_becomes_a_draft(gofer, mailbox, clock):
    schedule(gofer)
    mailbox.on_mail, told = lambda: "451 Not now", []
    clock.set(EIGHT)
    for _ in range(32):
        told += [notice.text for notice in gofer.tick() if notice.rule == RULE]
        clock.advance(hours=1)
    assert (len(mailbox.mails), len(told), len(drafts(gofer))) == (30, 2, 1)


@on_both_databases
@pytest.mark.parametrize(("settings", "cause"), [({}, "550"), ({"can_send_email": False}, "not allowed")])
def test_a_lasting_refusal_is_told_and_the_mail_kept_as_a_draft(gofer, open_gofer, mailbox, tick, settings, cause):
    schedule(gofer)
    mailbox.refuses = {"ann@example.com"}
    (told,) = tick(EIGHT, RULE, open_gofer(**settings))
    mailbox.refuses = set()
    assert (cause in told, tick("2027-01-15T08:00", RULE), mailbox.mails) == (True, [], [])
    assert [draft["args"]["body"] for draft in drafts(gofer)] == ["It is ready."]


def test_undo_withdraws_it_until_it_has_gone(gofer, mailbox, tick):
    withdrawn, sent = schedule(gofer, thread="a", subject="Withdrawn"), schedule(gofer, thread="b")
    assert "it is withdrawn" in gofer.call("undo", thread=withdrawn.thread).response
    tick(EIGHT, RULE)
    assert "no longer waiting" in gofer.call("undo", thread=sent.thread).response
    assert [mail["subject"] for mail in mailbox.mails] == ["Report"]


@on_both_databases
def test_it_cannot_be_withdrawn_while_it_is_being_sent(gofer, mailbox, tick):
    thread, replies = schedule(gofer).thread, []
    mailbox.on_mail = lambda: replies.append(gofer.call("undo", thread=thread).response)
    tick(EIGHT, RULE)
    assert replies == ["That mail is being sent right now, so I can't withdraw it."]


@on_both_databases
def test_a_card_approved_after_its_time_goes_at_once_and_says_so(gofer, mailbox, clock):
    card = gofer.call("send_email", MAIL).approval
    clock.set("2027-01-14T09:00")
    assert "at once" in gofer.call("send_email", MAIL).approval.summary
    assert "Its time had passed" in gofer.decide(card.id, "approve").response
    assert len(mailbox.mails) == 1


def test_an_edit_can_give_a_time_or_take_it_away(gofer, mailbox):
    for asked, edited in ((None, EIGHT), (EIGHT, None)):
        card = gofer.call("send_email", MAIL | {"send_at": asked, "subject": f"to {edited}"}).approval
        gofer.decide(card.id, "edit", {"send_at": edited})
    assert [mail["subject"] for mail in mailbox.mails] == ["to None"]


def test_more_than_a_year_ahead_is_refused(gofer):
    turn = gofer.call("send_email", MAIL | {"send_at": "2028-03-01T08:00"})
    assert (outcomes(turn), "at most a year" in turn.response) == (["failed"], True)


@pytest.mark.databases("sqlite")
def test_a_restored_backup_sends_nothing_and_keeps_a_draft(gofer, mailbox, clock, tmp_path):
    schedule(gofer)
    gofer.backup(tmp_path / "backup")
    settings = gofer.settings.model_copy(update={"home": tmp_path / "other"})
    restore(settings, tmp_path / "backup", clock())
    with Assistant(home=settings.home, clock=clock, smtp_url=mailbox.url, email_from="me@example.com") as restored:
        clock.set(EIGHT)
        assert ["kept it as a draft" in one.text for one in restored.tick() if one.rule == RULE] == [True]
        assert (len(drafts(restored)), mailbox.mails) == (1, [])
