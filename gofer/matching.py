"""Fuzzy matching of words against names, allowing for inflections and typos."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

T = TypeVar("T")

STOP_WORDS = frozenset(
    "a an the my our your his her their some to of for on in at up about with and i one ones "  # noqa: SIM905
    "task tasks reminder reminders todo item thing".split()
)
IRREGULAR = {
    "ate": "eat", "bought": "buy", "brought": "bring", "built": "build", "did": "do", "drove": "drive", "fed": "feed",
    "found": "find", "gave": "give", "got": "get", "hung": "hang", "made": "make", "met": "meet", "paid": "pay",
    "ran": "run", "rang": "ring", "sent": "send", "saw": "see", "sold": "sell", "spoke": "speak", "swept": "sweep",
    "threw": "throw", "told": "tell", "took": "take", "went": "go", "wrote": "write", "written": "write",
}  # fmt: skip
ABBREVIATIONS = {"appt": "appointment", "dr": "doctor", "mtg": "meeting", "bday": "birthday"}
_WORD, _APOSTROPHE = re.compile(r"\w+(?:(?:\+\+|#)(?!\w))?"), re.compile(r"['’]s\b|['’]")


class Fit(IntEnum):
    NONE = 0
    NEAR = 1
    """Close enough to suggest, but not to act on."""
    MISTYPED = 2
    WORDS = 3
    EXACT = 4


def best(query: str, things: Iterable[T], name: Callable[[T], str], at_least: Fit = Fit.MISTYPED) -> list[T]:
    """All the things that fit the query equally well, if any fits well enough."""
    ranks = [((fit(query, name(thing)), is_literal(query, name(thing))), thing) for thing in things]
    top = max((rank for rank, _ in ranks), default=(Fit.NONE, False))
    return [thing for rank, thing in ranks if rank == top] if top[0] >= at_least else []


def is_literal(query: str, name: str) -> bool:
    """Whether the words are identical. It separates "check in" from "check up", which otherwise fit exactly."""
    return query.casefold().split() == name.casefold().split()


def fit(query: str, name: str) -> Fit:
    wanted, have = words(query), words(name)
    if not wanted or not have:
        return Fit.WORDS if query.strip() and query.strip().casefold() in name.casefold() else Fit.NONE
    wanted_stems, stems = [stem(word) for word in wanted], [stem(word) for word in have]
    if wanted_stems == stems or "".join(wanted) == "".join(have):
        return Fit.EXACT
    if set(wanted_stems) <= set(stems):
        return Fit.WORDS
    found = [word for word in wanted if any(_alike(word, other) for other in have)]
    if len(found) == len(wanted):
        return Fit.MISTYPED
    # A name's first word is usually its verb, and "call" alone does not bring "call dad" near to "call mom".
    shares_subject = any(_alike(word, other) for word in found for other in have[1:] or have)
    if (shares_subject and 2 * len(found) >= len(wanted)) or fuzz.ratio(" ".join(wanted), " ".join(have)) >= 80:
        return Fit.NEAR
    return Fit.NONE


@lru_cache(maxsize=4096)
def words(text: str) -> tuple[str, ...]:
    found = plain_words(text)
    return tuple([word for word in found if word not in STOP_WORDS] or found)


def plain_words(text: str) -> list[str]:
    """Without case, accents, punctuation or possessives. "C++" and "C#" stay two words."""
    if not (plain := text.casefold()).isascii():
        plain = "".join(c for c in unicodedata.normalize("NFKD", plain) if not unicodedata.combining(c))
    return _WORD.findall(_APOSTROPHE.sub("", plain))


def starts_words(typed: Sequence[str], text: str) -> bool:
    """Whether each of the plain words `typed` is the start of a word of the text."""
    whole = plain_words(text)
    return bool(typed) and all(any(word.startswith(start) for word in whole) for start in typed)


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    word = IRREGULAR.get(word) or ABBREVIATIONS.get(word, word)
    if len(word) <= 3 or not word.isalpha():
        return word
    if len(word) > 5 and word.endswith(("ies", "ied")):
        word = f"{word[:-3]}y"
    if word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    word = _without(word, "ing") if word.endswith("ing") else _without(word, "ed")
    word = _without(word, "e")
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] and word[-1] not in "aeiouls" else word


def _without(word: str, ending: str) -> str:
    """At least three letters remain."""
    return word.removesuffix(ending) if len(word) - len(ending) >= 3 else word


def is_plural(name: str) -> bool:
    """Whether its last word has a plural's ending."""
    return bool(re.search(r"\w\w[^\Wsui]s$", name.casefold()))


def reworded(text: str, old: str, new: str) -> str | None:
    """The text with the first `old` that stands as whole words replaced, or None if there is none."""
    edited, count = re.subn(rf"(?i)(?<!\w){re.escape(old)}(?!\w){'' if new else ' ?'}", lambda _: new, text, count=1)
    return edited.strip() if count else None


def slips_for(typed: str, known: Sequence[str]) -> list[str]:
    """The known stems that a typed one may be a typo of. It over-selects, since `fit` checks each afterwards."""
    near = process.extract(typed, known, scorer=OSA.distance, score_cutoff=2 if len(typed) >= 5 else 1, limit=50)
    return [word for word, _, _ in near] + [word for word in known if len(typed) >= 3 and word.startswith(typed)][:50]


def _alike(typed: str, word: str) -> bool:
    if stem(typed) == stem(word):
        return True
    if not (typed.isalpha() and word.isalpha()) or typed[0] != word[0]:
        return False
    longer = max(len(typed), len(word))
    if longer <= 4:
        # In a short word, one other letter is another word: "rent" and "rest", "mom" and "mob".
        # So is one more letter at the end: "log" and "logo".
        is_a_slip = len(typed) != len(word) or set(typed) == set(word)
        return longer >= 3 and OSA.distance(typed, word) == 1 and is_a_slip and not word.startswith(typed)
    abbreviated = len(typed) >= 4 and word.startswith(typed)
    return abbreviated or OSA.distance(typed, word) <= (2 if longer >= 8 else 1)
