"""The reminders.pause and reminders.resume tools."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from gofer.actions.tool import Context, Done, In, Input, Preview, roll_back
from gofer.dates.formatting import spell_length
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.fields import in_range
from gofer.matching import plain_words
from gofer.nlu.grammars.dates import Present
from gofer.nlu.grammars.dates.lengths import stops_short
from gofer.schemas import AuditEntry, Task
from gofer.store.tasks import Selection
from tools.reminders.base import say
from tools.reminders.due_times import due_at, moment
from tools.tasks.base import ChangedTasks, TaskTool, existing, rewrite
from tools.tasks.cadence import UNPAUSED, first_from, is_paused, past_pause
from tools.tasks.complete import successor
from tools.tasks.fields import TaskIds
from tools.tasks.keywords import closest
from tools.tasks.replies import KIND, bullets, due, item, pause
from tools.tasks.search import FAINT, find_tasks, offering

DAY = timedelta(days=1)

Moment = Annotated[datetime, AfterValidator(in_range)]


def _which(prompt: str) -> Slot:
    return Slot("target", say(prompt), "which", finds=True, narrowed_by=("was", "tag"), fits=lambda _: True)


def _start(entity: Entity, present: Present) -> datetime | None:
    when = entity.when
    if part := _part_of_day(entity, present):
        return part[0]
    return moment(when.date, time(), present.now) if when and when.date and not (when.by or when.time) else None


def _part_of_day(entity: Entity, present: Present) -> tuple[datetime, datetime] | None:
    """The start and the end of "tonight" or "tomorrow morning"."""
    when = entity.when
    if not (when and when.date and when.part_starts and when.part_ends) or when.by or when.end_time or when.recurrence:
        return None
    last = when.end_date or when.date
    end = (last + DAY, time()) if when.part_ends.hour == 23 else (last, when.part_ends)
    return moment(when.date, when.part_starts, present.now), moment(*end, present.now)


def _end(entity: Entity, present: Present) -> datetime | None:
    """ "Until Monday" ends as Monday begins, and "this week" or "tomorrow" when that is over."""
    if not (when := entity.when) or when.recurrence:
        return None
    if part := _part_of_day(entity, present):
        return part[1]
    if length := when.duration or (None if when.date else when.shift):
        return (_start(entity, present) or present.now) + abs(length)
    if not when.date or when.time or when.end_time:
        day, at = when.due(present)
        return moment(day, at, present.now) if day else None
    if when.onwards:
        return None
    last = when.date if when.by else when.end_date or when.date
    return moment(last if when.by or stops_short(entity.text) else last + DAY, time(), present.now)


def _as_an_end(entity: Entity) -> Entity:
    when = entity.when and entity.when.but(date=entity.when.end_date, end_date=None, by=True)
    return entity.model_copy(update={"role": "when", "when": when})


def _resumption(entity: Entity, present: Present) -> datetime | None:
    return _start(entity, present) or _end(entity, present)


def _aware(at: datetime | None, now: datetime) -> datetime | None:
    return at and at.replace(tzinfo=at.tzinfo or now.tzinfo)


class PauseTool(TaskTool[In]):
    category = "update"

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.tasks, "title")
        tasks = ChangedTasks.model_validate(entry.output).tasks
        return say("undid_pause", count=len(tasks), title=tasks[0].title)

    def among(self, tasks: Sequence[Task], context: Context, *, together: bool) -> Found:
        return Found(items=[item(task, context.now) for task in tasks], together=together)


class Pause(Input):
    task_ids: Annotated[TaskIds, _which("ask_which_to_pause")]
    until: Annotated[
        Moment | None, Field(description="left out, until it is resumed"), Slot("when", say("ask_pause"), read=_end)
    ] = None
    start: Annotated[Moment | None, Field(description="left out, now"), Slot("when", read=_start)] = None
    skip: Annotated[
        bool,
        Field(description="with no times: it leaves out only the occurrence that is due"),
        Slot("scope", read=lambda entity, _: entity.value == "one"),
    ] = False


class PauseReminders(PauseTool[Pause]):
    """Stop a repeating reminder, an alarm or a timer until some time, or until it is resumed."""

    name = "reminders.pause"
    purpose = say("purpose_pause")
    input = Pause
    editable = ("start", "until")
    extra_roles = (*PauseTool.extra_roles, "until")
    repeats_to_correct = True
    answers_notices_of = KIND

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        entities = [_as_an_end(entity) if entity.role == "until" else entity for entity in entities]
        if with_role(entities, "when"):
            draft.clear("start")
            draft.clear("until")
        super().fill(draft, entities, present)

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """With no time, "that one" is one occurrence, and so is the reminder that has just come."""
        if len(draft.lookups) != 1 or with_role(draft.heard, "when"):
            return [draft]
        said = draft.lookups[0].reference
        is_announced = any(one.id == other.id for one in focus.noticed for other in focus.mentioned)
        if said.position == "next" or (said.pronoun and (is_announced or plain_words(said.text)[-1:] == ["one"])):
            self.fill(draft, [Entity(role="scope", text=said.text, value="one")], present)
            draft.lookups[0].reference = Reference(text=said.text or "it", pronoun=said.pronoun or not said.text)
        return [draft]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Of several tasks that fit, those that repeat. An alarm that has just rung stands for its next round."""
        if lookup.reference.everything and not lookup.narrowed_by:
            found = self.among(context.records.tasks.repeating(), context, together=True)
            return found if found.items else Found(excuse=say("none_repeats"))
        found = super().find(lookup, draft, focus, context)
        if lookup.reference.by_name and not (found.items or found.guess):
            repeating = Selection(ids=[task.id for task in context.records.tasks.repeating()])
            if near := closest(lookup.reference.text, repeating, context, lambda _: 2 * FAINT):
                return offering(near, found.excuse, lookup, draft, context)
        named = context.records.tasks.among([int(one.id) for one in found.items])
        tasks = [task if task.is_open else successor(task, context) or task for task in named]
        tasks = [task for task in tasks if task.recurrence and task.is_open] or tasks
        if lookup.reference.pronoun and tasks and not any(task.is_open for task in tasks):
            noticed = context.records.tasks.among([int(one.id) for one in focus.noticed if one.kind == KIND])
            if near := next((task for task in noticed if task.recurrence and task.is_open), None):
                return offering(near, say("already_done", title=tasks[0].title), lookup, draft, context)
        return self.among(tasks, context, together=found.together) if tasks else found

    def finalise(self, args: Pause, context: Context) -> Pause:
        start, until = _aware(args.start, context.now), _aware(args.until, context.now)
        tasks = [one if one.is_open else successor(one, context) or one for one in existing(args.task_ids, context)]
        is_missed = until and all(one.recurrence and (due_at(one, context.now) or until) < until for one in tasks)
        if start and until and start < until <= context.now and is_missed:
            return Pause(task_ids=[task.id for task in tasks], start=start, until=until, skip=True)
        if until and until <= max(start or context.now, context.now):
            raise ToolError(say("pause_is_over"))
        if start and start > context.now and not until:
            raise ToolError(say("pause_needs_end"))
        skip = args.skip and not (start or until)
        return Pause(task_ids=[task.id for task in tasks], start=start, until=until, skip=skip)

    def preview(self, args: Pause, context: Context) -> Preview:
        tasks = [_paused(task, args, context.now) for task in existing(args.task_ids, context)]
        summary = say("preview_pause", count=len(tasks), tasks=bullets(tasks, context.now))
        return Preview(summary, things=len(tasks))

    def run(self, args: Pause, context: Context) -> Done[ChangedTasks]:
        return Done(*rewrite(existing(args.task_ids, context), lambda task: _paused(task, args, context.now), context))

    def report(self, args: Pause, output: ChangedTasks, context: Context) -> str:
        """It names an earlier pause too, whether that still holds or has given way."""
        (task, *others), old, now = output.tasks, output.before[0], context.now
        listed = bullets(output.tasks, now)
        told = say("paused", count=len(output.tasks), title=task.title, pause=pause(task, now), tasks=listed)
        if others:
            return told
        if args.skip and task.recurrence:
            told = say("skipped", title=task.title)
        elif pause(old, now) and not _meets(old, args, now):
            asked = pause(task.model_copy(update=_window(args, now)), now)
            told = say("paused_twice", title=task.title, pause=asked, earlier=pause(old, now))
        elif pause(old, now) and _restates(old, args, now) and pause(old, now) != pause(task, now):
            told = say("paused_instead", title=task.title, pause=pause(task, now), earlier=pause(old, now))
        return f"{told} {say('next_one', when=due(task, now))}" if task.due_date else told


