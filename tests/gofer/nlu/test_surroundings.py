"""What the words around a span, and the spans beside it, say about it."""

from datetime import date

import pytest

from tests.support.labelled import tell
from tests.support.web_service import marked, read_as


def events(gofer):
    return gofer.events(date(2027, 1, 1), date(2027, 4, 1))


@pytest.mark.parametrize(
    ("said", "title", "place"),
    [
        ("{title: Her} {title: eye test} {when: Friday at 2}", "eye test", None),
        ("{title: meet} Al for {title: brunch} {when: Friday at 2}", "meet Al for brunch", None),
        ("{title: the florist on} {location: Mill Lane} {when: Friday at 2}", "the florist", "Mill Lane"),
        ("{title: drive to the} {location: coast} {when: Friday at 2}", "drive to the coast", "coast"),
        ("I must {title: get fitter}. Book {title: boxing} {when: Friday at 2}", "boxing", None),
        ("{title: call} with {person: Bo} from {location: Acme} {when: Friday at 2}", "call with Bo", None),
    ],
)
def test_an_event_gets_a_title_and_a_place_that_make_sense(chat, gofer, monkeypatch, said, title, place):
    read_as(chat, monkeypatch, marked(f"calendar.create_event: {said}"))
    assert [(event.title, event.location) for event in events(gofer)] == [(title, place)]


def test_a_second_hour_after_to_is_the_end(chat, gofer, monkeypatch):
    said = "calendar.create_event: {title: fair} {when: at 1 pm on Friday} and it carries on {when: to 4 pm}"
    read_as(chat, monkeypatch, marked(said))
    assert [(event.start.hour, event.end.hour) for event in events(gofer)] == [(13, 16)]


def test_a_series_that_is_given_an_end_keeps_its_days_and_its_length(chat, gofer, monkeypatch):
    rule = "FREQ=WEEKLY;BYDAY=MO,FR;COUNT=2"
    chat.call("calendar.create_event", title="judo", start="2027-01-15T17:00", recurrence=rule)
    read_as(chat, monkeypatch, marked("calendar.update_event: {target: judo} {when: every week} {until: to Jan 26}"))
    assert [(one.start.day, one.end.day) for one in events(gofer)] == [(15, 15), (18, 18), (22, 22), (25, 25)]


@pytest.mark.parametrize(
    "said", ["the {target: vet} {was: on Friday} {when: to 4}", "{target: vet} {when: Friday at 4}"]
)
def test_the_only_event_of_the_day_is_offered_when_none_has_the_words(chat, gofer, monkeypatch, said):
    chat.call("calendar.create_event", title="Rex's jabs", start="2027-01-15T14:00")
    assert read_as(chat, monkeypatch, marked(f"calendar.update_event: move {said}")).status == "needs_input"
    read_as(chat, monkeypatch, marked("yes: yes"))
    assert [event.start.hour for event in events(gofer)] == [16]


@pytest.mark.parametrize("said", ["is {when: 8 Mar a Friday}"])
def test_a_weekday_can_be_checked(chat, monkeypatch, said):
    assert "Monday 8 March" in read_as(chat, monkeypatch, marked(f"time.date: {said}")).response


@pytest.mark.parametrize(
    ("said", "saved"),
    [
        ("{person: Al} is {email: al@example.com}, {person: Di} {email: di@example.com}", {"Al": None, "Di": None}),
        ("my {relation: cousins} are {person: Al} and {person: Di}", {"Al": "cousin", "Di": "cousin"}),
        ("{person: His} {relation: sister} {person: Di} was born {yearly: 2 May}", {"Di": None}),
    ],
)
def test_each_person_named_is_saved(chat, gofer, monkeypatch, said, saved):
    read_as(chat, monkeypatch, marked(f"people.save: {said}"))
    assert {person.name: person.relation for person in gofer.people()} == saved


def test_a_new_number_for_the_only_one_of_that_name_needs_no_question(chat, gofer, monkeypatch):
    chat.call("people.save", name="Al Roy", phone="+16175550101")
    read_as(chat, monkeypatch, marked("people.save: {person: Al} {phone: +16175550102}"))
    assert [(person.name, person.phone) for person in gofer.people()] == [("Al Roy", "+16175550102")]


