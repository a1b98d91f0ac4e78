"""The state of a conversation between turns, and of one running turn. Both are a storage format."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from gofer.approval_request import ApprovalRequest, Fate
from gofer.dialogue.commands import Command
from gofer.dialogue.draft import Draft, Lookup, Observation
from gofer.dialogue.entities import Awaiting
from gofer.dialogue.focus import Focus, Item
from gofer.errors import Failure
from gofer.schemas import Hypothesis, MessageType, Offer, Plan, Rationale
from gofer.settings import MailSettings, Settings


class Option(BaseModel):
    job: str
    item: Item | None = None
    values: dict[str, Any] = {}
    label: str

    def __str__(self) -> str:
        return f"{self.label} — {self.item.detail}" if self.item and self.item.detail else self.label


class Question(BaseModel):
    kind: Literal["slot", "choice", "meaning", "proposal", "confirm"]
    text: str
    awaiting: Awaiting
    slot: str | None = None
    options: list[Option] = []
    about_lookup: bool = False
    """The answer stands in for the draft's first lookup."""
    about_condition: bool = False
    """It asks whether to go ahead now with what was wanted only on a condition."""


class Frame(BaseModel):
    """One request in progress.

    It waits on a question, an approval request or a step that it called, or else it can go on.
    """

    id: str
    turn: str
    """The turn that started it."""
    touched_at: datetime
    draft: Draft
    rivals: list[Draft] = []
    grounds: Rationale = Rationale()
    question: Question | None = None
    envelope: ApprovalRequest | None = None
    callee: str | None = None
    passed_over: int = 0
    """How many times in a row the user made another request instead of answering."""
    failed_answers: int = 0  # in a row, that its question could not use
    plan: str | None = None
    unmade: bool = False
    """Its draft is still to be made, from its step in the plan."""
    resumable: bool = False
    """It is an LLM's loop that has begun. It goes on after a crash, and is parked with the step that it waits for."""

    @property
    def drafts(self) -> tuple[Draft, ...]:
        return (self.draft, *self.rivals)

    @property
    def is_parked(self) -> bool:
        """Whether its approval request has been passed over too often to be shown again unasked."""
        return bool(self.envelope and self.waiting and self.passed_over > 1)

    @property
    def waiting(self) -> bool:
        return bool(self.question or self.callee or (self.envelope and self.envelope.status == "pending"))


class Last(BaseModel):
    """The request that ended last, for "do that again" and "no, I meant ..."."""

    draft: Draft
    step: str
    completed: bool
    turn_number: int
    origin: Draft | None = None
    """The request that this one corrected."""


class Dialogue(BaseModel):
    stack: list[Frame] = []
    """The first is the one that the last reply asked about."""
    plans: dict[str, Plan] = {}
    """The plans that have a frame in the stack."""
    focus: Focus = Focus()
    last: Last | None = None
    offer: Offer | None = None
    misses: int = 0
    """Failures to understand or to find, in a row."""
    turn_number: int = 0
    model_turn: int | None = None
    """The number of the last turn whose reply held an LLM's own words."""
    model_asked: bool = False
    """The last reply held a question of the LLM's."""
    outside_turns: list[str] = []
    """The ids of the latest turns that read text from outside."""

    @property
    def top(self) -> Frame | None:
        return next(iter(self.active), None) if self.stack else None

    @property
    def parked(self) -> list[Frame]:
        """The parked frames, and then those that wait for them."""
        own = [frame for frame in self.stack if frame.is_parked]
        return [*own, *filter(None, map(self.caller_of, own))]

    @property
    def active(self) -> list[Frame]:
        parked = {frame.id for frame in self.parked}
        return [frame for frame in self.stack if frame.id not in parked]

    @property
    def on_show(self) -> ApprovalRequest | None:
        return self.top.envelope if self.top and self.top.waiting else None

    @property
    def just_ended(self) -> Last | None:
        return self.last if self.last and self.last.turn_number >= self.turn_number - 1 else None

    def forget_finished_plans(self) -> None:
        self.plans = {
            frame.plan: self.plans[frame.plan] for frame in self.stack if frame.plan and frame.plan in self.plans
        }

    def alike(self, frame: Frame) -> list[Frame]:
        """The frame, and those from the same message that wait for the same detail: the items of one list."""
        if not (asked := frame.question) or asked.awaiting in ("title", "message") or frame.draft.progress:
            return [frame]
        kin = [one for one in self.stack if (one.turn, one.draft.job) == (frame.turn, frame.draft.job)]
        same = [one for one in kin if one.question == asked and one.grounds.intent == frame.grounds.intent]
        return [frame] if asked.awaiting == "which" and not asked.about_lookup else same

    def caller_of(self, frame: Frame) -> Frame | None:
        return next((other for other in self.stack if other.callee == frame.id), None)

    @property
    def awaiting(self) -> Awaiting:
        if self.top and self.top.question:
            return self.top.question.awaiting
        return "approval" if self.on_show else "nothing"