def _window(args: Pause, now: datetime) -> dict[str, Any]:
    return {"paused_from": max(args.start or now, now), "paused_until": args.until}


def _meets(task: Task, args: Pause, now: datetime) -> bool:
    """Whether the task's pause and the new one overlap or touch."""
    start, until = _window(args, now).values()
    ends_earlier = task.paused_until and task.paused_until < start
    return not (ends_earlier or (until and task.paused_from and until < task.paused_from))


def _restates(task: Task, args: Pause, now: datetime) -> bool:
    """Whether it gives another end to the pause that is running, or later days in place of an endless one."""
    return is_paused(task, now) and (not args.start or (args.start > now and not task.paused_until))


def _paused(task: Task, args: Pause, now: datetime) -> Task:
    if not task.is_open:
        raise ToolError(say("already_done", title=task.title), "conflict")
    if args.skip and task.recurrence:
        return _skipped(task, args.until and args.until.astimezone(now.tzinfo), now)
    window = _window(args, now)
    if task.paused_from and pause(task, now):
        if not _meets(task, args, now):
            return _paused_twice(task, window, now)
        if not _restates(task, args, now):
            window["paused_from"] = min(task.paused_from, window["paused_from"])
            window["paused_until"] = task.paused_until and args.until and max(task.paused_until, args.until)
        task = _resumed(task, now) if _restates(task, args, now) or not task.due_date else task
    else:
        task = task.model_copy(update={"paused_due": None})
    if not task.due_date:
        raise ToolError(say("nothing_to_pause", title=task.title), "conflict")
    if task.kind == "timer" and args.until:
        raise ToolError(say("timer_pause"))
    return _past(task.model_copy(update=window), now)


