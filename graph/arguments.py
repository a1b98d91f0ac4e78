"""Validates the ids and texts that a caller gives to the Assistant."""

from datetime import date
from typing import Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from gofer.catalogue import Catalogue
from gofer.errors import GoferError, NotFoundError
from gofer.fields import Text, cause

say = Catalogue(__file__)

T = TypeVar("T")
_TEXT: TypeAdapter[str] = TypeAdapter(Text)


def checked(kind: str, name: object) -> str:
    """Returns an id or a name, or raises GoferError if it is malformed."""
    if not (isinstance(name, str) and name.isprintable() and 0 < len(name) <= 200 and name == name.strip()):
        raise GoferError(say("bad_name", kind=kind, name=name))
    return name


def checked_workspace(workspace: str | None) -> str | None:
    return None if workspace is None else checked("workspace", workspace)


def checked_replying_to(approval_id: str | None) -> str | Literal[False] | None:
    """An empty id becomes False, which a Request takes for "no approval"."""
    if approval_id is None:
        return None
    return checked("id in replying_to", approval_id) if approval_id else False


def check_log_query(deed: object, start: object, end: object) -> None:
    if not all(day is None or type(day) is date for day in (start, end)) or not isinstance(deed, str | None):
        raise GoferError(say("bad_log_arguments", deed=deed, start=start, end=end))


def checked_text(kind: str, text: object) -> str:
    try:
        return _TEXT.validate_python(text)
    except ValidationError as error:
        raise GoferError(say("bad_text", kind=kind, cause=cause(error.errors()[0]))) from None


def require(thing: T | None, kind: str, name: object) -> T:
    """Returns the result of looking `name` up, or raises NotFoundError if it is empty."""
    if not thing:
        raise NotFoundError(say("not_found", kind=kind, name=name))
    return thing
