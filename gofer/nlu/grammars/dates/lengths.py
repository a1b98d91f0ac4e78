"""Reads a phrase as a length of time where the request calls for one, and finds the parts that are no date."""

import re
from dataclasses import replace
from datetime import time, timedelta

from gofer.dates.when import Present, When
from gofer.nlu.grammars.dates.phrase import try_read, words_to_parse
from gofer.nlu.grammars.numbers import SMALL_NUMBERS, TENS

_MOST_WORDS = 12
_FAR = timedelta(days=1000)
"""A day that is so far off that a date near it can only have been counted from it."""
_DIRECTION = re.compile(r"(?i)\b(?:before(?:hand)?|in advance|ahead|prior|early|earlier|notice|warning)\b.*")
_THE_EVE = re.compile(r"(?i)\b(?:the )?(?:night|evening)\b")
_BARE_UNIT = re.compile(r"(?i)\b(?:the|another) (?=(?:minute|hour|day|week|month)\b)|^(?=(?:hour|day|week|month)\b)")


def read_lead(text: str, present: Present) -> When | None:
    """Reads how long before something a reminder comes: "the day before" is one day."""
    return read_pause(_THE_EVE.sub("the day", _DIRECTION.sub("", text)).strip(), present)


def read_lead_months(text: str, present: Present) -> int:
    """The number of months in a lead that is given in whole months, and otherwise 0."""
    when = try_read(f"{_BARE_UNIT.sub('one ', _DIRECTION.sub('', text))} earlier", present)
    return -when.shift_months if when else 0


def names_working_days(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:business |working |work ?|week ?)days\b", text))


def keeps_the_hour(text: str) -> bool:
    return bool(re.search(r"(?i)\bsame (?:time|hour)\b(?! as)", text))


def read_eve(text: str, present: Present) -> tuple[int, time] | None:
    """A lead that names its hour, as the days ahead and that hour: "the evening before", "two days before at 6"."""
    day = present.today + _FAR
    if when := try_read(text, replace(present, anchor=day)):
        lead = day - when.date if when.date else -(when.shift or _FAR)
        if when.time and not lead.seconds and timedelta() <= lead < _FAR / 2:
            return lead.days, when.time
    return None


def read_pause(text: str, present: Present) -> When | None:
    """Reads the length or the end of a snooze or a timer. A bare number is minutes."""
    text = re.sub(r"(?i)\b(?:another|an extra) | (?:extra|more)\b", "", _BARE_UNIT.sub("one ", text))
    text = re.sub(r"(?i)^((?:for )?\d+) ?h$", r"\1 hours", text)
    text = re.sub(r"(?i)^(?:until|till|til) (?=after )", "", text)
    words = re.sub(r"(?i)^(?:for|by) ", "", text).lower().replace("-", " ").split()
    is_a_number = words and all(word.isdigit() or word in SMALL_NUMBERS or word in TENS for word in words)
    return try_read(f"{text} minutes" if is_a_number else text, present)


def stops_short(text: str) -> bool:
    """Whether a stretch of days is joined by "until", so that a pause is over as its last day begins."""
    return "until" in words_to_parse(text)[1:]


def split_length(text: str, present: Present) -> tuple[str, str]:
    """The "for 20 minutes" of a phrase, and the rest of it. The first is empty if it has no such length."""
    words = text.split() if words_to_parse(text) else []
    for first in [place for place, word in enumerate(words) if word.lower() == "for"]:
        ends: dict[timedelta, int] = {}
        for last in range(first + 2, min(first + _MOST_WORDS, len(words)) + 1):
            when = try_read(" ".join(words[first:last]), present)
            if when and when.duration and when == When(duration=when.duration):
                ends.setdefault(when.duration, last)
        if last := max(ends.values(), default=0):
            return " ".join(words[first:last]), " ".join([*words[:first], *words[last:]])
    return "", text


def is_an_origin(text: str, present: Present) -> bool:
    """Whether it is "from" and one day, with nothing to say that something starts then."""
    when = try_read(text, present) if text.lower().startswith("from ") else None
    return when is not None and when == When(date=when.date)


def is_a_first_hour(text: str, present: Present) -> bool:
    """Whether it is "from" and one hour, which says where something begins and leaves its end alone."""
    when = try_read(text, present) if text.lower().startswith("from ") else None
    return bool(when and when.time and not (when.date or when.end_time or when.duration or when.recurrence))
