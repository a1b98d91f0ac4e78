"""Gathers the samples to train on, and those held out to calibrate confidence."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

from training import public, smcalflow
from training.afterthoughts import with_afterthoughts
from training.contexts import is_plain_command, join, place_in_context, with_a_topic
from training.conversations import conversation_files, load_conversations
from training.noise import Noise, is_command, is_request
from training.phrasings import Phrasing, load_phrasings, phrasing_files
from training.remarks import Remarks
from training.sample import UNKNOWN, Part, Sample
from training.swapping import Swapper
from training.templates import Lists

FROM_TEMPLATES = 50_000
JOINED = 5_000
BALANCE = 0.25
ROWS_PER_LABEL = {"CREATE_REMINDER": 3500, "SEND_MESSAGE": 4000, "DELETE_REMINDER": 1800, "GET_REMINDER": 1600}
ROWS_PER_LABEL |= {"UPDATE_REMINDER_DATE_TIME": 1000, "CREATE_ALARM": 700}
ROWS_PER_SMALL_LABEL = 300
ROWS_PER_OTHER_LABEL = 45
REWORDED_PER_INTENT = 250
TERSE = ("add_task", "complete_task", "delete_task", "list_tasks")
"""Intents whose shortest requests are joined more often, since little marks where one of them ends."""
FORBIDDEN = 0.07
HELD_OUT_ROWS = 0.03
COPIES_OF_A_CONVERSATION = 4
COPIES_OF_A_DIALOGUE = 3
REMARKED, CHATTY = 0.45, 60
"""The share of copies that get another request's chat, if they have fewer characters than the second."""


@dataclass(frozen=True)
class Corpus:
    training: list[Sample]
    held_out: list[Sample]


def build_corpus(data: Path) -> Corpus:
    rows = [
        sample
        for name in ("train.jsonl", "alarms.jsonl")
        for label, samples in public.utterances(public.read_rows(data / "utterances" / name)).items()
        for sample in samples[: _quota(label, samples)]
    ]
    rows += public.confirmations(public.read_rows(data / "confirmations" / "train.jsonl"))
    dialogues = smcalflow.samples(data / "calendar" / "dialogues.jsonl")
    conversations = load_conversations(conversation_files())
    held_out = [row for row in (*rows, *dialogues, *conversations) if row.intents and _is_held_out(row)]
    rows, dialogues, conversations = (
        [one for one in some if not _is_held_out(one)] for some in (rows, dialogues, conversations)
    )

    phrasings, lists = load_phrasings(phrasing_files(), public.public_lists(rows))
    phrasings = _balanced(phrasings)
    lists = {**lists, "any_request": [(sample.text,) for sample in _quotable_requests(phrasings, lists)]}
    generated = list(_from_templates(phrasings, lists))
    remarks = Remarks(conversations)
    training = [
        *_from_rows([*rows, *_as_event_requests(rows)], lists),
        *generated,
        *with_afterthoughts(generated, lists),
        *_joined(phrasings, rows, lists),
        *_retyped(dialogues, lists, remarks, COPIES_OF_A_DIALOGUE),
        *_retyped(conversations, lists, remarks, COPIES_OF_A_CONVERSATION),
    ]
    return Corpus([with_a_topic(sample) for sample in training if sample.text.strip()], held_out)


def _balanced(phrasings: Sequence[Phrasing]) -> list[Phrasing]:
    """Draws more often from kinds that have few templates. The answers to each question are a kind of their own."""

    def kind(phrasing: Phrasing) -> tuple[str, ...]:
        return phrasing.awaiting if phrasing.intent == "answer" else (phrasing.intent,)

    totals: dict[tuple[str, ...], float] = defaultdict(float)
    for phrasing in phrasings:
        totals[kind(phrasing)] += phrasing.weight
    return [replace(each, weight=each.weight / totals[kind(each)] ** BALANCE) for each in phrasings]


def _as_event_requests(rows: Sequence[Sample]) -> list[Sample]:
    by_intent = defaultdict(list)
    for row in rows:
        if any(part.is_span for part in row.parts) and (sample := public.as_event_request(row, Random(row.text))):
            by_intent[sample.intents].append(sample)
    return [sample for samples in by_intent.values() for sample in samples[:REWORDED_PER_INTENT]]


def _quota(label: str, samples: list[Sample]) -> int:
    small = ROWS_PER_OTHER_LABEL if samples[0].intents == {"other"} else ROWS_PER_SMALL_LABEL
    return ROWS_PER_LABEL.get(label, small)


def _is_held_out(sample: Sample) -> bool:
    return zlib.crc32(sample.text.encode()) < HELD_OUT_ROWS * 2**32


