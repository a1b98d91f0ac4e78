"""The parsed values that nlu hands to lower layers: entities, references, facts and memory queries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal

from pydantic import BaseModel

from gofer.dates.when import When

Awaiting = Literal["nothing", "title", "message", "which", "value", "approval"]
"""What the last reply asked for: a name for something, the text of a message, one thing among several,
any other detail (a date, a person, a number, a place), or a yes or a no."""

NEW_PROJECT = "project"
"""The value of a WHICH_LIST entity, where the new task is itself the place for what follows."""
WHICH_LIST = "which_list"
"""The role of words that point at a list without naming it. A grammar finds them, for a handler that takes the role."""


class Reference(BaseModel):
    """At most one way of pointing is set. With none, `text` is words from the thing's name."""

    text: str = ""
    pronoun: bool = False
    plural: bool = False
    """'Them': what was last shown or handled together."""
    everything: bool = False
    positions: list[int] = []
    """From 1, or from -1 at the end of the list."""
    numbers: list[int] = []
    """Positions or ids: the context decides."""
    ids: list[int] = []
    position: int | Literal["next"] | None = None
    """Which of the things that `text` names, in the order of their dates: from 1, or from -1 at the end."""
    every: bool = False
    """All the things that `text` names."""
    upcoming: bool = False
    """Only those that are still to come."""
    whole: str = ""
    """The words as they were said, if one of those three took some from `text`. They may be a title: "all hands"."""

    @property
    def by_name(self) -> bool:
        points = self.pronoun or self.plural or self.everything or self.positions or self.numbers or self.ids
        return bool(self.text) and not points


class Entity(BaseModel):
    role: str
    text: str
    value: str | None = None
    quoted: bool = False
    owner: str | None = None
    """If the text is or may be a possessive, whose it is: Tom for "Tom's email", and Bob for "Bobs email"."""
    concerned: bool = False
    """The person is whom something is for or whose it is, as in "dentist for Leo", and so is no guest."""
    when: When | None = None
    reference: Reference | None = None
    problem: str | None = None
    """Why a time could not be read."""


def with_role(entities: Iterable[Entity], *roles: str) -> list[Entity]:
    return [entity for entity in entities if entity.role in roles]


@dataclass(frozen=True)
class Statement:
    """A fact, parsed into what it is about, which aspect of that, and the value."""

    subject: str
    """Empty if the sentence has no known form."""
    aspect: str
    value: str
    denied: bool
    changed: bool
    """It says "now" or the like."""
    topic: str
    """Only facts with the same topic can replace each other."""
    role: str | None
    """The "dentist" of "my dentist is Dr Lee", even if that is denied."""
    owners: frozenset[str]
    """The stems of the people in the subject: the "wife" of "my wife's shoe size"."""
    value_kind: Literal["name", "number", "kind", "words"]
    bare_value: str
    """The value without a leading preposition or article. Empty if there is no subject."""
    has_time: bool
    """The bare value holds a date or a time."""
    habitual: bool
    adds: bool
    """It says "too" or the like."""
    is_attribute: bool
    """Its subject is something that has one value, such as a code or a size."""
    is_one_of_several: bool
    """Its subject is something that one can have several of, such as a sister."""
    is_deed: bool
    """It tells of something that was done."""
    day: date | None
    """A date that it gives in full."""
    lead: list[str]
    """The words for what it is about, whatever its form. Empty if that is the user."""
    words: list[str]
    """Its content words, without its numbers and the words that deny or change."""
    amounts: list[str]
    is_timed: bool
    """It names a day or an hour anywhere."""
    head: str
    """The word for the very thing that its subject is: the "key" of "the spare key to the car"."""
    is_vehicle: bool
    is_unnamed: bool
    """It says "parked", and not what was."""
    measured: str
    """The day or part of a day, if it tells what a figure was then. A figure for another time leaves it true."""

    @property
    def relation(self) -> str | None:
        return None if self.denied else self.role


@dataclass(frozen=True)
class MemoryQuery:
    """A question, parsed for a search of memory."""

    words: list[str]
    subjects: list[str]
    """The words that an answer must account for."""
    exact: frozenset[str]
    """Stems that no similar word can stand for: names, numbers and relatives."""
    naming: frozenset[str]
    """Stems that name the thing asked about."""
    phrases: list[list[str]]
    """The words of each phrase that names a thing."""
    asking: str
    """The clause that opens with a question word, without the chat around it. Empty if none has any subjects."""
    kinds: frozenset[str]
    """The "food" of "what kind of food"."""
    figures: frozenset[str]
    """Its words that ask for a figure, such as "code" and "cost"."""
    asks_where: bool
    asks_when: bool
    asks_who: bool
    is_roundabout: bool
    """It has chat before what it asks."""
    is_vague: bool
    """It says "thing" or "stuff" for what it is about."""
    first_person: bool
    third_person: bool
    about_the_past: bool
    accepts: Callable[[str], bool]
    """Whether a text holds the kind of answer that is asked for, such as a place for "where"."""
