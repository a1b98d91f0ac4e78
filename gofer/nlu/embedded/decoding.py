"""Turns the probabilities of each word's tags into spans of the text."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise, takewhile

import numpy as np

from gofer.encoder.model import Vectors
from gofer.matching import STOP_WORDS
from gofer.nlu.embedded.network import Boundary, Labels, Scores
from gofer.nlu.embedded.words import Word, find_quotations
from gofer.nlu.grammars.syntax import TITLES
from gofer.nlu.parse import Span

PROSE = ("body", "postscript", "description")
"""Roles that a clause has once at most, and that may hold whole sentences."""
NAMES = ("person", "cc", "also", "name", "title", "target")
"""Roles whose span never begins or ends in the middle of a hyphenated word."""
PREPOSITIONS = frozenset({"for", "with", "of", "from", "about", "and"})
ARTICLES = frozenset({"the", "my", "our"})
"""Alone, none is a span."""
OPENERS = PREPOSITIONS | ARTICLES | {"a", "an", "so", "because", "but", "if", "whether"}  # no phrase ends with one
LETTER_WORDS = 50
STOPS = frozenset(".!?…")
LOOSE = STOPS | frozenset(",;:-–—\n")
"""Marks that a span does not begin or end with."""

DROPPING = 0.7
"""Taken off the log odds of leaving a word out of every span: a word too many does less harm than one lost."""
SURELY_APART = 2.0
"""In log odds."""
SURELY_OUTSIDE = 0.25
MAYBE_APART = 0.1
_FLOOR = 1e-9


def decode_spans(text: str, words: list[Word], tags: Vectors, labels: Labels, allowed: Collection[str]) -> list[Span]:
    """The likeliest spans among the `allowed` kinds. A quotation is tagged as if it were one word."""
    quotations = {quotation.start: quotation for quotation in find_quotations(words)}
    units: list[range] = []
    while (position := units[-1].stop if units else 0) < len(words):
        units.append(quotations.get(position, range(position, position + 1)))

    possible = np.array([True, *np.repeat([span in allowed for span in labels.spans], 2)])
    odds = np.log(np.array([_unit_tags(tags, unit) for unit in units]) + _FLOOR)
    odds[:, 0] -= DROPPING
    path = _joined(_best_path(np.where(possible, odds, -np.inf)), odds, labels)

    spans: list[Span] = []
    runs = _runs(path, units, words, labels)
    for (label, first, last), following in zip(runs, [*(run[1] for run in runs[1:]), len(words)], strict=False):
        role, _, value = label.partition("=")
        if role in ("title", "proviso", *PROSE) and last > first and words[last].text.isalnum():
            last = _end_of_phrase(words, tags, last, following, is_prose=role in PROSE)
        elif role == "relation" and first < last < following - 1 and words[last].text.lower() in (*PREPOSITIONS, "at"):
            last += 1
        end_of_run = last
        while first <= last and words[first].text in LOOSE:
            first += 1
        while first <= last and words[last].text in LOOSE:
            last -= 1
        if first > last or (first == last < len(words) - 1 and words[first].text.lower() in ARTICLES):
            continue
        taken = spans[-1].start + len(spans[-1].text) if spans and spans[-1].start is not None else 0
        while first > 1 and _is_hyphen(words, first - 1) and words[first - 2].start >= taken and role in NAMES:
            first -= 2
        while last + 2 < following and _is_hyphen(words, last + 1) and role in NAMES:
            last += 2
        start, end = words[first].start, words[last].end
        quoted = quotations.get(first) == range(first, last + 1)
        if quoted:
            start, end = words[first + 1].start, words[last - 1].end
        elif role in PROSE and _is_punctuated(words, first, end_of_run):
            end += len(text[end:]) - len(text[end:].lstrip("".join(STOPS)))
        spans.append(Span(role, text[start:end], value or None, quoted, start))
    return spans


def _end_of_phrase(words: list[Word], tags: Vectors, last: int, following: int, *, is_prose: bool) -> int:
    """A span goes on to the next mark if its last word needs more, or it is prose and the network doubts the rest."""
    rest = list(takewhile(lambda place: words[place].text not in LOOSE, range(last + 1, following)))
    is_doubted = is_prose and following == len(words) and any(tags[place, 0] < 0.5 for place in rest)
    return last + len(rest) if is_doubted or words[last].text in OPENERS else last


def left_over(text: str, words: list[Word], tags: Vectors, spans: Sequence[Span]) -> tuple[str, ...]:
    """The runs of words that are in no span, though the network doubts that they are mere command or politeness."""
    taken = [range(span.start, span.start + len(span.text)) for span in spans if span.start is not None]

    def is_dropped(place: int) -> bool:
        word = words[place]
        return (
            tags[place, 0] < SURELY_OUTSIDE and word.text[0].isalnum() and all(word.start not in one for one in taken)
        )

    runs = (list(run) for dropped, run in groupby(range(len(words)), is_dropped) if dropped)
    return tuple(text[words[run[0]].start : words[run[-1]].end] for run in runs)


def with_pairs_parted(words: list[Word], tags: Vectors, spans: Sequence[Span]) -> list[Span]:
    """Two words with an "and" between them are two titles, unless the network is sure of one: "fish and chips"."""
    parted: list[Span] = []
    for span in spans:
        start = span.start or 0
        places = [place for place, word in enumerate(words) if start <= word.start < start + len(span.text)]
        is_a_pair = span.role == "title" and not span.quoted and len(places) == 3 and words[places[1]].text == "and"
        before = [word for word in words if word.start < start]
        is_led = any(word.text.lower() in (*PREPOSITIONS, "to") for word in before[-1:])  # one topic or one deed
        if is_a_pair and not is_led and tags[places[1], 0] >= MAYBE_APART:
            parted += [Span(span.role, words[place].text, start=words[place].start) for place in places[::2]]
        else:
            parted.append(span)
    return parted


def _is_hyphen(words: list[Word], place: int) -> bool:
    before, mark, after = words[place - 1 : place + 2]
    return mark.text == "-" and before.end == mark.start and mark.end == after.start and before.text.isalpha()


def _unit_tags(tags: Vectors, unit: range) -> Vectors:
    if len(unit) == 1:
        single: Vectors = tags[unit.start]
        return single
    inside = tags[unit.start + 1 : unit.stop - 1]
    by_span = inside[:, 1:].reshape(len(inside), -1, 2) + _FLOOR
    begins_or_continues = by_span[0] / by_span[0].sum(axis=1, keepdims=True)
    shares = by_span.sum(axis=2).mean(axis=0)[:, None] * begins_or_continues
    return np.array([inside[:, 0].mean(), *shares.ravel()], np.float32)


def _best_path(odds: Vectors) -> list[int]:
    """Viterbi, with the one constraint that a span is continued only after it has begun."""
    likeliest: list[int] = odds.argmax(axis=1).tolist()
    if all(tag % 2 or not tag or before in (tag - 1, tag) for before, tag in pairwise([0, *likeliest])):
        return likeliest
    continuing = np.arange(2, odds.shape[1], 2)
    best = odds[0].copy()
    best[continuing] = -np.inf
    origins = []
    for row in odds[1:]:
        origin = np.full(len(row), best.argmax())
        origin[continuing] = continuing - (best[continuing - 1] > best[continuing])
        best = best[origin] + row
        origins.append(origin)
    path = [int(best.argmax())]
    for origin in reversed(origins):
        path.append(int(origin[path[-1]]))
    return path[::-1]


def _joined(path: list[int], odds: Vectors, labels: Labels) -> list[int]:
    """A span that touches one of its own kind continues it, unless the network is sure. Items of a list stay apart."""
    for place in range(1, len(path)):
        tag, before = path[place], path[place - 1]
        if tag % 2 and before in (tag, tag + 1) and labels.span_of(tag) not in ("when", "title"):
            path[place] += bool(odds[place, tag] - odds[place, tag + 1] < SURELY_APART)
    return path


def _runs(path: list[int], units: list[range], words: list[Word], labels: Labels) -> list[tuple[str, int, int]]:
    """Each span's label, first word and last word. Prose takes in whatever lies between two of its pieces."""
    runs: list[tuple[str, int, int]] = []
    for tag, unit in zip(path, units, strict=True):
        if tag == 0:
            continue
        label, first = labels.span_of(tag), unit.start
        earlier = [run[0] for run in runs]
        if label in PROSE and label in earlier:
            first = runs[earlier.index(label)][1]
            del runs[earlier.index(label) :]
        elif runs and runs[-1][2] == first - 1 and _is_one_thing(runs[-1], label, words):
            label, first, _ = runs.pop()
        elif (
            (label == "title" and earlier == [label] and _is_dash_between(words, runs[0][2], first))
            or tag != labels.beginning(label)
            or (("=" in label or label == "target") and earlier[-1:] == [label] and runs[-1][2] == first - 1)
        ):
            first = runs.pop()[1]
        if label in PROSE and len(unit) == 1 and is_letter(words, first, unit[-1]):
            return [*runs, (label, first, len(words) - 1)]
        runs.append((label, first, unit[-1]))
    return runs


