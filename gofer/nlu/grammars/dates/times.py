"""Times of day and parts of the day."""

from dataclasses import dataclass, replace
from datetime import time
from typing import NamedTuple

from gofer.nlu.grammars import say
from gofer.nlu.grammars.dates.parser import Context, Impossible, alias, meanings, rule
from gofer.nlu.grammars.dates.quantities import Length

END_OF_DAY = time(23, 59)


class Part(NamedTuple):
    """A part of the day, such as the evening, and the time `at` which it stands for."""

    at: time
    starts: time
    ends: time

    @property
    def is_night(self) -> bool:
        return self.ends == END_OF_DAY

    def overlaps(self, other: "Part") -> bool:
        return self.starts < other.ends and other.starts < self.ends


@dataclass(frozen=True)
class Clock:
    """A time as it was said. Unless it is `certain`, it may be in either half of the day."""

    hour: int
    minute: int = 0
    certain: bool = False
    offset: int = 0
    """Minutes to add once the half is known: "ten to one" is on the other side of noon from "one"."""

    def within(self, part: Part | None) -> time:
        hour = self.hour if self.certain else self._likelier_hour(part)
        return time(*divmod((hour * 60 + self.minute + self.offset) % 1440, 60))

    @property
    def readings(self) -> list[time]:
        """The times that it may be: one if it is certain, or else the morning's and then the afternoon's."""
        at = self.within(None)
        return [at] if self.certain else [at.replace(hour=at.hour % 12), at.replace(hour=at.hour % 12 + 12)]

    def _likelier_hour(self, part: Part | None) -> int:
        hour = self.hour % 12
        if part is None:
            return hour + 12 if hour <= 6 else hour
        if part.is_night:
            return hour if hour <= (4 if part.at.hour >= 20 else 0) else hour + 12
        if part.starts.hour < 12 < part.ends.hour:
            return hour if hour >= 9 else hour + 12
        return hour if part.at.hour < 12 else hour + 12


def minutes_until(start: time, end: time) -> int:
    """Minutes from one time to the next occurrence of another, less one, so that equal times are the furthest apart."""
    return (60 * (end.hour - start.hour) + end.minute - start.minute - 1) % 1440


def _part(at: int, starts: int, ends: int) -> Part:
    return Part(time(at), time(starts), time(ends) if ends < 24 else END_OF_DAY)


MORNING, AFTERNOON, EVENING, NIGHT = _part(9, 5, 12), _part(14, 12, 17), _part(19, 17, 24), _part(20, 17, 24)
EDGES = {
    ("early", MORNING): _part(7, 5, 9),
    ("mid", MORNING): _part(10, 9, 11),
    ("late", MORNING): _part(11, 10, 12),
    ("early", AFTERNOON): _part(13, 12, 15),
    ("mid", AFTERNOON): _part(15, 14, 16),
    ("late", AFTERNOON): _part(16, 15, 18),
    ("early", EVENING): _part(18, 17, 20),
    ("late", EVENING): _part(21, 20, 24),
    ("late", NIGHT): _part(22, 21, 24),
    ("early", None): _part(7, 5, 9),
    ("late", None): _part(17, 16, 24),
}
meanings("PARTS", {"mornings": MORNING, "afternoons": AFTERNOON, "evenings": EVENING, "nights": NIGHT})
meanings("PART_OF_DAY", {"morning|forenoon": MORNING, "afternoon": AFTERNOON, "evening|eve": EVENING})
meanings("PART_OF_DAY", {"night time?": NIGHT})
alias("PART", "PART_OF_DAY")
meanings("PART", {
    "first thing": _part(8, 5, 10),
    "before work": _part(8, 5, 9),
    "during the day": _part(12, 8, 18),
    "daytime": _part(12, 8, 18),
    "with? breakfast time?": _part(8, 7, 10),
    "right|straight? after breakfast": _part(9, 8, 11),
    "with|my? lunch time|break|hour?": _part(12, 11, 14),
    "right|straight? after lunch": _part(14, 13, 17),
    "right|straight? after school": _part(16, 15, 19),
    "right|straight? after work": _part(18, 17, 24),
    "with? dinner|supper time?": _part(18, 17, 21),
    "right|straight? after dinner|supper": _part(20, 19, 24),
    "bed time": _part(22, 21, 24),
    "before bed": _part(22, 21, 24),
    "in the am": MORNING,
    "in the pm": _part(14, 12, 24),
})  # fmt: skip
meanings("HALF_OF_DAY", {"am": MORNING, "pm": _part(14, 12, 24)})


@rule("PART", "<early|mid|late> in|at? the? PART")
def _edge(_: Context, edge: str, part: Part) -> Part | None:
    return EDGES.get((edge, part))


