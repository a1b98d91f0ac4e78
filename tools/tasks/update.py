"""The update_task tool."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, Field

from gofer.actions.tool import Context, Done, Input, Preview, change
from gofer.catalogue import series
from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dates.when import EARLY_OR_LATE
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.nlu.grammars.dates import Present, When, instant, is_bare_hour
from gofer.schemas import Task
from tools.tasks import cadence, lists, steps, timers
from tools.tasks.add import scheduled
from tools.tasks.base import ChangedTasks, TaskTool, existing, existing_ids, rewrite
from tools.tasks.cadence import MORNING
from tools.tasks.complete import CompleteTask, remove_next, successor
from tools.tasks.fields import (
    CLEARABLE,
    EDITABLE,
    WHICH_PARENT,
    Clock,
    Fold,
    FromTask,
    Lists,
    Tag,
    Tags,
    TaskIds,
    entity_recurrence,
    none_if_absent,
    task_fields,
    which_task,
)
from tools.tasks.filters import ExpectedStatus
from tools.tasks.replies import KIND, MOST_NAMED, about, due, pause, reminds_again, say, time_left

REOPENED = {"status": "pending", "completed_at": None, "done_on": None}

REPLACED = {name for name in EDITABLE if name not in ("tags", "due_fold")}
"""The fields whose new value replaces the old one. Tags are added, and `due_fold` goes with `due_time`."""

INEXACT = ("shift", "or_evening", "bare_hour", "keeps_within", "realign")
"""The fields that make the due time depend on the old one."""

Clearable: Any = Literal[*CLEARABLE]
Shift = Annotated[timedelta, Field(ge=timedelta(days=-36500), le=timedelta(days=36500))]


def _shift(entity: Entity, present: Present) -> timedelta | None:
    when = entity.when
    return (when.shift or (None if when.date or when.time else when.duration)) if when else None


def _part_of_each_day(entity: Entity, present: Present) -> tuple[time, time] | None:
    when = entity.when or When()
    return (when.part_starts, when.part_ends) if when.recurrence and when.part_starts and when.part_ends else None


def _day(entity: Entity, present: Present) -> date | None:
    when = entity.when
    return when.due(present)[0] if when and when.date and not when.shift else None


def _one_day(entity: Entity, present: Present) -> date | None:
    return entity.when.date if entity.when and not (entity.when.end_date or entity.when.onwards) else None


def _time(entity: Entity, present: Present) -> time | None:
    return entity.when.time if entity.when and not entity.when.shift else None


def _is_bare(entity: Entity, present: Present) -> bool:
    return bool(_time(entity, present)) and is_bare_hour(entity.text, present)


def _is_a_length(entity: Entity, present: Present) -> bool:
    return bool(entity.when and _shift(entity, present) and not entity.when.shift)


def _as_a_start(entity: Entity) -> Entity:
    """A task has no end, so one that is put off until 4 is due at 4."""
    when = entity.when
    if entity.role != "when" or not (when and when.end_time) or when.time or when.recurrence:
        return entity
    return entity.model_copy(update={"when": When(date=when.date, time=when.end_time, or_evening=when.bare_end)})


def _cleared(entity: Entity, present: Present) -> str | None:
    name = "parent_id" if entity.value == "parent" else entity.value
    return name if name in CLEARABLE else None


def _reopened(entity: Entity, present: Present) -> str | None:
    return entity.value if entity.value == "pending" else None


@task_fields(none_if_absent)
class Edit(Input):
    task_ids: Annotated[TaskIds, which_task("ask_update", narrowed_by=("was",))]
    title: Annotated[
        FromTask,
        Field(validation_alias=AliasChoices("title", "new_title")),
        Slot("title", say("ask_new_title"), "title", fits=lambda _: True, about="the new title"),
    ]
    description: Annotated[
        FromTask,
        Field(validation_alias=AliasChoices("description", "new_description")),
        Slot("description", say("ask_description"), "message", about="the note"),
    ]
    status: Annotated[Literal["pending"] | None, Field(description="reopens it"), Slot("status", read=_reopened)] = None
    priority: Annotated[FromTask, Slot("priority", say("ask_priority"), about="the priority")]
    tags: Annotated[Tags, Field(description="tags to add")] = []
    lists: Lists = []
    onto: Annotated[Tag | None, Field(description="the list to move it to, off its own"), Slot("onto")] = None
    parent_id: Annotated[FromTask, WHICH_PARENT]
    remove_tags: Annotated[Tags, Slot("untag", many=True)] = []
    due_date: Annotated[FromTask, Slot("when", say("ask_due"), read=_day, about="the new date")]
    due_time: Annotated[FromTask, Slot("when", read=_time)]
    due_fold: Fold = False
    keeps_within: Annotated[
        tuple[Clock, Clock] | None,
        Field(description="a task that is due between these times keeps its own, whatever due_time is"),
        Slot("when", read=_part_of_each_day),
    ] = None
    or_evening: Annotated[
        bool,
        Field(description="due_time is a bare hour, to be taken as the evening's if the task is due nearer to that"),
        Slot("when", read=lambda entity, _: bool(entity.when and entity.when.or_evening)),
    ] = False
    shift: Annotated[Shift | None, Field(description="moves it by this much"), Slot("when", read=_shift)] = None
    recurrence: Annotated[FromTask, Slot("when", read=entity_recurrence)]
    last_time: Annotated[
        Clock | None,
        Field(description="for a repetition in hours or minutes: it runs from due_time to this time each day"),
        Slot("when", read=lambda entity, _: entity.when.end_time if entity.when and entity.when.time else None),
    ] = None
    bare_hour: Annotated[
        bool, Field(description="due_time was given without am or pm"), Slot("when", read=_is_bare)
    ] = False
    restart: Annotated[
        bool, Field(description="for a timer: shift is its new length, from now"), Slot("when", read=_is_a_length)
    ] = False
    realign: Annotated[
        bool,
        Field(description="moves the due date to the first day of the new recurrence, unless it is on one"),
        Slot("when", read=lambda entity, present: bool(entity_recurrence(entity, present))),
    ] = False
    after_completion: Annotated[FromTask, cadence.AFTER_COMPLETION]
    remind_again: Annotated[FromTask, cadence.PACE]
    until_done: cadence.UntilDone = False
    day_and_night: cadence.DayAndNight = False
    scope: Annotated[str | None, Slot("scope")] = None
    occurrence: Annotated[date | None, Field(description="only this day's"), Slot("was", read=_one_day)] = None
    ends: cadence.Ends = False
    adds_days: Annotated[bool, Slot("when", read=lambda entity, _: bool(entity.when and entity.when.besides))] = False
    clear: Annotated[Listed[Clearable], Slot("clear", many=True, read=_cleared)] = []


class UpdateTask(TaskTool[Edit]):
    """Change a task's title, description, priority, tags, list, parent, due date or repetition, or reopen it."""

    name = "update_task"
    purpose = say("purpose_update")
    example = say("example_update")
    verb = "update"
    input = Edit
    editable = ("title", "description", "due_date", "due_time", "priority")
    category = "update"
    extra_roles = (*TaskTool.extra_roles, "longer", "shorter")

    def wanted(self, draft: Draft) -> ExpectedStatus:
        return "completed" if draft.values.get("status") else "pending"

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        entities = timers.with_lengths_as_shifts([_as_a_start(one) for one in entities], present)
        entities = cadence.as_daily_times(entities, present)
        entities = cadence.with_cadence(entities, present)
        if any(entity.value == "parent" for entity in with_role(entities, "clear")):  # it names the parent to leave
            entities = [entity for entity in entities if entity.role != "parent"]
        everything = any(m.reference and m.reference.everything for m in with_role(entities, "target"))
        if with_role(entities, "onto") and with_role(entities, "target") and not everything:  # the list to leave
            entities = [one.model_copy(update={"role": "untag"}) if one.role == "tag" else one for one in entities]
        # In "make all work tasks high priority" the last attribute is the change, and those before it say which.
        changes = [entity for entity in entities if entity.role not in ("target", "was", WHICH_LIST)]
        unnamed = not with_role(entities, "target") and not draft.lookups and "task_ids" not in draft.values
        changes.sort(key=lambda one: one.role == "onto" or (everything and one in with_role(entities[:1], "status")))
        narrowing = with_role(changes[:-1], "tag", "priority", "status") if everything or unnamed else []
        super().fill(draft, [entity for entity in entities if entity not in narrowing], present)
        if narrowing and not draft.lookups:
            everyone = Entity(role="target", text="", reference=Reference(everything=True))
            super().fill(draft, [everyone], present)
        if with_role(entities, "when") and any(one.when and one.when.end_date for one in with_role(entities, "was")):
            draft.values.setdefault("scope", "one")  # "this week's"
        for lookup in draft.lookups:
            lookup.narrowed_by += narrowing if lookup.slot == "task_ids" else []
        pointers = [entity for entity in with_role(entities, WHICH_LIST) if entity.value == "list"]
        if pointers and not changes and not everything:  # "put that on the list"
            draft.lookups.append(Lookup(slot="parent_id", reference=Reference(), narrowed_by=pointers))

    def proceed(self, draft: Draft) -> Need | Act:
        given = {name for name, value in draft.values.items() if value or (name in REPLACED and value == 0)}
        if "task_ids" in draft.values and given <= {"task_ids"}:
            return Need(None, say("ask_change"))
        return super().proceed(draft)

    def finalise(self, args: Edit, context: Context) -> Edit:
        tasks, ids = context.records.tasks, existing_ids(args.task_ids, context)
        named, parent_id = lists.to_write(args.lists, tasks, but=ids)
        onto, new_parent = lists.to_write([args.onto] if args.onto else [], tasks, but=ids)
        if parent_id := args.parent_id or parent_id or new_parent:
            steps.parent_for(parent_id, ids, tasks)
        places = {"tags": [*args.tags, *named], "lists": [], "onto": next(iter(onto), None), "parent_id": parent_id}
        return args.model_copy(update={"task_ids": ids, **places})

    def preview(self, args: Edit, context: Context) -> Preview:
        tasks = existing(args.task_ids, context)
        edited = [_updated(task, args, context) for task in tasks]
        if edited == tasks:
            sentence = "already_due" if (args.due_date or args.due_time) and len(tasks) == 1 else "no_difference"
            raise ToolError(about(sentence, tasks, context.now, when=due(tasks[0], context.now)), "conflict")
        heading = say("preview_update", count=len(tasks), title=tasks[0].title)
        return Preview("\n".join([heading, *_lines(tasks, edited, context)]), things=len(tasks))

    def form(self, args: Edit, context: Context) -> dict[str, Any]:
        """One task as it would be after the change. For several, the fields that the change gives them all."""
        if len(args.task_ids) > 1:
            return {name: value for name, value in super().form(args, context).items() if value}
        (task,) = existing(args.task_ids, context)
        return _updated(task, args, context).model_dump(mode="json", include=set(self.editable))

    def edited(self, args: Mapping[str, Any], changes: Mapping[str, Any], context: Context) -> dict[str, Any]:
        """A relative or ambiguous time gives way to its result, or it would apply on top of the edit."""
        cleared = changes.get("clear") or []
        if not any(name in changes or name in cleared for name in ("due_date", "due_time")):
            return {**args, **changes}
        shown = {} if "due_date" in cleared else self.form(self.parse(args), context)
        due = {name: None if name in cleared else shown.get(name) for name in ("due_date", "due_time")}
        return {name: value for name, value in args.items() if name not in INEXACT} | due | dict(changes)

    def run(self, args: Edit, context: Context) -> Done[ChangedTasks]:
        stored, tasks = context.records.tasks, existing(self.finalise(args, context).task_ids, context)
        output, changes = rewrite(tasks, lambda task: _updated(task, args, context), context)
        nexts = [successor(task, context) for task in tasks if args.status]
        output.taken_back = [one for one in nexts if one and one.is_open and one.id not in args.task_ids]
        needless = [*output.taken_back, *steps.steps_under(output.taken_back, stored)]
        changes += [remove_next(one, context) for one in needless]
        for old in tasks:
            if (day := _day_apart(old, args, context.now)) and (rest := cadence.without_day(old, day, context.now)):
                stored.put(rest := rest.model_copy(update={"id": stored.next_id(), "created_at": context.now}))
                changes.append(change(KIND, rest.id, None, rest))
        if args.status:
            output.steps = steps.taken_along(tasks, CompleteTask.name, "completed_at", context)
            changes += steps.carry(output.steps, lambda step: step.model_copy(update=REOPENED), stored)
        for old, new in zip(tasks, output.tasks, strict=True):
            changes += steps.retag(old, new, stored, but=args.task_ids)
        return Done(output, changes)

    def shows(self, args: Edit, output: ChangedTasks, context: Context) -> Shown:
        shown, named = super().shows(args, output, context), args.onto or next(iter(args.tags), None)
        if args.title and shown.mentioned and context.records.tasks.progress(args.task_ids[:1]):  # a project
            return replace(shown, within=shown.mentioned[0])
        return replace(shown, within=lists.list_item(named)) if named else shown

    def report(self, args: Edit, output: ChangedTasks, context: Context) -> str:
        old, new, now = output.before[0], output.tasks[0], context.now
        is_apart = bool(_day_apart(old, args, now))
        old = old.model_copy(update={"recurrence": None}) if is_apart else old
        lines, changes = _lines(output.before[:MOST_NAMED], output.tasks, context), _differences(old, new, context)
        lines += [say("and_more", count=len(output.tasks) - len(lines))] if len(output.tasks) > len(lines) else []
        updated = say("updated", count=len(output.tasks), old=old.title, changes=changes, tasks="\n".join(lines))
        taken = [say("next_taken_back", title=task.title) for task in output.taken_back]
        taken += [say("only_that_day")] if is_apart else []
        if new.recurrence and new.recurrence == old.recurrence and new.due_time != old.due_time:
            sentence = "only_that_day" if Rule.parse(new.recurrence).times() else "every_time"
            taken.append(say(sentence, rule=recurrence.describe(new.recurrence)))
        taken += [say("steps_reopened", count=len(output.steps))] if output.steps else []
        return (" " if len(output.tasks) == 1 else "\n").join([updated, *taken])


