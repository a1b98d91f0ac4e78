"""The people.save and people.remove tools. They also update the memories and lessons about the contact."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StringConstraints

from gofer.actions.tool import Context, Done, Input, Preview, Tool, change
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Finish, Move, Need, Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Address, Birthday, Line, Listed, WebAddress, phone_number
from gofer.learning import people as lessons
from gofer.matching import plain_words
from gofer.memory import contacts as facts
from gofer.memory import storage, terms
from gofer.memory.replies import is_anothers
from gofer.nlu import names
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.dates import Present, read_yearly
from gofer.nlu.grammars.statements import RELATIVES
from gofer.schemas import AuditEntry, Change, Person
from gofer.store.secrets import STAND_IN
from tools.people.details import read_zone
from tools.people.search import (
    PERSON,
    SAME_RELATION,
    PersonIds,
    agreements,
    contact_for,
    contact_item,
    contradictions,
    describe,
    find_person,
    has_title,
    looks_like_someone,
    people_called,
    person_item,
    same_person,
    say,
    stranger_in,
)


def _as_relation(text: str) -> str:
    return text if is_anothers(text) else text.lower().removeprefix("my ").removeprefix("the ")


Name = Annotated[Line, StringConstraints(max_length=200)]
Relation = Annotated[Name, AfterValidator(_as_relation)]
MOST_NAMED = 3
NEW = 0
"""In `person_ids`: someone who is no contact yet, whoever else has the name."""
REPLACEABLE = ("birthday", "timezone")
LITERAL, OWNED = "literal", "owned"
"""Roles that narrow a lookup: a program gave the whole name, or the user spoke of a detail as that person's.
The text of OWNED is the owner's name."""


def replace_contact(old: Person | None, new: Person | None, context: Context) -> list[Change]:
    """With no `old` it adds, and with no `new` it removes. The contact's own change comes first."""
    if old == new:
        return []
    person = new or old
    assert person
    if new:
        context.records.people.put(new)
    else:
        context.records.people.erase(person.id)
    changes = [change(PERSON, person.id, old, new), *facts.follow(old, new, context)]
    return changes + (lessons.follow(old, new, context) if old else [])


def undo_contact_change(entry: AuditEntry, context: Context) -> str:
    """Undoes a change to a contact. Returns any extra sentence for the reply."""
    people, own = context.records.people, entry.changes[0]
    was = people.get(int(own.entity_id))
    storage.take_back(entry.changes, context)
    lessons.take_back(entry.changes, context)
    now = people.get(int(own.entity_id))
    if was:  # what has been told or learned since follows too
        lessons.follow(was, now, context)
    if now:
        facts.follow_undo(was, now, context)
    if now and STAND_IN.fullmatch(now.calendar_url or ""):
        people.put(now.model_copy(update={"calendar_url": None}))
        return say("calendar_not_imported")
    return ""


def _is_number(text: str) -> bool:
    return sum(character.isdigit() for character in text) > len(text) / 2


def _is_a_year(text: str) -> bool:
    return len(text) == len("YYYY") and text.isdecimal() and text.startswith(("19", "20"))


class PersonDetails(Input):
    email: Annotated[Address | None, Slot("email", say("ask_email"), fits=lambda text: "@" in text)] = None
    phone: Annotated[Name | None, Slot("phone", say("ask_phone"), fits=_is_number)] = None
    name: Annotated[Name, Slot("person", say("ask_name"), fits=looks_like_someone, about="a name")]
    relation: Annotated[Relation | None, Slot("relation")] = None
    calendar_url: Annotated[WebAddress | None, Slot("url")] = None
    birthday: Annotated[
        Birthday | None,
        Field(description="MM-DD, or YYYY-MM-DD"),
        Slot("yearly", say("ask_birthday"), read=lambda *_: None, fits=_is_a_year),
    ] = None
    timezone: Annotated[
        Name | None, Field(description="such as Europe/Lisbon, or a place"), Slot("location", say("ask_timezone"))
    ] = None
    person_ids: Annotated[
        PersonIds, Field(description="who to change, or 0 for someone new; left out, it goes by name")
    ] = []
    clear: Annotated[
        Listed[Literal["email", "phone", "relation", "calendar_url", "birthday", "timezone"]], Slot("clear", many=True)
    ] = []
    new_name: Annotated[Name | None, Field(description="renames the contact"), Slot("name")] = None


