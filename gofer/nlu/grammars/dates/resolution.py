"""Collects the parts of a date phrase in a `PartialDate`, and resolves that to one `When` or an error."""

from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from gofer.dates import recurrence
from gofer.dates.formatting import spell_date, spell_time
from gofer.dates.rule import Rule
from gofer.dates.when import EARLY_OR_LATE, When
from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates import days, periods
from gofer.nlu.grammars.dates.days import Span, one_day
from gofer.nlu.grammars.dates.parser import Context, Impossible
from gofer.nlu.grammars.dates.periods import DAY
from gofer.nlu.grammars.dates.quantities import Length
from gofer.nlu.grammars.dates.repetition import WORKDAYS, every_year_on, on_weekdays
from gofer.nlu.grammars.dates.times import EDGES, END_OF_DAY, Clock, Part, minutes_until


class Mismatch(Exception):
    """The pieces do not belong together; another way of cutting up the phrase may do."""


@dataclass(frozen=True)
class PartialDate:
    day: Span | None = None
    period: Span | None = None
    weekdays: tuple[int, ...] | None = None
    monthday: int | None = None
    from_now: Length | None = None
    last_day: Span | None = None
    clock: Clock | None = None
    end_clock: Clock | None = None
    part: Part | None = None
    zone: tzinfo | None = None
    length: Length | None = None
    shift: Length | None = None
    repeat: Rule | None = None
    except_on: tuple[int, ...] | None = None
    count: int | None = None
    all_day: bool | None = None
    by: bool | None = None
    onwards: bool | None = None
    opens: bool | None = None
    """The day is where a series starts, not part of its pattern."""
    since: bool | None = None
    """The day is the first of all that follow, unless a time comes after it: "starting Monday at 5"."""
    throughout: bool | None = None
    also_from_now: bool | None = None
    """ "An hour later" is a shift, and also an hour from now."""
    bare_number: bool | None = None
    habitual: bool | None = None
    """A plural such as "mornings" repeats, even with no "every"."""
    of_no_day: bool | None = None
    """ "Morning and evening" repeats, unless it is said of some day."""
    of_one_day: bool | None = None
    """The two hours were said together, so beside several days they hold on each."""
    edge: str | None = None
    """ "Early" or "late", parted from its part of the day: "early Saturday morning"."""
    needs_start: bool | None = None
    """ "To Friday" ends a range only after something has begun one."""

    @property
    def is_filler(self) -> bool:
        return replace(self, by=None, opens=None, since=None, throughout=None) == PartialDate()

    def plus(self, piece: "PartialDate") -> "PartialDate | None":
        """Combines two parts, or returns None if they conflict."""
        if piece.needs_start and not (self.day or self.period or self.weekdays or self.monthday or self.from_now):
            return None
        if piece.clock and self.clock and self.last_day:
            piece = replace(piece, clock=None, end_clock=piece.clock)
        if piece.clock and self.since:
            return replace(self, since=None).plus(piece)
        if piece.repeat and self.repeat:
            if not (repeat := _finer(self.repeat, piece.repeat) or _finer(piece.repeat, self.repeat)):
                return None
            return replace(self, repeat=repeat).plus(replace(piece, repeat=None))
        if piece.part and self.part and piece.part.overlaps(self.part):
            narrower = piece.part if piece.part.starts > self.part.starts or piece.part.ends < self.part.ends else None
            return replace(self, part=narrower or self.part).plus(replace(piece, part=None))
        if piece.day and self.day and (piece.day.first, piece.day.last) == (self.day.first, self.day.last):
            piece = replace(piece, day=None)  # "today, 13 January"
        added: dict[str, Any] = {f.name: value for f in fields(self) if (value := getattr(piece, f.name)) is not None}
        if any(getattr(self, name) not in (None, value) for name, value in added.items()):
            return None
        return replace(self, **added)


