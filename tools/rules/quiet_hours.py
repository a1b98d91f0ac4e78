"""The quiet_hours.set tool."""

from collections.abc import Sequence
from datetime import time
from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Preview, Tool, change
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import ToolError
from gofer.nlu.grammars.dates import Present
from gofer.nlu.grammars.dates.schedules import read_quiet_hours
from gofer.preferences import choose
from gofer.schemas import AuditEntry
from gofer.store.users import Preference
from tools.rules.replies import held, quiet, say
from tools.rules.repository import rules_of
from tools.tasks.fields import Clock

SETTING = "quiet_hours"
LONGEST_KEPT = 16
"""Hours. If only one end is given, and the old other end would make them longer, it gives way to the usual one."""


class QuietHours(Input):
    start: Annotated[
        Clock | None,
        Field(description="left out, it stays as it is"),
        Slot("when", say("ask_hours"), read=lambda entity, present: read_quiet_hours(entity.text, present)[0]),
    ] = None
    end: Annotated[
        Clock | None, Slot("when", read=lambda entity, present: read_quiet_hours(entity.text, present)[1])
    ] = None
    enabled: Annotated[
        bool, Field(description="false lifts them"), Slot("switch", read=lambda entity, _: entity.value == "on")
    ] = True


class Quiet(BaseModel):
    hours: tuple[time, ...] | None


class SetQuietHours(Tool[QuietHours, Quiet]):
    """Set or lift the daily hours in which notices are held back. Timers and alarms still ring."""

    name = "quiet_hours.set"
    purpose = say("purpose_quiet")
    input = QuietHours
    output = Quiet
    category = "update"
    reversible = True
    repeats_to_correct = True
    extra_roles = ("until",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        """The hours have a grammar of their own. With hours, "stop" is about the notices and not the quiet."""
        said = [
            f"until {one.text}" if one.role == "until" else one.text for one in with_role(entities, "when", "until")
        ]
        draft.replaces = None  # corrected hours go on top of the old ones, with nothing to undo
        if said:
            draft.clear("enabled")
        super().fill(draft, [Entity(role="when", text=" ".join(said))] if said else entities, present)
        if said and not any(read_quiet_hours(" ".join(said), present)):
            draft.problems["start"] = say("same_every_day")

    def proceed(self, draft: Draft) -> Need | Act:
        if draft.values.get("enabled", True) and not (draft.values.get("start") or draft.values.get("end")):
            return Need("start", say("ask_hours"))
        return super().proceed(draft)

    def preview(self, args: QuietHours, context: Context) -> Preview:
        return Preview(f"{say('preview_quiet')}\n{quiet(_hours(args, context))}")

    def run(self, args: QuietHours, context: Context) -> Done[Quiet]:
        hours, before = _hours(args, context), _chosen(context)
        if hours == context.preferences.quiet_hours:
            return Done(Quiet(hours=hours))
        choose({SETTING: hours}, context.settings, context.records)
        context.records.watches.wake(context.now)
        return Done(Quiet(hours=hours), [change("setting", SETTING, before, _chosen(context))])

    def holds(self, args: QuietHours, output: Quiet, context: Context) -> bool:
        return context.preferences.quiet_hours == output.hours

    def report(self, args: QuietHours, output: Quiet, context: Context) -> str:
        waiting = held(rules_of(context)[0].values(), output.hours)
        return " ".join([quiet(output.hours), say("held" if output.hours else "any_time"), *waiting])

    def undo(self, entry: AuditEntry, context: Context) -> str:
        (made,), chosen = entry.changes, _chosen(context)
        if (chosen and chosen.model_dump()) != made.after:
            raise ToolError(say("quiet_changed"), "conflict")
        context.records.choices.forget(SETTING)
        context.records.choices.write({SETTING: made.before["value"]} if made.before else {})
        context.records.watches.wake(context.now)
        return say("undone", now=quiet(context.preferences.quiet_hours))


def _chosen(context: Context) -> Preference | None:
    """None if the user has left it to the home's settings."""
    chosen = context.records.choices.all()
    return Preference(name=SETTING, value=chosen[SETTING]) if SETTING in chosen else None


def _hours(args: QuietHours, context: Context) -> tuple[time, time] | None:
    if not args.enabled:
        return None
    present = context.preferences.quiet_hours or context.preferences.usual_quiet_hours
    start, end = args.start or present[0], args.end or present[1]
    if not (args.start and args.end) and (end.hour - start.hour) % 24 > LONGEST_KEPT:
        usual = context.preferences.usual_quiet_hours
        start, end = args.start or usual[0], args.end or usual[1]
    if start == end:
        raise ToolError(say("no_hours"))
    return start, end