class Step(BaseModel):
    id: str
    """The ledger's key: a step with this id runs at most once."""
    tool: str
    args: dict[str, Any]
    grounds: Rationale
    approval: str | None = None
    refusal: tuple[Failure, str] | None = None
    """It is not to run, and is only to be recorded, with this reason."""
    retries: int = 0
    ask_first: bool = False
    things: int = 1

    @property
    def is_undecided(self) -> bool:
        return not (self.approval or self.refusal)


class ApprovalDecision(BaseModel):
    envelope: ApprovalRequest
    fate: Fate
    grounds: Rationale = Rationale()
    revised: ApprovalRequest | None = None


class Remark(BaseModel):
    """A part of the reply: some words, or the place where a step is reported from the ledger."""

    text: str = ""
    step: str | None = None


class TurnState(BaseModel):
    """One turn. It changes a copy of the dialogue, so a turn that breaks off leaves the conversation as it was."""

    id: str
    user: str
    thread: str
    workspace: str | None = None
    key: str | None = None
    """The request's idempotency key."""
    now: datetime
    timezone: str | None = None
    """The user's, read once as the turn begins."""
    mail: MailSettings | None = None
    """The user's own mail account, likewise."""
    dialogue: Dialogue
    said: str | None = None
    """What the user typed, if they typed."""
    replying_to: str | None = None
    """The approval request that was on show when they did."""
    overtaken: str = ""
    """The outcome of that request, if it was decided elsewhere before this answer came."""
    asks_again: bool = False
    """The message neither approved it nor refused it."""
    superseded: str = ""
    """The summary of the approval request that the message set out to change."""
    on_top: str | None = None
    """The frame that was waiting when the turn began."""
    answered: Question | None = None  # that frame's question, if the message tried to answer it
    commands: list[Command] = []
    fallback: list[Command] = []
    """The embedded model's commands, until the LLM has answered."""
    consulting: str | None = None
    """The frame that waits for the LLM's next answer."""
    unspoken: list[str] = []
    """Steps that the reply does not report, as the LLM answers from them."""
    message_type: MessageType = "continuation"
    started: dict[str, str] = {}
    """Handler names by frame, in order."""
    plan: str | None = None
    """The id of the plan last worked on."""
    hypotheses: list[Hypothesis] = []
    salvaged: bool = False
    """It carries on a plan from a turn that broke off."""
    rulings: list[ApprovalDecision] = []
    """Decisions on approval requests that are not stored yet."""
    drafted: list[str] = []
    """Approval requests made in this turn. Only the one that is shown is stored."""
    step: Step | None = None
    remarks: list[Remark] = []
    trace: list[str] = []
    """What each stage of understanding made of the message, for `gofer say --explain`."""
    afterwords: list[str] = []
    """What to say of how the message was read, after what was done."""
    handled: list[Item] = []
    dead_ends: list[Step] = []
    """Requests that ended before the gate, as nothing was found to act on."""
    observations: list[Observation] = []
    offer: Offer | None = None

    def remark(self, text: str) -> None:
        if text and Remark(text=text) not in self.remarks:
            self.remarks.append(Remark(text=text))

    def new_frame(self, name: str, draft: Draft, **fields: Any) -> Frame:
        return Frame(id=name, turn=self.id, touched_at=self.now, draft=draft, **fields)

    def facts(self, settings: Settings) -> dict[str, Any]:
        """The variables about the user and the conversation that a handler is given."""
        now, mine = self.now.astimezone(settings.zone), self.user == settings.owner
        profile = {"user_name": settings.user_name, "email": settings.email_from, **settings.profile} if mine else {}
        profile |= {"email": self.mail.address} if self.mail and not profile.get("email") else {}
        session = {"user": self.user, "timezone": settings.timezone, "today": f"{now:%Y-%m-%d}", "time": f"{now:%H:%M}"}
        return {
            "session": session | profile | {"user_name": profile.get("user_name") or self.user},
            "_last_message_type": self.message_type,
            "_flow_stack_depth": sum(not frame.resumable for frame in self.dialogue.active),
        }

    def lookups(self) -> Iterator[tuple[Draft, Lookup]]:
        """The lookups of new requests, and of requests that are not waiting."""
        drafts = [draft for command in self.commands if command.type == "start" for draft in command.candidates]
        drafts += [draft for frame in self.dialogue.stack if not frame.waiting for draft in frame.drafts]
        return ((draft, lookup) for draft in drafts for lookup in draft.lookups)

    def forget_findings(self) -> None:
        for frame in self.dialogue.stack:
            for draft in frame.drafts:
                for lookup in draft.lookups:
                    lookup.found = None