def _finer(broad: Rule, fine: Rule) -> Rule | None:
    """ "Weekly" and "every Monday" are one rule, said twice."""
    if broad == fine or (broad == Rule("DAILY") and fine.frequency == "WEEKLY" and fine.weekdays):
        return fine
    if broad.step and not broad.weekdays and fine.frequency == "WEEKLY" and fine.interval == 1 and fine.weekdays:
        return replace(broad, weekdays=fine.weekdays)
    if broad.frequency == fine.frequency and not broad.names_days and 1 in (broad.interval, fine.interval):
        return replace(fine, interval=max(broad.interval, fine.interval))
    return None


def _with_days(said: PartialDate, context: Context) -> When:
    span = _in_view(_start_of(said, context), context)
    when = When(by=bool(said.by), all_day=bool(said.all_day))
    if said.last_day and not span:
        span, when = said.last_day, when.but(by=True)
    elif said.last_day and span:
        span = _between(span, said.last_day)
    elif span and span.first < context.today <= span.last and span.unit != "days":
        span = replace(span, first=context.today)
    if span is None:
        return when
    last = None if span.unit == "day" else span.last
    throughout = bool(last and (said.throughout or said.last_day) and not when.by)
    return when.but(date=span.first, end_date=last, throughout=throughout, onwards=bool(said.since and not throughout))


def _in_view(span: Span | None, context: Context) -> Span | None:
    if not (span and span.unit == "day" and span.cycle in (days.WEEK, days.MONTH)):
        return span
    weekly = span.cycle == days.WEEK
    for first, last in context.in_view:
        run = (first + DAY * n for n in range((last - first).days + 1))
        alike = [day for day in run if (day.weekday() == span.first.weekday() if weekly else day.day == span.first.day)]
        if len(alike) == 1 and (alike[0] > context.today or first == last == context.today):
            return one_day(alike[0], span.cycle)
    return span


def _start_of(said: PartialDate, context: Context) -> Span | None:
    if said.weekdays and len(said.weekdays) > 1:
        raise Impossible(say("several_days"))
    weekday = said.weekdays[0] if said.weekdays else None
    span = said.day
    if said.from_now:
        if span or said.period or said.monthday:
            raise Mismatch
        return _from_now(said, weekday, context)
    if said.monthday and span:
        if span.first.day != said.monthday:
            raise Mismatch
    elif said.monthday:
        if said.period and said.period.unit == "month":
            span = periods.nth_day(context, said.monthday, said.period)
        else:
            span = days.coming_monthday(context, said.monthday, weekday)
        if span is None:
            raise Mismatch
    if span:
        if said.period and said.period.unit == "year" and span.cycle == days.YEAR:
            span = one_day(days.exact(said.period.first.year, span.first.month, span.first.day))
        if said.period and not said.period.first <= span.first <= said.period.last:
            raise Mismatch
        return span if weekday is None else days.agreeing(context, span, weekday)
    if weekday is None:
        return said.period
    if not said.period:
        return days.coming_weekday(context, weekday)
    day = days.on_or_after(said.period.first - DAY * (said.period.unit == "weekend"), weekday)  # it may take in Friday
    if said.period.cycle and said.period.unit == "week":
        return days.coming_weekday(context, weekday)
    if day > said.period.last or (said.period.last - said.period.first).days > 7:
        raise Mismatch
    return one_day(day)


def _from_now(said: PartialDate, weekday: int | None, context: Context) -> Span:
    length = said.from_now
    assert length
    day = length.after(context.after(timedelta(seconds=length.seconds)).date())
    if weekday is None:
        return one_day(day)
    if length.unit in ("week", "fortnight"):
        return one_day(days.on_or_after(days.monday_of(day), weekday))
    if length.months:
        return one_day(days.on_or_after(day, weekday))
    return days.agreeing(context, one_day(day), weekday)


def _between(start: Span, end: Span) -> Span:
    first, last = start.first, end.last
    if last < first and start.cycle == days.YEAR and 0 <= (last - (first - days.YEAR)).days < 183:  # already begun
        first -= days.YEAR
    elif last < first and end.cycle and (last + end.cycle - first).days < 183:
        last += end.cycle
    if last < first:
        raise Impossible(say("ends_first", start=spell_date(first), end=spell_date(last)))
    return Span(first, last, "days")


