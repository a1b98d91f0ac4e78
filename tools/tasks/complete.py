"""The complete_task tool. Completing a repeating task creates its next occurrence, and reopening removes that."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated

from pydantic import Field

from gofer.actions.tool import Context, Done, Input, Preview, change
from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown
from gofer.errors import ToolError
from gofer.nlu.grammars import deeds, syntax
from gofer.schemas import Change, Offer, Task
from gofer.store.tasks import Selection, title_keys
from tools.tasks import reports, steps
from tools.tasks.base import ChangedTasks, TaskTool, existing, rewrite
from tools.tasks.cadence import next_occurrence
from tools.tasks.fields import Day, TaskIds, which_task
from tools.tasks.lists import home_of
from tools.tasks.replies import KIND, about, due, item, names, say

LOOKED_BACK = 20


def create_next(task: Task, context: Context, done_on: date | None = None) -> Task | None:
    """What was done on an earlier day does not count for today's occurrence."""
    since = context.now
    if done_on and task.after_completion:
        since = datetime.combine(done_on, since.timetz())
    elif done_on and task.recurrence and not (task.paused_from or Rule.parse(task.recurrence).step):
        since = datetime.combine(since.date() - timedelta(days=1), time.max, since.tzinfo)
    if (update := next_occurrence(task, since)) is None:
        return None
    tasks = context.records.tasks
    namesakes = tasks.select(Selection(words=[title_keys(task.title)]), "newest", LOOKED_BACK)
    if any(later.id > task.id and _continues(task, later) for later in namesakes):  # it has its next one
        return None
    tasks.put(following := task.model_copy(update={**update, "id": tasks.next_id(), "created_at": context.now}))
    return following


def successor(task: Task, context: Context) -> Task | None:
    """The occurrence that completing the task made, as it is now, unless it has been deleted."""
    records = context.records
    if not (
        task.completed_at and (entry := records.ledger.change_at(task.completed_at, "complete_task", KIND, task.id))
    ):
        return None
    states = {int(one.entity_id): Task.model_validate(one.after) for one in entry.changes if one.entity_type == KIND}
    made = [number for number, later in states.items() if later.is_open and _continues(states[task.id], later)]
    return next((later for later in records.tasks.among(made) if not later.deleted_at), None)


def remove_next(following: Task, context: Context) -> Change:
    """Erases the next occurrence or one of its steps, or moves it to the trash if it has been edited."""
    tasks = context.records.tasks
    entry = context.records.ledger.change_at(following.created_at, "complete_task", KIND, following.id)
    if entry and any(one.after and Task.model_validate(one.after) == following for one in entry.changes):
        tasks.erase(following.id)
        return change(KIND, following.id, following, None)
    tasks.put(trashed := following.model_copy(update={"deleted_at": context.now}))
    return change(KIND, following.id, following, trashed)


def _is_from_this_turn(task: Task, context: Context) -> bool:
    """Whether it is the next occurrence of one that this very message has completed."""
    entry = task.recurrence and context.records.ledger.change_at(task.created_at, "complete_task", KIND, task.id)
    return bool(entry and entry.turn == context.turn)


def _continues(task: Task, later: Task) -> bool:
    """Whether `later` is an occurrence of the same series."""
    if task.after_completion or task.paused_from:  # its rule alone does not say when the next one falls
        return later.title == task.title and later.created_at == task.completed_at
    if not (task.recurrence and task.due_date and later.due_date and later.title == task.title):
        return False
    moment = datetime.combine(later.due_date, later.due_time or time.max) - timedelta(seconds=1)
    expected = recurrence.following(task.recurrence, task.due_date, task.due_time, moment)
    return expected == (later.due_date, later.due_time, later.recurrence)


class Completion(Input):
    task_ids: Annotated[TaskIds, replace(which_task("ask_complete"), each=True)]
    done_on: Annotated[Day | None, Field(description="the day on which it was done, if not today")] = None
    as_due: Annotated[bool, Field(description="a task that repeats and was due yesterday is done for then only")] = (
        False
    )


