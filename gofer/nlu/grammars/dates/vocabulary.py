"""The date grammar's words, abbreviations and time zones, and its tokeniser."""

import re
from collections.abc import Container
from datetime import timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

from rapidfuzz.distance import OSA

from gofer.dates import formatting, places
from gofer.nlu.grammars.dates.parser import Context, rule, terminal
from gofer.nlu.grammars.numbers import SMALL_NUMBERS

WEEKDAYS = {name.lower(): number for number, name in enumerate(formatting.WEEKDAYS)}
PLURAL_WEEKDAYS = {f"{name}s": number for name, number in WEEKDAYS.items()}
MONTHS = {name.lower(): number for number, name in enumerate(formatting.MONTHS, start=1)}
UNITS = ("second", "minute", "hour", "day", "week", "fortnight", "month", "quarter", "year", "decade")


_VARIANTS = {
    "today": "todays tdy",
    "tomorrow": "tomorrows tmrw tmr tmw tmrow tmro tomoz tomrow tomo tomoro tomarrow tommorow tomarow morrow",
    "tonight": "tonights tonite tn",
    "yesterday": "yesterdays yday yest",
    "tuesday": "tues",
    "wednesday": "weds wednes wensday wendsday wenday",
    "thursday": "thur thurs",
    "september": "sept",
    "second": "seconds sec secs",
    "minute": "minutes min mins minuets",
    "hour": "hours hr hrs",
    "day": "days",
    "week": "weeks wk wks",
    "fortnight": "fortnights",
    "month": "months mo mos mth mths",
    "quarter": "quarters qtr",
    "year": "years yr yrs",
    "decade": "decades",
    "weekend": "wknd wkend",
    "afternoon": "arvo aft",
    "up to": "upto",
    "night": "nite nighttime",
    "morning": "morn",
    "noon": "midday noonish",
    "next": "nxt",
    "until": "till til untill",
    "through": "thru",
    "from": "form",
    "every": "each ever evry",
    "forty": "fourty",
    "saint": "st",
    "a": "an",
    "at": "@",
    "and": "&",
    "around": "~ approx approximately roughly about abt bout circa like",
    "forward": "forwards",
    "yearly": "annually annual",
    "starting": "start starts beginning begins begin commencing",
    "every day": "everyday",
    "lunch time": "lunchtime",
    "dinner time": "dinnertime suppertime teatime",
    "bed time": "bedtime",
    "end of day": "eod",
    "end of week": "eow",
    "end of month": "eom",
    "end of year": "eoy",
    "close of business": "cob",
    "day after tomorrow": "overmorrow",
    "christmas": "xmas",
}
SPELLINGS = {name[:3]: name for name in (*WEEKDAYS, *MONTHS)} | {
    variant: usual for usual, variants in _VARIANTS.items() for variant in variants.split()
}

# Only long words are corrected: a short one is a slip away from too many others.
CORRECTABLE = (
    *WEEKDAYS, "tomorrow", "yesterday", "tonight", "morning", "afternoon", "evening", "midnight", "minutes", "weekend",
    "monthly", "january", "february", "august", "september", "october", "november", "december",
    "christmas", "thanksgiving",
)  # fmt: skip
NOT_TYPOS = {
    "sundae", "sundry", "monkey", "mourning", "moaning", "mooning", "weakened", "weekender", "minuses",
    "minutiae", "augusta", "auguste", "augusto", "eventing", "frida",
}  # fmt: skip


# People write "EST" all year round, so an abbreviation names the place and not the offset.
_ZONES = {
    "America/New_York": "et est edt eastern nyc boston",
    "America/Chicago": "ct cst cdt central",
    "America/Denver": "mt mst mdt mountain",
    "America/Los_Angeles": "pt pst pdt pacific la california seattle",
    "Europe/London": "bst uk british",
    "Europe/Berlin": "cet cest german germany",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "ist india indian delhi mumbai",
    "Asia/Tokyo": "jst japan",
    "Asia/Shanghai": "china beijing",
    "Asia/Singapore": "sgt",
    "Australia/Sydney": "aest aedt",
    "Pacific/Auckland": "nzst nzdt",
    "Pacific/Honolulu": "hst hawaii",
    "UTC": "utc gmt z zulu",
}
_ZONE_OF = {word: zone for zone, words in _ZONES.items() for word in words.split()}
terminal("ZONE_NAME", _ZONE_OF.get)
LARGE = 350
"""Thousands of people."""


@rule("ZONE", "ZONE_NAME standard|daylight? time? zone?")
def _zone(_: Context, name: str) -> tzinfo:
    return ZoneInfo(name)


