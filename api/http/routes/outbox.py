"""Routes for mail that is approved and waits for its time."""

from api.http.access import Gofer, User, guarded_router
from api.http.errors import unless_refused
from api.http.pagination import Page
from api.http.parameters import Key, Number
from gofer import ScheduledMail, Turn

router = guarded_router("outbox")


@router.get("/outbox")
def list_scheduled_mail(gofer: Gofer, user: User) -> Page[ScheduledMail]:
    """Soonest first."""
    return Page(items=gofer.outbox(user=user), next=None)


@router.delete("/outbox/{scheduled_id}")
def withdraw_scheduled_mail(scheduled_id: Number, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """One that has gone is not found, and one that is being sent is a conflict."""
    return unless_refused(gofer.call("mail.withdraw", {"ids": [scheduled_id]}, user=user, key=key))
