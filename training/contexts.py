"""Puts a sample after a question, or after another request, where it keeps its meaning there.

The same words can be a request, a title or the text of a mail: "call mom". Such words are never shown
as a request in a place where they would be taken as a value.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

from gofer.dialogue.entities import Awaiting
from gofer.nlu.parse import NOTICE
from training.noise import PROSE, QUESTION, Noise, is_request
from training.sample import LINK, Part, Sample, tidy

QUESTIONS: tuple[Awaiting, ...] = ("approval", "approval", "value", "value", "which", "title", "title", "message")
HEARD_IN_A_MESSAGE = {"cancel", "why", "help", "correct", "unsure", "wrong_one"}

MESSAGES = ("send_email", "send_email", "send_email", "telephony.send_text", "send_slack")
EVENTS = ("calendar.create_event", "calendar.create_event", "calendar.update_event")
TASKS = ("add_task", "add_task", "add_task", "update_task")
PICKING = ("complete_task", "log.add", "delete_task", "update_task", "calendar.update_event", "calendar.delete_event")
READS = ("list_tasks", "list_tasks", "search_tasks", "agenda", "calendar.list_events", "calendar.check_availability")
RARE = ("telephony.place_call", "marketplace.create_listing", "memory.forget", "people.save", "other", "other")
ANY_TOPIC = (
    *MESSAGES[2:], *EVENTS, *TASKS, *TASKS, *PICKING, *READS, *RARE,
    NOTICE, "memory.store", "memory.recall", "query_context", "undo", "search_web", "snooze",
    "log.search", "timer.set", "time.now", "birthdays.list", "rules.update", "mail.search", "mail.read",
)  # fmt: skip
TOPICS = {
    "approval": (*MESSAGES, *MESSAGES, *EVENTS, *PICKING, *RARE),
    "message": (*MESSAGES, "memory.store", "other"),
    "title": (*TASKS, *EVENTS, "search_web"),
    "which": (*PICKING, "send_email", "calendar.check_availability", "calendar.create_event"),
    "value": (*MESSAGES, *EVENTS, *TASKS, *RARE),
}
TOPICS_BY_ROLE = {
    **dict.fromkeys(("body", "cc", "postscript", "subject", "mode"), MESSAGES),
    **dict.fromkeys(("priority", "tag", "untag"), TASKS),
    **dict.fromkeys(("price", "goods", "condition"), ("marketplace.create_listing",)),
    **dict.fromkeys(("location", "scope"), EVENTS),
    **dict.fromkeys(("also", "without"), (*MESSAGES, *EVENTS)),
    **dict.fromkeys(("when", "title"), (*TASKS, *EVENTS)),
    "send_at": ("send_email", "send_email", "mail.reply"),
    "target": PICKING,
}
"""The tools whose requests a correction with such a role could be about."""

_NAMES_THE_APP = re.compile(
    r"\b(tasks?|to-? ?dos?|reminders?|remind me|my (\w+ )?list|calendar|agenda|my schedule|priority|undo|am i free)\b",
    re.IGNORECASE,
)
_APP_VERB = re.compile(r"(add|delete|remove|mark|complete|show|list|rename|move|(re)?schedule|search)\b", re.IGNORECASE)


def _command(sample: Sample) -> str:
    return " ".join(part.text for part in sample.parts if not part.is_span)


def is_explicit(sample: Sample) -> bool:
    """Whether it can only be meant for the assistant."""
    return bool(_NAMES_THE_APP.search(_command(sample))) or {"person", "body"} <= {part.label for part in sample.parts}


def is_plain_command(sample: Sample) -> bool:
    return not sample.parts[0].is_span and (is_explicit(sample) or bool(_APP_VERB.match(sample.text)))


def place_in_context(sample: Sample, noise: Noise) -> Sample:
    """Draws what is awaited, for a sample that holds in every context."""
    awaiting = noise.random.choice(QUESTIONS)
    if "other" in sample.intents:
        holds = awaiting == "approval" or (awaiting != "message" and bool(QUESTION.match(sample.text)))
        return replace(sample, awaiting=awaiting) if holds and noise.chance(0.3) else sample
    if not is_request(sample):
        holds = awaiting != "message" or sample.intents <= HEARD_IN_A_MESSAGE
        return replace(sample, awaiting=awaiting) if holds and noise.chance(0.7) else sample
    if noise.chance(0.7):
        return sample
    if noise.chance(0.15):
        interrupted = tidy((Part(noise.draw("manner_interrupting") + " "), *sample.parts))
        return replace(sample, parts=interrupted, awaiting=awaiting)
    holds = awaiting == "approval" or is_explicit(sample)
    if awaiting in ("which", "value"):
        holds = holds or is_plain_command(sample) or bool(QUESTION.match(sample.text))
    return replace(sample, awaiting=awaiting) if holds else sample


def with_a_topic(sample: Sample) -> Sample:
    """Draws what the conversation was about, for a sample that does not say."""
    if sample.topic is not None:
        return sample
    random, roles = Random(sample.text), {part.label.partition("=")[0] for part in sample.parts}
    is_fragment = len(sample.text.split()) <= 4 and "other" in sample.intents  # elsewhere it might be a follow-up
    follows_up = sample.awaiting != "nothing" or "correct" in sample.intents
    if not follows_up and (is_fragment or random.random() < 0.45):
        return replace(sample, topic="")
    fitting = [topics for role, topics in TOPICS_BY_ROLE.items() if role in roles and "correct" in sample.intents]
    return replace(sample, topic=random.choice(fitting[0] if fitting else TOPICS.get(sample.awaiting, ANY_TOPIC)))


def join(samples: Sequence[Sample], noise: Noise) -> Sample | None:
    """One message that holds them all, or None if a reader could not tell where one ends."""
    parts = list(samples[0].parts)
    by_line = noise.chance(0.25)
    for before, after in pairwise(samples):
        kind = "line" if by_line else noise.random.choice(("soft", "soft", "firm"))
        link = noise.draw(f"manner_{kind}_link")
        if not _reads_as_two(before, link, kind, after):
            return None
        parts[-1] = Part(parts[-1].text.rstrip(".?!"), parts[-1].label)
        parts += [Part(re.sub(" *\n *", "\n", f" {link} "), LINK), *after.parts]
    return Sample(tidy(parts), frozenset(), samples[0].awaiting)


def _reads_as_two(before: Sample, link: str, kind: str, after: Sample) -> bool:
    if "\n" in before.text:
        return False
    if "other" in after.intents:
        return kind == "firm" and "answer" in before.intents and bool(QUESTION.match(after.text))
    if "other" in before.intents:
        return "and" in link and is_explicit(after) and not after.parts[0].is_span
    if not is_request(before):
        # "Yes, delete it" is one answer, and the "ok" of "ok, and add milk" is not a yes.
        if re.match(r"(o?k\w*|(al)?right|cool|great)\W*$", before.text, re.IGNORECASE):
            return False
        points_back = re.search(r"\b(it|that|them|this|those)\b", after.text)
        if "yes" in before.intents and (points_back or not re.search(r"\w", link)):
            return False
        return is_plain_command(after)
    if before.parts[-1].label in PROSE:
        return is_explicit(after) and not after.parts[0].is_span
    if before.parts[-1].label == "title" and kind == "soft":
        return is_plain_command(after)
    return kind == "line" or is_plain_command(after) or not after.parts[0].is_span
