"""Selects tasks by status, priority, list, parent and due date."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from typing import Annotated, Literal, Self

from pydantic import BaseModel

from gofer.dialogue.entities import Entity
from gofer.dialogue.handler import Slot
from gofer.nlu.grammars.dates import Present, spell
from gofer.schemas import Task
from gofer.store.tasks import Selection, Tasks
from tools.tasks import lists
from tools.tasks.fields import WHICH_PARENT, Day, Level, Parent, Tag
from tools.tasks.replies import say

ExpectedStatus = Literal["pending", "completed", "deleted"]


def first_day(entity: Entity, present: Present) -> date | None:
    return entity.when.date if entity.when and not entity.when.by else None


def last_day(entity: Entity, present: Present) -> date | None:
    when = entity.when
    return (when.end_date or when.date) if when else None


class Filter(BaseModel):
    status: Annotated[Literal["all", "pending", "completed", "overdue", "deleted"], Slot("status")] = "all"
    priority: Annotated[Level | None, Slot("priority")] = None
    tag: Annotated[Tag | None, Slot("tag")] = None
    parent_id: Annotated[Parent | None, WHICH_PARENT] = None
    due_from: Annotated[Day | None, Slot("when", read=first_day)] = None
    due_to: Annotated[Day | None, Slot("when", say("ask_which_day"), read=last_day, about="a day")] = None

    @classmethod
    def told(cls, entities: Sequence[Entity], present: Present) -> "Filter":
        values: dict[str, object] = {}
        for entity in entities:
            if entity.when:
                values |= {"due_from": first_day(entity, present), "due_to": last_day(entity, present)}
            elif entity.role in cls.model_fields:
                values[entity.role] = entity.value or entity.text
        return cls.model_validate(values)

    def placed(self, tasks: Tasks) -> Self:
        """With the user's own tag for the list that it names, or with the parent that has that name instead."""
        if not self.tag or self.status == "deleted":
            return self
        found = lists.to_read(self.tag, tasks)
        if isinstance(found, str):
            return self.model_copy(update={"tag": found})
        return self if self.parent_id else self.model_copy(update={"tag": None, "parent_id": found.id})

    def selection(self, now: datetime) -> Selection:
        status = {"overdue": "pending", "all": None, "deleted": None}.get(self.status, self.status)
        which = Selection(
            trashed=self.status == "deleted",
            status=status,
            priority=self.priority,
            late_at=now if self.status == "overdue" else None,
            parents=[self.parent_id] if self.parent_id else None,
            words=[lists.keys_of(self.tag)] if self.tag else [],
        )
        if status != "completed":
            return replace(which, due_from=self.due_from, due_to=self.due_to)
        # "What did I finish yesterday?" is about when it was done, not when it was due.
        first, past = self.due_from, self.due_to and self.due_to + timedelta(days=1)
        start, end = (datetime.combine(day, time(), now.tzinfo) if day else None for day in (first, past))
        return replace(which, finished_from=start, finished_before=end)

    def is_narrow(self, wanted: ExpectedStatus) -> bool:
        """Whether it asks for more than the state that the tasks are expected to be in."""
        narrows = self.priority or self.tag or self.parent_id or self.due_from or self.due_to
        return bool(narrows) or self.status not in ("all", wanted)

    def describe(self, today: date, count: int = 2) -> str:
        """'pending high-priority tasks tagged work for Friday 15 January'."""
        first, last = (day and spell(day, None, today) for day in (self.due_from, self.due_to))
        days = "one_day" if first == last else "between_days" if first and last else "up_to_day" if last else "from_day"
        words = [
            self.status != "all" and self.status,
            self.priority and say("of_priority", level=self.priority),
            say("steps" if self.parent_id else "tasks", count=count),
            self.tag and say("tagged", tag=self.tag),
            (first or last) and say(days, first=first, last=last),
        ]
        return " ".join(word for word in words if word)


def is_due_outside(task: Task, narrowing: Filter) -> bool:
    day = None if narrowing.status == "completed" else task.due_date
    return bool(day and not (narrowing.due_from or day) <= day <= (narrowing.due_to or day))