# Hour 24 is the midnight that ends the day.
meanings("NAMED_TIME", {
    "12|twelve? oclock? noon": Clock(12, certain=True),
    "12 : 00 pm? noon": Clock(12, certain=True),
    "mid day": Clock(12, certain=True),
    "12|twelve? oclock? midnight": Clock(24, certain=True),
    "12 : 00 am? midnight": Clock(24, certain=True),
    "mid night": Clock(24, certain=True),
    "close|end of the? business|work|working|play day?": Clock(17, certain=True),
})  # fmt: skip
meanings("HALF", {"am|a": 0, "pm|p": 12})
meanings("MINUTES", {"a? quarter": 15, "half": 30})
alias("MINUTES", "NUMBER minute?")
# "Two to four" and "10 to 11" are ranges: only these lead up to an hour.
meanings("MINUTES_TO", {"five": 5, "ten": 10, "a? quarter": 15, "twenty": 20, "twenty five": 25})
alias("MINUTES_TO", "NUMBER minute")
alias("SPOKEN_MINUTE", "oh|o|zero ONES")


@rule("SPOKEN_MINUTE", "SPELLED")
def _spoken_minute(_: Context, minute: int) -> int | None:
    return minute if 10 <= minute < 60 else None


@rule("HOUR", "DIGITS")
def _hour(_: Context, digits: str) -> Clock | None:
    hour = int(digits)
    return Clock(hour, certain=hour > 12 or digits[0] == "0") if len(digits) <= 2 and hour <= 24 else None


@rule("HOUR", "SPELLED")
def _spelled_hour(context: Context, hour: int) -> Clock | None:
    return _hour(context, str(hour))


@rule("FACE", "DIGITS : PAIR", "DIGITS : PAIR : PAIR")
def _face(context: Context, digits: str, minute: int, second: int = 0) -> Clock:
    hour = _hour(context, digits)
    if hour is None or minute > 59 or second > 59 or (hour.hour == 24 and minute):
        raise Impossible(say("no_such_time", time=f"{digits}:{minute:02}"))
    return replace(hour, minute=minute)


@rule("FACE", "HOUR . PAIR", "HOUR SPOKEN_MINUTE")
@rule("LOOSE_FACE", "HOUR PAIR")
def _hour_and_minute(_: Context, hour: Clock, minute: int) -> Clock | None:
    return replace(hour, minute=minute) if minute < 60 and hour.hour < 24 else None


@rule("FACE", "HOUR h PAIR")
def _continental(context: Context, hour: Clock, minute: int) -> Clock | None:
    """Unlike "14h30", "1h30" is a length."""
    return _hour_and_minute(context, hour, minute) if hour.hour > 6 else None


@rule("FACE", "HOUR h")
def _continental_hour(_: Context, hour: Clock) -> Clock | None:
    """Unlike "14h", "12h" and "24h" are lengths."""
    return hour if 12 < hour.hour < 24 else None


@rule("LOOSE_FACE", "DIGITS")
def _run_together(context: Context, digits: str) -> Clock | None:
    is_year = len(digits) == 4 and digits.startswith("20")
    hour = _hour(context, digits[:-2]) if len(digits) in (3, 4) and not is_year else None
    return hour and _hour_and_minute(context, hour, int(digits[-2:]))


@rule("FACE", "MINUTES <past|after|before> HOUR|NAMED_TIME", "MINUTES_TO <to|until> HOUR|NAMED_TIME")
def _around_the_hour(_: Context, minutes: int, side: str, hour: Clock) -> Clock | None:
    if not 0 < minutes < 60:
        return None
    return replace(hour, offset=minutes if side in ("past", "after") else -minutes)


@rule("FACE", "half HOUR")
def _half_past(_: Context, hour: Clock) -> Clock:
    return replace(hour, offset=30)


@rule("EXACT", "FACE|HOUR|LOOSE_FACE oclock|ish? HALF")
def _with_half(_: Context, clock: Clock, half: int) -> Clock:
    if clock.hour > 12 and not half:
        raise Impossible(say("no_such_time", time=f"{clock.hour}:{clock.minute:02} am"))
    return replace(clock, hour=clock.hour % 12 + half, certain=True)


# A TIME is one wherever it stands; a BARE_TIME needs a word such as "at" to make it one.
alias("TIME", "EXACT|NAMED_TIME|FACE ish?", "FACE|HOUR oclock|ish")
alias("BARE_TIME", "HOUR", "LOOSE_FACE hour?")


@rule("TIME", "LENGTH <before|after|past> EXACT|NAMED_TIME", "LENGTH <prior> to EXACT|NAMED_TIME")
def _beside_a_time(_: Context, length: Length, side: str, clock: Clock) -> Clock | None:
    minutes = length.seconds // 60 * (1 if side in ("after", "past") else -1)
    stays_in_the_day = 0 <= clock.hour * 60 + clock.minute + minutes < 1440 and not (length.days or length.months)
    return replace(clock, offset=clock.offset + minutes) if minutes and stays_in_the_day else None
