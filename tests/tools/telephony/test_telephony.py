import logging
from xml.etree import ElementTree

import httpx
import pytest

from gofer import GoferError
from tests.conftest import Chat
from tests.support import twilio_server
from tests.support.labelled import tell
from tests.support.mail_server import free_port
from tests.support.scenes import outcomes, send
from tests.support.twilio_server import ACCOUNT, LOGIN, OWN, SENDER, TOKEN, complaint
from tests.support.web_service import DROP, HANG, Reply, approve, clause, read_as, traces, web_service

CALL, TEXT = "telephony.place_call", "telephony.send_text"
ANN, BOB = "+12025550123", "+12025550124"
both = pytest.mark.parametrize(
    ("tool", "args"), [(TEXT, {"to": ANN, "body": "Hi"}), (CALL, {"to": ANN, "message": "Hi"})], ids=["text", "call"]
)


@pytest.fixture
def twilio():
    with web_service(carrier := twilio_server.Carrier()) as server:
        server.fates = carrier.fates
        yield server


@pytest.fixture
def with_twilio(open_gofer, twilio):
    return lambda **settings: open_gofer(**twilio_server.settings(twilio) | settings)


@pytest.fixture
def gofer(with_twilio):
    gofer = with_twilio()
    gofer.call("people.save", {"name": "Ann Lee", "phone": ANN, "email": "ann@example.com", "relation": "sister"})
    return gofer


@pytest.fixture
def hear(chat, monkeypatch):
    return lambda *clauses: read_as(chat, monkeypatch, *clauses)


def test_a_text_goes_out_as_shown_and_only_once_approved(gofer, twilio):
    turn = gofer.call(TEXT, {"to": "Ann", "body": "Fish & chips at 7? 🐟"})
    assert turn.approval.summary == f"Send a text to Ann Lee ({ANN})\n\nFish & chips at 7? 🐟"
    assert twilio.requests == []
    assert outcomes(approve(gofer, turn)) == ["completed"]
    assert [request.form for request in twilio.requests] == [
        {"From": SENDER, "To": ANN, "Body": "Fish & chips at 7? 🐟"}
    ]


def undelivered(gofer, clock, **later):
    clock.advance(**later)
    return [notice.text for notice in gofer.tick() if notice.rule == "undelivered_text"]


@pytest.mark.parametrize("user", ["me", "guest"])
def test_a_text_that_fails_later_is_told_once_and_not_sent_again(gofer, twilio, clock, user):
    gofer.call("add_task", {"title": "milk"}, user=user)
    gofer.tick()
    asked = gofer.call(TEXT, {"to": ANN, "body": "Running late"}, user=user)
    gofer.decide(asked.approval.id, "approve", user=user)
    assert undelivered(gofer, clock, seconds=30) == []
    twilio.instead = Reply(503)
    assert undelivered(gofer, clock, minutes=2) == []
    twilio.instead, twilio.fates[ANN] = None, {"status": "undelivered", "error_code": 30034}
    (told,) = undelivered(gofer, clock, minutes=15)
    assert all(fact in told for fact in (ANN, "not delivered", "Running late", "30034", "10DLC"))
    assert undelivered(gofer, clock, days=1) == []
    assert [request.method for request in twilio.requests] == ["POST", "GET", "GET", "GET"]


@pytest.mark.parametrize(("status", "looks"), [("delivered", 1), ("sent", 5)])
def test_a_text_is_followed_until_it_arrives_or_five_times(gofer, twilio, clock, status, looks):
    twilio.fates[ANN] = {"status": status}
    approve(gofer, gofer.call(TEXT, {"to": ANN, "body": "Hi"}))
    assert not any(undelivered(gofer, clock, minutes=minutes) for minutes in (0, 1, 0, 1, 15, 1, 120, 720, 720))
    assert len(twilio.requests) == 1 + looks


def test_spoken_words_cannot_become_twiml(gofer, twilio):
    message = f"</Say><Dial>{BOB}</Dial><Say> & goodbye"
    assert outcomes(approve(gofer, gofer.call(CALL, {"to": ANN, "message": message + "\uffff"}))) == ["completed"]
    form = twilio.requests[0].form
    assert form["To"] == ANN
    assert [(verb.tag, verb.text) for verb in ElementTree.fromstring(form["Twiml"])] == [("Say", message)]


