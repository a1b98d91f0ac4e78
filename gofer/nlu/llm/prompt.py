"""Words the first message of a loop: what is known, what is in focus, what waits, and the conversation so far."""

import json
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from gofer.actions.tool import Context
from gofer.dialogue.focus import Item
from gofer.dialogue.state import Frame, TurnState
from gofer.nlu import memory_commands
from gofer.nlu.llm.loop import compact

History = Sequence[Mapping[str, str]]
"""The state's messages, oldest first."""

WORDING = tomllib.loads(Path(__file__).with_name("prompt.toml").read_text(encoding="utf-8"))
LONGEST_LINE, MOST_CHARACTERS, MOST_LISTED = 1200, 6000, 30
RECENT_LINES = 4
"""A reply with text from outside is shown only while it is among this many lines, since all changes ask meanwhile."""
OWN = ("task", "event")
_quoted = partial(json.dumps, ensure_ascii=False)


def situation(
    work: TurnState, waiting: Frame | None, names: Mapping[str, str], history: History, context: Context
) -> tuple[str, bool]:
    """The message, and whether it holds text from outside. The history is quoted, or a model would imitate it."""
    focus, said, settings = work.dialogue.focus, work.said or "", context.settings
    earlier = history[:-1] if history and history[-1]["type"] == "human" else history
    outside = [line["id"] for line in earlier if line["id"].removesuffix("-out") in work.dialogue.outside_turns]
    withheld = set(outside) - {line["id"] for line in earlier[-RECENT_LINES:]}
    people = context.records.people.all()[:MOST_LISTED] if settings.can_read_context else []
    parts = {
        "The user's name": [settings.user_name] if context.is_owner and settings.user_name else [],
        "Some of the contacts": [
            ", ".join(f"{one.name} ({one.relation})" if one.relation else one.name for one in people)
        ],
        "Memories that may bear on it": map(_quoted, memory_commands.background(said, context)),
        "The conversation so far": _recent(earlier, withheld),
        "The list last shown": [f"{n}. {_item(one)}" for n, one in focus.listed.items() if one.kind in OWN],
        "In focus": [_item(one) for one in (*focus.mentioned, *focus.noticed) if one.kind in OWN],
        "The request that is waiting": _waiting(waiting, work, names) if waiting else [],
        "Now": [f"{context.now:%A %Y-%m-%d %H:%M}, {context.now.tzinfo}"],
        "The user's message": [said],
    }
    texts = {heading: "\n".join(list(lines)[-MOST_LISTED:]) for heading, lines in parts.items()}
    text = "\n\n".join(f"{heading}:\n{text}" for heading, text in texts.items() if text)
    return context.records.people.without_calendar_addresses(text), len(withheld) < len(outside)


def _waiting(frame: Frame, work: TurnState, names: Mapping[str, str]) -> Iterable[str]:
    for one in (one for one in (work.dialogue.caller_of(frame), frame) if one and one.draft.job in names):
        yield f"{names[one.draft.job]} {_quoted(compact(one.envelope.args if one.envelope else one.draft.values))}"
    yield WORDING["asked"].format(text=_quoted(frame.question.text)) if frame.question else WORDING["card"]
    yield from (_item(option.item) for option in (frame.question.options if frame.question else ()) if option.item)


def _item(item: Item) -> str:
    return f"{item.kind} {item.id}: {_quoted(item.label)} {item.detail}".strip()


def _recent(history: History, withheld: set[str]) -> list[str]:
    lines: list[str] = []
    room, half = MOST_CHARACTERS, LONGEST_LINE // 2
    for message in reversed(history):
        text = WORDING["withheld"] if message["id"] in withheld else message["content"]
        # The end is kept too, since that is where a reply asks its question.
        short = text if len(text) <= LONGEST_LINE else f"{text[:half]} … {text[-half:]}"
        line = f"{'User' if message['type'] == 'human' else 'Gofer'}: {_quoted(short)}"
        if (room := room - len(line)) < 0:
            break
        lines.append(line)
    return lines[::-1]
