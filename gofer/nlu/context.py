"""Reads a message in the light of the conversation: what is awaited, and what it is about."""

from dataclasses import replace

from gofer.actions.tool import Context
from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.disambiguation import chosen
from gofer.dialogue.entities import with_role
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue, Frame, Question
from gofer.matching import Fit, best, plain_words
from gofer.memory.terms import content_words
from gofer.nlu import intents
from gofer.nlu.consent import CONSENT
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.framing import EVENT, TASK
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import references
from gofer.nlu.grammars.consent import agrees, is_addition
from gofer.nlu.grammars.syntax import (
    before_last_break,
    closing_use,
    is_definite,
    is_negated,
    is_question,
    object_pronouns,
    opens_with_a_no,
)
from gofer.nlu.grammars.values import AFFIRMATIONS
from gofer.nlu.parse import NOTICE, Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, has_role, parse, unmarked, with_spans

FAINT, WORTH_WEIGHING, LIKELY = 0.03, 0.1, 0.6
UNDO = "undo"
DELETING = ("delete_task", "calendar.delete_event", "memory.forget")
OBJECTIONS = (UNDO, "undo.list", "no", "cancel")
LONG = 12
SHORT = 4
"""Words. No longer message is taken for the name of an option if the model is sure that it is something else."""


def topic_of(dialogue: Dialogue) -> str:
    """The tool that is waiting, or else a notice that has just come, or else the tool that ran last."""
    if dialogue.top:
        return dialogue.top.draft.job
    if _has_a_new_notice(dialogue):
        return NOTICE
    return dialogue.last.draft.job if dialogue.last else ""


def read_in_context(text: str, dialogue: Dialogue, handlers: Handlers, model: Embedded, present: Present) -> Parse:
    topic = topic_of(dialogue)
    parsed, frame = model.read(text, dialogue.awaiting, topic), dialogue.top
    offer = None if frame else dialogue.offer
    if offer and ((agrees(text) and model.consent(text) >= CONSENT) or _accepts(offer.job, parsed, handlers, model)):
        return Parse((Clause(text, (Guess("yes", 1.0),), parsed.clauses[0].spans),), parsed.model)
    if offer and _declines(parsed, handlers):
        return Parse((Clause(text, (Guess("no", 1.0),)),), parsed.model)
    if not frame:
        clauses = [_as_undo(_possible(clause, dialogue), dialogue) for clause in parsed.clauses]
        return replace(parsed, clauses=(_as_deleting(clauses[0], dialogue), *clauses[1:]))
    heard = intents.ranked(parsed.clauses[0], handlers)[0]
    if not (question := frame.question):
        is_clear = heard.confidence >= SURE or len(parsed.clauses) > 1
        if not (is_clear or parsed.clauses[0].spans) and heard.intent == "correct" and _declines(parsed, handlers):
            return Parse((Clause(text, (Guess("no", 1.0),)),), parsed.model)  # it corrects nothing
        return parsed if is_clear else _after_a_yes(text, model) or _new_request(text, frame, handlers, model) or parsed
    if _has_a_new_notice(dialogue) and _answers_a_notice(answered := model.read(text, "nothing", NOTICE), handlers):
        return answered
    if question.awaiting == "message" and _is_prose(text) and heard.intent not in ("cancel", "no"):
        return _as_answer(text, parsed)
    asks_who = question.about_lookup and question.slot == handlers[frame.draft.job].slot_for("person")
    if asks_who and not question.options and (settled := _about_who_is_unknown(text, parsed, frame, model)):
        return settled
    if len(parsed.clauses) > 1:
        return parsed
    is_about_slots = question.kind == "proposal" and heard.intent in ("answer", EVENT) and not is_negated(text)
    if is_about_slots and (pick := _about_an_offer(parsed.clauses[0], frame, present)):
        return replace(parsed, clauses=(pick,))
    slot = handlers[frame.draft.job].slots.get(question.slot or "")
    is_offered = slot and not handlers[frame.draft.job].has_typed_slots and best(text, slot.options, str, Fit.WORDS)
    if is_offered or _names_an_option(text, heard, question):
        return _as_answer(text, parsed)
    same = intents.family(heard.intent, handlers) == intents.family(frame.draft.job, handlers)
    spans = parsed.clauses[0].spans
    if question.awaiting == "which" and same and {span.role for span in spans} == {"target"}:
        name = parsed.clauses[0].text[spans[0].start : end_of(spans[-1])] if spans[1:] else spans[0].text
        if not spans[1:] or best(name, question.options, lambda option: option.label, Fit.WORDS):
            return _as_answer(name, parsed)  # asked which to delete, "delete the report"
    picks = handlers[frame.draft.job].verb == "delete" and slot and not question.options
    told = model.read(text).clauses[0].spans if picks else ()
    if [one.role for one in told] == ["title", "when"] and (is_definite(text) or told[0].start == 0):
        spans = (replace(told[0], role="target"), told[1])  # "my class on Friday" makes no new one
        return replace(parsed, clauses=(Clause(text, (Guess(frame.draft.job, SURE),), spans),))
    is_in_doubt = heard.confidence < SURE or heard.intent in ("answer", "correct", "other")
    only_a_time = heard.intent == "correct" and [span.role for span in parsed.clauses[0].spans] == ["when"]
    names_nothing = heard.intent in handlers and _names_nothing(parsed.clauses[0], handlers[heard.intent])
    if question.awaiting == "message" and (
        only_a_time
        or (heard.intent == "why" and not is_question(text))
        or names_nothing
        or heard.intent in ("again", "likewise", "more")
    ):
        return _as_answer(text, parsed)  # nothing is there to repeat or to move, so these are words for the reader
    if question.about_lookup and "@" in text and heard.intent == "answer":  # an address was asked for
        return parsed
    if (
        question.awaiting == "title"
        and not handlers[frame.draft.job].lists
        and (order := _order(text, handlers, model))
    ):
        return order
    takes_any_words = question.awaiting in ("title", "message") and heard.intent in ("answer", "other")
    if frame.draft.job == EVENT and "T" in frame.draft.values.get("start", ""):  # another day and hour are no name
        said = (parse(span, present).when for span in spans if span.role == "when")
        starts = [f"{one.date}T{one.time}" for one in said if one and one.date and one.time]
        takes_any_words &= all(map(frame.draft.values["start"].startswith, starts))
    if (
        is_in_doubt
        and not takes_any_words
        and question.awaiting != "message"
        and not _is_chosen(parsed.clauses[0], question)
    ):
        return _new_request(text, frame, handlers, model) or parsed
    return parsed


