"""Finds the requests of one message that together change or delete several stored things."""

from collections.abc import Sequence

from gofer.dialogue.commands import Command, Start
from gofer.dialogue.disambiguation import fitting_readings
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Handlers


def combine(commands: Sequence[Command], handlers: Handlers, threshold: float) -> list[Command]:
    """Tells each such request how many things the message changes, and merges those that make the same change."""
    starts, kept = [one for one in commands if isinstance(one, Start)], list(commands)
    own = starts[:1] + [one for one in starts[1:] if not one.candidates[0].refers_back]  # "it" adds no further thing
    changes = [(one, draft) for one in own for draft in fitting_readings(one.candidates) if _things(draft, handlers)]
    things = {thing for _, draft in changes for thing in _things(draft, handlers)}
    firsts: dict[str, tuple[Start, Draft]] = {}
    for start, draft in changes if len({id(start) for start, _ in changes}) > 1 else ():
        draft.things = len(things)
        is_sure = start.grounds.confidence >= threshold and not (start.conditional or start.unread)
        is_plain = all(one.slot == draft.lookups[0].slot and not one.removing for one in draft.lookups)
        if is_sure and is_plain and own == starts and len(fitting_readings(start.candidates)) == 1:
            change = draft.model_dump_json(include={"job", "values", "problems", "rewording", "replaces"})
            first, merged = firsts.setdefault(change, (start, draft))
            if first is not start:
                first.candidates, merged.lookups = [merged], merged.lookups + draft.lookups
                kept = [one for one in kept if one is not start]
    return kept


def _things(draft: Draft, handlers: Handlers) -> set[tuple[str, int | str]]:
    """What it may change or delete. To complete something is neither."""
    handler = handlers[draft.job]
    found = [one.found for one in draft.lookups if one.slot == handler.slot_for("target") and not one.removing]
    return {(item.kind, item.id) for one in found if one and handler.verb in ("update", "delete") for item in one.items}
