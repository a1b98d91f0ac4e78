"""Reads the labelled conversations. `python -m training.conversations [FILE...]` checks them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import cast, get_args

import click

from gofer.dialogue.entities import Awaiting
from gofer.nlu.parse import ACTS, CHOICES, NOTICE, ROLES
from training.sample import LINK, Part, Sample, tidy
from training.templates import TemplateError

FOLDER = Path(__file__).with_name("conversations")
IN_A_FLOW = "@other"
"""The first line of a conversation with a flow or a plug-in, whose name the model does not know."""

Conversation = list[list[Sample]]
"""For each message, its sample. A message of several requests is followed by a sample for each."""

_LINE = re.compile(r"(?:\[(\w+)\] )?([\w.+]+): (.+)")
_SPAN = re.compile(r"\{([\w=+]+): ?([^{}]*)\}")


def conversation_files() -> list[Path]:
    return sorted(FOLDER.glob("*.txt"))


def load_conversations(paths: Sequence[Path]) -> list[Sample]:
    """A sample for each message, and for each request of a message that has several."""
    return [sample for conversation in read_conversations(paths) for message in conversation for sample in message]


def read_conversations(paths: Sequence[Path]) -> list[Conversation]:
    """Raises one TemplateError that lists every faulty line."""
    conversations: list[Conversation] = []
    faults = []
    for path in paths:
        topic = fixed = ""
        conversations.append([])
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if not line.strip():
                topic = fixed = ""
                conversations.append([])
            elif line == IN_A_FLOW:
                fixed = line.removeprefix("@")
            else:
                try:
                    found = list(_samples(line, fixed or topic))
                except TemplateError as error:
                    faults.append(f"{path}, line {number}: {error}")
                    continue
                tools = [intent for sample in found for intent in sample.intents if intent not in ACTS]
                topic = tools[-1] if tools else topic
                conversations[-1].append(found)
    if faults:
        raise TemplateError("\n".join(faults))
    return [conversation for conversation in conversations if conversation]


def _samples(line: str, topic: str) -> Iterator[Sample]:
    if not (match := _LINE.fullmatch(line.strip())):
        raise TemplateError("a line is `[CONTEXT] INTENT: message`")
    context, intents, parts = match[1] or "nothing", match[2].split("+"), _parts(match[3])
    if context == NOTICE:
        context, topic = "nothing", NOTICE
    if context not in get_args(Awaiting):
        raise TemplateError(f"there is no context called {context}")
    awaiting = cast(Awaiting, context)
    links = [place for place, part in enumerate(parts) if part.label == LINK]
    if len(links) != len(intents) - 1:
        raise TemplateError("there must be one {+: ...} between each two intents")
    if links:
        yield Sample(tidy(parts), frozenset(), awaiting, topic)
    for intent, after, before in zip(intents, [-1, *links], [*links, len(parts)], strict=True):
        yield Sample(tidy(parts[after + 1 : before]), frozenset({intent}), awaiting, topic)
        awaiting, topic = "nothing", topic if intent in ACTS else intent


def _parts(marked: str) -> list[Part]:
    text, *rest = _SPAN.split(marked.replace("\\n", "\n"))
    parts = [Part(text)]
    for label, words, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        role, _, value = label.partition("=")
        if not (label == LINK or label in ROLES or value in CHOICES.get(role, ())):
            raise TemplateError(f"there is no role called {label}")
        parts += [Part(words, label), Part(after)]
    if any(set(part.text) & set("{}") for part in parts):
        raise TemplateError("a brace is not part of a span, or spans are nested")
    return parts


@click.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, path_type=Path))
def check(files: tuple[Path, ...]) -> None:
    """Check the labelled conversations, and count their messages by intent."""
    try:
        samples = load_conversations(files or conversation_files())
    except TemplateError as error:
        raise click.ClickException(str(error)) from error
    counts = Counter(intent for sample in samples for intent in sample.intents)
    click.echo(", ".join(f"{intent} {count}" for intent, count in counts.most_common()))


if __name__ == "__main__":
    check()
