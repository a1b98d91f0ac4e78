"""`gofer`: the chat, and the group that holds the other commands."""

import io
import sys
from typing import Any

import click
from click.core import ParameterSource

from api.cli import startup
from api.cli.accounts import connect, disconnect, list_accounts
from api.cli.checks import doctor, flows
from api.cli.evaluate import evaluate
from api.cli.import_export import backup, export_command, import_command, restore
from api.cli.messages import inbox, say_command, tick
from api.cli.serve import mcp_command, serve, token
from api.cli.startup import choose_thread, conversation_options
from api.cli.telegram import telegram

COMMANDS = (
    say_command, inbox, mcp_command, serve, tick, token, connect, list_accounts, disconnect, telegram,
    import_command, export_command, backup, restore, flows, evaluate, doctor,
)  # fmt: skip


class Gofer(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        for stream in (sys.stdin, sys.stdout):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        with startup.reported():
            return super().invoke(ctx)
        raise click.exceptions.Exit(1)


@click.group(
    "gofer",
    cls=Gofer,
    commands=COMMANDS,
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
)
@conversation_options
@click.version_option(package_name="gofer")
@click.pass_context
def main(context: click.Context, new: bool, thread: str | None, user: str) -> None:
    """Gofer, a personal assistant that asks before it acts.

    With no command, it opens a chat that carries on where you left off. Your data is in ~/.gofer, or in GOFER_HOME.
    """
    if command := context.invoked_subcommand:
        for name in context.params:
            if context.get_parameter_source(name) is ParameterSource.COMMANDLINE:
                raise click.UsageError(startup.say("misplaced_option", option=f"--{name}", command=command))
        return

    from api.cli.chat import Chat

    with startup.open_assistant() as (gofer, download):
        user = gofer.user_named(user)
        chat = Chat(gofer, user, choose_thread(gofer, new, thread, user))
        with download:
            gofer.warm_up()
        chat.run()
