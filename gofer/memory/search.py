"""Ranks memories for a query, and picks those that answer it."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from gofer.actions.tool import Context
from gofer.dialogue.entities import MemoryQuery
from gofer.matching import plain_words, starts_words
from gofer.memory import terms
from gofer.memory.relevance import RelevanceScorer
from gofer.memory.replacement import WHEREABOUTS, is_standing
from gofer.memory.replies import relation_fact
from gofer.memory.similarity import WordSimilarity
from gofer.schemas import Memory, MemoryType, Person, Recollection
from gofer.store.database import Records

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder
    from gofer.memory.index import Hit

log = logging.getLogger(__name__)
SPARE = 10
"""Fetched beyond the limit, since an episode is found to be undone only when it is read."""
JUDGED_FACTS, JUDGED_EPISODES = 5, 1
"""How many of the best hits are compared word by word with the encoder."""
MOST_SAID = 10
MOST_ENCODED = 64
"""Vectors made in one search, for memories that were stored without."""
NEAR_THE_BEST, MOST_OF_A_NAME = 0.1, 0.7
MOST_SPELT = 500


def search(query: str, context: Context, limit: int = 10, *, kind: MemoryType | None = None) -> list[Recollection]:
    """Best first. A query about nothing in particular lists what was told, newest first."""
    workspace, memories = context.workspace or "", context.records.memories
    if not memories.has_any(workspace):
        return []
    asked = context.parser.question(query)
    if not asked.subjects:
        kinds = [kind] if kind else ["semantic", "procedural", "episodic"]
        newest = [memory for one in kinds for memory in memories.page(workspace, one, None, limit)][:limit]
        return [Recollection(**memory.model_dump(), relevance=0.0 if memory.entry else 1.0) for memory in newest]

    from gofer.memory.index import index_of  # NumPy is slow to import

    encoder = context.models.encoder()
    vector = encoder.embed([query])[0] if encoder else None
    index = index_of(context, workspace)
    if encoder and (waiting := index.without_vectors(MOST_ENCODED)):
        _encode(waiting, encoder, context.records)
        index = index_of(context, workspace)
    hits = index.search(terms.hashes(query), vector, context.now, limit + SPARE, kind)
    current = {memory.id: memory for memory in memories.current([hit.id for hit in hits])}
    found = [(current[hit.id], hit) for hit in hits if hit.id in current]
    scorer = RelevanceScorer(asked, context.parser.statement, WordSimilarity(encoder))
    judged = list(_judged(found, scorer))
    # A fact that answers comes first, however many episodes use the same words.
    bar = context.settings.statement_threshold
    judged.sort(key=lambda one: -one.relevance if one.type != "episodic" and one.relevance >= bar else 0)
    return judged[:limit]


def matches(query: str, context: Context, limit: int, *, kind: MemoryType | None) -> list[Recollection]:
    """For a search box: the memories that answer the query, or have a word that starts with each of its words."""
    typed, bar = plain_words(query), context.settings.statement_threshold
    found = search(query, context, limit, kind=kind) if context.parser.question(query).subjects else []
    # The index knows only whole words, and the last one may be half typed.
    spelt = context.records.memories.facts(context.workspace or "", MOST_SPELT, holding=typed[-1:]) if typed else []
    ranked = {one.id for one in found}
    found += [Recollection(**one.model_dump()) for one in spelt if one.id not in ranked and kind in (None, one.type)]
    return [one for one in found if one.relevance >= bar or starts_words(typed, one.content)][:limit]


def answers(query: str, found: Sequence[Recollection], context: Context) -> list[Recollection]:
    """The results to tell the user: facts, or failing those what the user reported. Gofer's own episodes are none."""
    asked, bar = context.parser.question(query), context.settings.statement_threshold
    relevant = [one for one in found if one.relevance and one.relevance >= bar and not one.entry]
    facts = [one for one in relevant if one.type != "episodic"]
    relevant = facts or [one for one in relevant if not one.done_on or _bears_on(one, asked, context)]
    best = max((one.relevance for one in relevant), default=0.0)
    close = [one for one in relevant if one.relevance >= best - NEAR_THE_BEST]
    close.sort(key=lambda one: -one.id if context.parser.statement(one.content).changed else 0)  # the news first
    close += [one for one in found if close and one not in close and _adds_to(close[0], one, asked, context)]
    latest = max((one for one in close if one.done_on), key=lambda one: (one.done_on, one.id), default=None)
    close = [one for one in close if not one.done_on or one is latest or not _is_mere_deed(one, context)]
    return with_later_moves(close, found, context)[:MOST_SAID]


