"""A request in progress (its handler, slot values and pending lookups), and the observations that learning uses."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from gofer.dialogue.entities import Entity, Reference
from gofer.dialogue.focus import Item
from gofer.schemas import Assumption, Offer, Rating

__all__ = ["Draft", "Found", "Lookup", "Offer", "Progress"]


class Approved(BaseModel):
    """A step ran on the user's approval, perhaps after edits."""

    type: Literal["approved"] = "approved"
    step: str
    asked: dict[str, Any]
    """Its arguments as first requested, without anything that a lesson added."""


class Chose(BaseModel):
    """One of several people that a name could have meant."""

    type: Literal["chose"] = "chose"
    said: str
    item: Item


class Judged(BaseModel):
    """The user said whether a reading of their words was right."""

    type: Literal["judged"] = "judged"
    job: str
    right: bool


class Meant(BaseModel):
    """What a misread message was meant to ask for."""

    type: Literal["meant"] = "meant"
    text: str
    job: str
    misread: str
    """The intent that the model gave it."""
    carrier: list[str]
    """Its words outside the details."""
    words: list[str]
    """All its words but those of a time."""
    frame: tuple[str, str] = ("", "")
    """What stood before and after the words that it was about."""


class Accepted(BaseModel):
    type: Literal["accepted"] = "accepted"
    suggestion: str


class Rated(BaseModel):
    """The user said what they thought of an earlier turn."""

    type: Literal["rated"] = "rated"
    turn: str
    rating: Rating


Observation = Annotated[Approved | Chose | Judged | Meant | Accepted | Rated, Field(discriminator="type")]


class Found(BaseModel):
    items: list[Item] = []
    together: bool = False
    """All the items are meant. Otherwise several are a choice."""
    chosen: bool = False
    """The user picked them from a list."""
    promising: bool = False
    """A probe found something."""
    guess: Item | None = None
    """With no items: the nearest thing, which the reply names."""
    excuse: str = ""
    """What to say when there are none."""
    question: str = ""
    """What to say above the items, if they are more than matches of the words. Even one of them is then a choice."""
    ask: bool = False
    """With no items: ask for the slot, rather than give up."""
    offer: Offer | None = None


class Lookup(BaseModel):
    """A reference to something stored. The recall node fills in `found`."""

    slot: str
    reference: Reference
    narrowed_by: list[Entity] = []
    removing: bool = False
    probe: bool = False
    """It fills no slot, and only tests whether a search would find anything."""
    instead_of: str | None = None
    """The name that was not found, when this is the answer to "which address?"."""
    found: Found | None = None


class Progress(BaseModel):
    """The position and variables of a running flow."""

    version: str
    step: str | None
    """None once it has ended."""
    variables: dict[str, Any] = {}
    told: list[str] = []
    """Slots, in the order in which they were last filled."""
    branches: list[tuple[str, str | None]] = []
    """Each branch that was taken, and where it led."""
    called: list[str] = []
    """The steps that have called a tool, in order."""
    spent: list[str] = []
    """Called steps that a correction has gone back over, which must not run again."""
    visits: dict[str, int] = {}
    """Visits to each step since the last question."""
    farewell: str = ""


class Draft(BaseModel):
    job: str
    confidence: float = 1.0
    values: dict[str, Any] = {}
    """JSON data, by slot."""
    heard: list[Entity] = []
    """The latest entities of each role that filled them, from which a follow-up can make a request of its own."""
    rewording: tuple[str, str] | None = None
    """Words of the title of the thing that is to be changed, and those to put in their place."""
    doubts_title: bool = False
    """The user may not have asked for its new title."""
    labels: dict[str, str] = {}
    """The names of the things whose ids are among the values."""
    lookups: list[Lookup] = []
    left_open: list[Item] = []
    """What was spared from "all done but ...", and is what "it" then means."""
    problems: dict[str, str] = {}
    """Slots to ask for, each with the reason, if there is one to give."""
    assumptions: list[Assumption] = []
    offer: Offer | None = None
    """To be made once the request is done."""
    replaces: str | None = None
    """The id of a step that acted on the wrong item, and is to be undone."""
    wrong_tool: bool = False
    """That step used the wrong tool on the right item, so it is undone before the item is looked up."""
    converts: str | None = None
    """The id of a step that made the same thing as another kind, and is undone once this one has made it."""
    things: int = 1
    """How many stored things its message changes, with its other requests."""
    keep: bool = False
    """The message is to be saved as a draft, not sent."""
    ask_first: bool = False
    """It waits for approval, even if the policy would let it through."""
    cautions: list[str] = []
    """Lines to add to its approval request."""
    quiet: bool = False
    """It is a read whose result goes to an LLM, and not to the user."""
    rest: list["Draft"] = []
    """The other items of a doubtful request, which start once it is settled what was meant."""
    progress: Progress | None = None
    asked: dict[str, Any] | None = None
    """Its arguments when it first came to the gate."""
    teaches: list[Observation] = []
    """To be learned only if the request gets done."""

    @property
    def latest(self) -> list[str]:
        """The slots that are filled, the last one first."""
        return [name for name in reversed(self.progress.told if self.progress else self.values) if name in self.values]

    @property
    def refers_back(self) -> bool:
        return any(lookup.reference.pronoun or lookup.reference.plural for lookup in self.lookups)

    def assume(self, assumption: Assumption) -> None:
        same = (assumption.about, assumption.value)
        self.assumptions = [*(one for one in self.assumptions if (one.about, one.value) != same), assumption]

    def afresh(self) -> "Draft":
        """A copy for repeating the request, without the results of its first run."""
        lookups = [lookup.model_copy(update={"found": None}) for lookup in self.lookups]
        spent: dict[str, Any] = {"offer": None, "replaces": None, "wrong_tool": False, "asked": None, "teaches": []}
        spent |= {"quiet": False, "things": 1}
        return self.model_copy(update={"lookups": lookups, **spent}).model_copy(deep=True)

    def put(self, slot: str, value: Any) -> None:
        self.clear(slot)
        self.values[slot] = value

    def clear(self, slot: str) -> None:
        self.values.pop(slot, None)
        self.problems.pop(slot, None)
        self.lookups = [lookup for lookup in self.lookups if lookup.slot != slot]

    def resolve(self, lookup: Lookup, items: list[Item]) -> None:
        self.lookups.remove(lookup)
        self.offer = (lookup.found and lookup.found.offer) or self.offer
        self.labels |= {str(item.id): item.label for item in items}
        held, ids = self.values.get(lookup.slot, []), [item.id for item in items]
        kept = [value for value in held if value not in ids]
        self.values[lookup.slot] = kept if lookup.removing else kept + ids
