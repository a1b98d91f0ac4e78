"""Finds contacts by name, relation or address. Names match exactly: Dan is not a typo for Dana."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Annotated, Any

from pydantic import Field

from gofer import matching
from gofer.actions.tool import Context
from gofer.catalogue import Catalogue, series
from gofer.dates import places
from gofer.dates.formatting import spell_date
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Slot
from gofer.fields import is_address
from gofer.memory.replies import is_anothers
from gofer.nlu import names
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.syntax import with_apostrophe
from gofer.schemas import Person

say = Catalogue(__file__)

ADDRESS, PERSON = "address", "person"
SELF = ("i", "me", "my", "mine", "myself")
HONORIFICS = syntax.TITLES | {"miss"}
SAME_RELATION = {
    "mom": "mother", "mum": "mother", "mommy": "mother", "mummy": "mother", "dad": "father", "daddy": "father",
    "sis": "sister", "bro": "brother", "hubby": "husband", "grandma": "grandmother", "grandpa": "grandfather",
    "manager": "boss",
}  # fmt: skip

PersonIds = Annotated[list[Annotated[int, Field(ge=0, lt=2**31)]], Field(max_length=1), Slot("namesake")]
"""Which of several people with one name is meant. No words fill it: a tool looks the name up."""


def people_called(said: str, people: Sequence[Person]) -> list[Person]:
    """ "Ann", "Ann Lee", "my sister", "my sister Ann" or an address."""
    if "@" in said:
        return [person for person in people if (person.email or "").casefold() == said.casefold()]
    wanted = _words(said)
    fitting = [person for person in people if wanted and wanted <= _calling(person, wanted)]
    return [person for person in fitting if len(wanted) > 1 and wanted == _words(person.name)] or fitting


def names_in(text: str, said: str, people: Sequence[Person]) -> bool:
    """Whether a text mentions this person: in the user's words, by first name, or by relation."""
    known = people_called(said, people)
    for other in people:  # "Ann Wu" does not speak of Ann Lee
        if known and other not in known and " " in other.name:
            text = re.sub(rf"(?i)\b{re.escape(other.name)}\b", "", text)
    called = [said, *(person.name.split()[0] for person in known), *(person.relation or "" for person in known)]
    return any(words and words <= _words(text) for words in map(_words, called))


def words_for(said: str, people: Sequence[Person]) -> set[str]:
    """Returns words of which any text that mentions this person has at least one."""
    known = _words(" ".join([said, *(f"{one.name} {one.relation or ''}" for one in people_called(said, people))]))
    return {*known, *(word for word, meaning in SAME_RELATION.items() if meaning in known)}


def contradictions(told: Person, known: Person) -> set[str]:
    """The details that both have, and that differ."""
    return {name for name, same in _compared(told, known).items() if not same}


def agreements(told: Person, known: Person) -> set[str]:
    return {name for name, same in _compared(told, known).items() if same}


def same_person(told: Person, namesakes: Sequence[Person]) -> Person | None:
    """The one with that email address, or else one whom nothing contradicts. Among several, a detail must agree."""
    if told == Person(id=told.id, name=told.name) and (bare := [one for one in namesakes if not _facts(one)]):
        return bare[0]
    fitting = [one for one in namesakes if "email" in agreements(told, one)] or [
        one for one in namesakes if not contradictions(told, one) and (len(namesakes) == 1 or agreements(told, one))
    ]
    fitting = [one for one in fitting if not contradictions(told, one)] or fitting
    return fitting[0] if len(fitting) == 1 else None


def looks_like_someone(text: str) -> bool:
    words = text.split()
    return (len(words) == 1 and any(map(str.isalpha, text))) or (
        len(words) <= 3 and (words[0].lower() == "my" or text.istitle())
    )


def addressed(address: str, people: Sequence[Person]) -> str:
    """'Ann Lee <ann@example.com>', or the bare address of a stranger."""
    return next((f"{person.name} <{address}>" for person in people_called(address, people)), address)


def owner_of(said: str, context: Context) -> str:
    """The Ann of "Ann's" and of "Anns". Andreas is not Andrea's, and nor is a contact called so."""
    owner = said.removesuffix("s").rstrip("'’")
    may_own = said.endswith("s") and "@" not in said and not people_called(said, context.records.people.all())
    return owner if may_own and names.is_possessive_of(said, owner, context.models.encoder()) else said


