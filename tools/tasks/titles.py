"""Judges how well the words of a request name each task."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gofer import matching
from gofer.actions.tool import Context
from gofer.matching import Fit
from gofer.memory import terms
from gofer.nlu.grammars import references, syntax
from gofer.nlu.similarity import Similarity
from gofer.schemas import Task
from gofer.store.tasks import Selection, stems_of
from tools.tasks.filters import ExpectedStatus, Filter
from tools.tasks.keywords import SHORT, as_typed, mistyped

SAME_WORD = 0.55
"""The likeness from which a word is short for another, or a form of it: "prep" and "prepare"."""
SAME_DEED = 0.77
"""The likeness from which two verbs with one object mean the same: "post" and "send" a parcel."""


def candidates(said: str, narrowing: Filter, wanted: ExpectedStatus, context: Context) -> Iterator[list[Task]]:
    """Yields a short list whole. For a long one, yields the likeliest candidates first."""
    tasks, anywhere = context.records.tasks, Selection(trashed=wanted == "deleted")
    if tasks.are_at_most(SHORT):
        yield tasks.select(anywhere)
        return
    narrowed = narrowing.selection(context.now)
    for scope in [narrowed] if narrowed == anywhere else [narrowed, anywhere]:
        likeliest = [] if scope.trashed or scope.status else [replace(scope, status=wanted)]
        for sieve in (as_typed, mistyped):
            for which in (*likeliest, scope):
                yield from sieve(said, which, tasks)


def title_fit(said: str, title: str, context: Context) -> Fit:
    """As `matching.fit`, and also for a report in any word order and tense: "the gas I have booked already"."""
    if (fit := matching.fit(said, title)) > Fit.MISTYPED:
        return fit
    weak = fit if fit == Fit.MISTYPED else _as_a_report(said, title, fit, context)
    return Fit.NEAR if weak >= Fit.MISTYPED and _has_another_word(said, title, context) else weak


def _has_another_word(said: str, title: str, context: Context) -> bool:
    """Whether what passes for a typo is a common word with another meaning: "paint" for "print"."""
    if not (encoder := context.models.encoder()):
        return False
    own, similarity = matching.words(title), Similarity(encoder)
    for word in [word for word in matching.words(said) if matching.fit(word, title) < Fit.WORDS]:
        alike = [one for one in own if matching.fit(word, one) == Fit.MISTYPED or word.startswith(one)]
        if (
            alike
            and len(encoder.word_pieces(word.removesuffix("s"))) == 1
            and similarity.best(word, alike)[0] < SAME_WORD
        ):
            return True
    return False


def _as_a_report(said: str, title: str, fit: Fit, context: Context) -> Fit:
    words, own = terms.content_words(said), terms.content_words(title)
    verbs = [word for word in words if syntax.is_past(word)]
    things = [word for word in words if word not in verbs and word not in syntax.ADVERBS]
    extra = [word for word in things if matching.fit(word, title) < Fit.MISTYPED]
    if not own or len(extra) == len(things):
        return fit
    lacking = [word for word in own if matching.fit(word, said) < Fit.MISTYPED]
    if extra and all(any(len(root) > 2 and word.startswith(root) for root in lacking) for word in extra):
        return Fit.MISTYPED  # "the rent payment" for "pay rent"
    if extra:  # "paid the phone bill" is about another bill than "pay the water bill"
        return Fit.NONE if verbs and set(lacking) - {own[0]} else fit if lacking else Fit.NEAR
    deeds = [verb for verb in verbs if verb not in syntax.LIGHT_VERBS and matching.fit(verb, title) < Fit.MISTYPED]
    lacks_its_object = any(word in lacking for word in own[1:2])  # "bought milk" is not "ask Al for milk"
    if not deeds or own[0] not in lacking or lacks_its_object:  # "bought milk" for "milk"
        return Fit.WORDS if not deeds or not lacking else Fit.NEAR
    doing = [" ".join([verb, *things]) for verb in (syntax.infinitive(deeds[0]), own[0])]
    return Fit.MISTYPED if Similarity(context.models.encoder()).best(doing[0], doing[1:])[0] >= SAME_DEED else Fit.NEAR


def best_of(
    said: str, fitting: list[tuple[Fit, Task]], narrowing: Filter, wanted: ExpectedStatus, context: Context
) -> list[Task]:
    among = replace(narrowing.selection(context.now), ids=[task.id for _, task in fitting])
    admitted = {task.id for task in context.records.tasks.select(among)}

    def rank(fit: Fit, task: Task) -> tuple[bool, bool, bool, Fit, bool]:
        as_wanted, literal = wanted in (task.status, "deleted"), matching.is_literal(said, task.title)
        return task.id in admitted, fit >= Fit.WORDS, as_wanted, fit, literal

    ranked = [(rank(fit, task), task) for fit, task in fitting]
    best = max(place for place, _ in ranked)
    return [task for place, task in ranked if place == best]


def by_context(said: str, context: Context) -> list[Task]:
    """The open tasks that need more than a title to fit: "the index of the cookbook", "rent" for "pay it"."""
    things = [word for word in matching.words(references.without_nouns(said)) if word not in syntax.ADVERBS]
    stems = {matching.stem(word) for word in things if word not in terms.FUNCTION_WORDS and not syntax.is_past(word)}
    tasks = context.records.tasks
    holders = tasks.select(Selection(status="pending", words=[stems]), "newest", SHORT) if stems else []
    parents = {one.id: one.title for one in tasks.among({task.parent_id for task in holders if task.parent_id})}

    def fits(task: Task) -> bool:
        own, note = set(stems_of(task.title)), task.description if syntax.leaned_on(task.title) else ""
        is_a_step = bool(stems & own) and stems <= own.union(stems_of(parents.get(task.parent_id or 0, "")))
        return (is_a_step and not stems <= own) or (bool(note) and stems <= own.union(stems_of(note or "")))

    return [task for task in holders if fits(task)]


def run_together(said: str, tasks: Sequence[Task]) -> list[Task]:
    """The tasks whose whole titles make up "oat milk rice soap", which has no commas."""
    left, found = stems_of(said), []
    titled = sorted(((stems_of(task.title), task) for task in tasks if task.is_open), key=lambda one: -len(one[0]))
    while fitting := [(stems, task) for stems, task in titled if stems and left[: len(stems)] == stems]:
        if len(fitting) > 1 and fitting[0][0] == fitting[1][0]:
            return []
        left = left[len(fitting[0][0]) :]
        found.append(fitting[0][1])
    return [] if left else found
