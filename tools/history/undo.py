"""The undo tool, and the check of whether an audit entry can be undone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from pydantic import BaseModel
from pydantic.json_schema import SkipJsonSchema

from gofer.actions.tool import Context, Done, Input, Preview, Tool
from gofer.dialogue.focus import Item
from gofer.dialogue.handler import Shown
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.schemas import AuditEntry, Change, Reversal
from tools.history.replies import IMPORT, describe, purpose_of, say, spell_moment
from tools.import_export import undo as imports

REMOVERS = {"add_task": "delete_task", "calendar.create_event": "calendar.delete_event"}
"""For each tool that makes something, the one whose undo puts such a thing back."""


class UndoRequest(Input):
    entries: Listed[str] = []
    """Ids from the audit trail. Left out, those of the thread's last change, or of a button pressed since."""
    making_way: SkipJsonSchema[bool] = False
    """A request takes their place, so what they themselves replaced stays away."""


class Undone(BaseModel):
    reports: list[str]
    restored: list[Item]
    entries: list[str] = []
    """Those that were undone."""


class Undo(Tool[UndoRequest, Undone]):
    """Take back everything that the last change in this conversation did."""

    name = "undo"
    purpose = say("purpose")
    example = say("example")
    verb = "undo"
    input = UndoRequest
    output = Undone
    category = "update"

    def finalise(self, args: UndoRequest, context: Context) -> UndoRequest:
        ledger = context.records.ledger
        entries = ledger.among(args.entries) if args.entries else ledger.last_change(context.thread, but=self.name)
        if entries and all(entry.status == "rolled_back" for entry in entries):
            raise ToolError(say("undone_already"), "not_found")
        entries = [entry for entry in entries if entry.status != "rolled_back" and _had_effect(entry, context)]
        if not entries:
            raise ToolError(say("nothing"), "not_found")
        if not any(_reversible(entry, context) for entry in entries):
            raise ToolError(_irreversible(entries[-1], context), "conflict")
        return args.model_copy(update={"entries": [entry.id for entry in entries]})

    def preview(self, args: UndoRequest, context: Context) -> Preview:
        entries = [entry for entry in context.records.ledger.among(args.entries) if _reversible(entry, context)]
        previews = []
        for entry in (entry for entry in entries if entry.tool != IMPORT):
            with _naming_conflicts(entry, args.entries, context):
                previews.append(context.tools[entry.tool].preview_undo(entry, context))
            previews += [context.tools[one.tool].preview_undo(one, context) for one in _removals(entry, args, context)]
        return Preview(
            "\n".join([say("preview"), *(preview.summary for preview in previews)]),
            precious=any(preview.precious for preview in previews),
            reaches_others=any(preview.reaches_others for preview in previews),
            outside=any(preview.outside for preview in previews),
            permission=next((preview.permission for preview in previews if preview.permission), None),
        )

    def run(self, args: UndoRequest, context: Context) -> Done[Undone]:
        reports: list[str] = []
        changes: list[Change] = []
        undid: list[str] = []
        for entry in reversed(context.records.ledger.among(args.entries)):
            if not _reversible(entry, context):
                reports.append(_irreversible(entry, context))
                continue
            with _naming_conflicts(entry, args.entries, context):
                undo = imports.undo if entry.tool == IMPORT else context.tools[entry.tool].undo
                reports.append(undo(entry, context))
            for removal in _removals(entry, args, context):
                reports.append(context.tools[removal.tool].undo(removal, context))
                (original,) = context.records.ledger.among([removal.id])
                context.records.ledger.amend(original.model_copy(update={"status": "completed", "undone_by": None}))
                changes += original.changes
            undid.insert(0, entry.id)
            context.records.ledger.amend(entry.model_copy(update={"status": "rolled_back"}))
            changes += _inverted(entry)
        restored = [_item(one) for one in changes if one.after and "title" in one.after]
        return Done(Undone(reports=reports[::-1], restored=restored, entries=undid), changes, undid)

    def holds(self, args: UndoRequest, output: Undone, context: Context) -> bool:
        return not any(_reversible(entry, context) for entry in context.records.ledger.among(args.entries))

    def shows(self, args: UndoRequest, output: Undone, context: Context) -> Shown:
        return Shown(mentioned=output.restored or (None if args.making_way else []))

    def report(self, args: UndoRequest, output: Undone, context: Context) -> str:
        return "\n".join(output.reports)


def reversal(entry: AuditEntry, context: Context, together: Sequence[str] = ()) -> Reversal:
    """Describes what undoing the entry would do, without changing anything. `together` are entries undone with it."""
    was_done = _had_effect(entry, context) and (entry.changes or entry.status == "completed" or entry.tool == IMPORT)
    if entry.status == "rolled_back" or not was_done:
        summary = say("undone_already" if entry.status == "rolled_back" else "no_effect")
        return Reversal(entry=entry.id, possible=False, summary=summary)
    if (entry.tool not in context.tools and entry.tool != IMPORT) or not _reversible(entry, context):
        return Reversal(entry=entry.id, possible=False, summary=_irreversible(entry, context))
    if later := context.records.audit.overtaking(entry, together):
        summary = _conflict(say("changed_again"), later, context)
        return Reversal(entry=entry.id, possible=False, summary=summary, conflict=later.id)
    return Reversal(entry=entry.id, possible=True, summary=say("can_undo", deed=describe(entry, context)))


def _removals(entry: AuditEntry, args: UndoRequest, context: Context) -> list[AuditEntry]:
    """The task or event that was taken back to make way for this entry, as if it had been deleted."""
    ledger = context.records.ledger
    steps = [] if args.making_way else ledger.among([f"{entry.id}.undo"])
    originals = [one for step in steps for one in ledger.among(step.undid) if one.tool in REMOVERS]
    return [one.model_copy(update={"tool": REMOVERS[one.tool], "changes": _inverted(one)}) for one in originals]


def _inverted(entry: AuditEntry) -> list[Change]:
    return [one.model_copy(update={"before": one.after, "after": one.before}) for one in entry.changes]


@contextmanager
def _naming_conflicts(entry: AuditEntry, together: Sequence[str], context: Context) -> Iterator[None]:
    try:
        yield
    except ToolError as error:
        if error.kind != "conflict" or not (later := context.records.audit.overtaking(entry, together)):
            raise
        raise ToolError(_conflict(str(error), later, context), "conflict", conflicting_entry=later.id) from None


def _conflict(complaint: str, later: AuditEntry, context: Context) -> str:
    return say(
        "conflict", complaint=complaint, when=spell_moment(later.timestamp, context), deed=describe(later, context)
    )


def _had_effect(entry: AuditEntry, context: Context) -> bool:
    if entry.tool == IMPORT and not entry.changes:  # it was cut off, changed nothing, or is older than the journal
        return bool((entry.output or {}).get("added")) or imports.can_undo(entry, context)
    return bool(entry.changes or entry.outside)


def _reversible(entry: AuditEntry, context: Context) -> bool:
    if entry.tool == IMPORT:
        return entry.status != "rolled_back" and imports.can_undo(entry, context)
    return context.tools[entry.tool].reversible and bool(entry.changes) and entry.status != "rolled_back"


def _irreversible(entry: AuditEntry, context: Context) -> str:
    return say("gone_out" if entry.outside else "for_good", purpose=purpose_of(entry, context))


def _item(change: Change) -> Item:
    assert change.after
    key = int(change.entity_id) if change.entity_type == "task" else change.entity_id
    return Item(kind=change.entity_type, id=key, label=change.after["title"])
