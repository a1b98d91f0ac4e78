"""Single days: calendar dates, weekdays, and days counted from other days."""

from calendar import monthrange
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from gofer.dates import formatting
from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates.parser import Context, Impossible, alias, meanings, rule, terminal
from gofer.nlu.grammars.dates.quantities import Length, full_year
from gofer.nlu.grammars.dates.vocabulary import MONTHS, PLURAL_WEEKDAYS, WEEKDAYS

# Within this many days a weekday is as likely to be right as the date beside it; further off, people know the date.
_NEAR = 60


@dataclass(frozen=True)
class Span:
    """One day or a run of days. `cycle` is how it comes round again, if the words left that open."""

    first: date
    last: date
    unit: str = "day"
    cycle: relativedelta | None = None


WEEK, MONTH, YEAR = relativedelta(weeks=1), relativedelta(months=1), relativedelta(years=1)


def one_day(day: date, cycle: relativedelta | None = None) -> Span:
    return Span(day, day, cycle=cycle)


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def on_or_after(day: date, weekday: int) -> date:
    return day + timedelta(days=(weekday - day.weekday()) % 7)


def exact(year: int, month: int, day: int) -> date:
    """Raises Impossible if the month has no such day."""
    if not 1 <= day <= monthrange(year, month)[1]:
        name = formatting.MONTHS[month - 1] + (f" {year}" if (month, day) == (2, 29) else "")
        raise Impossible(say("no_such_day", month=name, day=formatting.ordinal(day)))
    return date(year, month, day)


def yearly(context: Context, days_in: Callable[[int], Iterable[date]], which: int | None = None) -> Span | None:
    """The coming one of a day that recurs each year; `which` is 1 after "next" and -1 after "last"."""
    today = context.today
    if which is not None and which < 0:
        past = (day for back in range(9) for day in sorted(days_in(today.year - back), reverse=True) if day < today)
        return next(map(one_day, past), None)
    since = today + timedelta(days=1 if which else -_NEAR if context.looking_back else 0)
    coming = (day for ahead in range(9) for day in sorted(days_in(since.year + ahead)) if day >= since)
    return next((one_day(day, YEAR) for day in coming), None)


def agreeing(context: Context, span: Span, weekday: int) -> Span:
    """Raises Impossible if the day is near and falls on another weekday."""
    day = span.first
    if day.weekday() != weekday and abs((day - context.today).days) <= _NEAR:
        actual, said = formatting.WEEKDAYS[day.weekday()], formatting.WEEKDAYS[weekday]
        raise Impossible(
            say("other_weekday", day=formatting.spell_date(day, with_year=False), actual=actual, said=said)
        )
    return span


terminal("WEEKDAY", WEEKDAYS.get)
terminal("PLURAL_WEEKDAY", PLURAL_WEEKDAYS.get)
terminal("MONTH", MONTHS.get)
meanings("WHICH", {"this|current|same": 0, "this? next|following": 1, "this? last|past|previous|prior": -1})
meanings("COMING", {"this? coming|upcoming": 1})
meanings("FROM_TODAY", {"today": 0, "this|current|my day": 0, "tomorrow": 1, "yesterday": -1})
meanings("FROM_TODAY", {"next|following day": 1, "previous day": -1})
alias("DAY_NUMBER", "the? ORDINAL day?", "the? SHORT|SPELLED")
alias("IN_YEAR", "of|in|-|/? the? year? YEAR")
alias("DAY", "the? DATE")
alias("ANY_DAY", "DAY")


@rule("IN_YEAR", "of|in? the? WHICH year")
def _relative_year(context: Context, which: int) -> int:
    return context.today.year + which


@rule("DATE", "FROM_TODAY")
def _from_today(context: Context, days: int) -> Span:
    return one_day(context.today + timedelta(days=days))


@rule("ANY_DAY", "the? WEEKDAY")
@rule("DATE", "that WEEKDAY")
def coming_weekday(context: Context, weekday: int) -> Span:
    return one_day(on_or_after(context.today + timedelta(days=not context.looking_back), weekday), WEEK)


@rule("DATE", "COMING WEEKDAY")
def _weekday_to_come(context: Context, _: int, weekday: int) -> Span:
    return one_day(on_or_after(context.today + timedelta(days=1), weekday))