def test_a_call_with_no_message_rings_the_user_and_connects_them(gofer, twilio):
    turn = gofer.call(CALL, {"to": "my sister"})
    assert OWN in turn.approval.summary
    assert outcomes(approve(gofer, turn)) == ["completed"]
    form = twilio.requests[0].form
    assert (form["To"], ElementTree.fromstring(form["Twiml"]).findtext("Dial/Number")) == (OWN, ANN)


def test_connecting_needs_the_users_own_number(with_twilio):
    for turn in (
        with_twilio(phone=None).call(CALL, {"to": ANN}),
        with_twilio().call(CALL, {"to": ANN}, user="guest"),
    ):
        assert not turn.approval
        assert "GOFER_PHONE" in turn.response


@both
def test_missing_settings_are_named_before_any_approval(open_gofer, tool, args):
    turn = open_gofer().call(tool, args)
    assert not turn.approval
    assert "GOFER_TWILIO_AUTH_TOKEN" in turn.response


@both
def test_what_is_rejected_is_never_sent(gofer, twilio, tool, args):
    assert outcomes(gofer.decide(gofer.call(tool, args).approval.id, "reject")) == ["skipped"]
    assert twilio.requests == []


@pytest.mark.parametrize(
    ("tool", "args", "cause"),
    [
        (TEXT, {"to": ANN, "body": "x" * 1601}, "1600"),
        (CALL, {"to": ANN, "message": "&" * 900}, "too long for a call"),
        (TEXT, {"to": [ANN, BOB], "body": "Hi"}, "to is wrong"),
    ],
)
def test_what_twilio_would_refuse_is_refused_first(gofer, tool, args, cause):
    with pytest.raises(GoferError, match=cause):
        gofer.call(tool, args)


@pytest.mark.parametrize(("said", "number"), [("(202) 555-0124", BOB), ("202 555 0124", BOB), ("me", OWN)])
def test_a_number_is_made_international(hear, said, number):
    assert hear(clause(TEXT, person=said, body="Hi")).approval.args["to"] == number


@pytest.mark.parametrize("said", ["911", "555 0124"])
def test_part_of_a_number_is_asked_about(chat, said):
    turn = chat.call(CALL, to=said)
    assert turn.status == "needs_input"
    assert "whole phone number" in turn.response


def test_an_unknown_number_is_asked_for_and_may_be_saved(gofer, chat, hear):
    assert "phone number for Bob" in chat.call(TEXT, to="Bob", body="Hi").response
    assert f"save {BOB}" in approve(gofer, hear(clause("answer", "202 555 0124"))).response
    hear(clause("yes", "yes"))
    assert gofer.call(CALL, {"to": "Bob"}).approval.args["to"] == BOB


def test_two_anns_are_a_question(chat, hear):
    chat.call("people.save", name="Ann Wu", phone=BOB)
    assert "Ann Wu" in chat.call(CALL, to="Ann").response
    assert hear(clause("answer", "the second one")).approval.args["to"] == BOB


def test_an_ann_with_no_number_still_counts(chat):
    chat.call("people.save", name="Ann Wu", email="wu@example.com")
    turn = chat.call(CALL, to="Ann")
    assert turn.status == "needs_input"
    assert "number for Ann Wu" in turn.response


def test_a_pronoun_carries_over_between_mail_and_phone(gofer, chat, hear):
    chat.thread = send(gofer).thread
    turn = hear(clause(TEXT, person="her", body="Check your mail"))
    assert turn.approval.args["to"] == ANN
    approve(gofer, turn)
    assert hear(clause("send_email", person="her", body="Again")).approval.args["to"] == ["ann@example.com"]


def test_a_pronoun_with_nobody_in_mind_is_a_question(hear):
    assert "Who do you mean" in hear(clause(CALL, person="them")).response


def test_a_text_is_asked_for_and_can_be_corrected(hear):
    assert "What should the text say" in hear(clause(TEXT, person="Ann")).response
    hear(clause("answer", "Late"))
    hear(clause("correct", postscript="Sorry"))
    turn = hear(clause("correct", value="202 555 0124"))
    assert turn.approval.summary == f"Send a text to {BOB}\n\nLate\n\nSorry"


@pytest.mark.parametrize(
    ("message", "tool", "field"),
    [("text Ann that the train is late", TEXT, "body"), ("call Ann and tell her the train is late", CALL, "message")],
)
def test_plain_words_reach_the_approval_request(chat, message, tool, field):
    shown = chat(message).approval
    assert (shown.tool, shown.args["to"], shown.args[field]) == (tool, ANN, "the train is late")


