"""Words that the tagger cut apart or passed over are not lost."""

import pytest

from gofer.nlu.embedded.framing import unknown_runs, with_whole_titles
from gofer.nlu.embedded.words import split_words
from gofer.nlu.parse import Span
from tests.support.labelled import tell
from tests.support.scenes import add, titles


def spans_in(text, **roles):
    return [Span(role, words, start=text.index(words)) for role, words in roles.items()]


@pytest.mark.parametrize(
    ("text", "intent", "marked", "whole"),
    [
        ("onboarding call at 3", "calendar.create_event", "call", "onboarding call"),
        ("i need to get the gutters unblocked at 3", "add_task", "get the gutters", "get the gutters unblocked"),
        ("please schedule lunch at 3", "calendar.create_event", "lunch", "lunch"),
        ("shedule lunch at 3", "calendar.create_event", "lunch", "lunch"),
        ("scrawl milk at 3", "add_task", "milk", "milk"),
        ("remind me to vote tuesday no wait at 3", "add_task", "vote", "vote"),
    ],
)
def test_a_title_takes_in_the_words_beside_it_that_frame_no_request(text, intent, marked, whole):
    spans = with_whole_titles(text, split_words(text), spans_in(text, title=marked, when="at 3"), intent)
    assert spans[0].text == whole


def test_a_name_that_is_in_no_span_is_left_over_and_chat_is_not():
    text = "ugh exhausted, remind Ignatius to sweep up"
    assert unknown_runs(text, split_words(text), spans_in(text, title="sweep up")) == ["Ignatius"]


def test_what_else_is_told_of_a_contact_is_remembered_with_their_name(chat, gofer):
    chat("Ilse is my vet, 555-201-7788, she is closed on Mondays")
    assert [person.name for person in gofer.people()] == ["Ilse"]
    assert any(memory.content.startswith("Ilse is closed on Mondays") for memory in gofer.memories())


def test_two_parts_of_an_events_title_keep_what_lies_between(chat, gofer, clock):
    tell(chat, "calendar.create_event: {title: the Okoros} are over for {title: supper} {when: today at 6pm}")
    assert [event.title for event in gofer.agenda().events] == ["the Okoros are over for supper"]


def test_a_report_with_a_reservation_completes_nothing(chat, gofer):
    add(chat, "tile the porch")
    tell(chat, "log.add: {target: spent an hour} on {target: tiling the porch}, not done though")
    assert [task.status for task in gofer.tasks()] == ["pending"]
    assert [entry.text for entry in gofer.log()] == ["spent an hour on tiling the porch (not done though)"]


def test_a_quantifier_belongs_to_the_name_after_it(chat):
    add(chat, "pay gas bill", "pay water bill", "mop", "dust")
    chat("show my tasks")
    turn = tell(chat, "delete_task: delete {target: both of those} silly {target: bills}")
    assert turn.approval.args["task_ids"] == [1, 2]


def test_a_list_has_one_name(chat, gofer):
    tell(chat, "add_task: start a list of {tag: jobs} for {tag: Ken}: {title: gate}")
    assert [task.tags for task in gofer.tasks()] == [["jobs for ken"]]


@pytest.mark.parametrize(("said", "left"), [("only the leeks", ["tea", "rice"]), ("delete tea", ["leeks", "rice"])])
def test_naming_some_of_the_items_on_a_card_takes_its_place(chat, gofer, said, left):
    add(chat, "leeks", "tea", "rice")
    chat("show my tasks")
    assert chat("delete them all").approval
    chat(said)
    assert (titles(gofer), gofer.approvals()) == (left, [])


def test_groceries_go_on_the_shopping_list_and_chores_do_not(chat, gofer):
    tell(chat, "add_task: i must {title: mow the lawn} and {title: ring the bank}")
    tell(chat, "add_task: we ran out of {title: butter} and {title: onions}")
    assert [task.tags for task in gofer.tasks()] == [[], [], ["shopping"], ["shopping"]]


def test_a_day_that_is_none_of_the_options_never_picks_the_whole_series(chat, gofer):
    chat.call("calendar.create_event", title="shift", start="2027-01-14T07:00", recurrence="FREQ=WEEKLY;BYDAY=TH,SU")
    assert tell(chat, "calendar.update_event: move the {target: shift} {when: to 8am}").choices
    tell(chat, "[which] answer: neither, {was: sunday}")
    days = [gofer.now().date().replace(day=day) for day in (14, 17)]
    assert [gofer.agenda(day).events[0].start.hour for day in days] == [7, 8]


