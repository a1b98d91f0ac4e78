"""Ends, withdraws and records decisions on the stack's requests, and reconciles the stack before a turn."""

from collections.abc import Sequence

from gofer.approval_request import LIFETIME, ApprovalRequest, Fate
from gofer.dates.when import When
from gofer.dialogue import plans
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import with_role
from gofer.dialogue.handler import Handlers, Outcome
from gofer.dialogue.replies import say
from gofer.dialogue.state import ApprovalDecision, Frame, Last, TurnState


def end(frame: Frame, outcome: Outcome, work: TurnState, handlers: Handlers) -> None:
    """Removes a finished request, and resumes the handler that called it."""
    dialogue = work.dialogue
    dialogue.stack.remove(frame)
    # A multi-step handler is repeated or corrected through the last step that it called.
    is_clearing_up = dialogue.last and frame.id == f"{dialogue.last.step}.undo"
    if not (frame.draft.progress or is_clearing_up) and outcome.error not in ("skipped", "precondition"):
        completed = outcome.error in (None, "unknown")
        before = dialogue.last if dialogue.last and frame.grounds.follows == dialogue.last.step else None
        dialogue.last = Last(draft=frame.draft, step=frame.id, completed=completed, turn_number=dialogue.turn_number)
        dialogue.last.origin = _as_corrected(before.origin or before.draft, frame.draft) if before else None
    plans.record_outcome(frame, outcome, work, handlers)
    if (caller := dialogue.caller_of(frame)) and caller.draft.job in handlers:
        caller.callee = None
        handlers[caller.draft.job].resume(caller.draft, outcome)
        if outcome.error and frame.id == f"{caller.id}.undo" and handlers[caller.draft.job].final:
            withdraw(caller, work)  # the message that it was to replace has gone, and this would be a second copy


def decide(frame: Frame, fate: Fate, work: TurnState, revised: ApprovalRequest | None = None) -> None:
    """Records a decision. It replaces an earlier one in the same message: "yes. no, wait" approves nothing."""
    assert frame.envelope
    frame.envelope.status = fate
    work.rulings = [ruling for ruling in work.rulings if ruling.envelope.id != frame.envelope.id]
    work.rulings.append(ApprovalDecision(envelope=frame.envelope, fate=fate, grounds=frame.grounds, revised=revised))


def reopen(frame: Frame, work: TurnState) -> None:
    """Clears the question and supersedes the approval request of a frame that has changed."""
    if frame.envelope:
        decide(frame, "superseded", work)
        work.superseded = frame.envelope.summary
    frame.question, frame.envelope, frame.touched_at, frame.passed_over = None, None, work.now, 0


def withdraw(frame: Frame, work: TurnState, fate: Fate = "superseded") -> None:
    """Removes a request without an outcome, and any step that it has called."""
    stack = work.dialogue.stack
    for callee in [other for other in stack if other.id == frame.callee]:
        withdraw(callee, work, fate)
    if frame.envelope:
        decide(frame, fate, work)
    stack.remove(frame)
    if caller := work.dialogue.caller_of(frame):
        caller.callee = None


def supersede(frame: Frame, slot: str, work: TurnState, handlers: Handlers) -> None:
    """Withdraws a waiting request that this one narrows to fewer items, or that would delete what this one changes."""
    wanted = set(frame.draft.values[slot]) if work.said else set()
    for other in [one for one in work.dialogue.stack if one.envelope and one.waiting and one.turn != frame.turn]:
        if not wanted or other.draft.job not in handlers or work.dialogue.caller_of(other):
            continue
        held, verbs = other.draft.values.get(slot) or (), [handlers[one.draft.job].verb for one in (other, frame)]
        is_narrower = other.draft.job == frame.draft.job and wanted < set(held)
        if is_narrower or (verbs == ["delete", "update"] and wanted == set(held)):
            withdraw(other, work)


