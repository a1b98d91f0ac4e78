"""Settles what is said about a mail by whether that mail is scheduled, and whether a reminder awaits an answer."""

from dataclasses import dataclass, replace

from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import AWAITED, PEOPLE, SEND_AT, Handlers
from gofer.dialogue.state import Dialogue
from gofer.matching import plain_words
from gofer.nlu import intents
from gofer.nlu.grammars import conditions
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, parse, with_spans

TIMES = ("when", SEND_AT)
IN_A_CONDITION = (AWAITED, "proviso", "deed")


@dataclass
class SendingReader:
    dialogue: Dialogue
    handlers: Handlers
    present: Present

    def read(self, parsed: Parse) -> Parse:
        draft = self._mail_in_hand()
        if draft and len(parsed.clauses) == 1 and (remark := self._remark(parsed.clauses[0], draft)):
            return replace(parsed, clauses=(remark,))
        clauses = (_with_its_time(one) if self._is_mail(one.guesses[0].intent) else one for one in parsed.clauses)
        return replace(parsed, clauses=tuple(map(_with_its_condition, clauses)))

    def _mail_in_hand(self) -> Draft | None:
        """The one on its card, or else one that has just been scheduled."""
        top, last = self.dialogue.top, self.dialogue.just_ended
        if top:
            return top.draft if top.envelope and self._is_mail(top.draft.job) else None
        is_scheduled = last and last.completed and last.draft.values.get(SEND_AT) and not self.dialogue.offer
        return last.draft if last and is_scheduled and self._is_mail(last.draft.job) else None

    def _is_mail(self, job: str) -> bool:
        return job in self.handlers and bool(self.handlers[job].slot_for(SEND_AT))

    def _remark(self, clause: Clause, draft: Draft) -> Clause | None:
        lead, card = intents.ranked(clause, self.handlers)[0], self.dialogue.on_show
        family, details = intents.family(lead.intent, self.handlers), [s for s in clause.spans if s.role != "target"]
        withdrawing = [one.name for one in self.handlers.values() if one.withdraws]
        as_withdrawal = sum(guess.confidence for guess in clause.guesses if guess.intent in withdrawing)
        is_torn = family == "no" and lead.confidence < SURE <= lead.confidence + as_withdrawal
        if card and (lead.intent in withdrawing or is_torn):
            named = {word for span in details if span.role in PEOPLE for word in plain_words(span.text)}
            is_this_one = named <= set(plain_words(card.summary))  # and not another, which is scheduled
            return Clause(clause.text, (Guess("no", 1.0),)) if is_this_one else None
        if not draft.values.get(SEND_AT):
            return None
        if lead.intent == "yes" and "now" in plain_words(clause.text)[-2:]:
            return Clause(clause.text, (Guess("correct", 1.0),), (Span("clear", "now", SEND_AT),))
        if lead.intent == "correct" and details and all(map(self._is_a_time, details)):
            return replace(clause, spans=(Span(SEND_AT, " ".join(span.text for span in details)),))
        undo = next((one.name for one in self.handlers.values() if one.verb == "undo"), None)
        if undo and not card and family == "no" and lead.confidence >= SURE:
            return Clause(clause.text, (Guess(undo, lead.confidence),))
        return None

    def _is_a_time(self, span: Span) -> bool:
        is_read = span.text.isdigit() or parse(Span("when", span.text), self.present).when
        return span.role in TIMES or (span.role == "value" and not span.quoted and bool(is_read))


def _with_its_condition(clause: Clause) -> Clause:
    """An answer is awaited only if the condition is that someone else has not given it. Any other is a proviso."""
    who = next((span for span in clause.spans if span.role == AWAITED), None)
    if not who or who.start is None:
        return clause
    others = [span for span in clause.spans if span.role not in IN_A_CONDITION]
    later = [span.start for span in others if span.start and span.start > who.start]
    text = clause.text[: min(later, default=None)]
    found = conditions.around(text, slice(who.start, end_of(who)), leads=len(later) == len(others))
    if not found or any((span.start or 0) <= found.start < end_of(span) for span in others):
        return clause
    condition = text[found]
    inside = [s for s in clause.spans if s.role in IN_A_CONDITION and found.start <= (s.start or 0) < found.stop]
    is_awaited = conditions.is_negative(condition) and not conditions.is_the_speakers_deed(condition)
    settled = with_spans(clause, inside, [who if is_awaited else Span("proviso", condition, start=found.start)])
    return replace(settled, left_over=tuple(words for words in clause.left_over if words not in condition))


def _with_its_time(clause: Clause) -> Clause:
    """A time is that of sending only if it stands apart from the text, or the text is quoted."""
    spans: list[Span] = []
    for span in clause.spans:
        text = spans[-1] if spans and spans[-1].role in ("body", "subject") and not spans[-1].quoted else None
        if span.role in TIMES and text and clause.text[end_of(text) : span.start].isspace():
            spans[-1] = replace(text, text=clause.text[text.start : end_of(span)])
        else:
            spans.append(span)
    time = " ".join(span.text for span in spans if span.role in TIMES)
    others = [span for span in spans if span.role not in TIMES]
    return replace(clause, spans=(*others, Span(SEND_AT, time)) if time else tuple(others))
