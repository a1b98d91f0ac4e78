"""Runs of days (a week, a weekend, a month), and days picked out of them."""

from dataclasses import replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from gofer.dates import formatting
from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates.days import WEEK, YEAR, Span, exact, monday_of, month_and_day, on_or_after, one_day
from gofer.nlu.grammars.dates.parser import Context, Impossible, alias, meanings, rule
from gofer.nlu.grammars.dates.quantities import Length, measure

DAY = timedelta(days=1)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}

alias("PERIOD_UNIT", "calendar? <week|weekend|month|quarter|year>")
meanings("PERIOD_UNIT", {"work|working|business week": "workweek", "workweek": "workweek", "week end": "weekend"})
alias("PERIOD", "the? whole|entire|full? STRETCH")
alias("PLACE", "ORDINAL")
meanings("PLACE", {"last|final": -1, "second|2th|next to? last": -2, "penultimate": -2})


def containing(day: date, unit: str, ahead: int = 0) -> Span:
    if size := _MONTHS_IN.get(unit):
        first = date(day.year, (day.month - 1) // size * size + 1, 1) + relativedelta(months=size * ahead)
        return Span(first, first + relativedelta(months=size) - DAY, unit)
    monday = monday_of(day) + WEEK * ahead
    starts, ends = {"week": (0, 6), "workweek": (0, 4), "weekend": (5, 6)}[unit]
    return Span(monday + DAY * starts, monday + DAY * ends, unit)


@rule("STRETCH", "WHICH PERIOD_UNIT")
def _which_period(context: Context, which: int, unit: str) -> Span:
    return containing(context.today, unit, which)


@rule("STRETCH", "COMING PERIOD_UNIT")
def _coming_period(context: Context, _: int, unit: str) -> Span:
    current = containing(context.today, unit)
    return current if current.first > context.today else containing(context.today, unit, 1)


@rule("STRETCH", "PERIOD_UNIT")
def _current_period(context: Context, unit: str) -> Span:
    span = containing(context.today, unit)
    return replace(span, cycle=relativedelta(months=_MONTHS_IN[unit]) if unit in _MONTHS_IN else WEEK)


@rule("STRETCH", "PERIOD_UNIT after next")
def _period_after_next(context: Context, unit: str) -> Span:
    return containing(context.today, unit, 2)


@rule("STRETCH", "PERIOD_UNIT of ANY_DAY")
def _period_around(_: Context, unit: str, span: Span) -> Span:
    return containing(span.first, unit)


@rule("STRETCH", "week starting on? ANY_DAY")
def _week_from(_: Context, span: Span) -> Span:
    return Span(span.first, span.first + DAY * 6, "week")


@rule("STRETCH", "month of? MONTH IN_YEAR?", "MONTH IN_YEAR?")
def _month(context: Context, month: int, year: int | None) -> Span:
    today = context.today
    span = containing(date(year or today.year + (month < today.month), month, 1), "month")
    return span if year else replace(span, cycle=YEAR)


@rule("STRETCH", "WHICH|COMING MONTH")
def _which_month(context: Context, which: int, month: int) -> Span:
    today = context.today
    years = {0: month < today.month, 1: month <= today.month, -1: -(month >= today.month)}[which]
    return _month(context, month, today.year + years)


@rule("STRETCH", "year YEAR")
@rule("WHOLE_YEAR", "YEAR")
def _year(_: Context, year: int) -> Span:
    return containing(date(year, 1, 1), "year")


@rule("STRETCH", "WHICH|COMING LENGTH")
def _next_days(context: Context, which: int, length: Length) -> Span | None:
    if length.seconds % 86400 or not which:
        return None
    today = context.today
    reach = length.counted_from(today) if which > 0 else (-length).counted_from(today)
    return Span(min(today, today + reach), max(today, today + reach), "days") if reach else None


@rule("PERIOD", "for|in|over|during the <next|last|past> <week|month|year>", "the <past> <day|week|month|year>")
@rule("PERIOD", "for|in|over|during? the? <next|last|past> <fortnight>")
def _rolling(context: Context, which: str, unit: str) -> Span | None:
    """ "Over the next week" starts today, unlike "next week"."""
    length = measure(context, 1, unit)
    return _next_days(context, 1 if which == "next" else -1, length) if length else None


@rule("PERIOD", "for|in|over|during? the <week|month|fortnight> ahead")
def _ahead(context: Context, unit: str) -> Span | None:
    return _rolling(context, "next", unit)


@rule("STRETCH", "NAMED_DAY week")
def _holiday_week(_: Context, span: Span) -> Span:
    return containing(span.first, "week")


@rule("STRETCH", "rest|remainder of PERIOD|WHOLE_YEAR", "later in? PERIOD")
def _rest(context: Context, span: Span) -> Span:
    return replace(span, first=min(max(span.first, context.today), span.last), cycle=None)


@rule("STRETCH", "rest|remainder of my|our PERIOD_UNIT")
def _rest_of_my(context: Context, unit: str) -> Span:
    return _rest(context, containing(context.today, unit))


@rule("STRETCH", "PLACE <week|weekend> of|in PERIOD|WHOLE_YEAR")
def _nth_week(context: Context, place: int, unit: str, span: Span) -> Span | None:
    if unit == "weekend":
        saturday = _nth_weekday(context, place, 5, span)
        return saturday and Span(saturday.first, saturday.first + DAY, unit)
    first = span.first + WEEK * (place - 1) if place > 0 else span.last + DAY + WEEK * place
    return Span(first, min(first + DAY * 6, span.last), unit) if span.first <= first <= span.last else None


@rule("STRETCH", "<early|mid|late> in? PERIOD")
def _third(context: Context, third: str, span: Span) -> Span:
    if third == "mid":
        return _middle(context, span)
    reach = DAY * ((span.last - span.first).days // 3)
    if third == "early":
        return Span(span.first, span.first + reach, "days")
    return Span(span.last - reach - DAY * (span.unit == "week"), span.last, "days")


@rule("DATE", "middle|mid of PERIOD")
def _middle(_: Context, span: Span) -> Span:
    days = {"week": 2, "month": 14}.get(span.unit, (span.last - span.first).days // 2)
    return one_day(span.first + DAY * days)


@rule("DATE", "starting|top of PERIOD|WHOLE_YEAR")
def _start(context: Context, span: Span) -> Span:
    return one_day(span.first + span.cycle if span.cycle and span.first < context.today else span.first)


@rule("DATE", "end of? PERIOD|WHOLE_YEAR", "PERIOD_END")
def _end(context: Context, span: Span) -> Span:
    """The end of a week is its Friday, unless that has passed."""
    friday = on_or_after(span.first, 4)
    return one_day(friday if span.unit == "week" and friday >= context.today else span.last)


@rule("PERIOD_END", "<month|quarter|year> end")
def _period_end(context: Context, unit: str) -> Span:
    return containing(context.today, unit)


@rule("DATE", "PLACE day? of|in? PERIOD")
def nth_day(context: Context, place: int, span: Span) -> Span | None:
    if span.unit == "month" and place > 0:
        if span.cycle == YEAR:
            return month_and_day(context, span.first.month, place)
        first = span.first + span.cycle if span.cycle and place < context.today.day else span.first
        return one_day(exact(first.year, first.month, place))
    return None


@rule("DATE", "PLACE day of|in PERIOD|WHOLE_YEAR", "PLACE of PERIOD")
def _nth_of_any(context: Context, place: int, span: Span) -> Span | None:
    if span.unit == "month" and place > 0:
        return None
    return _pick(context, place, span, set(range(7)))


@rule("DATE", "PLACE business|working|work|week day of|in PERIOD", "PLACE weekday|workday of|in PERIOD")
def _nth_workday(context: Context, place: int, span: Span) -> Span | None:
    return _pick(context, place, span, set(range(5)))


@rule("DATE", "PLACE WEEKDAY of|in? PERIOD|WHOLE_YEAR")
def _nth_weekday(context: Context, place: int, weekday: int, span: Span) -> Span | None:
    if span.unit not in _MONTHS_IN or place > (5 if span.unit == "month" else 53):
        return None
    if found := _pick(context, place, span, {weekday}):
        return found
    raise Impossible(say("no_such_weekday", nth=formatting.ordinal(place), weekday=formatting.WEEKDAYS[weekday]))


@rule("DATE", "ORDINAL_WORD WEEKDAY")
def _nth_weekday_of_the_month(context: Context, place: int, weekday: int) -> Span | None:
    return _nth_weekday(context, place, weekday, _current_period(context, "month"))


def _pick(context: Context, place: int, span: Span, weekdays: set[int]) -> Span | None:
    """Counted within the span, or within its next round if that day has gone."""
    run = (span.first + DAY * n for n in range(min((span.last - span.first).days + 1, 366)))
    days = [day for day in run if day.weekday() in weekdays]
    if not 0 < abs(place) <= len(days):
        return None
    day = days[place - (place > 0)]
    if day < context.today and span.cycle:
        return _pick(context, place, containing(span.first + span.cycle, span.unit), weekdays)
    return one_day(day)
