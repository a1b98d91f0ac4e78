"""Sends notices to the configured channels, with retries, and applies quiet hours and a rule's rate limits."""

import logging
from datetime import datetime, time, timedelta

from gofer.actions.tool import Context
from gofer.logs import Name
from gofer.preferences import in_force
from gofer.rules import Notification, Rule
from gofer.schemas import Task
from gofer.services import Services
from gofer.settings import Preferences
from gofer.store.database import Records
from gofer.store.notices import Delivery, due_deliveries
from graph.proactive.occasions import say
from tools.reminders.due_times import moment

log = logging.getLogger(__name__)

DAY = timedelta(days=1)
FIRST_WAIT, LONGEST_WAIT = timedelta(seconds=30), timedelta(hours=1)
TIME_TO_SEND = timedelta(minutes=5)
"""After this long, another process may retry a delivery that was claimed."""


def held_until(rule: Rule, context: Context) -> datetime | None:
    """Returns when the rule may next notify, or None if it may now. A delayed occasion stays due."""
    now = context.now
    ends = [] if rule.ignore_quiet_hours else [quiet_until(context.preferences, now)]
    if rule.max_per_day or rule.min_interval_minutes:
        midnight, interval = moment(now.date(), time(), now), timedelta(minutes=rule.min_interval_minutes)
        given = context.records.notices.times(rule.name, midnight - interval)
        ends += [last + interval for last in given[-1:]]
        if rule.max_per_day and sum(at >= midnight for at in given) >= rule.max_per_day:
            ends.append(moment(now.date() + DAY, time(), now))
    return max((end for end in ends if end and end > now), default=None)


def quiet_until(preferences: Preferences, now: datetime) -> datetime | None:
    if preferences.quiet_until and preferences.quiet_until > now:
        return preferences.quiet_until
    if not preferences.quiet_hours:
        return None
    (start, end), clock = preferences.quiet_hours, now.time()
    quiet = start <= clock < end if start <= end else not end <= clock < start
    if not quiet:
        return None
    return moment(now.date() if clock < end else now.date() + DAY, end, now)


def post(notice: Notification, context: Context, shown_at: datetime, sent_at: datetime | None = None) -> Notification:
    """Stores a notice, and queues it for the user's channels. Needs a transaction."""
    notice = context.records.notices.add(notice, shown_at)
    queue(notice, context, sent_at or shown_at)
    return notice


def queue(notice: Notification, context: Context, at: datetime) -> None:
    context.records.deliveries.queue(notice.id, len(context.settings.channels_of(notice.user)), at)


def deliver(services: Services) -> None:
    with services.database.connect() as connection:
        due = due_deliveries(connection, services.now())
    down: set[tuple[str, int]] = set()  # so that a dead channel costs one timeout a tick
    for delivery in due:
        if (delivery.user, delivery.channel) not in down and not _attempt(delivery, services):
            down.add((delivery.user, delivery.channel))


def _attempt(delivery: Delivery, services: Services) -> bool:
    """Tries one delivery. Returns False if the channel failed."""
    settings, now = services.settings_for(delivery.user), services.now()
    channels = settings.channels_of(delivery.user)
    with services.database.open(delivery.user) as records:
        notice = records.notices.get(delivery.notice)
        may_wait = delivery.attempts and not (notice and (task := task_of(notice.subject, records)) and task.kind)
        if may_wait and (morning := quiet_until(in_force(settings, records), now.astimezone(settings.zone))):
            records.deliveries.postpone(delivery, morning)
        elif records.deliveries.claim(delivery, now + TIME_TO_SEND):
            wanted = notice and delivery.channel < len(channels) and not is_obsolete(notice, records)
            if notice and wanted and not _send(notice, channels[delivery.channel].get_secret_value()):
                place, user = delivery.channel + 1, Name(delivery.user)
                log.warning("Channel %d of %s did not take notice %d.", place, user, notice.id)
                records.deliveries.postpone(delivery, _next_try(delivery, now))
                return False
            records.deliveries.finish(delivery)
    return True


def _next_try(delivery: Delivery, now: datetime) -> datetime:
    return now + min(FIRST_WAIT * (1 << min(delivery.attempts, 10)), LONGEST_WAIT)


def _send(notice: Notification, url: str) -> bool:
    # Its log can quote a URL, and each of them is a secret.
    logging.getLogger("apprise").propagate = False
    import apprise  # slow to import, and most ticks send nothing

    channel = apprise.Apprise(asset=apprise.AppriseAsset(async_mode=False))
    try:
        title = say("title", rule=notice.rule.replace("_", " "))
        return channel.add(url) and bool(channel.notify(notice.text, title, body_format=apprise.NotifyFormat.TEXT))
    except Exception as error:  # from any of a hundred services' plug-ins
        log.warning("Apprise raised %s.", Name(type(error).__name__))
        return False


def is_obsolete(notice: Notification, records: Records) -> bool:
    """Whether the notice's task has been deleted, or completed other than by ringing."""
    is_wanted = (task := task_of(notice.subject, records)) and (task.is_open or task.has_rung)
    return (notice.subject or "").startswith("task:") and not is_wanted


def task_of(subject: str | None, records: Records) -> Task | None:
    """Returns the task that a notice's subject names, if it names one."""
    kind, _, key = (subject or "").partition(":")
    return records.tasks.get(int(key)) if kind == "task" else None
