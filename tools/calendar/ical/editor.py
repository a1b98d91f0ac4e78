"""Creates and edits iCalendar text. Properties that an edit is not about, such as alarms, are kept."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache
from uuid import uuid4

import icalendar

from gofer.dates import recurrence
from gofer.fields import is_address
from tools.calendar.ical.parser import (
    PARTIES,
    REPETITION,
    Calendar,
    Component,
    address_of,
    assign,
    instance,
    listed,
    main_of,
    moment_of,
    overrides,
    parse,
    set_times,
)
from tools.calendar.ical.participants import attendees, is_left_to_server, organiser_of, organises
from tools.calendar.ical.recurrence import change_rule, move_series, restarts, set_rule
from tools.calendar.remote import Account
from tools.calendar.timing import Timing

PRODUCT = "-//Gofer//Gofer//EN"


def new(timing: Timing, rule: str | None, texts: Mapping[str, str | None], guests: Sequence[str]) -> str:
    calendar, event = icalendar.Calendar(), icalendar.Event()
    calendar.add("PRODID", PRODUCT)
    calendar.add("VERSION", "2.0")
    calendar.add_component(event)
    event.add("UID", f"{uuid4()}@gofer")
    set_times(event, *timing.bounds())
    set_rule(event, rule)
    if timing.all_day and timing.length == timedelta(days=1):
        event.add("TRANSP", "TRANSPARENT")  # a birthday leaves its day free; a week away does not
    _describe(calendar, [event], texts, guests, ())
    return _text(calendar)


def edit(
    ical: str,
    key: str | None,
    move: tuple[Timing, Timing] | None,
    rule: str | None,
    texts: Mapping[str, str | None],
    invited: Sequence[str],
    uninvited: Sequence[str],
) -> str:
    """Changes one occurrence, or with no key the series. `move` is from and to; an empty `rule` ends the repeating."""
    calendar = parse(ical)
    master = main_of(calendar)
    if key:
        if not (one := overrides(calendar).get(key)):
            calendar.add_component(one := instance(calendar, key))
        if move:
            set_times(one, *move[1].bounds(like=one.start))
        _describe(calendar, [one], texts, invited, uninvited)
        return _text(calendar)
    if move and rule:  # its days are the user's, and the series may follow another zone
        theirs, users = move[1].bounds(like=master.start)[0], move[1].start
        rule = recurrence.shifted(rule, theirs.toordinal() - users.toordinal()) or rule
    if move and rule != "" and any(name in master for name in REPETITION):
        move_series(calendar, *move, keeping_rule=rule is None)
    elif move:
        set_times(master, *move[1].bounds(like=master.start))
    if move and rule and restarts(master, rule):
        set_times(master, *move[1].bounds(like=master.start))
    if rule is not None:
        change_rule(calendar, rule)
    _describe(calendar, [master, *(one for one in calendar.events if one is not master)], texts, invited, uninvited)
    return _text(calendar)


def exclude(ical: str, key: str) -> str | None:
    """Removes one occurrence. Returns None if no occurrence is left."""
    calendar = parse(ical)
    if one := overrides(calendar).get(key):
        calendar.subcomponents.remove(one)
    if not calendar.events:
        return None
    if "RECURRENCE-ID" not in (master := main_of(calendar)):
        master.add("EXDATE", moment_of(key, calendar))
    return _text(calendar)


def stamp(ical: str, replacing: str | None, account: Account, now: datetime) -> str:
    """Updates SEQUENCE and timestamps. Keeps each SCHEDULE-AGENT, since servers treat a change as a removal."""
    calendar = parse(ical)
    earlier = [*calendar.events, *parse(replacing).events] if replacing else calendar.events
    # A new event is version 0; one that comes back from a cancellation must outrank the cancellation.
    step = 1 if replacing else 2 if "DTSTAMP" in main_of(calendar) else 0
    sequence = max(int(one.get("SEQUENCE", 0)) for one in earlier) + step
    mine, organiser = organises(calendar, account), organiser_of(calendar)
    # With an organiser, guests that are left to the server would be invited by it.
    if not organiser and account.email and not any(map(is_left_to_server, attendees(calendar))):
        organiser = f"mailto:{account.email}"
    for one in calendar.events:
        if mine:  # raised on a guest's copy, it would outrank the organiser's next update
            one.pop("SEQUENCE", None)
            one.add("SEQUENCE", sequence)
        assign(one, "DTSTAMP", now.astimezone(UTC))
        if organiser and "ATTENDEE" in one and "ORGANIZER" not in one:
            one.add("ORGANIZER", organiser)
    return _text(calendar)


def as_message(
    ical: str, method: str, key: str | None, me: str, to: Sequence[str], now: datetime, *, goes_on: bool
) -> str:
    """The iTIP form (RFC 5546) of a series or of one occurrence, without the user's private alarms.

    A CANCEL of something that `goes_on` only uninvites its recipients, and so has no STATUS (section 3.2.5).
    """
    calendar = parse(ical)
    if key:
        one = overrides(calendar).get(key) or instance(calendar, key)
        calendar.subcomponents = [*calendar.timezones, one]
    assign(calendar, "METHOD", method)
    for one in calendar.events:
        one.subcomponents = []
        assign(one, "DTSTAMP", now.astimezone(UTC))
        _address_for_mail(one, me)
        if method == "CANCEL":
            assign(one, "STATUS", None if goes_on else "CANCELLED")
            assign(one, "SEQUENCE", int(one.get("SEQUENCE", 0)) + 1)
            _keep_attendees(one, lambda address: address in to)
    return _text(calendar)


def _address_for_mail(part: Component, me: str) -> None:
    """RFC 6047 wants mail addresses, and RFC 6638 keeps its parameters between client and server."""
    for name in PARTIES:
        parties = [party for party in listed(part, name) if is_address(address_of(party))]
        part.pop(name, None)
        for party in parties:
            kept = {key: value for key, value in party.params.items() if not key.startswith("SCHEDULE-")}
            part.add(name, f"mailto:{address_of(party)}", kept)
    if "ORGANIZER" not in part:
        part.add("ORGANIZER", f"mailto:{me}")


def _describe(
    calendar: Calendar,
    parts: Sequence[Component],
    texts: Mapping[str, str | None],
    invited: Sequence[str],
    uninvited: Sequence[str],
) -> None:
    """An override follows the first part, its master, wherever it did not differ from it."""
    was = {name: parts[0].get(name) for name in texts}
    leaving = {address.casefold() for address in uninvited}
    with_server = {address_of(party).casefold() for party in attendees(calendar) if is_left_to_server(party)}
    for part in parts:
        for name, text in texts.items():
            if part.get(name) == was[name]:
                assign(part, name, text)
        _keep_attendees(part, lambda address: address.casefold() not in leaving)
        present = {address_of(party).casefold() for party in listed(part, "ATTENDEE")}
        for address in [address for address in invited if address.casefold() not in present]:
            # Gofer writes to the guests that it adds (RFC 6638), unless the server does for another occurrence.
            agent = {} if address.casefold() in with_server else {"SCHEDULE-AGENT": "CLIENT"}
            part.add("ATTENDEE", f"mailto:{address}", {"PARTSTAT": "NEEDS-ACTION", "RSVP": "TRUE", **agent})


def _keep_attendees(part: Component, kept: Callable[[str], bool]) -> None:
    parties = [party for party in listed(part, "ATTENDEE") if kept(address_of(party))]
    part.pop("ATTENDEE", None)
    for party in parties:
        part.add("ATTENDEE", party)


def _text(calendar: Calendar) -> str:
    for name in calendar.get_missing_tzids():
        with suppress(ValueError):  # it is no zone that Python knows
            calendar.subcomponents.insert(len(calendar.timezones), _zone(name, main_of(calendar).start.year))
    text: str = calendar.to_ical().decode()
    return text


@lru_cache(maxsize=32)
def _zone(name: str, year: int) -> Component:
    """Finding a zone's changes of the clocks takes longer than the rest of an edit."""
    return icalendar.Timezone.from_tzid(name, first_date=date(year - 1, 1, 1), last_date=date(year + 20, 1, 1))
