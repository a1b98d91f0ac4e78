import pytest

from tests.support.snapshots import copied


@pytest.fixture(autouse=True)
@copied
def scheduled(gofer):
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com", "relation": "sister"})
    gofer.call("people.save", {"name": "Bob", "email": "bob@example.com"})
    for to, subject, day in (("Bob", "Invoice", 15), ("Ann", "Report", 14)):
        mail = {"to": to, "subject": subject, "body": "It is ready.", "send_at": f"2027-01-{day}T08:00"}
        gofer.decide(gofer.call("send_email", mail).approval.id, "approve")


def waiting(gofer):
    return [mail.args["subject"] for mail in gofer.outbox()]


def test_they_are_listed_soonest_first_and_withdrawn_by_their_place(gofer, chat, mailbox, tick):
    assert chat("which emails are queued?").response.splitlines()[1:] == [
        "1. Send an email to Ann Lee <ann@example.com> ('Report') — tomorrow (Thursday 14 January) at 8:00 am",
        "2. Send an email to Bob <bob@example.com> ('Invoice') — Friday 15 January at 8:00 am",
    ]
    chat("withdraw the second one")
    tick("2027-01-16T08:00", "scheduled_mail")
    assert [mail["subject"] for mail in mailbox.mails] == ["Report"]


@pytest.mark.parametrize(
    "said", ["cancel the email to Ann", "don't send my mail to my sister", "scrap the scheduled mail about the report"]
)
def test_one_is_withdrawn_by_its_recipient_or_its_subject(gofer, chat, said):
    assert "it is withdrawn" in chat(said).response
    assert (waiting(gofer), gofer.people()[0].email) == (["Invoice"], "ann@example.com")


@pytest.mark.parametrize("said", ["don't send the email", "cancel the mail to Ann"])
def test_at_a_card_such_words_are_about_the_card(gofer, chat, said):
    chat("email Ann that I'm late")
    chat(said)
    assert (gofer.approvals(), waiting(gofer)) == ([], ["Report", "Invoice"])


def test_withdrawing_several_asks(gofer, chat):
    assert chat("cancel all scheduled emails").approval.summary.startswith("Withdraw 2 scheduled mails")
    chat("yes")
    assert waiting(gofer) == []


def test_undoing_a_withdrawal_shows_the_mail_and_asks(gofer, chat):
    chat.call("mail.withdraw", ids=[1])
    turn = chat("undo")
    assert ("It is ready." in turn.approval.summary, waiting(gofer)) == (True, ["Report"])
    chat("yes")
    assert waiting(gofer) == ["Report", "Invoice"]


def test_other_deletions_leave_them_alone(gofer, chat):
    for said in ("add a task to email Bob", "delete email Bob", "cancel the report", "delete everything"):
        chat(said)
    assert (gofer.tasks(), gofer.approvals(), waiting(gofer)) == ([], [], ["Report", "Invoice"])


def test_none_goes_from_another_address_than_it_was_approved_for(open_gofer, mailbox, tick):
    gofer = open_gofer(email_from="other@example.com")
    (notice,) = tick("2027-01-14T08:00", "scheduled_mail", gofer)
    assert ("me@example.com" in notice, mailbox.mails, waiting(gofer)) == (True, [], ["Invoice"])


def test_a_new_time_for_one_that_has_gone_offers_no_second_copy(gofer, chat, mailbox, tick):
    chat("email Bob that the keys are here")
    chat("send it today at 11am")
    chat("yes")
    tick("2027-01-13T11:00", "scheduled_mail")
    turn = chat("send it at 3pm instead")
    assert (len(mailbox.mails), turn.approval, gofer.approvals()) == (1, None, [])
