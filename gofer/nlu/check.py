"""The last stage: sees that no word which matters has been dropped on the way from a clause to a request."""

from collections.abc import Sequence

from gofer.catalogue import Catalogue
from gofer.dates.when import Present
from gofer.dialogue.commands import Command, Start
from gofer.dialogue.entities import Entity
from gofer.dialogue.handler import Handler, Handlers
from gofer.matching import STOP_WORDS
from gofer.memory.terms import content_words
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.syntax import before_last_break, first_phrase, opens_with_a_condition
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import end_of

say = Catalogue(__file__)

CHANGING = ("delete", "complete", "update")
KEEPABLE = ("location", "person", "until", "subject")
"""Roles whose words are worth keeping in a note, if the request has no slot for them."""


def check(commands: Sequence[Command], clause: Clause, handlers: Handlers, present: Present) -> list[str]:
    """Keeps such words in the title or the note of what is being made, or has the request confirmed before it runs.

    Returns what the user must be told.
    """
    remarks = []
    for start in (starts := [command for command in commands if isinstance(command, Start)]):
        draft = start.candidates[0]
        handler = handlers[draft.job]
        provisos = [span.text for span in clause.spans if span.role == "proviso"]
        if handler.reads_only or handler.keeps_whole:
            continue
        names_one = any(lookup.reference.by_name and not lookup.reference.every for lookup in draft.lookups[:1])
        spared = [span.text for span in clause.spans if span.role == "except" and names_one]  # so a part of it
        if handler.lists and provisos and len(starts) > 1 and "description" not in draft.values:
            spared += provisos  # it is about all of the items, and is part of no one's name
        elif handler.lists and provisos and (title := draft.values.get("title")):
            draft.put("title", " ".join([title, *(one for one in provisos if f" {one} " not in f"{title} ")]))
        elif provisos or (handler.verb in CHANGING and opens_with_a_condition(clause.text)):
            start.conditional = True
        left_over = [words for words in clause.left_over if not is_retraction(clause.text.partition(words)[2])]
        unused = [*left_over, *spared, *(span.text for span in clause.spans if _has_no_slot(span, handler))]
        unused = [words for words in unused if handler.verb or words not in str(draft.values.get("title", ""))]
        is_telling = any(word not in STOP_WORDS for word in content_words(" ".join(unused)))  # "the" is no note
        if (
            is_telling
            and handler.verb is None
            and handler.slot_for("description")
            and "description" not in draft.values
        ):
            handler.fill(draft, [Entity(role="description", text=(note := _stretch(clause, unused)))], present)
            remarks.append(say("kept_as_note", words=note))
        elif unused and handler.verb in CHANGING:
            start.unread = ", ".join(unused)
    return remarks


def _stretch(clause: Clause, pieces: list[str]) -> str:
    """The text from the first piece to the last, with as much of their phrases as is in no other span."""
    text, ends = clause.text, [end_of(one) for one in clause.spans if one.start is not None and one.text not in pieces]
    start, end = min(map(text.rfind, pieces)), max(text.rfind(piece) + len(piece) for piece in pieces)
    opening = max(len(before_last_break(text[:start])), max((at for at in ends if at <= start), default=start))
    closing = end + len(first_phrase(text[end:]))
    stretch = text[opening : end if any(end < at <= closing for at in ends) else closing].strip(" ,.;:!?-")
    return stretch if all(piece in stretch for piece in pieces) else ", ".join(pieces)


def is_a_condition(clause: Clause) -> bool:
    """Whether it only states a condition, which the message's other clauses then hang on."""
    return [(span.role, span.start) for span in clause.spans] == [("proviso", 0)]


def _has_no_slot(span: Span, handler: Handler) -> bool:
    narrows = any(span.role in slot.narrowed_by for slot in handler.slots.values())
    taken = narrows or handler.takes([Entity(role=span.role, text=span.text)])
    return span.role in KEEPABLE and handler.verb is None and not taken
