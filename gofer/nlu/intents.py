"""Ranks a model's guesses, adding up the confidences of intents that only the user's data can tell apart."""

from collections.abc import Sequence
from dataclasses import replace

from gofer.dates.when import Present
from gofer.dialogue import replies
from gofer.dialogue.commands import SURE
from gofer.dialogue.handler import Handlers
from gofer.matching import plain_words
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import references
from gofer.nlu.parse import Clause, Guess
from gofer.schemas import Hypothesis

WORTH_ASKING = 0.2
ACT_FAMILIES = {"correct": "update", "cancel": "no", "wrong_one": "no"}
WORTH_NOTING = 0.05


def family(intent: str, handlers: Handlers) -> str:
    """The group of intents among which doubt needs no question: reads, tools with one verb, or messages."""
    if handler := handlers.get(intent):
        return "read" if handler.reads_only else handler.verb or ("message" if handler.draftable else intent)
    return ACT_FAMILIES.get(intent, intent)


def ranked(clause: Clause, handlers: Handlers) -> list[Guess]:
    """The likeliest intent of each family, with the confidence of the whole family."""
    families: dict[str, list[Guess]] = {}
    for guess in clause.guesses:
        families.setdefault(family(guess.intent, handlers), []).append(guess)
    totals = [Guess(kin[0].intent, min(1.0, sum(guess.confidence for guess in kin))) for kin in families.values()]
    return sorted(totals, key=lambda guess: -guess.confidence)


def task_or_event(clause: Clause, handlers: Handlers, present: Present) -> Clause:
    """Settles a doubt between making a task and making an event, if the thing has an hour: either would keep it.

    It is an event if it is called a meeting or has a guest, a place or an end, and otherwise the likelier of the two.
    """
    shares = {guess.intent: guess.confidence for guess in clause.guesses}
    task = next((one for one in handlers.values() if one.may_become and one.name in shares), None)
    if not (task and (event := handlers.get(task.may_become or ""))):
        return clause
    as_task, as_event = shares[task.name], shares.get(event.name, 0.0)
    if as_task + as_event < SURE or min(as_task, as_event) < WORTH_NOTING:
        return clause
    entities, both = entities_in(clause, present), min(1.0, as_task + as_event)
    others = [guess for guess in clause.guesses if guess.intent not in (task.name, event.name)]
    days = [one for one in entities if as_task > as_event and one.when and not (one.when.time or one.when.end_date)]
    if max(as_task, as_event) < SURE and [one.role for one in entities if one not in days] == ["title"]:
        return replace(clause, guesses=(Guess(task.name, both), *others))  # no event has only a name
    if not (when := next((one.when for one in entities if one.when and one.when.time), None)):
        return clause
    fits_event = bool(when.end_time or when.duration) or any(
        (event.takes([one]) and not task.takes([one])) or (one.role == "title" and references.names_an_event(one.text))
        for one in entities
    )
    if not fits_event and max(as_task, as_event) >= SURE:
        return clause
    winner = event if fits_event or as_event > as_task else task
    return replace(clause, guesses=(Guess(winner.name, both), *others))


def as_repetition(clause: Clause, topic: str) -> float:
    """How sure it is that the last tool is wanted again, whether or not the clause has a verb of its own."""
    return min(1.0, sum(guess.confidence for guess in clause.guesses if guess.intent in ("likewise", topic)))


def worth_asking(clause: Clause, handlers: Handlers) -> list[Guess]:
    return [
        guess for guess in ranked(clause, handlers) if guess.intent in handlers and guess.confidence >= WORTH_ASKING
    ]


def twins(clause: Clause, intent: str, handlers: Handlers, *, searching: bool) -> list[Guess]:
    """The handlers with this intent's verb, likeliest first, unless a word such as "calendar" says which is meant."""
    confidences, verb = {guess.intent: guess.confidence for guess in clause.guesses}, family(intent, handlers)
    kin = [handler for handler in handlers.values() if (handler.searches if searching else handler.verb == verb)]
    if len(kin) < 2:
        return [Guess(one.name, confidences.get(one.name, 0.0)) for one in kin or [handlers[intent]]]
    spanned = {word for span in clause.spans if span.role != "target" for word in plain_words(span.text)}
    said = set(plain_words(clause.text)[searching:]) - spanned  # the "list" that opens a search is a verb
    named = [handler for handler in kin if said & set(handler.nouns)]
    guesses = [Guess(one.name, confidences.get(one.name, 0.0)) for one in named or kin]
    return sorted(guesses, key=lambda guess: -guess.confidence)


def hypotheses(said: str, guesses: Sequence[Guess], handlers: Handlers) -> list[Hypothesis]:
    """The readings that competed. Empty unless there were at least two."""
    evidence = [replies.say("evidence_words", said=said[:200])]
    found = [
        Hypothesis(
            tool=guess.intent,
            statement=replies.say("hypothesis", purpose=handlers[guess.intent].purpose),
            confidence=round(guess.confidence, 3),
            supporting=evidence,
        )
        for guess in guesses
        if guess.intent in handlers and guess.confidence >= WORTH_NOTING
    ]
    return found if len(found) > 1 else []
