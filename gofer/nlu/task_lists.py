"""Settles which list or project a request is about, by those that the user has."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import WHICH_LIST, Reference
from gofer.dialogue.focus import LIST, Item
from gofer.dialogue.state import Dialogue
from gofer.matching import Fit, fit
from gofer.memory.terms import content_words
from gofer.nlu import titles
from gofer.nlu.embedded.decoding import ARTICLES
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.kinds import is_a_grocery, is_a_thing, kind_of_question, kind_of_request
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, has_role, parse, part_of, unmarked, with_spans
from gofer.nlu.titles import titles_of
from gofer.store.tasks import stems_of

MOST_VOTES = 20
SHOPPING, SUGGEST = "shopping", "suggest_task"
DETAILS = ("when", "priority")


@dataclass
class TaskLists:
    dialogue: Dialogue
    context: Context
    adder: Tool[Any, Any]

    def with_its_place(self, clause: Clause) -> Clause:
        """In "add sand and prime to the shed job", the title ends before a list or a project that the user has."""
        found = titles_of(clause)
        if not found or found[-1].quoted or has_role(clause, "tag", "parent"):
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
        homes = self._places(place.text) if len(items) > 1 or len(content_words(place.text)) > 1 else []
        if len(homes) != 1 or not (homes[0].kind == LIST or self._is_a_project(homes[0], place.text)):
            return clause
        inside = [span for span in clause.spans if (whole.start or 0) <= (span.start or 0) < end]
        return replace(with_spans(clause, inside, [*items, replace(place, role="parent")]), left_over=())

    def with_full_names(self, clause: Clause) -> Clause:
        """ "The shed list" is spoken of as one that is there already, perhaps as "shed rebuild"."""
        for name in [span for span in clause.spans if span.role in ("tag", "onto") and not span.quoted]:
            is_known = syntax.has_a_definite_noun(" ".join([*clause.text[: name.start].split()[-1:], "_"]))
            longer = self._list_for(name.text, anywhere=fit(name.text, SHOPPING) < Fit.WORDS) if is_known else ""
            if fit(name.text, longer) == Fit.WORDS:
                clause = with_spans(clause, [name], [replace(name, text=longer)])
        return clause

    def as_title_words(self, clause: Clause) -> Clause:
        """In "both Acme tasks", a name that no list has picks tasks by their titles."""
        if [span.role for span in clause.spans[:2]] != ["target", "tag"]:
            return clause
        quantifier, name = clause.spans[:2]
        how_many = references.read(quantifier.text)
        is_adjacent = ARTICLES.issuperset(clause.text[end_of(quantifier) : name.start].split())
        if not (is_adjacent and (how_many.plural or how_many.everything)):
            return clause
        is_a_project = any(one.kind != LIST and self._is_a_project(one, name.text) for one in self._places(name.text))
        if (
            is_a_project
            or self._list_for(name.text)
            or not self.context.records.tasks.open_with(stems_of(name.text), 1)
        ):
            return clause
        return with_spans(clause, [quantifier, name], [replace(quantifier, text=f"all {name.text}")])

    def as_a_move(self, clause: Clause, changer: str) -> Clause | None:
        """ "Everything from A onto B" empties a list that the user has, whatever the verb."""
        first, *tags = clause.spans or [Span("", "")]
        if not references.is_everything(first.text) or {one.role for one in tags} != {"tag"}:
            return None
        both = replace(tags[0], text=clause.text[tags[0].start : end_of(tags[-1])])
        names = [part_of(both, part) for part in syntax.destination(both.text) or ()]
        if not (names and self._places(names[0].text)):
            return None
        spans = (replace(first, role="target"), names[0], replace(names[1], role="onto"))
        return Clause(clause.text, (Guess(changer, clause.guesses[0].confidence),), spans)

    def with_its_project(self, clause: Clause) -> list[Clause]:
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
        homes = self._places(name.text)
        homes = [home for home in homes if not is_announced or fit(home.label, name.text) >= Fit.WORDS]
        if not (homes or is_announced or len(steps) > 1):
            return [clause]  # one step is likelier meant for a task whose name was mistaken
        parent = replace(name, role="parent", quoted=not homes)
        if homes:
            return [with_spans(clause, [name], [parent])]
        first = (steps[0].start or 0) if steps else len(clause.text)
        own = [span for span in clause.spans if span.role in DETAILS and (span.start or 0) < first]
        own = own if (name.start or 0) < first else []
        spans = (replace(name, role="title", quoted=True, start=None), *own, Span(WHICH_LIST, "", "tasks"))
        project = replace(clause, spans=spans, left_over=())
        return [project, with_spans(clause, [name, *own], [parent])] if steps else [project]

    def about_its_project(self, clause: Clause, *, changing: bool) -> Clause:
        """A request that points at nothing else is about the project that it names, and not about its steps."""
        named = [span for span in clause.spans if span.role in ("tag", "parent")]
        if len(named) != 1 or has_role(clause, "target") or (len(clause.spans) > 1) != changing:
            return clause
        is_about_steps = references.list_pointer(rest := unmarked(clause)) == "steps" or "list" in rest.split()
        homes = [] if is_about_steps or syntax.object_pronouns(rest[: named[0].start]) else self._places(named[0].text)
        if len(homes) != 1 or homes[0].kind == LIST or not self._is_a_project(homes[0], named[0].text):
            return clause
        return with_spans(clause, named, [replace(named[0], role="target", text=homes[0].label, quoted=True)])

    def for_its_place(self, clause: Clause) -> Clause:
        """Things that are wanted "at the office" go on the list that is named after that place."""
        found = titles_of(clause)
        place = syntax.closing_place(unmarked(clause, end_of(found[-1])).rstrip()) if found else ""
        name = "" if has_role(clause, "tag", "parent") else self._list_for(place)
        if not (name and all(is_a_thing(title.text, Similarity(self.context.models.encoder())) for title in found)):
            return clause
        left_over = tuple(one for one in clause.left_over if place not in one and one not in place)
        return replace(with_spans(clause, [], [Span("tag", name, start=len(clause.text))]), left_over=left_over)

    def as_asked(self, clause: Clause) -> Clause:
        """A question that names no list may be about the shopping ("what do we need?"), or about what is pressing."""
        for day in [span for span in clause.spans if span.role == "when" and not has_role(clause, "tag", "parent")]:
            if fit(day.text, self._list_for(day.text)) == Fit.EXACT and self._is_free(day):  # a list called "Easter"
                return with_spans(clause, [day], [replace(day, role="tag")])
        tags = [span for span in clause.spans if span.role == "tag"]
        if any(span.role not in ("tag", "status") for span in clause.spans) or len(clause.text.split()) < 4:
            return clause
        if any(self._places(tag.text) for tag in tags):
            return clause
        kind = kind_of_question(clause.text, Similarity(self.context.models.encoder()))
        if kind == "neglected" and not clause.spans and SUGGEST in self.context.tools:
            return replace(clause, guesses=(Guess(SUGGEST, max(SURE, clause.guesses[0].confidence)),))
        is_named = any(references.list_pointer(f"the {clause.text[end_of(tag) :].strip()}") == "list" for tag in tags)
        name = (self._list_for(syntax.closing_place(clause.text)) if kind == SHOPPING else "") or SHOPPING
        if kind != SHOPPING or is_named or not self._places(name):
            return clause
        return with_spans(clause, tags, [Span("tag", name, start=len(clause.text))])

    def with_whole_lists(self, report: Clause, completer: str) -> list[Clause]:
        """In a report, "all the shopping" ticks off that list, in a clause of its own."""
        wholes = []
        for target in [span for span in report.spans if span.role == "target" and not has_role(report, "proviso")]:
            said = [references.read_target(words) for words in (target.text, deeds.object_of(target.text))]
            name = next((one.text for one in said if one.every), "")
            if name and [home.kind for home in self._places(name)] == [LIST] and not syntax.is_negated(report.text):
                spared = [span for span in report.spans if span.role == "except"]
                spans = (replace(target, text="everything"), replace(target, role="tag", text=name), *spared)
                wholes.append(Clause(report.text, (Guess(completer, report.guesses[0].confidence),), spans))
                report = with_spans(report, [target, *spared], [])
        if not (wholes and has_role(report, "target")):
            return wholes or [report]
        return [replace(report, text=report.text[: max(map(end_of, report.spans))]), *wholes]

    def as_shopping(self, clause: Clause) -> Clause:
        """Groceries go on the shopping list if they have run out, or if there are several and no list is in hand."""
        found, rest = titles_of(clause), unmarked(clause)
        if not found or has_role(clause, "tag", "parent") or references.list_pointer(rest) not in (None, "also"):
            return clause
        if len(found) == 1 and (
            len(clause.spans) > 1 or deeds.opens_with_a_verb(found[0].text) or "to" in rest.split()
        ):
            return clause
        similarity = Similarity(self.context.models.encoder())
        votes = [is_a_grocery(title.text, similarity) for title in found[:MOST_VOTES]]
        if 3 * sum(votes) < 2 * len(votes):  # one in three may be too rare to be recognised
            return clause
        follows_a_deed = any(one.at and not is_a_thing(one.label, similarity) for one in self.dialogue.focus.mentioned)
        needs_a_reason = len(found) == 1 or (not follows_a_deed and any(one.kind == LIST for one in self._places("")))
        if needs_a_reason and kind_of_request("additions", " ".join(rest.split()), similarity) != "run_out":
            return clause
        return replace(clause, spans=(*clause.spans, Span("tag", SHOPPING, start=len(clause.text))))

    def _is_free(self, day: Span) -> bool:
        when = parse(day, self.context.present).when
        return not (when and when.date and self.context.records.tasks.due(when.date, when.end_date or when.date, 1))

    def _list_for(self, place: str, *, anywhere: bool = False) -> str:
        """The one list in use whose name begins with the place's first word, or failing that has it `anywhere`."""
        first = stems_of(place)[:1]
        tags = {tag for task in self.context.records.tasks.open_with(first, MOST_VOTES) for tag in task.tags}
        meant = [tag for tag in tags if stems_of(tag)[:1] == first]
        meant = meant or [tag for tag in tags if anywhere and first[0] in stems_of(tag) and not self._places(place)]
        return meant[0] if len(meant) == 1 else ""

    def _places(self, name: str) -> list[Item]:
        lookup = Lookup(slot=self.adder.slot_for("parent") or "", reference=Reference(text=name))
        return self.adder.find(lookup, Draft(job=self.adder.name), self.dialogue.focus, self.context).items

    def _is_a_project(self, task: Item, name: str) -> bool:
        return fit(name, task.label) == Fit.EXACT or bool(self.context.records.tasks.progress([int(task.id)]))
