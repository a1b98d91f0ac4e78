"""Routes for pairing chats in Telegram."""

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import Page
from api.http.parameters import Name
from api.telegram import pairing
from gofer.schemas import PairedChat

router = guarded_router("account")


@router.post("/telegram/codes")
def issue_pairing_code(gofer: Gofer, user: User) -> pairing.Pairing:
    """Whoever sends the code to the bot can act as the caller. A new code replaces the last."""
    return pairing.new_code(gofer, user)


@router.get("/telegram/chats")
def list_paired_chats(gofer: Gofer, user: User) -> Page[PairedChat]:
    return Page(items=pairing.chats(gofer, user), next=None)


@router.delete("/telegram/chats/{chat_id}", status_code=204)
def unpair_chat(chat_id: Name, gofer: Gofer, user: User) -> None:
    pairing.unpair(gofer, chat_id, user)
