"""Grammar rules for recurrence phrases."""

from calendar import monthrange
from dataclasses import replace
from datetime import time
from itertools import product

from gofer.dates.rule import Rule, Weekday
from gofer.nlu.grammars.dates.days import Span
from gofer.nlu.grammars.dates.holidays import Finder
from gofer.nlu.grammars.dates.parser import Context, alias, meanings, rule
from gofer.nlu.grammars.dates.quantities import AN_HOUR, Length
from gofer.nlu.grammars.dates.times import MORNING, NIGHT, Clock, Part

Numbers = tuple[int, ...]

WORKDAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)
_PER_UNIT = {
    "minute": Rule("MINUTELY"),
    "hour": Rule("HOURLY"),
    "day": Rule("DAILY"),
    "week": Rule("WEEKLY"),
    "fortnight": Rule("WEEKLY", 2),
    "month": Rule("MONTHLY"),
    "quarter": Rule("MONTHLY", 3),
    "year": Rule("YEARLY"),
}

meanings("CADENCE", {
    "hourly": _PER_UNIT["hour"],
    "on the hour": _PER_UNIT["hour"],
    "daily": _PER_UNIT["day"],
    "weekly": _PER_UNIT["week"],
    "fortnightly|biweekly": _PER_UNIT["fortnight"],
    "bi weekly": _PER_UNIT["fortnight"],
    "monthly": _PER_UNIT["month"],
    "bimonthly": Rule("MONTHLY", 2),
    "bi monthly": Rule("MONTHLY", 2),
    "quarterly": _PER_UNIT["quarter"],
    "twice a|per year": Rule("MONTHLY", 6),
    "yearly": _PER_UNIT["year"],
    "every day of the week": _PER_UNIT["day"],
    "7|seven day a|per week": _PER_UNIT["day"],
})  # fmt: skip
meanings("EVERY", {"every single?": 1, "every and every": 1, "every other": 2, "alternate|alternating": 2})
meanings(
    "DAY_GROUP", {"weekday|weekdays|workday|workdays": WORKDAYS, "business|working|work|week|school day": WORKDAYS}
)
meanings("DAY_GROUP", {"weeknight|weeknights": WORKDAYS, "weekend|weekends day?": WEEKEND})
meanings("DAY_GROUP", {"m -? f": WORKDAYS, "school nights|night|mornings": WORKDAYS})
alias("WEEKDAYS", "DAY_GROUP")
alias("REPEAT", "once? CADENCE", "on? a CADENCE basis")


def on_weekdays(base: Rule, numbers: Numbers) -> Rule:
    return replace(base, frequency="WEEKLY" if base == Rule("DAILY") else base.frequency, weekdays=_plain(numbers))


def _plain(numbers: Numbers) -> tuple[Weekday, ...]:
    return tuple(Weekday(number) for number in sorted(set(numbers)))


@rule("CADENCE", "once? EVERY UNIT")
def _every_unit(_: Context, times: int, unit: str) -> Rule | None:
    base = _PER_UNIT.get(unit)
    return base and replace(base, interval=base.interval * times)


@rule("CADENCE", "once a|per UNIT", "one time a|per UNIT", "per UNIT")
def _once_a(_: Context, unit: str) -> Rule | None:
    return _PER_UNIT.get(unit)


@rule("CADENCE", "once? every ORDINAL <day|week|month|year>")
def _every_nth(context: Context, times: int, unit: str) -> Rule | None:
    return _every_unit(context, times, unit) if times > 1 else None