@rule("DATE", "WHICH WEEKDAY", "WHICH PLURAL_WEEKDAY")  # "next fridays lesson" lacks an apostrophe
def _which_weekday(context: Context, which: int, weekday: int) -> Span:
    since = {0: context.today, 1: monday_of(context.today) + WEEK, -1: context.today - WEEK}[which]
    return one_day(on_or_after(since, weekday))


@rule("DATE", "WEEKDAY just? gone")
def _weekday_gone(context: Context, weekday: int) -> Span:
    return _which_weekday(context, -1, weekday)


@rule("DATE", "WEEKDAY after next")
def _weekday_after_next(context: Context, weekday: int) -> Span:
    return one_day(_which_weekday(context, 1, weekday).first + WEEK)


@rule("ANY_DAY", "the? ORDINAL")
def coming_monthday(context: Context, number: int, weekday: int | None = None) -> Span | None:
    months = (context.today + relativedelta(months=ahead, day=number) for ahead in range(29))
    days = [day for day in months if day.day == number and day >= context.today]
    if days and weekday is not None and (days[0] - context.today).days <= 7:
        return agreeing(context, one_day(days[0], MONTH), weekday)  # a slip about this week, not a day months away
    return next((one_day(day, MONTH) for day in days if weekday in (None, day.weekday())), None)


@rule("DATE", "WEEKDAY the? ORDINAL", "WEEKDAY the SHORT|SPELLED")
def _weekday_and_monthday(context: Context, weekday: int, number: int) -> Span | None:
    return coming_monthday(context, number, weekday)


@rule("DATE", "WEEKDAY SHORT")
def _weekday_and_number(context: Context, weekday: int, number: int) -> Span | None:
    """ "Friday 3" is an hour, unless a Friday soon to come is the 3rd."""
    if number > 12:
        return coming_monthday(context, number, weekday)
    span = coming_monthday(context, number)
    return span if span and span.first.weekday() == weekday and (span.first - context.today).days <= 14 else None


@rule("CALENDAR_DATE", "MONTH -|/|.? DAY_NUMBER IN_YEAR?", "MONTH -|/|. DAY_NUMBER -|/|. PAIR")
def month_and_day(context: Context, month: int, day: int, year: int | None = None) -> Span | None:
    if year is not None:
        return one_day(exact(full_year(context, year), month, day))
    exact(2000, month, day)
    return yearly(context, lambda year: [date(year, month, day)] if day <= monthrange(year, month)[1] else [])


@rule("CALENDAR_DATE", "DAY_NUMBER of|in|-|/|.? MONTH IN_YEAR?", "SHORT -|/|. MONTH -|/|.? PAIR")
def _day_and_month(context: Context, day: int, month: int, year: int | None) -> Span | None:
    return month_and_day(context, month, day, year)


@rule("CALENDAR_DATE", "SHORT|ORDINAL MONTH PAIR")
def _day_month_and_short_year(context: Context, day: int, month: int, year: int) -> Span | None:
    return month_and_day(context, month, day, year) if year > 12 else None


@rule("CALENDAR_DATE", "MONTH SHORT|ORDINAL PAIR")
def _month_day_and_short_year(context: Context, month: int, day: int, year: int) -> Span | None:
    return _day_month_and_short_year(context, day, month, year)


@rule("CALENDAR_DATE", "YEAR -|/|.? MONTH -|/|.? DAY_NUMBER", "YEAR -|/|.? SHORT -|/|.? SHORT")
def _year_first(context: Context, year: int, month: int, day: int) -> Span | None:
    return _numeric(replace(context, day_first=False), month, day, year)


@rule("CALENDAR_DATE", "YEAR -|/|.? DAY_NUMBER of|-|/|.? MONTH")
def _year_day_month(context: Context, year: int, day: int, month: int) -> Span | None:
    return month_and_day(context, month, day, year)


@rule("CALENDAR_DATE", "MONTH -|/|. YEAR -|/|. DAY_NUMBER")
def _month_year_day(context: Context, month: int, year: int, day: int) -> Span | None:
    return month_and_day(context, month, day, year)


@rule("CALENDAR_DATE", "SHORT -|/|. YEAR -|/|. MONTH")
def _day_year_month(context: Context, day: int, year: int, month: int) -> Span | None:
    return month_and_day(context, month, day, year)


