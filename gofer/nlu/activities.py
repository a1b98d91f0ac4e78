"""Guesses when an activity usually takes place, from the examples in activities.toml that its name is nearest to."""

import tomllib
from datetime import time
from functools import cache
from pathlib import Path

from gofer.dialogue.entities import Entity, with_role
from gofer.nlu.similarity import Similarity

USUALLY = "usually"
"""The role of that guess, for a handler that names it in `extra_roles`. Its value is a key of activities.toml."""
EVENING = time(20)
LATE, VERY_NEAR = time(10), 0.6
"""From this hour, the evening's is unusual, and takes a name that is that similar to an example."""
NEAR = 0.4
"""A name that is less similar than this to every example says nothing about its time."""


def with_usual_time(entities: list[Entity], similarity: Similarity, *, keep: bool) -> list[Entity]:
    """Moves the bare hour of "karaoke at 7" to the evening. With `keep`, adds the guess for a time that comes later."""
    whens = [entity.when for entity in with_role(entities, "when") if entity.when]
    needed = any(when.or_evening for when in whens) or (keep and not any(when.time for when in whens))
    if not (needed and (names := with_role(entities, "title", "location"))):
        return entities
    kinds, examples = _examples(timed=any(when.time for when in whens))
    nearness, index = similarity.best(" ".join(name.text for name in names), examples)
    is_late = any(when.time and when.time >= LATE for when in whens)
    usually = kinds[index] if nearness >= (VERY_NEAR if is_late else NEAR) else None
    for entity in with_role(entities, "when") if usually == "evening" else ():
        entity.when = entity.when and entity.when.near(EVENING)
    return [*entities, Entity(role=USUALLY, text="", value=usually)] if keep else entities


@cache
def _examples(*, timed: bool) -> tuple[list[str], list[str]]:
    """What has an hour does not last all day: an "anniversary dinner" is a dinner."""
    listed = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    listed = {kind: names for kind, names in listed.items() if not (timed and kind == "all_day")}
    return [kind for kind, names in listed.items() for _ in names], [one for names in listed.values() for one in names]
