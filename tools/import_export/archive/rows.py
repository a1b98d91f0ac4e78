"""Reads an export and validates each row. The file is untrusted."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache
from typing import Annotated, Any, Self

import sqlalchemy as sa
from pydantic import AfterValidator, BaseModel, Field, StringConstraints, create_model, model_validator

from gofer.dates.places import known_zone
from gofer.dates.rule import Rule
from gofer.dialogue.draft import Meant
from gofer.errors import GoferError
from gofer.fields import YEARS, Address, Birthday, Line, WebAddress
from gofer.rules import MINUTES_IN_A_YEAR, Notification
from gofer.schemas import AuditEntry, LessonKind, Memory, Message, Person, Task
from gofer.settings import Preferences
from gofer.store.bulk import Row
from gofer.store.lessons import StoredLesson
from gofer.store.memories import MemoryStatus
from gofer.store.notices import Alarm
from gofer.store.rules import StoredRule
from gofer.store.tables import Instant
from gofer.store.threads import SavedDraft
from tools.calendar import ical
from tools.import_export.archive.sections import EVENTS, MARK, RULES, SECTIONS, VERSION, Section
from tools.import_export.batch import Batch, Entry, UidDeduplicator, digest, tracked
from tools.import_export.readers import ics
from tools.import_export.readers.tasks import LONGEST_UID
from tools.import_export.replies import cleaned, fault, one_line, quoted, say
from tools.import_export.source import Source
from tools.tasks.fields import task_fields

LARGEST_ID = 10**9
"""Half of what a column holds, so that no file can use up a user's ids."""
Id = Annotated[int, Field(ge=1, le=LARGEST_ID)]
Name = Annotated[str, StringConstraints(max_length=200, pattern=r"^\S([^\t\r\n]*\S)?$")]
Share = Annotated[float, Field(ge=0, le=1)]
Whole = Annotated[int, Field(ge=-LARGEST_ID, le=LARGEST_ID)]

_VALUES: dict[LessonKind, dict[str, Any]] = {
    "copy": {"addresses": list[Address]},
    "address": {"address": Address},
    "length": {"minutes": Annotated[int, Field(ge=0, le=MINUTES_IN_A_YEAR, strict=True)]},
    "choice": {"id": int | str},
    "phrasing": {name: one.annotation for name, one in Meant.model_fields.items() if name not in ("type", "text")},
    "relation": {"name": str, "whose": str, "relation": str},
    "habit": {"last": date, "gap": int | None},
    "rating": {"balance": Annotated[Whole, Field(strict=True)]},
    "confidence": {"balance": Annotated[Whole, Field(strict=True)]},
}
HEAD = (MARK, "exported_at", "user", "timezone", "last_ids")
NAMING = ("title", "name", "label", "statement", "tool")
RuleCheck = Callable[[str, dict[str, Any]], object]
"""Given a rule's name and fields, raises GoferError if it cannot be followed."""


def _rule(text: str) -> str:
    Rule.parse(text)
    return text


@task_fields()
class TaskRow(Task):
    id: Id
    recurrence: Annotated[str, StringConstraints(max_length=500), AfterValidator(_rule)] | None = None


class EventRow(BaseModel):
    id: Id
    ical: str
    title: str = ""


class PersonRow(Person):
    id: Id
    name: Line
    email: Address | None = None
    phone: Annotated[str, StringConstraints(pattern=r"^\+[0-9]{4,20}$")] | None = None
    calendar_url: WebAddress | None = None
    birthday: Birthday | None = None
    timezone: Annotated[str, AfterValidator(known_zone)] | None = None


class MemoryRow(Memory):
    id: Id
    salience: Share
    standing: MemoryStatus = "current"
    replaced_by: Id | None = None


@cache
def _value_of(kind: LessonKind) -> type[BaseModel]:
    fields: dict[str, Any] = {name: (shape, ...) for name, shape in _VALUES.get(kind, {}).items()}
    return create_model("Value", **fields)


class LessonRow(StoredLesson):
    id: Id

    @model_validator(mode="after")
    def _can_be_applied(self) -> Self:
        self.value |= _value_of(self.kind).model_validate(self.value).model_dump(mode="json")
        return self


class AlarmRow(Alarm):
    id: Id
    key: Annotated[str, StringConstraints(pattern=r"^[0-9]{1,9}(@\w{1,20})?$")]
    minutes_before: Annotated[int, Field(ge=0, le=MINUTES_IN_A_YEAR)] | None = None

    @model_validator(mode="after")
    def _names_its_kind(self) -> Self:
        if "@" in self.key and self.kind != "event":
            raise ValueError(say("no_occurrences"))
        return self


class DraftRow(SavedDraft):
    id: Id


class SettingRow(BaseModel):
    name: str
    value: Any

    @model_validator(mode="after")
    def _is_the_users_to_set(self) -> Self:
        if self.name not in Preferences.model_fields:
            raise ValueError(say("not_a_preference"))
        Preferences.model_validate({self.name: self.value})
        return self


class NoticeRow(Notification):
    id: Id
    user: str = ""
    subject: Annotated[str, StringConstraints(pattern=r"^(task:[0-9]{1,9}|event:[0-9]{1,9}(@\w+)?)$")] | None = None
    thread: Name | None = None


