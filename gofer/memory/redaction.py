"""Finds and redacts a memory in other text: as it was stated, as a reply words it, and by its value."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from gofer.actions.tool import TextParser
from gofer.memory.replies import say
from gofer.memory.terms import FUNCTION_WORDS, stems

OPENING = 80
"""The length of prefix that identifies a memory in a truncated copy."""
LONGEST_CUT = 300
STRUCTURE = frozenset(
    "id entity_id entity_type tool job type status kind role thread user workspace category slot risk awaiting".split()  # noqa: SIM905
)
"""Keys whose values are Gofer's own words, even if a memory happens to use them."""
_RUN = re.compile(r"[a-z0-9]+")
_CODE = re.compile(r"(?=.*\d)\S{4,}")


class Secret:
    def __init__(self, content: str, parser: TextParser) -> None:
        self._content, self._statement = content.strip().rstrip(".!") or content, parser.statement(content)
        self._parser, self._value = parser, self._statement.bare_value
        typed = min(parser.copies(self._content)[2:], key=len)
        runs = _RUN.findall((self._value or typed[:OPENING].rpartition(" ")[0] or typed).lower())
        self.fragment = max((run for run in runs if run not in FUNCTION_WORDS), key=len, default="")
        """Plain letters and digits that every copy holds, for a quick first search. It may be empty."""

    def redact(self, text: str) -> str:
        """Redacts a code anywhere, and a name, small number or date only in text that has its subject."""
        is_about_it = self._subject and self._subject <= set(stems(text))
        is_code = _CODE.fullmatch(self._value) and not self._statement.has_time
        text = self._whole.sub(say("redacted"), text)
        if self._value and (is_about_it or is_code):
            # Not within an id or a timestamp.
            text = re.sub(rf"(?i)(?<!\w)(?<!\d[:.-]){_loosely(self._value)}(?!\w|[:.-]\d)", say("redacted"), text)
        return text

    @cached_property
    def _subject(self) -> set[str]:
        return set(stems(self._statement.subject))

    @cached_property
    def _whole(self) -> re.Pattern[str]:
        forms = self._parser.copies(self._content)
        cut = [rf"{_loosely(form[:OPENING])}.{{0,{LONGEST_CUT}}}$" for form in forms if len(form) > OPENING]
        return re.compile("|".join([*(rf"(?<!\w){_loosely(form)}(?!\w)" for form in forms), *cut]), re.I | re.S)


class Redactor:
    """Redacts several memories from nested data. It changes only strings, never the structure."""

    def __init__(self, contents: Iterable[str], parser: TextParser) -> None:
        self._secrets: dict[str, list[Secret]] = defaultdict(list)
        for secret in (Secret(content, parser) for content in set(contents)):
            self._secrets[secret.fragment].append(secret)

    @property
    def fragments(self) -> list[str]:
        return list(self._secrets)

    def suspects(self, serialised: bytes) -> bool:
        """A quick test. If it is false, there is nothing to redact."""
        lowered = serialised.lower()
        return any(fragment.encode() in lowered for fragment in self._secrets)

    def __call__(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value if self._is_kept(key, value) else self(value) for key, value in data.items()}
        if isinstance(data, list):
            return [self(item) for item in data]
        if isinstance(data, str):
            for fragment in sorted({"", *_RUN.findall(data.lower())} & self._secrets.keys()):
                for secret in self._secrets[fragment]:
                    data = secret.redact(data)
        return data

    def _is_kept(self, key: str, value: Any) -> bool:
        is_approval = key == "envelope" and isinstance(value, dict)
        return key in STRUCTURE or (is_approval and must_stay(value["tool"], value["status"]))


def must_stay(tool: str, status: str) -> bool:
    """Whether an approval request is exempt from redaction: an open one must hold exactly what will be sent."""
    return status in ("pending", "approved") and tool != "memory.forget"


def _loosely(phrase: str) -> str:
    """A pattern that ignores spacing and the kind of apostrophe."""
    return r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in phrase.split())
