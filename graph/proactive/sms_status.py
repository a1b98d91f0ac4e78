"""Polls Twilio for the delivery status of sent texts, and notifies the user of a failed one."""

import logging
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from gofer.actions.tool import Context
from gofer.errors import ToolError
from gofer.fields import excerpt
from gofer.rules import Rule
from gofer.schemas import AuditEntry
from graph.proactive.occasions import Content, Occasion, Snapshot, say
from tools.telephony import twilio
from tools.telephony.send import SendText, TextMessage, callee

log = logging.getLogger(__name__)

UNDELIVERED = Rule(name="undelivered_text", trigger="context_change", origin="built_in", ignore_quiet_hours=True)
ASKED_AFTER = [timedelta(minutes=minutes) for minutes in (0.25, 2, 15, 2 * 60, 12 * 60)]
GIVEN_UP_AFTER = timedelta(days=7)
MOST = 100


def follow(snapshot: Snapshot) -> Iterator[Occasion]:
    """Yields each text that has failed. The other occasions are silent: they record a poll, or schedule the next."""
    context, now = snapshot.context, snapshot.now
    if context.tools[SendText.name].lacks(context.settings):
        return
    sent = [one for one in context.records.ledger.sent_by(SendText.name, MOST) if now - one.timestamp < GIVEN_UP_AFTER]
    keys = [key for one in sent for key in (one.id, *(f"{one.id} {poll}" for poll in range(len(ASKED_AFTER))))]
    handled = context.records.occasions.claimed(UNDELIVERED.name, keys)
    for entry in [one for one in sent if one.id not in handled]:
        polls = [_silent(f"{entry.id} {poll}", entry, wait) for poll, wait in enumerate(ASKED_AFTER)]
        yield from polls
        if all(poll.key in handled or poll.moment > now for poll in polls):
            continue
        try:
            progress = twilio.progress_of(twilio.Accepted.model_validate(entry.output), context.settings)
        except ToolError as error:
            log.warning("Twilio did not give the status of a text.")
            if error.kind in ("timeout", "connection"):
                return  # so that an outage costs one timeout a tick
            continue
        if progress.status in twilio.FAILED:
            yield Occasion(entry.id, now, partial(_content, entry, progress, context))
        elif progress.status in twilio.ARRIVED:
            yield _silent(entry.id, entry, timedelta())


def _silent(key: str, entry: AuditEntry, wait: timedelta) -> Occasion:
    return Occasion(key, entry.timestamp + wait, lambda: Content(""), silent=True)


def _content(entry: AuditEntry, progress: twilio.Progress, context: Context) -> Content:
    text = TextMessage.model_validate(entry.input)
    lines = [say("text_undelivered", to=callee(text, context), body=excerpt(text.body, 80))]
    if code := progress.error_code:
        lines.append(say("text_error", code=code, cause=excerpt(progress.error_message or progress.status, 200)))
    if text.to.startswith("+1"):
        lines.append(say("text_unregistered"))
    return Content("\n".join(lines))
