"""Applies commands to the stack, and advances each request.

It changes only its `TurnState`, where it leaves the next step, decisions and lookups for the nodes.
"""

from dataclasses import dataclass, replace
from typing import assert_never

from gofer.approval_request import ApprovalRequest
from gofer.dates.when import Present
from gofer.dialogue import bulk, disambiguation, plans, replies, stack
from gofer.dialogue.dispatcher import Dispatcher
from gofer.dialogue.draft import Approved, Draft, Found, Lookup
from gofer.dialogue.entities import with_role
from gofer.dialogue.focus import LIST, Item
from gofer.dialogue.handler import (
    PEOPLE,
    Act,
    Call,
    Confirm,
    Consult,
    Finish,
    Handler,
    Handlers,
    Move,
    Need,
    Outcome,
    Shown,
    Tell,
    with_verb,
)
from gofer.dialogue.state import Frame, Question, Remark, Step, TurnState
from gofer.errors import ToolError
from gofer.schemas import AuditEntry
from gofer.settings import Settings

MOST_OUTSIDE_TURNS = 25
"""The number of replies that the graph's state keeps."""


@dataclass
class Engine:
    work: TurnState
    handlers: Handlers
    settings: Settings
    present: Present

    def apply(self) -> None:
        commands, self.work.commands = self.work.commands, []
        is_unclear = any(one.type == "ask" and one.topic == "unclear" for one in commands)
        if commands and (top := self.work.dialogue.top) and (is_unclear or self.work.message_type == "slot_value"):
            self.work.answered = top.question
        dispatcher = Dispatcher(self.work, self.handlers, self.present, self.settings.action_threshold)
        for command in bulk.combine(commands, self.handlers, self.settings.action_threshold):
            dispatcher.apply(command)

    def advance(self) -> None:
        """Stops at the first step that is ready, at what recall or an LLM must supply, or when all must wait."""
        self.work.step = self.work.consulting = None
        while not (self.work.step or self.work.consulting) and (frame := self._next_to_move()):
            try:
                plans.make_ready(frame, self.work, self.handlers)
            except ToolError as error:
                self._set_step(frame, Act(frame.draft.job, frame.draft.values), refusal=error)
                return
            if any(lookup.found is None for draft in frame.drafts for lookup in draft.lookups):
                return
            self._move(frame)

    @property
    def needs_recall(self) -> bool:
        return any(lookup.found is None for _, lookup in self.work.lookups())

    def hold(self, approval_request: ApprovalRequest) -> None:
        """Makes the current step wait for approval."""
        frame = next(frame for frame in self.work.dialogue.stack if frame.id == approval_request.step)
        step = self.work.step
        assert step, "only a step is held"
        summary = "\n".join([approval_request.summary, *filter(None, frame.draft.cautions)])
        grounds = step.grounds.model_copy(update={"reasoning": ""})  # forgetting does not reach an open request
        frame.envelope = approval_request.model_copy(update={"grounds": grounds, "summary": summary})
        frame.draft.asked = frame.draft.asked or step.args
        self.work.drafted.append(approval_request.id)
        self.work.step = None

    def conclude(self, entry: AuditEntry, objection: str | None = None) -> None:
        """Records the end of a step. `objection` is an LLM's reason to reject its result."""
        work, completed = self.work, entry.status == "completed"
        failure = None if completed else entry.error_type or entry.status
        for frame in [frame for frame in work.dialogue.stack if frame.id == entry.id]:
            if completed and entry.changes:
                self._undo_converted(frame)
            work.remarks.append(Remark(step=entry.id))
            work.unspoken += [entry.id] if frame.draft.quiet else []
            self._note_outside_text(frame)
            work.offer = (frame.draft.offer if completed else None) or work.offer
            if completed:
                work.observations += frame.draft.teaches
                if entry.approval and frame.draft.asked:
                    work.observations.append(Approved(step=entry.id, asked=frame.draft.asked))
            changed = bool(entry.changes) or (entry.outside and completed)
            outcome = Outcome(entry.output, failure, entry.error_message or "", entry.error_details, changed)
            if completed and (short := objection or plans.unmet_postcondition(frame, entry.output, work)):
                work.remark(short)
                outcome = replace(outcome, error="postcondition", message=short)
            stack.end(frame, outcome, work, self.handlers)
        if any(change.entity_type == "person" for change in entry.changes):
            self._look_people_up_again()
        work.dialogue.misses = 0 if completed else work.dialogue.misses
        work.forget_findings()

    def show(self, shown: Shown) -> None:
        """Puts what a step's report shows in focus, and queues the requests that follow from it."""
        work, focus = self.work, self.work.dialogue.focus
        source = next((frame for frame in work.dialogue.stack if work.step and frame.id == work.step.id), None)
        if source and source.draft.quiet:
            shown = Shown(mentioned=shown.mentioned, people=shown.people, sequels=shown.sequels)
        if shown.listed is not None:
            continued = min(shown.listed, default=1) > 1
            focus.listed, focus.added_since = (focus.listed if continued else {}) | shown.listed, False
            focus.group, focus.newer = list(focus.listed.values()), None
        if shown.mentioned is not None:
            focus.mentioned, focus.mentioned_in_turn = shown.mentioned, work.dialogue.turn_number
            focus.day = next((item.at.date() for item in shown.mentioned if item.at), focus.day)
            work.handled += [item for item in shown.mentioned if item not in work.handled]
            fresh = {(item.kind, item.id): item for item in shown.mentioned}
            grouped_now = [fresh.get((item.kind, item.id), item) for item in focus.group]
            focus.group = work.handled if len(work.handled) > 1 else grouped_now
        if source and (left := source.draft.left_open):
            focus.mentioned, focus.group = left, left if len(left) > 1 else focus.group
        if shown.group is not None:
            focus.group, focus.newer = shown.group, None
        if shown.mentioned is not None and shown.group is None:
            grouped = [item.id for item in focus.group]
            focus.newer = next((item for item in focus.mentioned if item.id not in grouped), None)
        if shown.people is not None:
            focus.people, focus.since_people = shown.people, ""
        focus.within, focus.within_at = shown.within or focus.within, work.now if shown.within else None
        focus.added_since |= shown.added and bool(focus.listed)
        work.offer = shown.offer
        if source:
            self._queue_sequels(source, shown)

    def close(self) -> None:
        """Ends a turn. An approval request that was not shown is dropped, and drafted again later."""
        dialogue = self.work.dialogue
        self._drop_ignored_question()
        active = dialogue.active
        dialogue.model_asked &= dialogue.model_turn == dialogue.turn_number
        if asking := next((frame for frame in active if frame.question or frame.envelope), None):
            dialogue.stack.insert(0, dialogue.stack.pop(dialogue.stack.index(asking)))  # past any that wait for it
        for frame in dialogue.stack[1:]:
            if frame.envelope and frame.envelope.id in self.work.drafted:
                frame.envelope = None
        dialogue.offer = None if active else self.work.offer  # so that a "yes" can mean only one thing
        self.work.forget_findings()

    @property
    def can_go_on(self) -> bool:
        return self._next_to_move() is not None

    def _drop_ignored_question(self) -> None:
        """Drops a question after two unusable answers or other requests (three for a message). Parks an approval."""
        work, frame = self.work, self.work.dialogue.top
        caller = work.dialogue.caller_of(frame) if frame else None
        if not frame or not frame.waiting or frame.draft.progress or (caller and not caller.resumable):
            return
        is_alone = len(work.dialogue.active) == 1 + bool(caller)
        is_seen = frame.envelope.id == work.replying_to if frame.envelope else frame.turn != work.id
        if is_seen and work.started and (work.said is not None or frame.question) and (is_alone or frame.question):
            frame.passed_over += 1
        before, now = work.answered if frame.id == work.on_top else None, frame.question
        repeats = before and now and now.slot == before.slot and (now == before or now.slot in frame.draft.problems)
        frame.failed_answers = frame.failed_answers + 1 if repeats else 0
        is_stuck, purpose = frame.failed_answers > 1, self.handlers[frame.draft.job].purpose
        if frame.is_parked:
            work.remark(replies.say("parked", purpose=purpose))
        elif is_stuck or (frame.question and frame.passed_over > 1 + self.handlers[frame.draft.job].draftable):
            for one in [caller] if caller else work.dialogue.alike(frame):
                stack.withdraw(one, work)
            for one in [one for one in work.dialogue.stack if one.plan == frame.plan and not one.waiting]:
                stack.withdraw(one, work)  # it was held up by the one that is dropped
            work.remarks = [one for one in work.remarks if one.text != replies.say("unclear_while_waiting")]
            work.remark(replies.say("stuck" if is_stuck else "passed_over", purpose=purpose))

    def _note_outside_text(self, frame: Frame) -> None:
        dialogue = self.work.dialogue
        if (handler := self.handlers.get(frame.draft.job)) and handler.reads_outside_text:
            dialogue.outside_turns = [*dict.fromkeys([*dialogue.outside_turns[-MOST_OUTSIDE_TURNS:], self.work.id])]

    def _next_to_move(self) -> Frame | None:
        frames = self.work.dialogue.stack
        return next((frame for frame in frames if not frame.waiting and not plans.is_blocked(frame, self.work)), None)

    def _move(self, frame: Frame) -> None:
        if approval_request := frame.envelope:
            self._set_step(frame, Act(approval_request.tool, approval_request.args), approval_request.id)
            return
        if frame.draft.wrong_tool and self._undo_mistake_first(frame):
            return
        frame.question = disambiguation.choose_reading(frame)
        handler, draft = self.handlers[frame.draft.job], frame.draft
        if frame.id in self.work.started:
            self.work.started[frame.id] = handler.name
        if handler.lacks(self.settings) and not draft.keep:
            # No point in asking for details: the gate will name the setting.
            self._set_step(frame, Act(handler.name, draft.values))
        elif not frame.question and self._resolve(frame):
            handler.observe(draft, self.work.facts(self.settings))
            lacks_a_detail = draft.replaces and isinstance(handler.next_move(draft.model_copy(deep=True)), Need)
            if lacks_a_detail or not self._undo_mistake_first(frame):  # nothing goes before its replacement is whole
                self._perform(handler.next_move(draft), frame, handler)

    def _perform(self, move: Move, frame: Frame, handler: Handler) -> None:
        match move:
            case Need(slot, prompt):
                awaiting = handler.slots[slot].awaiting if slot and slot in handler.slots else "value"
                frame.question = Question(kind="slot", text=prompt, awaiting=awaiting, slot=slot)
            case Confirm(prompt):
                frame.question = Question(kind="confirm", text=prompt, awaiting="approval")
            case Act(tool, args) if frame.draft.keep:
                keeper = next(handler for handler in self.handlers.values() if handler.verb == "keep")
                frame.draft = keeper.draft({"tool": tool, "args": args})
            case Act():
                self._set_step(frame, move)
            case Call():
                self._call(move, frame, handler)
            case Consult():
                self.work.consulting = frame.id
            case Tell(text):
                self.work.remarks.append(Remark(text=text))
            case Finish(text):
                self.work.remark(text)
                stack.end(frame, Outcome(), self.work, self.handlers)
            case _:
                assert_never(move)

    def _set_step(self, frame: Frame, act: Act, approval: str | None = None, refusal: ToolError | None = None) -> None:
        grounds = frame.grounds.model_copy(update={"assumptions": frame.draft.assumptions})
        if frame.id in self.work.started:  # a handler may hand its one step to another tool
            self.work.started[frame.id] = act.tool
        self.work.step = Step(id=frame.id, tool=act.tool, args=act.args, grounds=grounds, approval=approval)
        if self.work.trace:
            given = {name: value for name, value in act.args.items() if value}
            self.work.trace.append(f"ground: {act.tool} {given}")
        self.work.step.ask_first, self.work.step.things = frame.draft.ask_first, frame.draft.things
        self.work.step.refusal = (refusal.kind, str(refusal)) if refusal else None

    def _call(self, call: Call, caller: Frame, handler: Handler) -> None:
        frames, name = self.work.dialogue.stack, f"{caller.id}.{call.key}"
        try:
            draft = self.handlers[call.tool].draft(call.args)
        except ToolError as error:
            self.work.remark(str(error))
            handler.resume(caller.draft, Outcome(error=error.kind, message=str(error), details=error.details))
            return
        # A flow or a tool that an LLM called passes its cautions on to each change that it calls.
        draft.cautions = [*call.cautions, *([] if self.handlers[call.tool].reads_only else caller.draft.cautions)]
        draft.ask_first, draft.quiet = bool(draft.cautions), call.quiet
        self.work.started |= {name: call.tool} if call.grounds else {}
        adopted = next((frame for frame in frames if frame.id == name), None)  # its approval request outlived a crash
        callee = adopted or self.work.new_frame(name, draft, grounds=call.grounds or caller.grounds)
        frames[:] = [frame for frame in frames if frame is not adopted]
        frames.insert(frames.index(caller), callee)
        plans.add_step(callee, caller.grounds.intent, caller.plan or caller.id, self.work, self.handlers)
        caller.callee = name

    def _undo_mistake_first(self, frame: Frame) -> bool:
        """Calls undo on the step that this request replaces, if there is one, and returns whether it must wait."""
        mistake, frame.draft.replaces = frame.draft.replaces, None
        undo = with_verb(self.handlers, "undo")
        if mistake and undo:
            call = Call("undo", undo.name, {"entries": [mistake], "making_way": True})
            self._call(call, frame, self.handlers[frame.draft.job])
        return frame.callee is not None

    def _undo_converted(self, frame: Frame) -> None:
        original, frame.draft.converts = frame.draft.converts, None
        if original and (undo := with_verb(self.handlers, "undo")):
            draft = undo.draft({"entries": [original], "making_way": True})
            self.work.dialogue.stack.insert(0, self.work.new_frame(f"{frame.id}.undo", draft, grounds=frame.grounds))
            self.work.remarks.append(Remark(step=f"{frame.id}.undo"))  # last, it would seem to undo the new thing

    def _look_people_up_again(self) -> None:
        """Reopens each request that asks who is meant or for their address, as the contacts may now tell."""
        for frame in [one for one in self.work.dialogue.stack if one.draft.job in self.handlers]:
            asked = frame.question.slot if frame.question and frame.question.about_lookup else None
            if (slot := self.handlers[frame.draft.job].slots.get(asked or "")) and slot.role in PEOPLE:
                stack.reopen(frame, self.work)

    def _focus_on(self, draft: Draft) -> None:
        """Puts a new request's people, day and list in focus, whatever its tool and even if its step is refused."""
        focus = self.work.dialogue.focus
        if named := [one for one in with_role(draft.heard, "person") if one.reference and one.reference.by_name]:
            focus.people = [Item(kind="address", id=one.text, label=one.text) for one in named]
            focus.since_people = ""
        if days := [one.when.date for one in with_role(draft.heard, "when") if one.when and one.when.date]:
            focus.day = days[-1]
        if not self.handlers[draft.job].reads_only and (tags := with_role(draft.heard, "tag")):
            focus.within, focus.within_at = Item(kind=LIST, id=tags[0].text, label=tags[0].text), self.work.now

    def _resolve(self, frame: Frame) -> bool:
        """Applies the results of the lookups, and returns whether all are resolved."""
        draft, work = frame.draft, self.work
        if frame.turn == work.id:
            self._focus_on(draft)
        work.dialogue.focus.note_spellings([one.text for one in with_role(draft.heard, "tag", "onto", "name")])
        while draft.lookups:
            lookup = draft.lookups[0]
            found = lookup.found
            assert found, "advance() has seen to that"
            if found.together or (len(found.items) == 1 and not found.question):
                disambiguation.resolve(draft, lookup, found.items)
                slot = self.handlers[draft.job].slots.get(lookup.slot)
                if slot and slot.role == "target" and not lookup.removing:
                    work.dialogue.focus.mentioned = found.items  # so "it" follows, even if the step is then refused
                    work.dialogue.focus.mentioned_in_turn = work.dialogue.turn_number
                    work.dialogue.focus.since_people = found.items[0].label if len(found.items) == 1 else ""
                    stack.supersede(frame, lookup.slot, work, self.handlers)
                elif slot and slot.role == "target" and not self.handlers[draft.job].verb:  # "all done but ..."
                    draft.left_open += found.items
                    work.dialogue.focus.mentioned = list(draft.left_open)
                continue
            if found.items:
                frame.question = disambiguation.ask_which_item([draft])
            elif found.ask:
                frame.question = disambiguation.ask_for_slot(lookup, found.excuse, self.handlers[draft.job])
            else:
                self._report_miss(frame, found)
                details = {"resource_type": draft.job, "resource_id": lookup.reference.text}
                self._record_not_found(frame, lookup, found.excuse)
                stack.end(frame, Outcome(error="not_found", message=found.excuse, details=details), work, self.handlers)
            return False
        return True

    def _report_miss(self, frame: Frame, found: Found) -> None:
        work = self.work
        if (caller := work.dialogue.caller_of(frame)) and caller.resumable:  # the LLM may try another way
            work.remark("" if frame.draft.quiet else found.excuse)
            return
        if not any(end.refusal == ("not_found", found.excuse) for end in work.dead_ends):  # said once a turn
            work.dialogue.misses += not work.dead_ends
            work.remark(found.excuse if found.guess else replies.after_a_miss(found.excuse, work.dialogue.misses))
        work.offer = found.offer
        if work.dialogue.focus.mentioned_in_turn != work.dialogue.turn_number:  # "it" is no longer the thing before
            work.dialogue.focus.mentioned = [found.guess] if found.guess else []

    def _record_not_found(self, frame: Frame, lookup: Lookup, excuse: str) -> None:
        # Not under the frame's own id, which would keep a flow from trying that step again.
        name, args = f"{frame.id}~{self.work.id[:8]}", frame.draft.values | {lookup.slot: lookup.reference.text}
        step = Step(id=name, tool=frame.draft.job, args=args, grounds=frame.grounds, refusal=("not_found", excuse))
        self.work.dead_ends = [*(other for other in self.work.dead_ends if other.id != name), step]

    def _queue_sequels(self, source: Frame, shown: Shown) -> None:
        """Puts the requests that follow from a step into its plan, right beneath it."""
        frames = self.work.dialogue.stack
        added: list[Frame] = []
        proposal = shown.proposal if len(self.work.dialogue.active) == 1 else None  # not amid something else
        for chain in [*shown.sequels, *([[proposal.draft]] if proposal else [])]:
            after = source
            for draft in chain:
                frame = self.work.new_frame(f"{source.id}+{len(added)}", draft, grounds=source.grounds)
                frame.question = disambiguation.ask_which_variant(proposal) if proposal else None
                plans.add_step(frame, source.grounds.intent, source.plan or source.id, self.work, self.handlers, after)
                added.append(frame)
                after = frame
        beneath = frames.index(source) + 1
        frames[beneath:beneath] = added