def _with_times(when: When, said: PartialDate, context: Context) -> When:
    part, clock = said.part, said.clock
    if said.from_now and (said.from_now.seconds or said.from_now.unit == "second"):
        if not clock:
            moment = context.after(timedelta(seconds=said.from_now.seconds))
            when = when.but(time=moment.time().replace(microsecond=0), fold=bool(moment.fold))
        elif said.from_now.seconds:
            raise Mismatch
    if clock and said.end_clock:
        start, end = _hours(clock, said.end_clock, part, same_day=said.of_one_day or not said.last_day)
        if end <= start and not said.last_day and when.date and not when.end_date:
            when = when.but(end_date=when.date + DAY)
        return when.but(time=start, end_time=end)
    if said.end_clock:
        end = END_OF_DAY if said.end_clock.hour == 24 else said.end_clock.within(part)
        return when.but(end_time=end, by=not when.time, bare_end=not (said.end_clock.certain or part))
    if clock:
        return _with_clock(when, clock, said, context)
    if part:
        return when.but(time=_still_ahead(part, when, context), part_starts=part.starts, part_ends=part.ends)
    return when


def _still_ahead(part: Part, when: When, context: Context) -> time:
    """ "This morning", said at ten, is the next half hour and not nine o'clock."""
    now = context.now
    if when.date != context.today or when.end_date or context.looking_back or not part.at <= now.time() < part.ends:
        return part.at
    soon = now.replace(second=0, microsecond=0) + timedelta(minutes=30 - now.minute % 30)
    return soon.time() if soon.date() == now.date() else END_OF_DAY


def _with_clock(when: When, clock: Clock, said: PartialDate, context: Context) -> When:
    at, now, part = clock.within(said.part), context.now.time(), said.part
    if clock.hour == 24 and not clock.offset and (when.date or said.by):
        at = END_OF_DAY  # "Friday at midnight" is still Friday to the person who says it
    elif part and part.is_night and at.hour < 5:
        if when.date and (when.date != context.today or at <= now):
            when = when.but(date=when.date + DAY)
    elif part and clock.certain and not part.starts.hour - 5 <= at.hour <= part.ends.hour + 3:
        raise Mismatch
    if not clock.certain and not part and 7 <= at.hour <= 11 and not said.zone:
        evening = at.replace(hour=at.hour + 12)
        is_today = (when.date, when.end_date) == (context.today, None) or (context.looking_back and not when.date)
        if is_today and at <= now < evening and not said.repeat:
            at = evening
        else:
            when = when.but(or_evening=True)
    elif not (clock.certain or part or said.zone) and at.hour in EARLY_OR_LATE:
        when = when.but(or_morning=True)
    if said.onwards:
        when = when.but(part_starts=at, part_ends=END_OF_DAY)
    return when.but(time=at)


def _hours(start: Clock, end: Clock, part: Part | None, *, same_day: bool) -> tuple[time, time]:
    """An hour without "am" or "pm" takes whichever makes the stretch shorter."""

    def options(clock: Clock) -> list[time]:
        at = clock.within(part)
        return [at] if clock.certain else [at, at.replace(hour=(at.hour + 12) % 24)]

    if not same_day:
        return start.within(part), end.within(part)
    starts = options(start) if end.certain else options(start)[:1]
    first, last = min(((one, other) for one in starts for other in options(end)), key=lambda pair: minutes_until(*pair))
    most_hours = 16 if end.certain else 12 if first.hour > 18 else 8
    overnight = first.hour >= 12 > last.hour and minutes_until(first, last) < most_hours * 60
    if last <= first and not overnight and end.hour != 24:
        raise Impossible(say("ends_first", start=spell_time(first), end=spell_time(last)))
    return first, last


