"""Fills details of a request from stored facts: an event's length, the user's home, a relative's name."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from gofer.actions.tool import Context
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Reference
from gofer.learning import habits
from gofer.memory import terms
from gofer.memory.replies import say
from gofer.memory.search import failures_logged
from gofer.schemas import Assumption, Memory

log = logging.getLogger(__name__)

ANY_EVENT = ("meeting", "event", "calendar event")
MOST_WORDS = 6
STATED = 0.95
PEOPLE = ("person", "cc", "namesake")


@dataclass(frozen=True)
class UsualLength:
    length: timedelta
    assumption: Assumption | None = None
    """None if the length comes from the settings."""


def usual_length(context: Context, title: str = "") -> UsualLength:
    """An event's default length: what the user has stated, what their corrections show, or else the setting."""
    if stated := _stated_length(context, title):
        return stated
    learned = habits.learned_length(context)
    return UsualLength(*learned) if learned else UsualLength(timedelta(minutes=context.settings.event_minutes))


def home(context: Context) -> str | None:
    """Where the user has said that they live."""
    return next((context.parser.statement(fact.content).value for fact in _affirmed(context, "I", "home")), None)


def who_is(said: str, context: Context) -> tuple[str, Assumption] | None:
    """The name behind "my sister", if memory has exactly one."""
    told = [(context.parser.statement(fact.content), fact) for fact in _affirmed(context, said, "is")]
    named = [(one.value, fact) for one, fact in told if one.relation and one.value_kind == "name"]
    if len(named) != 1:
        return None
    name = named[0][0].removeprefix("called ").removeprefix("named ")
    return name, _assumed(say("assumed_person", said=said, name=name), "context", named[0][1])


def _stated_length(context: Context, title: str) -> UsualLength | None:
    """The length that a fact gives for this kind of event, or else for meetings in general."""
    kinds = [word for word in terms.content_words(title)[:MOST_WORDS] if word not in ANY_EVENT]
    for kind in dict.fromkeys([title, *kinds, *ANY_EVENT]):
        for fact in _affirmed(context, kind, "length") if kind else ():
            if length := context.parser.length(context.parser.statement(fact.content).value, context.present):
                statement = say("assumed_length", minutes=length // timedelta(minutes=1))
                return UsualLength(length, _assumed(statement, "preference", fact))
    return None


def _affirmed(context: Context, subject: str, aspect: str) -> list[Memory]:
    try:
        facts = context.records.memories.on_topic(context.workspace or "", terms.topic(subject, aspect))
    except Exception:
        log.exception("Memory could not be read. The request goes on without it")
        return []
    return [fact for fact in reversed(facts) if not context.parser.statement(fact.content).denied]


def _assumed(statement: str, category: Literal["context", "preference"], fact: Memory) -> Assumption:
    evidence = [say("evidence", content=fact.content)]
    return Assumption(statement=statement, category=category, evidence=evidence, confidence=STATED)


def name_relation(lookup: Lookup, draft: Draft, context: Context) -> None:
    """Points "my sister" at the name that the user once gave, if no contact is that."""
    slot, said = context.tools[draft.job].slots.get(lookup.slot), lookup.reference.text
    if not (slot and slot.role in PEOPLE and lookup.reference.by_name):
        return
    with failures_logged(context):
        if known := who_is(said, context):
            relations = [terms.stems(person.relation or "") for person in context.records.people.all()]
            if terms.stems(said) not in relations:
                lookup.reference = Reference(text=known[0])
                draft.assumptions.append(known[1])
