"""Applies the phrasings that a user has taught, and reads corrections such as "no, I meant add a task".

A phrasing can only name a tool, so it can never give consent.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from gofer.actions.tool import Context
from gofer.dialogue import stack
from gofer.dialogue.commands import SURE, Command
from gofer.dialogue.draft import Judged, Meant
from gofer.dialogue.handler import Handler
from gofer.dialogue.state import TurnState
from gofer.learning.evidence import assumed_from, say
from gofer.learning.feedback import LONGEST_PHRASING
from gofer.matching import plain_words
from gofer.nlu import intents
from gofer.nlu.grammars import references
from gofer.nlu.grammars.syntax import ARTICLES, COURTESIES
from gofer.nlu.interpreter import Interpreter
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.store.lessons import StoredLesson

if TYPE_CHECKING:
    from gofer.nlu.embedded import Embedded

LIKELY = 0.5
STEERING = ("yes", "no", "cancel", "answer")
MOST_PHRASINGS = 200
ALIKE, VERY_ALIKE = 0.55, 0.75
CONTENT = ("title", "target", "query", "fact", "goods")
"""Roles for what a request is about. The same words may be any of them, depending on the tool."""


@dataclass
class PhrasingReader:
    work: TurnState
    interpreter: Interpreter
    embedded: "Embedded"
    context: Context

    def redo(self, text: str, parsed: Parse, history: Sequence[tuple[str, str]]) -> list[Command]:
        """Reads the previous message as a request for the tool that this one names, if it names one."""
        dialogue, ledger = self.work.dialogue, self.context.records.ledger
        if not (handler := self._tool_named(parsed)):
            return []
        entry = ledger.get(dialogue.just_ended.step) if dialogue.just_ended else None
        waiting = dialogue.top if not entry and dialogue.top and not dialogue.caller_of(dialogue.top) else None
        grounds = entry or (waiting and waiting.grounds)
        earlier = (grounds.intent if grounds.model_used else "") if grounds else _said_last(history)
        unsure = waiting and waiting.question and waiting.question.kind == "meaning"
        wrong = entry.tool if entry else waiting.draft.job if waiting else None
        points_at_result = entry and entry.category == "query" and any(one.spans for one in parsed.clauses)
        if not earlier or (wrong == handler and not unsure) or points_at_result:
            return []
        heard, *others = self.embedded.read(earlier).clauses
        if others or heard.guesses[0].intent in STEERING:
            return []
        meant = self._as(handler, heard)
        starts = self.interpreter.as_request(meant, parsed.model)
        for start in starts:
            start.changes, start.grounds.follows = "correction", entry.id if entry else None
        draft = starts[0].candidates[0]
        draft.teaches = [_phrasing(heard, meant)]
        if entry and entry.status == "completed" and (entry.changes or entry.outside):
            draft.replaces, draft.wrong_tool = entry.id, True  # the undo counts against the wrong tool
        elif wrong and wrong != handler:
            self.work.observations.append(Judged(job=wrong, right=False))
        if waiting:
            stack.withdraw(waiting, self.work)
        return list(starts)

    def as_taught(self, parsed: Parse) -> list[Command]:
        """Reads a message by a matching lesson, unless a question or an approval request is waiting."""
        heard, *others = parsed.clauses
        if others or self.work.dialogue.top or heard.guesses[0].intent in STEERING:
            return []
        if not (lesson := _matching_lesson(heard, self.context)):
            return []
        handler = lesson.value["job"]
        starts = self.interpreter.as_request(self._as(handler, heard, lesson.value["frame"]), parsed.model)
        assumed = assumed_from(lesson, say("assumed_phrasing", purpose=self.context.tools[handler].purpose), "intent")
        for start in starts:
            start.grounds.confidence = max(assumed.confidence, self.context.settings.action_threshold)
            start.candidates[0].assume(assumed)
        return list(starts)

    def _as(self, handler: str, heard: Clause, frame: Sequence[str] = ("", "")) -> Clause:
        return _as_request(heard, self.embedded.spans_for(heard.text, handler), self.context.tools[handler], frame)

    def _tool_named(self, parsed: Parse) -> str | None:
        """The tool that a correction names without any details: "I meant add a task", but not "I meant add milk"."""
        clause = parsed.clauses[-1]
        if not (restating := [one for one in clause.spans if one.value == "change"]):
            return None
        leading = intents.ranked(clause, self.interpreter.handlers)[0]
        tool = self.context.tools.get(leading.intent)
        if not tool or leading.confidence < LIKELY or tool.verb in ("undo", "update", "explain"):
            return None
        generic = {*ARTICLES, *tool.nouns, *plain_words(tool.purpose)}
        details = [span for span in clause.spans if span not in restating and not references.read(span.text).pronoun]
        return tool.name if all(set(plain_words(span.text)) <= generic for span in details) else None


def _said_last(history: Sequence[tuple[str, str]]) -> str:
    """What the last reply answered, unless that was a call or a button."""
    lines = history[:-1] if history and history[-1][0] == "human" else history
    return lines[-2][1] if len(lines) > 1 and lines[-2][0] == "human" else ""


def _as_request(heard: Clause, tagged: Sequence[Span], handler: Handler, frame: Sequence[str] = ("", "")) -> Clause:
    """The clause as a request for this handler. `tagged` is what the model finds in it when told the handler."""
    main = next((slot.role for slot in handler.slots.values() if slot.role in CONTENT), None)
    spans = list(tagged)
    if main and not any(span.role == main for span in spans):
        about = [replace(span, role=main) for span in heard.spans if span.role in CONTENT]
        if about:
            spans = [*about, *(span for span in heard.spans if span.role not in CONTENT)]
        elif inner := _within(frame, heard.text):
            spans = [Span(main, inner, start=len(frame[0]))]
        elif main != "target":
            spans = [Span(main, heard.text.rstrip(" .!?"), start=0)]
    return Clause(heard.text, (Guess(handler.name, 1.0),), tuple(spans))


def _phrasing(heard: Clause, meant: Clause) -> Meant:
    about = [span.text for span in meant.spans if span.role in CONTENT]
    before, _, after = heard.text.partition(about[0]) if len(about) == len(meant.spans) == 1 else ("", "", "")
    return Meant(
        text=heard.text,
        job=meant.guesses[0].intent,
        frame=(before, after.rstrip(" .!?")),
        misread=heard.guesses[0].intent,
        carrier=_words_outside(heard, heard.spans),
        words=_words_outside(heard, [span for span in heard.spans if span.role in ("when", "was")]),
    )


def _matching_lesson(heard: Clause, context: Context) -> StoredLesson | None:
    """The lesson that matches a clause. Overruling a confident model takes a closer match, or two lessons."""
    lessons = context.records.lessons.latest("phrasing", MOST_PHRASINGS) if len(heard.text) <= LONGEST_PHRASING else []
    if not (lessons := [lesson for lesson in lessons if lesson.value["job"] in context.tools]):
        return None
    new, leading = _phrasing(heard, heard), heard.guesses[0]
    unsure = leading.intent == "other" or leading.confidence < SURE

    def likeness(lesson: StoredLesson) -> float:
        old = lesson.value
        if old["words"] == new.words:
            return 2.0
        if not new.words or not (unsure or old["misread"] == new.misread):
            return 0.0
        ratio = SequenceMatcher(None, old["words"], new.words).ratio()
        alike = ratio >= VERY_ALIKE or (unsure and ratio >= ALIKE and old["words"][0] == new.words[0])
        kin = [one for one in lessons if (one.value["carrier"], one.value["job"]) == (new.carrier, old["job"])]
        framed = bool(new.carrier) and lesson in kin and len(kin) >= (1 if unsure else 2)
        framed |= unsure and bool(_within(old["frame"], heard.text))
        return max(ratio, ALIKE) if alike or framed else 0.0

    closest = max(lessons, key=likeness)
    return closest if likeness(closest) else None


def _within(frame: Sequence[str], text: str) -> str:
    """What stands between the two ends of a learned wording, if the text has them."""
    (before, after), text = frame, text.rstrip(" .!?")
    fits = (before or after) and text.lower().startswith(before.lower()) and text.lower().endswith(after.lower())
    return text[len(before) : len(text) - len(after)] if fits else ""


def _words_outside(clause: Clause, spans: Sequence[Span]) -> list[str]:
    text = clause.text
    for span in spans:
        text = text.replace(span.text, " ", 1)
    return [word for word in plain_words(text) if word not in COURTESIES]
