"""The training loop, and the calibration of confidence."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from multiprocessing import get_context
from random import Random
from statistics import mean
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from training.examples import IGNORED, Example
from training.network import Logits, Network

BATCH_PIECES = 520
MOST_IN_A_BATCH = 48
HEADS = ("summary", "intents", "consent", "tags", "boundaries")
HEAD_RATE = 4
"""The heads start from nothing, so they learn this much faster than the encoder."""
SMOOTHING = 0.02
WARM_UP = 0.03
LEARNT, REVISED = 0.5, 0.12
"""A sample whose loss is under the first is skipped at times, but is seen with at least the second probability."""
REPORTS = 200
"""Steps between two reports."""

_worker: tuple[Network, Sequence[Example], Tensor, torch.optim.Optimizer]
"""What each worker process keeps between its steps."""


class Plan(NamedTuple):
    samples: int
    rate: float
    workers: int

    def rate_at(self, seen: int) -> float:
        """The learning rate: it warms up, holds, and falls to zero over the second half."""
        return self.rate * min(seen / self.samples / WARM_UP, 1, 2 * (1 - seen / self.samples))


def fit(
    network: Network, examples: Sequence[Example], latest: list[float], table: Tensor, plan: Plan
) -> Iterator[tuple[int, float]]:
    """Trains, and yields now and then how many samples have been seen and their recent loss.

    `latest` holds each example's loss when it was last seen, and is kept up to date. The workers share the weights
    and change them without a lock, which scales better than threads do on batches so small.
    """
    random, seen, recent = Random(plan.samples), 0, []
    with get_context("fork").Pool(plan.workers, _start_worker, (network.share_memory(), examples, table)) as workers:
        while seen < plan.samples:
            due = [place for place, loss in enumerate(latest) if random.random() < max(loss / LEARNT, REVISED)]
            batches = _batches(due, examples, random)
            starts = accumulate(map(len, batches), initial=seen)
            steps = [(one, plan.rate_at(at)) for one, at in zip(batches, starts, strict=False) if at < plan.samples]
            for places, losses in workers.imap_unordered(_step, steps):
                seen += len(places)
                for place, loss in zip(places, losses, strict=True):
                    latest[place] = loss
                recent.append(mean(losses))
                if len(recent) == REPORTS or seen >= plan.samples:
                    yield seen, mean(recent)
                    recent = []


def _start_worker(network: Network, examples: Sequence[Example], table: Tensor) -> None:
    global _worker
    groups: dict[bool, list[Tensor]] = defaultdict(list)
    for name, parameter in network.named_parameters():
        groups[name.startswith(HEADS)].append(parameter)
    settings = [{"params": parameters, "pace": HEAD_RATE if is_head else 1} for is_head, parameters in groups.items()]
    _worker = network, examples, table, torch.optim.AdamW(settings, weight_decay=0.02, betas=(0.9, 0.99), fused=True)


def _step(step: tuple[list[int], float]) -> tuple[list[int], list[float]]:
    """Learns from the examples at these places, at this rate, and returns their losses."""
    (network, examples, table, optimiser), (places, rate) = _worker, step
    for group in optimiser.param_groups:
        group["lr"] = group["pace"] * rate
    batch = _stack([examples[place] for place in places])
    logits = network(table[batch.pieces], batch.marks, batch.context)
    losses = _losses(logits, batch)
    optimiser.zero_grad()
    ((losses - SMOOTHING * logits.intents.log_softmax(dim=1).mean(dim=1)).sum() / MOST_IN_A_BATCH).backward()
    torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
    optimiser.step()
    return places, losses.tolist()


@torch.no_grad()
def calibrate(network: Network, examples: Sequence[Example], table: Tensor) -> float:
    """The temperature that fits unseen samples best."""
    places = _batches(list(range(len(examples))), examples, Random(0))
    batches = [_stack([examples[place] for place in some]) for some in places]
    logits = torch.cat([network(table[batch.pieces], batch.marks, batch.context).intents for batch in batches])
    acceptable, candidates = torch.cat([batch.intents for batch in batches]), torch.arange(0.5, 2.5, 0.05)
    return float(min(candidates, key=lambda candidate: _log_loss(logits / candidate, acceptable).mean()))


def _batches(places: list[int], examples: Sequence[Example], random: Random) -> list[list[int]]:
    """Shuffled batches of indexes, each of examples with one length."""
    by_length = defaultdict(list)
    for place in random.sample(places, len(places)):
        by_length[len(examples[place].pieces)].append(place)
    sizes = {length: min(MOST_IN_A_BATCH, max(8, BATCH_PIECES // length)) for length in by_length}
    batches = [same[at : at + sizes[n]] for n, same in by_length.items() for at in range(0, len(same), sizes[n])]
    return random.sample(batches, len(batches))


def _stack(examples: Sequence[Example]) -> Example:
    """An Example whose fields are tensors with a row for each."""
    return Example(*(torch.tensor(column) for column in zip(*examples, strict=True)))


def _losses(logits: Logits, batch: Example) -> Tensor:
    """The loss of each sample."""

    def by_word(scores: Tensor, wanted: Tensor) -> Tensor:
        losses = functional.cross_entropy(scores.flatten(0, 1), wanted.flatten(), reduction="none")
        return losses.view_as(wanted).sum(dim=1)

    several = ~batch.intents.any(dim=1, keepdim=True)
    intents = _log_loss(logits.intents, batch.intents | several)
    consent = functional.binary_cross_entropy_with_logits(
        logits.consent, (batch.consent == 1).float(), weight=(batch.consent != IGNORED).float(), reduction="none"
    )
    return intents + consent + 0.5 * by_word(logits.tags, batch.tags) + by_word(logits.boundaries, batch.boundaries)


def _log_loss(logits: Tensor, acceptable: Tensor) -> Tensor:
    """The negative log of the probability given to all the acceptable intents together."""
    return -logits.log_softmax(dim=1).masked_fill(~acceptable, -torch.inf).logsumexp(dim=1)
