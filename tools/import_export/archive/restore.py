"""Stores a validated export, mapping its ids to those of the importing user."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from functools import partial
from itertools import chain
from operator import itemgetter
from typing import Any
from uuid import uuid4

import sqlalchemy as sa

from gofer.memory import terms
from gofer.nlu.grammars import statements
from gofer.rules import Notification
from gofer.schemas import AuditEntry, Memory, Person
from gofer.store.bulk import Bulk, Row
from gofer.store.ledger import columns_of
from gofer.store.people import repair_contacts
from tools.calendar.sources import LOCAL
from tools.import_export.archive.rows import Archive
from tools.import_export.archive.sections import (
    ALARMS,
    AUDIT,
    DRAFTS,
    EVENTS,
    LESSONS,
    MEMORIES,
    MESSAGES,
    NOTICES,
    NUMBERED,
    PEOPLE,
    RULES,
    SETTINGS,
    TASKS,
    THREADS,
    Section,
)
from tools.import_export.batch import Entry, ImportSummary, Uids, digest
from tools.import_export.journal import journal_row, state_of
from tools.import_export.storage import (
    ContactMatcher,
    event_state,
    fill_in,
    store_events,
    store_rows,
    update_restored,
    without_cycles,
)
from tools.import_export.writer import Writer

KINDS = {
    "task": TASKS, "event": EVENTS, "person": PEOPLE, "memory": MEMORIES, "lesson": LESSONS, "reminder": ALARMS,
    "draft": DRAFTS,
}  # fmt: skip
"""The sections, by their entity type in the audit trail."""

# What makes two rows of a table the same thing.
_fact = itemgetter("workspace", "type", "content", "standing")
_lesson = itemgetter("kind", "subject")
_alarm = itemgetter("kind", "key", "minutes_before")


class IdMap:
    """Maps an export's ids to this user's, for one table."""

    def __init__(self, writer: Writer, table: sa.Table) -> None:
        self._writer, self._table = writer, table
        self._new: dict[int, int] = {}
        self._given: set[int] = set()
        self._taken = range(0)

    def match(self, old: int, held: int) -> None:
        self._new.setdefault(old, held)

    def give(self, olds: Sequence[int], at_least: int) -> list[int]:
        """Assigns ids to the new rows, once and in order. Afterwards no id up to `at_least` is free."""
        given = []
        with self._writer.numbering(self._table) as last:
            first = last.value + 1
            for old in olds:
                last.value = max(old, last.value + 1)
                self._new.setdefault(old, last.value)
                given.append(last.value)
            last.value = max(last.value, at_least)
        self._given, self._taken = set(given), range(first, last.value + 1)
        return given

    def __call__(self, old: int) -> int:
        """Returns the new id. An erased row that the history mentions gets an id that no other row will have."""
        if old not in self._new and old in self._taken and old not in self._given:
            self._new[old] = old
        if old not in self._new:
            with self._writer.numbering(self._table) as last:
                self._new[old] = last.value = max(old, last.value + 1)
        return self._new[old]


def own_names(bulk: Bulk, table: sa.Table, names: Collection[str]) -> dict[str, str]:
    """Maps the ids of a table that all users share. One that another user holds gets a stable replacement."""
    own = {name: name for name in names}
    while taken := bulk.held_by_others(table, own.values()):
        own = {name: _replacement(new, bulk.user) if new in taken else new for name, new in own.items()}
    return own


def thread_names(held: Collection[str], user: str, names: Collection[str]) -> dict[str, str]:
    """Each keeps its name, unless version 0.1.0, where users shared names, has imported it under another."""
    return {name: other if (other := _replacement(name, user)) in held else name for name in names}


def _replacement(name: str, user: str) -> str:
    """A stable replacement for an id. Ids that shared the part before the dash, as a turn's steps do, still do."""
    head, dash, rest = name.partition("-")
    return digest(user, head) + dash + (rest if len(rest) < 160 else digest(rest))


