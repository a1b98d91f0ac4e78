"""Snoozing, finishing and asking for earlier reminders."""

import pytest

from tests.support.scenes import add, outcomes, titles
from tests.support.snapshots import copied


@pytest.fixture
@copied
def reminded(chat, tick):
    """The dentist's reminder has just come, and milk was the last thing spoken of."""
    add(chat, "call the dentist", due_date="2027-01-13", due_time="15:00")
    add(chat, "buy milk")
    assert tick("2027-01-13T15:00", "reminder")


def test_a_snooze_comes_back_once_and_leaves_the_due_time(gofer, chat, tick, reminded):
    before = gofer.tasks()
    assert "3:10" in chat.call("snooze", about=gofer.notices()[0].subject).response
    assert not tick("2027-01-13T15:09", "reminder")
    assert "call the dentist" in tick("2027-01-13T15:10", "reminder")[0]
    assert not tick("2027-01-13T15:30", "reminder")
    assert gofer.tasks() == before


@pytest.mark.parametrize(
    ("tool", "args"),
    [("undo", {}), ("complete_task", {"task_ids": [1]}), ("update_task", {"task_ids": [1], "due_time": "18:00"})],
)
def test_a_snooze_ends_with_an_undo_a_completion_or_a_move(chat, tick, reminded, tool, args):
    chat.call("snooze", about="dentist", minutes=20)
    assert outcomes(chat.call(tool, **args))[0] == "completed"
    assert not tick("2027-01-13T15:20", "reminder")


def test_an_early_reminder_follows_its_task_and_the_due_one_still_comes(chat, tick):
    add(chat, "pay rent", due_date="2027-01-14", due_time="15:00")
    chat.call("remind_before", about="task:1", minutes=60)
    chat.call("update_task", task_ids=[1], due_time="17:00")
    counts = [len(tick(f"2027-01-14T{at}", "reminder")) for at in ("14:00", "16:00", "16:30", "17:00")]
    assert counts == [0, 1, 0, 1]


def test_an_early_reminder_passes_to_the_next_round_and_downtime_gives_one(chat, tick):
    add(chat, "feed the hens", due_date="2027-01-13", due_time="15:00", recurrence="daily")
    chat.call("remind_before", about="hens", minutes=30)
    chat.call("complete_task", task_ids=[1])
    assert len(tick("2027-01-14T14:30", "reminder")) == 1
    assert len(tick("2027-01-17T16:00", "reminder")) == 1


def test_an_early_reminder_of_a_series_comes_for_each_round_until_it_is_cancelled(gofer, chat, tick):
    chat.call("calendar.create_event", title="Choir", start="2027-01-13T19:00", recurrence="weekly")
    assert "19" in chat.call("remind_before", about="choir", minutes=24 * 60).response
    assert not tick("2027-01-13T10:01", "reminder")
    assert "Choir" in tick("2027-01-19T19:00", "reminder")[0]
    assert len(tick("2027-01-26T19:00", "reminder")) == 1
    gofer.decide(chat.call("calendar.delete_event", event_ids=["1"]).approval.id, "approve")
    assert not tick("2027-02-02T19:00", "reminder")


@pytest.mark.parametrize(
    ("tool", "args", "cause"),
    [
        ("remind_before", {"about": "task:2", "minutes": 5}, "no date"),
        ("remind_before", {"about": "task:1", "minutes": 5}, "passed"),
        ("snooze", {"about": "task:1", "until": "2027-01-13T08:00"}, "passed"),
        ("snooze", {"about": "task:9"}, "no task 9"),
    ],
)
def test_a_reminder_that_could_never_come_is_refused(chat, reminded, tool, args, cause):
    turn = chat.call(tool, **args)
    assert outcomes(turn) == ["failed"]
    assert cause in turn.response


def test_nobody_can_snooze_anothers_notice(gofer, reminded):
    assert outcomes(gofer.call("snooze", {"about": f"notice:{gofer.notices()[0].id}"}, user="eve")) == ["failed"]


def test_it_is_the_notices_task(gofer, chat, reminded):
    chat("move it to 5pm")
    assert f"{gofer.tasks()[0].due_time:%H}" == "17"


def test_it_is_not_taken_from_a_newer_mention(gofer, chat, reminded):
    add(chat, "sweep")
    chat("mark it as done")
    assert titles(gofer, "completed") == ["sweep"]


@pytest.mark.parametrize("said", ["done", "mark as done"])
def test_a_bare_done_completes_the_notices_task_and_no_other(gofer, chat, reminded, said):
    chat(said)
    chat(said)
    assert titles(gofer, "completed") == ["call the dentist"]


def test_done_after_two_reminders_at_once_asks_which(gofer, chat, tick):
    add(chat, "pay rent", "wash the car", due_date="2027-01-13", due_time="15:00")
    tick("2027-01-13T15:00", "reminder")
    assert chat("mark as done").status == "needs_input"
    chat("the second one")
    assert titles(gofer, "completed") == ["wash the car"]


