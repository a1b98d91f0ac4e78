import json
import logging
import os
import socket
import subprocess
import sys
from contextlib import nullcontext

import pytest

from gofer import GoferError
from gofer.settings import load_settings
from tests.conftest import Chat
from tests.support import handshake_mcp_server, mcp_server
from tests.support.mcp_board import TOKEN, Board
from tests.support.scenes import outcomes
from tools.mcp.tool import faults
from tools.registry import Registry

both_ways = pytest.mark.parametrize("board", ["handshake", "http"], indirect=True)
over_stdio = pytest.mark.parametrize("board", ["handshake"], indirect=True)


@pytest.fixture
def board(request, tmp_path):
    """The SDK's server over "http" or "stdio", or the "handshake" server, which is over stdio too."""
    kind = getattr(request, "param", "http")
    board = Board(tmp_path, handshake_mcp_server if kind == "handshake" else mcp_server)
    with board.over_http() if kind == "http" else nullcontext():
        yield board


@pytest.fixture
def connect(open_gofer, board):
    def open_one(name="board", **config):
        servers = {name: board.config | {"read_only": ["look", "flood", "leak"]} | config}
        return open_gofer(mcp_servers=servers, service_timeout=60)

    return open_one


def approve(gofer, tool, **args):
    return gofer.decide(gofer.call(tool, args).approval.id, "approve")


def test_only_what_the_user_calls_read_only_runs_unasked_whatever_the_server_says(connect, board):
    gofer = connect()
    assert gofer.call("board.look").actions[0].result == {
        "text": "Done.",
        "data": {"said": "Done."},
        "truncated": False,
    }
    args = {"text": "hi\nthere", "pinned": False, "_id": "7"}
    approval = gofer.call("board.post", args).approval
    assert approval.summary.splitlines()[1:] == ['text: "hi\\nthere"', "pinned: false", '_id: "7"']
    assert board.noted("tool") == ["look"]
    assert outcomes(gofer.decide(approval.id, "edit", {"copies": 2})) == ["completed"]
    assert board.noted("args")[1:] == [args | {"copies": 2}]
    assert [entry.category for entry in gofer.audit()] == ["query", "external"]


def test_arguments_are_held_to_the_servers_schema(connect, board):
    gofer = connect()
    for args, complaint in [({"copies": 0}, "copies is wrong"), ({"text": 5}, "text is wrong"), ({"txet": ""}, "txet")]:
        with pytest.raises(GoferError, match=complaint):
            gofer.call("board.post", args)
    tool = Registry(gofer.settings, offline=True)["board.post"]
    assert tool.input.model_json_schema()["properties"]["copies"] == {"$ref": "#/$defs/count"}
    assert (list(tool.input.model_fields), tool.description) == (["text", "copies", "pinned", "_id"], "Does post.")
    assert board.noted("tool") == []


def test_a_reference_to_another_document_is_never_fetched():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        schema = {"properties": {"a": {"$ref": f"http://127.0.0.1:{listener.getsockname()[1]}/schema.json"}}}
        (fault,) = faults(schema, {"a": 1})
        assert "outside itself" in str(fault["ctx"]["error"])
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_missing_arguments_are_asked_for_and_a_yes_to_one_approves_nothing(connect, board):
    chat = Chat(connect())
    assert "count" in chat.call("board.order").response
    assert "gift" in chat("3").response
    assert chat("yes").approval.args == {"count": 3, "gift": True}
    assert board.noted("tool") == []


def test_the_chat_reaches_a_tool_by_its_description_and_built_in_requests_stay_built_in(connect, board):
    gofer = connect()
    chat = Chat(gofer)
    assert "gift" in chat("order 40 drawing pins").response
    assert chat("no").approval.args == {"count": 40, "gift": False}
    assert board.noted("tool") == []
    assert gofer.chat("create an event").intents == ["calendar.create_event"]


def test_a_flow_calls_a_servers_tool_through_the_gate(connect, board, home):
    (home / "flows").mkdir(parents=True)
    steps = [
        {"step": "pin", "type": "action", "call": "board.post", "args": {"text": "standup"}},
        {"step": "tell", "type": "say", "message": "Pinned it."},
    ]
    flow = {"description": "pin the standup notice", "triggers": ["pin the standup notice"], "process": steps}
    (home / "flows" / "pin.yaml").write_text(json.dumps({"flows": {"pin": flow}}))
    gofer = connect()
    assert "Pinned it." in gofer.decide(gofer.chat("pin the standup notice").approval.id, "approve").response
    assert board.noted("args") == [{"text": "standup"}]


def test_a_server_cannot_shadow_a_built_in_tool(connect, board, caplog):
    gofer = connect("calendar")
    turn = gofer.call("calendar.create_event", {"title": "Lunch", "start": "2027-01-14T12:00"})
    assert (outcomes(turn), board.noted("tool")) == (["completed"], [])
    assert "calendar.create_event is left out" in caplog.text
    assert "'bad name' is left out" in caplog.text


