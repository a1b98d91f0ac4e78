"""Routes for the caller's identity, tokens and data export."""

from datetime import datetime
from typing import Literal

from fastapi import Request, Response
from pydantic import BaseModel

from api.http.access import Bearer, Gofer, User, guarded_router, say
from api.http.pagination import USUAL_LIMIT, Limit, Page, PlaceCursor, place, sorted_page
from api.http.parameters import Body, Key, Name
from api.http.streaming import documented, download
from gofer import NotFoundError, Token

router = guarded_router("account")

MEDIA_TYPES = {"json": "application/json", "ics": "text/calendar", "csv": "text/csv"}


class Me(BaseModel):
    user: str
    name: str | None
    owner: bool
    timezone: str
    now: datetime
    token: Token
    """The one that this request came with."""


class NewToken(Body):
    name: str = "unnamed"
    sign_in: bool = False
    """Ties the new token to the one that this request came with: revoking that one revokes both."""


class IssuedToken(Token):
    token: str
    """The secret, which is shown only now."""


@router.get("/me")
def get_me(gofer: Gofer, token: Bearer) -> Me:
    settings, now = gofer.settings, gofer.now(user=token.user)
    name = settings.user_name if (owner := token.user == settings.owner) else None
    return Me(user=token.user, name=name, owner=owner, timezone=str(now.tzinfo), now=now, token=token)


@router.get("/export", responses=documented(*MEDIA_TYPES.values()), response_class=Response)
def export(gofer: Gofer, user: User, format: Literal["json", "ics", "csv"] = "json") -> Response:
    """What `gofer export` writes."""
    return download(gofer.export(format, user=user), f"gofer.{format}", MEDIA_TYPES[format])


@router.get("/tokens")
def list_tokens(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: PlaceCursor = None) -> Page[Token]:
    return sorted_page(gofer.tokens(user=user), limit, cursor, lambda token: place(token.created_at, token.id))


@router.post("/tokens")
def issue_token(new: NewToken, request: Request, gofer: Gofer, bearer: Bearer, key: Key = None) -> IssuedToken:
    """No secret is stored, so a retry with the same key gets a new one, in the place of the first.

    A sign-in link is used up by this.
    """
    if new.sign_in or bearer.link:
        secret = gofer.sign_in(request.state.secret, name=new.name, key=key)
    else:
        secret = gofer.issue_token(user=bearer.user, name=new.name, key=key)
    if not (token := gofer.token(secret)):
        raise NotFoundError(say("unknown_token"))
    return IssuedToken(**dict(token), token=secret)


@router.delete("/tokens/{token_id}", status_code=204)
def revoke_token(token_id: Name, gofer: Gofer, user: User) -> None:
    """Also revokes the tokens that were signed in with it."""
    gofer.revoke_token(token_id, user=user)
