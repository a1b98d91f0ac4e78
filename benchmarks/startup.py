"""How long the command line takes from a cold process, and with a server running. Exits 1 if a target is missed."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from timing import GOFER, judged, requests

RUNS = 7


def seconds(*command: str, **variables: str) -> float:
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=os.environ | variables)
    return perf_counter() - began


@contextmanager
def served_home() -> Iterator[str]:
    with TemporaryDirectory() as home:
        environment = os.environ | {"GOFER_HOME": home}
        with subprocess.Popen([GOFER, "serve", "--port", "0"], env=environment, stderr=subprocess.PIPE) as server:
            try:
                server.stderr.readline()
                yield home
            finally:
                server.terminate()


def main() -> bool:
    said = requests()
    seconds(GOFER, "say", next(said))  # makes the home, and fetches the encoder
    with served_home() as served:
        runs = [
            (
                seconds(sys.executable, "-c", "import langgraph.graph"),
                seconds(GOFER, "--help"),
                seconds(GOFER, "say", message),
                seconds(GOFER, "say", message, GOFER_HOME=served),
            )
            for message in islice(said, RUNS)
        ]
    floor, helping, cold, warm = map(median, zip(*runs, strict=True))
    print(f"importing LangGraph alone takes {floor:.2f} s, and `gofer say` {cold / floor:.1f} times that")
    print(f"while `gofer serve` runs on its home, `gofer say` takes {warm:.2f} s")
    return all(
        [
            judged("gofer --help", helping, 0.3, " s"),
            judged("gofer say", cold, 2.5, " s"),
            judged("gofer say with a server, against a cold one", warm / cold, 0.25),
        ]
    )


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["GOFER_HOME"]:
        sys.exit(not main())
