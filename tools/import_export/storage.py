"""Stores a file's entries: adds those that are new, and merges those that an earlier import added."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from gofer.actions.tool import Context
from gofer.catalogue import series as listed
from gofer.dates.formatting import spell_date, spell_time
from gofer.schemas import Event, ImportRemark, Person, Task
from gofer.store import tables
from gofer.store.bulk import Row
from gofer.store.events import Series
from tools.calendar.ical import fingerprint
from tools.calendar.occurrences import event_id, occurrence_key
from tools.calendar.remote.ics import TIMING
from tools.calendar.sources import LOCAL, indexed
from tools.import_export import merging
from tools.import_export.batch import Batch, FoundTask, ImportSummary, Indexed, UidDeduplicator, Uids, birthday_uid
from tools.import_export.journal import EntryMatcher, Mark, Reach, State, journal_row, said_by, state_of
from tools.import_export.replies import named, quoted, say
from tools.import_export.writer import Writer
from tools.people.search import agreements, contradictions, same_person
from tools.tasks.fields import MOST_TAGS

MOST_EXAMPLES = 8
EVENT_ASPECTS = {"SUMMARY": "title", "LOCATION": "place", "DESCRIPTION": "notes"} | dict.fromkeys(TIMING, "time")
COMPARED_WITHOUT_JOURNAL = ("title", "due", "status")
"""The aspects compared for a task with no earlier import in this format, which may not carry the others."""


class ContactMatcher:
    """Matches contacts by name. Two entries of one file match only if they also share an address or a number."""

    def __init__(self, people: Iterable[Person]) -> None:
        self._named: dict[str, list[Person]] = defaultdict(list)
        self._in_file: set[int] = set()
        for person in people:
            self._named[person.name.casefold()].append(person)

    def add(self, person: Person) -> None:
        self._named[person.name.casefold()].append(person)
        self._in_file.add(person.id)

    def completed_by(self, person: Person) -> Person | None:
        """Someone of that name whose details do not contradict these, with the gaps filled from them."""
        named, told = self._named[person.name.casefold()], person.model_dump(exclude={"id", "name"}, exclude_none=True)
        known = same_person(person, named)
        if not known or contradictions(person, known):
            return None
        if known.id in self._in_file and told and not agreements(person, known) - {"relation"}:
            return None
        self._in_file.add(known.id)
        named[named.index(known)] = completed = Person(**told | known.model_dump(exclude_none=True))
        return completed


def store(batch: Batch, writer: Writer) -> None:
    if batch.tasks:
        _tasks(batch, writer)
    if batch.events or batch.cancelled:
        _events(batch, writer)
    if batch.people:
        _people(batch, writer)


def store_rows(
    table: sa.Table, rows: Sequence[Row], uids: Uids, writer: Writer, notes: Mapping[int, Row] | None = None
) -> None:
    """Each row has its uid beside its columns. `notes` has more columns for the journal, by id."""

    def keep(some: list[Row]) -> None:
        writer.bulk.add(table, [{name: value for name, value in row.items() if name != "uid"} for row in some])
        uids.save([(row["uid"], row["id"]) for row in some], made=True)
        states = {} if table is tables.drafts else {row["id"]: state_of(row) for row in some}
        added = [
            journal_row(row["id"], "added", after=states.get(row["id"]), **(notes or {}).get(row["id"], {}))
            for row in some
        ]
        writer.journal.add(table, added)
        if table is tables.tasks:
            writer.subjects |= {f"task:{row['id']}" for row in some}

    writer.write(rows, keep)


def without_cycles(tasks: list[Row]) -> list[Row]:
    """Takes the parent from each new task that would otherwise lie under itself."""
    by_id, settled = {row["id"]: row for row in tasks}, set[int]()
    for first in tasks:
        row: Row | None = first
        path = set()
        while row and row["id"] not in settled:
            path.add(row["id"])
            if row["parent_id"] in path:
                row["parent_id"] = None
            row = by_id.get(row["parent_id"])
        settled |= path
    return tasks


def store_events(
    numbered: Sequence[tuple[int, Indexed]], writer: Writer, marks: Mapping[str, Sequence[Mark]] | None = None
) -> None:
    def keep(some: list[tuple[int, Indexed]]) -> None:
        writer.records.events.keep(*(one for _, one in some))
        added = [
            journal_row(number, "added", after=event_state(series), marks=(marks or {}).get(series.href))
            for number, (series, _) in some
        ]
        writer.journal.add(tables.events, added)
        writer.subjects |= {f"event:{number}" for number, _ in some}

    for number, (series, index) in numbered:
        series.id = number
        for event in index:
            event.id = event_id(number, occurrence_key(event.id))
    writer.write(numbered, keep, size=lambda one: 1 + len(one[1][1]))


def fill_in(people: Iterable[Person], writer: Writer, notes: Mapping[int, Row] | None = None) -> None:
    """Fills only the fields that are still empty, since the user may have edited the contact meanwhile."""
    stored = writer.records.people

    def fill(some: list[Person]) -> None:
        for person in some:
            if held := stored.get(person.id):
                stored.put(filled := person.model_copy(update=held.model_dump(exclude_none=True)))
                states = {"before": state_of(vars(held)), "after": state_of(vars(filled))}
                columns = {**states, **(notes or {}).get(held.id, {})}
                row = journal_row(held.id, "seen" if filled == held else "changed", **columns)
                writer.journal.add(tables.people, [row])

    writer.write({person.id: person for person in people}.values(), fill)


@dataclass(frozen=True)
class Update:
    """A stored row whose entry differs from that in the previous import."""

    number: int
    held: State
    merged: State | None
    """None if the thing is to be removed."""
    said: State | None
    marks: Sequence[Mark]


def _apply(table: sa.Table, updates: Sequence[Update], summary: ImportSummary, writer: Writer) -> None:
    def read(number: int) -> State | None:
        rows = writer.bulk.rows(table, table.c.id == number, columns=("href", "ical") if table is tables.events else ())
        return state_of(rows[0]) if rows else None

    def write(some: list[Update]) -> None:
        rows = []
        for one in some:
            if one.merged == one.held:
                rows.append(journal_row(one.number, "seen", said=one.said, marks=one.marks))
            elif read(one.number) == one.held:
                _PUT[table.name](one.number, one.merged, writer.context)
                states = {"before": one.held, "after": read(one.number), "said": one.said}
                rows.append(journal_row(one.number, "changed", marks=one.marks, **states))
                writer.subjects.add(f"{table.name.removesuffix('s')}:{one.number}")
            else:
                summary.updated[table.name] -= 1
                summary.kept.append(_remark(one.held, say("changed_meanwhile")))
        writer.journal.add(table, rows)

    summary.updated[table.name] += sum(one.merged != one.held for one in updates)
    # Those that follow the file are not also "already there". A withdrawn entry never counted as that.
    summary.present[table.name] -= sum(
        one.merged != one.held for one in updates if one.said and "deleted_at" not in one.said
    )
    writer.write(updates, write, size=lambda one: 1 if one.merged == one.held else 5)


def update_restored(table: sa.Table, said: Mapping[int, State], summary: ImportSummary, writer: Writer) -> None:
    """Merges a Gofer export's rows, by their ids here, into the things that an earlier one restored."""
    earlier, updates = writer.journal.earlier(table), []
    for row in writer.bulk.rows(table) if earlier else ():
        if (number := row["id"]) not in earlier or number not in said:
            continue
        base, held, new = said_by(earlier[number]), state_of(row), said[number]
        aspects = merging.OF_A_TASK if table is tables.tasks else merging.OF_A_PERSON
        if table is tables.events and not events_agree(base, new):
            updates.append(_event_update(row, base, new, (), summary))
        elif table is not tables.events and merging.differences(base, new, aspects):
            updates.append(Update(number, held, _merged(base, held, new, aspects, summary), new, ()))
    _apply(table, updates, summary, writer)