@rule("CALENDAR_DATE", "DIGITS")
def _compact(context: Context, digits: str) -> Span | None:
    if len(digits) != 8 or digits[:2] not in ("19", "20") or int(digits[4:6]) > 12:
        return None
    return _year_first(context, int(digits[:4]), int(digits[4:6]), int(digits[6:]))


@rule("CALENDAR_DATE", "SHORT / SHORT IN_YEAR?", "SHORT -|.? SHORT -|.? YEAR")
@rule("CALENDAR_DATE", "SHORT / SHORT / PAIR", "SHORT - SHORT - PAIR", "SHORT . SHORT . PAIR")
@rule("DOUBTFUL_DATE", "SHORT -|. SHORT")
def _numeric(context: Context, one: int, other: int, year: int | None = None) -> Span | None:
    """In the user's order, unless only the other order makes a date."""
    month, day = (other, one) if context.day_first else (one, other)
    if month > 12:
        month, day = day, month
    return month_and_day(context, month, day, year) if 1 <= month <= 12 and 1 <= day <= 31 else None


@rule("CALENDAR_DATE", "SHORT / SHORT PAIR")
def _numeric_and_short_year(context: Context, one: int, other: int, year: int) -> Span | None:
    return _numeric(context, one, other, year) if year > 12 else None


alias("DATE", "CALENDAR_DATE", "this CALENDAR_DATE")


@rule("DATE", "WHICH|COMING CALENDAR_DATE")
def _which_date(context: Context, which: int, span: Span) -> Span | None:
    day = span.first
    return yearly(context, lambda year: [day + relativedelta(year=year)], which) if span.cycle else None


@rule("DATE", "WEEKDAY SHORT <-|.> SHORT")
def _date_matching_weekday(context: Context, weekday: int, one: int, joint: str, other: int) -> Span | None:
    """ "Wednesday 10.20" is an hour, unless that date is a Wednesday that is near. "Wednesday 2-3" is always hours."""
    are_hours = joint == "-" and max(one, other) <= 12 and 0 < (other - one) % 12 <= 9
    if are_hours or not (span := _numeric(context, one, other)):
        return None
    return span if span.first.weekday() == weekday and (span.first - context.today).days <= _NEAR else None


@rule("DATE", "LENGTH <from|after|before> ANY_DAY", "LENGTH <prior> to ANY_DAY", "LENGTH <ahead> of ANY_DAY")
def _counted(_: Context, length: Length, side: str, span: Span) -> Span | None:
    if length.seconds:
        return None
    return one_day((length if side in ("from", "after") else -length).after(span.first))


@rule("DATE", "<day|week|fortnight> <from|after|before> ANY_DAY")
def _one_counted(context: Context, unit: str, side: str, span: Span) -> Span | None:
    return _counted(context, Length(days={"day": 1, "week": 7, "fortnight": 14}[unit]), side, span)


@rule("DATE", "NUMBER PLURAL_WEEKDAY from now|today", "in NUMBER PLURAL_WEEKDAY time?")
def _weekdays_away(context: Context, count: int, weekday: int) -> Span:
    return one_day(on_or_after(context.today + timedelta(days=1), weekday) + WEEK * (count - 1))


@rule("DATE", "WEEKDAY week")
def _weekday_week(context: Context, weekday: int) -> Span:
    return _weekdays_away(context, 2, weekday)


@rule("DATE", "FROM_TODAY week")
def _tomorrow_week(context: Context, days: int) -> Span:
    return _from_today(context, days + 7)


@rule("DATE", "NUMBER week FROM_TODAY")
def _weeks_today(context: Context, weeks: int, days: int) -> Span | None:
    return _from_today(context, days + 7 * weeks) if days >= 0 else None


@rule("DATE", "a week on ANY_DAY")
def _a_week_on(_: Context, span: Span) -> Span:
    return one_day(span.first + WEEK)


@rule("DATE", "WEEKDAY <after|before> ANY_DAY", "first WEEKDAY <after|before> ANY_DAY")
def _weekday_beside(_: Context, weekday: int, side: str, span: Span) -> Span:
    return one_day(on_or_after(span.first + timedelta(days=1 if side == "after" else -7), weekday))
