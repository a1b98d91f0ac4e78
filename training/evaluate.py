"""`python -m training.evaluate --data DIR` measures the shipped weights on the public development sets."""

import re
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import mean, median

import click

from gofer.encoder.model import load_encoder
from gofer.nlu.embedded import Embedded
from gofer.nlu.parse import ACTS, Clause
from training.phrasings import ROOT
from training.public import Row, read_rows

SURE, SURE_OF_CONSENT = 0.7, 0.9
BANDS = (0, 0.5, 0.7, 0.9, 0.99)
CASUAL = ROOT / "benchmarks" / "casual_requests.jsonl"
READS = {
    "list_tasks", "search_tasks", "agenda", "calendar.list_events", "calendar.check_availability", "query_context",
    "memory.recall", "explain", "search_web", "telephony.search_candidates",
}  # fmt: skip
ALIKE = (
    READS,
    {"update_task", "calendar.update_event"},
    {"delete_task", "calendar.delete_event"},
)
"""Intents whose confidences are added, since doubt between them is no reason to ask."""
HARMLESS = {*READS, *ACTS, None}

DATA_OPTION = click.option(
    "--data",
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="The folder that holds utterances/, confirmations/ and calendar/.",
)


class Tally:
    """Shares of cases, by name."""

    def __init__(self, verbose: bool) -> None:
        self._verbose = verbose
        self._marks: dict[str, list[bool]] = defaultdict(list)

    def count(self, name: str, mark: bool, case: str, *, wanted: bool = True) -> None:
        self._marks[name].append(mark)
        if self._verbose and mark != wanted:
            click.echo(f"  {name}: {case}".replace("\n", " ⏎ "))

    def show(self) -> None:
        for name, marks in sorted(self._marks.items()):
            click.echo(f"{name}: {mean(marks):.3f} of {len(marks)}")


def confidence_of(clause: Clause) -> float:
    top = clause.guesses[0].intent
    alike = next((group for group in ALIKE if top in group), {top})
    return sum(guess.confidence for guess in clause.guesses if guess.intent in alike)


def acted_on(clause: Clause) -> str | None:
    return clause.guesses[0].intent if confidence_of(clause) >= SURE else None


def describe(clauses: Sequence[Clause]) -> str:
    def one(clause: Clause) -> str:
        guesses = [f"{guess.intent} {guess.confidence:.2f}" for guess in clause.guesses if guess.confidence > 0.1]
        spans = [f"{{{span.role}{f'={span.value}' if span.value else ''}: {span.text}}}" for span in clause.spans]
        return " ".join(guesses + spans)

    return " + ".join(map(one, clauses))


def report(model: Embedded, data: Path, verbose: bool) -> None:
    tally, seconds = Tally(verbose), []
    for row in read_rows(data / "utterances" / "dev.jsonl"):
        began = time.perf_counter()
        clauses = model.read(row["text"]).clauses
        seconds.append(time.perf_counter() - began)
        intents, case = [acted_on(clause) for clause in clauses], f"{row['text']} -> {describe(clauses)}"
        if row["expect"]:
            tally.count("right tool", intents[0] in row["expect"], f"{case}, not {row['expect'][0]}")
        else:
            tally.count("out of scope, and starts a change", not set(intents) <= HARMLESS, case, wanted=False)
        if "title" in row:
            titles = [_plain(span.text) for clause in clauses for span in clause.spans if span.role == "title"]
            tally.count("exact title", titles == [_plain(row["title"])], f"{case}, not {row['title']}")
    for row in read_rows(data / "confirmations" / "dev.jsonl"):
        consent = model.consent(row["text"])
        name = "consent recognised" if row["consent"] else "refusal taken for consent"
        tally.count(name, consent >= SURE_OF_CONSENT, f"{row['text']} -> {consent:.2f}", wanted=row["consent"])
    tally.show()
    click.echo(f"median time to read: {median(seconds) * 1000:.1f} ms")


def report_calibration(model: Embedded, rows: Sequence[Row]) -> None:
    """How often the likeliest reading is right, by its confidence."""
    bands: dict[float, list[tuple[float, bool]]] = defaultdict(list)
    for row in rows:
        clause = model.read(row["text"]).clauses[0]
        confidence, right = confidence_of(clause), clause.guesses[0].intent in (row["expect"] or HARMLESS)
        bands[max(low for low in BANDS if low <= confidence)].append((confidence, right))
    for low, marks in sorted(bands.items()):
        stated, right_share = (mean(column) for column in zip(*marks, strict=True))
        click.echo(f"confidence from {low}: stated {stated:.3f}, right {right_share:.3f} of {len(marks)}")


def _plain(text: str) -> str:
    return "".join(word for word in re.findall(r"[a-z0-9]+", text.lower()) if word not in ("a", "an", "the", "my"))


@click.command()
@DATA_OPTION
@click.option("-v", "verbose", is_flag=True, help="Print each miss.")
def evaluate(data: Path, verbose: bool) -> None:
    """Measure the shipped weights on the development sets."""
    model = Embedded(load_encoder())
    report(model, data, verbose)
    report_calibration(model, read_rows(data / "utterances" / "dev.jsonl") + read_rows(CASUAL))


if __name__ == "__main__":
    evaluate()