def _day_apart(task: Task, args: Edit, now: datetime) -> date | None:
    """The day of the one occurrence that gets a new time and leaves its series. None if the series is to change."""
    is_once = args.scope == "one" if args.scope else args.occurrence and cadence.is_frequent(task)
    is_moved = (args.due_date or args.due_time or args.shift) and not args.recurrence
    if not (is_once and is_moved and task.recurrence and task.due_date and task.is_open):
        return None
    day = args.occurrence or (args.due_date if args.due_time and cadence.is_frequent(task) else None) or task.due_date
    if day > task.due_date and pause(task, now):
        raise ToolError(say("one_exception", title=task.title), "conflict")
    return max(day, task.due_date)


def _updated(task: Task, args: Edit, context: Context) -> Task:
    """A task that is reopened stops repeating if its series goes on from a later occurrence."""
    following = successor(task, context) if args.status else None
    goes_on = following and (not following.is_open or following.id in args.task_ids)
    task = task.model_copy(update={"recurrence": None}) if goes_on else task
    if day := _day_apart(task, args, context.now):
        task = task.model_copy(update={"recurrence": None, "due_date": day, **cadence.UNPAUSED})
    last = When(time=args.due_time, or_evening=args.or_evening).near(time.max).time
    if args.ends and (ended := cadence.ended(task, args.due_date, last, context.now)):
        return ended
    if args.shift and (task.has_rung or (task.kind == "timer" and args.restart)):
        task = timers.restarted(task, context.now)
    elif task.has_rung and args.due_time:
        task = timers.reopened(task)
    edited = cadence.paced(_edited(task, args, context.present), args.until_done, args.day_and_night, context.now)
    return edited.model_copy(update={"tags": _tags(task, args, context)})


