"""Reads a clause as the answer to the question that was just asked."""

from datetime import datetime, time

from gofer import matching
from gofer.dates.when import Present, When
from gofer.dialogue.commands import SURE, Ask, Choose, Command, Fill
from gofer.dialogue.disambiguation import chosen
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.handler import Handler, Handlers, Slot
from gofer.dialogue.state import Option, Question
from gofer.fields import is_address
from gofer.memory.terms import stems
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import dates, references, syntax, values
from gofer.nlu.grammars.syntax import is_question
from gofer.nlu.parse import ACTS, Clause, Guess, Span
from gofer.nlu.spans import parse, unmarked

POSSIBLE = 0.1
"""The least confidence in an answer that can outweigh an unsure request."""
NAMING = ("value", "target", "title", "person", "tag", "was", "when")
"""Roles whose words may say which option is meant."""


def is_answer(clause: Clause, leading: Guess, question: Question, handlers: Handlers) -> bool:
    """Whatever is not clearly something else is the answer. So is the name of an option, whatever it says."""
    if question.kind == "confirm":
        return False
    labels = [option.label.casefold() for option in question.options]
    if leading.intent == "answer" or clause.text.casefold().strip(" .!") in labels:
        return True
    if question.kind == "meaning":
        return False
    if question.awaiting == "message" and leading.intent in ("yes", "thanks", "greeting"):
        return True  # people do write to say just that
    if question.awaiting == "message" and leading.confidence < SURE and leading.intent not in ("no", "cancel"):
        return True
    aside = is_question(clause.text) and question.awaiting != "message"
    if leading.intent in handlers:
        possible = any(guess.intent == "answer" and guess.confidence >= POSSIBLE for guess in clause.guesses)
        return leading.confidence < SURE and not aside and (possible or not clause.spans)
    if question.options and leading.intent in ("correct", "wrong_one", "no"):
        return any(span.role in ("except", "deed") for span in clause.spans)
    return (leading.intent == "other" or leading.intent not in ACTS) and not aside


def with_details(clause: Clause, question: Question, handler: Handler, present: Present) -> Choose | None:
    """ "Yes, for 20 minutes", at the question whether one thing was meant. It approves nothing."""
    if question.kind != "meaning" or len(question.options) != 1 or not values.truth(clause.text):
        return None
    details = entities_in(clause, present) if clause.guesses[0].intent in (*ACTS, handler.name) else []
    if not clause.spans and clause.guesses[0].intent in ("yes", "thanks", "other"):
        details = [parse(Span("when", words), present) for words, _ in dates.phrases_in(clause.text, present)]
    is_taken = details and all(handler.takes([one]) and not one.problem for one in details)
    return Choose(reference=Reference(), among=[0], changes=details) if is_taken else None


def answer(clause: Clause, question: Question, handler: Handler, present: Present) -> Command:
    if handler.has_typed_slots and handler.takes(filled := entities_in(clause, present)):
        return Fill(mentions=filled)
    if question.options:
        return _choice(clause, question, handler, present)
    value = value_in(clause)
    if slot := handler.slots.get(question.slot or ""):
        if details := _details(clause, handler, slot, present):
            return Fill(mentions=details, kind="slot_value" if with_role(details, slot.role) else "modification")
        if slot.role == "when" and (told := _time_among_words(clause, handler, present)):
            return Fill(mentions=told)
        if slot.awaiting == "message" and not value.quoted and ":" not in clause.text:
            value = _whole_message(value, clause)
        text = value.text if slot.awaiting == "message" or value.quoted else value.text.rstrip(" .!")
        if slot.awaiting in ("value", "which") and len(marked := _marked(clause, "value")) == 1 and not slot.many:
            drops_a_number = any(map(str.isdigit, clause.text.replace(marked[0], "", 1)))
            text = clause.text.strip(" .!") if drops_a_number else marked[0]
        addresses = [word for word in (one.strip("<>(),.!") for one in clause.text.split()) if is_address(word)]
        if question.about_lookup and len(addresses) == 1:  # an address was asked for, whatever stands around it
            text = addresses[0]
        parts = syntax.conjuncts(text) if slot.many and not value.quoted else []
        if question.about_lookup and not (clause.spans or addresses) and any(len(one.split()) > 2 for one in parts):
            parts = []  # a remark, and no list of names
        spans = tuple(Span(slot.role, part) for part in parts) or (Span(slot.role, text, quoted=value.quoted, start=0),)
        return Fill(mentions=entities_in(Clause(text, clause.guesses, spans), present))
    # "What would you like to change?" takes any detail.
    told = [entity for entity in entities_in(clause, present) if handler.takes([entity])]
    if not told and not (moment := parse(Span("when", value.text), present)).problem:
        told = [moment]
    if not told:
        told = [parse(Span("change", value.text, slot.role), present) for slot in handler.slots_called(value.text)[:1]]
    return Fill(mentions=told) if handler.takes(told) else Ask(topic="unclear")