def _after_a_yes(text: str, model: Embedded) -> Parse | None:
    """Parts "yes" from "and put it on my calendar", only where the grammar of agreement then approves nothing."""
    opening, link, rest = text.partition(" and ")
    if not (rest and agrees(opening)) or is_addition(opening, link + rest, reaches_others=True):
        return None
    alone = model.read(rest)
    makes = all(one.guesses[0].intent in (TASK, EVENT) and one.guesses[0].confidence >= SURE for one in alone.clauses)
    return replace(alone, clauses=(Clause(opening, (Guess("yes", 1.0),)), *alone.clauses)) if makes else None


def _about_who_is_unknown(text: str, parsed: Parse, frame: Frame, model: Embedded) -> Parse | None:
    """Asked for Al's number, "text Bo" names another recipient, and "forget Al" is read as "forget it"."""
    *remarks, last = parsed.clauses
    if len(last.spans) != 1 or any(one.guesses[0].confidence >= SURE for one in remarks):
        return None
    span, lead = last.spans[0], last.guesses[0]
    if lead.confidence < SURE and [span.text] == [one.text for one in with_role(frame.draft.heard, "person")]:
        again = model.read(last.text.replace(span.text, "it"), "value", frame.draft.job)
        return again if again.clauses[0].guesses[0].intent == "cancel" else None
    is_a_name = span.role == "person" and not is_negated(last.text) and set(text).isdisjoint("@0123456789")
    return _as_answer(span.text, parsed) if is_a_name and lead.intent in ("answer", frame.draft.job) else None


def _accepts(job: str, parsed: Parse, handlers: Handlers, model: Embedded) -> bool:
    """Whether the model hears a yes once it is told of the question, in what is no farewell and no other request."""
    clause, *others = parsed.clauses
    lead, is_a_request = clause.guesses[0], any(one.intent != job for one in intents.worth_asking(clause, handlers))
    if others or is_a_request or is_question(clause.text) or (lead.intent == "thanks" and lead.confidence >= CONSENT):
        return False
    opens_with_a_yes = not (AFFIRMATIONS.isdisjoint(plain_words(clause.text)[:2]) or is_negated(clause.text))
    if details := {span.role for span in clause.spans if not references.read(span.text).pronoun}:
        return opens_with_a_yes and details == {"relation"} and "relation" in handlers[job].slots
    heard = intents.ranked(model.read(clause.text, "approval", job).clauses[0], handlers)[0]
    return (heard.intent == "yes" and heard.confidence >= SURE) or (opens_with_a_yes and lead.intent == job)


