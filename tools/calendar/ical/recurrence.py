"""Moves, splits and changes the recurrence rule of a series."""

from collections.abc import Callable
from copy import deepcopy
from datetime import UTC, date, datetime, time, timedelta
from itertools import islice, takewhile
from uuid import uuid4

import icalendar
from dateutil.rrule import rrulestr

from gofer.dates import recurrence
from gofer.errors import ToolError
from tools.calendar.ical.parser import (
    REPETITION,
    Calendar,
    Component,
    assign,
    end_like,
    listed,
    main_of,
    moment_of,
    on_the_clock_of,
    overrides,
    parse,
    set_times,
)
from tools.calendar.occurrences import later
from tools.calendar.replies import say
from tools.calendar.timing import Timing

MOST_COUNTED = 10_000
"""A series with more occurrences than this is described as having no end."""


def move_series(calendar: Calendar, old: Timing, new: Timing, *, keeping_rule: bool) -> None:
    """Moves a series with its exclusions and overrides, so that they still match their occurrences."""
    master = main_of(calendar)
    first, (was, _), (becomes, _) = master.start, old.bounds(like=master.start), new.bounds(like=master.start)
    days = _day(becomes) - _day(was)

    def moved(moment: date) -> date:
        day = _day(on_the_clock_of(first, moment)) + days
        return datetime.combine(day, becomes.timetz().replace(fold=0)) if isinstance(becomes, datetime) else day

    def times(moment: date) -> tuple[date, date]:
        start = moved(moment)
        return start, later(start, new.length) if isinstance(start, datetime) and start.tzinfo else start + new.length

    if old == new:
        return
    for one in overrides(calendar).values():
        place = one["RECURRENCE-ID"].dt
        if one.start == place:
            set_times(one, *times(place))
        assign(one, "RECURRENCE-ID", moved(place))
    for name, moments in (("EXDATE", master.exdates), ("RDATE", [start for start, _ in master.rdates])):
        master.pop(name, None)
        for moment in moments:
            master.add(name, moved(moment))
    set_times(master, *times(first))
    if keeping_rule and (rule := _rule_of(master)):
        until = rule.pop("UNTIL", [None])[0]
        text = rule.to_ical().decode()
        if days and any(part in rule for part in ("BYDAY", "BYMONTHDAY")):
            text = _following_its_start(text, _day(first), _day(moved(first)))
        set_rule(master, text + (f";UNTIL={_last_day(first, until) + days:%Y%m%d}" if until else ""))


def restarts(master: Component, rule: str) -> bool:
    """Whether a new rule must start at the next occurrence, so that it adds no past ones."""
    old, new = _rule_of(master), icalendar.vRecur.from_ical(rule)
    for parsed, bounds in ((old, ("UNTIL", "COUNT", "WKST")), (new, ("UNTIL", "WKST"))):
        for bound in bounds:
            parsed.pop(bound, None)
    return dict(old) != dict(new)


def change_rule(calendar: Calendar, rule: str) -> None:
    """An empty rule leaves a single event."""
    master = main_of(calendar)
    set_rule(master, rule)
    if not rule:
        for name in (*REPETITION, "RECURRENCE-ID"):
            master.pop(name, None)
        calendar.subcomponents = [*calendar.timezones, master]


def set_rule(event: Component, rule: str | None) -> None:
    event.pop("RRULE", None)
    if not rule:
        return
    parsed, start = icalendar.vRecur.from_ical(rule), event.start
    until = parsed.get("UNTIL", [None])[0]
    if until and isinstance(start, datetime) and not isinstance(until, datetime):  # it must be of the start's type
        last = datetime.combine(until, time(23, 59, 59), start.tzinfo)
        parsed["UNTIL"] = [last.astimezone(UTC) if start.tzinfo else last]
    event.add("RRULE", parsed)


def _rule_of(master: Component) -> Component:
    return deepcopy(next(iter(listed(master, "RRULE")), icalendar.vRecur()))


