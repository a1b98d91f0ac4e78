"""Reads from the ledger what a reply's steps changed or listed, with the current state of each task and event."""

import logging
from collections.abc import Sequence

from gofer.actions.tool import Context
from gofer.logs import Name
from gofer.schemas import AuditEntry, Message, Result, Thing
from tools.calendar.repository import EventRepository
from tools.history.replies import describe

log = logging.getLogger(__name__)

KINDS = ("task", "event")
MOST_CHANGED = 10


def attach_results(messages: Sequence[Message], context: Context) -> None:
    """Fills each reply's `results`."""
    replies = {message.turn: message for message in messages if message.turn}
    steps = [(entry, _result(entry, replies[entry.turn], context)) for entry in context.records.ledger.done_in(replies)]
    _load([thing for _, result in steps for thing in result.things], context)
    for entry, result in steps:
        result.things = [thing for thing in result.things if entry.changes or _is_the_same(thing, entry, context)]
        if result.things or result.undo:
            replies[entry.turn].results.append(result)


def _result(entry: AuditEntry, reply: Message, context: Context) -> Result:
    if not entry.changes:
        # An LLM may read a whole list to answer about one item of it.
        named = [thing for thing in _shown(entry, context) if thing.title in reply.content]
        return Result(entry=entry.id, summary=describe(entry, context), things=named)
    changed = {
        (change.entity_type, change.entity_id): state["title"]
        for change in entry.changes
        if change.entity_type in KINDS and "title" in (state := change.after or change.before or {})
    }
    things = [Thing(kind=kind, id=name, title=title) for (kind, name), title in changed.items()]
    result = Result(entry=entry.id, summary=describe(entry, context), changed=True, things=things[:MOST_CHANGED])
    result.more = len(things) - len(result.things)
    if entry.status == "rolled_back":
        result.undo = "done"
    elif entry.tool in context.tools and context.tools[entry.tool].reversible:
        result.undo = "offered"
    return result


def _shown(entry: AuditEntry, context: Context) -> list[Thing]:
    if entry.category != "query" or not (tool := context.tools.get(entry.tool)):
        return []
    try:
        shown = tool.shows(tool.input.model_validate(entry.input), tool.output.model_validate(entry.output), context)
    except Exception:  # an older version may have stored another shape, and the reply's text still stands
        log.debug("%s could not say what it showed", Name(entry.tool), exc_info=True)
        return []
    items = shown.listed.items() if shown.listed else [(None, item) for item in shown.mentioned or ()]
    return [Thing(kind=one.kind, id=str(one.id), title=one.label, number=at) for at, one in items if one.kind in KINDS]


def _is_the_same(thing: Thing, entry: AuditEntry, context: Context) -> bool:
    """An import renumbers things but not the results of reads, so an id alone may lead to another thing."""
    if not (now := thing.task or thing.event) or now.title == thing.title:
        return True
    changes = context.records.ledger.changes_since(entry.timestamp, thing.kind, int(thing.id.partition("@")[0]))
    return any(change.before and change.before.get("title") == thing.title for change in changes)


def _load(things: Sequence[Thing], context: Context) -> None:
    """Gives each its task or event as it is now, reading each of those once."""
    numbers = {int(thing.id) for thing in things if thing.kind == "task"}
    tasks = {str(task.id): task for task in context.records.tasks.among(numbers)}
    names = {thing.id for thing in things if thing.kind == "event"}
    calendar = EventRepository(context) if names else None
    events = {name: target.event for name in names if calendar and (target := calendar.target(name))}
    for thing in things:
        if thing.kind == "task":
            thing.task = tasks.get(thing.id)
        else:
            thing.event = events.get(thing.id)
