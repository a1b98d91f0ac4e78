"""Settles what is said to memory, the log or the contacts: all that a message tells, or a new value for a note."""

from dataclasses import dataclass, replace
from datetime import timedelta
from itertools import accumulate, groupby, pairwise

from gofer import matching
from gofer.actions.tool import Context
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import with_role
from gofer.dialogue.state import Dialogue
from gofer.memory.replies import KIND, item
from gofer.memory.similarity import fragments
from gofer.memory.terms import FUNCTION_WORDS, content_words
from gofer.nlu import intents, names
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.decoding import LOOSE
from gofer.nlu.embedded.framing import CONTACT, EVENT, TASK, is_unknown
from gofer.nlu.embedded.model import FACT
from gofer.nlu.embedded.words import Word, split_words
from gofer.nlu.grammars import dates, deeds, measures, references, statements, syntax, values
from gofer.nlu.grammars.dates.parser import is_grammatical
from gofer.nlu.items import each_contact
from gofer.nlu.parse import ACTS, Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, extent, has_role, parse, unmarked, with_spans
from gofer.schemas import Memory

VALUES = ("value", "fact", "title", "description", "when", "location", "person", "phone")
"""The roles that the model may give to a note's new value."""
DETAILS = ("email", "phone", "yearly", "url")
LEANS, MAY_UPDATE = 0.1, 0.3
"""The confidences from which a clause may be news of a note, and may be a change to a note that it names."""
CONCEIVABLE, LIKELY = 0.02, 0.5
DELETE, FORGET, LOG, BIRTHDAYS = "delete_task", "memory.forget", "log.add", "birthdays.list"
NEARLY_A_YEAR = timedelta(days=300)
MOST_READ, MOST_SENTENCES = 50, 6


