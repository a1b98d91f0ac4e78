import pytest

from gofer.nlu.grammars.consent import Card, agrees
from tests.support.labelled import tell

MAIL = {"to": ["ann@example.com"], "body": "The price is 100."}

DOUBTFUL = [
    *("yes, scrap it", "I'll post it", "please correct", "correct this", "yes ⛔", "sure 🙄", "okay...", "yeah right"),
    *("is that all good", "yes after lunch", "ok, make it nice", "do it right", "I'm fine", "I need to confirm"),
    *("I will confirm that", "that's all, thanks", "yes aber später", "yes 2", "ok so", "got it", "thanks", "go away"),
    *("oh great", "oh please", "Yeah, right!", "right."),
    *("yes, schedule it", "yes, delete it", "send her flowers", "the subject is fine", "fine, whatever, drop it"),
    *("the message looks good", "the draft is fine"),
]


@pytest.mark.parametrize("reply", DOUBTFUL)
def test_the_grammar_refuses_a_reply_with_a_word_that_is_not_agreement(reply):
    assert not agrees(reply, "send")


@pytest.mark.parametrize(
    "reply", ["Yes!", "ok send it pls", "👍", "that looks perfect to me, thanks", "yep, go ahead and send the email"]
)
def test_plain_agreement_sends(chat, mailbox, reply):
    chat.call("send_email", **MAIL)
    chat(reply)
    assert len(mailbox.mails) == 1


def test_no_doubtful_reply_sends_even_if_the_model_is_sure(gofer, mailbox, monkeypatch):
    monkeypatch.setattr("gofer.nlu.embedded.model.Embedded.consent", lambda self, text: 1.0)
    for reply in DOUBTFUL:
        gofer.chat(reply, gofer.call("send_email", MAIL).thread)
    assert mailbox.mails == []


def test_the_grammar_alone_is_no_consent(chat, mailbox, monkeypatch):
    monkeypatch.setattr("gofer.nlu.embedded.model.Embedded.consent", lambda self, text: 0.5)
    chat.call("send_email", **MAIL)
    assert (chat("yes").status, mailbox.mails) == ("needs_approval", [])


def test_a_verb_agrees_only_to_the_request_that_it_names():
    assert [agrees("yes, delete it", verb) for verb in ("delete", "send")] == [True, False]
    assert [agrees("yes, cancel it", verb) for verb in ("cancel", "delete", "send")] == [True, False, False]
    assert not any(agrees(reply, "cancel") for reply in ("cancel it", "ok cancel it", "cancel", "yeah forget it"))
    assert not agrees("yeah forget it", "forget")


@pytest.mark.parametrize(
    ("reply", "card", "other"),
    [
        ("yep, take it off", Card("cancel"), Card("send")),
        ("yeah chuck it", Card("forget"), Card("put")),
        ("ok send it", Card("forward", people=1), Card("delete")),
        ("fine, send the invitation", Card("put", people=2), Card("put")),
        ("yes tell him", Card("change", people=1), Card("change", people=2)),
        ("yes, all of them", Card("delete", things=4), Card("cancel")),
        ("both, yes", Card("mark", things=2), Card("mark", things=3)),
        ("yup only that one", Card("cancel", occurrence=frozenset({"friday"})), Card("cancel")),
        ("yes just fridays", Card("cancel", occurrence=frozenset({"friday"})), Card("cancel", 1, 0, frozenset({"a"}))),
    ],
)
def test_a_reply_may_repeat_only_what_its_own_card_says(reply, card, other):
    assert (agrees(reply, card), agrees(reply, other)) == (True, False)


def test_only_that_one_approves_an_occurrence_and_never_a_series(chat, monkeypatch):
    monkeypatch.setattr("gofer.nlu.embedded.model.Embedded.consent", lambda self, text: 1.0)
    chat.call("calendar.create_event", title="choir", start="2027-01-15T18:00", recurrence="weekly")
    first = chat.call("calendar.list_events", start="2027-01-15").actions[0].result["events"][0]["id"]
    chat.call("calendar.delete_event", event_ids=[first], scope="series")
    assert not tell(chat, "[approval] yes: yes only that one").actions
    tell(chat, "[approval] no: no")
    chat.call("calendar.delete_event", event_ids=[first])
    assert [action.status for action in tell(chat, "[approval] yes: yes, just Friday").actions] == ["completed"]


def test_a_doubtful_reply_is_asked_about_in_one_line(chat, mailbox):
    shown = chat.call("send_email", **MAIL).approval
    turn = chat("yes ⛔")
    assert (turn.approval, "\n" in turn.response, "ann@example.com" in turn.response) == (shown, False, True)
    chat("yes")
    assert len(mailbox.mails) == 1


@pytest.mark.parametrize(
    ("reply", "sent"),
    [
        ("yes, and add buy stamps to my list", 1),
        ("yes. show my tasks", 1),
        ("ok show my tasks", 0),
        ("yes, show my calendar first", 0),
        ("yes and remind me to send it on Friday", 0),
        ("sure, remind me to ask her on Friday", 0),
    ],
)
def test_a_yes_stands_only_before_a_wholly_separate_request(chat, mailbox, reply, sent):
    chat.call("send_email", **MAIL)
    chat(reply)
    assert len(mailbox.mails) == sent


@pytest.mark.parametrize("names_the_card", [True, False])
def test_a_late_refusal_is_told_that_the_mail_has_gone(gofer, names_the_card):
    shown = gofer.call("send_email", MAIL).approval
    gofer.decide(shown.id, "approve")
    turn = gofer.chat("No, don't send it", shown.thread, replying_to=shown.id if names_the_card else None)
    assert "gone out" in turn.response
    assert "gone out" in gofer.decide(shown.id, "reject").response


def test_a_late_refusal_leaves_a_newer_request_waiting(gofer):
    old = gofer.call("send_email", MAIL).approval
    gofer.decide(old.id, "approve")
    new = gofer.call("send_email", MAIL | {"body": "Another."}, old.thread).approval
    gofer.chat("no", old.thread, replying_to=old.id)
    assert gofer.approvals() == [new]
