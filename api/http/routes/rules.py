"""Routes for proactive rules and their notices."""

from typing import Any

from pydantic import BaseModel

from api.http.access import Gofer, User, guarded_router
from api.http.pagination import USUAL_LIMIT, Cursor, Limit, NumberCursor, Page, page
from api.http.parameters import Body, Key, Name, Number
from gofer import Notification, Rule

router = guarded_router("rules")


class Mark(Body):
    read: bool


class Marked(BaseModel):
    changed: int


@router.get("/rules")
def list_rules(gofer: Gofer, user: User, limit: Limit = USUAL_LIMIT, cursor: Cursor = None) -> Page[Rule]:
    """By name, built-in ones and those switched off included."""
    return page(gofer.rules(user=user, after=cursor or "", limit=limit + 1), limit, lambda rule: rule.name)


@router.post("/rules")
def add_rule(rule: Rule, gofer: Gofer, user: User, key: Key = None) -> Rule:
    return Rule.model_validate(gofer.once(key, dict(rule), lambda: gofer.add_rule(rule, user=user), user=user))


@router.patch("/rules/{rule_name}")
def change_rule(rule_name: Name, changes: dict[str, Any], gofer: Gofer, user: User) -> Rule:
    """The body holds any of a rule's fields. `{"enabled": false}` switches it off."""
    return gofer.change_rule(rule_name, changes, user=user)


@router.delete("/rules/{rule_name}", status_code=204)
def remove_rule(rule_name: Name, gofer: Gofer, user: User) -> None:
    """A rule that is built in, or in the owner's file, goes back to how it is written there."""
    gofer.remove_rule(rule_name, user=user)


@router.get("/notices")
def list_notices(
    gofer: Gofer, user: User, unread: bool = False, limit: Limit = USUAL_LIMIT, cursor: NumberCursor = None
) -> Page[Notification]:
    """Newest first."""
    return page(gofer.notices(user=user, unread=unread, before=cursor, limit=limit + 1), limit, lambda one: one.id)


@router.post("/notices/read")
def read_notices(gofer: Gofer, user: User, key: Key = None) -> Marked:
    """Marks them all as read."""
    return Marked(changed=gofer.once(key, "read notices", lambda: gofer.mark_read(user=user), user=user))


@router.patch("/notices/{notice_id:int}")
def mark_notice(notice_id: Number, mark: Mark, gofer: Gofer, user: User) -> Marked:
    return Marked(changed=gofer.mark_read(notice_id, read=mark.read, user=user))
