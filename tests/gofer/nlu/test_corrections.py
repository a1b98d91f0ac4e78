"""Follow-ups, and the check that no words are dropped, with the shipped model."""

from datetime import date, timedelta

import pytest

from tests.support.labelled import tell
from tests.support.scenes import MAIL, titles


def test_more_items_join_the_list_last_added_to(chat, gofer):
    for message in ("add rice to my shopping list", "and lentils", "also stock cubes"):
        chat(message)
    assert [(task.title, task.tags) for task in gofer.tasks()] == [
        (item, ["shopping"]) for item in ("rice", "lentils", "stock cubes")
    ]


def test_one_word_of_a_title_is_replaced_and_the_date_stays(chat, gofer):
    chat("remind me to email the council about the fence on Friday")
    chat("hedge not fence")
    assert [(task.title, task.due_date) for task in gofer.tasks()] == [
        ("email the council about the hedge", date(2027, 1, 15))
    ]


def test_a_mail_on_show_takes_small_edits(chat):
    chat.call("send_email", to=["ann@example.com"], body="We need 4 tables for the fair")
    chat("6 not 4")
    assert chat("sign it Robin").approval.args["body"] == "We need 6 tables for the fair\n\nRobin"


def test_a_task_that_is_given_a_place_becomes_an_event(chat, gofer):
    chat("remind me about the quiz on Friday at 7pm")
    chat("it's at the Red Lion")
    (event,) = gofer.events(date(2027, 1, 15), date(2027, 1, 15))
    assert (titles(gofer), event.start.hour, "Red Lion" in event.location) == ([], 19, True)


def test_a_trigger_is_kept_in_the_title(chat, gofer):
    chat("remind me to defrost the fish when I get home")
    assert titles(gofer) == ["defrost the fish when I get home"]


def test_a_deletion_on_a_condition_asks_first(chat, gofer):
    chat.call("add_task", title="hire a van")
    assert (chat("in case Lena lends us hers, delete the van task").status, titles(gofer)) == (
        "needs_input",
        ["hire a van"],
    )


def test_an_approval_passed_over_twice_waits_in_the_inbox_and_a_bare_yes_only_shows_it(chat, gofer, mailbox):
    shown = chat.call("send_email", **MAIL).approval
    assert chat("add a task to buy string").approval == shown
    assert [chat(message).approval for message in ("add a task to oil the gate", "show my tasks")] == [None, None]
    assert (gofer.approvals(), chat("yes").approval, mailbox.mails) == ([shown], shown, [])
    chat("yes")
    assert len(mailbox.mails) == 1


def test_the_trace_has_a_line_for_each_stage(gofer):
    lines = []
    gofer.chat("remind me to wax the skis on Friday", watch=lambda stage: lines.extend(stage.trace))
    assert {line.partition(":")[0] for line in lines} == {"context", "read", "resolve", "check", "ground"}


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("correct: {value: red onions} not {old: white onions}", ["red onions", "6 eggs", "rice"]),
        ("correct: it should be {value: 12 eggs} rather than {old: 6 eggs}", ["white onions", "12 eggs", "rice"]),
        ("correct: {value: spring} not {old: white}", ["spring onions", "6 eggs", "rice"]),
        ("correct: {value: leeks} not {old: celery}", ["white onions", "6 eggs", "rice"]),
    ],
)
def test_words_called_wrong_are_changed_in_the_item_that_has_them(gofer, chat, line, wanted):
    tell(chat, "add_task: add {title: white onions}, {title: 6 eggs} and {title: rice} to {tag: shopping}")
    tell(chat, line)
    assert [task.title for task in gofer.tasks()] == wanted


def test_a_guest_with_no_address_joins_and_leaves_the_title(gofer, chat, clock):
    tell(chat, "calendar.create_event: book {title: squash} with {person: Ivo} {when: tomorrow at 6pm}")
    assert "no invitation" in tell(chat, "correct: {also: Mrs Kaya} is coming too").response
    assert "'squash with Ivo and Mrs Kaya'" in tell(chat, "correct: drop {without: Nils}").response
    tell(chat, "correct: {without: Ivo} pulled out")
    assert [event.title for event in gofer.events(clock(), clock() + timedelta(days=2))] == ["squash with Mrs Kaya"]


@pytest.mark.parametrize("half", ["{when: p.m.}", "{when: at night}"])
def test_the_other_half_of_the_day_keeps_the_hour(chat, gofer, half):
    tell(chat, "add_task: remind me to {title: ring the bank} {when: on Friday at 9:20}")
    tell(chat, f"correct: sorry, {half}")
    assert [f"{task.due_date:%a} {task.due_time:%H:%M}" for task in gofer.tasks()] == ["Fri 21:20"]


def test_a_first_hour_leaves_the_end_of_an_event_alone(chat, gofer):
    tell(chat, "calendar.create_event: {title: exam} {when: on Friday 10am to 1pm}")
    tell(chat, "correct: it runs {when: from 9am}")
    assert [(one.start.hour, one.end.hour) for one in gofer.events(date(2027, 1, 15), date(2027, 1, 15))] == [(9, 13)]


def test_a_guessed_title_beside_an_unread_time_is_confirmed_first(chat, gofer):
    tell(chat, "add_task: remind me to {title: oil the gate}")
    asked = tell(chat, "correct: every week is too much, {value: when it squeaks}")
    assert asked.response == "Shall I rename 'oil the gate' to 'when it squeaks'?"
    assert titles(gofer) == ["oil the gate"]


@pytest.mark.parametrize(("verb", "rule"), [("comes round", "FREQ=YEARLY"), ("is not due", None)])
def test_an_unmarked_repetition_is_the_change_unless_it_is_denied(chat, gofer, verb, rule):
    tell(chat, "add_task: remind me to {title: renew the permit} {when: on 3 May}")
    tell(chat, f"update_task: the {{target: permit}} {verb} every year")
    assert [task.recurrence for task in gofer.tasks()] == [rule]


def test_a_month_before_is_a_calendar_month(chat):
    tell(chat, "add_task: remind me to {title: renew the permit} {when: on 10 March}")
    assert "10 February" in tell(chat, "remind_before: warn me {when: one month ahead}").response


def test_a_correction_that_only_names_the_thing_asks_what_to_change(chat):
    tell(chat, "add_task: remind me to {title: take Rufus to the groomer}")
    assert "What would you like to change" in tell(chat, "correct: that's off, {target: Rufus} is a cat").response


def test_a_project_named_beside_the_wrong_task_takes_the_change(chat, gofer):
    for title in ("kitchen refit", "order tiles"):
        chat.call("add_task", title=title)
    tell(chat, "update_task: make {target: the tiles} {priority=high: urgent}")
    tell(chat, "correct: I meant {parent: kitchen refit}, not {old: tiles}")
    assert [(task.priority, task.parent_id) for task in gofer.tasks()] == [("high", None), ("medium", None)]
