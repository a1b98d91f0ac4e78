"""Lessons about people: which contact a name means, how people are related, and updates when a contact changes."""

from collections.abc import Sequence

from gofer.actions.tool import Context, change
from gofer.dialogue.draft import Chose, Draft, Lookup
from gofer.dialogue.entities import Reference
from gofer.dialogue.focus import Item
from gofer.learning.evidence import assumed_from, observe, record, say
from gofer.matching import plain_words
from gofer.schemas import Change, Person
from gofer.store.lessons import StoredLesson

MOST_RELATIONS = 1000
SYNONYMS = {
    "husband": "spouse", "wife": "spouse", "hubby": "spouse", "married": "spouse", "mom": "mother", "mum": "mother",
    "dad": "father", "manager": "boss", "coworker": "colleague", "neighbor": "neighbour",
}  # fmt: skip
MUTUAL = frozenset({"spouse", "partner", "colleague", "neighbour", "friend", "cousin", "roommate", "flatmate"})
LESSON = "lesson"


def relation_subject(whose: str, whose_id: int | None, relation: str, context: Context) -> str:
    """The key of a relation lesson. It has the contact's id only if a namesake has that relation too."""
    plain, lessons = f"{whose.casefold()}: {_canonical(relation)}", context.records.lessons
    held = lessons.about("relation", plain)
    owner = held and _contact(held, "whose", context.records.people.all())
    numbered = f"{plain} {whose_id}"
    return numbered if (owner and owner.id != whose_id) or lessons.about("relation", numbered) else plain


def learn_relation(name: str, whose: str, relation: str, ids: dict[str, int], context: Context) -> StoredLesson:
    """`ids` has `name_id` and `whose_id`, for those of the two who are contacts."""
    statement = say("relation", name=name, whose=whose, relation="spouse" if relation == "married" else relation)
    value = {"name": name, "whose": whose, "relation": _canonical(relation), **ids}
    return record(
        "relation", relation_subject(whose, ids.get("whose_id"), relation, context), value, statement, 1, context
    )


def _follow_relation(
    lesson: StoredLesson, old: Person, new: Person | None, others: Sequence[Person], context: Context
) -> StoredLesson | None:
    """The relation lesson after a contact's change, or None if it is to be erased."""
    for side in ("name", "whose"):
        if _contact(lesson, side, [old, *others]) != old or (new and new.name == old.name):
            continue
        if not new:
            return None
        was, lesson = lesson.value[side], lesson.model_copy(deep=True)
        lesson.value |= {side: new.name, f"{side}_id": new.id}
        if side == "name":
            lesson.statement = new.name + lesson.statement.removeprefix(was)
        else:
            lesson.statement = lesson.statement.replace(f" {was}'s ", f" {new.name}'s ", 1)
            lesson.subject = relation_subject(new.name, new.id, lesson.value["relation"], context)
    return lesson


def resolve_relation(lookup: Lookup, draft: Draft, context: Context) -> None:
    """Puts the name in the place of "Ann's husband", if just one person is known to be that."""
    said = lookup.reference.text
    whose, _, what = said.replace("’", "'").replace("s' ", "s's ").partition("'s ")
    if not what:
        return
    wanted, relation = set(plain_words(whose)) - {"my", "our"}, _canonical(what)
    people = context.records.people.all()
    directions = [("whose", "name"), ("name", "whose")] if relation in MUTUAL else [("whose", "name")]
    found = {
        _pointer(lesson, other, people): (lesson.value[other], lesson)
        for lesson in context.records.lessons.latest("relation", MOST_RELATIONS)
        for one, other in directions
        if lesson.value["relation"] == relation and wanted <= set(plain_words(_called(lesson, one, people)))
    }
    if wanted and len(found) == 1:
        ((pointer, (name, lesson)),) = found.items()
        lookup.reference = Reference(text=pointer)
        draft.assume(assumed_from(lesson, say("assumed_relation", said=said, name=name), said))


def _contact(lesson: StoredLesson, side: str, people: Sequence[Person]) -> Person | None:
    """The contact on one side of a relation. Without an id, it is the oldest contact of that name."""
    named = [person for person in people if person.name.casefold() == lesson.value[side].casefold()]
    return min(named, key=lambda person: (person.id != lesson.value.get(f"{side}_id"), person.id), default=None)


def _called(lesson: StoredLesson, side: str, people: Sequence[Person]) -> str:
    person = _contact(lesson, side, people)
    return f"{person.name} {person.relation}" if person and person.relation else str(lesson.value[side])


