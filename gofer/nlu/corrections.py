"""Follow-ups that lean on an earlier request: a correction ("no, I meant Bob") or a repetition ("and bananas")."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from gofer import matching
from gofer.dates.when import Present
from gofer.dialogue.commands import Ask, Changing, Command, Fill, Start
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.handler import Handler, Handlers, Slot
from gofer.dialogue.state import Dialogue, Last
from gofer.memory.terms import content_words
from gofer.nlu.consent import CONSENT
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import references
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.measures import figures_in, with_figure
from gofer.nlu.grammars.numbers import SMALL_NUMBERS, is_amount
from gofer.nlu.grammars.syntax import ADVERBS, COURTESIES, conjuncts, is_a_reason, is_negated, is_restrictive
from gofer.nlu.parse import Clause, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import parse
from gofer.schemas import Rationale

UNPLACED = ("value", "old", "field", "remove", "signature")
"""Roles that do not say which slot they are for."""
THINGS = ("title", "target", "value")
"""Roles for what a request is about. A few words with no verb may be given any of them."""
AS_A_CHANGE = {"person": "also", "subject": "title"}
"""What a role means in a change to a stored task or event."""
SHORT = 2
"""Words. A new value of no more than this may stand for a part of a longer text."""


@dataclass
class Corrector:
    dialogue: Dialogue
    handlers: Handlers
    present: Present
    similarity: Similarity

    def correct(self, entities: list[Entity], grounds: Rationale, *, points: bool = False) -> Sequence[Command]:
        """The request in progress comes first, then the one that just ended, then the thing last mentioned.

        `points` says that the words had an "it", which after a question is the thing that was found.
        """
        top, last, kind = self.dialogue.top, self._known(self.dialogue.just_ended), _kind_of(entities, grounds)
        if with_role(entities, "grouping") and (regrouping := self._regroup(entities, grounds, kind)):
            return regrouping
        if top:
            handler = self.handlers[top.draft.job]
            if (caller := self.dialogue.caller_of(top)) and not handler.takes(entities):
                placed = self.place(entities, self.handlers[caller.draft.job], caller.draft)
                if self.handlers[caller.draft.job].takes(placed):
                    return [Fill(mentions=placed, kind=kind, to_caller=True)]
            placed = self.place(entities, handler, top.draft, asked=top.question.slot if top.question else None)
            if spared := _spared(entities, handler, top.draft):
                return [Fill(mentions=spared, kind=kind)]
            if handler.takes(placed):
                return [Fill(mentions=placed, kind=kind)]
            if not last or grounds.confidence < CONSENT:  # to reach past what is on show, it must be plain
                return [Ask(topic="unclear")]
        if last:
            grounds = grounds.model_copy(update={"follows": last.step})
            handler, again = self.handlers[last.draft.job], last.draft.afresh()
            if handler.slot_for("fact") and [entity.role for entity in entities] == ["location"]:
                entities = [Entity(role="fact", text=entities[0].text)]
            # After a change, "make it X" is one more change, and only "I meant X" says that it was the wrong thing.
            keep_target = handler.verb == "update" and kind == "modification"
            placed = self.place(entities, handler, again, keep_target=keep_target)
            if handler.reads_only and (
                points or (kind == "modification" and self._shows_one)
            ):  # "change the time to 2"
                return self._update(entities, grounds, kind)
            if (wrong := with_role(entities, "old")) and _is_of_another(wrong[0].text, placed, handler, again):
                return self._update(entities, grounds, kind, wrong[0].text)
            if handler.takes(placed) and handler.is_final(last.draft) and last.completed:
                return [Ask(topic="too_late")]
            if not top and last.completed and _is_another_time(placed, handler) and _adds(grounds.intent):
                return self.repeat(placed, grounds)
            redo = with_role(placed, "target") or handler.reads_only or handler.repeats_to_correct or not last.completed
            made_no_item = (self.dialogue.focus.mentioned_in_turn or last.turn_number) < last.turn_number
            if made_no_item and not (points or redo or handler.takes(placed)):
                return [Ask(topic="unclear")]  # what is in focus is older than what is being corrected
            redo = redo or (made_no_item and not points)
            again.replaces = last.step if last.completed and not handler.reads_only else None
            if converted := self._converted(last, placed):
                again, converted.replaces = converted, again.replaces
            elif handler.takes(placed) and redo:
                handler.fill(again, placed, self.present)
            elif kind == "correction" and handler.lists and [one.role for one in placed] == ["tag"]:  # the wrong list
                return self._update([placed[0].model_copy(update={"role": "onto"})], grounds, kind)
            else:
                return self._update(placed or entities, grounds, kind)
            return [Start(candidates=[again], grounds=grounds, changes=kind)]
        return self._update(entities, grounds, kind)

    def about_its_text(self, clause: Clause) -> Clause:
        """At a waiting message, words of its text are no stored thing, and a reason for a new recipient is no text."""
        top = self.dialogue.top
        body = top and top.draft.values.get(self.handlers[top.draft.job].slot_for("body") or "")
        if not isinstance(body, str):
            return clause
        adds_someone = any(span.role in ("cc", "also") for span in clause.spans)
        spans = [
            replace(span, role="old") if span.role == "target" and _is_in(span.text, body) else span
            for span in clause.spans
            if not (adds_someone and span.role == "body" and is_a_reason(clause.text[: span.start]))
        ]
        return replace(clause, spans=tuple(spans))

    def with_its_field(self, clause: Clause) -> Clause:
        """An unmarked word before a lone new value is its field, if the request has a slot of that name."""
        request = self.dialogue.top or self._known(self.dialogue.just_ended)
        if not request or [span.role for span in clause.spans] != ["value"]:
            return clause
        handler, lead = self.handlers[request.draft.job], clause.text[: clause.spans[0].start or 0]
        names = [word for word in split_words(lead) if content_words(word.text) and handler.slots_called(word.text)]
        fields = [Span("field", word.text, start=word.start) for word in names]
        return replace(clause, spans=(*fields, *clause.spans)) if len(fields) == 1 else clause

    def is_the_awaited_text(self, clause: Clause) -> bool:
        """A new value that only the message could take corrects nothing, while that is still being asked for."""
        top = self.dialogue.top
        if not (top and top.question and top.question.awaiting == "message"):
            return False
        handler, asked = self.handlers[top.draft.job], top.question.slot
        if [span.role for span in clause.spans] != ["value"] or asked in top.draft.values:
            return False
        placed = self.place([parse(clause.spans[0], self.present)], handler, top.draft, asked)
        return [handler.slot_for(entity.role) for entity in placed] == [asked]

    def narrow(self, clause: Clause) -> Sequence[Command]:
        """ "Just the meds", at a waiting request for several items, names some and nothing else. The others go."""
        top = self.dialogue.top
        slot = self.handlers[top.draft.job].slot_for("target") if top and top.envelope else None
        if not (top and slot and isinstance(ids := top.draft.values.get(slot), list)):
            return []
        only_names = is_restrictive(clause.text) or all(span.role in THINGS for span in clause.spans)
        if is_negated(clause.text) or not only_names:
            return []
        labels = list(dict.fromkeys(top.draft.labels.get(str(one), "") for one in ids))
        told = [[word for word in content_words(one) if not is_retraction(word)] for one in conjuncts(clause.text)]
        names = [" ".join(word for word in words if word not in ADVERBS) for words in told]
        meant = [matching.best(name, labels, str, matching.Fit.WORDS) for name in names if name]
        others = [label for label in labels if not any(label in some for some in meant)]
        if not (meant and all(meant) and others and all(labels)):
            return []
        spared = [Entity(role="except", text=label, reference=Reference(text=label)) for label in others]
        return [Fill(mentions=spared, kind="modification")]

    def repeat(self, entities: list[Entity], grounds: Rationale) -> Sequence[Command]:
        """The last request with these details in the place of its own. Empty if it can take none of them."""
        top = self.dialogue.top
        new_time = next((one.when for one in with_role(entities, "when") if one.when), None)
        looks_on = top and top.question and top.question.kind == "proposal" and new_time and not new_time.time
        if top and not looks_on and self.handlers[top.draft.job].takes(entities):
            return self.correct(entities, grounds)
        if not (last := self._known(self.dialogue.last)):
            return []
        handler, heard = self.handlers[last.draft.job], last.draft.heard
        renames = handler.retitles or handler.verb == "regroup"
        if renames and with_role(entities, "title"):  # one more thing is never a new name for the last
            if last.origin and last.origin.job in self.handlers and self.handlers[last.origin.job].verb is None:
                handler, heard = self.handlers[last.origin.job], last.origin.heard
            else:
                entities = [
                    parse(Span("target", one.text), self.present) if one.role == "title" else one for one in entities
                ]
        place = with_role(heard, "tag", "parent", WHICH_LIST)
        shows_a_list = not handler.searches or (place and not with_role(heard, "target"))
        titles = with_role(entities, "title")
        if handler.reads_only and titles and shows_a_list and not handler.takes(titles):  # an item for the list on show
            handler = next((one for one in self.handlers.values() if one.slot_for("title") and one.lists), handler)
            heard = place
        if handler.lists and [entity.role for entity in entities] == ["tag"]:  # a lone name is one more item
            entities = [Entity(role="title", text=entities[0].text)]
        entities = [self._as_the_thing(entity, handler, heard) for entity in entities]
        if not handler.takes(entities):
            return []
        if _is_another_time(entities, handler) and WHICH_LIST in handler.extra_roles:  # "and on Sundays" drops no day
            entities = [*entities, Entity(role=WHICH_LIST, text="", value="also")]
        listed = with_role(entities, *(slot.role for slot in handler.slots.values() if slot.each))
        if new_time and new_time.date and new_time.time and with_role(entities, "title"):  # a thing of its own
            heard = [entity for entity in heard if entity.role not in ("when", "until", "location")]
        entities = [_on_the_same_day(one, heard) for one in entities] if handler.reads_only else entities
        kept = [entity for entity in heard if not with_role(entities, entity.role)]
        if handler.slot_for("email") and with_role(entities, "person"):  # one contact's details are not the next one's
            own = with_role(kept, "email", "phone", *(["relation", "location"] if len(entities) > 1 else []))
            kept = [entity for entity in kept if entity not in own]
        times = [entity for entity in with_role(heard, "when") if entity not in kept and not handler.reads_only]
        starts = []
        for items in [[item] for item in listed] or [[]]:
            draft = Draft(job=handler.name)
            handler.fill(draft, [*kept, *(_lent(one, entities) for one in times)], self.present)
            handler.fill(draft, [*items, *(entity for entity in entities if entity not in listed)], self.present)
            starts.append(Start(candidates=[draft], grounds=grounds))
        return starts

    def amend(self, start: Start, entities: list[Entity]) -> bool:
        """ "Add buy milk, and make it urgent" is one request. Returns whether the entities have been taken into it."""
        handler = self.handlers[start.candidates[0].job]
        changes = self.place([entity for entity in entities if entity.role != "target"], handler, start.candidates[0])
        if not handler.takes(changes):
            return False
        for draft in start.candidates:
            self.handlers[draft.job].fill(draft, changes, self.present)
        return True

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
        named = next(filter(None, (_named(handler, one) for one in with_role(entities, "field", "change"))), None)
        if not values:
            return placed + ([Entity(role="change", text="", value=named.role)] if named else [])
        placed, new = [entity for entity in placed if entity.role != "change"], values[0].text
        if handler.keeps_whole and (report := self._amended(draft, old, new)):
            return [*placed, parse(Span("target", report), self.present)]
        holder = _holding(handler, draft, old) if old else None
        if not holder and not named and (times := self._as_a_time(new, handler, draft)):
            return placed + times
        if not old and not named and (old := _number_replaced(handler, draft, new)):
            holder = _holding(handler, draft, old)
        if holder and old and named in (None, handler.slots[holder]):
            return placed + [parse(span, self.present) for span in _replacing(handler, draft, holder, old, new)]
        if handler.has_typed_slots and not named:
            named = None if old or with_role(entities, "field") else self._likest(handler, draft, new)
        if not (slot := named or _fitting(handler, draft, new, asked, keep_target=keep_target or values[0].quoted)):
            return placed
        if slot.role == "person" and is_amount(new) and handler.slot_for("relation"):  # nobody is called "3"
            return placed
        if slot.role in ("title", "body") and not named and not values[0].quoted:
            held = draft.values.get(handler.slot_for(slot.role) or "")
            if is_amount(new) and held:
                return placed
            return [*placed, Entity(role=slot.role, text=self._substituted(str(held or ""), new))]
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
        return None if figures or is_a_time or " " in new or len(held.split()) < 4 else self._substituted(held, new)

    def _likest(self, handler: Handler, draft: Draft, new: str) -> Slot | None:
        """ "I meant Rome": a text replaces the one that it is most like, and the latest if that is a close call."""

        def likeness(name: str) -> int:
            return round(5 * self.similarity.best(new, [str(draft.values[name]), *handler.slots[name].examples])[0])

        texts = [name for name in draft.latest if name in handler.slots and handler.slots[name].type == "text"]
        return handler.slots[max(texts, key=likeness)] if texts else None

    @property
    def _shows_one(self) -> bool:
        focus = self.dialogue.focus
        return len(focus.mentioned) == 1 and focus.mentioned[0] in focus.listed.values()

    def _known(self, last: Last | None) -> Last | None:
        return last if last and last.draft.job in self.handlers else None

    def _regroup(self, entities: list[Entity], grounds: Rationale, kind: Changing) -> list[Command]:
        """ "Those are two things", of what was just added. At the question which they are, it is the answer."""
        if not (handler := next((one for one in self.handlers.values() if one.verb == "regroup"), None)):
            return []
        if (top := self.dialogue.top) and top.draft.job == handler.name:
            return [Fill(mentions=entities, kind=kind)]
        draft, last = Draft(job=handler.name), self.dialogue.last
        handler.fill(draft, with_role(entities, "grouping", "title"), self.present)
        grounds = grounds.model_copy(update={"follows": last.step if last else None})
        return [Start(candidates=[draft], grounds=grounds, changes=kind)]

    def _converted(self, last: Last, placed: list[Entity]) -> Draft | None:
        """A task that is given a guest, a place or an end becomes an event."""
        handler = self.handlers[last.draft.job]
        other = self.handlers.get(handler.may_become or "")
        given = [one for one in placed if one.role != "clear"]
        if not other or not any(other.takes([one]) and not handler.takes([one]) for one in given):
            return None
        draft = Draft(job=other.name)
        for entities in (last.draft.heard, placed):
            other.fill(draft, entities, self.present)
        return draft

    def _update(self, entities: list[Entity], grounds: Rationale, kind: Changing, named: str = "") -> list[Command]:
        """A change to the thing named, or else to whatever was last mentioned, for each tool that could make it."""
        is_plural = len(self.dialogue.focus.mentioned) > 1 or references.has_plural_pronoun(grounds.intent)
        it = parse(Span("target", named or ("them" if is_plural and self.dialogue.focus.group else "it")), self.present)
        told = [entity for entity in entities if entity.role not in ("was", "target", "field", "signature")]
        if not with_role(told, "old"):
            titles = [
                Entity(role="title", text=one.text, quoted=True) for one in with_role(told, "value") if one.quoted
            ]
            times = [parse(Span("when", one.text), self.present) for one in with_role(told, "value")]
            told = [one for one in told if one.role != "value"] + (titles or [one for one in times if one.when])[-1:]
        told = [one.model_copy(update={"role": AS_A_CHANGE.get(one.role, one.role)}) for one in told]
        targets = [it]
        if len(names := with_role(told, "title")) > 1 and with_role(told, "onto", "tag"):  # nothing gets two new names
            targets = [parse(Span("target", one.text), self.present) for one in names]
            told = [one for one in told if one not in names]
        updaters = [one for one in self.handlers.values() if one.verb == "update"]
        drafts = [Draft(job=one.name) for one in updaters if not entities or one.takes(told)]
        for draft in drafts:
            self.handlers[draft.job].fill(draft, [*targets, *told], self.present)
        return [Start(candidates=drafts, grounds=grounds, changes=kind) if drafts else Ask(topic="unclear")]

    def _as_a_time(self, new: str, handler: Handler, draft: Draft) -> list[Entity]:
        """ "Make it 3" is an hour, if the request has a time and no number of its own."""
        timed = draft.problems or any(one.when and one.when.time for one in draft.heard)
        if is_amount(new) and (_number_replaced(handler, draft, new) or not timed):
            return []
        time = parse(Span("when", f"at {new}" if is_amount(new) else new), self.present)
        return [time] if time.when and handler.takes([time]) else []

    def _as_the_thing(self, entity: Entity, handler: Handler, heard: list[Entity]) -> Entity:
        """Gives the thing that a repetition names the role that the request has for it."""
        has_a_slot = handler.takes([entity]) or any(slot.role == entity.role for slot in handler.slots.values())
        if entity.role == "also" and not has_a_slot:  # with nobody to join, it is the next person
            return self._as_the_thing(entity.model_copy(update={"role": "person"}), handler, heard)
        if entity.role not in (*THINGS, "person") or (entity.role != "value" and has_a_slot):
            return entity
        main = next(iter(with_role(heard, "target", "title", "query", "goods", "person", "tag")), None)
        role = main.role if main else "target"
        whole = role != "title" or entity.role == "target" or not main or bool(with_role(heard, "tag"))
        text = entity.text if whole or not main else self._substituted(main.text, entity.text)
        return parse(Span(role, text), self.present)

    def _substituted(self, held: str, new: str) -> str:
        """A word or two stand for the word of a longer text that is most like them, and never for all of it."""
        words = [word.strip(".,!?") for word in held.split() if matching.words(word)[:1] not in ((), *_EMPTY)]
        if len(held.split()) <= len(new.split()) or len(new.split()) > SHORT or not words:
            return new
        if matching.fit(new, held) >= matching.Fit.WORDS:
            return held
        if matching.words(new)[:1] == matching.words(held)[:1]:  # it says the whole again, with another ending
            return new
        old = words[self.similarity.best(new, words)[1]]
        return matching.reworded(held, old, new) or new


_EMPTY = tuple((word,) for word in matching.STOP_WORDS)


def _is_in(words: str, text: str) -> bool:
    return references.read(words).by_name and matching.reworded(text, words, "") is not None


def _is_of_another(old: str, placed: list[Entity], handler: Handler, draft: Draft) -> bool:
    """Whether the words that are called wrong are not in the title just made, and so name an earlier thing."""
    retitles = handler.verb is None and with_role(placed, "title") and references.read(old).by_name
    return bool(retitles and draft.values.get("title")) and not _holding(handler, draft, old)


def _kind_of(entities: list[Entity], grounds: Rationale) -> Changing:
    owns_up = with_role(entities, "old") or is_retraction(grounds.intent)
    return "correction" if owns_up else "modification"


def _on_the_same_day(entity: Entity, heard: list[Entity]) -> Entity:
    """ "How about 2?" is about the day that was just asked about."""
    days = [one.when.date for one in with_role(heard, "when") if one.when and not one.when.end_date]
    if not (days and entity.role == "when" and entity.when and entity.when.time and not entity.when.date):
        return entity
    return entity.model_copy(update={"when": entity.when.but(date=days[-1])})


def _is_another_time(entities: list[Entity], handler: Handler) -> bool:
    return handler.repeats_to_correct and [one.role for one in entities] == ["when"] and handler.takes(entities)


def _adds(text: str) -> bool:
    """Whether it says "also", or has a phrase that ends in "too" or "as well"."""
    phrases = [[word for word in matching.plain_words(part) if word not in COURTESIES] for part in conjuncts(text)]
    return "also" in matching.plain_words(text) or any(
        words[-1:] == ["too"] or words[-2:] == ["as", "well"] for words in phrases
    )


def _lent(time: Entity, entities: list[Entity]) -> Entity:
    """What the last request's time gives to one with days of its own: its hours, unless that has those too."""
    new = next((one.when for one in with_role(entities, "when") if one.when), None)
    if not (time.when and new and (new.date or new.recurrence)):
        return time
    length = {"end_time": None, "end_date": None, "duration": None} if new.time and with_role(entities, "title") else {}
    return time.model_copy(update={"when": time.when.but(recurrence=None, **length)})


