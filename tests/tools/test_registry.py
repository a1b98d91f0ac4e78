import pytest

from gofer.nlu.similarity import Similarity
from gofer.settings import load_settings
from tests.conftest import Chat
from tests.gofer.flows.scenes import talk
from tests.support.plugins import EXAMPLE, install
from tests.support.scenes import outcomes
from tools.registry import FAMILIES, load_tools


def test_every_built_in_tool_is_admitted():
    registry = load_tools(load_settings())
    assert [problem for family in registry.families for problem in family.problems] == []
    assert list(registry.values()) == [tool for family in FAMILIES for tool in family.TOOLS]


def test_the_guides_plugin_adds_a_tool_that_asks_for_what_is_missing(open_gofer, tmp_path, monkeypatch):
    install(EXAMPLE, tmp_path, monkeypatch)
    chat = Chat(open_gofer())
    assert chat.call("dice.roll").response == "How many sides?"
    assert 1 <= chat("6").actions[0].result["value"] <= 6


@pytest.mark.parametrize(
    ("script", "sides"),
    [("roll a 20-sided die", 20), ("please throw a die with twelve sides", 12), ("can you toss the dice / 8", 8)],
)
def test_the_guides_plugin_works_in_chat(open_gofer, tmp_path, monkeypatch, script, sides):
    install(EXAMPLE, tmp_path, monkeypatch)
    turn = talk(Chat(open_gofer()), script)
    assert [(action.tool, action.args) for action in turn.actions] == [("dice.roll", {"sides": sides})]


def test_a_plugin_takes_nothing_from_a_built_in_request(open_gofer, tmp_path, monkeypatch):
    install(EXAMPLE, tmp_path, monkeypatch)
    assert open_gofer().chat("remind me to roll the dice").intents == ["add_task"]


FERRY = """
from datetime import date
from typing import Literal

class Crossing(Input):
    port: Annotated[str, Field(examples=["Calais"])]
    day: date
    adults: int = 1
    cars: int = 0
    deck: Literal["upper", "lower"] | None = None
    cabin: bool = False

class Ferry(RollDie):
    name, purpose, input, category = "ferry.book", "book a ferry", Crossing, "external"
    examples = ("book a ferry to {port}", "I want a crossing for {adults} adults")

TOOLS = (Ferry(),)
"""


def test_a_plugins_fields_are_filled_and_corrected_by_their_types(open_gofer, tmp_path, monkeypatch):
    install(EXAMPLE + FERRY, tmp_path, monkeypatch)
    chat = Chat(open_gofer())
    turn = chat("get me a ferry to Dieppe on March 3 with a cabin, upper deck, 2 cars and 4 adults")
    asked = {"port": "Dieppe", "day": "2027-03-03", "adults": 4, "cars": 2, "deck": "upper", "cabin": True}
    assert turn.approval.args == asked
    turn = talk(chat, "make it 3 cars / sorry, I meant Cherbourg, not Dieppe")
    assert turn.approval.args == asked | {"cars": 3, "port": "Cherbourg"}


def test_with_no_examples_to_rank_a_message_is_not_compared_with_any(chat, monkeypatch):
    compared = []
    monkeypatch.setattr(Similarity, "best", lambda self, text, others: compared.append(text))
    assert chat("add buy milk").intents == ["add_task"]
    assert not compared


def test_a_plugin_passes_the_same_gate(open_gofer, tmp_path, monkeypatch):
    install(EXAMPLE.replace('"query"', '"external"'), tmp_path, monkeypatch)
    assert open_gofer().call("dice.roll", {"sides": 6}).status == "needs_approval"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("import absent_library", "No module named 'absent_library'"),
        ("raise SystemExit", "SystemExit"),
        ("", "no attribute 'TOOLS'"),
        (EXAMPLE.replace("(RollDie(),)", "(RollDie,)"), "not an instance"),
        (EXAMPLE.replace('"query"', '"extrenal"'), "valid category"),
        (EXAMPLE + "RollDie.needs = ('dice_key',)", "valid needs"),
        (EXAMPLE.replace("dice.roll", "list_tasks"), "list_tasks is left out"),
        (EXAMPLE.replace("{sides}", "{faces}"), "valid examples"),
        (EXAMPLE.replace("dice.roll", "yes"), "yes is left out"),
    ],
    ids=range(9),
)
def test_a_broken_plugin_is_reported_and_skipped(open_gofer, tmp_path, monkeypatch, caplog, source, complaint):
    install(source, tmp_path, monkeypatch)
    assert outcomes(open_gofer().call("list_tasks")) == ["completed"]
    assert complaint in caplog.text
