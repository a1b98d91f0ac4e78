"""Turns a clause's spans into entities, parsing their dates and references."""

from dataclasses import replace

from gofer.dates.when import Present
from gofer.dialogue.entities import Entity, with_role
from gofer.nlu.embedded.framing import EVENT
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.reported import to_the_reader
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import TIMES, end_of, parse
from gofer.nlu.times import date_out_of_title, in_its_place, take_the_later, with_its_end, with_open_end


def entities_in(clause: Clause, present: Present, *, looking_back: bool = False) -> list[Entity]:
    dated = [in_its_place(span, clause) for span in date_out_of_title(clause, present)]
    dated = [_as_employer(span, clause) for span in with_its_end(dated, clause, present)]
    spans = with_open_end(_as_one_place(dated, clause), clause, present)
    kept = [span for span in spans if span.role not in TIMES and not _has_its_address(span, clause)]
    for role in TIMES:  # "tomorrow, remind me at 5" is one time, told in two places
        if parts := [span.text for span in spans if span.role == role]:
            kept.append(Span(role, " ".join(parts)))
    kept = [_as_direct_speech(span, clause) for span in kept]
    entities = [parse(span, present, looking_back=looking_back) for span in kept]
    for entity in with_role(entities, *TIMES):
        times = [span for span in spans if span.role == entity.role]
        take_the_later(entity, times, clause, present)
        if problem := next((span.problem for span in times if span.problem), None):
            entity.when, entity.problem = None, problem
        if (when := entity.when) and when.recurrence and syntax.says_also(clause.text):
            entity.when = when.but(besides=f" to {entity.text.removeprefix('to ')}" not in clause.text)
    for span, entity in zip(kept, entities, strict=True):
        entity.owner = _owner(span, clause)
        if span.role == "person" and span.start is not None:
            entity.concerned = syntax.is_concerned(clause.text[: span.start], clause.text[end_of(span) :])
    return entities


def _as_employer(span: Span, clause: Clause) -> Span:
    """Makes the "Acme" of "a call with Ann from Acme" a description instead of a location."""
    for person in [one for one in clause.spans if one.role == "person" and one.start is not None]:
        before, after = clause.text[: person.start], clause.text[end_of(person) :]
        if span.role == "location" and syntax.is_an_employer(span.text, before, after):
            return replace(span, role="description", text=f"{person.text} from {span.text}")
    return span


def _as_one_place(spans: list[Span], clause: Clause) -> list[Span]:
    """Joins a place to the one that it is in ("Rosie's in Burbank"), and any two of a new event."""
    places = [span for span in spans if span.role == "location" and span.start is not None]
    if len(places) != 2:
        return spans
    gap = clause.text[end_of(places[0]) : places[1].start]
    if not syntax.is_within(gap) and (clause.guesses[0].intent != EVENT or is_retraction(gap)):
        return spans
    whole = replace(places[0], text=(gap if syntax.is_within(gap) else ", ").join(one.text for one in places))
    return [whole if span is places[0] else span for span in spans if span is not places[1]]


def _as_direct_speech(span: Span, clause: Clause) -> Span:
    """Rewrites a reported message as direct speech: "ask Bob if he is free" sends a question."""
    if span.role not in ("body", "postscript") or span.quoted:
        return span
    before = clause.text[: span.start or 0]
    question = syntax.direct_question(span.text, before)
    return replace(span, text=to_the_reader(question or span.text, before, is_question=bool(question)))


def _has_its_address(span: Span, clause: Clause) -> bool:
    """Whether the name is followed by its own address, as in "Ann at ann@example.com", which is one recipient."""
    if span.role not in ("person", "cc", "also") or span.start is None:
        return False
    end = end_of(span)
    offset = syntax.address_offset(clause.text[end:])
    return offset is not None and any(one.role == span.role and one.start == end + offset for one in clause.spans)


def _owner(span: Span, clause: Clause) -> str | None:
    if span.role not in ("person", "relation") or span.start is None:
        return None
    end = end_of(span)
    is_marked = any(other.start == end + 1 and other.role != "clear" for other in clause.spans)
    return None if is_marked else syntax.owner(span.text, clause.text[end:])
