"""Describes the tools, and reads and changes a user's preferences."""

import json
from functools import lru_cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode

from gofer.actions.tool import Context, Tools
from gofer.preferences import choose
from gofer.schemas import Autonomy, Category, ToolCard
from gofer.settings import Preferences, Settings, variable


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


def preferences(context: Context) -> Preferences:
    return Preferences.model_construct(**context.preferences.model_dump(include=set(Preferences.model_fields)))


def ask_before(category: Category, asks: bool, context: Context) -> None:
    with context.records.transaction():
        others = [one for one in context.preferences.require_approval_for if one != category]
        choose({"require_approval_for": [*others, category] if asks else others}, context.settings, context.records)


def limit_rules(category: Category, level: Autonomy | None, context: Context) -> None:
    with context.records.transaction():
        levels = context.preferences.autonomy | {category: level}
        choose({"autonomy": {name: one for name, one in levels.items() if one}}, context.settings, context.records)
