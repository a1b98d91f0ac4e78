import pytest

from tests.support.labelled import tell
from tests.support.scenes import titles
from tests.support.snapshots import copied

NOW, LATER = "email Ann that we meet on Thursday at 3", "email Ann tomorrow at 8 that the report is ready"


@pytest.fixture(autouse=True)
@copied
def people(gofer):
    gofer.call("people.save", {"name": "Ann Lee", "email": "ann@example.com", "relation": "sister"})
    gofer.call("people.save", {"name": "Bob", "email": "bob@example.com"})


def goes(turn):
    return turn.approval.args.get("send_at", "")[5:16]


def test_a_time_apart_from_the_text_is_when_the_mail_goes(gofer):
    for said, when in {
        LATER: "01-14T08:00",
        "on Friday afternoon, mail Bob saying the report is ready": "01-15T14:00",
        "email Bob in 3 hours to say the report is ready": "01-13T13:00",
        "send my sister an email at 9 saying the report is ready": "01-13T21:00",
        'email Ann "the report is ready" on Monday at 7am': "01-18T07:00",
    }.items():
        turn = gofer.chat(said)
        assert (goes(turn), turn.approval.args["body"]) == (when, "the report is ready"), said


def test_a_time_in_the_text_stays_there_and_schedules_nothing(gofer):
    for lead, text in [
        ("tell Ann", "I'll be there tomorrow at 8"),
        ("email Ann", "Friday at 8 is fine"),
        ("email Bob that", "the parcel goes out on Monday"),
        ("email Bob that", "I need the form, bring it tomorrow at 8"),
        ("email Ann saying", "tomorrow at 8 we leave"),
    ]:
        turn = gofer.chat(f"{lead} {text}")
        assert (goes(turn), turn.approval.args["body"]) == ("", text)


def test_a_time_said_at_the_card_is_shown_on_a_new_one(gofer, mailbox):
    for said, when in {
        "send it tomorrow at 8": "01-14T08:00",
        "yes but send it at 5pm please": "01-13T17:00",
        "hold off till Monday": "01-18T09:00",
        "schedule this for Friday evening": "01-15T19:00",
        "send it in 20 minutes instead": "01-13T10:20",
    }.items():
        turn = gofer.chat(said, gofer.chat(NOW).thread)
        assert (goes(turn), turn.approval.args["body"]) == (when, "we meet on Thursday at 3"), said
    assert (gofer.outbox(), mailbox.mails) == ([], [])


def test_a_time_said_at_the_card_that_may_be_about_the_text_schedules_nothing(gofer):
    for said in ("say Friday at 8 instead", "change it to Friday", "make it 4", "add that I'll ring tomorrow at 8"):
        assert goes(gofer.chat(said, gofer.chat(NOW).thread)) == "", said


def test_a_new_hour_keeps_the_day_and_a_new_day_the_hour(chat):
    chat(LATER)
    assert [goes(chat(said)) for said in ("make it 9", "Friday instead")] == ["01-14T09:00", "01-15T09:00"]


def test_send_it_now_does_not_approve_a_card_that_says_tomorrow(gofer, chat, mailbox):
    chat(LATER)
    assert (goes(chat("yes, send it now")), gofer.outbox(), mailbox.mails) == ("", [], [])


@pytest.mark.parametrize(("when", "cause"), [("today at 7am", "has passed"), ("every Monday", "one time only")])
def test_a_time_that_will_not_do_is_asked_about(chat, when, cause):
    assert cause in chat(f"email Ann {when} that the bins go out").response
    assert goes(chat("Friday at 5")) == "01-15T17:00"


def test_a_mail_just_scheduled_can_be_moved_or_called_off(gofer, chat):
    for said in (LATER, "yes", "send it on Monday instead", "yes"):
        chat(said)
    assert [f"{mail.send_at:%d %H}" for mail in gofer.outbox()] == ["18 08"]
    assert "withdrawn" in chat("no, don't send it").response
    assert gofer.outbox() == []


def test_the_signature_can_be_left_off(gofer, chat):
    gofer.change_preferences({"signature": "Sam"})
    chat(NOW)
    assert "Sam" not in chat("leave the signature off").approval.summary


def test_a_reminder_waits_for_an_answer_only_if_its_condition_says_so(gofer):
    for said, address in {
        "remind me on Friday if Bob still hasn't responded": "bob@example.com",
        "remind me on Friday if I haven't heard anything from my sister": "ann@example.com",
        "remind me to ring Ann on Friday unless she replies": "ann@example.com",
        "remind me to chase it on Friday if Bob hasn't paid": None,
        "remind me to write on Friday if I haven't replied to Bob": None,
        "remind me to book it on Friday if Bob has answered": None,
        "remind me to thank him on Friday if Bob replies": None,
        "remind me to write back on Friday if I haven't got back to Bob": None,
        "remind me to water on Friday if it hasn't rained": None,
    }.items():
        gofer.chat(said)
        task = gofer.tasks()[-1]
        assert (task.unless_reply_from, f"{task.due_date}", " if " in task.title) == (
            address,
            "2027-01-15",
            not address,
        )
    assert len(titles(gofer)) == 9


def test_whose_answer_is_asked_for_and_a_missing_mailbox_is_named(chat):
    assert "Whose answer" in chat("remind me on Monday if she hasn't answered").response
    response = chat("Ann").response
    assert "'follow up with Ann Lee'" in response
    assert "remind you either way" in response


@pytest.mark.parametrize(
    ("opening", "awaited"), [("", "ann@example.com"), ("Bob has it, ", "bob@example.com"), ("so Peter has it, ", None)]
)
def test_an_answer_is_awaited_from_the_last_recipient_only_if_no_other_is_named(chat, gofer, opening, awaited):
    chat(NOW)
    chat("yes")
    tell(chat, f"add_task: {opening}remind me to {{title: chase the deed}} {{when: Monday}} {{deed=send: if no word}}")
    assert [task.unless_reply_from for task in gofer.tasks()] == [awaited]


def test_a_time_that_only_function_words_part_from_the_text_is_in_it(chat):
    turn = tell(chat, "send_email: mail {person: Bob} {body: we can fit} you in {send_at: on Monday} just say")
    assert (goes(turn), turn.approval.args["body"]) == ("", "we can fit you in on Monday just say")


def test_a_refusal_that_asks_for_now_shows_the_mail_without_its_time(chat, mailbox):
    chat(LATER)
    turn = tell(chat, "correct: no, send that now, {send_at: tomorrow} is the deadline")
    assert (goes(turn), mailbox.mails) == ("", [])


def test_a_pronoun_is_the_contact_named_by_what_was_picked_since(chat, gofer):
    gofer.call("add_task", {"title": "quote for Bob"})
    tell(chat, "query_context: who is {person: Ann}")
    tell(chat, "complete_task: tick off the {target: quote}")
    assert tell(chat, "send_email: mail {person: him} {body: it is ready}").approval.args["to"] == ["bob@example.com"]


def test_an_unknown_recipient_can_be_replaced_or_dropped(chat):
    chat("email Zed that the gate is fixed")
    assert chat("drop Zed").status == "done"
    chat("email Zed that the gate is fixed")
    args = tell(chat, "send_email: mail {person: Bob}").approval.args
    assert (args["to"], args["body"]) == (["bob@example.com"], "the gate is fixed")
