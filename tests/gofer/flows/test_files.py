"""Broken and edited files, and the published schema."""

import json

import jsonschema
import pytest
import yaml

from tests.gofer.flows.scenes import EXAMPLES, ROOT, SAMPLES, talk, teach, write
from tests.support.scenes import MAIL

SLOTS = "{cups: {type: integer}, day: {type: date, prompt: 'Which day?'}}"
QUESTIONS = "{step: cups, type: collect, slot: cups}, {step: day, type: collect, slot: day}"
SCHEMA = json.loads((ROOT / "docs" / "flow.schema.json").read_text())


def test_broken_files_stop_neither_the_assistant_nor_the_other_flows(home, chat):
    aliases = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
    broken = ["", "flows: [", "- 1", "flows: {1: 2}", "flows: {x: }", "&a [*a]", "- " * 5000, "#" * 300_000, aliases]
    for number, text in enumerate([*broken, b"\xff\x00\xfe", "x: !!python/name:os.getcwd", "? [a]\n: b", "1: 2"]):
        write(home, text, f"{number}.yaml")
    teach(home, "[{step: s, type: say, message: Splash.}]")
    assert chat("water the plants").response == "Splash."
    assert chat("add buy milk").intents == ["add_task"]


def test_an_edited_flow_resumes_with_its_answers(home, chat):
    teach(home, f"[{QUESTIONS}]", SLOTS)
    talk(chat, "water the plants / 2")
    teach(home, f"[{QUESTIONS}, {{step: s, type: say, message: 'Pouring {{cups}}.'}}]", SLOTS)
    response = chat("Friday").response
    assert "edited meanwhile" in response
    assert "Pouring 2." in response


def test_an_answer_that_no_longer_fits_is_asked_for_again(home, chat):
    teach(home, f"[{QUESTIONS}]", SLOTS)
    talk(chat, "water the plants / 9")
    teach(home, f"[{QUESTIONS}]", SLOTS.replace("integer", "date, prompt: 'Since when?'"))
    assert "Since when?" in chat("Friday").response


@pytest.mark.parametrize("edit", ["flows: [", "flows: {}"])
def test_a_flow_that_is_gone_is_dropped_with_a_word(home, chat, edit):
    teach(home, f"[{QUESTIONS}]", SLOTS)
    talk(chat, "water the plants / 2")
    write(home, edit)
    turn = chat("Friday")
    assert "'water' was changed or removed" in turn.response
    assert "Which day?" not in turn.response


def test_a_yes_to_the_old_wording_does_not_answer_the_new(home, chat, gofer):
    process = (
        "[{step: c, type: confirm, message: 'Add %s?'}, {step: a, type: action, call: add_task, args: {title: x}}]"
    )
    teach(home, process % "one")
    chat("water the plants")
    teach(home, process % "another")
    assert "Add another?" in chat("yes").response
    assert not gofer.tasks()


def test_an_edit_under_an_approval_request_sends_nothing(home, chat, mailbox):
    step = {"step": "mail", "type": "action", "call": "send_email", "args": MAIL}
    teach(home, json.dumps([step]))
    assert chat("water the plants").status == "needs_approval"
    teach(home, json.dumps([step | {"args": MAIL | {"body": "Something else."}}]))
    assert "changed or removed" in chat("yes").response
    assert not mailbox.mails


def test_the_schema_accepts_every_example_and_refuses_an_unknown_step_type():
    for path in (*EXAMPLES, *SAMPLES):
        jsonschema.validate(yaml.safe_load(path.read_text()), SCHEMA)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(yaml.safe_load(EXAMPLES[0].read_text().replace("collect", "gather")), SCHEMA)
