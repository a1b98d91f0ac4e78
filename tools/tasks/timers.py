"""Finds and changes the tasks that are timers and alarms."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from gofer import matching
from gofer.actions.tool import Context
from gofer.dates.when import Present, When, instant, nearer_half
from gofer.dialogue.entities import Entity, Reference
from gofer.nlu.grammars.dates import is_bare_hour
from gofer.nlu.grammars.dates.lengths import read_pause
from gofer.nlu.grammars.references import telling_words
from gofer.nlu.parse import Span
from gofer.nlu.spans import CHANGES_OF_LENGTH, parse
from gofer.schemas import Task
from gofer.store.tasks import Tasks
from tools.tasks.cadence import UNPAUSED

NOUNS = {"timer": "timer", "countdown": "timer", "alarm": "alarm"}
JUST_RUNG = timedelta(hours=1)


def kind_named(text: str) -> str | None:
    """The kind whose noun ends the words: "pasta timer" and "alarms", but not "alarm company"."""
    last = matching.words(text)[-1:]
    return NOUNS.get(last[0].removesuffix("s")) if last else None


def matching_timers(text: str, tasks: Tasks, present: Present) -> list[Task]:
    """The running timers or the alarms that the words name, by label, time, day, repetition or length."""
    if not (kind := kind_named(text)):
        return []
    running, rest = tasks.ringing(kind), " ".join(text.split()[:-1])
    if not (label := telling_words(rest)) or set(label.split()) <= matching.STOP_WORDS:
        return running
    if labelled := matching.best(label, running, lambda task: task.title):
        return labelled
    readings = [(words, parse(Span("was", words), present).when) for words in (rest, f"every {rest}", rest[:-1])]
    found = ([task for task in running if _is_at(task, when, words, present)] for words, when in readings if when)
    return next(filter(None, found), [])


def find_timers(reference: Reference, times: Sequence[Entity], context: Context) -> tuple[list[Task], bool]:
    """The timers or alarms that are meant, and whether all of them are. If none is set, one that has just rung."""
    tasks, present = context.records.tasks, context.present
    found = matching_timers(reference.text, tasks, present)
    if not found and (kind := kind_named(reference.text)):
        label = telling_words(" ".join(reference.text.split()[:-1]))
        rung = tasks.rung(kind, context.now - JUST_RUNG)
        found = [task for task in rung if not label or matching.fit(label, task.title) >= matching.Fit.MISTYPED][:1]
    for entity in times:
        found = [task for task in found if not entity.when or _is_at(task, entity.when, entity.text, present)]
    if place := 1 if reference.position == "next" else reference.position:
        found = [found[int(place) - (int(place) > 0)]] if abs(int(place)) <= len(found) else []
    return found, reference.every or reference.text.lower().endswith("s")


def _is_at(task: Task, when: When, words: str, present: Present) -> bool:
    if task.due_time is None:
        return False
    if when.duration and not (when.date or when.time):
        due = task.due_date and instant(task.due_date, task.due_time, present.now.tzinfo, task.due_fold)
        return bool(due and abs(due - task.created_at - when.duration) < timedelta(seconds=2))
    at = when.time and (nearer_half(when.time, task.due_time) if is_bare_hour(words, present) else when.time)
    in_part = when.part_starts and when.part_ends and when.part_starts <= task.due_time <= when.part_ends
    is_that_day = when.date and task.due_date and when.date <= task.due_date <= (when.end_date or when.date)
    return bool(
        (not at or in_part or at == task.due_time.replace(second=0))
        and (not when.date or is_that_day)
        and (not when.recurrence or when.recurrence == task.recurrence)
    )


def with_lengths_as_shifts(entities: Sequence[Entity], present: Present) -> list[Entity]:
    """A task has no length, so five minutes longer is five minutes later. A bare number is minutes."""
    read = []
    for entity in entities:
        when = entity.when or read_pause(entity.text, present) if entity.role in CHANGES_OF_LENGTH else None
        if when and (length := when.duration or when.shift):
            shift = CHANGES_OF_LENGTH[entity.role] * abs(length)
            entity = Entity(role="when", text=entity.text, when=When(shift=shift))
        read.append(entity)
    return read


def reopened(task: Task) -> Task:
    """One that has rung, to ring once more. If it repeats, the series has gone on without it."""
    once_more = {"status": "pending", "completed_at": None, "recurrence": None}
    return task.model_copy(update=once_more) if task.has_rung else task


def restarted(task: Task, now: datetime) -> Task:
    """A timer or an alarm that is due at this moment, from which a new length counts."""
    due = {"due_date": now.date(), "due_time": now.time().replace(microsecond=0), "due_fold": bool(now.fold)}
    return reopened(task).model_copy(update=due | UNPAUSED | ({"created_at": now} if task.kind == "timer" else {}))


def nearest(at: time, task: Task) -> tuple[date | None, time]:
    """When a twelve-hour clock shows that time, nearest to the task's: 11:55 is just before a midnight alarm."""
    if not task.due_date or task.due_time is None:
        return task.due_date, nearer_half(at, task.due_time or at)
    due, half = datetime.combine(task.due_date, task.due_time), timedelta(hours=12)
    moment = due + (datetime.combine(task.due_date, at) - due + half / 2) % half - half / 2
    return moment.date(), moment.time()


def still_ahead(task: Task, now: datetime) -> Task:
    """An alarm that was moved to an hour which has passed rings at the next such hour."""
    due = task.due_date and task.due_time and instant(task.due_date, task.due_time, now.tzinfo, task.due_fold)
    return task.model_copy(update={"due_date": None}) if due and due <= now else task
