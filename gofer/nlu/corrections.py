"""Applies a follow-up such as "no, I meant Bob" to the request in progress, the last one, or the thing in focus."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import time

from gofer import matching
from gofer.dates.when import Present, When
from gofer.dialogue.commands import Ask, Changing, Command, Fill, Start
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue, Last
from gofer.memory.terms import content_words
from gofer.nlu.consent import CONSENT
from gofer.nlu.embedded.framing import EVENT
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import dates, references
from gofer.nlu.grammars.consent import adds_to_a_yes, is_retraction
from gofer.nlu.grammars.syntax import ADVERBS, conjuncts, is_a_reason, is_negated, is_restrictive, says_also
from gofer.nlu.parse import Clause, Span
from gofer.nlu.placement import Placer, holding, is_in
from gofer.nlu.repetitions import THINGS, Repeater, is_another_time
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import CHANGES_OF_LENGTH, has_role, parse
from gofer.nlu.times import in_the_other_half
from gofer.schemas import Rationale

AS_A_CHANGE = {"person": "also", "subject": "title"}
"""What a role means in a change to a stored task or event."""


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
        entities = self._with_its_hour(entities)
        if with_role(entities, "grouping") and (regrouping := self._regroup(entities, grounds, kind)):
            return regrouping
        if top:
            handler = self.handlers[top.draft.job]
            if (caller := self.dialogue.caller_of(top)) and not handler.takes(entities):
                placed = self._placer.place(entities, self.handlers[caller.draft.job], caller.draft)
                if self.handlers[caller.draft.job].takes(placed):
                    return [Fill(mentions=placed, kind=kind, to_caller=True)]
            placed = self._placer.place(entities, handler, top.draft, asked=top.question.slot if top.question else None)
            if spared := _spared(entities, handler, top.draft):
                return [Fill(mentions=spared, kind=kind)]
            if handler.takes(placed):
                adds = handler.verb == "delete" and (says_also(grounds.intent) or adds_to_a_yes(grounds.intent))
                return [Fill(mentions=placed + [Entity(role=WHICH_LIST, text="", value="also")] * adds, kind=kind)]
            if not last or grounds.confidence < CONSENT:  # to reach past what is on show, it must be plain
                return [Ask(topic="unclear")]
        if last:
            grounds = grounds.model_copy(update={"follows": last.step})
            handler, again = self.handlers[last.draft.job], last.draft.afresh()
            if handler.slot_for("fact") and [entity.role for entity in entities] == ["location"]:
                entities = [Entity(role="fact", text=entities[0].text)]
            # After a change, "make it X" is one more change, and only "I meant X" says that it was the wrong thing.
            keep_target = handler.verb == "update" and kind == "modification"
            placed = self._placer.place(entities, handler, again, keep_target=keep_target)
            if handler.reads_only and (points or (kind == "modification" and self._shows_one)):
                return self._update(entities, grounds, kind)  # "change the time to 2"
            if (wrong := with_role(entities, "old")) and _is_of_another(wrong[0].text, placed, handler, again):
                return self._update(entities, grounds, kind, wrong[0].text)
            if handler.takes(placed) and handler.is_final(last.draft) and last.completed:
                return [Ask(topic="too_late")]
            if not top and last.completed and is_another_time(placed, handler) and says_also(grounds.intent):
                return self.repeat(placed, grounds)
            redo = with_role(placed, "target") or handler.reads_only or handler.repeats_to_correct or not last.completed
            made_no_item = (self.dialogue.focus.mentioned_in_turn or last.turn_number) < last.turn_number
            if made_no_item and not (points or redo or handler.takes(placed)):
                return [Ask(topic="unclear")]  # what is in focus is older than what is being corrected
            redo = redo or (made_no_item and not points)
            again.replaces = last.step if last.completed and not handler.reads_only else None
            if converted := self._converted(last, placed):
                again, converted.converts = converted, again.replaces
            elif handler.takes(placed) and redo:
                handler.fill(again, placed, self.present)
                if again.replaces and not (again.lookups or again.problems) and again.values == last.draft.values:
                    is_older = made_no_item and not points  # that request has no use for the new detail
                    return [Ask(topic="unclear")] if is_older else self._update(entities, grounds, kind)
            elif kind == "correction" and handler.lists and [one.role for one in placed] == ["tag"]:  # the wrong list
                return self._update([placed[0].model_copy(update={"role": "onto"})], grounds, kind)
            else:
                is_a_guess = all(one.role in ("target", "value") and not one.quoted for one in entities)
                if is_a_guess and [one.text for one in placed] == [again.values.get("title")]:  # no new value
                    return self._update([], grounds, kind)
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
            replace(span, role="old") if span.role == "target" and is_in(span.text, body) else span
            for span in clause.spans
            if not (adds_someone and span.role == "body" and is_a_reason(clause.text[: span.start]))
        ]
        return self._with_its_old_time(replace(clause, spans=tuple(spans)), body)

    def _with_its_old_time(self, clause: Clause, body: str) -> Clause:
        """A new day or hour replaces the one that is called wrong, or else the only one in the text."""
        times = [span for span in clause.spans if span.role == "when"]
        if len(times) != 1 or not (new := parse(times[0], self.present).when):
            return clause
        spans = tuple(replace(one, role="value") if one in times else one for one in clause.spans)
        if has_role(clause, "old"):
            return replace(clause, spans=spans)
        said = {word.text: parse(Span("when", word.text), self.present).when for word in split_words(body)}
        alike = [text for text, when in said.items() if when and bool(when.date) == bool(new.date)]
        return replace(clause, spans=(Span("old", alike[0]), *spans)) if len(alike) == 1 else clause

    def with_its_field(self, clause: Clause) -> Clause:
        """An unmarked word before a lone new value is its field, if the request has a slot of that name."""
        request = self.dialogue.top or self._known(self.dialogue.just_ended)
        if not request or [span.role for span in clause.spans] != ["value"]:
            return clause
        handler, lead = self.handlers[request.draft.job], clause.text[: clause.spans[0].start or 0]
        names = [word for word in split_words(lead) if content_words(word.text) and handler.slots_called(word.text)]
        fields = [Span("field", word.text, start=word.start) for word in names]
        return replace(clause, spans=(*fields, *clause.spans)) if len(fields) == 1 else clause

    def as_another_guest(self, entities: list[Entity]) -> list[Entity]:
        """Of two names at an event, the one who is down for it gives way to the other: "change Al to Alan"."""
        told = [one for one in entities if not (one.role == "target" and one.reference and one.reference.pronoun)]
        old = with_role(told, "old") or (with_role(told, "name") and with_role(told, "without", "person", "target"))
        new = [one for one in with_role(told, "name", "value", "person") if one not in old]
        if not (len(told) == 2 and old and new):
            return entities
        request, shown = self.dialogue.top or self.dialogue.just_ended, self.dialogue.focus.mentioned
        titles = [one.label for one in shown if one.kind == "event" and not self.dialogue.top]
        guests = [name for title in titles for name in conjuncts(title.partition(" with ")[2])]
        if request and request.draft.job == EVENT:
            guests += [one.text for one in with_role(request.draft.heard, "person", "also")]
        swap = [parse(Span(role, one[0].text), self.present) for role, one in (("without", old), ("also", new))]
        return swap if old[0].text.lower() in map(str.lower, guests) else entities

    def is_the_awaited_text(self, clause: Clause) -> bool:
        """A new value that only the message could take corrects nothing, while that is still being asked for."""
        top = self.dialogue.top
        if not (top and top.question and top.question.awaiting == "message"):
            return False
        handler, asked = self.handlers[top.draft.job], top.question.slot
        if [span.role for span in clause.spans] != ["value"] or asked in top.draft.values:
            return False
        placed = self._placer.place([parse(clause.spans[0], self.present)], handler, top.draft, asked)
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
        last = self._known(self.dialogue.last)
        drafts = Repeater(self.handlers, self.present, self.similarity).drafts(last, entities) if last else []
        return [Start(candidates=[draft], grounds=grounds) for draft in drafts]

    def amend(self, start: Start, entities: list[Entity]) -> bool:
        """ "Add buy milk, and make it urgent" is one request. Returns whether the entities have been taken into it."""
        handler = self.handlers[start.candidates[0].job]
        changes = self._placer.place(
            [entity for entity in entities if entity.role != "target"], handler, start.candidates[0]
        )
        if not handler.takes(changes):
            return False
        for draft in start.candidates:
            self.handlers[draft.job].fill(draft, changes, self.present)
        return True

    @property
    def _placer(self) -> Placer:
        return Placer(self.present, self.similarity)

    @property
    def _shows_one(self) -> bool:
        focus = self.dialogue.focus
        return len(focus.mentioned) == 1 and focus.mentioned[0] in focus.listed.values()

    def _known(self, last: Last | None) -> Last | None:
        return last if last and last.draft.job in self.handlers else None

    def _with_its_hour(self, entities: list[Entity]) -> list[Entity]:
        request, shown = self.dialogue.top or self.dialogue.just_ended, self.dialogue.focus.mentioned
        said = [one for one in with_role(request.draft.heard if request else [], "when") if one.when and one.when.time]
        hours = [one.when.time for one in said if one.when and one.when.time and not one.when.part_starts]
        hours += [one.at.time() for one in shown if one.at and one.at.time() != time() and not self.dialogue.top]
        said += with_role(request.origin.heard, "when") if isinstance(request, Last) and request.origin else []
        is_bare, now = any(dates.is_bare_hour(one.text, self.present) for one in said), self.present.now
        entities = in_the_other_half(entities, hours[0], self.present, is_bare=is_bare) if hours else entities
        # A new thing went to tomorrow only because its hour had passed. The same hour after noon is still today's.
        is_new = isinstance(request, Last) and self._known(request) and not self.handlers[request.draft.job].verb
        is_undated = is_new and said and not any(one.when and (one.when.date or one.when.recurrence) for one in said)
        if is_undated and hours and (at := hours[0]) <= now.time() < (later := at.replace(hour=at.hour % 12 + 12)):
            today = {"when": When(date=now.date(), time=later)}
            return [one.model_copy(update=today) if one.when == When(time=later) else one for one in entities]
        return entities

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
        given = [one for one in placed if one.role not in ("clear", *CHANGES_OF_LENGTH)]  # a task is put off by that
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


def _is_of_another(old: str, placed: list[Entity], handler: Handler, draft: Draft) -> bool:
    """Whether the words that are called wrong are not in the title just made, and so name an earlier thing."""
    retitles = handler.verb is None and with_role(placed, "title") and references.read(old).by_name
    return bool(retitles and draft.values.get("title")) and not holding(handler, draft, old)


def _kind_of(entities: list[Entity], grounds: Rationale) -> Changing:
    owns_up = with_role(entities, "old") or is_retraction(grounds.intent)
    return "correction" if owns_up else "modification"


def _spared(entities: list[Entity], handler: Handler, draft: Draft) -> list[Entity]:
    """ "Not the tent", at a request for several items, takes that one out."""
    is_bulk = len(draft.values.get(handler.slot_for("target") or "") or ()) > 1
    roles = {entity.role for entity in entities}
    if not (is_bulk and handler.slots[handler.slot_for("target") or ""].finds and roles <= {"except", "old", "remove"}):
        return []
    return [Entity(role="except", text=one.text, reference=references.read(one.text)) for one in entities]
