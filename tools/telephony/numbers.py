"""Resolves a name, relation, pronoun or list position to a phone number."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, StringConstraints

from gofer import matching
from gofer.actions.tool import Context
from gofer.catalogue import Catalogue, series
from gofer.dialogue.draft import Found, Lookup
from gofer.dialogue.focus import Focus, Item
from gofer.fields import Line, phone_number
from gofer.nlu.grammars import references
from gofer.schemas import Person
from tools.people.search import SELF, detail, offer_to_save, people_behind, people_called, referents, spoken, told_apart

say = Catalogue(__file__)

PHONE = "phone"
FIGURES = re.compile(r"[+(]*\d[\d ()./-]{2,}")


def own_number(context: Context) -> str | None:
    return context.settings.phone if context.is_owner else None


def find_number(lookup: Lookup, focus: Focus, context: Context) -> Found:
    """Resolves a reference to phone numbers. Several results are always offered as a choice."""
    said, people = lookup.reference.text.strip(), context.records.people.all()
    if said.casefold() in ("me", "myself"):
        said = own_number(context) or said
    if FIGURES.fullmatch(said):
        if not (number := phone_number(said, context.settings.region)):
            return Found(excuse=say("bad_number", said=said), ask=True)
        name = lookup.instead_of
        offer = offer_to_save(name, "phone", number, people) if name and _is_a_name(name) else None
        return Found(items=[Item(kind=PHONE, id=number, label=number)], offer=offer)
    reference = references.read_place(said)
    listed = {line: item for line, item in focus.listed.items() if item.kind == PHONE}
    if reference.pronoun or reference.plural or reference.everything:
        return _in_focus(referents(focus, context), people)
    if not reference.by_name:
        meant = Focus(listed=listed).follow(reference, PHONE).ids
        return Found(items=[item for item in listed.values() if item.id in meant], excuse=say("no_such_line"), ask=True)
    named = people_called(said, people)
    businesses = [] if named else matching.best(said, listed.values(), lambda item: item.label, matching.Fit.WORDS)
    return Found(items=businesses) if businesses else _numbers_of(said, named)


def people_with_number(number: str, people: Sequence[Person]) -> list[Person]:
    return [person for person in people if person.phone == number]


def _in_focus(items: Sequence[Item], people: Sequence[Person]) -> Found:
    found = [Found(items=[item]) if item.kind == PHONE else _by_address(item, people) for item in items]
    numbers = [item for each in found for item in each.items]
    return next((each for each in found if not each.items), Found(items=numbers, excuse=say("who"), ask=True))


def _by_address(item: Item, people: Sequence[Person]) -> Found:
    return _numbers_of(item.label, people_behind(item, people))


def _numbers_of(said: str, named: Sequence[Person]) -> Found:
    items = [Item(kind=PHONE, id=p.phone, label=p.name, detail=detail(p, p.phone)) for p in named if p.phone]
    if items and len(items) == len(named):
        return Found(items=items)
    # One Ann with a number and one without is still two Anns.
    lacking = series([told_apart(person, named) for person in named if not person.phone]) or spoken(said)
    known = "".join(say("known_number", name=item.label, number=item.id) for item in items)
    return Found(excuse=say("no_number", name=lacking, known=known), ask=True)


def _is_a_name(said: str) -> bool:
    return not FIGURES.fullmatch(said) and references.read_place(said).by_name and said.casefold() not in SELF


def _only(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


Single = BeforeValidator(_only)
"""For a slot that finds, whose value arrives as a list."""

Words = Annotated[Line, StringConstraints(max_length=200)]
