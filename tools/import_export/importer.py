"""Runs an import: detects the format, reads the file, and stores what is new."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import perf_counter
from typing import get_args

from gofer.actions.tool import Context
from gofer.errors import GoferError
from gofer.schemas import AuditEntry, Change, ImportFormat, ImportReport
from gofer.store.bulk import Bulk
from gofer.store.database import Locks
from tools.history.replies import IMPORT
from tools.import_export import storage
from tools.import_export.archive import restore, rows
from tools.import_export.archive.sections import MARK
from tools.import_export.batch import Batch, ImportSummary, Progress, ensure_home_uid
from tools.import_export.journal import Journal
from tools.import_export.readers import (
    contacts,
    events,
    google_tasks,
    ics,
    table,
    taskwarrior,
    ticktick,
    todoist,
    todotxt,
    vcard,
)
from tools.import_export.replies import counted, quoted, say
from tools.import_export.source import Source
from tools.import_export.writer import Writer

HEAD = 20_000
_BEGIN = re.compile(r"(?:^|\r)[ \t\ufeff]*BEGIN:(VCALENDAR|VCARD)\s", re.I | re.M)
_JSON = re.compile(r'\s*(?:\[\s*(?:\]\s*$|[{"\d\[])|\{\s*["\'}/])')

READERS: dict[ImportFormat, Callable[[Source, Batch], None]] = {
    "ics": ics.read,
    "vcard": vcard.read,
    "todotxt": todotxt.read,
    "todoist": todoist.read,
    "taskwarrior": taskwarrior.read,
    "csv": table.read,
    "ticktick": ticktick.read,
    "googletasks": google_tasks.read,
    "events": events.read,
    "contacts": contacts.read,
}
TABLES: dict[ImportFormat, table.Fit] = {
    "todoist": todoist.fit,
    "ticktick": ticktick.fit,
    "contacts": contacts.fit,
    "events": events.fit,
}
"""Each is tried before a table is taken for a plain one of tasks."""


def recognise(source: Source) -> ImportFormat:
    head, name = source.text[:HEAD], quoted(source.name)
    if source.suffix in (".json", ".jsonl") or (_JSON.match(head) and "{" in head):
        if re.search(rf'"{MARK}"\s*:', source.text):
            return "gofer"
        if re.search(r'(?i)"kind"\s*:\s*"\s*tasks#', source.text):
            return "googletasks"
        if '"description"' in head.lower() or "".join(head.split()) == "[]":
            return "taskwarrior"
        raise GoferError(say("other_json", name=name))
    if begin := _BEGIN.search(head):
        return "ics" if begin[1].upper() == "VCALENDAR" else "vcard"
    if re.match(r"\s*<(?:[!?]|html)", head, re.I):
        raise GoferError(say("markup", name=name))
    plain = table.find_header(head, table.fit)
    for format, fit in TABLES.items():
        # Not by a row of data that happens to hold such words.
        if (header := table.find_header(head, fit)) and not (plain and plain.line < header.line and plain.fit > 1):
            return format
    is_table = source.suffix in (".csv", ".tsv")
    if is_table or (plain and plain.fit > 1):
        return "csv"
    if source.suffix == ".txt" or todotxt.resembles(head):
        return "todotxt"
    raise GoferError(say("unrecognised", name=name))


@dataclass(frozen=True)
class Import:
    context: Context
    progress: Progress
    check_rule: rows.RuleCheck
    skip_past_occasions: Callable[[set[str]], None]
    """Called in the same transaction with the added subjects, so that no rule fires for their past occasions."""
    locks: Locks

    def run(self, source: Source, format: ImportFormat | None, dry_run: bool) -> ImportReport:
        if format and format not in (known := get_args(ImportFormat)):
            raise GoferError(say("no_such_format", given=quoted(format), known=", ".join(known)))
        began, records = perf_counter(), self.context.records
        format, batch = format or recognise(source), Batch(self.context.present, self.progress)
        if format == "gofer":
            store = partial(restore.restore, rows.read(source, batch, self.check_rule), batch.summary)
        else:
            READERS[format](source, batch)
            store = partial(storage.store, batch)
        if format != "vcard" and source.text.encode() != source.content:
            batch.summary.notes.append(say("not_unicode"))
        unfinished = self._unfinished(source, format)
        entry = f"{self.context.turn}-1"

        def end_batch(subjects: set[str], is_last: bool) -> None:
            if is_last:
                ended = {"id": entry, "status": "completed", "error_message": None}
                outcome = {"output": _counts(batch.summary), "duration_ms": round(1000 * (perf_counter() - began), 2)}
                counts = {"name": unfinished.input["name"], "added": counted(batch.summary.added)}
                counts["updated"] = counted(batch.summary.updated)
                # One change stands for all. The journal has the things, which may be too many for one row.
                change = Change(entity_type=IMPORT, entity_id=self.context.turn, before=None, after=counts)
                outcome["changes"] = [change] if journal.has_effect else []
                records.ledger.add(unfinished.model_copy(update=ended | outcome))
                records.ledger.erase_placeholder(unfinished.id)
            elif not records.ledger.get(unfinished.id):
                records.ledger.add(unfinished)
            records.ledger.mark_reported(self.context.thread)
            self.skip_past_occasions(subjects)

        # Two at once would each find the same things missing.
        with self.locks.hold(f"importing for {records.user}"):
            ensure_home_uid(records)
            journal = Journal(Bulk(records.connection, records.user), self.context.turn, format, quoted(source.name))
            store(writer := Writer(self.context, journal, end_batch, dry_run=dry_run))
            writer.finish()
        return _report(format, dry_run, batch.summary).model_copy(update={"entry": None if dry_run else entry})

    def _unfinished(self, source: Source, format: ImportFormat) -> AuditEntry:
        """The audit entry from the first batch until the last, which is what remains if the import is cut off."""
        context = self.context
        return AuditEntry(
            id=f"{context.turn}-0",
            timestamp=context.now,
            user=context.records.user,
            thread=context.thread,
            turn=context.turn,
            tool=IMPORT,
            category="create",
            reasoning=say("reasoning"),
            input={"name": quoted(source.name), "format": format},
            status="unknown",
            error_message=say("unfinished"),
        )


def _counts(summary: ImportSummary) -> dict[str, object]:
    counts = {"added": dict(+summary.added), "present": dict(+summary.present), "updated": dict(+summary.updated)}
    return {**counts, "skipped": len(summary.skipped), "repaired": len(summary.repaired)}


def _report(format: ImportFormat, dry_run: bool, summary: ImportSummary) -> ImportReport:
    is_empty = not (summary.added.total() or summary.present.total() or summary.updated.total() or summary.skipped)
    added = counted(summary.added) or say("import_nothing")
    sentences = [say("import_would_add" if dry_run else "import_added", things=added, format=say(f"as_{format}"))]
    if +summary.updated:
        sentences.append(say("import_would_update" if dry_run else "import_updated", things=counted(summary.updated)))
    if +summary.present:
        sentences.append(say("import_present", things=counted(summary.present)))
    counts = {"added": +summary.added, "present": +summary.present, "updated": +summary.updated}
    notes = [*summary.notes, say("no_entries")] if is_empty else summary.notes
    fields = vars(summary) | counts | {"notes": notes}
    return ImportReport(format=format, dry_run=dry_run, summary="\n".join(sentences), **fields)