def _as_undo(clause: Clause, dialogue: Dialogue) -> Clause:
    """Just after a change, the guesses that object to it add up to an undo. Unless that leads, Gofer asks first."""
    lead, last = clause.guesses[0], dialogue.just_ended
    shares = {guess.intent: guess.confidence for guess in clause.guesses if guess.intent in OBJECTIONS}
    if lead.confidence >= SURE or lead.intent not in shares or shares.get(UNDO, 0) < WORTH_WEIGHING:
        return clause
    if not (last and last.completed) or dialogue.offer or is_question(clause.text):
        return clause
    is_plain = lead.intent == UNDO and lead.confidence >= LIKELY
    undo = Guess(UNDO, min(sum(shares.values()), 1.0 if is_plain else LIKELY))
    return replace(clause, guesses=(undo, *(guess for guess in clause.guesses if guess.intent not in shares)))


def _declines(parsed: Parse, handlers: Handlers) -> bool:
    """A message that opens with a refusal and asks for nothing turns down the offer, whatever reason it gives."""
    clause = parsed.clauses[0]
    heard = intents.ranked(clause, handlers)[0]
    asks = heard.confidence >= SURE and (heard.intent in handlers or heard.intent in ("correct", "likewise"))
    names = any(span.role == "target" and references.read(span.text).by_name for span in clause.spans)
    asks |= names and bool(intents.worth_asking(clause, handlers)) and not is_negated(clause.text)
    return len(parsed.clauses) == 1 and not asks and opens_with_a_no(clause.text)


def _names_nothing(clause: Clause, handler: Handler) -> bool:
    """Whether it is a mere statement, or is about an "it"."""
    points = bool(clause.spans) and all(references.read(span.text).pronoun for span in clause.spans)
    return points or (handler.keeps_whole and clause.text.startswith(tuple(span.text for span in clause.spans)))


def _has_a_new_notice(dialogue: Dialogue) -> bool:
    return bool(dialogue.focus.noticed) and dialogue.focus.noticed_in_turn == dialogue.turn_number


def _answers_a_notice(parsed: Parse, handlers: Handlers) -> bool:
    request = intents.ranked(parsed.clauses[0], handlers)[0]
    handler = handlers.get(request.intent)
    return bool(handler and (handler.answers_notices_of or handler.hands_to) and request.confidence >= SURE)


def _new_request(text: str, frame: Frame, handlers: Handlers, model: Embedded) -> Parse | None:
    """The message read as if nothing were awaited, if it is then plainly a whole request.

    Told that an answer is awaited, the model hears one in nearly anything.
    """
    alone = model.read(text)
    request, roles = intents.ranked(alone.clauses[0], handlers)[0], {span.role for span in alone.clauses[0].spans}
    if request.intent not in handlers or request.confidence < CONSENT or handlers[frame.draft.job].has_typed_slots:
        return None
    if request.intent == frame.draft.job and "title" in frame.draft.values and roles == {"when", "location"}:
        return replace(alone, clauses=(replace(alone.clauses[0], guesses=(Guess("answer", 1.0),)), *alone.clauses[1:]))
    is_asking = handlers[request.intent].reads_only and text.endswith("?") and "when" not in roles
    has_details = {"title", "when"} <= roles or (len(text.split()) > SHORT and roles - {"when", "target"})
    asks_who = frame.question and (frame.question.slot or "") == handlers[frame.draft.job].slot_for("person")
    return alone if is_asking or has_details or (asks_who and {"target", "when"} <= roles) else None


def _order(text: str, handlers: Handlers, model: Embedded) -> Parse | None:
    """The message read alone, if it then tells Gofer to act on a stored thing. No event has such a name."""
    alone = model.read(text)
    request, roles = intents.ranked(alone.clauses[0], handlers)[0], {span.role for span in alone.clauses[0].spans}
    handler = handlers.get(request.intent)
    acts = handler and not (handler.reads_only or handler.keeps_whole) and "target" in roles
    return alone if acts and request.confidence >= CONSENT and len(text.split()) > SHORT else None


