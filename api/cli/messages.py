"""`gofer say`, `gofer inbox` and `gofer tick`: send a message, decide approvals, and print notices."""

import re
import shlex
import sys
from itertools import takewhile
from typing import TYPE_CHECKING, Literal

import click

from api.cli.startup import check_thread_options, conversation_options, open_assistant, say, user_option
from gofer.errors import GoferError, NotFoundError

if TYPE_CHECKING:
    from api.cli.screen import Screen
    from gofer import Approval


SHOWN_ID, SHORTEST_ID = 8, 4


class TextCommand(click.Command):
    """Text may begin with a dash ("-5 degrees"), but what is shaped like a long option must be one."""

    ignore_unknown_options = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = [name for parameter in self.get_params(ctx) for name in parameter.opts]
        for word in takewhile(lambda word: word != "--", args):
            if (option := re.fullmatch(r"(--[a-z][a-z-]*)(=\S*)?", word)) and option[1] not in known:
                raise click.NoSuchOption(option[1], possibilities=known, ctx=ctx)
        return super().parse_args(ctx, args)


@click.command("say", cls=TextCommand)
@click.argument("text", nargs=-1, required=True)
@conversation_options
@click.option("--json", "as_json", is_flag=True, help="Print the whole turn as JSON.")
@click.option("--explain", is_flag=True, help="Show on stderr what each stage of understanding made of the message.")
def say_command(text: tuple[str, ...], new: bool, thread: str | None, user: str, as_json: bool, explain: bool) -> None:
    """Say one thing and print the reply.

    It continues the last thread, so `gofer say yes` answers the question before it. With - as TEXT, the message is
    read from standard input.
    """
    from api.cli.relay import Utterance, relayed

    check_thread_options(new, thread)
    message = sys.stdin.read().strip() if text == ("-",) else " ".join(text)
    utterance = Utterance(message, new, thread, user, as_json, explain)
    if (reply := relayed(utterance)) is None:
        with open_assistant() as (gofer, download), download:
            reply = utterance.answer(gofer, utterance.receive)
    click.echo(reply)


@click.command()
@click.argument("decision", type=click.Choice(["approve", "reject"]), required=False, metavar="[approve|reject]")
@click.argument("approval_id", metavar="[ID]", required=False)
@user_option
@click.option("--json", "as_json", is_flag=True, help="Print each approval, or the turn, as a line of JSON.")
def inbox(decision: Literal["approve", "reject"] | None, approval_id: str | None, user: str, as_json: bool) -> None:
    """Show what waits for your approval, or decide one.

    It holds the requests of every thread, rule and MCP client. The first four or more characters of an ID will do.
    """
    if decision and not approval_id:
        raise click.UsageError(say("inbox_which", decision=decision))

    from api.cli.screen import Screen

    with open_assistant() as (gofer, download), download:
        user = gofer.user_named(user)
        screen, pending = Screen(gofer.now(user=user).tzinfo), gofer.approvals(user=user)
        turn = gofer.decide(_expand_id(approval_id, pending), decision, user=user) if decision and approval_id else None

    if as_json:
        for record in [turn] if turn else pending:
            click.echo(record.model_dump_json())
    elif turn:
        _show(screen, turn.response, turn.approval, user)
    elif not pending:
        click.echo(say("inbox_empty"))
    else:
        for approval in pending:
            _show(screen, approval.summary, approval, user)
    if turn and decision == "approve" and {action.status for action in turn.actions} != {"completed"}:
        raise click.exceptions.Exit(1)


def _expand_id(given: str, pending: "list[Approval]") -> str:
    """Expands an id's prefix. A full id passes unchanged, so that deciding it twice is reported as such."""
    found = [approval.id for approval in pending if len(given) >= SHORTEST_ID and approval.id.startswith(given)]
    if len(found) > 1:
        raise GoferError(say("inbox_several", given=given, ids=", ".join(found)))
    if not found and len(given) <= SHOWN_ID:
        raise NotFoundError(say("inbox_none", given=given))
    return found[0] if found else given


def _show(screen: "Screen", text: str, approval: "Approval | None", user: str) -> None:
    if approval:
        command = shlex.join(["gofer", "inbox", *(["--user", user] if user != "me" else [])])
        text += "\n" + say("inbox_decide", thread=approval.thread, command=command, id=approval.id[:SHOWN_ID])
    screen.reply(text, approval)


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print each notice as a line of JSON.")
def tick(as_json: bool) -> None:
    """Run everyone's rules once, and print the new notices.

    For cron, where neither the chat nor `gofer serve` stays open. It prints nothing if nothing is due.
    """
    with open_assistant() as (gofer, _):
        for notice in gofer.tick():
            whose = "" if notice.user == gofer.settings.owner else f"[{notice.user}] "
            click.echo(notice.model_dump_json() if as_json else whose + notice.text)