def _tags(task: Task, args: Edit, context: Context) -> list[str]:
    """A move takes a task off its first list, unless another is named, and a step off those of its old parent."""
    tasks, kept = context.records.tasks, [] if "tags" in args.clear else task.tags
    dropped = [tag for name in args.remove_tags for tag in lists.tags_meant(name, [*kept, *args.tags])]
    if args.onto and not dropped and args.onto not in kept:
        dropped = kept[:1]
    tags = [tag for tag in [*kept, *args.tags] if tag not in dropped] + ([args.onto] if args.onto else [])
    if args.parent_id != task.parent_id and (parent := tasks.get(args.parent_id or 0)):
        former = tasks.get(task.parent_id or 0)
        left = [tag for tag in former.tags if tag not in parent.tags] if former else []
        return steps.inherited(parent, [tag for tag in tags if tag not in left])
    return list(dict.fromkeys(tags))


def _edited(task: Task, args: Edit, present: Present) -> Task:
    update: dict[str, Any] = {name: Task.model_fields[name].get_default() for name in args.clear}
    if "due_date" in args.clear:
        update |= {"due_time": None, "recurrence": None, **cadence.UNPAUSED}
    if {"due_date", "recurrence"} & {*args.clear}:
        update |= {"after_completion": False, "remind_again": None}
    if args.due_date or (args.shift and not task.due_date):
        update |= cadence.UNPAUSED
    update |= args.model_dump(include=REPLACED, exclude_none=True)
    if args.recurrence and args.adds_days:
        update["recurrence"] = recurrence.with_days(task.recurrence or "", args.recurrence)
    if args.due_time:
        halves = {"or_evening": args.or_evening, "or_morning": args.bare_hour and args.due_time.hour in EARLY_OR_LATE}
        stays = not args.due_date and bool(args.or_evening or task.recurrence or task.due_date != present.today)
        said = When(date=args.due_date, time=args.due_time).but(**halves)
        update["due_time"] = said.near(task.due_time, stays=stays).time
        if task.kind and args.bare_hour:
            day, update["due_time"] = timers.nearest(args.due_time, task)
            update["due_date"] = args.due_date or day
        update["due_fold"] = args.due_fold or (task.due_fold and update["due_time"] == task.due_time)
    if args.keeps_within and task.due_time and args.keeps_within[0] <= task.due_time <= args.keeps_within[1]:
        update["due_time"] = task.due_time
    if args.status:
        update |= REOPENED
    if args.shift:
        update["due_date"], update["due_time"], update["due_fold"] = _shifted(task, args.shift, present.now)
    if args.due_date and task.due_date and task.recurrence and "recurrence" not in update:
        update["recurrence"] = recurrence.moved(task.recurrence, task.due_date, args.due_date)
    edited = task.model_copy(update=update)
    if args.realign and args.recurrence:
        edited = cadence.realigned(task, edited, args.due_date, present.now, is_timed=bool(args.due_time))
    if args.due_time and args.last_time:
        edited = cadence.within_hours(edited, args.due_time, args.last_time, present.now) or edited
    if edited.kind and args.due_time and not args.due_date:
        edited = timers.still_ahead(edited, present.now)
    return scheduled(edited, present)


