"""Gofer, a self-hosted personal assistant. What this module exports is the Python API; the rest is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gofer.errors import ForbiddenError, GoferError, NotFoundError, SettingsError, TooLongError, UnavailableError

if TYPE_CHECKING:
    from gofer.logs import LogFormatter
    from gofer.rules import Notification, Rule
    from gofer.schemas import (
        Action,
        Approval,
        Assumption,
        AuditAssumption,
        AuditEntry,
        Card,
        Change,
        Choice,
        Event,
        ImportRemark,
        ImportReport,
        Integration,
        Invitation,
        Lesson,
        LogEntry,
        Member,
        Memory,
        Message,
        Person,
        Plan,
        PlanStep,
        Recollection,
        Result,
        Reversal,
        ScheduledMail,
        Stage,
        Task,
        Thing,
        Thread,
        Token,
        ToolCard,
        Turn,
    )
    from gofer.settings import Preferences
    from graph.assistant import Assistant

__all__ = [
    "Action",
    "Approval",
    "Assistant",
    "Assumption",
    "AuditAssumption",
    "AuditEntry",
    "Card",
    "Change",
    "Choice",
    "Event",
    "ForbiddenError",
    "GoferError",
    "ImportRemark",
    "ImportReport",
    "Integration",
    "Invitation",
    "Lesson",
    "LogEntry",
    "LogFormatter",
    "Member",
    "Memory",
    "Message",
    "NotFoundError",
    "Notification",
    "Person",
    "Plan",
    "PlanStep",
    "Preferences",
    "Recollection",
    "Result",
    "Reversal",
    "Rule",
    "ScheduledMail",
    "SettingsError",
    "Stage",
    "Task",
    "Thing",
    "Thread",
    "Token",
    "TooLongError",
    "ToolCard",
    "Turn",
    "UnavailableError",
]

_MODULES = {
    "Assistant": "graph.assistant",
    "LogFormatter": "gofer.logs",
    "Notification": "gofer.rules",
    "Preferences": "gofer.settings",
    "Rule": "gofer.rules",
}


def __getattr__(name: str) -> Any:
    # Lazy, because Assistant is in a higher layer, and so that `gofer --help` need not load LangGraph.
    if name not in __all__:
        raise AttributeError(f"module 'gofer' has no attribute {name!r}")
    return getattr(import_module(_MODULES.get(name, "gofer.schemas")), name)
