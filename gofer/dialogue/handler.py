"""`Handler`, the base class of tools and flows, with its slots, its moves and the assumptions that it records."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from pydantic_core import to_jsonable_python

from gofer import matching
from gofer.catalogue import Catalogue
from gofer.dates.formatting import WEEKDAYS, spell_date, spell_time
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Awaiting, Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.schemas import Assumption, MessageType, Offer, Rationale
from gofer.settings import Settings

say = Catalogue(__file__)
SURE_OF_A_TIME, OF_A_NAME, OF_A_POINTER, OF_A_BARE_HOUR = 0.95, 0.9, 0.85, 0.75
Signal = Literal["yes", "no", "cancel"]
SlotType = Literal["text", "integer", "number", "boolean", "date", "time", "email", "phone", "choice"]
SEND_AT = "send_at"
"""The role, and the slot, of the time at which a message is to go."""
AWAITED = "awaited"
"""The role of the person whose answer makes a reminder needless."""
PEOPLE = ("person", "cc", "also")
"""The roles of those to whom a request is addressed."""


@dataclass(frozen=True)
class Need:
    slot: str | None
    """None if a change to any slot would do."""
    prompt: str


@dataclass(frozen=True)
class Act:
    """A tool's one step."""

    tool: str
    args: dict[str, Any]


@dataclass(frozen=True)
class Call:
    """Hands a step to a tool, as a request of its own, and waits for its Outcome."""

    key: str
    """Names the step within its handler. The same key never runs twice."""
    tool: str
    args: dict[str, Any]
    grounds: Rationale | None = None
    """Its own, if an LLM chose it."""
    cautions: Sequence[str] = ()
    quiet: bool = False


@dataclass(frozen=True)
class Consult:
    """Waits for an LLM's next answer."""


@dataclass(frozen=True)
class Confirm:
    prompt: str


@dataclass(frozen=True)
class Tell:
    """Says something, and goes on."""

    text: str


@dataclass(frozen=True)
class Finish:
    text: str = ""


Move = Need | Act | Call | Consult | Confirm | Tell | Finish


@dataclass(frozen=True)
class Outcome:
    result: Any = None
    error: str | None = None
    """The kind of error, if the step did not complete."""
    message: str = ""
    details: dict[str, Any] = field(default_factory=dict)
    changed: bool = False
    """It had an effect, whether or not that was what was wanted."""


def reference_assumption(lookup: Lookup, item: Item) -> Assumption | None:
    said, by_name = lookup.reference.text, lookup.reference.by_name
    if not said or said.casefold() in (item.label.casefold(), str(item.id).casefold()):
        return None
    return Assumption(
        statement=say("assumed", said=said, label=item.label),
        category="context",
        evidence=[say("evidence_words", said=said), say("evidence_best_match" if by_name else "evidence_in_focus")],
        confidence=OF_A_NAME if by_name else OF_A_POINTER,
        about=said if lookup.removing else lookup.slot,
        value=None if lookup.removing else item.id,
    )


def time_assumption(entity: Entity, present: Present) -> Assumption | None:
    """The assumption made about a day or an hour. A length or a repetition needs none."""
    when = entity.when
    if not when or not (when.date or when.time):
        return None
    day = when.date and f"{WEEKDAYS[when.date.weekday()]} {spell_date(when.date)}"
    parts = [day, when.time and spell_time(when.time)]
    now = present.now
    return Assumption(
        statement=say("assumed", said=entity.text, label=", ".join(part for part in parts if part)),
        category="inference",
        evidence=[
            say("evidence_words", said=entity.text),
            say("evidence_clock", time=spell_time(now.time()), day=spell_date(now.date()), zone=now.tzinfo),
        ],
        confidence=OF_A_BARE_HOUR if when.or_evening else SURE_OF_A_TIME,
        about="day" if when.date else "hour",
    )


def as_said(entity: Entity, present: Present) -> Any:
    return entity.value or entity.text


@dataclass(frozen=True)
class Slot:
    """How one value is filled from conversation."""

    role: str
    """The role of the entities that fill it."""
    prompt: str = ""
    awaiting: Awaiting = "value"
    read: Callable[[Entity, Present], Any] = as_said
    """Converts an entity to the value. A result of None leaves the slot unchanged."""
    many: bool = False
    """Several entities make a list."""
    each: bool = False
    """Several entities make one request each."""
    takes_clause: bool = False
    """Its value is all the words of the request, as a question to be searched for is."""
    finds: bool = False
    """Its entities refer to stored items, and its value is a list of their ids."""
    narrowed_by: tuple[str, ...] = ()
    """Roles that help to say which things are meant."""
    fits: Callable[[str], bool] | None = None
    """Whether a correction that names no slot ("I meant Bob") could be for this one."""
    about: str = ""
    options: Sequence[str] = ()
    """The answers to offer, if there are only so many."""
    type: SlotType = "text"
    """For a handler with `examples`: the grammar that finds its value."""
    examples: Sequence[str] = ()
    """For such a handler: answers as people give them, such as "Paris" or "from Boston"."""
    has_default: bool = False