def _in_home_zone(when: When, said: PartialDate, context: Context) -> When:
    if not said.zone:
        return when
    if not (said.clock or said.end_clock):
        raise Mismatch
    there = context.now.astimezone(said.zone)
    day = when.date or there.date()
    if when.recurrence and when.time and (first := recurrence.first(when.recurrence, when.time, there, when.date)):
        day, name = first[0], getattr(said.zone, "key", None)
        when = when.but(zone=None if name == str(context.now.tzinfo) else name)

    def converted(day: date, at: time) -> datetime:
        return datetime.combine(day, at, said.zone).astimezone(context.now.tzinfo)

    if when.end_time:
        end = converted(when.end_date or day, when.end_time)
        when = when.but(end_time=end.time(), end_date=when.end_date and end.date())
    if when.time:
        start = converted(day, when.time)
        if when.recurrence:
            if not (rule := recurrence.shifted(when.recurrence, (start.date() - day).days)):
                raise Mismatch
            when = when.but(recurrence=rule)
        when = when.but(time=start.time(), date=when.date and start.date(), fold=bool(start.fold))
    return when


def resolve(said: PartialDate, context: Context) -> When:
    if said.length and not said.length.counted_from(context.today):
        raise Mismatch
    if said.of_no_day and (said.day or said.weekdays or said.monthday) and not said.opens:
        raise Mismatch
    if said.edge:
        if (said.edge, said.part) not in EDGES or (said.clock and not said.part):
            raise Mismatch
        said = replace(said, part=EDGES[said.edge, said.part])
    is_daily = said.of_one_day and ((said.day and said.last_day) or (said.period and said.throughout))
    if not said.repeat and (_implies_repeating(said) or (is_daily and not context.looking_back)):
        said = replace(said, repeat=Rule("DAILY"))
    if not said.repeat and len(said.weekdays or ()) > 1:
        said = _on_each_day(said, context)
    if said.bare_number and (said.repeat or len(said.weekdays or ()) > 1 or (said.period and not said.weekdays)):
        raise Mismatch  # "two weekends" counts something
    if said.repeat:
        return _in_home_zone(_repeating(said, said.repeat, context), said, context)
    if said.count or said.except_on:
        raise Mismatch
    when = _with_times(_with_days(said, context), said, context)
    if said.length:
        when = when.but(duration=said.length.counted_from(when.date or context.today))
    if said.shift:
        when = _with_shift(when, said, context)
    if not when.model_dump(exclude_defaults=True, exclude={"by"}):
        raise Mismatch
    return _in_home_zone(when, said, context)


def _implies_repeating(said: PartialDate) -> bool:
    """Whether it repeats without an "every": "Tuesday nights", "Monday to Friday at 9", "at 6 for ten days"."""
    has_a_day = said.day or said.weekdays or said.monthday or said.period or said.from_now
    if said.clock and said.length and said.length.days > 1 and not has_a_day:
        return True
    if said.period and said.period.unit == "days" and len(said.weekdays or ()) > 1:
        return True
    return bool(said.habitual or (said.weekdays == WORKDAYS and said.clock and not said.opens))


def _on_each_day(said: PartialDate, context: Context) -> PartialDate:
    """Makes "Monday and Tuesday" a range. With an hour, or with days between, it occurs once on each day."""
    weekdays = said.weekdays or ()
    first = _start_of(replace(said, weekdays=weekdays[:1]), context)
    assert first, "a weekday is always some day"
    each = sorted(days.on_or_after(first.first, weekday) for weekday in weekdays)
    rest = replace(said, weekdays=None, period=None)
    if (each[-1] - each[0]).days < len(each) and not (said.clock or said.part):
        return replace(rest, day=one_day(each[0]), last_day=one_day(each[-1]))
    if context.looking_back or said.day or said.last_day or said.by:
        raise Impossible(say("several_days"))
    if (each[-1] - each[0]).days >= len(each) and not (said.period or said.from_now):  # from the first still ahead
        each = sorted((_in_view(days.coming_weekday(context, day), context) or first).first for day in weekdays)
        is_ahead = said.clock and said.clock.within(said.part) > context.now.time()
        if is_ahead and context.today.weekday() in weekdays and all(one <= context.today for one, _ in context.in_view):
            each[0] = context.today
    rule = on_weekdays(Rule("WEEKLY"), weekdays)
    return replace(rest, day=one_day(each[0]), opens=True, repeat=rule, count=len(each))


