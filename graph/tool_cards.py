"""Describes the tools to API clients, with their JSON Schemas."""

import json
from functools import lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode

from gofer.actions.tool import Tools
from gofer.schemas import ToolCard
from gofer.settings import Settings, variable


def tool_cards(tools: Tools, settings: Settings) -> list[ToolCard]:
    return [
        ToolCard(
            name=tool.name,
            description=tool.description,
            category=tool.category,
            risk=tool.risk,
            input=_schema(tool.input, "validation"),
            output=_schema(tool.output, "serialization"),
            needs=[variable(setting) for setting in tool.lacks(settings)],
            editable=tool.form_fields,
        )
        for tool in tools.values()
    ]


def _schema(model: type, mode: JsonSchemaMode) -> Any:
    return json.loads(_schema_text(model, mode))


@lru_cache(maxsize=1024)
def _schema_text(model: type[BaseModel], mode: JsonSchemaMode) -> str:
    """Slow to generate, and the page asks for all of them when it loads. As text, so that callers get a copy."""
    return json.dumps(model.model_json_schema(mode=mode))
