"""Parses a whole date phrase. It fails unless every word is accounted for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import islice

from dateutil.relativedelta import relativedelta

from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dates.when import Present, Unreadable, When
from gofer.nlu.grammars.dates import pieces  # noqa: F401  (importing it adds the rules)
from gofer.nlu.grammars.dates.parser import Context, Impossible, Parser, is_grammatical, literals
from gofer.nlu.grammars.dates.resolution import Mismatch, PartialDate, resolve
from gofer.nlu.grammars.dates.vocabulary import PLURAL_WEEKDAYS, WEEKDAYS, tokenise
from gofer.nlu.grammars.numbers import SMALL_NUMBERS

_LEAP_YEAR = date(2400, 1, 1)
_LONGEST = 300
_MOST_WORDS = 40
_MOST_STEPS = 1000


def read(phrase: str, present: Present, *, looking_back: bool = False) -> When:
    """Parses a phrase. With `looking_back`, for look-ups, today's weekday means today."""
    when = _read(phrase, present, present.now.tzinfo, looking_back)
    if not isinstance(when, When):
        raise Unreadable(phrase, when)
    return when


def try_read(phrase: str, present: Present, *, looking_back: bool = False) -> When | None:
    """As `read`, but returns None instead of raising."""
    when = _read(phrase, present, present.now.tzinfo, looking_back)
    return when if isinstance(when, When) else None


def read_around_stray_words(phrase: str, present: Present, *, looking_back: bool = False) -> When:
    """As `read`, and passes over a word or two in "on the 12th, leaving at 8" or in "two quiet hours"."""
    try:
        return read(phrase, present, looking_back=looking_back)
    except Unreadable as error:
        words = words_of(phrase[:_LONGEST])
        stray = [place for place, word in enumerate(words) if word.isalpha() and not is_grammatical(word)]
        if error.reason or not stray or stray[-1] - stray[0] > 1:
            raise
        parts = [" ".join(words[: stray[0]]), " ".join(words[stray[-1] + 1 :])]
        one, other, both = (try_read(part, present, looking_back=looking_back) for part in (*parts, " ".join(parts)))
        is_a_length = both and both.duration and words[stray[-1] + 1 :][:1] in (["hour"], ["minute"])
        is_its_number = parts[1].isdigit()  # "on Monday, room 4"
        if is_its_number or not (both and (is_a_length or (one and other and bool(one.time) != bool(other.time)))):
            raise
        return both


@lru_cache(maxsize=256)
def _read(phrase: str, present: Present, _zone: object, looking_back: bool) -> When | str | None:
    """Returns the value, or the reason for failure. It is cached, since one turn reads a phrase several times.

    The zone is in the key because equal moments may be in different zones.
    """
    if not (words := words_to_parse(phrase)):
        return None
    context = Context(present.now, present.day_first, present.country, present.anchor, present.in_view, looking_back)
    parser = Parser(words, context)
    reason = None
    for said in _readings(parser):
        if said.bare_number and (reason or parser.objections):
            continue  # the number of an impossible date is not to be rescued as an hour
        try:
            return resolve(said, context)
        except Impossible as objection:
            reason = reason or str(objection)
        except (Mismatch, OverflowError, ValueError):
            continue
    if not reason and parser.objections:
        _, _, reason = max(parser.objections, key=lambda objection: objection[1] - objection[0])
    return reason


def words_of(phrase: str) -> list[str]:
    return list(_tokens(phrase))


def words_to_parse(phrase: str) -> list[str]:
    """Empty for a phrase that is too long to be a date, on which the parser would be slow or recurse too deeply."""
    words = words_of(phrase) if len(phrase) <= _LONGEST else []
    return words if len(words) <= _MOST_WORDS else []


@lru_cache(maxsize=64)
def _tokens(phrase: str) -> tuple[str, ...]:
    return tuple(tokenise(phrase, _known_words()))


@cache
def _known_words() -> frozenset[str]:
    return frozenset({*literals(), *WEEKDAYS, *PLURAL_WEEKDAYS})


