"""Picks the note that may answer a question when none accounts for all its words. The reply says that it is a guess."""

from collections.abc import Sequence
from itertools import pairwise

from gofer.actions.tool import Context, TextParser
from gofer.dialogue.entities import MemoryQuery, Statement
from gofer.memory.relevance import ASIDE, MOST_WORDS, PARAPHRASE, implied
from gofer.memory.search import JUDGED_FACTS, with_later_moves
from gofer.memory.similarity import SAME, WordSimilarity
from gofer.memory.terms import content_words, stem
from gofer.schemas import Recollection

ONE_WORD, SEVERAL_WORDS = 0.35, 0.25
"""The cosines that a note needs if it shares so many words with the question."""
TIED, MANY_WORDS = 0.04, 3


def guesses(question: str, found: Sequence[Recollection], context: Context) -> list[Recollection]:
    """`found` is the result of a search for the question."""
    similarity = WordSimilarity(context.models.encoder())
    notes = [one for one in found if one.type != "episodic"][:JUDGED_FACTS]
    scored = [(score_guess(question, note.content, context.parser, similarity), note) for note in notes]
    best = max((score for score, _ in scored), default=0.0)
    kept = best and context.settings.statement_threshold <= ASIDE
    nearest = [note for score, note in scored if kept and score > best - TIED]
    return [note.model_copy(update={"relevance": ASIDE}) for note in with_later_moves(nearest, found, context)]


def score_guess(question: str, note: str, parser: TextParser, similarity: WordSimilarity) -> float:
    """Higher for a likelier answer, and 0 for a note about something or someone else.

    Only the clause that asks can rule a note out. The chat around it can only count in its favour.
    """
    whole, fact = parser.question(question), parser.statement(note)
    asked, told = parser.question(whole.asking or question), [*content_words(note), *implied(fact), *fact.amounts]
    spare = [word for word in similarity.lacking(told, whole.words) if word.isalpha()][:MOST_WORDS]
    missing = similarity.lacking(asked.subjects, told)
    if len(asked.subjects) - len(missing) >= MANY_WORDS:  # then it need not have the "Easter" of "the Easter eggs"
        modifiers = [word for phrase in asked.phrases for word in phrase[:-1] if word.isalpha()]
        missing = [word for word in missing if not (word in modifiers and word.title() in question.split())]
    if len(missing) > MOST_WORDS or not asked.accepts(note) or any(stem(word) in asked.exact for word in missing):
        return 0.0
    if any(stem(word) in asked.naming for word in asked.figures.intersection(missing)) and not fact.amounts:
        return 0.0
    if _names_another(whole, told, fact, similarity) or (asked.asks_where and not missing and fact.head in spare):
        return 0.0
    owners = fact.owners.intersection(map(stem, whole.words))
    if asked.first_person and fact.owners and not (owners or asked.third_person or asked.asks_who):
        return 0.0  # it is someone else's
    lacking = [word for word in missing if word not in asked.figures and similarity.nearest(word, spare) < SAME]
    shared = {*whole.subjects} - {*similarity.lacking(whole.subjects, told)} | {*missing} - {*lacking}
    shared = {stem(word) for word in shared - whole.figures}
    is_the_users = fact.subject.lower() in ("i", "we") or note.lower().startswith(("i ", "we "))
    is_coincidence = (whole.asking and shared <= owners) or (is_the_users and not whole.first_person)
    if lacking and len(shared) == 1 and is_coincidence:  # "where does Ravi work?", "who invented jazz?"
        return 0.0
    lacks_a_name = any(stem(word) in asked.naming for word in lacking)
    if lacks_a_name and not shared:
        return 0.0
    is_backed = not missing or (shared and not lacks_a_name)
    needed = SEVERAL_WORDS if len(shared) > 1 else ONE_WORD if is_backed else PARAPHRASE
    cosine = max(similarity.cosine(question, note), similarity.cosine(whole.asking, note))
    return cosine + len(shared) / 10 if cosine >= needed else 0.0


def _names_another(asked: MemoryQuery, told: list[str], fact: Statement, similarity: WordSimilarity) -> bool:
    """Whether the two name things that differ in one word, as "the spare key" and "the spare remote" do."""
    return any(
        similarity.same(ours[side], theirs[side])
        and similarity.lacking([own := ours[1 - side]], told)
        and similarity.lacking([other := theirs[1 - side]], asked.words)
        and not (own in other or other in own)
        for phrase in asked.phrases
        for ours in pairwise(phrase)
        for theirs in pairwise(fact.lead)
        for side in ((0, 1) if theirs[1] == fact.head else (1,))  # the word that they share
    )