def _is_one_thing(run: tuple[str, int, int], label: str, words: list[Word]) -> bool:
    """Whether a span runs on into the next: no time is a lone "to", and no item is a lone letter or number."""
    earlier, first, last = run
    is_unfinished = earlier == "when" and label == "value" and first == last and words[last].text.lower() in STOP_WORDS
    following = words[last + 1].text
    is_a_fragment = (len(following) == 1 and following.isalpha()) or (first == last and words[last].text.isdigit())
    return is_unfinished or (earlier == label == "title" and is_a_fragment)


def _is_dash_between(words: list[Word], last: int, first: int) -> bool:
    """Whether the text's only dash parts these words. One joins the halves of a title; several make a list."""
    dashes = [place for place, word in enumerate(words) if word.text in "-–—"]
    return len(dashes) == 1 and last <= dashes[0] <= first <= last + 2 and "\n" not in (word.text for word in words)


def is_letter(words: list[Word], first: int, last: int) -> bool:
    """Whether this prose is long, or laid out in lines. A letter runs to the end, whatever it asks of its reader."""
    has_lines = any(word.text == "\n" for word in words[max(first - 1, 0) : last])
    has_salutation = [word.text for word in words[last + 1 : last + 3]] == [",", "\n"]
    return has_lines or has_salutation or last - first + 1 >= LETTER_WORDS


