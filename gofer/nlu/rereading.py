"""Reads the phrases of a long message one at a time, where reading it whole left a doubt or passed one over."""

from dataclasses import dataclass, field, replace
from itertools import pairwise

from gofer.dialogue import replies
from gofer.dialogue.commands import SURE, Command, Start
from gofer.dialogue.handler import Handlers
from gofer.memory.terms import content_words
from gofer.nlu import intents
from gofer.nlu.check import say
from gofer.nlu.consent import CONSENT
from gofer.nlu.context import topic_of
from gofer.nlu.embedded.framing import is_unknown
from gofer.nlu.embedded.model import PLAUSIBLE, Embedded
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.interpreter import PLEASANTRIES, Interpreter
from gofer.nlu.items import cut_at_links
from gofer.nlu.parse import Clause, Parse, Span
from gofer.nlu.spans import TIMES, end_of, has_role, parse, unmarked, with_spans
from gofer.nlu.titles import titles_of
from gofer.schemas import Offer

MOST_PHRASES = 6
FEWEST_WORDS = 3
THINGS = ("title", "target", "person")


@dataclass
class Rereader:
    handlers: Handlers
    embedded: Embedded
    interpreter: Interpreter
    passed_over: list[Clause] = field(default_factory=list)

    def recut(self, text: str, parsed: Parse) -> Parse:
        """Cuts the message elsewhere, if a clause is in doubt and the new pieces are plain requests."""
        cut = [part for one in parsed.clauses for part in self._in_parallel(one) or self._after_its_text(one) or [one]]
        if self.interpreter.dialogue.top:
            return self._after_giving_up(text, parsed) or replace(parsed, clauses=tuple(cut))
        clauses: list[Clause] = []
        for clause in cut:
            is_in_doubt = intents.ranked(clause, self.handlers)[0].confidence < CONSENT or _has_a_second_verb(clause)
            clauses += (is_in_doubt and self._halves(clause)) or [clause]
        return replace(parsed, clauses=tuple(clauses))

    def set_aside(self, parsed: Parse) -> Parse:
        """Notes the phrases in which nothing was marked, and which by themselves would be requests."""
        return replace(parsed, clauses=tuple(map(self._set_aside, parsed.clauses)))

    def mention(self, commands: list[Command], model: str) -> None:
        """Offers the first of those phrases, and tells of the others. None is acted on: it may be only a reason."""
        last = commands[-1] if commands else None
        may_offer = all(isinstance(one, Start) and one.grounds.confidence >= SURE for one in commands)
        may_offer &= isinstance(last, Start) and not self.handlers[last.candidates[0].job].draftable
        for clause in self.passed_over:
            draft, *others = (start.candidates[0] for start in self.interpreter.as_request(clause, model))
            if may_offer and isinstance(last, Start) and not (others or draft.lookups or draft.problems):
                question = say("offer_passed_over", words=clause.text, purpose=replies.purpose(draft, self.handlers))
                for candidate in last.candidates:
                    candidate.offer = Offer(question=question, job=draft.job, values=draft.values)
                may_offer = False
            else:
                self.interpreter.remarks.append(say("passed_over", words=clause.text))

    def _after_giving_up(self, text: str, parsed: Parse) -> Parse | None:
        """A doubtful answer, or a request with an unread opening, may hold a "never mind", and then a new request."""
        opening, rest, dialogue = syntax.first_phrase(text), text, self.interpreter.dialogue
        lead, is_unread = parsed.clauses[0].guesses[0], unmarked(parsed.clauses[0], 0, len(opening)) == opening
        may_give_up = lead.confidence < SURE or (lead.intent in self.handlers and is_unread)
        if opening == text or parsed.clauses[1:] or not may_give_up or dialogue.on_show:
            return None
        is_searched = lead.confidence < SURE and dialogue.awaiting not in ("title", "message")
        for _ in range(MOST_PHRASES if is_searched else 1):
            phrase = syntax.first_phrase(rest)
            rest = rest[len(phrase) + 1 :].strip()
            said = self.embedded.read(phrase, dialogue.awaiting, topic_of(dialogue)).clauses
            if said[0].guesses[0].intent in ("cancel", "undo") or not rest:
                break
        clauses = (*said, *(self.embedded.read(rest).clauses if rest else ()))
        first, *others = (clause.guesses[0] for clause in clauses[:2])
        is_plain = all(one.intent in (*self.handlers, "thanks") and one.confidence >= SURE for one in others)
        gives_up = first.intent in ("cancel", "undo") and first.confidence >= SURE
        is_of_a_detail = not rest and syntax.has_a_definite_noun(phrase)  # "Friday, never mind the time"
        return replace(parsed, clauses=clauses) if gives_up and is_plain and not is_of_a_detail else None

    def _in_parallel(self, clause: Clause) -> list[Clause]:
        """ "Move Ann to 2 and Bob to 10": each part has a name, a like kind of time, and no verb of its own."""
        roles, family = [span.role for span in clause.spans], intents.family(clause.guesses[0].intent, self.handlers)
        if roles.count("when") < 2 or set(roles) - {*THINGS, "when", "location"} or family in ("read", "delete"):
            return []
        parts = [self._with_its_thing(part) for part in cut_at_links(clause)] or [clause]
        kinds, verbs = {"date", "time", "duration", "shift"}, set(content_words(unmarked(parts[0])))
        for part in parts:
            whens = [parse(span, self.interpreter.present).when for span in part.spans if span.role == "when"]
            kinds = {kind for kind in kinds for when in whens if when and getattr(when, kind) and not when.end_date}
            is_named = any(span.role in THINGS and references.read(span.text).by_name for span in part.spans)
            if not (kinds and is_named and verbs.issuperset(content_words(unmarked(part)))):
                return []
        return parts if parts[1:] and not is_retraction(unmarked(clause)) else []

    def _with_its_thing(self, part: Clause) -> Clause:
        """In a change, the one name beside a time is the target. So is a rare word that the tagger passed over."""
        families = [intents.family(one.intent, self.handlers) for one in part.guesses if one.confidence >= PLAUSIBLE]
        rare = [Span("title", word.text, start=word.start) for word in split_words(unmarked(part)) if is_unknown(word)]
        names = [span for span in part.spans if span.role in THINGS] or rare
        if "update" not in families or len(names) != 1:
            return part
        return with_spans(part, names, [replace(names[0], role="target") if families[0] == "update" else names[0]])

    def _after_its_text(self, clause: Clause) -> list[Clause]:
        """Dictated words that stop in the middle of a phrase may have run on into the next request."""
        end = max((end_of(span) for span in clause.spans if span.role == "body" and not span.quoted), default=0)
        opening, *last = syntax.last_pair(clause.text[:end])
        if not (last and content_words(syntax.first_phrase(unmarked(clause, end)))):
            return []
        message, *_ = self.embedded.read(clause.text[opening]).clauses
        request, *_ = self.embedded.read(clause.text[last[0].start :]).clauses
        is_plain = request.guesses[0].intent in self.handlers and request.guesses[0].confidence >= CONSENT
        return [replace(message, guesses=clause.guesses), request] if is_plain and has_role(message, "body") else []

    def _halves(self, clause: Clause) -> list[Clause]:
        for part in _phrases(clause.text)[1:] if self._may_be_parted(clause) else ():
            first, second = clause.text[: part.start].rstrip(" ,;."), clause.text[part.start :]
            if (one := self._request(first)) and (other := self._request(second)):
                return [one, other]
        return []

    def _set_aside(self, clause: Clause) -> Clause:
        handler, parts = self.handlers.get(clause.guesses[0].intent), _phrases(clause.text)
        if not (handler and parts[1:] and self._may_be_parted(clause)):
            return clause
        rest = unmarked(clause)
        for phrase in [clause.text[part] for part in parts if rest[part] == clause.text[part]]:
            is_telling = len(phrase.split()) >= FEWEST_WORDS and content_words(phrase)
            if not is_telling or any(phrase in span.text for span in clause.spans):
                continue
            request = self._request(phrase)
            if request and not (self.handlers[request.guesses[0].intent].reads_only and handler.reads_only):
                self.passed_over.append(request)
            if request or self.embedded.read(phrase).clauses[0].guesses[0].intent in PLEASANTRIES:
                clause = replace(clause, left_over=tuple(one for one in clause.left_over if one not in phrase))
        return clause

    def _may_be_parted(self, clause: Clause) -> bool:
        """A message or a note may say anything, and a second thought replaces the first."""
        tools = [self.handlers[one.intent] for one in intents.worth_asking(clause, self.handlers)]
        is_prose = any(tool.keeps_whole or tool.draftable for tool in tools) or has_role(clause, "body", "proviso")
        return not (is_prose or is_retraction(clause.text) or any(span.start is None for span in clause.spans))

    def _request(self, text: str) -> Clause | None:
        """The words read alone, if they are plainly a whole request. A report may be mere chat, and so is none."""
        clause = self.embedded.read(text).clauses[0]
        lead, things = clause.guesses[0], [one.text for one in clause.spans if one.role in ("title", "target")]
        leans = any(syntax.leaned_on(one) or not references.read(one).by_name for one in things)
        if not (tool := self.handlers.get(lead.intent)) or tool.hands_to or lead.confidence < CONSENT or leans:
            return None
        needs_a_thing = not tool.reads_only and (tool.slot_for("title") or tool.slot_for("target"))
        is_whole = any(not needs_a_thing or span.role not in TIMES for span in clause.spans)
        return clause if is_whole and clause.text == text else None


def _has_a_second_verb(clause: Clause) -> bool:
    """Whether unmarked words open a phrase between two titles, so that each may be a request with its own details."""
    gaps = (unmarked(clause, end_of(one), other.start) for one, other in pairwise(titles_of(clause)))
    return any(content_words(gap[len(lead) :]) for gap in gaps if (lead := syntax.before_last_break(gap)))


def _phrases(text: str) -> list[slice]:
    """The stretches between commas and stops."""
    parts, start = list[slice](), 0
    while start < len(text) and len(parts) < MOST_PHRASES:
        end = start + len(syntax.first_phrase(text[start:]))
        parts.append(slice(start, end))
        start = end + len(", ")
    return parts or [slice(0, 0)]
