"""The cost of a turn that runs one tool, beside the peer's and a bare graph's. Exits 1 if a target is missed."""

import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from peer import Bare, Peer
from timing import UNLIMITED, in_turn, judged, medians, requests

from gofer import Assistant

WINDOW = 11
"""Turns measured, around the one that is reported."""
REPEATS = 5


class Gofer:
    def __init__(self, folder: Path, stack: ExitStack, seed: int) -> None:
        self.folder, self.turns, self._requests = folder, 0, requests(seed)
        self.assistant = stack.enter_context(Assistant(folder, timezone="UTC", **UNLIMITED))

    def say(self) -> None:
        self.assistant.chat(next(self._requests), "bench")
        self.turns += 1

    def approaching(self, turn: int) -> Callable[[], None]:
        while self.turns < turn - WINDOW // 2 - 1:
            self.say()
        return self.say


def stored(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def main(root: str, stack: ExitStack) -> bool:
    def folder() -> Path:
        return Path(mkdtemp(dir=root))

    def peer_approaching(turn: int, home: Path) -> tuple[Peer, Callable[[], None]]:
        said = requests()
        peer = Peer(home, [next(said) for _ in range(turn - WINDOW // 2 - 1)])
        return peer, lambda: peer.say(next(said))

    long, middling, bare = Gofer(folder(), stack, 0), Gofer(folder(), stack, 1), Bare(folder())
    late, peer_late = peer_approaching(500, peer_home := folder())
    before, calls = stored(peer_home), late.model.asked
    at_500 = in_turn({"Gofer at turn 500": middling.approaching(500), "the peer at turn 500": peer_late}, WINDOW)
    peer_bytes, peer_calls = (stored(peer_home) - before) / WINDOW, (late.model.asked - calls) / WINDOW

    times = defaultdict(list[float], at_500)
    for repeat in range(REPEATS):
        contestants = {
            "Gofer at turn 10": Gofer(folder(), stack, 2 + repeat).approaching(10),
            "the peer at turn 10": peer_approaching(10, folder())[1],
            "a bare graph": lambda: bare.say("hello"),
            "Gofer at turn 5,000": long.approaching(5000),
        }
        for name, values in in_turn(contestants, WINDOW).items():
            times[name] += values
    models = {entry.model_used for entry in long.assistant.audit()}
    added = len(long.assistant.tasks())
    stack.close()  # which folds the write-ahead logs into the databases

    cost = medians(times)
    for name in sorted(cost):
        print(f"{name:<58}{cost[name]:>8.1f} ms")
    print(f"the peer at turn 500 stores {peer_bytes / 1e6:.1f} MB, and calls its model {peer_calls:g} times")
    print(f"Gofer at turn 10 costs {cost['Gofer at turn 10'] / cost['a bare graph']:.1f} times the bare graph")
    return all(
        [
            judged("turn 10, against the peer", cost["Gofer at turn 10"] / cost["the peer at turn 10"], 1.1),
            judged("turn 500, against the peer", cost["Gofer at turn 500"] / cost["the peer at turn 500"], 0.15),
            judged("turn 5,000, against turn 10", cost["Gofer at turn 5,000"] / cost["Gofer at turn 10"], 1.3),
            judged("stored for each turn", stored(long.folder) / long.turns / 1000, 10, " KB"),
            judged("turns that added no task", 100 * (1 - added / long.turns), 1, " %"),
            judged("language models called", len(models - {"embedded"}), 0),
        ]
    )


if __name__ == "__main__":
    with TemporaryDirectory() as root, ExitStack() as stack:
        sys.exit(not main(root, stack))