def _whole_message(value: Span, clause: Clause) -> Span:
    """A lead-in is part of the message if it is the longer half, or if the rest hangs on it: "wondering if ..."."""
    if question := syntax.direct_question(value.text, clause.text[: value.start or 0]):
        return Span("value", question)
    hangs = syntax.has_a_condition(value.text.partition(" ")[0]) and syntax.first_phrase(value.text) == value.text
    return Span("value", clause.text.strip()) if hangs or 2 * len(value.text) < len(clause.text) else value


def _time_among_words(clause: Clause, handler: Handler, present: Present) -> list[Entity]:
    """The marked time and any phrase that is nothing but a time, as one, with the other details that were marked."""
    phrases = [*_marked(clause, "value", "when"), *syntax.conjuncts(unmarked(clause))]
    parts = [one for one in phrases if not syntax.is_negated(one) and parse(Span("when", one), present).when]
    whole = parse(Span("when", " ".join(sorted(parts, key=clause.text.find))), present)
    if not whole.when or any(map(str.isdigit, "".join(one for one in phrases if one not in parts))):
        return []
    others = [one for one in entities_in(clause, present) if one.role != "when" and one.text not in parts]
    place = syntax.closing_place(clause.text)
    for one in with_role(others, "value"):
        one.role = "location" if place and one.text.endswith(place) else "description"
    return [whole, *(one for one in others if handler.takes([one]))]


def value_in(clause: Clause) -> Span:
    """The clause, less words such as "call it" and quotation marks around it."""
    marked = [span for span in clause.spans if span.role == "value"]
    if len(marked) == 1 and clause.text.rstrip(" .!?\"'”’").endswith(marked[0].text.rstrip(" .!?")):
        return marked[0]
    text = clause.text.strip()
    quoted = len(text) > 2 and text[0] + text[-1] in ('""', "''", "“”", "‘’")
    return Span("value", text[1:-1] if quoted else text, quoted=quoted)


def _marked(clause: Clause, *roles: str) -> list[str]:
    return [span.text for span in clause.spans if span.role in roles]


def _details(clause: Clause, handler: Handler, asked: Slot, present: Present) -> list[Entity]:
    """Several at once, as in "Budget review on Friday", or one that the model has read as a choice among values."""
    if asked.awaiting == "message":
        return []
    told = entities_in(clause, present)
    taken = all(handler.takes([entity]) and not entity.problem for entity in told)
    says_more = len({entity.role for entity in told}) > 1 or any(entity.value for entity in told)
    return told if taken and says_more and with_role(told, asked.role) else []


def _choice(clause: Clause, question: Question, handler: Handler, present: Present) -> Command:
    """Picks among the options by number, by words, by day or time, by comparison or by ruling some out."""
    entities, whole = entities_in(clause, present), references.read(value_in(clause).text)
    if handler.takes(scoped := with_role(entities, "scope", "deed")) and not chosen(question.options, whole):
        return Fill(mentions=scoped, kind="modification")
    loosely = bool(_marked(clause, "except")) or not syntax.is_negated(clause.text)  # "neither, the blue pill"
    options = _Options(question.options, handler, present, loosely=loosely)
    days = [one for one in with_role(entities, "was", "when") if one.when and one.when.date]
    if question.about_lookup and days and not loosely and not options.dated(days[-1].text):  # "neither, Saturday's"
        return Fill(mentions=[days[-1].model_copy(update={"role": "was"})])
    left = question.options
    for words in (ruled_out := _marked(clause, "except")):
        if not (unwanted := options.named(words)):
            return Ask(topic="unclear")
        left = [option for option in left if option not in unwanted]
    if not left or (syntax.is_negated(clause.text) and not clause.spans and not chosen(left, whole)):
        return Ask(topic="unclear")

    meant, several, unused = left, False, list[str]()
    naming = [whole.text] if chosen(left, whole) and not ruled_out else _marked(clause, *NAMING) or [whole.text]
    for words in [part for text in naming for part in _place_and_hour(text, left, present)]:
        if named := [option for option in options.named(words) if option in meant]:
            meant, several = named, not references.read(words).by_name
        else:
            unused.append(words)
    if meant is question.options and clause.guesses[0].intent == "answer" and loosely and not _marked(clause, *NAMING):
        meant = options.told_apart_by(clause.text) or meant

    times = [moment for words in unused if (moment := parse(Span("when", words), present)).when][-1:]
    names = [one for one in with_role(entities, "title", "value") if one.text in unused and question.kind == "proposal"]
    titles = [one.model_copy(update={"role": "title"}) for one in names if one.role == "title" or not times][:1]
    points = clause.guesses[0].intent == "answer" and loosely and not times and syntax.object_pronouns(clause.text)
    if question.kind == "proposal" and len(question.options) == 1 and points:  # "book that"
        return Choose(reference=Reference(text=clause.text), among=[0], changes=titles)
    if question.kind == "proposal" and (len(meant) > 1 or (times and meant is question.options)):
        time_said = parse(Span("when", " ".join(_marked(clause, "value", "when")) or whole.text), present)
        return Fill(mentions=[time_said, *titles]) if time_said.when and whole.by_name else Ask(topic="unclear")
    if meant is question.options and not several and loosely and references.has_a_pro_form(clause.text):
        return Ask(topic="unclear")
    if meant is question.options and not several:  # perhaps something that was not on offer
        return Choose(reference=references.read(unused[-1]) if unused else whole)
    places = [place for place, option in enumerate(question.options) if option in meant]
    changes = times if question.kind == "proposal" or handler.verb == "update" else []
    reference = Reference(everything=True) if several else Reference(text=clause.text)
    return Choose(reference=reference, among=places, changes=changes + titles)