class SavePerson(Tool[PersonDetails, Person]):
    """Save or change someone's name, email address, phone number, birthday, time zone, or what they are to the user."""

    name = "people.save"
    purpose = say("purpose_save")
    example = say("example_save")
    nouns = ("contact", "contacts")
    input = PersonDetails
    editable = ("name", "email", "phone", "relation", "birthday")
    output = Person
    category = "update"
    reversible = keeps_facts = repeats_to_correct = True
    extra_roles = ("deed", "when", "whose")

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        owning = [one for one in with_role(entities, "relation") if one.owner]
        entities = [one.model_copy(update={"text": one.owner}) if one in owning else one for one in entities]
        entities = [one.model_copy(update={"role": "yearly"}) if _is_a_date(one, draft) else one for one in entities]
        numbers = [one for one in with_role(entities, "email") if "@" not in one.text and _is_number(one.text)]
        entities = [one.model_copy(update={"role": "phone"}) if one in numbers else one for one in entities]
        entities = _with_whose(_without_pronoun(entities))
        given = {entity.role for entity in entities}
        unset = {role for role in ("email", "phone", "relation") if role not in draft.values}
        years = [year for one in with_role([*draft.heard, *entities], "yearly") if (year := _year(one, present))]
        super().fill(draft, entities, present)
        days = [one for one in with_role(entities, "yearly") if not _year(one, present)]
        for told in days[-1:]:
            if len(days) > 1 and len(named := with_role(entities, "person")) > 1:
                draft.problems["birthday"] = say("one_birthday", name=named[0].text)
            elif birthday := read_yearly(told.text, present, draft.values.get("birthday")):
                draft.put("birthday", birthday)
            else:
                draft.problems["birthday"] = say("no_birthday")
        if years and "birthday" not in draft.problems:
            _put_year(draft, years[-1], draft.values.get("birthday"))
        if given and given <= {"yearly", "location", "old", *unset} and draft.values.get("person_ids") != [NEW]:
            draft.replaces = None  # a further detail, or another birthday or zone, needs no undo first
        if "clear" in draft.values:
            draft.values["clear"] = [detail for detail in draft.values["clear"] if detail not in given]
            draft.values = {name: value for name, value in draft.values.items() if name not in draft.values["clear"]}
        who, deeds = with_role(entities, "person"), {entity.value for entity in with_role(entities, "deed")}
        if not who and not draft.values.get("name"):
            who = with_role(entities, "relation")
        if "add" in deeds:  # "a different Tom"
            draft.put("person_ids", [NEW])
            for one in with_role(draft.heard, "person"):
                draft.values["name"] = one.text
            return
        if who:
            draft.clear("person_ids")
            draft.values |= {"name": who[0].text} if who[0].role == "person" else {}
            reference = who[0].reference or Reference(text=who[0].text)
            owned = [Entity(role=OWNED, text=who[0].owner)] if who[0].owner else []
            draft.lookups.append(Lookup(slot="person_ids", reference=reference, narrowed_by=owned))
        is_change = "change" in deeds or draft.values.keys() & {"new_name", "clear"}
        for lookup in draft.lookups if is_change else ():
            lookup.narrowed_by, lookup.found = [Entity(role=OWNED, text=lookup.reference.text)], None

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """ "Ann is no longer my manager" is stored as a fact, which corrects both the contacts and memory."""
        ended = [syntax.possessed(one.text) for one in with_role(draft.heard, "clear") if one.value == "relation"]
        named = [lookup.reference.text for lookup in draft.lookups if lookup.reference.by_name]
        if not (ended and ended[0] and named and draft.values.keys() == {"name", "clear"}):
            return [draft]
        content = say("relation_ended", name=named[0], relation=ended[0])
        return [Draft(job="memory.store", values={"content": content}, confidence=draft.confidence)]

    def draft(self, args: Mapping[str, Any]) -> Draft:
        """A call that gives `person_ids`, even none, is never asked who is meant."""
        draft = super().draft(args)
        if "name" in args and "person_ids" not in args and len(args) > 1:
            name, literal = self.parse(args).name, [Entity(role=LITERAL, text="")]
            draft.lookups.append(Lookup(slot="person_ids", reference=Reference(text=name), narrowed_by=literal))
        return draft

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Details that contradict a contact's may be a namesake's, so that is a question."""
        people = context.records.people
        if lookup.reference.pronoun and (stranger := stranger_in(focus, context)):
            lookup.reference, draft.values["name"] = Reference(text=stranger), stranger
        said = lookup.reference.text
        if with_role(lookup.narrowed_by, LITERAL):
            known, certain = _namesakes(said, context), True
        else:
            owner = next((entity.text for entity in with_role(lookup.narrowed_by, OWNED)), None)
            may_own = bool(owner or with_role(draft.heard, "yearly"))
            if (found := find_person(lookup, focus, context, may_own=may_own)).excuse and not lookup.instead_of:
                return found
            if not found.items and (draft.values.get("new_name") or draft.values.get("clear")):
                return Found(excuse=say("no_such_person"))
            if not found.items:
                _name_the_new(draft, said, owner, context)
                told = _person_from_draft(draft, context)
                for one in people.all():
                    is_likely = one.name == one.relation and (agreements(told, one) or person_item(one) in focus.people)
                    is_its_first_name = plain_words(one.name) == plain_words(said)[:1] and said.istitle()
                    if (is_likely or is_its_first_name) and not contradictions(told, one):  # saved as "sister" or "Ann"
                        draft.values["new_name"] = name = draft.values.get("name", said)
                        return Found(items=[contact_item(one), _another(name)], question=say("ask_if_named", name=name))
            known = people.among([int(item.id) for item in found.items])
            if lookup.instead_of and len(known) == 1:  # the answer to that question
                return found
            if lookup.instead_of and not known:
                said = lookup.instead_of
                known = people_called(said, people.all())
            by_name = any(set(plain_words(said)) <= set(plain_words(person.name)) for person in known)
            certain = (
                owner == said or draft.values.keys() <= {"name", *REPLACEABLE} or not (by_name or lookup.instead_of)
            )
            certain |= len(known) == 1 and not lookup.instead_of and draft.values.keys() == {"name", "phone"}
        years = [year for one in with_role(draft.heard, "yearly") if (year := _year(one, context.present))]
        if years and len(known) == 1 and "birthday" not in draft.values:
            _put_year(draft, years[-1], known[0].birthday)
        told = _person_from_draft(draft, context)
        is_new = told.relation and has_title(said) and not any(has_title(one.name) or one.relation for one in known)
        if is_new and known and not lookup.instead_of:  # "my vet is Dr Lee" need not be Ann Lee
            certain = False
        elif same := _same(told, known):
            return Found(items=[contact_item(same)])
        told = told.model_copy(update=dict.fromkeys(REPLACEABLE))
        if all({"relation"} < contradictions(told, one) and not agreements(told, one) for one in known):
            return Found(items=[_another(said)]) if known else Found(together=True)
        if certain and (fitting := [one for one in known if "relation" not in contradictions(told, one)]):
            return Found(items=list(map(contact_item, fitting)))
        return Found(items=[*map(contact_item, known), _another(said)], question=say("same_or_another", name=said))

    def next_move(self, draft: Draft) -> Move:
        known = draft.values.get("person_ids") or [NEW]
        if draft.heard and known != [NEW] and not draft.problems and draft.values.keys() == {"name", "person_ids"}:
            return Finish(say("nothing_to_change", name=draft.labels.get(str(known[0]), draft.values["name"])))
        return super().next_move(draft)

    def proceed(self, draft: Draft) -> Need | Act:
        if (known := draft.values.get("person_ids")) and known != [NEW]:
            draft.values["name"] = draft.labels.get(str(known[0]), draft.values.get("name"))
        elif draft.values.get("name") and draft.values.keys() == {"name", "person_ids"}:
            return Need("email", say("ask_detail"))
        return super().proceed(draft)

    def finalise(self, args: PersonDetails, context: Context) -> PersonDetails:
        """A number or a place that cannot be read stays as it was said, unless there is nothing else to save."""
        unread, read = _unreadable(args, context), _read_details(args, context)
        if unread and not args.new_name and _given_fields(args, context).keys() == {"name"}:
            raise ToolError(_complaints(unread, "saved_nothing"))
        return args.model_copy(update={name: value for name, value in read.items() if value})

    def preview(self, args: PersonDetails, context: Context) -> Preview:
        given = _given_fields(args, context)
        lines = [say("preview_save", who=describe(Person(id=0, **given)))]
        lines += [say("preview_renamed", name=args.name)] if args.new_name else []
        lines += [say(f"preview_no_{name}") for name in args.clear if given[name] is None]
        return Preview("\n".join(lines))

    def run(self, args: PersonDetails, context: Context) -> Done[Person]:
        people, given = context.records.people, _given_fields(args, context)
        told = Person(id=NEW, **given)
        namesakes = [] if args.person_ids == [NEW] else _namesakes(args.name, context)
        old = next(iter(people.among(args.person_ids)), None) or _same(told, namesakes)
        if old and old.birthday and args.birthday and old.birthday.endswith(args.birthday):
            given["birthday"] = old.birthday  # with its year
        new = old.model_copy(update=given) if old else told.model_copy(update={"id": people.next_id()})
        return Done(new, replace_contact(old, new, context))

    def holds(self, args: PersonDetails, output: Person, context: Context) -> bool:
        return context.records.people.get(output.id) == output

    def shows(self, args: PersonDetails, output: Person, context: Context) -> Shown:
        return Shown(people=[person_item(output)], mentioned=[] if args.birthday else None)

    def report(self, args: PersonDetails, output: Person, context: Context) -> str:
        others = [describe(one) for one in _namesakes(output.name, context) if one.id != output.id]
        also = say("namesakes", who=series(others[:MOST_NAMED])) if others and args.person_ids != [output.id] else ""
        unread = _complaints(_unreadable(args, context), "left_out")
        saved = say("saved", who=describe(output))
        if gone := [say(f"detail_{name}") for name in args.clear if getattr(output, name) is None]:
            saved = say("cleared", details=series(gone, "or"), who=describe(output))
        return f"{saved}{also} {unread}".rstrip()

    def undo(self, entry: AuditEntry, context: Context) -> str:
        undone = say("undid_change" if entry.changes[0].before else "undid_new", name=entry.output["name"])
        return undone + undo_contact_change(entry, context)


def _is_a_date(entity: Entity, draft: Draft) -> bool:
    """Whether a day corrects a birthday."""
    return entity.role == "when" and ("birthday" in draft.values or "birthday" in draft.problems)


def _year(entity: Entity, present: Present) -> str | None:
    """The year, if that is all that it gives."""
    year = " ".join(terms.content_words(entity.text))
    return year if _is_a_year(year) and int(year) <= present.today.year else None


def _put_year(draft: Draft, year: str, birthday: str | None) -> None:
    if birthday:
        draft.put("birthday", f"{year}-{birthday[-len('MM-DD') :]}")
    else:
        draft.problems["birthday"] = say("no_birthday")


def _without_pronoun(entities: list[Entity]) -> list[Entity]:
    """In "her brother Noah", the contact is Noah, and he is not the user's brother."""
    people = with_role(entities, "person", "whose")
    pronouns = [one for one in people if syntax.is_pronoun(one.text)]
    if len(pronouns) in (0, len(people)):
        return entities
    is_own = pronouns[0].text.lower() not in ("her", "his", "their")
    return [one for one in entities if one not in pronouns and (is_own or one.role != "relation")]


