"""`When`, the parsed value of a date phrase, and `Present`, the clock and conventions that it is read against."""

import datetime as dt
from dataclasses import dataclass

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, ConfigDict

from gofer.catalogue import Catalogue
from gofer.dates import recurrence as series
from gofer.errors import GoferError

say = Catalogue(__file__)

EARLY_OR_LATE = range(16, 19)
"""The hours of the afternoon that, said bare, may be those of the early morning."""


@dataclass(frozen=True)
class Present:
    """The user's clock and conventions. `now` is aware, and in the user's zone."""

    now: dt.datetime
    day_first: bool = False
    country: str | None = None
    anchor: dt.date | None = None
    """The day that the conversation last spoke of, from which "that evening" and "the day after" count."""
    in_view: tuple[tuple[dt.date, dt.date], ...] = ()
    """Stretches of days. A bare "Thursday" or "the 27th" is in the first that has exactly one such day."""

    @classmethod
    def anywhere(cls) -> "Present":
        """For checking a value that does not depend on the user."""
        return cls(dt.datetime.now(dt.UTC))

    @property
    def today(self) -> dt.date:
        return self.now.date()

    def after(self, length: dt.timedelta) -> dt.datetime:
        """The moment after an elapsed time, which differs from wall-clock time when the clocks change."""
        return (self.now.astimezone(dt.UTC) + length).astimezone(self.now.tzinfo)


def instant(day: dt.date, at: dt.time, zone: dt.tzinfo | None, fold: bool = False) -> dt.datetime:
    """In UTC. A time that the clocks skip is as long after the change, and one that they repeat is the first of the
    two, or with `fold` the second."""
    wall = dt.datetime.combine(day, at, zone)
    return max(wall.replace(fold=which).astimezone(dt.UTC) for which in range(1 + fold))


def nearer_half(at: dt.time, other: dt.time) -> dt.time:
    """That hour in the morning or after noon, whichever is nearer to another time. The morning wins a tie."""
    halves = (at.replace(hour=at.hour % 12), at.replace(hour=at.hour % 12 + 12))
    return min(halves, key=lambda half: abs(60 * (half.hour - other.hour) + half.minute - other.minute))


class Unreadable(GoferError):
    """The phrase is no date, or names one that cannot be."""

    def __init__(self, phrase: str, reason: str | None = None) -> None:
        shown = " ".join(phrase.split())
        super().__init__(reason or say("unreadable", phrase=shown if len(shown) <= 80 else f"{shown[:77]}..."))
        self.phrase = phrase
        self.reason = reason


