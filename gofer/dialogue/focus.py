"""Resolves "it", "them", "the second one" and "task 3" against what the conversation last mentioned or listed."""

from collections.abc import Sequence
from datetime import date, datetime

from pydantic import BaseModel

from gofer import matching
from gofer.dialogue.entities import Reference

LIST = "list"
"""The kind of an item that is a named list. Its id is the name."""
MOST_SPELLINGS = 20


class Item(BaseModel):
    """A task, event, person or other stored item that the conversation refers to."""

    kind: str
    id: int | str
    label: str
    detail: str = ""
    """Distinguishes it from items with the same label."""
    at: datetime | None = None
    """When it starts or is due, on the user's wall clock."""


class Pointed(BaseModel):
    """The ids that a reference resolves to. With none, the user must be asked."""

    ids: list[int | str] = []
    ambiguous: bool = False
    """The ids are rival readings, not a group."""


class Focus(BaseModel):
    mentioned: list[Item] = []
    """What was last handled."""
    mentioned_in_turn: int | None = None
    group: list[Item] = []
    """What was last handled or shown together."""
    newer: Item | None = None
    """The one thing that was last handled, if that was since the group and is no part of it."""
    people: list[Item] = []
    """Who was last written to or spoken of."""
    since_people: str = ""
    """The label of what was picked since then. A contact whom it names is the nearer "him" or "her"."""
    day: date | None = None
    """The day last spoken of."""
    within: Item | None = None
    """The list, or the task with steps, that was last spoken of."""
    within_at: datetime | None = None
    """When that was. None once a request has been about something else."""
    spellings: list[str] = []
    """The latest names of lists that were typed with capitals. A stored name has none."""
    listed: dict[int, Item] = {}
    """The list last shown, by the number that each line had."""
    added_since: bool = False
    """Something was added after that list, and its id was told, so a number may now mean either."""
    noticed: list[Item] = []
    """What the latest notice was about, while that can still be answered."""
    noticed_in_turn: int = 0
    last_notice: int = 0
    """The id of the newest notification that this thread has seen."""

    def note_spellings(self, names: Sequence[str]) -> None:
        typed = [name for name in names if name != name.lower() and name not in self.spellings]
        self.spellings = [*self.spellings, *typed][-MOST_SPELLINGS:]

    def follow(self, reference: Reference, kind: str) -> Pointed:
        if reference.pronoun or reference.plural:
            meant = self.mentioned if reference.pronoun else self.group
            is_bare = reference.text.casefold() in ("them", "they", "those", "these")
            if is_bare and self.newer and matching.is_plural(self.newer.label):  # "those" after "bed pads"
                meant = [self.newer]
            return Pointed(ids=[item.id for item in meant if item.kind == kind], ambiguous=reference.pronoun)
        if reference.positions:
            lines = [self._at(position) for position in reference.positions]
            found = [line.id for line in lines if line and line.kind == kind]
            return Pointed(ids=found if len(found) == len(lines) else [])
        return self._numbered(reference.numbers, kind) if reference.numbers else Pointed(ids=[*reference.ids])

    def _at(self, position: int) -> Item | None:
        """With no list shown, it counts among what was just handled together."""
        is_in_hand = self.mentioned and self.mentioned[-1] in self.group
        lines = self.listed or dict(enumerate(self.group if is_in_hand else (), 1))
        return lines.get(max(lines, default=0) + 1 + position if position < 0 else position)

    def _numbered(self, numbers: list[int], kind: str) -> Pointed:
        lines = [self.listed.get(number) or Item(kind=kind, id=number, label="") for number in numbers]
        ids = [line.id for line in lines if line.kind == kind]
        if self.added_since and len(numbers) == 1 and ids and ids != numbers:
            return Pointed(ids=[*ids, *numbers], ambiguous=True)
        return Pointed(ids=ids)
