import re
from random import Random

import pytest

from gofer.encoder.model import load_encoder
from gofer.nlu.embedded.network import Boundary
from gofer.nlu.parse import ACTS
from training import public, topv2
from training.contexts import join, place_in_context
from training.conversations import conversation_files, load_conversations
from training.examples import IGNORED, derive_labels, example_of
from training.noise import Noise
from training.sample import LINK, UNKNOWN, Part, Sample
from training.templates import TemplateError, expand, parse


@pytest.fixture(scope="module")
def noise(shipped_phrasings):
    return Noise(shipped_phrasings[1], Random(0))


def sample(intent, template, awaiting="nothing"):
    return Sample(expand(parse(template), {}, Random(0)), frozenset({intent}), awaiting)


def test_a_parse_becomes_spans_of_the_original_text():
    parts = topv2.convert(
        "Nudge me to wax Bo's skis at 6:15.",
        "[IN:CREATE_REMINDER Nudge [SL:PERSON_REMINDED me ] to [SL:TODO wax Bo 's skis ] [SL:DATE_TIME at 6 : 15 ] . ]",
    )
    assert "".join(part.text for part in parts) == "Nudge me to wax Bo's skis at 6:15."
    assert [part for part in parts if part.label] == [Part("wax Bo's skis", "title"), Part("at 6:15", "when")]


def test_a_parse_of_other_words_teaches_no_tags():
    assert topv2.convert("wax skis", "[IN:CREATE_REMINDER [SL:TODO oil skates ] ]") == (Part("wax skis", UNKNOWN),)


def test_a_message_goes_by_text_only_if_it_says_so():
    row = {"source": "clinc150", "label": "text", "expect": ["telephony.send_text", "send_email"]}
    found = public.utterances([row | {"text": "sms Bo a hello"}, row | {"text": "pass Bo a hello"}])["text"]
    assert [each.intents for each in found] == [{"telephony.send_text"}, {"send_email"}]


def test_words_that_could_be_a_title_are_never_a_request_where_one_is_awaited(noise):
    call = sample("telephony.place_call", "call {person: Bo}")
    placed = [place_in_context(call, noise) for _ in range(300)]
    assert {each.awaiting for each in placed if each.text == call.text} == {"nothing", "approval"}


def test_words_that_could_go_on_with_a_body_are_never_joined_to_it(noise):
    mail = sample("send_email", "email {person: Bo} that {body: I am late}")
    assert not any(join([mail, sample("telephony.place_call", "call {person: Al}")], noise) for _ in range(50))
    assert join([mail, sample("list_tasks", "show my tasks")], noise)


def test_targets_mark_spans_and_where_a_request_starts():
    add = sample("add_task", "add {title: wax skis}")
    joined = Sample((*add.parts, Part(" and ", LINK), Part("list", UNKNOWN)), frozenset())
    example = example_of(joined, derive_labels([add]), load_encoder())
    words = [place for place, boundary in enumerate(example.boundaries) if boundary != IGNORED]
    assert [example.tags[place] for place in words] == [0, 1, 2, 0, IGNORED]
    assert [example.boundaries[place] for place in words] == [*[Boundary.WITHIN] * 3, Boundary.LINK, Boundary.START]


def test_only_a_yes_is_consent():
    samples = [sample("yes", "yes", "approval"), sample("correct", "yes but to {person: Bo}", "approval")]
    assert [example_of(each, derive_labels(samples), load_encoder()).consent for each in samples] == [1, 0]


def test_noise_keeps_every_span(noise):
    add = sample("add_task", "add {title: wax the skis} {when: on Friday}, it's {priority=high: urgent}")
    for _ in range(200):
        noisy = noise.type_out(noise.add_manners(add))
        assert [part.label for part in noisy.parts if part.is_span] == ["title", "when", "priority=high"]


def test_a_reminder_request_is_reworded_as_one_about_an_event():
    reworded = public.as_event_request(sample("delete_task", "drop a reminder for {target: skiing}"), Random(0))
    assert reworded.intents == {"calendar.delete_event"}
    assert re.fullmatch("drop (an event|an appointment|a meeting|a calendar event) for skiing", reworded.text)
    assert Part("skiing", "target") in reworded.parts
    assert not public.as_event_request(sample("add_task", "remind me to {title: ski}"), Random(0))


def test_one_label_for_tasks_and_events_is_narrowed_by_the_words():
    row = {"source": "hwu64", "label": "calendar_set", "expect": None}
    texts = ("put skiing on my calendar", "remind me to ski", "skiing at 5")
    found = public.utterances([row | {"text": text} for text in texts])["calendar_set"]
    assert [sorted(each.intents) for each in found] == [
        ["calendar.create_event"],
        ["add_task"],
        ["add_task", "calendar.create_event"],
    ]


def test_a_forbidden_command_is_a_refusal_unless_the_negation_asks_for_something(noise):
    forbidden = noise.forbid(sample("delete_task", "delete {target: wax skis}"))
    assert forbidden.intents == {"no"}
    assert not any(part.is_span for part in forbidden.parts)
    assert not noise.forbid(sample("memory.forget", "forget {target: my ski size}"))


def test_a_message_is_told_the_tool_that_its_conversation_last_named(tmp_path):
    path = tmp_path / "talk.txt"
    path.write_text("add_task: add {title: rice}\nthanks: ta\n[value] answer: {value: 4}\n\nhelp: help\n")
    assert [(one.awaiting, one.topic) for one in load_conversations([path])] == [
        ("nothing", ""),
        ("nothing", "add_task"),
        ("value", "add_task"),
        ("nothing", ""),
    ]


def test_a_wrong_label_is_reported_with_its_line(tmp_path):
    (path := tmp_path / "talk.txt").write_text("help: help\nadd_task: add {colour: red}\n")
    with pytest.raises(TemplateError, match="line 2: there is no role called colour"):
        load_conversations([path])


def test_every_labelled_conversation_names_only_tools_and_acts(gofer):
    named = {intent for sample in load_conversations(conversation_files()) for intent in sample.intents}
    assert named <= {*ACTS, *(tool.name for tool in gofer.tools())}
