"""The tools that an MCP client is offered, and their schemas."""

from collections.abc import Iterable
from typing import Any

from mcp.types import Tool, ToolAnnotations

from api.mcp.calls import Result
from gofer.catalogue import Catalogue
from gofer.schemas import ToolCard

say = Catalogue(__file__)

Schema = dict[str, Any]

TASK_TOOLS = ("add_task", "list_tasks", "search_tasks", "complete_task", "update_task", "delete_task")
OFFERED = (
    *TASK_TOOLS,
    "suggest_task",
    "lists.show",
    "lists.rename",
    "timer.set",
    "alarm.set",
    "reminders.pause",
    "reminders.resume",
    "log.add",
    "log.search",
    "birthdays.list",
    "time.now",
    "time.date",
    "time.until",
    "agenda",
    "calendar.create_event",
    "calendar.list_events",
    "calendar.check_availability",
    "calendar.update_event",
    "calendar.delete_event",
    "memory.store",
    "memory.recall",
    "memory.forget",
)
"""Nothing here decides an approval or reads a message, which is why a client cannot consent for the user."""

INVITING = ("calendar.create_event", "calendar.update_event", "calendar.delete_event")
DELEGATES = {"log.add": "complete_task"}
"""From a tool to the one whose result it may return instead of its own."""
POINTERS = {"task_ids": "task", "event_ids": "event"}
SYNONYMS = {"new_title": "title", "new_description": "description"}
INTERNAL = (
    "due_fold", "or_evening", "versions", "when", "keeps_within", "last_time", "bare_hour", "restart",
    "realign", "as_due", "shown", "as_project", "ends", "adds_days",
)  # fmt: skip
"""Arguments that the dialogue fills in."""
WALL_CLOCK = {"time": "wall_time", "date-time": "moment"}
"""JSON Schema's formats demand an offset, which Gofer's times need not or cannot have."""


def listed_name(name: str) -> str:
    """Replaces dots: MCP allows them, but Claude Desktop, among others, refuses a server that uses one."""
    return name.replace(".", "_")


def own_name(name: str) -> str | None:
    return next((one for one in OFFERED if name in (one, listed_name(one))), None)


def offers(tools: Iterable[ToolCard], user: str) -> list[Tool]:
    known = {tool.name: tool for tool in tools}
    return [_offer(known[name], known.get(DELEGATES.get(name, "")), user) for name in OFFERED]


def _offer(tool: ToolCard, delegate: ToolCard | None, user: str) -> Tool:
    name, reads = listed_name(tool.name), tool.category == "query"
    output = _plain(Result.model_json_schema())
    result = _plain(tool.output)
    output["properties"]["result"] = {"anyOf": [result, _plain(delegate.output)]} if delegate else result
    return Tool(
        name=name,
        title=say(f"title_{name}"),
        description=tool.description if reads else f"{tool.description} {say('may_wait')}",
        input_schema=_arguments(tool, user),
        output_schema=output,
        annotations=ToolAnnotations(
            read_only_hint=reads,
            destructive_hint=tool.category in ("update", "delete"),
            idempotent_hint=reads,
            open_world_hint=tool.name in INVITING,
        ),
    )


def _arguments(tool: ToolCard, user: str) -> Schema:
    schema, fields = _plain(tool.input), {}
    for name, field in schema["properties"].items():
        if thing := POINTERS.get(name):
            fields[f"{thing}_id"] = field["items"] | {"description": say("about_id", thing=thing)}
            fields["title_match"] = {"type": "string", "description": say("about_title_match", thing=thing)}
            fields[name] = field | {"description": say("about_ids", thing=thing)}
        elif name in ("tags", "remove_tags"):
            about = field.pop("description", None)
            fields[name] = {"anyOf": [field, field["items"]]} | ({"description": about} if about else {})
        elif name in ("recurrence", "recurrence_day"):
            fields[name] = field | {"description": say(f"about_{name}")}
        elif name not in INTERNAL:
            fields[name] = field
    if tool.name == "update_task":
        fields |= {alias: fields[name] | {"description": say("same_as", name=name)} for alias, name in SYNONYMS.items()}
    if tool.name in TASK_TOOLS:
        fields["user_id"] = {"type": "string", "enum": [user], "description": say("about_user_id")}
    required = ["keyword"] if tool.name == "search_tasks" else schema.get("required", [])
    return schema | {"properties": fields, "required": [name for name in required if name not in POINTERS]}


def _plain(schema: Schema, definitions: Schema | None = None) -> Schema:
    """Inlines references, which some clients do not follow, and drops Pydantic's titles, which only cost tokens."""
    definitions = schema.get("$defs", definitions) or {}
    plain = _plain(definitions[schema["$ref"].rpartition("/")[2]], definitions) if "$ref" in schema else {}
    for key, value in schema.items():
        if key == "properties":
            plain[key] = {name: _plain(field, definitions) for name, field in value.items()}
        elif key in ("anyOf", "prefixItems"):
            plain[key] = [_plain(option, definitions) for option in value]
        elif key in ("items", "additionalProperties") and isinstance(value, dict):
            plain[key] = _plain(value, definitions)
        elif key == "format" and value in WALL_CLOCK:
            plain.setdefault("description", say(WALL_CLOCK[value]))
        elif key not in ("$defs", "$ref", "title"):
            plain[key] = value
    return plain
