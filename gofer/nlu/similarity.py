"""How alike two short texts are in meaning, from 0 to 1."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from gofer import matching

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder

NEAR, CLOSE_CALL = 0.45, 0.08
A_SHARED_WORD = 0.15
"""What a word in common adds to the similarity of a name."""


class Similarity:
    """Compares texts with the encoder, or without one by their shared words."""

    def __init__(self, encoder: "Encoder | None") -> None:
        self._encoder = encoder

    def best(self, text: str, others: Sequence[str]) -> tuple[float, int]:
        """The highest similarity, and the index of the text that has it."""
        return max(((self._between(text, other), place) for place, other in enumerate(others)), default=(0.0, 0))

    def nearest(self, said: str, names: Sequence[str], favour: Sequence[float] = ()) -> list[int]:
        """The indexes of the names that the words may stand for: the likeliest, and any that are nearly as likely.

        `favour` is what other evidence adds to each name's similarity.
        """
        scores = [
            self._between(said, name) + A_SHARED_WORD * bool(_stems(said) & _stems(name)) + more
            for name, more in zip(names, favour or [0.0] * len(names), strict=True)
        ]
        least = max(NEAR, max(scores, default=0.0) - CLOSE_CALL)
        return sorted((at for at, score in enumerate(scores) if score >= least), key=lambda at: -scores[at])

    def _between(self, one: str, other: str) -> float:
        if self._encoder:
            return float(_vector(self._encoder, one) @ _vector(self._encoder, other))
        ours, theirs = _stems(one), _stems(other)
        return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def _stems(text: str) -> set[str]:
    return {matching.stem(word) for word in matching.words(text)}


@lru_cache(maxsize=4096)
def _vector(encoder: "Encoder", text: str) -> Any:
    return encoder.embed([text[:500]])[0]
