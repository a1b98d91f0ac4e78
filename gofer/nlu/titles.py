"""Mends the edges of new tasks' titles, where the tagger ran several together or marked a word too many."""

from dataclasses import replace

from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import part_of, with_spans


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


def with_its_heading(clause: Clause) -> Clause:
    """The name of a new project lacks the word "project", and ends at a dash before its first step."""
    first = next((span for span in clause.spans if span.role in ("title", "parent", "tag")), None)
    if not first or first.quoted:
        return clause
    noun, _, rest = first.text.partition(" ")
    has_noun = noun in references.LIST_NOUNS and bool(rest or len(clause.spans) > 1)
    heading = part_of(first, slice(len(noun) + 1, None)) if has_noun else first
    if not references.announces_a_project(clause.text[: heading.start]):
        return clause
    name, dash, _ = heading.text.partition(" - ")
    step = replace(part_of(heading, slice(len(name + dash), None)), role="title")
    return with_spans(clause, [first], [one for one in (part_of(heading, slice(len(name))), step) if one.text])