class Destination:
    """The importing user's store, with the maps from the export's ids to theirs."""

    def __init__(self, archive: Archive, writer: Writer, summary: ImportSummary) -> None:
        self.archive, self.writer, self.summary = archive, writer, summary
        self.records, self.bulk = records, bulk = writer.records, writer.bulk
        self.numbers = {section: IdMap(writer, section.table) for section in NUMBERED}
        self.notices: dict[int, int] = {}
        rows = archive.rows
        threads = {row["id"] for row in rows[THREADS]}
        threads |= {row["thread"] for section in (MESSAGES, NOTICES, AUDIT) for row in rows[section]}
        steps = {one for row in rows[AUDIT] for one in (row["id"], row["follows"], row["undone_by"], *row["undid"])}
        steps |= {row["entry"] for row in rows[MEMORIES]}
        self._threads = thread_names(records.threads.ids(), records.user, threads - {None, ""})
        self._steps = own_names(bulk, AUDIT.table, steps - {None, ""})

    def thread(self, name: str | None) -> str | None:
        return name and self._threads[name]

    def step(self, name: str | None) -> str | None:
        return name and self._steps[name]

    def new_id(self, kind: str, name: Any) -> Any:
        """Maps an exported id, given as a number or as text. An event's may end in "@" and an occurrence."""
        if not (parts := re.fullmatch(r"([0-9]{1,9})(@.*)?", str(name))) or kind not in (*KINDS, "notice"):
            return name
        old = int(parts[1])
        new = self.notices.get(old, 0) if kind == "notice" else self.numbers[KINDS[kind]](old)
        return new if isinstance(name, int) else f"{new}{parts[2] or ''}"

    def add(self, section: Section, rows: Sequence[Row]) -> None:
        def keep(some: list[Row]) -> None:
            self.bulk.add(section.table, some)
            self.note(section, some)

        self.writer.write(rows, keep)

    def note(self, section: Section, rows: Sequence[Row]) -> None:
        """Journals the rows by their ids alone, so that a memory that is later forgotten leaves no copy."""
        if section in NUMBERED:
            self.writer.journal.add(section.table, [journal_row(row["id"], "added") for row in rows])

    def count(self, section: Section, added: int) -> None:
        self.summary.added[section.name] += added
        self.summary.present[section.name] += max(0, len(self.archive.rows[section]) - added)


def tasks(target: Destination) -> None:
    uids = Uids(target.bulk, TASKS.table)
    rows, new = target.archive.rows[TASKS], _by_uid(TASKS, target, uids)
    exported = {row["id"] for row in rows}

    def with_parent(row: Row) -> Row:
        return row | {"parent_id": target.new_id("task", row["parent_id"]) if row["parent_id"] in exported else None}

    store_rows(TASKS.table, without_cycles(list(map(with_parent, new))), uids, target.writer)
    said = {number: state_of(with_parent(row)) for row in rows if (number := uids.ids.get(row["uid"]))}
    update_restored(TASKS.table, said, target.summary, target.writer)


def drafts(target: Destination) -> None:
    _keep(DRAFTS, target, Uids(target.bulk, DRAFTS.table))


def people(target: Destination) -> None:
    uids, completed = Uids(target.bulk, PEOPLE.table), []
    named = _named(PEOPLE, target, uids)
    namesakes = ContactMatcher(person for person in target.records.people.all() if person.id not in named)

    def lookalike(row: Row) -> int | None:
        if known := namesakes.completed_by(Person.model_validate(row)):
            completed.append(known)
        return known.id if known else None

    said = {uids.ids[row["uid"]]: state_of(row) for row in target.archive.rows[PEOPLE] if row["uid"] in uids.ids}
    update_restored(PEOPLE.table, said, target.summary, target.writer)
    matched = _match(PEOPLE, target, uids, lookalike)
    fill_in(completed, target.writer)
    target.writer.write(matched, partial(uids.save, made=False))
    _keep(PEOPLE, target, uids)


def events(target: Destination) -> None:
    held: dict[Hashable, int] = {href: number for href, (number, _) in target.records.events.held(LOCAL).items()}
    exported = (row["indexed"][0] for row in target.archive.rows[EVENTS])
    said = {held[series.href]: event_state(series) for series in exported if series.href in held}
    update_restored(EVENTS.table, said, target.summary, target.writer)
    new = _numbered(EVENTS, target, held, lambda row: row["indexed"][0].href)
    store_events([(row["id"], row["indexed"]) for row in new], target.writer)


def memories(target: Destination) -> None:
    """Stores memories without vectors. The next search makes those, since that takes the encoder."""
    stored, uids = target.records.memories, Uids(target.bulk, MEMORIES.table)
    named = _named(MEMORIES, target, uids)
    held = [row for row in target.bulk.rows(MEMORIES.table, columns=MEMORIES.columns) if row["id"] not in named]
    facts = {_fact(row): row["id"] for row in held if row["standing"] == "current" and row["type"] != "episodic"}
    matched = _match(MEMORIES, target, uids, lambda row: facts.get(_fact(row)))
    target.writer.write(matched, partial(uids.save, made=False))

    def keep(some: list[Row]) -> None:
        for row in some:
            memory = Memory.model_validate(row | {"entry": target.step(row["entry"])})
            topic = None if memory.type == "episodic" else statements.parse(memory.content).topic
            stored.add(memory, topic, terms.packed(memory.content), None)
            if row["standing"] in ("forgetting", "forgotten"):
                stored.blank([memory.id])
            elif row["standing"] != "current":
                newer = row["replaced_by"] and target.numbers[MEMORIES](row["replaced_by"])
                stored.mark([memory.id], row["standing"], newer)
        uids.save([(row["uid"], row["id"]) for row in some], made=True)
        target.note(MEMORIES, some)

    target.writer.write(_by_uid(MEMORIES, target, uids), keep)


