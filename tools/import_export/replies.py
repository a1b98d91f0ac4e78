"""The import's sentences, and the cleaning of a file's text for display and for storage."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from gofer.catalogue import Catalogue, series
from gofer.fields import cause, fault_path, flattened, printable

say = Catalogue(__file__)

LONGEST_QUOTE, MOST_NAMED = 60, 5


def one_line(text: str) -> str:
    return flattened(" ".join(text.split()))  # a form feed or the like parts two words, and must not just vanish


def quoted(value: object) -> str:
    """Part of a file, made safe and short enough for a terminal."""
    text = one_line(str(value)[: 10 * LONGEST_QUOTE])
    return text if len(text) <= LONGEST_QUOTE else f"{text[: LONGEST_QUOTE - 1]}…"


def counted(counts: Mapping[str, int]) -> str:
    return series([say(f"count_{kind}", count=count) for kind, count in counts.items() if count])


def named(names: Sequence[str]) -> str:
    rest = [say("others", count=len(names) - MOST_NAMED)] if len(names) > MOST_NAMED else []
    return series([*(f"'{quoted(name)}'" for name in names[:MOST_NAMED]), *rest])


def fault(error: Exception) -> str:
    if not isinstance(error, ValidationError):
        return one_line(str(error))[:300].rstrip(".")
    first = error.errors()[0]
    field = quoted(fault_path(first))
    return one_line(f"{field}: {cause(first)}" if field else cause(first))[:300]


@lru_cache(maxsize=1024)
def keyword(cell: str) -> str:
    """A word of a fixed list, however it was typed: "Done." is "done", and "1.0" is "1"."""
    word = unicodedata.normalize("NFKC", cell).lower().strip()
    if re.fullmatch(r"-?\d(?:\.\d+)?e\+?0?\d", word):
        word = str(float(word))
    return re.sub(r"(?<=\d)[.,]0+$", "", word).rstrip(".")


def cleaned(value: Any) -> Any:
    """JSON data without control characters, and without the numbers that JSON does not have."""
    if isinstance(value, str):
        return printable(value)
    if isinstance(value, list):
        return [cleaned(item) for item in value]
    if isinstance(value, dict):
        return {printable(key): cleaned(item) for key, item in value.items()}
    return None if isinstance(value, float) and not math.isfinite(value) else value
