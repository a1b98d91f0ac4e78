"""Copies the small talk around one labelled request onto others, so that the model learns to ignore it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from training.contexts import is_explicit
from training.noise import PROSE, QUESTION, is_command, is_request
from training.sample import OUTSIDE, UNKNOWN, Part, Sample, tidy

SOURCE_INTENTS = frozenset({
    "add_task", "calendar.create_event", "list_tasks", "agenda", "calendar.list_events", "calendar.check_availability",
    "timer.set", "alarm.set", "send_email", "telephony.send_text", "memory.recall", "log.search", "time.now",
})  # fmt: skip
"""Around a change or a deletion, a remark is often what tells that it is one."""

_OPENING = re.compile(r"(?P<remark>\S+(?: \S+){2,11})(?:[,.!]| so|, so) (?=\w+ )")
_CLOSING = re.compile(r"[,.] (?P<remark>\S+(?: \S+){2,9})$")
_INSTRUCTS = re.compile(r"(?i)\b(please|remember|forget|need|have to|got to|must|instead|meant?|wrong|not|no|so)\b")
"""A remark with one of these may be what makes its message a request."""


class Remarks:
    def __init__(self, samples: Sequence[Sample]) -> None:
        requests = [
            one for one in samples if one.intents & SOURCE_INTENTS and one.awaiting == "nothing" and one.parts[1:]
        ]
        self._openings = _found(_OPENING, [one.parts[0] for one in requests])
        self._closings = _found(_CLOSING, [one.parts[-1] for one in requests])

    def add_one(self, sample: Sample, random: Random) -> Sample:
        """Adds a remark before or after a request, but never after free text that it could be a part of."""
        if not is_request(sample) or sample.awaiting != "nothing":
            return sample
        is_open_ended = sample.parts[-1].label in (*PROSE, "fact", UNKNOWN) or not sample.text[-1].isalnum()
        if is_open_ended or random.random() < 0.7:
            return replace(sample, parts=tidy((Part(random.choice(self._openings)), *sample.parts)))
        return replace(sample, parts=tidy((*sample.parts, Part(random.choice(self._closings)))))


def _found(pattern: re.Pattern[str], parts: Sequence[Part]) -> list[str]:
    matches = (pattern.match(part.text) for part in parts if part.label == OUTSIDE)
    return [match[0] for match in matches if match and _is_chat(match["remark"])]


def _is_chat(text: str) -> bool:
    phrases = [Sample((Part(phrase),), frozenset()) for phrase in re.split(r"[,.] | and | but ", text)]
    asks = any(is_command(phrase) or is_explicit(phrase) or QUESTION.match(phrase.text) for phrase in phrases)
    return not asks and not _INSTRUCTS.search(text)
