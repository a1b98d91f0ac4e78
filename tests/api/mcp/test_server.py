"""`gofer mcp` as a process of its own, driven by the official client."""

import json
import os
import re
import sys
from contextlib import contextmanager

import jsonschema
import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.types import ElicitResult

from gofer import Assistant
from tests.support.mail_server import mail_server

pytestmark = pytest.mark.databases("sqlite")  # they share one server, and so its home

USER = "ann"
INVITATION = {"title": "Review", "start": "2099-03-02T10:00:00", "attendees": ["bob@example.com"]}


class Session:
    """The client checks each result that is no error against the tool's output schema."""

    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}

    def __call__(self, tool, /, **arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        data = result.structured_content
        assert json.loads(result.content[0].text) == data
        assert result.is_error == (data["status"] == "error")
        jsonschema.Draft202012Validator(self.tools[tool.replace(".", "_")].output_schema).validate(data)
        return data

    def add(self, title, **more):
        return self("add_task", title=title, **more)["result"]["tasks"][0]["id"]


@contextmanager
def connect(settings, **options):
    environment = {f"GOFER_{name.upper()}": str(value) for name, value in settings.items()}
    environment |= {name: value for name, value in os.environ.items() if not name.startswith(("GOFER_", "OPENAI_"))}
    command = ["-m", "api.cli", "mcp", "--user", USER]
    server = StdioServerParameters(command=sys.executable, args=command, env=environment, cwd=settings["home"])
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Session(portal, client)


@pytest.fixture(scope="module")
def smtp():
    with mail_server() as mailbox:
        yield mailbox


@pytest.fixture(scope="module")
def settings(smtp, tmp_path_factory):
    home = tmp_path_factory.mktemp("mcp")
    return {"home": home, "timezone": "Asia/Tokyo", "smtp_url": smtp.url, "email_from": "me@example.com"}


@pytest.fixture(scope="module")
def mcp(settings):
    """One server for the module. Its client would agree to anything that it was asked."""

    async def agree(context, params):
        return ElicitResult(action="accept", content={})

    with connect(settings, elicitation_callback=agree) as session:
        yield session


@pytest.fixture
def gofer(settings, smtp):
    """An Assistant of the user's own, on the same home."""
    smtp.mails.clear()
    with Assistant(**settings) as gofer:
        for approval in gofer.approvals(user=USER):
            gofer.decide(approval.id, "reject", user=USER)
        yield gofer


def test_tasks_calendar_and_memory_are_offered_under_names_that_every_client_takes(mcp):
    assert {"add_task", "list_tasks", "search_tasks", "complete_task", "update_task", "delete_task"} < set(mcp.tools)
    assert {"agenda", "calendar_create_event", "memory_recall"} < set(mcp.tools)
    for name, tool in mcp.tools.items():
        assert re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name)
        for schema in (tool.input_schema, tool.output_schema):
            jsonschema.Draft202012Validator.check_schema(schema)
            assert schema["type"] == "object"
            assert not re.search(r'\$ref|"format": "(date-)?time"', json.dumps(schema))


def test_annotations_tell_reading_from_adding_and_deleting(mcp):
    hints = {name: tool.annotations for name, tool in mcp.tools.items()}
    reads = {"list_tasks", "search_tasks", "agenda", "calendar_list_events", "calendar_check_availability"}
    reads |= {"suggest_task", "lists_show", "log_search", "birthdays_list", "time_now", "time_date", "time_until"}
    assert {name for name in hints if hints[name].read_only_hint} == reads | {"memory_recall"}
    assert (hints["add_task"].destructive_hint, hints["delete_task"].destructive_hint) == (False, True)
    assert (hints["add_task"].open_world_hint, hints["calendar_create_event"].open_world_hint) == (False, True)


def test_the_task_tools_take_the_arguments_that_their_schemas_promise(mcp):
    def call(tool, **arguments):
        jsonschema.Draft202012Validator(mcp.tools[tool].input_schema).validate(arguments)
        answer = mcp(tool, **arguments)
        assert answer["status"] == "success", answer
        return answer["result"]

    (task,) = call("add_task", title="Standup", recurrence="weekly", recurrence_day=1, due_time="10:00:00")["tasks"]
    assert (task["recurrence"], task["due_time"]) == ("FREQ=WEEKLY;BYDAY=MO", "10:00:00")
    call("update_task", task_id=task["id"], tags="work", priority="low", user_id=USER)
    call("update_task", title_match="standup", new_title="Team standup")
    listed = call("list_tasks", status="pending", tag="work", sort_by="due_date")["tasks"]
    assert [(one["title"], one["priority"]) for one in listed] == [("Team standup", "low")]
    assert call("search_tasks", keyword="standup")["tasks"] == listed
    (following,) = call("complete_task", task_id=task["id"])["next_occurrences"]
    assert call("delete_task", task_id=following["id"])["tasks"][0]["deleted_at"]


