"""A time that is counted from an event, a task or a birthday."""

import pytest

from tests.support.snapshots import copied
from tests.support.web_service import marked, read_as


@pytest.fixture(autouse=True)
@copied
def _stored(chat):
    chat.call("people.save", name="Ines", birthday="02-10")
    chat.call("add_task", title="grant report", due_date="2027-01-28")
    chat.call("calendar.create_event", title="concert", start="2027-01-22T18:00", end="2027-01-22T20:00")


def newest(gofer):
    task = max(gofer.tasks(), key=lambda one: one.id)
    return task.title, str(task.due_date), task.due_time and f"{task.due_time:%H:%M}"


@pytest.mark.parametrize(
    ("said", "day", "hour"),
    [
        ("add_task: {title: buy tulips 3 days before Ines's birthday}", "2027-02-07", None),
        ("add_task: {when: a week before} Ines's birthday I must {title: buy tulips}", "2027-02-03", None),
        ("add_task: {title: buy tulips} {when: on Ines's birthday}", "2027-02-10", None),
        ("add_task: {title: buy tulips} {when: two days before the grant report}", "2027-01-26", None),
        ("add_task: {title: buy tulips} {when: 2 days before that}", "2027-01-20", None),
        ("add_task: remind me after the concert to {title: buy tulips}", "2027-01-22", "20:00"),
        ("add_task: {title: buy tulips} {when: the day before the concert at 5pm}", "2027-01-21", "17:00"),
        ("remind_before: {when: 40 min before} the {target: concert} to {title: buy tulips}", "2027-01-22", "17:20"),
    ],
)
def test_a_task_is_due_when_the_stored_thing_says(chat, gofer, monkeypatch, said, day, hour):
    read_as(chat, monkeypatch, marked(said))
    assert newest(gofer) == ("buy tulips", day, hour)


def test_an_event_starts_when_another_ends(chat, monkeypatch):
    turn = read_as(
        chat, monkeypatch, marked("calendar.create_event: {title: supper} {when: after} my {title: concert}")
    )
    assert "'supper' on your calendar: Friday 22 January, 8:00 pm" in turn.response


def test_a_bare_lead_counts_from_the_birthday_just_told(chat, gofer, monkeypatch):
    read_as(chat, monkeypatch, marked("people.save: {person: Uri} was born on {yearly: 9 May}"))
    read_as(chat, monkeypatch, marked("add_task: {when: a week before}, {title: find a gift}"))
    assert newest(gofer) == ("find a gift", "2027-05-02", None)


def test_an_early_reminder_of_a_birthday_comes_every_year(chat, gofer, monkeypatch):
    saved = marked("people.save: {person: Uri} was born on {yearly: 9 May}")
    read_as(chat, monkeypatch, saved, marked("remind_before: warn me {when: 3 days before}"))
    assert newest(gofer) == ("Uri's birthday", "2027-05-06", None)
    assert any(task.recurrence for task in gofer.tasks())


def test_a_date_and_a_lead_make_a_task_and_an_early_reminder(chat, gofer, monkeypatch):
    turn = read_as(
        chat, monkeypatch, marked("add_task: {title: lease renewal April 20} tell me {when: 10 days before}")
    )
    assert newest(gofer) == ("lease renewal", "2027-04-20", None)
    assert "10 April" in turn.response


@pytest.mark.parametrize("phrase", ["a week before the regatta", "3 weeks before the concert"])
def test_what_is_unknown_or_past_is_asked_about(chat, gofer, monkeypatch, phrase):
    assert read_as(chat, monkeypatch, marked(f"add_task: {{title: hire a hat {phrase}}}")).status == "needs_input"
    read_as(chat, monkeypatch, marked("other: the day after the concert"))
    assert newest(gofer)[1] == "2027-01-23"


@pytest.mark.parametrize(
    "title", ["look after the concert tickets", "stretch before breakfast", "read up on the concert"]
)
def test_a_deed_keeps_its_words(chat, gofer, monkeypatch, title):
    read_as(chat, monkeypatch, marked(f"add_task: {{title: {title}}}"))
    assert newest(gofer)[1] != "2027-01-22"


@pytest.mark.parametrize(("word", "told"), [("that", "12:00 am on Saturday in Italy"), ("it", "4:00 pm in Italy")])
def test_that_hour_elsewhere_is_the_one_in_focus(chat, monkeypatch, word, told):
    assert told in read_as(chat, monkeypatch, marked(f"time.now: what time is {word} in {{location: Italy}}")).response
