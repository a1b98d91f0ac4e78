"""Recognises requests for handlers that the model was not trained on, from the examples that they declare.

It ranks them beside the model's guesses, and gives the spans of a clause the roles of their slots.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Handler, Handlers, is_distinct
from gofer.dialogue.state import Dialogue, Frame
from gofer.matching import plain_words
from gofer.nlu import intents
from gofer.nlu.consent import CONSENT
from gofer.nlu.cues import LONGEST_NAME, bare_examples, cues_of
from gofer.nlu.embedded import Embedded
from gofer.nlu.grammars import references, values
from gofer.nlu.grammars.syntax import is_question
from gofer.nlu.grammars.values import content
from gofer.nlu.intents import WORTH_ASKING
from gofer.nlu.parse import ACTS, Clause, Guess, Parse, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.slots import SlotFiller

# How near to an example a clause must be.
WORTH_A_LOOK = 0.32
UNCLAIMED = 0.52
"""When the model is sure of no tool."""
INTERRUPTING = 0.62
"""While another request waits."""
CONTESTED = 0.72
"""When the model is sure of a tool that `yields_to_flows`."""
PLAIN = 0.85
"""When the clause could be an answer, or be about a stored thing, or asks for a fact where the example does not."""
SAME_WORDS = 0.12
"""Is added for a clause that has every content word of an example."""

LIKELY = 0.6
OPEN = ("answer", "correct", "likewise", "other")
"""The acts that may bring a value."""


@dataclass(frozen=True)
class Match:
    handler: Handler
    nearness: float
    spans: tuple[Span, ...]

    @property
    def confidence(self) -> float:
        return min(1.0, SURE + (1 - SURE) * (self.nearness - UNCLAIMED) / (CONTESTED - UNCLAIMED))


@dataclass
class ExampleReader:
    dialogue: Dialogue
    handlers: Handlers
    present: Present
    embedded: Embedded
    similarity: Similarity

    def read(self, text: str, parsed: Parse) -> Parse:
        if not self._untrained:
            return parsed
        first, *later = parsed.clauses
        lead, top = self._leading(first), self.dialogue.top
        if later and top and top.draft.job in self._untrained and self.dialogue.awaiting == "message":
            is_one_text = lead.intent in ("answer", "other") or lead.confidence < SURE
            if is_one_text and not is_question(later[-1].text):
                first, later = Clause(text, (Guess("answer", 1.0),)), []
        elif not later and top and top.draft.job in self._untrained and is_question(text):
            opening, _, question = text.partition(". ")  # "March 3. Is there a pool?"
            answer = Clause(opening, (Guess("answer", 1.0),))
            if question and self._filler(self.handlers[top.draft.job], answer, top.draft, _asked(top)).is_whole:
                first, later = answer, list(self.embedded.read(question, "nothing", top.draft.job).clauses)
        return replace(parsed, clauses=tuple(self._clause(clause) for clause in (first, *later)))

    @cached_property
    def _untrained(self) -> Handlers:
        trained = self.embedded.intents
        return {name: one for name, one in self.handlers.items() if name not in trained and one.has_typed_slots}

    def _leading(self, clause: Clause) -> Guess:
        return intents.ranked(clause, self.handlers)[0]

    def _filler(self, handler: Handler, clause: Clause, draft: Draft | None, asked: str | None = None) -> SlotFiller:
        return SlotFiller(handler, clause, self.present, self.similarity, draft, asked)

    def _clause(self, clause: Clause) -> Clause:
        lead, top, last = self._leading(clause), self.dialogue.top, self.dialogue.just_ended
        if named := self._untrained.get(lead.intent):  # by an LLM
            return replace(clause, spans=self._filler(named, clause, None).spans())
        frame = top and (self.dialogue.caller_of(top) or top)
        waiting = frame if frame and frame.draft.job in self._untrained else None
        if waiting and waiting is top and (reply := self._plain_reply(clause, lead, waiting)):
            return reply
        if match := self._request(clause, lead, waiting):
            others = (Guess(guess.intent, guess.confidence * (1 - match.confidence)) for guess in clause.guesses)
            provisos = (span for span in clause.spans if span.role == "proviso")
            guesses = (Guess(match.handler.name, match.confidence), *others)
            return Clause(clause.text, guesses, (*match.spans, *provisos))
        if waiting and waiting is top:
            return self._reply(clause, lead, waiting)
        if waiting and top:
            return self._caller_correction(clause, lead, top, waiting)
        if not top and last and last.draft.job in self._untrained and lead.intent in ("correct", "likewise"):
            filler = self._filler(self._untrained[last.draft.job], clause, last.draft)
            return replace(clause, spans=(*filler.spans(), *filler.unplaced()))
        return clause

    def _request(self, clause: Clause, lead: Guess, waiting: Frame | None) -> Match | None:
        """The handler whose examples are nearest, if they are near enough for what else the clause could be."""
        rival = self.handlers.get(lead.intent) if lead.confidence >= SURE else None
        if self.dialogue.top and not rival:
            steers = lead.intent in ACTS and lead.intent not in OPEN and lead.confidence >= CONSENT
            if steers or (not waiting and self.dialogue.awaiting in ("title", "message", "which")):
                return None  # a task may well be called "book a flight"
        others = [one for one in self._untrained.values() if not (waiting and one.name == waiting.draft.job)]
        matches = filter(None, (self._match(handler, clause, rival) for handler in others))
        match = max(matches, key=lambda match: match.nearness, default=None)
        if match and waiting and lead.intent in ("answer", "correct") and lead.confidence >= SURE:
            return match if match.nearness >= PLAIN and not match.spans else None
        return match if match and (not waiting or match.nearness >= INTERRUPTING) else None

    def _match(self, handler: Handler, clause: Clause, rival: Handler | None) -> Match | None:
        built_in = [one for one in self.handlers.values() if one.name in self.embedded.intents or not one.examples]
        examples = [example for example in bare_examples(handler) if not rival or is_distinct(example, built_in)]
        nearness, nearest = self.similarity.best(clause.text, examples)
        said = content(clause.text)
        has_the_words = [own for own in map(content, examples) if own and own <= said]
        if nearness < WORTH_A_LOOK and not has_the_words:
            return None
        filler = self._filler(handler, clause, None)
        if same := [example for example in examples if _content_words(example) == _content_words(filler.outline) != []]:
            return None if rival and self._asks_for(rival, handler, same[0]) else Match(handler, 1.0, filler.spans())
        if rival and (filler.drops_a_time or not rival.yields_to_flows):
            return None
        if filler.found and content(filler.outline):
            nearness, nearest = max((nearness, nearest), self.similarity.best(filler.outline, examples))
        nearness += SAME_WORDS * any(len(own) > 1 for own in has_the_words)
        enquires = values.asks_for_a_fact(clause.text) and not values.asks_for_a_fact(examples[nearest])
        if nearness < (PLAIN if enquires or self._may_change_a_thing(clause) else CONTESTED if rival else UNCLAIMED):
            return None
        if rival and (self._asks_for(rival, handler, examples[nearest]) or self._names(rival, clause, examples)):
            return None
        return Match(handler, nearness, filler.spans())

    def _may_change_a_thing(self, clause: Clause) -> bool:
        """Whether the model or the opening verb suggests a change to something stored, as in "cancel my flight".

        A doubtful guess counts only if some words point at the thing.
        """
        tools = [one for one in self.handlers.values() if one.verb in ("delete", "update")]
        points = any(span.role in ("target", "was") for span in clause.spans)
        guesses = intents.worth_asking(clause, self.handlers)
        likely = {guess.intent for guess in guesses if points or guess.confidence >= SURE}
        return any(
            one.name in likely or _content_words(one.purpose)[:1] == _content_words(clause.text)[:1] for one in tools
        )

    def _asks_for(self, tool: Handler, handler: Handler, example: str) -> bool:
        """Whether the model takes a handler's example for a bare request for a tool, as it does "create event"."""
        if example not in handler.examples:  # it has lost its slots
            return False
        clause = self.embedded.read(example).clauses[0]
        lead = self._leading(clause)
        return lead.intent == tool.name and lead.confidence >= SURE and not clause.spans

    def _names(self, tool: Handler, clause: Clause, examples: list[str]) -> bool:
        """Whether the words outside the spans ask for the tool by themselves, as "remind me to" does."""
        text = clause.text
        for span in clause.spans:
            text = text.replace(span.text, "\n", 1)
        parts = [" ".join(plain_words(part)) for part in text.splitlines() if any(map(str.isalpha, content(part)))]
        own = " \n ".join(" ".join(plain_words(example)) for example in examples)
        if all(f" {part} " in f" {own} " for part in parts):
            return False
        alone = self._leading(self.embedded.read(" ".join(text.split())).clauses[0])
        return alone.intent == tool.name and alone.confidence >= SURE

    def _plain_reply(self, clause: Clause, lead: Guess, frame: Frame) -> Clause | None:
        """A reply that the slots explain, whatever the model took it for."""
        handler, asked = self.handlers[frame.draft.job], _asked(frame)
        slot, text = handler.slots.get(asked or ""), clause.text.strip(" .!")
        wants_prose = bool(asked and cues_of(handler)[asked].prose)
        filler = self._filler(handler, clause, frame.draft, asked)
        if asked and slot and slot.type == "boolean":
            agrees = values.truth(text)
            is_sure = clause.guesses[0].confidence >= SURE  # a no and a cancellation differ here
            if agrees is None and lead.intent in ("yes", "no") and is_sure:
                agrees = lead.intent == "yes"
            elif agrees is None and not is_sure and values.NEGATIONS.intersection(plain_words(text)):
                agrees = False
            corrects = agrees is False and lead.intent == "correct" and clause.spans
            names_the_flow = bool(content(text) & content(handler.purpose))
            if lead.intent == "cancel" and not names_the_flow and values.NEGATIONS.intersection(plain_words(text)):
                return _as("answer", clause, filler.span(asked, "no"))  # "I don't need it" is about what was asked
            gives_up = lead.intent == "cancel" and is_sure and len(text.split()) > 1
            is_request = lead.intent in self.handlers and is_sure
            if agrees is not None and not corrects and not gives_up:
                others = () if is_request else filler.spans()
                return _as("answer", clause, filler.span(asked, "yes" if agrees else "no"), *others)
        elif asked and slot:
            is_offered = text.casefold() in map(str.casefold, (*slot.options, *slot.examples)) and not filler.found
            is_optional = slot.type == "text" and values.asks_yes_or_no(slot.prompt) and not slot.has_default
            is_offered |= slot.type == "integer" and values.headcount(text) is not None
            if is_offered or (is_optional and lead.intent == "no"):
                return _as("answer", clause, filler.span(asked, text))
        if filler.is_whole and filler.changes_a_value and not wants_prose and lead.intent != "why":
            is_answer = asked in filler.found and not any(span.role == "old" for span in clause.spans)
            if lead.intent != "other" or not is_question(clause.text):
                return _as("answer" if is_answer else "correct", clause, *filler.spans())
        return None

    def _reply(self, clause: Clause, lead: Guess, frame: Frame) -> Clause:
        """An answer or a correction, if the clause is nothing else."""
        handler, asked, text = self.handlers[frame.draft.job], _asked(frame), clause.text.strip()
        family, sure = intents.family(lead.intent, self.handlers), lead.confidence >= SURE
        change = self._filler(handler, clause, frame.draft)
        targets = [span.text for span in clause.spans if span.role == "target" and references.read(span.text).by_name]
        if family == "delete" and targets and content(" ".join(targets)) <= content(" ".join(bare_examples(handler))):
            return _as("cancel", clause)  # "cancel the order"
        is_doubtful = lead.confidence < LIKELY and not change.is_whole
        is_elsewhere = lead.intent in self.handlers and not all(map(change.slot_called, targets))
        if (
            family == "update"
            and not is_elsewhere
            and (sure or not (asked or is_doubtful))
            and (frame.draft.values or change.found)
        ):
            return _as("correct", clause, *change.spans(), *change.unplaced())
        wants_text = bool(asked and handler.slots[asked].type == "text")
        # To the model a name that it has never seen, such as "Nobu", can look like a small word.
        is_a_name = wants_text and text.istitle() and values.truth(text) is None and lead.intent in ACTS
        is_a_name &= lead.intent == "no" or lead.confidence < CONSENT
        if sure and lead.intent not in OPEN and not is_a_name:
            return clause
        filler = self._filler(handler, clause, frame.draft, asked)
        if lead.intent != "answer" and is_question(text):
            may_be_other = any(one.intent == "other" for one in clause.guesses if one.confidence >= WORTH_ASKING)
            return clause if lead.intent in self.handlers and not may_be_other else _as("other", clause)
        is_an_order = lead.intent == "other" and lead.confidence >= CONSENT and len(text.split()) > LONGEST_NAME
        if is_an_order and not filler.found and not (asked and cues_of(handler)[asked].prose):
            return clause
        filler.take_as_answer()
        if not filler.found and not sure:
            return _as("yes" if self.embedded.consent(text) >= CONSENT else "other", clause)
        return (
            _as("answer" if asked in filler.found else "correct", clause, *filler.spans()) if filler.found else clause
        )

    def _caller_correction(self, clause: Clause, lead: Guess, top: Frame, caller: Frame) -> Clause:
        """Reads a correction of a flow's slots while a tool that it called waits, unless it is about that tool's."""
        roles = {slot.role for slot in self.handlers[top.draft.job].slots.values()} - {"when"}
        if roles.union(("also", "without", "postscript", "signature", "remove")) & {one.role for one in clause.spans}:
            return clause
        filler = self._filler(self.handlers[caller.draft.job], clause, caller.draft)
        changes = intents.family(lead.intent, self.handlers) == "update"
        if filler.changes_a_value and (changes or (filler.is_whole and not (top.question and lead.intent == "answer"))):
            return _as("correct", clause, *filler.spans())
        named = [span for span in filler.unplaced() if span.role == "change"] if changes else []
        return _as("correct", clause, *filler.unplaced()) if named else clause


def _asked(frame: Frame) -> str | None:
    return frame.question.slot if frame.question and frame.question.kind == "slot" else None


def _as(intent: str, clause: Clause, *spans: Span) -> Clause:
    return Clause(clause.text, (Guess(intent, 1.0),), spans)


def _content_words(text: str) -> list[str]:
    return [word for word in plain_words(text) if word not in values.FUNCTION_WORDS]
