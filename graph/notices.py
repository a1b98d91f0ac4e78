"""Lists a user's notices, and marks them as read or unread."""

from gofer.errors import GoferError
from gofer.rules import Notification
from gofer.services import Services
from graph.arguments import checked, require, say


def newest(unread: bool, before: int | None, limit: int | None, user: str, services: Services) -> list[Notification]:
    if not all(0 <= number < 2**31 for number in (before or 0, limit or 0)):
        raise GoferError(say("bad_page", before=before, limit=limit))
    with services.context(checked("user", user)) as context:
        found = context.records.notices.newest(context.now, unread=unread, before=before, limit=limit)
    return [one.model_copy(update={"created_at": one.created_at.astimezone(context.now.tzinfo)}) for one in found]


def mark(notice_id: int | None, read: bool, user: str, services: Services) -> int:
    with services.database.open(checked("user", user)) as records:
        if notice_id is not None:
            require(records.notices.get(notice_id), "notice", notice_id)
        return records.notices.mark(notice_id, read, services.now())