def _readings(parser: Parser) -> Iterator[PartialDate]:
    """Each way to cut the words into pieces that agree: fewest pieces first, then longest first."""
    queue: list[tuple[int, tuple[int, ...], int, PartialDate]] = [(0, (), 0, PartialDate())]
    seen: set[tuple[int, PartialDate]] = set()
    while queue and len(seen) < _MOST_STEPS:
        cost, choices, position, said = heappop(queue)
        if (position, said) in seen:
            continue
        seen.add((position, said))
        if position == len(parser.words):
            yield said
        for choice, (end, piece) in enumerate(parser.matches("PIECE", position)):
            if not _needs_unknown_anchor(parser.words, position, end) and (more := said.plus(piece)) is not None:
                heappush(queue, (cost + (not piece.is_filler), (*choices, choice), end, more))


def _needs_unknown_anchor(words: Sequence[str], start: int, end: int) -> bool:
    """Whether the piece counts from something that the phrase does not name: "the night before", "the morning of"."""
    is_counted = start and (words[start - 1].isdigit() or words[start - 1] in SMALL_NUMBERS)
    if is_counted and words[start] == "day" and end - start > 1 and words[start + 1] in ("before", "after"):
        return True  # "2 days before" is not "2 o'clock, the day before"
    if end - start > 1 and words[end - 1] in ("before", "after") and end < len(words):  # "Friday after 3"
        return words[end][0].isdigit() or words[end] in (*SMALL_NUMBERS, "noon", "midnight")
    if words[start] == "in" and end == start + 1 == len(words) - 1:  # "in five" has no unit, and is no hour
        return words[end] in SMALL_NUMBERS or (words[end].isdigit() and len(words[end]) < 4)
    if end - start > 1 or words[start] not in ("before", "of"):
        return False
    return end == len(words) or (start > 0 and list(words[start : end + 2]) == ["of", "every", "month"])


def read_rule(text: str, now: datetime | None = None) -> str:
    """Returns RRULE text for an RRULE or a phrase, or raises ValueError. `now` dates an end such as "until June"."""
    present = Present(now) if now else Present.anywhere()
    if not (rule := text if "=" in text else (try_read(text, present) or When()).recurrence):
        raise ValueError(recurrence.say("not_a_rule", text=text[:80]))
    return recurrence.normalise(rule, text)


def read_length(text: str, present: Present) -> timedelta | None:
    when = try_read(f"for {text.replace('-', ' ')}", present)
    return when.duration if when else None


def is_bare_hour(text: str, present: Present) -> bool:
    """Whether the phrase has an hour and leaves open which half of the day it is in: "at 6", but not "at 6pm"."""
    readings = _readings(Parser(words_to_parse(text), Context(present.now, present.day_first, present.country)))
    return any(said.clock and not (said.clock.certain or said.part) for said in islice(readings, 1))


def read_yearly(text: str, present: Present, held: str | None = None) -> str | None:
    """A birthday or an anniversary as MM-DD, or as YYYY-MM-DD if a past year was said. None if it is no one day.

    "The 24th" is in the month of `held`, the date that it corrects.
    """

    def day_seen(ago: relativedelta) -> date | None:
        if not (when := try_read(text, replace(present, now=present.now - ago))):
            return None
        if when.recurrence and not when.date:
            rule = Rule.parse(when.recurrence)
            return next(rule.days(_LEAP_YEAR, _LEAP_YEAR), None) if rule.months else None
        return None if when.end_date else when.date

    if not (day := day_seen(relativedelta())):
        return None
    # What was said stays the same when the phrase is read at another time.
    if day <= present.today and day == day_seen(relativedelta(years=4)):
        return day.isoformat()
    earlier = day_seen(relativedelta(months=5))
    if held and earlier and earlier.day == day.day and earlier.month != day.month:
        return f"{held[:-2]}{day.day:02}"
    return f"{day:%m-%d}"