@dataclass
class NoteReader:
    dialogue: Dialogue
    embedded: Embedded
    context: Context

    def read(self, parsed: Parse) -> Parse:
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            read = self._as_an_addition(clause) or self._as_an_update(clause) or self._as_forgetting(clause)
            read = read or self._settled(self._as_a_contact(clause) or self._for_the_log(clause) or clause)
            clauses += self._with_its_notes(read, clauses[-1:]) if read.guesses[0].intent == CONTACT else [read]
        return replace(parsed, clauses=tuple(clauses))

    def _settled(self, clause: Clause) -> Clause:
        tool = self.context.tools.get(clause.guesses[0].intent)
        if all(span.role == "change" for span in clause.spans):
            return self._as_a_blank_note(clause)
        if not tool or any(span.start is None for span in clause.spans):
            return clause
        if tool.keeps_whole:
            return self._with_its_opening(self._as_a_report(clause) if tool.hands_to else self._with_its_ending(clause))
        return self._with_the_year_of_birth(clause) if tool.slot_for("yearly") else clause

    def _as_a_report(self, clause: Clause) -> Clause:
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
            clause = with_spans(clause, old, [new])
        first, last = clause.spans[0], clause.spans[-1]
        is_one = [span.role for span in clause.spans] == ["target", "when", "target"] and first.start is not None
        is_one &= not unmarked(clause, end_of(first), last.start).strip()  # its day stands within it
        return with_spans(clause, [first, last], [Span("target", f"{first.text} {last.text}")]) if is_one else clause

    def _for_the_log(self, clause: Clause) -> Clause | None:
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
        deed = Span("target", " ".join(deeds.without_doer(rest).split()))
        is_done = is_past or (is_unread and when.date == present.today)
        return Clause(clause.text, (Guess(LOG, SURE),), (deed, *days)) if is_done else None

    def _as_a_contact(self, clause: Clause) -> Clause | None:
        """If it may be one: a new task that is only a person, or a name with a day and the name of the field for it.

        A bare day is that of the birthday which was just looked up in vain.
        """
        lead, tools, last = clause.guesses[0], self.context.tools, self.dialogue.just_ended
        is_possible = any(one.intent == CONTACT and one.confidence >= CONCEIVABLE for one in clause.guesses)
        if not (is_possible or lead.intent == BIRTHDAYS) or syntax.is_question(clause.text) or CONTACT not in tools:
            return None
        if lead.intent == TASK and [span.role for span in clause.spans] == ["person"]:
            is_a_task = set(tools[TASK].nouns) & set(matching.plain_words(clause.text))
            return None if is_a_task else replace(clause, guesses=(Guess(CONTACT, SURE),))
        days = [words for words, when in dates.phrases_in(clause.text, self.context.present) if when.date]
        if len(days) != 1 or (lead.confidence >= SURE and lead.intent not in (BIRTHDAYS, "likewise")):
            return None
        who = [one for one in self.embedded.spans_for(clause.text, CONTACT) if one.role in ("person", "relation")]
        day = Span("yearly", days[0], start=clause.text.find(days[0]))
        spans = (*(one for one in who if one.text not in day.text), day)
        rest = content_words(unmarked(told := Clause(clause.text, (Guess(CONTACT, SURE),), spans)))
        if spans[1:] or rest or not (last and last.draft.job == BIRTHDAYS):
            fields = [[slot.role for slot in tools[CONTACT].slots_called(word)] for word in rest]
            return told if spans[1:] and fields == [["yearly"]] else None
        known = self.context.records.people.among(last.draft.values.get("person_ids", []))
        asked = [Span("person", one.text.removesuffix("'s")) for one in with_role(last.draft.heard, "person")]
        return with_spans(told, [], asked) if asked and not any(one.birthday for one in known) else None

    def _with_its_notes(self, clause: Clause, before: list[Clause]) -> list[Clause]:
        """A note for each phrase that tells more, and then the contact. After a note, "his" is whom that names."""
        people = [one for one in clause.spans if one.role == "person"]
        if before and before[0].guesses[0].intent == FACT and people and syntax.is_pronoun(people[0].text):
            named = [one for one in self.embedded.spans_for(before[0].text, CONTACT) if one.role == "person"]
            return [with_spans(clause, people, [replace(named[0], start=None)]) if len(named) == 1 else clause]
        owners = [one for one, other in pairwise(clause.spans) if other.role in DETAILS and syntax.is_pronoun(one.text)]
        streets = [one for one in clause.spans if one.role == "phone" and values.STREET.search(one.text)]
        old = [*streets, *(one for one in people[1:] if one in owners)]
        clause = with_spans(clause, old, [replace(one, role="location") for one in streets])
        named = [one for one in people if not syntax.is_pronoun(one.text) and one.start is not None]
        if not named or has_role(clause, "name", "clear") or each_contact(clause)[1:]:
            return [clause]
        relations, places = ([one for one in clause.spans if one.role == role] for role in ("relation", "location"))
        is_anothers = relations and syntax.owner(named[0].text, clause.text[end_of(named[0]) :])
        name, *others = named[-1:] if is_anothers or not clause.spans[2:] else named  # "Max's teacher is Ann"
        others += relations[1:] if [end_of(one) < end_of(name) for one in relations[:2]] == [True, False] else []
        told = [self._note(clause, words, name, places + others) for words in _phrases(clause)[:MOST_SENTENCES]]
        if not (notes := [Clause(one, (Guess(FACT, SURE),), (Span("fact", one),)) for one in told if one]):
            return [clause]
        towns = [one for one in places if not any(map(str.isdigit, one.text))]  # a street's town may be any of its name
        zones = [one for one in towns if dates.read_place(one.text, self.context.settings.region)]
        contact = replace(with_spans(clause, others + places, zones), guesses=(Guess(CONTACT, SURE),))
        return [*notes, contact] if contact.spans[1:] or not places else notes

    def _note(self, clause: Clause, words: list[Word], name: Span, spare: list[Span]) -> str:
        """The phrase as a sentence about the contact, if it has a span with no slot, or the model hears news in it."""
        start, end = words[0].start, words[-1].end
        has_name, spare = start < end_of(name) <= end, [one for one in spare if start < end_of(one) <= end]
        is_subject = len(unmarked(clause, start, name.start).split()) == 1 and syntax.is_definite(clause.text[start:])
        if has_name and not is_subject and (spare or content_words(unmarked(clause, end_of(name), end))):
            start = min(extent(one).start for one in [name, *spare])
        phrase, rest = clause.text[start:end], unmarked(clause, max(start, extent(clause.spans[0]).start), end)
        if not (spare or content_words(rest)) or end < end_of(name) or syntax.is_question(phrase):
            return ""
        told = syntax.with_subject(phrase, name.text.removesuffix("'s"))
        alone = self.embedded.read(clause.text[words[0].start : end] if has_name else told).clauses[0]
        shares, is_rare = {one.intent: one.confidence for one in alone.guesses}, any(map(is_unknown, split_words(rest)))
        if has_name or told != phrase:
            is_news = shares.get(FACT, 0) >= intents.WORTH_NOTING or shares.get(CONTACT, 0) < LIKELY
            return told if spare or is_news or (is_rare and has_name) else ""
        is_among_details = end < max(map(end_of, clause.spans)) and is_rare
        return f"{name.text}: {phrase}" if spare or is_among_details or shares.get(FACT, 0) >= SURE else ""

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

    def _with_the_year_of_birth(self, clause: Clause) -> Clause:
        """In "Ann turns 40 on 3 May", the age gives the year."""
        days, present = [span for span in clause.spans if span.role == "yearly"], self.context.present
        age = days and measures.age_before(clause.text[: days[-1].start])
        if not (age and (day := dates.read_yearly(days[-1].text, present)) and len(day) == len("MM-DD")):
            return clause
        today = f"{present.today:%m-%d}"
        is_past = deeds.is_report(clause.text) or any(map(deeds.is_past, matching.plain_words(clause.text)[1:]))
        year = present.today.year - age + (-(day > today) if is_past else day < today)
        return with_spans(clause, days, [replace(days[-1], text=f"{year}-{day}")]) if day != "02-29" else clause

    def _as_a_blank_note(self, clause: Clause) -> Clause:
        """A new task with no title, or a doubtful request, whose only detail is the tool's noun: "a note"."""
        lead, tool, words = clause.guesses[0], self.context.tools.get(FACT), matching.plain_words(clause.text)
        is_new = lead.intent == TASK or (lead.confidence < SURE and not (self.dialogue.just_ended or self.dialogue.top))
        is_a_note = tool and set(words[-1:]) & set(tool.nouns) and not syntax.is_pointed_at(" ".join(words[:-1]), "")
        return Clause(clause.text, (Guess(FACT, SURE),)) if is_new and is_a_note else clause

    def _as_an_addition(self, clause: Clause) -> Clause | None:
        """Words that go to a note, as in "add jam to that note", join it. A new value would follow the "to"."""
        lead, tools = clause.guesses[0].intent, self.context.tools
        may_add = lead in (TASK, FACT) or intents.family(lead, tools) == "update"
        if not (may_add and (parts := syntax.destination(clause.text.rstrip(" .!?")))) or self.dialogue.top:
            return None
        words = clause.text[parts[1]].lower().split()
        where = " ".join(word for word in words if FACT not in tools or word not in tools[FACT].nouns)
        if references.read(where).pronoun:
            is_a_thing = any(word in tool.nouns for tool in tools.values() if tool.name != FACT for word in words)
            note = None if is_a_thing else self._on_show()
        else:
            note = self._named(" ".join(content_words(where))) if where != " ".join(words) else None
        start = min([parts[0].stop, *(extent(span).start for span in clause.spans)])
        new = clause.text[start : parts[0].stop] or clause.text[parts[0]].partition(" ")[2]
        is_a_deed = "to" in clause.text[:start].split() or has_role(clause, "when", "old")  # "remind me to see to it"
        if is_a_deed or not (note and start and content_words(new)):
            return None
        spans = (Span("fact", f"{note.content.rstrip('.')}, {new}"), Span("replaces", str(note.id)))
        return Clause(clause.text, (Guess(FACT, SURE),), spans)

    def _as_an_update(self, clause: Clause) -> Clause | None:
        """A new value for the note just shown, or for one that is named and is no task or event."""
        tools = self.context.tools
        kin = [one for one in clause.guesses if one.intent == FACT or intents.family(one.intent, tools) == "update"]
        confidence = min(1.0, sum(guess.confidence for guess in kin))
        if confidence < LEANS or self.dialogue.top or not self.context.settings.can_read_context:
            return None
        given, old, targets = (
            " ".join(span.text for span in clause.spans if span.role in roles)
            for roles in (VALUES, ["old"], ["target"])
        )
        said, changed = "" if old else statements.said_of_it(clause.text), statements.parse(clause.text).changed
        lead, is_marked = clause.guesses[0], any(span.role == "value" for span in clause.spans)
        gives_a_value = lead.intent != FACT or (is_marked and (changed or lead.confidence < SURE))
        gives_a_value &= changed or not syntax.tells_what_it_does(clause.text)
        new, is_news = said or (given if gives_a_value else ""), changed and bool(said)
        least = SURE
        if not new and lead.confidence < SURE and (parts := syntax.destination(clause.text.partition(" ")[2])):
            targets, new = (
                clause.text.partition(" ")[2][part] for part in parts
            )  # the model marked neither, so Gofer asks
            least, confidence = MAY_UPDATE, min(confidence, MAY_UPDATE)
        is_plain = lead.intent == "other" and is_marked and syntax.destination(clause.text)  # if a note has that name
        if not new or (confidence < MAY_UPDATE and not (is_news or is_plain)):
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


