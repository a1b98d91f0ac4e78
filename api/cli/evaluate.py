"""`gofer eval`: scores the models on labelled requests or on conversations."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeVar

import click

from gofer.catalogue import Catalogue
from gofer.errors import GoferError, UnavailableError

if TYPE_CHECKING:
    from gofer.services import Services
    from gofer.settings import Settings
    from graph.evaluation.conversations import Result
    from graph.evaluation.requests import Outcome

T = TypeVar("T")
R = TypeVar("R")

say = Catalogue(__file__)
ONLY: dict[str, dict[str, object]] = {"embedded": {"model": None}, "llm": {"always_use_model": True}}


@click.command("eval", short_help="Score the models on conversations or requests.")
@click.argument("file", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--only", type=click.Choice(list(ONLY)), help="Score one model, not both as they are in use.")
@click.option("-j", "--jobs", type=click.IntRange(1, 64), default=1, help="Keep this many requests in flight at once.")
@click.option("-v", "--verbose", is_flag=True, help="List each miss.")
def evaluate(file: Path | None, only: str | None, jobs: int, verbose: bool) -> None:
    """Score the models on the conversations or the requests in FILE, or on the set that comes with Gofer.

    A .yaml file holds conversations, with their data and expected outcomes. They are played in a scratch home, and
    nothing is sent but to the LLM. See docs/llm.md.

    In any other file each line is JSON: {"text": "remind me to stretch", "expect": ["add_task"]}. Any of the expected
    tools is right, and [] means that nothing may be changed. No tool is run.
    """
    from api.cli.logs import start_log
    from gofer.settings import load_settings

    settings = load_settings()
    start_log(settings)
    if only == "llm" and not settings.model:
        raise GoferError(say("eval_no_llm"))
    settings = settings.model_copy(update=ONLY[only] if only else {})
    if file and file.suffix.lower() not in (".yaml", ".yml"):
        failed = _score_requests(file, settings, jobs, verbose)
    else:
        failed = _score_conversations(file, settings, jobs, verbose)
    if failed:
        raise GoferError(failed)


def _score_requests(file: Path, settings: "Settings", jobs: int, verbose: bool) -> str:
    """Returns what went unscored, if anything did."""
    from gofer.fields import printable
    from graph.evaluation.requests import judge, load_cases

    with _scratch_services(settings) as services:
        cases = load_cases(file, services.handlers)
        if notice := services.models.trouble:
            click.echo(notice, err=True)
        outcomes, failed = _score_all(lambda case: judge(case, services), cases, jobs)
    for outcome in outcomes:
        if verbose and outcome.verdict not in ("right", "harmless"):
            started, wanted = (" ".join(names or "-") for names in (outcome.started, outcome.case.expect))
            miss = say("eval_miss", verdict=outcome.verdict, text=outcome.case.text, started=started, wanted=wanted)
            click.echo(printable(miss))
    if outcomes:
        click.echo("\n".join(_request_summary(outcomes)))
    return say("eval_unread", count=len(failed), cause=failed[0]) if failed else ""


def _score_conversations(file: Path | None, settings: "Settings", jobs: int, verbose: bool) -> str:
    from api.cli.screen import DownloadBar
    from gofer.fields import printable
    from graph.evaluation.conversations import SHIPPED, load_script, open_player

    script, download = load_script(file or SHIPPED), DownloadBar()
    with open_player(script, settings, download.show) as player:
        with download:
            player.services.models.embedded()
        if notice := player.services.models.trouble:
            click.echo(notice, err=True)
        results, failed = _score_all(player.play, script.conversations, jobs)
    for result in results:
        if verbose and result.faults:
            facts = {"faults": "; ".join(result.faults), "replies": result.replies, "calls": result.usage.calls}
            click.echo(printable(say("eval_fault", name=result.conversation.name, **facts)))
    if results:
        click.echo("\n".join(_conversation_summary(results)))
    return say("eval_unplayed", count=len(failed), cause=failed[0]) if failed else ""


def _score_all(score: Callable[[T], R], items: Sequence[T], jobs: int) -> tuple[list[R], list[UnavailableError]]:
    """The results in order, and the errors of the items on which the LLM failed."""
    results, failed, pool = [], [], ThreadPoolExecutor(jobs)
    try:
        for future in [pool.submit(score, item) for item in items]:
            try:
                results.append(future.result())
            except UnavailableError as error:
                failed.append(error)
    finally:
        pool.shutdown(cancel_futures=True)
    return results, failed


def _conversation_summary(results: Sequence["Result"]) -> Iterator[str]:
    right = sum(not result.faults for result in results)
    yield say("eval_right", share=right / len(results), count=right, total=len(results))
    for kind, total in Counter(result.conversation.kind for result in results if result.conversation.kind).items():
        count = sum(not result.faults for result in results if result.conversation.kind == kind)
        yield say("eval_kind", kind=kind, count=count, total=total)
    messages = sum(len(result.conversation.steps) for result in results)
    yield say("eval_calls", mean=sum(result.usage.calls for result in results) / messages)
    yield say("eval_tokens", tokens=sum(result.usage.tokens for result in results))


@contextmanager
def _scratch_services(settings: "Settings") -> Iterator["Services"]:
    """The user's settings, tools and flows, over an empty store, so that none of their data is read or sent."""
    from api.cli.screen import DownloadBar
    from gofer.flows.loader import Library
    from gofer.nlu.slots import FLOW_PARSER
    from gofer.services import open_services
    from tools.registry import load_tools

    download = DownloadBar()
    with TemporaryDirectory() as home, closing(load_tools(settings)) as tools:
        scratch = settings.model_copy(update={"home": Path(home), "database_url": None})
        services = open_services(scratch, tools, progress=download.show)
        with closing(services.database), closing(services.models):
            with download:
                services.models.embedded()
            flows = Library(settings.home / "flows", tools, FLOW_PARSER)
            flows.refresh()
            yield replace(services, flows=flows)


def _request_summary(outcomes: Sequence["Outcome"]) -> Iterator[str]:
    counts = Counter(outcome.verdict for outcome in outcomes)
    requests = sum(bool(outcome.case.expect) for outcome in outcomes)
    for verdict in ("right", "unsure", "wrong") if requests else ():
        count = counts[verdict]
        yield say("eval_requests", verdict=verdict, share=count / requests, count=count, total=requests)
    if others := len(outcomes) - requests:
        yield say("eval_harm", share=counts["harm"] / others, count=counts["harm"], total=others)
    times = [1000 * outcome.seconds for outcome in outcomes]
    yield say("eval_time", median=median(times), longest=max(times))
    yield say("eval_tokens", tokens=sum(outcome.tokens for outcome in outcomes))
