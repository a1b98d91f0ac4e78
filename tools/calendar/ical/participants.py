"""A series' guests and organiser, and whom a scheduling server (RFC 6638) notifies when it is stored."""

from tools.calendar.ical.parser import Calendar, Party, address_of, key_of, listed, main_of, overrides, part_for, read
from tools.calendar.remote import Account


def guests(ical: str, account: Account, key: str | None = None) -> list[str]:
    """The addresses of everyone but the user. Some may be no mail addresses, such as a room's."""
    calendar = read(ical)
    parts = [part_for(calendar, key)] if key else calendar.events
    return _others([party for part in parts for party in listed(part, "ATTENDEE")], account)


def has_organiser(ical: str | None) -> bool:
    return bool(ical and organiser_of(read(ical)))


def is_organiser(ical: str, account: Account) -> bool:
    return organises(read(ical), account)


def other_organiser(ical: str | None, account: Account) -> str | None:
    """The organiser's address, unless that is the user."""
    calendar = read(ical) if ical else None
    return address_of(organiser_of(calendar)) if calendar and not organises(calendar, account) else None


def server_guests(ical: str | None, account: Account) -> list[str]:
    """The guests whom the server notifies of any change to the series."""
    if not (ical and account.schedules):
        return []
    calendar = read(ical)
    if not ((organiser := organiser_of(calendar)) and account.is_on_server(*_names(organiser))):
        return []
    return _others([party for party in attendees(calendar) if is_left_to_server(party)], account)


def answered_organiser(before: str | None, after: str | None, account: Account) -> str | None:
    """The organiser of someone else's meeting, if the server may take this change for the user's answer.

    It does when an occurrence is added, set apart or skipped. For a deletion it is told not to.
    """
    if not (after and account.schedules):
        return None
    calendar = read(after)
    organiser = organiser_of(calendar)
    if not organiser or account.is_on_server(*_names(organiser)) or not is_left_to_server(organiser):
        return None
    invited = any(account.is_on_server(*_names(party)) for party in attendees(calendar))
    changed = not before or _exceptions(read(before)) != _exceptions(calendar)
    return address_of(organiser) if invited and changed else None


def organiser_of(calendar: Calendar) -> Party | None:
    return next((one["ORGANIZER"] for one in (main_of(calendar), *calendar.events) if "ORGANIZER" in one), None)


def organises(calendar: Calendar, account: Account) -> bool:
    """An event that names no organiser is the user's own."""
    organiser = organiser_of(calendar)
    return not organiser or account.owns(*_names(organiser))


def attendees(calendar: Calendar) -> list[Party]:
    return [party for part in calendar.events for party in listed(part, "ATTENDEE")]


def is_left_to_server(party: Party) -> bool:
    """RFC 6638 also exempts NONE, but sabre, which Nextcloud and Baïkal run, does not."""
    return str(party.params.get("SCHEDULE-AGENT", "")).upper() != "CLIENT"


def _others(parties: list[Party], account: Account) -> list[str]:
    return list(dict.fromkeys(address_of(party) for party in parties if not account.owns(*_names(party))))


def _names(party: Party) -> tuple[str, str]:
    return str(party), address_of(party)


def _exceptions(calendar: Calendar) -> tuple[set[str], set[str]]:
    return set(overrides(calendar)), {key_of(moment) for moment in main_of(calendar).exdates}
