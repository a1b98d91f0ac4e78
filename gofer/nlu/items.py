"""Splits a clause that names several things into one clause for each."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gofer.dialogue.entities import WHICH_LIST
from gofer.memory.terms import content_words
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import extent, has_role, part_of, unmarked, with_spans

LONG_LIST, VERY_LONG_LIST = 4, 8
"""Items. In a very long list, words that the tagger passed over are an item's too."""


def parts_of(clause: Clause, roles: Sequence[str]) -> list[Clause]:
    """One for each thing in "add milk, eggs and bread".

    A detail that stands between two things belongs to the first, unless every thing has one of that kind before it. One
    at either end is shared, unless some thing has its own of that kind.
    """
    clause = _split_at_commas(_across_its_time(_with_joined_titles(clause)) if "title" in roles else clause, roles)
    clause = replace(clause, spans=tuple(one for span in clause.spans for one in _each_number(span, roles)))
    things = [span for span in clause.spans if span.role in roles]
    if len(things) < 2:
        return [clause]
    starts = [thing.start or 0 for thing in things]
    details = [(bisect(starts, span.start or 0), span) for span in clause.spans if span not in things]
    owned = {span.role for place, span in details if 0 < place < len(things)}
    leading = {role for role in owned if [at for at, span in details if span.role == role] == list(range(len(things)))}
    details = [(place + (span.role in leading), span) for place, span in details]
    parts = []
    for number, thing in enumerate(things, 1):
        own = [span for place, span in details if span.role not in owned or max(place, 1) == number]
        parts.append(replace(clause, spans=(replace(thing, start=None), *own)))
    return parts


def cut_at_links(clause: Clause) -> list[Clause]:
    """The stretches that have a span, between the commas and conjunctions that are in none."""
    masked = "".join(one if one == left else "_" for one, left in zip(clause.text, unmarked(clause), strict=True))
    parts = []
    for piece in syntax.list_items(masked.replace(" and ", ",    ")):
        inside = [span for span in clause.spans if piece.start <= extent(span).start < piece.stop]
        spans = tuple(replace(span, start=extent(span).start - piece.start) for span in inside)
        parts += [Clause(clause.text[piece].rstrip(" ,"), clause.guesses, spans)] if spans else []
    return parts


def each_contact(clause: Clause) -> list[Clause]:
    """One for each person in "Ann is ann@example.com and Bob is bob@example.com", or "my sons are Al and Ed"."""
    people = [span for span in clause.spans if span.role == "person"]
    if len(people) < 2 or any(span.start is None for span in clause.spans):
        return [clause]
    others = [span for span in clause.spans if span not in people]
    gaps = [clause.text[extent(one).stop : other.start].strip() for one, other in pairwise(people)]
    if [span.role for span in others] == ["relation"] and all(gap in (",", "and", ", and", "&") for gap in gaps):
        relation = replace(others[0], text=others[0].text.removesuffix("s"), start=None)
        return [replace(clause, spans=(person, relation)) for person in people]
    starts = [
        next(
            (one.start for one in others if one.role == "relation" and extent(one).stop + 1 == person.start),
            person.start,
        )
        or 0
        for person in people[1:]
    ]
    parts = [[span for span in clause.spans if bisect(starts, span.start or 0) == at] for at in range(len(people))]
    is_each_told_of = all(any(span.role in ("email", "phone", "yearly") for span in part) for part in parts)
    return [replace(clause, spans=tuple(part)) for part in parts] if is_each_told_of else [clause]


