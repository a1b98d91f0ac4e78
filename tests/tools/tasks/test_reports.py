"""A loosely worded report finds the task of a reminder, and a late one does not count for today."""

import pytest

from tests.support.scenes import add, send, titles
from tests.support.snapshots import copied
from tests.support.web_service import clause, read_as


@pytest.fixture
def say(chat, monkeypatch):
    return lambda intent, **spans: read_as(chat, monkeypatch, clause(intent, **spans))


@pytest.fixture
def reminded(chat, clock):
    def of(title, at="2027-01-13T11:05", **fields):
        add(chat, title, due_date="2027-01-13", due_time="11:00", **fields)
        clock.set(at)
        chat.gofer.tick()

    return of


def next_due(gofer):
    return [(task.title, task.due_date.day) for task in gofer.tasks() if task.is_open]


@pytest.fixture
@copied
def errands(chat):
    add(chat, "take the car in", "take the books back")


@pytest.mark.usefixtures("errands")
@pytest.mark.parametrize("intent", ["log.add", "complete_task"])
@pytest.mark.parametrize(
    ("title", "report"),
    [
        ("statin pill", "took my night pill"),
        ("statin pill", "taken"),
        ("nora calpol", "gave her the calpol"),
        ("antibiotic for Nila's ear", "gave Nila the morning dose of antibiotic"),
        ("recycling", "kez did the recycling"),
        ("amoxicillin", "morning amox"),
    ],
)
def test_a_report_after_a_reminder_completes_its_task(chat, say, reminded, intent, title, report):
    reminded(title)
    say(intent, target=report)
    assert titles(chat.gofer, "completed") == [title]


@pytest.mark.parametrize(
    ("title", "report"),
    [
        ("take my thyroid pill", "take the statin pill"),
        ("pay the gas bill", "paid the phone bill"),
        ("feed the dog", "took the dog out"),
        ("bins", "cans are at the kerb"),
    ],
)
def test_another_report_after_a_reminder_only_offers_to_complete_it(chat, say, reminded, title, report):
    reminded(title)
    say("log.add", target=report)
    assert titles(chat.gofer, "completed") == []
    say("yes", value="yes")
    assert titles(chat.gofer, "completed") == [title]


def test_a_dose_does_not_complete_an_errand_that_names_the_medicine(chat, say):
    add(chat, "call CVS for my statin refill", due_date="2027-01-20", recurrence="FREQ=MONTHLY")
    say("log.add", target="took statin")
    assert titles(chat.gofer, "completed") == []


def test_an_alarm_does_not_hide_the_reminder_that_came_with_it(chat, say, reminded):
    chat.call("alarm.set", due_time="10:30")
    reminded("statin pill")
    say("complete_task", target="took it")
    assert "statin pill" in titles(chat.gofer, "completed")


@pytest.mark.parametrize(
    ("intent", "spans", "day"),
    [
        ("log.add", {"target": "take the statin pill", "when": "yesterday"}, 14),
        ("complete_task", {"target": "1"}, 14),
        ("complete_task", {"target": "statin pill", "was": "yesterday"}, 14),
        ("log.add", {"target": "took the statin pill"}, 15),
    ],
)
def test_yesterdays_dose_does_not_count_for_today(chat, say, reminded, intent, spans, day):
    reminded("statin pill", "2027-01-14T11:10", recurrence="FREQ=DAILY")
    say(intent, **spans)
    assert next_due(chat.gofer) == [("statin pill", day)]


def test_a_fact_that_reports_a_due_task_completes_it(chat, say, reminded):
    reminded("take my statin")
    say("memory.store", fact="I did take my statin this morning")
    assert titles(chat.gofer, "completed") == ["take my statin"]


def test_the_log_tells_what_is_still_due_and_nothing_unrelated(chat, say):
    add(chat, "statin pill", "thyroid pill", due_date="2027-01-13")
    chat.call("complete_task", task_ids=[1])
    assert "'thyroid pill' is still open" in say("log.search", target="had my pills", when="today").response
    assert "statin" in say("log.search", target="take the statin one").response
    assert "statin" not in say("log.search", target="have his worming medicine").response


def test_the_log_finds_sent_mail(chat, gofer, say):
    chat.call("people.save", name="Odile Marsh", email="odile@example.com")
    send(gofer, to=["odile@example.com"], subject="Rent")
    assert "emailed Odile Marsh: Rent" in say("log.search", target="email Odile").response
    assert "Rent" not in say("log.search", target="email Bart").response
    assert "Rent" not in say("log.search", target="pay rent").response


def test_a_task_that_is_minutes_late_is_still_due(chat, clock, reminded):
    reminded("statin pill")
    assert "overdue" not in chat.call("list_tasks").response
    clock.advance(hours=1)
    assert "overdue" in chat.call("list_tasks").response


@pytest.mark.parametrize(("day", "next_day"), [("tomorrow", 15), ("on Friday", 14)])
def test_deleting_one_day_of_a_daily_alarm_skips_that_day(chat, say, day, next_day):
    chat.call("alarm.set", due_time="06:15", recurrence="FREQ=DAILY")
    assert "paused" in say("delete_task", target="alarm", when=day).response
    assert next_due(chat.gofer) == [("alarm", next_day)]
