"""Plans: groups of requests with one goal. Each step is an ordinary frame, which may depend on others."""

from typing import Any

from gofer import expressions
from gofer.catalogue import series
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Handlers, Outcome, with_verb
from gofer.dialogue.replies import say
from gofer.dialogue.state import Frame, TurnState
from gofer.errors import ToolError
from gofer.schemas import ActionStatus, Plan, PlanStep


def add_step(
    frame: Frame, goal: str, plan_id: str, work: TurnState, handlers: Handlers, after: Frame | None = None
) -> None:
    """Makes a request a step of a plan. A multi-step handler is shown by the steps that it calls."""
    plan = work.dialogue.plans.setdefault(plan_id, Plan(id=plan_id, goal=goal))
    frame.plan = work.plan = plan_id
    if not frame.draft.progress:
        earlier = [step.id for step in plan.steps if after and step.entry == after.id]
        handler = handlers[frame.draft.job]
        step = PlanStep(id=str(len(plan.steps) + 1), subgoal=handler.purpose, tool=handler.name, depends_on=earlier)
        plan.steps.append(step.model_copy(update={"entry": frame.id}))


def frames_for(plan: Plan, name: str, work: TurnState) -> list[Frame]:
    """The frames of a complete plan. A step's draft is made once the results that it uses exist."""
    plan.id, plan.given = name, True
    work.dialogue.plans[name], work.plan = plan, name
    for step in plan.steps:
        step.entry = f"{name}.{step.id}"
    return [work.new_frame(step.entry, Draft(job=step.tool), plan=name, unmade=True) for step in plan.steps]


def step_of(frame: Frame, work: TurnState) -> tuple[Plan, PlanStep] | None:
    plan = work.dialogue.plans.get(frame.plan or "")
    return next(((plan, step) for step in plan.steps if step.entry == frame.id), None) if plan else None


def is_blocked(frame: Frame, work: TurnState) -> bool:
    in_progress = {other.id for other in work.dialogue.stack}
    return any(step.entry in in_progress for step in _dependencies(frame, work))


def make_ready(frame: Frame, work: TurnState, handlers: Handlers) -> None:
    """Builds the draft of a plan's step. Raises ToolError if an argument is wrong or the step is to be skipped."""
    if not (found := step_of(frame, work)):
        return
    plan, step = found
    if unmet := [other.subgoal for other in _dependencies(frame, work) if other.status != "completed"]:
        raise ToolError(say("skipped_dependency", step=step.subgoal, unmet=series(unmet)), "skipped")
    if plan.all_or_nothing and any(other.trouble for other in plan.steps) and handlers[step.tool].verb != "undo":
        raise ToolError(say("skipped_all_or_nothing", step=step.subgoal), "skipped")
    if frame.unmade:
        if step.precondition and not expressions.holds(step.precondition, _results(plan)):
            raise ToolError(say("skipped_precondition", step=step.subgoal), "precondition")
        frame.draft, frame.unmade = handlers[step.tool].draft(expressions.render_args(step.args, _results(plan))), False


def unmet_postcondition(frame: Frame, result: Any, work: TurnState) -> str | None:
    """The sentence that reports a step's unmet postcondition, if it has one."""
    if not (found := step_of(frame, work)) or not (condition := found[1].postcondition):
        return None
    met = expressions.holds(condition, _results(found[0]) | {"result": result, found[1].id: result})
    return None if met else say("postcondition_unmet", step=found[1].subgoal)


def record_outcome(frame: Frame, outcome: Outcome, work: TurnState, handlers: Handlers) -> None:
    """Records a step's outcome. After the last step, rolls the plan back or returns it to the user if needed."""
    if not (found := step_of(frame, work)):
        return
    plan, step = found
    work.plan, step.tool, step.changed = plan.id, frame.draft.job, outcome.changed
    step.result, step.args = outcome.result if plan.given else None, frame.draft.values or step.args
    step.status = _status(outcome)
    step.trouble = None if outcome.error in (None, "precondition") else outcome.message or outcome.error
    if not plan.given or any(other.plan == plan.id for other in work.dialogue.stack):
        return
    rolling_back = step.id == "rollback" and step.tool in handlers and handlers[step.tool].verb == "undo"
    if rolling_back and step.status == "completed":
        for undone in [other for other in plan.steps[:-1] if other.entry in outcome.result["entries"]]:
            undone.status = "rolled_back"
    if rolling_back or not _roll_back(plan, frame, work, handlers):
        _report_unfinished(plan, work)


def visible(work: TurnState) -> Plan | None:
    """The plan that this turn worked on, or else the one that is waiting, if there is more to it than one step."""
    top, frames = work.dialogue.top, {frame.id: frame for frame in work.dialogue.stack}
    plan = work.dialogue.plans.get(work.plan or (top and top.plan) or "")
    if not plan or (len(plan.steps) < 2 and not plan.given):
        return None
    for step in [step for step in plan.steps if step.status in ("pending", "waiting")]:
        frame = frames.get(step.entry)
        step.status = "skipped" if not frame else "waiting" if frame is top else "pending"
        step.args = frame.envelope.args if frame and frame.envelope else step.args
    unfinished = any(frame.plan == plan.id for frame in frames.values())
    plan.status = "paused" if unfinished else "failed" if any(step.trouble for step in plan.steps) else "completed"
    return plan


def _status(outcome: Outcome) -> ActionStatus:
    if outcome.error is None:
        return "completed"
    if outcome.error == "unknown":
        return "unknown"
    return "skipped" if outcome.error in ("skipped", "precondition", "rejected", "expired") else "failed"


def _dependencies(frame: Frame, work: TurnState) -> list[PlanStep]:
    found = step_of(frame, work)
    return [step for step in found[0].steps if step.id in found[1].depends_on] if found else []


def _results(plan: Plan) -> dict[str, Any]:
    return {step.id: step.result for step in plan.steps if step.status == "completed"}


def _roll_back(plan: Plan, last: Frame, work: TurnState, handlers: Handlers) -> bool:
    """Undoes the plan's steps, unless one has an unknown outcome and so may have succeeded."""
    undo = with_verb(handlers, "undo")
    entries = [step.entry for step in plan.steps if step.changed]
    broken = any(step.trouble for step in plan.steps) and all(step.status != "unknown" for step in plan.steps)
    if not (plan.all_or_nothing and broken and entries and undo):
        return False
    step = PlanStep(id="rollback", subgoal=say("roll_back"), tool=undo.name, entry=f"{plan.id}.rollback")
    plan.steps.append(step)
    frame = work.new_frame(step.entry, undo.draft({"entries": entries}), plan=plan.id, grounds=last.grounds)
    work.dialogue.stack.insert(0, frame)
    return True


def _report_unfinished(plan: Plan, work: TurnState) -> None:
    steps = [step for step in plan.steps if step.id != "rollback"]
    if any(step.trouble for step in steps):
        done = [step.subgoal for step in steps if step.status == "completed"]
        left = [step.subgoal for step in steps if step.status != "completed" and (step.trouble or step.changed)]
        work.remark(say("handed_back" if done else "handed_back_whole", done=series(done), left=series(left)))
