"""The models that the Python API and the HTTP API return."""

from datetime import date, datetime
from typing import Any, Literal

from pydantic import BaseModel, computed_field

from gofer.fields import WallClock

Category = Literal["query", "compute", "draft", "notify", "create", "update", "delete", "external"]
Risk = Literal["low", "medium", "high", "critical"]
Priority = Literal["high", "medium", "low"]
AccountUse = Literal["mail", "calendar"]
Autonomy = Literal["advise", "suggest", "draft", "execute"]
Decision = Literal["approve", "reject", "edit"]
MessageType = Literal[
    "slot_value", "correction", "modification", "interruption", "digression",
    "clarification", "cancellation", "confirmation", "continuation",
]  # fmt: skip
MemoryType = Literal["episodic", "semantic", "procedural"]
ActionStatus = Literal["completed", "failed", "skipped", "unknown"]
AuditStatus = Literal[ActionStatus, "pending", "rolled_back"]
CardState = Literal[
    "pending", "approved", "running", "completed", "failed", "unknown", "rolled_back",
    "rejected", "expired", "superseded",
]  # fmt: skip
ApprovedVia = Literal["chat", "decision", "edit"]
Rating = Literal["good", "bad"]
LessonKind = Literal[
    "copy", "address", "length", "choice", "phrasing", "relation", "habit", "suggestion", "rating", "confidence",
]  # fmt: skip


# The one declaration of a task's fields. Its table, the inputs of add_task and update_task, the HTTP bodies and the
# export are derived from it, so a new field needs a line here, with a default, and a migration.
class Task(BaseModel):
    id: int
    """Small, per user, and never used again."""
    title: str
    description: str | None = None
    status: Literal["pending", "completed"] = "pending"
    priority: Priority = "medium"
    tags: list[str] = []
    due_date: date | None = None
    due_time: WallClock | None = None
    """Wall-clock time in the user's zone."""
    due_fold: bool = False
    """That time comes twice, as the clocks go back, and the second is meant."""
    recurrence: str | None = None
    """RRULE text."""
    after_completion: bool = False
    """The next occurrence counts from the day on which this one is completed."""
    remind_again: str | None = None
    """RRULE text: the pace at which its reminder comes again, until it is completed."""
    kind: Literal["timer", "alarm"] | None = None
    """A timer or an alarm gives its reminder and then completes itself."""
    paused_from: datetime | None = None
    paused_until: datetime | None = None
    """No occurrence falls between the two. With no end, the task has no due date until it is resumed."""
    paused_due: date | None = None
    """The due date that a pause took it from."""
    parent_id: int | None = None
    """The task that this is a step of."""
    unless_reply_from: str | None = None
    """A mail address. The task goes to the trash once an answer comes from it."""
    created_at: datetime
    completed_at: datetime | None = None
    done_on: date | None = None
    """The day on which it was done, if that was before it was marked as completed."""
    deleted_at: datetime | None = None
    """Set while the task is in the trash."""

    @property
    def is_open(self) -> bool:
        return self.status == "pending" and not self.deleted_at

    @property
    def has_rung(self) -> bool:
        """Whether it is a timer or an alarm that is over. Its notice can still be answered."""
        return bool(self.kind) and self.status == "completed" and not self.deleted_at


PAUSE_FIELDS = ("paused_from", "paused_until", "paused_due")
MANAGED_TASK_FIELDS = (*PAUSE_FIELDS, "id", "status", "created_at", "completed_at", "done_on", "deleted_at")
"""Set by the tools themselves. The user can give and edit every other field."""


class ScheduledMail(BaseModel):
    """A mail that is approved, and waits for its time."""

    id: int
    tool: str
    args: dict[str, Any]
    summary: str
    """The mail as its card showed it, less the time."""
    sender: str = ""
    """The address that it was approved to go from."""
    send_at: datetime
    approved_at: datetime


class Person(BaseModel):
    id: int
    name: str
    email: str | None = None
    phone: str | None = None
    relation: str | None = None
    calendar_url: str | None = None
    birthday: str | None = None
    """MM-DD, or YYYY-MM-DD if the year is known."""
    timezone: str | None = None
    """An IANA name, such as Europe/Lisbon."""