def _merged(base: State, held: State, said: State, aspects: merging.Aspects, summary: ImportSummary) -> State:
    merged = merging.merge(base, held, said, aspects)
    if merged.taken:
        summary.changes.append(_remark(held, merging.describe_changes("changed", merged.taken, held, said)))
    if merged.kept:
        summary.kept.append(_remark(held, merging.describe_changes("both_changed", merged.kept, held, said)))
    return merged.state


def _remark(state: State, reason: str) -> ImportRemark:
    return ImportRemark(place="", title=quoted(state.get("title") or state.get("name", "")), reason=reason)


def _tasks(batch: Batch, writer: Writer) -> None:
    uids, repeats, stored = Uids(writer.bulk, tables.tasks), UidDeduplicator(), writer.records.tasks
    held = {task.id: task for task in (*stored.all(), *stored.all(trashed=True))}
    matcher, names = EntryMatcher(tables.tasks, writer.journal, held), [repeats(one.uid) for one in batch.tasks]
    ids = matcher.match(map(uids.ids.get, names), [one.marks for one in batch.tasks])
    taken, twins = set(ids), defaultdict[object, list[int]](list)
    for task in reversed(held.values()):
        if task.id not in taken and not task.deleted_at:
            twins[_duplicate_key(task)].append(task.id)
    found: list[tuple[Row, FoundTask]] = []
    for uid, number, one in zip(names, ids, batch.tasks, strict=True):
        # Two programs' uids are two tasks, but a bare line may be one that the user has typed in as well.
        if not (number or one.is_named) and (same := twins.get(_duplicate_key(one.task))):
            number = same.pop()
        if number in matcher.earlier or not one.task.deleted_at:
            found.append((one.task.model_dump() | {"id": number, "uid": uid}, one))
    matched = [(row["uid"], row["id"]) for row, _ in found if row["id"] not in (None, uids.ids.get(row["uid"]))]
    new = [(row, one) for row, one in found if not row["id"]]
    for (row, _), number in zip(new, writer.reserve(tables.tasks, len(new)), strict=True):
        row["id"] = number
    _link(found, uids)
    notes = {
        row["id"]: {"marks": one.marks or None} | ({"said": _said(row, one)} if one.phrase else {}) for row, one in new
    }
    writer.write(matched, partial(uids.save, made=False))
    store_rows(tables.tasks, [row for row, _ in new], uids, writer, notes)
    updates = [
        update
        for row, one in found
        if row["id"] in held and (update := _task_update(held[row["id"]], _said(row, one), one, matcher, batch))
    ]
    _apply(tables.tasks, updates, batch.summary, writer)
    batch.summary.examples += [_task_example(state_of(row)) for row, _ in new[:MOST_EXAMPLES]]
    _note_readded([row["title"] for row, _ in new if row["uid"] in uids.erased], batch)
    _count(batch, "tasks", sum(not one.task.deleted_at for one in batch.tasks), len(new), matcher)


