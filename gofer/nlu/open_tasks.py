"""Settles a request by the open task that its words name: it changes or completes that, and adds no second one."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.entities import with_role
from gofer.matching import Fit, fit
from gofer.memory.terms import content_words
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.spans import end_of, has_role, unmarked, with_spans
from gofer.nlu.task_lists import DETAILS
from gofer.nlu.titles import titles_of
from gofer.schemas import Task
from gofer.store.tasks import Selection, stems_of

LOOKED_AT, MOST_WORDS = 50, 20


@dataclass
class OpenTasks:
    context: Context
    adder: Tool[Any, Any]
    changer: Tool[Any, Any]

    def about_its_task(self, clause: Clause, tool: Tool[Any, Any]) -> Clause:
        """A target that is the whole title of an open task rules out the tools that do another deed to other things."""
        targets = [span.text for span in clause.spans if span.role == "target"]
        if clause.guesses[0].confidence >= SURE or len(targets) != 1:
            return clause
        if not any(fit(targets[0], task.title) == Fit.EXACT for task in self._named(targets[0])):
            return clause
        tools = self.context.tools.values()
        others = {one.name for one in tools if one.nouns != tool.nouns and one.verb != tool.verb}
        share = 1 - sum(guess.confidence for guess in clause.guesses if guess.intent in others)
        kept = (Guess(one.intent, one.confidence / share) for one in clause.guesses if one.intent not in others)
        return replace(clause, guesses=tuple(kept))

    def without_chat(self, clause: Clause) -> Clause:
        """In "the order went in, so clear the list", the target is in another phrase and names no task."""
        picking = [span for span in clause.spans if span.role in ("target", "tag")]
        for pair in pairwise(picking):
            gap = clause.text[end_of(pair[0]) : pair[1].start]
            if not (syntax.before_last_break(gap) and content_words(gap)):
                continue
            real = [span.role == "tag" or bool(self._named(span.text)) for span in pair]
            if real.count(True) == 1 and references.read((chat := pair[real.index(False)]).text).by_name:
                return with_spans(clause, [chat], []) if not self._may_be_a_task(chat.text) else clause
        return clause

    def with_its_report(self, clause: Clause) -> list[Clause]:
        """An unmarked opening that tells of an open task as done is a clause of its own: "booked the hall! ..."."""
        reporter = next((tool for tool in self.context.tools.values() if tool.hands_to and tool.keeps_whole), None)
        opening = syntax.first_phrase(clause.text)
        is_unread = opening != clause.text and unmarked(clause, 0, len(opening)) == opening
        if not (reporter and is_unread and deeds.opens_with_a_deed(opening)):
            return [clause]
        if len(self._named(deeds.without_doer(opening))) != 1:
            return [clause]
        report = Clause(opening, (Guess(reporter.name, SURE),), (Span("target", opening, start=0),))
        return [report, replace(clause, left_over=tuple(one for one in clause.left_over if one not in opening))]

    def in_doubt(self, clause: Clause) -> Clause | None:
        """If the model cannot tell adding from changing, a date for the title of an open task is a change to that."""
        kin = (self.adder.name, self.changer.name, "correct")
        if clause.guesses[0].confidence >= SURE or any(guess.intent not in kin for guess in clause.guesses[:2]):
            return None
        found = titles_of(clause)
        twins = self._named(found[0].text) if len(found) == 1 and len(clause.spans) == 2 else []
        if len(twins) != 1 or twins[0].due_date or not has_role(clause, "when"):
            return None
        target = Span("target", f"id {twins[0].id}", start=found[0].start)
        return replace(with_spans(clause, found, [target]), guesses=(Guess(self.changer.name, SURE),), left_over=())

    def as_a_change(self, clause: Clause) -> Clause | None:
        """A date or a priority for a task that is open already. One that has a date may be wanted a second time."""
        found = titles_of(clause)
        if (
            len(found) != 1
            or {span.role for span in clause.spans} - {"title", *DETAILS}
            or not has_role(clause, *DETAILS)
        ):
            return None
        title, rest = found[0], unmarked(clause)
        said = f"{title.text} {rest[end_of(title) :]}"  # "the tiles need to be chosen" is "choose tiles"
        opening = [*rest[: title.start].split()[-1:], *title.text.split()[:1]]
        is_known = syntax.has_a_definite_noun(" ".join([*opening, "_"]))  # "the form" is the one to hand in
        twins = [task for task in self._named(title.text) if is_known or fit(task.title, said) >= Fit.WORDS]
        if len(twins) != 1 or twins[0].recurrence:
            return None
        times = with_role(entities_in(clause, self.context.present), "when")
        if any(not one.when or one.when.shift for one in times):
            return None
        is_an_order = bool(content_words(rest[: title.start]))
        if times and twins[0].due_date and (is_an_order or any(one.when and one.when.recurrence for one in times)):
            return None
        share = sum(
            guess.confidence for guess in clause.guesses if guess.intent in (self.adder.name, self.changer.name)
        )
        target = Span("target", f"id {twins[0].id}", start=title.start)
        spans = (target, *(span for span in clause.spans if span is not title))
        return replace(clause, guesses=(Guess(self.changer.name, min(1.0, share)),), spans=spans, left_over=())

    def with_its_target(self, clause: Clause) -> Clause:
        """In a change that points at nothing, "those 4" or the title of an open task is no new name."""
        found = titles_of(clause)
        if len(found) != 1 or found[0].quoted or has_role(clause, "target", "was", "old") or len(clause.spans) < 2:
            return clause
        words = found[0].text
        is_there = any(fit(words, task.title) == Fit.EXACT for task in self._named(words))
        is_target = is_there or references.read(words).plural
        return with_spans(clause, found, [replace(found[0], role="target")]) if is_target else clause

    def _named(self, words: str) -> list[Task]:
        """Those that have all these words in their titles."""
        found = self.context.records.tasks.open_with(stems_of(words)[:MOST_WORDS], LOOKED_AT)
        return [task for task in found if fit(words, task.title) >= Fit.WORDS]

    def _may_be_a_task(self, words: str) -> bool:
        which = Selection(status="pending", words=[stems_of(words)[:MOST_WORDS]])
        return bool(self.context.records.tasks.select(which, limit=1))
