"""Stores and selects tasks, with a word index for finding one by name."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cache
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from gofer import matching
from gofer.schemas import Task
from gofer.store.notices import Notices
from gofer.store.rows import OWNER, Condition, NumberedRows, prepared
from gofer.store.statements import insert
from gofer.store.tables import RINGING_KINDS, task_words, tasks

MOST_WORDS, LONGEST, MOST_TERMS = 200, 100, 10
COMMON = 500
"""The count of a word's tasks stops at this number."""
OPEN = "!"
"""Before the key of a list, it makes the key of that list's open tasks."""
SPENT = "~"
"""The key of the timers and alarms that have rung, and of the plain items that have been ticked off a list."""

_ADDING = task_words.insert()
_HOLDERS = prepared(task_words, task_words.c.word.in_(sa.bindparam("words"))).with_only_columns(task_words.c.task)
_HOW_COMMON = sa.select(sa.func.count()).select_from(_HOLDERS.limit(COMMON).subquery())
_ANY = prepared(task_words, task_words.c.word == sa.bindparam("word")).limit(1)
_FILED = prepared(task_words, task_words.c.word == sa.bindparam("word")).with_only_columns(sa.func.count())
_BEGINNING = (
    prepared(task_words, task_words.c.word >= sa.bindparam("first"), task_words.c.word < sa.bindparam("past"))
    .with_only_columns(task_words.c.word)
    .distinct()
)

Order = Literal["added", "newest", "due_date", "priority", "title"]
PageOrder = Literal[Order, "closed"]
"""`closed` begins with what was last completed or deleted."""
_ORDERS: dict[PageOrder, Sequence[Any]] = {
    "added": [],
    "newest": [tasks.c.id.desc()],
    "due_date": [tasks.c.due_date.nulls_last(), tasks.c.due_time.nulls_last()],
    "priority": [sa.case({"high": 0, "medium": 1}, value=tasks.c.priority, else_=2)],
    "title": [sa.func.lower(tasks.c.title)],
    "closed": [sa.func.coalesce(tasks.c.deleted_at, tasks.c.completed_at).desc().nulls_last(), tasks.c.id.desc()],
}
_KEPT = sa.func.coalesce(tasks.c.deleted_at.is_(None), sa.false())
"""Outside the trash, in a form that no index answers, so that a narrower one is used."""
_STEPS = tasks.alias("steps")
_STATUSES = ("pending", "completed")
_HOW_MANY = prepared(tasks, tasks.c.deleted_at.is_(None), tasks.c.status == sa.bindparam("status")).with_only_columns(
    sa.func.count().label("count")
)
_BEYOND = prepared(tasks).with_only_columns(tasks.c.id).limit(1).offset(sa.bindparam("number"))


def index_keys(task: Mapping[str, Any]) -> set[str]:
    """What a task's row is filed under: stems, and keys for the whole title, for each tag and for its state."""
    title, tags = task["title"], task["tags"]
    stems = [stem for text in (title, *tags, task["description"] or "") for stem in stems_of(text)]
    keys = {*list(dict.fromkeys(stems))[:MOST_WORDS], *title_keys(title), *map(tag_key, tags)}
    if task["deleted_at"]:
        return keys
    if task["status"] == "pending":
        return keys | {OPEN + tag_key(tag) for tag in tags}
    is_an_item = tags and not (task["due_date"] or task["parent_id"]) and task["priority"] == "medium"
    return keys | {SPENT} if task["kind"] or is_an_item else keys


def stems_of(text: str) -> list[str]:
    return [matching.stem(word)[:LONGEST] for word in matching.words(text)]


def title_keys(title: str) -> set[str]:
    """Index keys for a whole title. Two titles that match exactly share one."""
    return {_key("=", title, stems_of(title)), _key("=", title, matching.words(title))}


def tag_key(tag: str) -> str:
    return _key("#", tag, stems_of(tag))


def _key(mark: str, text: str, words: Sequence[str]) -> str:
    return mark + ("".join(words) or text.casefold().strip())[:LONGEST]


