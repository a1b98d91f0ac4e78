"""The scope "this and all following": when a request has it, and ending a series early."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from gofer.actions.tool import Context
from gofer.dates.recurrence import describe
from gofer.dates.rule import Rule, Weekday
from gofer.dialogue.draft import Found, Offer
from gofer.dialogue.entities import Entity, with_role
from gofer.nlu.grammars.dates import When
from tools.calendar.changes import SeriesChange
from tools.calendar.occurrences import series_number
from tools.calendar.replies import repetition, say
from tools.calendar.repository import EventRepository, Target
from tools.calendar.search import events_in

FOLLOWING = "following"


def with_scope(entities: Sequence[Entity], role: str) -> list[Entity]:
    """Adds the scope "following" for "all future" and "from March on". `role` is that of the time that picks."""
    told = [part for entity in entities for part in (_split_start_day(entity) if role == "was" else [entity])]
    ahead = any(one.reference.upcoming and one.reference.every for one in with_role(told, "target") if one.reference)
    dated = any(one.when.onwards and not one.when.time for one in with_role(told, role, "was") if one.when)
    if not (ahead or dated) or any(scope.value == "one" for scope in with_role(told, "scope")):
        return list(entities)
    return [*(one for one in told if one.role != "scope"), Entity(role="scope", text="", value=FOLLOWING)]


def ending(target: Target, context: Context) -> SeriesChange | None:
    """The change that ends the series before the target. None if the target is its first occurrence."""
    from tools.calendar import ical

    series = target.series
    if not target.key:
        return None
    text = ical.before(series.ical, target.key)
    if not (left := ical.next_occurrence(series.id, text, context.now)):
        return None
    return SeriesChange(series.calendar, series, text, None, ical.unmoved(left, text), cut=target.event)


def without_days(found: Found, unwanted: str, context: Context) -> Found:
    """For "no gym on Fridays": an offer to change the rule, if one series has those weekdays among others."""
    gone, offers = Rule.parse(unwanted).weekdays, dict[int, Found]()
    for event in events_in(found.items, EventRepository(context)):
        with suppress(ValueError):  # it has no rule, or one beyond `Rule`
            rule = Rule.parse(event.recurrence or "")
            held = rule.weekdays or tuple(map(Weekday, range(7) if rule == Rule("DAILY", until=rule.until) else ()))
            if (kept := tuple(day for day in held if day not in gone)) and kept != held and not rule.count:
                fewer = str(replace(rule, frequency="WEEKLY", weekdays=kept))
                values = {"event_ids": [event.id], "scope": FOLLOWING, "recurrence": fewer}
                question = say("offer_fewer_days", rule=describe(fewer))
                offer = Offer(question=question, job="calendar.update_event", values=values)
                excuse = say("has_other_days", title=event.title, repetition=repetition(event, context.now))
                offers.setdefault(series_number(event.id), Found(excuse=excuse, offer=offer))
    return offers.popitem()[1] if len(offers) == 1 else found


def _split_start_day(entity: Entity) -> list[Entity]:
    """ "To 7pm starting February 4" is a new time, and the day from which it holds."""
    when = entity.when
    if entity.role != "when" or not (when and when.onwards and (when.time or when.recurrence)):
        return [entity]
    new, since = when.but(date=None, end_date=None, onwards=False), When(date=when.date, onwards=True)
    return [entity.model_copy(update={"when": new}), entity.model_copy(update={"role": "was", "when": since})]
