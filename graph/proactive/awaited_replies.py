"""Deletes a follow-up reminder once the reply that it waits for is in the mailbox."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from itertools import islice

from gofer.actions.tool import Context
from gofer.errors import ToolError
from gofer.matching import plain_words
from gofer.rules import Rule
from gofer.schemas import AuditEntry, Task
from gofer.store.tables import tasks
from gofer.store.tasks import Selection
from graph.proactive.actions import run_on_task
from graph.proactive.occasions import Content, Occasion, Snapshot, say
from tools.mail.mailbox import Mailbox, Query, StoredMail, open_mailbox
from tools.mail.outgoing import SendsMail
from tools.reminders.due_times import due_at
from tools.tasks.trash import DeleteTask

log = logging.getLogger(__name__)

ANSWERED = Rule(name="answered", trigger="context_change", origin="built_in", ignore_quiet_hours=True)
CURSOR = "answers"
POLL_INTERVAL = timedelta(minutes=15)
RECENT = timedelta(days=1)
"""A mail that went out this long before the reminder was made may be the one that it is about."""
MOST_SENT, MOST_READ = 200, 50


def arrivals(snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields each such task that has been answered. The mailbox is also read just before one reminds."""
    context, records, now = snapshot.context, snapshot.context.records, snapshot.now
    if not (context.settings.imap_url and context.settings.can_read_context):
        return
    waiting = records.tasks.select(Selection(status="pending", also=[tasks.c.unless_reply_from.is_not(None)]))
    if not waiting:
        return
    cursor, moments = records.mailboxes.get(CURSOR), [due_at(task, context.now) for task in waiting]
    last = cursor.tried_at
    if not last or not last <= now < last + POLL_INTERVAL or any(at and last < at <= now for at in moments):
        with records.transaction():
            records.mailboxes.put(cursor.model_copy(update={"tried_at": (last := now)}))
        for task, answer in _answered(waiting, context):
            drop = partial(run_on_task, DeleteTask.name, task, ANSWERED, say("it_was_answered"), say("lapses"), context)
            yield Occasion(
                f"task:{task.id} {task.unless_reply_from}", now, partial(_content, task, answer), settle=drop
            )
    yield Occasion(CURSOR, last + POLL_INTERVAL, lambda: Content(""), silent=True)  # it only schedules the next poll


def _answered(waiting: list[Task], context: Context) -> list[tuple[Task, StoredMail]]:
    """If the mailbox cannot be read, nothing lapses: a needless reminder does less harm than a lost one."""
    try:
        with open_mailbox(context) as mailbox:
            return [(task, answer) for task in waiting if (answer := _answer(task, mailbox, context))]
    except ToolError as error:
        log.warning("The mailbox cannot be searched for answers (%s).", error.kind)
        return []


def _answer(task: Task, mailbox: Mailbox, context: Context) -> StoredMail | None:
    """If Gofer sent the mail, only one in its thread answers it. Otherwise any that the person wrote since does."""
    address = (task.unless_reply_from or "").casefold()
    asked = _sent_mail(address, task, context)
    queued = [one for mail in context.records.outbox.all() for one in mail.args.get("to", ())]
    if not asked and address in map(str.casefold, queued):
        return None
    mails = mailbox.search(Query(addresses=[address], since=asked.timestamp if asked else task.created_at))
    written = (mail for mail in islice(mails, MOST_READ) if not mail.content.is_automatic)
    return next((mail for mail in written if not asked or _is_in_thread(mail, asked)), None)


def _sent_mail(address: str, task: Task, context: Context) -> AuditEntry | None:
    """The mail to that address which went out nearest in time to the making of the task."""
    senders = [tool.name for tool in context.tools.values() if isinstance(tool, SendsMail)]
    sent = [entry for name in senders for entry in context.records.ledger.sent_by(name, MOST_SENT)]
    theirs = [
        entry
        for entry in sent
        if entry.timestamp >= task.created_at - RECENT and address in map(str.casefold, entry.output["accepted"])
    ]
    return min(theirs, key=lambda entry: abs(entry.timestamp - task.created_at), default=None)


def _is_in_thread(mail: StoredMail, asked: AuditEntry) -> bool:
    """The subject counts too, since some providers replace a mail's id."""
    ids = [*mail.content.ids("In-Reply-To"), *mail.content.ids("References")]
    ours, theirs = (plain_words(text) for text in (asked.input.get("subject") or "", mail.content.header("Subject")))
    return asked.output["message_id"] in ids or (bool(ours) and theirs[-len(ours) :] == ours)


def _content(task: Task, answer: StoredMail) -> Content:
    subject = answer.content.header("Subject") or say("no_subject")
    return Content(say("answered", sender=answer.content.sender, subject=subject, title=task.title))
