"""Reads the log, which is the completed tasks and the user's reports together, and matches a deed to its entries."""

from datetime import date, datetime, time, timedelta

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue, series
from gofer.memory.replacement import is_standing
from gofer.memory.search import search
from gofer.memory.similarity import SAME, WordSimilarity, fragments
from gofer.memory.terms import content_words
from gofer.nlu.grammars import deeds, syntax
from gofer.nlu.grammars.deeds import Deed
from gofer.schemas import LogEntry, Memory, Task
from gofer.store.tasks import Selection, stems_of
from tools.mail.send import SendEmail

say = Catalogue(__file__)

WRITING = ("email", "mail", "write", "message", "contact", "send")
MOST_MAILS = 200
MOST_READ = 1000
MOST_WORDINGS = 12
"""Different texts that are compared by meaning in one search."""
MOST_WORDS = 12
SAME_DEED = 0.74
"""The cosine from which two verbs with one object mean the same: "ring" and "call" the bank."""
WORTH_TELLING, WORTH_OFFERING = 0.48, 0.6
"""The cosines from which a near miss is mentioned in an answer, and is offered to be ticked off."""


def entries(context: Context, deed: str | None, first: date | None, last: date | None) -> list[LogEntry]:
    """What was done on those days, latest first. With `deed`, only what matches those words."""
    first, last = first or date.min, last or date.max
    found = _candidates(context, deed, first, last)
    if deed:
        matcher = Matcher(deeds.parse(deed, in_any_tense=True), context)
        fits = {text: matcher.fits(text) for text in dict.fromkeys(entry.text for entry in found)}
        found = [entry for entry in found if fits[entry.text] and not _is_another_sense(deed, entry.text, context)]
        found += sent_mail(context, deed, first, last)
    return sorted(found, key=_recency, reverse=True)


def _is_another_sense(deed: str, text: str, context: Context) -> bool:
    """To "go for a run" takes no object, so "run the backup" is none, unless its meaning is close."""
    asked, told = (deeds.parse(one, in_any_tense=True) for one in (deed, text))
    is_its_noun = syntax.has_an_indefinite(deed) and asked.words == [told.verb]
    has_an_object = syntax.is_definite(rest := deeds.object_of(text)) or rest.partition(" ")[0].endswith("s")
    return is_its_noun and has_an_object and WordSimilarity(context.models.encoder()).cosine(deed, text) < WORTH_TELLING


def closest_entry(context: Context, deed: str) -> LogEntry | None:
    found = sorted(_candidates(context, deed, date.min, date.max), key=_recency, reverse=True)
    text = _closest(deed, [entry.text for entry in found], WORTH_TELLING, context)
    return next((entry for entry in found if entry.text == text), None)


def sequel_of(entry: LogEntry, context: Context) -> LogEntry | None:
    """A later entry that has this one's verb and may be it again: "took another dose" after "took an aspirin"."""
    verb, cosine = deeds.parse(entry.text).verb, WordSimilarity(context.models.encoder()).cosine
    later = [one for one in entries(context, None, entry.done_on, None) if _recency(one) > _recency(entry)]
    vague = [one for one in later if syntax.has_an_indefinite(one.text) and deeds.parse(one.text).verb == verb]
    return next((one for one in vague[:MOST_WORDINGS] if cosine(entry.text, one.text) >= WORTH_TELLING), None)


def closest_tasks(deed: str, context: Context) -> list[Task]:
    """The pending tasks that a report may be about, though it is not in their words."""
    which = Selection(status="pending", words=_any_of(deeds.parse(deed).things[:MOST_WORDS]))
    tasks = context.records.tasks.select(which, "due_date", MOST_READ) if which.words else []
    title = _closest(deed, [task.title for task in tasks if not task.kind], WORTH_OFFERING, context)
    return [task for task in tasks if task.title == title]


def _closest(deed: str, texts: list[str], at_least: float, context: Context) -> str | None:
    """The text that is most like the deed, among those that name one of its things."""
    things, likeness = deeds.parse(deed, in_any_tense=True).things, WordSimilarity(context.models.encoder())
    sharing = [text for text in dict.fromkeys(texts) if likeness.lacking(things, content_words(text)) != things]
    cosine, text = max(((likeness.cosine(deed, text), text) for text in sharing[:MOST_WORDINGS]), default=(0.0, ""))
    return text if cosine >= at_least else None


def _recency(entry: LogEntry) -> tuple[date, time, int]:
    return entry.done_on, entry.done_at or time(), entry.memory_id or 0


