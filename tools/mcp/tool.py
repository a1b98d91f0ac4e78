"""Wraps one tool of an MCP server as a Gofer tool."""

import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cached_property, partial
from typing import Any, ClassVar, cast

from pydantic import ConfigDict, Field, ValidationError, model_validator
from pydantic_core import InitErrorDetails, from_json

from gofer.actions.tool import Context, Done, Input, Preview, Tool, typed
from gofer.catalogue import series
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity
from gofer.dialogue.handler import Confirm, Move, Need, Signal, Slot
from gofer.fields import printable
from gofer.matching import plain_words
from gofer.nlu.grammars.dates import Present
from tools.mcp.results import Result
from tools.mcp.server import Server, say
from tools.mcp.tool_list import ToolDescription

OPENERS = ("additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "if", "$ref")
"""A schema with none of these takes only the arguments that it names, so a misspelt one is not sent unnoticed."""


class Arguments(Input):
    """Holds the arguments as extras, since a server may give them names that no field can have, such as `_id`."""

    model_config = ConfigDict(extra="allow")
    described: ClassVar[dict[str, Any]]

    @classmethod
    def model_json_schema(cls, *_args: Any, **_options: Any) -> dict[str, Any]:
        return deepcopy(cls.described)

    @model_validator(mode="before")
    @classmethod
    def _conforms(cls, given: Any) -> Any:
        if isinstance(given, dict) and (found := faults(cls.described, given)):
            raise ValidationError.from_exception_data(cls.__name__, found)
        return given


def model_for(schema: dict[str, Any]) -> type[Arguments]:
    model: Any = type("Arguments", (Arguments,), {"__module__": __name__, "described": schema})
    required = schema.get("required", [])
    model.model_fields = {
        name: Field(... if name in required else None, description=rules.get("description"))
        for name, rules in properties(schema).items()
    }
    return cast(type[Arguments], model)


def properties(schema: dict[str, Any]) -> dict[str, dict[str, Any]]:
    named = {**schema.get("properties", {})}
    named |= {name: {} for name in schema.get("required", []) if name not in named}
    return {name: rules if isinstance(rules, dict) else {} for name, rules in named.items()}


def faults(schema: dict[str, Any], given: dict[str, Any]) -> list[InitErrorDetails]:
    """Wrong values first, then missing ones."""
    from referencing.exceptions import Unresolvable

    try:
        return sorted(_faults(schema, given), key=lambda fault: fault["type"] == "missing")
    except (Unresolvable, RecursionError, re.error):
        return [_error_details((), say("unusable_schema"), given)]


def _faults(schema: dict[str, Any], given: dict[str, Any]) -> Iterator[InitErrorDetails]:
    from jsonschema import Draft202012Validator
    from jsonschema.validators import validator_for
    from referencing import Registry

    if not any(schema.get(keyword, False) is not False for keyword in OPENERS):
        for name in sorted(given.keys() - properties(schema).keys(), key=str):
            yield InitErrorDetails(type="extra_forbidden", loc=(name,), input=given[name])
    # Given a registry, even an empty one, the validator fetches no $ref.
    for error in validator_for(schema, Draft202012Validator)(schema, registry=Registry()).iter_errors(given):
        if error.validator == "required" and not error.absolute_path:
            missing = [name for name in cast(list[str], error.validator_value) if name not in given]
            yield InitErrorDetails(type="missing", loc=(missing[0],), input=given)
        else:
            yield _error_details(tuple(error.absolute_path), printable(error.message)[:300], error.instance)


def _error_details(place: tuple[str | int, ...], cause: str, value: Any) -> InitErrorDetails:
    return InitErrorDetails(type="value_error", loc=place, input=value, ctx={"error": ValueError(cause)})


class McpTool(Tool[Arguments, Result]):
    """A tool of an MCP server."""

    output = Result
    reads_outside_text = True

    def __init__(self, server: Server, offered: ToolDescription) -> None:
        self._server, self._offered = server, offered
        self._properties = properties(offered.input_schema)
        self.name = f"{server.name}.{offered.name}"
        self.purpose = say("purpose", name=self.name)
        self.examples = _examples(offered)
        self.reads_only = offered.name in server.config.read_only
        self.final = not self.reads_only
        self.category = "query" if self.reads_only else "external"
        self.risk = "low" if self.reads_only else "high"

    @cached_property
    def input(self) -> type[Arguments]:  # type: ignore[override]
        return model_for(self._offered.input_schema)

    @property
    def description(self) -> str:
        return self._offered.description or self.purpose

    @cached_property
    def slots(self) -> Mapping[str, Slot]:  # type: ignore[override]
        slots = {
            name: Slot(
                f"argument {name}",
                _question(name, rules),
                read=partial(self._read, name),
                about=say("about", name=printable(name)),
            )
            for name, rules in self._properties.items()
        }
        return {name: typed(slot, self._properties[name], self._offered.input_schema) for name, slot in slots.items()}

    def next_move(self, draft: Draft) -> Move:
        move = super().next_move(draft)
        return Confirm(move.prompt) if isinstance(move, Need) and self._is_boolean(move.slot) else move

    def react(self, draft: Draft, signal: Signal) -> bool:
        move = super().next_move(draft)
        if signal == "cancel" or not (isinstance(move, Need) and move.slot and self._is_boolean(move.slot)):
            return False
        draft.put(move.slot, signal == "yes")
        return True

    def preview(self, args: Arguments, context: Context) -> Preview:
        lines = [
            f"{_escaped_json(name)[1:-1]}: {_escaped_json(value)}"
            for name, value in args.model_dump(mode="json").items()
        ]
        heading = say("preview", tool=self._offered.name, server=self._server.name)
        return Preview("\n".join([heading, *(lines or [say("no_arguments")])]))

    def run(self, args: Arguments, context: Context) -> Done[Result]:
        return Done(self._server.call(self._offered.name, args.model_dump(mode="json")))

    def report(self, args: Arguments, output: Result, context: Context) -> str:
        if not output.text.strip():
            return say("answered_nothing", name=self.name)
        # Every line is marked as quoted, so that a server's words cannot pass for Gofer's.
        quoted = "\n".join(f"> {line}" for line in output.text.splitlines())
        return "\n".join([say("answered", name=self.name, text=quoted), *([say("cut")] if output.truncated else [])])

    def _is_boolean(self, name: str | None) -> bool:
        return self._properties.get(name or "", {}).get("type") == "boolean"

    def _read(self, name: str, entity: Entity, present: Present) -> Any:
        """Parses an answer as text, JSON or a comma-separated list: the first that the schema accepts."""
        text, parts = entity.value or entity.text, [part.strip() for part in entity.text.split(",")]
        for value in (text, _as_json(text), text.lower(), parts, [_as_json(part) for part in parts]):
            if not any(fault["loc"][:1] == (name,) for fault in faults(self._offered.input_schema, {name: value})):
                return value
        return _as_json(text)


def _examples(offered: ToolDescription) -> tuple[str, ...]:
    """Its name and the first sentence of its description. One word alone is too like too many requests."""
    sentence = (offered.description or "").strip().partition("\n")[0].partition(". ")[0]
    phrases = (plain_words(text.replace("_", " ")[:200]) for text in (offered.name, sentence))
    return tuple(" ".join(words) for words in phrases if len(words) > 1)


def _question(name: str, rules: dict[str, Any]) -> str:
    options = series([str(option) for option in rules.get("enum", [])[:20]], "or")
    hints = [str(rules.get("description", ""))[:200].rstrip(". "), options and say("one_of", options=options)]
    hint = " ".join("; ".join(filter(None, hints)).split())
    return printable(
        say("ask_truth" if rules.get("type") == "boolean" else "ask", name=name, hint=hint and f" ({hint})")
    )


def _as_json(text: str) -> Any:
    with suppress(ValueError):
        return from_json(text, allow_inf_nan=False)
    return text


def _escaped_json(value: Any) -> str:
    """The value as JSON, with invisible characters escaped."""
    shown = json.dumps(value, ensure_ascii=False)
    return shown if shown.isprintable() else json.dumps(value)
