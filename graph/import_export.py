"""Imports and exports a user's data. The readers and writers are slow to import, so each is loaded when needed."""

from collections.abc import Callable, Collection, Iterator
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from gofer.actions.tool import Context
from gofer.errors import GoferError
from gofer.rules import CLOCK_TRIGGERS
from gofer.schemas import ExportFormat, ImportFormat, ImportReport
from gofer.store.database import Locks
from gofer.store.tasks import TaskSubset
from graph.proactive.occasions import LATE_TASK_DELAY, Snapshot
from graph.proactive.triggers import TRIGGERS
from tools.calendar.repository import EventRepository
from tools.calendar.sources import LOCAL, Source
from tools.import_export.batch import ensure_home_uid
from tools.import_export.replies import quoted, say
from tools.rules.repository import BUILT_IN, amended, rules_of


def skip_backlog(context: Context, subjects: Collection[str], *, is_new_user: bool) -> None:
    """Marks past occasions of imported items as handled, and a new user's briefings too. Needs a transaction."""
    records, now = copy(context.records), context.now
    # An import calls this for each batch, which must not cost more for the batches that went before.
    numbers = [int(subject.removeprefix("task:")) for subject in subjects if subject.startswith("task:")]
    records.tasks = TaskSubset(records.connection, records.user, numbers)
    context = replace(context, records=records)
    snapshot = Snapshot(context, records.watches.start(now).since)
    snapshot.events = EventRepository(context, [Source(LOCAL)])  # no server is waited for while the store is locked
    # A task due today still gets its reminder after the import. One that was due earlier does not.
    overdue = {f"task:{task.id}": task for task in snapshot.tasks if task.due_date and task.due_date < now.date()}
    for rule in rules_of(context)[0].values() if subjects or is_new_user else ():
        passed = set()
        for occasion in TRIGGERS[rule.trigger](rule, snapshot):
            subject = occasion.key.partition(" ")[0].partition("@")[0]
            is_late = subject in overdue and occasion.moment == overdue[subject].created_at + LATE_TASK_DELAY
            is_imported = is_new_user if rule.trigger in CLOCK_TRIGGERS else subject in subjects
            if is_imported and (occasion.moment <= now or is_late):
                passed.update(occasion.keys)
        records.occasions.claim_all(rule.name, passed, now)


def import_file(
    path: Path,
    content: bytes | None,
    format: ImportFormat | None,
    dry_run: bool,
    progress: Callable[[int, int], None] | None,
    context: Context,
    locks: Locks,
) -> ImportReport:
    from tools.import_export.importer import Import
    from tools.import_export.source import load

    skip = partial(skip_backlog, context, is_new_user=not context.records.ledger.all(limit=1))
    check_rule = partial(_check_rule, context)
    importer = Import(context, progress or (lambda done, total: None), check_rule, skip, locks)
    return importer.run(load(path, content), format, dry_run)


def export(format: ExportFormat, context: Context) -> Iterator[str]:
    from tools.import_export.export import WRITERS

    if format not in WRITERS:
        raise GoferError(say("no_such_format", given=quoted(format), known=", ".join(WRITERS)))
    ensure_home_uid(context.records)
    return WRITERS[format](context.records, context.now)


def _check_rule(context: Context, name: str, fields: dict[str, Any]) -> None:
    """Validates an imported rule except for its tool, which may belong to a plug-in not installed yet."""
    # Fields with no trigger change a rule of rules.yaml, whose trigger decides what its notice may name.
    partial_rule = name not in BUILT_IN and "trigger" not in fields
    shape: dict[str, Any] = {**fields, "name": name, "tool": None, "args": {}}
    shape |= {"trigger": "time_based", "condition": None, "notice": None} if partial_rule else {}
    amended(BUILT_IN.get(name), shape, context.tools)
