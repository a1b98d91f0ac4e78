"""Routes for contacts."""

from api.http.access import Gofer, User, guarded_router
from api.http.errors import unless_refused
from api.http.pagination import USUAL_LIMIT, Limit, NumberCursor, Page, page
from api.http.parameters import Body, Key, Number
from gofer import Person, Turn
from gofer.fields import Address, WebAddress
from tools.people.contacts import Name, Relation

router = guarded_router("people")


class PersonChanges(Body):
    name: Name | None = None
    email: Address | None = None
    phone: Name | None = None
    relation: Relation | None = None
    calendar_url: WebAddress | None = None
    birthday: Name | None = None
    """MM-DD, YYYY-MM-DD, or in words."""
    timezone: Name | None = None
    """An IANA name, or a place."""


class NewPerson(PersonChanges):
    name: Name


@router.get("/people")
def list_people(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: NumberCursor = None) -> Page[Person]:
    return page([one for one in gofer.people(user=user) if one.id > (cursor or 0)], limit, lambda one: one.id)


@router.post("/people")
def save_person(person: NewPerson, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """Adds to the contact of that name, unless the details are another person's: that is a second contact."""
    details = gofer.read_details(person.model_dump(exclude_none=True), user=user)
    return unless_refused(gofer.call("people.save", details | {"person_ids": []}, user=user, key=key))


@router.get("/people/{person_id}")
def get_person(person_id: Number, gofer: Gofer, user: User) -> Person:
    return gofer.person(person_id, user=user)


@router.patch("/people/{person_id}")
def change_person(person_id: Number, changes: PersonChanges, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """What is left out stays, and null clears."""
    clear = [name for name, value in changes.model_dump(exclude_unset=True).items() if value is None]
    known = {"person_ids": [person_id], "name": gofer.person(person_id, user=user).name, "clear": clear}
    details = gofer.read_details(changes.model_dump(exclude_none=True), user=user)
    return unless_refused(gofer.call("people.save", known | details, user=user, key=key))


@router.delete("/people/{person_id}")
def remove_person(person_id: Number, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """The turn needs approval."""
    return unless_refused(gofer.call("people.remove", {"person_ids": [person_id]}, user=user, key=key))
