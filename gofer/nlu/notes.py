"""Settles what is said to memory, the log or the contacts: all the sentences of a note, or a new value for one."""

from dataclasses import dataclass, replace
from itertools import accumulate

from gofer import matching
from gofer.actions.tool import Context
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.state import Dialogue
from gofer.memory.replies import KIND, item
from gofer.memory.similarity import fragments
from gofer.memory.terms import content_words
from gofer.nlu import intents, names
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.framing import CONTACT
from gofer.nlu.embedded.model import FACT
from gofer.nlu.grammars import deeds, measures, references, statements, syntax, values
from gofer.nlu.grammars.dates import read_yearly
from gofer.nlu.parse import ACTS, Clause, Guess, Parse, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, part_of, unmarked, with_spans
from gofer.schemas import Memory

VALUES = ("value", "fact", "title", "description", "when", "location", "person", "phone")
"""The roles that the model may give to a note's new value."""
LEANS, MAY_UPDATE = 0.1, 0.3
"""The confidences from which a clause goes on from the one before it, and may be a change to a note that it names."""
DELETE, FORGET = "delete_task", "memory.forget"
MOST_READ, MOST_SENTENCES = 50, 6
OPENERS = ("hope you are well", "before I forget", "one more thing", "just so you know", "a quick note", "by the way")
"""Examples of sentences that only lead up to a note."""
PURPOSES = ("later", "future reference", "the record", "next time", "your memory", "second thoughts")
"""Examples of phrases before a note that are not its topic."""
LIKE_AN_OPENER = 0.55


