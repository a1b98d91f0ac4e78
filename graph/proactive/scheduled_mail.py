"""Sends scheduled mail when its time has come: once, through the gate and the ledger, and late rather than never."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from gofer.accounts import mail_account
from gofer.actions.recovery import record_cut_off
from gofer.actions.reports import report
from gofer.actions.runner import perform
from gofer.actions.tool import Context
from gofer.approval_request import LIFETIME, ApprovalRequest
from gofer.dialogue.handler import SEND_AT
from gofer.dialogue.state import Step
from gofer.errors import UnavailableError
from gofer.fields import MAX_MESSAGE
from gofer.rules import Notification
from gofer.schemas import AuditEntry, Rationale
from gofer.services import Services
from gofer.store.outbox import QueuedMail, due_mail
from gofer.store.threads import SavedDraft
from graph.proactive.delivery import post, quiet_until
from graph.proactive.occasions import say
from tools.mail.outgoing import KIND, deed, spelled

log = logging.getLogger(__name__)

LATE = timedelta(minutes=5)
WAITS = [timedelta(minutes=minutes) for minutes in (1, 2, 4, 8, 15, 30, *[60] * 23)]
"""The delay before each retry after a temporary failure. They add up to a day."""


def send_due(services: Services) -> Iterator[Notification]:
    with services.database.connect() as connection:
        due = due_mail(connection, services.now())
    for user, number, key in due:
        thread = f"outbox-{key}"
        try:
            with services.database.hold(user) as records:
                lock = services.database.lock(f"thread {records.threads.start(thread).checkpoint_key}", 0)
                with lock as taken, services.context(user, thread, key) as context:
                    notice = _send(number, key, context) if taken else None
        except UnavailableError:
            raise
        except Exception:  # one mail must not hold up the rest, nor the rules
            log.exception("A scheduled mail could not be handled")
            continue
        if notice:
            yield notice


def _send(number: int, key: str, context: Context) -> Notification | None:
    """The caller holds the thread's lock. Called again after a kill, it goes on from what the store has."""
    records = context.records
    with records.transaction():
        mail = records.outbox.get(number)
        if not mail or mail.key != key or mail.due_at > context.now:
            return None
        if mail.status == "restored":
            _keep_as_draft(mail, {SEND_AT: mail.send_at.isoformat()} if mail.send_at > context.now else {}, context)
            return _notify(say("mail_restored", deed=deed(mail), when=spelled(mail.send_at, context)), context)
        if mail.status == "waiting" and mail.sender != mail_account(context).address:
            _keep_as_draft(mail, {}, context)
            return _notify(say("mail_sender_changed", deed=deed(mail), sender=mail.sender), context)
        step = _step(mail, context)
        if mail.status == "waiting":
            records.outbox.put(mail.model_copy(update={"status": "sending"}))
            records.approvals.add(_approval(mail, step, context))
    record_cut_off(context)
    perform(step, context)
    with records.transaction():
        entry = records.ledger.get(step.id)
        assert entry, "perform records every outcome"
        is_untold = bool(records.ledger.unreported(context.thread))  # or else a recovery has told of it
        records.ledger.mark_reported(context.thread)
        text = _settle(mail, entry, context)
        return _notify(text, context) if text and (is_untold or entry.status == "failed") else None


def _step(mail: QueuedMail, context: Context) -> Step:
    """Each try is a step of its own, which follows from the one that scheduled the mail."""
    name, first = f"{mail.key}-{mail.failures}", _scheduling(mail, context)
    reasoning = say("mail_due", approved=spelled(mail.approved_at, context))
    grounds = Rationale(intent=first.intent if first else "", reasoning=reasoning, follows=first.id if first else None)
    return Step(id=name, tool=mail.tool, args=mail.args, grounds=grounds, approval=name)


def _scheduling(mail: QueuedMail, context: Context) -> AuditEntry | None:
    return context.records.ledger.change_at(mail.approved_at, mail.tool, KIND, mail.id)


def _approval(mail: QueuedMail, step: Step, context: Context) -> ApprovalRequest:
    """The user's decision, as a row that this try can claim."""
    first = _scheduling(mail, context)
    return ApprovalRequest(
        **mail.model_dump(include={"tool", "args", "summary"}),
        id=step.id,
        thread=context.thread,
        step=step.id,
        risk="high",
        expires_at=context.now + LIFETIME,
        status="approved",
        grounds=step.grounds,
        decided_at=mail.approved_at,
        decided_via=first.approved_via if first else None,
    )


def _settle(mail: QueuedMail, entry: AuditEntry, context: Context) -> str:
    """Takes the mail out of the outbox, or sets its next try. Returns what the user is to be told, if anything."""
    facts = {"deed": deed(mail), "when": spelled(mail.send_at, context), "report": report(entry, context)}
    if _is_temporary(entry) and mail.failures < len(WAITS):
        later = {"status": "waiting", "failures": mail.failures + 1, "due_at": context.now + WAITS[mail.failures]}
        context.records.outbox.put(mail.model_copy(update=later))
        return "" if mail.failures else say("mail_delayed", **facts)
    if entry.status in ("failed", "skipped"):
        _keep_as_draft(mail, {}, context)
        return say("mail_failed", **facts)
    context.records.outbox.erase(mail.id)
    is_late = entry.status == "completed" and entry.timestamp - mail.send_at > LATE
    return say("mail_late" if is_late else "mail_on_time", **facts)


def _is_temporary(entry: AuditEntry) -> bool:
    """Whether the send failed for a temporary cause. In SMTP a code from 500 is a permanent refusal."""
    is_passing = entry.error_type in ("connection", "timeout", "rate_limited")
    return entry.status == "failed" and is_passing and entry.error_details.get("status_code", 0) < 500


def _keep_as_draft(mail: QueuedMail, more: dict[str, str], context: Context) -> None:
    drafts = context.records.drafts
    kept = {"tool": mail.tool, "args": mail.args | more, "summary": mail.summary, "created_at": context.now}
    drafts.put(SavedDraft.model_validate({"id": drafts.next_id(), **kept}))
    context.records.outbox.erase(mail.id)


def _notify(text: str, context: Context) -> Notification:
    """In quiet hours the notice is in the inbox at once, and goes to the channels when they end."""
    notice = Notification(user=context.records.user, rule=KIND, text=text[:MAX_MESSAGE], created_at=context.now)
    return post(notice, context, context.now, quiet_until(context.preferences, context.now))
