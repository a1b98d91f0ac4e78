"""Parses a report of something done into its verb and the words for what it was done to."""

import re
from dataclasses import dataclass

from gofer.matching import IRREGULAR, stem
from gofer.memory.terms import content_words
from gofer.nlu.grammars import syntax

PAST_FORMS = IRREGULAR | {
    "been": "go", "bled": "bleed", "came": "come", "chose": "choose", "cut": "cut", "done": "do", "drank": "drink",
    "drawn": "draw", "drew": "draw", "driven": "drive", "drunk": "drink", "dug": "dig", "eaten": "eat", "flew": "fly",
    "froze": "freeze", "given": "give", "gone": "go", "gotten": "get", "had": "have", "hid": "hide", "kept": "keep",
    "left": "leave", "lent": "lend", "lit": "light", "lost": "lose", "mown": "mow", "put": "put", "read": "read",
    "ridden": "ride", "rode": "ride", "rung": "ring", "seen": "see", "set": "set", "shod": "shoe", "slept": "sleep",
    "sown": "sow", "spent": "spend", "spoken": "speak", "stuck": "stick", "swam": "swim", "swum": "swim",
    "taken": "take", "taught": "teach", "thrown": "throw", "used": "use", "woke": "wake", "won": "win", "wore": "wear",
    "wound": "wind", "dyed": "dye",
}  # fmt: skip
"""Irregular past forms. `IRREGULAR` is only the part of them that the stored indexes were built with."""
LIGHT = syntax.LIGHT_VERBS | {"do", "did", "get", "gotten", "go", "went", "gone", "been", "have", "had", "finish"}
"""Verbs that say that something was done, and not what."""
DOSING = frozenset({"take", "give"})
"""Verbs that a title leaves out: "vitamin D" is to be taken."""
_IDLE = syntax.ADVERBS | {"last", "ever", "yet", "off", "down", "back", "over", "round", "away", "new", "both", "one"}
_PRONOUN = re.compile(
    r"(?i)\b(?:it|them|that|this|those|these|him|her|both|one)\b(?!['’]| (?!back|all|up|out|off|in)\w)"
)
_DOER = re.compile(r"(?i)^(?:(?:i|we|i'?ve|we'?ve|have|just|already|finally|also|last|only|now)\s+)+")
_PASSIVE = re.compile(r"(?i)\b(?:was|were|been|got)(?: last| just| all)? (\w+)")
_OCCASION = re.compile(
    r"morning|afternoon|evening|(?:to)?night|every|doses?|\d*[ap]m|"
    r"(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day"
)
_VERB = re.compile(r"(?i)\S+(?: (?:up|out|off|down|away|back)(?= \w))?")
_ANY_BE = re.compile(r"(?i)\b(?:is|are|am|was|were)\b")
_BE = re.compile(r"(?i)\b(?:is|are|am)\b")


@dataclass(frozen=True)
class Deed:
    verb: str
    """In its plain form, where that is certain. Empty if there is none, or it is a light one such as "did"."""
    things: list[str]

    @property
    def words(self) -> list[str]:
        return [self.verb, *self.things] if self.verb else self.things


def parse(text: str, *, in_any_tense: bool = False) -> Deed:
    """With `in_any_tense`, as for a question or a task's title, the first word is the verb if none is in the past."""
    typed = re.findall(r"\w+", without_doer(text).lower())
    pasts = [word for word in typed if is_past(word) and word not in LIGHT]
    leads = typed[:1] if typed and (is_past(typed[0]) or (in_any_tense and len(typed) > 1)) else []
    verb = next(iter(leads if leads and (is_past(leads[0]) or not pasts) else pasts), "")
    spelt = content_words(verb)
    things = [word for word in content_words(text) if word not in (*spelt, *_IDLE, *LIGHT)]
    if verb in LIGHT or not spelt:
        return Deed("", [PAST_FORMS.get(word, word) for word in things])
    return Deed(PAST_FORMS.get(verb) or (syntax.infinitive(verb) if is_past(verb) else verb), things)


def is_past(word: str) -> bool:
    return word in PAST_FORMS or (syntax.is_past(word) and not word.endswith("eed"))


def forms(word: str) -> list[str]:
    """The irregular past forms of a verb."""
    return [past for past, plain in PAST_FORMS.items() if plain == word]


def without_doer(text: str) -> str:
    return _DOER.sub("", text.replace("’", "'").strip())


def opens_with_a_deed(text: str) -> bool:
    """ "I changed the filter" and "changed the filter", but not "reserved seat is 12"."""
    first, _, rest = without_doer(text).partition(" ")
    is_adjective = bool(_BE.search(" ".join(rest.split()[:3]))) and not syntax.is_first_person(text)
    return is_past(first.lower()) and not is_adjective and not (first + " " + rest).lower().startswith("used to")


def opens_with_a_verb(text: str) -> bool:
    """Whether the form of a title or a report shows that: "feed the cat", but not "cat food"."""
    first, _, rest = without_doer(text).lower().partition(" ")
    return is_past(first) or first in PAST_FORMS.values() or bool({"the", "my", "our"} & set(rest.split()))


def is_report(text: str) -> bool:
    """Whether it tells of something done, in the active or the passive."""
    return opens_with_a_deed(text) or any(is_past(word.lower()) for word in _PASSIVE.findall(text))


def has_only_a_pronoun(text: str) -> bool:
    """ "Took it", which does not say what was done."""
    return bool(_PRONOUN.search(text)) and not parse(text, in_any_tense=True).things


def is_partial(report: str, title: str) -> bool:
    """Whether it tells of one side of the title's "and", and has no word that only another side has."""
    told, *parts = ({*map(stem, parse(one).words)} for one in (report, *syntax.conjuncts(title)))
    own = [part.difference(*(other for other in parts if other is not part)) for part in parts]
    return len(syntax.last_pair(title)) > 1 and len({part.isdisjoint(told) for part in own if part}) > 1


def is_bare(text: str) -> bool:
    """ "Taken" and "called him", which do not say to what it was done."""
    return opens_with_a_deed(text) and not timeless(parse(text).things)


def timeless(words: list[str]) -> list[str]:
    """Without those that only say which dose or occasion it is: "my night pill", "the 8am one"."""
    return [word for word in words if not _OCCASION.fullmatch(word)]


def is_only_a_thing(text: str) -> bool:
    words = content_words(text)
    return 0 < len(words) <= 2 and parse(text) == Deed("", words) and not _BE.search(text)


def about(text: str, thing: str) -> str:
    """The report with its pronoun replaced."""
    return _PRONOUN.sub(lambda _: thing, text, count=1)


def object_of(text: str) -> str:
    """The "my pills" of "take my pills"."""
    first, _, rest = without_doer(text).partition(" ")
    return rest if rest and (is_past(first.lower()) or not syntax.is_definite(text)) else text


def has_a_verb(report: str) -> bool:
    return any(map(is_past, re.findall(r"\w+", report.lower()))) or bool(_ANY_BE.search(report))


def each_with_its_verb(reports: list[str]) -> list[str]:
    """ "Bought bread", "butter" and "jam" all get the verb of the first."""
    verb, whole = "", []
    for report in reports:
        has_own = has_a_verb(report)
        whole.append(report if has_own or not verb else f"{verb} {report}")
        if has_own:
            verb = _VERB.findall(without_doer(report))[0] if opens_with_a_deed(report) else ""
    return whole
