"""The `Tool` base class and the `Context` that it runs in. A tool's slots are the fields of its input model."""

import inspect
from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import to_jsonable_python

from gofer.catalogue import Catalogue
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import MemoryQuery, Reference, Statement
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Handler, Need, Shown, Slot, SlotType
from gofer.errors import OutcomeUnknownError, ToolError
from gofer.fields import cause
from gofer.preferences import in_force
from gofer.schemas import Assumption, AuditEntry, Category, Change, Offer, Risk
from gofer.settings import Preferences, Settings
from gofer.store.database import Records
from gofer.store.rows import NumberedRows

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder

say = Catalogue(__file__)

__all__ = [
    "Context",
    "Done",
    "In",
    "Input",
    "OutcomeUnknownError",
    "Preview",
    "Tool",
    "ToolError",
    "Tools",
    "change",
    "say",
    "typed",
]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


In = TypeVar("In", bound=Input)
Out = TypeVar("Out", bound=BaseModel)


class EncoderSource(Protocol):
    def encoder(self) -> "Encoder | None":
        """Loads it if necessary."""

    @property
    def loaded_encoder(self) -> "Encoder | None": ...


class TextParser(Protocol):
    """The grammars that memory needs. `gofer.nlu` supplies them."""

    def statement(self, content: str, /) -> Statement: ...

    def question(self, question: str, /) -> MemoryQuery: ...

    def spoken(self, content: str, /) -> str | None: ...

    def copies(self, content: str, /) -> list[str]: ...

    def length(self, text: str, present: Present) -> timedelta | None: ...


@dataclass(frozen=True)
class Context:
    records: Records
    settings: Settings
    present: Present
    thread: str
    turn: str
    tools: "Tools"
    models: EncoderSource
    parser: TextParser
    workspace: str | None = None
    indexes: dict[tuple[str, str], Any] = field(default_factory=dict)
    """The process's cache of memory indexes, by user and workspace."""
    spellings: Sequence[str] = ()
    """For a reply: how the user has typed the names of lists."""

    @property
    def now(self) -> datetime:
        return self.present.now

    def as_typed(self, list_name: str) -> str:
        return next((name for name in reversed(self.spellings) if name.lower() == list_name), list_name)

    @property
    def is_owner(self) -> bool:
        """Whether the calendars, the mailbox and the profile in the settings are this user's."""
        return self.records.user == self.settings.owner

    @property
    def preferences(self) -> Preferences:
        return in_force(self.settings, self.records)


@dataclass(frozen=True)
class Anchor:
    """When a stored thing is: its first and last day, or its start and end on the user's wall clock."""

    name: str
    start: date
    end: date
    yearly: bool = False
    is_in_a_mail: bool = False
    is_a_guess: bool = False


@dataclass(frozen=True)
class Preview:
    """What a step would do. The policy judges it, and an approval request shows its summary."""

    summary: str
    """A heading on the first line, then the content in full."""
    things: int = 1
    precious: bool = False
    """It deletes something important."""
    reaches_others: bool = False
    outside: bool = False
    """It acts outside Gofer's store. Implied by `reaches_others`."""
    deferred: bool = False
    """It is approved now, and reaches others only later. So `run` is a local change."""
    permission: str | None = None
    """A permission that these arguments need, besides the tool's own."""


@dataclass(frozen=True)
class Done(Generic[Out]):
    output: Out
    changes: list[Change] = field(default_factory=list)
    undid: list[str] = field(default_factory=list)
    """The audit entries that it took back."""


def change(kind: str, key: object, before: BaseModel | None, after: BaseModel | None) -> Change:
    was, now = (thing.model_dump(mode="json") if thing else None for thing in (before, after))
    return Change(entity_type=kind, entity_id=str(key), before=was, after=now)


def typed(slot: Slot, rules: Mapping[str, Any], schema: Mapping[str, Any]) -> Slot:
    """The slot with the type, options and examples of a property of a JSON Schema, unless it declares a type."""

    def part(source: Any, key: str, kind: type) -> Any:  # an MCP server's schema may hold anything
        return found if isinstance(source, Mapping) and isinstance(found := source.get(key), kind) else kind()

    rules = {**next((one for one in part(rules, "anyOf", list) if isinstance(one, dict)), {}), **rules}
    rules = {**part(part(schema, "$defs", dict), part(rules, "$ref", str).rpartition("/")[2], dict), **rules}
    options = slot.options or [str(option) for option in part(rules, "enum", list)]
    kind: Any = next((one for one in get_args(SlotType) if one in (rules.get("format"), rules.get("type"))), "text")
    return replace(
        slot,
        type=slot.type if slot.type != "text" else "choice" if options and kind == "text" else kind,
        options=options,
        examples=slot.examples or [str(example) for example in part(rules, "examples", list)],
        has_default="default" in rules,
    )


