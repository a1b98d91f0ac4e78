"""Reads the public data as samples, and as lists for the templates to draw from."""

import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from random import Random
from typing import Any

from training import topv2
from training.sample import UNKNOWN, Part, Sample

Row = dict[str, Any]

MEANINGS: dict[str, list[str]] = tomllib.loads(Path(__file__).with_name("public_labels.toml").read_text())
FOR_EVENTS = {
    "add_task": "calendar.create_event",
    "search_tasks": "calendar.list_events",
    "update_task": "calendar.update_event",
    "delete_task": "calendar.delete_event",
}

_MAY_BE_A_TASK = re.compile(r"\b((need|have|got) to (?!know|hear|find out)|remember|remind)", re.IGNORECASE)
_NAMES_A_TASK = re.compile(r"\b(remind|alert|notif|alarm|task|to.?do\b|list\b|forget|remember)", re.IGNORECASE)
_NAMES_AN_EVENT = re.compile(r"\b(calend[ae]r|schedul|event)|^(?!.*\badd\b).*\b(meeting|appointment)", re.IGNORECASE)
_REMINDER = re.compile(r"\b(an? )?reminder(s?)\b", re.IGNORECASE)
_BY_TEXT = re.compile(r"\b(text\w*|txt|sms)\b", re.IGNORECASE)


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def utterances(rows: Iterable[Row]) -> dict[str, list[Sample]]:
    """The usable rows, by the label that their source gave them."""
    by_label = defaultdict(list)
    for row in rows:
        parsed = row["source"] == "topv2"
        parts = topv2.convert(row["text"], row["parse"]) if parsed else (Part(row["text"], UNKNOWN),)
        # HWU64 left its slot marks in some rows.
        if (intents := _intents(row, parts)) and "[" not in row["text"]:
            sample = Sample(parts, frozenset(_narrowed(intents, row["text"])), "nothing")
            by_label[row["label"]].append(_as_early_reminder(sample))
    return by_label


def _as_early_reminder(sample: Sample) -> Sample:
    """The source files "remind me an hour before my flight" under new reminders. For Gofer it is `remind_before`."""
    spans = [part for part in sample.parts if part.label]
    if sample.intents != {"add_task"} or len(spans) < 2 or not spans[0].text.lower().endswith(" before"):
        return sample
    if spans[0].label != "when" or f"{spans[0].text} {spans[1].text}" not in sample.text:
        return sample
    # Its to-do may hold a date, so the words after the length are left untagged.
    parts = [Part(part.text, UNKNOWN) if part in spans[1:] else part for part in sample.parts]
    return Sample(tuple(parts), frozenset({"remind_before"}), "nothing")


def _narrowed(intents: list[str], text: str) -> list[str]:
    """HWU64 has one label for reminders and events. The words of most rows say which is meant."""
    of_calendar = [intent for intent in intents if intent.startswith("calendar.") or intent == "agenda"]
    if "other" in intents or of_calendar in ([], ["agenda"], intents):
        return intents
    if _NAMES_A_TASK.search(text):
        return intents if _NAMES_AN_EVENT.search(text) else [each for each in intents if "calendar" not in each]
    return of_calendar if _NAMES_AN_EVENT.search(text) else intents


def as_event_request(sample: Sample, random: Random) -> Sample | None:
    """A request about a reminder, reworded to be about an event: people's own wording of those is scarce."""
    command = " ".join(part.text for part in sample.parts if not part.is_span)
    intents = {FOR_EVENTS[intent] for intent in sample.intents if intent in FOR_EVENTS}
    if not intents or len(_REMINDER.findall(command)) != 1 or len(_NAMES_A_TASK.findall(sample.text)) != 1:
        return None
    only_added = re.search(r"\badd\b", command, re.IGNORECASE)  # "add a meeting" makes a task
    noun = random.choice(("event", "event", "calendar event", *(() if only_added else ("appointment", "meeting"))))

    def reword(match: re.Match[str]) -> str:
        article = match[1] and ("an " if noun[0] in "ae" else "a ")
        return f"{article or ''}{noun}{match[2]}"

    parts = tuple(Part(_REMINDER.sub(reword, text), label) for text, label in sample.parts)
    return Sample(parts, frozenset(intents))


def _intents(row: Row, parts: tuple[Part, ...]) -> list[str]:
    expected: list[str] | None = row["expect"]
    if not expected:
        if row["label"] in MEANINGS:
            return MEANINGS[row["label"]]
        return ["other", "add_task"] if expected is None and _MAY_BE_A_TASK.search(row["text"]) else ["other"]
    if "send_email" in expected:
        command = " ".join(part.text for part in parts if part.label != "body")
        return ["telephony.send_text" if _BY_TEXT.search(command) else "send_email"]
    if "list_tasks" in expected and row["source"] == "topv2":
        return ["search_tasks"] if any(part.label == "target" for part in parts) else ["list_tasks", "search_tasks"]
    return expected


def confirmations(rows: Iterable[Row]) -> list[Sample]:
    """Samples of answers to an approval. A refusal here is usually a correction, and always is if it has a number."""

    def intents(row: Row) -> set[str]:
        return {"yes"} if row["consent"] else {"correct"} if re.search(r"\d", row["text"]) else {"correct", "no"}

    return [Sample((Part(row["text"], UNKNOWN),), frozenset(intents(row)), "approval") for row in rows]


def public_lists(samples: Iterable[Sample]) -> dict[str, list[str]]:
    found = defaultdict(set)
    for sample in samples:
        for text, label in sample.parts:
            if label in ("body", "person") or "add_task" in sample.intents:
                found[label].add(text.lower() if text.isupper() else text)
    return {
        "public_title": sorted(found["title"]),
        "public_message": sorted(found["body"]),
        "public_when": sorted(text for text in found["when"] if not re.search(r"\b(before|prior|of)\b", text)),
        "public_name": sorted(text for text in found["person"] if re.fullmatch(r"[A-Z][a-z]+( [A-Z][a-z]+)?", text)),
    }
