"""Parses one span, and edits the spans of a clause."""

from dataclasses import replace

from gofer.dates.when import Present, Unreadable, When
from gofer.dialogue.entities import Entity, Reference
from gofer.fields import is_address
from gofer.nlu.grammars import dates, references
from gofer.nlu.parse import Clause, Span

TIMES = ("when", "was")
POINTERS = ("target", "person", "cc", "also", "without", "except", "parent")
CHANGES_OF_LENGTH = {"longer": 1, "shorter": -1}


def parse(span: Span, present: Present, *, looking_back: bool = False) -> Entity:
    entity = Entity(role=span.role, text=span.text, value=span.value, quoted=span.quoted)
    addresses = list(filter(is_address, span.text.split())) if span.role in ("person", "cc", "also") else []
    if len(addresses) == 1:  # in "my boss ann@example.com", the address says who
        entity.text, entity.reference = addresses[0], references.read(addresses[0])
    elif span.role in POINTERS:
        read = references.read_target if span.role == "target" else references.read
        entity.reference = Reference(text=span.text) if span.quoted else read(span.text)
    elif span.role in (*TIMES, "until", *CHANGES_OF_LENGTH):
        try:
            entity.when = _read_time(span, present, looking_back=looking_back or span.role == "was")
        except Unreadable as error:
            entity.problem = str(error)
    return entity


def _read_time(span: Span, present: Present, *, looking_back: bool) -> When:
    """An `until` is given as an end, and a `longer` or a `shorter` as a `duration` with a sign."""
    when = dates.read_around_stray_words(span.text, present, looking_back=looking_back)
    if span.role == "until" and (when.date or when.time):
        bare = when.bare_end or dates.is_bare_hour(span.text, present)
        return When(end_date=when.end_date or when.date, end_time=when.end_time or when.time, bare_end=bare)
    if sign := CHANGES_OF_LENGTH.get(span.role):
        if not (length := when.duration or when.shift):
            raise Unreadable(span.text)
        return When(duration=sign * abs(length))
    return when


def has_role(clause: Clause, *roles: str) -> bool:
    return any(span.role in roles for span in clause.spans)


def extent(span: Span) -> range:
    return range(span.start or 0, end_of(span))


def end_of(span: Span) -> int:
    return (span.start or 0) + len(span.text)


def unmarked(clause: Clause, start: int = 0, end: int | None = None) -> str:
    """That stretch of the text, with a space for each character that is in a span."""
    taken = {place for span in clause.spans for place in extent(span)}
    return "".join(" " if place in taken else one for place, one in enumerate(clause.text))[start:end]


def with_spans(clause: Clause, old: list[Span], new: list[Span]) -> Clause:
    spans = [*(span for span in clause.spans if span not in old), *new]
    return replace(clause, spans=tuple(sorted(spans, key=lambda span: span.start or 0)))


def part_of(span: Span, part: slice) -> Span:
    return replace(span, text=span.text[part], start=(span.start or 0) + (part.start or 0))


def outside(span: Span, start: int, end: int) -> list[Span]:
    """What is left of a span without that stretch of the clause."""
    if span.start is None or end_of(span) <= start or end <= span.start:
        return [span]
    parts = (span.text[: max(0, start - span.start)], span.text[end - span.start :])
    text = " ".join(filter(None, (part.strip(" ,") for part in parts)))
    return [replace(span, text=text)] if text else []
