"""Reads a message with the shipped network."""

from functools import lru_cache

from gofer.dialogue.entities import Awaiting
from gofer.encoder.model import Encoder
from gofer.nlu.embedded import framing
from gofer.nlu.embedded.decoding import decode_spans, left_over, split_clauses, with_pairs_parted
from gofer.nlu.embedded.network import Scores, shipped_network
from gofer.nlu.embedded.words import Word, split_words
from gofer.nlu.parse import ACTS, Clause, Guess, Parse, Span

GUESSES = 5
PLAUSIBLE = 0.1
"""The spans of a clause are those that an intent at least this likely can take."""
HEAD, TAIL = 78, 20
"""The words read at each end of a longer clause. A span that reaches from one end to the other holds the middle."""
REMEMBERED = 16
FACT = "memory.store"


class Embedded:
    """The model that needs no key.

    `awaiting` is what the last reply asked for, and `topic` is the tool that was just run or is waiting, or NOTICE.
    """

    def __init__(self, encoder: Encoder) -> None:
        self._encoder, self._network = encoder, shipped_network()
        self._score = lru_cache(maxsize=REMEMBERED)(self._infer)
        self.intents = frozenset(self._network.labels.intents)
        """Those that it was trained on."""

    def read(self, text: str, awaiting: Awaiting = "nothing", topic: str = "") -> Parse:
        text = text.strip()
        words = split_words(text)
        if not words:
            return Parse((Clause(text, (Guess("other", 1.0),)),), "embedded")
        pieces = split_clauses(words, self._score(tuple(words), awaiting, topic), self._network.labels)
        if len(pieces) > 1:
            clauses: list[Clause] = []
            about = topic
            for piece in pieces:
                part = text[words[piece[0]].start : words[piece[-1]].end]
                clauses.append(self._read_clause(part, "nothing" if clauses else awaiting, about))
                about = about if (intent := clauses[-1].guesses[0].intent) in ACTS else intent
            linked = any(word.text.isalpha() for word in words[pieces[0].stop : pieces[1].start])
            if _stand_apart(clauses, awaiting, linked):
                return Parse(tuple(clauses), "embedded")
        return Parse((self._read_clause(text, awaiting, topic),), "embedded")

    def spans_for(self, text: str, intent: str) -> list[Span]:
        """The details of a clause whose intent is known, whatever the model would have taken it for."""
        labels, words = self._network.labels, split_words(text)
        if not 0 < len(words) <= HEAD + TAIL:
            return []
        tags = self._score(tuple(words), "nothing", "").tags
        return decode_spans(text, words, tags, labels, labels.spans_by_intent.get(intent, ()))

    def consent(self, text: str) -> float:
        """The probability that this reply to "Shall I send this?" agrees, with no change, condition or delay."""
        words = split_words(text.strip())
        return self._score(tuple(words), "approval", "send_email").consent if 0 < len(words) <= HEAD else 0.0

    def _read_clause(self, text: str, awaiting: Awaiting, topic: str) -> Clause:
        labels, words = self._network.labels, split_words(text)
        if len(words) > HEAD + TAIL:
            words = words[:HEAD] + words[-TAIL:]
        scores = self._score(tuple(words), awaiting, topic)
        ranked = scores.intents.argsort()[::-1][:GUESSES]
        guesses = tuple(Guess(labels.intents[index], float(scores.intents[index])) for index in ranked)
        plausible = [guesses[0], *(guess for guess in guesses if guess.confidence >= PLAUSIBLE)]
        allowed = {span for guess in plausible for span in labels.spans_by_intent[guess.intent]}
        spans = decode_spans(text, words, scores.tags, labels, allowed)
        lost: list[str] = []
        if (intent := guesses[0].intent) in (framing.TASK, framing.EVENT) and len(words) < HEAD + TAIL:
            spans = framing.with_whole_titles(text, words, spans, intent)
            lost = framing.unknown_runs(text, words, spans)
        if intent == framing.TASK:
            spans = with_pairs_parted(words, scores.tags, spans)
        doubted = left_over(text, words, scores.tags, spans)
        return Clause(text, guesses, tuple(spans), (*doubted, *(one for one in lost if one not in " ".join(doubted))))

    def _infer(self, words: tuple[Word, ...], awaiting: Awaiting, topic: str) -> Scores:
        scores = self._network.score(list(words), awaiting, topic, self._encoder)
        if awaiting == "nothing":  # with no question asked, what looks like an answer is just a stray remark
            answer, other = map(self._network.labels.intents.index, ("answer", "other"))
            scores.intents[other] += scores.intents[answer]
            scores.intents[answer] = 0
        return scores


def _stand_apart(clauses: list[Clause], awaiting: Awaiting, linked: bool) -> bool:
    """A yes stays with what qualifies it, a remark with its request, and dictated text with its later sentences.

    What a word such as "and" links to a request is no remark, but something else that is wanted.
    """
    first, *later = (clause.guesses[0].intent for clause in clauses)
    if first == "yes":
        return not any(intent in ACTS for intent in later)
    return (linked or first != "other") and (first, awaiting) != ("answer", "message")