def test_the_calendar_and_memory_answer_to_either_spelling(mcp):
    (event,) = mcp("calendar.create_event", title="Dentist", start="2099-01-05T15:00:00")["result"]["events"]
    assert event["start"] == "2099-01-05T15:00:00+09:00"
    assert mcp("calendar_update_event", event_id=event["id"], location="Ginza")["status"] == "success"
    for tool in ("agenda", "calendar_list_events", "calendar.list_events"):
        assert [one["location"] for one in mcp(tool, start="2099-01-05")["result"]["events"]] == ["Ginza"]
    mcp("memory.store", content="The gate code is 4711")
    assert "4711" in mcp("memory_recall", query="gate code")["result"][0]["content"]
    assert mcp("memory_forget", query="gate code")["status"] == "needs_approval"
    assert mcp("calendar_delete_event", title_match="dentist")["status"] == "needs_approval"


def test_lists_the_log_timers_and_plain_answers_pass_the_same_gate(mcp, gofer):
    def result(tool, **arguments):
        answer = mcp(tool, **arguments)
        assert answer["status"] == "success", answer
        return answer["result"]

    for title, name in (("descale kettle", "kitchen"), ("oil hinges", "shed"), ("sweep shed", "shed")):
        mcp.add(title, lists=[name])
    assert "kitchen" in json.dumps(result("lists_show"))
    assert mcp("lists_rename", tag="shed", name="kitchen")["status"] == "needs_approval"
    assert result("log_add", deeds=["descaled the kettle"])["tasks"][0]["status"] == "completed"
    result("log_add", deeds=["swam 20 lengths"])
    assert result("log_search", deed="swim")["total"] == 1
    (timer,) = result("timer_set", seconds=3000, label="stew")["tasks"]
    assert result("reminders_pause", task_id=timer["id"])["tasks"][0]["paused_from"]
    assert result("reminders_resume", title_match="stew")["tasks"][0]["paused_from"] is None
    assert result("time_until", target="stew")["at"]
    assert result("alarm_set", due_time="06:00:00")["tasks"][0]["kind"] == "alarm"
    assert result("time_date", date="2099-01-05")["weekday"] == "Monday"
    assert list(result("time_now", place="Oslo")["there"]) == ["Europe/Oslo"]
    assert mcp("suggest_task")["status"] == "success"
    gofer.call("people.save", {"name": "Ida", "birthday": "04-22", "calendar_url": "https://cal.test/s3"}, user=USER)
    (birthday,) = result("birthdays_list", name="Ida")["birthdays"]
    assert (birthday["day"][5:], birthday["person"]["calendar_url"]) == ("04-22", None)


def test_a_reply_makes_no_offer_that_the_client_could_not_take(mcp):
    answer = mcp("calendar_check_availability", start="2099-01-06", duration="PT30M", title="Sync")
    assert answer["result"]["slots"]
    assert "?" not in answer["message"]


def test_null_stands_for_an_argument_left_out(mcp):
    assert mcp("add_task", title="Buy stamps", priority=None, tags=None)["result"]["tasks"][0]["priority"] == "medium"


@pytest.mark.parametrize("pointer", [{"task_id": 999}, {"title_match": "xylophone"}])
def test_a_task_that_is_not_there_is_an_error(mcp, pointer):
    answer = mcp("complete_task", **pointer)
    assert (answer["status"], answer["message"]) == ("error", "Task not found")
    assert str(*pointer.values()) in answer["detail"]