class ThreadRow(BaseModel):
    id: Name


class MessageRow(Message):
    thread: Name


class AuditRow(AuditEntry):
    id: Name
    user: str = ""
    confidence: Share = 1.0


MODELS: dict[str, type[BaseModel]] = {
    "tasks": TaskRow, "events": EventRow, "people": PersonRow, "memories": MemoryRow, "lessons": LessonRow,
    "alarms": AlarmRow, "drafts": DraftRow, "rules": StoredRule, "settings": SettingRow, "notices": NoticeRow,
    "threads": ThreadRow, "messages": MessageRow, "audit": AuditRow,
}  # fmt: skip


def checked(section: Section, data: Mapping[str, Any]) -> Row:
    """Only the section's own columns, so nothing else in the file reaches the store. Raises ValueError."""
    model = _model(section)
    row = model.model_validate({name: data[name] for name in section.columns if name in data})
    dumped = row.model_dump(mode="json", include=set(section.columns))
    values = {name: dumped[name] if _is_json(section, name) else getattr(row, name) for name in section.columns}
    for name, value in values.items():
        if isinstance(value, datetime) and not (value.tzinfo and value.year in YEARS):
            raise ValueError(say("bad_moment", field=name))
        if isinstance(value, int) and abs(value) > LARGEST_ID:
            raise ValueError(say("bad_number", field=name))
    return values


def _python_type(section: Section, name: str) -> Any:
    stored_as = section.table.c[name].type
    if isinstance(stored_as, Instant):
        return datetime
    return Any if _is_json(section, name) else stored_as.python_type


def _is_json(section: Section, name: str) -> bool:
    return isinstance(section.table.c[name].type, sa.JSON)


@cache
def _model(section: Section) -> type[BaseModel]:
    """A column that its model does not know is checked by its type."""
    base, fields = MODELS[section.name], dict[str, Any]()
    for column in (section.table.c[name] for name in section.columns if name not in base.model_fields):
        kind = _python_type(section, column.name)
        fields[column.name] = (kind | None, None) if column.nullable else (kind, ...)
    return create_model(base.__name__, __base__=base, **fields)


@dataclass
class Archive:
    rows: dict[Section, list[Row]] = field(default_factory=lambda: defaultdict(list))
    last_ids: dict[str, int] = field(default_factory=dict)


def read(source: Source, batch: Batch, check_rule: RuleCheck) -> Archive:
    document, archive, repeats = _document(source), Archive(), UidDeduplicator()
    _note_ignored(document, batch)
    listed = [(section, *row) for section in SECTIONS for row in enumerate(document.get(section.name) or [], 1)]
    for section, number, data in tracked(listed, batch.progress):
        entry = Entry(batch.summary, say("entry_in", section=section.name, number=number))
        if not isinstance(data, dict):
            entry.skip("not_an_object")
            continue
        try:
            row = _row(section, cleaned(data), batch, check_rule)
        except Exception as error:  # the calendar libraries fail in more ways than they list
            title = next((data[name] for name in NAMING if isinstance(data.get(name), str)), "")
            Entry(batch.summary, entry.place, title).skip("invalid", cause=fault(error))
            continue
        archive.rows[section].append(row | {"uid": repeats(row["uid"])} if section.has_uids else row)
    if isinstance(last_ids := document.get("last_ids"), dict):
        archive.last_ids = {name: last for name, last in last_ids.items() if type(last) is int and last <= LARGEST_ID}
    return archive


def _document(source: Source) -> dict[str, Any]:
    name = quoted(source.name)
    try:
        document = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        raise GoferError(say("not_json", name=name, cause=fault(error))) from None
    version = document.get(MARK) if isinstance(document, dict) else None
    if not isinstance(version, int | float) or not version >= 1:
        raise GoferError(say("not_an_export", name=name, mark=MARK))
    if version > VERSION:
        raise GoferError(say("newer_export", name=name, found=quoted(version), known=VERSION))
    for section in SECTIONS:
        if not isinstance(document.get(section.name) or [], list):
            raise GoferError(say("not_a_list", name=name, section=section.name))
    return dict(document)


def _note_ignored(document: dict[str, Any], batch: Batch) -> None:
    for name in document:
        if name not in HEAD and all(name != section.name for section in SECTIONS):
            Entry(batch.summary, quoted(name)).skip("unknown_section")
    if (zone := document.get("timezone")) and zone != (own := str(batch.present.now.tzinfo)):
        batch.summary.notes.append(say("other_zone", zone=quoted(zone), own=own))


def _row(section: Section, data: dict[str, Any], batch: Batch, check_rule: RuleCheck) -> Row:
    row = checked(section, data)
    if section is EVENTS:
        row["indexed"] = ics.index(ical.uid_of(row["ical"]), row["ical"], batch.present.now)
    elif section is RULES:
        check_rule(row["name"], row["fields"])
    elif section.has_uids:
        uid = one_line(str(data.get("uid") or ""))
        row["uid"] = uid if 0 < len(uid) <= LONGEST_UID else digest(section.name, uid or row)
    return row