def _link(found: Sequence[tuple[Row, FoundTask]], uids: Uids) -> None:
    """Gives each step its parent's id and tags."""
    by_id = {row["id"]: row for row, _ in found}
    known = {key: row["id"] for row, one in reversed(found) for key in one.keys if key}
    known |= uids.ids | {row["uid"]: row["id"] for row, _ in found}
    for row, one in found:
        row["parent_id"] = known.get(one.parent)
        if parent := by_id.get(row["parent_id"]):
            row["tags"] = list(dict.fromkeys([*row["tags"], *parent["tags"]]))[:MOST_TAGS]
    without_cycles(list(by_id.values()))


def _said(row: Row, one: FoundTask) -> State:
    return state_of(row) | ({"phrase": one.phrase} if one.phrase else {})


def _task_update(task: Task, said: State, one: FoundTask, matcher: EntryMatcher, batch: Batch) -> Update | None:
    if not (earlier := matcher.earlier.get(task.id)):
        held = state_of(vars(task))
        unlike = [
            name for name in merging.differences(held, said, merging.OF_A_TASK) if name in COMPARED_WITHOUT_JOURNAL
        ]
        if unlike := [name for name in unlike if name != "due" or not one.phrase]:
            batch.summary.kept.append(_remark(held, merging.describe_changes("both_changed", unlike, held, said)))
        return Update(task.id, held, held, said, one.marks)
    base = said_by(earlier)
    if one.phrase and one.phrase == base.get("phrase"):  # "tomorrow" still means the day that it meant then
        said |= {name: base.get(name) for name in merging.DUE}
    if not merging.differences(base, said, merging.OF_A_TASK):
        return None
    held = state_of(vars(task))
    return Update(task.id, held, _merged(base, held, said, merging.OF_A_TASK, batch.summary), said, one.marks)


