"""Grammar rules for the pieces that a date phrase is cut into. Each piece gives a `PartialDate`."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from gofer.dates.rule import Rule
from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates import anchored  # noqa: F401  (importing it adds its rules)
from gofer.nlu.grammars.dates.days import WEEK, Span, month_and_day, one_day
from gofer.nlu.grammars.dates.parser import Context, Impossible, alias, meanings, rule
from gofer.nlu.grammars.dates.quantities import AN_HOUR, Length, measure
from gofer.nlu.grammars.dates.repetition import Clocks, daily_at
from gofer.nlu.grammars.dates.resolution import PartialDate
from gofer.nlu.grammars.dates.times import NIGHT, Clock, Part


def _sets(field: str, *patterns: str, **also: Any) -> None:
    """Declares patterns whose one value goes into that field."""
    rule("PIECE", *patterns)(lambda _, value: PartialDate(**{field: value}, **also))


def _today(context: Context, ahead: int = 0) -> Span:
    return one_day(context.today + timedelta(days=ahead))


alias("TO", "<to|until|through|->", "up <to|until>")
alias("ANY_TIME", "TIME|BARE_TIME")
meanings("END_OF", {"the? end of": Clock(23, 59, certain=True)})

meanings("PIECE", {"the next|following day": PartialDate(shift=Length(days=1), also_from_now=True)})
_sets("repeat", "REPEAT")
_sets("except_on", "except|excluding|but not? on|for? WEEKDAYS")
_sets("count", "for? NUMBER times|occurrences|sessions")
_sets("from_now", "in|after around? LENGTH time?", "in? LENGTH from now|today", "LENGTH hence|out")


@rule("PIECE", "in NUMBER")
def _in_minutes(_: Context, minutes: int) -> PartialDate | None:
    """ "In 20" is minutes. "In 2" could as well be hours or days."""
    return PartialDate(from_now=Length(seconds=60 * minutes, unit="minute")) if minutes in range(5, 91, 5) else None


_sets("day", "on? DAY", "on|in DOUBTFUL_DATE")
_sets("period", "the? whole|entire|full of? the? STRETCH", throughout=True)
_sets("period", "PERIOD", "in|during WHOLE_YEAR")
_sets("monthday", "the? ORDINAL", "the|on SHORT")
_sets("part", "PART", "my PART_OF_DAY")
_sets("part", "PARTS", habitual=True)
_sets("edge", "<early|late>", "<early|late> in the day")
_sets("zone", "ZONE")
_sets("from_now", "within|inside the|of? next? LENGTH", "in less than LENGTH", by=True)


@rule("PIECE", "within the <hour|fortnight>")
def _within_one(context: Context, unit: str) -> PartialDate:
    return PartialDate(from_now=measure(context, 1, unit), by=True)


@rule("PIECE", "WEEKDAY", "on a WEEKDAY")
def _weekday(_: Context, number: int) -> PartialDate:
    return PartialDate(weekdays=(number,))


_sets("weekdays", "WEEKDAYS")


@rule("PIECE", "TIME TO ANY_TIME", "BARE_TIME TO TIME")
@rule("PIECE", "from|between ANY_TIME TO ANY_TIME", "between ANY_TIME <and> ANY_TIME")
@rule("PIECE", "between the hour of ANY_TIME <and> ANY_TIME")
def _hours(_: Context, start: Clock, joint: str, end: Clock) -> PartialDate:
    is_overnight = start.certain and end.certain and end.hour < start.hour
    return PartialDate(clock=start, end_clock=end, of_one_day=not is_overnight)


rule("PIECE", "at BARE_TIME REPEAT")(lambda _, clock, repeat: PartialDate(clock=clock, repeat=repeat))  # no count
_sets("clock", "at|around|for? TIME", "at|around|to|from|for|of BARE_TIME")


@rule("PIECE", "BARE_TIME TO BARE_TIME")
def _bare_hours(context: Context, start: Clock, joint: str, end: Clock) -> PartialDate | None:
    """Takes "2-4" for hours, and leaves "4-22" and "7-6" to be read as dates."""
    likely = start.certain == end.certain and 0 < (end.hour - start.hour) % 12 <= 9
    return _hours(context, start, joint, end) if likely or joint != "-" else None


@rule("PIECE", "at YEAR hour?")
def _military(_: Context, digits: int) -> PartialDate | None:
    hour, minute = divmod(digits, 100)
    return PartialDate(clock=Clock(hour, minute, certain=True)) if minute < 60 else None


_sets("clock", "by|before ANY_TIME", "no|not later than ANY_TIME", by=True)
_sets("clock", "after|past ANY_TIME", "ANY_TIME or later", "ANY_TIME onwards|onward", onwards=True)
_sets("end_clock", "and? until|through|ending|ends|end at|around|by? ANY_TIME", "and? up|going to|until ANY_TIME")


@rule("PIECE", "TO ANY_DAY|PERIOD|WHOLE_YEAR", "<ending|ends|stopping> on|in? ANY_DAY|PERIOD")
def _up_to(_: Context, joint: str, span: Span) -> PartialDate:
    if joint in ("to", "-"):
        return PartialDate(last_day=span, needs_start=True)
    return PartialDate(
        last_day=one_day(span.first, span.cycle) if joint == "until" and span.unit in ("month", "year") else span
    )


@rule("PIECE", "between ANY_DAY and ANY_DAY", "between PERIOD and PERIOD")
def _between(_: Context, first: Span, last: Span) -> PartialDate:
    return PartialDate(day=one_day(first.first, first.cycle), last_day=last)


@rule("PIECE", "between? MONTH DAY_NUMBER TO DAY_NUMBER IN_YEAR?", "between MONTH DAY_NUMBER <and> DAY_NUMBER IN_YEAR?")
def _days_of_a_month(context: Context, month: int, first: int, _: str, last: int, year: int | None) -> PartialDate:
    return PartialDate(
        day=month_and_day(context, month, first, year), last_day=month_and_day(context, month, last, year)
    )


@rule("PIECE", "DAY_NUMBER TO DAY_NUMBER of? MONTH IN_YEAR?", "between DAY_NUMBER <and> DAY_NUMBER of? MONTH IN_YEAR?")
def _days_then_month(context: Context, first: int, joint: str, last: int, month: int, year: int | None) -> PartialDate:
    return _days_of_a_month(context, month, first, joint, last, year)


@rule("PIECE", "between now and ANY_DAY|PERIOD")
def _from_now_until(context: Context, last: Span) -> PartialDate:
    return _between(context, _today(context), one_day(last.first) if last.unit == "month" else last)


@rule("PIECE", "before PERIOD")
def _before_period(context: Context, span: Span) -> PartialDate | None:
    return PartialDate(day=one_day(span.first - timedelta(days=1)), by=True) if span.first > context.today else None


@rule("PIECE", "after ANY_DAY|PERIOD")
def _after_day(_: Context, span: Span) -> PartialDate:
    return PartialDate(day=one_day(span.last + timedelta(days=1)), since=True)


@rule("PIECE", "from ANY_DAY|PERIOD on|forward")
def _from_then_on(_: Context, span: Span) -> PartialDate:
    return PartialDate(day=one_day(span.first, span.cycle), opens=True, since=True)


@rule("PIECE", "coming up", "upcoming", "in the near? future")
def _from_today_on(context: Context) -> PartialDate:
    return PartialDate(day=_today(context), since=True)


@rule("PIECE", "END_OF DAY|ANY_DAY", "END_OF the? day")
def _end_of_day(_: Context, clock: Clock, span: Span | None = None) -> PartialDate:
    return PartialDate(day=span, clock=clock)


@rule("PIECE", "later? tonight", "overnight")
def _tonight(context: Context) -> PartialDate:
    return PartialDate(day=_today(context), part=NIGHT)


@rule("PIECE", "later? WHICH PART|HALF_OF_DAY")
def _this_part(context: Context, which: int, part: Part) -> PartialDate:
    return PartialDate(day=_today(context, which), part=part)


@rule("PIECE", "ANY_DAY HALF_OF_DAY")
def _half_of_a_day(_: Context, span: Span, part: Part) -> PartialDate:
    return PartialDate(day=span, part=part)


@rule("PIECE", "the night before ANY_DAY", "the eve of ANY_DAY")
def _night_before(_: Context, span: Span) -> PartialDate:
    return PartialDate(day=one_day(span.first - timedelta(days=1)), part=NIGHT)


@rule(
    "PIECE", "later|earlier on? today", "the? rest|remainder of today", "the? rest|remainder of the day", "for the day"
)
def _within_today(context: Context) -> PartialDate:
    return PartialDate(day=_today(context))


@rule("PIECE", "once? EVERY PART")
def _every_part(_: Context, times: int, part: Part) -> PartialDate:
    return PartialDate(repeat=Rule("DAILY", times), part=part)


@rule("PIECE", "and then? CADENCE", "then CADENCE", "and? then? CADENCE after that?", "and? then? CADENCE thereafter")
def _and_so_on(_: Context, cadence: Rule) -> PartialDate:
    return PartialDate(repeat=cadence, opens=True)


@rule("PIECE", "CADENCE on? CALENDAR_DATE")
def _monthly_from(_: Context, cadence: Rule, span: Span) -> PartialDate | None:
    """The month of "quarterly on 10 March" is where it starts, and not all that it lasts."""
    return PartialDate(repeat=cadence, day=span) if cadence.frequency == "MONTHLY" else None


@rule("PIECE", "LISTED for LENGTH", "LISTED for? the next|coming LENGTH")
def _course(context: Context, clocks: Clocks, length: Length) -> PartialDate | None:
    """Reads "8am and 8pm for ten days" as a daily repetition."""
    repeat = daily_at(context, clocks)
    return PartialDate(repeat=repeat, length=length) if repeat and (length.days > 1 or length.months) else None


@rule("PIECE", "at? TIME for the next|coming LENGTH")
def _daily_course(context: Context, clock: Clock, length: Length) -> PartialDate | None:
    is_in_days = (length.days > 1 or length.months) and not context.looking_back
    return PartialDate(repeat=Rule("DAILY"), clock=clock, length=length) if is_in_days else None


@rule("PIECE", "in? the? PART and in|at? the? PART")
def _both_ends_of_the_day(_: Context, first: Part, second: Part) -> PartialDate | None:
    is_apart = first.ends < second.starts
    return PartialDate(repeat=Rule("DAILY").at_times([first.at, second.at]), of_no_day=True) if is_apart else None


@rule("PIECE", "at? ANY_TIME in|at the? PART and at? ANY_TIME in|at the? PART")
def _hours_at_both_ends(context: Context, one: Clock, first: Part, other: Clock, second: Part) -> PartialDate | None:
    return _both_ends_of_the_day(
        context, first._replace(at=one.within(first)), second._replace(at=other.within(second))
    )


@rule("PIECE", "at? ANY_TIME in|at|every? the? PART and in|at? the? PART")
def _one_hour_at_both_ends(context: Context, clock: Clock, first: Part, second: Part) -> PartialDate | None:
    return _hours_at_both_ends(context, clock, first, clock, second)


@rule("PIECE", "in|every? the? PART and in|at? the? PART at? ANY_TIME and? ANY_TIME?")
def _both_ends_then_hours(context: Context, first: Part, second: Part, *clocks: Clock) -> PartialDate | None:
    return _hours_at_both_ends(context, clocks[0], first, clocks[1] or clocks[0], second)


@rule("PIECE", "LENGTH ago")
def _ago(_: Context, length: Length) -> PartialDate:
    return PartialDate(from_now=-length)


@rule("PIECE", "by? LENGTH later")
def _later(_: Context, length: Length) -> PartialDate:
    return PartialDate(shift=length, also_from_now=True)


_sets(
    "shift",
    "by|back|forward|ahead|out|add|plus|+ by? LENGTH",
    "LENGTH back|forward|after|afterwards|late",
    "later by LENGTH",
)


@rule("PIECE", "by? LENGTH earlier|early|sooner|before|prior|beforehand", "up|earlier by? LENGTH")
@rule("PIECE", "LENGTH in advance", "LENGTH ahead", "LENGTH ahead of time", "bring|pull forward by? LENGTH")
def _earlier(_: Context, length: Length) -> PartialDate:
    return PartialDate(shift=-length)


_sets("length", "for? LENGTH long?", "and? lasting|lasts for? LENGTH", "LENGTH in length|duration", "another LENGTH")


@rule("PIECE", "ANY_TIME and|or at? TIME", "at ANY_TIME and|or at? ANY_TIME", "twice a|per? day|daily")
def _several_times(*_: object) -> None:
    raise Impossible(say("several_times"))


@rule("PIECE", "ANY_DAY and? on? ANY_DAY", "ORDINAL and CALENDAR_DATE")
def _two_days_running(context: Context, first: Span | int, second: Span) -> PartialDate | None:
    """Reads "the 3rd and 4th of November" as one range."""
    eve = second.first - timedelta(days=1)
    is_running = eve.day == first if isinstance(first, int) else eve == first.first and first.cycle != WEEK
    return PartialDate(day=one_day(eve), last_day=second) if is_running else None


@rule("PIECE", "DAY and WEEKDAY")
def _and_the_next_day(context: Context, first: Span, weekday: int) -> PartialDate | None:
    """Reads "next Saturday and Sunday" as one range."""
    second = first.first + timedelta(days=1)
    return PartialDate(day=first, last_day=one_day(second)) if second.weekday() == weekday else None


@rule("PIECE", "DAY and|or on? ANY_DAY", "WEEKDAY or on? WEEKDAY")
def _several_days(*_: object) -> None:
    raise Impossible(say("several_days"))


@rule("PIECE", "BARE_TIME")
def _number_alone(_: Context, clock: Clock) -> PartialDate | None:
    return PartialDate(clock=clock, bare_number=True) if not clock.minute or clock.hour < 10 else None


@rule("PIECE", "ANY_DAY|REPEAT DIGITS")
def _day_and_digits(_: Context, days: Span | Rule, digits: str) -> PartialDate | None:
    """After a day, "1730" is an hour. "1930" and "2030" could be years."""
    hour, minute = divmod(int(digits), 100)
    if len(digits) != 4 or hour not in (*range(19), 22, 23) or minute > 59:
        return None
    clock = Clock(hour, minute, certain=True)
    return PartialDate(day=days, clock=clock) if isinstance(days, Span) else PartialDate(repeat=days, clock=clock)


_sets("day", "DOUBTFUL_DATE")
meanings("PIECE", {
    "right? now": PartialDate(from_now=Length(unit="second")),
    "asap|immediately": PartialDate(from_now=Length(unit="second")),
    "right away": PartialDate(from_now=Length(unit="second")),
    "as soon as possible": PartialDate(from_now=Length(unit="second")),
    "nightly": PartialDate(repeat=Rule("DAILY"), part=NIGHT),
    "all day long?": PartialDate(all_day=True),
    "whole|entire|full day": PartialDate(all_day=True),
    "by|before": PartialDate(by=True),
    "no|not later than": PartialDate(by=True),
    "prior to": PartialDate(by=True),
    "on or before": PartialDate(by=True),
    "at the? latest": PartialDate(by=True),
    "from now on": PartialDate(),
    "same time|hour?": PartialDate(),
    "until late|close|closing": PartialDate(),
    "any|some time|day": PartialDate(),
    "at least": PartialDate(),
    "starting with?": PartialDate(opens=True, since=True),
    "with? the? first|next one|dose|reminder is|due?": PartialDate(opens=True),
    "the? first time is?": PartialDate(opens=True),
    "onwards|onward": PartialDate(opens=True, since=True),
    "as of|from": PartialDate(since=True),
    "all of?": PartialDate(throughout=True),
    "throughout": PartialDate(throughout=True),
    "from": PartialDate(opens=True),
    "on|at|for|to|in|of|the|due|around|during|over|-": PartialDate(),
    "sharp|exactly|sometime|anytime|repeating|recurring|repeat|only|just|like|itself": PartialDate(),
})  # fmt: skip


@rule("PIECE", "the? next|coming LENGTH", "the next hour")
def _next_hours(context: Context, length: Length = AN_HOUR) -> PartialDate | None:
    if length.days or length.months or not 0 < length.seconds < 86400:
        return None
    return _between_moments(context.now, context.after(timedelta(seconds=length.seconds)))


@rule("PIECE", "the? last|past|previous LENGTH", "the? last|past hour")
def _last_hours(context: Context, length: Length = AN_HOUR) -> PartialDate | None:
    if length.days or length.months or not 0 < length.seconds < 86400:
        return None
    return _between_moments(context.after(timedelta(seconds=-length.seconds)), context.now)


def _between_moments(start: datetime, end: datetime) -> PartialDate:
    clock, end_clock = (Clock(moment.hour, moment.minute, certain=True) for moment in (start, end))
    last_day = one_day(end.date()) if end.date() > start.date() else None
    return PartialDate(day=one_day(start.date()), clock=clock, last_day=last_day, end_clock=end_clock)


@rule("PIECE", "since ANY_DAY|PERIOD")
def _since(context: Context, span: Span) -> PartialDate | None:
    first = span.first - span.cycle if span.cycle and span.first > context.today else span.first
    return PartialDate(period=Span(first, context.today, "days")) if first <= context.today else None


@rule("PIECE", "since the? starting of PERIOD", "so far PERIOD", "PERIOD so far", "PERIOD to date")
def _so_far(context: Context, span: Span) -> PartialDate | None:
    return _since(context, span) if span.last >= context.today else None


@rule("PIECE", "since ANY_TIME|PART")
def _since_the_hour(context: Context, since: Clock | Part) -> PartialDate:
    """From the last time that the clock showed it."""
    at = since.starts if isinstance(since, Part) else since.within(None)
    round_ = timedelta(hours=12 if isinstance(since, Clock) and not since.certain else 24)
    now = context.now.replace(tzinfo=None)
    return _between_moments(now - (now - datetime.combine(context.today, at)) % round_, now)


@rule("PIECE", "at|until? the? top of the hour", "at|until? <quarter|half> past")
def _in_the_hour(context: Context, mark: str = "top") -> PartialDate:
    minute = {"top": 0, "quarter": 15, "half": 30}[mark]
    return PartialDate(from_now=Length(seconds=60 * ((minute - context.now.minute - 1) % 60 + 1), unit="minute"))


@rule("PIECE", "this time")
def _this_time(context: Context) -> PartialDate:
    return PartialDate(clock=Clock(context.now.hour, context.now.minute, certain=True))


@rule("PIECE", "this time WHICH UNIT")
def _this_time_next(context: Context, which: int, unit: str) -> PartialDate | None:
    length = measure(context, which, unit)
    return replace(_this_time(context), from_now=length) if length else None
