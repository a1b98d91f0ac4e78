"""`Flow`, the handler that connects a flow's definition to the dialogue engine."""

import hashlib
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Progress
from gofer.dialogue.entities import Awaiting, Entity
from gofer.dialogue.handler import Handler, Move, Outcome, Signal, Slot
from gofer.flows.executor import Executor, Scope, StepGraph, formatted
from gofer.flows.schema import CONTINUE, Action, Asking, Collect, Confirm, FlowSpec, InvalidValueError, SlotSpec, say
from gofer.schemas import MessageType


@dataclass(frozen=True)
class FlowParser:
    """The language functions that flows need. `gofer.nlu.slots` supplies them."""

    read: Callable[[str, str, Sequence[str], Present], Any]
    """Parses words by a type and its options, or raises InvalidValueError."""
    is_prose: Callable[[str, Sequence[str]], bool]
    """Whether a slot with this type and these examples holds free text."""
    reserved_names: Collection[str]

    def value_of(self, text: str, spec: SlotSpec, present: Present) -> Any:
        """A slot's value as JSON data. Raises InvalidValueError if it is of another type or out of bounds."""
        value = self.read(text, spec.type, spec.options, present)
        if spec.type not in ("text", "integer", "number"):
            return value
        size = len(value) if spec.type == "text" else value
        if (spec.min is not None and size < spec.min) or (spec.max is not None and size > spec.max):
            bounds = "between" if None not in (spec.min, spec.max) else "at_least" if spec.max is None else "at_most"
            least, most = (f"{bound or 0:.12g}" for bound in (spec.min, spec.max))
            raise InvalidValueError(say(bounds, least=least, most=most, unit=say("characters") * (spec.type == "text")))
        return value

    def still_fits(self, value: Any, spec: SlotSpec) -> bool:
        """Whether a stored value is still valid after its slot's definition was edited."""
        try:
            words = formatted(value, spec, "") if spec.type == "time" else value
            return bool(self.value_of(str(words), spec, Present.anywhere()) == value)
        except (ValueError, TypeError):
            return False


def role_of(slot: str) -> str:
    """A slot's role, prefixed so that it cannot clash with the built-in tools' roles."""
    return f"@{slot}"


