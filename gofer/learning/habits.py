"""Learns habits: tasks added at even intervals, usual event lengths, and edits made to messages before approval."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any

from gofer import matching
from gofer.actions.tool import Context, Tool
from gofer.catalogue import series
from gofer.dates.formatting import WEEKDAYS
from gofer.dialogue.draft import Draft
from gofer.fields import is_address
from gofer.learning.evidence import assumed_from, observe, record, say
from gofer.schemas import Assumption, AuditEntry, LessonKind

RULES = {1: "FREQ=DAILY", 7: "FREQ=WEEKLY", 14: "FREQ=WEEKLY;INTERVAL=2"}
"""Recurrence rules, by the days between occurrences."""
MINUTE = timedelta(minutes=1)
LONGEST = timedelta(hours=4)
"""Longer events are not learned from."""


def detect_repetition(title: str, day: date, context: Context) -> tuple[str, str] | None:
    """The rule that the task has come to follow, and the same in words, once it has been seen often enough."""
    subject = " ".join(map(matching.stem, matching.words(title)))[:200]
    known = context.records.lessons.about("habit", subject)
    gap = (day - date.fromisoformat(known.value["last"])).days if known else None
    if gap == 0:
        return None
    weight = 1 if not known or gap not in RULES else known.weight + 1 if gap == known.value["gap"] else 2
    rhythm = say(f"every_{gap}", weekday=WEEKDAYS[day.weekday()]) if gap in RULES else ""
    statement = say("habit" if rhythm else "habit_once", title=title, rhythm=rhythm)
    lesson = record("habit", subject, {"last": day.isoformat(), "gap": gap}, statement, weight, context)
    return (RULES[gap], rhythm) if lesson.active and gap else None


def learn_length(assumed: timedelta, corrected: timedelta, context: Context) -> None:
    if corrected != assumed and MINUTE <= corrected <= LONGEST:
        minutes = corrected // MINUTE
        observe("length", "event", {"minutes": minutes}, say("length", minutes=minutes), context)


def learned_length(context: Context) -> tuple[timedelta, Assumption] | None:
    for lesson in context.records.lessons.in_force("event", "length"):
        minutes = lesson.value["minutes"]
        return minutes * MINUTE, assumed_from(lesson, say("assumed_length", minutes=minutes), "end")
    return None


def learn_edits(asked: Mapping[str, Any], entry: AuditEntry, context: Context) -> None:
    tool = context.tools[entry.tool]
    if not (main := tool.slot_for("person")) or not (first := _addresses(asked, main)):
        return
    final = _addresses(entry.input, main)
    if len(first) == len(final) == 1 and first != final and not _is_someone_else(final[0], first[0], context):
        statement = say("address", old=first[0], new=final[0])
        observe("address", first[0], {"address": final[0]}, statement, context)
    elif first == final and len(first) == 1:
        _interrupt("address", first[0], context)
    if not (copies := tool.slot_for("cc")):
        return
    if added := sorted(set(_addresses(entry.input, copies)) - {*_addresses(asked, copies), *first}):
        statement = say("copy", to=series(final), cc=series(added))
        observe("copy", _subject(tool, final), {"addresses": added}, statement, context)
    elif not _addresses(asked, copies):
        _interrupt("copy", _subject(tool, final), context)


def apply_edits(draft: Draft, said: str, tool: Tool[Any, Any], context: Context) -> None:
    """Applies learned addresses and copies, only to a tool that always asks, so the user sees them first."""
    main, copies, lessons = tool.slot_for("person"), tool.slot_for("cc"), context.records.lessons
    if tool.category != "external" or not main or not (to := _addresses(draft.values, main)):
        return
    by_name = len(to) == 1 and to[0] not in said.lower()
    for lesson in lessons.in_force(to[0], "address") if by_name else ():
        new = lesson.value["address"]
        draft.assumptions = [
            one.model_copy(update={"value": new}) if one.about == main else one for one in draft.assumptions
        ]
        draft.assume(assumed_from(lesson, say("assumed_address", old=to[0], new=new), main, new))
        draft.values[main] = to = [new]
    if not copies or draft.values.get(copies):
        return
    for lesson in lessons.in_force(_subject(tool, to), "copy"):
        draft.values[copies] = lesson.value["addresses"]
        for address in lesson.value["addresses"]:
            draft.assume(assumed_from(lesson, say("assumed_copy", cc=address), copies, address))


def _interrupt(kind: LessonKind, subject: str, context: Context) -> None:
    """Erases a tentative lesson: an edit must be made twice in a row."""
    if (lesson := context.records.lessons.about(kind, subject)) and not lesson.active:
        context.records.lessons.erase(lesson.id)


def _is_someone_else(new: str, old: str, context: Context) -> bool:
    """Whether the new address may be another person's, and so no replacement for the old one."""
    owners = {person.email.lower(): person for person in context.records.people.all() if person.email}
    return old not in owners or (new in owners and owners[new].id != owners[old].id)


def _addresses(args: Mapping[str, Any], slot: str) -> list[str]:
    held = args.get(slot)
    return sorted(one.lower() for one in held if is_address(str(one))) if isinstance(held, list) else []


def _subject(tool: Tool[Any, Any], to: list[str]) -> str:
    return " ".join([tool.name, *to])
