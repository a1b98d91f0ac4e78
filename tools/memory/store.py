"""The memory.store tool."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from gofer.actions.tool import Context, Done, Input, Preview, Tool
from gofer.catalogue import Catalogue
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Text
from gofer.memory import contacts, replies, storage
from gofer.memory.replacement import replaces
from gofer.memory.similarity import WordSimilarity
from gofer.nlu.grammars import statements, syntax
from gofer.nlu.grammars.dates import Present
from gofer.schemas import AuditEntry, Memory, MemoryType, Offer
from tools.people.search import people_named_in
from tools.tasks.complete import CompleteTask
from tools.tasks.reports import reported

say = Catalogue(__file__)

Workspace = SkipJsonSchema[Annotated[str, Field(max_length=200)] | None]
"""The turn's workspace, saved in the final arguments because an approval decision has none."""


def pinned(workspace: str | None, context: Context) -> str:
    return (context.workspace or "") if workspace is None else workspace


class NewMemory(Input):
    content: Annotated[Text, Slot("fact", say("ask_content"), "message", fits=lambda _: True, about="a fact")]
    type: Annotated[MemoryType | None, Field(description="left out, it is told from the words")] = None
    salience: Annotated[float, Field(ge=0, le=1)] | None = None
    replaces: Annotated[SkipJsonSchema[int | None], Slot("replaces")] = None
    """The id of a fact that it takes the place of, even if their words do not show that."""
    workspace: Workspace = None


class Stored(Memory):
    replaced: list[int] = []


class Store(Tool[NewMemory, Stored]):
    """Remember a fact about the user or their world, a preference, or something that happened. Not for things to do."""

    name = "memory.store"
    purpose = say("purpose_store")
    example = say("example_store")
    verb = "remember"
    nouns = ("note",)
    input = NewMemory
    editable = ("content",)
    output = Stored
    category = "create"
    reversible = keeps_facts = keeps_whole = repeats_to_correct = True

    def offer_for(self, words: str) -> Offer | None:
        about_the_user = syntax.is_first_person(words) and statements.parse(words).subject
        return Offer(question=say("offer_note"), job=self.name, values={"content": words}) if about_the_user else None

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        earlier, parts = draft.values.get("content"), with_role(entities, "fact")
        super().fill(draft, entities, present)
        if parts and earlier and not statements.parse(parts[-1].text).subject:  # "no, I meant 4471"
            old = statements.parse(earlier)
            if old.subject and old.value in earlier:
                draft.put("content", statements.with_value(earlier, old, parts[-1].text))
        if earlier and draft.values.get("content"):
            new, old = statements.parse(draft.values["content"]), statements.parse(earlier)
            if new.topic == old.topic and replaces(new, old, WordSimilarity(None)):
                draft.replaces = None  # it takes the old one's place by itself, and an undo brings that back

    def finalise(self, args: NewMemory, context: Context) -> NewMemory:
        context.models.encoder()  # now, before the transaction begins
        workspace = pinned(args.workspace, context)
        content = args.content if args.type == "episodic" else statements.with_dates(args.content, context.present)
        kind = args.type or storage.kind_of(statements.parse(content))
        return args.model_copy(update={"content": content, "type": kind, "workspace": workspace})

    def preview(self, args: NewMemory, context: Context) -> Preview:
        return Preview(say("preview_store", content=args.content))

    def run(self, args: NewMemory, context: Context) -> Done[Stored]:
        assert args.type, "finalise() has settled it"
        context = replace(context, workspace=args.workspace)
        done = (None, None) if args.type == "episodic" else _when_done(args.content, context)
        memory, replaced = storage.keep(
            args.content, args.type, context, salience=args.salience, done=done, replaces=args.replaces
        )
        reassigned = [] if args.type == "episodic" else contacts.reassign_relation(args.content, context)
        gone = [old for old in replaced if not args.content.startswith(f"{old.content}, ")]  # and not added to
        ids = [old.id for old in gone if not storage.repeats(memory, old, context)]
        stored = Stored(**memory.model_dump(), replaced=ids)
        return Done(stored, storage.changes_of(memory, replaced) + reassigned)

    def holds(self, args: NewMemory, output: Stored, context: Context) -> bool:
        return context.records.memories.standing(output.id) is not None

    def shows(self, args: NewMemory, output: Stored, context: Context) -> Shown:
        """A fact that reports doing a task which is due also completes that."""
        done = reported(output.content, context, output.done_on) if output.done_on else []
        ticking = [
            Draft(job=CompleteTask.name, values={"task_ids": [one.id], "done_on": str(output.done_on)}) for one in done
        ]
        people = people_named_in(output.content, context)
        return Shown(mentioned=[replies.item(output)], people=people, sequels=[ticking] if len(done) == 1 else [])

    def report(self, args: NewMemory, output: Stored, context: Context) -> str:
        if output.type == "episodic":
            return say("stored_episode")
        fact = replies.spoken(output.content, context)
        is_a_sentence = statements.parse(output.content).subject or fact != output.content
        is_plain = len(syntax.sentences(fact)) == 1 and not syntax.opens_with_a_preposition(fact)
        stored = say("stored" if is_a_sentence and is_plain else "stored_note", fact=fact)
        return f"{stored} {say('replaced')}" if output.replaced else stored

    def undo(self, entry: AuditEntry, context: Context) -> str:
        facts = " ".join(replies.sentence(fact, context) for fact in storage.take_back(entry.changes, context))
        return say("undid_restoring", facts=facts) if facts else say("undid")


def _when_done(content: str, context: Context) -> tuple[date | None, time | None]:
    """The day and the time of a fact that reports a deed, unless it names a time that is no exact day."""
    told, today = statements.parse(content), context.now.date()
    day = told.day or (None if told.is_timed else today)
    if not (told.is_deed and day and day <= today):
        return None, None
    return day, context.now.time().replace(microsecond=0) if day == today else None
