"""Settles a request about tasks by what the user has: the list or project that is meant, or the task that is there."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Reference, with_role
from gofer.dialogue.focus import LIST, Item
from gofer.dialogue.state import Dialogue
from gofer.matching import Fit, fit
from gofer.memory import replies
from gofer.memory.terms import content_words
from gofer.nlu import titles
from gofer.nlu.check import CHANGING, say
from gofer.nlu.entities import entities_in
from gofer.nlu.goods import asks_what_to_buy, is_a_grocery
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, part_of, unmarked, with_spans
from gofer.nlu.titles import titles_of
from gofer.schemas import Task
from gofer.store.tasks import Selection, stems_of

LOOKED_AT, MOST_WORDS = 50, 20
SHOPPING = "shopping"
DETAILS = ("when", "priority")


@dataclass
class NewTasks:
    dialogue: Dialogue
    context: Context
    remarks: list[str]

    def settled(self, parsed: Parse) -> Parse:
        adder, changer = self._tool(None), self._tool("update")
        if not (adder and changer):
            return parsed
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            intent, is_placed = clause.guesses[0].intent, all(span.start is not None for span in clause.spans)
            tool = self.context.tools.get(intent)
            if is_placed and tool and tool.verb in CHANGING and tool.nouns == changer.nouns:
                clause = self._about_its_task(self._without_chat(clause), tool)
            if is_placed and tool and (tool.reads_only or (tool.verb is None and tool.slot_for("title"))):
                *report, clause = self._with_its_report(clause)
                clauses += report
            if is_placed and tool and tool.reads_only and tool.slot_for("parent"):
                is_being_made = any(_has(one, "tag") for one in clauses) and _has(clause, "tag")
                clauses.append(clause if is_being_made else self._about_shopping(clause, adder))
            elif is_placed and (change := self._in_doubt(clause, adder, changer)):
                clauses.append(change)
            elif is_placed and intent == changer.name:
                clauses.append(self._with_its_target(clause))
            elif is_placed and intent == adder.name:
                clause = titles.trimmed(titles.split(self._with_its_place(clause, adder)))
                *project, clause = self._with_its_project(clause, adder)
                clause = titles.trimmed(titles.split(clause)) if project else self._as_shopping(clause)
                clauses += [*project, self._as_a_change(clause, adder, changer) or self._explained(clause, clauses)]
            else:
                clauses.append(clause)
        return replace(parsed, clauses=tuple(clauses))

    def _tool(self, verb: str | None) -> Tool[Any, Any] | None:
        tools = [tool for tool in self.context.tools.values() if tool.slot_for("parent") and not tool.reads_only]
        return next((tool for tool in tools if tool.verb == verb), None)

    def _places(self, name: str, adder: Tool[Any, Any]) -> list[Item]:
        lookup = Lookup(slot=adder.slot_for("parent") or "", reference=Reference(text=name))
        return adder.find(lookup, Draft(job=adder.name), self.dialogue.focus, self.context).items

    def _open_tasks(self, words: str) -> list[Task]:
        """Those that have all these words in their titles."""
        found = self.context.records.tasks.open_with(stems_of(words)[:MOST_WORDS], LOOKED_AT)
        return [task for task in found if fit(words, task.title) >= Fit.WORDS]

    def _about_its_task(self, clause: Clause, tool: Tool[Any, Any]) -> Clause:
        """A target that is the whole title of an open task rules out the tools that do another deed to other things."""
        targets = [span.text for span in clause.spans if span.role == "target"]
        if clause.guesses[0].confidence >= SURE or len(targets) != 1:
            return clause
        if not any(fit(targets[0], task.title) == Fit.EXACT for task in self._open_tasks(targets[0])):
            return clause
        tools = self.context.tools.values()
        others = {one.name for one in tools if one.nouns != tool.nouns and one.verb != tool.verb}
        share = 1 - sum(guess.confidence for guess in clause.guesses if guess.intent in others)
        kept = (Guess(one.intent, one.confidence / share) for one in clause.guesses if one.intent not in others)
        return replace(clause, guesses=tuple(kept))

    def _with_its_place(self, clause: Clause, adder: Tool[Any, Any]) -> Clause:
        """In "add sand and prime to the shed job", the title ends before a list or a project that the user has."""
        found = titles_of(clause)
        if not found or found[-1].quoted or _has(clause, "tag", "parent"):
            return clause
        lead = unmarked(clause, 0, found[0].start).lower().split()
        if not lead or lead[-1] == "to" or references.list_pointer(" ".join(lead)) == "tasks":
            return clause  # the "to" of "remind me to walk to work" is the deed's own
        later = [span.start or 0 for span in clause.spans if span.role in DETAILS]
        end = min((start for start in later if start > (found[0].start or 0)), default=len(clause.text))
        whole = replace(found[0], text=clause.text[found[0].start : end].rstrip(" .!,"))
        if end < end_of(found[-1]) or not (parts := syntax.destination(whole.text)):
            return clause
        things, place = (part_of(whole, part) for part in parts)
        items = [part_of(things, part) for part in syntax.list_items(things.text)]
        items[-1:] = [part_of(one, part) for one in items[-1:] for part in syntax.last_pair(one.text)]
        homes = self._places(place.text, adder) if len(items) > 1 or len(content_words(place.text)) > 1 else []
        if len(homes) != 1 or not (homes[0].kind == LIST or self._is_a_project(homes[0], place.text)):
            return clause
        inside = [span for span in clause.spans if (whole.start or 0) <= (span.start or 0) < end]
        return replace(with_spans(clause, inside, [*items, replace(place, role="parent")]), left_over=())

    def _is_a_project(self, task: Item, name: str) -> bool:
        return fit(name, task.label) == Fit.EXACT or bool(self.context.records.tasks.progress([int(task.id)]))

    def _with_its_project(self, clause: Clause, adder: Tool[Any, Any]) -> list[Clause]:
        """A project that is not there yet is added first, with the details that stand before its steps."""
        clause = titles.with_its_heading(clause)
        named = [span for span in clause.spans if span.role in ("parent", "tag")]
        steps, rest = titles_of(clause), unmarked(clause)
        is_announced = references.announces_a_project(rest)
        if not named and len(steps) > 1:
            gaps = [rest[end_of(one) : other.start] for one, other in pairwise(steps)]
            opens = [references.announces_a_project(gap) or references.list_pointer(gap) == "steps" for gap in gaps]
            opens[0] |= references.announces_a_project(rest[: steps[0].start]) and not syntax.only_separates(gaps[0])
            if any(opens):  # all that stands before the steps is the project's name
                heading, steps, is_announced = steps[: opens.index(True) + 1], steps[opens.index(True) + 1 :], True
                named = [replace(heading[0], text=", ".join(one.text for one in heading))]
                clause = with_spans(clause, heading, named)
        if len(named) != 1 or not (steps or is_announced) or clause.guesses[0].confidence < SURE:
            return [clause]
        name = named[0]
        if not references.read(name.text).by_name or (name.role == "tag" and references.list_pointer(rest) != "steps"):
            return [clause]
        homes = self._places(name.text, adder)
        homes = [home for home in homes if not is_announced or fit(home.label, name.text) >= Fit.WORDS]
        if not (homes or is_announced or len(steps) > 1):
            return [clause]  # one step is likelier meant for a task whose name was mistaken
        parent = replace(name, role="parent", quoted=not homes)
        if homes:
            return [with_spans(clause, [name], [parent])]
        first = (steps[0].start or 0) if steps else len(clause.text)
        own = [span for span in clause.spans if span.role in DETAILS and (span.start or 0) < first]
        own = own if (name.start or 0) < first else []
        project = replace(clause, spans=(replace(name, role="title", quoted=True, start=None), *own), left_over=())
        return [project, with_spans(clause, [name, *own], [parent])] if steps else [project]

    def _without_chat(self, clause: Clause) -> Clause:
        """In "the order went in, so clear the list", the target is in another phrase and names no task."""
        picking = [span for span in clause.spans if span.role in ("target", "tag")]
        for pair in pairwise(picking):
            gap = clause.text[end_of(pair[0]) : pair[1].start]
            if not (syntax.before_last_break(gap) and content_words(gap)):
                continue
            real = [span.role == "tag" or bool(self._open_tasks(span.text)) for span in pair]
            if real.count(True) == 1 and references.read((chat := pair[real.index(False)]).text).by_name:
                return with_spans(clause, [chat], []) if not self._may_be_a_task(chat.text) else clause
        return clause

    def _may_be_a_task(self, words: str) -> bool:
        which = Selection(status="pending", words=[stems_of(words)[:MOST_WORDS]])
        return bool(self.context.records.tasks.select(which, limit=1))

    def _with_its_report(self, clause: Clause) -> list[Clause]:
        """An unmarked opening that tells of an open task as done is a clause of its own: "booked the hall! ..."."""
        reporter = next((tool for tool in self.context.tools.values() if tool.hands_to and tool.keeps_whole), None)
        opening = syntax.first_phrase(clause.text)
        is_unread = opening != clause.text and unmarked(clause, 0, len(opening)) == opening
        if not (reporter and is_unread and deeds.opens_with_a_deed(opening)):
            return [clause]
        if len(self._open_tasks(deeds.without_doer(opening))) != 1:
            return [clause]
        report = Clause(opening, (Guess(reporter.name, SURE),), (Span("target", opening, start=0),))
        return [report, replace(clause, left_over=tuple(one for one in clause.left_over if one not in opening))]

    def _about_shopping(self, clause: Clause, adder: Tool[Any, Any]) -> Clause:
        """ "I'm at the shop, what do we need?" names no list, or names the shop as one."""
        tags = [span for span in clause.spans if span.role == "tag"]
        if any(span.role not in ("tag", "status") for span in clause.spans) or len(clause.text.split()) < 4:
            return clause
        if any(self._places(tag.text, adder) for tag in tags) or not self._places(SHOPPING, adder):
            return clause
        if not asks_what_to_buy(clause.text, Similarity(self.context.models.encoder())):
            return clause
        is_named = any(references.list_pointer(f"the {clause.text[end_of(tag) :].strip()}") == "list" for tag in tags)
        return clause if is_named else with_spans(clause, tags, [Span("tag", SHOPPING, start=len(clause.text))])

    def _as_shopping(self, clause: Clause) -> Clause:
        """Several groceries go on the shopping list, unless some list was named or has just been spoken of."""
        found = titles_of(clause)
        is_placed = _has(clause, "tag", "parent") or references.list_pointer(unmarked(clause)) not in (None, "also")
        if len(found) < 2 or is_placed or self.dialogue.focus.within_at:
            return clause
        similarity = Similarity(self.context.models.encoder())
        votes = [is_a_grocery(title.text, similarity) for title in found[:MOST_WORDS]]
        if 3 * sum(votes) < 2 * len(votes):  # one in three may be too rare to be recognised
            return clause
        return replace(clause, spans=(*clause.spans, Span("tag", SHOPPING, start=len(clause.text))))

    def _in_doubt(self, clause: Clause, adder: Tool[Any, Any], changer: Tool[Any, Any]) -> Clause | None:
        """If the model cannot tell adding from changing, a date for the title of an open task is a change to that."""
        kin = (adder.name, changer.name, "correct")
        if clause.guesses[0].confidence >= SURE or any(guess.intent not in kin for guess in clause.guesses[:2]):
            return None
        found = titles_of(clause)
        twins = self._open_tasks(found[0].text) if len(found) == 1 and len(clause.spans) == 2 else []
        if len(twins) != 1 or twins[0].due_date or not _has(clause, "when"):
            return None
        target = Span("target", f"id {twins[0].id}", start=found[0].start)
        return replace(with_spans(clause, found, [target]), guesses=(Guess(changer.name, SURE),), left_over=())

    def _as_a_change(self, clause: Clause, adder: Tool[Any, Any], changer: Tool[Any, Any]) -> Clause | None:
        """A date or a priority for a task that is open already. One that has a date may be wanted a second time."""
        found = titles_of(clause)
        if len(found) != 1 or {span.role for span in clause.spans} - {"title", *DETAILS} or not _has(clause, *DETAILS):
            return None
        title, rest = found[0], unmarked(clause)
        said = f"{title.text} {rest[end_of(title) :]}"  # "the tiles need to be chosen" is "choose tiles"
        opening = [*rest[: title.start].split()[-1:], *title.text.split()[:1]]
        is_known = syntax.has_a_definite_noun(" ".join([*opening, "_"]))  # "the form" is the one to hand in
        twins = [task for task in self._open_tasks(title.text) if is_known or fit(task.title, said) >= Fit.WORDS]
        if len(twins) != 1 or twins[0].recurrence:
            return None
        times = with_role(entities_in(clause, self.context.present), "when")
        if any(not one.when or one.when.shift for one in times):
            return None
        is_an_order = bool(content_words(rest[: title.start]))
        if times and twins[0].due_date and (is_an_order or any(one.when and one.when.recurrence for one in times)):
            return None
        share = sum(guess.confidence for guess in clause.guesses if guess.intent in (adder.name, changer.name))
        target = Span("target", f"id {twins[0].id}", start=title.start)
        spans = (target, *(span for span in clause.spans if span is not title))
        return replace(clause, guesses=(Guess(changer.name, min(1.0, share)),), spans=spans, left_over=())

    def _with_its_target(self, clause: Clause) -> Clause:
        """In a change that points at nothing, "those 4" or the title of an open task is no new name."""
        found = titles_of(clause)
        if len(found) != 1 or found[0].quoted or _has(clause, "target", "was", "old") or len(clause.spans) < 2:
            return clause
        words = found[0].text
        is_there = any(fit(words, task.title) == Fit.EXACT for task in self._open_tasks(words))
        is_target = is_there or references.read(words).plural
        return with_spans(clause, found, [replace(found[0], role="target")]) if is_target else clause

    def _explained(self, clause: Clause, earlier: list[Clause]) -> Clause:
        """ "Chase him" means nothing next week, so what said who he is becomes its note."""
        found = titles_of(clause)
        if len(found) != 1 or _has(clause, "description") or not (pronoun := syntax.leaned_on(found[0].text)):
            return clause
        tools = self.context.tools
        told = [one.text for one in earlier[-1:] if (tool := tools.get(one.guesses[0].intent)) and tool.keeps_facts]
        lead = syntax.before_last_break(clause.text[: found[0].start or 0])
        told += [lead] if len(content_words(unmarked(clause, 0, len(lead)))) > 1 else []
        told += [span.text for span in clause.spans if span.role == "when" and syntax.has_a_possessive(span.text)]
        note = next(iter(told[::-1]), "") or ("" if pronoun in ("it", "them") else self._last_named())
        if not (note := note.strip(" ,;:.")):
            return clause
        self.remarks.append(say("kept_to_explain", words=note))
        return replace(clause, spans=(*clause.spans, Span("description", note, start=len(clause.text))))

    def _last_named(self) -> str:
        """The one person whom the request just before was about."""
        last, focus = self.dialogue.just_ended, self.dialogue.focus
        if not last:
            return ""
        if len(people := with_role(last.draft.heard, "person")) == 1:
            return people[0].text if people[0].reference and people[0].reference.by_name else ""
        facts = [one.label for one in focus.mentioned if one.kind == replies.KIND]
        is_a_fact = len(facts) == 1 and with_role(last.draft.heard, "fact")
        fact = self.context.parser.statement(facts[0]) if is_a_fact else None
        subject = fact.subject or " ".join(fact.lead[:1]) if fact else ""
        return subject if content_words(subject) else ""


def _has(clause: Clause, *roles: str) -> bool:
    return any(span.role in roles for span in clause.spans)
