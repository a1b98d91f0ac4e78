"""Turns a reader's ParsedTask into a Task, within the limits that add_task has."""

import unicodedata
from dataclasses import dataclass, field
from datetime import date, datetime, time

from gofer.errors import ToolError
from gofer.fields import MAX_MESSAGE, YEARS, printable
from gofer.nlu.grammars.dates import read_rule
from gofer.schemas import Priority, Task
from tools.import_export.batch import Batch, Entry, FoundTask, digest
from tools.import_export.journal import Mark, Reach
from tools.import_export.replies import fault, one_line, quoted, say
from tools.tasks.add import scheduled
from tools.tasks.fields import MOST_TAGS

LONGEST_TITLE, LONGEST_TAG, LONGEST_UID, LONGEST_RULE = 2000, 60, 200, 500


@dataclass
class Due:
    day: date | None = None
    at: time | None = None
    rule: str | None = None
    phrase: str = ""
    """Set if the day depends on when the file is read, as "tomorrow" does."""


@dataclass
class ParsedTask:
    entry: Entry
    title: str
    notes: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    priority: Priority = "medium"
    done: bool = False
    due: Due = field(default_factory=Due)
    after_completion: bool = False
    """Its repetition counts from the day that it is done."""
    created_at: datetime | None = None
    completed_at: datetime | None = None
    uid: str = ""
    keys: list[str] = field(default_factory=list)
    parent: str = ""
    """As in FoundTask."""
    marks: list[Mark] = field(default_factory=list)
    """If there are none, a task with no uid is matched by its title on a later import."""
    withdrawn: bool = False
    """It was given up or deleted. It is not added, and goes to the trash if an earlier file added it."""
    parent_note: str = ""
    """The one of `notes` that names the parent. It counts towards the uid, as it did in 0.1.0, and is not stored."""

    def set_aside(self, key: str, value: object, **facts: object) -> None:
        """Reports a value that cannot be used, and keeps it in the task's notes."""
        self.entry.repair(key, value=quoted(value), **facts)
        self.notes.append(say(f"{key}_note", value=one_line(str(value))))

    def set_priority(self, priority: Priority | None, text: str) -> None:
        """None means that `text` could not be read, and sets it aside."""
        self.priority = priority or self.priority
        if not priority:
            self.set_aside("bad_priority", text)

    def set_due(self, due: Due | None, text: str) -> None:
        """None means that `text` could not be read, and sets it aside."""
        self.due = due or Due()
        if not due:
            self.set_aside("bad_date", text)


def add(parsed: ParsedTask, batch: Batch) -> None:
    if not (title := one_line(parsed.title)):
        if not parsed.withdrawn:
            parsed.entry.skip("no_title")
        return
    if len(title) > LONGEST_TITLE:
        parsed.entry.repair("long_title", limit=LONGEST_TITLE)
        parsed.notes.insert(0, title)
    due = parsed.due
    if due.day and due.day.year not in YEARS:
        parsed.set_aside("bad_date", due.day)
        due = Due()
    tags = _tags(parsed)
    task = Task(
        id=0,
        title=title[:LONGEST_TITLE].rstrip(),
        status="completed" if parsed.done else "pending",
        priority=parsed.priority,
        tags=list(dict.fromkeys(unicodedata.normalize("NFC", tag) for tag in tags)),
        due_date=due.day,
        due_time=due.at,
        created_at=_plausible(parsed.created_at) or batch.present.now,
        completed_at=_plausible(parsed.completed_at) if parsed.done else None,
        deleted_at=batch.present.now if parsed.withdrawn else None,
    )
    task = _scheduled(task, due.rule, parsed, batch)
    task.description = _description(parsed)
    keys, parent = [_short(key) for key in parsed.keys], _short(parsed.parent)
    phrase = due.phrase.lower() or (f"{due.rule} {due.at}" if task.due_date and not due.day else "")
    if uid := _short(parsed.uid):
        batch.tasks.append(FoundTask(task, uid, True, keys, parent, parsed.marks, phrase))
    else:
        # Not by status or priority, so that a line that was ticked off in its file is still the same line.
        when = due.phrase.lower() or (due.day, due.at)
        uid = digest(title, _text(parsed.notes)[:MAX_MESSAGE] or None, sorted(tags), when)
        batch.tasks.append(FoundTask(task, uid, False, keys, parent, parsed.marks or _marks(task), phrase))


def _marks(task: Task) -> list[Mark]:
    return [(Reach.FILE, f"{task.title} {task.due_date}"), (Reach.FILE, task.title)]


def _short(uid: str) -> str:
    return uid if len(uid := one_line(uid)) <= LONGEST_UID else digest(uid)


def _scheduled(task: Task, rule: str | None, parsed: ParsedTask, batch: Batch) -> Task:
    if rule:
        try:
            repeating = {"recurrence": read_rule(rule[:LONGEST_RULE], batch.present.now)}
            task = scheduled(task.model_copy(update=repeating), batch.present)
            return task.model_copy(update={"after_completion": parsed.after_completion})
        except (ValueError, OverflowError, ToolError) as error:
            parsed.set_aside("bad_rule", rule, cause=fault(error))
    return scheduled(task, batch.present) if task.due_time is not None and not task.due_date else task


def _tags(parsed: ParsedTask) -> list[str]:
    tags = list(dict.fromkeys(filter(None, (one_line(tag).lower().lstrip("#") for tag in parsed.tags))))
    kept = [tag for tag in tags if len(tag) <= LONGEST_TAG][:MOST_TAGS]
    if len(kept) < len(tags):
        rest = ", ".join(tag for tag in tags if tag not in kept)
        parsed.set_aside("more_tags", rest, most=MOST_TAGS, longest=LONGEST_TAG)
    return kept


def _text(notes: list[str]) -> str:
    return "\n".join(filter(None, (printable(one).replace("\r\n", "\n").replace("\r", "\n").strip() for one in notes)))


def _description(parsed: ParsedTask) -> str | None:
    if len(text := _text([note for note in parsed.notes if note != parsed.parent_note])) > MAX_MESSAGE:
        parsed.entry.repair("long_description", limit=MAX_MESSAGE)
    return text[:MAX_MESSAGE] or None


def _plausible(moment: datetime | None) -> datetime | None:
    return moment if moment and moment.year in YEARS else None
