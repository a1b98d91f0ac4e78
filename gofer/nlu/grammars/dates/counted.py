"""Finds a time that is counted from something else: "3 days before her birthday", "after the recital"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice

from gofer.dates.when import Present, When
from gofer.nlu.grammars.dates.lengths import read_lead
from gofer.nlu.grammars.dates.phrase import try_read
from gofer.nlu.grammars.dates.trailing import split_trailing
from gofer.nlu.grammars.references import telling_words

_SIDE = re.compile(
    r"(?i)\b(?:(?:right|straight|just) )?"
    r"(?:(?P<before>before(?:hand)?|b4|prior(?: to)?|ahead(?: of)?|in advance(?: of)?)"
    r"|(?P<after>after)|(?:on )?the (?:day|morning) of|on)\b"
)
_END_OF_A_NAME = re.compile(r"(?i)[,;!?]|\.$|(?<=\w) (?:I|we)\b|\b(?:to|and|but|so|please|pls|remind)\b|$")
DURING = re.compile(
    r"(?i)\b(?:during|throughout|(?:(?<! a )while|whilst|when|as long as)"
    r"(?: (?:I|we|you|s?he|it|they)(?:['’]?(?:m|re|s)| am| are| is))?(?: (?:on|at|in))?) ([^,.;!?]+)"
)
_LONGEST_LEAD = 5
"""Words."""
_MOST_COUNTED = 10


@dataclass(frozen=True)
class Counted:
    start: int
    end: int
    side: int
    """-1 for before, 1 for after, and 0 for on the day."""
    shift: When | None
    """None if no length was said."""
    is_evening: bool
    thing: str
    """What it is counted from. Empty in "remind me a week before"."""


def counted_times(text: str, first: int, last: int, limit: int, present: Present) -> Iterator[Counted]:
    """Finds those whose "before" or "after" is in text[first:last]. The thing's name may run on to `limit`."""
    for found in islice(_SIDE.finditer(text, first, last), _MOST_COUNTED):
        side = -1 if found["before"] else 1 if found["after"] else 0
        is_named = bool(telling_words(text[found.end() : last]))
        rest = text[found.end() : last if is_named else limit]
        rest = rest[: next(_END_OF_A_NAME.finditer(rest)).start()]
        rest = (split_trailing(rest, present) or [rest])[0].rstrip()
        end = found.end() + len(rest)
        starts = [first + word.start() for word in re.finditer(r"\S+", text[first : found.start()])] if side else []
        leads = ((start, _shift(text[start : found.start()], side, present)) for start in starts[-_LONGEST_LEAD:])
        start, shift = next((lead for lead in leads if lead[1]), (found.start(), None))
        is_evening = bool(re.search(r"(?i)\b(?:night|evening)\b", text[start : found.start()]))
        yield Counted(start, end, side, shift, is_evening, rest.strip())


def _shift(words: str, side: int, present: Present) -> When | None:
    lead = read_lead(words, present) if re.search(r"[^\W\d]", words) else None
    if not (lead and lead.duration and lead == When(duration=lead.duration)):
        return None
    if (exact := try_read(f"{words} {'later' if side > 0 else 'earlier'}", present)) and exact.shift_months:
        return exact
    return When(shift=side * lead.duration) if lead.duration > timedelta() else None
