"""Contacts' birthdays as days of the calendar. They are read from the contacts, and are no stored events."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel

from gofer import matching
from gofer.actions.tool import Context
from gofer.dates.formatting import spell
from gofer.schemas import Event, Person
from gofer.store.tasks import stems_of
from tools.calendar import replies as events
from tools.calendar.selector import texts_naming
from tools.calendar.timing import DAY
from tools.people.search import say

MOST = 25
WORD = "birthday"


class Birthday(BaseModel):
    name: str
    day: date
    """In a year without a 29 February, that birthday is on the 28th."""
    age: int | None = None
    """Reached on that day."""
    person: Person | None = None
    event: Event | None = None
    """Set if it comes from the calendar. The name is then a title, as it is for a task."""


def birthdays_between(start: datetime, end: datetime, context: Context, beside: Sequence[Event] = ()) -> list[Birthday]:
    """Each contact's first birthday in the range, unless one of the events `beside` says the same."""
    first, last = start.date(), max(start, end - timedelta(seconds=1)).date()
    days = {f"{first + DAY * n:%m-%d}" for n in range(min((last - first).days, 366) + 1)}
    people = context.records.people.born_on(days | ({"02-29"} if "02-28" in days else set()))
    found = [one for person in people if (one := next_birthday(person, first)).day <= last]
    marked = [event for event in beside if event.all_day and is_titled_so(event.title)]
    return sorted((one for one in found if not _is_among(one, marked, people)), key=lambda one: one.day)


def next_birthday(person: Person, since: date) -> Birthday:
    assert person.birthday
    *year, month, day = map(int, person.birthday.split("-"))
    days = (since + relativedelta(years=ahead, month=month, day=day) for ahead in (0, 1))
    falls = next(one for one in days if one >= since)
    age = falls.year - year[0] if year and falls.year > year[0] else None
    return Birthday(name=_called(person), day=falls, age=age, person=person.model_copy(update={"calendar_url": None}))


def birthday_lines(found: Sequence[Birthday], now: datetime, on: date | None = None) -> list[str]:
    """`on` is a day that the reply has already named."""
    lines = []
    for one in found[:MOST]:
        what = say("birthday_of", name=one.name) if one.person else one.name
        what += say("turning", age=one.age) if one.age else ""
        when = events.when(one.event, now) if one.event and not one.event.all_day else spell(one.day, None, now.date())
        lines.append(f"• {what}" if one.day == on and not one.event else f"• {what} — {when}")
    return lines + ([say("more_birthdays", count=len(found) - MOST)] if len(found) > MOST else [])


def is_titled_so(title: str) -> bool:
    return matching.stem(WORD) in stems_of(title)


def _is_among(birthday: Birthday, marked: Sequence[Event], people: Sequence[Person]) -> bool:
    assert birthday.person
    titles = [event.title for event in marked if event.start.date() == birthday.day]
    return bool(titles and texts_naming(birthday.person.name, titles, people))


def _called(person: Person) -> str:
    is_relation = person.name.casefold() == (person.relation or "").casefold()
    return say("your", relation=person.name) if is_relation else person.name
