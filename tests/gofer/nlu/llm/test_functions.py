import re
from types import SimpleNamespace

import pytest

from gofer.nlu.llm.functions import Functions
from gofer.settings import Settings
from tests.support.plugins import EXAMPLE, install
from tests.support.scripted_model import calls, says
from tools.mcp import McpTool
from tools.mcp.tool_list import ToolDescription
from tools.registry import Registry

ASK = "sort this out for me"


@pytest.fixture
def settings(home):
    return Settings(home=home)


def mcp_tool(server, name, schema=None):
    offered = ToolDescription(name=name, description="", input_schema=schema or {"type": "object"})
    tool = McpTool(SimpleNamespace(name=server, config=SimpleNamespace(read_only=[])), offered)
    tool.third_party = True
    return tool


def parameters(handlers, settings):
    offered = Functions(handlers).offered(settings, handlers)
    return {one["function"]["name"]: one["function"]["parameters"] for one in offered}


def test_every_name_is_one_that_openai_allows_and_no_two_are_the_same(settings):
    pairs = [("add", "task"), ("more", "tools"), ("a", "b.c"), ("a", "b/c"), ("größe", "x"), ("a", "y" * 90 + "1")]
    added = [mcp_tool(*pair) for pair in [*pairs, ("a", "y" * 90 + "2")]]
    functions = Functions({**Registry(settings), **{tool.name: tool for tool in added}})
    assert all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in functions)
    assert [functions[functions.names[tool.name]] for tool in added] == added
    assert (functions["add_task"].name, "more_tools" in functions) == ("add_task", False)


def test_a_servers_schema_keeps_every_field_however_odd(settings):
    fields = {"type": {"type": "string"}, "when": {"$ref": "#/nowhere"}, "ids": {"type": ["array", "null"]}, "on": True}
    tool = mcp_tool("a", "b", {"type": "object", "properties": fields, "required": ["unlisted"]})
    shown = parameters({tool.name: tool}, settings)["a_b"]["properties"]
    assert (shown.keys(), shown["ids"]["items"]) == ({*fields, "unlisted"}, {})


def test_no_built_in_tool_requires_a_field_that_is_hidden(settings):
    for name, schema in parameters(Registry(settings), settings).items():
        assert all(schema["properties"][field] for field in schema["required"]), name


def test_a_change_that_is_not_set_up_is_offered_and_says_what_it_needs(with_model, model):
    model.expect(calls(("send_email", {"to": ["ann@example.com"], "body": "Hello"})), says(""))
    turn = with_model(smtp_url="").chat("search the web for a greeting and mail it to ann@example.com")
    assert ("send_email" in model.calls[0].functions, "search_web" in model.calls[0].functions) == (True, False)
    assert "GOFER_SMTP_URL" in turn.response


def test_a_plug_ins_tool_is_asked_for_and_called(with_model, model, tmp_path, monkeypatch):
    install(EXAMPLE, tmp_path, monkeypatch)
    model.expect(calls(("more_tools", {"names": ["dice_roll"]})), calls(("dice_roll", {"sides": 6})), says("Lucky."))
    turn = with_model().chat(ASK)
    assert "dice_roll" in model.calls[1].functions
    assert [(action.tool, action.status) for action in turn.actions] == [("dice.roll", "completed")]
