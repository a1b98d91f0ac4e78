"""Settles what is said about a contact. What a contact cannot hold becomes a note."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from gofer import matching
from gofer.actions.tool import Context
from gofer.dialogue.commands import SURE
from gofer.dialogue.entities import with_role
from gofer.dialogue.state import Dialogue
from gofer.memory.terms import FUNCTION_WORDS, content_words
from gofer.nlu import intents
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.decoding import LOOSE
from gofer.nlu.embedded.framing import CONTACT, TASK, is_unknown
from gofer.nlu.embedded.model import FACT
from gofer.nlu.embedded.words import Word, split_words
from gofer.nlu.grammars import dates, deeds, measures, syntax, values
from gofer.nlu.items import each_contact
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.spans import end_of, extent, has_role, unmarked, with_spans

DETAILS = ("email", "phone", "yearly", "url")
CONCEIVABLE, LIKELY = 0.02, 0.5
BIRTHDAYS = "birthdays.list"
MOST_PHRASES = 6


@dataclass
class ContactReader:
    dialogue: Dialogue
    embedded: Embedded
    context: Context

    def as_a_contact(self, clause: Clause) -> Clause | None:
        """If it may be one: a new task that is only a person, or a name with a day and the name of the field for it.

        A bare day is that of the birthday which was just looked up in vain.
        """
        lead, tools, last = clause.guesses[0], self.context.tools, self.dialogue.just_ended
        is_possible = any(one.intent == CONTACT and one.confidence >= CONCEIVABLE for one in clause.guesses)
        if not (is_possible or lead.intent == BIRTHDAYS) or syntax.is_question(clause.text) or CONTACT not in tools:
            return None
        is_named = not set(tools[CONTACT].nouns).isdisjoint(matching.plain_words(clause.text))
        if lead.intent == CONTACT and LIKELY <= lead.confidence < SURE and is_named and clause.spans:
            return replace(clause, guesses=(Guess(CONTACT, SURE),))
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

    def in_another_place(self, clause: Clause) -> list[Clause]:
        """Just after someone's town was told, a correction that is a town goes to the note and the contact."""
        last, context, new = self.dialogue.just_ended, self.context, " ".join(span.text for span in clause.spans)
        told = {one.role: one.text for one in last.draft.heard} if last and last.draft.job == CONTACT else {}
        is_meant = clause.guesses[0].intent == "correct" and [*told] == ["person", "location"] and not self.dialogue.top
        if not (is_meant and has_role(clause, "value") and dates.read_place(new, context.settings.region)):
            return []
        latest = [one.content for one in context.records.memories.facts(context.workspace or "", 1)]
        facts = [matching.reworded(one, told["location"], new) for one in latest if told["person"] in one]
        contact = Clause(clause.text, (Guess(CONTACT, SURE),), (Span("person", told["person"]), Span("location", new)))
        return [*(Clause(one, (Guess(FACT, SURE),), (Span("fact", one),)) for one in facts if one), contact]

    def with_its_notes(self, clause: Clause, before: list[Clause]) -> list[Clause]:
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
        told = [self._note(clause, words, name, places + others) for words in _phrases(clause)[:MOST_PHRASES]]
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
        asks = syntax.is_question(phrase) or "why" in syntax.wh_words(rest)
        if not (spare or content_words(rest)) or end < end_of(name) or asks:
            return ""
        told = syntax.with_subject(phrase, name.text.removesuffix("'s"))
        alone = self.embedded.read(clause.text[words[0].start : end] if has_name else told).clauses[0]
        shares, is_rare = {one.intent: one.confidence for one in alone.guesses}, any(map(is_unknown, split_words(rest)))
        if has_name or told != phrase:
            is_news = shares.get(FACT, 0) >= intents.WORTH_NOTING or shares.get(CONTACT, 0) < LIKELY
            return told if spare or is_news or (is_rare and has_name) else ""
        is_among_details = end < max(map(end_of, clause.spans)) and is_rare
        return f"{name.text}: {phrase}" if spare or is_among_details or shares.get(FACT, 0) >= SURE else ""

    def with_the_year_of_birth(self, clause: Clause) -> Clause:
        """In "Ann turns 40 on 3 May", the age gives the year."""
        days, present = [span for span in clause.spans if span.role == "yearly"], self.context.present
        after = clause.text[end_of(clause.spans[-1]) :].rstrip(" .!")
        later = measures.age_before(f"{after} ") if len(content_words(after)) in (2, 3) else None  # "she turns 40"
        age = days and (measures.age_before(clause.text[: days[-1].start]) or later)
        if not (age and (day := dates.read_yearly(days[-1].text, present)) and len(day) == len("MM-DD")):
            return clause
        today = f"{present.today:%m-%d}"
        is_past = deeds.is_report(clause.text) or any(map(deeds.is_past, matching.plain_words(clause.text)[1:]))
        year = present.today.year - age + (-(day > today) if is_past else day < today)
        told = replace(clause, text=clause.text[: end_of(clause.spans[-1])]) if later else clause
        return with_spans(told, days, [replace(days[-1], text=f"{year}-{day}")]) if day != "02-29" else clause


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