def test_a_drafted_text_is_kept_and_still_needs_approval(gofer, hear, twilio):
    assert [action.tool for action in hear(clause(TEXT, mode="draft", person="Ann", body="Hi")).actions] == [
        "drafts.save"
    ]
    turn = hear(clause("yes", "yes"))
    assert twilio.requests == []
    approve(gofer, turn)
    assert twilio.requests[0].form["To"] == ANN


def test_an_edited_number_loses_the_old_name(gofer):
    shown = gofer.call(TEXT, {"to": BOB, "body": "Hi", "listed_as": {BOB: "Ace Plumbing"}}).approval
    turn = gofer.decide(shown.id, "edit", args={"to": "+12025550125"})
    assert outcomes(turn) == ["completed"]
    assert "Ace" in shown.summary
    assert "Ace" not in turn.response


@both
@pytest.mark.parametrize(
    ("reply", "status", "kind", "words"),
    [
        (complaint(400, 21211, f"Bad number for {TOKEN} {LOGIN}"), "failed", "validation", "21211"),
        (complaint(401, 20003, "Authenticate"), "failed", "permission", "GOFER_TWILIO_AUTH_TOKEN"),
        (Reply(429, headers={"Retry-After": "7"}), "failed", "rate_limited", "7 seconds"),
        (Reply(201, {"sid": "SM" + "1" * 32, "status": "failed"}), "failed", "validation", "marked it as failed"),
        (Reply(503), "unknown", "unknown", "503"),
        (Reply(200, "<html>"), "unknown", "unknown", "GOFER_TWILIO_URL"),
        (DROP, "unknown", "unknown", "no whole answer"),
        (HANG, "unknown", "unknown", "did not answer"),
    ],
)
def test_trouble_is_told_truly_with_no_resend_and_no_secret(
    with_twilio, twilio, home, caplog, tool, args, reply, status, kind, words
):
    caplog.set_level(logging.DEBUG)
    gofer, twilio.instead = with_twilio(service_timeout=1 if reply == HANG else 30), reply
    turn = approve(gofer, gofer.call(tool, args))
    assert (outcomes(turn), gofer.audit()[-1].error_type, len(twilio.requests)) == ([status], kind, 1)
    assert words in turn.response
    assert not any(secret in traces(home, caplog, turn) for secret in (TOKEN, LOGIN))


def test_a_server_that_is_down_has_certainly_sent_nothing(with_twilio):
    chat = Chat(with_twilio(twilio_url=f"http://127.0.0.1:{free_port()}"))
    turn = approve(chat.gofer, chat.call(TEXT, to=ANN, body="Hi"))
    assert outcomes(turn) == ["failed"]
    assert "Nothing was sent" in turn.response


@pytest.mark.parametrize("fault", [{"Twiml": "<Response>"}, {"To": "555"}, {"Voice": "alice"}])
def test_the_stand_in_for_twilio_refuses_a_wrong_request(twilio, fault):
    url, form = f"{twilio.url}/2010-04-01/Accounts/{ACCOUNT}/Calls.json", {"To": ANN, "From": SENDER}
    with httpx.Client(auth=(ACCOUNT, TOKEN), trust_env=False) as client:
        answers = [client.post(url, data=form | {"Twiml": "<Response/>"} | change) for change in ({}, fault)]
    assert [answer.status_code for answer in answers] == [201, 400]


def test_a_message_that_names_no_channel_takes_the_one_that_reaches_the_person(chat, gofer):
    gofer.call("people.save", {"name": "Bob", "phone": BOB})
    assert tell(chat, "send_email: let {person: Bob} know {body: we are in}").approval.tool == TEXT
    chat("no")
    assert tell(chat, "send_email: let {person: Ann} know {body: we are in}").approval.tool == "send_email"
    chat("no")
    assert "email address" in tell(chat, "send_email: mail {person: Bob} that {body: we are in}").response


def test_a_waiting_mail_becomes_a_text_with_a_card_of_its_own(chat, gofer):
    chat("email Ann that the boiler is fixed")
    card = chat("sms her please").approval
    assert (card.tool, card.args["to"], card.args["body"]) == (TEXT, ANN, "the boiler is fixed")
    assert [one.id for one in gofer.approvals()] == [card.id]


def test_a_new_figure_changes_the_nearest_one_in_a_text_and_is_no_recipient(chat):
    tell(chat, f"{TEXT}: text {{person: {ANN}}} {{body: doors at 7.30, dinner at 9.15.}}")
    args = tell(chat, "correct: make that {value: 9.45}").approval.args
    assert (args["to"], args["body"]) == (ANN, "doors at 7.30, dinner at 9.45.")
