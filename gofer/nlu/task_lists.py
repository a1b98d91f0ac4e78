"""Settles which list or project a request is about, by those that the user has."""

from dataclasses import dataclass, replace
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import NEW_PROJECT, WHICH_LIST, Reference
from gofer.dialogue.focus import LIST, Item
from gofer.dialogue.state import Dialogue
from gofer.matching import Fit, fit, plain_words, words
from gofer.memory.terms import content_words
from gofer.nlu import titles
from gofer.nlu.grammars import deeds, references, syntax
from gofer.nlu.kinds import is_a_grocery, is_a_thing, kind_of_question, kind_of_request
from gofer.nlu.parse import Clause, Guess, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, has_role, parse, part_of, unmarked, with_spans
from gofer.nlu.titles import titles_of
from gofer.store.tasks import stems_of

MOST_VOTES = 20
LIKE_SHOPPING = 0.5
"""The similarity from which a verb says no more than the name of the shopping list does."""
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
        if not lead or lead[-1] == "to":
            return clause  # the "to" of "remind me to walk to work" is the deed's own
        later = [span.start or 0 for span in clause.spans if span.role in DETAILS]
        end = min((start for start in later if start > (found[0].start or 0)), default=len(clause.text))
        whole = replace(found[0], text=clause.text[found[0].start : end].rstrip(" .!,"))
        if end < end_of(found[-1]) or not (parts := syntax.destination(whole.text)):
            return clause
        things, place = (part_of(whole, part) for part in parts)
        if references.list_pointer(" ".join(lead)) == "tasks" and end_of(things) > (found[-1].start or 0):
            return clause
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
            if is_known and not longer and (within := self.dialogue.focus.within) and within.kind != LIST:
                longer = within.label  # a project that has no steps yet
            if fit(name.text, longer) == Fit.WORDS:
                clause = with_spans(clause, [name], [replace(name, text=longer)])
        return clause

    def as_title_words(self, clause: Clause) -> Clause:
        """In "both Acme tasks", a name that is no list's or project's picks tasks by their titles."""
        *others, name = [span for span in clause.spans if span.role in ("target", "tag")] or [Span("", "", start=0)]
        lead, noun = " ".join(words(clause.text[: name.start])[-1:]), plain_words(clause.text[end_of(name) :])[:1]
        is_all = references.read_target(f"{lead} _").every and all(words(one.text) == (lead,) for one in others)
        homes = self._places(name.text) if is_all and noun and references.is_bare_noun(noun[0]) else []
        is_a_word = homes[1:] and not any(one.kind == LIST or self._is_a_project(one, name.text) for one in homes)
        target = replace(name, role="target", text=f"all {name.text}")
        return with_spans(clause, [*others, name], [target]) if is_a_word else clause

    def onto_the_list_in_hand(self, clause: Clause) -> Clause:
        """After a list was spoken of, "to it" is that list, and not its last item, unless that item has a date."""
        focus, last = self.dialogue.focus, self.dialogue.last
        pronouns = [span for span in clause.spans if span.role == "parent" and references.is_that_list(span.text)]
        if not (pronouns and focus.within_at and focus.within and focus.within.kind == LIST):
            return clause
        is_dated = last and focus.mentioned_in_turn == last.turn_number and any(one.at for one in focus.mentioned)
        pointer = references.list_pointer(f"{unmarked(clause, 0, pronouns[0].start)}it")
        if is_dated or pointer != "list" or not focus.within.id:
            return clause
        sure = Guess(self.adder.name, max(SURE, clause.guesses[0].confidence))
        return replace(with_spans(clause, pronouns, [replace(pronouns[0], role="tag")]), guesses=(sure,))

    def with_its_project(self, clause: Clause) -> list[Clause]:
        """A project that is not there yet is added first, with the details that stand before its steps."""
        clause = unnamed = titles.with_its_heading(clause)
        is_announced = references.announces_a_project(unmarked(clause))
        clause = titles.with_its_name(clause)
        named, steps = [span for span in clause.spans if span.role in ("parent", "tag")], titles_of(clause)
        if len(named) != 1 or not (steps or is_announced) or clause.guesses[0].confidence < SURE:
            return [unnamed]
        name, first = named[0], (steps[0].start or 0) if steps else len(clause.text)
        own = [span for span in clause.spans if span.role in DETAILS and (span.start or 0) < first]
        own = own if (name.start or 0) < first else []
        is_a_list = name.role == "tag" and references.list_pointer(unmarked(clause)) != "steps"
        if not references.read(name.text).by_name or (is_a_list and not (is_announced and own)):  # a list has no date
            return [unnamed]
        homes = self._places(name.text)
        homes = [home for home in homes if not is_announced or fit(home.label, name.text) >= Fit.WORDS]
        if not (homes or is_announced or len(steps) > 1):
            return [clause]  # one step is likelier meant for a task whose name was mistaken
        parent = replace(name, role="parent", quoted=not homes)
        if homes:
            return [with_spans(clause, [name], [parent])]
        own = own if steps else [span for span in clause.spans if span is not name]
        spans = (replace(name, role="title", quoted=True, start=None), *own, Span(WHICH_LIST, "", NEW_PROJECT))
        project = replace(clause, spans=spans, left_over=() if steps else clause.left_over)
        return [project, with_spans(clause, [name, *own], [parent])] if steps else [project]

    def as_steps(self, clause: Clause) -> Clause:
        """Right after a project was made, undated tasks are its steps if they are several, or point or count."""
        last, rest = self.dialogue.just_ended, unmarked(clause)
        if not (last and last.draft.values.get("as_project")) or {one.role for one in clause.spans} != {"title"}:
            return clause
        follows = clause.spans[1:] or syntax.object_pronouns(rest) or references.POSITIONS.keys() & plain_words(rest)
        is_meant = follows and references.list_pointer(rest) in (None, "also", "it")
        return with_spans(clause, [], [Span("parent", "it", start=len(clause.text))] if is_meant else [])

    def with_its_new_list(self, clause: Clause) -> Clause:
        """Tasks that are put in a project which is announced, and is not there yet, go on a list of that name."""
        named = [span for span in clause.spans if span.role == "parent"]
        is_new = (
            len(named) == 1 and references.announces_a_project(unmarked(clause)) and not self._places(named[0].text)
        )
        return with_spans(clause, named, [replace(named[0], role="tag")]) if is_new else clause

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

    def as_asked(self, clause: Clause) -> Clause:
        """A question that names no list may be about the shopping ("what do we need?"), or about what is pressing."""
        for day in [span for span in clause.spans if span.role == "when" and not has_role(clause, "tag", "parent")]:
            when = fit(day.text, self._list_for(day.text)) == Fit.EXACT and parse(day, self.context.present).when
            if when and when.date and not self.context.records.tasks.due(when.date, when.end_date or when.date, 1):
                return with_spans(clause, [day], [replace(day, role="tag")])  # a list called "Easter", on a free day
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

    def as_shopping(self, clause: Clause) -> Clause:
        """Groceries go on the shopping list if they have run out, or if no other list is in hand.

        For a single one, "the list" must have been said.
        """
        found, rest = titles_of(clause), unmarked(clause)
        pointer, within = references.list_pointer(rest), self.dialogue.focus.within
        is_unsaid = pointer == "list" and not (within and (within.id or self.dialogue.focus.within_at))
        if not found or has_role(clause, "tag", "parent") or not (is_unsaid or pointer in (None, "also")):
            return clause
        is_a_deed = deeds.opens_with_a_verb(found[0].text) or "to" in rest[: found[0].start].split()
        if len(found) == 1 and (len(clause.spans) > 1 or is_a_deed):
            return clause
        similarity = Similarity(self.context.models.encoder())
        votes = [is_a_grocery(title.text, similarity) for title in found[:MOST_VOTES]]
        if 3 * sum(votes) < 2 * len(votes):  # one in three may be too rare to be recognised
            return clause
        follows_a_deed = any(one.at and not is_a_thing(one.label, similarity) for one in self.dialogue.focus.mentioned)
        needs_a_reason = len(found) == 1 or (not follows_a_deed and any(one.kind == LIST for one in self._places("")))
        is_settled = is_unsaid or not needs_a_reason
        if not is_settled and kind_of_request("additions", " ".join(rest.split()), similarity) != "run_out":
            return clause
        verb = found[0].text.split()[0].lower()
        if found[1:] and is_a_deed and (verb in deeds.LIGHT or similarity.best(verb, [SHOPPING])[0] >= LIKE_SHOPPING):
            clause = titles.without_their_verb(clause)
        return replace(clause, spans=(*clause.spans, Span("tag", SHOPPING, start=len(clause.text))))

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