@rule("CADENCE", "once? every LENGTH", "for|at|in? LENGTH intervals", "for|at|in? intervals of LENGTH")
def _every_length(_: Context, length: Length) -> Rule | None:
    if length.workdays or sum(map(bool, (length.months, length.days, length.seconds))) != 1 or length.seconds % 60:
        return None
    for frequency, amount, size in (
        ("YEARLY", length.months, 12),
        ("MONTHLY", length.months, 1),
        ("WEEKLY", length.days, 7),
        ("DAILY", length.days, 1),
        ("HOURLY", length.seconds, 3600),
    ):
        if amount and not amount % size:
            return Rule(frequency, amount // size)
    return Rule("MINUTELY", length.seconds // 60)


@rule("CADENCE", "NUMBER hourly", "q NUMBER h|hour")
def _hourly(_: Context, hours: int) -> Rule | None:
    return Rule("HOURLY", hours) if hours else None


@rule("WEEKDAYS", "WEEKDAY|PLURAL_WEEKDAY")
def _one_weekday(_: Context, number: int) -> Numbers:
    return (number,)


@rule("WEEKDAYS", "WEEKDAY|PLURAL_WEEKDAY and|/? every|on? WEEKDAYS")
def _more_weekdays(_: Context, number: int, rest: Numbers) -> Numbers:
    return (number, *rest)


@rule("WEEKDAYS", "WEEKDAY|PLURAL_WEEKDAY to|through|until|- WEEKDAY|PLURAL_WEEKDAY")
def _run_of_weekdays(_: Context, first: int, last: int) -> Numbers:
    return tuple((first + step) % 7 for step in range((last - first) % 7 + 1))


@rule("REPEAT", "EVERY WEEKDAYS")
def _every_weekday(_: Context, times: int, numbers: Numbers) -> Rule | None:
    return on_weekdays(Rule("WEEKLY", times), numbers) if times == 1 or numbers != WORKDAYS else None


@rule("REPEAT", "weekdays|workdays|weeknights", "on school|work|working day", "<weekends>")
def _plural_group(_: Context, weekends: str | None = None) -> Rule:
    return on_weekdays(Rule("WEEKLY"), WEEKEND if weekends else WORKDAYS)


@rule("REPEAT", "PLURAL_WEEKDAY and|/? WEEKDAYS?")
def _plural_weekdays(_: Context, number: int, rest: Numbers | None) -> Rule:
    return on_weekdays(Rule("WEEKLY"), (number, *(rest or ())))


@rule("PLACES", "the? PLACE")
def _one_place(_: Context, place: int) -> Numbers | None:
    return (place,) if 0 < abs(place) <= 31 else None


@rule("PLACES", "the? PLACE and? PLACES")
def _more_places(_: Context, place: int, rest: Numbers) -> Numbers | None:
    return tuple(sorted({place, *rest})) if 0 < abs(place) <= 31 else None


meanings("PLACES", {"the starting": (1,), "the? middle": (15,), "the? end": (-1,)})


@rule("IN_MONTH", "PLACES day?")
def _monthdays(_: Context, places: Numbers) -> Rule:
    return Rule("MONTHLY").on_monthday(places[0]) if len(places) == 1 else Rule("MONTHLY", monthdays=places)


@rule("IN_MONTH", "PLACES WEEKDAYS")
def _nth_weekdays(_: Context, places: Numbers, numbers: Numbers) -> Rule | None:
    if numbers == WORKDAYS:
        return Rule("MONTHLY", weekdays=_plain(numbers), positions=places)
    days = tuple(sorted({Weekday(number, place) for number in numbers for place in places}))
    return Rule("MONTHLY", weekdays=days) if max(map(abs, places)) <= 5 and numbers != WEEKEND else None


alias("REPEAT", "every IN_MONTH", "every IN_MONTH of|in the|a? month")


@rule("REPEAT", "every? IN_MONTH of|in|on? CADENCE", "IN_MONTH of the month CADENCE")
def _days_then_cadence(_: Context, days: Rule, cadence: Rule) -> Rule | None:
    return replace(days, interval=cadence.interval) if cadence.frequency == "MONTHLY" else None


@rule("REPEAT", "CADENCE on|at? IN_MONTH", "CADENCE on|at? IN_MONTH of the? month")
def _cadence_then_days(context: Context, cadence: Rule, days: Rule) -> Rule | None:
    return _days_then_cadence(context, days, cadence)


@rule("REPEAT", "IN_MONTH of|in every MONTH", "every IN_MONTH of|in MONTH", "IN_MONTH of|in MONTH every year")
def _every_year_in(_: Context, days: Rule, month: int) -> Rule:
    return replace(days, frequency="YEARLY", months=(month,))


@rule("REPEAT", "every CALENDAR_DATE")
def every_year_on(_: Context | None, span: Span) -> Rule:
    return Rule("YEARLY", months=(span.first.month,)).on_monthday(span.first.day)


@rule("REPEAT", "every MONTH")
def _every_month_named(_: Context, month: int) -> Rule:
    return Rule("YEARLY", months=(month,), monthdays=(1,))


@rule("REPEAT", "starting of CADENCE")
def _start_of_every(context: Context, cadence: Rule) -> Rule | None:
    return _days_then_cadence(context, _monthdays(context, (1,)), cadence)


@rule("REPEAT", "CADENCE from? WEEKDAY TO WEEKDAY")
def _daily_between(context: Context, cadence: Rule, first: int, _: str, last: int) -> Rule | None:
    fits = cadence == Rule("DAILY") or cadence.frequency == "WEEKLY"
    return on_weekdays(cadence, _run_of_weekdays(context, first, last)) if fits else None


@rule("REPEAT", "every HOLIDAY")
def _every_holiday(context: Context, find: Finder) -> Rule | None:
    """Matches only a holiday with a fixed date, since no rule can express the others."""
    year = context.today.year
    dates = {(day.month, day.day) for ahead in range(3) for day in find(year + ahead, context.country)}
    if len(dates) != 1:
        return None
    month, day = dates.pop()
    return Rule("YEARLY", months=(month,), monthdays=(day,))


@rule("REPEAT", "the? next NUMBER PLURAL_WEEKDAY")
def _next_few(_: Context, count: int, number: int) -> Rule | None:
    return on_weekdays(Rule("WEEKLY", count=count), (number,)) if count else None


# Several dates a year


@rule("YEAR_DAYS", "on? CALENDAR_DATE and? every|on? CALENDAR_DATE")
def _two_dates(_: Context, one: Span, other: Span) -> tuple[Numbers, ...]:
    return (one.first.month, one.first.day), (other.first.month, other.first.day)


@rule("YEAR_DAYS", "on? CALENDAR_DATE and? YEAR_DAYS")
def _more_dates(_: Context, one: Span, rest: tuple[Numbers, ...]) -> tuple[Numbers, ...]:
    return (one.first.month, one.first.day), *rest


meanings("YEARLY", {"every year": True, "yearly": True, "twice a|per? year|yearly": True})
meanings("YEARLY", {"2|3|4|two|three|four times a|per year": True})
alias("EACH_YEAR", "every YEAR_DAYS")
rule("EACH_YEAR", "YEARLY YEAR_DAYS")(lambda _, yearly, dates: dates)
rule("EACH_YEAR", "YEAR_DAYS YEARLY")(lambda _, dates, yearly: dates)


@rule("REPEAT", "EACH_YEAR")
def _on_dates(_: Context, dates: tuple[Numbers, ...]) -> Rule:
    """RFC 5545 pairs every month with every day. Places after February count from the end, to suit leap years too."""
    months, days = (tuple(sorted(set(numbers))) for numbers in zip(*dates, strict=True))
    every = [(month, day) for month, day in product(months, days) if day <= monthrange(2001, month)[1]]
    places = [n + 1 if one[0] <= 2 else n - len(every) for n, one in enumerate(every) if one in dates]
    if len(places) < len(set(dates)):
        raise ValueError("a leap day has no place of its own")
    return Rule(
        "YEARLY", months=months, monthdays=days, positions=() if set(every) == set(dates) else (*sorted(places),)
    )


# Several times a day

Clocks = tuple[Clock, ...]

meanings("HOW_OFTEN", {"twice": 2, "thrice": 3})
alias("HOW_OFTEN", "NUMBER times|x")
alias("A_DAY", "HOW_OFTEN a|per|every|/? day|daily")
alias("DAYS", "CADENCE")
rule("DAYS", "on? WEEKDAYS")(lambda _, numbers: on_weekdays(Rule("DAILY"), numbers) if len(numbers) > 1 else None)
rule("DAYS", "on? PLURAL_WEEKDAY")(lambda _, number: on_weekdays(Rule("DAILY"), (number,)))
rule("DAYS", "every WEEKDAYS")(lambda _, numbers: on_weekdays(Rule("DAILY"), numbers))
alias("CLOCK", "at|around? ANY_TIME")


@rule("CLOCK", "with|at|every|in? the? PART|PARTS at? ANY_TIME?")
def _part_of_day(_: Context, part: Part, clock: Clock | None) -> Clock:
    at = clock.within(part) if clock else part.at
    return Clock(at.hour, at.minute, certain=True)


@rule("CLOCK", "at|around? ANY_TIME in|at|every the? PART")
def _in_part_of_day(context: Context, clock: Clock, part: Part) -> Clock:
    return _part_of_day(context, part, clock)


@rule("CLOCKS", "CLOCK and|/? again? CLOCK")
def _two_clocks(_: Context, one: Clock, other: Clock) -> Clocks:
    return one, other


@rule("CLOCKS", "CLOCK and|/? CLOCKS")
def _more_clocks(_: Context, one: Clock, rest: Clocks) -> Clocks | None:
    return (one, *rest) if len(rest) < 12 else None


# With no count to check it by, a list needs its "and": "7 30" is one time.
rule("LISTED", "CLOCK and|/ again? CLOCK")(_two_clocks)
rule("LISTED", "CLOCK and|/? LISTED")(_more_clocks)


def _in_order(clocks: Clocks) -> list[time]:
    """An hour without "am" or "pm" is the first such after the time before it: "8, 2 and 8"."""
    times: list[time] = []
    for clock in clocks:
        previous = times[-1] if times else time(4, 59)
        times.append(next((at for at in clock.readings if at > previous), clock.within(None)))
    return times


def _at_times(days: Rule | None, times: list[time]) -> Rule | None:
    days = days or Rule("DAILY")
    fits = days.frequency == "DAILY" or (days.frequency == "WEEKLY" and days.interval == 1 and days.weekdays)
    return days.at_times(times) if fits and len(set(times)) == len(times) else None


@rule("REPEAT", "A_DAY DAYS? -? CLOCKS DAYS?", "HOW_OFTEN DAYS? -? CLOCKS DAYS?")
def _counted_times(_: Context, count: int, days: Rule | None, clocks: Clocks, after: Rule | None) -> Rule | None:
    return _at_times(after or days, _in_order(clocks)) if count == len(clocks) else None


@rule("REPEAT", "DAYS A_DAY? LISTED")
def _days_at_times(_: Context, days: Rule, count: int | None, clocks: Clocks) -> Rule | None:
    return _at_times(days, _in_order(clocks)) if count in (None, len(clocks)) else None


@rule("REPEAT", "LISTED A_DAY? DAYS")
def _times_on_days(context: Context, clocks: Clocks, count: int | None, days: Rule) -> Rule | None:
    return _days_at_times(context, days, count, clocks)


@rule("REPEAT", "LISTED A_DAY")
def daily_at(context: Context, clocks: Clocks, count: int | None = None) -> Rule | None:
    return _days_at_times(context, Rule("DAILY"), count, clocks)


@rule("REPEAT", "every PART at? ANY_TIME? and CLOCK|LISTED", "PARTS at? ANY_TIME? and CLOCK|LISTED")
def _every_part(context: Context, part: Part, clock: Clock | None, rest: Clock | Clocks) -> Rule | None:
    others = rest if isinstance(rest, tuple) else (rest,)
    return _at_times(None, _in_order((_part_of_day(context, part, clock), *others)))


meanings("REPEAT", {"morning and night": Rule("DAILY").at_times([MORNING.at, NIGHT.at])})
meanings("FIRST", {"with? the? first one|dose|reminder|time? is|due?": True})
alias("FROM_CLOCK", "starting|from CLOCK")
rule("FROM_CLOCK", "FIRST CLOCK")(lambda _, first, clock: clock)


@rule("REPEAT", "DAYS? A_DAY DAYS? FROM_CLOCK?")
def _spread(_: Context, days: Rule | None, count: int, after: Rule | None, clock: Clock | None) -> Rule | None:
    """Spreads the times evenly over twelve hours, from the morning time that is given or else from nine."""
    start = _in_order((clock,))[0] if clock else time(9)
    if not 2 <= count <= 13 or start.hour >= 12:
        return None
    minutes = [60 * start.hour + start.minute + 15 * round(48 * n / (count - 1)) for n in range(count)]
    return _at_times(after or days, [time(*divmod(one, 60)) for one in minutes])


@rule("REPEAT", "CADENCE FIRST")
def _before_its_first_time(_: Context, cadence: Rule, first: bool) -> Rule:
    return cadence


@rule("REPEAT", "A_DAY FIRST")
def _spread_before_its_first_time(context: Context, count: int, first: bool) -> Rule | None:
    return _spread(context, None, count, None, None)


# Every so many hours or minutes, within some hours of the day


@rule("HOURS", "from|between|starting? CLOCK TO CLOCK", "from|between|starting? CLOCK <and|ending> CLOCK")
def _hours(_: Context, first: Clock, joint: str, last: Clock) -> Clocks:
    return first, last


@rule("REPEAT", "CADENCE DAYS? only? HOURS DAYS?")
def _within_hours(_: Context, cadence: Rule, days: Rule | None, hours: Clocks, after: Rule | None) -> Rule | None:
    days = after or days or Rule("DAILY")
    if not cadence.step or days.interval > 1 or not (days.weekdays or days == Rule("DAILY")):
        return None
    return replace(cadence, weekdays=days.weekdays).within(*_in_order(hours))


@rule("REPEAT", "DAYS? only? HOURS CADENCE")
def _hours_then_cadence(context: Context, days: Rule | None, hours: Clocks, cadence: Rule) -> Rule | None:
    return _within_hours(context, cadence, days, hours, None)


@rule("REPEAT", "CADENCE HOURS on? DAY")
def _hours_of_one_day(context: Context, cadence: Rule, hours: Clocks, span: Span) -> Rule | None:
    day = on_weekdays(Rule("DAILY"), (span.first.weekday(),))
    found = _within_hours(context, cadence, day, hours, None)
    return replace(found, until=span.first) if found and 0 <= (span.first - context.today).days < 7 else None


@rule("REPEAT", "CADENCE on? DAY HOURS")
def _one_day_then_hours(context: Context, cadence: Rule, span: Span, hours: Clocks) -> Rule | None:
    return _hours_of_one_day(context, cadence, hours, span)


@rule("REPEAT", "CADENCE for|over|during the? next LENGTH", "CADENCE for|over|during the? next hour")
def _for_a_while(_: Context, cadence: Rule, length: Length = AN_HOUR) -> Rule | None:
    count = length.seconds // int(cadence.step.total_seconds()) if cadence.step and not length.days else 0
    return replace(cadence, count=count) if count else None


@rule("REPEAT", "DAYS CADENCE HOURS")
def _days_then_hours(context: Context, days: Rule, cadence: Rule, hours: Clocks) -> Rule | None:
    return _within_hours(context, cadence, days, hours, None)


@rule(
    "REPEAT",
    "CADENCE during|in|through|throughout the day|daytime",
    "CADENCE while im|i m|am? awake",
    "CADENCE while awake",
)
def _by_day(_: Context, cadence: Rule) -> Rule | None:
    return cadence if cadence.step else None