def test_completing_some_task_still_asks_which(chat, reminded):
    assert chat("mark a task as done").status == "needs_input"


@pytest.mark.parametrize(
    ("said", "early", "back"),
    [
        ("snooze 10 minutes", "15:09", "15:10"),
        ("snooze", "15:09", "15:10"),
        ("snooze it for another hour", "15:59", "16:00"),
        ("remind me again at 6pm", "17:59", "18:00"),
    ],
)
def test_a_snooze_is_understood_in_words(chat, tick, reminded, said, early, back):
    assert chat(said).intents == ["snooze"]
    assert not tick(f"2027-01-13T{early}", "reminder")
    assert "dentist" in tick(f"2027-01-13T{back}", "reminder")[0]


@pytest.mark.parametrize(
    "messages",
    [
        ["remind me to call the vet tomorrow at 3pm", "remind me an hour before"],
        ["schedule a haircut tomorrow at 3pm", "remind me an hour before"],
        ["schedule a haircut tomorrow at 3pm", "add buy milk", "remind me 60 minutes before the haircut"],
        ["schedule the dentist tomorrow at 3pm", "add buy milk", "remind me an hour before my dentist appointment"],
        ["schedule a haircut on Friday at 2pm", "remind me the day before"],
    ],
)
def test_an_early_reminder_is_understood_in_words(chat, tick, messages):
    assert [chat(message) for message in messages][-1].intents == ["remind_before"]
    assert not tick("2027-01-14T13:59", "reminder")
    assert len(tick("2027-01-14T14:00", "reminder")) == 1


def test_after_an_early_reminder_a_length_corrects_it_and_a_time_moves_the_task(chat, tick):
    for message in ("remind me to call the vet tomorrow at 3pm", "remind me an hour before", "make it 30 minutes"):
        chat(message)
    assert chat("move it to 5pm").intents == ["update_task"]
    assert [len(tick(f"2027-01-14T{at}", "reminder")) for at in ("16:29", "16:30")] == [0, 1]


def test_an_early_reminder_of_something_unknown_becomes_a_task(gofer, chat):
    assert chat("remind me an hour before my dentist appointment tomorrow").intents == ["add_task"]
    assert "dentist" in titles(gofer)[0]


def test_snoozing_a_task_that_has_not_come_up_moves_it(gofer, chat):
    add(chat, "call the dentist", due_date="2027-01-13", due_time="15:00")
    chat("snooze the dentist reminder until 5pm")
    assert f"{gofer.tasks()[0].due_time:%H}" == "17"


@pytest.fixture
@copied
def three_notices(gofer, clock):
    for user in ("me", "me", "ann"):
        gofer.call("add_task", {"title": "stretch", "due_date": "2027-01-13", "due_time": "11:00"}, user=user)
    clock.set("2027-01-13T11:00")
    gofer.tick()


@pytest.mark.usefixtures("three_notices")
@pytest.mark.parametrize(
    ("tool", "args", "settled"),
    [
        ("complete_task", {"task_ids": [1]}, True),
        ("delete_task", {"task_ids": [1]}, True),
        ("update_task", {"task_ids": [1], "due_time": "18:00"}, True),
        ("snooze", {"about": "task:1"}, True),
        ("update_task", {"task_ids": [1], "priority": "low"}, False),
    ],
)
def test_a_notice_is_settled_with_its_task(gofer, clock, tool, args, settled):
    gofer.call(tool, args)
    assert [notice.subject for notice in gofer.notices(unread=True)] == ["task:2", "task:1"][: 1 if settled else 2]
    assert len(gofer.notices(unread=True, user="ann")) == 1


@pytest.mark.parametrize("subject", ["task:1", "event:1", "notice:1"])
def test_a_snoozed_notice_does_not_double(gofer, clock, subject):
    if subject == "task:1":
        gofer.call("add_task", {"title": "stretch", "due_date": "2027-01-13", "due_time": "11:00"})
    elif subject == "event:1":
        gofer.call("calendar.create_event", {"title": "review", "start": "2027-01-13T11:15"})
    else:
        gofer.add_rule({"name": "tea", "trigger": "time_based", "at": "11:00", "notice": "Tea"})
    clock.set("2027-01-13T11:00")
    gofer.tick()
    gofer.call("snooze", {"about": subject})
    clock.advance(minutes=10)
    (again,) = gofer.tick()
    assert [notice.id for notice in gofer.notices(unread=True)] == [again.id]


@pytest.mark.parametrize("back", ["14:20", "17:00"])
def test_an_early_reminder_that_was_missed_comes_once(chat, tick, back):
    chat.call("calendar.create_event", title="viewing", start="2027-01-14T14:00")
    chat.call("remind_before", about="viewing", minutes=30)
    assert ["viewing" in text for text in tick(f"2027-01-14T{back}", "reminder")] == [True]
    assert not tick("2027-01-14T18:00", "reminder")
