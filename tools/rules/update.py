"""The rules.update tool."""

from collections.abc import Sequence
from datetime import date, datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.tool import Context, Done, Input, Preview, Tool, change
from gofer.catalogue import series
from gofer.dates.when import nearer_half
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import WHICH_LIST, Entity, with_role
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import GoferError, ToolError
from gofer.fields import Listed
from gofer.memory.terms import stems
from gofer.nlu.grammars.dates import Present, is_bare_hour
from gofer.nlu.grammars.dates.lengths import read_lead
from gofer.nlu.grammars.dates.schedules import read_schedule
from gofer.rules import CLOCK_TRIGGERS, MINUTES_IN_A_YEAR, Rule
from gofer.schemas import AuditEntry
from gofer.settings import Weekday
from gofer.store.rules import StoredRule
from tools.reminders.base import MINUTE
from tools.rules import repository
from tools.rules.replies import WEEKDAYS, day_names, held, line, name_of, say, timing
from tools.tasks.fields import Clock

APPROVALS = "approvals"
WITH_A_LEAD = ("event_prep", "deadline")

Name = Literal["briefing", "weekly_review", "event_prep", "deadline", "reminder", "important_email", "approvals"]
LABELS = {say(f"name_{name}"): name for name in get_args(Name) if name != APPROVALS}
NAMES = LABELS | {say(f"heading_{name}"): name for name in ("weekly_review", *WITH_A_LEAD)}
ASK_RULE = say("ask_rule", names=series([*LABELS], "or"))


def _rule_named(entity: Entity, present: Present) -> str | None:
    """What Gofer itself calls a notice counts for more than the model's guess."""
    whole = {name for words, name in NAMES.items() if matching.fit(words, entity.text) >= matching.Fit.WORDS}
    if entity.value and not whole:
        return entity.value
    shared = {name: len({*stems(entity.text)} & {*stems(words)}) for words, name in LABELS.items()}
    meant = whole or {name for name, count in shared.items() if count == max(1, *shared.values())}
    return meant.pop() if len(meant) == 1 else None


class RuleEdit(Input):
    rule: Annotated[Name, Slot("rule", ASK_RULE, read=_rule_named, options=[*LABELS], about="which notice")]
    enabled: Annotated[bool | None, Slot("switch", read=lambda entity, _: entity.value == "on")] = None
    at: Annotated[Clock | None, Slot("when", say("ask_when"), read=lambda *_: None, about="a time")] = None
    bare_hour: Annotated[bool, Field(description="`at` was given without am or pm")] = False
    shift_minutes: Annotated[int, Field(gt=-720, lt=720, description="moves its time of day")] = 0
    days: Annotated[Listed[Weekday], Field(description="its only days; with enabled false, days to leave out")] = []
    add_days: Listed[Weekday] = []
    minutes_before: Annotated[int, Field(ge=0, le=MINUTES_IN_A_YEAR)] | None = None


class ChangedRule(BaseModel):
    rule: Rule
    dropped_days: list[Weekday] = []
    """Those that it lost because others were named."""


