"""Runs the proactive rules: finds the users with something due, fires their rules, and sets the next wake-up."""

import hashlib
import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import datetime, timedelta
from uuid import uuid4

from gofer.actions.tool import Context
from gofer.background import repeating
from gofer.errors import UnavailableError
from gofer.expressions import holds, render
from gofer.fields import MAX_MESSAGE, printable
from gofer.logs import Name
from gofer.preferences import lowest
from gofer.rules import CLOCK_TRIGGERS, Notification, Rule
from gofer.services import Services
from gofer.store.bulk import batches
from gofer.store.rules import BEGINNING, RESTORED, users_to_check
from graph.proactive import awaited_replies, mailbox, scheduled_mail, sms_status, timers
from graph.proactive.actions import TIME_TO_ACT, Run, act, recover_abandoned
from graph.proactive.delivery import deliver, held_until, is_obsolete, post, queue
from graph.proactive.occasions import FURTHEST_AHEAD, HORIZON, Content, Occasion, Snapshot, say
from graph.proactive.triggers import TRIGGERS, WEEKDAYS, next_time
from tools.rules.repository import BUILT_IN, TROUBLE, rules_of

log = logging.getLogger(__name__)

AFTER_A_FAILURE = timedelta(minutes=1)
ERROR_RULE = Rule(name=TROUBLE, trigger="context_change", origin="built_in")

RING_SECONDS = 0.5
"""How often timers and alarms are checked between ticks."""


class UserCheck:
    """One run of one user's rules: posts a notice for each due occasion, and stores when to check again."""

    def __init__(self, context: Context, run: Run) -> None:
        self._context, self._records, self._run = context, context.records, run
        self._watch = context.records.watches.start(context.now)
        self._snapshot = Snapshot(context, self._watch.since)
        # Even if they are switched off, since a user whose last change to a rule is removed is not woken by that.
        routine = [next_time(rule, context.now) for rule in BUILT_IN.values() if rule.trigger in CLOCK_TRIGGERS]
        self._wake_at = min(self._snapshot.now + HORIZON, *routine)

    def notices(self) -> Iterator[Notification]:
        rules, faults = rules_of(self._context)
        if any(rule.enabled and (rule.trigger, rule.change) == ("context_change", "mail") for rule in rules.values()):
            faults += mailbox.collect(self._context)
            if self._context.settings.imap_url and not self._context.is_owner:
                self._wake_by(self._snapshot.now + timedelta(minutes=self._context.settings.imap_minutes))
        yield from self._run_rule(ERROR_RULE, [self._error_occasion(fault) for fault in faults])
        # Before the rules, so that a task whose reply has come gives no reminder.
        yield from self._run_rule(awaited_replies.ANSWERED, list(awaited_replies.arrivals(self._snapshot)))
        for rule in rules.values():
            try:
                yield from self._run_rule(
                    rule, list(TRIGGERS[rule.trigger](rule, self._snapshot)) if rule.enabled else []
                )
            except Exception:  # one rule must not silence the rest
                log.exception("The rule %s failed", Name(rule.name))
                self._wake_by(self._snapshot.now + AFTER_A_FAILURE)
        yield from self.rings()
        yield from self._run_rule(sms_status.UNDELIVERED, list(sms_status.follow(self._snapshot)))
        # The owner is looked at on every tick, which should not cost a write each time.
        if not self._context.is_owner or not self._records.watches.is_kept():
            with self._records.transaction():
                self._records.watches.put(self._watch.model_copy(update={"wake_at": self._wake_at}))

    def rings(self) -> Iterator[Notification]:
        return self._run_rule(timers.RINGING, list(timers.rings(self._snapshot)))

    def _run_rule(self, rule: Rule, occasions: list[Occasion]) -> Iterator[Notification]:
        now = self._snapshot.now
        due = [one for one in occasions if one.moment <= now]
        keys = {key for one in due for key in (*one.keys, one.later) if key}
        claimed = self._records.occasions.claimed(rule.name, keys).keys()
        unhandled = [one for one in due if claimed.isdisjoint([*one.keys, one.later])]
        for some in batches([one for one in unhandled if one.silent]):
            with self._records.transaction():
                self._records.occasions.claim_all(rule.name, [one.key for one in some], now)
        for occasion in sorted(unhandled, key=lambda occasion: occasion.moment):
            if not (occasion.silent or self._is_held(rule)) and (notice := self._fire(rule, occasion)):
                yield notice
        self._wake_by(min((one.moment for one in occasions if one.moment > now), default=self._wake_at))

    def _fire(self, rule: Rule, occasion: Occasion) -> Notification | None:
        records, now, content = self._records, self._context.now, occasion.content()
        clock = {"today": f"{now:%Y-%m-%d}", "weekday": WEEKDAYS[now.weekday()], "time": f"{now:%H:%M}"}
        variables = {**content.facts, **clock, "summary": content.summary}
        text = render(rule.notice, variables) if rule.notice else content.summary
        if rule.tool and not rule.notice:
            text = say("acting", name=rule.name, occasion="" if rule.trigger in CLOCK_TRIGGERS else text)
        if rule.tool and self._precedes_a_restore(occasion):
            rule = rule.model_copy(update={"autonomy": lowest(rule.autonomy, "suggest")})
            text = text.strip() and f"{text.strip()}\n{say('before_restore')}"
        wanted = text.strip() and (not rule.condition or holds(rule.condition, variables))
        if not wanted and not occasion.check_once:
            return None
        notice = Notification(
            user=records.user,
            rule=rule.name,
            text=printable(text).strip()[:MAX_MESSAGE],
            created_at=now,
            subject=occasion.subject,
            thread=f"rule-{rule.name}-{uuid4().hex[:8]}" if rule.tool else None,
        )
        with records.transaction():
            if is_obsolete(notice, records) or self._is_held(rule):  # again, now that no other process can slip in
                return None
            if occasion.settle and not occasion.settle():
                return None
            is_new = records.occasions.claim_all(rule.name, occasion.keys, now) and not occasion.handled_before()
            if not (is_new and wanted):
                return None
            if not rule.tool:
                return post(notice, self._context, now)
            cut_off = notice.model_copy(update={"text": f"{notice.text}\n{say('cut_off', tool=rule.tool)}"})
            notice.id = post(cut_off, self._context, self._snapshot.now + TIME_TO_ACT).id
        notice = act(rule, variables, notice, self._context, self._run)
        with records.transaction():
            records.notices.show(notice)
            queue(notice, self._context, now)
        return notice

    def _precedes_a_restore(self, occasion: Occasion) -> bool:
        """True if the rule may already have acted on it, after the restored backup was made."""
        restored_at = self._records.occasions.claimed(RESTORED, [BEGINNING]).get(BEGINNING)
        return restored_at is not None and occasion.moment <= restored_at

    def _is_held(self, rule: Rule) -> bool:
        if until := held_until(rule, self._context):
            self._wake_by(until)
        return until is not None

    def _wake_by(self, moment: datetime) -> None:
        self._wake_at = min(self._wake_at, moment)

    def _error_occasion(self, fault: str) -> Occasion:
        return Occasion(hashlib.sha256(fault.encode()).hexdigest(), self._snapshot.now, lambda: Content(fault))


