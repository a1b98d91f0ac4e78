"""Settles what is said to memory: a whole note, or a change to one. It hands on what is for the log or contacts."""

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
from gofer.nlu import intents
from gofer.nlu.contacts import ContactReader
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.framing import CONTACT, TASK
from gofer.nlu.embedded.model import FACT
from gofer.nlu.grammars import measures, references, statements, syntax
from gofer.nlu.grammars.dates.parser import is_grammatical
from gofer.nlu.log_entries import LogReader
from gofer.nlu.parse import ACTS, Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, extent, has_role, unmarked, with_spans
from gofer.schemas import Memory

VALUES = ("value", "fact", "title", "description", "when", "location", "person", "phone")
"""The roles that the model may give to a note's new value."""
LEANS, MAY_UPDATE = 0.1, 0.3
"""The confidences from which a clause may be news of a note, and may be a change to a note that it names."""
DELETE, FORGET = "delete_task", "memory.forget"
MOST_READ, MOST_SENTENCES = 50, 6


@dataclass
class NoteReader:
    dialogue: Dialogue
    embedded: Embedded
    context: Context

    def __post_init__(self) -> None:
        self.contacts = ContactReader(self.dialogue, self.embedded, self.context)
        self._nouns = self.context.tools[FACT].nouns if FACT in self.context.tools else ()
        self.log = LogReader(self.dialogue, self.embedded, self.context)

    def read(self, parsed: Parse) -> Parse:
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            read = self._as_an_addition(clause) or self._as_an_update(clause) or self._as_forgetting(clause)
            read = read or self._as_a_new_value(clause) or self._as_labelled(clause) or self.log.as_a_question(clause)
            read = read or self._settled(self.contacts.as_a_contact(clause) or self.log.for_the_log(clause) or clause)
            told = self.contacts.with_its_notes(read, clauses[-1:]) if read.guesses[0].intent == CONTACT else [read]
            clauses += self.contacts.in_another_place(read) or told
        return replace(parsed, clauses=tuple(clauses))

    def _settled(self, clause: Clause) -> Clause:
        tool = self.context.tools.get(clause.guesses[0].intent)
        if all(span.role == "change" for span in clause.spans):
            return self._as_a_blank_note(clause)
        if not tool or any(span.start is None for span in clause.spans):
            return clause
        if tool.keeps_whole:
            whole = self.log.as_a_report(clause) if tool.hands_to else self._with_its_ending(clause)
            return self._with_its_opening(whole)
        return self.contacts.with_the_year_of_birth(clause) if tool.slot_for("yearly") else clause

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
        if topic and _things_in(statements.without_chat(topic[0]).partition(" ")[2]):
            start = topic.start()
        if start is None or any(span.quoted for span in clause.spans):
            return clause
        if clause.guesses[0].intent == FACT:
            note = Span("fact", clause.text[start : max(map(end_of, clause.spans))], start=start)
            return replace(clause, spans=(note,))
        return with_spans(clause, [], [Span("description", " ".join(before)[start:].strip(" .!"), start=start)])

    def _tells_something(self, sentence: str) -> bool:
        is_for_gofer = syntax.is_question(sentence) or statements.spoken(sentence) is None  # it has a "you"
        is_an_order = (words := statements.without_chat(sentence)) != sentence and not _things_in(words)[1:]
        if is_for_gofer or is_an_order or " " not in sentence or not _things_in(sentence):
            return False
        alone = self.embedded.read(sentence).clauses[0]
        intent, names_nothing = alone.guesses[0].intent, all(references.read(one.text).pronoun for one in alone.spans)
        return not ((intent in ACTS and intent != "other") or (intent == FACT and names_nothing))

    def _as_a_blank_note(self, clause: Clause) -> Clause:
        """A new task with no title, or a doubtful request, whose only detail is the tool's noun: "a note"."""
        lead, words = clause.guesses[0], matching.plain_words(clause.text)
        is_new = lead.intent == TASK or (lead.confidence < SURE and not (self.dialogue.just_ended or self.dialogue.top))
        is_a_note = set(words[-1:]) & set(self._nouns) and not syntax.is_pointed_at(" ".join(words[:-1]), "")
        return Clause(clause.text, (Guess(FACT, SURE),)) if is_new and is_a_note else clause

    def _as_an_addition(self, clause: Clause) -> Clause | None:
        """Words that go to a note, as in "add jam to that note", join it. A new value would follow the "to"."""
        lead, tools = clause.guesses[0].intent, self.context.tools
        order, _, dictated = clause.text.rstrip(" .!?").partition(": ")
        if not ((lead == TASK or self._updates(lead)) and (parts := syntax.destination(order))) or self.dialogue.top:
            return None
        words = order[parts[1]].lower().split()
        where = " ".join(word for word in words if word not in self._nouns)
        if references.read(where).pronoun:
            is_a_thing = any(word in tool.nouns for tool in tools.values() if tool.name != FACT for word in words)
            note = None if is_a_thing else self._on_show()
        else:
            note = self._named(" ".join(content_words(where))) if where != " ".join(words) else None
        start = min([parts[0].stop, *(extent(span).start for span in clause.spans)])
        new = clause.text[start : parts[0].stop] or clause.text[parts[0]].partition(" ")[2]
        is_a_deed = "to" in clause.text[:start].split() or has_role(clause, "when", "old")  # "remind me to see to it"
        new, is_a_deed = (dictated, " " in order[parts[0]]) if dictated else (new, is_a_deed)  # "add to it: ..."
        if is_a_deed or not (note and start and content_words(new)):
            return None
        return _replacing(clause, note, f"{note.content.rstrip('.')}, {new}")

    def _as_an_update(self, clause: Clause) -> Clause | None:
        """A new value for the note just shown, or for one that is named and is no task or event."""
        confidence = sum(guess.confidence for guess in clause.guesses if self._updates(guess.intent))
        if confidence < LEANS or self.dialogue.top or not self.context.settings.can_read_context:
            return None
        kinds = (VALUES, ["old"], ["target"])
        given, old, targets = (" ".join(one.text for one in clause.spans if one.role in roles) for roles in kinds)
        said, changed = "" if old else statements.said_of_it(clause.text), statements.parse(clause.text).changed
        lead, is_marked = clause.guesses[0], any(span.role == "value" for span in clause.spans)
        gives_a_value = lead.intent != FACT or (is_marked and (changed or lead.confidence < SURE))
        gives_a_value &= changed or not syntax.tells_what_it_does(clause.text)
        new, is_news = said or (given if gives_a_value else ""), changed and bool(said)
        if not new or (confidence < MAY_UPDATE and not is_news):
            return None
        if not (targets and references.read(targets).by_name) and syntax.has_a_neuter_pronoun(clause.text):
            is_just_told = self.dialogue.just_ended and self.dialogue.just_ended.draft.job == FACT
            goes_on = is_just_told and (lead.confidence >= SURE if lead.intent == "correct" else not is_news)
            name, note = "", self._on_show() if (confidence >= SURE or is_news) and not goes_on else None
        else:
            may_correct = lead.intent == "correct" and self.dialogue.just_ended
            name = targets or ("" if may_correct else " ".join(content_words(unmarked(clause))[1:]))
            is_a_figure = measures.figures_in(new) and not any(span.role == "when" for span in clause.spans)
            note = self._named(name) if name and is_a_figure else None
        if not (note and (content := statements.revised(note.content, new, old, name))):
            return None
        return _replacing(clause, note, content)

    def _as_a_new_value(self, clause: Clause) -> Clause | None:
        """A verb, the name of a note or some words of the one on show, "to" and a value, whatever the first guess."""
        lead, (verb, _, rest) = clause.guesses[0], clause.text.rstrip(" .!").partition(" ")
        is_taken = lead.confidence >= SURE and lead.intent in self.context.tools and not self._updates(lead.intent)
        if is_taken or self.dialogue.top or not self.context.settings.can_read_context or syntax.is_question(rest):
            return None
        shown = self._on_show() if rest.rpartition(" ")[2] in self._nouns else None
        rest = rest.rsplit(" ", 3)[0] if shown else rest  # without "in that note"
        name, new = (rest[part] for part in syntax.destination(rest) or (slice(0), slice(0)))
        note = shown or (self._named(" ".join(content_words(name))) if content_words(name) else None)
        if not (note and new) or has_role(self.embedded.read(f"{verb} it to {new}").clauses[0], "person", "when"):
            return None
        content = statements.revised(note.content, new, old=name if shown else "", about=name)
        is_plain = self._updates(lead.intent) and lead.confidence >= SURE  # or else Gofer asks first
        return _replacing(clause, note, content, SURE if is_plain else MAY_UPDATE) if content else None

    def _as_labelled(self, clause: Clause) -> Clause | None:
        """What follows "note:" is one, unless it is a thing to do. A heading, such as "meeting notes:", is kept."""
        lead, (label, _, rest) = clause.guesses[0], clause.text.partition(": ")
        words, is_open = label.lower().split(), lead.confidence < SURE or lead.intent == "other"
        is_a_heading = bool(words[1:]) and any(f"{noun}s" in words[:2] for noun in self._nouns)
        if not (rest and (is_a_heading or label.lower() in self._nouns)) or self.dialogue.top:
            return None
        if lead.intent == TASK and not has_role(clause, "when", "tag"):
            alone = self.embedded.read(rest).clauses[0].guesses[0]
            is_open |= alone.confidence < SURE or alone.intent in (FACT, "other") or not has_role(clause, "title")
        told = Clause(clause.text, (Guess(FACT, SURE),), (Span("fact", clause.text if is_a_heading else rest),))
        return told if is_open or (is_a_heading and lead.intent == FACT) else None

    def _updates(self, intent: str) -> bool:
        return intent == FACT or intents.family(intent, self.context.tools) == "update"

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
        forgetting = replace(clause.guesses[0], intent=FORGET)
        return Clause(clause.text, (forgetting,), (Span("replaces", str(meant[0].id)),))

    def _on_show(self) -> Memory | None:
        focus, last = self.dialogue.focus, self.dialogue.just_ended
        if not last or focus.mentioned_in_turn != last.turn_number or [one.kind for one in focus.mentioned] != [KIND]:
            return None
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


def _replacing(clause: Clause, note: Memory, content: str, confidence: float = SURE) -> Clause:
    return Clause(clause.text, (Guess(FACT, confidence),), (Span("fact", content), Span("replaces", str(note.id))))


def _things_in(words: str) -> list[str]:
    """The words that may name what a note is about. Those of dates do not: "for later"."""
    return [one for one in statements.parse_question(words).subjects if not (one.isalpha() and is_grammatical(one))]
