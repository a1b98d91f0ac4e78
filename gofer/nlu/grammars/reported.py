"""Turns the "she" of a reported message into "you", where it can only be the reader."""

import re

from gofer.nlu.grammars.dates.vocabulary import MONTHS, WEEKDAYS
from gofer.nlu.grammars.deeds import is_past
from gofer.nlu.grammars.statements import RELATIVES
from gofer.nlu.grammars.values import FUNCTION_WORDS

_FOR_YOU = {"is": "are", "was": "were", "does": "do", "has": "have", "had": "had"} | {
    modal: modal for modal in ("can", "could", "will", "would", "should", "did")
}
_VERB = f"(?a:{'|'.join(_FOR_YOU)})"
_FORMS = {"her": "she|her", "she": "she|her", "him": "he|him|his", "he": "he|him|his"}


def to_the_reader(body: str, before: str, *, is_question: bool) -> str:
    """ "Ask Ann if she can come" asks "can you come", and "tell her it is with her" says "it is with you".

    The body stays as it is if it names anyone else, or if any of its pronouns cannot be turned.
    """
    said, body = body, re.sub(r"(?i)\b((?a:s?he))['’](s|d|ll)\b(?= (\w+))", _spelt_out, body)
    opening = re.match(rf"(?i)((?a:s?he)) (?:({_VERB})\b)?", body) if is_question else None
    reader = opening or re.search(r"(?i)\b(?:tell|ask|let|remind|email|text|message) ((?a:her|him))\b", before)
    if not reader or _names_another(body):
        return said
    forms = _FORMS[reader[1].lower()]
    inverts = opening and opening[2] and opening[2].lower() not in ("has", "had")
    text = f"{_FOR_YOU[opening[2].lower()]} you{body[opening.end() :]}" if opening and inverts else body
    subject = forms.partition("|")[0]
    text = re.sub(rf"(?i)\b({_VERB}) {subject}\b", lambda found: f"{_FOR_YOU[found[1].lower()]} you", text)
    text = re.sub(rf"(?i)\b{subject} ({_VERB})\b", lambda found: f"you {_FOR_YOU[found[1].lower()]}", text)
    text = re.sub(rf"(?i)\b{subject} (\w+)", lambda found: f"you {found[1]}" if is_past(found[1]) else found[0], text)
    text = re.sub(rf"(?i)\b(?=(?:{forms})\b)(him|her)\b(?: (\w+))?", _as_object, text)
    if body.lower().startswith(f"{subject} "):  # what the subject has is the reader's
        text = re.sub(rf"(?i)\b(?=(?:{forms})\b)(?:his|her)(?= \w)", "your", text)
    return said if re.search(rf"(?i)\b(?:{forms})\b", text) else text


def _spelt_out(found: re.Match[str]) -> str:
    """Before a participle, "he's" may be either verb, and is left."""
    verb = {"s": "is", "d": "would", "ll": "will"}.get(found[2].lower())
    return f"{found[1]} {verb}" if verb and not is_past(found[3].lower()) else found[0]


def _as_object(found: re.Match[str]) -> str:
    """Before a noun, "her" is a possessive, and is left."""
    is_object = found[1].lower() == "him" or not found[2] or found[2].lower() in FUNCTION_WORDS
    return "you" + found[0][len(found[1]) :] if is_object else found[0]


def _names_another(body: str) -> bool:
    words = [word for word in re.findall(r"[^\W\d]+", body) if word.lower() not in (*WEEKDAYS, *MONTHS)]
    return any(word.lower() in RELATIVES or (word.istitle() and word.lower() not in FUNCTION_WORDS) for word in words)
