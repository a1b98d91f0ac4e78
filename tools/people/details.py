"""Reads a contact's birthday and time zone as a form gives them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter, ValidationError

from gofer.actions.tool import Context
from gofer.errors import GoferError
from gofer.fields import Birthday
from gofer.nlu.grammars.dates import read_place, read_yearly
from tools.people.search import say

_STORED: TypeAdapter[str] = TypeAdapter(Birthday)


def read_details(given: Mapping[str, Any], context: Context) -> dict[str, Any]:
    """Returns the details as `people.save` takes them. Raises GoferError for those that cannot be read."""
    readers = {"birthday": _birthday, "timezone": read_zone}
    read = {name: reader(given[name], context) for name, reader in readers.items() if given.get(name)}
    if unread := {name: say(f"unread_{name}", said=given[name][:40]) for name in read if not read[name]}:
        faults = [{"type": "value_error", "loc": (name,), "msg": cause} for name, cause in unread.items()]
        raise GoferError(" ".join(unread.values())).about(faults)
    return {**given, **read}


def _birthday(text: str, context: Context) -> str | None:
    with suppress(ValidationError):
        return _STORED.validate_python(text)
    # In words it must name its month, or "Friday" and "the 3rd" would be read as the next one.
    found = read_yearly(text, context.present)
    later = replace(context.present, now=context.now + timedelta(days=100))
    return found if found == read_yearly(text, later) else None


def read_zone(text: str, context: Context) -> str | None:
    place = read_place(text, context.settings.region)
    return place.zones[0] if place and len(place.zones) == 1 else None
