"""`python -m training --data DIR` trains the embedded model and replaces the shipped weights."""

import time
from math import inf
from pathlib import Path

import click
import torch
from platformdirs import user_cache_path

from gofer.encoder.model import load_encoder
from gofer.errors import GoferError
from gofer.nlu.embedded.framing import BORDERING, VOCABULARY
from gofer.nlu.embedded.network import WEIGHTS
from training.corpus import build_corpus
from training.evaluate import DATA_OPTION
from training.examples import derive_labels, example_of
from training.fit import Plan, calibrate, fit
from training.framing import bordering_words, framing_words
from training.network import Network
from training.templates import TemplateError

CHECKPOINT = user_cache_path("gofer-training") / "checkpoint.pt"


@click.command()
@DATA_OPTION
@click.option("--samples", default=900_000, show_default=True, type=click.IntRange(0), help="How many to train on.")
@click.option("--rate", default=2e-4, show_default=True, type=click.FloatRange(0), help="The learning rate.")
@click.option("--workers", default=2, show_default=True, type=click.IntRange(1), help="Each takes one core.")
@click.option("--resume", is_flag=True, help="Go on from the last checkpoint, with what is new or not yet learnt.")
@click.option("--output", default=WEIGHTS, type=click.Path(path_type=Path), help="In place of the shipped weights.")
def train(data: Path, samples: int, rate: float, workers: int, resume: bool, output: Path) -> None:
    """Train the embedded model, and replace the shipped weights."""
    began = time.monotonic()

    def say(news: str) -> None:
        click.echo(f"{time.monotonic() - began:4.0f} s  {news}")

    try:
        corpus, encoder = build_corpus(data), load_encoder()
        saved = torch.load(CHECKPOINT) if resume else None
    except (TemplateError, GoferError, OSError) as error:
        raise click.ClickException(str(error)) from error
    labels, table = derive_labels(corpus.training), torch.tensor(encoder.word_table)
    examples = [example_of(sample, labels, encoder) for sample in corpus.training]
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network, names = Network(labels, table), [str(sample) for sample in corpus.training]
    if saved:
        network.resume(saved)
    latest = [saved["losses"].get(name, inf) if saved else inf for name in names]
    say(f"{len(examples)} samples of {len(labels.intents)} intents, {latest.count(inf)} of them new")

    CHECKPOINT.parent.mkdir(parents=True, exist_ok=True)
    for seen, loss in fit(network, examples, latest, table, Plan(samples, rate, workers)):
        say(f"{seen} of {samples} samples: loss {loss:.3f}")
        torch.save(network.checkpoint() | {"losses": dict(zip(names, latest, strict=True))}, CHECKPOINT.with_suffix(""))
        CHECKPOINT.with_suffix("").replace(CHECKPOINT)
    temperature = calibrate(network, [example_of(sample, labels, encoder) for sample in corpus.held_out], table)
    network.export(output, temperature)
    for path, count in ((VOCABULARY, framing_words), (BORDERING, bordering_words)):
        output.with_name(path.name).write_text("\n".join(count(corpus.training)) + "\n", encoding="utf-8")
    say(f"saved {output}, with temperature {temperature:.2f}. Measure it with `python -m training.evaluate`.")


train()
