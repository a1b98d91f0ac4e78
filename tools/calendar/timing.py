"""An event's start and end, and how a phrase such as "on Friday" or "an hour later" changes them."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any

from dateutil.relativedelta import relativedelta
from pydantic import AfterValidator, BeforeValidator, Field

from gofer.dates import recurrence
from gofer.errors import ToolError
from gofer.fields import YEARS, in_range
from gofer.nlu.grammars.dates import Present, When
from gofer.schemas import Event
from tools.calendar.occurrences import elapsed, later, utc
from tools.calendar.replies import say

DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)
ONWARDS = timedelta(days=60)
"""How far "after March 1" looks."""
CLOSE_BY = timedelta(days=5)
MAX_RANGE = timedelta(days=3660)


def _day_or_moment(value: Any) -> Any:
    """Parses ISO text as a date or a datetime. Pydantic alone would read midnight as a date."""
    if not isinstance(value, str):
        return value
    try:
        return date.fromisoformat(value) if len(value) <= len("2000-01-01") else datetime.fromisoformat(value)
    except ValueError:
        raise ValueError(f"{value[:40]!r} is not a date or a time that exists, such as 2027-03-31T16:30") from None


Moment = Annotated[datetime | date, BeforeValidator(_day_or_moment), AfterValidator(in_range)]
"""A time with no zone is in the user's. A date is that whole day, as an end too."""
Length = Annotated[timedelta, Field(gt=timedelta(0), le=timedelta(days=366))]
Extension = Annotated[
    timedelta,
    Field(ge=timedelta(days=-366), le=timedelta(days=366), description="added to its length; may be negative"),
]


@dataclass(frozen=True, eq=False)
class Timing:
    start: datetime
    end: datetime
    all_day: bool = False

    @classmethod
    def of(cls, event: Event, zone: tzinfo | None) -> "Timing":
        return cls(event.start.astimezone(zone), event.end.astimezone(zone), event.all_day)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Timing) and self._instants == other._instants

    def __hash__(self) -> int:
        return hash(self._instants)

    @property
    def _instants(self) -> tuple[datetime, datetime, bool]:
        return utc(self.start), utc(self.end), self.all_day

    @property
    def length(self) -> timedelta:
        return self.end - self.start if self.all_day else elapsed(self.start, self.end)

    def bounds(self, like: date | None = None) -> tuple[date, date]:
        """As DTSTART and DTEND, in the zone that `like` has, if it has one."""
        if self.all_day:
            return self.start.date(), self.end.date()
        if isinstance(like, datetime) and not like.tzinfo:
            return self.start.replace(tzinfo=None), self.end.replace(tzinfo=None)
        zone = like.tzinfo if isinstance(like, datetime) else self.start.tzinfo
        return self.start.astimezone(zone), self.end.astimezone(zone)


def lasting(start: datetime, length: timedelta) -> Timing:
    return Timing(start, later(start, length))


def local(moment: date, zone: tzinfo | None) -> datetime:
    if not isinstance(moment, datetime):
        return datetime.combine(moment, time(), zone)
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def closing(end: date, zone: tzinfo | None) -> datetime:
    """As an end, a date includes that day."""
    return local(end if isinstance(end, datetime) else end + DAY, zone)


def span(start: date, end: date, zone: tzinfo | None) -> tuple[datetime, datetime]:
    """Validates a range to read, and returns it as datetimes in the zone."""
    if not (isinstance(start, date) and isinstance(end, date)):
        raise ToolError(say("not_moments"))
    if not all(YEARS[0] - 1 <= moment.year <= YEARS[-1] + 1 for moment in (start, end)):  # a zone's day may overlap
        raise ToolError(say("too_far_to_look"))
    first, last = local(start, zone), closing(end, zone)
    if utc(last) < utc(first):
        raise ToolError(say("ends_before_start"))
    if last - first > MAX_RANGE:
        raise ToolError(say("too_long_a_stretch"))
    return first, last


