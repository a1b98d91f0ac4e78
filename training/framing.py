"""Counts the words that frame a request to make something, for `gofer.nlu.embedded.framing`."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from gofer.matching import plain_words
from gofer.nlu.embedded.framing import MAKING
from training.sample import OUTSIDE, Sample

LEAST_TIMES, LEAST_SHARE = 6, 0.1


def bordering_words(samples: Iterable[Sample]) -> list[str]:
    """The words that often follow a title, with no mark between, and are seldom its own last."""
    outside, inside = Counter[str](), Counter[str]()
    for sample in (sample for sample in samples if not sample.intents.isdisjoint(MAKING)):
        for one, other in pairwise(sample.parts):
            if one.label == "title":
                inside.update(plain_words(one.text)[-1:])
                outside.update(plain_words(other.text)[:1] if other.label == OUTSIDE and other.text[0] == " " else ())
    return _frequent(outside, inside)


def framing_words(samples: Iterable[Sample]) -> list[str]:
    """The words that stand outside every span too often for that to be a labelling error."""
    outside, inside = Counter[str](), Counter[str]()
    for part in (part for sample in samples if not sample.intents.isdisjoint(MAKING) for part in sample.parts):
        if part.is_span or part.label == OUTSIDE:
            (inside if part.is_span else outside).update(filter(str.isalpha, plain_words(part.text)))
    return _frequent(outside, inside)


def _frequent(outside: Counter[str], inside: Counter[str]) -> list[str]:
    return sorted(word for word, times in outside.items() if times >= max(LEAST_TIMES, LEAST_SHARE * inside[word]))
