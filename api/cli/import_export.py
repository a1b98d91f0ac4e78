"""`gofer import` and `gofer export` for one user's data, and `gofer backup` and `gofer restore` for the whole home."""

import codecs
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from api.cli.startup import open_assistant, say
from gofer.errors import GoferError

if TYPE_CHECKING:
    from gofer.schemas import ExportFormat, ImportFormat, ImportRemark, ImportReport


FORMATS = (
    "gofer",
    "ics",
    "vcard",
    "todotxt",
    "todoist",
    "taskwarrior",
    "csv",
    "ticktick",
    "googletasks",
    "events",
    "contacts",
)
MOST_SHOWN = 20

BY_SUFFIX: dict[str, "ExportFormat"] = {".json": "json", ".ics": "ics", ".csv": "csv"}


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
@click.option("--format", type=click.Choice(FORMATS), help="Read it as this.  [default: by its content]")
@click.option("--user", metavar="NAME", default="me", show_default=True, help="Import for this user.")
@click.option("--json", "as_json", is_flag=True, help="Print the whole report as JSON.")
def import_command(file: Path, dry_run: bool, format: "ImportFormat | None", user: str, as_json: bool) -> None:
    """Bring in tasks, events or contacts from a file.

    It reads iCalendar, vCard, todo.txt, the exports of Todoist, TickTick, Taskwarrior and Google Tasks, a CSV of
    tasks, events or contacts, and Gofer's own export. Nothing is sent to anyone. A newer export updates what has
    changed, and `gofer say undo` takes an import back.
    """
    with open_assistant() as (gofer, _), _bar() as progress:
        report = gofer.import_file(file, user=gofer.user_named(user), dry_run=dry_run, format=format, progress=progress)
    click.echo(report.model_dump_json() if as_json else "\n".join(_lines(report)))
    if report.skipped and not (report.added or report.present or report.updated):
        raise click.exceptions.Exit(1)


@contextmanager
def _bar() -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = "{task.description}", BarColumn(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(say("import_reading"), total=None)

        def show(done: int, total: int) -> None:
            stage = say("import_reading" if done < total else "import_storing")
            bar.update(task, completed=done, total=total, description=stage)

        yield show


def _lines(report: "ImportReport") -> Iterator[str]:
    yield report.summary
    yield from report.notes
    yield from _remarks("import_examples", report.examples if report.dry_run else [])
    yield from _remarks("import_changes", report.changes)
    yield from _remarks("import_kept", report.kept)
    yield from _remarks("import_skipped", report.skipped)
    yield from _remarks("import_repaired", report.repaired)


def _remarks(heading: str, remarks: "list[ImportRemark]") -> Iterator[str]:
    if remarks:
        yield say(heading)
    for remark in remarks[:MOST_SHOWN]:
        where = ", ".join(filter(None, [remark.place, remark.title and f"'{remark.title}'"]))
        yield f"  {where}: {remark.reason}" if where else f"  {remark.reason}"
    if len(remarks) > MOST_SHOWN:
        yield say("import_more", count=len(remarks) - MOST_SHOWN)


@click.command("export")
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write a file only you can read.")
@click.option("--format", type=click.Choice([*BY_SUFFIX.values()]), help="[default: by FILE's extension, or json]")
@click.option("--user", metavar="NAME", default="me", show_default=True, help="Export this user's data.")
def export_command(output: Path | None, format: "ExportFormat | None", user: str) -> None:
    """Write out your data.

    JSON holds everything, and `gofer import` restores it. ICS holds events and tasks, and CSV holds tasks.
    """
    format = format or BY_SUFFIX.get(output.suffix.lower() if output else "", "json")
    with open_assistant() as (gofer, _):
        # As bytes, since the file is UTF-8 with its own line ends whatever the terminal is.
        pieces = (piece.encode() for piece in gofer.export(format, user=gofer.user_named(user)))
    if output is None or str(output) == "-":
        for piece in pieces:
            click.echo(piece, nl=False)
        return
    try:
        _write(output, chain([codecs.BOM_UTF8] if format == "csv" else [], pieces))  # by which Excel knows UTF-8
    except OSError as error:
        raise GoferError(say("export_failed", path=output, cause=error.strerror)) from None
    click.echo(say("export_written", path=output), err=True)


def _write(path: Path, pieces: Iterable[bytes]) -> None:
    """Writes atomically, so that a failure leaves an earlier export intact."""
    if path.exists() and not path.is_file():  # a pipe or a device must not be replaced
        with path.open("wb") as stream:
            stream.writelines(pieces)
        return
    path = path.resolve()
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".gofer-export-")  # with mode 600
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        Path(name).replace(path)
    finally:
        Path(name).unlink(missing_ok=True)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE if it exists.")
def backup(file: Path, force: bool) -> None:
    """Copy the whole home to one file, even while serving.

    FILE holds every user's data and the secrets in config.toml, and only you can read it.
    """
    from gofer.backup.create import back_up
    from gofer.settings import load_settings

    back_up(load_settings(), file, datetime.now(UTC), overwrite=force)
    click.echo(say("export_written", path=file), err=True)


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
def restore(file: Path) -> None:
    """Put a backup into an empty home.

    Restore only a backup of your own: its settings can start programs. What was waiting for approval is asked again.
    """
    from gofer.backup.restore import restore as restore_backup
    from gofer.settings import load_settings

    settings = load_settings()
    made_at, reissued = restore_backup(settings, file, datetime.now(UTC))
    click.echo(say("restored", home=settings.home, when=made_at.astimezone(settings.zone)), err=True)
    if reissued:
        click.echo(say("restored_approvals", count=reissued), err=True)