@dataclass(frozen=True)
class Proposal:
    """A request that the user may take up, by picking one of its variants or by changing it."""

    question: str
    draft: Draft
    variants: dict[str, dict[str, Any]]
    """Values for the draft, by the label that the report gave them, in its order."""


@dataclass(frozen=True)
class Shown:
    """What a tool's report shows the user, which the next message can refer to."""

    mentioned: list[Item] | None = None
    people: list[Item] | None = None
    listed: dict[int, Item] | None = None
    group: list[Item] | None = None
    """What it showed together, without numbers."""
    within: Item | None = None
    """The list, or the task with steps, that it was about."""
    added: bool = False
    offer: Offer | None = None
    proposal: Proposal | None = None
    sequels: Sequence[Sequence[Draft]] = ()
    """Requests that follow from it. In each chain, one goes ahead only if the one before it is done."""


class Handler(ABC):
    name: str
    slots: Mapping[str, Slot]
    purpose: str
    """Completes "Do you want me to ...?"."""
    example: str = ""
    """Shown as help, if there is one."""
    examples: Sequence[str] = ()
    """Requests for it, with its slots in braces: "roll {count} dice". They stand in for the model's training."""
    answers: Mapping[str, str] = {}
    """What it can say, by question, while it waits."""
    verb: str | None = None
    """Handlers with the same verb differ only in the kind of item that they act on."""
    searches = False
    """It reads, and can search for a `target`. Such handlers are rivals, as if they had the same verb."""
    nouns: tuple[str, ...] = ()
    """Words that name its kind of item, and so select it among rivals."""
    reads_only = False
    reads_outside_text = False
    """Its result holds text that others wrote. Once an LLM has seen that, every change that it calls for asks."""
    yields_to_flows = False
    """Its phrasings are so general that a flow with a closely matching trigger takes priority."""
    answers_notices_of: str | None = None
    """The kind of item that it takes from the latest notification when the request names none."""
    hands_to = ""
    """The tool that it gives its step to where the data allow. Doubt between the two needs no question."""
    reversible = False
    draftable = False
    """It sends a message, which can be kept for later instead."""
    falls_back_to = ""
    """The tool that writes to the same person afresh, if this one is not set up."""
    withdraws = False
    """It calls off a message that waits to be sent."""
    final = False
    """Once done, it cannot be corrected."""
    repeats_to_correct = False
    keeps_whole = False
    """It stores a statement as it was made, so none of its words can be dropped."""
    may_become: str | None = None
    """The tool that takes over a request just made, if that is then given a detail which only that tool has."""
    patience = 1
    """For how many days its question waits for an answer."""
    extra_roles: tuple[str, ...] = ()
    """Roles that an override of `fill` takes, beyond those of the slots."""

    @abstractmethod
    def proceed(self, draft: Draft) -> Move:
        """The next thing to do for a draft whose references are all resolved."""

    @abstractmethod
    def draft(self, args: Mapping[str, Any]) -> Draft:
        """A request made by a program. Raises ToolError if a value is wrong."""

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """The alternative drafts for a request. The first that finds something is used, or else the first."""
        return [draft]

    def is_final(self, draft: Draft) -> bool:
        """Whether this request, once done, cannot be corrected. A message that waits for its time can be."""
        return self.final and not draft.values.get(SEND_AT)

    def applies(self, entities: Sequence[Entity], focus: Focus) -> bool:
        """Whether a request that the model gives to it can be for it, given what the conversation is about."""
        return True

    @property
    def has_typed_slots(self) -> bool:
        """Whether its values are found by their types, and not by the model's roles."""
        return bool(self.examples)

    @property
    def lists(self) -> bool:
        """Whether several things in one request make as many requests."""
        return any(slot.each for slot in self.slots.values())

    @property
    def retitles(self) -> bool:
        return self.verb == "update" and bool(self.slot_for("title"))

    def next_move(self, draft: Draft) -> Move:
        ids = draft.values.get(self.slot_for("target") or "") if draft.rewording or draft.doubts_title else None
        held = draft.labels.get(str(ids[0]), "") if ids else ""
        if draft.rewording and ids:
            (old, new), draft.rewording = draft.rewording, None
            rest = set(matching.words(held)) - set(matching.words(old))
            is_restated = "title" in draft.values and not rest.isdisjoint(matching.words(new))
            title = matching.reworded(held, old, new)
            draft.values |= {"title": title} if title and len(ids) == 1 and not is_restated else {}
        if draft.doubts_title and ids and draft.values.get("title", held) != held:
            return Confirm(say("ask_rename", old=held, new=draft.values["title"]))
        if not draft.problems:
            return self.proceed(draft)
        name, problem = next(iter(draft.problems.items()))
        return Need(name, f"{problem} {self.slots[name].prompt}".strip())

    # A multi-step handler keeps its place in `draft.progress`, and overrides these to move it.

    def observe(self, draft: Draft, facts: Mapping[str, Any]) -> None:  # noqa: B027
        """Called before each move, with facts about the user and the conversation."""

    def resume(self, draft: Draft, outcome: Outcome) -> None:  # noqa: B027
        """Called when the step that it called has ended."""

    def react(self, draft: Draft, signal: Signal) -> bool:
        """Handles a yes, no or cancel to its question. Returns False to leave that to the engine."""
        agreed = draft.doubts_title and signal == "yes"
        draft.doubts_title &= not agreed
        return agreed

    def changed(self, draft: Draft, before: Mapping[str, Any], kind: MessageType) -> list[str]:
        """Called after slots are filled. Returns any acknowledgements."""
        return []

    def revisit(self, draft: Draft) -> Literal["same", "changed", "lost"]:
        """Called before a turn. Tells whether the handler's definition changed while the draft waited."""
        return "same"

    def wording(self, key: str, draft: Draft | None, **facts: object) -> str | None:
        """Its own wording for one of the dialogue's sentences, if it has one."""
        return None

    def offer_for(self, words: str) -> Offer | None:
        """An offer to save a message that started no request."""
        return None

    def lacks(self, settings: Settings) -> list[str]:
        """The settings that must be given before it can run."""
        return []

    def takes(self, entities: Sequence[Entity]) -> bool:
        roles = {slot.role for slot in self.slots.values()} | {*self.extra_roles, *(["mode"] if self.draftable else [])}
        roles |= {"old", "remove"} if self.retitles else set()
        return any((entity.value if entity.role == "change" else entity.role) in roles for entity in entities)

    def slot_for(self, role: str | None) -> str | None:
        """The slot by which a role is asked for."""
        return self._slots_by_role.get(role)

    @cached_property
    def _slots_by_role(self) -> dict[str | None, str]:
        return {slot.role: name for name, slot in reversed(list(self.slots.items())) if slot.prompt}

    def slots_called(self, words: str) -> list[Slot]:
        """By name, or else by description. That of a slot which is never asked for is written for programs."""
        by_name = matching.best(words, self.slots.items(), lambda named: named[0].replace("_", " "))
        spoken_of = [slot for slot in self.slots.values() if slot.prompt or self.has_typed_slots]
        return [slot for _, slot in by_name] or matching.best(words, spoken_of, lambda slot: slot.about)

    def add_and_remove(self, draft: Draft, entities: Sequence[Entity], slot: str) -> None:
        """Adds lookups for "Bob too" and "not Ann" to a slot that holds people."""
        for entity in with_role(entities, "also", "without"):
            if entity.reference:
                draft.lookups.append(Lookup(slot=slot, reference=entity.reference, removing=entity.role == "without"))

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        draft.heard = [*(one for one in draft.heard if not with_role(entities, one.role)), *entities]
        old, new = with_role(entities, "old", "remove"), with_role(entities, "value")
        if self.retitles and old and (new or old[0].role == "remove"):
            draft.rewording = (old[0].text, new[0].text if new else "")
        draft.keep |= self.draftable and bool(with_role(entities, "mode"))
        for entity in with_role(entities, "when") if self.slot_for("when") else ():
            if assumption := time_assumption(entity, present):
                draft.assume(assumption)
        for entity in with_role(entities, "change"):
            if name := self.slot_for(entity.value):
                draft.problems[name] = ""
        for name, slot in self.slots.items():
            heard = with_role(entities, slot.role)
            if slot.finds:
                _add_lookups(draft, name, heard, with_role(entities, *slot.narrowed_by))
                spared = with_role(entities, "except") if heard and slot.role == "target" else []
                draft.lookups += [
                    Lookup(slot=name, reference=m.reference, removing=True) for m in spared if m.reference
                ]
            elif heard and heard[-1].problem:
                draft.problems |= {name: heard[-1].problem} if slot.prompt else {}
            elif heard:
                draft.problems.pop(name, None)
                if values := [value for entity in heard if (value := slot.read(entity, present)) is not None]:
                    draft.put(name, to_jsonable_python(values if slot.many else values[-1]))


def _add_lookups(draft: Draft, slot: str, heard: list[Entity], narrowing: list[Entity]) -> None:
    references = [entity.reference for entity in heard if entity.reference]
    if narrowing and not references and slot not in draft.values:
        draft.lookups = [lookup for lookup in draft.lookups if lookup.slot != slot]
        draft.lookups.append(Lookup(slot=slot, reference=Reference(), narrowed_by=narrowing))
    elif references:
        draft.clear(slot)
        draft.lookups += [Lookup(slot=slot, reference=reference, narrowed_by=narrowing) for reference in references]


def is_distinct(example: str, others: Iterable[Handler]) -> bool:
    """Whether an example has a word of its own. "Add" has none, as it is in the purpose of a built-in tool."""
    known = {word for other in others for word in matching.plain_words(" ".join([other.purpose, *other.nouns]))}
    return bool(set(matching.plain_words(example)) - matching.STOP_WORDS - known)


Handlers = Mapping[str, Handler]


def with_verb(handlers: Handlers, verb: str) -> Handler | None:
    return next((handler for handler in handlers.values() if handler.verb == verb), None)