def retimed(old: Timing, when: When, usual: timedelta) -> Timing:
    """Moving the day keeps the time, and moving the event keeps its length."""
    zone, when = old.start.tzinfo, when.near(old.start.time())
    if when.shift and when.time and not when.shift.seconds:  # "the next day at 3"
        when = when.but(date=when.shifted(old.start).date())
    elif when.shift:
        start = when.shifted(old.start)
        whole_days = old.all_day and start.time() == time()
        return Timing(start, start + old.length, True) if whole_days else lasting(start, old.length)
    if when.part_starts and when.part_ends and when.part_starts <= old.start.time() < when.part_ends and when.date:
        when = when.but(time=None)  # what is in the afternoon keeps its time on "Monday afternoon"
    day = when.date or old.start.date()
    if when.all_day or (old.all_day and not when.time and not when.end_time):
        days = old.length if old.all_day else DAY
        if when.duration and when.duration >= DAY:
            days = when.duration
        return Timing(local(day, zone), local(when.end_date + DAY if when.end_date else day + days, zone), True)
    start = datetime.combine(day, when.time.replace(fold=when.fold) if when.time else old.start.time(), zone)
    if when.end_time:
        return Timing(start, when.ending(start))
    if when.onwards and not (when.date or when.duration or old.all_day) and start < old.end:  # "from 1:30"
        return Timing(start, old.end)
    return lasting(start, when.duration or (usual if old.all_day else old.length))


def in_its_month(when: When, old: Timing, today: date) -> When:
    """Puts "the 10th" in the month of the date that it replaces, unless that is too early or the next is close by."""
    if not (when.any_month and (said := when.date or when.end_date)):
        return when
    held = old.start.date()
    earliest = max(held, today) if when.by or not when.date else today  # an end comes after the start
    months = (held + relativedelta(months=ahead, day=said.day) for ahead in (0, 1, -1, 2))
    days = [day for day in months if day.day == said.day and day >= earliest]
    day = next((day for day in days if abs(day - held) <= CLOSE_BY), days[0] if days else said)
    return when.but(date=when.date and day, end_date=when.end_date and when.end_date + (day - said))


def as_seen_from(there: Present, when: When, here: Present) -> When:
    """A repetition in another zone, with that zone's days and hours. Any other phrase is taken as it stands."""
    day, at = when.due(here)
    if not (when.zone and when.recurrence and day and at is not None):
        return when
    start = datetime.combine(day, at, here.now.tzinfo).astimezone(there.now.tzinfo)
    end = when.end_time and datetime.combine(day, when.end_time, here.now.tzinfo).astimezone(there.now.tzinfo).time()
    rule = recurrence.shifted(when.recurrence, (start.date() - day).days)
    return when.but(date=start.date(), time=start.time(), end_time=end, recurrence=rule, fold=False)


def ended(old: Timing, until: When) -> Timing:
    """With a new end and the same start."""
    if old.all_day and not until.end_time:
        return Timing(old.start, closing(until.end_date or old.start.date(), old.start.tzinfo), True)
    return Timing(old.start, until.but(end_time=until.end_time or old.end.time()).ending(old.start))


def lengthened(old: Timing, by: timedelta) -> Timing:
    if old.all_day and not by.seconds:
        return Timing(old.start, old.end + by, True)
    return Timing(old.start, later(old.end, by))


def time_range(when: When, present: Present) -> tuple[date, date]:
    """The range meant by a phrase such as "tomorrow", "Friday afternoon", "at 3" or "by Friday"."""
    first = present.today if when.by or not when.date else when.date
    last = when.end_date or when.date or first
    if when.onwards and not when.time:
        last = first + ONWARDS
    elif when.duration and when.duration >= DAY and not when.end_date:
        last = first + when.duration
    opens, closes = when.part_starts or when.time, when.part_ends or when.end_time
    if when.by and when.time:
        return when.date if when.date and not when.end_date else first, datetime.combine(last, when.time)
    if when.part_starts or when.part_ends:
        return datetime.combine(first, when.part_starts or time()), datetime.combine(last, closes) if closes else last
    if not opens:
        return first, datetime.combine(last, closes) if closes else last
    return datetime.combine(first, opens), datetime.combine(last, closes or opens)
