from datetime import timedelta

import pytest

from tests.support.labelled import tell


@pytest.fixture(autouse=True)
def senders(inbox):
    for sender in ("Nina Park <np@example.org>", "Leo Fox <fox@example.org>", "Leo Wu <wu@example.org>"):
        inbox.receive(sender, "Hello")
    inbox.receive("Cleo <other@example.org>", "Hello")
    inbox.receive("Shop <zoe@example.org>", "Hello")


def mail(chat, name):
    return tell(chat, f"send_email: email {{person: {name}}} that {{body: it came}}")


@pytest.mark.parametrize(
    ("name", "address"), [("nina", "np@example.org"), ("Nina's", "np@example.org"), ("Cleo", "cleo@example.com")]
)
def test_a_sender_is_the_recipient_only_if_no_contact_has_the_name(chat, name, address):
    assert mail(chat, name).approval.args["to"] == [address]


def test_two_senders_with_one_name_are_a_choice(chat):
    turn = mail(chat, "Leo")
    assert not turn.approval
    assert "fox@example.org" in turn.response
    assert chat("Leo Wu").approval.args["to"] == ["wu@example.org"]


def test_a_remark_at_the_question_for_an_address_names_no_recipient(chat):
    assert "address for Zoe" in mail(chat, "Zoe").response
    assert "address for Zoe" in tell(chat, "answer: she wrote last week, look it up").response
    assert chat("zoe@example.com").approval.args["to"] == ["zoe@example.com"]


def test_a_new_contact_gets_the_address_of_the_one_sender_with_that_full_name(chat):
    assert "np@example.org" in tell(chat, "people.save: {person: Nina Park} is my {relation: coach}").response
    assert "@" not in tell(chat, "people.save: {person: Leo} is my {relation: vet}").response


@pytest.mark.parametrize(
    ("reply", "saved"),
    [("haha yeah why not", [None]), ("yep she's my aunt", ["aunt"]), ("ok bye", []), ("maybe later", [])],
)
def test_an_offer_is_accepted_in_free_words(chat, gofer, reply, saved):
    mail(chat, "Nina")
    assert "Shall I save" in chat("yes").response
    chat(reply)
    assert [one.relation for one in gofer.people() if one.email == "np@example.org"] == saved


def test_a_mail_is_picked_by_its_senders_trade(chat, inbox):
    inbox.receive("Apex Plumbing <jobs@example.org>", "Visit")
    turn = tell(chat, "mail.reply: answer {target: the plumber one} with {body: Friday suits}")
    assert "jobs@example.org" in turn.approval.summary


def test_a_mail_that_was_filed_late_is_listed_by_its_date(chat, inbox):
    inbox.receive("old@example.org", "Archived", ago=timedelta(days=9))
    assert tell(chat, "mail.search: any mail").actions[0].result["mails"][-1]["subject"] == "Archived"


def test_whose_answer_is_meant_is_found_among_contacts_and_senders(chat):
    assert "no mail from Bob Ray" in tell(chat, "mail.search: has ray {deed=send: answered} yet").response
    turn = tell(chat, "add_task: if {awaited: Nina Park} has not replied by {when: Friday}, {title: ring the club}")
    assert "unless np@example.org" in turn.response