def lessons(target: Destination) -> None:
    held = {_lesson(row): row["id"] for row in target.bulk.rows(LESSONS.table)}
    new = _numbered(LESSONS, target, held, _lesson)
    for row in new:
        if row["kind"] == "choice":  # its subject begins with the kind of thing that was chosen
            row["value"]["id"] = target.new_id(row["subject"].partition(" ")[0], row["value"]["id"])
        for key in row["value"].keys() & {"name_id", "whose_id"}:
            row["value"][key] = target.new_id("person", row["value"][key])
    target.add(LESSONS, new)


def alarms(target: Destination) -> None:
    def keep(some: list[Row]) -> None:
        target.bulk.add(ALARMS.table, some)
        target.note(ALARMS, some)
        target.writer.subjects |= {f"{row['kind']}:{row['key']}".partition("@")[0] for row in some}

    held = {_alarm(row): row["id"] for row in target.bulk.rows(ALARMS.table)}
    for row in target.archive.rows[ALARMS]:
        row["key"] = target.new_id(row["kind"], row["key"])
    target.writer.write(_numbered(ALARMS, target, held, _alarm), keep)


def _named(section: Section, target: Destination, uids: Uids) -> set[int | None]:
    """Returns the ids of the stored rows that the export names by uid. They are never matched by content."""
    return {uids.ids.get(row["uid"]) for row in target.archive.rows[section]}


def _match(
    section: Section, target: Destination, uids: Uids, same: Callable[[Row], int | None]
) -> list[tuple[str, int]]:
    """Gives each row with an unknown uid the id of its lookalike, if it has one."""
    unknown = [row for row in target.archive.rows[section] if row["uid"] not in uids.ids]
    matched = [(row["uid"], number) for row in unknown if (number := same(row))]
    uids.ids.update(matched)
    return matched


def _keep(section: Section, target: Destination, uids: Uids) -> None:
    store_rows(section.table, _by_uid(section, target, uids), uids, target.writer)


def _by_uid(section: Section, target: Destination, uids: Uids) -> list[Row]:
    return _numbered(section, target, dict(uids.ids.items()), lambda row: row["uid"])


def _numbered(
    section: Section, target: Destination, held: dict[Hashable, int], key: Callable[[Row], Hashable]
) -> list[Row]:
    """The rows that are new, under the ids that they get."""
    numbers, rows = target.numbers[section], sorted(target.archive.rows[section], key=lambda row: row["id"])
    new: dict[Hashable, Row] = {}
    for row in rows:
        if key(row) not in held:
            new.setdefault(key(row), row)
    ids = numbers.give([row["id"] for row in new.values()], target.archive.last_ids.get(section.name, 0))
    held.update(zip(new, ids, strict=True))
    for row in rows:
        numbers.match(row["id"], held[key(row)])
    target.count(section, len(new))
    return [row | {"id": held[name]} for name, row in new.items()]


def threads(target: Destination) -> None:
    rows, held = target.archive.rows, target.records.threads.ids()
    listed = {row["id"]: row for row in rows[THREADS]}
    unlisted = {row["thread"]: dict.fromkeys(THREADS.columns) for row in rows[MESSAGES] if row["thread"] not in listed}
    named = {target.thread(name): row for name, row in (listed | unlisted).items()}
    new = [row | {"id": name} for name, row in named.items() if name not in held]
    target.add(THREADS, [row | {"checkpoint_key": uuid4().hex} for row in new])
    target.count(THREADS, len(new))


def messages(target: Destination) -> None:
    rows = [row | {"thread": target.thread(row["thread"])} for row in target.archive.rows[MESSAGES]]
    held = Counter(_keys(target.bulk.rows(MESSAGES.table, columns=("thread", "role", "created_at", "turn"))))
    turns: list[list[Row]] = [[]]  # a batch ends only after a reply, by which the message before it is known
    for row, key in zip(rows, _keys(rows), strict=True):
        held[key] -= 1
        if held[key] < 0:
            turns[-1].append(row)
            turns += [[]] if row["turn"] else []
    target.writer.write(filter(None, turns), lambda some: target.bulk.add(MESSAGES.table, [*chain(*some)]), size=len)
    target.count(MESSAGES, sum(map(len, turns)))


