"""The function words of a condition: where it begins and ends, whether it is negative, and whom it is about."""

import re

_NEGATIVE = re.compile(r"(?i)\b(?:not|no|never|nobody|nothing|(?:do|does|did|has|have|had|is|are|ai|wo)n['’]?t)\b")
_CONJUNCTION = re.compile(r"(?i)\b(?:if|unless|in case) ")


def around(text: str, name: slice, *, leads: bool) -> slice | None:
    """The condition that the name stands in. One that `leads` its sentence ends before an order: "remind me"."""
    starts = [found.start() for found in _CONJUNCTION.finditer(text, 0, name.start)]
    if not starts or re.search(r"[;!?]", text[starts[-1] : name.start]):
        return None
    rest, *later = re.split(r"[,.;!?]", text[name.stop :])
    if leads and not later:
        rest = re.sub(r"(?i)^(.*) \w+ me\b.*", r"\1", rest)
    return slice(starts[-1], name.stop + len(rest.rstrip()))


def is_negative(condition: str) -> bool:
    """Whether it holds when something has not happened. "Unless" and a negation cancel out."""
    return condition.lower().startswith("unless") != bool(_NEGATIVE.search(condition))


def is_the_speakers_deed(condition: str) -> bool:
    """Whether its subject is the speaker, who gets nothing "from" anyone in it."""
    words = re.findall(r"\w+", _CONJUNCTION.sub("", condition).lower())
    return words[:1] in (["i"], ["ive"], ["we"]) and {"from", "off"}.isdisjoint(words)