class Event(BaseModel):
    """One occurrence, in the user's zone. An all-day event runs from midnight to midnight."""

    id: str
    """An occurrence of a series has the series' id, "@", and its place in the series."""
    title: str
    start: datetime
    end: datetime
    all_day: bool = False
    busy: bool = True
    location: str | None = None
    attendees: list[str] = []
    recurrence: str | None = None
    """The series' RRULE text."""


class Memory(BaseModel):
    id: int
    type: MemoryType
    """Something that happened, a fact, or how the user likes things done."""
    content: str
    salience: float
    """From 0 to 1."""
    workspace: str = ""
    """Empty outside any workspace."""
    created_at: datetime
    entry: str | None = None
    """For an episode that Gofer recorded, the id of its audit entry."""
    done_on: date | None = None
    """If it tells of something that the user did, the day. That puts it in the log."""
    done_at: WallClock | None = None


class LogEntry(BaseModel):
    """Something that the user did: a completed task, or a report that was kept as a memory."""

    text: str
    done_on: date
    done_at: WallClock | None = None
    task_id: int | None = None
    memory_id: int | None = None


class Recollection(Memory):
    score: float = 0.0
    """Its ranking score within one search."""
    relevance: float = 0.0
    """How likely it is to answer the query, from 0 to 1."""


class Approval(BaseModel):
    """An approval request: exactly what will run if the user agrees. Editing it creates a new one."""

    id: str
    thread: str
    tool: str
    args: dict[str, Any]
    risk: Risk
    summary: str
    """A heading on the first line, then the content in full."""
    expires_at: datetime

    def _repr_html_(self) -> str:
        from gofer.display import approval_html

        return approval_html(self)


class Card(Approval):
    """An approval and what became of it. After an edit, `args` and `summary` are the edited ones."""

    state: CardState
    outcome: str
    """The state in a few words."""
    detail: str | None = None
    """Why it failed, or why its outcome is unknown."""
    edited: bool = False
    shown: str
    """The summary as it was first shown."""


class Thing(BaseModel):
    """A task or an event that a reply mentions."""

    kind: str
    """Either "task" or "event"."""
    id: str
    title: str
    """As it was then."""
    number: int | None = None
    """Its number in the reply's list."""
    task: Task | None = None
    event: Event | None = None
    """As it is now. Both are None if it no longer exists."""


class Result(BaseModel):
    """One step that a reply reports: what it changed or listed."""

    entry: str
    """Its id in the audit trail."""
    summary: str
    changed: bool = False
    """False if it only read."""
    things: list[Thing] = []
    more: int = 0
    """How many more it changed than `things` holds."""
    undo: Literal["offered", "done"] | None = None
    """None if it changed nothing, or cannot be undone. A later change to the same thing can still prevent an undo."""


class Message(BaseModel):
    role: Literal["user", "assistant"]
    content: str
    created_at: datetime
    turn: str | None = None
    """For a reply, the id of its Turn."""
    rating: Rating | None = None
    comment: str | None = None
    approval: str | None = None
    """The id of the approval that the reply showed."""
    card: Card | None = None
    """The current state of that approval. `content` is never updated."""
    results: list[Result] = []
    """Filled only on request."""


class Action(BaseModel):
    tool: str
    args: dict[str, Any]
    status: ActionStatus
    result: Any = None
    """The tool's output, as JSON data."""
    error: str | None = None
    error_type: str | None = None


class Offer(BaseModel):
    """A question that starts a handler if the user answers yes."""

    question: str
    job: str
    values: dict[str, Any] = {}
    suggests: str | None = None
    """Completes "my offers to ...". Set for Gofer's own ideas, which stop if they are ignored."""


class PlanStep(BaseModel):
    id: str
    subgoal: str = ""
    tool: str
    args: dict[str, Any] = {}
    """A placeholder such as "{find.results.0.url}" stands for a part of the result of the step "find"."""
    depends_on: list[str] = []
    precondition: str | None = None
    """A condition on earlier results. If it is false, the step is not needed."""
    postcondition: str | None = None
    """A condition on `result`. If it is false, the step counts as failed."""
    expects: str | None = None
    """The same in words, for an LLM to judge."""
    status: ActionStatus | Literal["pending", "waiting", "rolled_back"] = "pending"
    result: Any = None
    trouble: str | None = None
    changed: bool = False
    entry: str = ""
    """Its id in the audit trail."""