def _things_in(words: str) -> list[str]:
    """The words that may name what a note is about. Those of dates do not: "for later"."""
    return [one for one in statements.parse_question(words).subjects if not (one.isalpha() and is_grammatical(one))]


def _phrases(clause: Clause) -> list[list[Word]]:
    """The stretches between marks and details, without the words that lead up to a detail: "and his number is"."""
    details = {place for span in clause.spans if span.role in DETAILS for place in extent(span)}
    words, rest, phrases = split_words(clause.text), unmarked(clause), []

    def is_a_break(word: Word) -> bool:
        is_joined = rest[word.start - 1 : word.end + 1].replace("-", "").isalnum()  # a hyphen within a word
        return word.start in details or (rest[word.start] in LOOSE and not is_joined)

    for run in [list(run) for breaks, run in groupby(words, is_a_break) if not breaks]:
        following = next((word.start for word in words if word.start > run[-1].start), None)
        if following in details:
            pronouns = [at for at, word in enumerate(run) if syntax.is_possessive_pronoun(word.text)]
            is_open = run[-1].text.lower() in FUNCTION_WORDS
            del run[pronouns[-1] if pronouns else 0 if is_open else len(run) :]
        run = run[:-1] if run and run[-1].text == "and" else run
        phrases += [run] if run else []
    return phrases