class TaskWords:
    def __init__(self, connection: sa.Connection, user: str) -> None:
        self._connection, self._user = connection, user

    def add(self, filed: Iterable[tuple[int, Collection[str]]]) -> None:
        if rows := [{"user": self._user, "word": word, "task": task} for task, words in filed for word in words]:
            insert(self._connection, _ADDING, rows)

    def remove(self, task: int, words: Collection[str]) -> None:
        if words:
            its = (task_words.c.user == self._user, task_words.c.word.in_(words), task_words.c.task == task)
            self._connection.execute(task_words.delete().where(*its))

    def beginning(self, start: str) -> list[str]:
        return list(self._run(_BEGINNING, first=start, past=start + chr(0x10FFFF)).scalars())

    def held(self, wanted: Sequence[Collection[str]]) -> list[Condition]:
        """Conditions that a task has a word from each group. The rarest group drives the query."""
        rarest, *rest = wanted if len(wanted) == 1 else sorted(wanted, key=self._how_common)
        holders = sa.select(task_words.c.task).where(task_words.c.user == OWNER)
        leading = tasks.c.id.in_(holders.where(task_words.c.word.in_(rarest)))
        return [leading, *map(self.has, rest)]

    def has(self, words: Collection[str]) -> Condition:
        filed = task_words.alias()
        return sa.exists().where(filed.c.user == OWNER, filed.c.word.in_(words), filed.c.task == tasks.c.id)

    def count(self, word: str) -> int:
        return int(self._run(_FILED, word=word).scalar_one())

    def typed(self, text: str) -> list[Condition]:
        """Conditions for a search as it is typed. The index adds tags, other forms of a word, and case beyond ASCII."""
        holders, word = sa.select(task_words.c.task).where(task_words.c.user == OWNER), task_words.c.word
        wanted: list[Condition] = []
        for term in text.split()[:MOST_TERMS]:
            filed = [holders.where(word >= stem, word < stem + chr(0x10FFFF)) for stem in stems_of(term)[:MOST_TERMS]]
            indexed = sa.and_(*map(tasks.c.id.in_, filed)) if filed else sa.false()
            wanted.append(_holds(tasks.c.title, term) | _holds(tasks.c.description, term) | indexed)
        return wanted

    def joined(self, word: str) -> Condition:
        """Quicker than `held` for a common word. Only `task_words.c.task` may order it, or SQLite reads every task."""
        return (task_words.c.user == OWNER) & (task_words.c.word == word) & (task_words.c.task == tasks.c.id)

    def _how_common(self, words: Collection[str]) -> int:
        return int(self._run(_HOW_COMMON, words=list(words)).scalar_one())

    def _run(self, query: sa.Select[Any], **parameters: Any) -> sa.CursorResult[Any]:
        return self._connection.execute(query, {"owner": self._user, **parameters})


@dataclass(frozen=True)
class Selection:
    """A filter on tasks. Every condition must hold."""

    trashed: bool = False
    status: str | None = None
    priority: str | None = None
    due_from: date | None = None
    due_to: date | None = None
    due_again: Collection[int] = ()  # these pass `due_from`, as they come round again
    finished_from: datetime | None = None
    finished_before: datetime | None = None
    late_at: datetime | None = None
    """In the user's zone, as is `not_late_at`."""
    not_late_at: datetime | None = None
    ids: Collection[int] | None = None
    parents: Collection[int] | None = None
    """It is a step of one of these."""
    words: Sequence[Collection[str]] = ()
    """It has a word from each group. See `task_words`."""
    text: str | None = None
    """It has this anywhere in its title or its description. No index helps with that."""
    ordinary: bool = False
    """It is no timer or alarm."""
    tidy: bool = False
    """It is not filed under SPENT."""
    also: Sequence[Condition] = ()


class TaskCounts(NamedTuple):
    total: int
    completed: int


