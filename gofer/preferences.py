"""Reads and changes a user's own preferences, within the limits of the home's settings."""

from collections.abc import Mapping
from typing import Any, get_args

from pydantic import ValidationError

from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import cause, fault_path
from gofer.schemas import Autonomy, Category
from gofer.settings import Preferences, variable
from gofer.store.database import Records

say = Catalogue(__file__)

LEVELS: tuple[Autonomy, ...] = get_args(Autonomy)


def in_force(home: Preferences, records: Records) -> Preferences:
    """The stricter of the home's and the user's preferences. Quiet hours, zone and signature are the user's own."""
    return _within(home, Preferences.model_validate(chosen)) if (chosen := records.choices.all()) else home


def choose(changes: Mapping[str, Any], home: Preferences, records: Records) -> None:
    try:
        own = Preferences.model_validate(changes)
    except ValidationError as error:
        fault = error.errors()[0]
        raise GoferError(say("wrong_preference", path=fault_path(fault), cause=cause(fault))).about([fault]) from None
    allowed = _within(home, own)
    loosened = {
        "max_autonomy": own.max_autonomy != allowed.max_autonomy,
        "autonomy": not own.autonomy.items() <= allowed.autonomy.items(),
        "require_approval_for": set(own.require_approval_for) != set(allowed.require_approval_for),
    }
    for name in own.model_fields_set:
        if loosened.get(name):
            raise GoferError(say("looser_than_home", variable=variable(name)))
    with records.transaction():
        if {"quiet_hours"} == own.model_fields_set & {"quiet_hours", "usual_quiet_hours"} and not own.quiet_hours:
            last = in_force(home, records).quiet_hours
            own = own.model_copy(update={"usual_quiet_hours": last} if last else {})
        records.choices.write(own.model_dump(mode="json", exclude_unset=True))


def ask_before(category: Category, asks: bool, home: Preferences, records: Records) -> None:
    with records.transaction():
        others = [one for one in in_force(home, records).require_approval_for if one != category]
        choose({"require_approval_for": [*others, category] if asks else others}, home, records)


def limit_rules(category: Category, level: Autonomy | None, home: Preferences, records: Records) -> None:
    with records.transaction():
        levels = in_force(home, records).autonomy | {category: level}
        choose({"autonomy": {name: one for name, one in levels.items() if one}}, home, records)


def lowest(*levels: Autonomy) -> Autonomy:
    return min(levels, key=LEVELS.index)


def _within(home: Preferences, own: Preferences) -> Preferences:
    by_category = home.autonomy | own.autonomy
    return Preferences(
        max_autonomy=lowest(home.max_autonomy, own.max_autonomy),
        autonomy={name: lowest(level, home.autonomy.get(name, level)) for name, level in by_category.items()},
        require_approval_for=[*home.require_approval_for, *own.require_approval_for],
        quiet_hours=(own if "quiet_hours" in own.model_fields_set else home).quiet_hours,
        usual_quiet_hours=(own if "usual_quiet_hours" in own.model_fields_set else home).usual_quiet_hours,
        quiet_until=(own if "quiet_until" in own.model_fields_set else home).quiet_until,
        signature=(own if "signature" in own.model_fields_set else home).signature,
    ).model_copy(update={"timezone": own.timezone or home.timezone})  # unchecked: the home may name any zone