class Plan(BaseModel):
    id: str = ""
    goal: str
    steps: list[PlanStep] = []
    all_or_nothing: bool = False
    status: Literal["paused", "completed", "failed"] = "paused"
    given: bool = False
    """True if a program supplied the plan, and False if it was built from the conversation."""
    offer: Offer | None = None
    """Always None. It is kept for programs that read it."""


class Hypothesis(BaseModel):
    """One interpretation of a request."""

    tool: str
    statement: str
    confidence: float
    supporting: list[str] = []
    contradicting: list[str] = []


class Choice(BaseModel):
    """A suggested answer to the question that ends a reply."""

    label: str
    message: str
    """What to say to choose it."""
    id: str = ""
    """Given to `chat` as `choice`, it picks this and nothing else, whatever has been asked since."""


class Turn(BaseModel):
    id: str = ""
    thread: str
    response: str
    status: Literal["done", "needs_input", "needs_approval"]
    intents: list[str] = []
    """What this message started, in order."""
    message_type: MessageType = "continuation"
    actions: list[Action] = []
    approval: Approval | None = None
    """The approval request that the response shows."""
    choices: list[Choice] = []
    plan: Plan | None = None
    """Set when the request has several steps."""
    hypotheses: list[Hypothesis] = []
    """The competing interpretations, if there were several."""

    def _repr_html_(self) -> str:
        from gofer.display import turn_html

        return turn_html(self)


class Stage(BaseModel):
    """How far a turn has got."""

    node: str
    text: str
    plan: Plan | None = None
    trace: list[str] = []
    """At writeback: a line for what each stage of understanding made of the message."""
    answer: str = ""
    """An LLM's answer so far. The Turn's response replaces it."""


class Thread(BaseModel):
    id: str
    title: str
    """The one that the user gave it, or else the start of its first message."""
    updated_at: datetime | None
    """When the user last typed in it."""
    length: int
    """In messages."""
    waiting: bool
    """Whether an approval in it is pending."""


class Token(BaseModel):
    """A bearer token, without its secret."""

    id: str
    user: str
    name: str
    created_at: datetime
    expires_at: datetime | None
    link: bool = False
    """It is a sign-in link, which can be traded for another token once."""
    parent: str | None = None
    """The id of the token that it was signed in with, and is revoked with."""


class PairedChat(BaseModel):
    """A private chat in a messenger, through which its user talks to Gofer."""

    id: str
    name: str
    """Who the messenger says is on the other side."""
    paired_at: datetime
    thread: str


class Member(BaseModel):
    """A user of the home, as its owner sees them."""

    user: str
    owner: bool
    tokens: int
    """How many browsers and programs can act as them."""
    invited: bool
    """Whether a sign-in link of theirs is still to be opened."""


class Invitation(BaseModel):
    """The secret of a link that signs a user in, once."""

    user: str
    token: str
    expires_at: datetime

    def link(self, page: str) -> str:
        """The link to the web page at that address."""
        return f"{page.partition('#')[0].rstrip('/')}/#token={self.token}"


class ToolCard(BaseModel):
    name: str
    description: str
    category: Category
    risk: Risk
    input: dict[str, Any]
    """JSON Schema, as is `output`."""
    output: dict[str, Any]
    needs: list[str]
    """The settings that are still to be given."""
    editable: list[str] = []
    """The fields that the form of its approval may offer."""


class Integration(BaseModel):
    name: str
    ready: bool
    """Whether it has its settings. The service itself is not asked."""
    needs: list[str]
    """The settings that are still to be given."""
    purpose: str = ""
    """What it is for."""
    wants: str = ""
    """What setting it up takes, in plain words."""
    state: Literal["off", "untried", "working", "failing"] = "off"
    """The result of its last use, or of the check that was just asked for."""
    used_at: datetime | None = None
    trouble: str | None = None
    can_be_tried: bool = False