def _past(task: Task, now: datetime) -> Task:
    if not (moved := past_pause(task, now)):
        raise ToolError(say("ends_in_pause", title=task.title))
    return moved


def _paused_twice(task: Task, window: dict[str, Any], now: datetime) -> Task:
    """A task stores one pause. The sooner of two needs no storing once the due date has moved beyond it."""
    sooner, later = sorted([window, task.model_dump(include=set(window))], key=lambda one: one["paused_from"])
    between = first_from(task, sooner["paused_until"].astimezone(now.tzinfo))
    if between and (at := due_at(between, now)) and at >= later["paused_from"]:  # nothing falls between the two
        return _past(task.model_copy(update=later | {"paused_from": sooner["paused_from"]}), now)
    moved = _past(task.model_copy(update=sooner), now)
    if (at := due_at(moved, now)) and at < sooner["paused_until"]:
        raise ToolError(say("one_later_pause", title=task.title, pause=pause(task, now)), "conflict")
    return _past(moved.model_copy(update=later), now)


def _skipped(task: Task, until: datetime | None, now: datetime) -> Task:
    if not (at := due_at(task, now)):
        raise ToolError(say("nothing_to_pause", title=task.title), "conflict")
    if not (later := first_from(task, until or max(at, now).astimezone(now.tzinfo) + timedelta(seconds=1))):
        raise ToolError(say("ends_in_pause", title=task.title))
    return _past(later, now)


class Resumption(Input):
    task_ids: Annotated[TaskIds, _which("ask_which_to_resume")]
    start: Annotated[
        Moment | None, Field(description="left out, now"), Slot("when", say("ask_from_when"), read=_resumption)
    ] = None


