"""Finds the entry of the log that words such as "Tuesday's entry" or "the last line" point at."""

from contextlib import suppress
from datetime import date

from gofer import matching
from gofer.actions.tool import Context
from gofer.dates.when import Unreadable
from gofer.dialogue.focus import Focus
from gofer.memory import replies
from gofer.memory.terms import FUNCTION_WORDS
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates.past import read_past
from gofer.schemas import Memory

DEED = "deed"
"""The kind of an item that is the words for something done, and no stored thing."""
NOUNS = ("log", "entry", "entries")
FILLERS = FUNCTION_WORDS | {*NOUNS, "line", "record", "one"}
LOOKED_AT = 200


def names_an_entry(said: str) -> bool:
    return not set(matching.plain_words(said)).isdisjoint(NOUNS)


def entries_meant(said: str, focus: Focus, context: Context) -> list[Memory]:
    """Those that fit the words, among the entries just made or shown, or else among the latest."""
    memories = context.records.memories
    made = [one for one in focus.mentioned if one.kind == replies.KIND]
    ids = [int(one.id) for one in made or focus.group if one.kind == replies.KIND]
    shown = sorted((one for one in memories.current(ids) if one.done_on), key=lambda one: ids.index(one.id))
    words = [word for word in said.strip(".!?").split() if word.lower() not in FILLERS]
    if not words and shown:
        return shown
    latest = memories.done(context.workspace or "", date.min, date.max, LOOKED_AT)
    if not words:
        return sorted(latest, key=lambda one: one.id)[-1:]
    if words[0].isalpha() and (places := references.read(" ".join(words)).positions):
        among = shown or sorted(latest, key=lambda one: one.id)
        return [among[place - (place > 0)] for place in places if abs(place) <= len(among)]
    days = {word: day for word in words if (day := _day(word, context))}
    rest = " ".join(word for word in words if word not in days)

    def fits(entry: Memory) -> bool:
        is_then = not days or entry.done_on in days.values()
        return is_then and (not rest or matching.fit(rest, entry.content) >= matching.Fit.WORDS)

    return [one for one in shown if fits(one)] or [one for one in latest if fits(one)]


def _day(word: str, context: Context) -> date | None:
    bare = references.without_nouns(word.lower())
    with suppress(Unreadable):
        when = read_past(bare.removesuffix("s") if bare.endswith("days") else bare, context.present)
        return when.date if bare[-1:].isalpha() and not (when.time or when.end_date) else None
    return None
