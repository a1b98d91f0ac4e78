"""The add_task tool."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time
from typing import Annotated

from pydantic import Field

from gofer.actions.tool import Context, Done, Input, Preview, change
from gofer.catalogue import series
from gofer.dates import recurrence
from gofer.dates.rule import CODES
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import NEW_PROJECT, WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import AWAITED, Act, Need, Shown, Slot
from gofer.errors import ToolError
from gofer.learning import habits
from gofer.matching import Fit, fit
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present, When, instant
from gofer.nlu.grammars.references import list_name
from gofer.schemas import Assumption, AuditEntry, Offer, Task
from gofer.store.tasks import Selection, Tasks, title_keys
from tools.people.search import people_named_in
from tools.tasks import cadence, lists, steps
from tools.tasks.base import ChangedTasks, TaskTool, with_one_parent
from tools.tasks.fields import MOST_TAGS, WHICH_PARENT, Fold, FromTask, Lists, entity_recurrence, task_fields
from tools.tasks.replies import KIND, bullets, details, item, names, say

LONG_TITLE = 200
AWAITING = "unless_reply_from"


def _as_awaited(entity: Entity) -> Entity:
    """ "If there is no reply" names nobody, and so means the person last spoken of."""
    if entity.role == "deed" and entity.value == "send":
        return Entity(role=AWAITED, text="", reference=Reference(pronoun=True))
    return entity.model_copy(update={"reference": references.read(entity.text)}) if entity.role == AWAITED else entity


def _day(entity: Entity, present: Present) -> date | None:
    return entity.when.due(present)[0] if entity.when else None


def _time(entity: Entity, present: Present) -> time | None:
    return entity.when.due(present)[1] if entity.when else None


@task_fields()
class NewTask(Input):
    title: Annotated[
        FromTask, Slot("title", say("ask_title"), "title", each=True, fits=lambda _: True, about="a title")
    ]
    description: Annotated[FromTask, Slot("description", say("ask_description"), "message")]
    priority: Annotated[FromTask, Slot("priority", say("ask_priority"))]
    tags: Annotated[FromTask, Field(description="stored as given")]
    lists: Lists = []
    parent_id: Annotated[FromTask, WHICH_PARENT]
    due_date: Annotated[FromTask, Slot("when", say("ask_due"), read=_day, about="a date that I can read")]
    due_time: Annotated[FromTask, Slot("when", read=_time)]
    due_fold: Fold = False
    recurrence: Annotated[FromTask, Slot("when", read=entity_recurrence)]
    after_completion: Annotated[FromTask, cadence.AFTER_COMPLETION]
    remind_again: Annotated[FromTask, cadence.PACE]
    until_done: cadence.UntilDone = False
    day_and_night: cadence.DayAndNight = False
    unless_reply_from: Annotated[FromTask, Slot(AWAITED, say("ask_awaited"), finds=True, about="whose answer")]
    as_project: Annotated[bool, Field(description="its steps are to follow")] = False
    recurrence_day: Annotated[int | None, Field(ge=1, le=31, description="1 is Monday, or the 1st of the month")] = None


class AddTask(TaskTool[NewTask]):
    """Add a task or a reminder, with an optional priority, list, parent, due date and time, and repetition."""

    name = "add_task"
    purpose = say("purpose_add")
    example = say("example_add")
    input = NewTask
    editable = ("title", "description", "due_date", "due_time", "priority")
    category = "create"
    yields_to_flows = True
    may_become = "calendar.create_event"

    def offer_for(self, words: str) -> Offer | None:
        return Offer(question=say("offer_note", title=words), job=self.name, values={"title": words})

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        earlier = [] if with_role(entities, "cadence") else with_role(draft.heard, "cadence")
        entities = cadence.kept_to_the_day(cadence.with_cadence([*earlier, *entities], present), present)
        is_named = bool(with_role(entities, AWAITED))
        entities = [_as_awaited(one) for one in entities if not (is_named and one.role == "deed")]
        super().fill(draft, entities, present)
        pointers = with_role(entities, WHICH_LIST)
        if any(pointer.value == NEW_PROJECT for pointer in pointers):
            draft.put("as_project", True)
        hints = ("list", "steps") if with_role(entities, "when") else ("list", "steps", "also")
        if pointers and pointers[0].value in hints and not with_role(draft.heard, "tag", "parent"):
            draft.clear("parent_id")
            draft.lookups.append(Lookup(slot="parent_id", reference=Reference(), narrowed_by=pointers))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        from tools.mail.outgoing import find_recipient  # the mail tools import this package

        if lookup.slot != AWAITING:
            return super().find(lookup, draft, focus, context)
        title, note = draft.values.get("title", ""), draft.values.get("description", "")
        named = people_named_in(f"{title} {note}", context)  # "call Ann if she hasn't answered"
        earlier = [] if note else focus.people  # the note may name someone who is no contact
        focus = focus.model_copy(update={"people": named or earlier, "since_people": ""})
        found = find_recipient(lookup, focus, context)
        return found.model_copy(
            update={"together": False, "excuse": found.excuse if lookup.reference.by_name else say("ask_awaited")}
        )

    def proceed(self, draft: Draft) -> Need | Act:
        if (found := draft.values.get(AWAITING)) and isinstance(found, list):
            title = say("follow_up", who=draft.labels.get(found[0], found[0]))
            draft = draft.model_copy(update={"values": {"title": title, **draft.values, AWAITING: found[0]}})
        values = with_one_parent(draft, "lists").values
        if "title" not in values and (parent := draft.labels.get(str(values.get("parent_id")))):
            return Need("title", say("ask_step", parent=parent))
        if "title" not in values and with_role(draft.heard, "tag", WHICH_LIST) and values.get("lists"):
            return Need("title", say("ask_items", list=list_name(values["lists"][0])))
        if with_role(draft.heard, "cadence") and values.get("after_completion") and not values.get("recurrence"):
            return Need("due_date", say("ask_how_often"))
        return super().proceed(draft)

    def finalise(self, args: NewTask, context: Context) -> NewTask:
        tasks = context.records.tasks
        named, parent_id = lists.to_write(args.lists, tasks)
        parent_id = args.parent_id or parent_id
        tags = list(dict.fromkeys([*named, *args.tags]))[:MOST_TAGS]
        if parent_id:
            tags = steps.inherited(steps.parent_for(parent_id, [], tasks), tags)
        final = args.model_copy(update={"lists": named, "tags": tags, "parent_id": parent_id})
        if args.recurrence and not (named or parent_id) and (twin := _open_twin(final, tasks)):
            raise ToolError(say("already_repeats", title=twin.title), "conflict")
        if (named or parent_id) and (twin := _open_twin(final, tasks)):
            raise ToolError(say("already_there", title=twin.title, place=_place(final, context, "on")), "conflict")
        return final

    def preview(self, args: NewTask, context: Context) -> Preview:
        task, parent = new_task(args, 0, context), context.records.tasks.get(args.parent_id or 0)
        facts = [*([say("step_of", parent=parent.title)] if parent else []), *details(task, context.now)]
        lines = [say("preview_add", title=task.title), ", ".join(facts), task.description]
        return Preview("\n".join(line for line in lines if line))

    def run(self, args: NewTask, context: Context) -> Done[ChangedTasks]:
        args = self.finalise(args, context)  # another thread may have added the same
        task = new_task(args, context.records.tasks.next_id(), context)
        context.records.tasks.insert(task)
        if task.unless_reply_from:
            context.records.watches.wake(context.now)  # so that the ticks look for the answer
        return Done(ChangedTasks(tasks=[task]), [change(KIND, task.id, None, task)])

    def shows(self, args: NewTask, output: ChangedTasks, context: Context) -> Shown:
        shown = replace(super().shows(args, output, context), people=people_named_in(args.title, context))
        shown = replace(shown, within=item(output.tasks[0], context.now)) if args.as_project else shown
        return replace(shown, added=not _is_plain_item(args, output.tasks[0], context))

    def undo(self, entry: AuditEntry, context: Context) -> str:
        (task,) = ChangedTasks.model_validate(entry.output).tasks
        if context.records.tasks.progress([task.id]):
            raise ToolError(say("has_steps_now", title=task.title), "conflict")
        return super().undo(entry, context)

    def defaults(self, args: NewTask, context: Context) -> list[Assumption]:
        if args.due_date or not args.due_time:
            return []
        evidence = [say("evidence_no_day")]
        return [Assumption(statement=say("assumed_day"), category="inference", evidence=evidence, confidence=0.9)]

    def learn(self, entry: AuditEntry, context: Context) -> Offer | None:
        (task,) = ChangedTasks.model_validate(entry.output).tasks
        day = task.due_date or context.now.date()
        if task.recurrence or not (habit := habits.detect_repetition(task.title, day, context)):
            return None
        rule, rhythm = habit
        values = {"task_ids": [task.id], "due_date": day.isoformat(), "recurrence": rule}
        question = say("offer_repeat", rhythm=rhythm)
        return Offer(question=question, job="update_task", values=values, suggests=say("suggests_repeat"))

    def report(self, args: NewTask, output: ChangedTasks, context: Context) -> str:
        (task,) = output.tasks
        if _is_plain_item(args, task, context):
            return self.report_together([(args, output)], context)
        facts = "".join(f", {fact}" for fact in details(task, context.now))
        if parent := context.records.tasks.get(task.parent_id or 0):
            facts = f", {say('step_of', parent=parent.title)}{facts}"
        added = say("added", title=task.title, facts=facts, id=task.id)
        added = f"{added} {say('steps_to_follow')}" if args.as_project else added
        if task.unless_reply_from and not context.settings.imap_url:
            added = f"{added} {say('no_mailbox')}"
        return f"{added} {say('long_title')}" if len(task.title) > LONG_TITLE else added

    def report_together(self, steps: Sequence[tuple[NewTask, ChangedTasks]], context: Context) -> str:
        tasks = [output.tasks[0] for _, output in steps]
        if tasks[1:] and all(task.parent_id == tasks[0].id for task in tasks[1:]):
            return _project(tasks[0], tasks[1:], context)
        places = {_place(args, context, "to") for args, _ in steps}
        facts = {tuple(details(task, context.now, without=task.tags)) for task in tasks}
        if len(places) > 1 or len(facts) > 1:
            return say("added_several", count=len(tasks), tasks=bullets(tasks, context.now))
        shared = "".join(f", {fact}" for fact in facts.pop())
        return say("added_items", items=names(tasks), place=places.pop(), facts=shared)


def new_task(args: NewTask, number: int, context: Context) -> Task:
    fields = args.model_dump(exclude={"recurrence_day", "lists", "as_project", "until_done", "day_and_night"})
    task = scheduled(Task(id=number, created_at=context.now, **fields | {"recurrence": _rule(args)}), context.present)
    return cadence.paced(task, args.until_done, args.day_and_night, context.now)


def _project(project: Task, its_steps: Sequence[Task], context: Context) -> str:
    facts = "".join(f", {fact}" for fact in details(project, context.now))
    shown = bullets(its_steps, context.now)
    return say("added_project", title=project.title, facts=facts, count=len(its_steps), tasks=shown)


def _is_plain_item(args: NewTask, task: Task, context: Context) -> bool:
    """Whether there is nothing to tell of it but the list or the parent that it went to."""
    is_bare = not details(task, context.now, without=task.tags) and len(task.title) <= LONG_TITLE
    return is_bare and bool(args.parent_id or args.lists)


def _place(args: NewTask, context: Context, preposition: str) -> str:
    if parent := context.records.tasks.get(args.parent_id or 0):
        return say("under_parent", parent=parent.title)
    typed = series([context.as_typed(tag) for tag in args.tags])
    where = say("your_list", count=len(args.tags), name=typed) if args.tags else say("your_tasks")
    return say(f"{preposition}_list", list=where)


def _open_twin(args: NewTask, tasks: Tasks) -> Task | None:
    """The same thing, still open in the same place. For another day or hour it is another task."""
    words = [title_keys(args.title), *(lists.keys_of(name) for name in args.lists)]
    which = Selection(status="pending", words=words, parents=[args.parent_id] if args.parent_id else None)
    timing = args.model_dump(include={"due_date", "due_time", "recurrence"}, exclude_none=True)
    for task in tasks.select(which, limit=lists.LOOKED_AT):
        is_timely = all(getattr(task, name) == value for name, value in timing.items())
        if is_timely and task.parent_id == args.parent_id and fit(args.title, task.title) == Fit.EXACT:
            return task
    return None


def scheduled(task: Task, present: Present) -> Task:
    """Gives a date to a task that has only a time or a recurrence, and anchors the recurrence to that date."""
    day, at = task.due_date, task.due_time
    if not day and (at or task.recurrence) and not cadence.is_paused(task, present.now):
        day, at = When(time=at, recurrence=task.recurrence).due(present)
        if not day:
            raise ToolError(say("never_occurs"))
    rule = recurrence.anchored(task.recurrence, day) if task.recurrence and day else task.recurrence
    zone = present.now.tzinfo
    fold = bool(task.due_fold and day and at is not None and instant(day, at, zone) < instant(day, at, zone, fold=True))
    return task.model_copy(update={"due_date": day, "due_time": at, "due_fold": fold, "recurrence": rule})


def _rule(args: NewTask) -> str | None:
    day = args.recurrence_day
    if day and args.recurrence == "FREQ=MONTHLY":
        return (
            recurrence.anchored(args.recurrence, date(2000, 1, day)) if day > 28 else f"FREQ=MONTHLY;BYMONTHDAY={day}"
        )
    if day and args.recurrence == "FREQ=WEEKLY" and day <= len(CODES):
        return f"FREQ=WEEKLY;BYDAY={CODES[day - 1]}"
    if day:
        raise ToolError(say("wrong_recurrence_day"))
    rule: str | None = args.recurrence
    return rule
