"""Keeps a phone number or a street address whole in a new task or event, wherever the tagger cut it."""

from dataclasses import replace

from gofer.actions.tool import Context
from gofer.matching import plain_words
from gofer.nlu.embedded.framing import EVENT, TASK
from gofer.nlu.grammars.values import PHONE, STREET
from gofer.nlu.parse import Clause, Parse, Span
from gofer.nlu.spans import extent, outside, with_spans


def with_contact_details(parsed: Parse, context: Context) -> Parse:
    return replace(parsed, clauses=tuple(_with_its_street(_with_its_phone(one), context) for one in parsed.clauses))


def _with_its_phone(clause: Clause) -> Clause:
    """The number is left over, and so becomes a note that the reply tells of."""
    if clause.guesses[0].intent not in (TASK, EVENT) or not (found := PHONE.search(clause.text)):
        return clause
    cut = [one for one in clause.spans if one.role in ("when", "person", "location") or one.text == found[0]]
    clause = with_spans(clause, cut, [piece for one in cut for piece in outside(one, *found.span())])
    if any(found[0] in one.text for one in clause.spans):
        return clause
    if notes := [one for one in clause.spans if one.role == "description"][-1:]:
        return with_spans(clause, notes, [replace(notes[0], text=f"{notes[0].text}, {found[0]}")])
    return replace(clause, left_over=(*(words for words in clause.left_over if words not in found[0]), found[0]))


def _with_its_street(clause: Clause, context: Context) -> Clause:
    if clause.guesses[0].intent != EVENT or not (found := STREET.search(clause.text)):
        return clause
    if any(found[0] in one.text or (one.role == "when" and found.start() in extent(one)) for one in clause.spans):
        return clause
    if found[1] and any(found[1].lower() in plain_words(one.name) for one in context.records.people.all()):
        return clause  # the "w" is short for "with"
    rest = [piece for one in clause.spans for piece in outside(one, *found.span())]
    place = ", ".join([*(one.text for one in rest if one.role == "location"), found[0]])
    spans = [*(one for one in rest if one.role != "location"), Span("location", place, start=found.start())]
    left_over = tuple(words for words in clause.left_over if words not in found[0])
    return replace(with_spans(clause, list(clause.spans), spans), left_over=left_over)