def _is_punctuated(words: list[Word], first: int, last: int) -> bool:
    """Whether the last mark is the message's own ("Ann: are you in?") and not the request's ("can you say hi?")."""
    introduced = first > 0 and words[first - 1].text in (":", "\n")
    return introduced or any(word.text in STOPS or word.text == "\n" for word in words[first:last])


def split_clauses(words: list[Word], scores: Scores, labels: Labels) -> list[range]:
    """The positions of each clause's words, without the words that link it to the next."""
    quoted = {position for quotation in find_quotations(words) for position in quotation[1:]}
    tags = scores.tags.argmax(axis=1)
    clauses: list[range] = []
    first, prose = 0, None
    for position in range(len(words)):
        if position > first and position not in quoted and scores.boundaries[position, Boundary.START] > 0.5:
            end = position - (words[position - 1].text == "and")
            while end > first and end - 1 not in quoted and scores.boundaries[end - 1, Boundary.LINK] > 0.5:
                end -= 1
            if end > first and not any(word.text.lower() in TITLES for word in words[:position][-2:]):
                clauses.append(range(first, end))
                first, prose = position, None
        if position not in quoted and tags[position] and labels.span_of(tags[position]) in PROSE:
            prose = position if prose is None else prose
            if is_letter(words, prose, position):
                break
    return [*clauses, range(first, len(words))]
