"""`gofer doctor` and `gofer flows`: check the set-up and the flow files."""

import json
from contextlib import closing
from pathlib import Path

import click

from gofer.catalogue import Catalogue

COLOURS = {"ok": "green", "off": "yellow", "broken": "red"}

say = Catalogue(__file__)


@click.command()
@click.option("--try", "try_out", is_flag=True, help="Also log in to each connection, and try the LLM.")
def doctor(try_out: bool) -> None:
    """Show what is set up and what is missing. Without --try, nothing is sent to anyone."""
    from api.cli.diagnostics import examine
    from gofer.fields import printable
    from gofer.settings import load_settings

    findings = examine(load_settings(), try_out=try_out)
    width = max(len(finding.subject) for finding in findings)
    for state, subject, text, _ in findings:
        click.echo(click.style(f"{state:8}", fg=COLOURS[state]) + printable(f"{subject:{width}}  {text}"))
    if any(finding.state == "broken" for finding in findings):
        raise SystemExit(1)


@click.group()
def flows() -> None:
    """Check the flows that you have written."""


@flows.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
def check(paths: tuple[Path, ...]) -> None:
    """Name the file, line and fix of each mistake in PATHS, or in the home's flows folder."""
    from gofer.flows.loader import flow_files, load
    from gofer.nlu.slots import FLOW_PARSER
    from gofer.settings import load_settings
    from tools.registry import Registry

    settings = load_settings()
    places = paths or (settings.home / "flows",)
    files = [file for place in places for file in ([place] if place.is_file() else flow_files(place))]
    with closing(Registry(settings)) as tools:
        loaded, problems = load(files, tools, FLOW_PARSER)
    for problem in problems:
        click.echo(problem)
    click.echo(
        say("flows_ready", count=len(loaded), names=", ".join(loaded)) if loaded else say("no_flows", place=places[0])
    )
    if any(problem.fatal for problem in problems):
        raise SystemExit(1)


@flows.command()
def schema() -> None:
    """Print the JSON Schema of a flow file, for editors."""
    from gofer.flows.schema import FlowFile

    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    click.echo(json.dumps(dialect | FlowFile.model_json_schema(), indent=2))
