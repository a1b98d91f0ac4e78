"""How alike words and short phrases are: by their stems, as synonyms, and by the encoder."""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gofer.memory.terms import SPELLINGS, stem

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder, Vectors

SAME, RELATED, POSSIBLE = 0.7, 0.45, 1 / 3
"""Cosines between single words: "vehicle" and "car"; "medicine" and "penicillin"; "food" and "shellfish"."""
RARE = 4


class WordSimilarity:
    """It caches words, so it is made for one comparison and then dropped: a word may be forgotten later."""

    def __init__(self, encoder: "Encoder | None") -> None:
        self._encoder, self._stem = encoder, cache(_root)
        self._vectors: dict[str, Vectors] = {}

    def same(self, one: str, other: str) -> bool:
        one, other = self._stem(one), self._stem(other)
        return one == other or other in _synonyms().get(one, ()) or _derived(one, other)

    def lacking(self, words: Iterable[str], others: Iterable[str]) -> list[str]:
        """The words that are not the same as any of the others."""
        others = list(others)
        return [word for word in words if not any(self.same(word, other) for other in others)]

    def cosine(self, one: str, other: str) -> float:
        """0 without the encoder."""
        if not (self._encoder and one and other):
            return 0.0
        for text in {one, other} - self._vectors.keys():
            self._vectors[text] = self._encoder.embed([text[:500]])[0]
        return float(self._vectors[one] @ self._vectors[other])

    def is_rare(self, word: str) -> bool:
        """Whether the encoder has to spell it out of several pieces."""
        return bool(self._encoder and word.isalpha() and len(self._encoder.word_pieces(word)) >= RARE)

    def nearest(self, word: str, others: Iterable[str]) -> float:
        return max((self.cosine(word, other) for other in others), default=0.0)


def fragments(words: Iterable[str]) -> list[str]:
    """Letters that any regular form of a word, or of a synonym, holds. They are for a first, coarse search."""
    stems = {alike for word in words for alike in _synonyms().get(stem(word), [stem(word)])}
    return sorted({one.removesuffix("y") if len(one) > 3 else one for one in stems})


def _root(word: str) -> str:
    """The stem, also of a possessive with no apostrophe whose noun has another spelling: "dads"."""
    return stem(SPELLINGS.get(word.removesuffix("s"), word))


def _derived(one: str, other: str) -> bool:
    """Whether two stems differ only in their endings, as "allergy" and "allergic" do."""
    shorter, longer = sorted((len(one), len(other)))
    shared = max(5, shorter - 1, longer - 3)
    return shorter >= shared and one[:shared] == other[:shared] and one.isalpha()


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    listed = tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text(encoding="utf-8"))["synonyms"]
    groups = [frozenset(map(stem, group.split())) for group in listed]
    return {word: frozenset().union(*(one for one in groups if word in one)) for group in groups for word in group}
