"""Turns an MCP server's answers into results, with its secrets redacted."""

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl, urlsplit

from pydantic import BaseModel

from gofer.catalogue import Catalogue
from gofer.fields import printable, without_secrets
from gofer.settings import McpServer

if TYPE_CHECKING:
    from mcp.types import CallToolResult, ContentBlock

say = Catalogue(__file__)

MAX_RESULT = 8000
MIN_SECRET_LENGTH = 8
SECRET_NAME = re.compile("key|token|secret|pass|auth|credential|cookie", re.IGNORECASE)


class Result(BaseModel):
    text: str
    data: Any = None
    """The structured content, if there was any and it is small enough."""
    truncated: bool = False


class Redactor:
    def __init__(self, config: McpServer) -> None:
        self._secrets = sorted(
            {one for one in _secrets(config) if len(one) >= MIN_SECRET_LENGTH}, key=len, reverse=True
        )

    def text(self, text: str) -> str:
        return without_secrets(printable(text), self._secrets, say("hidden"))

    def line(self, text: str, limit: int = 500) -> str:
        return " ".join(self.text(text).split())[:limit]

    def result(self, answer: "CallToolResult") -> Result:
        data = self._data(answer.structured_content)
        spelled = "" if data is None else json.dumps(data, ensure_ascii=False)
        text = self.text("\n".join(map(_block_text, answer.content))) or spelled
        return Result(
            text=text[:MAX_RESULT],
            data=data if len(spelled) <= MAX_RESULT else None,
            truncated=max(len(text), len(spelled)) > MAX_RESULT,
        )

    def _data(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {self.text(key): self._data(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._data(item) for item in value]
        return self.text(value) if isinstance(value, str) else value


def _block_text(block: "ContentBlock") -> str:
    if block.type == "resource_link":
        return str(block.uri)
    holder = block.resource if block.type == "resource" else block
    return getattr(holder, "text", say("not_text", kind=block.type))


def _secrets(config: McpServer) -> Iterator[str]:
    """The secrets in a server's settings. Other arguments and variables, mostly paths, are not redacted."""
    args = [arg.get_secret_value() for arg in config.args]
    named = [(name, value.get_secret_value()) for name, value in config.env.items()]
    named += [(flag, value) for flag, value in zip(["", *args], args, strict=False) if flag.startswith("-")]
    named += [(arg.partition("=")[0], arg.partition("=")[2]) for arg in args]
    yield from (value for name, value in named if SECRET_NAME.search(name))
    for value in [*args, *(value for _, value in named)]:
        yield from re.findall(r"://[^/:@]*:([^/@]+)@", value)
    for header in config.headers.values():
        yield header.get_secret_value().rpartition(" ")[2]
    if config.url:
        parts = urlsplit(url := config.url.get_secret_value())
        yield from (url, parts.path, parts.password or "", *(value for _, value in parse_qsl(parts.query)))
