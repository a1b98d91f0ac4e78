"""Derives from a handler's examples, prompts and descriptions the words that point at each of its slots."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from gofer.dialogue.handler import Handler
from gofer.expressions import PLACEHOLDER
from gofer.matching import plain_words
from gofer.nlu.grammars import values
from gofer.nlu.grammars.values import content

LONGEST_NAME = 4
"""Words. A text slot with a longer example, or with none, holds prose."""


def _split_lead(example: str) -> tuple[str | None, str]:
    """Splits a leading preposition off an example, such as "from Boston"."""
    first, _, rest = example.partition(" ")
    return (first.lower(), rest) if rest and first.lower() in values.PREPOSITIONS else (None, example)


def is_prose(kind: str, examples: Sequence[str]) -> bool:
    lengths = [len(_split_lead(example)[1].split()) for example in examples]
    return kind == "text" and not (lengths and max(lengths) <= LONGEST_NAME)


@dataclass(frozen=True)
class Cues:
    """What a handler's declaration shows of how people speak of one slot."""

    before: frozenset[str]
    """Words that stand before its value: the "from" of "from {origin}"."""
    after: frozenset[str]
    name: frozenset[str]
    nouns: frozenset[str]
    """The stems of its name and its description."""
    hints: frozenset[str]
    """The stems of its prompt: the "arrive" of "When do you arrive?"."""
    examples: tuple[str, ...]
    prose: bool


@lru_cache(maxsize=512)
def cues_of(handler: Handler) -> dict[str, Cues]:
    cues = {}
    for name, slot in handler.slots.items():
        sides = [example.split(f"{{{name}}}", 1) for example in handler.examples if f"{{{name}}}" in example]
        examples, own = [_split_lead(example) for example in slot.examples], content(name.replace("_", " "))
        before = {word for left, _ in sides for word in plain_words(left.rpartition("}")[2])[-1:]}
        cues[name] = Cues(
            before=frozenset(before | {lead for lead, _ in examples if lead}),
            after=frozenset(word for _, right in sides for word in plain_words(right.partition("{")[0])[:1]),
            name=own,
            nouns=own | content(slot.about),
            hints=content(PLACEHOLDER.sub(" ", slot.prompt)),
            examples=tuple(value for _, value in examples),
            prose=is_prose(slot.type, slot.examples),
        )
    return cues


@lru_cache(maxsize=512)
def bare_examples(handler: Handler) -> list[str]:
    """The examples without their slots."""
    return [" ".join(PLACEHOLDER.sub(" ", example).split()) for example in handler.examples]