def find_address(lookup: Lookup, focus: Focus, context: Context) -> Found:
    reference, people = lookup.reference, context.records.people.all()
    said = reference.text.strip("<>() ").removeprefix("mailto:")
    if said.casefold() in ("me", "myself") and context.settings.email_from:
        said = context.settings.email_from
    if is_address(said):
        name = lookup.instead_of
        offer = offer_to_save(name, "email", said, people) if name and "@" not in name else None
        return Found(items=[address_item(said, people)], offer=offer)
    if "@" in said:
        return Found(excuse=say("bad_address", said=said), ask=True)
    if reference.pronoun or reference.plural:
        meant = [_with_address(item, people) for item in referents(focus, context)]
        if not (unaddressed := [item for item in meant if not is_address(str(item.id))]):
            return Found(items=meant, together=reference.plural and bool(meant), excuse=say("who"), ask=True)
        said, named = unaddressed[0].label, people_behind(unaddressed[0], people)
    else:
        named = people_called(said := owner_of(said, context), people)
        if lookup.instead_of and not (named or looks_like_someone(said) or len(said.split()) == 2):  # no name
            return Found(excuse=say("no_address", name=spoken(lookup.instead_of), known=""), ask=True)
    if not named or not all(person.email for person in named):
        # One Ann with an address and one without is still two Anns.
        known = "".join(say("known_address", who=f"{told_apart(p, named)} <{p.email}>") for p in named if p.email)
        lacking = series([told_apart(p, named) for p in named if not p.email]) if len(named) > 1 else spoken(said)
        return Found(excuse=say("no_address", name=lacking, known=known), ask=True)
    return Found(items=[person_item(person) for person in named])


def find_person(lookup: Lookup, focus: Focus, context: Context, *, may_own: bool = True) -> Found:
    """With `may_own`, a name that no contact has may be a possessive with no apostrophe: "Bobs" finds Bob."""
    reference, people = lookup.reference, context.records.people.all()
    if reference.pronoun or reference.plural:
        known = [one for last in referents(focus, context)[:1] for one in people_behind(last, people)]
        return Found(items=list(map(contact_item, known)), excuse="" if known else say("who_is_that"))
    known = people_called(reference.text, people)
    if may_own and not known:
        known = people_called(reference.text.removesuffix("s").rstrip("'’"), people)
    return Found(items=list(map(contact_item, known)), together=not known)  # nobody is no failure: it is someone new


def ask_who(draft: Draft, entities: Sequence[Entity], slot: str) -> None:
    """Keeps the words for a person in `slot`, and has the contact looked up for `person_ids`."""
    for who in (with_role(entities, "person") or with_role(entities, "relation"))[-1:]:
        draft.put(slot, who.text)
        draft.clear("person_ids")
        if who.text.casefold() not in SELF:
            draft.lookups.append(Lookup(slot="person_ids", reference=who.reference or references.read(who.text)))


def find_who(lookup: Lookup, draft: Draft, focus: Focus, context: Context, slot: str) -> Found:
    """For someone who is no contact, `slot` gets the name: the one that a pronoun stands for, or less a possessive."""
    found, said = find_person(lookup, focus, context), lookup.reference.text
    if found.excuse and (stranger := stranger_in(focus, context)):
        draft.values[slot] = stranger
        return Found(together=True)
    if found.together and said.endswith("s") and names.is_no_name(said, context.models.encoder()):
        draft.values[slot] = said[:-1].rstrip("'’")
    return found


def referents(focus: Focus, context: Context) -> list[Item]:
    """Whom "him" or "her" may mean."""
    return (people_named_in(focus.since_people, context) if focus.since_people else None) or focus.people


def stranger_in(focus: Focus, context: Context) -> str | None:
    """The name of who was last spoken of, if that is no contact."""
    last = focus.people[0] if focus.people else None
    is_a_name = last and last.kind == ADDRESS and not is_address(last.label)
    return last.label if last and is_a_name and not people_behind(last, context.records.people.all()) else None


def contacts_meant(name: str | None, ids: Sequence[int], context: Context) -> list[Person]:
    return context.records.people.among(ids) or (people_called(name, context.records.people.all()) if name else [])


def people_behind(item: Item, people: Sequence[Person]) -> list[Person]:
    """Returns the contacts that a pronoun refers to, preferring the namesake whom the conversation chose."""
    known = people_called(str(item.id), people) or [person for person in people if person.phone == item.id]
    return [person for person in known if person_item(person) == item] or known