def reconcile(work: TurnState, unfinished: Sequence[ApprovalRequest], handlers: Handlers) -> None:
    _sync_approvals(work, unfinished)
    for frame in list(work.dialogue.stack):
        if frame in work.dialogue.stack:
            _drop_if_outdated(frame, work, handlers)
    for frame in work.dialogue.stack:
        if frame.envelope and frame.waiting and frame.envelope.expires_at <= work.now:
            decide(frame, "expired", work)
    if work.dialogue.offer and work.dialogue.offer.job not in handlers:
        work.dialogue.offer = None


def salvage(broken_off: TurnState, work: TurnState) -> None:
    """Resumes the plans of an interrupted turn, but only once, since the plan may have caused the interruption."""
    for plan in broken_off.dialogue.plans.values() if not broken_off.salvaged else ():
        frames = [frame for frame in broken_off.dialogue.stack if frame.plan == plan.id]
        if (plan.given and frames) or any(frame.resumable for frame in frames):
            work.dialogue.plans[plan.id], work.salvaged = plan, True
            work.dialogue.stack[:] = [*(frame for frame in work.dialogue.stack if frame.plan != plan.id), *frames]
            work.remark(say("plan_resumed", goal=plan.goal))
    # An LLM's loop that had ended is not played again from where it last waited.
    left = {frame.id for frame in broken_off.dialogue.stack}
    work.dialogue.stack[:] = [frame for frame in work.dialogue.stack if not frame.resumable or frame.id in left]


def _sync_approvals(work: TurnState, unfinished: Sequence[ApprovalRequest]) -> None:
    """Updates the frames from the stored approval requests, since a crash can leave the checkpoint behind."""
    by_step = {approval_request.step: approval_request for approval_request in unfinished}
    for frame in work.dialogue.stack:
        if stored := by_step.pop(frame.id, None):
            frame.question = None
            if not frame.envelope or frame.envelope.id != stored.id:
                frame.draft, frame.rivals = Draft(job=stored.tool, values=stored.args), []
        frame.envelope = stored
    for orphan in by_step.values():
        draft = Draft(job=orphan.tool, values=orphan.args)
        work.dialogue.stack.insert(0, Frame(id=orphan.step, turn="", touched_at=work.now, draft=draft, envelope=orphan))


def _drop_if_outdated(frame: Frame, work: TurnState, handlers: Handlers) -> None:
    handler = handlers.get(frame.draft.job)
    frame.rivals = [rival for rival in frame.rivals if rival.job in handlers]
    if not handler or (fresh := handler.revisit(frame.draft)) == "lost":
        withdraw(frame, work)
        work.remark(say("job_changed", name=frame.draft.job))
    elif frame.touched_at + LIFETIME * handler.patience <= work.now and not _is_held_up(frame, work):
        for abandoned in (frame, work.dialogue.caller_of(frame)):
            if abandoned:
                withdraw(abandoned, work)
        work.remark(say("stale", purpose=handler.purpose))
    elif fresh == "changed" and frame.question:
        # A yes to the old wording must not answer the new one.
        work.remark(say("job_updated", purpose=handler.purpose))
        frame.question = (
            frame.question if frame.question.kind == "slot" and frame.question.slot in handler.slots else None
        )


def _is_held_up(frame: Frame, work: TurnState) -> bool:
    """Whether the frame waits for an approval or another step, and so must not expire."""
    fellows = [other.envelope for other in work.dialogue.stack if frame.plan and other.plan == frame.plan]
    alive = any(one and (one.expires_at > work.now or one.status == "approved") for one in fellows)
    return bool(frame.envelope or frame.callee or alive)


def _as_corrected(origin: Draft, change: Draft) -> Draft:
    """The original request with its corrected time, for a later "also ..." to repeat."""
    old, new = (next((one for one in with_role(draft.heard, "when") if one.when), None) for draft in (origin, change))
    if change.job == origin.job or not (old and old.when and new and new.when) or new.when.shift:
        return origin
    said = new.when.near(old.when.time).model_dump(exclude_defaults=True)
    kept = old.when.model_dump(include={"date", "recurrence", "duration"}) if new.when.time else old.when.model_dump()
    timed = old.model_copy(update={"when": When(**kept | ({"end_date": None} if new.when.date else {}) | said)})
    return origin.model_copy(update={"heard": [timed if one is old else one for one in origin.heard]})
