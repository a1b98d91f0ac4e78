"""Merges what a file has changed into a task or a contact that the user may have changed too, and words the result."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date, time
from typing import NamedTuple

from gofer.actions.tool import Context
from gofer.dates.formatting import describe, spell_date, spell_time
from gofer.errors import ToolError
from gofer.learning import people as lessons
from gofer.schemas import PAUSE_FIELDS, Person, Task
from tools.import_export.journal import State
from tools.import_export.replies import quoted, say
from tools.tasks.steps import parent_for

Aspects = Mapping[str, Sequence[str]]
"""Groups of fields that change together, by their name in the catalogue."""

DUE = ("due_date", "due_time", "due_fold", "recurrence", "after_completion", *PAUSE_FIELDS)
OF_A_TASK: Aspects = {
    "title": ["title"],
    "notes": ["description"],
    "priority": ["priority"],
    "tags": ["tags"],
    "due": DUE,
    "status": ["status", "completed_at", "done_on"],
    "parent": ["parent_id"],
    "trash": ["deleted_at"],
}
OF_A_PERSON: Aspects = {name: [name] for name in ("name", "email", "phone", "relation", "birthday", "timezone")}


class Merged(NamedTuple):
    state: State
    taken: list[str]
    """The aspects that now follow the file."""
    kept: list[str]
    """The aspects that both have changed, and that stay as the user has them."""


def merge(base: State, held: State, new: State, aspects: Aspects) -> Merged:
    merged = Merged(dict(held), [], [])
    ours = differences(base, held, aspects)
    if "trash" in ours:
        ours = list(aspects)
    elif "status" in ours and held.get("recurrence"):  # its next round is another task by now
        ours.append("due")
    unlike = differences(held, new, aspects)
    for aspect in differences(base, new, aspects):
        if aspect in unlike and aspect in ours:
            merged.kept.append(aspect)
        elif aspect in unlike:
            merged.taken.append(aspect)
            merged.state.update({name: new.get(name) for name in aspects[aspect]})
    return merged._replace(state={name: value for name, value in merged.state.items() if value})


def differences(one: State, other: State, aspects: Aspects) -> list[str]:
    names = {name for name in one.keys() | other.keys() if one.get(name) != other.get(name)}
    names -= {"created_at", "completed_at", "done_on"}
    if one.get("deleted_at") and other.get("deleted_at"):
        names.discard("deleted_at")
    if set(one.get("tags", ())) == set(other.get("tags", ())):
        names.discard("tags")
    return [aspect for aspect, fields in aspects.items() if not names.isdisjoint(fields)] if names else []


def put_task(number: int, state: State, context: Context) -> Task:
    """Stores the state, but with the parent that it has if the new one is gone or lies under it."""
    tasks, task = context.records.tasks, Task.model_validate(state | {"id": number})
    if (held := tasks.get(number)) and task.parent_id and task.parent_id != held.parent_id:
        wanted, task.parent_id = task.parent_id, held.parent_id
        with suppress(ToolError):
            task.parent_id = parent_for(wanted, [number], tasks).id
    tasks.put(task)
    return task


def put_person(number: int, state: State, context: Context) -> Person:
    people, person = context.records.people, Person.model_validate(state | {"id": number})
    held = people.get(number)
    people.put(person)
    if held and (held.name != person.name or held.email not in (None, person.email)):
        lessons.follow(held, person, context)
    return person


def describe_changes(key: str, aspects: Iterable[str], old: State, new: State) -> str:
    return " ".join(
        say(key, aspect=say(f"aspect_{aspect}"), old=_value(aspect, old), new=_value(aspect, new)) for aspect in aspects
    )


def due_in_words(state: State) -> str:
    day, at, rule = state.get("due_date"), state.get("due_time"), state.get("recurrence")
    parts = day and spell_date(date.fromisoformat(day)), at and spell_time(time.fromisoformat(at))
    return ", ".join(filter(None, [*parts, rule and describe(rule)]))


def _value(aspect: str, state: State) -> str:
    value = state.get((OF_A_TASK.get(aspect) or [aspect])[0])
    if aspect == "trash":
        return say("in_trash" if value else "on_list")
    if aspect == "due":
        return due_in_words(state) or say("unset")
    if not value or aspect in ("priority", "status"):
        return value or say("unset")
    if aspect == "parent":
        return say("task_number", number=value)
    return f"'{quoted(', '.join(value) if aspect == 'tags' else value)}'"
