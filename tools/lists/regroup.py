"""The lists.regroup tool, which splits an item into several or joins several into one."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import Field

from gofer.actions.tool import Context, Done, Input, Preview, change, roll_back
from gofer.catalogue import series
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import ToolError
from gofer.fields import Line, Listed
from gofer.matching import plain_words
from gofer.nlu.grammars.numbers import SMALL_NUMBERS
from gofer.nlu.grammars.syntax import conjuncts, list_items
from gofer.schemas import AuditEntry, Task
from gofer.store.tasks import Selection
from tools.lists.grouping import joined, parts_of, regrouped, telling_words
from tools.lists.show import say
from tools.tasks.add import AddTask
from tools.tasks.base import ChangedTasks, TaskTool, existing
from tools.tasks.fields import EDITABLE, TaskIds
from tools.tasks.lists import LOOKED_AT
from tools.tasks.replies import KIND, bullets, item

MOST_JOINED = 3
"""Of more items than this, the user must say which belong together."""
DETAILS = [name for name in EDITABLE if name != "title"]


class Regrouping(Input):
    task_ids: Annotated[TaskIds, Slot("target", say("ask_regroup"), "which", finds=True)]
    titles: Annotated[
        Listed[Line],
        Field(max_length=LOOKED_AT, description="the items to put in their place. Left out, they are joined"),
        Slot("title", say("ask_apart"), "title", read=lambda *_: None),
    ] = []


class Regroup(TaskTool[Regrouping]):
    """Split a task into several, or join several into one. They keep their list, date and parent."""

    name = "lists.regroup"
    purpose = say("purpose_regroup")
    verb = "regroup"
    input = Regrouping
    category = "update"
    extra_roles = ("grouping",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        if "titles" in draft.problems and _is_apart(draft):  # the answer lists the items
            said = ", ".join(one.text for one in with_role(entities, "title"))
            parts = [said[part] for part in list_items(said)]
            titles = [Entity(role="title", text=part) for part in (parts if len(parts) > 1 else conjuncts(said))]
            entities = [*with_role(entities, "grouping"), *titles]
        super().fill(draft, entities, present)
        draft.problems.clear()
        draft.clear("task_ids")
        draft.lookups.append(Lookup(slot="task_ids", reference=Reference()))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """The tasks that hold the titles which the user spelled out, or else those just added."""
        if lookup.reference.text:
            return super().find(lookup, draft, focus, context)
        shown = focus.group if all(one in focus.group for one in focus.mentioned) else focus.mentioned
        stored = context.records.tasks
        tasks = stored.among([int(one.id) for one in shown if one.kind == KIND and focus.mentioned])
        if not (tasks := [task for task in tasks if task.is_open]):
            return Found(excuse=say("nothing_to_regroup"))
        if spelled := _spelled(draft):
            recent = stored.select(Selection(status="pending"), "newest", LOOKED_AT)[::-1]
            beside = [one for one in recent if (one.tags, one.parent_id) == (tasks[-1].tags, tasks[-1].parent_id)]
            for some in (tasks, beside):
                if found := regrouped([task.title for task in some], spelled, apart=_is_apart(draft)):
                    tasks = [some[at] for at in found[0]]
                    break
        return Found(items=[item(task, context.now) for task in tasks], together=True)

    def proceed(self, draft: Draft) -> Need | Act:
        if not (draft.heard and (ids := draft.values.get("task_ids"))):
            return super().proceed(draft)
        if found := _outcome([draft.labels[str(one)] for one in ids], draft):
            return Act(self.name, {"task_ids": [ids[at] for at in found[0]], "titles": found[1]})
        draft.problems["titles"] = ""
        return Need("titles", say("ask_apart" if _is_apart(draft) else "ask_together"))

    def finalise(self, args: Regrouping, context: Context) -> Regrouping:
        tasks = existing(args.task_ids, context)
        added = context.records.ledger.change_at(tasks[0].created_at, AddTask.name, KIND, tasks[0].id)
        titles = args.titles or [joined([task.title for task in tasks], added.intent if added else "")]
        if [title.casefold() for title in titles] == [task.title.casefold() for task in tasks]:
            raise ToolError(say("grouped_so", count=len(tasks), items=_quoted(tasks)), "conflict")
        return Regrouping(task_ids=[task.id for task in tasks], titles=titles)

    def preview(self, args: Regrouping, context: Context) -> Preview:
        """It is one change, unless a word or a detail of some task would be lost."""
        old = existing(args.task_ids, context)
        new, gone = _regrouped(old, args.titles, context)
        said = set(telling_words(" ".join(args.titles)))
        lost = [task for task in gone if not any(_details(task).items() <= _details(one).items() for one in new)]
        lost += [task for task in old if not said.issuperset(telling_words(task.title))]
        summary = say("preview_regroup", old=bullets(old, context.now), new=bullets(new, context.now))
        return Preview(summary, things=len(old) if lost else 1)

    def run(self, args: Regrouping, context: Context) -> Done[ChangedTasks]:
        stored, old, changes = context.records.tasks, existing(args.task_ids, context), []
        new, gone = _regrouped(old, args.titles, context)
        for task in [*new, *gone]:
            task.id = task.id or stored.next_id()
            if (before := stored.get(task.id)) != task:
                stored.put(task)
                changes.append(change(KIND, task.id, before, task))
        return Done(ChangedTasks(tasks=new, before=old), changes)

    def report(self, args: Regrouping, output: ChangedTasks, context: Context) -> str:
        tasks = output.tasks
        return say("regrouped", count=len(tasks), title=tasks[0].title, tasks=bullets(tasks, context.now))

    def undo(self, entry: AuditEntry, context: Context) -> str:
        if context.records.tasks.progress([int(one.entity_id) for one in entry.changes if not one.before]):
            raise ToolError(say("regrouped_has_steps"), "conflict")
        roll_back(entry.changes, context.records.tasks, "title")
        before = ChangedTasks.model_validate(entry.output).before
        return say("undid_regroup", count=len(before), items=_quoted(before))


def _quoted(tasks: Sequence[Task]) -> str:
    return series([f"'{task.title}'" for task in tasks])


def _is_apart(draft: Draft) -> bool:
    return any(one.value == "apart" for one in with_role(draft.heard, "grouping"))


def _spelled(draft: Draft) -> list[str]:
    titles = [one.text for one in with_role(draft.heard, "title")]
    return titles if _is_apart(draft) or len(titles) < 2 else [" and ".join(titles)]


def _count(draft: Draft) -> int | None:
    """The number in "those are three things"."""
    words = plain_words(" ".join(one.text for one in with_role(draft.heard, "grouping")))
    numbers = (int(word) if word.isdecimal() and len(word) < 3 else SMALL_NUMBERS.get(word, 0) for word in words)
    return next((number for number in numbers if number > 1), None)


def _outcome(held: list[str], draft: Draft) -> tuple[list[int], list[str]] | None:
    """Which of the titles go, and those that take their place. None if the user must be asked."""
    every, spelled, count = list(range(len(held))), _spelled(draft), _count(draft)
    if not _is_apart(draft) and not spelled:
        return (every, []) if len(held) <= MOST_JOINED else None
    found = regrouped(held, spelled, apart=_is_apart(draft)) if spelled else None
    if found and (len(found[1]) > 1 or not _is_apart(draft)):
        return found
    if found:  # "split salt and pepper" names the item, and not its parts
        return (found[0], parts) if (parts := parts_of(found[1][0], count)) else None
    if spelled:  # in other words than before
        said = set(telling_words(" ".join(spelled)))
        meant = [at for at in every if said.issuperset(telling_words(held[at]))]
        return (meant, spelled) if meant else None
    if count == len(held):
        return every, held
    among = every if len(held) == 1 else [at for at in every if len(conjuncts(held[at])) > 1]
    parts = parts_of(held[among[0]], count if len(held) == 1 else None) if len(among) == 1 else []
    return (among, parts) if parts else None


def _details(task: Task) -> dict[str, Any]:
    return {name: value for name in DETAILS if (value := getattr(task, name)) != Task.model_fields[name].default}


def _regrouped(old: Sequence[Task], titles: Sequence[str], context: Context) -> tuple[list[Task], list[Task]]:
    """The tasks with these titles, a new one with the id 0, and the tasks that go to the trash."""
    new: list[Task] = []
    for title in titles:
        words = set(telling_words(title))
        sources = [task for task in old if words.intersection(telling_words(task.title))] or list(old[:1])
        free = [task for task in sources if all(task.id != one.id for one in new)]
        details = {name: value for task in sources[::-1] for name, value in _details(task).items()}
        own = free[0] if free else sources[0].model_copy(update={"id": 0, "created_at": context.now})
        new.append(own.model_copy(update=(details if len(titles) == 1 else {}) | {"title": title}))
    gone = [task for task in old if all(task.id != one.id for one in new)]
    if parents := context.records.tasks.progress([task.id for task in gone]):
        raise ToolError(say("joined_has_steps", title=next(one.title for one in gone if one.id in parents)), "conflict")
    return new, [task.model_copy(update={"deleted_at": context.now}) for task in gone]