def _pointer(lesson: StoredLesson, side: str, people: Sequence[Person]) -> str:
    """Words that find this person, and no namesake if anything tells them apart."""
    person, words = _contact(lesson, side, people), set(plain_words(lesson.value[side]))
    if person and any(words <= set(plain_words(other.name)) for other in people if other != person):
        return person.email or _called(lesson, side, people)
    return str(lesson.value[side])


def _canonical(relation: str) -> str:
    return " ".join(SYNONYMS.get(word, word) for word in plain_words(relation))


def learn_choice(chose: Chose, context: Context) -> None:
    statement = say("choice", said=chose.said, who=_named(chose.item))
    observe("choice", _choice_subject(chose.said, chose.item), {"id": chose.item.id}, statement, context)


def apply_choice(lookup: Lookup, draft: Draft, context: Context) -> None:
    found, said = lookup.found, lookup.reference.text
    if not found or found.together or len(found.items) < 2 or lookup.removing:
        return
    for lesson in context.records.lessons.in_force(_choice_subject(said, found.items[0]), "choice"):
        for usual in [item for item in found.items if item.id == lesson.value["id"]][:1]:
            found.items = [usual]
            statement = say("assumed_choice", said=said, who=_named(usual))
            draft.assume(assumed_from(lesson, statement, lookup.slot, usual.id))


def _choice_subject(said: str, item: Item) -> str:
    return " ".join([item.kind, *plain_words(said)])


def _named(item: Item) -> str:
    return item.label if item.id == item.label else f"{item.label} ({item.id})"


def follow(old: Person, new: Person | None, context: Context) -> list[Change]:
    """Updates the lessons about a changed contact. The store already holds `new`, which is None after a removal."""
    lessons, changes = context.records.lessons, []
    others = [person for person in context.records.people.all() if person.id != old.id]
    for lesson in lessons.all(tentative=True):
        if lesson.kind == "relation":
            followed = _follow_relation(lesson, old, new, others, context)
        elif lesson.kind in ("choice", "copy", "address"):
            followed = _readdressed(lesson, old, new, others)
        else:
            continue
        if followed and followed.subject != lesson.subject and lessons.about(lesson.kind, followed.subject):
            followed = None
        if followed != lesson:
            _replace(lesson.id, followed, context)
            changes.append(change(LESSON, lesson.id, lesson, followed))
    return changes


def take_back(changes: Sequence[Change], context: Context) -> None:
    """Undoes `follow`, except for lessons that have been changed or erased since."""
    lessons = context.records.lessons
    for one in reversed([one for one in changes if one.entity_type == LESSON]):
        before = StoredLesson.model_validate(one.before)
        after = StoredLesson.model_validate(one.after) if one.after else None
        rival = lessons.about(before.kind, before.subject)
        if lessons.get(before.id) == after and (not rival or rival.id == before.id):
            lessons.put(before)


def _replace(number: int, lesson: StoredLesson | None, context: Context) -> None:
    if lesson:
        context.records.lessons.put(lesson)
    else:
        context.records.lessons.erase(number)


def _readdressed(
    lesson: StoredLesson, old: Person, new: Person | None, others: Sequence[Person]
) -> StoredLesson | None:
    """Updates a lesson that identifies someone by an address or a phone number."""
    for field in ("email", "phone"):
        was, now = getattr(old, field), getattr(new, field, None)
        held = [*lesson.subject.split(), *lesson.value.get("addresses", []), str(lesson.value.get("id"))]
        if not was or was.lower() not in map(str.lower, held) or any(getattr(one, field) == was for one in others):
            continue
        if not (new and now):
            return None
        if lesson.kind == "choice":
            return _chosen(lesson, f"{old.name} ({was})", new, now)
        if now.lower() != was.lower():
            return _copied(lesson, was.lower(), now.lower()) if lesson.kind == "copy" else None
    return lesson


def _chosen(lesson: StoredLesson, who: str, new: Person, address: str) -> StoredLesson | None:
    """Updates a choice lesson, or returns None if its words no longer name the chosen person."""
    if not set(lesson.subject.split()[1:]) & set(plain_words(f"{new.name} {new.relation or ''}")):
        return None
    statement = lesson.statement.replace(who, f"{new.name} ({address})")
    return lesson.model_copy(update={"value": {"id": address}, "statement": statement})


def _copied(lesson: StoredLesson, was: str, now: str) -> StoredLesson:
    tool, *to = lesson.subject.split()
    to, cc = (sorted({now if one == was else one for one in some}) for some in (to, lesson.value["addresses"]))
    words = [word.replace(was, now) if word.rstrip(",.") == was else word for word in lesson.statement.split()]
    changed = {"subject": " ".join([tool, *to]), "value": {"addresses": cc}, "statement": " ".join(words)}
    return lesson.model_copy(update=changed)