def notices(target: Destination) -> None:
    held: dict[Hashable, list[int]] = defaultdict(list)
    for row in reversed(target.bulk.rows(NOTICES.table)):
        held[row["rule"], row["created_at"]].append(row["id"])
    new = []
    for row in target.archive.rows[NOTICES]:
        if same := held[row["rule"], row["created_at"]]:
            target.notices[row["id"]] = same.pop()
            continue
        kind, _, name = (row["subject"] or "").partition(":")
        own = {
            "subject": f"{kind}:{target.new_id(kind, name)}" if kind else None,
            "thread": target.thread(row["thread"]),
        }
        new.append((row, Notification.model_validate(row | own | {"user": target.records.user})))

    def keep(some: list[tuple[Row, Notification]]) -> None:
        for row, notice in some:
            target.notices[row["id"]] = target.records.notices.add(notice, row["shown_from"]).id

    target.writer.write(new, keep)
    if new:
        target.writer.flush()  # they get their ids as they are written, and reminders name them
    target.count(NOTICES, len(new))


def audit(target: Destination) -> None:
    held, new = {row["id"] for row in target.bulk.rows(AUDIT.table, columns=["id"])}, []
    for row in target.archive.rows[AUDIT]:
        if (step := target.step(row["id"])) not in held:
            held.add(step)
            # Marked as reported, or the next reply in its thread would announce it as just done.
            new.append(row | columns_of(_entry(row, target)) | {"reported": True})
    target.add(AUDIT, new)
    target.count(AUDIT, len(new))


def _keys(rows: Sequence[Row]) -> list[Hashable]:
    """A key that identifies each message. A user's message has no turn of its own, and takes that of the reply."""
    turns: dict[str, str | None] = {}
    keys: list[Hashable] = []
    for row in reversed(rows):
        turns[row["thread"]] = row["turn"] or turns.get(row["thread"])
        keys.append((row["thread"], row["role"], row["created_at"], turns[row["thread"]]))
    return keys[::-1]


def _entry(row: Row, target: Destination) -> AuditEntry:
    """The audit entry with this home's ids, so that undoing it cannot touch another row with its old id."""
    links = {name: target.step(row[name]) for name in ("id", "follows", "undone_by")}
    own = {"user": target.records.user, "thread": target.thread(row["thread"])}
    entry = AuditEntry.model_validate(row | links | own | {"undid": [target.step(step) for step in row["undid"]]})
    if entry.status == "pending":
        entry.status = "unknown"
    for change in entry.changes:
        change.entity_id = target.new_id(change.entity_type, change.entity_id)
        for state in (change.before, change.after):
            if state and "id" in state:
                state["id"] = target.new_id(change.entity_type, state["id"])
            if state and state.get("parent_id"):
                state["parent_id"] = target.new_id(change.entity_type, state["parent_id"])
    for assumption in entry.assumptions:
        assumption.lesson = target.new_id("lesson", assumption.lesson)
    return entry


def restore(archive: Archive, summary: ImportSummary, writer: Writer) -> None:
    """Stores an export. Rules come first, since each batch marks the stored rules' past occasions as handled."""
    target, records = Destination(archive, writer, summary), writer.records
    rules = _unset(RULES, "fields", records.rules.all(), target)

    def write_rules(names: Iterable[str]) -> None:
        for name in names:
            records.rules.write(name, rules[name])

    writer.write(rules, write_rules)
    settings = _unset(SETTINGS, "value", records.choices.all(), target)
    writer.write(settings.items(), lambda some: records.choices.write(dict(some)))
    # Each comes after those whose ids it names.
    for step in (tasks, events, people, memories, drafts, lessons, threads, messages, notices, alarms, audit):
        step(target)
    writer.write([records.user], lambda _: repair_contacts(records.connection, records.user))


def _unset(section: Section, column: str, held: dict[str, Any], target: Destination) -> dict[str, Any]:
    """The export's values for the names that have none here."""
    new = {}
    for name, value in {row["name"]: row[column] for row in target.archive.rows[section]}.items():
        if name not in held:
            new[name] = value
        elif held[name] == value:
            target.summary.present[section.name] += 1
        else:
            Entry(target.summary, section.name, name).skip("set_otherwise")
    target.summary.added[section.name] += len(new)
    return new
