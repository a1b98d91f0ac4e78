"""Finds dates where the tagger marked none: at the end of a title, or in prose. It errs towards finding none."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from gofer.dates.when import Present, Unreadable, When
from gofer.nlu.grammars.dates.parser import could_match, is_grammatical
from gofer.nlu.grammars.dates.phrase import read, try_read, words_of, words_to_parse
from gofer.nlu.grammars.dates.vocabulary import MONTHS, PLURAL_WEEKDAYS, WEEKDAYS
from gofer.nlu.grammars.numbers import ORDINALS, SMALL_NUMBERS, TENS

_MOST_WORDS, _LONGEST_WORD = 14, 40

_LEADS = {"on", "at", "by", "in", "due", "until", "before", "this", "next", "coming", "following", "around", "within"}
# What follows one of these belongs to the title: "plan for Christmas", "the minutes of Monday".
_BINDING = {
    "for", "of", "about", "from", "to", "with", "re", "regarding", "since", "than", "and", "or", "not", "before",
    "after", "the", "a", "an", "my", "our", "your", "his", "her", "their", "that", "last", "past", "previous", "every",
}  # fmt: skip
_MEALS = {"breakfast", "lunch", "dinner", "supper", "bed"}
_NEVER_FIRST = _MEALS | {
    "for", "of", "to", "about", "all", "only", "just", "over", "back", "up", "out", "form", "start", "my", "repeat",
}  # fmt: skip
_ALSO_THINGS = {"sun", "morrow", "tomo", "cob", "eve", "annual", "now", "holi", "epiphany"}
_DAYS = {"today", "tomorrow", "tonight", *WEEKDAYS, *PLURAL_WEEKDAYS}
_NUMBERS = {*SMALL_NUMBERS, *TENS}
_OF_A_DATE = {*_NUMBERS, *_DAYS, *MONTHS, "next", "morning", "noon", "afternoon", "evening", "night"}
_WRITTEN_DATE = re.compile(r"(?<!\d)\d+([-/.])\d+\1\d\d|\b\d{8}\b|\b0\d/\d|\d/0\d|\b\d\d?/(?!16|32)\d\d\b")


def split_trailing(text: str, present: Present) -> tuple[str, str] | None:
    """The title and the longest ending that is unmistakably a date, a time or a repetition.

    An impossible date ("on February 30") counts, so that reading it leads to a question.
    """
    tail = max(0, len(text) - 300)
    starts = [tail + found.start() for found in re.finditer(r"(?<=\s)\S", text[tail:])]
    for start in starts[-_MOST_WORDS:]:
        rest, phrase = text[:start].rstrip().rstrip(" ,;:-–—"), text[start:].strip()
        if not rest.strip() or re.search(r"[\"“”]|(?<!year)['’]s\W*$", phrase, re.IGNORECASE):
            continue
        typed, words = re.findall(r"\w+", phrase.lower()), words_of(phrase)
        if not typed or not words or _belongs_to_title(typed, words, rest.rsplit(maxsplit=1)[-1].lower()):
            continue
        if not could_match(words):
            continue
        try:
            if _unmistakable(phrase, typed, words, read(phrase, present), present):
                if typed[0] in ("next", "coming") and (lead := re.search(r"(?i) (?:for|over|in|within) the$", rest)):
                    return rest[: lead.start()], f"{lead[0].strip()} {phrase}"
                return rest, phrase
        except Unreadable as error:
            if error.reason and _is_calendar_date(words):
                return rest, phrase
    return None


def phrases_in(text: str, present: Present) -> Iterator[tuple[str, When]]:
    """The longest stretches that are unmistakably a date, a time or a repetition, from first to last."""
    for sentence in re.split(r"\n|(?<=[.!?;]) +(?=[A-Z])", text):
        runs = groupby(sentence.split(), lambda word: all(map(is_grammatical, words_of(word[:_LONGEST_WORD]))))
        for run in [list(run) for may_be_a_date, run in runs if may_be_a_date]:
            while 0 < len(run) <= 3 * _MOST_WORDS:  # a longer one is a table of figures
                length, found = _opening_phrase(run[:_MOST_WORDS], present)
                yield from [(" ".join(run[:length]).strip(".,;!?"), found)] if found else []
                del run[:length]


def without_aside(text: str, present: Present) -> tuple[str, str] | None:
    """The date, and the words that follow or interrupt it: "Friday | after the swim". They may hold no day or hour."""
    words = text.split() if words_to_parse(text) else []
    for start in range(min(len(words) - 1, _MOST_WORDS), 0, -1):
        if words[start - 1].lower() in _BINDING | _LEADS or not try_read(" ".join(words[:start]), present):
            continue
        for end in range(start + 1, len(words) + 1):
            kept, aside = " ".join(words[:start] + words[end:]), " ".join(words[start:end])
            told = words_of(aside)
            numbered = [before for before, word in pairwise(["at", *told]) if word.isdigit() and len(word) < 3]
            if any(map(is_grammatical, numbered)) or any(word in _OF_A_DATE for word in told):  # but "room 4" may stay
                break
            is_cut = words[end - 1].lower() in _BINDING or (
                words[end:] and words[end].isdigit() and not words[end + 1 :]
            )
            when = None if is_cut else try_read(kept, present)
            if when and (when.date or when.recurrence) and not (when.duration or when.shift):
                return kept, aside
    return None


def _opening_phrase(run: list[str], present: Present) -> tuple[int, When | None]:
    for length in range(len(run), 0, -1):
        phrase = " ".join(run[:length])
        typed, when = re.findall(r"\w+", phrase.lower()), try_read(phrase, present)
        if when and _unmistakable(phrase, typed, words_of(phrase), when, present):
            return length, when
    return 1, None


def _belongs_to_title(typed: list[str], words: list[str], preceding: str) -> bool:
    if typed[0] in (*_NEVER_FIRST, "that"):
        return True
    if typed[0] in ("night", "evening", "morning") and typed[1:2] in (["on"], ["for"], ["at"]):  # "quiz night on ..."
        return True
    if re.fullmatch(r"\d+s", typed[0]):  # "the 1099s" are no seconds
        return True
    if typed[0].isdigit() and len(typed) == 2 and typed[1] in {*_LEADS, *_BINDING}:  # "tights size 10 to" my list
        return True
    if typed[0] in _LEADS or words[0] in ("today", "tomorrow", "tonight", "every"):
        return False
    return preceding in _BINDING or (preceding.isdigit() and words[0] not in _DAYS)


def _is_calendar_date(words: list[str]) -> bool:
    allowed = {*MONTHS, *WEEKDAYS, *_LEADS, "the", "of", "am", "pm"}
    return any(word in MONTHS for word in words) and all(word in allowed or not word.isalpha() for word in words)


def _unmistakable(phrase: str, typed: list[str], words: list[str], when: When, present: Present) -> bool:
    led = typed[0] in _LEADS
    content = [word for word in typed if word not in _LEADS and word != "the"]
    if not (when.date or when.time or when.recurrence) or when == When(date=present.today, onwards=True):
        return False
    if when.date and when.date < present.today and not re.search(r"\d{4}|\d/\d+/\d", phrase):
        return False
    if not led and typed[0] == "the" and not when.date:  # "cancel the 3pm"
        return when.time is not None and when.time.minute == 59  # but "the end of the day"
    if len(content) == 1:
        return _stands_alone(content[0], typed, when)
    if not any(map(str.isalpha, words)):
        return bool(_WRITTEN_DATE.search(phrase) or (when.time and ":" in words))
    if (words[0].isdigit() or words[0] in _NUMBERS) and len(words) > 1 and words[1] in {"a", *_DAYS}:  # "order 3 today"
        return "," in phrase or words[1] == "tonight"
    if when.recurrence or _DAYS.intersection(words) or any(map(str.isdigit, words)):
        return True
    return led or not (when.end_date or when.part_ends)


def _stands_alone(word: str, typed: list[str], when: When) -> bool:
    """Whether one word, with any "on", "at" or "the" before it, can only be a date."""
    led = typed[0] in _LEADS
    if word in _ALSO_THINGS or word in _MEALS:
        return word == "sun" and typed[-2:-1] in (["on"], ["by"], ["this"], ["next"])
    if typed[0] == "the" and word.isalpha():
        return word in ("eod", "eow", "eom", "eoy") or typed[1] in ("next", "following")
    if word.isdigit() or word in _NUMBERS:
        return len(word) == 8 or (led and not re.fullmatch(r"\d{3,4}", word))
    if word in ORDINALS:
        return typed[0] in ("on", "by")
    if re.fullmatch(r"\d+(st|nd|rd|th|a|p)", word):
        return led or typed[0] == "the"
    if when.end_date:
        return led and ("the" not in typed or word == "weekend")
    return led or not when.part_ends or when.date is not None or when.recurrence is not None
