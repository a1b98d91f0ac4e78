"""Parses references to items: pronouns, ordinals, numbers, ids and "all"."""

import re
from typing import Literal

from gofer import matching
from gofer.dialogue.entities import Reference
from gofer.nlu.grammars.numbers import ORDINALS, SMALL_NUMBERS

HIGHEST_SPELLED = 12
POSITIONS = {word: n for word, n in ORDINALS.items() if n <= HIGHEST_SPELLED}
POSITIONS |= {"top": 1, "former": 1, "penultimate": -2} | dict.fromkeys(("last", "bottom", "final", "latter"), -1)
NUMBERS = {word: n for word, n in SMALL_NUMBERS.items() if 1 <= n <= HIGHEST_SPELLED}
LONGEST_RANGE = 100

STEP_NOUNS = "steps?|sub[- ]?tasks?"
LIST_NOUNS = ("list", "project", "checklist")
NOUNS = (
    rf"ones?|{STEP_NOUNS}|tasks?|items?|todos?|to-dos?|reminders?|things?|events?|entry|entries|options?|numbers?"
    r"|no\.?|nr\.?"
)
EVENT_NOUNS = "appointment|appt|meeting|mtg|session|booking|engagement|plan|calendar|schedule"
_PLACEHOLDER = re.compile(rf"(?:{EVENT_NOUNS})s?|{NOUNS}|meet|(?:any|some)thing|any|this|that|these|those")
_NUMBER = rf"\d{{1,9}}|{'|'.join(NUMBERS)}"
_NOUN = re.compile(rf"(?<![\w-])(?:{NOUNS})(?![\w-])")
_FILLER = re.compile(
    rf"(?<![\w-])(?:the|my|our|of|just|only|please|{NOUNS})(?![\w-])|#|\b(?:on|in|from) (?:the|my) list"
)
# "One" is a noun after "the", "that" or "first", and a number where it stands alone, in a series or after a label.
_JOINT = r"[,&-]|\b(?:and|to|through|thru)\b"
_ONE = re.compile(rf"((?:^|#|{_JOINT}|\b(?:task|item|number|option|id)s?) ?)\bone(?= ?(?:$|please|{_JOINT}))")
_PRONOUN = re.compile(
    r"it|it'?s|that|this|him|hers?|his|s?he(?:'?s)?|their|same|that same"
    r"|(?:that )?(?:you|i|we) (?:added|made|created)"
)
_PLURAL = re.compile(
    rf"(?:(?:all|both|each) )?(?:them|they|those|these)(?: (?:all|both|{_NUMBER}))?"
    rf"|both|all (?:{_NUMBER})(?: them| those| these)?"
)
_EVERYTHING = re.compile(r"all(?: it)?|every|everything|each|(?:everything|all) else")
_WHOLE_LIST = re.compile(r"(?:all |whole |entire )?(?:to-?do |to do )?(?:list|calendar)")
_HEAD = re.compile(
    r"(?i)(?P<every>(?:all|every|each|both)(?: of)? )?(?:(?:the|my|our|those|these) )?(?:very )?"
    rf"(?:(?P<place>next|earliest|latest|\d{{1,2}}(?:st|nd|rd|th)|{'|'.join(POSITIONS)}) )?"
    r"(?P<upcoming>(?:future|upcoming|coming|remaining|following|subsequent|rest of(?: the| my| our)?) )?(?P<rest>.*)"
)
_LIST = "|".join(LIST_NOUNS)
_LIST_POINTERS = {
    "steps": rf"{STEP_NOUNS}",
    "tasks": r"tasks?|to[- ]?dos?|remind(?:ers?)?|my list",
    "list": rf"(?<!not [oi]n )(?:the|that|this|our|same)(?: same| whole)? (?:{_LIST})|"
    r"(?:on|in|to|onto|off|from) (?:there|it)",
    "also": r"also|too|as ?well",
    "it": r"it",
}
_DETAILS = {"phone": "phone number mobile cell telephone landline", "email": "email mail", "address": "address"}
_COMPARISONS = {
    "earliest": "earlier earliest sooner soonest first next",
    "latest": "later latest last",
    "oldest": "older oldest old original",
    "newest": "newer newest new recent",
    "middle": "middle",
}
_PLACES: dict[str, int | Literal["next"]] = {"next": "next", "earliest": 1, "latest": -1}


