"""Numbers, ordinals, years and lengths of time."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from gofer.nlu.grammars.dates.parser import Context, alias, meanings, rule, terminal
from gofer.nlu.grammars.dates.vocabulary import UNITS
from gofer.nlu.grammars.numbers import ORDINALS, SMALL_NUMBERS, TENS

_SECONDS = {"second": 1, "minute": 60, "hour": 3600}
_DAYS = {"day": 1, "week": 7, "fortnight": 14}
_MONTHS = {"month": 1, "quarter": 3, "year": 12, "decade": 120}


@dataclass(frozen=True)
class Length:
    """Months, days and seconds are kept apart: none is a fixed number of the next."""

    months: int = 0
    days: int = 0
    seconds: int = 0
    workdays: int = 0
    unit: str = "day"

    def __neg__(self) -> "Length":
        return Length(-self.months, -self.days, -self.seconds, -self.workdays, self.unit)

    def after(self, day: date) -> date:
        day += relativedelta(months=self.months, days=self.days)
        step = timedelta(days=1 if self.workdays > 0 else -1)
        for _ in range(abs(self.workdays)):
            day += step
            while day.weekday() > 4:
                day += step
        return day

    def counted_from(self, day: date) -> timedelta:
        return self.after(day) - day + timedelta(seconds=self.seconds)


AN_HOUR = Length(seconds=3600)


def _digits(pattern: str, symbol: str) -> None:
    terminal(symbol, lambda word: int(found[1]) if (found := re.fullmatch(pattern, word)) else None)


_digits(r"([0-9]{1,4})", "INTEGER")
_digits(r"([0-9]{1,2})", "SHORT")
_digits(r"([0-9]{2})", "PAIR")
_digits(r"((?:19|20|21)[0-9]{2})", "YEAR")
_digits(r"'([0-9]{2})", "CLIPPED_YEAR")
_digits(r"([0-9]{1,2})th", "ORDINAL")
terminal("DIGITS", lambda word: word if re.fullmatch(r"[0-9]{1,8}", word) else None)
terminal("SPELLED", (SMALL_NUMBERS | TENS).get)
terminal("TENS", TENS.get)
terminal("ONES", {word: number for word, number in SMALL_NUMBERS.items() if 0 < number < 10}.get)
terminal("ORDINAL_WORD", ORDINALS.get)
terminal("UNIT", lambda word: word if word in UNITS else None)
alias("ORDINAL", "ORDINAL_WORD")
alias("NUMBER", "INTEGER|SPELLED")


@rule("SPELLED", "TENS ONES")
@rule("ORDINAL", "TENS ORDINAL_WORD")
def _compound(_: Context, tens: int, ones: int) -> int | None:
    return tens + ones if ones < 10 else None


@rule("NUMBER", "a? ONES? hundred and? SPELLED?")
def _hundreds(_: Context, hundreds: int | None, rest: int | None) -> int:
    return 100 * (hundreds or 1) + (rest or 0)


@rule("YEAR", "two thousand and? SPELLED?")
def _year_in_thousands(_: Context, rest: int | None) -> int:
    return 2000 + (rest or 0)


@rule("YEAR", "<nineteen|twenty> SPELLED")
def _year_in_halves(_: Context, century: str, rest: int) -> int | None:
    return (1900 if century == "nineteen" else 2000) + rest if rest >= 10 else None


@rule("YEAR", "CLIPPED_YEAR")
def full_year(context: Context, year: int) -> int:
    """Two digits name the year that is at most fifty ahead."""
    if year >= 100:
        return year
    return 2000 + year if 2000 + year <= context.today.year + 50 else 1900 + year


alias("AMOUNT", "NUMBER")
meanings("AMOUNT", {"a|another": 1, "a? couple of?": 2, "a? few": 3, "a? dozen": 12})
meanings("FRACTION", {"a|one? half": 0.5, "a|one? quarter": 0.25, "three|3 quarter": 0.75})
meanings("FRACTION", {"1 / 2": 0.5, "½": 0.5, "1 / 4": 0.25, "3 / 4": 0.75})
alias("AMOUNT", "FRACTION of? a?")
alias("ANY_UNIT", "UNIT")
meanings("ANY_UNIT", {"s": "second", "h": "hour", "m": "minute", "d": "day", "w": "week", "nights|night": "day"})


@rule("AMOUNT", "INTEGER . DIGITS")
def _decimal(_: Context, whole: int, decimals: str) -> float:
    return float(f"{whole}.{decimals}")


@rule("AMOUNT", "NUMBER and? FRACTION")
def _mixed(_: Context, whole: int, fraction: float) -> float:
    return whole + fraction


@rule("MEASURE", "AMOUNT more|extra|additional|full|whole|calendar? UNIT")
def measure(_: Context, amount: float, unit: str) -> Length | None:
    if unit in _SECONDS:
        return Length(seconds=round(amount * _SECONDS[unit]), unit=unit)
    if unit in _DAYS:
        days, rest = divmod(amount * _DAYS[unit], 1)
        return Length(days=int(days), seconds=round(rest * 86400) if unit == "day" else 0, unit=unit)
    months, rest = divmod(amount * _MONTHS[unit], 1)
    return Length(months=int(months), days=round(rest * 30), unit=unit)


rule("MEASURE", "NUMBER ANY_UNIT")(measure)


@rule("MEASURE", "AMOUNT UNIT and FRACTION")
def _and_a_half(context: Context, amount: float, unit: str, fraction: float) -> Length | None:
    return measure(context, amount + fraction, unit)


@rule("MEASURE", "UNIT and FRACTION")
def _one_and_a_half(context: Context, unit: str, fraction: float) -> Length | None:
    return measure(context, 1 + fraction, unit)


@rule("MEASURE", "AMOUNT business|working|work|week day", "AMOUNT weekday|weekdays|workday|workdays")
def _workdays(_: Context, amount: float) -> Length | None:
    return Length(workdays=int(amount)) if amount == int(amount) and 0 < amount <= 100 else None


@rule("MEASURE", "SHORT h|hour PAIR")
def _hours_and_minutes(_: Context, hours: int, minutes: int) -> Length | None:
    return Length(seconds=hours * 3600 + minutes * 60, unit="minute") if minutes < 60 else None


alias("LENGTH", "MEASURE")


@rule("LENGTH", "MEASURE and? LENGTH")
def _sum(_: Context, one: Length, other: Length) -> Length | None:
    if UNITS.index(one.unit) <= UNITS.index(other.unit):  # "4 days a week" is no sum
        return None
    months, days, seconds = one.months + other.months, one.days + other.days, one.seconds + other.seconds
    return Length(months, days, seconds, one.workdays + other.workdays, other.unit)
