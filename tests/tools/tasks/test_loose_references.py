"""Tasks that are named loosely, or only pointed at."""

import pytest

from tests.support.labelled import tell


def add(chat, *titles, **fields):
    for title in titles:
        chat.call("add_task", title=title, **fields)


def pending(gofer):
    return [task.title for task in gofer.tasks(status="pending")]


@pytest.mark.parametrize(("title", "said"), [("sort the stamps", "stumps"), ("order a cardigan", "card")])
def test_another_real_word_is_no_typo(chat, gofer, title, said):
    add(chat, title)
    turn = tell(chat, f"delete_task: delete {{target: {said}}}")
    assert (f"Did you mean '{title}'?" in turn.response, pending(gofer)) == (True, [title])


def test_a_name_in_other_words_is_offered(chat, gofer):
    add(chat, "ring the orthodontist", "sweep the yard")
    assert (
        "Did you mean 'ring the orthodontist'?"
        in tell(chat, "complete_task: {target: the braces one} is done").response
    )
    assert len(pending(gofer)) == 2


@pytest.mark.parametrize(("words", "ids"), [("both of them", [2, 3]), ("all of those", [1, 2, 3])])
def test_a_plural_after_separate_adds_is_those_tasks(chat, words, ids):
    add(chat, "oil the hinge", "sand the door", "paint the frame")
    assert tell(chat, f"complete_task: {{target: {words}}} are done").approval.args["task_ids"] == ids


def test_a_plural_is_not_the_one_task_that_was_listed_earlier(chat, gofer):
    add(chat, "oil the hinge")
    chat.call("list_tasks")
    add(chat, "sand the door", due_date="2027-02-01")
    chat.call("update_task", task_id=2, priority="low")
    tell(chat, "delete_task: delete {target: all three}")
    assert len(pending(gofer)) == 2


def test_a_report_of_a_whole_list_asks_to_tick_it_off(chat):
    add(chat, "tent", "stove", tags=["camping"])
    add(chat, "pay the fine")
    assert tell(chat, "log.add: {target: packed all the camping}").approval.args["task_ids"] == [1, 2]


@pytest.mark.parametrize(
    ("line", "is_done"),
    [
        ("log.add: {target: swept the yard}", False),
        ("complete_task: {target: the gate} is finished", False),
        ("complete_task: close the {target: gate} task", True),
        ("log.add: {target: swept the yard and oiled the gate}", True),
    ],
)
def test_half_of_a_task_is_asked_about(chat, gofer, line, is_done):
    add(chat, "sweep the yard and oil the gate")
    response = tell(chat, line).response
    assert (not pending(gofer), "?" not in response) == (is_done, is_done)


def test_a_report_with_no_commas_ticks_off_each_item(chat, gofer):
    add(chat, "rice", "leeks", "soap", tags=["shopping"])
    tell(chat, "log.add: {target: bought rice leeks}")
    assert pending(gofer) == ["soap"]


@pytest.mark.parametrize(
    ("line", "repeats"),
    [
        ("other: please quit badgering me", False),
        ("correct: once is plenty, no need to repeat the reminder", False),
        ("correct: make it {priority=high: high priority}", True),
        ("snooze: remind me again {when: in 20 minutes}", True),
    ],
)
def test_repeated_reminders_can_be_stopped(chat, gofer, line, repeats):
    add(chat, "file the claim", due_time="16:00", until_done=True)
    tell(chat, line)
    (task,) = gofer.tasks(status="pending")
    assert bool(task.remind_again) == repeats


def test_a_reminder_to_do_that_takes_its_title_from_the_log_and_starts_with_the_next_round(chat, gofer):
    tell(chat, "log.add: {target: rinsed the sprouts}")
    tell(chat, "add_task: remind me to {title: do this} {when: every 3 days}")
    (task,) = gofer.tasks()
    assert (task.title, (task.due_date - task.created_at.date()).days) == ("rinse the sprouts", 3)


def test_a_question_about_neglect_gets_a_suggestion(chat):
    add(chat, "oil the hinge")
    assert tell(chat, "list_tasks: have I overlooked anything").intents == ["suggest_task"]
    assert tell(chat, "list_tasks: what tasks do I have").intents == ["list_tasks"]


@pytest.mark.parametrize(
    ("line", "timers"),
    [
        ("{title: tea} timer {when: 4 minutes} and {title: toast} {when: 2}", [("tea", 240), ("toast", 120)]),
        ("timers for {when: 30 and 45 seconds}", [(None, 30), (None, 45)]),
        ("timer for {when: 2 hours} and {when: 5 minutes}", [(None, 7500)]),
    ],
)
def test_each_length_gets_a_timer(chat, line, timers):
    actions = tell(chat, f"timer.set: {line}").actions
    assert [(action.args.get("label"), action.args["seconds"]) for action in actions] == timers
