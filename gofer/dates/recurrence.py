"""Repeating tasks and events. A rule is RRULE text; all arithmetic is on the wall clock."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta
from itertools import islice

from gofer.catalogue import Catalogue
from gofer.dates.formatting import describe
from gofer.dates.rule import Rule, Weekday

__all__ = ["anchored", "by_day", "day_and_night", "describe", "first", "following", "moved", "normalise", "shifted"]

say = Catalogue(__file__)

_LEAP_YEAR = date(2000, 1, 1)
_SECOND, _DAY = timedelta(seconds=1), timedelta(days=1)
WAKING, BEDTIME = 8, 22
EARLIEST_MORNING = 4


def normalise(rule_text: str, typed: str) -> str:
    """Returns valid RRULE text, or raises a ValueError. `typed` is what the user gave, for the message."""
    rule = Rule.parse(rule_text)
    has_no_time = rule.minutes and not rule.times()
    if has_no_time or not any(replace(rule, interval=1, until=None).days(_LEAP_YEAR, _LEAP_YEAR)):
        raise ValueError(say("rule_never", text=typed))
    return str(rule)


def by_day(rule: str, now: datetime | None = None, at: time | None = None) -> str:
    """Keeps a repetition in hours or minutes to the waking day. `at` is its first time, if the user gave one.

    It is left alone if it has hours of its own, begins at night, or is over within the day.
    """
    parsed, clock = Rule.parse(rule), at or now
    if not (step := parsed.step) or parsed.hours or step >= _DAY or (parsed.count and step * parsed.count < _DAY):
        return rule
    if at is not None and not time(EARLIEST_MORNING) <= at <= time(BEDTIME):
        return rule
    on_the_hour = parsed.frequency == "HOURLY" and clock is not None and not clock.minute
    return str(replace(parsed, hours=tuple(range(min(at.hour, WAKING) if at else WAKING, BEDTIME + on_the_hour))))


def day_and_night(rule: str) -> str:
    """Lets a repetition that keeps to some hours go on at the same pace around the clock."""
    parsed = Rule.parse(rule)
    if pace := parsed.pace:
        parsed = replace(parsed, frequency=pace.frequency, interval=pace.interval, minutes=(), positions=())
    return str(replace(parsed, hours=())) if parsed.step else rule


def anchored(rule: str, start: date) -> str:
    """The rule with its day of the month made explicit, where a short month would lose it."""
    parsed = Rule.parse(rule)
    if parsed.names_days or start.day <= 28:
        return rule
    if parsed.frequency == "MONTHLY":
        return str(parsed.on_monthday(start.day))
    if parsed.frequency == "YEARLY" and (start.month, start.day) == (2, 29) and parsed.months in ((), (2,)):
        return str(replace(parsed, months=(2,)).on_monthday(29))
    return rule


def moved(rule: str, old: date, new: date) -> str:
    """The rule for a series whose start has moved. Only the parts that matched the old start change."""
    parsed = Rule.parse(rule)
    if old == new or old not in islice(parsed.days(old, old), 1):
        return rule
    if parsed.frequency == "YEARLY" and parsed.months == (old.month,):
        parsed = replace(parsed, months=(new.month,))
    if Rule.parse(rule).monthday:
        if new not in islice(parsed.days(new, new), 1):
            parsed = parsed.on_monthday(new.day)
    elif len(parsed.weekdays) == 1 and not parsed.monthdays:
        nth = parsed.weekdays[0].nth
        if nth:
            place = (new.day + 6) // 7
            is_last = (new + timedelta(weeks=1)).month != new.month
            nth = -1 if place == 5 or (nth == -1 and is_last) else place
            if parsed.frequency == "YEARLY" and not parsed.months:
                parsed = replace(parsed, months=(new.month,))
        parsed = replace(parsed, weekdays=(Weekday(new.weekday(), nth),))
    return anchored(str(parsed), new)


def ending_on(rule: str, last: date) -> str:
    try:
        return str(replace(Rule.parse(rule), count=None, until=last))
    except ValueError:  # another client's rule keeps the parts that `Rule` refuses
        return ";".join(one for one in rule.split(";") if one[:5] not in ("UNTIL", "COUNT")) + f";UNTIL={last:%Y%m%d}"


def with_days(rule: str, more: str) -> str:
    """The rule with the weekdays of another as well. If either names none, it is just the other."""
    with suppress(ValueError):  # there may be no rule, or another client's that is beyond `Rule`
        held, added = Rule.parse(rule), Rule.parse(more)
        if held.weekdays and added.weekdays and not any(day.nth for day in held.weekdays + added.weekdays):
            return str(replace(held, weekdays=tuple(sorted({*held.weekdays, *added.weekdays}))))
    return more


def shifted(rule: str, days: int) -> str | None:
    """The rule for a zone in which its days fall this much later. None if no rule says that."""
    if not days:
        return rule
    parsed = Rule.parse(rule)
    if parsed.months or (parsed.names_days and parsed.frequency != "WEEKLY"):
        return None
    weekdays = tuple(sorted(Weekday((day.number + days) % 7) for day in parsed.weekdays))
    week_start = (parsed.week_start + days) % 7 if parsed.interval > 1 and len(weekdays) > 1 else 0
    until = parsed.until and parsed.until + timedelta(days=days)
    return str(replace(parsed, weekdays=weekdays, week_start=week_start, until=until))


def first(rule: str, at: time | None, now: datetime, start: date | None = None) -> tuple[date, time | None] | None:
    """The first matching moment still ahead, on or after `start`."""
    parsed = Rule.parse(rule)
    clock = now.replace(tzinfo=None)
    if parsed.step or parsed.hours:
        if at is None and parsed.step:
            at = time(9) if start and start > clock.date() else time(clock.hour, clock.minute)
        origin = datetime.combine(start or clock.date(), at or time())
        moments = (midnight + seconds[0] * _SECOND for midnight, seconds in _runs(parsed, origin, clock))
        return next(((moment.date(), moment.time()) for moment in moments), None)
    earliest = _earliest(at, clock)
    if start and start < earliest:
        days = Rule.parse(anchored(rule, start)).days(start, earliest)
    else:  # the interval counts from the first occurrence, so it has no say in which that is
        days = replace(parsed, interval=1).days(start or earliest, start or earliest)
    return next(((day, at) for day in days), None)


def following(rule: str, due: date, at: time | None, now: datetime) -> tuple[date, time | None, str] | None:
    """The next occurrence after `due` that is not past, and the rule to carry on. Missed ones use up COUNT."""
    parsed = Rule.parse(anchored(rule, due))
    clock = now.replace(tzinfo=None)
    if parsed.step or parsed.hours:
        return _following_in_the_day(parsed, datetime.combine(due, at or time()), clock)
    earliest, next_day = _earliest(at, clock), due + timedelta(days=1)
    # Without a COUNT nothing needs counting, so the search can leap straight to the present.
    days = parsed.days(due, next_day if parsed.count else max(next_day, earliest))
    for used, day in enumerate(islice(days, parsed.count and parsed.count - 1), start=1):
        if day >= earliest:
            return day, at, str(replace(parsed, count=parsed.count and parsed.count - used))
    return None


def _following_in_the_day(rule: Rule, origin: datetime, clock: datetime) -> tuple[date, time, str] | None:
    """`following` for a rule with several occurrences a day. Missed ones are counted a day at a time."""
    used = 1
    for midnight, seconds in _runs(rule, origin, origin if rule.count else max(origin, clock)):
        passed = bisect_right(seconds, (clock - midnight) // _SECOND)
        used += passed
        if rule.count and used >= rule.count:
            break
        if passed < len(seconds):
            moment = midnight + seconds[passed] * _SECOND
            return moment.date(), moment.time(), str(replace(rule, count=rule.count and rule.count - used))
    return None


def _earliest(at: time | None, clock: datetime) -> date:
    return clock.date() + timedelta(days=at is not None and at <= clock.time())


def _runs(rule: Rule, origin: datetime, after: datetime) -> Iterator[tuple[datetime, Sequence[int]]]:
    """Each day's midnight, and the seconds from it to that day's occurrences, from `origin` and later than `after`."""
    seconds: Sequence[int]
    for day in islice(rule.days(origin.date(), max(origin, after).date()), 10_000):
        midnight = datetime.combine(day, time())
        begins = (origin - midnight) // _SECOND
        if step := rule.step:
            seconds = range(begins % (step // _SECOND), _DAY // _SECOND, step // _SECOND)
            seconds = [one for one in seconds if one // 3600 in rule.hours] if rule.hours else seconds
        else:
            seconds = [3600 * at.hour + 60 * at.minute for at in rule.times(origin.time())]
        if ahead := seconds[bisect_right(seconds, max(begins - 1, (after - midnight) // _SECOND)) :]:
            yield midnight, ahead
