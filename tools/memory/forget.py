"""The memory.forget tool."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Preview, Tool
from gofer.dates.formatting import spell
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import ToolError
from gofer.fields import Listed, Text
from gofer.memory import forgetting, replies
from gofer.memory.guesses import guesses
from gofer.memory.search import NEAR_THE_BEST, search
from gofer.memory.storage import MEMORY
from gofer.memory.terms import content_words
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present
from gofer.schemas import Change, Memory
from tools.memory.log_entries import DEED, entries_meant, names_an_entry
from tools.memory.store import say
from tools.tasks.trash import DeleteTask

MOST_MATCHES, MOST_SHOWN = 100, 20


class MemorySelection(Input):
    query: Annotated[
        Text | None,
        Field(description='what the memories are about, or "everything"'),
        Slot("target", say("ask_forget"), "title", fits=lambda _: True),
    ] = None
    ids: Listed[int] = []


class Forgotten(BaseModel):
    ids: list[int]


class Forget(Tool[MemorySelection, Forgotten]):
    """Erase something from Gofer's memory for good, with every copy of it in the history."""

    name = "memory.forget"
    purpose = say("purpose_forget")
    input = MemorySelection
    output = Forgotten
    category = "delete"
    risk = "high"
    final = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        if picked := with_role(entities, "replaces"):
            draft.put("ids", [int(one.text) for one in picked])
        elif parts := with_role(entities, "target", "fact", "query", "person", "relation"):
            draft.clear("ids")
            draft.put("query", " ".join(part.text for part in parts))
            name = parts[0].reference
            if names_an_entry(said := draft.values["query"]):
                draft.lookups.append(Lookup(slot="ids", reference=Reference(text=said)))
                return
            if name and not (name.by_name or name.everything):
                draft.lookups += [Lookup(slot="ids", reference=part.reference) for part in parts if part.reference]
            if with_role(entities, "deed") and len(parts) == 1 and name and name.by_name:
                draft.lookups.append(Lookup(slot="", reference=name, probe=True))

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """ "Forget about the passport" drops the task of that name, unless Gofer was told a fact about it."""
        tasks = [Lookup(slot="task_ids", reference=lookup.reference) for lookup in draft.lookups if lookup.probe]
        return [draft, Draft(job=DeleteTask.name, confidence=draft.confidence, lookups=tasks)] if tasks else [draft]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """ "Forget 2" and "forget that" are about the notes on show. If none are, the words are searched for."""
        reference = lookup.reference
        is_log_shown = all(one.kind == DEED for one in focus.mentioned) and any(
            one.kind == MEMORY and one not in focus.listed.values() for one in focus.group
        )
        if reference.by_name or (is_log_shown and (reference.pronoun or reference.positions)):
            entries = entries_meant(reference.text, focus, context)
            is_all = not entries or "entries" in reference.text.lower()
            return Found(items=[_dated(one, context) for one in entries[:MOST_MATCHES]], together=is_all)
        shown = focus.mentioned if reference.pronoun else focus.group if reference.plural else focus.listed.values()
        if not (notes := {item.id: item for item in shown if item.kind == MEMORY}):
            return Found(together=True)
        ids = focus.follow(reference, MEMORY).ids
        if not ids or not notes.keys() >= set(ids):
            return Found(excuse=say("no_such_note"))
        return Found(items=[notes[number] for number in ids], together=True)

    def would_find(self, draft: Draft, context: Context) -> bool:
        return any(not memory.entry for memory in _matching_memories(draft.values["query"], context))

    def proceed(self, draft: Draft) -> Need | Act:
        named = draft.values.get("query") or draft.values.get("ids")
        return super().proceed(draft) if named else Need("query", say("ask_forget"))

    def finalise(self, args: MemorySelection, context: Context) -> MemorySelection:
        """Resolves the query to ids, so that a memory stored while the approval waits is not forgotten too."""
        found = (
            context.records.memories.current(args.ids) if args.ids else _matching_memories(args.query or "", context)
        )
        if args.query and not (found or args.ids):
            found = guesses(args.query, search(args.query, context), context)[:1]
        if not found or not (args.ids or args.query):
            raise ToolError(say("nothing_to_forget"), "not_found", resource_type=MEMORY)
        return MemorySelection(ids=[memory.id for memory in found])

    def preview(self, args: MemorySelection, context: Context) -> Preview:
        shown, count = context.records.memories.current(args.ids[:MOST_SHOWN]), len(args.ids)
        lines = [say("preview_forget", count=count), *(f"• {replies.sentence(memory, context)}" for memory in shown)]
        lines += [say("and_more", count=count - MOST_SHOWN)] if count > MOST_SHOWN else []
        return Preview("\n".join(lines), things=count, precious=True)

    def run(self, args: MemorySelection, context: Context) -> Done[Forgotten]:
        forgetting.begin(context.records.memories.current(args.ids), context)
        changes = [Change(entity_type=MEMORY, entity_id=str(key), before={"id": key}, after=None) for key in args.ids]
        return Done(Forgotten(ids=args.ids), changes)

    def holds(self, args: MemorySelection, output: Forgotten, context: Context) -> bool:
        return not context.records.memories.current(output.ids)

    def report(self, args: MemorySelection, output: Forgotten, context: Context) -> str:
        return say("forgot", count=len(output.ids))


def _dated(entry: Memory, context: Context) -> Item:
    day = spell(entry.done_on, None, context.now.date()) if entry.done_on else ""
    return replies.item(entry).model_copy(update={"detail": day})


def _matching_memories(query: str, context: Context) -> Sequence[Memory]:
    reference, memories, workspace = references.read(query), context.records.memories, context.workspace or ""
    if reference.everything or query.casefold() in ("me", "myself"):
        return memories.page(workspace, None, None, None)
    if reference.pronoun:
        return memories.page(workspace, None, None, 1)
    found = search(query, context, MOST_MATCHES)
    bar = max([context.settings.statement_threshold, *(one.relevance - NEAR_THE_BEST for one in found)])
    found = [one for one in found if one.relevance and one.relevance >= bar]
    # Beside a note, one of Gofer's own episodes needs the very words: "parked" is not about a parking ticket.
    words = set() if all(one.entry for one in found) else set(context.parser.question(query).subjects)
    return [one for one in found if not one.entry or words <= set(content_words(one.content))]
