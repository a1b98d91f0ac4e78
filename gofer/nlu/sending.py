"""Settles what is said about a mail by whether that mail is scheduled, which the model is not told."""

from dataclasses import dataclass, replace

from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import PEOPLE, SEND_AT, Handlers
from gofer.dialogue.state import Dialogue
from gofer.matching import plain_words
from gofer.nlu import intents
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, parse

TIMES = ("when", SEND_AT)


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
        return replace(parsed, clauses=tuple(clauses))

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
        if card and lead.intent in self.handlers and self.handlers[lead.intent].withdraws:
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
