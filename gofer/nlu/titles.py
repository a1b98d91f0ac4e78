"""Mends the edges of new tasks' titles, where the tagger ran several together or marked a word too many."""

from dataclasses import replace
from itertools import pairwise

from gofer.dates.when import Present
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import end_of, has_role, parse, part_of, unmarked, with_spans


def titles_of(clause: Clause) -> list[Span]:
    return [span for span in clause.spans if span.role == "title"]


def split(clause: Clause) -> Clause:
    """Parts a title at its commas, unless they are a part of the one thing that is to be done."""
    titles = titles_of(clause)
    has_place = any(span.role in ("tag", "parent") for span in clause.spans)
    has_parent = any(span.role == "parent" for span in clause.spans)
    for title in [title for title in titles if not title.quoted]:
        pieces = [part_of(title, part) for part in syntax.list_items(title.text)]
        *_, final = (title.text[part] for part in syntax.last_pair(title.text))
        is_two_deeds = final != title.text and " " in final and deeds.opens_with_a_verb(final)
        if len(pieces) < 2 and not ((has_parent or is_two_deeds) and len(titles) > 1):
            continue
        if title is titles[-1] and clause.text[: pieces[-1].start].rstrip().endswith(","):  # no "and" has come yet
            pieces[-1:] = [part_of(pieces[-1], part) for part in syntax.last_pair(pieces[-1].text)]
        is_a_deed = not has_place and clause.text[: title.start].endswith(" to ")  # "remind me to ring Al, Bo and Cy"
        if len(titles) == 1 and (is_a_deed or (len(pieces) < 3 and not has_parent)):
            continue
        clause = with_spans(clause, [title], pieces)
    return clause


def trimmed(clause: Clause) -> Clause:
    """No title ends in "and" or "is", and none is a lone "my"."""
    titles = [title for title in titles_of(clause) if not title.quoted]
    kept = [part_of(title, syntax.without_loose_ends(title.text)) for title in titles]
    return with_spans(clause, titles, [title for title in kept if title.text])


def with_whole_names(clause: Clause) -> Clause:
    """A capitalised title takes in a capitalised article before it, and joins the title before it across a dash."""
    for title in [title for title in titles_of(clause) if title.text[0].isupper() and not title.quoted]:
        *before, word = unmarked(clause, 0, title.start).split(" ")[:-1] or [""]
        start = (title.start or 0) - len(word) - 1
        is_a_subtitle = clause.text.count(" - ") == 1 and clause.text[:start].endswith(" - ")
        earlier = [one for one in titles_of(clause) if is_a_subtitle and end_of(one) == start - len(" - ")]
        if before and word.istitle() and (word.lower() in syntax.ARTICLES or earlier):
            start = (earlier[0].start or 0) if earlier else start
            inside = [one for one in titles_of(clause) if start <= (one.start or 0) < end_of(title)]
            clause = with_spans(clause, inside, [Span("title", clause.text[start : end_of(title)], start=start)])
    return clause


def with_its_occasion(clause: Clause, present: Present) -> Clause:
    """Of two times after a title, one that is no date is a part of it: "tune the bike for spring by March"."""
    for title, one, other in zip(clause.spans, clause.spans[1:], clause.spans[2:], strict=False):
        is_doubled = (title.role, one.role, other.role) == ("title", "when", "when") and not title.quoted
        if is_doubled and syntax.wh_words((cut := one.text.rpartition(" "))[2]) and cut[0]:  # it opens a remark
            remark = clause.text[end_of(one) - len(cut[2]) : other.start].strip()
            return replace(with_spans(clause, [one], [replace(one, text=cut[0])]), left_over=(remark,))
        if is_doubled and not parse(Span("when", f"{one.text} {other.text}"), present).when:
            is_no_date = not any(map(str.isdigit, one.text)) and not parse(one, present).when
            if is_no_date and parse(other, present).when:
                return with_spans(clause, [title, one], [replace(title, text=clause.text[title.start : end_of(one)])])
    return clause


def without_their_verb(clause: Clause) -> Clause:
    """Takes the verb off the first of several items. As they make a sentence, its "and" parts the last two."""
    first, *_, last = titles_of(clause)
    verb, _, rest = first.text.partition(" ")
    if not rest or first.quoted or rest.partition(" ")[0] in syntax.ADVERBS:
        return clause
    is_open = clause.text[: last.start].rstrip().endswith(",") and len(last.text.split()) == 3 and not last.quoted
    pair = [part_of(last, part) for part in syntax.last_pair(last.text)] if is_open else [last]
    return with_spans(clause, [first, last], [part_of(first, slice(len(verb) + 1, None)), *pair])


def with_its_name(clause: Clause) -> Clause:
    """Marks all that stands before the steps of a new project as their parent."""
    found, rest = titles_of(clause), unmarked(clause)
    if not found or has_role(clause, "parent", "tag"):
        return clause
    gaps = [rest[end_of(one) : other.start] for one, other in pairwise(found)]
    opens = [references.announces_a_project(gap) or references.list_pointer(gap) == "steps" for gap in gaps] or [False]
    lead, tail = rest[: found[0].start], rest[end_of(found[-1]) :]
    if references.announces_a_project(lead):
        is_alone = not gaps and not syntax.is_prepositional(lead) and references.list_pointer(lead) is None
        opens[0] |= is_alone or (bool(gaps) and not syntax.only_separates(gaps[0]))
    heading = found[: opens.index(True) + 1] if any(opens) else []
    if not heading and gaps and references.announces_a_project(tail):  # "the gala - book a band, ... Make it a project"
        opening = min(clause.text.partition(" - ")[0], clause.text.partition(": ")[0], key=len)
        heading = [one for one in found if end_of(one) <= len(opening)] or [Span("title", opening, start=0)]
        heading = heading if len(opening) <= (found[-2].start or 0) and len(heading) == 1 else []
    if not heading:
        return clause
    name = replace(heading[0], role="parent", text=", ".join(one.text for one in heading))
    left_over = tuple(words for words in clause.left_over if words not in name.text)
    return replace(with_spans(clause, heading, [name]), left_over=left_over)


def with_its_heading(clause: Clause) -> Clause:
    """The name of a new project lacks the word "project", and ends at a dash before its first step."""
    first = next((span for span in clause.spans if span.role in ("title", "parent", "tag")), None)
    if not first or first.quoted:
        return clause
    noun, _, rest = first.text.partition(" ")
    has_noun = noun in references.LIST_NOUNS and bool(rest or len(clause.spans) > 1)
    heading = part_of(first, slice(len(noun) + 1, None)) if has_noun else first
    if not references.announces_a_project(clause.text[: heading.start], with_article=has_noun):
        return clause
    name, dash, _ = heading.text.partition(" - ")
    step = replace(part_of(heading, slice(len(name + dash), None)), role="title")
    return with_spans(clause, [first], [one for one in (part_of(heading, slice(len(name))), step) if one.text])
