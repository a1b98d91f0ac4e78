"""Reads the schedule of a notice, the times of several alarms, and the hours of a day that are to be quiet."""

import re
from datetime import time

from gofer.dates.formatting import spell_time
from gofer.dates.rule import Rule
from gofer.dates.when import Present, When
from gofer.nlu.grammars.dates.parser import Context, Parser
from gofer.nlu.grammars.dates.phrase import try_read, words_to_parse
from gofer.nlu.grammars.dates.times import Clock, minutes_until

_AS_WELL = re.compile(r"(?i)\b(?:too|also|as well)\b")
_FOR_GOOD = re.compile(r"(?i)\b(?:from now on|in future|going forward|instead)\b")
_BEFORE_AN_END = {"until", "before", "to", "through", "ending", "end", "ends", "by"}
_BEFORE_A_START = {"after", "past", "from", "starting"}

_MOST_TIMES = 12


def read_schedule(text: str, present: Present) -> tuple[When | None, list[int], bool]:
    """The time, the weekdays (from 0), and whether those come on top of the present ones: "weekends too"."""
    bare = _FOR_GOOD.sub("", _AS_WELL.sub("", text))
    words = words_to_parse(bare)
    parser = Parser(words, Context(present.now))
    found = (matches[0].value for start in range(len(words)) if (matches := parser.matches("WEEKDAYS", start)))
    days = list(next(found, ()))
    for phrase in (bare, f"weekly {bare}"):
        if not (when := try_read(phrase, present)):
            continue
        rule = Rule.parse(when.recurrence) if when.recurrence else None
        if rule and (rule.frequency not in ("DAILY", "WEEKLY") or rule.interval > 1 or rule.hours):
            break
        if rule and (rule.weekdays or rule.frequency == "DAILY"):
            days = [day.number for day in rule.weekdays] or list(range(7))
        return when, days, bool(_AS_WELL.search(text))
    return None, [], False


def read_times(text: str, present: Present) -> list[str]:
    """A phrase for each time in "tomorrow at 6, 6:15 and 7am". Empty if the phrase is no such list."""
    words = [word for word in words_to_parse(text) if word != "for"]
    if sum(word[0].isdigit() for word in words) > _MOST_TIMES:
        return []
    parser = Parser(words, Context(present.now))
    lists = [(start, *found) for start in range(len(words)) for found in parser.matches("CLOCKS", start)]
    for start, end, clocks in sorted(lists, key=lambda one: (one[0] - one[1], len(one[2]))):
        half = next((clock.within(None).hour // 12 for clock in reversed(clocks) if clock.certain), None)
        # A bare hour takes the "am" or "pm" of the last time that has one, and otherwise stays bare.
        said = [spell_time(one.readings[0 if one.certain else half or 0]) for one in clocks]
        said = [at.partition(" ")[0] for at in said] if half is None else said
        phrases = [" ".join([*words[:start], "at", at, *words[end:]]) for at in said]
        if all((when := try_read(phrase, present)) and when.time for phrase in phrases):
            return phrases
    return []


def read_quiet_hours(text: str, present: Present) -> tuple[time | None, time | None]:
    """The start and the end, of which a phrase may give only one. Bare hours are taken to span a night, if they can."""
    words, clocks, position = words_to_parse(text), list[tuple[int, Clock]](), 0
    parser = Parser(words, Context(present.now))
    while position < len(words):
        end, clock = next(iter(parser.matches("CLOCK", position)), (position + 1, None))
        if clock and (not clock.certain or any(parser.matches("ANY_TIME", at) for at in range(position, end))):
            clocks.append((position, clock))
        position = end
    others = [at for at in range(len(words)) if not parser.matches("FACE", at)]  # "17h" is no length
    if any(parser.matches(symbol, at) for symbol in ("MEASURE", "WEEKDAYS") for at in others):
        return None, None  # they are the same every day, and have no length
    if len(clocks) == 2:
        starts, ends = (clock.readings for _, clock in clocks)
        start = min(starts, key=lambda at: minutes_until(at, ends[0])) if len(ends) == 1 else _evening(starts)
        last = min(ends, key=lambda at: minutes_until(start, at))
        if len(starts) == len(ends) == 2 and start.hour >= 12 and 0 < last.hour < 4:  # no night ends at two
            return starts[0], ends[1]
        return start, last
    if len(clocks) != 1:
        return None, None
    before, halves = set(words[: clocks[0][0]]), clocks[0][1].readings
    is_an_end = 4 <= halves[0].hour <= (12 if len(halves) == 1 else 7)
    if before & _BEFORE_AN_END or (is_an_end and not before & _BEFORE_A_START):
        return None, halves[0] if halves[0].hour >= 4 else halves[-1]
    return halves[-1] if halves[0].hour >= 4 else halves[0], None


def _evening(halves: list[time]) -> time:
    return halves[-1] if halves[0].hour else halves[0]