class Tasks(NumberedRows[Task]):
    table = tasks
    model = Task

    def __init__(self, connection: sa.Connection, user: str) -> None:
        super().__init__(connection, user)
        self.words = TaskWords(connection, user)
        self._notices = Notices(connection, user)

    def insert(self, thing: Task) -> None:
        super().insert(thing)
        self._refile(thing.id, None, thing)

    def put(self, thing: Task) -> None:
        if not (old := self.get(thing.id)):
            self.insert(thing)
            return
        self._set({"id": thing.id}, **thing.model_dump())
        self._refile(thing.id, old, thing)
        if old.is_open and not (thing.is_open and _due(thing) == _due(old)):
            self._notices.settle(f"task:{thing.id}")

    def erase(self, number: int) -> None:
        self._refile(number, self.get(number), None)
        self._notices.settle(f"task:{number}")
        super().erase(number)

    def all(
        self, *, trashed: bool = False, status: str | None = None, after: int = 0, limit: int | None = None
    ) -> list[Task]:
        """Returns the tasks outside the trash, or those in it, in the order added."""
        wanted = self._selected(Selection(trashed, status)).where(tasks.c.id > after)
        return self._load(wanted.order_by(tasks.c.id).limit(limit))

    def due(self, first: date | None, last: date, limit: int | None = None) -> list[Task]:
        """Pending tasks due on those days, soonest first."""
        return self.select(Selection(status="pending", due_from=first or date.min, due_to=last), "due_date", limit)

    def select(self, which: Selection, order: Order = "added", limit: int | None = None) -> list[Task]:
        return self._load(self._ordered(which, order).limit(limit))

    def open_with(self, stems: Sequence[str], limit: int) -> list[Task]:
        """The newest pending tasks that have all these stems, timers apart. Quick enough to ask on every turn."""
        longest_first = sorted(stems, key=len, reverse=True)
        bound = {f"word{place}": stem for place, stem in enumerate(longest_first)}
        return self._load(_open_with(len(stems)), most=limit, **bound) if stems else []

    def page(self, which: Selection, order: PageOrder, limit: int, offset: int = 0, after: int = 0) -> list[Task]:
        """The same as `select`, and quicker when there is much to sort, since an index alone can give the ids."""
        if order == "due_date" and not (which.status or which.words or after):  # the index sorts within a status
            firsts = [self._ordered(replace(which, status=one), order).limit(offset + limit) for one in _STATUSES]
            either = sa.union_all(*(one.with_only_columns(tasks.c.id).subquery().select() for one in firsts))
            query = self._query(tasks.c.id.in_(either)).order_by(*_ORDERS[order], tasks.c.id)
            return self._load(query.limit(limit).offset(offset))
        ids = self._ordered(which, order).with_only_columns(tasks.c.id)
        ids = ids.where(tasks.c.id > after) if after else ids
        places = {number: place for place, number in enumerate(self._run(ids.limit(limit).offset(offset)).scalars())}
        return sorted(self.among(places), key=lambda task: places[task.id])

    def folded(self, which: Selection) -> Selection:
        """Without the steps whose parents it selects."""
        selected = self._selected(which).with_only_columns(tasks.c.id).correlate(None)
        return replace(which, also=[*which.also, tasks.c.parent_id.is_(None) | tasks.c.parent_id.not_in(selected)])

    def count(self, which: Selection) -> TaskCounts:
        """The index alone counts what is open on a list, and what a tidy selection leaves out."""
        word = self._only_word(which)
        if word and word.startswith("#") and which == Selection(status="pending", words=which.words):
            return TaskCounts(self.words.count(OPEN + word), 0)
        if not which.words and which == Selection(tidy=True, words=which.words):
            pending, completed = (self._read(_HOW_MANY, status=one)[0]["count"] for one in _STATUSES)
            completed -= self.words.count(SPENT)
            return TaskCounts(pending + completed, completed)
        counts = (sa.func.count(), sa.func.count().filter(tasks.c.status == "completed"))
        return TaskCounts._make(self._run(self._selected(which, word).with_only_columns(*counts)).one())

    def progress(self, parents: Collection[int]) -> dict[int, TaskCounts]:
        """Counts the steps of each of these tasks that has any."""
        counts = (tasks.c.parent_id, sa.func.count(), sa.func.count().filter(tasks.c.status == "completed"))
        steps = self._query(tasks.c.parent_id.in_(parents), _KEPT)
        query = steps.with_only_columns(*counts).group_by(tasks.c.parent_id)
        rows: Iterable[Any] = self._run(query)
        return {parent: TaskCounts(total, completed) for parent, total, completed in rows}

    def parents(self, limit: int) -> list[Task]:
        """The pending tasks that have steps and are no steps themselves."""
        named = self._run(self._query(tasks.c.parent_id > 0).with_only_columns(tasks.c.parent_id).distinct())
        which = Selection(status="pending", ids=list(named.scalars()), also=[tasks.c.parent_id.is_(None)])
        return self.select(which, limit=limit)

    def open_by_tag(self) -> dict[str, int]:
        """The number of pending tasks on each list, under the spelling that its newest task has."""
        word, pending = task_words.c.word, sa.func.count().filter(tasks.c.status == "pending")
        tagged = (task_words.c.user == OWNER) & (word >= "#") & (word < "$") & (task_words.c.task == tasks.c.id)
        query = self._query(tagged, _KEPT)
        counted = query.with_only_columns(word, sa.func.max(tasks.c.id), pending).group_by(word)
        rows: Sequence[Any] = self._run(counted).all()
        newest = {task.id: task for task in self.among([number for _, number, _ in rows])}
        return {tag: count for key, number, count in rows for tag in newest[number].tags if tag_key(tag) == key}

    def ringing(self, kind: str | None = None) -> list[Task]:
        """The timers and alarms that are set, or those of one kind, soonest first."""
        found = self._few(_of_kind(kind))
        return sorted(found, key=lambda task: (task.due_date or date.max, task.due_time or time(), task.id))

    def rung(self, kind: str, since: datetime) -> list[Task]:
        """The timers or the alarms that have rung since then, the latest first."""
        recent = Selection(status="completed", due_from=since.date(), finished_from=since, also=[_of_kind(kind)])
        return sorted(self._load(self._selected(recent)), key=lambda task: task.completed_at or since, reverse=True)

    def repeating(self) -> list[Task]:
        return self._few(tasks.c.recurrence > "")

    def paused(self, now: datetime) -> list[Task]:
        """The pending tasks with a pause that is not over."""
        return [
            task
            for task in self._few(tasks.c.paused_from.is_not(None))
            if not task.paused_until or task.paused_until > now
        ]

    def _few(self, indexed: Condition) -> list[Task]:
        """The pending tasks in a partial index. Asked for whole rows, SQLite would sooner read all of the user's."""
        ids = self._selected(Selection(status="pending", also=[indexed])).with_only_columns(tasks.c.id)
        return self.among(list(self._run(ids).scalars()))

    def are_at_most(self, number: int) -> bool:
        return self._run(_BEYOND, number=number).first() is None

    def _ordered(self, which: Selection, order: PageOrder) -> sa.Select[Any]:
        if order in ("added", "newest") and (word := self._only_word(which)):
            filed = task_words.c.task
            return self._selected(which, word).order_by(filed.desc() if order == "newest" else filed)
        return self._selected(which).order_by(*_ORDERS[order], tasks.c.id)

    def _only_word(self, which: Selection) -> str | None:
        """The one word or list that all the selected tasks are filed under, if there is no other to look for."""
        if len(which.words) != 1 or which.ids is not None or which.parents is not None:
            return None
        (words,) = which.words
        if len(words) > 1 and all(word.startswith("#") for word in words):  # the spellings of a list's name
            words = [word for word in words if self._read(_ANY, word=word)] or words
        return next(iter(words)) if len(words) == 1 else None

    def _selected(self, which: Selection, only_word: str | None = None) -> sa.Select[Any]:
        c, wanted = tasks.c, [*which.also]
        wanted += [c.deleted_at.is_not(None) if which.trashed else c.deleted_at.is_(None)]
        wanted += [c.status == which.status] if which.status else []
        wanted += [c.kind.is_(None)] if which.ordinary else []
        wanted += [~self.words.has([SPENT])] if which.tidy else []
        wanted += [c.priority == which.priority] if which.priority else []
        again = [c.id.in_(which.due_again)] if which.due_again else []
        wanted += [sa.or_(c.due_date >= which.due_from, *again)] if which.due_from else []
        wanted += [c.due_date <= which.due_to] if which.due_to else []
        wanted += [~_done_before(which.finished_from)] if which.finished_from else []
        wanted += [_done_before(which.finished_before)] if which.finished_before else []
        wanted += [c.due_date <= now.date(), _late(now)] if (now := which.late_at) else []
        wanted += [~_late(now)] if (now := which.not_late_at) else []
        wanted += [_holds(c.title, text) | _holds(c.description, text)] if (text := which.text) else []
        named: list[Condition] = [] if which.ids is None else [c.id.in_(which.ids)]
        named += [] if which.parents is None else [c.id.in_(_steps_of(which.parents))]
        if which.words:
            named += [self.words.joined(only_word)] if only_word else self.words.held(which.words)
        if not named:
            return self._query(*wanted)
        # Hidden from the indexes, or SQLite would sooner read every pending task than fetch the few that are named.
        return self._query(*named, sa.func.coalesce(sa.and_(*wanted), sa.false()))

    def _refile(self, number: int, old: Task | None, new: Task | None) -> None:
        had, has = (index_keys(vars(task)) if task else set() for task in (old, new))
        self.words.remove(number, had - has)
        self.words.add([(number, has - had)])