def _quotable_requests(phrasings: Sequence[Phrasing], lists: Lists) -> list[Sample]:
    samples = (phrasing.sample(lists, Random(phrasing.source)) for phrasing in phrasings)
    return [sample for sample in samples if 0 < len(sample.text) < 40 and not set(sample.text) & set("\"'“‘\n")]


# Each sample has a seed of its own, so that editing one phrasing leaves the others alone, and a resumed run knows them.


def _from_rows(rows: Sequence[Sample], lists: Lists) -> Iterator[Sample]:
    for row in rows:
        noise = Noise(lists, Random(row.text))
        # The sources with no parse have few rows of each request, and theirs are the only real calendar requests.
        scarce = is_request(row) and row.parts == (Part(row.text, UNKNOWN),)
        for _ in range(3 if scarce else 2 if row.intents == {"yes"} else 1):
            sample = place_in_context(row, noise) if row.awaiting == "nothing" else row
            yield noise.type_out(noise.add_manners(sample)) if noise.chance(0.5) else sample


def _retyped(samples: Sequence[Sample], lists: Lists, remarks: Remarks, copies: int) -> Iterator[Sample]:
    """Each as it was written, as others might type it, and with other details.

    A first message holds later in a conversation too.
    """
    swapper = Swapper(samples)
    for sample in samples:
        yield sample
        for number in range(1, copies):
            noise = Noise(lists, Random(f"{sample.text} {number}"))
            copy = sample if sample.topic else replace(sample, topic=None)
            copy = swapper.swap(copy, noise.random)
            if number > 1 and sample.intents:
                is_plain = len(copy.text) < CHATTY and noise.chance(REMARKED)
                copy = remarks.add_one(copy, noise.random) if is_plain else noise.add_manners(copy)
            yield noise.type_out(copy)


def _from_templates(phrasings: Sequence[Phrasing], lists: Lists) -> Iterator[Sample]:
    draws = FROM_TEMPLATES / sum(phrasing.weight for phrasing in phrasings)
    for phrasing in phrasings:
        for number in range(max(round(draws * phrasing.weight), 1)):
            noise = Noise(lists, Random(f"{phrasing.source} {number}"))
            sample = phrasing.sample(lists, noise.random)
            if sample.text.strip():
                sample = noise.vary_spans(sample)
                sample = sample if phrasing.awaiting else place_in_context(sample, noise)
                yield noise.type_out(noise.add_manners(sample))
                if sample.awaiting == "nothing" and noise.chance(FORBIDDEN) and (forbidden := noise.forbid(sample)):
                    yield noise.type_out(forbidden)


def _joined(phrasings: Sequence[Phrasing], rows: Sequence[Sample], lists: Lists) -> Iterator[Sample]:
    noise = Noise(lists, Random(0))
    random = noise.random
    drawn = random.choices(phrasings, [phrasing.weight for phrasing in phrasings], k=4 * JOINED)
    pool = [sample for phrasing in drawn if 0 < len((sample := phrasing.sample(lists, random)).text) < 70]
    requests = [sample for sample in pool if is_request(sample) and sample.awaiting == "nothing"]
    requests += [sample for sample in requests if is_plain_command(sample) and len(sample.text) < 30] * 2
    terse = [phrasing for phrasing in drawn if phrasing.intent in TERSE and _is_terse(phrasing.sample(lists, random))]
    answers = [sample for sample in pool if sample.intents == {"answer"} and sample.awaiting != "message"]
    decisions = [
        Sample(sample.parts, sample.intents, "approval")
        for sample in pool
        if sample.intents <= {"yes", "no", "cancel"} and len(sample.text) < 16
    ]
    asides = [row for row in rows if row.intents == {"other"}]
    errands = [row for row in asides if is_command(row) and len(row.text) < 40]
    titled = [sample for sample in requests if sample.parts[-1].label == "title"]
    messages = [sample for sample in requests if {"person", "body"} <= {part.label for part in sample.parts}]
    made = 0
    while made < JOINED:
        first = random.choice(random.choices((requests, answers, decisions, errands), (14, 4, 2, 1))[0])
        rest = random.choices(requests, k=random.choice((1, 1, 1, 2)))
        if "answer" in first.intents and noise.chance(0.45):
            rest = [random.choice(asides)]
        elif noise.chance(0.2):
            chosen = random.choices(terse, k=random.choice((2, 2, 2, 2, 3, 4)))
            first, *rest = (replace(each.sample(lists, random), awaiting="nothing") for each in chosen)
            rest = [first] * len(rest) if noise.chance(0.1) else rest
        elif noise.chance(0.08):  # a title could run on into these, but for their text
            first, rest = random.choice(titled), [random.choice(messages)]
        if joined := join([noise.add_manners(first) if is_request(first) else first, *rest], noise):
            made += 1
            yield noise.type_out(joined)


def _is_terse(sample: Sample) -> bool:
    return 1 < len(sample.text.split()) <= 3 and is_plain_command(sample)