def _task_example(state: State) -> ImportRemark:
    facts = [
        "completed" if state["status"] == "completed" else "",
        merging.due_in_words(state),
        say("priority_is", priority=state["priority"]) if state["priority"] != "medium" else "",
        say("a_step") if "parent_id" in state else "",
        *(f"#{tag}" for tag in state.get("tags", ())),
    ]
    return _remark(state, ", ".join(filter(None, facts)))


def _duplicate_key(task: Task) -> object:
    return task.title, task.description, task.status, task.due_date, task.due_time, frozenset(task.tags)


def events_agree(one: State | None, other: State | None) -> bool:
    if not (one and other):
        return one is other
    return bool(one["ical"] == other["ical"] or fingerprint(one["ical"]) == fingerprint(other["ical"]))


def put_event(number: int, state: State | None, context: Context) -> None:
    if state:
        context.records.events.keep(indexed(Series(id=number, calendar=LOCAL, **state), context.now))
    else:
        context.records.events.erase(number)
        context.records.notices.settle(f"event:{number}")


_PUT: dict[str, Callable[..., object]] = {"tasks": merging.put_task, "people": merging.put_person, "events": put_event}


def event_state(series: Series) -> State:
    return {"href": series.href, "ical": series.ical}


def _events(batch: Batch, writer: Writer) -> None:
    columns, summary = ("id", "href", "ical", "title"), batch.summary
    local = writer.bulk.rows(tables.events, tables.events.c.calendar == LOCAL, columns=columns)
    held = {row["id"]: row for row in local}
    matcher = EntryMatcher(tables.events, writer.journal, held)
    # An event that the user's edit kept from following its entry is still known by that entry's UID.
    ids = {said_by(row).get("href"): one for one, row in matcher.earlier.items()}
    ids |= {row["href"]: one for one, row in held.items()}
    found: dict[str, Indexed | None] = {}
    uids = Uids(writer.bulk, tables.people).of
    birthdays = {birthday_uid(uids[one.id]) for one in writer.records.people.all() if one.birthday and one.id in uids}
    for series, index in batch.events:
        if series.href not in birthdays:  # the contact has it
            found.setdefault(series.href, (series, index))
    found |= {href: None for href in batch.cancelled if href not in found}
    marks = [batch.event_marks.get(href, ()) for href in found]
    new, updates = [], []
    for entry, number, its in zip(found.values(), matcher.match(map(ids.get, found), marks), marks, strict=True):
        if entry and not number:
            new.append(entry)
        elif number and (entry or number in matcher.earlier):
            base = said_by(matcher.earlier[number]) if number in matcher.earlier else None
            if not events_agree(base, said := entry and event_state(entry[0])):
                updates.append(_event_update(held[number], base, said, its, summary))
    store_events(list(zip(writer.reserve(tables.events, len(new)), new, strict=True)), writer, batch.event_marks)
    _apply(tables.events, updates, summary, writer)
    summary.examples += [_event_example(series, index) for series, index in new[:MOST_EXAMPLES]]
    erased = {state.get("href") for state in matcher.erased}
    _note_readded([series.title for series, _ in new if series.href in erased], batch)
    _count(batch, "events", len(batch.events), len(new), matcher)


def _event_update(
    row: Row, base: State | None, said: State | None, marks: Sequence[Mark], summary: ImportSummary
) -> Update:
    """Replaces or removes the whole event, unless the user has changed it."""
    held, follows = {"href": row["href"], "ical": row["ical"]}, events_agree(base, row)
    if not said:
        remark = _remark(row, say("event_removed" if follows else "event_not_removed"))
        (summary.changes if follows else summary.kept).append(remark)
    elif not events_agree(held, said):
        old, new = (set(re.sub(r"\r?\n[ \t]", "", one["ical"]).splitlines()) for one in (held, said))
        names = {re.split("[;:]", line)[0].upper() for line in old ^ new}
        aspects = list(dict.fromkeys(aspect for name, aspect in EVENT_ASPECTS.items() if name in names))
        words = listed([say(f"aspect_{aspect}").lower() for aspect in aspects or ["details"]])
        if follows:
            summary.changes.append(_remark(row, say("event_changed", aspects=words)))
        elif base or aspects:
            summary.kept.append(_remark(row, say("event_both_changed", aspects=words)))
    return Update(row["id"], held, said if follows else held, said, marks)


