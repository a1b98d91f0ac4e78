"""Finds the day and the hour that a mail on show announces."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from gofer import matching
from gofer.actions.tool import Anchor, Context
from gofer.dialogue.focus import Focus, Item
from gofer.errors import ToolError
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present, When, is_an_origin, phrases_in
from gofer.nlu.similarity import Similarity
from tools.mail.inbox.selector import KIND, in_view
from tools.mail.mailbox import OPENING_BYTES, open_mailbox

MOST_MAILS, MOST_CHARACTERS = 10, 1500


def announced(words: str, focus: Focus, context: Context) -> Anchor | None:
    """For the one mail that the words point at or speak of, if it gives one date that is still to come."""
    reference, listed = references.read(words), [one for one in focus.listed.values() if one.kind == KIND]
    if reference.by_name:
        mails = in_view(focus) + [one for one in listed if one not in in_view(focus)]
    else:
        ids = focus.follow(reference, KIND).ids
        mails = [one for one in in_view(focus) if one.id in ids] or [one for one in listed if one.id in ids]
    found = _dated(mails[:MOST_MAILS], context) if mails and context.settings.can_read_context else {}
    if not (reference.by_name and found):
        return next(iter(found.values()), None) if len(mails) == 1 else None
    telling = references.telling_words(words) or words
    if named := [one for text, one in found.items() if matching.fit(telling, text) >= matching.Fit.WORDS]:
        return named[0] if len(named) == 1 else None
    parts = [(part, one) for one in found.values() for part in one.name.split(": ", 1)]  # its sender and its subject
    near = Similarity(context.models.encoder()).nearest(telling, [part for part, _ in parts])
    return replace(parts[near[0]][1], is_a_guess=True) if near else None


def _dated(mails: list[Item], context: Context) -> dict[str, Anchor]:
    """By the sender, subject and opening of each. "Tomorrow" counts from the day on which a mail came."""
    found = {}
    with suppress(ToolError), open_mailbox(context) as mailbox:  # without it, the date is asked for
        for item in mails:
            if not (mail := mailbox.get(str(item.id), OPENING_BYTES)):
                continue
            text = f"{item.label}\n{mail.content.new_text}"[:MOST_CHARACTERS]
            then = replace(context.present, now=mail.arrived.astimezone(context.now.tzinfo), anchor=None)
            if (when := _only_date(text, then, context.present)) and when.date:
                start = datetime.combine(when.date, when.time) if when.time else when.date
                end = when.ending(start) if when.end_time and isinstance(start, datetime) else start
                found[text] = Anchor(item.label, start, end if when.time else when.end_date or end, is_in_a_mail=True)
    return found


def _only_date(text: str, then: Present, present: Present) -> When | None:
    """The one future date in a text, or None. A date with a time is preferred, and a lone time is joined to it."""
    whens = [
        when
        for said, when in phrases_in(text, then)
        if not (when.recurrence or when.onwards or is_an_origin(said, then))
    ]
    whens = [when.but(time=None) if when.part_starts else when for when in whens]
    days = [one for one in whens if one.date and one.date >= present.today and (one.throughout or not one.end_date)]
    days = [one for one in days if one.time] or days
    if len({(one.date, one.time) for one in days}) != 1:
        return None
    hours = {one for one in whens if one.time and not (one.date or one.by)}
    return hours.pop().but(date=days[0].date) if len(hours) == 1 and not days[0].time else days[0]
