"""The function words and punctuation of English: questions, negation, possessives, determiners and enumerations."""

import re

from gofer.matching import IRREGULAR, STOP_WORDS, plain_words, stem
from gofer.memory.terms import FUNCTION_WORDS

ARTICLES = frozenset({"a", "an", "the", "my"})
COURTESIES = frozenset({"please", "pls", "hey", "hi", "ok", "okay", "oh", "also", "thanks", "can", "could", "you"})
ADVERBS = frozenset({"already", "finally", "only", "itself", "today", "yesterday", "earlier", "well", "up", "out"})
LIGHT_VERBS = frozenset({"done", "got", "finished", "completed", "sorted", "handled"})
"""They say that something was done, and not what."""
TITLES = frozenset({"mr", "mrs", "ms", "dr", "prof"})
"""Abbreviations that stand before a name, so that their full stop ends no sentence."""

_WH_WORDS = frozenset({"what", "whats", "which", "who", "when", "where", "why", "how"})
_AUXILIARIES = frozenset({"is", "are", "do", "does", "did", "can", "could", "will", "would"})
_PARTICLES = frozenset({"up", "out", "off", "back", "down", "over", "away"})
_NEGATIONS = frozenset(
    {"not", "never", "neither", "none", "isnt", "wasnt", "didnt", "doesnt", "dont", "cant", "cannot", "wont", "hardly"}
)
_OBJECT_PRONOUN = re.compile(r"(?i)\b(?:it|them|that|this)\b(?!['’])")
_CAPITALISED = r"[A-Z][\w-]+(?: [A-Z][\w-]+)*"
_LINK = r"(?:and|&|then)(?: an?| the)?"
_COMPLEMENTISER = r"(?:if|whether)\s+"
_BREAK = "".join(rf"(?<!\b(?i:{title}))" for title in sorted(TITLES)) + r"\.|[,;!?]"
_SEPARATOR = re.compile(r"(?:(?<!\s)\s+)?(?:,(?!\d)|(?<!\d),|[;\n])\s*(?:(?:and|&|[-*•]|\d+[.)])\s+)?")
_HERE = re.compile(
    r"(?i)near ?by|close ?by|local(?:ly)?|(?:(?:near|around|close to|next to|in|by) )?"
    r"(?:me|us|here|home|(?:my|our|the|this) (?:area|neighbou?rhood|home|house|place|town|city|location))"
)


def is_question(text: str) -> bool:
    opening = re.sub(r"\W", "", next(iter(text.lower().split()), ""))
    return text.rstrip().endswith("?") or (bool(wh_words(opening) or opening in _AUXILIARIES) and len(text.split()) > 2)


def wh_words(text: str) -> frozenset[str]:
    return _WH_WORDS.intersection(word.removesuffix("s") for word in plain_words(text))


def is_negated(text: str) -> bool:
    return not _NEGATIONS.isdisjoint(plain_words(text))


def is_denied(before: str, days: str) -> bool:
    """ "No weekends" denies them, and "no every Monday" is a correction that lacks its comma."""
    phrase = before[len(before_last_break(before)) :]
    return (is_negated(phrase) or (plain_words(phrase)[-1:] == ["no"] and " " not in days)) and not wh_words(phrase)


def excepts(before: str) -> bool:
    return not {"except", "excluding"}.isdisjoint(plain_words(before)[-2:])


def opens_with_a_no(text: str) -> bool:
    return not {"no", "nope", "nah"}.isdisjoint(plain_words(text)[:2])


def is_a_reason(before: str) -> bool:
    """Whether what follows these words is in a clause of cause or purpose."""
    return bool(re.search(r"(?i)\b(?:so|because|since)\b[^,.;:]*$", before))


def is_restrictive(text: str) -> bool:
    return not {"only", "just"}.isdisjoint(plain_words(text))