def _following_its_start(rule: str, old: date, new: date) -> str:
    try:
        if (moved := recurrence.moved(rule, old, new)) != rule or not (new - old).days % 7:
            return moved
    except ValueError:
        pass
    raise ToolError(say("say_new_rule"))


def _last_day(first: date, until: date) -> date:
    """Other clients end a series just before the first occurrence that is to go."""
    until = on_the_clock_of(first, until)
    too_early = isinstance(first, datetime) and isinstance(until, datetime) and until.time() < first.time()
    return _day(until) - timedelta(days=too_early)


def _day(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def extent(ical: str) -> tuple[date, date | None]:
    """The first day of a series, and its last if it has an end. Both are on the series' own clock."""
    calendar = parse(ical)
    master = main_of(calendar)
    starts = [master.start, *(start for start, _ in master.rdates), *(one.start for one in calendar.events)]
    days, rule = [_date_of(start, master) for start in starts], _rule_of(master)
    if until := rule.get("UNTIL"):
        days.append(_last_day(master.start, until[0]))
    elif count := rule.get("COUNT"):
        moments = rrulestr(_unbounded(master), dtstart=datetime.combine(days[0], time()))
        days += [moment.date() for moment in islice(moments, min(count[0], MOST_COUNTED))]
    is_endless = rule and not until and not 0 < rule.get("COUNT", [0])[0] <= MOST_COUNTED
    return min(days), None if is_endless else max(days)


def before(ical: str, key: str) -> str:
    """The series as far as the day before that occurrence."""
    calendar, day = _opened(ical, key)
    master = main_of(calendar)
    _keep_exceptions(calendar, lambda other: other < day)
    set_rule(master, f"{_unbounded(master)};UNTIL={day - timedelta(days=1):%Y%m%d}")
    return str(calendar.to_ical().decode())


def onward(ical: str, key: str) -> str:
    """A new series, of that occurrence and those that follow it."""
    calendar, day = _opened(ical, key)
    master, start, uid = main_of(calendar), moment_of(key, calendar), f"{uuid4()}@gofer"
    _keep_exceptions(calendar, lambda other: other >= day)
    if count := master["RRULE"].get("COUNT"):
        first = datetime.combine(_date_of(master.start, master), time())
        spent = takewhile(lambda one: one.date() < day, rrulestr(_unbounded(master), dtstart=first))
        master["RRULE"]["COUNT"] = [count[0] - sum(1 for _ in spent)]
    set_times(master, start, end_like(master, start))
    for one in calendar.events:
        assign(one, "UID", uid)
        for stamp in ("SEQUENCE", "DTSTAMP"):
            one.pop(stamp, None)
    return str(calendar.to_ical().decode())


def _opened(ical: str, key: str) -> tuple[Calendar, date]:
    """Parses a series for splitting, which needs one rule with at most one occurrence a day."""
    calendar = parse(ical)
    master = main_of(calendar)
    rules = listed(master, "RRULE")
    if len(rules) != 1 or "RDATE" in master or any(part in _unbounded(master) for part in ("HOUR", "MINUTE", "SECOND")):
        raise ToolError(say("cannot_split"))
    return calendar, _date_of(moment_of(key, calendar), master)


def _keep_exceptions(calendar: Calendar, kept: Callable[[date], bool]) -> None:
    master = main_of(calendar)
    dropped = [one for one in overrides(calendar).values() if not kept(_date_of(one["RECURRENCE-ID"].dt, master))]
    calendar.subcomponents = [one for one in calendar.subcomponents if not any(one is other for other in dropped)]
    skipped = [moment for moment in master.exdates if kept(_date_of(moment, master))]
    master.pop("EXDATE", None)
    for moment in skipped:
        master.add("EXDATE", moment)


def _unbounded(master: Component) -> str:
    parts = _rule_of(master).to_ical().decode().split(";")
    return ";".join(part for part in parts if not part.startswith(("UNTIL=", "COUNT=")))


def _date_of(moment: date, master: Component) -> date:
    """The date of a moment in the series' time zone."""
    return _day(on_the_clock_of(master.start, moment))
