"""A small parser for rules written as patterns over words.

In a pattern, `of|in` matches one of those words, `<of|in>` also hands the word to the rule's function, `DAY` matches
that symbol and hands on its value, and a final `?` makes any of them optional (handing on None). A function that
returns None declines the match. A pattern may not begin with its own symbol.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from gofer.dates.when import Present

Action = TypeVar("Action", bound=Callable[..., object])


class Impossible(Exception):
    """The words were understood, but name something that cannot be. The message says why."""


@dataclass(frozen=True)
class Context(Present):
    looking_back: bool = False


class Element(NamedTuple):
    options: tuple[str, ...]
    is_symbol: bool
    kept: bool
    optional: bool


class Match(NamedTuple):
    end: int
    value: Any


class Production(NamedTuple):
    pattern: tuple[Element, ...]
    action: Callable[..., object]
    needs: tuple[tuple[str, ...], ...]
    """It cannot match a phrase that has none of the words of one of these."""
    shortest: int


_RULES: defaultdict[str, list[Production]] = defaultdict(list)
_TERMINALS: dict[str, Callable[[str], object]] = {"WORD": lambda word: word if word.isalpha() else None}


def rule(symbol: str, *patterns: str) -> Callable[[Action], Action]:
    """Among matches of equal length, the rule declared first is preferred."""

    def register(action: Action) -> Action:
        _RULES[symbol] += [_production(pattern, action) for pattern in patterns]
        return action

    return register


def alias(symbol: str, *patterns: str) -> None:
    """Patterns that hand on their one value as it is."""
    rule(symbol, *patterns)(lambda _, value: value)


def meanings(symbol: str, values: Mapping[str, object]) -> None:
    """Patterns that each stand for a fixed value."""
    for pattern, value in values.items():
        rule(symbol, pattern)(lambda _, value=value: value)


def terminal(symbol: str, value_of: Callable[[str], object]) -> None:
    _TERMINALS[symbol] = value_of


@cache
def literals() -> frozenset[str]:
    elements = (element for rules in _RULES.values() for one in rules for element in one.pattern)
    return frozenset(word for element in elements if not element.is_symbol for word in element.options)


@lru_cache(maxsize=1024)
def is_grammatical(word: str) -> bool:
    """Whether any rule can use the word, other than as part of a city's name."""
    return word in literals() or any(value(word) is not None for name, value in _TERMINALS.items() if name != "WORD")


def could_match(words: Sequence[str]) -> bool:
    """False if some word is of no use to any rule. This is far quicker to find out than by parsing."""
    return all(map(is_grammatical, words)) or any(not any(map(set(words).isdisjoint, needs)) for needs in _open_rules())


@cache
def _open_rules() -> list[tuple[tuple[str, ...], ...]]:
    """What is needed by each rule that takes any word."""
    rules = (one for rules in _RULES.values() for one in rules)
    return [one.needs for one in rules if any("WORD" in element.options for element in one.pattern)]


def _production(text: str, action: Callable[..., object]) -> Production:
    pattern = tuple(map(_element, text.split()))
    required = [element for element in pattern if not element.optional]
    return Production(pattern, action, tuple(one.options for one in required if not one.is_symbol), len(required))


def _element(text: str) -> Element:
    bare = text.removesuffix("?")
    return Element(tuple(bare.strip("<>").split("|")), bare.isupper(), bare.isupper() or bare[0] == "<", bare != text)


@lru_cache(maxsize=20_000)
def _opening_with(symbol: str, word: str) -> list[Production]:
    """The rules that could begin with this word. Most cannot, and trying them is most of the cost of parsing."""
    return [one for one in _RULES.get(symbol, ()) if _could_open(one.pattern, word)]


def _could_open(pattern: Sequence[Element], word: str) -> bool:
    for element in pattern:
        if any(_could_begin(one, word) for one in element.options) if element.is_symbol else word in element.options:
            return True
        if not element.optional:
            return False
    return True


def _could_begin(symbol: str, word: str) -> bool:
    return (symbol in _TERMINALS and _TERMINALS[symbol](word) is not None) or bool(_opening_with(symbol, word))


class Parser:
    def __init__(self, words: Sequence[str], context: Context) -> None:
        self.words = words
        self._vocabulary = frozenset(words)
        self.context = context
        self.objections: list[tuple[int, int, str]] = []
        self._found: dict[tuple[str, int], list[Match]] = {}

    def matches(self, symbol: str, start: int) -> list[Match]:
        """Every way to read `symbol` from `start`, longest first."""
        if start >= len(self.words):
            return []
        if (symbol, start) not in self._found:
            found: list[Match] = []
            for match in self._matches(symbol, start):
                if match.value is not None and match not in found:
                    found.append(match)
            self._found[symbol, start] = sorted(found, key=lambda match: -match.end)[:12]
        return self._found[symbol, start]

    def _matches(self, symbol: str, start: int) -> Iterator[Match]:
        if symbol in _TERMINALS:
            yield Match(start + 1, _TERMINALS[symbol](self.words[start]))
        left = len(self.words) - start
        for pattern, action, needs, shortest in _opening_with(symbol, self.words[start]):
            if shortest > left or any(map(self._vocabulary.isdisjoint, needs)):
                continue
            for end, values in self._sequences(pattern, start):
                try:
                    yield Match(end, action(self.context, *values))
                except Impossible as objection:
                    self.objections.append((start, end, str(objection)))
                except (OverflowError, ValueError):  # arithmetic that left the calendar
                    continue

    def _sequences(self, pattern: Sequence[Element], start: int) -> list[Match]:
        partial = [Match(start, ())]
        for element in pattern:
            partial = [
                Match(end, (*values, value) if element.kept else values)
                for position, values in partial
                for end, value in self._options(element, position)
            ]
            if not partial:
                break
        return partial

    def _options(self, element: Element, position: int) -> Iterator[Match]:
        if element.is_symbol:
            for symbol in element.options:
                yield from self.matches(symbol, position)
        elif position < len(self.words) and self.words[position] in element.options:
            yield Match(position + 1, self.words[position])
        if element.optional:
            yield Match(position, None)
