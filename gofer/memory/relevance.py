"""Scores whether a memory answers a question.

Similarity alone cannot tell that: the gate code is very similar to the locker code. So the words that name what is
asked about must be accounted for, and the similarity of the two texts makes up only for the others.
"""

from collections.abc import Callable

from gofer.dialogue.entities import MemoryQuery, Statement
from gofer.memory.replacement import WHEREABOUTS
from gofer.memory.similarity import POSSIBLE, RELATED, SAME, WordSimilarity
from gofer.memory.terms import content_words, stem
from gofer.schemas import Memory

MOST_WORDS = 8
"""The limit on words that are encoded, of a question and of each memory."""
LOOSE, PARAPHRASE, CLOSE, VERY_CLOSE = 0.4, 0.5, 0.6, 0.68
"""Cosines between a question and a memory. Under the first, only the same words count."""
NEAR = 0.6
"""The cosine between two words such as "instructions" and "manual", but also "cat" and "dog"."""
ASIDE = 0.55
"""The relevance of a fact that is only about the right thing. It is offered with a caveat."""
GAIN = 0.005
CHATTY = 4
"""A question with this many words says more than what it asks."""


def implied(fact: Statement | None) -> list[str]:
    """The words that a fact about a place or a loan implies: "I parked on level 3" is also about the car."""
    if not fact or fact.aspect not in WHEREABOUTS:
        return []
    return [*fact.lead, *(["park"] if fact.is_vehicle else []), *(["lend", "give"] if fact.aspect == "loan" else [])]


class RelevanceScorer:
    def __init__(self, query: MemoryQuery, parse: Callable[[str], Statement], similarity: WordSimilarity) -> None:
        self._query, self._parse, self._similarity = query, parse, similarity

    def relevance(self, memory: Memory, cosine: float | None, *, by_meaning: bool) -> float:
        """From 0 to 1. `cosine` is that of the two texts."""
        query, is_episode = self._query, memory.type == "episodic"
        fact = None if is_episode else self._parse(memory.content)
        told = list(dict.fromkeys(content_words(memory.content)))
        missing = self._similarity.lacking(query.subjects, [*told, *implied(fact)])
        if not query.subjects or len(missing) > (MOST_WORDS if by_meaning else 0):
            return 0.0
        if not (is_episode or query.accepts(memory.content) or (fact and fact.is_deed and query.about_the_past)):
            return 0.0
        spare = [word for word in self._similarity.lacking(told, query.words) if word.isalpha()][:MOST_WORDS]
        if query.first_person and fact and fact.owners & set(map(stem, spare)):
            return 0.0  # it is someone else's
        is_about_more = bool(fact and fact.head in spare and set(fact.lead) - set(spare))
        is_about_more &= not (missing or query.is_vague)
        if query.asks_where and fact and fact.aspect in WHEREABOUTS:
            is_the_place = not self._similarity.lacking(query.subjects, content_words(fact.value))
            if is_about_more or (is_the_place and set(fact.lead) <= set(spare) and not fact.is_vehicle):
                return 0.0  # neither the car key nor a coat left in the car is where the car is
            spare = [word for word in spare if word in fact.lead]
        helps = bool(missing) and self._help(missing, told)
        covers = [self._cover(word, spare, fact, cosine or 0, helps=helps) for word in missing]
        is_aside = fact and (self._is_raised(fact, missing, cosine or 0) or self._shares_a_rare_word(fact, missing))
        least = ASIDE if is_aside else 0.0
        if None in covers or (missing == query.subjects and (cosine or 0) < LOOSE):
            return least
        covered = len(query.subjects) - len(missing) + sum(filter(None, covers))
        return max(least, round((covered / len(query.subjects)) ** 2 * (0.85 if is_about_more else 1), 3))

    def _is_raised(self, fact: Statement, missing: list[str], cosine: float) -> bool:
        """Whether a roundabout question is about the fact's subject: "cooking for Ana, anything to avoid?"."""
        query, about = self._query, [fact.head] if fact.head else fact.lead[:1]
        is_named = bool(about) and not self._similarity.lacking([*about, *fact.owners], query.subjects)
        lacks_a_name = any(stem(word) in query.naming for word in missing)
        return (
            query.is_roundabout
            and len(query.subjects) >= CHATTY - 1
            and is_named
            and not lacks_a_name
            and cosine >= LOOSE
        )

    def _shares_a_rare_word(self, fact: Statement, missing: list[str]) -> bool:
        """A term that few notes have is enough, unless it is only whose the fact is, or a named thing is lacking."""
        shared = [word for word in self._query.subjects if word not in missing and stem(word) not in fact.owners]
        return not any(stem(word) in self._query.naming for word in missing) and any(
            map(self._similarity.is_rare, shared)
        )

    def _help(self, missing: list[str], told: list[str]) -> bool:
        """Whether the words that a memory lacks bring the question nearer to it, as "pressure" does to "34 psi"."""
        asked, memory = self._query.subjects, " ".join(told)
        without = self._similarity.cosine(" ".join(word for word in asked if word not in missing), memory)
        return self._similarity.cosine(" ".join(asked), memory) > without + GAIN

    def _is_its_head(self, word: str, spare: list[str], fact: Statement) -> bool:
        """The "instructions" for a boiler are its "manual", if all the rest of the subject is as was asked."""
        is_the_only = len(fact.lead) > 1 and [other for other in fact.lead if other in spare] == [fact.head]
        return is_the_only and self._similarity.cosine(word, fact.head) >= NEAR

    def _cover(
        self, word: str, spare: list[str], fact: Statement | None, cosine: float, *, helps: bool
    ) -> float | None:
        """How far the memory makes up for a word that it lacks. None if it is about something else."""
        query = self._query
        if stem(word) in query.exact:
            return None
        if (nearest := self._similarity.nearest(word, spare)) >= SAME:
            return 0.9
        if nearest >= RELATED and len(word) > 3 and any(word in other for other in spare):  # "hair", "hairdresser"
            return 0.8
        has_rival = bool(fact and set(fact.lead) & set(spare))
        if (
            word in query.figures
            and fact
            and fact.amounts
            and not (fact.is_timed or (has_rival and not query.asks_who))
        ):
            return 0.8
        if stem(word) in query.naming:
            is_near = fact and self._is_its_head(word, spare, fact) and cosine >= PARAPHRASE
            fits = (helps and cosine >= CLOSE) or is_near or (helps and nearest >= RELATED and not has_rival)
            return 0.8 if fits else None
        if (helps and cosine >= LOOSE) or nearest >= NEAR:
            return 0.75
        is_a_kind = word in query.kinds and (nearest >= POSSIBLE or cosine >= PARAPHRASE)
        is_chatter = len(query.subjects) >= CHATTY and cosine >= LOOSE
        is_reworded = cosine >= (PARAPHRASE if query.first_person else VERY_CLOSE)
        return 0.6 if (is_a_kind or is_chatter or is_reworded) and not has_rival else 0.0
