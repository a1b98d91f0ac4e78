"""Recovers the words of a new task or event that the tagger left out, unless they are commonly left out.

Those that are (commands, politeness, chat) are counted in the training data, and saved in framing.txt. Those that may
follow a title directly are in bordering.txt.
"""

from dataclasses import replace
from functools import cache
from itertools import groupby, takewhile
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from gofer.matching import plain_words
from gofer.memory.terms import FUNCTION_WORDS
from gofer.nlu.embedded.decoding import LOOSE, PREPOSITIONS
from gofer.nlu.embedded.words import Word
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.parse import Span

VOCABULARY, BORDERING = (Path(__file__).with_name(name) for name in ("framing.txt", "bordering.txt"))
TASK, EVENT, CONTACT = "add_task", "calendar.create_event", "people.save"
MAKING = (TASK, EVENT, CONTACT, "likewise")


@cache
def _known(vocabulary: Path = VOCABULARY) -> frozenset[str]:
    return FUNCTION_WORDS | frozenset(vocabulary.read_text(encoding="utf-8").split())


def is_unknown(word: Word, vocabulary: Path = VOCABULARY) -> bool:
    return any(part.isalpha() and part not in _known(vocabulary) for part in plain_words(word.text))


def _is_marked(word: Word, spans: list[Span]) -> bool:
    return any(0 <= word.start - (span.start or 0) < len(span.text) for span in spans)


def with_whole_titles(text: str, words: list[Word], spans: list[Span], intent: str) -> list[Span]:
    """Each title takes in the unknown words that touch it: the "kickoff" of "kickoff call"."""

    def joins(word: Word, vocabulary: Path = VOCABULARY) -> bool:
        if _is_marked(word, spans) or not is_unknown(word, vocabulary):
            return False
        following = min((span.start or 0 for span in spans if (span.start or 0) > word.start), default=word.end)
        return not is_retraction(text[word.end : following])

    def is_a_slip(word: Word) -> bool:
        return bool(process.extractOne(word.text.lower(), _known(), scorer=OSA.distance, score_cutoff=1))

    def may_command(word: Word) -> bool:
        """It may be a rare or a mistyped order: "jot", "shedule"."""
        return is_a_slip(word) or (word is words[0] and intent == TASK)

    spans = list(spans)
    if intent == TASK and not spans and len(words) > 2 and joins(words[-1]):
        spans = [Span("title", words[-1].text, start=words[-1].start)]
    for place, span in enumerate(spans):
        inside = [at for at, word in enumerate(words) if _is_marked(word, [span])]
        if span.role != "title" or span.quoted or not inside:
            continue
        first, last = inside[0], inside[-1]
        while first and joins(words[first - 1]) and not may_command(words[first - 1]):
            first -= 1
        while last + 1 < len(words) and joins(words[last + 1], BORDERING):
            last += 1
        if (first, last) != (inside[0], inside[-1]):
            spans[place] = replace(span, text=text[words[first].start : words[last].end], start=words[first].start)
    return spans


def unknown_runs(text: str, words: list[Word], spans: list[Span]) -> list[str]:
    """The unknown words that are still in no span. Before the first span, only a name is more than chat."""
    opening = min((span.start or 0 for span in spans), default=len(text))
    closing = _closing_phrase(words, spans)

    def is_lost(word: Word) -> bool:
        is_a_name = word is not words[0] and word.text.istitle()
        is_free = (word.start > opening or is_a_name) and not _is_marked(word, spans)
        return word in closing or (is_free and is_unknown(word))

    runs = (list(run) for lost, run in groupby(words, is_lost) if lost)
    return [text[run[0].start : run[-1].end] for run in runs]


def _closing_phrase(words: list[Word], spans: list[Span]) -> list[Word]:
    """A preposition and its object right after the last span are no chat, however common the words: "about the fee"."""
    end = max(((span.start or 0) + len(span.text) for span in spans), default=words[-1].end)
    phrase = list(takewhile(lambda word: word.text not in LOOSE, (word for word in words if word.start >= end)))
    is_led = phrase and phrase[0].text in PREPOSITIONS - {"and"}
    return phrase if is_led and any(is_unknown(word, BORDERING) for word in phrase) else []
