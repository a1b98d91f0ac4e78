"""Makes new sentences from labelled ones, by exchanging spans that stand in like places."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from training.sample import Part, Sample

SWAPPED = ("title", "target", "when", "was", "person", "location", "body", "fact", "tag", "parent", "subject")
SHARE = 0.5
"""Of a sample's spans."""
FEWEST = 5
"""A place that fewer spans share is not drawn from."""

Place = tuple[object, ...]


class Swapper:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self._spans: dict[Place, list[Part]] = defaultdict(list)
        for sample in samples:
            for position, places in _places(sample):
                for place in places:
                    self._spans[place].append(sample.parts[position])

    def swap(self, sample: Sample, random: Random) -> Sample:
        parts = list(sample.parts)
        for position, places in _places(sample):
            others = next((self._spans[place] for place in places if len(self._spans[place]) >= FEWEST), None)
            if others and random.random() < SHARE:
                parts[position] = random.choice(others)
        return replace(sample, parts=tuple(parts))


def _places(sample: Sample) -> Iterator[tuple[int, list[Place]]]:
    """Each span's position, and what it shares with those that could replace it: the closest match first.

    Spans that only a space parts are left alone, since nothing but their own words tells where one ends.
    """
    for position, part in enumerate(sample.parts):
        if part.label not in SWAPPED or "\n" in part.text:
            continue
        before, after = _neighbour(sample.parts[:position][::-1], -1), _neighbour(sample.parts[position + 1 :], 0)
        if part.label not in (before, after):
            place = (part.label, sample.intents, before)
            yield position, [(*place, after), place] if before else [(*place, after)]


def _neighbour(parts: Sequence[Part], end: int) -> str:
    """The nearest word, or the role of the span that holds it."""
    part = next((part for part in parts if part.text.strip()), None)
    return "" if part is None else part.label if part.is_span else part.text.split()[end].lower()
