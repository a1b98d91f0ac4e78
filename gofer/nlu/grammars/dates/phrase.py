"""Parses a whole date phrase. It fails unless every word is accounted for."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, timedelta
from functools import cache, lru_cache
from heapq import heappop, heappush
from itertools import islice
from typing import Any

from dateutil.relativedelta import relativedelta

from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dates.when import Present, Unreadable, When
from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates import anchored, vocabulary  # noqa: F401  (importing them adds their rules)
from gofer.nlu.grammars.dates.days import WEEK, Span, month_and_day, one_day
from gofer.nlu.grammars.dates.parser import Context, Impossible, Parser, alias, is_grammatical, literals, meanings, rule
from gofer.nlu.grammars.dates.quantities import Length, measure
from gofer.nlu.grammars.dates.repetition import Clocks, daily_at
from gofer.nlu.grammars.dates.resolution import Mismatch, PartialDate, resolve
from gofer.nlu.grammars.dates.times import NIGHT, Clock, Part
from gofer.nlu.grammars.dates.vocabulary import PLURAL_WEEKDAYS, WEEKDAYS, tokenise
from gofer.nlu.grammars.numbers import SMALL_NUMBERS


def _sets(field: str, *patterns: str, **also: Any) -> None:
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


@rule("PIECE", "from|between ANY_TIME TO ANY_TIME", "between ANY_TIME <and> ANY_TIME")
@rule("PIECE", "between the hour of ANY_TIME <and> ANY_TIME")
def _hours(_: Context, start: Clock, joint: str, end: Clock) -> PartialDate:
    return PartialDate(clock=start, end_clock=end)


@rule("PIECE", "TIME TO ANY_TIME", "BARE_TIME TO TIME")
def _marked_hours(context: Context, start: Clock, joint: str, end: Clock) -> PartialDate:
    return _hours(context, start, joint, end)


_sets("clock", "at|around|for? TIME", "at|around|to|from|for|of BARE_TIME")


@rule("PIECE", "BARE_TIME TO BARE_TIME")
def _bare_hours(context: Context, start: Clock, joint: str, end: Clock) -> PartialDate | None:
    """With nothing else to go by, "2-4" is a stretch that someone would book, but "4-22" and "7-6" are dates."""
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


@rule("PIECE", "LISTED for LENGTH")
def _course(context: Context, clocks: Clocks, length: Length) -> PartialDate | None:
    """ "8am and 8pm for ten days" is on each of them."""
    repeat = daily_at(context, clocks)
    return PartialDate(repeat=repeat, length=length) if repeat and (length.days > 1 or length.months) else None


@rule("PIECE", "LISTED for? the next|coming LENGTH")
def _course_from_now(context: Context, clocks: Clocks, length: Length) -> PartialDate | None:
    return _course(context, clocks, length)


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
    """ "The 3rd and 4th of November" is one stretch."""
    eve = second.first - timedelta(days=1)
    is_running = eve.day == first if isinstance(first, int) else eve == first.first and first.cycle != WEEK
    return PartialDate(day=one_day(eve), last_day=second) if is_running else None


@rule("PIECE", "DAY and WEEKDAY")
def _and_the_next_day(context: Context, first: Span, weekday: int) -> PartialDate | None:
    """ "Next Saturday and Sunday" is one stretch too."""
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


@rule("PIECE", "the? next|coming LENGTH")
def _next_hours(context: Context, length: Length) -> PartialDate | None:
    if length.days or length.months or not 0 < length.seconds < 86400:
        return None
    return _between_moments(context.now, context.after(timedelta(seconds=length.seconds)))


@rule("PIECE", "the next hour")
def _next_hour(context: Context) -> PartialDate | None:
    return _next_hours(context, Length(seconds=3600))


@rule("PIECE", "the? last|past|previous LENGTH")
def _last_hours(context: Context, length: Length) -> PartialDate | None:
    if length.days or length.months or not 0 < length.seconds < 86400:
        return None
    return _between_moments(context.after(timedelta(seconds=-length.seconds)), context.now)


@rule("PIECE", "the? last|past hour")
def _last_hour(context: Context) -> PartialDate | None:
    return _last_hours(context, Length(seconds=3600))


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


_LEAP_YEAR = date(2400, 1, 1)
_LONGEST = 300
_MOST_WORDS = 40
_MOST_STEPS = 1000


def read(phrase: str, present: Present, *, looking_back: bool = False) -> When:
    """Parses a phrase. With `looking_back`, for look-ups, today's weekday means today."""
    when = _read(phrase, present, present.now.tzinfo, looking_back)
    if not isinstance(when, When):
        raise Unreadable(phrase, when)
    return when


def read_around_stray_words(phrase: str, present: Present, *, looking_back: bool = False) -> When:
    """As `read`, and passes over a word or two between a day and an hour: "on the 12th, leaving at 8"."""
    try:
        return read(phrase, present, looking_back=looking_back)
    except Unreadable as error:
        words = words_of(phrase[:_LONGEST])
        stray = [place for place, word in enumerate(words) if word.isalpha() and not is_grammatical(word)]
        if error.reason or not stray or stray[-1] - stray[0] > 1:
            raise
        parts = [" ".join(words[: stray[0]]), " ".join(words[stray[-1] + 1 :])]
        one, other = (_read(part, present, present.now.tzinfo, looking_back) for part in parts)
        if not (isinstance(one, When) and isinstance(other, When)) or bool(one.time) == bool(other.time):
            raise
        with suppress(Unreadable):
            return read(" ".join(parts), present, looking_back=looking_back)
        raise


