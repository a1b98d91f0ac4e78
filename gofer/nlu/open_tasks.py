"""Settles a request by the open task that its words name: it changes or completes that, and adds no second one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.entities import with_role
from gofer.dialogue.focus import Focus
from gofer.matching import STOP_WORDS, Fit, fit
from gofer.memory.terms import content_words
from gofer.nlu.embedded.model import Embedded
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.intents import WORTH_ASKING
from gofer.nlu.kinds import kind_of_request
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, has_role, part_of, unmarked, with_spans
from gofer.nlu.task_lists import DETAILS
from gofer.nlu.titles import titles_of
from gofer.schemas import Task
from gofer.store.tasks import Selection, stems_of

LOOKED_AT, MOST_WORDS = 50, 20
COMPLETE = "complete_task"
REPORTS = (COMPLETE, "log.add")


@dataclass
class OpenTasks:
    context: Context
    adder: Tool[Any, Any]
    changer: Tool[Any, Any]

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
        opening = syntax.first_phrase(clause.text)
        for first in titles_of(clause)[:-1][:1]:  # "I rang Al, remind me to pay" is one task
            is_told = first.start and deeds.without_doer(opening).startswith(first.text)
            clause = with_spans(clause, [first], []) if is_told and deeds.opens_with_a_deed(opening) else clause
        is_unread = opening != clause.text and unmarked(clause, 0, len(opening)) == opening
        if not (is_unread and deeds.opens_with_a_deed(opening)):
            return [clause]
        reporter = next((tool for tool in self.context.tools.values() if tool.hands_to and tool.keeps_whole), None)
        if not reporter or len(self._told_of(opening)) != 1:
            return [clause]
        report = Clause(opening, (Guess(reporter.name, SURE),), (Span("target", opening, start=0),))
        return [report, replace(clause, left_over=tuple(one for one in clause.left_over if one not in opening))]

    def in_doubt(self, clause: Clause) -> Clause | None:
        """If the model cannot tell adding from changing, a date for the title of an open task is a change to that."""
        kin = (self.adder.name, self.changer.name, "correct")
        if clause.guesses[0].confidence >= SURE or any(guess.intent not in kin for guess in clause.guesses[:2]):
            return None
        names = [span for span in clause.spans if span.role not in DETAILS]
        twins = self._named(names[0].text) if [span.role for span in names] in (["title"], ["target"]) else []
        if len(twins) != 1 or twins[0].due_date or not has_role(clause, "when"):
            return None
        return self._change(clause, twins[0], SURE)

    def as_a_change(self, clause: Clause, *, follows_one: bool) -> Clause | None:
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
        twins = [
            task for task in self._named(title.text) if is_known or follows_one or fit(task.title, said) >= Fit.WORDS
        ]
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
        return self._change(clause, twins[0], min(1.0, share))

    def without_repeats(self, clause: Clause, focus: Focus) -> Clause | None:
        """ "Stop nagging me", of a task that reminds until it is done. The model has no intent for that."""
        names = [
            one.text for one in clause.spans if one.role in ("title", "target") and references.read(one.text).by_name
        ]
        named = [task for name in names[:1] for task in self._named(name)]
        in_hand = {int(one.id) for one in [*focus.mentioned, *focus.noticed] if one.kind == "task"}
        nagging = [
            task for task in named or self.context.records.tasks.among(in_hand) if task.is_open and task.remind_again
        ]
        if len(nagging) != 1 or any(
            one.when and not one.when.recurrence for one in entities_in(clause, self.context.present)
        ):
            return None
        own, similarity = set(stems_of(nagging[0].title)) - STOP_WORDS, Similarity(self.context.models.encoder())
        request = " ".join(word for word in clause.text.split() if own.isdisjoint(stems_of(word)))
        if any(kind_of_request("repeats", one, similarity) != "stop" for one in [request, *([] if named else names)]):
            return None
        cleared = replace(clause, spans=(Span("clear", "", "remind_again", start=0),))
        return self._change(cleared, nagging[0], SURE)

    def with_its_target(self, clause: Clause) -> Clause:
        """In a change that points at nothing, "those 4" or the title of an open task is no new name."""
        found = titles_of(clause)
        if len(found) != 1 or found[0].quoted or has_role(clause, "target", "was", "old") or len(clause.spans) < 2:
            return clause
        words = found[0].text
        enough = Fit.EXACT if syntax.object_pronouns(clause.text) else Fit.WORDS  # "call it ..." gives a new name
        is_there = any(fit(words, task.title) >= enough for task in self._named(words))
        is_target = is_there or references.read(words).plural
        return with_spans(clause, found, [replace(found[0], role="target")]) if is_target else clause

    def as_a_swap(self, clause: Clause) -> Clause | None:
        """A list or a field one word before a new title, if it is none and names an open task, is what is replaced."""
        kin = [one for one in clause.guesses[:3] if one.intent in (self.changer.name, "correct")]
        if [span.role for span in clause.spans] not in (["tag", "title"], ["field", "title"]) or not kin:
            return None
        (old, new), lead = clause.spans, clause.guesses[0]
        old = old if old.start else part_of(old, slice(old.text.find(" ") + 1, None))  # it has taken in the verb
        is_next = len(clause.text[end_of(old) : new.start].split()) == 1 and (lead in kin or lead.confidence < SURE)
        named = self._named(old.text) if is_next and not self.changer.slots_called(old.text) else []
        spans = (replace(old, role="target"), new, replace(old, role="old"), replace(new, role="value"))
        is_an_item = named and all(fit(old.text, tag) < Fit.WORDS for task in named for tag in task.tags)
        return Clause(clause.text, (Guess(self.changer.name, SURE),), spans) if is_an_item else None

    def half_done(self, clause: Clause, focus: Focus) -> Clause | None:
        """Asks about a task that is ticked off by one side of its "and", unless it is announced or called a task."""
        names = [span.text for span in clause.spans if span.role == "target" and clause.guesses[0].intent == COMPLETE]
        found = self._named(names[0]) if len(names) == 1 and not references.has_a_pro_form(f"the {names[0]}") else []
        found = [task for task in found if found[1:] or task.id not in [one.id for one in focus.noticed]]
        is_half = len(found) == 1 and deeds.is_partial(clause.text, found[0].title)
        return _asking(clause.text, found[0]) if is_half and references.list_pointer(clause.text) != "tasks" else None

    def with_each_item(self, report: Clause) -> Clause:
        """Parts "got milk eggs", which has no comma, if every word is the whole title of an open task."""
        for target in [span for span in report.spans if span.role == "target" and deeds.opens_with_a_deed(span.text)]:
            _, *words = target.text.split()
            if len(words) > 1 and all(map(self._is_a_title, words)) and not self._named(" ".join(words)):
                start = target.text.index(f" {words[1]}", target.text.index(f" {words[0]}") + 1)
                others = [replace(target, text=word, start=(target.start or 0) + start) for word in words[1:]]
                report = with_spans(report, [target], [part_of(target, slice(start)), *others])
        return report

    def passed_over(self, report: Clause, model: Embedded) -> Iterator[Clause]:
        """Asks about each open task that a report names, or tells of as done, in a phrase that has no target."""
        marked = syntax.conjuncts(",".join(one.text for one in report.spans if one.role not in ("description", "when")))
        phrases = syntax.conjuncts(report.text.replace(". ", ", ")) if marked else []
        for words in [one for one in phrases if not any(part in one or one in part for part in marked)]:
            found = self._told_of(words) or self._named(" ".join(content_words(words)[:1]))
            if len(found) != 1 or syntax.is_negated(words) or found in map(self._told_of, marked):
                continue
            if self._named(words) or model.read(words).clauses[0].guesses[0].intent in REPORTS:
                yield _asking(words, found[0])

    def named_as_old(self, clause: Clause, focus: Focus) -> Clause:
        """In "push Acme to Friday", words that nothing replaces name an open task, unless the one in focus has them."""
        names = [span for span in clause.spans if span.role not in DETAILS]
        named = {task.id for task in self._named(names[0].text)} if [one.role for one in names] == ["old"] else set()
        is_another = named and named.isdisjoint(one.id for one in focus.mentioned)
        return with_spans(clause, names, [replace(names[0], role="target")]) if is_another else clause

    def _change(self, clause: Clause, task: Task, confidence: float) -> Clause:
        details = [span for span in clause.spans if span.role not in ("title", "target")]
        target = Span("target", f"id {task.id}", start=0)
        return Clause(clause.text, (Guess(self.changer.name, confidence),), (target, *details))

    def _is_a_title(self, words: str) -> bool:
        return any(fit(words, task.title) == Fit.EXACT for task in self._named(words))

    def _named(self, words: str) -> list[Task]:
        """Those that have all these words in their titles."""
        found = self.context.records.tasks.open_with(stems_of(words)[:MOST_WORDS], LOOKED_AT)
        return [task for task in found if fit(words, task.title) >= Fit.WORDS]

    def _told_of(self, report: str) -> list[Task]:
        """Those whose titles have all the words of a report, or only its words, in any tense and order."""
        deed = deeds.parse(report)
        things = self._named(" ".join(deed.things) or deeds.without_doer(report))
        return [one for one in things if max(fit(" ".join(deed.words), one.title), fit(one.title, report)) >= Fit.WORDS]

    def _may_be_a_task(self, words: str) -> bool:
        which = Selection(status="pending", words=[stems_of(words)[:MOST_WORDS]])
        return bool(self.context.records.tasks.select(which, limit=1))


def _asking(words: str, task: Task) -> Clause:
    return Clause(words, (Guess(COMPLETE, WORTH_ASKING),), (Span("target", task.title, quoted=True),))
