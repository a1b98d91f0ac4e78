"""The tools that move a task to the trash, restore it, and empty the trash."""

from datetime import datetime, timedelta
from typing import Annotated

from gofer.actions.tool import Context, Done, Input, Preview, change
from gofer.dates.when import When
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Act, Need, Shown
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.schemas import Task
from gofer.store.bulk import batches
from gofer.store.tasks import Selection
from tools.tasks import cadence, steps
from tools.tasks.base import ChangedTasks, TaskTool, existing, existing_ids, rewrite
from tools.tasks.fields import FILTERS, Number, TaskIds, which_task
from tools.tasks.filters import ExpectedStatus
from tools.tasks.replies import KIND, about, bullets, item, say


class Deletion(Input):
    task_ids: Annotated[TaskIds, which_task("ask_delete", (*FILTERS, "was"))]


class DeleteTask(TaskTool[Deletion]):
    """Move a task to the trash, with its open steps."""

    name = "delete_task"
    purpose = say("purpose_delete")
    example = say("example_delete")
    verb = "delete"
    input = Deletion
    category = "delete"
    extra_roles = (*TaskTool.extra_roles, "except")

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """With days named, those occurrences are meant and not the series. So too if the task is only guessed at."""
        found, times = super().find(lookup, draft, focus, context), with_role(lookup.narrowed_by, "when", "was")
        when = next((one.when for one in times if one.when and not one.when.onwards), When())
        last = when.end_date or when.date
        if not (last and last >= context.now.date() and lookup.reference.by_name and len(draft.lookups) == 1):
            return found
        any_day = lookup.model_copy(update={"narrowed_by": [one for one in lookup.narrowed_by if one not in times]})
        named = found.items or super().find(any_day, draft, focus, context).items
        tasks = context.records.tasks.among([int(one.id) for one in named or filter(None, [found.guess])])
        is_once = any(one.value == "one" for one in with_role(draft.heard, "scope"))
        if len(tasks) != 1 or not (cadence.is_frequent(tasks[0]) or (is_once and tasks[0].recurrence)):
            return found
        days = item(tasks[0], context.now).model_copy(update={"id": f"{tasks[0].id}@{when.date or last}/{last}"})
        if found.offer and not named:
            found.offer.values["task_ids"] = [days.id]
            return found
        return Found(items=[days])

    def proceed(self, draft: Draft) -> Need | Act:
        ids = draft.values.get("task_ids")  # a program may give one id alone
        number, _, period = str(ids[0] if ids and isinstance(ids, list) else "").partition("@")
        if not period:
            return super().proceed(draft)
        first, last = map(datetime.fromisoformat, period.split("/"))
        days = {"start": first.isoformat(), "until": (last + timedelta(days=1)).isoformat()}
        return Act("reminders.pause", {"task_ids": [int(number)], **days})

    def finalise(self, args: Deletion, context: Context) -> Deletion:
        return Deletion(task_ids=existing_ids(args.task_ids, context))

    def preview(self, args: Deletion, context: Context) -> Preview:
        tasks = existing(args.task_ids, context)
        along = steps.open_steps(tasks, context.records.tasks)
        precious = any(task.priority == "high" for task in [*tasks, *along])
        lines = [about("preview_delete", tasks, context.now)]
        lines += [say("preview_steps", count=len(along), tasks=bullets(along, context.now))] if along else []
        return Preview("\n".join(lines), things=len(tasks), precious=precious)

    def run(self, args: Deletion, context: Context) -> Done[ChangedTasks]:
        tasks = existing(args.task_ids, context)
        return _moved(tasks, steps.open_steps(tasks, context.records.tasks), context.now, context)

    def report(self, args: Deletion, output: ChangedTasks, context: Context) -> str:
        if len(output.tasks) == 1 and output.steps:
            return say("deleted_with_steps", title=output.tasks[0].title, count=len(output.steps))
        is_a_series = len(output.tasks) == 1 and output.tasks[0].recurrence and output.tasks[0].status == "pending"
        return about("deleted_series" if is_a_series else "deleted", [*output.tasks, *output.steps], context.now)


def _moved(tasks: list[Task], along: list[Task], deleted_at: datetime | None, context: Context) -> Done[ChangedTasks]:
    """Moves tasks and their steps into the trash, or out of it."""

    def move(task: Task) -> Task:
        return task.model_copy(update={"deleted_at": deleted_at})

    output, changes = rewrite(tasks, move, context)
    output.steps = along
    return Done(output, changes + steps.carry(along, move, context.records.tasks))


class Restoration(Input):
    task_ids: Annotated[TaskIds, which_task("ask_restore")]


class RestoreTask(TaskTool[Restoration]):
    """Bring a deleted task back from the trash, with the steps that went with it."""

    name = "restore_task"
    purpose = say("purpose_restore")
    input = Restoration
    category = "update"

    def wanted(self, draft: Draft) -> ExpectedStatus:
        return "deleted"

    def finalise(self, args: Restoration, context: Context) -> Restoration:
        return Restoration(task_ids=existing_ids(args.task_ids, context, trashed=True))

    def preview(self, args: Restoration, context: Context) -> Preview:
        tasks = existing(args.task_ids, context, trashed=True)
        return Preview(about("preview_restore", tasks, context.now), things=len(tasks))

    def run(self, args: Restoration, context: Context) -> Done[ChangedTasks]:
        tasks = existing(args.task_ids, context, trashed=True)
        return _moved(tasks, steps.taken_along(tasks, DeleteTask.name, "deleted_at", context), None, context)

    def report(self, args: Restoration, output: ChangedTasks, context: Context) -> str:
        return about("restored", [*output.tasks, *output.steps], context.now)


class TrashSelection(Input):
    task_ids: Listed[Number] = []
    """Left out, all that are in the trash when the user is asked."""


class EmptyTrash(TaskTool[TrashSelection]):
    """Erase the deleted tasks."""

    name = "empty_trash"
    purpose = say("purpose_empty")
    input = TrashSelection
    category = "delete"
    risk = "high"
    reversible = False

    def finalise(self, args: TrashSelection, context: Context) -> TrashSelection:
        if not (ids := args.task_ids or [task.id for task in context.records.tasks.all(trashed=True)]):
            raise ToolError(say("trash_is_empty"), "not_found")
        return TrashSelection(task_ids=existing_ids(ids, context, trashed=True))

    def preview(self, args: TrashSelection, context: Context) -> Preview:
        return Preview(about("preview_empty", existing(args.task_ids, context, trashed=True), context.now))

    def run(self, args: TrashSelection, context: Context) -> Done[ChangedTasks]:
        tasks = existing(args.task_ids, context, trashed=True)
        for task in tasks:
            context.records.tasks.erase(task.id)
        stored, changes = context.records.tasks, [change(KIND, task.id, task, None) for task in tasks]
        for some in batches([task.id for task in tasks]):
            orphans = stored.select(Selection(parents=some))
            changes += steps.carry(orphans, lambda step: step.model_copy(update={"parent_id": None}), stored)
        return Done(ChangedTasks(tasks=[], before=tasks), changes)

    def holds(self, args: TrashSelection, output: ChangedTasks, context: Context) -> bool:
        return not context.records.tasks.among([task.id for task in output.before])

    def shows(self, args: TrashSelection, output: ChangedTasks, context: Context) -> Shown:
        return Shown()

    def report(self, args: TrashSelection, output: ChangedTasks, context: Context) -> str:
        return say("emptied", count=len(output.before))
