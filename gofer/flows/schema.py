"""What a flow file may hold. `gofer flows schema` prints these models as JSON Schema."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from gofer.catalogue import Catalogue
from gofer.dialogue.handler import SlotType

END, CONTINUE = "end", "continue"


def _as_text(value: Any) -> Any:
    """Turns what YAML reads as a boolean, a number or a date back into text."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if value is None or isinstance(value, str | list | dict) else str(value)


Words = Annotated[str, BeforeValidator(_as_text), StringConstraints(min_length=1, max_length=10_000)]
Name = Annotated[str, StringConstraints(pattern=r"^[A-Za-z][\w-]*$", max_length=80)]
Target = Annotated[str, Field(description="A step's name, `end` or `continue`.")]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)


class SlotSpec(Strict):
    type: SlotType = "text"
    description: Words | None = None
    """Completes "I need ...", when the user asks why."""
    prompt: Words | None = None
    examples: list[Words] = []
    """Answers as people give them. A leading word such as "from" teaches Gofer where to find the value."""
    options: list[Words] = []
    default: Any = None
    min: float | None = None
    """The least value of a number, or length of a text."""
    max: float | None = None


class BaseStep(Strict):
    step: Name
    jump_to: Target | None = None
    """Where to go afterwards, instead of the next step."""


class Asking(BaseStep):
    on_cancel: Target | None = None
    on_correction: Target | None = None
    on_modification: Target | None = None


class Collect(Asking):
    type: Literal["collect"]
    slot: str
    prompt: Words | None = None
    """Instead of the slot's own."""
    max_attempts: Annotated[int, Field(ge=1)] | None = None
    on_error: Target | None = None
    """After `max_attempts` invalid answers, or after each if that is not set."""


class Confirm(Asking):
    type: Literal["confirm"]
    message: Words
    on_yes: Target | None = None
    on_no: Target | None = None


class Action(BaseStep):
    type: Literal["action"]
    call: str
    args: dict[str, Any] = {}
    on_error: Target | None = None


class Say(BaseStep):
    type: Literal["say"]
    message: Words


class Case(Strict):
    condition: Words | None = None
    then: Target | None = None
    otherwise: Annotated[Target | None, Field(alias="else")] = None


class Branch(BaseStep):
    type: Literal["branch"]
    when: Annotated[list[Case], Field(min_length=1)]
    otherwise: Annotated[Target | None, Field(alias="else")] = None


Step = Annotated[Collect | Confirm | Action | Say | Branch, Field(discriminator="type")]


class Answer(Strict):
    question: Words
    answer: Words


class FlowSpec(Strict):
    description: Words
    """Completes "Do you want me to ...?"."""
    triggers: Annotated[list[Words], Field(max_length=100)] = []
    """Examples, not patterns: paraphrases start the flow too."""
    slots: dict[Annotated[str, StringConstraints(pattern=r"^[A-Za-z]\w*$")], SlotSpec] = {}
    answers: Annotated[list[Answer], Field(max_length=200)] = []
    process: Annotated[list[Step], Field(min_length=1, max_length=200)]


class Response(Strict):
    default: Words


class FlowFile(Strict):
    flows: dict[Name, FlowSpec] = {}
    responses: dict[str, Response | Words] = {}


RESPONSES = (
    "correction_acknowledged", "modification_acknowledged", "clarification_slot", "digression_answered",
    "invalid_slot", "cancelled", "handoff_context", "fallback_out_of_scope",
)  # fmt: skip


def exits(step: Step) -> dict[tuple[str | int, ...], str]:
    """Every target that a step names, by its place in the step."""
    named: dict[tuple[str | int, ...], Any] = {
        (name,): target for name, target in step if name.startswith(("on_", "jump"))
    }
    if isinstance(step, Branch):
        named["else",] = step.otherwise
        for place, case in enumerate(step.when):
            named |= {("when", place, "then"): case.then, ("when", place, "else"): case.otherwise}
    return {place: target for place, target in named.items() if target}


say = Catalogue(__file__)


class InvalidValueError(ValueError):
    """Its message is for the user."""
