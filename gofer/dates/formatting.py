"""Formats dates, times and recurrence rules in English, whatever the locale."""

from dataclasses import replace
from datetime import date, time
from itertools import takewhile

from gofer.catalogue import series
from gofer.dates.rule import UNITS, Rule

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
_LEAP_YEAR = date(2000, 1, 1)
_NEARBY = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def spell(day: date, at: time | None, today: date) -> str:
    """'tomorrow (Thursday 14 January) at 5:00 pm'."""
    words = f"{WEEKDAYS[day.weekday()]} {spell_date(day, with_year=day.year != today.year)}"
    if nearby := _NEARBY.get((day - today).days):
        words = f"{nearby} ({words})"
    return words if at is None else f"{words} at {spell_time(at)}"


def spell_date(day: date, *, with_year: bool = True) -> str:
    return f"{day.day} {MONTHS[day.month - 1]}" + (f" {day.year}" if with_year else "")


def spell_time(at: time) -> str:
    return f"{at.hour % 12 or 12}:{at.minute:02} {'am' if at.hour < 12 else 'pm'}"


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


_PLACES = {1: "first", 2: "second", 3: "third", 4: "fourth", 5: "fifth"}
_GROUPS = {(0, 1, 2, 3, 4): "weekday", (5, 6): "weekend day", (0, 1, 2, 3, 4, 5, 6): "day"}


def describe(rule: str) -> str:
    """'every other week', 'on the third Friday of every month until 1 June 2027'."""
    try:
        parsed = Rule.parse(rule)
    except ValueError:  # an imported calendar may use parts of RFC 5545 that Gofer does not write, such as BYSECOND
        return "on a schedule of its own"
    if len(days := parsed.weekdays) > 1 and parsed == Rule("WEEKLY", weekdays=days, count=len(days)):
        return f"on {series([WEEKDAYS[day.number] for day in days])}, for one week only"
    words = _with_hours(parsed) if parsed.hours else _pattern(parsed)
    if parsed.until:
        return f"{words} until {spell_date(parsed.until)}"
    if parsed.count:
        return f"{words}, {'once' if parsed.count == 1 else f'{parsed.count} times'}"
    return words


def spell_length(seconds: int) -> str:
    """'1 hour 30 minutes'."""
    parts = {"hour": seconds // 3600, "minute": seconds // 60 % 60, "second": seconds % 60}
    return " ".join(f"{count} {unit}{'s' * (count != 1)}" for unit, count in parts.items() if count) or "0 seconds"


def _with_hours(rule: Rule) -> str:
    """'every day at 8:00 am and 8:00 pm', 'every 2 hours between 8:00 am and 10:00 pm'."""
    if rule.step:
        first = next((hour for hour in rule.hours if (hour - 1) % 24 not in rule.hours), 0)
        last = (first + len(rule.hours)) % 24
        if len(rule.hours) == 24 or {(first + n) % 24 for n in range(len(rule.hours))} != set(rule.hours):
            return f"{_pattern(rule)} in the hours from {series([spell_time(time(hour)) for hour in rule.hours])}"
        last -= last == 23 and rule.frequency == "HOURLY"  # one that falls on the hour ends at 22:00 sharp
        return f"{_pattern(rule)} between {spell_time(time(first))} and {spell_time(time(last))}"
    days, times = _pattern(replace(rule, positions=())), [spell_time(at) for at in rule.times()]
    if not rule.minutes:
        return f"{days} in the hours from {series(times)}"
    if rule.pace and len(times) > 4:
        return f"{days}, {_pattern(rule.pace)} from {times[0]} to {times[-1]}"
    return f"{days} at {series(times)}"


def _pattern(rule: Rule) -> str:
    unit = UNITS[rule.frequency]
    every = {1: f"every {unit}", 2: f"every other {unit}"}.get(rule.interval, f"every {rule.interval} {unit}s")
    every = f"every 2 {unit}s" if rule.step and rule.interval == 2 else every
    months = series([MONTHS[month - 1] for month in rule.months])
    in_months = f" in {months}" if months else ""
    if not rule.names_days:
        return every + in_months
    if rule.weekdays and not (rule.monthdays or rule.yeardays or rule.weeks or rule.positions or _numbered(rule)):
        if unit in ("day", "week") and rule.interval == 1:
            return f"every {_weekdays(rule)}{in_months}"
        if unit == "week" and rule.interval == 2:
            return f"every other {_weekdays(rule)}{in_months}"
        return f"{every} on {'every ' if unit in ('month', 'year') else ''}{_weekdays(rule)}{in_months}"
    if unit == "year" and len(rule.months) > 1 and min(rule.monthdays, default=0) > 0 and not rule.weekdays:
        dates = replace(rule, until=None).days(_LEAP_YEAR, _LEAP_YEAR)
        days = takewhile(lambda day: day.year == _LEAP_YEAR.year, dates)
        return f"{every} on {series([spell_date(day, with_year=False) for day in days])}"
    if unit == "year" and months:
        return f"{every} on {_days(rule)} of {months}"
    if unit in ("week", "month", "year"):
        return f"on {_days(rule)} of {every}{in_months}"
    return f"{every} on {_days(rule)}{in_months}"


def _days(rule: Rule) -> str:
    if rule.monthday:
        return f"the {_day(rule.monthday)}"
    kinds = [_weekdays(rule)] if rule.weekdays else []
    if rule.monthdays:
        kinds.append(series([_day(day) for day in rule.monthdays]))
    if rule.yeardays:
        kinds.append(f"{series([_place(day) for day in rule.yeardays])} day")
    if rule.weeks:
        kinds.append(f"{series([_place(week) for week in rule.weeks])} week")
    places = series([_place(position) for position in rule.positions])
    return f"the {places} {' that falls on the '.join(kinds)}".replace("  ", " ")


def _numbered(rule: Rule) -> bool:
    return any(day.nth for day in rule.weekdays)


def _weekdays(rule: Rule) -> str:
    if not _numbered(rule) and (group := _GROUPS.get(tuple(day.number for day in rule.weekdays))):
        return group
    return series([f"{_place(nth)} {WEEKDAYS[number]}" if nth else WEEKDAYS[number] for number, nth in rule.weekdays])


def _day(number: int) -> str:
    return ordinal(number) if number > 0 else f"{_place(number)} day"


def _place(number: int) -> str:
    if number < 0:
        return "last" if number == -1 else f"{_place(-number)} to last"
    return _PLACES.get(number) or ordinal(number)
