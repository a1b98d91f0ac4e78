"""Settles what is said to the log: all that a report tells, and its day."""

from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import pairwise

from gofer.actions.tool import Context
from gofer.dialogue.commands import SURE
from gofer.dialogue.state import Dialogue
from gofer.memory.terms import FUNCTION_WORDS, content_words
from gofer.nlu import intents, names
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.framing import EVENT
from gofer.nlu.embedded.model import FACT
from gofer.nlu.grammars import deeds, measures, statements, syntax
from gofer.nlu.grammars.dates.vocabulary import WEEKDAYS
from gofer.nlu.parse import ACTS, Clause, Guess, Span
from gofer.nlu.spans import end_of, extent, parse, unmarked, with_spans

LOG, SEARCH, PERSON = "log.add", "log.search", "query_context"
NEARLY_A_YEAR = timedelta(days=300)


@dataclass
class LogReader:
    dialogue: Dialogue
    embedded: Embedded
    context: Context

    def as_a_report(self, clause: Clause) -> Clause:
        """With whoever else did it, and without a last sentence that only asks for it to be kept."""
        last, targets = syntax.sentences(clause.text)[-1], [span for span in clause.spans if span.role == "target"]
        for deed in [span for span in targets if deeds.opens_with_a_deed(span.text)][:1]:
            doers, inside = clause.text[: deed.start], targets[: targets.index(deed)]
            named = names.someones(doers, self.context.models.encoder()) + [s.text for s in inside if s.text.istitle()]
            if named and set(content_words(doers)) == set(content_words(" ".join(named))):
                clause = with_spans(clause, [*inside, deed], [replace(deed, text=doers + deed.text, start=0)])
        start = len(clause.text) - len(last)
        alone = self.embedded.read(last).clauses[0] if start > end_of(clause.spans[-1]) else None
        is_an_order = alone and alone.guesses[0].intent == FACT and not alone.spans
        return self._with_its_remarks(replace(clause, text=clause.text[:start].rstrip()) if is_an_order else clause)

    def _with_its_remarks(self, clause: Clause) -> Clause:
        """Unmarked words stay in a report if they have a figure, or go on to tell more. A deed opens the entry."""
        unread = [span for span in clause.spans if span.role == "when" and parse(span, self.context.present).problem]
        for before, after in pairwise([None, *(span for span in clause.spans if span not in unread), None]):
            end = extent(after).start if after else len(clause.text)
            start = end_of(before) if before else len(syntax.before_last_break(clause.text[:end]))
            words = clause.text[start:end].strip(" ,.;:!-")
            goes_on = not after and len(content_words(words)) > 1 and not syntax.is_question(words)
            if not (goes_on or measures.measures(words) or any(map(str.isdigit, words))):
                continue
            old = [span for span in unread if start <= extent(span).start < end]
            new = Span("description", words, start=start)
            deed = next((span for span in clause.spans if span.role == "target"), None)
            if deed and end <= extent(deed).start and deeds.opens_with_a_deed(words):
                old, new = [*old, deed], replace(deed, text=f"{deeds.without_doer(words)} {deed.text}", start=None)
            elif deed and before is deed and deed.text.split()[-1] in FUNCTION_WORDS:  # it stops short
                old, new = [*old, deed], replace(deed, text=f"{deed.text} {words}")
            clause = with_spans(clause, old, [new])
        first, last = clause.spans[0], clause.spans[-1]
        is_one = [span.role for span in clause.spans] == ["target", "when", "target"] and first.start is not None
        is_one &= not (unmarked(clause, end_of(first), last.start).strip() or deeds.has_a_verb(last.text))
        return with_spans(clause, [first, last], [Span("target", f"{first.text} {last.text}")]) if is_one else clause

    def as_a_question(self, clause: Clause) -> Clause | None:
        """A question of when or how much is for the log, if that has an entry with the words that it asks about."""
        lead, asking, context = clause.guesses[0], syntax.wh_words(clause.text), self.context
        if asking not in ({"when"}, {"how"}) or not statements.ABOUT_THE_PAST.search(clause.text):
            return None
        words = content_words(" ".join(span.text for span in clause.spans if span.role in ("target", "person")))
        is_meant = lead.confidence < SURE and SEARCH in [guess.intent for guess in clause.guesses[:2]]
        is_meant |= lead.intent == PERSON and asking == {"when"} and "i" in clause.text.lower().split()
        if lead.intent == SEARCH:
            is_meant, words = not words, statements.parse_question(unmarked(clause)).subjects
        is_meant &= bool(words) and SEARCH in context.tools and context.settings.can_read_context
        found = is_meant and context.records.memories.done(context.workspace or "", date.min, date.max, 1, words)
        spans = (Span("target", " ".join(words)), *(span for span in clause.spans if span.role == "when"))
        return Clause(clause.text, (Guess(SEARCH, SURE),), spans) if found else None

    def for_the_log(self, clause: Clause) -> Clause | None:
        """A past day that was read as nothing or as a plan: that of a new deed, or of the one just logged."""
        lead, present, last = clause.guesses[0], self.context.present, self.dialogue.just_ended
        is_unread = lead.intent == "other" or (lead.intent in ACTS and lead.confidence < SURE)
        is_plain = not (self.dialogue.top or syntax.is_question(clause.text) or syntax.is_negated(clause.text))
        if not (is_plain and (is_unread or lead.intent == EVENT) and LOG in self.context.tools):
            return None
        for it in syntax.object_pronouns(clause.text)[:1] if is_unread and last and last.draft.job == LOG else ():
            day = Span("when", clause.text[it.stop :].strip(" .!").removeprefix("was "))
            if statements.ABOUT_THE_PAST.search(clause.text) and (at := parse(day, present).when) and not at.duration:
                return Clause(clause.text, (Guess("correct", SURE),), (day,))
        days = [span for span in clause.spans if span.role == "when"]
        when = parse(days[0], present).when if days else None
        rest = unmarked(replace(clause, spans=tuple(days))).strip(" ,.!")
        if not (when and when.date and syntax.is_first_person(rest) and deeds.opens_with_a_deed(rest)):
            return None
        is_past = when.date < present.today or when.date > present.today + NEARLY_A_YEAR  # a date with no year
        may_be_logged = any(one.intent == LOG and one.confidence >= intents.WORTH_NOTING for one in clause.guesses)
        is_past |= may_be_logged and days[0].text.lower().removeprefix("on ") in WEEKDAYS
        deed = Span("target", " ".join(deeds.without_doer(rest).split()))
        is_done = is_past or (is_unread and when.date == present.today)
        return Clause(clause.text, (Guess(LOG, SURE),), (deed, *days)) if is_done else None
