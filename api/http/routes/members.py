"""Routes for the home's members and their sign-in links. Only the owner may use them."""

from datetime import datetime
from typing import Annotated

import segno
from fastapi import Request
from pydantic import BaseModel, Field

from api.http.access import Gofer, User, guarded_router
from api.http.addresses import for_phone
from api.http.pagination import Page
from api.http.parameters import Body, Key
from gofer import Assistant, Invitation, Member
from gofer.fields import WebAddress

router = guarded_router("household")


class LinkRequest(Body):
    name: str
    page: Annotated[WebAddress, Field(max_length=500)] | None = None
    """The web page's address, as the caller sees it. By default, the one that this request was sent to."""


class Link(BaseModel):
    user: str
    url: str
    """It signs that user in once. It is shown only now."""
    expires_at: datetime
    qr: list[str] | None
    """The link as a QR code: rows of 1 for dark and 0 for light, with no margin. Null if there is an obstacle."""
    obstacle: str | None
    """Why a phone cannot open the link, and what to do about that."""


@router.get("/members")
def list_members(gofer: Gofer, user: User) -> Page[Member]:
    """For the owner only, as are the other routes here."""
    return Page(items=gofer.members(user=user), next=None)


@router.post("/members")
def add_member(asked: LinkRequest, request: Request, gofer: Gofer, user: User, key: Key = None) -> Link:
    """No secret is stored, so a retry with the same key gets a new link, in the place of the first."""
    name = gofer.once(key, ["add_member", asked.name], lambda: gofer.add_member(asked.name, user=user).user, user=user)
    return _link(gofer.invite(name, user=user), asked, request, gofer)


@router.post("/members/links")
def invite_member(asked: LinkRequest, request: Request, gofer: Gofer, user: User) -> Link:
    """A new link for a member, which replaces an unused one."""
    return _link(gofer.invite(asked.name, user=user), asked, request, gofer)


def _link(invitation: Invitation, asked: LinkRequest, request: Request, gofer: Assistant) -> Link:
    reached, _ = request.scope.get("server") or (None, None)
    page = asked.page or str(request.base_url)
    base, obstacle = for_phone(page, gofer.settings.public_url, request.app.state.listening, reached)
    url = invitation.link(base)
    qr = None if obstacle else ["".join(map(str, row)) for row in segno.make_qr(url).matrix]
    return Link(user=invitation.user, url=url, expires_at=invitation.expires_at, qr=qr, obstacle=obstacle)
