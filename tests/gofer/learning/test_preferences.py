"""What is inferred from edits, choices and corrections."""

from datetime import timedelta

import pytest

from tests.support.scenes import recipients
from tests.support.snapshots import copied

ANN, BOB, WU = "ann@example.com", "bob@example.com", "wu@example.com"


@pytest.fixture(autouse=True)
@copied
def _contacts(gofer):
    gofer.call("people.save", {"name": "Ann Lee", "email": ANN})
    gofer.call("people.save", {"name": "Bob Ray", "email": BOB})


def write_to_ann(gofer):
    return gofer.chat("email Ann that the shelf is up")


def edit(gofer, **changes):
    gofer.decide(write_to_ann(gofer).approval.id, "edit", changes)


def kinds(gofer):
    return [lesson.kind for lesson in gofer.lessons()]


def test_a_copy_added_twice_is_proposed_and_owned_up_to_and_still_needs_approval(chat, gofer, mailbox):
    edit(gofer, cc=[BOB])
    assert chat("email Ann that the shelf is up").approval.args["cc"] == []
    chat("cc Bob")
    chat("yes")
    turn = write_to_ann(gofer)
    assert (turn.status, turn.approval.args["cc"], len(mailbox.mails)) == ("needs_approval", [BOB], 2)
    assert "as you usually do" in turn.response
    gofer.decide(turn.approval.id, "approve")
    assert gofer.audit()[-1].assumptions[-1].lesson == gofer.lessons()[0].id


def test_an_edit_must_be_made_twice_running(gofer):
    edit(gofer, cc=[BOB])
    gofer.decide(write_to_ann(gofer).approval.id, "approve")
    edit(gofer, cc=[BOB])
    assert kinds(gofer) == []


def test_taking_the_proposed_copy_out_drops_the_lesson(gofer, mailbox):
    for copies in ([BOB], [BOB], []):
        edit(gofer, cc=copies)
    assert (recipients(mailbox)[-1], kinds(gofer), write_to_ann(gofer).approval.args["cc"]) == ([ANN], [], [])


def test_a_learned_copy_is_not_added_to_other_mail_or_to_a_programs(gofer):
    for _ in range(2):
        edit(gofer, cc=["boss@example.com"])
    assert gofer.chat("email Bob that the shelf is up").approval.args["cc"] == []
    assert gofer.call("send_email", {"to": [ANN], "body": "Up."}).approval.args["cc"] == []


def test_an_address_swapped_twice_is_used_unless_the_old_one_is_spelled_out(gofer):
    for _ in range(2):
        edit(gofer, to=["lee@example.org"])
    assert write_to_ann(gofer).approval.args["to"] == ["lee@example.org"]
    assert gofer.chat(f"email {ANN} that the shelf is up").approval.args["to"] == [ANN]
    gofer.forget_lesson(gofer.lessons()[0].id)
    assert write_to_ann(gofer).approval.args["to"] == [ANN]


def test_sending_to_someone_else_instead_teaches_no_address(gofer):
    for _ in range(2):
        edit(gofer, to=[BOB])
    assert write_to_ann(gofer).approval.args["to"] == [ANN]


@pytest.fixture
@copied
def usually_wu(gofer):
    gofer.call("people.save", {"name": "Ann Wu", "email": WU})
    for _ in range(2):
        asked = write_to_ann(gofer)
        assert asked.status == "needs_input"
        gofer.decide(gofer.chat("2", asked.thread).approval.id, "approve")


def test_the_ann_chosen_twice_is_assumed_until_the_user_swaps_her(gofer, usually_wu):
    turn = write_to_ann(gofer)
    assert (turn.approval.args["to"], "as you chose before" in turn.response) == ([WU], True)
    gofer.decide(turn.approval.id, "edit", {"to": [ANN]})
    assert gofer.audit()[-1].assumptions[0].verified is False
    assert write_to_ann(gofer).status == "needs_input"


@pytest.mark.parametrize("feedback", ["correction", "rating"])
def test_later_feedback_drops_the_lesson_behind_a_step(gofer, usually_wu, feedback):
    turn = gofer.decide(write_to_ann(gofer).approval.id, "approve")
    if feedback == "rating":
        gofer.rate(turn.id, "bad")
    else:
        gofer.correct_assumption(gofer.unverified_assumptions()[0].id, "I meant Ann Lee.")
    assert write_to_ann(gofer).status == "needs_input"


def book(gofer, day, **fields):
    return gofer.call("calendar.create_event", {"title": "Sync", "start": f"2027-01-{day}T09:00", **fields})


def minutes(turn):
    event = turn.actions[0].result["events"][0]
    return (int(event["end"][11:13]) - 9) * 60 + int(event["end"][14:16])


def test_a_length_corrected_twice_becomes_the_default_and_a_stated_one_wins(gofer):
    for day in (14, 15):
        booked = book(gofer, day)
        assert minutes(booked) == 60
        gofer.chat("make it 45 minutes", booked.thread)
    booked = book(gofer, 18)
    assert (minutes(booked), "45 minutes long" in booked.response, kinds(gofer)) == (45, True, ["length"])
    assert minutes(book(gofer, 19, duration=timedelta(hours=2))) == 120
    gofer.call("memory.store", {"content": "my meetings last 20 minutes"})
    assert minutes(book(gofer, 20)) == 20


def test_a_length_edited_before_approval_counts_too(gofer):
    for day in (14, 15):
        gofer.decide(book(gofer, day, attendees=[ANN]).approval.id, "edit", {"end": f"2027-01-{day}T09:30"})
    assert minutes(book(gofer, 18)) == 30
