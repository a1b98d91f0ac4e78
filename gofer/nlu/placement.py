"""Finds the slot that a correction's new value is for, and the text that the slot then has."""

from dataclasses import dataclass

from gofer import matching
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Handler, Slot
from gofer.memory.terms import content_words
from gofer.nlu.grammars import references
from gofer.nlu.grammars.measures import figures_in, with_figure
from gofer.nlu.grammars.numbers import SMALL_NUMBERS, is_amount
from gofer.nlu.parse import Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import parse

UNPLACED = ("value", "old", "field", "remove", "signature")
"""Roles that do not say which slot they are for."""
SHORT = 2
"""Words. A new value of no more than this may stand for a part of a longer text."""
_EMPTY = tuple((word,) for word in matching.STOP_WORDS)


@dataclass
class Placer:
    present: Present
    similarity: Similarity

    def place(
        self,
        entities: list[Entity],
        handler: Handler,
        draft: Draft,
        asked: str | None = None,
        *,
        keep_target: bool = False,
    ) -> list[Entity]:
        """Gives a role to a value that has none: from the field named, from the old value, or from its shape."""
        entities = [_as_a_quantity(entity, handler, draft) for entity in entities]
        if handler.lists and [entity.role for entity in entities] == ["target"]:  # a new task has no target to mistake
            entities = [Entity(role="value", text=entities[0].text)]
        if sorted(entity.role for entity in entities) == ["old", "person"] and not handler.slot_for("person"):
            entities = [one if one.role == "old" else Entity(role="value", text=one.text) for one in entities]
        placed = [entity for entity in entities if entity.role not in UNPLACED]
        placed = [one for one in placed if not _edits_the_body(one, handler)] + _edited_texts(entities, handler, draft)
        values, old = with_role(entities, "value"), next((entity.text for entity in with_role(entities, "old")), None)
        has_parent = [one.role for one in placed] == ["parent"]
        if old and has_parent and (holding(handler, draft, old) or "") == handler.slot_for("target"):
            return [placed[0].model_copy(update={"role": "target"})]  # it is named beside the wrong one
        named = next(filter(None, (_named(handler, one) for one in with_role(entities, "field", "change"))), None)
        if not values:
            return placed + ([Entity(role="change", text="", value=named.role)] if named else [])
        placed, new = [entity for entity in placed if entity.role != "change"], values[0].text
        if handler.keeps_whole and values[0].quoted and not old and len(with_role(draft.heard, "target")) == 1:
            return [*placed, parse(Span("target", new, quoted=True), self.present)]
        if handler.keeps_whole and (report := self._amended(draft, old, new)):
            return [*placed, parse(Span("target", report), self.present)]
        holder = holding(handler, draft, old) if old else None
        if not holder and not named and (times := self._as_a_time(new, handler, draft)):
            return placed + times
        if not old and not named and (old := _number_replaced(handler, draft, new)):
            holder = holding(handler, draft, old)
        if holder and old and named in (None, handler.slots[holder]):
            return placed + [parse(span, self.present) for span in _replacing(handler, draft, holder, old, new)]
        if handler.has_typed_slots and not named:
            named = None if old or with_role(entities, "field") else self._most_alike(handler, draft, new)
        if not (slot := named or _fitting(handler, draft, new, asked, keep_target=keep_target or values[0].quoted)):
            return placed
        if slot.role == "person" and is_amount(new) and handler.slot_for("relation"):  # nobody is called "3"
            return placed
        if slot.role in ("title", "body") and not named and not values[0].quoted:
            held = draft.values.get(handler.slot_for(slot.role) or "")
            if is_amount(new) and held:
                return placed
            return [*placed, Entity(role=slot.role, text=substituted(str(held or ""), new, self.similarity))]
        return placed + [parse(Span(slot.role, value.text), self.present) for value in values]

    def _amended(self, draft: Draft, old: str | None, new: str) -> str | None:
        """A report of a deed with one word or figure put right, and the rest of it kept."""
        if len(told := with_role(draft.heard, "target")) != 1:
            return None
        held = told[0].text
        if old:
            return matching.reworded(held, old, new)
        if figures := figures_in(new)[:1]:
            said, number = figures[0]
            alike = [one for one in figures_in(held) if one[0].isalpha() == said.isalpha()] or figures_in(held)
            if alike and new.startswith(said) and not content_words(new[len(said) :].replace("half", "")):
                return with_figure(held, min(alike, key=lambda one: abs(one[1] - number))[0], new)
        is_a_time = parse(Span("when", new), self.present).when
        return (
            None
            if figures or is_a_time or " " in new or len(held.split()) < 4
            else substituted(held, new, self.similarity)
        )

    def _most_alike(self, handler: Handler, draft: Draft, new: str) -> Slot | None:
        """ "I meant Rome": a text replaces the one that it is most like, and the latest if that is a close call."""

        def likeness(name: str) -> int:
            return round(5 * self.similarity.best(new, [str(draft.values[name]), *handler.slots[name].examples])[0])

        texts = [name for name in draft.latest if name in handler.slots and handler.slots[name].type == "text"]
        return handler.slots[max(texts, key=likeness)] if texts else None

    def _as_a_time(self, new: str, handler: Handler, draft: Draft) -> list[Entity]:
        """ "Make it 3" is an hour, if the request has a time and no number of its own."""
        timed = draft.problems or any(one.when and one.when.time for one in draft.heard)
        if is_amount(new) and (_number_replaced(handler, draft, new) or not timed):
            return []
        time = parse(Span("when", f"at {new}" if is_amount(new) else new), self.present)
        return [time] if time.when and handler.takes([time]) else []


