"""Stores facts and episodes, retires the facts that they replace, and undoes that. The caller holds a transaction."""

from collections.abc import Sequence
from datetime import date, time

from gofer.actions.reports import report
from gofer.actions.tool import Context, change, roll_back
from gofer.dialogue.entities import Statement
from gofer.errors import ToolError
from gofer.memory import terms
from gofer.memory.redaction import Secret
from gofer.memory.replacement import outdated_by
from gofer.memory.replies import say
from gofer.memory.search import failures_logged
from gofer.schemas import AuditEntry, Change, Memory, MemoryType, Person

MEMORY, PERSON = "memory", "person"
SALIENCE: dict[MemoryType, float] = {"episodic": 0.7, "semantic": 0.8, "procedural": 0.9}
LONGEST_EPISODE = 600


def kind_of(statement: Statement) -> MemoryType:
    return "procedural" if statement.habitual else "semantic"


def keep(
    content: str,
    kind: MemoryType,
    context: Context,
    *,
    salience: float | None = None,
    entry: str | None = None,
    done: tuple[date | None, time | None] = (None, None),
    replaces: int | None = None,
) -> tuple[Memory, list[Memory]]:
    """Stores a memory, and returns it with those that it replaces.

    `entry` is the action that an episode tells of, and `done` the day and the time of a deed. Few such episodes are
    ever looked for, so they get their vectors at the next search, and the turn does not wait for that.
    """
    memories, workspace = context.records.memories, context.workspace or ""
    statement = None if kind == "episodic" else context.parser.statement(content)
    replaced = outdated_by(content, context) if statement else []
    if statement and replaces and all(old.id != replaces for old in replaced):
        replaced += [old for old in memories.current([replaces]) if old.workspace == workspace and not old.entry]
    memory = Memory(
        id=memories.next_id(),
        type=kind,
        content=content,
        salience=SALIENCE[kind] if salience is None else salience,
        workspace=workspace,
        created_at=context.now,
        entry=entry,
        done_on=done[0],
        done_at=done[1],
    )
    vector = None if entry else _vector(content, context)
    memories.add(memory, statement.topic if statement else None, terms.packed(content), vector)
    echoes = [
        episode for old in replaced if not repeats(memory, old, context) for episode in episodes_quoting(old, context)
    ]
    memories.mark([old.id for old in replaced + echoes], "replaced", memory.id)
    return memory, replaced


def repeats(new: Memory, old: Memory, context: Context) -> bool:
    one, other = context.parser.statement(new.content), context.parser.statement(old.content)
    return terms.stems(one.value) == terms.stems(other.value) and one.denied == other.denied


def episodes_quoting(memory: Memory, context: Context) -> list[Memory]:
    secret, memories = Secret(memory.content, context.parser), context.records.memories
    suspects = [one for one in memories.episodes_holding([secret.fragment]) if one.workspace == memory.workspace]
    return memories.current([one.id for one in suspects if secret.redact(one.content) != one.content])


def changes_of(memory: Memory, replaced: Sequence[Memory]) -> list[Change]:
    return [change(MEMORY, memory.id, None, memory), *(change(MEMORY, old.id, old, None) for old in replaced)]


def reword(old: Memory, content: str, context: Context) -> Memory:
    """Replaces one fact with a new wording of it."""
    memories = context.records.memories
    memory = old.model_copy(update={"id": memories.next_id(), "content": content})
    memories.add(memory, context.parser.statement(content).topic, terms.packed(content), _vector(content, context))
    memories.mark([old.id], "replaced", memory.id)
    return memory


def holders(statement: Statement, context: Context) -> list[Person]:
    """The contacts with the relation that it states or denies."""
    relation = terms.stems(statement.role or "")
    people = context.records.people.all() if relation else []
    return [person for person in people if terms.stems(person.relation or "") == relation]


def is_called(person: Person, name: set[str]) -> bool:
    own = set(terms.stems(person.name))
    return bool(name) and (name <= own or own <= name)


def drop_relation(person: Person, context: Context) -> Change:
    changed = person.model_copy(update={"relation": None})
    context.records.people.put(changed)
    return change(PERSON, person.id, person, changed)


def take_back(changes: Sequence[Change], context: Context) -> list[Memory]:
    """Undoes a `keep`, with any change of contacts that went with it. Returns the facts that hold again."""
    memories = context.records.memories
    added = memories.among([int(one.entity_id) for one in changes if one.entity_type == MEMORY and one.after])
    restored: list[Memory] = []
    for memory in added:
        if (standing := memories.standing(memory.id)) != "current":
            raise ToolError(say("replaced_since" if standing == "replaced" else "forgotten_since"), "conflict")
        earlier = memories.replaced_by([memory.id])
        echoes = [] if any(repeats(memory, old, context) for old in earlier) else episodes_quoting(memory, context)
        memories.mark([memory.id, *(episode.id for episode in echoes if episode.id > memory.id)], "undone")
        memories.mark([old.id for old in earlier], "current")
        restored += [old for old in earlier if old.type != "episodic"]
    retired = [int(one.entity_id) for one in changes if one.entity_type == MEMORY and not one.after]
    memories.mark([number for number in retired if memories.standing(number) == "undone"], "current")
    roll_back([one for one in changes if one.entity_type == PERSON], context.records.people, "name")
    return restored


def _vector(content: str, context: Context) -> bytes | None:
    """The text's vector, if the encoder is loaded. Loading it here could hold the store's lock during a download."""
    if not (encoder := context.models.loaded_encoder):
        return None
    from gofer.memory.index import quantised

    return quantised(encoder.embed([content])[0])


def keep_episodes(entries: Sequence[AuditEntry], context: Context) -> None:
    """Stores an episode for each action that changed something, except changes to facts and contacts."""
    for entry in entries:
        kinds = {change.entity_type for change in entry.changes}
        acted = entry.status == "completed" and entry.category != "query" and (kinds or entry.outside)
        if acted and not kinds & {MEMORY, PERSON} and entry.tool in context.tools:
            with failures_logged(context):
                if context.tools[entry.tool].verb != "undo":
                    keep(_episode(entry, context), "episodic", context, entry=entry.id)


def _episode(entry: AuditEntry, context: Context) -> str:
    outcome = " ".join(report(entry, context).split())
    return (say("episode_told", intent=entry.intent, report=outcome) if entry.intent else outcome)[:LONGEST_EPISODE]