def _event_example(series: Series, index: Sequence[Event]) -> ImportRemark:
    facts: list[str | None] = []
    for event in index[:1]:
        hours = f"{spell_time(event.start.time())} – {spell_time(event.end.time())}"
        clock = say("all_day") if event.all_day else hours
        facts = [spell_date(event.start.date()), clock, event.location and quoted(event.location)]
    return _remark({"title": series.title}, ", ".join(filter(None, facts)))


def _people(batch: Batch, writer: Writer) -> None:
    """New contacts have the ids -1, -2 and so on until all are counted and real ids are reserved."""
    uids, people = Uids(writer.bulk, tables.people), {person.id: person for person in writer.records.people.all()}
    matcher, namesakes = EntryMatcher(tables.people, writer.journal, people), ContactMatcher(people.values())
    found: dict[str, Person] = {}
    for uid, person in batch.people:
        found.setdefault(uid, person)
    marks = [_person_marks(person) for person in found.values()]
    numbers = matcher.match(map(uids.ids.get, found), marks)
    new: dict[int, str] = {}
    matched: dict[str, int] = {}
    notes: dict[int, Row] = {}
    updates = []
    for (uid, person), number, its in zip(found.items(), numbers, marks, strict=True):
        said = state_of(vars(person))
        if number:
            matched |= {} if uid in uids.ids else {uid: number}
            held = state_of(vars(people[number]))
            base = said_by(matcher.earlier[number]) if number in matcher.earlier else {}
            if base != said:
                merged = _merged(base, held, said, merging.OF_A_PERSON, batch.summary)
                updates.append(Update(number, held, merged, said, its))
        elif uid in uids.ids:  # a second entry for someone whom this file has described
            continue
        elif known := namesakes.completed_by(person):
            if known != people[known.id]:
                batch.summary.notes.append(say("filled_in", name=quoted(known.name)))
            people[known.id], matched[uid] = known, known.id
            notes.setdefault(known.id, {"marks": its, "said": said})
        else:
            person.id = -1 - len(new)
            people[person.id], new[person.id], notes[person.id] = person, uid, {"marks": its, "said": said}
            namesakes.add(person)
    ids = dict(zip(new, writer.reserve(tables.people, len(new)), strict=True))
    rows: list[Row] = [people[one].model_dump() | {"id": ids[one], "uid": uid} for one, uid in new.items()]
    store_rows(tables.people, rows, uids, writer, {number: notes[one] for one, number in ids.items()})
    _apply(tables.people, updates, batch.summary, writer)
    updated = {one.number for one in updates}
    fill_in([people[one] for one in notes if one not in new and one not in updated], writer, notes)
    writer.write([(uid, ids.get(one, one)) for uid, one in matched.items()], partial(uids.save, made=False))
    details = ("email", "phone", "birthday")
    batch.summary.examples += [
        _remark(row, ", ".join(row[name] for name in details if row[name])) for row in rows[:MOST_EXAMPLES]
    ]
    _note_readded([row["name"] for row in rows if row["uid"] in uids.erased], batch)
    _count(batch, "people", len(batch.people), len(new), matcher)


def _person_marks(person: Person) -> list[Mark]:
    name, details = person.name.casefold(), [(person.email or "").casefold(), person.phone or ""]
    both = [(Reach.FORMAT, detail and f"{name} {detail}") for detail in details]
    return [*both, (Reach.OVERLAP, name), *((Reach.FILE, detail) for detail in details)]


def _note_readded(names: Sequence[str], batch: Batch) -> None:
    if names:
        batch.summary.notes.append(say("returning", count=len(names), names=named(names)))


def _count(batch: Batch, kind: str, found: int, added: int, matcher: EntryMatcher) -> None:
    summary = batch.summary
    summary.added[kind] += added
    summary.present[kind] += found - added
    if matcher.missing:
        summary.notes.append(say("missing", count=matcher.missing))
