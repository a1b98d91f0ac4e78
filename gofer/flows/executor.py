"""Runs a flow's steps: their graph, the variables, and the position that is kept in the draft."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, time
from typing import Any

from gofer import expressions
from gofer.dates.formatting import spell_time
from gofer.dialogue import handler as moves
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Call, Finish, Move, Need, Outcome, Tell
from gofer.flows.schema import (
    CONTINUE,
    END,
    Action,
    Branch,
    Collect,
    Confirm,
    FlowSpec,
    Say,
    SlotSpec,
    Step,
    exits,
    say,
)

NO_ERROR = {"_error": False, "_error_type": None, "_error_message": None, "_error_code": None, "_error_details": None}
NO_ATTEMPTS = {"_validation_attempts": 0, "_validation_error": None}
ERROR_DETAILS = {
    "timeout": ("timeout_seconds", "action_name"),
    "connection": ("url", "status_code", "retry_count"),
    "validation": ("field", "expected", "actual"),
    "rate_limited": ("retry_after_seconds", "limit"),
    "payment_failed": ("reason", "provider", "transaction_id"),
    "not_found": ("resource_type", "resource_id"),
    "permission": ("required_role", "user_role"),
}
MOST_VISITS = 3
"""The limit on visits to one step with no question between. An action that succeeded gets one."""
FAILED = ""
"""Marks a called step that is known to have had no effect, and so may run again."""


class StepGraph:
    def __init__(self, process: Sequence[Step]) -> None:
        self.steps = {step.step: step for step in process}
        self._order = list(self.steps)
        self.first = self._order[0]

    def resolve(self, here: str, target: str | None) -> str | None:
        """The step that a target stands for. None is the end."""
        if target in (None, CONTINUE):
            target = next(iter(self._order[self._order.index(here) + 1 :]), END)
        return None if target == END else target

    def between(self, first: str, last: str) -> list[Step]:
        """The steps from first to last inclusive, in the file's order."""
        return [self.steps[name] for name in self._order[self._order.index(first) : self._order.index(last) + 1]]

    def always_passes(self, step: str, *, before: str) -> bool:
        """Whether every path to `before` passes `step`. It tells a jump back from the return of a side branch."""
        reached, ahead = {step}, [self.first]
        while ahead:
            if (name := ahead.pop()) not in reached:
                reached.add(name)
                ahead += self._successors(self.steps[name])
        return before == step or before not in reached

    def _successors(self, step: Step) -> list[str]:
        has_else = isinstance(step, Branch) and (step.otherwise or any(case.otherwise for case in step.when))
        falls_through = not (step.jump_to or has_else or (isinstance(step, Confirm) and step.on_yes))
        targets = [*exits(step).values(), *([CONTINUE] if falls_through else [])]
        return [name for target in targets if (name := self.resolve(step.step, target))]


def error_variables(tool: str, outcome: Outcome) -> dict[str, Any]:
    """Every error variable, so that none is left over from an earlier action."""
    if not outcome.error:
        return dict(NO_ERROR)
    details = dict.fromkeys(ERROR_DETAILS.get(outcome.error, ())) | outcome.details | {"action_name": tool}
    facts = (True, outcome.error, outcome.message or outcome.error, f"{tool}.{outcome.error}", details)
    return dict(zip(NO_ERROR, facts, strict=True))


@dataclass
class Scope:
    """A flow's variables, and the rendering of its templates."""

    name: str
    spec: FlowSpec
    defaults: Mapping[str, Any]
    responses: Mapping[str, str]
    capabilities: str = ""

    def about(self, slot: str) -> str:
        return self.spec.slots[slot].description or slot.replace("_", " ")

    def variables(self, draft: Draft) -> dict[str, Any]:
        assert draft.progress
        told = [f"{self.about(name)}: {self.formatted(draft, name, value)}" for name, value in draft.values.items()]
        given = {
            "flow_name": self.name,
            "flow_description": self.spec.description,
            "available_capabilities": self.capabilities,
            "conversation_summary": "; ".join(told),
            "_current_flow": self.name,
            "_current_step": draft.progress.step,
        }
        return {**given, **NO_ERROR, **NO_ATTEMPTS, **draft.progress.variables, **self.defaults, **draft.values}

    def render(self, template: str, draft: Draft, **facts: object) -> str:
        """Fills a template for display. The fact `slot_name` also sets `slot_description`."""
        variables = self.variables(draft)
        variables |= {name: self.formatted(draft, name, variables.get(name)) for name in self.spec.slots}
        if (slot := str(facts.get("slot_name"))) in self.spec.slots:
            variables["slot_description"] = self.about(slot)
        return expressions.render(template, variables | facts).strip()

    def response(self, key: str, draft: Draft, **facts: object) -> str | None:
        """The author's own words for one of Gofer's sentences."""
        return self.render(self.responses[key], draft, **facts) if key in self.responses else None

    def formatted(self, draft: Draft, slot: str, value: Any) -> Any:
        session = draft.progress.variables.get("session", {}) if draft.progress else {}
        return formatted(value, self.spec.slots[slot], session.get("today", ""))


