"""Routes for the calendar and the agenda."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import HTTPException, Path

from api.http.access import Gofer, User, guarded_router
from api.http.errors import say, unless_refused
from api.http.pagination import USUAL_LIMIT, Limit, Page, PlaceCursor, place, sorted_page
from api.http.parameters import Body, Key
from gofer import Event, Turn
from gofer.fields import Line, Text
from tools.calendar.create import NewEvent
from tools.calendar.fields import Guests, Rule, Scope
from tools.calendar.period import EventDetails, Period
from tools.calendar.timing import Moment
from tools.day.agenda import Day

router = guarded_router("calendar")

EventId = Annotated[str, Path(pattern=r"^[0-9]{1,9}(@[0-9TZ]{8,16})?$", description="A series, or one occurrence.")]
CLEARABLE = ("location", "description", "recurrence")


class EventChanges(Body):
    """What is left out stays, and null clears."""

    title: Line | None = None
    start: Moment | None = None
    """Given alone, it keeps the length."""
    end: Moment | None = None
    all_day: bool = False
    """True makes it last whole days. A `start` with a time makes it a timed event again."""
    location: Line | None = None
    description: Text | None = None
    recurrence: Rule | None = None
    add_attendees: Guests = []
    remove_attendees: Guests = []
    scope: Scope | None = None
    """Of a series: this occurrence, this and all later ones, or all. Left out, it is what the id names."""


@router.get("/agenda")
def get_agenda(gofer: Gofer, user: User, day: date | None = None) -> Day:
    """A day's events and tasks, and for today what is overdue. Each list stops at 25; `totals` counts them all."""
    return gofer.agenda(day, user=user)


@router.get("/calendar")
def get_calendar(gofer: Gofer, user: User, start: date, end: date) -> Period:
    """The events and birthdays of up to 62 days, both ends included. Events stop at 2,000; `total` counts them all."""
    return gofer.calendar(start, end, user=user)


@router.get("/events")
def list_events(
    gofer: Gofer,
    user: User,
    start: Moment | None = None,
    end: Moment | None = None,
    limit: Limit = USUAL_LIMIT,
    cursor: PlaceCursor = None,
) -> Page[Event]:
    """The occurrences from `start` (today) to `end` (30 days on). A time with no zone is in the user's."""
    first = start or gofer.now(user=user).date()
    events = gofer.events(first, end or first + timedelta(days=30), user=user)
    return sorted_page(events, limit, cursor, lambda event: place(event.start, event.id))


@router.post("/events")
def create_event(event: NewEvent, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """With guests to invite, the turn needs approval."""
    return unless_refused(gofer.call("calendar.create_event", event.model_dump(exclude_unset=True), user=user, key=key))


@router.get("/events/{event_id}")
def get_event(event_id: EventId, gofer: Gofer, user: User) -> EventDetails:
    """For a series, its next occurrence."""
    return gofer.event(event_id, user=user)


@router.patch("/events/{event_id}")
def change_event(event_id: EventId, changes: EventChanges, gofer: Gofer, user: User, key: Key = None) -> Turn:
    given = changes.model_dump(exclude_unset=True)
    if not any(value or name in CLEARABLE for name, value in given.items() if name != "scope"):
        raise HTTPException(422, say("no_change"))
    clear = [name for name in CLEARABLE if name in given and given[name] is None]
    args = given | {"event_ids": [event_id], "clear": clear}
    return unless_refused(gofer.call("calendar.update_event", args, user=user, key=key))


@router.delete("/events/{event_id}")
def delete_event(event_id: EventId, gofer: Gofer, user: User, scope: Scope | None = None, key: Key = None) -> Turn:
    """The turn needs approval."""
    args = {"event_ids": [event_id], "scope": scope}
    return unless_refused(gofer.call("calendar.delete_event", args, user=user, key=key))