def _with_whose(entities: list[Entity]) -> list[Entity]:
    """In "Max's teacher is Mrs Okoro", Max is part of the relation, and is not the contact."""
    people, relations = with_role(entities, "person"), with_role(entities, "relation")
    whose = with_role(entities, "whose") or [one for one in people[:-1] + relations[:-1] if one.owner or one.concerned]
    if not (relations := [one for one in relations if one not in whose]):
        return entities
    owner, _, relation = relations[0].text.replace("’", "'").rpartition("'s ")
    if not (owner := (whose[0].owner or whose[0].text) if whose else owner):
        return entities
    owner = owner if _is_a_relative(owner) or syntax.is_definite(owner) else owner[:1].upper() + owner[1:]
    rest = [one for one in entities if one not in (*whose[:1], *relations)]
    return [*rest, Entity(role="relation", text=f"{owner}'s {relation}")]


def _is_a_relative(words: str) -> bool:
    word = words.casefold().removeprefix("my ")
    return word in SAME_RELATION or (terms.stem(word) in RELATIVES and word.endswith("s") == (word == "boss"))


def _name_the_new(draft: Draft, said: str, owner: str | None, context: Context) -> None:
    """Takes a possessive's s off a new name, and gives it its sender's address. "My dad" is also a relation."""
    from tools.mail.outgoing import senders_called  # the mail tools import this package

    bare = said.removesuffix("s")
    encoder = context.models.encoder() if bare != said else None
    has_birthday = owner != said and with_role(draft.heard, "yearly")
    if owner and names.is_possessive_of(said, owner, encoder):
        draft.values["name"] = owner
    elif bare != said and has_birthday and (_is_a_relative(bare) or names.is_no_name(said, encoder)):
        draft.values["name"] = bare
    name = draft.values.get("name", said if "birthday" in draft.values else "")
    if draft.values.get("relation") in (None, name) and _is_a_relative(name):
        draft.values |= contact_for(f"my {syntax.possessed(name) or name}", [])
    is_wanted = " " in said or draft.values.keys() == {"name"}  # "my vet is Ann" may be any Ann
    if is_wanted and "email" not in draft.values and len(senders := senders_called(said, context)) == 1:
        draft.values["email"] = senders[0].id