@lru_cache(maxsize=256)
def _read(phrase: str, present: Present, _zone: object, looking_back: bool) -> When | str | None:
    """Returns the value, or the reason for failure. It is cached, since one turn reads a phrase several times.

    The zone is in the key because equal moments may be in different zones.
    """
    if not (words := words_to_parse(phrase)):
        return None
    context = Context(present.now, present.day_first, present.country, present.anchor, present.in_view, looking_back)
    parser = Parser(words, context)
    reason = None
    for said in _readings(parser):
        if said.bare_number and (reason or parser.objections):
            continue  # the number of an impossible date is not to be rescued as an hour
        try:
            return resolve(said, context)
        except Impossible as objection:
            reason = reason or str(objection)
        except (Mismatch, OverflowError, ValueError):
            continue
    if not reason and parser.objections:
        _, _, reason = max(parser.objections, key=lambda objection: objection[1] - objection[0])
    return reason


def words_of(phrase: str) -> list[str]:
    return list(_tokens(phrase))


def words_to_parse(phrase: str) -> list[str]:
    """Empty for a phrase that is too long to be a date, on which the parser would be slow or recurse too deeply."""
    words = words_of(phrase) if len(phrase) <= _LONGEST else []
    return words if len(words) <= _MOST_WORDS else []


@lru_cache(maxsize=64)
def _tokens(phrase: str) -> tuple[str, ...]:
    return tuple(tokenise(phrase, _known_words()))


@cache
def _known_words() -> frozenset[str]:
    return frozenset({*literals(), *WEEKDAYS, *PLURAL_WEEKDAYS})


def _readings(parser: Parser) -> Iterator[PartialDate]:
    """Each way to cut the words into pieces that agree: fewest pieces first, then longest first."""
    queue: list[tuple[int, tuple[int, ...], int, PartialDate]] = [(0, (), 0, PartialDate())]
    seen: set[tuple[int, PartialDate]] = set()
    while queue and len(seen) < _MOST_STEPS:
        cost, choices, position, said = heappop(queue)
        if (position, said) in seen:
            continue
        seen.add((position, said))
        if position == len(parser.words):
            yield said
        for choice, (end, piece) in enumerate(parser.matches("PIECE", position)):
            if not _needs_unknown_anchor(parser.words, position, end) and (more := said.plus(piece)) is not None:
                heappush(queue, (cost + (not piece.is_filler), (*choices, choice), end, more))


def _needs_unknown_anchor(words: Sequence[str], start: int, end: int) -> bool:
    """A word that ties the date to something we cannot see: "the night before", "the morning of"."""
    is_counted = start and (words[start - 1].isdigit() or words[start - 1] in SMALL_NUMBERS)
    if is_counted and words[start] == "day" and end - start > 1 and words[start + 1] in ("before", "after"):
        return True  # "2 days before" is not "2 o'clock, the day before"
    if end - start > 1 and words[end - 1] in ("before", "after") and end < len(words):  # "Friday after 3"
        return words[end][0].isdigit() or words[end] in (*SMALL_NUMBERS, "noon", "midnight")
    if words[start] == "in" and end == start + 1 == len(words) - 1:  # "in five" has no unit, and is no hour
        return words[end] in SMALL_NUMBERS or (words[end].isdigit() and len(words[end]) < 4)
    if end - start > 1 or words[start] not in ("before", "of"):
        return False
    return end == len(words) or (start > 0 and list(words[start : end + 2]) == ["of", "every", "month"])


def read_rule(text: str, now: datetime | None = None) -> str:
    """Valid RRULE text from an RRULE or a phrase, or a ValueError. `now` places an end such as "until June"."""
    try:
        rule = text if "=" in text else read(text, Present(now) if now else Present.anywhere()).recurrence
    except Unreadable:
        rule = None
    if rule is None:
        raise ValueError(recurrence.say("not_a_rule", text=text[:80]))
    return recurrence.normalise(rule, text)


def read_length(text: str, present: Present) -> timedelta | None:
    try:
        return read(f"for {text.replace('-', ' ')}", present).duration
    except Unreadable:
        return None


def is_bare_hour(text: str, present: Present) -> bool:
    """Whether the phrase has an hour and leaves open which half of the day it is in: "at 6", but not "at 6pm"."""
    readings = _readings(Parser(words_to_parse(text), Context(present.now, present.day_first, present.country)))
    return any(said.clock and not (said.clock.certain or said.part) for said in islice(readings, 1))


def read_yearly(text: str, present: Present, held: str | None = None) -> str | None:
    """A birthday or an anniversary as MM-DD, or as YYYY-MM-DD if a past year was said. None if it is no one day.

    "The 24th" is in the month of `held`, the date that it corrects.
    """

    def day_seen(ago: relativedelta) -> date | None:
        try:
            when = read(text, replace(present, now=present.now - ago))
        except Unreadable:
            return None
        if when.recurrence and not when.date:
            rule = Rule.parse(when.recurrence)
            return next(rule.days(_LEAP_YEAR, _LEAP_YEAR), None) if rule.months else None
        return None if when.end_date else when.date

    if not (day := day_seen(relativedelta())):
        return None
    # What was said stays the same when the phrase is read at another time.
    if day <= present.today and day == day_seen(relativedelta(years=4)):
        return day.isoformat()
    earlier = day_seen(relativedelta(months=5))
    if held and earlier and earlier.day == day.day and earlier.month != day.month:
        return f"{held[:-2]}{day.day:02}"
    return f"{day:%m-%d}"