@dataclass
class NoteReader:
    dialogue: Dialogue
    embedded: Embedded
    context: Context

    def read(self, text: str, parsed: Parse) -> Parse:
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            if clauses and (both := _as_one_note(text, clauses[-1], clause)):
                clauses[-1] = both
            else:
                read = self._as_an_update(clause) or self._as_forgetting(clause) or self._settled(clause)
                clauses += self._with_its_news(read, clauses[-1:]) if read.guesses[0].intent == CONTACT else [read]
        return replace(parsed, clauses=tuple(clauses))

    def _settled(self, clause: Clause) -> Clause:
        tool = self.context.tools.get(clause.guesses[0].intent)
        if not (tool and clause.spans) or any(span.start is None for span in clause.spans):
            return clause
        if tool.keeps_whole:
            return self._with_its_opening(self._as_a_report(clause) if tool.hands_to else self._with_its_ending(clause))
        if tool.slot_for("yearly"):
            return self._with_the_year_of_birth(clause)
        return _without_its_verb(clause) if tool.verb == "recall" else clause

    def _as_a_report(self, clause: Clause) -> Clause:
        """With whoever else did it, and without a last sentence that only asks for it to be kept."""
        first, last, encoder = clause.spans[0], syntax.sentences(clause.text)[-1], self.context.models.encoder()
        doer, start = clause.text[: first.start].strip(), len(clause.text) - len(last)
        if first.role == "target" and deeds.opens_with_a_deed(first.text) and names.someones(doer, encoder) == [doer]:
            clause = with_spans(clause, [first], [replace(first, text=clause.text[: end_of(first)], start=0)])
        alone = self.embedded.read(last).clauses[0] if start > end_of(clause.spans[-1]) else None
        is_an_order = alone and alone.guesses[0].intent == FACT and not alone.spans
        return replace(clause, text=clause.text[:start].rstrip()) if is_an_order else clause

    def _with_its_news(self, clause: Clause, before: list[Clause]) -> list[Clause]:
        """A contact, and a first sentence that is a note by itself. After a note, "his" is whom that names."""
        people, (opening, *rest) = [one for one in clause.spans if one.role == "person"], syntax.sentences(clause.text)
        if before and before[0].guesses[0].intent == FACT and people and syntax.is_pronoun(people[0].text):
            named = [one for one in self.embedded.spans_for(before[0].text, CONTACT) if one.role == "person"]
            return [with_spans(clause, people, [replace(named[0], start=None)]) if len(named) == 1 else clause]
        if [one.role for one in clause.spans[:3]] == ["person", "relation", "person"]:
            who, relation, where = clause.spans[:3]
            if clause.text[end_of(relation) : where.start].strip() in values.PREPOSITIONS:  # "a nurse at Elm House"
                note = clause.text[who.start : end_of(where)]
                return [with_spans(clause, [where], []), Clause(note, (Guess(FACT, SURE),), (Span("fact", note),))]
        strays = [one for one in clause.spans if one.role == "relation" and end_of(one) <= len(opening)][1:]
        contact = with_spans(clause, strays, [])
        if rest and people and end_of(people[0]) < len(opening) and content_words(unmarked(contact, 0, len(opening))):
            lead = self.embedded.read(opening).clauses[0].guesses[0]
            if lead.intent == FACT and lead.confidence >= SURE:
                return [Clause(opening, (lead,), (Span("fact", opening.rstrip(".!"), start=0),)), contact]
        named = [one for one in people if not syntax.is_pronoun(one.text)]
        details = with_spans(clause, named, [])
        if len(named) > 1 and len({one.role for one in details.spans}) == len(details.spans):  # of one person
            phrases = [one.strip(" .") for one in unmarked(details, end_of(named[0])).split(",")[1:]]
            further = [one for one in phrases if named[-1].text in one and not syntax.has_a_possessive(one)]
            note = " ".join(", ".join([named[0].text, *further]).split())  # a contact has no place for a company
            return [Clause(note, (Guess(FACT, SURE),), (Span("fact", note),)), clause] if further else [clause]
        return [clause]

    def _with_its_ending(self, clause: Clause) -> Clause:
        """Unmarked words after a note are part of it, if they tell something."""
        last = clause.spans[-1]
        ending = clause.text[end_of(last) :].strip(" ,;.!")
        if last.role != "fact" or last.quoted or not self._tells_something(ending):
            return clause
        return with_spans(clause, [last], [replace(last, text=clause.text[last.start :].rstrip(" .!"))])

    def _with_its_opening(self, clause: Clause) -> Clause:
        """The unmarked sentences before a note and its topic are part of it, unless they only greet or announce it."""
        first = min(span.start or 0 for span in clause.spans)
        *before, _ = syntax.sentences(clause.text[:first])
        starts = accumulate((len(sentence) + 1 for sentence in before), initial=0)
        candidates = list(zip(starts, before, strict=False))[-MOST_SENTENCES:]
        start = next((place for place, sentence in candidates if self._tells_something(sentence)), None)
        topic = syntax.topic_in(clause.text[:first]) if clause.guesses[0].intent == FACT and start is None else None
        if topic and content_words(topic[1]):
            likeness, _ = Similarity(self.context.models.encoder()).best(topic[1], PURPOSES)
            start = topic.start() if likeness < LIKE_AN_OPENER else None
        if start is None or any(span.quoted for span in clause.spans):
            return clause
        if clause.guesses[0].intent == FACT:
            note = Span("fact", clause.text[start : max(map(end_of, clause.spans))], start=start)
            return replace(clause, spans=(note,))
        return with_spans(clause, [], [Span("description", " ".join(before)[start:].strip(" .!"), start=start)])

    def _tells_something(self, sentence: str) -> bool:
        is_for_gofer = syntax.is_question(sentence) or statements.spoken(sentence) is None  # it has a "you"
        if is_for_gofer or " " not in sentence or not statements.parse_question(sentence).subjects:
            return False
        if Similarity(self.context.models.encoder()).best(sentence, OPENERS)[0] >= LIKE_AN_OPENER:
            return False
        alone = self.embedded.read(sentence).clauses[0]
        intent, confidence = alone.guesses[0].intent, alone.guesses[0].confidence
        is_chat = (intent in ACTS and intent != "other") or (intent == FACT and not alone.spans)
        return confidence < SURE or not is_chat

    def _with_the_year_of_birth(self, clause: Clause) -> Clause:
        """In "Ann turns 40 on 3 May", the age gives the year."""
        days, present = [span for span in clause.spans if span.role == "yearly"], self.context.present
        age = days and measures.age_before(clause.text[: days[-1].start])
        if not (age and (day := read_yearly(days[-1].text, present)) and len(day) == len("MM-DD")):
            return clause
        today = f"{present.today:%m-%d}"
        is_past = deeds.is_report(clause.text) or any(map(deeds.is_past, matching.plain_words(clause.text)[1:]))
        year = present.today.year - age + (-(day > today) if is_past else day < today)
        return with_spans(clause, days, [replace(days[-1], text=f"{year}-{day}")]) if day != "02-29" else clause

    def _as_an_update(self, clause: Clause) -> Clause | None:
        """A new value for the note just shown, or for one that is named and is no task or event."""
        tools = self.context.tools
        kin = [one for one in clause.guesses if one.intent == FACT or intents.family(one.intent, tools) == "update"]
        confidence = min(1.0, sum(guess.confidence for guess in kin))
        if confidence < LEANS or self.dialogue.top or not self.context.settings.can_read_context:
            return None
        values, old, targets = (
            " ".join(span.text for span in clause.spans if span.role in roles)
            for roles in (VALUES, ["old"], ["target"])
        )
        said, changed = "" if old else statements.said_of_it(clause.text), statements.parse(clause.text).changed
        lead, is_marked = clause.guesses[0], any(span.role == "value" for span in clause.spans)
        gives_a_value = lead.intent != FACT or (is_marked and (changed or lead.confidence < SURE))
        gives_a_value &= changed or not syntax.tells_what_it_does(clause.text)
        new, is_news = said or (values if gives_a_value else ""), changed and bool(said)
        least = SURE
        if not new and lead.confidence < SURE and (parts := syntax.destination(clause.text.partition(" ")[2])):
            targets, new = (
                clause.text.partition(" ")[2][part] for part in parts
            )  # the model marked neither, so Gofer asks
            least, confidence = MAY_UPDATE, min(confidence, MAY_UPDATE)
        if not new or (confidence < MAY_UPDATE and not is_news):
            return None
        if not (targets and references.read(targets).by_name) and syntax.has_a_neuter_pronoun(clause.text):
            name, note = "", self._on_show(clause, is_news=is_news) if confidence >= SURE or is_news else None
        else:
            may_correct = lead.intent == "correct" and self.dialogue.just_ended
            name = targets or ("" if may_correct else " ".join(content_words(unmarked(clause))[1:]))
            is_a_figure = measures.figures_in(new) and not any(span.role == "when" for span in clause.spans)
            note = self._named(name) if name and is_a_figure else None
        if not (note and (content := statements.revised(note.content, new, old, name))):
            return None
        spans = (Span("fact", content), Span("replaces", str(note.id)))
        return Clause(clause.text, (Guess(FACT, max(confidence, least)),), spans)

    def _as_forgetting(self, clause: Clause) -> Clause | None:
        """To delete what has just been noted, or what only a note has, is to forget it, unless it is called a task."""
        focus, last, tools = self.dialogue.focus, self.dialogue.just_ended, self.context.tools
        if clause.guesses[0].intent != DELETE:
            return None
        is_fresh = last and focus.mentioned_in_turn == last.turn_number
        notes = [one for one in focus.mentioned if one.kind == KIND and is_fresh]
        said = [span.text for span in clause.spans if not references.read(span.text).pronoun]
        meant = matching.best(" ".join(said), notes, lambda one: one.label, matching.Fit.WORDS) if said else notes
        may_forget = any(one.intent == FORGET and one.confidence >= intents.WORTH_NOTING for one in clause.guesses)
        if said and may_forget and not meant and (note := self._named(" ".join(said))):
            meant = [item(note)]
        if len(meant) != 1 or set(tools[DELETE].nouns) & set(matching.plain_words(clause.text)):
            return None
        return Clause(
            clause.text, (Guess(FORGET, clause.guesses[0].confidence),), (Span("replaces", str(meant[0].id)),)
        )

    def _on_show(self, clause: Clause, *, is_news: bool) -> Memory | None:
        focus, last, lead = self.dialogue.focus, self.dialogue.just_ended, clause.guesses[0]
        if not last or focus.mentioned_in_turn != last.turn_number or [one.kind for one in focus.mentioned] != [KIND]:
            return None
        if last.draft.job == FACT and (lead.confidence >= SURE if lead.intent == "correct" else not is_news):
            return None  # it corrects that request, or adds to it
        notes = self.context.records.memories.current([int(focus.mentioned[0].id)])
        return next((note for note in notes if note.type != "episodic"), None)

    def _named(self, name: str) -> Memory | None:
        context, holding = self.context, fragments(content_words(name))
        notes = context.records.memories.facts(context.workspace or "", MOST_READ, holding=holding)
        notes = matching.best(name, notes, lambda note: note.content, matching.Fit.WORDS)
        for tool in context.tools.values() if len(notes) == 1 else ():
            if tool.verb == "update" and (slot := tool.slot_for("target")):
                lookup = Lookup(slot=slot, reference=references.read(name))
                found = tool.find(lookup, Draft(job=tool.name), self.dialogue.focus, context)
                if found.items and not found.question:
                    return None
        return notes[0] if len(notes) == 1 else None


def _as_one_note(text: str, note: Clause, rest: Clause) -> Clause | None:
    """Joins words that only go on from a note ("and 5 mg of the other") to it."""
    leans = any(guess.intent == "likewise" and guess.confidence >= LEANS for guess in rest.guesses)
    if not (leans and note.guesses[0].intent == FACT and intents.as_repetition(rest, FACT) >= SURE):
        return None
    start = text.find(note.text)
    offset = text.find(rest.text, start + len(note.text)) - start
    if min(start, offset) < 0 or not rest.spans or any(span.start is None for span in (*note.spans, *rest.spans)):
        return None
    whole, first = text[start : start + offset + len(rest.text)], min((s.start or 0 for s in note.spans), default=0)
    fact = Span("fact", whole[first : offset + max(map(end_of, rest.spans))], start=first)
    return replace(note, text=whole, spans=(fact,))


def _without_its_verb(clause: Clause) -> Clause:
    """The time or money that went into a thing is all that was logged for it, with whatever verb."""
    for span in clause.spans:
        if span.role == "target" and (thing := measures.spent_on(clause.text, span.text)):
            return with_spans(clause, [span], [part_of(span, thing)])
    return clause
