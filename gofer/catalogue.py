"""Sentences shown to people, kept in TOML files beside the code that says them."""

import tomllib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path


class Catalogue:
    """The `replies.toml` in a module's folder: `say = Catalogue(__file__)`, then `say("added", title=title)`."""

    def __init__(self, module_file: str) -> None:
        self._path = Path(module_file).with_name("replies.toml")

    def __call__(self, key: str, /, **facts: object) -> str:
        """A table with `one` and `many` is a plural, chosen by `count`."""
        wording = self._wordings[key]
        if isinstance(wording, dict):
            wording = wording["one" if facts["count"] == 1 else "many"]
        return wording.format_map(facts)

    @cached_property
    def _wordings(self) -> dict[str, str | dict[str, str]]:
        return tomllib.loads(self._path.read_text(encoding="utf-8"))


def series(words: Sequence[str], joint: str = "and") -> str:
    """Joins words as in a sentence: 'a', 'a and b', 'a, b and c'."""
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
