"""Finds and reads the values of typed slots: numbers, dates, times, addresses, options, and yes or no."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Any

from gofer import matching
from gofer.catalogue import series
from gofer.dates.when import Present, Unreadable, When
from gofer.fields import ADDRESS, is_address, phone_number
from gofer.flows.schema import InvalidValueError, say
from gofer.nlu.grammars import dates, references, syntax
from gofer.nlu.grammars.numbers import AMOUNTS, SMALL_NUMBERS, TENS

Place = tuple[int, int]
"""Where something starts and ends in a text."""

SPELLED = SMALL_NUMBERS | AMOUNTS
NUMBER = re.compile(
    r"(?<![\w.:/@-])(?:-?[$€£]?(?:\d{1,3}(?:,\d{3})+|\d{1,15})(?:[.,]\d{1,6})?"
    r"(?:(?=(?:km|kg|cm|ml|mi|lbs?|mins?|usd|eur|gbp)\b)|(?![\w:/@]|[.,-]\d))"
    rf"|(?a:(?:{'|'.join(TENS)})(?:[ -](?:{'|'.join(list(SPELLED)[1:10])}))?|{'|'.join(SPELLED)})\b)",
    re.IGNORECASE,
)
HEADCOUNTS = {
    r"none": 0,
    r"(?:it's )?(?:just |only )?(?:me|myself)": 1,
    r"(?:just )?(?:me and (?:my|a) \w*[^s\W]|my \w*[^s\W] and (?:me|I)|both of us)": 2,
}
SHAPES = {"email": ADDRESS, "phone": re.compile(r"(?!\d{4}-\d\d-\d\d)(?<![\d-])[+(]*\d[\d ().-]{7,}\d")}
PHONE = re.compile(r"(?<![\w/:.-])(?:\+\d[\d ()-]{8,14}\d|\(?\d{3}\)?[ .-]?\d{3}[ .-]?\d{4}|0\d{4} ?\d{6})(?![\w/:-])")
"""A number that can be no date."""
STREET = re.compile(r"(?i)\b\d{1,5} (?:\w+\.? ){1,2}(?:st|street|ave|avenue|rd|road|blvd|boulevard|ln|lane)\b")
LONGEST = 60
"""Words. A longer text is not searched for dates."""

_COUNT = re.compile(
    rf"(?i)\bfor (?:{NUMBER.pattern})(?!\s*(?:[ap]\.?m\b|o'?clock|(?:min|minute|hour|day|night|week|month)s?\b))"
)
_RANGE = re.compile(r"(?i)\b(?:to|until|till|through|and)\b|\d\s*[-–]\s*\d")
_DAY_OF_MONTH = re.compile(r"(?i)(?:(?:on|to|for|from|until|till|by|the) )*\d{1,2}(?:st|nd|rd|th)")
_WEEKDAY = re.compile(r"(?i)(?:(?:on|until|till|the) )*[a-z]{3,6}(?<!to)(?<!yester)day")
_LENGTH = re.compile(
    rf"(?i)(?<!in )\b(?P<count>{NUMBER.pattern}|half an|an?) (?P<unit>(?a:minute|hour|night|day|week))s?\b"
    r"(?: (?P<way>earlier|sooner|later)\b)?|\b(?P<near>same|next) day\b"
)
_HOUR = re.compile(r"\d{1,2}(?::\d\d)?(?:ish)?")

NEGATIONS = frozenset({"no", "not", "nope", "nah", "never", "without", "dont", "false"})
AFFIRMATIONS = frozenset({"yes", "yeah", "yea", "ya", "yah", "yep", "yup", "sure", "ok", "okay", "true"})
AUXILIARIES = frozenset("am is are was were be do does did has have can could will would shall should may".split())  # noqa: SIM905
YES_AND_NO = AFFIRMATIONS | NEGATIONS
PREPOSITIONS = frozenset("from to at in on for with about by near of until called named".split())  # noqa: SIM905
FUNCTION_WORDS = frozenset(
    "a an the some my our your this that i im id ill we me us you it there please and but or".split()  # noqa: SIM905
).union(AUXILIARIES, PREPOSITIONS)


def content(text: str) -> frozenset[str]:
    """The stems of the words that are not function words."""
    return frozenset(matching.stem(word) for word in matching.plain_words(text) if word not in FUNCTION_WORDS)


def _opening(text: str) -> str:
    return next(iter(matching.plain_words(text)), "")


def truth(text: str) -> bool | None:
    """The yes or no that a text opens with."""
    return True if (word := _opening(text)) in AFFIRMATIONS else False if word in NEGATIONS else None


def asks_yes_or_no(question: str) -> bool:
    return (word := _opening(question)) in AUXILIARIES or word.startswith("any")


def asks_for_a_fact(text: str) -> bool:
    word = _opening(text)
    return bool(syntax.wh_words(word) or word in ("has", "did")) and matching.plain_words(text)[1:2] != ["about"]


def moments(text: str, present: Present) -> list[Place]:
    """The dates and times in a text, each as long as it can be. The "for 3" of "Friday for 3" is left out."""
    text, found = _COUNT.sub(lambda count: "\0" * len(count[0]), text), list[Place]()
    ends = [word.end() for word in re.finditer(r"(?<![^\s,;!?\0])[^\s,;!?\0]*\w", text)]
    limit = len(text) if len(ends) <= LONGEST else 0
    for end in reversed(ends):
        if end > limit:
            continue
        # split_trailing wants a word before the date, and leaves alone a date that follows "to", "from" or "for".
        leads = (text[:end], re.sub(r"\b(?:to|for)\b", lambda word: "x" * len(word[0]), text[:end]))
        splits = (dates.split_trailing(f"x {lead}", present) for lead in leads)
        if (split := next(filter(None, splits), None)) and "\0" not in split[1]:
            limit = end - len(split[1])
            found.insert(0, (limit, end))
    return found


def as_a_moment(text: str, kind: str) -> str | None:
    """A bare "7" as a time, or a bare "4th" as a date."""
    if kind == "time":
        return f"at {text}" if _HOUR.fullmatch(text) else None
    return f"the {text.split()[-1]}" if _DAY_OF_MONTH.fullmatch(text) else None


def days_in(phrase: str, when: When) -> list[date]:
    """Two for "March 3 to 7", but one for "next week"."""
    return [day for day in (when.date, when.end_date if _RANGE.search(phrase) else None) if day]


def is_a_day_of_month(phrase: str) -> bool:
    """Whether its day has no month and no weekday: "the 4th", "until the 4th at 3pm"."""
    return bool((found := _DAY_OF_MONTH.match(phrase)) and phrase[found.end() :][:4] in ("", " at "))


def day_near(phrase: str, day: date, held: date | None, earlier: date | None, present: Present) -> date:
    """ "The 4th" stays in the month of the date that it replaces, and "Friday" comes after the earlier date."""
    bare = _DAY_OF_MONTH.fullmatch(phrase)
    if bare and held:
        start = max(held.replace(day=1), earlier or present.today)
    elif earlier and day < earlier and (bare or _WEEKDAY.fullmatch(phrase)):
        start = earlier
    else:
        return day
    return dates.read(phrase, replace(present, now=datetime.combine(start, time(), present.now.tzinfo))).date or day


def lengths(text: str) -> Iterator[tuple[Place, timedelta, bool]]:
    """Each length of time, and whether it is a shift, as "a day later" is."""
    for found in _LENGTH.finditer(text):
        count, unit, way, near = (found[name] and found[name].lower() for name in ("count", "unit", "way", "near"))
        if near:
            yield found.span(), timedelta(days=near == "next"), False
        else:
            number = {"a": 1, "an": 1, "half an": 0.5}.get(count) or min(abs(number_in(count)), 1000)
            length = timedelta(**{"days" if unit == "night" else f"{unit}s": number})
            yield found.span(), -length if way in ("earlier", "sooner") else length, bool(way)


def options_in(text: str, options: Sequence[str]) -> list[tuple[Place, str]]:
    """The options that a text names, in any inflection. "Extra large" does not also name "large"."""
    words, found = list(re.finditer(r"\w+(?:['’]\w+)?[+#]*", text)), list[tuple[Place, str]]()
    stems = [_stems(word[0]) for word in words]
    for option in sorted(options, key=len, reverse=True):
        wanted = _stems(option)
        for at in range(len(words) - len(wanted) + 1) if wanted else ():
            start, end = words[at].start(), words[at + len(wanted) - 1].end()
            is_free = all(end <= other[0] or other[1] <= start for other, _ in found)
            if is_free and [stem for word in stems[at : at + len(wanted)] for stem in word] == wanted:
                found.append(((start, end), option))
    return sorted(found)


def _stems(text: str) -> list[str]:
    return [matching.stem(word) for word in matching.plain_words(text)]


def number_in(word: str) -> float:
    """The value of a match of NUMBER."""
    word = word.lower()
    if word[-1].isalpha():
        return SPELLED.get(word) or sum(TENS.get(part) or SPELLED[part] for part in re.split("[ -]", word))
    number = float(re.sub(r"[$€£]|,(?=\d{3}\b)", "", word).replace(",", "."))
    return int(number) if number.is_integer() else number


def headcount(text: str) -> int | None:
    """The number that "just me" or "both of us" stands for."""
    return next((n for words, n in HEADCOUNTS.items() if re.fullmatch(words, text.strip(" .!"), re.IGNORECASE)), None)


def read(text: str, kind: str, options: Sequence[str], present: Present) -> Any:
    """The value as JSON data, with dates and times in ISO form. Raises InvalidValueError."""
    if (value := _READERS[kind](text.strip(), options, present)) is None:
        raise InvalidValueError(say(f"not_{kind}", options=series(options, "or") if options else ""))
    return value


def _number(text: str, options: Sequence[str], present: Present) -> float | None:
    found = [number_in(word) for word in NUMBER.findall(text)]
    return headcount(text) if not found else found[0] if len(found) == 1 else None


def _integer(text: str, options: Sequence[str], present: Present) -> int | None:
    return number if isinstance(number := _number(text, options, present), int) else None


def _when(text: str, present: Present) -> When:
    try:
        return dates.read(text, present)
    except Unreadable as error:
        raise InvalidValueError(str(error)) from None


def _date(text: str, options: Sequence[str], present: Present) -> str | None:
    when = _when(text, present)
    return day.isoformat() if when.date and (day := when.due(present)[0]) else None


def _time(text: str, options: Sequence[str], present: Present) -> str | None:
    when = _when(f"at {text}" if text.isdigit() else text, present)
    return f"{at:%H:%M}" if (at := when.time or when.end_time) else None


def _email(text: str, options: Sequence[str], present: Present) -> str | None:
    found = [word for word in (word.strip("<>().,!") for word in text.split()) if "@" in word]
    return found[0] if len(found) == 1 and is_address(found[0]) else None


def _phone(text: str, options: Sequence[str], present: Present) -> str | None:
    digits = re.search(r"[+(]*\d[\d ().-]*\d", text)
    return phone_number(digits[0], present.country) if digits else None


def _choice(text: str, options: Sequence[str], present: Present) -> str | None:
    reference = references.read(text)
    places = [place for place in reference.positions or reference.numbers if 0 < abs(place) <= len(options)]
    found = (
        [option for option in options if option.casefold() == text.casefold()]
        or list({option for _, option in options_in(text, options)})
        or [options[place - 1 if place > 0 else place] for place in places]
        or matching.best(text, options, str)
    )
    return found[0] if len(found) == 1 else None


_READERS: dict[str, Callable[[str, Sequence[str], Present], Any]] = {
    "text": lambda text, *_: text or None, "boolean": lambda text, *_: truth(text), "integer": _integer,
    "number": _number, "date": _date, "time": _time, "email": _email, "phone": _phone, "choice": _choice,
}  # fmt: skip