class When(BaseModel):
    """Only what the phrase said. `end_date` is inclusive."""

    model_config = ConfigDict(frozen=True)

    date: dt.date | None = None
    time: dt.time | None = None
    end_date: dt.date | None = None
    end_time: dt.time | None = None
    part_starts: dt.time | None = None
    part_ends: dt.time | None = None
    """With `part_starts`, the stretch of the day that a look-up covers: "afternoon", "after 5pm"."""
    duration: dt.timedelta | None = None
    shift: dt.timedelta | None = None
    all_day: bool = False
    recurrence: str | None = None
    by: bool = False
    """It was given as a deadline, with "by", "before" or "until"."""
    or_evening: bool = False
    """`time` is a bare hour from 7 to 11, given as the morning's, that could as well be the evening's."""
    or_morning: bool = False
    """`time` is a bare hour from 4 to 6, given as the afternoon's, that could be the early morning's."""
    shift_months: int = 0
    """`shift` was said in whole months, whose length depends on where they start."""
    fold: bool = False
    """`time` is in the hour that the clocks repeat, and is the second of the two."""
    bare_end: bool = False
    """`end_time` was given alone and without "am" or "pm", so it may be twelve hours off."""
    throughout: bool = False
    """All of the days are meant ("Monday to Friday", "all next week"), and not some day among them."""
    onwards: bool = False
    """`date` is the first of all the days that follow: "after March 1", "from Monday on"."""
    any_month: bool = False
    """`date` was given as a bare day of the month in a change, so its month follows from the date that it replaces."""
    besides: bool = False
    """The days of `recurrence` are in addition to those that a series has: "also on Fridays"."""
    zone: str | None = None
    """The zone whose clock a repetition follows, if that is not the user's. The other fields are still the user's."""

    def due(self, present: Present) -> tuple[dt.date | None, dt.time | None]:
        """When a new task falls due."""
        if self.recurrence:
            return series.first(self.recurrence, self.time, present.now, self.date) or (None, None)
        at = self.time or self.end_time
        if self.date and self.end_date:
            if self.by:
                return self.end_date, at
            if self.date <= present.today < self.end_date:  # "this week" leaves until its end
                return self._next(at, present) if at else (self.end_date, None)
            return self.date, at
        if self.date:
            return self.date, at
        if at or self.all_day:
            return self._next(at, present)
        length = self.shift or self.duration
        if not length or length < dt.timedelta():  # "an hour before" counts from something that we were not told
            return None, None
        if not length.seconds:
            return present.today + length, None
        moment = present.after(length)
        return moment.date(), moment.time().replace(microsecond=0)

    def due_fold(self, present: Present) -> bool:
        """Whether `due` is the second of two moments at which the clock shows that time."""
        (day, at), length = self.due(present), self.shift or self.duration
        if not day or at is None:
            return False
        if length and not (self.date or self.time or self.end_time or self.recurrence):
            return bool(present.after(length).fold)
        zone = present.now.tzinfo
        return self.fold or instant(day, at, zone) <= present.now < instant(day, at, zone, fold=True)

    def shifted(self, start: dt.datetime) -> dt.datetime:
        """`start` moved by the shift: by whole days on the wall clock, and otherwise by elapsed time."""
        if self.shift and self.shift.seconds and start.tzinfo:
            return Present(start).after(self.shift)
        return start + (relativedelta(months=self.shift_months) or self.shift or dt.timedelta())

    def near(self, other: dt.time | None, *, stays: bool = False) -> "When":
        """Takes a bare hour in its less usual half of the day if another time is close, or with `stays` less close."""
        if not (self.time and other):
            return self
        if self.or_morning and -1 <= other.hour + 12 - self.time.hour <= (self.time.hour - 15 if stays else 1):
            return self.but(time=self.time.replace(hour=self.time.hour - 12), or_morning=False)
        reach = 3 if self.date or self.time.hour > 8 else 6  # what was at four moves to ten in the morning
        if not (self.or_evening and other.hour >= min(self.time.hour + 12 - reach, 18 if stays else 24)):
            return self
        end = self.end_time
        later = end.replace(hour=end.hour + 12) if end and end.hour < 12 else end
        return self.but(time=self.time.replace(hour=self.time.hour + 12), end_time=later, or_evening=False)

    def ending(self, start: dt.datetime) -> dt.datetime:
        """The end, for something that begins at `start`. It is before the start if no sensible end fits the words."""
        at = start.time() if self.end_time is None else self.end_time
        end = dt.datetime.combine(self.end_date or start.date(), at, start.tzinfo)
        if self.end_date:
            return end
        if at == dt.time(23, 59):  # midnight, as the grammar gives it
            return end + dt.timedelta(minutes=1)
        half = dt.timedelta(hours=12)
        ends = [end - half, end, end + half] if self.bare_end else [end, end + 2 * half]
        return next((one for one in ends if start < one <= start + half), end)

    def but(self, **changes: object) -> "When":
        return self.model_copy(update=changes)

    def _next(self, at: dt.time | None, present: Present) -> tuple[dt.date, dt.time | None]:
        clock = present.now.time()
        if at is None or at > clock:
            return present.today, at
        if self.or_evening and (evening := at.replace(hour=at.hour + 12)) > clock:
            return present.today, evening
        return present.today + dt.timedelta(days=1), at