def _with_shift(when: When, said: PartialDate, context: Context) -> When:
    length = said.shift
    assert length
    if when.date or (when.time and length.seconds):
        raise Mismatch
    shift = length.counted_from(context.today)
    when = when.but(shift=shift, shift_months=0 if length.days or length.seconds else length.months)
    if not said.also_from_now:
        return when
    later = _with_times(_with_days(from_now := replace(said, from_now=length), context), from_now, context)
    return when.but(date=later.date, time=later.time, fold=later.fold)


def _repeating(said: PartialDate, rule: Rule, context: Context) -> When:
    if said.shift:
        raise Mismatch
    rule, said = _with_pattern(rule, said)
    span = _start_of(said, context)
    start = span.first if span and (span.unit == "day" or span.first > context.today) else None
    when = _with_times(When(date=start, all_day=bool(said.all_day)), said, context)
    if said.part and not said.clock and said.day and rule.times():  # "at 7am and 7pm, starting tonight"
        when = when.but(time=next((at for at in rule.times() if at >= said.part.starts), when.time))
    is_open = when.or_evening and not (rule.step or rule.hours)
    when = when.but(end_date=None, by=False, or_evening=is_open, bare_end=False, onwards=bool(start and said.since))
    if said.last_day:
        rule = replace(rule, until=_between(span, said.last_day).last if span else said.last_day.last)
    elif span and span.unit != "day" and not said.opens:
        rule = replace(rule, until=span.last)
    if said.count:
        rule = replace(rule, count=said.count)
    if not (first := recurrence.first(str(rule), when.time, context.now, when.date)):
        raise Impossible(say("never_repeats"))
    if rule.step and when.end_time:
        if rule.weekdays or rule.until or when.time:
            raise Mismatch  # a rule without BYHOUR cannot stop each evening and start again each morning
        begins = datetime.combine(first[0], first[1] or time())
        rule = replace(rule, count=(datetime.combine(first[0], when.end_time) - begins) // rule.step + 1)
        when = when.but(end_time=None)
    if length := said.length:
        reach = length.counted_from(first[0])
        if rule.step and length.seconds:
            rule = replace(rule, count=max(1, reach // rule.step))
        elif length.seconds:
            when = when.but(duration=reach)
        else:
            rule = replace(rule, until=first[0] + reach - DAY)
    return when.but(recurrence=str(Rule.parse(str(rule))))


def _with_pattern(rule: Rule, said: PartialDate) -> tuple[Rule, PartialDate]:
    """Merges "on Monday" into "weekly", and "on the 5th" into "monthly"."""
    if said.weekdays and not rule.names_days and not said.opens and not said.day and not said.monthday:
        if rule.frequency in ("MONTHLY", "YEARLY") or (rule.frequency == "DAILY" and rule.interval > 1):
            raise Mismatch
        rule, said = on_weekdays(rule, said.weekdays), replace(said, weekdays=None)
    if said.monthday and rule.frequency == "MONTHLY" and not rule.names_days and said.monthday <= 31:
        rule, said = rule.on_monthday(said.monthday), replace(said, monthday=None)
    if said.day and said.day.cycle == days.YEAR:
        rule = every_year_on(None, said.day) if rule == Rule("YEARLY") else rule
        if (rule.frequency, rule.months, rule.monthday) == ("YEARLY", (2,), 29):
            said = replace(said, day=None)  # it starts on the 28th, rather than wait for a leap year
    if said.end_clock and said.clock and said.last_day and said.last_day.cycle == days.WEEK and len(rule.weekdays) == 1:
        # In "Saturday 6pm to Sunday 6am", the second day ends each occurrence and not the series.
        start, end = _hours(said.clock, said.end_clock, said.part, same_day=False)
        if end <= start and said.last_day.first.weekday() == (rule.weekdays[0].number + 1) % 7:
            said = replace(said, last_day=None)
    if said.except_on:
        if rule != Rule("DAILY") and not (rule.frequency == "WEEKLY" and rule.weekdays):
            raise Mismatch
        usual = [day.number for day in rule.weekdays] or range(7)
        if not (kept := tuple(number for number in usual if number not in said.except_on)):
            raise Impossible(say("never_repeats"))
        rule = on_weekdays(rule, kept)
    return rule, said
