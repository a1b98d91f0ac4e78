"""Records lessons and their weights, and retracts them."""

from typing import Any

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.schemas import Assumption, LessonKind
from gofer.store.lessons import StoredLesson

say = Catalogue(__file__)

NEEDED: dict[LessonKind, int] = {"phrasing": 1, "relation": 1, "habit": 3, "suggestion": 3}
USUALLY_NEEDED = 2
"""Observations needed to activate a lesson. One that the user states needs only one."""


def record(
    kind: LessonKind, subject: str, value: dict[str, Any], statement: str, weight: int, context: Context
) -> StoredLesson:
    lessons = context.records.lessons
    known = lessons.about(kind, subject)
    lesson = StoredLesson(
        id=known.id if known else lessons.next_id(),
        kind=kind,
        subject=subject,
        value=value,
        statement=statement,
        weight=weight,
        active=weight >= NEEDED.get(kind, USUALLY_NEEDED),
        updated_at=context.now,
    )
    (lessons.put if known else lessons.insert)(lesson)
    return lesson


def observe(kind: LessonKind, subject: str, value: dict[str, Any], statement: str, context: Context) -> StoredLesson:
    """Adds to a lesson's weight if the value is the same, and otherwise restarts the count."""
    known = context.records.lessons.about(kind, subject)
    return record(kind, subject, value, statement, known.weight + 1 if known and known.value == value else 1, context)


def retract(assumption: Assumption, context: Context) -> None:
    """Erases the lesson behind a wrong assumption. One contradiction is enough."""
    lesson = context.records.lessons.get(assumption.lesson) if assumption.lesson else None
    if lesson and lesson.kind not in ("confidence", "rating"):  # these are balances, which feedback moves
        context.records.lessons.erase(lesson.id)


def assumed_from(lesson: StoredLesson, statement: str, about: str, value: int | str | None = None) -> Assumption:
    told = lesson.kind in ("phrasing", "relation")
    return Assumption(
        statement=statement,
        category="intent" if about == "intent" else "context" if told else "preference",
        evidence=[lesson.statement, say("evidence_told") if told else say("evidence_seen", count=lesson.weight)],
        confidence=0.9 if told else round(lesson.weight / (lesson.weight + 1), 2),
        about=about,
        value=value,
        lesson=lesson.id,
    )


def may_make(suggestion: str, context: Context) -> bool:
    if context.records.lessons.in_force(suggestion, "suggestion"):
        return False
    observe("suggestion", suggestion, {}, say("suggestion", suggestion=suggestion), context)
    return True


def accepted(suggestion: str, context: Context) -> None:
    if lesson := context.records.lessons.about("suggestion", suggestion):
        context.records.lessons.erase(lesson.id)
