"""Settles what is said about a message: its channel, its time, and whose answer a reminder awaits."""

from dataclasses import dataclass, replace
from typing import Any

from gofer import matching
from gofer.actions.tool import Context, Tool
from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import with_role
from gofer.dialogue.handler import AWAITED, PEOPLE, SEND_AT, Handlers
from gofer.dialogue.state import Dialogue
from gofer.matching import plain_words
from gofer.memory.terms import content_words, stems
from gofer.nlu import intents, names
from gofer.nlu.embedded import Embedded
from gofer.nlu.grammars import conditions, deeds, references, statements, syntax
from gofer.nlu.grammars.consent import agrees
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, parse, part_of, unmarked, with_spans

TIMES = ("when", SEND_AT)
LOG, MAIL = "log.search", "send_email"
IN_A_CONDITION = (AWAITED, "proviso", "deed")


@dataclass
class SendingReader:
    dialogue: Dialogue
    handlers: Handlers
    present: Present
    embedded: Embedded
    context: Context

    def read(self, parsed: Parse) -> Parse:
        if len(parsed.clauses) == 1 and (switch := self._switch(parsed.clauses[0].text)):
            return replace(parsed, clauses=switch)
        draft = self._mail_in_hand()
        if draft and len(parsed.clauses) == 1 and (remark := self._remark(parsed.clauses[0], draft)):
            return replace(parsed, clauses=(remark,))
        clauses = (_with_its_time(one) if self._is_mail(one.guesses[0].intent) else one for one in parsed.clauses)
        after_mail = bool(self.dialogue.last and self._is_mail(self.dialogue.last.draft.job))
        after_mail |= bool(draft) or any(self._is_mail(one.guesses[0].intent) for one in parsed.clauses)
        clauses = (self._with_who_is_awaited(_with_its_condition(one), after_mail=after_mail) for one in clauses)
        clauses = (self._as_sent_mail(one) or self._by_a_known_channel(one) for one in clauses)
        return replace(parsed, clauses=tuple(self._to_each_relative(_with_its_question_mark(one)) for one in clauses))

    def _as_sent_mail(self, clause: Clause) -> Clause | None:
        """The inbox has mail from people. A question about the user's own past mail is for the log."""
        people = [one for one in clause.spans if one.role == "person" and clause.text[: one.start].endswith(" to ")]
        likely = [self.handlers.get(one.intent) for one in clause.guesses if one.confidence >= intents.WORTH_NOTING]
        may_be_mail = len(people) == 1 and any(tool and tool.reads_outside_text for tool in likely)
        mail = self.context.tools.get(MAIL)
        if not (mail and syntax.wh_words(clause.text) - {"why"} and LOG in self.handlers):
            return None
        asked, times = statements.parse_question(clause.text), [one for one in clause.spans if one.role == "when"]
        done = unmarked(replace(clause, spans=tuple(times))).lower().partition(" i ")[2]
        verb, *things = deeds.parse(done, in_any_tense=True).words or [""]
        may_be_mail |= verb in (*mail.nouns, *mail.purpose.split()[:1]) and _names(mail, clause.text)
        about = [one.text for one in people] or [word for word in things if not _names(mail, word)]
        told = Clause(clause.text, (Guess(LOG, SURE),), (Span("target", " ".join(["emailed", *about])), *times))
        return told if may_be_mail and asked.about_the_past and asked.first_person else None

    def _to_each_relative(self, clause: Clause) -> Clause:
        """A message to "my sisters" or "both kids" goes to each contact who is one."""
        if not self._other_channels(clause.guesses[0].intent) or [s.role for s in clause.spans] != ["person", "body"]:
            return clause
        (who, body), noun = clause.spans, clause.spans[1].text.partition(" ")[0]
        if who.text == "both" and noun != body.text and names.relations_in(noun):  # the noun was taken for the text
            who, body = replace(who, text=noun), part_of(body, slice(len(noun) + 1, None))
        kin = names.relations_in(" ".join(word for word in content_words(who.text) if word != "both"))
        each = [one for one in self.context.records.people.all() if stems(one.relation or "") in kin] if kin else []
        return replace(clause, spans=(*([replace(who, text=one.name) for one in each] or [who]), body))

    def _other_channels(self, job: str) -> list[Tool[Any, Any]]:
        """Empty unless the tool writes a new message to a person."""
        tools = self.context.tools
        if not (job in tools and tools[job].draftable):
            return []
        channels = [one for one in tools.values() if one.draftable and one.nouns and not one.slot_for("target")]
        return [one for one in channels if one.name != job] if tools[job] in channels else []

    def _by_a_known_channel(self, clause: Clause) -> Clause:
        """A message that names no channel takes another than the model's, if only that one reaches the person."""
        lead, people = clause.guesses[0], [span.text for span in clause.spans if span.role == "person"]
        others = self._other_channels(lead.intent)
        if not others or len(people) != 1 or any(span.role not in ("person", "body") for span in clause.spans):
            return clause
        own = self.context.tools[lead.intent]
        if _names(own, unmarked(clause)):
            return clause
        reaching = [one for one in (own, *others) if self._reaches(one, people[0])]
        if not reaching or reaching[0] is own:
            return clause
        return replace(clause, guesses=(Guess(reaching[0].name, intents.ranked(clause, self.handlers)[0].confidence),))

    def _reaches(self, tool: Tool[Any, Any], person: str) -> bool:
        lookup = Lookup(slot=tool.slot_for("person") or "", reference=references.read(person))
        is_set_up = not tool.lacks(self.context.settings)
        return is_set_up and bool(tool.find(lookup, Draft(job=tool.name), self.dialogue.focus, self.context).items)

    def _switch(self, text: str) -> tuple[Clause, ...]:
        """ "Text her", at a mail that waits, drops it and asks for a text with the same words."""
        top = self.dialogue.top
        if not top or self.dialogue.caller_of(top) or self.dialogue.awaiting == "message":
            return ()
        other = next((one for one in self._other_channels(top.draft.job) if _names(one, text)), None)
        people, body = [one.text for one in with_role(top.draft.heard, "person")], top.draft.values.get("body", "")
        if not (other and people and isinstance(body, str)):
            return ()
        if syntax.is_negated(text) or statements.parse(text).adds:  # "text her too" leaves the mail
            return ()
        alone, *rest = self.embedded.read(text).clauses
        likely = [guess.intent for guess in alone.guesses if guess.confidence >= intents.WORTH_ASKING]
        is_asked = other.name in likely or plain_words(text)[0] in other.nouns
        new = [one for one in alone.spans if one.text.lower() not in map(str.lower, (*people, *other.nouns))]
        if rest or not is_asked or not all(references.read(span.text).pronoun for span in new):
            return ()
        spans = [*(Span("person", one) for one in people), *([Span("body", body, quoted=True)] if body else [])]
        return Clause(text, (Guess("cancel", 1.0),)), Clause(text, (Guess(other.name, 1.0),), tuple(spans))

    def _with_who_is_awaited(self, clause: Clause, *, after_mail: bool) -> Clause:
        """ "If I hear nothing" means the person last spoken of only just after a mail, and if no other is named.

        Without anyone whose mail can be watched, it is a plain reminder.
        """
        handler = self.handlers.get(clause.guesses[0].intent)
        vague = [span for span in clause.spans if _names_nobody(span)]
        asks_for_mail = handler and handler.reads_only and handler.slot_for("person") and vague == [*clause.spans]
        if not (vague and handler and (asks_for_mail or handler.slot_for(AWAITED))):
            return clause
        words, in_focus = set(plain_words(clause.text)), self.dialogue.focus.people
        contacts = [one for one in self.context.records.people.all() if words & set(content_words(one.name))]
        if asks_for_mail:  # "has Lee answered?", with the name left unmarked
            return with_spans(clause, [], [Span("person", contacts[0].name)] if len(contacts) == 1 else [])
        if any(one.email for one in contacts) and len(contacts) == 1:
            unread = tuple(one for one in clause.left_over if matching.fit(one, contacts[0].name) < matching.Fit.WORDS)
            return with_spans(replace(clause, left_over=unread), vague, [Span(AWAITED, contacts[0].email or "")])
        named = names.someones(clause.text[:1].lower() + clause.text[1:], self.context.models.encoder())
        has_a_title = any(span.role == "title" for span in clause.spans)
        is_stale = bool(in_focus) and has_a_title and not after_mail and vague[0].role == "deed"
        if any(words & set(plain_words(one.label)) for one in in_focus) or not (named or is_stale):
            return clause
        return with_spans(clause, vague, [] if has_a_title else [Span(AWAITED, named[0])])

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
        if not (draft.values.get(SEND_AT) or any(span.role == SEND_AT for span in details)):
            return None
        order, now, _ = f"{' '.join(plain_words(clause.text))} ".removeprefix("no ").partition(" now ")
        if now and (lead.intent == "yes" or (agrees(order, "send") and not agrees(order))):
            others = [span for span in details if span.role not in TIMES and lead.intent == "correct"]
            return Clause(clause.text, (Guess("correct", 1.0),), (*others, Span("clear", "now", SEND_AT)))
        if lead.intent == "correct" and details and all(map(self._is_a_time, details)):
            return replace(clause, spans=(Span(SEND_AT, " ".join(span.text for span in details)),))
        undo = next((one.name for one in self.handlers.values() if one.verb == "undo"), None)
        if undo and not card and family == "no" and lead.confidence >= SURE:
            return Clause(clause.text, (Guess(undo, lead.confidence),))
        return None

    def _is_a_time(self, span: Span) -> bool:
        is_read = span.text.isdigit() or parse(Span("when", span.text), self.present).when
        return span.role in TIMES or (span.role == "value" and not span.quoted and bool(is_read))


