"""The suggest_task tool: what to do first, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import islice
from typing import Annotated, Literal

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.schemas import Task
from gofer.store.tasks import Order, tag_key
from tools.tasks import lists, steps
from tools.tasks.cadence import is_paused
from tools.tasks.fields import LONGEST_TAG, Tag
from tools.tasks.filters import Filter
from tools.tasks.replies import due, item, line, say

SUGGESTED, LOOKED_AT = 3, 50
SOON = timedelta(days=7)
Reason = Literal["overdue", "today", "priority", "soon", "waiting", "later"]


class Scope(Input):
    tag: Annotated[Tag | None, Slot("tag")] = None


class Suggestion(BaseModel):
    task: Task
    reason: Reason
    step: Task | None = None
    """Its first open step."""


class Suggestions(BaseModel):
    suggestions: list[Suggestion]
    """The best first."""


class SuggestTask(Tool[Scope, Suggestions]):
    """Say which task to do first, and why: what is overdue, then due today, of high priority, due soon, or oldest."""

    name = "suggest_task"
    purpose = say("purpose_suggest")
    input = Scope
    output = Suggestions
    category = "query"
    reads_only = True
    extra_roles = (WHICH_LIST,)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if any(one.role == WHICH_LIST and one.value in ("that", "list", "steps") for one in entities):
            draft.lookups.append(Lookup(slot="tag", reference=Reference()))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """ "Which one first?" is about the list or the project in hand, while something is open there."""
        home = lists.spoken_of(None, focus, context.records.tasks, context.now)
        name = home.label[:LONGEST_TAG] if home else ""
        is_open = home and name and any(_ranked(Scope(tag=name), context))
        return Found(items=[lists.list_item(name)] if is_open else [], together=True)

    def proceed(self, draft: Draft) -> Need | Act:
        if isinstance(found := draft.values.get("tag"), list):
            draft.values["tag"] = next(iter(found), None)
        return super().proceed(draft)

    def run(self, args: Scope, context: Context) -> Done[Suggestions]:
        return Done(Suggestions(suggestions=list(islice(_ranked(args, context), SUGGESTED))))

    def report(self, args: Scope, output: Suggestions, context: Context) -> str:
        if not output.suggestions:
            return say("empty_list", name=args.tag) if args.tag else say("nothing_to_suggest")
        first, *others = output.suggestions
        why = say(f"because_{first.reason}", when=due(first.task, context.now))
        if first.task.priority == "high" and first.reason in ("overdue", "today"):
            why = say("because_both", why=why)
        told = say(
            "suggested_within" if args.tag else "suggested",
            name=context.as_typed(args.tag or ""),
            title=first.task.title,
            why=why,
        )
        told += f" {say('suggested_step', title=first.step.title)}" if first.step else ""
        lines = [f"{number}. {line(one.task, context.now)}" for number, one in enumerate(others, 2)]
        return "\n".join([told, say("suggested_next"), *lines]) if lines else told

    def shows(self, args: Scope, output: Suggestions, context: Context) -> Shown:
        items = [item(one.task, context.now) for one in output.suggestions]
        return Shown(mentioned=items[:1], listed=dict(enumerate(items, 1))) if items else Shown()


def _ranked(args: Scope, context: Context) -> Iterator[Suggestion]:
    """Leaves out timers, alarms and paused tasks. A repeating task waits for its day.

    Shopping is suggested only if it is dated, urgent or asked about.
    """
    tasks, today = context.records.tasks, context.now.date()
    pending = Filter(status="pending", tag=args.tag).placed(tasks).selection(context.now)
    tomorrow, shopping = today + timedelta(days=1), lists.keys_of(lists.SHOPPING[0])
    searches: list[tuple[Reason, Order, dict[str, object]]] = [
        ("overdue", "priority", {"late_at": context.now}),
        ("today", "due_date", {"due_from": today, "due_to": today}),
        ("priority", "due_date", {"priority": "high"}),
        ("soon", "due_date", {"due_from": tomorrow, "due_to": today + SOON}),
        ("waiting", "added", {"priority": "medium"}),
        ("waiting", "added", {"priority": "low"}),
        ("later", "due_date", {"due_from": tomorrow}),
    ]
    seen = set()
    for reason, order, narrower in searches:
        found = tasks.select(replace(pending, **narrower), order, LOOKED_AT)  # type: ignore[arg-type]
        if reason == "overdue":
            found.sort(key=lambda task: (task.priority != "high", task.due_date))
        if reason == "today":
            found.sort(key=lambda task: task.priority != "high")
        for task in found:
            is_early = task.recurrence and task.due_date and task.due_date > today
            is_bought = not args.tag and any(tag_key(tag) in shopping for tag in task.tags)
            if (
                task.id in seen
                or task.kind
                or is_paused(task, context.now)
                or is_early
                or (reason == "waiting" and (task.due_date or is_bought))
            ):
                continue
            its_steps = steps.open_steps([task], tasks)
            seen |= {task.id, *(step.id for step in its_steps)}
            yield Suggestion(task=task, reason=reason, step=next(iter(its_steps), None))
