import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command

from gofer.actions.tool import Tool
from gofer.services import open_services
from gofer.settings import Settings, load_settings
from graph.build import build
from tests.support.scenes import MAIL, recipients
from tools.registry import FAMILIES, load_tools

THREAD = {"configurable": {"thread_id": "thread"}}
ASK = {"request": {"tool": "send_email", "args": MAIL}}


@pytest.fixture
def graph(mailbox):
    """The graph with no Assistant around it, as Studio runs it."""
    settings = load_settings(smtp_url=mailbox.url, email_from="me@example.com")
    services = open_services(settings, load_tools(settings))
    yield build(lambda: services).compile(InMemorySaver())
    services.database.close()


def visited(graph, start):
    return [name for update in graph.stream(start, THREAD, stream_mode="updates") for name in update]


def test_the_nodes_keep_the_names_that_paused_threads_resume_at():
    assert set(build(lambda: None).nodes) == {
        "understand", "recall", "plan", "approval", "execute", "reflect", "writeback",
    }  # fmt: skip


def test_even_a_read_passes_the_gate_and_is_reflected_on(graph):
    path = visited(graph, {"request": {"tool": "list_tasks"}})
    assert path == ["understand", "recall", "plan", "approval", "execute", "reflect", "writeback"]


def test_a_gated_step_is_written_back_and_then_waits_in_an_interrupt(graph, mailbox):
    assert visited(graph, ASK)[-3:] == ["approval", "writeback", "__interrupt__"]
    assert graph.get_state(THREAD).next == ("approval",)
    graph.invoke(Command(resume={"decision": "approve"}), THREAD)
    assert len(mailbox.mails) == 1


def test_a_step_runs_with_the_approved_arguments_whatever_the_state_says(graph, mailbox):
    graph.invoke(ASK, THREAD)
    work = graph.invoke(Command(resume={"decision": "approve"}), THREAD, interrupt_before=["execute"])["work"]
    work["step"]["args"]["to"] = ["bob@example.com"]
    graph.invoke(Command(update={"work": work}), THREAD)
    assert recipients(mailbox) == [["ann@example.com"]]


def test_a_state_edited_to_look_approved_sends_nothing(graph, mailbox):
    work = graph.invoke({"request": {"tool": "list_tasks"}}, THREAD, interrupt_before=["execute"])["work"]
    work["step"] |= {"tool": "send_email", "args": MAIL, "approval": "made-up"}
    turn = graph.invoke(Command(update={"work": work}), THREAD)["turn"]
    assert ([action["status"] for action in turn["actions"]], mailbox.mails) == (["failed"], [])


@pytest.mark.parametrize("tool", [tool for family in FAMILIES for tool in family.TOOLS], ids=lambda tool: tool.name)
def test_every_tool_declares_its_schemas_its_settings_and_its_undo(tool):
    assert tool.input.model_json_schema()["additionalProperties"] is False
    assert tool.output.model_json_schema().keys() & {"properties", "items"}
    assert type(tool).__doc__
    assert set(tool.needs) <= set(Settings.model_fields)
    assert not tool.reversible or type(tool).undo is not Tool.undo
