"""Validates a task's fields, and derives the input models from their declaration in `gofer.schemas.Task`."""

from collections.abc import Callable, Collection
from datetime import date, datetime, time
from typing import Annotated, Any, TypeAlias, TypeVar, cast, get_args, get_type_hints

from pydantic import (
    AfterValidator,
    AliasChoices,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    create_model,
)

from gofer.dates.recurrence import by_day
from gofer.dialogue.entities import Entity
from gofer.dialogue.handler import Slot
from gofer.fields import Address, Line, Listed, Text, field_type, in_range
from gofer.nlu.grammars.dates import Present, read_rule
from gofer.schemas import MANAGED_TASK_FIELDS, Priority, Task
from tools.tasks.replies import say

M = TypeVar("M", bound=BaseModel)

MOST_TAGS, LONGEST_TAG = 20, 60
FILTERS = ("status", "tag", "parent", "priority", "when")


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _not_a_truth_value(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("an id is a number, not true or false")
    return value


def _rule(text: str) -> str:
    """An RRULE is taken as it is. A phrase such as "every 2 hours" keeps to the waking day, as it does in chat."""
    rule = read_rule(text)
    return rule if "=" in text else by_day(rule)


def _wall_clock(at: time) -> time:
    if at.tzinfo:
        raise ValueError("it is a time in your own zone, so it takes no offset")
    return at


Tag = Annotated[
    Line, StringConstraints(max_length=LONGEST_TAG), AfterValidator(lambda tag: tag.lower().lstrip("#") or tag)
]
Tags = Annotated[Listed[Tag], Field(max_length=MOST_TAGS)]
Level = Annotated[Priority, BeforeValidator(_lower)]
Day = Annotated[date, AfterValidator(in_range)]
Clock = Annotated[time, AfterValidator(_wall_clock)]
Rule = Annotated[str, StringConstraints(max_length=500), AfterValidator(_rule)]
Number = Annotated[int, Field(ge=0, lt=2**31), BeforeValidator(_not_a_truth_value)]
Parent = Annotated[Number, Field(ge=1)]
Lists = Annotated[
    Tags,
    Field(description="lists or projects by name. Unlike a tag, a name finds the list that the user has"),
    Slot("tag", say("ask_tag"), many=True),
]
WHICH_PARENT = Slot("parent", say("ask_parent"), "which", finds=True, about="the task that it is a step of")
TaskIds = Annotated[
    Listed[Number],
    Field(min_length=1, validation_alias=AliasChoices("task_ids", "task_id", "title_match"), description="which task"),
]


def _fold(entity: Entity, present: Present) -> bool | None:
    return (entity.when and entity.when.due_fold(present)) or None


Fold = Annotated[
    bool,
    Field(description="due_time comes twice, as the clocks go back, and the second is meant"),
    Slot("when", read=_fold),
]


EDITABLE = [name for name in Task.model_fields if name not in MANAGED_TASK_FIELDS]
CLEARABLE = [name for name in EDITABLE if Task.model_fields[name].default in (None, [])]

_VALIDATED_BY_TYPE: dict[Any, Any] = {
    str: Line, list[str]: Listed[Line], int: Annotated[int, Field(ge=-(10**9), le=10**9)], date: Day, time: Clock,
    datetime: AwareDatetime, Priority: Level,
}  # fmt: skip
_VALIDATED_BY_NAME: dict[str, Any] = {
    "description": Text,
    "tags": Tags,
    "recurrence": Rule,
    "remind_again": Rule,
    "parent_id": Parent,
    "unless_reply_from": Address,
}

FromTask: TypeAlias = Any
"""In a class under `task_fields`, `Annotated[FromTask, ...]` adds a slot or an alias to a derived field."""


def _as_declared(name: str, kind: Any) -> tuple[Any, Any]:
    declared = Task.model_fields[name]
    return kind | None if field_type(Task, name)[1] else kind, ... if declared.is_required() else declared.default


def none_if_absent(name: str, kind: Any) -> tuple[Any, Any]:
    return kind | None, None


def unset_if_absent(name: str, kind: Any) -> tuple[Any, Any]:
    """For a model that is read with `exclude_unset`. None is valid only where `Task` allows it."""
    kind, default = _as_declared(name, kind)
    return kind, Field(default_factory=str) if default is ... else default


def task_fields(
    define: Callable[[str, Any], tuple[Any, Any]] = _as_declared, without: Collection[str] = ()
) -> Callable[[type[M]], type[M]]:
    """A class decorator that rebuilds a model with each editable field of `Task` that the class does not define.

    `define` maps a field's name and validated type to its annotation and default. Only the class's fields are kept.
    """

    def rebuild(model: type[M]) -> type[M]:
        base: Any = model.__base__
        hints, fields = get_type_hints(model, include_extras=True), dict[str, Any]()
        own = {name: info for name, info in model.model_fields.items() if name in model.__annotations__}
        for name in dict.fromkeys([*own, *(name for name in EDITABLE if name not in without)]):
            if name in own and own[name].annotation is not FromTask:
                fields[name] = (hints[name], own[name].default)
                continue
            declared, _ = field_type(Task, name)
            kind, default = define(name, _VALIDATED_BY_NAME.get(name) or _VALIDATED_BY_TYPE.get(declared, declared))
            fields[name] = (Annotated[kind, *get_args(hints[name])[1:]] if name in own else kind, default)
        return cast(
            type[M],
            create_model(model.__name__, __base__=base, __doc__=model.__doc__, __module__=model.__module__, **fields),
        )

    return rebuild


def which_task(prompt: str, narrowed_by: tuple[str, ...] = FILTERS) -> Slot:
    prompt = f"{say(prompt)} {say('hint_list')}"
    return Slot("target", prompt, "which", finds=True, narrowed_by=narrowed_by, fits=lambda _: True)


def entity_recurrence(entity: Entity, present: Present) -> str | None:
    return entity.when.recurrence if entity.when else None
