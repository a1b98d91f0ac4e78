"""The quiet_hours.set tool."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Preview, Tool, change
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import ToolError
from gofer.nlu.grammars.dates import Present, When
from gofer.nlu.grammars.dates.schedules import read_quiet_hours
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.preferences import choose
from gofer.schemas import AuditEntry
from gofer.store.users import Preference
from tools.reminders.due_times import moment
from tools.rules.replies import held, quiet, quiet_once, say
from tools.rules.repository import rules_of
from tools.tasks.fields import Clock

DAILY, ONCE = "quiet_hours", "quiet_until"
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
    until: Annotated[datetime | None, Field(description="holds notices from now until then, once")] = None
    enabled: Annotated[
        bool, Field(description="false lifts them"), Slot("switch", read=lambda entity, _: entity.value == "on")
    ] = True


class Quiet(BaseModel):
    hours: tuple[time, ...] | None
    setting: str = DAILY


class SetQuietHours(Tool[QuietHours, Quiet]):
    """Set or lift the daily hours in which notices are held back, or hold them once. Timers and alarms still ring."""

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
        when = parse(Span("when", " ".join(said)), present).when
        if said:
            draft.clear("enabled")
            draft.clear("until")
            is_daily = draft.values.get("start") or draft.values.get("end")
            if until := when and (when.date or not is_daily) and _end_of(when, present):
                draft.values, draft.problems = {"until": until.isoformat()}, {}
                return
        super().fill(draft, [Entity(role="when", text=" ".join(said))] if said else entities, present)
        if when and when.date and not (when.onwards or when.recurrence):  # once, and not from now
            draft.values = {"start": str(when.time or time()), "until": str(moment(when.date, time.max, present.now))}
        elif said and not any(read_quiet_hours(" ".join(said), present)):
            draft.problems["start"] = say("same_every_day")

    def proceed(self, draft: Draft) -> Need | Act:
        if draft.values.get("enabled", True) and not any(map(draft.values.get, ("start", "end", "until"))):
            return Need("start", say("ask_hours"))
        return super().proceed(draft)

    def finalise(self, args: QuietHours, context: Context) -> QuietHours:
        if not args.until:
            return args
        until = args.until.replace(tzinfo=args.until.tzinfo or context.now.tzinfo)
        if args.start or args.end or not args.enabled:
            raise ToolError(say("end_or_until"))
        if not timedelta() < until - context.now <= timedelta(days=366):
            raise ToolError(say("not_ahead" if until <= context.now else "too_far"))
        return args.model_copy(update={"until": until})

    def preview(self, args: QuietHours, context: Context) -> Preview:
        told = _once(args.until, context) if _is_once(args, context) else quiet(_hours(args, context))
        return Preview(f"{say('preview_quiet')}\n{told}")

    def run(self, args: QuietHours, context: Context) -> Done[Quiet]:
        name, value = (ONCE, args.until) if _is_once(args, context) else (DAILY, _hours(args, context))
        before, is_new = _chosen(name, context), value != getattr(context.preferences, name)
        if is_new:
            choose({name: value}, context.settings, context.records)
            context.records.watches.wake(context.now)
        changes = [change("setting", name, before, _chosen(name, context))] if is_new else []
        return Done(Quiet(hours=context.preferences.quiet_hours, setting=name), changes)

    def holds(self, args: QuietHours, output: Quiet, context: Context) -> bool:
        return context.preferences.quiet_hours == output.hours

    def report(self, args: QuietHours, output: Quiet, context: Context) -> str:
        if output.setting == ONCE:
            more = [say("still_ring") if args.until else "", quiet(output.hours) if output.hours else ""]
            return " ".join([_once(args.until, context), *filter(None, more)])
        waiting = held(rules_of(context)[0].values(), output.hours)
        return " ".join([quiet(output.hours), say("held" if output.hours else "any_time"), *waiting])

    def undo(self, entry: AuditEntry, context: Context) -> str:
        (made,) = entry.changes
        name, chosen = made.entity_id, _chosen(made.entity_id, context)
        if (chosen and chosen.model_dump()) != made.after:
            raise ToolError(say("quiet_changed"), "conflict")
        context.records.choices.forget(name)
        context.records.choices.write({name: made.before["value"]} if made.before else {})
        context.records.watches.wake(context.now)
        now = context.preferences
        return say("undone", now=_once(now.quiet_until, context) if name == ONCE else quiet(now.quiet_hours))


def _end_of(when: When, present: Present) -> datetime | None:
    """The end of a stretch that begins now and does not repeat. "Before 8" is a time of every day, and has none."""
    now = present.now
    if when.recurrence:
        return None
    if when.duration and not (when.date or when.time):
        return present.after(when.duration)
    if when.date == present.today and when.time and when.end_time:
        return when.ending(now) if when.time <= now.time() else None
    if when == When(date=present.today):
        return moment(present.today + timedelta(days=1), time(), now)
    if when.bare_end and when.end_time and not when.date:
        when = when.but(end_time=when.end_time.replace(hour=when.end_time.hour % 12), or_evening=True)
    day, at = when.but(end_date=None).due(present)
    return moment(day, at, now) if day and when.by and (when.date or when.end_time) else None


def _is_once(args: QuietHours, context: Context) -> bool:
    """While notices are held once, that is what gets lifted, and the daily hours stay."""
    return bool(args.until or (not args.enabled and quiet_once(context.preferences.quiet_until, context.now)))


def _once(until: datetime | None, context: Context) -> str:
    return quiet_once(until, context.now) or say("quiet_over")


def _chosen(name: str, context: Context) -> Preference | None:
    """None if the user has left it to the home's settings."""
    chosen = context.records.choices.all()
    return Preference(name=name, value=chosen[name]) if name in chosen else None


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
