"""The tools that an Assistant has: its own families, those of installed plug-ins, and those of MCP servers.

A family is a module with a `TOOLS` tuple. The first tool to claim a name keeps it.
"""

import logging
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Literal, NoReturn, get_args

from pydantic import BaseModel

from gofer.actions.tool import Input, Tool, ToolError
from gofer.catalogue import Catalogue
from gofer.expressions import PLACEHOLDER
from gofer.logs import Name
from gofer.nlu.parse import ACTS
from gofer.schemas import Category, Risk
from gofer.settings import Settings
from tools.mcp import McpTool, Server

BUILT_IN = (
    "tasks", "lists", "calendar", "day", "clock", "reminders", "mail", "mail.inbox", "drafts", "people", "memory",
    "log", "marketplace", "history", "learning", "rules", "telephony", "slack", "web",
)  # fmt: skip
FAMILIES = tuple(import_module(f"tools.{name}") for name in BUILT_IN)

GROUP = "gofer.tools"

log = logging.getLogger(__name__)
say = Catalogue(__file__)

Origin = Literal["built_in", "plugin", "mcp"]


@dataclass
class Family:
    name: str
    origin: Origin
    tools: list[Tool[Any, Any]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    error: BaseException | None = None
    """What it raised as it was imported."""


class Registry(dict[str, Tool[Any, Any]]):
    """Tools by name. With `offline`, an MCP server is known only by the list that the home holds."""

    def __init__(self, settings: Settings, *, offline: bool = False) -> None:
        self.families: list[Family] = []
        self._servers = [Server(name, settings) for name in settings.mcp_servers]
        for name in BUILT_IN:
            self._load(EntryPoint(name, f"tools.{name}", GROUP), "built_in")
        for point in sorted(entry_points(group=GROUP), key=lambda point: (point.name, point.value)):
            self._load(point, "plugin")
        with ThreadPoolExecutor(len(self._servers) or 1) as pool:  # so that several slow servers cost one timeout
            answers = list(pool.map(lambda server: server.offers(may_ask=not offline), self._servers))
        for server, (offers, problems) in zip(self._servers, answers, strict=True):
            self._admit(Family(server.name, "mcp", problems=problems), [McpTool(server, offer) for offer in offers])

    def close(self) -> None:
        for server in self._servers:
            server.close()

    def __missing__(self, name: str) -> NoReturn:
        """An approval request or an audit entry can outlive the server or the plug-in that provided its tool."""
        raise ToolError(say("gone", tool=name), "not_set_up")

    def _load(self, point: EntryPoint, origin: Origin) -> None:
        family, tools = Family(point.name, origin), []
        try:
            tools = list(point.load().TOOLS)
        except (Exception, SystemExit) as error:
            # Other errors may quote a plug-in's own secrets.
            told = f": {error}" if isinstance(error, ImportError | SyntaxError | AttributeError) else ""
            family.problems.append(say("broken", module=point.value, cause=type(error).__name__ + told))
            family.error = error
        self._admit(family, tools)

    def _admit(self, family: Family, tools: Iterable[Any]) -> None:
        self.families.append(family)
        for tool in tools:
            if not isinstance(tool, Tool):
                family.problems.append(say("not_a_tool", what=getattr(tool, "__name__", type(tool).__name__)))
            elif flaws := _flaws(tool):
                family.problems.append(say("flawed", tool=type(tool).__name__, flaws=", ".join(flaws)))
            elif tool.name in self or tool.name in ACTS:
                family.problems.append(say("name_taken", tool=tool.name))
            else:
                self[tool.name], tool.third_party = tool, family.origin != "built_in"
                family.tools.append(tool)


def load_tools(settings: Settings) -> Registry:
    """Loads the tools, logging and skipping broken ones. The caller closes the registry."""
    registry = Registry(settings)
    for family in registry.families:
        for problem in family.problems:
            log.warning("%s has a problem (see `gofer doctor`): %s", Name(family.name), problem, exc_info=family.error)
    return registry


def _are_examples(tool: Tool[Any, Any]) -> bool:
    """Whether its examples are a list of texts, with only the names of its input's fields in braces."""
    fields = getattr(getattr(tool, "input", None), "model_fields", {})
    return isinstance(tool.examples, tuple | list) and all(
        isinstance(example, str) and set(PLACEHOLDER.findall(example)) <= set(fields) for example in tool.examples
    )


def _flaws(tool: Tool[Any, Any]) -> Sequence[str]:
    """The declarations that are missing or wrong. A misspelt category must not pass for a harmless one."""

    def is_model(name: str, base: type) -> bool:
        return isinstance(model := getattr(tool, name, None), type) and issubclass(model, base)

    sound = {
        "name": isinstance(name := getattr(tool, "name", None), str) and re.fullmatch(r"[\w./-]{1,200}", name),
        "purpose": isinstance(getattr(tool, "purpose", None), str),
        "examples": isinstance(tool, McpTool) or _are_examples(tool),
        "category": getattr(tool, "category", None) in get_args(Category),
        "risk": tool.risk in get_args(Risk),
        "needs": isinstance(tool.needs, tuple | list) and all(str(one) in Settings.model_fields for one in tool.needs),
        "permission": tool.permission is None or str(tool.permission) in Settings.model_fields,
        "input": isinstance(tool, McpTool) or is_model("input", Input),  # an MCP tool's is built when first needed
        "output": is_model("output", BaseModel),
    }
    return [declaration for declaration, holds in sound.items() if not holds]
