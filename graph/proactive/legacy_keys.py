"""Recognises task reminders that version 0.1 recorded under keys of another form, so that none is given twice."""

from datetime import UTC, datetime, timedelta

from gofer.schemas import Task
from gofer.store.notices import Alarm
from graph.proactive.occasions import LATE_TASK_DELAY, Occasion, Snapshot
from tools.reminders.due_times import due_at, last_round
from tools.tasks.cadence import MORNING

OFFSETS = {timedelta(minutes=minutes) for minutes in range(-12 * 60, 14 * 60 + 1, 15)}


def was_handled_by_old_key(
    rule: str, occasion: Occasion, task: Task, lead: timedelta, alarms: list[Alarm], snapshot: Snapshot
) -> bool:
    """Whether version 0.1 handled this occasion. If so, the task's old keys are dropped."""
    # That version keyed an occasion by its instant, in a zone that it did not record and that may have changed.
    claims = snapshot.context.records.occasions.by_instant(rule, f"task:{task.id}")
    met = {datetime.fromisoformat(claim.key.partition(" ")[2]).replace(tzinfo=UTC): claim for claim in claims}
    snoozes = {alarm.at.replace(microsecond=0) for alarm in alarms if alarm.at and not alarm.minutes_before}
    moment = occasion.moment.replace(microsecond=0)
    found = moment in met
    if met and not found and moment not in snoozes:
        # Each of these was for the task as it is due now, so if none fits this zone they are from another.
        rung = {at for at in met.keys() - snoozes if not _has_moved(task, met[at].claimed_at, snapshot)}
        leads = {lead, *(timedelta(minutes=alarm.minutes_before) for alarm in alarms if alarm.minutes_before)}
        if not any(_falls_due(task, at + ahead, snapshot) for at in rung for ahead in leads):
            wall = snapshot.local(moment).replace(tzinfo=UTC)
            deferred = (task.created_at + LATE_TASK_DELAY).replace(microsecond=0)
            if task.due_time is None and not lead and deferred in rung:  # its first reminder, which came after 9:00
                found = wall.date() == task.due_date
                rung.remove(deferred)
            elif task.due_time is None and moment == deferred and task.due_date:  # deferred here, but at 9:00 there
                wall = datetime.combine(task.due_date, MORNING, UTC)
            found = found or any(wall - at in OFFSETS for at in rung)
    if found:
        snapshot.context.records.occasions.release(rule, [claim.key for claim in claims])
    return found


def _falls_due(task: Task, moment: datetime, snapshot: Snapshot) -> bool:
    last = last_round(task, snapshot.local(moment))
    return last is not None and due_at(last, snapshot.context.now) == moment


def _has_moved(task: Task, since: datetime, snapshot: Snapshot) -> bool:
    changes = snapshot.context.records.ledger.changes_since(since, "task", task.id)
    earlier = [Task.model_validate(change.before) for change in changes if change.before]
    return any((old.due_date, old.due_time) != (task.due_date, task.due_time) for old in earlier)