class Flow(Handler):
    patience = 7

    def __init__(
        self, name: str, spec: FlowSpec, responses: Mapping[str, str], defaults: Mapping[str, Any], parser: FlowParser
    ) -> None:
        self._parser = parser
        self.name, self.spec, self.purpose = name, spec, spec.description
        self.scope, self._graph = Scope(name, spec, defaults, responses), StepGraph(spec.process)
        self.slots = {slot: self._slot(slot) for slot in spec.slots}
        self.examples = (spec.description, *spec.triggers)
        self.answers = {entry.question: entry.answer for entry in spec.answers}
        opening = next((trigger for trigger in spec.triggers if "{" not in trigger), None)
        self.example = f'{spec.description}: "{opening}"' if opening else spec.description
        self._version = hashlib.sha256(repr(spec).encode()).hexdigest()[:12]

    def draft(self, args: Mapping[str, Any]) -> Draft:
        return Draft(job=self.name, values=dict(args), progress=Progress(version=self._version, step=self._graph.first))

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        executor = self._executor(draft)
        executor.progress.visits.clear()  # the user has spoken, so whatever comes round again is no loop
        for entity in entities:
            name = (entity.value or "" if entity.role == "change" else entity.role).removeprefix("@")
            if name not in self.slots:
                continue
            if entity.role == "change":
                draft.problems[name] = ""
                continue
            try:
                draft.put(name, self._parser.value_of(entity.text, self.spec.slots[name], present))
                executor.progress.told = [*(other for other in executor.progress.told if other != name), name]
            except InvalidValueError as error:
                executor.reject_value(name, str(error))

    def next_move(self, draft: Draft) -> Move:
        return self._executor(draft).ask(next(iter(draft.problems))) if draft.problems else self.proceed(draft)

    def proceed(self, draft: Draft) -> Move:
        return self._executor(draft).advance()

    def observe(self, draft: Draft, facts: Mapping[str, Any]) -> None:
        self._executor(draft).progress.variables |= facts

    def resume(self, draft: Draft, outcome: Outcome) -> None:
        executor = self._executor(draft)
        if isinstance(executor.step, Action):
            executor.conclude(executor.step, outcome)

    def react(self, draft: Draft, signal: Signal) -> bool:
        executor, invalid = self._executor(draft), next(iter(draft.problems), None)
        step = executor.step
        if signal == "cancel":
            handler = step.on_cancel if isinstance(step, Asking) else None
        elif invalid and invalid != executor.collecting:
            del draft.problems[invalid]  # a change did not work out, and the old value stands
            return True
        elif isinstance(step, Confirm):
            handler = (step.on_yes or step.jump_to or CONTINUE) if signal == "yes" else step.on_no or step.on_cancel
        else:
            if isinstance(step, Collect) and step.slot in self.scope.defaults:
                draft.put(step.slot, self.scope.defaults[step.slot])
            return True
        if handler and signal == "yes":
            executor.go(handler)
        elif handler:
            executor.go_to_handler(handler)
        return bool(handler)

    def changed(self, draft: Draft, before: Mapping[str, Any], kind: MessageType) -> list[str]:
        executor = self._executor(draft)
        # A value that comes with an answer replaces no default that the user has seen.
        was = dict(before) if kind == "slot_value" else {**self.scope.defaults, **before}
        filled = [name for name, value in draft.values.items() if before.get(name) != value]
        replaced = [name for name in filled if name in was and was[name] != draft.values[name]]
        kind = "correction" if kind == "correction" else "modification"
        words = [self._acknowledge(draft, name, was[name], kind) for name in replaced]
        if replaced and isinstance(executor.step, Asking) and (handler := getattr(executor.step, f"on_{kind}")):
            executor.skip_called_steps()
            executor.progress.step = self._graph.resolve(executor.step.step, handler)
        else:
            executor.branch_again(filled)
        return words

    def revisit(self, draft: Draft) -> Literal["same", "changed", "lost"]:
        executor, slots = self._executor(draft), self.spec.slots
        if executor.progress.version == self._version:
            return "same"
        executor.progress.version = self._version
        if not isinstance(executor.step, Asking):  # an action may have been changed under its approval request
            return "lost"
        unfit = [
            name
            for name, value in draft.values.items()
            if name in slots and not self._parser.still_fits(value, slots[name])
        ]
        draft.values = {name: value for name, value in draft.values.items() if name in slots and name not in unfit}
        draft.problems = {name: problem for name, problem in draft.problems.items() if name in slots}
        passed = [
            step.slot
            for step in self._graph.between(self._graph.first, executor.step.step)[:-1]
            if isinstance(step, Collect) and self._graph.always_passes(step.step, before=executor.step.step)
        ]
        draft.problems |= {name: "" for name in (*passed, *unfit) if name not in draft.values}
        return "changed"

    def wording(self, key: str, draft: Draft | None, **facts: object) -> str | None:
        return self.scope.response(key, draft or self.draft({}), **facts)

    def _executor(self, draft: Draft) -> Executor:
        draft.progress = draft.progress or self.draft({}).progress
        return Executor(self._graph, self.scope, draft)

    def _slot(self, name: str) -> Slot:
        spec, about = self.spec.slots[name], self.scope.about(name)
        is_prose = self._parser.is_prose(spec.type, spec.examples)
        awaiting: Awaiting = "approval" if spec.type == "boolean" else "message" if is_prose else "value"
        prompt = spec.prompt or say("ask_slot", about=about)
        return Slot(
            role_of(name),
            prompt,
            awaiting,
            about=about,
            options=spec.options,
            type=spec.type,
            examples=spec.examples,
            has_default=spec.default is not None,
        )

    def _acknowledge(self, draft: Draft, name: str, before: Any, kind: str) -> str:
        self.observe(draft, {f"_{kind}_slot": name, f"_{kind}_value": draft.values[name]})
        old, new = (self.scope.formatted(draft, name, value) for value in (before, draft.values[name]))
        facts = {"slot_name": name, "old_value": old, "new_value": new}
        return (
            self.wording(f"{kind}_acknowledged", draft, **facts)
            or self.wording("correction_acknowledged", draft, **facts)
            or say("changed", about=self.scope.about(name), old=old, new=new)
        )