@pytest.mark.parametrize(
    ("tool", "arguments", "named"),
    [
        ("add_task", {}, "title"),
        ("search_tasks", {}, "keyword"),
        ("delete_task", {}, "task_id or title_match"),
        ("calendar_create_event", {"title": "Lunch"}, "start"),
        ("add_task", {"title": "Pay", "due_date": "Octember 35th"}, "due_date"),
        ("add_task", {"title": "Pay", "colour": "red"}, "colour"),
        ("delete_task", {"title_match": "1"}, "bare number"),
        ("delete_task", {"task_id": 1, "title_match": "other"}, "task_id and title_match"),
    ],
)
def test_a_missing_or_wrong_argument_is_an_error_that_names_it(mcp, tool, arguments, named):
    answer = mcp(tool, **arguments)
    assert answer["status"] == "error"
    assert named in answer["message"]


def test_an_ambiguous_title_gives_the_candidates_and_leaves_no_question_open(mcp, gofer):
    ids = [mcp.add("Weekly meeting"), mcp.add("Client meeting")]
    before = list(gofer.graph.checkpointer.list(None))
    answer = mcp("delete_task", title_match="meeting")
    assert (answer["error"], answer["argument"]) == ("ambiguous", "task_id")
    assert [candidate["id"] for candidate in answer["candidates"]] == ids
    assert list(gofer.graph.checkpointer.list(None)) == before
    assert not any(gofer.task(one, user=USER).deleted_at for one in ids)


def test_user_id_cannot_name_another_user(mcp, gofer):
    gofer.call("add_task", {"title": "Private"}, user="me")
    for tool, arguments in (("list_tasks", {}), ("add_task", {"title": "Planted"})):
        assert mcp(tool, user_id="me", **arguments)["error"] == "permission"
    assert mcp("search_tasks", keyword="Private")["result"]["tasks"] == []
    assert [task.title for task in gofer.tasks(user="me")] == ["Private"]


def test_an_invitation_waits_once_however_often_it_is_asked_for_and_goes_out_when_the_user_approves(mcp, gofer, smtp):
    answers = [mcp("calendar_create_event", **INVITATION) for _ in range(3)]
    (approval,) = gofer.approvals(user=USER)
    assert {(answer["status"], answer["approval"]["id"]) for answer in answers} == {("needs_approval", approval.id)}
    assert "gofer inbox --user ann" in answers[0]["message"]
    assert not smtp.mails
    gofer.decide(approval.id, "approve", user=USER)
    assert [mail["to"] for mail in smtp.mails] == [["bob@example.com"]]


def test_neither_the_client_nor_a_yes_in_the_chat_approves_what_waits(mcp, gofer):
    thread = gofer.chat("show my tasks", user=USER).thread
    task = mcp.add("File the tax return", priority="high")
    waiting = mcp("delete_task", task_id=task)["approval"]["id"]
    for extra in ({"decision": "approve"}, {"approval": waiting}, {"thread": thread}):
        assert mcp("delete_task", task_id=task, **extra)["error"] == "validation"
    assert gofer.last_thread(user=USER) == thread
    gofer.chat("yes", thread, user=USER)
    assert waiting in [approval.id for approval in gofer.approvals(user=USER)]
    assert not gofer.task(task, user=USER).deleted_at


@pytest.mark.parametrize("tool", ["send_email", "undo", "empty_trash", "decide"])
def test_a_tool_that_is_not_offered_cannot_be_called(mcp, tool):
    with pytest.raises(MCPError, match="no tool called"):
        mcp(tool)


def test_an_older_client_finds_only_protocol_on_standard_output(spawn, home):
    home.mkdir()
    (home / "config.toml").write_text('[mcp_servers.itself]\ncommand = "touch"\nargs = ["started"]\n')
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    server = spawn("mcp")

    def send(**message):
        print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())["result"] if "id" in message else None

    assert send(id=1, method="initialize", params=hello)["serverInfo"]["name"] == "gofer"
    send(method="notifications/initialized")
    assert len(send(id=2, method="tools/list")["tools"]) == 28
    added = send(id=3, method="tools/call", params={"name": "add_task", "arguments": {"title": "Tea ☕"}})
    assert added["structuredContent"]["result"]["tasks"][0]["title"] == "Tea ☕"
    assert (*server.communicate(), server.wait()) == ("", "", 0)
    assert not list(home.parent.rglob("started"))


def test_a_wrong_setting_is_named_on_standard_error(cli, monkeypatch):
    monkeypatch.setenv("GOFER_TIMEZONE", "Mars/Olympus")
    result = cli("mcp")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "GOFER_TIMEZONE" in result.stderr
