"""Reads a flow file with its line numbers, and finds the mistakes that its schema cannot."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import yaml

from gofer import expressions
from gofer.actions.tool import Tools
from gofer.dates.when import Present
from gofer.dialogue.handler import is_distinct
from gofer.flows.flow import FlowParser
from gofer.flows.schema import (
    CONTINUE,
    END,
    Action,
    Asking,
    Branch,
    Collect,
    Confirm,
    FlowSpec,
    InvalidValueError,
    Say,
    Step,
    exits,
    say,
)

LARGEST_FILE = 256_000
MOST_PARTS = 50_000
"""The limit on YAML nodes, with aliases expanded."""

Place = tuple[str | int, ...]
GIVEN = (
    "session", "flow_name", "flow_description", "available_capabilities", "conversation_summary",
    "slot_name", "slot_description", "_last_message_type", "_correction_slot", "_correction_value",
    "_modification_slot", "_modification_value", "_digression_topic", "_digression_answer", "_clarification_slot",
    "_clarification_question", "_current_step", "_current_flow", "_flow_stack_depth", "_result", "_error",
    "_error_type", "_error_message", "_error_code", "_error_details", "_validation_attempts", "_validation_error",
)  # fmt: skip


@dataclass(frozen=True)
class Problem:
    file: Path
    line: int
    text: str
    """What is wrong, and the fix."""
    fatal: bool = True
    """The flow is not loaded. Otherwise it is a warning."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {say('error' if self.fatal else 'warning')}: {self.text}"


class UnreadableFileError(Exception):
    def __init__(self, problem: Problem) -> None:
        self.problem = problem