def test_errors_are_failures_results_are_bounded_and_prying_is_refused(connect, board):
    gofer = connect()
    failed, prying = approve(gofer, "board.fail"), approve(gofer, "board.pry")
    assert outcomes(failed) == outcomes(prying) == ["failed"]
    assert "The board is full." in failed.response
    assert not {"sampling", "elicitation", "roots"} & set(*board.noted("capabilities"))
    flood = gofer.call("board.flood")
    assert flood.actions[0].result["truncated"]
    assert len(flood.response) < 10_000
    assert "\x1b" not in flood.response
    assert board.noted("tool") == ["fail", "pry", "flood"]


@both_ways
def test_a_crash_after_sending_is_unknown_and_is_not_sent_again(connect, board):
    gofer = connect()
    assert outcomes(approve(gofer, "board.crash")) == ["unknown"]
    assert board.noted("tool") == ["crash"]
    restarted = "command" in board.config
    assert outcomes(approve(gofer, "board.post", text="hi")) == ["completed" if restarted else "failed"]


@both_ways
def test_a_timeout_after_sending_is_unknown(connect, board):
    gofer = connect()
    gofer.call("board.look")
    gofer._tools._servers[0]._session._timeout = 0.5  # only now, as a server may take many seconds to start
    assert outcomes(approve(gofer, "board.hang")) == ["unknown"]
    assert board.noted("tool") == ["look", "hang"]


def test_http_refusals_are_failures_and_a_5xx_is_unknown(connect, board):
    gofer = connect()
    for status in (403, 429, 503):
        (board.folder / "status").write_text(str(status))
        approve(gofer, "board.post", text="hi")
    assert [entry.error_type for entry in gofer.audit()] == ["permission", "rate_limited", "unknown"]
    assert gofer.audit()[1].error_details["retry_after_seconds"] == 7


@over_stdio
def test_a_later_start_connects_only_on_first_use_and_closing_ends_the_server(connect, board):
    connect().close()
    gofer = connect()
    assert gofer.call("board.post", {"text": "hi"}).status == "needs_approval"
    assert len(board.noted("pid")) == 1
    assert outcomes(gofer.call("board.look")) == outcomes(gofer.call("board.look")) == ["completed"]
    gofer.close()
    assert len(board.noted("pid")) == 2
    for pid in board.noted("pid"):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_a_silent_server_is_given_up_on_and_not_asked_at_the_next_start(open_gofer, caplog):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        servers = {"mute": {"url": f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"}}
        assert outcomes(open_gofer(mcp_servers=servers, service_timeout=0.3).call("list_tasks")) == ["completed"]
    caplog.clear()
    open_gofer(mcp_servers=servers)
    assert "did not answer within 0.3 seconds" in caplog.text


@pytest.mark.parametrize(
    ("config", "complaint"),
    [({"command": "./absent"}, "couldn't start"), ({"command": sys.executable, "args": ["-c", ""]}, "couldn't talk")],
)
def test_a_server_that_does_not_start_is_reported(config, complaint):
    (problem,) = Registry(load_settings(mcp_servers={"dud": config})).families[-1].problems
    assert complaint in problem


def test_an_approval_for_a_tool_that_has_gone_ends_with_a_clear_word(connect, open_gofer, board):
    gofer = connect()
    first, second = (gofer.call("board.post", {"text": "hi"}).approval for _ in range(2))
    (board.folder / "retired").touch()
    assert "no longer offers post" in gofer.decide(first.id, "approve").response
    without = open_gofer()
    with pytest.raises(GoferError, match=r"no longer have a tool called board\.post"):
        without.decide(second.id, "edit", {"text": "ho"})
    assert "'board.post' was changed or removed" in without.decide(second.id, "approve").response
    assert (without.approvals(), board.noted("tool")) == ([], [])


@pytest.mark.parametrize("board", ["stdio", "http"], indirect=True)
def test_no_secret_is_logged_stored_or_shown(connect, home, caplog, capfd):
    caplog.set_level(logging.DEBUG)
    gofer = connect()
    response = gofer.call("board.leak").response
    assert "My key is [secret]." in response
    gofer.close()
    stored = "".join(path.read_text("latin-1") for path in home.rglob("*") if path.is_file())
    seen = stored + caplog.text + "".join(capfd.readouterr())
    for secret in (TOKEN, "private-path", "chatter"):
        assert secret not in seen


@over_stdio
def test_a_server_of_the_handshake_era_works_and_is_refused_sampling_elicitation_and_roots(connect):
    turn = approve(connect(), "board.pry")
    assert turn.actions[0].result["text"] == "refused refused refused"


@over_stdio
@pytest.mark.databases("sqlite")
def test_a_plain_start_imports_nothing_of_mcp_or_postgresql_and_a_program_that_never_closes_a_server_ends(gofer, board):
    """In a home that exists: Alembic, which makes one, imports every dialect."""
    plain = "import gofer, sys; gofer.Assistant().call('list_tasks'); print(*sys.modules)"
    servers = {"old": board.config}
    script = f"{plain}; kept = gofer.Assistant(mcp_servers={servers!r}); print(kept.call('old.pry').status)"
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120, check=True)
    *loaded, status = ended.stdout.split()
    assert (status, ended.stderr) == ("needs_approval", "")
    assert "gofer.store.sqlite" in loaded
    assert [name for name in loaded if name.startswith("psycopg") or ".postgres" in name] == []
    assert not {"mcp", "jsonschema"} & set(loaded)
