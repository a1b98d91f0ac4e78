"""Reads one line of a quick-add box. It is known to be a new task, so all that is no detail of it is its title."""

from dataclasses import replace
from itertools import pairwise

from gofer.dates.when import Present
from gofer.dialogue.entities import Entity, with_role
from gofer.nlu.embedded.model import Embedded
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import syntax
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.spans import end_of, part_of
from gofer.nlu.times import with_whole_title
from gofer.nlu.titles import titles_of

LEAD = "add a task: "
"""The model knows requests, and without one it takes "Call Mark" for a call to place."""
DETAILS = ("when", "priority", "cadence")


def read(line: str, intent: str, model: Embedded | None, present: Present) -> list[list[Entity]]:
    """The entities of each task in the line. With no model, the grammar still finds a date at its end.

    A list counts only as "#name", since "papers to the lawyer" names none.
    """
    words = line.split()
    tags = [word for word in words if word.startswith("#") and word[1:2].isalpha() and '"' not in line]
    tags = tags if len(tags) < len(words) else []
    lists = [Entity(role="tag", text=tag.rstrip(",")) for tag in tags]
    rest = " ".join(word for word in words if word not in tags)
    return [[*entities, *lists] for entities in _tasks_in(rest, intent, model, present)]


def _tasks_in(line: str, intent: str, model: Embedded | None, present: Present) -> list[list[Entity]]:
    text = LEAD + line
    marked = model.spans_for(text, intent) if model else []
    clause = Clause(text, (Guess(intent, 1.0),), tuple(span for span in marked if (span.start or 0) >= len(LEAD)))
    details = [span for span in clause.spans if span.role in DETAILS]
    edges = [len(LEAD), *(edge for span in details for edge in (span.start or 0, end_of(span))), len(text)]
    pieces = [text[start:end].strip(" ,") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    whole = " ".join(piece for piece in pieces if not syntax.only_separates(piece))
    if not (details and whole):
        details, whole = [], line
    start = text.find(whole, len(LEAD))
    titles = titles_of(clause)
    gaps = [text[end_of(one) : other.start] for one, other in pairwise(titles)]
    covered = text[titles[0].start : end_of(titles[-1])] if titles else ""
    is_a_list = covered == whole and "," in "".join(gaps) and all(map(syntax.only_separates, gaps))
    if is_a_list and gaps[-1].strip() == ",":  # no "and" has come yet
        titles[-1:] = [part_of(titles[-1], part) for part in syntax.last_pair(titles[-1].text)]
    if not (is_a_list or (len(titles) == 1 and titles[0].quoted and covered == whole[1:-1])):
        titles = [Span("title", whole, start=start if start >= 0 else None)]
    clauses = [with_whole_title(replace(clause, spans=(title, *details)), present) for title in titles]
    found = [entities_in(one, present) for one in clauses]
    times = [entity.when for entity in with_role(found[0], "when") if entity.when]
    is_only_a_length = any(when.due(present) == (None, None) for when in times)  # "run 20 minutes"
    return [[Entity(role="title", text=line)]] if is_only_a_length else found
