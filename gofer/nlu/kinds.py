"""Classifies a title or a request by the example in kinds.toml that it is nearest to."""

import tomllib
from functools import cache
from pathlib import Path

from gofer.matching import words
from gofer.nlu.similarity import Similarity

MOST_WORDS = 4
NEAR = 0.45
"""The similarity below which a request is like none of the examples."""


def is_a_thing(title: str, similarity: Similarity) -> bool:
    return len(title.split()) <= MOST_WORDS and _kind(title, similarity) != "deeds"


def is_a_grocery(title: str, similarity: Similarity) -> bool:
    return len(words(title)) <= MOST_WORDS and _kind(title, similarity) == "groceries"


def kind_of_question(question: str, similarity: Similarity) -> str:
    return _nearest(question, _examples()["questions"], similarity)[0]


def kind_of_request(table: str, request: str, similarity: Similarity) -> str | None:
    nearest, nearness = _nearest(request, _examples()[table], similarity)
    return nearest if nearness >= NEAR else None


def _kind(title: str, similarity: Similarity) -> str:
    return _nearest(title, _examples()["titles"], similarity)[0]


def _nearest(text: str, kinds: dict[str, list[str]], similarity: Similarity) -> tuple[str, float]:
    kind_of = {example: kind for kind, examples in kinds.items() for example in examples}
    nearness, place = similarity.best(text, list(kind_of))
    return list(kind_of.values())[place], nearness


@cache
def _examples() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
