import re
from random import Random

import pytest

from gofer.nlu.embedded.network import shipped_network
from tools.registry import FAMILIES
from training.phrasings import load_phrasings
from training.sample import Part
from training.templates import TemplateError, expand, parse


def sentences(source, **lists):
    parsed = {name: [parse(item) for item in items] for name, items in lists.items()}
    return {expand(parse(source), parsed, Random(seed)) for seed in range(50)}


def test_choices_nest_and_may_be_empty():
    assert sentences("go (home|(far|) away|) , now") == {
        (Part(text),) for text in ("go home, now", "go far away, now", "go away, now", "go, now")
    }


def test_a_list_item_may_mark_a_span():
    assert sentences("add <extra>", extra=["{priority=high: urgent}"]) == {
        (Part("add "), Part("urgent", "priority=high"))
    }


def test_a_backslash_makes_a_bracket_literal():
    assert sentences(r"{phone: \(555\) 0100}") == {(Part("(555) 0100", "phone"),)}


@pytest.mark.parametrize(
    ("template", "fault"),
    [
        ("add (this|that", "a ) is missing"),
        ("add this)", "stray )"),
        ("add {colour: red}", "unknown role colour"),
        ("add {priority=huge: big}", "unknown role priority=huge"),
        ("add <nothing>", "no list is called nothing"),
        ("add {title: a {tag: b}}", "a span is nested in title"),
    ],
)
def test_a_faulty_template_is_reported_with_its_file(tmp_path, template, fault):
    path = tmp_path / "phrasings.yaml"
    path.write_text(f"phrasings: [{{intent: add_task, say: ['{template}']}}]")
    with pytest.raises(TemplateError, match=re.escape(f"{path}: '{template}': {fault}")):
        load_phrasings([path])


def test_an_unquoted_yes_is_refused(tmp_path):
    path = tmp_path / "phrasings.yaml"
    path.write_text("phrasings: [{intent: other, say: [yes]}]")
    with pytest.raises(TemplateError, match="valid string"):
        load_phrasings([path])


def test_the_shipped_weights_know_every_intent_that_has_phrasings_and_no_examples(shipped_phrasings):
    phrasings, _ = shipped_phrasings
    by_examples = {tool.name for family in FAMILIES for tool in family.TOOLS if tool.examples}
    assert {phrasing.intent for phrasing in phrasings} <= {*shipped_network().labels.intents, *by_examples}