class UpdateRule(Tool[RuleEdit, ChangedRule]):
    """Stop, start or move one of Gofer's own notices. It cannot change what Gofer asks before doing."""

    name = "rules.update"
    purpose = say("purpose_update")
    example = say("example_update")
    input = RuleEdit
    output = ChangedRule
    category = "update"
    reversible = True
    repeats_to_correct = True
    extra_roles = (WHICH_LIST,)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        if not (with_role(entities, "rule") or draft.values.get("shift_minutes")):
            draft.replaces = None  # a corrected time goes on top of the old one, with nothing to undo
        named = [one.model_copy(update={"role": "rule"}) for one in with_role(entities, "target")]
        super().fill(draft, [*named, *(entity for entity in entities if entity.role != "when")], present)
        as_well = any(one.value == "also" for one in with_role(entities, WHICH_LIST))
        for entity in with_role(entities, "when"):
            draft.problems.pop("at", None)
            if values := _timing(entity, draft.values.get("rule"), present):
                if as_well and values.get("days"):
                    values |= {"days": [], "add_days": values["days"]}
                draft.values |= values
                if values.get("add_days") and values.get("at"):
                    draft.ask_first, draft.cautions = True, [say("one_time")]
            elif draft.values.get("enabled") is None:
                draft.problems["at"] = entity.problem or say("no_such_schedule")

    def proceed(self, draft: Draft) -> Need | Act:
        if set(draft.values) == {"rule"} and (name := draft.values["rule"]) != APPROVALS:
            has_a_time = name in WITH_A_LEAD or repository.BUILT_IN[name].trigger in CLOCK_TRIGGERS
            return (
                Need("at", say("ask_lead" if name in WITH_A_LEAD else "ask_when"))
                if has_a_time
                else Need(None, say("ask_switch"))
            )
        return super().proceed(draft)

    def finalise(self, args: RuleEdit, context: Context) -> RuleEdit:
        if args.rule == APPROVALS:
            raise ToolError(say("asks_first" if args.enabled else "asks_always"), "permission")
        return args

    def preview(self, args: RuleEdit, context: Context) -> Preview:
        old = repository.named(args.rule, context)
        return Preview(f"{say('preview_update')}\n{line(old.model_copy(update=_changes(args, old)))}")

    def run(self, args: RuleEdit, context: Context) -> Done[ChangedRule]:
        old, before = repository.named(args.rule, context), _stored(args.rule, context)
        if not (changes := {name: new for name, new in _changes(args, old).items() if new != getattr(old, name)}):
            raise ToolError(say("is_on" if old.enabled else "is_off", name=name_of(old), when=timing(old)), "conflict")
        try:
            new = repository.change(args.rule, changes, context)
        except GoferError as error:
            raise ToolError(str(error)) from None
        lost = [day for day in old.days or WEEKDAYS if day not in new.days] if args.days and old.enabled else []
        output = ChangedRule(rule=new, dropped_days=[] if args.enabled is False else lost)
        return Done(output, [change("rule", args.rule, before, _stored(args.rule, context))])

    def holds(self, args: RuleEdit, output: ChangedRule, context: Context) -> bool:
        return repository.named(args.rule, context) == output.rule

    def report(self, args: RuleEdit, output: ChangedRule, context: Context) -> str:
        rule = output.rule
        told = say("now_on" if rule.enabled else "now_off", name=name_of(rule), when=timing(rule))
        told += f" {say('days_dropped', days=day_names(output.dropped_days))}" if output.dropped_days else ""
        told = " ".join([told, *held([rule], context.preferences.quiet_hours)])
        return f"{told} {say('still_ring')}" if rule.name == "reminder" and not rule.enabled else told

    def undo(self, entry: AuditEntry, context: Context) -> str:
        (made,) = entry.changes
        name, stored = made.entity_id, _stored(made.entity_id, context)
        if (stored and stored.model_dump()) != made.after:
            raise ToolError(say("rule_changed"), "conflict")
        context.records.rules.write(name, made.before and made.before["fields"])
        if (rule := repository.named(name, context)).trigger in CLOCK_TRIGGERS:
            context.records.occasions.begin(name, context.now)
        context.records.watches.wake(context.now)
        return say("undone", now=f"{line(rule)}.")


def _timing(entity: Entity, name: str | None, present: Present) -> dict[str, Any]:
    if name in WITH_A_LEAD:
        lead = read_lead(entity.text, present)
        length = lead and (lead.duration or lead.shift)
        return {"minutes_before": round(abs(length) / MINUTE)} if length else {}
    when, days, as_well = read_schedule(entity.text, present)
    named = {"add_days" if as_well else "days": [WEEKDAYS[day] for day in days]}
    values: dict[str, Any] = {"days": [], "add_days": [], **named} if days else {}
    if when and when.shift:
        values |= {"at": None, "shift_minutes": round(when.shift / MINUTE)}
    elif when and when.time:
        values |= {"at": when.time.isoformat(), "bare_hour": is_bare_hour(entity.text, present), "shift_minutes": 0}
    return values


def _changes(args: RuleEdit, old: Rule) -> dict[str, Any]:
    """A notice that is given a time is wanted, so that also switches it on."""
    if (args.at or args.shift_minutes or args.days or args.add_days) and old.trigger not in CLOCK_TRIGGERS:
        raise ToolError(say("has_no_time", name=name_of(old), when=timing(old)))
    if args.minutes_before is not None and old.name not in WITH_A_LEAD:
        raise ToolError(say("has_no_lead", name=name_of(old), when=timing(old)))
    usual = old.days or list(WEEKDAYS)
    if args.enabled is False:
        left = [day for day in usual if day not in (*args.days, *args.add_days)]
        return {"days": left, "day_of_month": None} if (args.days or args.add_days) and left else {"enabled": False}
    changes: dict[str, Any] = {"enabled": True}
    if args.days or args.add_days:
        days = {*(args.days or usual), *args.add_days}
        changes |= {"days": [day for day in WEEKDAYS if day in days], "day_of_month": None}
    at = old.at if args.at is None else nearer_half(args.at, old.at) if args.bare_hour else args.at
    changes["at"] = (datetime.combine(date(2000, 1, 2), at) + args.shift_minutes * MINUTE).time()
    return changes | ({} if args.minutes_before is None else {"minutes_before": args.minutes_before})


def _stored(name: str, context: Context) -> StoredRule | None:
    fields = context.records.rules.all().get(name)
    return StoredRule(name=name, fields=fields) if fields else None
