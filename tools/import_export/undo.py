"""Takes back an import, from its journal. Whatever the user has changed or built on since then stays."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator

import sqlalchemy as sa

from gofer.actions.tool import Context
from gofer.schemas import AuditEntry
from gofer.store import tables
from gofer.store.bulk import Bulk, Row
from gofer.store.lessons import lessons
from gofer.store.memories import memories
from gofer.store.notices import alarms, notices
from gofer.store.tables import imported
from tools.import_export import merging
from tools.import_export.journal import State, state_of
from tools.import_export.replies import counted, named, say

AT_ONCE = 10_000
"""Ids to a statement. The word index is read whole for each."""


def can_undo(entry: AuditEntry, context: Context) -> bool:
    """False for an import that changed nothing, or that was made before the journal or in another home."""
    return Bulk(context.records.connection, context.records.user).has(
        imported, imported.c.turn == entry.turn, imported.c.action != "seen"
    )


def undo(entry: AuditEntry, context: Context) -> str:
    rollback = Rollback(entry.turn, context)
    rollback.run()
    lines = [say("undid", name=entry.input["name"])]
    lines += [say("undid_added", things=counted(rollback.removed))] if +rollback.removed else []
    lines += [say("undid_changed", things=counted(rollback.reverted))] if +rollback.reverted else []
    lines += [say("undo_kept", count=len(rollback.kept), names=named(rollback.kept))] if rollback.kept else []
    return " ".join(lines + ([say("undo_history")] if entry.input["format"] == "gofer" else []))


class Rollback:
    def __init__(self, turn: str, context: Context) -> None:
        self._turn, self._context, self._records = turn, context, context.records
        self._bulk = Bulk(context.records.connection, context.records.user)
        self._rows: dict[tuple[str, str], dict[int, Row]] = defaultdict(dict)
        for row in self._bulk.rows(imported, imported.c.turn == turn):
            self._rows[row["kind"], row["action"]][row["thing"]] = row
        self.removed, self.reverted, self.kept = Counter[str](), Counter[str](), list[str]()

    def run(self) -> None:
        self._bulk.remove(imported, imported.c.turn == self._turn, imported.c.action == "seen")
        for table in (alarms, lessons, tables.drafts):  # first, since the others stay if one of these names them
            held = {row["id"] for row in self._bulk.rows(table, columns=["id"])}
            self._erase(table, held & self._rows[table.name, "added"].keys())
        told = self._records.memories.current(self._rows[memories.name, "added"])
        self._records.memories.mark([memory.id for memory in told], "undone")
        self._forget(memories, [memory.id for memory in told])
        self._tasks()
        self._events()
        self._people()

    def _tasks(self) -> None:
        self._revert(tables.tasks, merging.OF_A_TASK, merging.put_task)
        held = {row["id"]: state_of(row) for row in self._bulk.rows(tables.tasks)}
        going = self._untouched(tables.tasks, held) - self._reminded("task")
        for staying in held.keys() - going:
            while (staying := held[staying].get("parent_id")) in going:
                going.remove(staying)
        self._remove(tables.tasks, held, going, tables.task_words.c.task)
        self._settle("task", going)

    def _events(self) -> None:
        from tools.import_export.storage import events_agree, put_event  # the calendar's libraries are slow to load

        held = {row["id"]: row for row in self._bulk.rows(tables.events, columns=("id", "href", "ical", "title"))}
        changed = self._rows[tables.events.name, "changed"]
        same = [one for one, row in changed.items() if events_agree(held.get(one), row["after"])]
        for number in same:
            put_event(number, changed[number]["before"], self._context)
        self.kept += [held[one]["title"] for one in sorted(held.keys() & changed.keys() - set(same))]
        self._forget(tables.events, same, is_gone=False)
        added = self._rows[tables.events.name, "added"]
        going = {one for one in held.keys() & added if events_agree(held[one], added[one]["after"])}
        going -= self._reminded("event")
        self._remove(tables.events, held, going, tables.occurrences.c.event)
        self._settle("event", going)

    def _people(self) -> None:
        self._revert(tables.people, merging.OF_A_PERSON, merging.put_person)
        held = {row["id"]: state_of(row) for row in self._bulk.rows(tables.people)}
        learned = json.dumps([row["value"] for row in self._bulk.rows(lessons)], ensure_ascii=False)
        going = self._untouched(tables.people, held)
        going -= {one for one in going for name in ("name", "email") if f'"{held[one].get(name)}"' in learned}
        self._remove(tables.people, held, going)

    def _revert(self, table: sa.Table, aspects: merging.Aspects, put: Callable[[int, State, Context], object]) -> None:
        changed, whole = self._rows[table.name, "changed"], []
        for held in self._bulk.rows(table) if changed else ():
            if row := changed.get(held["id"]):
                merged = merging.merge(row["after"], state_of(held), row["before"], aspects)
                put(held["id"], merged.state, self._context)
                if merged.kept:
                    self.kept.append(held.get("title") or held["name"])
                if merged.taken or not merged.kept:
                    whole.append(held["id"])
        self._forget(table, whole, is_gone=False)

    def _untouched(self, table: sa.Table, held: dict[int, State]) -> set[int]:
        return {one for one, row in self._rows[table.name, "added"].items() if held.get(one) == row["after"]}

    def _reminded(self, kind: str) -> set[int]:
        keys = (row["key"].partition("@")[0] for row in self._bulk.rows(alarms, alarms.c.kind == kind))
        return {int(key) for key in keys if key.isdecimal()}

    def _settle(self, kind: str, gone: Collection[int]) -> None:
        unread = self._bulk.rows(notices, notices.c.read == sa.false(), columns=["subject"])
        subjects = {(row["subject"] or "").partition("@")[0] for row in unread}
        for subject in subjects.intersection(f"{kind}:{number}" for number in gone):
            self._records.notices.settle(subject)

    def _remove(self, table: sa.Table, held: dict[int, State], going: set[int], *indexes: sa.Column[int]) -> None:
        staying = [held[one] for one in self._rows[table.name, "added"] if one in held and one not in going]
        self.kept += [state.get("title") or state.get("name", "") for state in staying]
        self._erase(table, going, *indexes)

    def _erase(self, table: sa.Table, ids: Collection[int], *indexes: sa.Column[int]) -> None:
        for some in _batches(ids):
            for column in (table.c.id, *indexes):
                self._bulk.remove(column.table, column.in_(some))
        self._forget(table, ids)

    def _forget(self, table: sa.Table, ids: Collection[int], *, is_gone: bool = True) -> None:
        """Deletes these ids' journal rows. Others stay, so that the same file neither doubles nor overwrites them."""
        (self.removed if is_gone else self.reverted)[table.name] += len(ids)
        for some in _batches(ids):
            its = (imported.c.kind == table.name, imported.c.thing.in_(some))
            self._bulk.remove(imported, *its, *([] if is_gone else [imported.c.turn == self._turn]))
            if is_gone:
                self._bulk.remove(tables.origins, tables.origins.c.kind == table.name, tables.origins.c.thing.in_(some))


def _batches(ids: Collection[int]) -> Iterator[list[int]]:
    ordered = sorted(ids)
    return (ordered[start : start + AT_ONCE] for start in range(0, len(ordered), AT_ONCE))