class CompleteTask(TaskTool[Completion]):
    """Mark a task as done, with its open steps. A repeating task gets its next occurrence."""

    name = "complete_task"
    purpose = say("purpose_complete")
    example = say("example_complete")
    input = Completion
    category = "update"
    extra_roles = (*TaskTool.extra_roles, "except")
    answers_notices_of = KIND

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if any(_picks_by_due_date(entity, present) for entity in entities):
            draft.put("as_due", True)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Words that name no task, or only a deed, may answer a reminder."""
        said, found = lookup.reference.text, super().find(lookup, draft, focus, context)
        if lookup.slot != "task_ids" or not lookup.reference.by_name or lookup.removing or syntax.is_negated(said):
            return found
        is_named = any(one.label.casefold() == said.casefold() for one in found.items)
        bare = reports.reminded(context) if deeds.is_bare(said) and not is_named else []
        meant = bare or ([] if found.items or syntax.conjuncts(said)[1:] else reports.reported(said, context))
        return Found(items=[item(task, context.now) for task in meant]) if meant else found

    def finalise(self, args: Completion, context: Context) -> Completion:
        tasks = existing(args.task_ids, context)
        if not (pending := [task.id for task in tasks if task.status == "pending"]):
            raise ToolError(
                about("already_rang" if tasks[0].has_rung else "already_done", tasks, context.now), "conflict"
            )
        if not (pending := [task.id for task in tasks if task.id in pending and not _is_from_this_turn(task, context)]):
            raise ToolError(say("once_a_message", title=tasks[0].title), "conflict")
        earlier = args.done_on if args.done_on and args.done_on < context.now.date() else None
        return Completion(task_ids=pending, done_on=earlier, as_due=args.as_due)

    def preview(self, args: Completion, context: Context) -> Preview:
        tasks = existing(args.task_ids, context)
        return Preview(about("preview_complete", tasks, context.now), things=len(tasks))

    def run(self, args: Completion, context: Context) -> Done[ChangedTasks]:
        tasks = existing(self.finalise(args, context).task_ids, context)  # another thread may have got there first
        done = {"status": "completed", "completed_at": context.now, "done_on": args.done_on}
        days = {task.id: _done_on(task, args, context.now.date()) for task in tasks}
        output, changes = rewrite(tasks, lambda one: one.model_copy(update=done | {"done_on": days[one.id]}), context)
        output.steps = steps.open_steps(tasks, context.records.tasks)
        changes += steps.carry(output.steps, lambda step: step.model_copy(update=done), context.records.tasks)
        for task in tasks:
            if task.parent_id not in args.task_ids and (following := create_next(task, context, days[task.id])):
                output.next_occurrences.append(following)
                made = [following, *steps.renew(task, following, context)]
                changes += [change(KIND, one.id, None, one) for one in made]
        return Done(output, changes)

    def shows(self, args: Completion, output: ChangedTasks, context: Context) -> Shown:
        """The reply ends on the next occurrence, so that is what "it" then means."""
        mentioned = [item(task, context.now) for task in output.next_occurrences or output.tasks]
        offer, parent = None, _parent(output.tasks, context)
        if parent and parent.is_open and not steps.open_steps([parent], context.records.tasks):
            question = say("offer_parent", title=parent.title)
            offer = Offer(question=question, job=self.name, values={"task_ids": [parent.id]})
        return Shown(mentioned=mentioned, within=home_of(output.tasks), offer=offer)

    def report(self, args: Completion, output: ChangedTasks, context: Context) -> str:
        key = "next_one" if len(output.tasks) == 1 else "next_of"
        nexts = [say(key, title=task.title, when=due(task, context.now)) for task in output.next_occurrences]
        told = [about("completed", output.tasks, context.now), *_of_steps(output.tasks, output.steps, context), *nexts]
        return (" " if len(output.tasks) == 1 else "\n").join(told)

    def report_together(self, steps: Sequence[tuple[Completion, ChangedTasks]], context: Context) -> str:
        outputs = [output for _, output in steps]
        tasks, along = [one for each in outputs for one in each.tasks], [one for each in outputs for one in each.steps]
        following = [task for output in outputs for task in output.next_occurrences]
        nexts = [say("next_of", title=task.title, when=due(task, context.now)) for task in following]
        return " ".join([say("ticked_off", items=names(tasks)), *_of_steps(tasks, along, context), *nexts])


def _picks_by_due_date(entity: Entity, present: Present) -> bool:
    """As do a line of a list, which shows that date, "the overdue ones" and "last night's"."""
    is_a_line = (
        entity.role == "target" and entity.reference and (entity.reference.numbers or entity.reference.positions)
    )
    is_past = entity.when and entity.when.date and entity.when.date < present.today
    return bool(is_a_line or is_past or entity.value == "overdue")


def _done_on(task: Task, args: Completion, today: date) -> date | None:
    is_yesterdays = task.recurrence and not task.after_completion and task.due_date == today - timedelta(days=1)
    return args.done_on or (task.due_date if args.as_due and is_yesterdays else None)


def _parent(tasks: Sequence[Task], context: Context) -> Task | None:
    home = home_of(tasks)
    return context.records.tasks.get(int(home.id)) if home and home.kind == KIND else None


def _of_steps(tasks: Sequence[Task], along: Sequence[Task], context: Context) -> list[str]:
    """Sentences on the steps that were completed too, and on the progress of the parent."""
    told = [say("steps_completed", count=len(along))] if along else []
    parent = _parent(tasks, context)
    if parent and parent.is_open and (counts := context.records.tasks.progress([parent.id]).get(parent.id)):
        progress = say("progress", count=counts.total, done=counts.completed)
        told.append(say("parent_progress", title=parent.title, progress=progress))
    return told