def says_also(text: str) -> bool:
    """Whether it says "also", or has a phrase that ends in "too" or "as well"."""
    phrases = [[word for word in plain_words(part) if word not in COURTESIES] for part in conjuncts(text)]
    return "also" in plain_words(text) or any(one[-1:] == ["too"] or one[-2:] == ["as", "well"] for one in phrases)


def says_again(link: str) -> bool:
    return bool(re.fullmatch(r"(?i)\W*(?:and )?(?:then )?(?:again|also)\W*", link))


def is_prepositional(before: str) -> bool:
    """Whether what follows these words is the object of a preposition, as in "a task for it"."""
    return bool(re.search(r"(?i)\b(?:about|for|of|from|before|after|on|re) $", before))


def is_pointed_at(before: str, name: str) -> bool:
    """Whether a name has "the" or the like at its head, or else right before it."""
    pointers = {"the", "that", "this", "my", "our"}
    return not pointers.isdisjoint([*plain_words(before)[-1:], *plain_words(name)[:1]])


def pointing_pronouns(text: str) -> list[slice]:
    """Each "it", "that" or "this" that points outside the text. In "a meeting, it's at 2", none does."""
    pronoun = r"(?i)\b(?:(?:it|that)(?:['’]?s)?\b|this(?= (?:is|should|in|into|on|to|an?)\b|\W*$))"
    found = [slice(*one.span()) for one in re.finditer(pronoun, text)]
    before = text[: found[0].start] if found else ""
    return found if is_prepositional(before) or not re.search(r"(?i)\b(?:an?|another|new) \w", before) else []


def is_past(word: str) -> bool:
    return word in LIGHT_VERBS or word in IRREGULAR or (len(word) > 4 and word.endswith("ed"))


def infinitive(word: str) -> str:
    """Of a past form. A regular one is left as it is where the spelling is in doubt."""
    return IRREGULAR.get(word) or (stem(word) if len(word) > 3 and word[-3] in f"kxltnrh{word[-4]}" else word)


def object_pronouns(text: str) -> list[slice]:
    return [slice(*found.span()) for found in _OBJECT_PRONOUN.finditer(text)]


def has_a_neuter_pronoun(text: str) -> bool:
    return not {"it", "its", "that", "thats", "they", "theyre"}.isdisjoint(plain_words(text))


def tells_what_it_does(text: str) -> bool:
    """ "It costs 5", but not "it is 5" or "it should be 5"."""
    return bool(re.match(r"(?i)(?:\w+,? )?(?:it|that|they) (?!is |are |(?:\w+ )?be |to |into )[a-z]{3,} ", text))


def direct_question(words: str, before: str) -> str | None:
    """The "he is free?" of "ask Bob if he is free". None if the words are no reported question."""
    lead = re.match(f"(?i){_COMPLEMENTISER}", words)
    if not re.search(r"(?i)\bask", before) or not (lead or re.search(rf"(?i)\b{_COMPLEMENTISER}$", before)):
        return None
    statement = r"(?i)^(I|we|you|it|they|there) (am|is|are|was|were|can|could|will|would|should|may) (?!not )"
    return re.sub(statement, r"\2 \1 ", words[lead.end() if lead else 0 :].rstrip(".?")) + "?"


def address_offset(after: str) -> int | None:
    """Where the address begins in " at ann@example.com" or " <ann@example.com>", after a name."""
    return found.end() if (found := re.match(r"(?:\s+at\s+|\s*[(<])(?=\S+@)", after)) else None


def owner(name: str, after: str) -> str | None:
    """Who owns the noun that follows a name, if the name is or may be a possessive.

    With no apostrophe that is only a guess: "Bobs email" gives Bob, and "Lars email" gives Lar.
    """
    if after.startswith(("'", "’")):
        return name
    noun = re.match(r" ([^\W\d]+)(?![\w.@-])", after)
    possessive = re.fullmatch(r"(.+[^s'’])['’]?s", name)
    return possessive[1] if possessive and noun and noun[1].lower() not in FUNCTION_WORDS else None


