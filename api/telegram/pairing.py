"""Pairing codes and paired chats, for the command line and the HTTP API."""

from datetime import datetime

from pydantic import BaseModel

from api.telegram.client import BadTokenError, Bot
from gofer import Assistant, GoferError, SettingsError
from gofer.schemas import PairedChat
from graph.messengers.pairing import Messenger


class Pairing(BaseModel):
    code: str
    """To be sent to the bot in a private chat. It works once, and is shown only now."""
    expires_at: datetime
    bot: str | None
    """The bot's user name, or null if Telegram cannot be reached now."""
    link: str | None
    """Opens the bot's chat, with the code ready to send."""


def new_code(gofer: Assistant, user: str) -> Pairing:
    try:
        bot = Bot(gofer.settings).username()
    except (BadTokenError, SettingsError) as error:
        raise GoferError(str(error)) from None
    except GoferError:
        bot = None
    code, expires_at = _messenger(gofer).issue_code(user)
    link = bot and f"https://t.me/{bot}?start={code}"
    return Pairing(code=code, expires_at=expires_at.astimezone(gofer.now(user=user).tzinfo), bot=bot, link=link)


def chats(gofer: Assistant, user: str) -> list[PairedChat]:
    return _messenger(gofer).chats(user)


def unpair(gofer: Assistant, chat_id: str, user: str) -> None:
    _messenger(gofer).unpair(chat_id, user)


def _messenger(gofer: Assistant) -> Messenger:
    """The bot's messenger. Without a token, it is one that has no chats."""
    return gofer.messenger(Bot(gofer.settings).name if gofer.settings.telegram_token else "telegram")
