"""Works out who is notified of a change to an event, and sends the iCalendar mail (RFC 6047)."""

from dataclasses import dataclass, field, replace
from typing import Literal

from gofer.accounts import SENDING
from gofer.actions.tool import Context
from gofer.catalogue import series
from gofer.fields import is_address
from gofer.schemas import Event
from gofer.settings import variable
from tools.calendar.remote import Account
from tools.calendar.replies import details, say
from tools.mail import smtp
from tools.people.search import addressed

NoticeKind = Literal["invite", "update", "cancel", "reply"]


@dataclass(frozen=True)
class Notice:
    groups: dict[NoticeKind, list[str]] = field(default_factory=dict)
    by_server: dict[NoticeKind, list[str]] = field(default_factory=dict)
    """The recipients whom the calendar's server notifies itself."""
    untold: str = ""
    """The reason why affected guests are not notified, if they are not."""
    by_google: bool = False
    mails_apart: bool = False
    """The series has occurrences with details of their own, about which Google writes separately."""

    @property
    def mailings(self) -> dict[NoticeKind, list[str]]:
        return {kind: to for kind, to in self.groups.items() if to}

    @property
    def reaches_others(self) -> bool:
        return bool(self.mailings or self.by_server)

    def without(self, refused: list[str]) -> "Notice":
        reached = {kind: [address for address in to if address not in refused] for kind, to in self.groups.items()}
        return replace(self, groups=reached)


def missing_settings(context: Context) -> str:
    return series([variable(name) for name in SENDING if getattr(context.settings, name) is None])


def notice(
    before: str | None, after: str | None, key: str | None, account: Account, context: Context, *, cancelled: bool
) -> Notice:
    """Works out who is notified, by Gofer or by the server but never both. The texts are of the whole series."""
    from tools.calendar import ical

    had, has = (ical.guests(text, account, key) if text else [] for text in (before, None if cancelled else after))
    if account.mails_all:
        if organiser := ical.other_organiser(after or before, account):
            return Notice(by_server={"reply": [organiser]}, by_google=True)
        apart = bool(has and after and not key and ical.has_overrides(after))
        return Notice(by_server=_group_by_kind(had, has), by_google=True, mails_apart=apart)
    served_before, served = (ical.server_guests(text, account) for text in (before, after))
    dropped = set(had) - set(has)
    by_server = _group_by_kind(served_before, [address for address in served if address not in dropped])
    if organiser := ical.answered_organiser(before, after, account):
        by_server["reply"] = [organiser]
    theirs = {address.casefold() for address in (*served_before, *served)}
    had, has = ([one for one in some if is_address(one) and one.casefold() not in theirs] for some in (had, has))
    if not had and not has:
        return Notice(by_server=by_server)
    if not all(ical.is_organiser(text, account) for text in (before, after) if text):
        return Notice(by_server=by_server, untold="" if by_server else say("untold_not_organiser"))
    if missing := missing_settings(context):
        return Notice(
            by_server=by_server, untold=say("untold_others" if theirs else "untold_no_mail", settings=missing)
        )
    return Notice(_group_by_kind(had, has), by_server)


def _group_by_kind(had: list[str], has: list[str]) -> dict[NoticeKind, list[str]]:
    groups: dict[NoticeKind, list[str]] = {
        "invite": [address for address in has if address not in had],
        "update": [address for address in has if address in had],
        "cancel": [address for address in had if address not in has],
    }
    return {kind: to for kind, to in groups.items() if to}


def describe_notice(notice: Notice, context: Context, *, sent: bool) -> list[str]:
    people, tense = context.records.people.all(), "sent" if sent else "will"
    told = [
        say(f"{sender}{tense}_{kind}", who=series([addressed(address, people) for address in to]))
        for sender, groups in (("google_" if notice.by_google else "server_", notice.by_server), ("", notice.mailings))
        for kind, to in groups.items()
    ]
    told += [say("google_apart")] if notice.mails_apart and not sent else []
    return told + ([notice.untold] if notice.untold else [])


def send_notice(
    kind: NoticeKind, to: list[str], text: str, key: str | None, event: Event, context: Context, *, goes_on: bool
) -> list[str]:
    """Sends one mail, and returns the addresses that the mail server refused."""
    from tools.calendar import ical

    me, method = context.settings.email_from or "", "CANCEL" if kind == "cancel" else "REQUEST"
    # The guests' today may not be ours, and they may live in another zone.
    far_off = context.now.replace(year=event.start.year - 2, month=6, day=1)
    zone = "" if event.all_day else f" ({context.now.tzinfo})"
    body = f"{event.title}\n{details(event, far_off, series=not key)}{zone}"
    message = smtp.compose(me, to, say(f"subject_{kind}", title=event.title)[:250], body, context.now)
    attachment = ical.as_message(text, method, key, me, to, context.now, goes_on=goes_on)
    message.add_alternative(attachment, subtype="calendar", params={"method": method}, cte="base64")
    return smtp.deliver(message, to, context)