@pytest.mark.parametrize(
    ("said", "body", "subject"),
    [
        ("ask if {body: she is free}", "are you free?", "Are you free?"),
        ("tell her {body: the key is with her}", "the key is with you", "The key is with you"),
        ("ask if {body: he's in}", "are you in?", "Are you in?"),
        ("tell him {body: he dropped his hat}", "you dropped your hat", "You dropped your hat"),
        ("tell her {body: I gave her lunch}", "I gave her lunch", "I gave her lunch"),
        ("tell her {body: Jo has the key with her}", "Jo has the key with her", "Jo has the key with her"),
        ("say {body: I saw her today}", "I saw her today", "I saw her today"),
        ("say {body: Hi Di, the van is here. Bye}", "Hi Di, the van is here. Bye", "The van is here"),
        (
            "say {body: thanks for the long and lovely lunch, we should do it again before the spring}",
            "thanks for the long and lovely lunch, we should do it again before the spring",
            "Thanks for the long and lovely lunch",
        ),
    ],
)
def test_a_mail_speaks_to_its_reader_under_a_short_subject(chat, monkeypatch, said, body, subject):
    args = read_as(chat, monkeypatch, marked(f"send_email: mail {{person: di@example.com}} and {said}")).approval.args
    assert (args["body"], args["subject"]) == (body, subject)


@pytest.mark.parametrize(
    "line",
    [
        "complete_task: {target: the drops}. mark {target: that} done",
        "complete_task: {target: drops}, I did {target: it}",
    ],
)
def test_a_pronoun_after_a_name_is_no_second_thing(gofer, chat, line):
    chat.call("add_task", title="drops", recurrence="daily")
    assert len(tell(chat, line).actions) == 1


def test_what_a_report_goes_on_to_tell_is_logged_with_it(chat):
    assert (
        "the front tyre is nearly bald"
        in tell(chat, "log.add: {target: washed the van}, the front tyre is nearly bald").response
    )


def test_a_thing_that_was_not_got_stays_open_and_the_rest_is_ticked_off(gofer, chat):
    tell(chat, "add_task: add {title: leeks}, {title: rice} and {title: tahini} to {tag: shopping}")
    tell(chat, "log.add: {target: got leeks} and {target: rice}, no {except: tahini} anywhere")
    assert [task.title for task in gofer.tasks() if task.status == "pending"] == ["tahini"]


def test_two_tags_in_one_span_are_two(gofer, chat):
    tell(chat, "add_task: {title: quote for the porch} #{tag: work @urgent}")
    assert gofer.tasks()[0].tags == ["work", "urgent"]


def test_a_repeating_task_is_not_added_twice(gofer, chat):
    for _ in range(2):
        turn = tell(chat, "add_task: remind me to {title: feed the fish} {when: every day at 7pm}")
    assert (len(gofer.tasks()), "already" in turn.response) == (1, True)


def test_an_hour_for_the_next_days_repeats_on_each(gofer, chat):
    tell(chat, "add_task: {title: ear drops} {when: at 9pm for the next 4 days}")
    assert gofer.tasks()[0].recurrence.startswith("FREQ=DAILY;UNTIL=20270116")


def test_an_address_among_the_words_for_someone_is_the_recipient(chat):
    turn = tell(chat, "send_email: mail {person: our plumber joe@example.com} that {body: it leaks}")
    assert turn.approval.args["to"] == ["joe@example.com"]


def test_an_event_starts_at_the_first_hour_named(chat):
    line = "calendar.create_event: the {title: play} is {when: Friday 7:30pm}, and the cast must be in {when: by 6}"
    assert "7:30 pm to 8:30 pm" in tell(chat, line).response


@pytest.mark.parametrize(
    "line",
    [
        "delete_task: empty my {tag: packing} list, I have it all in the case",
        "log.add: record that {fact: the meter read 4410}",
    ],
)
def test_an_unmarked_pronoun_is_no_target_beside_what_is_named(gofer, chat, line):
    chat.call("add_task", title="ring the bank")
    tell(chat, line)
    assert [(task.title, task.status) for task in gofer.tasks()] == [("ring the bank", "pending")]


def test_a_number_before_a_comma_stays_in_the_title(gofer, chat):
    tell(chat, "add_task: {title: read unit 4}, due {when: Feb 2}")
    assert [(task.title, task.due_time) for task in gofer.tasks()] == [("read unit 4", None)]


def test_a_target_of_a_new_event_is_its_title(gofer, chat):
    tell(chat, "calendar.create_event: get the {target: recital} into my diary {when: Friday at 5}")
    assert [event.title for event in events(gofer)] == ["recital"]


def test_a_second_note_of_a_message_names_whom_the_first_is_about(chat):
    line = "memory.store+memory.store: note that {fact: Nils works nights}{+: .} {fact: hes allergic to nuts}"
    assert "Nils's allergic to nuts" in tell(chat, line).response