class Tool(Handler, Generic[In, Out]):
    """A subclass's docstring is its description, for models and clients."""

    input: type[In]
    output: type[Out]
    category: Category
    risk: Risk = "low"
    keeps_facts = False
    """It stores facts. Doubt between two such tools needs no question, since either keeps the fact."""
    third_party = False
    """Set by the registry, for the tool of a plug-in or an MCP server."""
    needs: tuple[str, ...] = ()
    """The names of the settings that it requires."""
    permission: str | None = None
    """A setting that must be on, besides the one for reading or for writing the user's things."""
    editable: tuple[str, ...] = ()
    """The fields that an approval's form offers. A third party's tool that names none offers all of its input."""

    @abstractmethod
    def run(self, args: In, context: Context) -> Done[Out]:
        """A local change runs inside the transaction that records it. Raises ToolError if nothing was done."""

    @abstractmethod
    def report(self, args: In, output: Out, context: Context) -> str: ...

    def report_together(self, steps: Sequence[tuple[In, Out]], context: Context) -> str | None:
        """One report for several of its steps that completed in a row. With None, each has its own."""
        return None

    def finalise(self, args: In, context: Context) -> In:
        """The arguments as they would run now, with nothing left to work out after approval."""
        return args

    def personalise(self, args: In, context: Context) -> In:
        """Adds what the user's preferences supply. Only for a new card, so that an approved step never gains any."""
        return args

    def as_given(self, args: Mapping[str, Any]) -> dict[str, Any]:
        """The arguments without those that were worked out from others, and so must follow an edit."""
        return dict(args)

    def form(self, args: In, context: Context) -> dict[str, Any]:
        """The values with which an approval's form opens."""
        values = args.model_dump(mode="json")
        return {name: values.get(name) for name in self.form_fields}

    def edited(self, args: Mapping[str, Any], changes: Mapping[str, Any], context: Context) -> dict[str, Any]:
        """An approval's arguments after the user has changed some."""
        return {**self.as_given(args), **changes}

    def preview(self, args: In, context: Context) -> Preview:
        details = [f"{name}: {value}" for name, value in args.model_dump(mode="json").items() if value]
        return Preview("\n".join([self.purpose[:1].upper() + self.purpose[1:], *details]))

    def holds(self, args: In, output: Out, context: Context) -> bool:
        """Whether the postcondition holds."""
        return True

    def shows(self, args: In, output: Out, context: Context) -> Shown:
        return Shown()

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """A tool with a slot that `finds` says here what a reference points at."""
        raise NotImplementedError(f"{self.name} has no slot that finds")

    def anchor(self, words: str, day: date | None, focus: Focus, context: Context) -> Anchor | None:
        """When the thing with this name is, if it knows, so that a time can be counted from it."""
        return None

    def would_find(self, draft: Draft, context: Context) -> bool:
        """For a tool that `searches`: whether the search would come to anything."""
        args = self.parse(draft.values)
        return bool(self.shows(args, self.run(args, context).output, context).listed)

    def would_guess(self, draft: Draft, context: Context) -> Item | None:
        """For a search that would come to nothing: the nearest thing, which its report would name."""
        args = self.parse(draft.values)
        return next(iter(self.shows(args, self.run(args, context).output, context).mentioned or ()), None)

    def defaults(self, args: In, context: Context) -> list[Assumption]:
        """The defaults that it will use for omitted arguments."""
        return []

    def learn(self, entry: AuditEntry, context: Context) -> Offer | None:
        """Learns from a completed step, and may return a suggestion."""
        return None

    def learn_from_edit(self, asked: Mapping[str, Any], entry: AuditEntry, context: Context) -> None:
        """Learns from an approved step. `asked` is its arguments before any edit."""

    def purpose_of(self, entry: AuditEntry) -> str:
        """What that step was for, as the history words it."""
        return self.purpose

    def preview_undo(self, entry: AuditEntry, context: Context) -> Preview:
        return Preview(self.purpose)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        """A `reversible` tool takes back what the entry did, and says so."""
        raise NotImplementedError(f"{self.name} is not reversible")

    @property
    def description(self) -> str:
        return inspect.getdoc(type(self)) or self.purpose

    @property
    def form_fields(self) -> list[str]:
        if self.editable or not self.third_party:
            return list(self.editable)
        return list(self.input.model_json_schema().get("properties", ()))

    @cached_property
    def slots(self) -> Mapping[str, Slot]:  # type: ignore[override]
        """The fields that are marked with a Slot. With `examples`, every field is one, typed by its annotation."""
        slots = {}
        for name, info in self.input.model_fields.items():
            marks = [mark for mark in info.metadata if isinstance(mark, Slot)]
            for slot in marks or ([Slot(f"@{name}")] if self.has_typed_slots else []):
                slots[name] = replace(slot, about=slot.about or info.description or name)
        described = self.input.model_json_schema(by_alias=False) if self.has_typed_slots else {}
        return slots | {
            name: typed(slots[name], rules, described) for name, rules in described.get("properties", {}).items()
        }

    def lacks(self, settings: Settings) -> list[str]:
        return [name for name in self.needs if not getattr(settings, name)]

    def proceed(self, draft: Draft) -> Need | Act:
        try:
            return Act(self.name, self.input.model_validate(draft.values).model_dump(mode="json"))
        except ValidationError as error:
            fault = error.errors()[0]
        name = str(fault["loc"][0]) if fault["loc"] else None
        prompt = self.slots[name].prompt if name and name in self.slots else ""
        if fault["type"] == "missing" or fault["input"] == []:
            return Need(name, prompt or say("ask_field", field=name))
        complaint = say("invalid", cause=cause(fault))
        return Need(name if name in self.slots else None, f"{complaint} {prompt or say('ask_instead')}")

    def parse(self, args: Mapping[str, Any]) -> In:
        try:
            return self.input.model_validate(self.renamed(args))
        except ValidationError as error:
            raise self._refusal(error.errors()) from None

    def renamed(self, args: Mapping[str, Any]) -> dict[str, Any]:
        """With each alias replaced by its field's own name."""
        return {self._aliases.get(key, key): value for key, value in args.items()}

    @cached_property
    def _aliases(self) -> dict[str, str]:
        fields = self.input.model_fields.items()
        return {alias: name for name, info in fields for alias in getattr(info.validation_alias, "choices", ())}

    def draft(self, args: Mapping[str, Any]) -> Draft:
        """Makes a draft for a direct call.

        A wrong value is an error, a missing one is asked for, and a name is looked up.
        """
        given, lookups = self.renamed(args), []
        for name in [name for name, slot in self.slots.items() if slot.finds and given.get(name)]:
            values = given[name] if isinstance(given[name], list) else [given[name]]
            if any(self._faults({name: [value]}, name) and _is_name(value) for value in values):
                del given[name]
                lookups += [Lookup(slot=name, reference=Reference(text=str(value))) for value in values]
        if faults := self._faults(given):
            raise self._refusal(faults)
        return Draft(job=self.name, values=to_jsonable_python(given), lookups=lookups)

    def _faults(self, given: dict[str, Any], only: str | None = None) -> list[Any]:
        try:
            self.input.model_validate(given)
        except ValidationError as error:
            wrong = [fault for fault in error.errors() if fault["type"] != "missing"]
            return [fault for fault in wrong if only is None or fault["loc"][:1] == (only,)]
        return []

    def _refusal(self, faults: list[Any]) -> ToolError:
        known = ", ".join(self.input.model_fields)
        message = " ".join(
            say("no_such_field", tool=self.name, field=fault["loc"][0], known=known)
            if fault["type"] == "extra_forbidden"
            else say("wrong_field", tool=self.name, field=next(iter(fault["loc"]), "input"), cause=cause(fault))
            for fault in faults[:5]
        )
        first = faults[0]
        return ToolError(
            message, field=next(iter(first["loc"]), None), expected=cause(first), actual=str(first["input"])[:200]
        ).about(faults)


def _is_name(value: Any) -> bool:
    return isinstance(value, str) and value.isprintable() and "@" not in value and 0 < len(value.strip()) <= 2000


Tools = Mapping[str, Tool[Any, Any]]


def roll_back(changes: Sequence[Change], rows: NumberedRows[Any], name_field: str) -> None:
    """Reverts the changes. Raises ToolError if any of the rows has been changed again since."""
    for change in reversed(changes):
        before, after = (rows.model.model_validate(state) if state else None for state in (change.before, change.after))
        if rows.get(int(change.entity_id)) != after:
            raise ToolError(say("changed_since", name=getattr(after or before, name_field)), "conflict")
        if before:
            rows.put(before)
        else:
            rows.erase(int(change.entity_id))