def test_a_short_word_does_not_delete_a_longer_one(chat, gofer):
    add(chat, "post the card")
    tell(chat, "delete_task: delete the {target: car} task")
    assert titles(gofer) == ["post the card"]


def test_a_refusal_with_a_reason_turns_down_an_offer(chat):
    assert "Would you like" in chat("delete the gazebo task").response
    assert tell(chat, "other: nope, wouldn't know where to look").response == "Okay."


def test_changing_an_event_withdraws_the_request_to_cancel_it(chat, gofer):
    chat.call("calendar.create_event", title="squash", start="2027-01-14T18:00")
    assert tell(chat, "calendar.delete_event: cancel {target: squash}").approval
    turn = tell(chat, "[approval] calendar.update_event: move {target: squash} {when: to Friday}")
    assert (turn.status, gofer.approvals()) == ("done", [])


def test_a_new_title_in_two_spans_is_kept_whole(chat, gofer):
    add(chat, "post")
    tell(chat, "update_task: rename {target: post} to {title: send the deeds} to {title: Olu}")
    assert titles(gofer) == ["send the deeds to Olu"]


@pytest.mark.parametrize(
    ("said", "body"),
    [
        ("change {target: at noon} to {value: at one}", "I can come at one on foot"),
        ("say {value: by car on foot} not {old: at noon}", "I can come by car on foot"),
        ("cc {cc: bo@example.com} so he knows {body: the plan}", "I can come at noon on foot"),
    ],
)
def test_a_change_at_a_card_edits_only_what_it_names(chat, said, body):
    tell(chat, "send_email: email {person: al@example.com} that {body: I can come at noon on foot}")
    assert tell(chat, f"[approval] correct: {said}").approval.args["body"] == body


def test_chat_beside_a_list_is_no_task_to_look_for(chat):
    tell(chat, "add_task: add {title: nails} and {title: glue} to the {tag: shed} list")
    turn = tell(chat, "delete_task: {target: Wickes} delivered it all, so clear the {tag: shed} list")
    assert turn.approval.args["task_ids"] == [1, 2]


def test_a_number_in_a_title_is_not_one_more_hour(chat, gofer):
    tell(chat, "add_task: remind me to {title: chew two} {when: at 9am and 9pm for the next three days}")
    assert titles(gofer) == ["chew two"]
    assert "BYHOUR=9,21" in gofer.tasks()[0].recurrence


def test_the_last_two_of_several_deeds_are_parted(chat, gofer):
    tell(chat, "add_task: i must {title: mop}, {title: ring the bank and get the van taxed}")
    assert titles(gofer) == ["mop", "ring the bank", "get the van taxed"]


@pytest.mark.parametrize(
    ("said", "hours"),
    [
        ("shove {target: it} back {when: two hours}", (20, 21)),
        ("bring {target: it} {when: forward an hour}", (17, 18)),
        ("make {target: it} {when: two hours}", (18, 20)),
    ],
)
def test_a_length_with_a_direction_moves_an_event(chat, gofer, said, hours):
    chat.call("calendar.create_event", title="squash", start="2027-01-13T18:00")
    tell(chat, f"correct: {said}")
    assert [(event.start.hour, event.end.hour) for event in gofer.agenda().events] == [hours]


@pytest.mark.parametrize(
    ("asked", "shows_chores"), [("at the corner shop, what should I get?", False), ("what must I still do?", True)]
)
def test_a_question_from_a_shop_is_about_the_shopping_list(chat, asked, shows_chores):
    add(chat, "hoover")
    chat.call("add_task", title="rice", tags=["shopping"])
    reply = tell(chat, f"list_tasks: {asked}").response
    assert ("rice" in reply, "hoover" in reply) == (True, shows_chores)


def test_an_opening_report_of_an_open_task_is_not_dropped(chat, gofer):
    add(chat, "post the parcel")
    tell(chat, "add_task: posted the parcel. remind me to {title: buy tape}")
    assert [task.status for task in gofer.tasks()] == ["completed", "pending"]


def test_a_new_name_that_was_cut_in_two_is_one(chat, gofer):
    chat.call("add_task", title="chase")
    tell(chat, "update_task: rename {target: it} to {title: chase the council re} {title: parking permit}")
    assert [task.title for task in gofer.tasks()] == ["chase the council re parking permit"]


def test_a_corrected_name_keeps_the_words_between_its_two_parts(chat, gofer):
    tell(chat, "add_task: add {title: chase}")
    tell(chat, "correct: make it {title: chase the bank} regarding {title: the lost card}")
    assert [task.title for task in gofer.tasks()] == ["chase the bank regarding the lost card"]
