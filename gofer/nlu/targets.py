"""Settles which stored thing a change is for, by the user's tasks and events."""

from dataclasses import dataclass, replace
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Reference
from gofer.dialogue.focus import Item
from gofer.dialogue.state import Dialogue
from gofer.matching import Fit, fit
from gofer.memory.terms import content_words, stems
from gofer.nlu import intents
from gofer.nlu.embedded.framing import is_unknown
from gofer.nlu.embedded.words import Word, split_words
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.open_tasks import COMPLETE
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import has_role, parse, unmarked, with_spans

SNOOZE, EVENTS, TASKS = "snooze", "calendar.list_events", "search_tasks"
ACTING = ("update", "delete", COMPLETE)
"""The families of intents that act on a stored thing."""
MOST_NOUNS = 4
LEAST_SHARE = 0.4
"""Below this confidence, a stored thing's name does not make a request likely."""


@dataclass
class TargetReader:
    dialogue: Dialogue
    context: Context

    def read(self, parsed: Parse) -> Parse:
        return replace(parsed, clauses=tuple(map(self._settled, parsed.clauses)))

    def _settled(self, clause: Clause) -> Clause:
        if any(span.start is None for span in clause.spans):
            return clause
        family = intents.family(intents.ranked(clause, self.context.tools)[0].intent, self.context.tools)
        pointers = [span for span in clause.spans if span.role == "target"]
        if family == "read":
            return self._about_the_task(clause, pointers)
        only_points = not self.dialogue.top and all(references.read(one.text).pronoun for one in pointers)
        may_name = family in ACTING and only_points and (family == "update" or not has_role(clause, "when"))
        if may_name and (target := _position(clause) or self._in_passing(clause) or self._of_the_group(clause)):
            left_over = tuple(one for one in clause.left_over if one not in target.text)
            clause = replace(with_spans(clause, pointers, [target]), left_over=left_over)
        return self._just_handled(clause) if family == COMPLETE and not clause.spans else self._weighed(clause)

    def _just_handled(self, clause: Clause) -> Clause:
        """A bare "done" that answers no notice may be about the task just handled, so Gofer asks."""
        focus, last = self.dialogue.focus, self.dialogue.just_ended
        is_fresh = last and last.turn_number == focus.mentioned_in_turn and not (focus.noticed or self.dialogue.top)
        if not is_fresh or [one.kind for one in focus.mentioned] != ["task"] or clause.text.split()[1:]:
            return self._weighed(clause)
        title = Span("target", focus.mentioned[0].label, quoted=True, start=len(clause.text))
        return Clause(clause.text, (Guess(COMPLETE, LEAST_SHARE),), (title,))

    def _about_the_task(self, clause: Clause, pointers: list[Span]) -> Clause:
        """ "When is it?" is no question for the calendar, if a task is in focus."""
        mentioned = self.dialogue.focus.mentioned
        intent, is_a_task = clause.guesses[0].intent, [one.kind for one in mentioned] == ["task"]
        if is_a_task and intent == TASKS and not clause.spans and self.context.parser.question(clause.text).asks_when:
            return with_spans(clause, [], [Span("target", "it", start=len(clause.text))])
        if intent != EVENTS or not is_a_task or clause.spans[1:]:
            return clause
        said = references.read_target(pointers[0].text) if pointers else None
        if not (said.pronoun or not said.text if said else not clause.spans and syntax.object_pronouns(clause.text)):
            return clause
        title = Span("target", mentioned[0].label, quoted=True, start=len(clause.text))
        return Clause(clause.text, (Guess(TASKS, clause.guesses[0].confidence),), (title,))

    def _in_passing(self, clause: Clause) -> Span | None:
        """What "the vet is late, make it 5" is about. Before an "it", only a subject counts."""
        rest = unmarked(clause, 0, max((span.start or 0 for span in clause.spans), default=None))
        words, has_an_it = split_words(rest), syntax.object_pronouns(clause.text)
        pairs = list(zip([None, *words], words, strict=False))[: 3 if has_an_it else None]
        nouns = [word for before, word in pairs if content_words(word.text) and _is_a_noun(word, before)]
        is_an_aside = syntax.before_last_break(rest) and not deeds.opens_with_a_verb(rest)  # "vet rang, ..."
        nouns += [word for word in words[:1] if is_an_aside and content_words(word.text)]
        if self._in_focus(nouns) or has_role(clause, "was", "person", "tag", "parent", "title"):
            return None
        found = next((noun for noun in nouns[:MOST_NOUNS] if self._named(noun.text)), None)
        return found and Span("target", found.text, start=found.start)

    def _in_focus(self, nouns: list[Word]) -> bool:
        return any(fit(noun.text, one.label) >= Fit.WORDS for noun in nouns for one in self.dialogue.focus.mentioned)

    def _of_the_group(self, clause: Clause) -> Span | None:
        """After several things were added, "make it brown rice" is about the one with that noun."""
        focus, last = self.dialogue.focus, self.dialogue.just_ended
        roles = [span.role for span in clause.spans if span.role != "target"]
        if not (last and (roles == ["value"] or (roles == ["title"] and clause.guesses[0].intent == "correct"))):
            return None
        new = next(span.text for span in clause.spans if span.role != "target")
        meant = [one.label for one in focus.group if set(stems(one.label)[-1:]) & set(stems(new))]
        is_a_thing = not (focus.newer or deeds.opens_with_a_verb(new))
        is_new = is_a_thing and len(meant) == 1 and fit(new, meant[0]) < Fit.WORDS
        return Span("target", meant[0], quoted=True, start=len(clause.text)) if is_new else None

    def _weighed(self, clause: Clause) -> Clause:
        """A target that is stored is not out of scope. To snooze it until a day or an hour is to move it."""
        tools, names = self.context.tools, [span.text for span in clause.spans if span.role == "target"]
        names = names or [clause.text[one] for one in syntax.object_pronouns(clause.text)]
        lead = intents.ranked(clause, tools)[0]
        acts = lead.intent == "correct" or (lead.intent in tools and tools[lead.intent].slot_for("target"))
        if not (acts and LEAST_SHARE <= lead.confidence < SURE and len(names) == 1) or _says_more(clause, names[0]):
            return clause
        if not (self.dialogue.focus.mentioned if references.read(names[0]).pronoun else self._named(names[0])):
            return clause
        may_snooze = self.dialogue.focus.noticed or has_role(clause, "when") or lead.intent == SNOOZE
        ruled_out = ["other"] if may_snooze else ["other", SNOOZE]
        share = 1 - sum(one.confidence for one in clause.guesses if one.intent in ruled_out)
        guesses = [Guess(one.intent, one.confidence / share) for one in clause.guesses if one.intent not in ruled_out]
        moves = [one for one in guesses if intents.family(one.intent, tools) in ("update", SNOOZE)]
        whens = [parse(span, self.context.present).when for span in clause.spans if span.role == "when"]
        if guesses[0] in moves and any(when and (when.date or when.time) for when in whens):
            meant = next((one for one in moves if one.intent != SNOOZE), moves[0])
            both = Guess(meant.intent, sum(one.confidence for one in moves))
            guesses = [both, *(one for one in guesses if one not in moves)]
        return replace(clause, guesses=tuple(guesses))

    def _named(self, words: str) -> list[Item]:
        """The tasks and events that have these words in their titles."""
        if not (references.read(words).by_name and references.telling_words(words)):
            return []
        changers = [tool for tool in self.context.tools.values() if tool.retitles]
        return [one for tool in changers for one in self._found(tool, words) if fit(words, one.label) >= Fit.WORDS]

    def _found(self, tool: Tool[Any, Any], words: str) -> list[Item]:
        lookup = Lookup(slot=tool.slot_for("target") or "", reference=Reference(text=words))
        return tool.find(lookup, Draft(job=tool.name), self.dialogue.focus, self.context).items


def _says_more(clause: Clause, name: str) -> bool:
    """Whether it has several phrases, and its target is not their subject."""
    return syntax.first_phrase(clause.text) != clause.text and name not in clause.text.split()[:2]


def _position(clause: Clause) -> Span | None:
    found = references.position_in(unmarked(clause))
    return found and Span("target", found[0], start=found.start())


def _is_a_noun(word: Word, before: Word | None) -> bool:
    """It follows an article, or is too rare to be a word of command."""
    return bool(before and syntax.is_definite(f"{before.text} ")) or is_unknown(word)
