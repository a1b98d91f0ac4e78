"""An MCP server's list of tools: which are usable, and its cache on disk."""

import hashlib
import logging
import re
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from gofer.catalogue import Catalogue
from gofer.logs import Name
from gofer.settings import McpServer

log = logging.getLogger(__name__)
say = Catalogue(__file__)

MAX_TOOLS = 200
MAX_SCHEMA_BYTES = 50_000


class ToolDescription(BaseModel):
    """A tool as its server describes it. Annotations such as readOnlyHint are not even kept."""

    name: str
    description: str
    input_schema: dict[str, Any]


class ToolList(BaseModel):
    fingerprint: str
    asked_at: float
    tools: list[ToolDescription] = []
    left_out: list[str] = []
    trouble: str | None = None
    """Why the server could not be asked."""

    def save(self, path: Path) -> None:
        """Writes the file atomically, since another process may be reading it."""
        try:
            for folder in (path.parent.parent, path.parent):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(to_json(self))
            Path(file.name).replace(path)
        except OSError as error:
            log.warning("%s cannot be written: %s", Name(path), error)


def load_cached(path: Path, config: McpServer) -> ToolList | None:
    """None if there is none, if it is damaged, or if the server's settings have changed since."""
    with suppress(OSError, ValueError):
        listing = ToolList.model_validate_json(path.read_bytes())
        return listing if listing.fingerprint == fingerprint(config) else None
    return None


def fingerprint(config: McpServer) -> str:
    told = to_json(config.model_dump(exclude={"read_only"}, mode="python") | {"secrets": _values(config)})
    return hashlib.sha256(told).hexdigest()


def split_usable(tools: Sequence[ToolDescription]) -> tuple[list[ToolDescription], list[str]]:
    """Returns the usable tools, and a sentence for each of the others."""
    usable, left_out = [], [say("too_many", limit=MAX_TOOLS)] if len(tools) > MAX_TOOLS else []
    for tool in tools[:MAX_TOOLS]:
        if not re.fullmatch(r"[\w./-]{1,128}", tool.name, re.ASCII):
            left_out.append(say("bad_name", tool=tool.name[:80]))
        elif not _is_schema(tool.input_schema):
            left_out.append(say("bad_schema", tool=tool.name))
        else:
            usable.append(tool)
    return usable, left_out


def _is_schema(schema: dict[str, Any]) -> bool:
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.validators import validator_for

    try:
        validator_for(schema, Draft202012Validator).check_schema(schema)
        return len(to_json(schema)) <= MAX_SCHEMA_BYTES
    except (SchemaError, RecursionError, TypeError, ValueError, AttributeError):  # the last three: a strange $schema
        return False


def _values(config: McpServer) -> list[str]:
    secrets = [config.url, *config.args, *config.env.values(), *config.headers.values()]
    return [secret.get_secret_value() for secret in secrets if secret]
