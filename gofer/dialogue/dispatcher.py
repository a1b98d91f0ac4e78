"""Applies each kind of command to the stack."""

from collections.abc import Sequence
from typing import assert_never

from gofer.dates.when import Present
from gofer.dialogue import disambiguation, plans, replies, stack
from gofer.dialogue.commands import SURE, Ask, Cancel, Choose, Command, Decide, Fill, No, Pursue, Start, Yes
from gofer.dialogue.draft import Accepted, Chose, Draft, Found, Judged, Lookup
from gofer.dialogue.entities import WHICH_LIST, Reference, with_role
from gofer.dialogue.handler import PEOPLE, Handlers, Outcome, Signal
from gofer.dialogue.replies import say
from gofer.dialogue.state import Dialogue, Frame, Option, Question, TurnState
from gofer.errors import ToolError
from gofer.matching import Fit, fit
from gofer.schemas import MessageType, Offer, Rationale

DEEPEST = 100


class Dispatcher:
    """Applies one message's commands. All answer the frame that was on top at the start."""

    def __init__(
        self,
        work: TurnState,
        handlers: Handlers,
        present: Present,
        threshold: float,
        address: tuple[Frame | None, str] | None = None,
    ) -> None:
        """`address` is another frame to answer, and another prefix for the ids of new frames."""
        self._work, self._handlers, self._present, self._threshold = work, handlers, present, threshold
        self._stack = work.dialogue.stack
        self._addressed, self._prefix = address or (work.dialogue.top, work.id)
        self._place = 0  # where the next new request goes: beneath all that this message has already touched
        self._started: list[Frame] = []

    def apply(self, command: Command) -> None:
        frame = next((frame for frame in self._stack if frame is self._addressed), None)
        if self._work.overtaken and isinstance(command, Yes | No | Cancel):
            self._work.remark(self._work.overtaken)
            return
        alike: Sequence[Frame | None] = self._work.dialogue.alike(frame) if frame else [None]
        match command:
            case Start():
                self._start(command, frame)
            case Pursue():
                self._pursue(command)
            case Fill():
                for one in alike:
                    self._fill(command, one)
            case Choose():
                for one in alike:
                    self._choose(command, one)
            case Yes():
                self._yes(command, frame)
            case No():
                for one in alike:
                    self._no(command, one)
            case Cancel():
                for one in alike[: 1 if command.everything else None]:
                    self._cancel(command, one)
            case Decide():
                self._decide(command)
            case Ask():
                self._ask(command, frame)
            case _:
                assert_never(command)

    def _start(self, command: Start, interrupted: Frame | None) -> None:
        if max(one.confidence for one in command.candidates) <= command.grounds.confidence < min(self._threshold, SURE):
            command.candidates, confidence = disambiguation.reweigh(command.candidates, self._handlers)
            if confidence >= self._threshold:
                verb = self._handlers[command.candidates[0].job].verb
                twins = [one for one in command.candidates[1:] if verb and self._handlers[one.job].verb == verb]
                command.candidates, command.grounds.confidence = [command.candidates[0], *twins], confidence
        work, (draft, *rivals) = self._work, command.candidates
        if interrupted and work.said and (option := disambiguation.option_named(interrupted.question, command)):
            self._confirm_intent(interrupted, option)
            return
        for waiting in [one for one in self._stack if interrupted and one.turn == interrupted.turn]:
            if self.lapses(waiting, draft):
                self._stack.remove(waiting)
        if len(self._stack) >= DEEPEST:
            work.remark(say("too_many", limit=DEEPEST))
            return
        name = f"{self._prefix}-{len(self._started)}"
        frame = work.new_frame(name, draft, rivals=rivals, grounds=command.grounds)
        work.hypotheses += command.grounds.hypotheses
        if command.grounds.confidence < self._threshold:
            frame.question = disambiguation.ask_which_intent(command.candidates, self._handlers)
        else:
            frame.rivals = rivals if command.grounds.confidence >= SURE else []
            work.started[frame.id] = draft.job
            if command.conditional or command.unread:
                facts = {"said": command.grounds.intent[:200], "words": command.unread[:200]}
                purpose = replies.purpose(draft, self._handlers)
                text = say("conditional" if command.conditional else "partly_read", purpose=purpose, **facts)
                frame.question = Question(kind="confirm", text=text, awaiting="approval", about_condition=True)
        # In "add a task and make it urgent", "it" means nothing until the task exists.
        after = self._started[-1] if self._started and draft.refers_back else None
        plans.add_step(frame, work.said or command.grounds.intent, work.id, work, self._handlers, after)
        self._push(frame)
        if frame.id in work.started:
            self._start_the_rest(frame)

    def _start_the_rest(self, frame: Frame) -> None:
        rest, frame.draft.rest = frame.draft.rest, []
        for draft in rest:
            self._start(Start(candidates=[draft], grounds=frame.grounds.model_copy(update={"hypotheses": []})), None)

    def _pursue(self, command: Pursue) -> None:
        if len(self._stack) + len(command.plan.steps) > DEEPEST:
            self._work.remark(say("too_many", limit=DEEPEST))
            return
        for frame in plans.frames_for(command.plan, f"{self._work.id}-{len(self._started)}", self._work):
            frame.grounds, self._work.started[frame.id] = command.grounds, frame.draft.job
            self._push(frame)

    def _push(self, frame: Frame) -> None:
        while self._place and self._place < len(self._stack) and self._stack[self._place].callee:
            self._place += 1  # a caller stays right beneath its callee
        self._stack.insert(self._place, frame)
        self._place += 1
        self._started.append(frame)

    def lapses(self, frame: Frame, newcomer: Draft) -> bool:
        """Whether a new request drops this frame. A pending choice is dropped, and a request with details is kept."""
        question = frame.question
        if not question or self._work.dialogue.caller_of(frame):
            return False
        if self._handlers[frame.draft.job].reads_only and not frame.draft.progress:
            return True  # a question is quickly asked again
        if question.about_condition or frame.draft.doubts_title:
            return not self._handlers[newcomer.job].reads_only
        if not question.options:
            return not frame.draft.progress and self._is_replaced(frame.draft, newcomer)
        if not question.about_lookup:
            return True
        slot = self._handlers[frame.draft.job].slots.get(question.slot or "")
        return slot is not None and slot.role == "target" and not self._handlers[newcomer.job].reads_only

    def _is_replaced(self, waiting: Draft, newcomer: Draft) -> bool:
        """A request with no details gives way to any change, and one with a title or name to the same said in full."""
        if not (waiting.values or waiting.heard):
            return newcomer.job == waiting.job or not self._handlers[newcomer.job].reads_only
        verbs = {self._handlers[draft.job].verb for draft in (waiting, newcomer)}
        if (waiting.problems and verbs == {"update"}) or (waiting.lookups and verbs in ({"update"}, {"delete"})):
            return True  # the change is being said again, in other words
        old, new = (str(draft.values.get("title") or draft.values.get("name", "")) for draft in (waiting, newcomer))
        if verbs == {None, "delete"} and newcomer.lookups and self._handlers[waiting.job].slot_for("title"):
            return not old or fit(newcomer.lookups[0].reference.text, old) >= Fit.WORDS  # it was never to be made
        if new and not old:  # it asked what goes on a list, and this adds to that list
            old, new = (" ".join(one.text for one in with_role(draft.heard, "tag")) for draft in (waiting, newcomer))
            new = old if any(one.value == "list" for one in with_role(newcomer.heard, WHICH_LIST)) else new
        return newcomer.job == waiting.job and bool(old and new) and max(fit(old, new), fit(new, old)) >= Fit.WORDS

    def _fill(self, command: Fill, frame: Frame | None) -> None:
        if frame and command.to_caller and (caller := self._work.dialogue.caller_of(frame)):
            stack.withdraw(frame, self._work)
            frame = self._addressed = caller
        if not frame or not command.mentions:
            self._ask(Ask(topic="unclear"), frame)
            return
        references = [entity.reference for entity in command.mentions if entity.reference]
        if frame.question and frame.question.about_lookup and command.kind == "slot_value" and references:
            self._replace_lookup(frame, *references)
        elif frame.question and frame.question.about_lookup and [one.role for one in command.mentions] == ["was"]:
            for lookup in [lookup for draft in frame.drafts for lookup in draft.lookups[:1]]:
                lookup.narrowed_by, lookup.found = [*command.mentions], None
        else:
            before = dict(frame.draft.values)
            for draft in frame.drafts:
                self._handlers[draft.job].fill(draft, command.mentions, self._present)
            for acknowledgement in self._handlers[frame.draft.job].changed(frame.draft, before, command.kind):
                self._work.remark(acknowledgement)
        self._reopen(frame)

    def _replace_lookup(self, frame: Frame, *references: Reference) -> None:
        for draft in frame.drafts:
            earlier = draft.lookups[0]
            name = earlier.instead_of or (earlier.reference.text if earlier.reference.by_name else None)
            draft.lookups[:1] = [
                Lookup(slot=earlier.slot, reference=reference, removing=earlier.removing, instead_of=name)
                for reference in references
            ]

    def _choose(self, command: Choose, frame: Frame | None) -> None:
        if not (frame and (question := frame.question) and question.options):
            self._ask(Ask(topic="unclear"), frame)
            return
        options = [question.options[place] for place in command.among]
        options = options or disambiguation.chosen(question.options, command.reference)
        if not question.about_lookup and len(options) == 1:
            self._confirm_intent(frame, options[0])
        elif question.kind == "meaning" and not options and command.reference.by_name:  # the user has moved on
            self._ask(Ask(topic="unclear"), frame)
        elif not question.about_lookup:
            self._work.remark(say("not_an_option"))
        elif not options:  # perhaps something that was not on offer
            self._replace_lookup(frame, command.reference)
            self._reopen(frame)
        else:
            self._prefer(frame, options[0].job)
            items = [option.item for option in options if option.item and option.job == frame.draft.job]
            lookup, slots = frame.draft.lookups[0], self._handlers[frame.draft.job].slots
            lookup.found = Found(items=items, together=not command.reference.by_name, chosen=True)
            among_people = lookup.slot in slots and slots[lookup.slot].role in PEOPLE
            if among_people and len(items) == 1 and lookup.reference.by_name and not lookup.removing:
                frame.draft.teaches.append(Chose(said=lookup.reference.text, item=items[0]))
            self._reopen(frame)
        if command.changes and not frame.question:
            self._fill(Fill(mentions=command.changes, kind="modification"), frame)

    def _confirm_intent(self, frame: Frame, option: Option) -> None:
        self._judge_guess(frame, right=option.job == frame.draft.job)
        self._prefer(frame, option.job)
        frame.draft.values |= option.values
        frame.grounds.confidence = 1.0
        self._work.started[frame.id] = option.job
        self._reopen(frame)
        self._start_the_rest(frame)

    def _judge_guess(self, frame: Frame, *, right: bool) -> None:
        if frame.question and frame.question.kind == "meaning":
            self._work.observations.append(Judged(job=frame.draft.job, right=right))

    def _prefer(self, frame: Frame, handler: str) -> None:
        frame.draft = next((draft for draft in frame.rivals if draft.job == handler), frame.draft)
        frame.rivals = []

    def _yes(self, command: Yes, frame: Frame | None) -> None:
        work, shown = self._work, self._waiting_on(self._work.replying_to)
        question = frame.question if frame else None
        if shown and command.consent:
            stack.decide(shown, "approved", work)
            self._place += shown is frame
        elif shown:
            work.remark(say("not_plain_consent"))
            work.asks_again = True
        elif frame and frame.envelope:
            work.remark(say("not_that_envelope") if frame.waiting else "")
        elif work.replying_to:
            work.remark("" if work.remarks else say("nothing_to_confirm"))
        elif frame and question and question.kind == "confirm":
            self._signal(frame, "yes")
        elif frame and question and len(question.options) == 1:
            self._choose(Choose(reference=Reference(), among=[0]), frame)
        elif offer := work.dialogue.offer:
            work.observations += [Accepted(suggestion=offer.suggests)] if offer.suggests else []
            self._start(Start(candidates=[self._accepted(offer)], grounds=Rationale(intent=offer.question)), None)
        elif not frame and (parked := work.dialogue.parked):
            parked[0].passed_over = 0
        elif not work.remarks:
            work.remark(say("more_than_yes" if frame else "nothing_to_confirm"))

    def _accepted(self, offer: Offer) -> Draft:
        try:
            return self._handlers[offer.job].draft(offer.values)
        except ToolError:  # a wrong value is then asked for
            return Draft(job=offer.job, values=offer.values)

    def _no(self, command: No, frame: Frame | None) -> None:
        if not frame:
            mistaken = command.wrong_one and self._work.dialogue.last
            self._work.remark(self._too_late() or say("wrong_one_done" if mistaken else "okay"))
            return
        self._judge_guess(frame, right=False)
        slots = self._handlers[frame.draft.job].slots
        pointer = next((name for name, slot in slots.items() if slot.finds and name in frame.draft.values), None)
        if command.wrong_one and frame.question and frame.question.kind == "choice":
            self._work.remark(say("pick_another"))
        elif command.wrong_one and pointer:
            self._reopen(frame)
            frame.draft.clear(pointer)
            frame.question = Question(
                kind="slot", text=say("wrong_one"), awaiting=slots[pointer].awaiting, slot=pointer
            )
        elif self._signal(frame, "no"):
            return
        elif frame.question and frame.draft.problems.pop(frame.question.slot or "", ""):
            self._reopen(frame)  # "no" to an unreadable detail: go on without it
        else:
            self._drop(frame)

    def _cancel(self, command: Cancel, frame: Frame | None) -> None:
        work = self._work
        if not frame:
            work.offer = work.offer if work.remarks or work.dialogue.offer else self._offer_to_undo()
            nothing = say("okay" if work.dialogue.offer or work.offer else "nothing_to_cancel")
            work.remark("" if work.remarks else self._too_late() or nothing)
        elif not command.everything and not self._signal(frame, "cancel"):
            self._drop(frame)
        elif command.everything and not (len(self._stack) == 1 and self._signal(frame, "cancel")):
            work.dialogue.plans = {}
            while self._stack:
                stack.withdraw(self._stack[-1], work, "rejected")
            work.remark(say("cancelled"))

    def _decide(self, command: Decide) -> None:
        frame = self._waiting_on(command.envelope.id)
        if frame and command.revised:
            stack.decide(frame, "superseded", self._work, command.revised)
            frame.envelope = command.revised.model_copy(update={"status": "approved"})
            kept = {"asked": frame.draft.asked, "teaches": frame.draft.teaches, "converts": frame.draft.converts}
            frame.draft = Draft(job=command.revised.tool, values=command.revised.args).model_copy(update=kept)
        elif frame:
            stack.decide(frame, "approved" if command.approve else "rejected", self._work)
        elif command.envelope.status != "pending" and not self._work.remarks:
            self._work.remark(self._work.overtaken or say(f"already_{command.envelope.status}"))

    def _offer_to_undo(self) -> Offer | None:
        """With nothing waiting, "never mind" may be about what has just been done."""
        last = self._work.dialogue.just_ended
        handler = self._handlers.get(last.draft.job) if last and last.completed else None
        undo = next((one for one in self._handlers.values() if one.verb == "undo"), None)
        if not (last and handler and undo and handler.reversible) or handler.is_final(last.draft):
            return None
        return Offer(question=say("offer_undo", purpose=replies.purpose(last.draft, self._handlers)), job=undo.name)

    def _too_late(self) -> str:
        """The reply to a refusal that follows an irreversible action."""
        dialogue = self._work.dialogue
        last = None if dialogue.offer else dialogue.just_ended
        handler = self._handlers.get(last.draft.job) if last and last.completed else None
        return say("already_gone") if last and handler and handler.is_final(last.draft) else ""

    def _ask(self, command: Ask, frame: Frame | None) -> None:
        dialogue = self._work.dialogue
        mere_offer = frame and frame.question and frame.question.kind in ("proposal", "meaning")
        if frame and mere_offer and command.topic in ("thanks", "unsupported", "answered", "open_ended"):
            self._stack.remove(frame)
        elif frame and frame.question and frame.question.kind == "meaning" and command.topic == "unclear":
            self._stack.remove(frame)  # the guess was no good
        if command.topic in ("unclear", "unsupported") and not dialogue.misses:
            self._work.offer = replies.offer_to_note(command, self._handlers)
        self._work.asks_again |= command.topic in ("unclear", "unsure", "thanks", "greeting", "empty", "open_ended")
        dialogue.misses += command.topic in ("unclear", "unsupported")
        self._work.remark(replies.answer(command, dialogue, self._handlers))

    def _waiting_on(self, approval: str | None) -> Frame | None:
        return next((f for f in self._stack if f.envelope and f.envelope.id == approval and f.waiting), None)

    def _signal(self, frame: Frame, signal: Signal) -> bool:
        """Offers a yes, no or cancel to the frame's handler, and returns whether it was handled."""
        if frame.question and frame.question.about_condition:
            taken = signal == "yes"
        else:
            taken = bool(frame.question) and self._handlers[frame.draft.job].react(frame.draft, signal)
        if taken:
            self._reopen(frame)
        return taken

    def _drop(self, frame: Frame) -> None:
        if frame.envelope:
            stack.decide(frame, "rejected", self._work)
            return
        last, handler = self._work.dialogue.last, self._handlers[frame.draft.job]
        self._work.remark(handler.wording("cancelled", frame.draft) or say("cancelled"))
        stack.end(frame, Outcome(error="rejected", message=say("cancelled")), self._work, self._handlers)
        self._work.dialogue.last = last  # what the user took back is nothing to repeat or to correct

    def _reopen(self, frame: Frame) -> None:
        stack.reopen(frame, self._work)
        self._place = max(self._place, self._stack.index(frame) + 1)


def message_type(commands: Sequence[Command], dialogue: Dialogue, handlers: Handlers) -> MessageType:
    """The message's type, taken from its first command."""
    waiting = dialogue.top is not None
    match next(iter(commands), None):
        case Fill(kind=kind):
            return kind
        case Choose():
            return "slot_value"
        case Yes() | No() | Decide():
            return "confirmation"
        case Cancel():
            return "cancellation"
        case Start(changes=changes) if changes:
            return changes
        case Start(candidates=[draft, *_]):
            return "digression" if waiting and handlers[draft.job].reads_only else "interruption"
        case Pursue():
            return "interruption"
        case Ask(topic="why"):
            return "clarification"
        case Ask(topic="unsupported" | "answered" | "help") if waiting:
            return "digression"
    return "continuation"
