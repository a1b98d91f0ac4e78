"""The query_context tool: a person's details, with the events, tasks and memories that mention them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AliasChoices, BaseModel, Field

from gofer.actions.tool import Context, Done, Tool
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Line
from gofer.memory import replies
from gofer.memory.search import facts_about
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.dates import Present
from gofer.nlu.grammars.values import STREET
from gofer.schemas import Event, Person, Recollection, Task
from gofer.store.tasks import Selection, stems_of
from tools.calendar.fields import fill_time_range
from tools.calendar.occurrences import is_over
from tools.calendar.query import TimeRange
from tools.calendar.repository import EventRepository
from tools.calendar.selector import SOON, events_with, texts_naming
from tools.day import agenda
from tools.day.agenda import MOST, Sections, say
from tools.people.search import (
    PersonIds,
    contacts_meant,
    describe,
    find_person,
    looks_like_someone,
    people_called,
    person_item,
    spoken,
    stranger_in,
    words_for,
)

MOST_READ = 100
"""Of the tasks that hold a name, the newest."""


def _detail_called(entity: Entity, present: Present) -> str | None:
    return next(iter(references.contact_details(entity.text)), None)


class PersonQuery(TimeRange):
    entity: Annotated[
        Line | None,
        Field(validation_alias=AliasChoices("entity", "person", "name"), description="left out, everyone is listed"),
        Slot("person", fits=looks_like_someone),
    ] = None
    person_ids: Annotated[PersonIds, Field(description="which of several people with that name")] = []
    detail: Annotated[
        Literal["email", "phone", "address"] | None,
        Field(description="tells only this"),
        Slot("field", read=_detail_called),
    ] = None
    type: Annotated[str, Field(pattern="^person$")] = "person"


class PersonSummary(BaseModel):
    people: list[Person]
    events: list[Event] = []
    tasks: list[Task] = []
    memories: list[Recollection] = []
    totals: dict[str, int] = {"events": 0, "tasks": 0}
    warnings: list[str] = []

    @property
    def sections(self) -> Sections:
        return {"events": self.events, "tasks": self.tasks}


class QueryContext(Tool[PersonQuery, PersonSummary]):
    """Tell a person's details, and the user's events and tasks with them. With no person, list the contacts."""

    name = "query_context"
    purpose = say("purpose_context")
    input = PersonQuery
    output = PersonSummary
    category = "query"
    reads_only = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        fill_time_range(draft, entities, present)
        for relation in with_role(entities, "relation"):
            draft.values.setdefault("entity", f"my {relation.text.removeprefix('my ')}")
        if with_role(entities, "person", "relation") and (name := draft.values.get("entity")):
            draft.clear("person_ids")
            draft.lookups.append(Lookup(slot="person_ids", reference=references.read(name)))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        found = find_person(lookup, focus, context)
        if found.excuse and (stranger := stranger_in(focus, context)):
            draft.values["entity"] = stranger
            return Found(together=True)
        return found

    def finalise(self, args: PersonQuery, context: Context) -> PersonQuery:
        chosen = context.records.people.among(args.person_ids)
        return args.model_copy(update={"entity": chosen[0].name}) if chosen else args

    def run(self, args: PersonQuery, context: Context) -> Done[PersonSummary]:
        people, name = context.records.people.all(), args.entity
        if not name:
            return Done(PersonSummary(people=people))
        meant = contacts_meant(name, args.person_ids, context)
        facts = facts_about(name, known := people_called(name, people), context)
        if known and (first := known[0].name.split()[0]) != name and people_called(first, people) == known:
            by_first = [one for one in facts_about(first, known, context) if first in syntax.noun_phrases(one.content)]
            facts = list({one.id: one for one in [*facts, *by_first]}.values())
        if args.detail and meant:  # a note may have what the contact lacks, such as a street address
            notes = [one for one in facts if _gives(args.detail, one.content, context)]
            is_known = args.detail == "phone" and all(one.phone for one in meant)
            return Done(PersonSummary(people=meant, memories=[] if is_known else notes))
        repository = EventRepository(context)
        events = events_with([name], repository.between(*args.bounds(context, SOON)), people)
        events = [event for event in events if args.start or not is_over(event, context.now)]
        called = [stem for word in words_for(name, people) for stem in stems_of(word)]
        pending = context.records.tasks.select(Selection(status="pending", words=[called]), "newest", MOST_READ)[::-1]
        texts = [f"{task.title} {task.description or ''}" for task in pending]
        naming = texts_naming(name, texts, people)
        tasks = [task for task, text in zip(pending, texts, strict=True) if text in naming]
        shown = {"events": events[:MOST], "tasks": tasks[:MOST], "totals": {"events": len(events), "tasks": len(tasks)}}
        return Done(PersonSummary(people=meant, **shown, memories=facts, warnings=repository.warnings))

    def report(self, args: PersonQuery, output: PersonSummary, context: Context) -> str:
        known = [describe(person) for person in output.people]
        if not args.entity:
            return "\n".join([say("contacts" if known else "nobody_yet"), *(f"• {person}" for person in known)])
        if args.detail and output.people:
            detail = "phone" if args.detail == "phone" else "email"
            told = [_one_detail(one, detail) for one in output.people if getattr(one, detail) or not output.memories]
            return " ".join([*told, *(replies.sentence(fact, context) for fact in output.memories)])
        lines = agenda.numbered_lines(output.sections, output.totals, context.now)
        known += [replies.sentence(fact, context) for fact in output.memories]
        if not known:
            known = [say("not_saved" if lines else "stranger", name=spoken(args.entity))]
        elif not lines and args.start:
            lines = [say("nothing_shared")]
        return "\n".join([*known, *lines, *output.warnings])

    def shows(self, args: PersonQuery, output: PersonSummary, context: Context) -> Shown:
        items = agenda.listed_items(output.sections, context.now)
        people = [person_item(person) for person in output.people if args.entity]
        return Shown(people=people or None, listed=dict(enumerate(items, 1)) if items else None)


def _gives(detail: str, note: str, context: Context) -> bool:
    is_a_home = detail == "address" and (STREET.search(note) or context.parser.statement(note).aspect == "home")
    return bool(is_a_home) or detail in references.contact_details(note)


def _one_detail(person: Person, detail: str) -> str:
    value = getattr(person, detail)
    return say(f"{detail}_is" if value else f"no_{detail}", name=person.name, value=value)
