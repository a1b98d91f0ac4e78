"""What the benchmarks of whole turns share."""

import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

VERBS = (
    "buy",
    "order",
    "return",
    "clean",
    "fix",
    "paint",
    "wash",
    "sand",
    "pack",
    "oil",
    "polish",
    "replace",
    "repair",
)
KINDS = (
    "old",
    "new",
    "blue",
    "red",
    "small",
    "large",
    "spare",
    "wooden",
    "green",
    "heavy",
    "black",
    "kitchen",
    "garden",
)
THINGS = (
    "lamp", "chair", "kettle", "ladder", "bike", "rug", "mirror", "shelf", "tent", "desk", "fan", "drill", "sofa",
    "bench", "crate", "basket", "heater", "helmet", "printer", "suitcase", "toaster", "umbrella", "vase", "wheel",
    "blanket", "bucket", "cabinet", "curtain", "hose", "jacket", "mattress", "pan", "radio", "speaker", "stool",
)  # fmt: skip
WORDINGS = ("add {}", "remind me to {} tomorrow at 5", "I need to {} by Friday", "add a task to {}")
GOFER = str(Path(sys.executable).with_name("gofer"))
UNLIMITED = {"max_actions_per_hour": 10**9, "max_requests_per_minute": 10**9}


def titles(seed: int = 0) -> list[str]:
    """Returns 5,915 different task titles."""
    every = [f"{verb} the {kind} {thing}" for verb, kind, thing in product(VERBS, KINDS, THINGS)]
    Random(seed).shuffle(every)
    return every


def requests(seed: int = 0) -> Iterator[str]:
    """Each adds a task, half of them with a date. None comes twice, so that no cache can answer it."""
    return (WORDINGS[number % len(WORDINGS)].format(title) for number, title in enumerate(titles(seed)))


def in_turn(contestants: Mapping[str, Callable[[], object]], rounds: int) -> dict[str, list[float]]:
    """Milliseconds of processor time, on all threads. They alternate, so that a busy machine slows all alike."""
    times: dict[str, list[float]] = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, run in contestants.items():
            began = process_time()
            run()
            times[name].append(1000 * (process_time() - began))
    return times


def medians(times: Mapping[str, list[float]]) -> dict[str, float]:
    return {name: median(values) for name, values in times.items()}


def judged(name: str, value: float, most: float = inf, unit: str = "", *, least: float = -inf) -> bool:
    met, target = least <= value <= most, f"at most {most:g}" if most < inf else f"at least {least:g}"
    print(f"{name:<58}{value:>8.2f}{unit:<3} {target}{unit}  {'ok' if met else 'MISSED'}", flush=True)
    return met
