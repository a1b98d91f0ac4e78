"""Stores contacts, and repairs the contact data that version 0.1.0 wrote."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from gofer.schemas import Person
from gofer.store.lessons import lessons
from gofer.store.memories import Memories, memories
from gofer.store.rows import NumberedRows, prepared
from gofer.store.secrets import Secrets
from gofer.store.tables import ledger, people

_ALL = prepared(people).order_by(people.c.id)


class People(NumberedRows[Person]):
    table = people
    model = Person

    def all(self) -> list[Person]:
        return self._load(_ALL)

    def without_calendar_addresses(self, text: str) -> str:
        """Blanks the address of each calendar that a contact has or had."""
        saved = self._query(people.c.calendar_url.is_not(None)).with_only_columns(people.c.calendar_url)
        return Secrets(self._connection, self._user).blanked(text, self._connection.scalars(saved).all())

    def born_on(self, days: Collection[str]) -> list[Person]:
        """Those whose birthday is on one of these days, each given as MM-DD."""
        day = sa.func.substr(people.c.birthday, sa.func.length(people.c.birthday) - 4)
        return self._load(self._query(day.in_(days)).order_by(people.c.id))


Row = Mapping[Any, Any]


def repair_contacts(connection: sa.Connection, user: str) -> None:
    """Repairs an upgraded home or an imported export, and is safe to repeat.

    Revision 0003 runs this, so it may use only the columns that exist at that revision.
    """
    cards = sa.select(people.c.id, people.c.name, people.c.relation, people.c.calendar_url).where(people.c.user == user)
    contacts = {row["id"]: row for row in connection.execute(cards).mappings()}
    Secrets(connection, user).sweep([one["calendar_url"] for one in contacts.values() if one["calendar_url"]])
    about_people = (ledger.c.user == user, ledger.c.tool.in_(["people.save", "people.remove"]))
    history = connection.scalars(sa.select(ledger.c.changes).where(*about_people).order_by(ledger.c.number))
    changes = [change for entry in history for change in entry]
    states = [(one["entity_type"], state) for one in changes for state in (one["before"], one["after"]) if state]
    former = [state for kind, state in states if kind == "person" and {"id", "name", "relation"} <= state.keys()]
    written = {str(one["entity_id"]) for one in changes if one["entity_type"] == "memory" and not one["before"]}
    _retire_relations(connection, user, former, written, contacts)
    _follow_names(connection, user, former, contacts)


def _retire_relations(
    connection: sa.Connection, user: str, former: Sequence[Row], written: set[str], contacts: Mapping[int, Row]
) -> None:
    """Retires the facts that saving a contact wrote and that no contact now supports."""
    stale = set(map(_fact, former)) - set(map(_fact, contacts.values()))
    facts = (memories.c.user == user, memories.c.standing == "current", memories.c.type == "semantic")
    rows = connection.execute(sa.select(memories.c.id, memories.c.content).where(*facts))
    retired = [row.id for row in rows.all() if str(row.id) in written and row.content.casefold() in stale]
    Memories(connection, user).mark(retired, "undone")


def _follow_names(connection: sa.Connection, user: str, former: Sequence[Row], contacts: Mapping[int, Row]) -> None:
    """Updates or deletes the relations of contacts who have been renamed or removed."""
    present = {one["name"].casefold() for one in contacts.values()}
    now = {one["name"]: contacts.get(one["id"]) for one in former if str(one["name"]).casefold() not in present}
    ties = (lessons.c.user == user, lessons.c.kind == "relation")
    rows = connection.execute(sa.select(*lessons.c["id", "subject", "value", "statement"]).where(*ties)).all()
    subjects = {row.subject for row in rows}
    for row in rows:
        this, old = (*ties, lessons.c.id == row.id), [row.value["name"], row.value["whose"]]
        if "name_id" in row.value or not any(name in now for name in old):  # one with ids has followed already
            continue
        name, whose = ((now[one] or {}).get("name") if one in now else one for one in old)
        subject = f"{str(whose).casefold()}: {row.value['relation']}"
        if not (name and whose) or (subject != row.subject and subject in subjects):
            connection.execute(lessons.delete().where(*this))
            continue
        subjects.add(subject)
        statement = name + row.statement.removeprefix(old[0]).replace(f" {old[1]}'s ", f" {whose}'s ", 1)
        value = row.value | {"name": name, "whose": whose}
        connection.execute(lessons.update().where(*this).values(subject=subject, value=value, statement=statement))


def _fact(person: Row) -> str:
    return f"my {person['relation']} is {person['name']}".casefold()
