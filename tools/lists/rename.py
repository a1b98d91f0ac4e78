"""The lists.rename tool, which also merges two lists."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from gofer.actions.tool import Context, Done, Input, Preview, roll_back
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.errors import ToolError
from gofer.nlu.grammars import references
from gofer.nlu.grammars.references import list_name
from gofer.schemas import AuditEntry, Task
from gofer.store.tasks import Selection, tag_key
from tools.lists.show import say
from tools.tasks import lists
from tools.tasks.base import ChangedTasks, TaskTool, rewrite
from tools.tasks.fields import Tag
from tools.tasks.replies import bullets, item
from tools.tasks.search import MOST_AT_ONCE
from tools.tasks.update import UpdateTask


class Renaming(Input):
    tag: Annotated[Tag, Field(description="the list's present name"), Slot("tag", say("ask_list"))]
    name: Annotated[
        Tag,
        Field(description="its new name. If that list exists, the two are merged"),
        Slot("name", say("ask_name"), "title", fits=lambda _: True, about="the new name"),
    ]


class Renamed(ChangedTasks):
    merged: bool = False


class RenameList(TaskTool[Renaming]):
    """Rename a list or a project, or merge it into another."""

    name = "lists.rename"
    purpose = say("purpose_rename")
    input = Renaming
    editable = ("name",)
    output = Renamed
    category = "update"
    repeats_to_correct = True
    extra_roles = ()

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        """Of two lists the first goes into the second. With none, it is the one last spoken of."""
        entities = [one.model_copy(update={"role": "tag"}) if one.role == "parent" else one for one in entities]
        named = with_role(entities, "tag", "onto", "name")
        if len(named) == 2 and not with_role(named, "name"):
            entities = [named[0].model_copy(update={"role": "tag"}), named[1].model_copy(update={"role": "name"})]
        super().fill(draft, entities, present)
        if with_role(entities, "tag") or not (draft.lookups or "tag" in draft.values):
            draft.lookups = [Lookup(slot="tag", reference=references.read(draft.values.pop("tag", "it")))]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """A list, or else a task with steps."""
        tasks, said = context.records.tasks, lookup.reference.text
        if lookup.reference.pronoun:
            meant = lists.spoken_of("list", focus, tasks, context.now)
            return Found(items=[meant] if meant else [], together=True)
        parent = None if lists.existing_list(said, tasks) else lists.parent_named(said, tasks)
        return Found(items=[item(parent, context.now) if parent else lists.list_item(said)])

    def proceed(self, draft: Draft) -> Need | Act:
        if isinstance(found := draft.values.get("tag"), list):
            draft.clear("tag")
            draft.values |= {"tag": found[0]} if found else {}
        if not (draft.labels and isinstance(parent := draft.values.get("tag"), int)):
            return super().proceed(draft)
        if "name" not in draft.values:
            return Need("name", say("ask_name"))
        return Act(UpdateTask.name, {"task_ids": [parent], "title": draft.values["name"]})

    def finalise(self, args: Renaming, context: Context) -> Renaming:
        tasks = context.records.tasks
        if not (old := lists.existing_list(args.tag, tasks)):
            raise ToolError(say("no_such_list", name=list_name(args.tag)), "not_found")
        new = lists.existing_list(args.name, tasks)
        if not new or new == old:
            new = list_name(args.name)
        if new == old:
            raise ToolError(say("same_name", name=old), "conflict")
        return Renaming(tag=old, name=new)

    def preview(self, args: Renaming, context: Context) -> Preview:
        """A new name changes one thing, the list. A merger mixes the items of two."""
        if not _merges(args, context):
            return Preview(say("preview_rename", old=args.tag, new=args.name))
        tasks = _members(args, context)
        summary = say("preview_merge", old=args.tag, new=args.name, tasks=bullets(tasks, context.now))
        return Preview(summary, things=len(tasks))

    def run(self, args: Renaming, context: Context) -> Done[ChangedTasks]:
        def rename(task: Task) -> Task:
            tags = [args.name if tag_key(tag) == tag_key(args.tag) else tag for tag in task.tags]
            return task.model_copy(update={"tags": list(dict.fromkeys(tags))})

        merged = _merges(args, context)
        output, changes = rewrite(_members(args, context), rename, context)
        return Done(Renamed(tasks=output.tasks, merged=merged), changes)

    def shows(self, args: Renaming, output: ChangedTasks, context: Context) -> Shown:
        return Shown(within=lists.list_item(args.name))

    def report(self, args: Renaming, output: ChangedTasks, context: Context) -> str:
        key = "merged" if isinstance(output, Renamed) and output.merged else "renamed"
        return say(key, old=context.as_typed(args.tag), new=context.as_typed(args.name))

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.tasks, "title")
        return say("undid_rename", old=entry.input["tag"])


def _members(args: Renaming, context: Context) -> list[Task]:
    tasks = context.records.tasks.select(Selection(words=[[tag_key(args.tag)]]), limit=MOST_AT_ONCE + 1)
    if len(tasks) > MOST_AT_ONCE:
        raise ToolError(say("too_long", name=args.tag, limit=MOST_AT_ONCE))
    return tasks


def _merges(args: Renaming, context: Context) -> bool:
    key = tag_key(args.name)
    return key != tag_key(args.tag) and bool(context.records.tasks.select(Selection(words=[[key]]), limit=1))