def read(text: str) -> Reference:
    said = text.casefold().strip(" .!?,")
    core = " ".join(_FILLER.sub(" ", _ONE.sub(r"\g<1>1", said)).split())
    nouns = _NOUN.findall(said)
    several = any(noun.endswith("s") for noun in nouns)
    if not core:
        # "The task" is the one just mentioned, and "my tasks" is all of them.
        return Reference(text=text, everything=several, pronoun=not several)
    if _PRONOUN.fullmatch(core):
        return Reference(text=text, pronoun=True)
    if _PLURAL.fullmatch(core):
        return Reference(text=text, plural=True)
    if _EVERYTHING.fullmatch(core):
        return Reference(text=text, everything=True)
    if _WHOLE_LIST.fullmatch(core):
        # "My task list" is all of them, and "the calendar task" is one that is about a calendar.
        return Reference(text=text, everything=several or not (nouns and said.endswith(nouns[-1])))
    if by_id := re.fullmatch(r"(?:with )?ids? ?:? ?(.+)", core):
        return Reference(text=text, ids=_numbers(by_id[1]))
    return Reference(text=text, positions=_positions(core), numbers=_numbers(core))


def read_target(text: str) -> Reference:
    """As `read`, with an ordinal or a quantifier taken off the head of a name: "next review", "all future classes"."""
    reference, head = read(text), _HEAD.fullmatch(" ".join(text.split()).strip(".!?,") + " ")
    if not (reference.by_name and head and (head["every"] or head["place"] or head["upcoming"])):
        return reference
    place, rest = (head["place"] or "").casefold(), head["rest"].strip()
    return Reference(
        text=rest if _FILLER.sub("", rest.casefold()).strip() else "",
        position=_PLACES.get(place) or _position(place) or None,
        every=not place and bool(head["every"] or (head["upcoming"] and re.search(r"[^s]s$|^$", rest))),
        upcoming=bool(head["upcoming"]),
        whole=text,
    )


def list_pointer(words: str) -> str | None:
    """How the words refer to a list that they do not name, as a key of `_LIST_POINTERS`. "tasks" is all of them."""
    return next((kind for kind, forms in _LIST_POINTERS.items() if re.search(rf"(?i)\b(?:{forms})\b", words)), None)


def is_that_list(name: str) -> bool:
    """Whether a list's name only points at one: "it", "that project". In capitals, "IT" is a name."""
    return name != "IT" and bool(
        re.fullmatch(rf"(?i)it|there|(?:that|this|(?:that |the )?same)(?: one| {'| '.join(LIST_NOUNS)})?", name)
    )


def points_back(words: str) -> bool:
    """Whether a question is about what was just spoken of: "read that back", "which one is next"."""
    return bool(re.search(r"(?i)\b(?:them|which|(?:that|those|these)(?!['’]| (?:i|we|is|are|have|need)\b))\b", words))


def announces_a_project(words: str, *, with_article: bool = False) -> bool:
    """ "A project", or "project" after a first word, but not "the project", which is there already."""
    bare = "" if with_article else r"|^(?!(?:the|my|our|this|that) )\w+ "
    return bool(re.search(rf"(?i)(?:^|\b(?:an?|new|another) +{bare})project\b", words))


def list_name(text: str) -> str:
    """The "wedding" of "the Wedding project"."""
    said = " ".join(text.lower().split()).lstrip("#")
    return re.sub(rf"^(?:the|my|our) | (?:{_LIST})$", "", said) or text.lower()


def name_parts(name: str) -> list[str]:
    """The "packing" and the "lake" of "packing list for the lake"."""
    return [list_name(part) for part in re.split(r" (?:for|to|from|about|at) ", name)]


def is_everything(words: str) -> bool:
    """Whether the object of a verb is all that there is: "everything", "the rest", "it all"."""
    return bool(
        re.fullmatch(
            r"(?i)everything(?: else)?|the (?:rest|(?:whole )?lot)|(?:it|them) all|all(?: of (?:it|them))?", words
        )
    )


def read_place(text: str) -> Reference:
    """As `read`, for a list of businesses, in which the nearest is the first."""
    text = re.sub(r"(?i)\b(?:closest|nearest)\b", "first", re.sub(r"(?i)^(?:any ?one|one|any|either) of ", "", text))
    return read(re.sub(r"(?i)\b(?:place|result|business|shop)$", "one", text))


def comparison(text: str) -> str | None:
    """The key of `_COMPARISONS` that "the later one" or "whichever is sooner" stands for."""
    said = set(re.findall(r"\w+", text.casefold()))
    return next((end for end, words in _COMPARISONS.items() if said.intersection(words.split())), None)


