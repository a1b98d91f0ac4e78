"""Works out the titles that result when items are split or joined. It reads no data."""

from collections.abc import Sequence
from itertools import groupby

from gofer import matching
from gofer.nlu.grammars.numbers import is_amount
from gofer.nlu.grammars.syntax import conjuncts, only_separates

Place = tuple[int, int]
"""Which title, and which of its words."""


def telling_words(text: str) -> list[str]:
    return [matching.stem(word) for word in matching.plain_words(text) if word not in matching.STOP_WORDS]


def regrouped(held: Sequence[str], spelled: Sequence[str], *, apart: bool) -> tuple[list[int], list[str]] | None:
    """Which of the held titles make up the spelled ones, and the titles to put in their place.

    Words that the user did not spell out stay, as an item of their own. None if some spelled title is not there.
    """
    words = [title.split() for title in held]
    owners: dict[Place, int] = {}
    for number, title in enumerate(spelled):
        free = [(at, n) for at, some in enumerate(words) for n in range(len(some)) if (at, n) not in owners]
        if not (places := _places_of(title, words, free)):
            return None
        owners |= dict.fromkeys(places, number)
    touched = sorted({at for at, _ in owners})
    if len(touched) == len(spelled) == 1 and not apart:
        return touched, [held[touched[0]]]
    titles, quantity = [], ""
    every = [(at, n) for at in touched for n in range(len(words[at]))]
    for (owner, _), run in groupby(every, lambda place: (owners.get(place), place in owners or place[0])):
        text = " ".join(words[at][n] for at, n in run) if owner is None else spelled[owner]
        if owner is None and is_amount(text):  # the 6 of "6 light bulbs"
            quantity = f"{text} "
        elif owner is not None or telling_words(text):
            titles.append(quantity + (_trimmed(text) if owner is None else text))
            quantity = ""
    titles[-1] = f"{titles[-1]} {quantity}".rstrip()
    return touched, titles


def parts_of(title: str, count: int | None) -> list[str]:
    """The items in one title, if its conjunctions or its number of words leave no doubt."""
    if len(parts := conjuncts(title)) > 1 and count in (None, len(parts)):
        return parts
    words = [word for part in parts for word in part.split()]
    is_plain = all(telling_words(word) and not is_amount(word) for word in words)
    return words if is_plain and len(words) == (count or 2) else []


def joined(titles: Sequence[str], request: str) -> str:
    """One title, with the words that stood between these in the request that added them, or else with "and"."""
    whole, end = "", 0
    for title in titles:
        start = request.find(title, end)
        gap = request[end:start] if start > end > 0 else ""
        whole += (gap if gap and only_separates(gap.replace("&", "")) else " and ") if whole else ""
        whole, end = whole + title, start + len(title) if start >= 0 else 0
    return whole


def _places_of(title: str, words: Sequence[Sequence[str]], free: Sequence[Place]) -> list[Place]:
    """The last run of free words that says the title."""
    wanted = telling_words(title)
    stems = [(stem, (at, n)) for at, n in free for stem in telling_words(words[at][n])]
    for start in range(len(stems) - len(wanted), -1, -1) if wanted else ():
        run = stems[start : start + len(wanted)]
        if [stem for stem, _ in run] == wanted:
            return [place for place in free if run[0][1] <= place <= run[-1][1]]
    return []


def _trimmed(text: str) -> str:
    words = text.split()
    kept = [at for at, word in enumerate(words) if not only_separates(word.strip("&"))]
    return " ".join(words[kept[0] : kept[-1] + 1]).strip(",;")