def _names(tool: Tool[Any, Any], text: str) -> bool:
    return any(matching.best(word, tool.nouns, str) for word in plain_words(text))


def _names_nobody(span: Span) -> bool:
    """Whether it says that an answer is awaited, and not whose."""
    return (span.role, span.value) == ("deed", "send") or (span.role == AWAITED and references.read(span.text).pronoun)


def _with_its_question_mark(clause: Clause) -> Clause:
    """A closing question mark is part of a message's text, unless the request is itself a question."""
    body = next((span for span in clause.spans if span.role == "body" and not span.quoted), None)
    if not (body and body.start and clause.text[end_of(body) :] == "?") or syntax.is_question(clause.text[:-1]):
        return clause
    return with_spans(clause, [body], [replace(body, text=f"{body.text}?")])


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
        gap = clause.text[end_of(text) : span.start] if text else ""
        is_apart = syntax.parts_items(gap) or syntax.is_negated(gap) or content_words(gap)
        if span.role in TIMES and text and not is_apart:
            goes_on = span is clause.spans[-1] and set(plain_words(clause.text[end_of(span) :])) - syntax.COURTESIES
            spans[-1] = replace(text, text=clause.text[text.start : None if goes_on else end_of(span)])
        else:
            spans.append(span)
    time = " ".join(span.text for span in spans if span.role in TIMES)
    others = [span for span in spans if span.role not in TIMES]
    return replace(clause, spans=(*others, Span(SEND_AT, time)) if time else tuple(others))