def without_nouns(text: str) -> str:
    """The "Sunday" of "the Sunday one" and of "Sunday's"."""
    return " ".join(re.sub(rf"(?i)['’]s\b|(?<!\bat )\b(?:{NOUNS})$|^the (?!\d+(?:st|nd|rd|th))", "", text).split())


def has_a_pro_form(words: str) -> bool:
    """ "The red one" is among those on show."""
    return bool(re.fullmatch(r"(?i)the .+ one\W*", words))


def is_one_more(words: str) -> bool:
    """Whether they end in an "another" that has no noun of its own."""
    return bool(re.search(r"(?i)\banother(?: one)?(?: for| on)?\W*$", words))


def position_in(words: str) -> re.Match[str] | None:
    """An ordinal that stands for a thing: "the second one", "the last of them"."""
    return re.search(rf"(?i)\b(?:{'|'.join(POSITIONS)}) (?:one|of (?:them|those|these))\b", words)


def count_in(pronoun: str) -> int | None:
    """The 2 of "both of them", or the 3 of "all three"."""
    found = re.search(rf"\b(?:both|{_NUMBER})\b", pronoun.casefold())
    return None if not found else 2 if found[0] == "both" else _value(found[0])


def has_plural_pronoun(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:those|these|both)\b(?! \w+s\b)", text))


def is_any(text: str) -> bool:
    """Whether the words are "a task" or the like, which is none in particular."""
    return _FILLER.sub("", text.casefold()).strip() in ("a", "an")


def is_bare_noun(text: str) -> bool:
    """Whether the words are only "the event" or "the one", which a time or a person beside them may narrow."""
    return not _FILLER.sub("", text.casefold()).strip()


def telling_words(text: str) -> str:
    """The words that tell one event from another: "dentist" in "my dentist appointment", and none in "that meeting"."""
    return " ".join(word for word in matching.words(text) if not _PLACEHOLDER.fullmatch(word))


def names_an_event(text: str) -> bool:
    """Whether a title ends in a noun for an event: "nail appointment", but not "prepare meeting notes"."""
    return text.casefold().split()[-1:] in (["appointment"], ["appt"], ["meeting"]) and len(text.split()) <= 3


def is_demonstrative(text: str) -> bool:
    """Whether the words only point at an event: "that meeting", "this appointment"."""
    return text.casefold().startswith(("this ", "that ")) and not telling_words(text)


def contact_details(text: str) -> list[str]:
    """The fields of a contact that the words name: "phone" for "mobile"."""
    return [name for name, nouns in _DETAILS.items() if not set(nouns.split()).isdisjoint(matching.plain_words(text))]


def without_demonstrative(text: str) -> str:
    return re.sub(r"(?i)^(?:this|that) ", "", text)


def _numbers(core: str) -> list[int]:
    numbers = list[int]()
    for word in _enumerated(re.sub(r" ?(?:-|(?<![a-z])(?:to|through|thru)(?![a-z])) ?", "-", core)):
        if not (run := re.fullmatch(rf"({_NUMBER})(?:-({_NUMBER}))?", word)):
            return []
        first, last = _value(run[1]), _value(run[2] or run[1])
        if run[2] and not 0 < last - first < LONGEST_RANGE:  # a "one to one" is no range
            return []
        numbers += range(first, last + 1)
    return numbers


def _positions(core: str) -> list[int]:
    core = re.sub(r" (?:them|those|these)$", "", core)
    if run := re.fullmatch(rf"(first|top|last|bottom) ({_NUMBER})", core):
        count = min(_value(run[2]), LONGEST_RANGE)
        return list(range(1, count + 1) if POSITIONS[run[1]] > 0 else range(-count, 0))
    if from_end := re.fullmatch(r"(\w+)[ -](?:(?:to|from)[ -])?(?:last|bottom)", core):
        position = 2 if from_end[1] == "next" else _position(from_end[1])
        return [-position] if position else []
    found = [_position(word) for word in _enumerated(core)]
    return found if all(found) else []


def _position(word: str) -> int:
    in_figures = re.fullmatch(r"(\d{1,4})(?:st|nd|rd|th)", word)
    return int(in_figures[1]) if in_figures else POSITIONS.get(word, 0)


def _enumerated(core: str) -> list[str]:
    return [word for word in re.split(r"[ ,&]+", core) if word and word != "and"]


def _value(word: str) -> int:
    return NUMBERS.get(word) or int(word)