def _shifted(task: Task, shift: timedelta, now: datetime) -> tuple[date, time | None, bool]:
    if not shift % timedelta(days=1):
        return (task.due_date or now.date()) + shift, task.due_time, False
    start = now.replace(second=0, microsecond=0)
    if task.due_date and (task.due_time or task.due_date > now.date()):
        start = instant(task.due_date, task.due_time or MORNING, now.tzinfo, task.due_fold)
    moved = Present(start.astimezone(now.tzinfo)).after(shift)
    return moved.date(), moved.time(), bool(moved.fold)


def _lines(before: Sequence[Task], after: Sequence[Task], context: Context) -> list[str]:
    return [f"• {old.title}: {_differences(old, new, context)}" for old, new in zip(before, after, strict=False)]


def _differences(old: Task, new: Task, context: Context) -> str:
    now, parent = context.now, context.records.tasks.get(new.parent_id or 0)
    added, removed = (
        [f"#{tag}" for tag in one.tags if tag not in other.tags] for one, other in ((new, old), (old, new))
    )
    rule = new.recurrence and recurrence.describe(new.recurrence)
    facts = {
        "title": old.title != new.title and say("now_title", title=new.title),
        "status": old.status != new.status and say("now_reopened"),
        "priority": old.priority != new.priority and say("now_priority", level=new.priority),
        "due_date": due(old, now) != due(new, now)
        and say("now_due" if new.due_date else "now_undated", when=due(new, now)),
        "recurrence": old.recurrence != new.recurrence and say("now_repeats" if rule else "now_once", rule=rule),
        "after_completion": old.after_completion != new.after_completion
        and say("after_completion" if new.after_completion else "now_by_the_calendar"),
        "unless_reply_from": old.unless_reply_from != new.unless_reply_from
        and say("now_awaits" if new.unless_reply_from else "now_awaits_nobody", address=new.unless_reply_from),
        "remind_again": old.remind_again != new.remind_again and (reminds_again(new) or say("now_reminds_once")),
        "pause": pause(old, now) != pause(new, now) and (pause(new, now) or say("now_unpaused")),
        "timer": new.kind == "timer" and new.due_time != old.due_time and time_left(new, now),
        "description": old.description != new.description
        and say("now_note" if new.description else "now_no_note", note=new.description),
        "parent_id": old.parent_id != new.parent_id
        and (say("now_step", parent=parent.title) if parent else say("now_no_step")),
        "tags": added and say("now_tagged", tags=series(added)),
        "remove_tags": removed and say("now_untagged", tags=series(removed)),
    }
    if len(added) == len(removed) == 1:
        moved = say("now_moved", old=context.as_typed(removed[0][1:]), new=context.as_typed(added[0][1:]))
        facts |= {"tags": moved, "remove_tags": ""}
    for name in sorted(REPLACED - {*facts, "due_time"}):  # a field with no wording of its own
        if (value := getattr(new, name)) != getattr(old, name):
            facts[name] = say(
                "now_cleared" if value in (None, []) else "now_set", what=name.replace("_", " "), value=value
            )
    return series([fact for fact in facts.values() if fact]) or say("now_same")
