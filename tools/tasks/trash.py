"""The tools that move a task to the trash, restore it, and empty the trash."""

import json
from datetime import datetime, time, timedelta
from typing import Annotated

from gofer.actions.tool import Context, Done, Input, Preview, change
from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dates.when import When
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Shown
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.nlu.grammars.dates.phrase import try_read
from gofer.nlu.grammars.references import without_nouns
from gofer.schemas import Task
from gofer.store.bulk import batches
from gofer.store.tasks import Selection
from tools.tasks import cadence, steps
from tools.tasks.base import ChangedTasks, TaskTool, existing, existing_ids, rewrite
from tools.tasks.fields import FILTERS, Number, TaskIds, which_task
from tools.tasks.filters import ExpectedStatus
from tools.tasks.replies import KIND, about, bullets, item, say
from tools.tasks.search import find_tasks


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
        """Some days or times of a series, or its next occurrence, are only left out. The item's id says how."""
        found, said = super().find(lookup, draft, focus, context), lookup.reference
        as_a_time = try_read(without_nouns(said.text), context.present) if said.by_name else None
        when = next((one.when or When() for one in with_role(draft.heard, "when", "was")), as_a_time)
        is_once = said.position == "next" or any(one.value == "one" for one in with_role(draft.heard, "scope"))
        if not (when or is_once) or len(draft.lookups) > 1 or (found.items[1:] and found.together and not is_once):
            return found
        others = [one for one in lookup.narrowed_by if one.role not in ("when", "was")]
        name = said if said.text and not as_a_time else Reference(text="it", pronoun=True)
        any_day = super().find(Lookup(slot=lookup.slot, reference=name, narrowed_by=others), draft, focus, context)
        series = [one for one in any_day.items if one.id in {task.id for task in context.records.tasks.repeating()}]
        meant = (series or found.items) if said.pronoun or (is_once and not said.text) else (found.items or series)
        tasks = context.records.tasks.among([int(one.id) for one in meant or filter(None, [found.guess])])
        parts = [part for task in tasks for part in _parts(task, when, is_once, context)]
        if parts and found.offer and not meant:
            found.offer.values["task_ids"] = [parts[0].id]
        elif not parts and (meant or (is_once and when and when.recurrence)):
            return Found(excuse=say("no_such_part"))
        return Found(items=parts) if meant and any("@" in str(part.id) for part in parts) else found

    def proceed(self, draft: Draft) -> Need | Act:
        ids = draft.values.get("task_ids")  # a program may give one id alone
        number, _, part = str(ids[0] if ids and isinstance(ids, list) else "").partition("@")
        tool = "update_task" if "recurrence" in (args := json.loads(part or "{}")) else "reminders.pause"
        return Act(tool, {"task_ids": [int(number)], **args}) if part else super().proceed(draft)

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


def _parts(task: Task, when: When | None, is_once: bool, context: Context) -> list[Item]:
    """What may be meant of one task. For a series that is not frequent, a day may only be saying which task it is."""
    whole, rule = item(task, context.now), Rule.parse(task.recurrence) if task.is_open and task.recurrence else None
    if not rule or rule.count == 1:
        return [] if is_once and when and when.recurrence else [whole]
    if when and when.date and when.onwards and task.due_date and task.due_date < when.date:
        eve = datetime.combine(when.date, time(), context.now.tzinfo) - timedelta(seconds=1)
        ending = json.dumps({"recurrence": recurrence.ending_on(str(rule), eve.date())})
        goes_on = recurrence.following(str(rule), task.due_date, task.due_time or time(), eve)
        return [whole.model_copy(update={"id": f"{task.id}@{ending}"})] if goes_on else []
    args = cadence.without_rounds(task, when, context.now) if when else {"skip": True}
    if when and (when.date or when.duration) and not (when.recurrence or when.onwards):
        days = Entity(role="when", text="", when=when.but(time=None))
        context.tools["reminders.pause"].fill(pause := Draft(job=""), [days], context.present)
        args, is_once = pause.values, is_once or bool(when.end_date or when.duration)
    if not args:
        return [] if is_once or when == When() or (when and when.time and (rule.step or rule.hours)) else [whole]
    part = whole.model_copy(update={"id": f"{task.id}@{json.dumps(args, default=str)}", "detail": say("only_then")})
    return [part] if is_once or "recurrence" in args or cadence.is_frequent(task) else [part, whole]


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

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """What is not in the trash may have been ticked off. Its id then ends in a mark, and it is reopened."""
        found, said = super().find(lookup, draft, focus, context), lookup.reference
        if found.items or not (said.by_name or said.pronoun):
            return found
        ids = [int(one.id) for one in find_tasks(lookup, draft, focus, context, "", "completed").items]
        done = [item(task, context.now) for task in context.records.tasks.among(ids) if not task.is_open]
        return Found(items=[one.model_copy(update={"id": f"{one.id}@"}) for one in done]) if done else found

    def proceed(self, draft: Draft) -> Need | Act:
        ids = draft.values.get("task_ids")
        done = [int(one[:-1]) for one in map(str, ids if isinstance(ids, list) else []) if one.endswith("@")]
        return Act("update_task", {"task_ids": done, "status": "pending"}) if done else super().proceed(draft)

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
