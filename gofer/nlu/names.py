"""Finds names in a text, and tells a possessive with no apostrophe ("Bobs") from a name that ends in s ("Lars")."""

from typing import TYPE_CHECKING

from gofer.memory.terms import stems
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.statements import RELATIVES, TIME
from gofer.nlu.similarity import Similarity

if TYPE_CHECKING:
    from gofer.encoder.model import Encoder

GIVEN_NAMES = ("john", "mary", "ahmed", "li", "maria", "joe", "sam", "kate")
GROUPS = {"kids": "son daughter kid", "children": "son daughter child", "parents": "mother father"}
LIKE_A_NAME, MAY_BE_A_NAME = 0.42, 0.32


def is_possessive_of(said: str, name: str, encoder: "Encoder | None") -> bool:
    """Only if the encoder's vocabulary has `name` and lacks `said`, and `name` is like other given names."""
    if said.endswith(("'s", "’s")):
        return True
    if not encoder or len(encoder.word_pieces(said)) == 1 or len(encoder.word_pieces(name)) > 1:
        return False
    return Similarity(encoder).best(name, GIVEN_NAMES)[0] >= LIKE_A_NAME


def is_no_name(said: str, encoder: "Encoder | None") -> bool:
    """Whether a word that ends in s, where a possessive is expected, is no name as it stands. Lucas is one."""
    word = said.split()[-1]
    return bool(encoder and len(encoder.word_pieces(word)) > 1 and not word.endswith(("us", "ss")))


def relations_in(plural: str) -> list[list[str]]:
    """The stems of each relation that "sisters" or "kids" stands for. Empty for any other words."""
    is_regular = plural.isalpha() and plural.endswith("s") and plural != "boss" and RELATIVES & {*stems(plural)}
    return [stems(one) for one in GROUPS.get(plural, plural if is_regular else "").split()]


def someones(text: str, encoder: "Encoder | None") -> list[str]:
    """The names and the relatives in a text, in order."""

    def is_someone(phrase: str) -> bool:
        if RELATIVES.intersection(stems(phrase)):
            return True
        if not phrase.istitle() or len(stems(phrase)) < len(phrase.split()) or TIME.search(phrase):
            return False
        return " " in phrase or Similarity(encoder).best(phrase, GIVEN_NAMES)[0] >= MAY_BE_A_NAME

    return [phrase for phrase in syntax.noun_phrases(text) if is_someone(phrase)]
