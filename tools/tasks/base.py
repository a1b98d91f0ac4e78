"""The base class and helpers of the tools that change tasks."""

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from gofer.actions.tool import Context, In, Tool, change, roll_back
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Act, Need, Shown
from gofer.errors import ToolError
from gofer.schemas import AuditEntry, Change, Risk, Task
from tools.tasks.filters import ExpectedStatus
from tools.tasks.lists import home_of
from tools.tasks.replies import KIND, about, item, say
from tools.tasks.search import find_tasks


class ChangedTasks(BaseModel):
    tasks: list[Task]
    """The tasks after the change."""
    before: list[Task] = []
    next_occurrences: list[Task] = []
    taken_back: list[Task] = []
    """The next occurrences of those that were reopened."""
    steps: list[Task] = []
    """The steps that went along with `tasks`, as they were before."""


class TaskTool(Tool[In, ChangedTasks]):
    output = ChangedTasks
    nouns = ("task", "tasks", "todo", "todos", "reminder", "reminders", "list")
    reversible = True
    risk: Risk = "medium"

    extra_roles: tuple[str, ...] = (WHICH_LIST,)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, _without_echo(entities), present)
        if "task_ids" not in self.slots:
            return
        pointers = with_role(entities, WHICH_LIST)
        is_whole = self.verb == "delete" and any(pointer.value == "list" for pointer in pointers)
        if is_whole and not (draft.lookups or draft.values):
            draft.lookups.append(Lookup(slot="task_ids", reference=Reference()))  # "clear the list"
        for lookup in draft.lookups:
            lookup.narrowed_by = [*lookup.narrowed_by, *(pointers if lookup.slot == "task_ids" else [])]
        if not with_role(entities, "target") and (draft.lookups or "task_ids" in draft.values):  # "but keep the mulch"
            spared = [entity.reference for entity in with_role(entities, "except") if entity.reference]
            draft.lookups += [Lookup(slot="task_ids", reference=reference, removing=True) for reference in spared]

    def proceed(self, draft: Draft) -> Need | Act:
        return super().proceed(with_one_parent(draft, "lists"))

    def wanted(self, draft: Draft) -> ExpectedStatus:
        return "pending"

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return find_tasks(lookup, draft, focus, context, self.slots[lookup.slot].prompt, self.wanted(draft))

    def holds(self, args: In, output: ChangedTasks, context: Context) -> bool:
        written = [*output.tasks, *output.next_occurrences]
        return context.records.tasks.among([task.id for task in written]) == sorted(written, key=lambda task: task.id)

    def shows(self, args: In, output: ChangedTasks, context: Context) -> Shown:
        mentioned = [item(task, context.now) for task in output.tasks]
        return Shown(mentioned=mentioned, within=home_of(output.tasks), added=self.category == "create")

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.tasks, "title")
        output = ChangedTasks.model_validate(entry.output)
        return about(f"undid_{self.name}", output.before or output.tasks, context.now)


def _without_echo(entities: Sequence[Entity]) -> list[Entity]:
    """In "take the glue and the nails and move them", "them" is those two, and nothing more."""
    targets = [(one, one.reference) for one in with_role(entities, "target") if one.reference]
    named = [one for one, reference in targets if reference.by_name]
    echoes = [one for one, reference in targets if reference.plural and len(named) > 1]
    return [one for one in entities if one not in echoes]


def with_one_parent(draft: Draft, lists: str) -> Draft:
    """A copy in which what was found for `parent_id` is one task's id, or has gone to the slot `lists` as a name."""
    if not isinstance(found := draft.values.get("parent_id"), list):
        return draft
    values = {name: value for name, value in draft.values.items() if name != "parent_id"}
    values |= {"parent_id" if isinstance(one, int) else lists: one for one in found}
    if lists == "lists" and isinstance(values.get(lists), str):
        values[lists] = [values[lists], *draft.values.get(lists, [])]
    return draft.model_copy(update={"values": values})


def existing(ids: Sequence[int], context: Context, *, trashed: bool = False) -> list[Task]:
    """Returns the tasks that still exist. Raises ToolError if none does."""
    tasks = [task for task in context.records.tasks.among(ids) if bool(task.deleted_at) == trashed]
    if not tasks:
        raise ToolError(say("not_in_trash" if trashed else "no_such_number", number=ids[0]), "not_found")
    return tasks


def existing_ids(ids: Sequence[int], context: Context, *, trashed: bool = False) -> list[int]:
    """Returns the ids that exist now. Any other id could name a new task by the time the request is approved."""
    return [task.id for task in existing(ids, context, trashed=trashed)]


def rewrite(tasks: Sequence[Task], edit: Callable[[Task], Task], context: Context) -> tuple[ChangedTasks, list[Change]]:
    edited = [edit(task) for task in tasks]
    changed = [(old, new) for old, new in zip(tasks, edited, strict=True) if old != new]
    for _, task in changed:
        context.records.tasks.put(task)
    return ChangedTasks(tasks=edited, before=list(tasks)), [change(KIND, old.id, old, new) for old, new in changed]