def _same(told: Person, known: Sequence[Person]) -> Person | None:
    """Another birthday or zone is a correction, and no sign of a namesake."""
    same = same_person(told, [one.model_copy(update=dict.fromkeys(REPLACEABLE)) for one in known])
    return next((one for one in known if same and one.id == same.id), None)


def _namesakes(name: str, context: Context) -> list[Person]:
    return [person for person in context.records.people.all() if person.name.casefold() == name.casefold()]


def _another(name: str) -> Item:
    return Item(kind=PERSON, id=NEW, label=say("another", name=name), detail=say("another_detail"))


def _person_from_draft(draft: Draft, context: Context) -> Person:
    """Returns the draft's details in the form in which they would be stored."""
    told = {name: str(value) for name in Person.model_fields if name != "id" and (value := draft.values.get(name))}
    person = Person.model_validate(told | {"id": NEW, "name": ""})
    person.phone = person.phone and phone_number(person.phone, context.settings.region)
    return person


def _given_fields(args: PersonDetails, context: Context) -> dict[str, Any]:
    given = args.model_dump(exclude={"person_ids", "clear", "new_name"}, exclude_none=True)
    given = {name: value for name, value in (given | _read_details(args, context)).items() if value}
    return dict.fromkeys(args.clear) | given | {"name": args.new_name or args.name}