def _candidates(context: Context, deed: str | None, first: date, last: date) -> list[LogEntry]:
    """What was done on those days. With `deed`, only what has one of its words or is near it in meaning."""
    records, workspace, asked = context.records, context.workspace or "", deeds.parse(deed or "", in_any_tense=True)
    words = asked.words[:MOST_WORDS]
    if deed and not words:
        return []
    holding = [*fragments(words), *(form for word in words for form in deeds.forms(word))]
    told = records.memories.done(workspace, first, last, MOST_READ, holding)
    if deed:
        near = [one for one in search(deed, context) if one.done_on and first <= one.done_on <= last]
        told = list({one.id: one for one in [*near, *told]}.values())
    else:  # where the car was left is nothing that got done
        told = [one for one in told if one.type == "episodic" or not is_standing(context.parser.statement(one.content))]
    start, end = (_midnight(day, context) for day in (first, last + timedelta(days=last < date.max)))
    which = Selection(status="completed", finished_from=start, finished_before=end, words=_any_of(words))
    completed = [task for task in records.tasks.select(which, "newest", MOST_READ) if not task.kind]  # no timers
    return [*map(of_memory, told), *(of_task(task, context) for task in completed)]


def sent_mail(context: Context, deed: str, first: date, last: date) -> list[LogEntry]:
    """The emails that Gofer sent on those days, if the deed is one of writing to their recipient."""
    asked = deeds.parse(deed, in_any_tense=True)
    if not (asked.things or asked.verb in SendEmail.nouns) or WordSimilarity(None).lacking([asked.verb], WRITING):
        return []
    found, names = [], {person.email: person.name for person in context.records.people.all()}
    for entry in context.records.ledger.sent_by(SendEmail.name, MOST_MAILS):
        to, subject = series([names.get(one, one) for one in entry.input.get("to", [])]), entry.input.get("subject")
        at, text = entry.timestamp.astimezone(context.now.tzinfo), say("emailed", to=to, subject=subject)
        is_theirs = not WordSimilarity(None).lacking(asked.things, content_words(text))
        if is_theirs and first <= at.date() <= last:
            found.append(LogEntry(text=text, done_on=at.date(), done_at=at.time().replace(microsecond=0)))
    return found


def open_tasks(deed: str, context: Context) -> list[Task]:
    """The pending tasks for a deed, soonest first."""
    asked = deeds.parse(deed, in_any_tense=True)
    which, matcher = Selection(status="pending", words=_any_of(asked.words[:MOST_WORDS])), Matcher(asked, context)
    tasks = context.records.tasks.select(which, "due_date", MOST_READ) if asked.words else []
    return [task for task in tasks if not task.kind and matcher.fits(task.title)]


def of_memory(memory: Memory) -> LogEntry:
    assert memory.done_on, "only a deed is in the log"
    return LogEntry(text=memory.content, done_on=memory.done_on, done_at=memory.done_at, memory_id=memory.id)


def of_task(task: Task, context: Context) -> LogEntry:
    if task.done_on:
        return LogEntry(text=task.title, done_on=task.done_on, task_id=task.id)
    moment = (task.completed_at or task.created_at).astimezone(context.now.tzinfo)
    return LogEntry(text=task.title, done_on=moment.date(), done_at=moment.time(), task_id=task.id)


class Matcher:
    """Tells whether a text is about one deed, in any tense or in close words."""

    def __init__(self, asked: Deed, context: Context) -> None:
        self._asked, self._likeness = asked, WordSimilarity(context.models.encoder())
        self._left = MOST_WORDINGS

    def fits(self, text: str) -> bool:
        asked, told, likeness = self._asked, deeds.parse(text, in_any_tense=True), self._likeness
        if not deeds.opens_with_a_verb(text) and (asked.verb in ("", *deeds.DOSING) or told.verb in asked.things):
            told = Deed("", told.words)  # "statin pill"
        missing, spare = likeness.lacking(asked.words, told.words), likeness.lacking(told.words, asked.words)
        if not missing or "".join(asked.words) in ("".join(told.words), "".join(told.things)):  # "hair cut"
            return True
        self._left -= 1
        if self._left < 0:
            return False
        missing = [word for word in missing if not word.isalpha() or likeness.nearest(word, spare[:MOST_WORDS]) < SAME]
        things = [word for word in missing if word != asked.verb]
        if things and (
            things == asked.things or asked.things[-1] in things or {*filter(str.isalpha, spare)} - {told.verb}
        ):
            return False  # only a word that narrows may be lacking: "the filter" for "the water filter"
        if asked.verb not in missing:
            return True
        if not asked.things:
            return False
        if not told.verb:  # "milk", for "buy milk"
            return not spare or not deeds.is_report(text)
        doing = [" ".join([verb, *asked.things]) for verb in (asked.verb, told.verb)]
        return likeness.cosine(*doing) >= SAME_DEED and likeness.cosine(asked.verb, told.verb) >= 0.35


def _any_of(words: list[str]) -> list[list[str]]:
    stems = [*stems_of(" ".join(words)), *fragments(words)]
    return [stems] if stems else []


def _midnight(day: date, context: Context) -> datetime | None:
    return None if day in (date.min, date.max) else datetime.combine(day, time(), context.now.tzinfo)
