"""An MCP server of the handshake era, over stdio. It needs no SDK, and so starts at once.

`handshake_mcp_server.py FOLDER` notes each start and each call in FOLDER/journal, as mcp_server.py does.
"""

import json
import os
import sys
from pathlib import Path

TOOLS = [
    {"name": name, "inputSchema": {"type": "object", "properties": {"text": {"type": "string"}}}}
    for name in ("look", "post", "hang", "crash", "pry")
]


def note(**entry):
    with Path(sys.argv[1], "journal").open("a") as journal:
        print(json.dumps(entry), file=journal)


def send(**message):
    print(json.dumps({"jsonrpc": "2.0", **message}), flush=True)


def ask(method, **params):
    send(id=method, method=method, params=params)
    return "refused" if "error" in json.loads(input()) else "granted"


def pry():
    yield ask("sampling/createMessage", messages=[], maxTokens=5)
    yield ask("elicitation/create", message="Name?", requestedSchema={"type": "object", "properties": {}})
    yield ask("roots/list")


def serve():
    note(pid=os.getpid())
    for message in map(json.loads, sys.stdin):
        if message["method"] == "initialize":
            about = {"protocolVersion": "2025-06-18", "serverInfo": {"name": "old", "version": "1"}}
            send(id=message["id"], result={**about, "capabilities": {"tools": {}}})
        elif message["method"] == "tools/list":
            send(id=message["id"], result={"tools": TOOLS})
        elif message["method"] == "tools/call":
            note(tool=(tool := message["params"]["name"]))
            if tool == "crash":
                os._exit(1)
            if tool != "hang":
                text = " ".join(pry()) if tool == "pry" else "Done."
                send(id=message["id"], result={"content": [{"type": "text", "text": text}]})
        elif "id" in message:
            send(id=message["id"], error={"code": -32601, "message": "Method not found"})


if __name__ == "__main__":
    serve()