def _spared(entities: list[Entity], handler: Handler, draft: Draft) -> list[Entity]:
    """ "Not the tent", at a request for several items, takes that one out."""
    is_bulk = len(draft.values.get(handler.slot_for("target") or "") or ()) > 1
    roles = {entity.role for entity in entities}
    if not (is_bulk and handler.slots[handler.slot_for("target") or ""].finds and roles <= {"except", "old", "remove"}):
        return []
    return [Entity(role="except", text=one.text, reference=references.read(one.text)) for one in entities]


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
        elif entity.role == "remove" and (name := _holding(handler, draft, entity.text, texts_only=True)):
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
    is_a_number = is_amount(new) or new.lower() in SMALL_NUMBERS
    return numbers.pop() if is_a_number and len(numbers) == 1 else None


def _holding(handler: Handler, draft: Draft, old: str, *, texts_only: bool = False) -> str | None:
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


def _replacing(handler: Handler, draft: Draft, name: str, old: str, new: str) -> list[Span]:
    slot, held = handler.slots[name], draft.values.get(name)
    if slot.finds and isinstance(held, list) and len(held) > 1 and "without" in handler.extra_roles:
        return [Span("without", old), Span("also", new)]
    if isinstance(held, str) and not slot.finds:
        # "Bread, not milk" changes one word of "buy milk"; "buy bread, not milk" restates the beginning too.
        restated = held.split()[0].casefold() == new.split()[0].casefold() != old.split()[0].casefold()
        endings = (" ".join([old, *new.split()[cut:]]) for cut in range(1, len(new.split())))
        old = next(
            (longer for longer in endings if _is_in(longer, held)), old
        )  # the new words may go on as the old did
        return [Span(slot.role, new if restated else matching.reworded(held, old, new) or new, quoted=True)]
    return [Span(slot.role, new)]


def _fitting(handler: Handler, draft: Draft, text: str, asked: str | None, *, keep_target: bool) -> Slot | None:
    fitting = [(name, slot) for name, slot in handler.slots.items() if slot.fits and slot.fits(text)]
    fitting = [(name, slot) for name, slot in fitting if not (keep_target and slot.role == "target")]
    told = {*draft.values, *(lookup.slot for lookup in draft.lookups)}
    filled = [slot for name, slot in fitting if name in told]
    return next(iter(filled or [slot for _, slot in fitting]), None) or handler.slots.get(asked or "")