class Source:
    """A YAML file's data, the line of each of its parts, and the problems found in it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lines: dict[Place, int] = {}
        self.problems: list[Problem] = []
        try:
            if path.stat().st_size > LARGEST_FILE:
                raise ValueError(say("too_large", limit=LARGEST_FILE))
            raw = path.read_bytes()  # YAML works out UTF-8 and UTF-16, and their byte order marks
            loader = yaml.SafeLoader(raw)
            self._index(root := loader.get_single_node(), ())
            self.data: Any = None if root is None else loader.construct_document(root)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise UnreadableFileError(Problem(path, line, say("not_yaml", cause=error.problem))) from None
        except (OSError, ValueError, RecursionError, yaml.YAMLError) as error:
            cause = getattr(error, "strerror", None) or getattr(error, "reason", None) or error
            raise UnreadableFileError(Problem(path, 1, say("unreadable", cause=cause))) from None

    def report(self, place: Place, text: str, *, fatal: bool = True) -> None:
        self.problems.append(Problem(self.path, self._line(place), text, fatal))

    def _line(self, place: Place) -> int:
        """The line of a location. Extra parts of pydantic's locations, such as a union's tag, are skipped."""
        known: Place = ()
        for part in place:
            known = (*known, part) if (*known, part) in self._lines else known
        return self._lines.get(known, 1)

    def _index(self, node: yaml.Node | None, place: Place) -> None:
        if len(self._lines) > MOST_PARTS:
            raise ValueError(say("too_many_parts"))
        if isinstance(node, yaml.SequenceNode):
            for number, item in enumerate(node.value):
                self._lines[*place, number] = item.start_mark.line + 1
                self._index(item, (*place, number))
        for key, value in node.value if isinstance(node, yaml.MappingNode) else ():
            name = str(key.value)
            if (*place, name) in self._lines and name != "<<":
                self.problems.append(Problem(self.path, key.start_mark.line + 1, say("repeated_key", name=name), False))
            self._lines[*place, name] = key.start_mark.line + 1
            self._index(value, (*place, name))


def unknown(kind: str, name: object, known: Collection[str]) -> str:
    """The sentence for an unknown name, with the nearest known one or else all of them."""
    if near := get_close_matches(str(name), known, n=1):
        fix = say("did_you_mean", name=near[0])
    else:
        fix = say("use_one_of" if known else "define_it", names=", ".join(known))
    return say("unknown", kind=say(f"kind_{kind}"), name=name, fix=fix)


class Validator:
    def __init__(self, name: str, spec: FlowSpec, source: Source, tools: Tools, parser: FlowParser) -> None:
        self._parser = parser
        self._spec, self._source, self._tools, self._root = spec, source, tools, ("flows", name)
        self._steps = [step.step for step in spec.process]
        self._variables = [*spec.slots, *(step.step for step in spec.process if isinstance(step, Action)), *GIVEN]
        self.defaults: dict[str, Any] = {}

    def run(self) -> None:
        self._slots()
        self._triggers()
        for number, step in enumerate(self._spec.process):
            self._step(step, ("process", number), earlier=self._steps[:number])
        self._loops()

    def _report(self, place: Place, text: str, *, fatal: bool = True) -> None:
        self._source.report((*self._root, *place), text, fatal=fatal)

    def _slots(self) -> None:
        for name, slot in self._spec.slots.items():
            if (slot.type == "choice") != bool(slot.options):
                self._report(("slots", name), say("options_and_choice", name=name))
            elif slot.min is not None and slot.max is not None and slot.min > slot.max:
                self._report(("slots", name, "min"), say("min_over_max", name=name))
            elif slot.default is not None:
                try:
                    self.defaults[name] = (
                        self._parser.value_of(str(slot.default), slot, Present.anywhere()) if slot.default != "" else ""
                    )
                except InvalidValueError as error:
                    self._report(("slots", name, "default"), say("bad_default", name=name, cause=error))
            self._known(("slots", name, "prompt"), expressions.placeholders(slot.prompt))

    def _triggers(self) -> None:
        for number, trigger in enumerate(self._spec.triggers):
            for name in set(expressions.PLACEHOLDER.findall(trigger)) - set(self._spec.slots):
                self._report(("triggers", number), unknown("slot", name, list(self._spec.slots)))
            if not is_distinct(expressions.PLACEHOLDER.sub(" ", trigger), self._tools.values()):
                self._report(("triggers", number), say("vague_trigger", trigger=trigger), fatal=False)

    def _step(self, step: Step, place: Place, earlier: list[str]) -> None:
        if step.step in (*earlier, END, CONTINUE):
            self._report((*place, "step"), say("step_name_taken", name=step.step))
        for where, target in exits(step).items():
            if target not in (*self._steps, END, CONTINUE):
                self._report((*place, *where), unknown("step", target, [*self._steps, END, CONTINUE]))
        match step:
            case Collect() if step.slot not in self._spec.slots:
                self._report((*place, "slot"), unknown("slot", step.slot, list(self._spec.slots)))
            case Say() | Confirm():
                self._known((*place, "message"), expressions.placeholders(step.message))
            case Action():
                self._action(step, place)
            case Branch():
                self._branch(step, place)

    def _action(self, step: Action, place: Place) -> None:
        self._known((*place, "args"), expressions.placeholders(step.args))
        if not (tool := self._tools.get(step.call)):
            self._report((*place, "call"), unknown("tool", step.call, list(self._tools)))
            return
        for name in tool.renamed(step.args).keys() - tool.input.model_fields.keys():
            self._report((*place, "args", name), unknown("argument", name, list(tool.input.model_fields)))

    def _branch(self, step: Branch, place: Place) -> None:
        for number, case in enumerate(step.when):
            where = (*place, "when", number)
            if bool(case.condition) != bool(case.then) or not (case.then or case.otherwise):
                self._report(where, say("bad_case"))
            elif case.condition:
                try:
                    self._known((*where, "condition"), expressions.names_in(case.condition))
                except ValueError as error:
                    self._report((*where, "condition"), say("bad_condition", cause=error))

    def _known(self, place: Place, names: Iterable[str]) -> None:
        """Warns of undefined variables, which are empty in a message and null in a condition."""
        for name in sorted(set(names) - set(self._variables)):
            self._report(place, unknown("variable", name, self._variables), fatal=False)

    def _loops(self) -> None:
        """Warns of a loop with no exit. A loop that has a branch is limited at run time."""
        onward = {
            step.step: step.jump_to if step.jump_to not in (None, CONTINUE) else following
            for step, following in zip(self._spec.process, [*self._steps[1:], END], strict=True)
            if not isinstance(step, Asking | Branch)
        }
        for number, start in enumerate(self._steps):
            path = [start]
            while path[-1] in onward and onward[path[-1]] not in path:
                path.append(onward[path[-1]] or END)
            if onward.get(path[-1]) == start:
                self._report(("process", number), say("endless", steps=" → ".join([*path, start])), fatal=False)
                return
