"""Describes rules and quiet hours in plain words."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from typing import get_args

from gofer.catalogue import Catalogue, series
from gofer.dates import formatting
from gofer.dates import rule as rrule
from gofer.dates.formatting import describe, ordinal, spell_time
from gofer.rules import CLOCK_TRIGGERS, Rule
from gofer.settings import Weekday
from tools.reminders.base import length, spelled

say = Catalogue(__file__)

WEEKDAYS: tuple[Weekday, ...] = get_args(Weekday)


def name_of(rule: Rule) -> str:
    return say(f"name_{rule.name}") if rule.origin == "built_in" else say("name_own", name=rule.name)


def timing(rule: Rule) -> str:
    """'every weekday at 9:00 am', '15 minutes before each event'."""
    if rule.trigger in CLOCK_TRIGGERS:
        days = tuple(sorted(rrule.Weekday(WEEKDAYS.index(day)) for day in rule.days))
        weekly = describe(str(rrule.Rule("DAILY", weekdays=days)))
        often = say("monthly", day=ordinal(rule.day_of_month)) if rule.day_of_month else weekly
        return say("on_the_clock", often=often, time=spell_time(rule.at))
    if rule.trigger in ("context_change", "inferred_need"):
        key = "important" if rule.name == "important_email" else rule.change
        return say(f"on_{key}") if rule.trigger == "context_change" else say("undated", count=rule.after_days)
    return say(f"before_{rule.trigger}", length=length(rule.lead)) if rule.lead else say(f"at_{rule.trigger}")


def day_names(days: Sequence[Weekday]) -> str:
    return series([formatting.WEEKDAYS[WEEKDAYS.index(day)] for day in days], "or")


def line(rule: Rule) -> str:
    name = name_of(rule)
    return f"{name[0].upper()}{name[1:]}: {timing(rule) if rule.enabled else say('off')}"


def held(rules: Iterable[Rule], hours: tuple[time, ...] | None) -> list[str]:
    """A sentence for each notice whose time of day falls in the quiet hours."""
    if not hours:
        return []
    start, end = hours
    timed = [rule for rule in rules if rule.enabled and rule.trigger in CLOCK_TRIGGERS and not rule.ignore_quiet_hours]
    inside = [rule for rule in timed if (start <= rule.at < end if start <= end else not end <= rule.at < start)]
    return [say("is_held", name=name_of(rule), time=spell_time(rule.at), end=spell_time(end)) for rule in inside]


def quiet(hours: tuple[time, ...] | None) -> str:
    return say("quiet", start=spell_time(hours[0]), end=spell_time(hours[1])) if hours else say("never_quiet")


def quiet_once(until: datetime | None, now: datetime) -> str:
    """Empty unless that moment is still ahead."""
    return say("quiet_once", when=spelled(until, now)) if until and until > now else ""
