"""The undo.list tool."""

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import series
from gofer.schemas import AuditEntry, Reversal
from tools.history.replies import describe, say, spell_moment
from tools.history.undo import Undo, reversal

MOST_TURNS = 5


class UndoableTurn(BaseModel):
    entries: list[str]
    summary: str


class Undoable(BaseModel):
    turns: list[UndoableTurn]
    """What each "undo" in a row would take back, the latest first."""
    obstacle: Reversal | None = None
    """The change before those, if it cannot be undone."""


class ListUndoable(Tool[Input, Undoable]):
    """Say what "undo" would take back, and what comes before that. It changes nothing."""

    name = "undo.list"
    purpose = say("purpose_undoable")
    input = Input
    output = Undoable
    category = "query"
    reads_only = True

    def run(self, args: Input, context: Context) -> Done[Undoable]:
        ledger, turns, seen = context.records.ledger, list[UndoableTurn](), list[str]()
        entries = ledger.last_change(context.thread, but=Undo.name)
        while entries and len(turns) < MOST_TURNS:
            seen += [entry.id for entry in entries]
            reversals = [reversal(entry, context, seen) for entry in entries]
            if not (possible := [entry for entry, one in zip(entries, reversals, strict=True) if one.possible]):
                return Done(Undoable(turns=turns, obstacle=reversals[-1]))
            turns.append(UndoableTurn(entries=[entry.id for entry in possible], summary=_summary(possible, context)))
            entries = ledger.last_effects(context.thread, but=Undo.name, besides=seen)
        return Done(Undoable(turns=turns))

    def report(self, args: Input, output: Undoable, context: Context) -> str:
        if not output.turns:
            return output.obstacle.summary if output.obstacle else say("nothing")
        last, *earlier = output.turns
        lines = [say("would_undo", summary=last.summary)]
        lines += [say("undo_further"), *(f"• {turn.summary}" for turn in earlier)] if earlier else []
        return "\n".join(lines + ([say("no_further", why=output.obstacle.summary)] if output.obstacle else []))


def _summary(entries: list[AuditEntry], context: Context) -> str:
    deeds = series(list(dict.fromkeys(describe(entry, context) for entry in entries[:MOST_TURNS])))
    more = say("and_others", count=len(entries) - MOST_TURNS) if len(entries) > MOST_TURNS else ""
    return f"{deeds}{more}, {spell_moment(entries[0].timestamp, context)}"
