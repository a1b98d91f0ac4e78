"""`gofer telegram`: pairs chats, lists them and unpairs them."""

import click

from api.cli.startup import open_assistant, say, user_option


@click.group()
def telegram() -> None:
    """Pair a chat in Telegram. `gofer serve` answers it."""


@telegram.command()
@user_option
def pair(user: str) -> None:
    """Print a one-time code, to send to the bot from a private chat."""
    with open_assistant() as (gofer, _):
        from api.telegram import pairing

        user = gofer.user_named(user)
        new = pairing.new_code(gofer, user)
    click.echo(say("telegram_link" if new.link else "telegram_code", **dict(new)))
    click.echo(say("telegram_terms", user=user, until=new.expires_at))


@telegram.command("list")
@user_option
def list_chats(user: str) -> None:
    """List the paired chats."""
    with open_assistant() as (gofer, _):
        from api.telegram import pairing

        user = gofer.user_named(user)
        zone, chats = gofer.now(user=user).tzinfo, pairing.chats(gofer, user)
    for chat in chats:
        click.echo(f"{chat.id}  {chat.paired_at.astimezone(zone):%Y-%m-%d %H:%M}  {chat.name}")
    if not chats:
        click.echo(say("telegram_none"))


@telegram.command()
@click.argument("chat_id", metavar="ID")
@user_option
def unpair(chat_id: str, user: str) -> None:
    """Disconnect a chat. `gofer telegram list` shows the ids."""
    with open_assistant() as (gofer, _):
        from api.telegram import pairing

        pairing.unpair(gofer, chat_id, gofer.user_named(user))
    click.echo(say("telegram_unpaired", id=chat_id))