def _place_and_hour(text: str, options: list[Option], present: Present) -> list[str]:
    """Splits "the second at 3" into an option and an hour. Whole, it would be read as the second day of a month."""
    words = text.split()
    for cut in range(1, len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        place = references.read(head)
        if (place.positions or place.numbers) and len(chosen(options, place)) == 1:
            when = parse(Span("when", tail), present).when
            is_one_time = (whole := parse(Span("when", text), present).when) and place.numbers and not whole.date
            if when and when.time and not when.date and not is_one_time:
                return [head, tail]
    return [text]


class _Options:
    """The options of one question, and the ways in which words can single some out."""

    def __init__(self, options: list[Option], handler: Handler, present: Present, *, loosely: bool) -> None:
        """With `loosely`, one word in common is enough to name an option."""
        self._options, self._present, self._loosely = options, present, loosely
        self._moments = [(option, at) for option in options if (at := _moment(option, handler, present))]

    def named(self, words: str) -> list[Option]:
        reference = references.read(words)
        if not reference.by_name:
            return chosen(self._options, reference) or self.dated(words)
        by_label = matching.best(words, self._options, lambda option: option.label, matching.Fit.WORDS)
        found = by_label or self.dated(words) or self._extreme(words) or chosen(self._options, reference)
        return found or (self.told_apart_by(words) if self._loosely else [])

    def told_apart_by(self, words: str) -> list[Option]:
        """The one option that has a word of these which the others lack."""
        said, own = set(stems(words)), [set(stems(option.label)) for option in self._options]
        telling = [said & mine - set.intersection(*own) for mine in own]
        found = [option for option, shared in zip(self._options, telling, strict=True) if shared]
        return found if len(found) == 1 else []

    def dated(self, words: str) -> list[Option]:
        when = parse(Span("when", references.without_nouns(words)), self._present).when
        if not when or not (when.date or when.time):
            return []
        days = [(option, at) for option, at in self._moments if _is_on(at, when)]
        if not days and when.date and not when.end_date and f"{when.date:%A}".lower() in words.lower():
            days = [(option, at) for option, at in self._moments if at.weekday() == when.date.weekday()]
        return [option for option, at in days if _is_at(at.time(), when)]

    def _extreme(self, words: str) -> list[Option]:
        numbered = {one.item.id: one for one in self._options if one.item and isinstance(one.item.id, int)}
        match references.comparison(words):
            case "earliest" | "latest" as end if self._moments:
                return [(min if end == "earliest" else max)(self._moments, key=lambda pair: pair[1])[0]]
            case "oldest" | "newest" as end if len(numbered) == len(self._options):
                return [numbered[min(numbered) if end == "oldest" else max(numbered)]]
            case "middle" if len(self._options) == 3:
                return [self._options[1]]
        return []


def _moment(option: Option, handler: Handler, present: Present) -> datetime | None:
    """The wall-clock time of the option's item, or the one that it would fill in."""
    if option.item:
        return option.item.at
    value = option.values.get(handler.slot_for("when") or "")
    return datetime.fromisoformat(value).astimezone(present.now.tzinfo).replace(tzinfo=None) if value else None


def _is_on(at: datetime, when: When) -> bool:
    return not when.date or when.date <= at.date() <= (when.end_date or when.date)


def _is_at(at: time, when: When) -> bool:
    if when.part_starts:
        return when.part_starts <= at and (not when.part_ends or when.part_ends == time() or at < when.part_ends)
    return not when.time or at in (when.time, when.near(at).time)
