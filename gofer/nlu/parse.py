"""A model's output for one message: clauses, ranked intents and labelled spans."""

from dataclasses import dataclass

NOTICE = "notice"
"""The topic of a conversation in which a notice has just come."""

ACTS = {
    "yes": "agrees with what was just asked, and changes nothing",
    "no": "refuses what was just asked",
    "cancel": "drops the request in progress",
    "answer": "gives the detail that was just asked for",
    "correct": "changes a detail of the request in progress, or of the thing just handled",
    "wrong_one": "says that the wrong thing was picked, without naming the right one",
    "again": "wants the last action repeated or retried",
    "likewise": "wants the last request once more, for something else: 'and bananas', 'what about Monday?'",
    "more": "wants the next page of a list",
    "why": "asks why a detail is needed, or what the question means",
    "unsure": "hesitates, or does not know",
    "open_ended": "needs writing, planning or judgement: 'make it more polite', 'plan my day'",
    "help": "asks what the assistant can do",
    "greeting": "says hello",
    "thanks": "says thanks or goodbye",
    "other": "anything else",
}
"""Intents that steer the conversation. Every other intent is the name of a tool."""

ROLES = {
    "title": "the name to give a task or an event",
    "target": "the words that point at an existing task or event: 'groceries', 'it', 'the second one', 'all'",
    "description": "a longer note on a task",
    "when": "a date, time, range, length or repetition",
    "was": "the date or time that something has now, in a request to change it",
    "until": "the time at which something is to end",
    "longer": "the length of time to add to an event",
    "shorter": "the length of time to take off an event",
    "except": "what is ruled out, or spared from 'all'",
    "proviso": "a condition or a reservation: 'if it rains', 'when I get home'",
    "tag": "a tag, or the name of a list",
    "untag": "a tag to take off",
    "onto": "the list that a task is to move to, off the one that it is on",
    "parent": "the task that something is a step of",
    "yearly": "the date of a birthday or an anniversary",
    "person": "a name, relation or address: a recipient, a guest, or who is being described",
    "cc": "someone who gets a copy",
    "also": "someone to add to the recipients or guests",
    "without": "someone to take off the recipients or guests",
    "subject": "the subject of a mail",
    "body": "the text of a message",
    "postscript": "words to add to the end of a message",
    "signature": "the name to sign a message with",
    "send_at": "the time at which a mail is to go",
    "awaited": "the person whose answer to a mail makes a reminder needless",
    "remove": "words to take out of a message or a title",
    "name": "the new name of a contact or a list",
    "email": "an address to save",
    "phone": "a phone number to save",
    "relation": "what someone is to the user: 'sister'",
    "whose": 'the person whose relative or colleague someone is: the Ann of "Ann\'s husband"',
    "url": "the web address of someone's calendar",
    "location": "where an event takes place, where to search, or whose clock is meant",
    "query": "what to search the web for, or the kind of business to find",
    "goods": "the thing to sell",
    "price": "the price to ask",
    "fact": "what is to be remembered, as a statement",
    "field": "the name of a detail to change, when no other role says so: 'destination'",
    "value": "a new value, when nothing says which detail it is",
    "old": "the value that is being replaced",
}
"""Roles whose span is the value itself."""

CHOICES = {
    "priority": ("high", "medium", "low"),
    "status": ("pending", "completed", "overdue", "deleted"),
    "sort": ("due_date", "priority", "title", "newest"),
    "clear": (
        "due_date",
        "due_time",
        "recurrence",
        "description",
        "tags",
        "cc",
        "location",
        "email",
        "phone",
        "relation",
        "parent",
        "birthday",
        "invitation",
        "send_at",
        "signature",
    ),
    "grouping": ("apart", "together"),
    "change": ("title", "when", "priority", "description", "tag", "person", "subject", "body", "location"),
    "scope": ("one", "following", "series"),
    "mode": ("draft",),
    "cadence": ("after_completion", "until_done", "day_and_night"),
    "rule": ("briefing", "weekly_review", "event_prep", "deadline", "reminder", "important_email", "approvals"),
    "switch": ("on", "off"),
    "deed": ("add", "change", "complete", "delete", "send"),
    "condition": ("new", "like_new", "used", "for_parts"),
}
"""Roles whose span stands for one of a few values: 'urgent' is priority=high, and 'rename' with no new name
is change=title."""


@dataclass(frozen=True)
class Span:
    role: str
    text: str
    """As typed, without the quotation marks around it."""
    value: str | None = None
    """Set for the roles in CHOICES."""
    quoted: bool = False
    start: int | None = None
    """Where `text` begins in the clause, if known."""
    problem: str | None = None
    """Why a time cannot be known, if the user's data has shown that."""


@dataclass(frozen=True)
class Guess:
    intent: str
    confidence: float


@dataclass(frozen=True)
class Clause:
    """One request, or one move in the conversation."""

    text: str
    guesses: tuple[Guess, ...]
    """Likeliest first; never empty."""
    spans: tuple[Span, ...] = ()
    left_over: tuple[str, ...] = ()
    """Words that seem to matter, and that are in no span."""


@dataclass(frozen=True)
class Parse:
    clauses: tuple[Clause, ...]
    model: str
