"""The tables that an export holds. A new column is exported unless it is named here."""

from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa

from gofer.store import tables
from gofer.store.lessons import lessons
from gofer.store.memories import memories
from gofer.store.notices import alarms, notices
from gofer.store.rules import rules

MARK, VERSION = "gofer_export", 1


@dataclass(frozen=True)
class Section:
    name: str
    table: sa.Table
    without: tuple[str, ...] = ()
    """Columns that are made again on import, or that mean nothing in another home."""
    has_uids: bool = False

    @cached_property
    def columns(self) -> list[str]:
        return [column.name for column in self.table.c if column.name not in ("user", "number", *self.without)]


TASKS = Section("tasks", tables.tasks, has_uids=True)
EVENTS = Section("events", tables.events, ("calendar", "href", "version", "zone", "indexed_from", "indexed_until"))
PEOPLE = Section("people", tables.people, has_uids=True)
MEMORIES = Section("memories", memories, ("revision", "topic", "terms", "vector"), has_uids=True)
LESSONS = Section("lessons", lessons)
RULES = Section("rules", rules)
ALARMS = Section("alarms", alarms)
DRAFTS = Section("drafts", tables.drafts, has_uids=True)
NOTICES = Section("notices", notices, ("approval",))
THREADS = Section("threads", tables.threads, ("checkpoint_key", "on_show", "dialogue"))
MESSAGES = Section("messages", tables.messages, ("approval",))
AUDIT = Section("audit", tables.ledger, ("request", "entities", "undoing", "unverified", "effect", "reported"))
SETTINGS = Section("settings", tables.choices)

NUMBERED = (TASKS, EVENTS, PEOPLE, MEMORIES, LESSONS, ALARMS, DRAFTS)
SECTIONS = (*NUMBERED, RULES, SETTINGS, NOTICES, THREADS, MESSAGES, AUDIT)