class Assumption(BaseModel):
    statement: str
    category: Literal["intent", "context", "preference", "inference"]
    evidence: list[str]
    confidence: float
    about: str = ""
    """The argument that it filled, or else its topic."""
    value: int | str | None = None
    """The value that it added to that argument."""
    lesson: int | None = None
    verified: bool | None = None
    """False once the user has corrected it, and None until they say either way."""
    verified_at: datetime | None = None
    correction: str | None = None

    def checked(self, args: dict[str, Any]) -> "Assumption":
        """Marked as corrected, if the user has since taken its value out of the request."""
        held = args.get(self.about)
        taken_out = self.value is not None and isinstance(held, list) and self.value not in held
        return self.model_copy(update={"verified": False}) if taken_out else self


class AuditAssumption(Assumption):
    id: str
    entry: str
    tool: str


class Lesson(BaseModel):
    """Something that Gofer has learned about one user."""

    id: int
    kind: LessonKind
    statement: str
    weight: int
    """The number of observations that support it."""
    active: bool
    """Whether they are enough for Gofer to act on it."""
    updated_at: datetime


class Reversal(BaseModel):
    """What undoing an audit entry would do, or why it cannot be done."""

    entry: str
    possible: bool
    summary: str
    conflict: str | None = None
    """The id of the later entry that prevents the undo."""


class Change(BaseModel):
    """A stored entity before and after an action. None means that it did not exist."""

    entity_type: str
    entity_id: str
    before: dict[str, Any] | None
    after: dict[str, Any] | None


class Rationale(BaseModel):
    """Why Gofer took an action."""

    intent: str = ""
    """The user's words that requested it."""
    reasoning: str = ""
    """An LLM's reason for it, if one was given. An audit entry adds why the policy allowed or refused it."""
    confidence: float = 1.0
    assumptions: list[Assumption] = []
    hypotheses: list[Hypothesis] = []
    model_used: str | None = None
    tokens_used: int = 0
    follows: str | None = None
    """The audit entry that it corrects or repeats."""


class AuditEntry(Rationale):
    id: str
    timestamp: datetime
    user: str
    thread: str
    turn: str
    tool: str
    category: Category
    input: dict[str, Any]
    output: Any = None
    changes: list[Change] = []
    status: AuditStatus
    error_type: str | None = None
    error_message: str | None = None
    error_details: dict[str, Any] = {}
    outside: bool = False
    """Whether it acts beyond Gofer's own store."""
    approval: str | None = None
    approved_by: str | None = None
    approved_via: ApprovedVia | None = None
    approved_at: datetime | None = None
    duration_ms: float = 0.0
    workspace: str | None = None
    undid: list[str] = []
    undone_by: str | None = None
    rating: Rating | None = None
    comment: str | None = None

    # The first of the changes, which for most actions is the only one.

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entity_type(self) -> str | None:
        return self.changes[0].entity_type if self.changes else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entity_id(self) -> str | None:
        return self.changes[0].entity_id if self.changes else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entity_before(self) -> dict[str, Any] | None:
        return self.changes[0].before if self.changes else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entity_after(self) -> dict[str, Any] | None:
        return self.changes[0].after if self.changes else None


ImportFormat = Literal[
    "gofer", "ics", "vcard", "todotxt", "todoist", "taskwarrior", "csv", "ticktick", "googletasks", "events", "contacts"
]
ExportFormat = Literal["json", "ics", "csv"]


class ImportRemark(BaseModel):
    place: str
    """Such as "line 7" or "tasks, entry 3". Empty if it is about the whole file."""
    title: str = ""
    reason: str


class ImportReport(BaseModel):
    format: ImportFormat
    dry_run: bool = False
    summary: str = ""
    """The counts, in sentences."""
    added: dict[str, int] = {}
    """How many of each kind, such as "tasks" or "people". A repeating event counts once."""
    present: dict[str, int] = {}
    """Those that were there already, and were left as they are."""
    updated: dict[str, int] = {}
    """Those of an earlier import that have changed in the file, and now follow it."""
    examples: list[ImportRemark] = []
    """The first few that were added, each with what was understood of it."""
    changes: list[ImportRemark] = []
    """What changed in each of the updated."""
    kept: list[ImportRemark] = []
    """Where both the file and the user have made a change, and the user's stays."""
    skipped: list[ImportRemark] = []
    repaired: list[ImportRemark] = []
    """Entries that were imported with changes."""
    notes: list[str] = []
    """What was assumed about the file as a whole."""
    entry: str | None = None
    """Its id in the audit trail, by which it can be undone. A dry run leaves none."""
