"""The models of a proactive rule and of the notification that it produces."""

from datetime import datetime, time
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    PositiveInt,
    model_validator,
)

from gofer.expressions import names_in, placeholders
from gofer.fields import Listed, Text, WallClock
from gofer.schemas import Autonomy
from gofer.settings import Weekday

Trigger = Literal[
    "time_based", "deadline_approaching", "calendar_event", "pattern_match", "context_change", "inferred_need"
]

VARIABLES: dict[Trigger, set[str]] = {
    "time_based": {"events", "due", "overdue"},
    "deadline_approaching": {"task"},
    "calendar_event": {"event"},
    "pattern_match": {"habits", "completed", "overdue", "upcoming"},
    "context_change": {"mail", "task"},
    "inferred_need": {"task"},
}
ALWAYS_KNOWN = {"summary", "today", "weekday", "time"}
CLOCK_TRIGGERS = ("time_based", "pattern_match")
USUAL_LEAD = {"deadline_approaching": 24 * 60, "calendar_event": 15}
MINUTES_IN_A_YEAR = 366 * 24 * 60
_WEEK: tuple[str, ...] = get_args(Weekday)
_IN_FULL = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_NAMES: dict[str, tuple[str, ...]] = {name[:end]: (name[:3],) for name in _IN_FULL for end in range(3, 10)}
DAY_NAMES |= {"weekday": _WEEK[:5], "weekend": _WEEK[5:], "daily": _WEEK, "day": _WEEK, "every": (), "and": ()}


def _name(name: str) -> str:
    """Validates a rule's name, which is also a segment of its URL."""
    if not (0 < len(name) <= 60 and name.isprintable() and name == name.strip()):
        raise ValueError("it must be 1 to 60 characters on one line, with no space at either end")
    if "/" in name or not name.strip("."):
        raise ValueError("it can't hold a slash, or be only dots")
    return name


def _days(value: Any) -> Any:
    """Takes the days' full names, and the names of groups of them, in any case."""
    given = [value] if isinstance(value, str) else value
    if not (isinstance(given, list) and all(isinstance(text, str) for text in given)):
        return value
    days: list[str] = []
    for word in " ".join(given).lower().replace(",", " ").split():
        if (named := DAY_NAMES.get(word, DAY_NAMES.get(word.removesuffix("s")))) is None:
            raise ValueError(f"{word[:40]!r} is not a day; write days such as 'mon, thu', 'weekdays' or 'weekends'")
        days += named
    return days


def _clock(value: Any) -> Any:
    """YAML reads an unquoted 16:00 as the number 960."""
    if isinstance(value, int):
        if not 0 <= value < 24 * 60:
            raise ValueError("it must be a time of day, such as 16:00")
        return time(value) if value < 24 else time(*divmod(value, 60))
    return value.zfill(5) if isinstance(value, str) else value


class Rule(BaseModel):
    """A proactive rule. docs/flows.md explains the fields."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Annotated[str, AfterValidator(_name)]
    trigger: Trigger
    at: Annotated[WallClock, BeforeValidator(_clock)] = time(9)
    days: Annotated[Listed[Weekday], BeforeValidator(_days)] = []
    day_of_month: Annotated[int, Field(ge=1, le=31)] | None = None
    same_day_only: bool = False
    minutes_before: Annotated[int, Field(ge=0, le=MINUTES_IN_A_YEAR)] | None = None
    change: Literal["mail", "task_completed"] = "mail"
    after_days: Annotated[int, Field(ge=0, le=366)] = 7

    condition: Text | None = None
    notice: Text | None = None
    tool: str | None = None
    args: dict[str, JsonValue] = {}

    enabled: bool = True
    autonomy: Autonomy = "suggest"
    max_per_day: PositiveInt | None = None
    min_interval_minutes: Annotated[int, Field(ge=0, le=MINUTES_IN_A_YEAR)] = 0
    ignore_quiet_hours: bool = False
    origin: Literal["built_in", "file", "own"] = "own"

    @property
    def lead(self) -> int:
        """In minutes, for a trigger that counts down to a task or an event."""
        return USUAL_LEAD[self.trigger] if self.minutes_before is None else self.minutes_before

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.at.tzinfo:
            raise ValueError("`at` is a time in your own zone, so it takes no offset")
        if self.days and self.day_of_month:
            raise ValueError("it takes days or day_of_month, not both")
        if self.args and not self.tool:
            raise ValueError("it has args, and no tool to give them to")
        try:
            read = names_in(self.condition or "true") | placeholders([self.notice, self.args])
        except ValueError as error:
            raise ValueError(f"its condition cannot be read: {error}") from None
        known = VARIABLES[self.trigger] | ALWAYS_KNOWN
        if unknown := sorted(read - known):
            raise ValueError(f"this kind of rule knows {', '.join(sorted(known))}, but not {unknown[0]}")
        return self


class Notification(BaseModel):
    id: int = 0
    user: str
    rule: str
    text: str
    created_at: datetime
    read: bool = False
    subject: str | None = None
    """What it is about, as the tools `snooze` and `remind_before` take it: "task:3" or "event:7"."""
    thread: str | None = None
    """Where the rule's action ran, or waits."""
    approval: str | None = None
    """The approval request that the action waits on."""
