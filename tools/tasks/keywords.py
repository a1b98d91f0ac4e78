"""Searches tasks by words: as typed, mistyped, or near in meaning."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from gofer import matching
from gofer.actions.tool import Context
from gofer.matching import Fit
from gofer.nlu.grammars import references
from gofer.nlu.similarity import Similarity
from gofer.schemas import Task
from gofer.store.tasks import Selection, Tasks, stems_of, title_keys

SHORT = 100
MOST_WORDS = 20
MOST_COMPARED = 50


def as_typed(said: str, which: Selection, tasks: Tasks) -> Iterator[list[Task]]:
    """Yields tasks with exactly that title, then those with every word. A list longer than SHORT is incomplete."""
    yield tasks.select(having(which, [title_keys(said)]), limit=SHORT + 1)
    if stems := stems_in(said):
        yield tasks.select(having(which, [[stem] for stem in stems]), limit=SHORT + 1)


def mistyped(said: str, which: Selection, tasks: Tasks) -> Iterator[list[Task]]:
    """Yields tasks with every word or a near spelling, then those with any of them."""
    if alike := _alike(said, tasks):
        yield tasks.select(having(which, alike), limit=SHORT + 1)
        yield tasks.select(having(which, [[word for words in alike for word in words]]), limit=SHORT + 1)


def keyword_selection(keyword: str, which: Selection, tasks: Tasks) -> Selection:
    """Typos count only when nothing matches as typed. A number that no task holds is an id."""
    for narrower in _searches(keyword, which, tasks):
        if tasks.select(narrower, limit=1):
            return narrower
    return replace(which, ids=[int(keyword)] if keyword.isascii() and keyword.isdigit() and len(keyword) < 10 else [])


def closest(
    said: str, which: Selection, context: Context, favour: Callable[[Task], float] = lambda _: 0
) -> Task | None:
    """The open task that the words may stand for, of the newest and those that have one of the words."""
    tasks, which, stems = context.records.tasks, replace(which, status="pending", ordinary=True), stems_in(said)
    holders = tasks.select(having(which, [stems]), "newest", MOST_COMPARED) if stems else []
    pool = [task for task in holders if not _shares_only_a_verb(stems, task)]
    pool += [task for task in tasks.select(which, "newest", MOST_COMPARED) if task not in holders]
    if not (pool and stems):
        return None
    name, titles = references.without_nouns(said) or said, [task.title for task in pool]
    places = Similarity(context.models.encoder()).nearest(name, titles, [*map(favour, pool)])
    return pool[places[0]] if places else None


def _shares_only_a_verb(stems: list[str], task: Task) -> bool:
    """ "Call dad" is much like "call mom", and is no other name for it."""
    first, *rest = stems_of(task.title) or [""]
    return bool(rest) and stems[0] == first and set(stems).isdisjoint(rest)


def _searches(keyword: str, which: Selection, tasks: Tasks) -> Iterator[Selection]:
    if tasks.are_at_most(10 * SHORT):
        fits = {task.id: _fit(keyword, task) for task in tasks.select(which)}
        for enough in (Fit.WORDS, Fit.MISTYPED):
            yield replace(which, ids=[number for number, fit in fits.items() if fit >= enough])
        return
    if stems := stems_in(keyword):
        yield having(which, [[stem] for stem in stems])
    yield replace(which, text=keyword)
    if stems:
        yield having(which, _alike(keyword, tasks))


def _fit(keyword: str, task: Task) -> Fit:
    text = " ".join([task.title, task.description or "", *task.tags])
    return Fit.WORDS if keyword.casefold() in text.casefold() else matching.fit(keyword, text)


def stems_in(said: str) -> list[str]:
    return stems_of(said)[:MOST_WORDS]


def _alike(said: str, tasks: Tasks) -> list[list[str]]:
    """Returns the indexed words that each word may be a typo for, assuming that its first letter is right."""
    return [
        [stem, *matching.slips_for(stem, tasks.words.beginning(stem[0]) if stem.isalpha() else [])]
        for stem in stems_in(said)
    ]


def having(which: Selection, words: list[list[str]] | list[set[str]]) -> Selection:
    return replace(which, words=[*which.words, *words])