def with_apostrophe(phrase: str) -> str:
    """Marks a first word that may be a possessive with no apostrophe: "Maxs teacher" gives "Maxs's teacher"."""
    return re.sub(r"^(\w+[^\Ws])s (?=\w)", r"\1s's ", phrase)


def is_concerned(before: str, after: str) -> bool:
    """Whether the name between these has something, or has it done for them: "for Leo", "Leo's", "Leo has"."""
    return bool(re.search(r"(?i)\bfor (?:my |our |the )?$", before) or re.match(r"(?i)['’]s\b| ha(?:s|ve)\b", after))


def subject_and_verb(text: str) -> re.Match[str] | None:
    """The opening "my son has" or "Al and Di are coming", with its subject. None if that is a function word."""
    noun = r"(?:(?:my|our|the) (?:\w+ )?)?[\w'’]+"
    found = re.match(rf"(?i)({noun}(?: (?:and|&) {noun})?) (?:ha(?:s|ve)(?: got)?|(?:is|are) (\w+ing))\b", text)
    heads = [plain_words(part)[-1:] for part in conjuncts(found[1])] if found else []
    return found if any(head and head[0] not in FUNCTION_WORDS | COURTESIES for head in heads) else None


def possessed(text: str) -> str | None:
    """The "manager" of "no longer my manager"."""
    return found[1] if (found := re.search(r"(?i)\b(?:my|our) (.+?)(?: any ?more| now)?$", text)) else None


def possessor(phrase: str) -> tuple[str, str]:
    """The "Ann" and the "birthday" of "Ann's birthday", or the "her" and the "party" of "her party"."""
    whose, _, head = phrase.strip().rpartition(" ")
    return re.sub(r"['’]s?$", "", whose), head.lower()


def purpose(text: str) -> str | None:
    """The "iron a shirt" of " to iron a shirt"."""
    return found[1] if (found := re.fullmatch(r"(?is),?\s+to\s+(.+?)[\s.!]*", text)) else None


def is_possessive_pronoun(word: str) -> bool:
    """Of the third person."""
    return word.lower() in ("her", "his", "their")


def is_pronoun(text: str) -> bool:
    return text.lower() in ("he", "she", "him", "her", "his", "they", "them", "their", "my", "our", "it")


def with_subject(sentence: str, name: str) -> str:
    """With the name in the place of an opening "he", "she", "his", "her" or "their"."""
    opening = r"(?i)^(?:(?:and|but) )?(?:s?he(s)?\b|(his|her|their)(?= ))"
    return re.sub(opening, lambda found: f"{name}'s" if found.lastindex else name, sentence) if name else sentence


def with_pronouns(sentence: str) -> list[str]:
    """The sentences that `with_subject` may have made this one from."""
    if not (found := re.match(rf"(?:[Mm]y \w+|{_CAPITALISED})(['’]s)?(?= )", sentence)):
        return []
    return [one + sentence[found.end() :] for one in (("his", "her", "their") if found[1] else ("he", "she"))]


def noun_phrases(text: str) -> list[str]:
    """Each run of capitalised words, each "my" with its noun, and each other word."""
    return re.findall(rf"[Mm]y \w+|{_CAPITALISED}|\w+", re.sub(r"['’]s\b", " ,", text))


def proper_names(text: str) -> list[str]:
    """The capitalised words within a sentence, apart from one that is being greeted."""
    return [name for word, name in re.findall(r"\b(\w+) (?=([A-Z][a-z]+)\b)", text) if word.lower() not in COURTESIES]


def without_greeting(message: str) -> str:
    return re.sub(r"(?i)^\s*(?:hi|hello|hey|dear)\b(?: [\w.'-]+){0,3}[,!:\n]\s*(?=\S)", "", message)