def substituted(held: str, new: str, similarity: Similarity) -> str:
    """A word or two stand for the word of a longer text that is most like them, and never for all of it."""
    words = [word.strip(".,!?") for word in held.split() if matching.words(word)[:1] not in ((), *_EMPTY)]
    if len(held.split()) <= len(new.split()) or not words:
        return new
    if matching.fit(new, held) >= matching.Fit.WORDS:
        return held
    if len(new.split()) > SHORT:
        return new
    (amount, *rest), (figure, *unit) = held.split(), new.split()
    if is_amount(amount) and is_amount(figure):  # "3 lbs" of "2 lbs of rice", but "2 dozen" of "6 eggs"
        has_a_unit = unit and (rest[1:2] == ["of"] or matching.fit(unit[0], rest[0]) >= matching.Fit.WORDS)
        return " ".join([new, *rest[bool(has_a_unit) :]])
    if matching.words(new)[:1] == matching.words(held)[:1]:  # it says the whole again, with another ending
        return new
    old = words[similarity.best(new, words)[1]]
    return matching.reworded(held, old, new) or new


def is_in(words: str, text: str) -> bool:
    return references.read(words).by_name and matching.reworded(text, words, "") is not None


def holding(handler: Handler, draft: Draft, old: str, *, texts_only: bool = False) -> str | None:
    """The slot whose present value the user has just called wrong."""
    shown: list[tuple[str, str]] = []
    for name, slot in handler.slots.items():
        held = draft.values.get(name)
        if slot.role != "when" and (isinstance(held, str) or not texts_only):
            parts = held if isinstance(held, list) else [held]
            shown += [(name, draft.labels.get(str(one), str(one))) for one in parts if one]
    shown += [] if texts_only else [(lookup.slot, lookup.reference.text) for lookup in draft.lookups]
    found = matching.best(old, shown, lambda pair: pair[1])
    found = found or [pair for pair in shown if matching.reworded(pair[1], old, "") is not None]  # "his"
    return max(found, key=lambda pair: handler.slots[pair[0]].role == "body")[0] if found else None


def _as_a_quantity(entity: Entity, handler: Handler, draft: Draft) -> Entity:
    """A bare number is no hour if the request has no hour, and has a number of its own."""
    timed = any(one.when and one.when.time for one in draft.heard)
    is_quantity = entity.role in ("when", "title") and not timed and _number_replaced(handler, draft, entity.text)
    return Entity(role="value", text=entity.text) if is_quantity else entity


def _edits_the_body(entity: Entity, handler: Handler) -> bool:
    return entity.role in ("postscript", "signature") and bool(handler.slot_for("body"))


def _edited_texts(entities: list[Entity], handler: Handler, draft: Draft) -> list[Entity]:
    """The whole new text of each slot that words are taken out of, added to, or signed."""
    texts: dict[str, str] = {}
    for entity in entities:
        if _edits_the_body(entity, handler) and (name := handler.slot_for("body")):
            texts[name] = f"{texts.get(name, draft.values.get(name, ''))}\n\n{entity.text}".strip()
        elif entity.role == "remove" and (name := holding(handler, draft, entity.text, texts_only=True)):
            held = texts.get(name, draft.values[name])
            texts[name] = matching.reworded(held, entity.text, "") or held
    return [Entity(role=handler.slots[name].role, text=text, quoted=True) for name, text in texts.items()]


def _named(handler: Handler, entity: Entity) -> Slot | None:
    by_role = [slot for slot in handler.slots.values() if slot.role == entity.value]
    return next(iter(by_role if entity.value else handler.slots_called(entity.text)), None)


def _number_replaced(handler: Handler, draft: Draft, new: str) -> str | None:
    """ "Make it 3" after "buy 2 apples" changes the 2, and does not rename the task to "3"."""
    texts = [held for name in handler.slots if isinstance(held := draft.values.get(name), str) and " " in held]
    numbers = {word for text in texts for word in text.split() if is_amount(word)}
    if handler.draftable and is_amount(new):  # a message is shown again, so the nearest of several is worth a guess
        figures, wanted = figures_in(" ".join(texts)), figures_in(new)[0][1]
        return min(figures, key=lambda one: abs(one[1] - wanted))[0] if figures else None
    is_a_number = is_amount(new) or new.lower() in SMALL_NUMBERS
    return numbers.pop() if is_a_number and len(numbers) == 1 else None


def _replacing(handler: Handler, draft: Draft, name: str, old: str, new: str) -> list[Span]:
    slot, held = handler.slots[name], draft.values.get(name)
    if slot.finds and isinstance(held, list) and len(held) > 1 and "without" in handler.extra_roles:
        return [Span("without", old), Span("also", new)]
    if isinstance(held, str) and not slot.finds:
        # "Bread, not milk" changes one word of "buy milk"; "buy bread, not milk" restates the beginning too.
        restated = held.split()[0].casefold() == new.split()[0].casefold() != old.split()[0].casefold()
        endings = (" ".join([old, *new.split()[cut:]]) for cut in range(1, len(new.split())))
        old = next((one for one in endings if is_in(one, held)), old)  # the new words may go on as the old did
        return [Span(slot.role, new if restated else matching.reworded(held, old, new) or new, quoted=True)]
    return [Span(slot.role, new)]


def _fitting(handler: Handler, draft: Draft, text: str, asked: str | None, *, keep_target: bool) -> Slot | None:
    fitting = [(name, slot) for name, slot in handler.slots.items() if slot.fits and slot.fits(text)]
    fitting = [(name, slot) for name, slot in fitting if not (keep_target and slot.role == "target")]
    told = {*draft.values, *(lookup.slot for lookup in draft.lookups)}
    filled = [slot for name, slot in fitting if name in told]
    return next(iter(filled or [slot for _, slot in fitting]), None) or handler.slots.get(asked or "")