class Executor:
    def __init__(self, graph: StepGraph, scope: Scope, draft: Draft) -> None:
        assert draft.progress, "a flow's draft comes from Flow.draft()"
        self._graph, self._scope, self._draft, self.progress = graph, scope, draft, draft.progress

    @property
    def step(self) -> Step | None:
        return self._graph.steps.get(self.progress.step or "")

    @property
    def collecting(self) -> str | None:
        return self.step.slot if isinstance(self.step, Collect) else None

    def advance(self) -> Move:
        visits = self.progress.visits
        while step := self.step:
            visits[step.step] = visits.get(step.step, 0) + 1
            if visits[step.step] > MOST_VISITS:
                return Finish(say("looping", purpose=self._scope.spec.description, step=step.step))
            if move := self._run_step(step):
                return move
        return Finish(self.progress.farewell)

    def ask(self, slot: str) -> Need:
        self.progress.visits.clear()
        self._count_attempts_for(slot)
        spec, problem = self._scope.spec.slots[slot], self._draft.problems.get(slot, "")
        own = self.step.prompt if isinstance(self.step, Collect) and self.collecting == slot else None
        template = own or spec.prompt or say("ask_slot", about=self._scope.about(slot))
        prompt = self._scope.render(template, self._draft, slot_name=slot)
        if not problem and any(option.casefold() not in prompt.casefold() for option in spec.options):
            prompt += f" ({', '.join(spec.options)})"
        return Need(slot, f"{problem} {prompt}".strip())

    def reject_value(self, slot: str, reason: str) -> None:
        """Handles an invalid value: asks again, unless the step has run out of attempts."""
        self._count_attempts_for(slot)
        draft, step, attempts = self._draft, self.step, self.progress.variables["_validation_attempts"] + 1
        self.progress.variables |= {"_validation_attempts": attempts, "_validation_error": reason}
        own = self._scope.response("invalid_slot", draft, slot_name=slot, validation_message=reason)
        draft.problems[slot] = own or reason
        if not isinstance(step, Collect) or step.slot != slot or not (step.max_attempts or step.on_error):
            return
        if attempts >= (step.max_attempts or 1):
            if not step.on_error:
                gave_up = say("gave_up", reason=reason, purpose=self._scope.spec.description)
                self.progress.farewell = self._scope.response("handoff_context", draft) or gave_up
            self.go_to_handler(step.on_error or END)

    def conclude(self, action: Action, outcome: Outcome) -> None:
        may_have_happened = outcome.error in (None, "unknown")
        self.progress.called.append(action.step if may_have_happened else FAILED)
        self.progress.variables |= {"_result": outcome.result, action.step: outcome.result}
        self.progress.variables |= error_variables(action.call, outcome)
        if may_have_happened:  # no handler may lead back to it unasked
            self.progress.visits[action.step] = MOST_VISITS
        if outcome.error:
            self.go_to_handler(action.on_error or END)
        else:
            self.go(action.jump_to)

    def go(self, target: str | None, *, again: bool = False) -> None:
        """Moves to a step.

        A jump back clears the slot to be asked for, or all slots in a loop that has run an action.
        """
        here = self.progress.step or ""
        self.progress.step = self._graph.resolve(here, target)
        if not isinstance(step := self.step, Collect) or not (loop := self._graph.between(step.step, here)):
            return
        if again or self._graph.always_passes(step.step, before=here):
            last_call = self.progress.called[-1:]
            new_round = not self.progress.spent and any(passed.step in last_call for passed in loop)
            for asked in loop if new_round else [step]:
                if isinstance(asked, Collect):
                    self._draft.clear(asked.slot)

    def go_to_handler(self, handler: str) -> None:
        self._draft.problems = {}
        self.go(handler, again=True)

    def skip_called_steps(self) -> None:
        """Marks the called steps as not to be run again, before a correction goes back over them."""
        self.progress.spent = sorted(set(self.progress.called) - {FAILED})

    def branch_again(self, changed: Collection[str]) -> None:
        """Returns to the first branch that would now lead elsewhere because of these slots."""
        for place, (name, target) in enumerate(self.progress.branches):
            if not isinstance(branch := self._graph.steps.get(name), Branch):
                continue
            read = [expressions.names_in(case.condition) for case in branch.when if case.condition]
            if any(names.intersection(changed) for names in read) and self._choose(branch) != target:
                self.progress.step, self.progress.branches = name, self.progress.branches[:place]
                self.skip_called_steps()
                return

    def _run_step(self, step: Step) -> Move | None:
        """The step's move, or None if the step is complete."""
        draft, progress, target = self._draft, self.progress, step.jump_to
        match step:
            case Collect() if step.slot not in draft.values:
                return self.ask(step.slot)
            case Confirm():
                progress.visits.clear()
                return moves.Confirm(self._scope.render(step.message, draft))
            case Action() if step.step in progress.spent:
                progress.spent.remove(step.step)
            case Action():
                args = expressions.render_args(step.args, self._scope.variables(draft))
                return Call(f"{step.step}-{len(progress.called)}", step.call, args)
            case Say():
                text = self._scope.render(step.message, draft)
                self.go(target)
                return Tell(text)
            case Branch():
                target = self._choose(step)
                earlier = [taken for taken in progress.branches if taken[0] != step.step]
                progress.branches = [*earlier, (step.step, target)]
        self.go(target)
        return None

    def _choose(self, branch: Branch) -> str | None:
        variables = self._scope.variables(self._draft)
        for case in branch.when:
            if case.condition and expressions.holds(case.condition, variables):
                return case.then
            if case.otherwise:
                return case.otherwise
        return branch.otherwise or branch.jump_to

    def _count_attempts_for(self, slot: str) -> None:
        """Resets the count of attempts when the slot being asked for changes."""
        if self.progress.variables.get("_validation_slot") != slot:
            self.progress.variables |= {**NO_ATTEMPTS, "_validation_slot": slot}


def formatted(value: Any, spec: SlotSpec, today: str) -> Any:
    """Formats a value for a message. A date is never "tomorrow", since the template may have "on" before it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if spec.type == "date" and value:
        day = date.fromisoformat(value)
        return f"{day:%A} {day.day} {day:%B}" + ("" if today.startswith(f"{day:%Y}") else f" {day:%Y}")
    return spell_time(time.fromisoformat(value)) if spec.type == "time" and value else value
