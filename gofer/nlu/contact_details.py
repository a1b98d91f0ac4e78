"""Keeps a phone number whole in a new task or event, wherever the tagger cut it."""

from dataclasses import replace

from gofer.nlu.embedded.framing import EVENT, TASK
from gofer.nlu.grammars.values import PHONE
from gofer.nlu.parse import Clause, Parse
from gofer.nlu.spans import outside, with_spans


def with_contact_details(parsed: Parse) -> Parse:
    return replace(parsed, clauses=tuple(map(_with_its_phone, parsed.clauses)))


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