class Scheduler:
    """Runs the rules of every user who has something due."""

    def __init__(self, services: Services, run: Run) -> None:
        self._services, self._settings, self._run = services, services.settings, run
        self._recovered_at: datetime | None = None
        self._rung: set[tuple[str, datetime]] = set()

    def tick(self) -> list[Notification]:
        services, notices = self._services, list(scheduled_mail.send_due(self._services))
        if not self._recovered_at or abs(services.now() - self._recovered_at) >= TIME_TO_ACT:
            self._recovered_at = services.now()
            notices += recover_abandoned(services, self._run)
        for user in self.users_due(services.now()):
            now = services.now()
            # A remote calendar is asked once a turn, so the ticks between two refreshes count as one.
            turn = f"tick-{now.timestamp() // (60 * self._settings.calendar_refresh_minutes or 1):.0f}"
            try:
                with services.context(user, "", turn, now) as context:
                    notices += UserCheck(context, self._run).notices()
            except UnavailableError:
                raise
            except Exception:  # it must not cost the other users their reminders
                log.exception("The rules of a user failed")
        deliver(services)
        return notices

    def ring(self) -> bool:
        """Rings the timers and alarms that have just come due, and tells if any has. A failure is left to the ticks."""
        due = timers.due_now(self._services)
        fresh, self._rung = due - self._rung, due
        for user in {user for user, _ in fresh}:
            with self._services.context(user, turn="ring") as context:
                list(UserCheck(context, self._run).rings())
        return bool(fresh)

    @contextmanager
    def ringing(self) -> Iterator[None]:
        """Rings in the background. Another thread delivers, so that a channel which hangs holds up no timer."""
        with ThreadPoolExecutor(1, "deliveries") as sender:

            def ring_and_send() -> None:
                if self.ring():
                    sender.submit(deliver, self._services)

            with repeating(ring_and_send, RING_SECONDS):
                yield

    def users_due(self, now: datetime) -> list[str]:
        """Always includes the owner, whose rules file, mailbox and remote calendars change unannounced."""
        settings = self._settings
        zones = {user: own.timezone for user, own in settings.users.items() if own.timezone}
        day, soon = (now + timedelta(minutes=BUILT_IN[name].minutes_before or 0) for name in ("deadline", "event_prep"))
        with self._services.database.connect() as connection:
            users = users_to_check(connection, now, (day + FURTHEST_AHEAD).date(), soon, settings.timezone, zones)
        return list(dict.fromkeys([settings.owner, *users]))