def with_later_moves(told: list[Recollection], found: Sequence[Recollection], context: Context) -> list[Recollection]:
    """Puts first a later note that has most of the name of the best one's thing, and speaks of its old place too."""
    if not told or (old := context.parser.statement(told[0].content)).aspect not in WHEREABOUTS:
        return told
    name, place = set(map(terms.stem, old.lead)), set(terms.stems(old.value))
    later = [(one, set(terms.stems(one.content))) for one in found if one.id > told[0].id and not one.entry]
    moves = [one for one, words in later if len(name & words) > len(name) * MOST_OF_A_NAME and (place - name) & words]
    return [*moves, *(one for one in told if one not in moves)]


def _adds_to(answer: Memory, note: Memory, asked: MemoryQuery, context: Context) -> bool:
    """Whether a later note speaks of the same things as the answer, with "his" or "her" in the place of the name."""
    lacking = WordSimilarity(None).lacking
    unanswered = lacking(asked.subjects, terms.content_words(answer.content))
    things = lacking(asked.subjects, [*asked.exact, *unanswered])
    is_later = note.id > answer.id and not note.entry and context.parser.question(note.content).third_person
    return bool(is_later and things) and not lacking(things, terms.content_words(note.content))


def _bears_on(entry: Memory, asked: MemoryQuery, context: Context) -> bool:
    """Whether a log entry can answer the query. "Washed the car" says when, but not what car the user has."""
    told = context.parser.statement(entry.content)
    says_more = len(set(terms.stems(entry.content)) - set(map(terms.stem, asked.words))) > 1
    return asked.about_the_past or bool(told.amounts) or (says_more and asked.accepts(entry.content))


def _is_mere_deed(memory: Memory, context: Context) -> bool:
    return memory.type == "episodic" or not is_standing(context.parser.statement(memory.content))


def answers_to(question: str, context: Context) -> list[Recollection]:
    return answers(question, search(question, context), context) if context.parser.question(question).subjects else []


def _judged(found: Sequence[tuple[Memory, "Hit"]], scorer: RelevanceScorer) -> Iterator[Recollection]:
    left = {"fact": JUDGED_FACTS, "episode": JUDGED_EPISODES}
    for memory, hit in found:
        kind = "episode" if memory.type == "episodic" else "fact"
        left[kind] -= 1
        relevance = scorer.relevance(memory, hit.cosine, by_meaning=left[kind] >= 0)
        if relevance == 1:  # no looser match would be said beside this one
            left[kind] = 0
        yield Recollection(**memory.model_dump(), score=round(hit.score, 3), relevance=relevance)


def _encode(ids: Sequence[int], encoder: "Encoder", records: Records) -> None:
    from gofer.memory.index import quantised

    memories = records.memories.among(ids)
    vectors = encoder.embed([memory.content for memory in memories])
    with records.transaction():
        for memory, vector in zip(memories, vectors, strict=True):
            records.memories.set_vector(memory.id, quantised(vector))


@contextmanager
def failures_logged(context: Context) -> Iterator[None]:
    try:
        with context.records.attempt():
            yield
    except Exception:
        log.exception("Memory failed. The turn goes on without it")


def facts_about(someone: str, contacts: Sequence[Person], context: Context) -> list[Recollection]:
    """The facts about someone, except those that only repeat their contact's relation."""
    on_card = {relation_fact(person.relation, person.name) for person in contacts}
    with failures_logged(context):
        return [fact for fact in answers_to(someone, context) if fact.content not in on_card]
    return []
