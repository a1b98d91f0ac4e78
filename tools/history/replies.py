"""Describes audit entries in replies."""

from datetime import datetime

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue, series
from gofer.nlu.grammars.dates import spell
from gofer.schemas import AuditEntry

say = Catalogue(__file__)

NAMING = ("title", "name", "subject", "statement", "content", "query")
MOST_NAMED = 5
IMPORT = "import"
"""The tool name under which an import is audited."""


def entity_names(entry: AuditEntry) -> list[str]:
    """Returns the names that the changed entities had before and after."""
    states = [state for change in entry.changes for state in (change.before, change.after) if state] or [entry.input]
    names = [next((state[key] for key in NAMING if isinstance(state.get(key), str)), "") for state in states]
    return list(dict.fromkeys(filter(None, names)))


def purpose_of(entry: AuditEntry, context: Context) -> str:
    if entry.tool in context.tools:
        return context.tools[entry.tool].purpose_of(entry)
    return say("import") if entry.tool == IMPORT else say("use", tool=entry.tool)


def describe(entry: AuditEntry, context: Context) -> str:
    """Completes "to ...": "add a task ('buy milk')"."""
    purpose = purpose_of(entry, context)
    names = [f"'{name}'" for name in entity_names(entry)]
    shown = names[:MOST_NAMED] + ([say("others", count=len(names) - MOST_NAMED)] if len(names) > MOST_NAMED else [])
    return f"{purpose} ({series(shown)})" if shown else purpose


def spell_moment(at: datetime, context: Context) -> str:
    local = at.astimezone(context.now.tzinfo)
    words = spell(local.date(), local.time(), context.now.date())
    return words if words[0].islower() else say("on_day", day=words)