@cache
def _open_with(count: int) -> sa.Select[Any]:
    holders = sa.select(task_words.c.task).where(task_words.c.user == OWNER)
    first, *rest = (holders.where(task_words.c.word == sa.bindparam(f"word{place}")) for place in range(count))
    others = [one.where(task_words.c.task == tasks.c.id).exists() for one in rest]
    is_open = sa.func.coalesce(_KEPT & (tasks.c.status == "pending") & tasks.c.kind.is_(None), sa.false())
    return (
        prepared(tasks, tasks.c.id.in_(first), *others, is_open).order_by(tasks.c.id.desc()).limit(sa.bindparam("most"))
    )


class TaskSubset(Tasks):
    """Lists and searches as if the user had no tasks but these."""

    def __init__(self, connection: sa.Connection, user: str, ids: Collection[int]) -> None:
        super().__init__(connection, user)
        self._ids = set(ids)

    def count(self, which: Selection) -> TaskCounts:
        return super().count(self._within(which))

    def _selected(self, which: Selection, only_word: str | None = None) -> sa.Select[Any]:
        return super()._selected(self._within(which), only_word)

    def _within(self, which: Selection) -> Selection:
        return replace(which, ids=sorted(self._ids if which.ids is None else self._ids.intersection(which.ids)))