def cut_short(sentence: str, most: int) -> str:
    """Its first clause if that fits, or else as much as does, ending before a function word."""
    if (clause := re.split(r"[,;:] ", sentence)[0]).count(" ") > 1 and len(clause) <= most:
        return clause
    words = sentence[: most + 1].split(" ")[:-1] or [sentence[:most]]
    is_glue = [word.lower() in FUNCTION_WORDS for word in sentence.split(" ")]
    ends = [end for end in range(3, len(words) + 1) if is_glue[end] and not is_glue[end - 1]]
    return " ".join(words[: max(ends, default=len(words))]).rstrip(",;:")


def sentences(text: str) -> list[str]:
    """Parted at one white space each. "Dr." and "a.m." end none."""
    return re.split(r"(?<=[a-z0-9]{2}[.!?])(?<!\b[A-Z][a-z]\.)(?<!Mrs\.)\s", text)


def sentence_at(text: str, place: int) -> int:
    """How many sentences end before this place. A short word with a full stop may be an abbreviation."""
    return len(re.findall(r"[a-z]{4}[.!?] +(?=[A-Z])", text[: place + 1]))


def before_a_place(phrase: str, place: str) -> str:
    """Mends a phrase that stops short of a place: "lunch at" loses its "at", "drive to" or "Ann is at" gains it."""
    needs_it = re.search(r" (?:to|(?:is|are|am|be)(?: at| on| in)?)(?: the)?$", phrase)
    return f"{phrase} {place}" if needs_it else re.sub(r" (?:at|on|in)(?: the)?$", "", phrase)


def closing_place(text: str) -> str:
    """The "office" of "we need soap at the office"."""
    return "".join(re.findall(r"(?i)^.*\b(?:at|for|from) (?:the |my |our )?(\w[\w ]*)[.!?]*$", text))


def closing_use(text: str) -> re.Match[str] | None:
    """The "for reading" of "take it for reading". Its group is the preposition's object."""
    return re.search(r"(?i)\b(?:for|as) (?:an? )?(\w+(?:[ '’-]\w+)*)[.!]*$", text)


def is_definite(phrase: str) -> bool:
    return phrase.lower().startswith(("the ", "my ", "our "))


def has_a_definite_noun(text: str) -> bool:
    return bool(re.search(r"(?i)\b(?:the|my|our) \w", text))


def has_an_indefinite(text: str) -> bool:
    return not {"a", "an", "one", "some", "something", "another"}.isdisjoint(plain_words(text))


def is_within(gap: str) -> bool:
    """Whether the text between two places puts the first in the second."""
    return gap.strip(" ,") in ("", "in", "on", "near")


def is_an_employer(name: str, before: str, after: str) -> bool:
    """Whether this is the "Acme" of "with Ann from Acme". `before` and `after` are the text around the person."""
    return after.startswith(f" from {name}") and before.lower().split()[-1:] in (["with"], ["w"], ["w/"])


def topic_in(lead: str) -> re.Match[str] | None:
    """The "about the boat: " that ends the words before a statement. Its group is the preposition's object."""
    return re.search(r"(?i)\b(?:about|for|from|on|re|regarding) ([^.!?,:]{1,80}(?::\d+)?)(?:[:,]| [-–—]) +$", lead)


def opens_with_a_preposition(phrase: str, *, or_of_place: bool = False) -> bool:
    of_place = "|on|in|at" if or_of_place else ""
    return bool(re.match(rf"(?i)(?:about|to|for|from|with|of|re|regarding|before|after{of_place}) ", phrase))


def is_first_person(sentence: str) -> bool:
    return sentence.lower().startswith(("my ", "our ", "i ", "i'm "))


def is_here(place: str) -> bool:
    return bool(_HERE.fullmatch(place))


def bare_noun(phrase: str) -> str:
    """Without a leading preposition of place or an indefinite article."""
    return re.sub(r"^(?:in|near|around|close to|(?i:an?|some)) ", "", phrase)


