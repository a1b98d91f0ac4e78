"""Updates facts when the contacts that they name change, in every workspace. The caller holds a transaction."""

import re
from collections.abc import Sequence

from gofer.actions.tool import Context, change
from gofer.dialogue.entities import Statement
from gofer.memory import storage, terms
from gofer.memory.replies import relation_fact
from gofer.schemas import Change, Memory, Person


def follow(old: Person | None, new: Person | None, context: Context) -> list[Change]:
    """Updates the facts about a changed contact. The store already holds `new`. None means no such contact."""
    changes = _revise(old, new, context) if old else []
    if new and new.relation and new.relation != (old and old.relation):
        fact = relation_fact(new.relation, new.name)
        changes += storage.changes_of(*storage.keep(fact, "semantic", context)) if _is_worth_a_note(new) else []
        changes += reassign_relation(fact, context, but=new)
    return changes


def follow_undo(old: Person | None, new: Person, context: Context) -> None:
    """After an undo, updates the facts that the undone entry does not list. Other contacts keep their relations."""
    if old:
        _revise(old, new, context)
    if _is_worth_a_note(new) and not any(_says_relation(fact, new, context) for fact in _facts_naming(new, context)):
        storage.keep(relation_fact(new.relation, new.name), "semantic", context)


def reassign_relation(fact: str, context: Context, but: Person | None = None) -> list[Change]:
    """Removes a relation from the contacts that a fact contradicts: "my dentist is Dr Lee", or "Dr Lee is not"."""
    statement = context.parser.statement(fact)
    name, holders = set(terms.stems(statement.value)), storage.holders(statement, context)
    if statement.denied:
        former = [one for one in holders if storage.is_called(one, name)]
    elif statement.is_one_of_several:
        former = []
    elif but:
        former = [one for one in holders if one.id != but.id]
    else:
        is_name = statement.value_kind == "name"
        former = [one for one in holders if is_name and not storage.is_called(one, name)]
    changes = []
    for person in former:
        changes.append(storage.drop_relation(person, context))
        changes += _revise(person, context.records.people.get(person.id), context)
    return changes


def _revise(old: Person, new: Person | None, context: Context) -> list[Change]:
    """Removes facts about a relation that has ended, and puts a new name in the others."""
    if new and new.name == old.name and old.relation in (None, new.relation):
        return []
    memories, changes = context.records.memories, list[Change]()
    others = [person for person in context.records.people.all() if person.id != old.id]
    names = _own_names(old, new or old, others)
    for fact in _facts_naming(old, context):
        told = context.parser.statement(fact.content)
        on_card = _says_relation(fact, old, context) and not any(
            _says_relation(fact, other, context) for other in others
        )
        is_role = on_card or (told.value in names and _is_role(told))
        if is_role and (not new or (on_card and new.relation != old.relation)):
            memories.mark([fact.id], "undone")
            changes.append(change(storage.MEMORY, fact.id, fact, None))
        elif new and new.name != old.name:
            if _is_card(fact, old):
                content = relation_fact(old.relation, new.name) if on_card else fact.content
            elif is_role:
                content = names.get(told.value, new.name).join(fact.content.rsplit(told.value, 1))
            else:
                content = _renamed(fact.content, names)
            if content != fact.content:
                changes += storage.changes_of(storage.reword(fact, content, context), [fact])
    return changes


def _own_names(old: Person, new: Person, others: Sequence[Person]) -> dict[str, str]:
    """The full name and the first name, each with what it becomes, unless it could mean another contact."""
    names = {old.name.split()[0]: new.name.split()[0], old.name: new.name}
    taken = [set(terms.stems(other.name)) for other in others]
    own = {was: set(terms.stems(was)) for was in names}
    return {was: now for was, now in names.items() if not any(own[was] and own[was] <= words for words in taken)}


def _renamed(content: str, names: dict[str, str]) -> str:
    """Replaces a name where it is the subject or an owner, so not the May of "the lease ends in May"."""
    if not names:
        return content
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    named = rf"^(?:{either})(?= [a-z])|(?<!\w)(?:{either})(?=['’]s\b)"
    return re.sub(named, lambda found: names[found[0]], content)


def _is_worth_a_note(person: Person) -> bool:
    """False if the name only repeats the relation, as in "my dad is Dad"."""
    return bool(person.relation) and terms.stems(person.relation or "") != terms.stems(person.name)


def _is_card(fact: Memory, person: Person) -> bool:
    """Whether it is the fact that saving this contact wrote."""
    return fact.content.casefold() == relation_fact(person.relation, person.name).casefold()


def _says_relation(fact: Memory, person: Person, context: Context) -> bool:
    if not person.relation or _is_card(fact, person):
        return bool(person.relation)
    told = context.parser.statement(fact.content)
    same = told.relation and terms.stems(told.relation) == terms.stems(person.relation)
    name = set(terms.stems(told.value.removeprefix("called ").removeprefix("named ")))
    return bool(same and name) and name <= set(terms.stems(person.name))


def _is_role(told: Statement) -> bool:
    """Whether the fact names a person's role: "my dentist is May", but not "my birthday is May"."""
    return bool(told.relation) and not told.is_attribute


def _facts_naming(person: Person, context: Context) -> list[Memory]:
    """The facts that may name this person. Some are false matches."""
    runs = re.findall("[a-z0-9]+", person.name.lower())  # the store searches for plain letters only
    return context.records.memories.facts_holding(runs or [""])