def due_within(first: date | None, last: date | None, *, undated: bool) -> list[Condition]:
    """A condition on the due date, or none if nothing is asked of it."""
    either: list[Condition] = [tasks.c.due_date.is_(None)] if undated else []
    either += [tasks.c.due_date.between(first or date.min, last or date.max)] if first or last else []
    return [sa.or_(*either)] if either else []


def _steps_of(parents: Collection[int]) -> sa.Select[Any]:
    return sa.select(_STEPS.c.id).where(_STEPS.c.user == OWNER, _STEPS.c.parent_id.in_(parents))


def _of_kind(kind: str | None) -> Condition:
    return tasks.c.kind.in_([kind] if kind else RINGING_KINDS)


def _due(task: Task) -> tuple[object, ...]:
    return task.due_date, task.due_time, task.due_fold


def _late(now: datetime) -> Condition:
    passed = tasks.c.due_time.is_not(None) & (tasks.c.due_time < now.time())
    if now.utcoffset() != now.replace(fold=1).utcoffset():  # the first pass of an hour that will be repeated
        passed &= ~tasks.c.due_fold
    return (tasks.c.due_date < now.date()) | ((tasks.c.due_date == now.date()) & passed)


def _done_before(midnight: datetime) -> Condition:
    return sa.func.coalesce(tasks.c.done_on < midnight.date(), tasks.c.completed_at < midnight, type_=sa.Boolean)


def _holds(column: sa.Column[str], text: str) -> Condition:
    return column.icontains(text, autoescape=True)