def _read_details(args: PersonDetails, context: Context) -> dict[str, str | None]:
    """The number and the zone as they are stored, or None for one that is not given or cannot be read."""
    return {
        "phone": args.phone and phone_number(args.phone, context.settings.region),
        "timezone": args.timezone and read_zone(args.timezone, context),
    }


def _unreadable(args: PersonDetails, context: Context) -> dict[str, str]:
    read = _read_details(args, context)
    return {name: said for name in read if (said := getattr(args, name)) and not read[name]}


def _complaints(unread: Mapping[str, str], outcome: str) -> str:
    return " ".join(say(f"bad_{name}", said=said, outcome=say(outcome)) for name, said in unread.items())


class PersonSelection(Input):
    person_ids: Annotated[
        list[int], Field(min_length=1, max_length=1), Slot("person", say("ask_name"), "which", finds=True)
    ]


class RemovePerson(Tool[PersonSelection, Person]):
    """Remove someone from the user's contacts."""

    name = "people.remove"
    purpose = say("purpose_remove")
    input = PersonSelection
    output = Person
    category = "delete"
    reversible = True

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return Found(items=find_person(lookup, focus, context).items, excuse=say("no_such_person"))

    def preview(self, args: PersonSelection, context: Context) -> Preview:
        return Preview(say("preview_remove", who=describe(_named(args, context))), precious=True)

    def run(self, args: PersonSelection, context: Context) -> Done[Person]:
        person = _named(args, context)
        return Done(person, replace_contact(person, None, context))

    def holds(self, args: PersonSelection, output: Person, context: Context) -> bool:
        return context.records.people.get(output.id) is None

    def report(self, args: PersonSelection, output: Person, context: Context) -> str:
        return say("removed", name=output.name)

    def undo(self, entry: AuditEntry, context: Context) -> str:
        return say("undid_remove", name=entry.output["name"]) + undo_contact_change(entry, context)


def _named(args: PersonSelection, context: Context) -> Person:
    if not (person := context.records.people.get(args.person_ids[0])):
        raise ToolError(say("no_such_person"), "not_found")
    return person
