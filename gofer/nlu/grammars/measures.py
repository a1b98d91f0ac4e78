"""Finds the figures in a text, and adds up those that are lengths of time, money, distances or counts."""

import re
from collections import defaultdict
from collections.abc import Collection
from decimal import Decimal

from gofer.matching import plain_words, stem
from gofer.nlu.grammars.numbers import CURRENCIES, SMALL_NUMBERS

MINUTES = "minutes"
_IN_MINUTES = dict.fromkeys(("h", "hr", "hour"), 60) | dict.fromkeys(("min", "minute"), 1)
_DISTANCES = {"km": "km", "kilometre": "km", "kilometer": "km", "mi": "miles", "mile": "miles"}
_MONEY = {word: sign for word, sign in CURRENCIES.items() if word != "pound"}  # which may be a weight
_FIGURE = re.compile(
    r"(?ai)(?P<sign>[$€£])?(?<![\w.,:/])"
    r"(?P<count>(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d\d?)?(?![.,]?\d)"
    rf"|(?:half an?|a half|(?:an?|another)(?= hour| mile)|{'|'.join(SMALL_NUMBERS)})\b)"
    r"(?P<half> and a half)?(?P<thousand>k\b)?(?: more)?[ -]?(?P<unit>[a-z]+)?(?P<rest> and a half|(?<=h)[0-5]\d\b)?"
    r"(?P<shift> (?:ago|late|later|early|earlier|before|after)\b)?"
)
_NUMBER = re.compile(rf"(?ai)\d+(?:\.\d+)?|\b(?:{'|'.join(SMALL_NUMBERS)})\b")


def measures(text: str, counted: Collection[str] = ()) -> dict[str, Decimal]:
    """The sums by unit, with time in MINUTES. `counted` is nouns whose number counts too, each its own unit."""
    nouns, sums = {stem(noun): noun for noun in counted}, defaultdict[str, Decimal](Decimal)
    for found in _FIGURE.finditer(text):
        said, word, rest = found["count"].lower(), (found["unit"] or "").lower(), found["rest"] or ""
        unit, is_spelled = word.removesuffix("s"), not said[0].isdigit()
        count = Decimal(SMALL_NUMBERS.get(said, 0.5 if " " in said else 1) if is_spelled else said.replace(",", ""))
        count = (count + Decimal(0.5 if found["half"] or "half" in rest else 0)) * (1000 if found["thousand"] else 1)
        if unit in _IN_MINUTES and not found["shift"]:
            sums[MINUTES] += count * _IN_MINUTES[unit] + (int(rest) if rest.isdigit() else 0)
        elif name := found["sign"] or _MONEY.get(unit) or _DISTANCES.get(unit) or nouns.get(stem(word)):
            sums[name] += count
        elif word in ("in", "on") and (noun := nouns.get(stem("".join(plain_words(text[found.end() :])[:1])))):
            sums[f"{word} {noun}"] += count  # money with no currency: "20 on fuel"
    return dict(sums)


def with_length(report: str, length: str) -> str | None:
    """The report with "2 more hours" in the place of its one length of time. None if `length` says anything else."""
    old = [found for found in _FIGURE.finditer(report) if MINUTES in measures(found[0])]
    is_a_length = MINUTES in measures(length) and _FIGURE.fullmatch(length)
    return report[: old[0].start()] + length + report[old[0].end() :] if is_a_length and len(old) == 1 else None


def figures_in(text: str) -> list[tuple[str, float]]:
    """Each number as it is written, with its value: the 7 of "7ml" too."""
    return [(said, SMALL_NUMBERS[said.lower()] if said.isalpha() else float(said)) for said in _NUMBER.findall(text)]


def with_figure(text: str, old: str, new: str) -> str:
    """The text with the first number that is written as `old` replaced."""
    if not (found := next((one for one in _NUMBER.finditer(text) if one[0] == old), None)):
        return text
    rest = text[found.end() :]
    return text[: found.start()] + new + (" " if new[-1:].isalpha() and rest[:1].isalpha() else "") + rest


def age_before(words: str) -> int | None:
    """The number, after a verb, with which the words before a date end: "Ann turns 40 on"."""
    found = re.search(r"(?ai)\b(?:is|was|be|turn(?:s|ed|ing)?) (\d\d?)(?: years old)?(?: on)? $", words)
    return int(found[1]) if found else None
