"""Input fields and slot helpers that several calendar tools share."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, AliasChoices, BeforeValidator, Field, StringConstraints
from pydantic_core import to_jsonable_python

from gofer.actions.tool import Input
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Slot
from gofer.fields import Line, Listed, mail_address
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present, Unreadable, When, read, read_rule
from tools.calendar.replies import say
from tools.calendar.timing import time_range

MAX_GUESTS = 50
LENGTH_ROLES = ("until", "longer", "shorter")
UNINVITED = "uninvited"
"""The draft key that says that the people named are to get no invitation. The title names them instead."""
NOUNS = ("calendar", "event", "events", "agenda", "diary")


def _expandable(rule: str) -> str:
    if "MINUTELY" in rule or "HOURLY" in rule or "BYHOUR" in rule:
        raise ValueError("an event can repeat at most once a day")
    return rule


def _guest(text: str) -> str:
    return mail_address(text) if "@" in text else text


def _id(value: object) -> str:
    if isinstance(value, int) and value.bit_length() > 31:
        raise ValueError("no event has so large an id")
    return str(value)


Rule = Annotated[str, StringConstraints(max_length=500), AfterValidator(read_rule), AfterValidator(_expandable)]
Guests = Annotated[Listed[Annotated[Line, AfterValidator(_guest)]], Field(max_length=MAX_GUESTS)]
"""Addresses, or names."""
Scope = Literal["one", "following", "series"]
EventId = Annotated[str, BeforeValidator(_id), StringConstraints(pattern=r"^\d+(@\w+)?$")]
EventIds = Annotated[
    Listed[EventId],
    Field(
        min_length=1, validation_alias=AliasChoices("event_ids", "event_id", "title_match"), description="which event"
    ),
]


class EventSelection(Input):
    """The events that a tool is to change."""

    event_ids: EventIds
    scope: Annotated[
        Scope | None,
        Field(description="of a repeating event: this occurrence, this and all later ones, or all of them"),
        Slot("scope"),
    ] = None
    versions: Annotated[
        dict[str, str], Field(description="set by Gofer: the step fails if an event has changed since")
    ] = {}


def which_event(prompt: str, *narrowed_by: str) -> Slot:
    return Slot("target", say(prompt), "which", finds=True, narrowed_by=narrowed_by, fits=lambda _: True)


def when_of(entities: Sequence[Entity]) -> When | None:
    return next((entity.when for entity in with_role(entities, "when") if entity.when), None)


def coming(entity: Entity, present: Present) -> When | None:
    """A look-up takes "Christmas", said in January, for the one just gone. This takes it for the next."""
    when = entity.when
    if when and when.date and (when.end_date or when.date) < present.today:
        with suppress(Unreadable):
            return read(entity.text, present)
    return when


def fill_time_range(draft: Draft, entities: Sequence[Entity], present: Present) -> None:
    if when := when_of(entities):
        draft.values["start"], draft.values["end"] = to_jsonable_python(time_range(when, present))


def fill_topic(draft: Draft, entities: Sequence[Entity]) -> None:
    for topic in with_role(entities, "subject"):
        draft.put("title", say("title_about", title=draft.values.get("title", say("meeting")), topic=topic.text))


def fill_uninvited(draft: Draft, entities: Sequence[Entity]) -> None:
    """ "Don't invite her" holds until someone is added. Beside "not Ann", it is about Ann alone."""
    if any(one.value == "invitation" for one in with_role(entities, "clear")) and not with_role(entities, "without"):
        draft.values[UNINVITED] = True
    elif with_role(entities, "also"):
        draft.values.pop(UNINVITED, None)


def one_target(entities: Sequence[Entity]) -> list[Entity]:
    """Joins an ordinal or a quantifier that was marked apart, as in "{all of} Friday's {calls}", to its target."""
    named = [one for one in with_role(entities, "target") if one.reference and one.reference.by_name]
    heads = [one for one in with_role(entities, "target", "scope") if one not in named and _is_a_head(one.text)]
    if len(named) != 1 or not heads:
        return list(entities)
    words = named[0].reference.text if named[0].reference else ""
    reference = references.read_target(f"{heads[0].text} {words}")
    if reference.text != words:
        return list(entities)
    joined = Entity(role="target", text=reference.whole, reference=reference)
    return [joined, *(one for one in entities if one.role != "target")]


def _is_a_head(text: str) -> bool:
    return references.read_target(f"{text} x").text == "x"


def extension_in(entities: Sequence[Entity]) -> timedelta | None:
    return next((one.when.duration for one in with_role(entities, "longer", "shorter") if one.when), None)


def end_in(entities: Sequence[Entity]) -> When | None:
    return next((entity.when for entity in with_role(entities, "until") if entity.when), None)


def ask_if_unreadable(draft: Draft, entities: Sequence[Entity], slot: str) -> None:
    for entity in with_role(entities, *LENGTH_ROLES):
        draft.problems |= {slot: entity.problem} if entity.problem else {}


def set_by_fill(entity: Entity, present: Present) -> Any:
    """A slot reader that returns nothing, for a slot that the tool's `fill` sets."""
    return None