class ResumeReminders(PauseTool[Resumption]):
    """Start a paused reminder, alarm or timer again, or an alarm that was deleted."""

    name = "reminders.resume"
    purpose = say("purpose_resume")
    input = Resumption

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if not draft.lookups and "task_ids" not in draft.values:
            draft.lookups.append(Lookup(slot="task_ids", reference=Reference(everything=True)))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Of several tasks that fit, those that are paused."""
        paused = context.records.tasks.paused(context.now)
        if lookup.reference.everything and not lookup.narrowed_by:
            return self.among(paused, context, together=True) if paused else Found(excuse=say("none_paused"))
        found = super().find(lookup, draft, focus, context)
        meant = [task for task in paused if found.ask or task.id in [one.id for one in found.items]]
        fitting = found.items or find_tasks(lookup, draft, focus, context, "", "deleted").items
        named = context.records.tasks.among([int(one.id) for one in fitting])
        if not meant and [task.kind for task in named if not task.deleted_at] == ["timer"]:
            seconds = round(((due_at(named[0], context.now) or context.now) - named[0].created_at).total_seconds())
            again = {"task_ids": [named[0].id], "shift": seconds, "restart": True}
            offer = Offer(question=say("offer_restart", length=spell_length(seconds)), job="update_task", values=again)
            return Found(excuse=say("not_paused", count=1, title=named[0].title), offer=offer)
        off = [task for task in named if task.deleted_at and task.kind == "alarm" and task.status == "pending"]
        meant = meant or sorted(off, key=lambda task: task.deleted_at or context.now)[-1:]
        return self.among(meant, context, together=found.together) if meant else found

    def finalise(self, args: Resumption, context: Context) -> Resumption:
        off = [one for one in context.records.tasks.among(args.task_ids) if one.deleted_at and one.kind == "alarm"]
        tasks, paused = off or existing(args.task_ids, context), context.records.tasks.paused(context.now)
        if not (ids := [task.id for task in tasks if off or task in paused]):
            raise ToolError(say("not_paused", count=len(tasks), title=tasks[0].title), "conflict")
        return Resumption(task_ids=ids, start=_aware(args.start, context.now))

    def preview(self, args: Resumption, context: Context) -> Preview:
        tasks = context.records.tasks.among(args.task_ids)
        return Preview(say("preview_resume", count=len(tasks), tasks=bullets(tasks, context.now)), things=len(tasks))

    def run(self, args: Resumption, context: Context) -> Done[ChangedTasks]:
        def resume(task: Task) -> Task:
            task = task.model_copy(update={"deleted_at": None, "status": "pending", "completed_at": None})
            if args.start and args.start > context.now:
                return _paused(task, Pause(task_ids=[task.id], until=args.start), context.now)
            return _resumed(task, context.now)

        return Done(*rewrite(context.records.tasks.among(self.finalise(args, context).task_ids), resume, context))

    def report(self, args: Resumption, output: ChangedTasks, context: Context) -> str:
        (task, *others), now = output.tasks, context.now
        if task.kind == "timer" and not others and (end := due_at(task, now)):
            return say("timer_resumed", title=task.title, length=spell_length(round((end - now).total_seconds())))
        listed = bullets(output.tasks, now)
        return say("resumed", count=len(output.tasks), title=task.title, when=due(task, now), tasks=listed)


def _resumed(task: Task, now: datetime) -> Task:
    """A timer goes on with the time that it had left, and a reminder with its next occurrence."""
    before = task.model_copy(update=UNPAUSED | {"due_date": task.paused_due or task.due_date})
    if not (was_due := due_at(before, now)):
        return before
    if task.kind == "timer" and task.paused_from:
        end = Present(now).after(was_due - task.paused_from)
        at = end.time().replace(microsecond=0)
        return before.model_copy(update={"due_date": end.date(), "due_time": at, "due_fold": bool(end.fold)})
    return first_from(before, now + timedelta(seconds=1)) or before