def _with_joined_titles(clause: Clause) -> Clause:
    """Joins two titles that nothing parts, as in "follow up with Tom on the plan".

    In a list with no commas, those that touch stay apart, unless a preposition or a missing article links them.
    """
    titles = [span for span in clause.spans if span.role == "title" and span.start is not None and not span.quoted]
    gaps = [clause.text[extent(one).stop : other.start] for one, other in pairwise(titles)]
    heads = [[*clause.text[: span.start].split()[-1:], *span.text.split()[:1]] for span in titles]
    bare = [span for span, head in zip(titles, heads, strict=True) if not syntax.has_an_indefinite(" ".join(head))]
    may_be_items = has_role(clause, WHICH_LIST) and not has_role(clause, "when") and all(map(str.isspace, gaps))
    is_a_list = len(titles) > 2 or has_role(clause, "tag", "parent") or may_be_items
    is_a_list &= not (len(titles) == 2 and clause.text[: titles[0].start].endswith(" to "))  # "to go get him"
    for (one, other), gap in zip(pairwise(titles), gaps, strict=True):
        inside = [span for span in clause.spans if extent(one).start <= extent(span).start <= extent(other).start]
        is_parted = syntax.parts_items(gap) or any(span.role not in ("title", "person") for span in inside)
        is_parted &= any(map(str.isalpha, other.text)) or len(inside) > 2  # "pay the subs, $45"
        qualifies = gaps == [", "] and not has_role(clause, "tag") and syntax.opens_with_a_preposition(other.text)
        link = last if syntax.opens_with_a_preposition(last := one.text.rpartition(" ")[2] + " ") else ""
        runs_on = gap.isspace() and ("," in "".join(gaps) or bool(link) or (bare == [other] and len(titles) > 2))
        noun, _, rest = other.text.partition(" ")
        if runs_on and link and f" {link}" in rest:  # "socks for | Ann a hat for Bob"
            mended = [replace(one, text=f"{one.text}{gap}{noun}"), part_of(other, slice(len(noun) + 1, None))]
            return _with_joined_titles(with_spans(clause, [one, other], mended))
        if not qualifies and (is_parted or is_retraction(gap) or (is_a_list and not runs_on)):
            continue
        whole = replace(one, text=clause.text[one.start : extent(other).stop])
        spans = tuple(whole if span is one else span for span in clause.spans if span is one or span not in inside)
        return _with_joined_titles(replace(clause, spans=spans))
    return clause


def _across_its_time(clause: Clause) -> Clause:
    """Joins a title that its time stands within: "ring the vet at 5 about the jab"."""
    titles, times = ([span for span in clause.spans if span.role == role] for role in ("title", "when"))
    if len(titles) != 2 or len(times) != 1 or any(span.quoted or span.start is None for span in clause.spans):
        return clause
    (one, other), time = map(extent, titles), extent(times[0])
    before, after = clause.text[one.stop : time.start], clause.text[time.stop : other.start]
    rest = clause.text[time.stop : other.stop].strip()
    runs_on = syntax.opens_with_a_preposition(rest, or_of_place=True) or (after.strip() and not content_words(after))
    if not (one.stop <= time.start < other.start and runs_on):
        return clause
    if syntax.parts_items(before + after):
        return clause
    whole = Span("title", f"{clause.text[one.start : time.start].strip()} {rest}")
    kept = [span for span in clause.spans if span is times[0] or not one.start <= extent(span).start < other.stop]
    return replace(clause, spans=(whole, *kept))


def _each_number(span: Span, roles: Sequence[str]) -> list[Span]:
    """ "1, 3 and 4" names three things one by one."""
    if span.role != "target" or span.role not in roles or span.quoted:
        return [span]
    reference, parts = references.read(span.text), syntax.conjuncts(span.text)
    parts = [one for part in parts for one in (part.split() if part.replace(" ", "").isdigit() else [part])]
    is_enumerated = len(reference.numbers or reference.positions) == len(parts)
    return [replace(span, text=part) for part in parts] if is_enumerated else [span]


def _split_at_commas(clause: Clause, roles: Sequence[str]) -> Clause:
    """In a long list, each stretch between two commas is an item, also where the tagger joined or skipped some."""
    things = [span for span in clause.spans if span.role in roles]
    if len(things) < 2 or any(span.quoted or span.start is None for span in things):
        return clause
    start, end = extent(things[0]).start, extent(things[-1]).stop
    pieces = [range(start + one.start, start + one.stop) for one in syntax.list_items(clause.text[start:end])]
    if len(pieces) < LONG_LIST:
        return clause
    spans = [span for span in clause.spans if span not in things]
    for piece in pieces:
        inside = [span for span in clause.spans if extent(span).start < piece.stop and piece.start < extent(span).stop]
        tagged = [range(max(one.start, piece.start), min(one.stop, piece.stop)) for one in map(extent, inside)]
        if len(pieces) >= VERY_LONG_LIST and all(span in things for span in inside):
            joints = [(a.stop, b.start) for a, b in pairwise(tagged) if clause.text[a.stop : b.start].strip()]  # "and"
            edges = [piece.start, *(edge for joint in joints for edge in joint), piece.stop]
            parts = [range(*ends) for ends in zip(edges[::2], edges[1::2], strict=True)]
        else:
            parts = [part for span, part in zip(inside, tagged, strict=True) if span in things]
        spans += [Span(things[0].role, clause.text[part.start : part.stop], start=part.start) for part in parts]
    return replace(clause, spans=tuple(sorted(spans, key=lambda span: span.start or 0)))