@rule("ZONE", "utc|gmt <+|-> SHORT", "utc|gmt <+|-> SHORT : PAIR")
def _offset(_: Context, sign: str, hours: int, minutes: int = 0) -> tzinfo:
    return timezone(timedelta(hours=hours, minutes=minutes) * (1 if sign == "+" else -1))


@rule("ZONE", "WORD WORD? WORD? time zone?")
def _place(context: Context, *words: str | None) -> tzinfo | None:
    """Only a large place, or one that a zone is named after: "7pm bath time" is not in Somerset."""
    name = " ".join(filter(None, words))
    for place in places.named(name, context.country):
        names_its_zone = places.key(places.of_zone(place.zones[0]).name) == name
        if len(place.zones) == 1 and (place.thousands >= LARGE or names_its_zone):
            return ZoneInfo(place.zones[0])
    return None


def read_place(text: str, country: str | None) -> places.Place | None:
    """A place, or a zone by any of its names: "Lisbon", "Tokyo time", "EST"."""
    words = text.split()
    while len(words) > 1 and words[-1].lower() in ("time", "zone", "timezone", "standard", "daylight"):
        words.pop()
    name = " ".join(words)
    place, zone = places.find(name, country), _ZONE_OF.get(name.lower())
    if zone and not (place and place.zones == (zone,)):
        return places.Place(name.upper() if len(name) <= 4 else name.title(), (zone,))
    return place


_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[’‘`´]", "'"),
        (r"[–—−]", "-"),
        (r"(?<![a-z])([ap])\s?\.\s?m\b|(?<![a-z])([ap]) m\b", r"\1\2m"),
        (r"o\s?'?\s?clock", " oclock"),
        (r"\s?'\s?s\b", ""),
        (r"(?<=\d)[;|](?=\d\d)", ":"),
        (r"(?<=\d)t(?=\d\d:)", " at "),
        (r"(:\d\d:\d\d)\.\d+", r"\1"),
        (r"(at \d\d:\d\d(?::\d\d)?)([+-]\d\d:?\d\d)", r"\1 utc\2"),
        (r"\bb4\b", "before"),
        (r"\bl8r\b", "later"),
        (r"\bw/c\b", "week starting"),
        (r"\b2(nite|night|moro|morrow)\b", r"to\1"),
        (r"(?<!\d)\.|\.(?!\d)", " "),
        (r"(?<![\d\s])\s*:|:(?!\s*\d)", " "),
        (r"\\", "/"),
    )
]
_TOKEN = re.compile(r"[0-9]+(?:\s?(?:st|nd|rd|th)\b)?|(?<![0-9])'[0-9]{2}\b|[^\W\d_]+|[^\s,;!?()\[\]\"'“”…*_]")
_RANGE_ENDS = {*WEEKDAYS, *MONTHS, "am", "pm", "noon", "midnight", "today", "tomorrow"}


def tokenise(text: str, known: Container[str]) -> list[str]:
    text = " ".join(text.lower().split())
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    words = [word for token in _TOKEN.findall(text) for word in _usual(token, known).split()]
    padded = ["", *words, ""]
    return [
        word
        for before, word, after in zip(padded, words, padded[2:], strict=False)
        if word != "-" or not _is_hyphen(before, after)
    ]


def _usual(token: str, known: Container[str]) -> str:
    if token[0].isdigit():
        return re.sub(r" ?[a-z]+", "th", token)
    if token not in SPELLINGS and token not in known:
        token = _corrected(token)
    return SPELLINGS.get(token, token)


def _corrected(token: str) -> str:
    """Corrects a typo that is close to exactly one word. "Octember" is close to two, so it is kept."""
    if len(token) < 5 or token in NOT_TYPOS:
        return token
    slips = 2 if len(token) >= 8 else 1
    distances = sorted((OSA.distance(token, word), word) for word in CORRECTABLE if word[0] == token[0])
    near = [word for distance, word in distances if distance <= (1 if word in MONTHS else slips)]
    if len(near) == 1 or (near and distances[0][0] < distances[1][0]):
        return near[0]
    return token


def _is_hyphen(before: str, after: str) -> bool:
    """As in "twenty-one" or "30-minute", and unlike the dash of "mon-fri" or "23-sep"."""
    if not before or not after or after in (*UNITS, "ish") or before == "mid":
        return True
    if before in SMALL_NUMBERS and SMALL_NUMBERS.get(after, 99) <= 12:
        return False
    return before.isalpha() and after.isalpha() and not (before in _RANGE_ENDS and after in _RANGE_ENDS)