def people_named_in(text: str, context: Context) -> list[Item] | None:
    """The contacts whom a text mentions by first name or by relation, or None if it mentions none."""
    words = _words(text)
    named = [
        person
        for person in context.records.people.all()
        if any(name and name <= words for name in map(_words, [person.name.split()[0], person.relation or ""]))
    ]
    in_full = [person for person in named if " " in person.name and _words(person.name) <= words]
    if len(in_full or named) > 1 and len({person.name.split()[0] for person in in_full or named}) == 1:
        return [Item(kind=ADDRESS, id=(first := named[0].name.split()[0]), label=first)]  # namesakes: still a choice
    return [person_item(person) for person in in_full or named] or None


def told_apart(person: Person, among: Sequence[Person]) -> str:
    """The name, and the relation too if another has that name."""
    shared = any(other != person and other.name.casefold() == person.name.casefold() for other in among)
    return f"{person.name} ({detail(person)})" if shared and person.relation else person.name


def detail(person: Person, *facts: str | None) -> str:
    """What the person is to the user, and then these."""
    relation = person.relation
    yours = say("your", relation=relation) if relation and not is_anothers(relation) else relation
    return ", ".join(filter(None, [yours, *facts]))


def has_title(name: str) -> bool:
    """Whether it is a name such as "Dr Lee"."""
    return not HONORIFICS.isdisjoint(map(str.casefold, name.replace(".", " ").split()[:1]))


def contact_item(person: Person) -> Item:
    return Item(kind=PERSON, id=person.id, label=person.name, detail=_facts(person))


def describe(person: Person) -> str:
    return f"{person.name} ({facts})" if (facts := _facts(person)) else person.name


def address_item(address: str, people: Sequence[Person]) -> Item:
    if not (known := people_called(address, people)):
        return Item(kind=ADDRESS, id=address, label=address)
    return Item(kind=ADDRESS, id=address, label=known[0].name, detail=detail(known[0], address))


def person_item(person: Person) -> Item:
    """Returns an item identified by the email address, or by the name if there is none."""
    told = detail(person, person.email or person.phone)
    return Item(kind=ADDRESS, id=person.email or person.name, label=person.name, detail=told)


def spoken(said: str) -> str:
    """Rewrites "my sister" as "your sister", for a reply."""
    return f"your {said[3:]}" if said.lower().startswith("my ") else said


def contact_for(said: str, known: Sequence[Person]) -> dict[str, Any]:
    """Under what to save a detail: the known person's name, or else the words. "My sister" is also a relation."""
    if known:
        return {"name": known[0].name, "person_ids": [known[0].id]}
    relation = syntax.possessed(said)
    return {"name": relation, "relation": relation} if relation else {"name": said}


def _with_address(item: Item, people: Sequence[Person]) -> Item:
    known = [] if is_address(str(item.id)) else people_behind(item, people)
    return person_item(known[0]) if len(known) == 1 else item


def offer_to_save(name: str, field: str, value: str, people: Sequence[Person]) -> Offer | None:
    """For an email address or a phone number that no contact has, if the name can mean only one person."""
    known = people_called(name, people)
    if len(known) > 1 or any((getattr(one, field) or "").casefold() == value.casefold() for one in people):
        return None
    question, values = say(f"offer_{field}", value=value, name=spoken(name)), contact_for(name, known) | {field: value}
    return Offer(question=question, job="people.save", values=values, suggests=say(f"suggests_{field}"))


def _calling(person: Person, wanted: frozenset[str]) -> frozenset[str]:
    """The words by which someone can be called. "Max" alone is not Max's teacher, nor is "Maxs"."""
    whose, _, relation = with_apostrophe(person.relation or "").rpartition("'s ")
    own = _words(f"{person.name} {relation}")
    return own | _words(whose) if own & wanted else own


def _facts(person: Person) -> str:
    born = person.birthday and spell_date(
        date.fromisoformat(f"2000-{person.birthday}"[-10:]), with_year=len(person.birthday) > len("MM-DD")
    )
    return detail(
        person,
        person.email,
        person.phone,
        born and say("born", day=born),
        person.timezone and say("on_time", place=places.of_zone(person.timezone).name),
        person.calendar_url and say("has_calendar"),
    )


def _compared(one: Person, other: Person) -> dict[str, bool]:
    first, second = (person.model_dump(exclude={"id", "name"}, exclude_none=True) for person in (one, other))
    same = {name: str(first[name]).casefold() == str(second[name]).casefold() for name in first.keys() & second.keys()}
    if one.relation and other.relation:
        same["relation"] |= _words(one.relation) == _words(other.relation)
    return same


def _words(text: str) -> frozenset[str]:
    found = (SAME_RELATION.get(word, word) for word in matching.plain_words(text))
    return frozenset(found) - HONORIFICS - {"my", "our", "the"}