def conjuncts(text: str) -> list[str]:
    """The parts of "Ann, Bob and Cy"."""
    return [part.strip() for part in re.split(r"[,;&]|\band\b", text) if part.strip()]


def list_items(text: str) -> list[slice]:
    """The stretches between commas, semicolons or line breaks, without bullets or a leading "and"."""
    edges = [0, *(edge for found in _SEPARATOR.finditer(text) for edge in found.span()), len(text)]
    return [slice(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]


def opens_with_a_condition(text: str) -> bool:
    return plain_words(text)[:1] in (["if"], ["unless"])


def has_a_condition(text: str) -> bool:
    return not {"if", "unless", "whether", "otherwise"}.isdisjoint(plain_words(text))


def parts_items(gap: str) -> bool:
    """Whether the text between two things has a mark or a conjunction that makes them two."""
    return bool(re.search(r"[,;:.&+/\n•*]|\s-|\d\)|\b(?:and|n|or|plus|also|then|as well as)\b", gap, re.IGNORECASE))


def last_pair(text: str) -> list[slice]:
    """The stretches before and after the last "and", or else the whole text."""
    found = re.fullmatch(r"(?i)(.+) (?:and|&) (.+)", text)
    return [slice(*found.span(1)), slice(*found.span(2))] if found else [slice(0, len(text))]


def without_loose_ends(text: str) -> slice:
    """Leaves out a conjunction at either end and a copula at the close. Nothing is left of a lone "my"."""
    loose = _LINK if wh_words(text) else f"{_LINK}|is|are"  # "ask where it is"
    found = re.fullmatch(rf"(?s)(?:(?:and|&) )?(.*?)(?:,? (?:{loose}))*", text)
    assert found, "every part is optional"
    is_lone = found[1].lower() in FUNCTION_WORDS & STOP_WORDS and not found[1].isupper()
    return slice(0, 0) if is_lone else slice(*found.span(1))


def only_separates(words: str) -> bool:
    return not _SEPARATOR.sub("", re.sub(r"(?i)\band\b", "", words)).strip()


def destination(text: str) -> tuple[slice, slice] | None:
    """The "soap" and the "the hamper" of "soap to the hamper"."""
    found = re.fullmatch(r"(?i)(.+) (?:to|onto|into|under|(?<=list )on) (.+)", text)
    return (slice(*found.span(1)), slice(*found.span(2))) if found else None


def leaned_on(title: str) -> str | None:
    """The third-person pronoun of "chase him". A late one may stand for a word before it: "give Rex his pill"."""
    words = title.lower().split()
    has_an_owner = len(words) > 3 and is_possessive_pronoun(words[2]) and words[1] not in FUNCTION_WORDS | _PARTICLES
    return next((one for one in words[1 : 3 - has_an_owner] if one in ("him", "her", "his", "them", "it")), None)


def has_a_possessive(text: str) -> bool:
    return bool(re.search(r"\w['’]s \w", text))


def first_phrase(text: str) -> str:
    """Up to the first comma or stop."""
    return re.split(rf"(?:{_BREAK})\s", text, maxsplit=1)[0]


def before_last_break(text: str) -> str:
    """Up to the last comma or stop."""
    return found[0] if (found := re.match(rf"(?s).*(?:{_BREAK})(?=\s)", text)) else ""


def without_intention(question: str) -> str:
    """Without the "I want to ask" of "what did I want to ask the vet?"."""
    return re.sub(r"(?i)\b(?:i|we) \w+ to (?!the\b|my\b)\w+", "", question)


def trailing_negation(text: str) -> str:
    """The "not to " or "not supposed to " that the text ends in. "Not to forget to" negates nothing."""
    found = re.search(r"(?i)\b(?:not|never) (?:(?!forget)\w+ )?to $|(?<=\bto )(?:not|never) $", text)
    return found[0] if found else ""


def ends_in_an_article(text: str) -> bool:
    return text.lower().split()[-1:] in (["the"], ["my"], ["our"])