def _about_an_offer(clause: Clause, frame: Frame, present: Present) -> Clause | None:
    """At free slots, an unmarked ordinal picks one, and what it is said to be for names the event."""
    rest, spans = unmarked(clause), list[Span]()
    places = [word for word in split_words(rest) if references.read(word.text).positions]
    if len(places) == 1 and not has_role(clause, "value", "when"):
        spans.append(Span("value", places[0].text, start=places[0].start))
    is_named = has_role(clause, "title") or frame.draft.values.get("title")
    use = closing_use(rest) if not is_named and (spans or clause.guesses[0].intent == "answer") else None
    if use and content_words(use[1]) and not parse(Span("when", use[1]), present).when:
        spans.append(Span("title", use[1], start=use.start(1)))
    return replace(with_spans(clause, [], spans), guesses=(Guess("answer", 1.0),)) if spans else None


def _is_chosen(clause: Clause, question: Question) -> bool:
    names = [span.text for span in clause.spans if span.role in ("value", "target", "except")]
    return question.kind == "choice" and any(chosen(question.options, references.read(name)) for name in names)


def _as_deleting(clause: Clause, dialogue: Dialogue) -> Clause:
    """With nothing waiting, "cancel it" is about the thing just handled, if the model can conceive of that."""
    last, share = dialogue.just_ended, sum(one.confidence for one in clause.guesses if one.intent in DELETING)
    is_fresh = last and last.completed and dialogue.focus.mentioned_in_turn == last.turn_number and not dialogue.offer
    found = [one for one in object_pronouns(clause.text) if one.start >= len(before_last_break(clause.text))]
    pronouns = [Span("target", clause.text[one], start=one.start) for one in found]
    if not (clause.guesses[0].intent == "cancel" and is_fresh and pronouns and share >= FAINT):
        return clause
    return Clause(clause.text, (Guess(DELETING[0], clause.guesses[0].confidence + share),), (pronouns[0],))


def _possible(clause: Clause, dialogue: Dialogue) -> Clause:
    """Without the guess that it is a yes, if nothing could be agreed to and it says more than yes."""
    if dialogue.offer or dialogue.parked or clause.guesses[0].intent != "yes" or agrees(clause.text):
        return clause
    return _without_its_first_guess(clause) or clause


def applicable(parsed: Parse, dialogue: Dialogue, context: Context) -> Parse:
    """Without a first guess that is ruled out: "the second one" is no mail if tasks are listed, or with no inbox."""

    def settled(clause: Clause) -> Clause:
        if not (tool := context.tools.get(clause.guesses[0].intent)):
            return clause
        if tool.lacks(context.settings):
            if tool.falls_back_to and {"whose", "body"} <= {span.role for span in clause.spans}:
                spans = tuple(replace(one, role="person") if one.role == "whose" else one for one in clause.spans)
                return replace(clause, guesses=(Guess(tool.falls_back_to, clause.guesses[0].confidence),), spans=spans)
            return (_without_its_first_guess(clause) if tool.reads_only else None) or clause
        entities = [parse(span, context.present) for span in clause.spans if span.role != "when"]
        if tool.applies(entities, dialogue.focus):
            return clause
        return _without_its_first_guess(clause) or replace(clause, guesses=clause.guesses[1:])

    return replace(parsed, clauses=tuple(map(settled, parsed.clauses)))


def _without_its_first_guess(clause: Clause) -> Clause | None:
    """None if the others are too unlikely to tell anything."""
    rest = clause.guesses[1:]
    total = sum(guess.confidence for guess in rest)
    if total < WORTH_WEIGHING:
        return None
    return replace(clause, guesses=tuple(Guess(guess.intent, guess.confidence / total) for guess in rest))


def _is_prose(text: str) -> bool:
    """Several sentences are the text that was asked for, whatever they tell its reader to do."""
    words = [word.text for word in split_words(text)]
    return len(text.split()) > LONG and any(word in ".!?\n" for word in words[:-1] if len(word) == 1)


def _names_an_option(text: str, heard: Guess, question: Question) -> bool:
    steers = heard.intent in ("no", "cancel", "yes") and heard.confidence >= CONSENT
    answers = heard.intent == "answer" and heard.confidence >= SURE
    if question.kind != "choice" or (len(text.split()) > SHORT and heard.confidence >= SURE) or steers or answers:
        return False
    reference = references.read(text)
    compares = heard.confidence < CONSENT and references.comparison(text) and len(question.options) > 1
    return reference.by_name and bool(compares or chosen(question.options, reference))


def _as_answer(text: str, parsed: Parse) -> Parse:
    return Parse((Clause(text, (Guess("answer", 1.0),)),), parsed.model)
