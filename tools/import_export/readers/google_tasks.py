"""Google Tasks: Takeout's Tasks.json, or one list as the API gives it."""

import json
from collections import defaultdict
from datetime import UTC, date, datetime, time
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from gofer.dates.formatting import WEEKDAYS
from gofer.errors import GoferError
from tools.import_export.batch import Batch, Entry
from tools.import_export.readers import tasks
from tools.import_export.readers.dates import Dates, day_of
from tools.import_export.readers.tasks import Due, ParsedTask
from tools.import_export.replies import cleaned, fault, keyword, quoted, say
from tools.import_export.source import Source

FREQUENCIES = ("daily", "weekly", "monthly", "yearly")
Status = Annotated[Literal["needsaction", "completed"], BeforeValidator(lambda said: keyword(str(said)))]


class Lenient(BaseModel):
    """Ignores the case of keys, and treats an empty value as a missing one."""

    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _given(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {name.strip().lower(): value for name, value in data.items() if value not in (None, "")}


class Link(Lenient):
    link: str = ""


class Slot(Lenient):
    current: bool = False
    start: str = ""


class Item(Lenient):
    id: str = ""
    title: str = ""
    notes: str = ""
    status: Status | None = None
    due: str = ""
    scheduled_time: list[Slot] = []
    created: str = ""
    completed: str = ""
    parent: str = ""
    starred: bool = False
    deleted: bool = False
    links: list[Link] = []
    task_recurrence_id: str = ""

    @property
    def is_done(self) -> bool:
        return self.status == "completed" or (not self.status and bool(self.completed))


class Schedule(Lenient):
    interval: dict[str, Any] = {}
    end_condition: dict[str, Any] = {}


class Repetition(Lenient):
    id: str = ""
    title: str = ""
    stopped: bool = False
    schedule: Schedule = Schedule()


class TaskList(Lenient):
    kind: str = ""
    title: str = ""
    items: list[Any] = Field([], validation_alias=AliasChoices("items", "tasks"))
    recurrences: list[Any] = []


M = TypeVar("M", bound=Lenient)


def read(source: Source, batch: Batch) -> None:
    try:
        whole = TaskList.model_validate(cleaned(json.loads(source.text, strict=False)))
        lists = [whole] if keyword(whole.kind) == "tasks#tasks" else list(map(TaskList.model_validate, whole.items))
    except ValidationError:
        raise GoferError(say("not_google_tasks", name=quoted(source.name))) from None
    except (ValueError, RecursionError) as error:
        raise GoferError(say("not_json", name=quoted(source.name), cause=fault(error))) from None
    found = [(one, _valid(Item, one.items, one, batch)) for one in lists]
    dates = Dates(((place, item.due) for _, items in found for place, (_, item) in enumerate(items, 1)), batch)
    parsed_tasks: list[ParsedTask] = []
    for its_list, items in found:
        parsed = [(item, _parse_task(entry, item, its_list, dates, batch)) for entry, item in items]
        rounds: dict[str, list[ParsedTask]] = defaultdict(list)
        for item, task in parsed:
            rounds[item.task_recurrence_id] += [] if task.done or task.withdrawn else [task]
        ahead = set()
        for entry, repetition in _valid(Repetition, its_list.recurrences, its_list, batch):
            if repetition.id and not repetition.stopped:
                ahead |= set(map(id, _repeat(entry, repetition, rounds[repetition.id], dates, batch)))
        parsed_tasks += [task for _, task in parsed if id(task) not in ahead]
    for task in batch.counted(parsed_tasks):
        tasks.add(task, batch)


def _valid(model: type[M], objects: list[Any], its_list: TaskList, batch: Batch) -> list[tuple[Entry, M]]:
    found = []
    for number, data in enumerate(objects, 1):
        place = say("entry_in", section=quoted(its_list.title), number=number).lstrip(", ")
        entry = Entry(batch.summary, place, str(data.get("title") or "") if isinstance(data, dict) else "")
        try:
            found.append((entry, model.model_validate(data)))
        except ValidationError as error:
            entry.skip("invalid", cause=fault(error))
    return found


def _parse_task(entry: Entry, item: Item, its_list: TaskList, dates: Dates, batch: Batch) -> ParsedTask:
    notes, tag = [item.notes, *(one.link for one in item.links)], its_list.title
    parsed = ParsedTask(entry, item.title, notes, [] if keyword(tag) == "my tasks" else [tag], uid=item.id)
    parsed.keys, parsed.parent, parsed.done, parsed.withdrawn = [item.id], item.parent, item.is_done, item.deleted
    parsed.created_at, parsed.completed_at = dates.moment(item.created), dates.moment(item.completed)
    parsed.priority = "high" if item.starred else "medium"
    if item.deleted:
        entry.skip("deleted_there", program="Google Tasks")
    slots = sorted(item.scheduled_time, key=lambda slot: not slot.current)
    start = slots[0].start if slots else ""
    due, begins = _day_or_time(dates.exact(item.due)), _day_or_time(dates.exact(start))
    if isinstance(begins, datetime):
        local = begins.astimezone(batch.present.now.tzinfo) if begins.tzinfo else begins
        parsed.due = Due(local.date(), None if local.time() == time() else local.time())
    elif day := due or begins:
        parsed.due = Due(day_of(day))
    elif item.due or start:
        parsed.set_aside("bad_date", item.due or start)
    return parsed


def _day_or_time(moment: date | None) -> date | None:
    """Turns a midnight into a date, since Google writes a day as its midnight in UTC."""
    if not isinstance(moment, datetime):
        return moment
    readings = (moment.astimezone(UTC), moment) if moment.tzinfo else (moment,)
    return next((one.date() for one in readings if one.time() == time()), moment)


def _repeat(entry: Entry, series: Repetition, rounds: list[ParsedTask], dates: Dates, batch: Batch) -> list[ParsedTask]:
    """Gives the repetition to the current occurrence. Returns the later ones, which Google makes in advance."""
    today, interval, ending = batch.present.today, series.schedule.interval, series.schedule.end_condition
    last = dates.exact(str(ending.get("date_boundary", "")))
    if last and day_of(last) < today:
        return []
    if not rounds:
        entry.skip("no_open_round")
        return []
    rounds = sorted(rounds, key=lambda one: one.due.day or date.max)
    place = max((at for at, one in enumerate(rounds) if (one.due.day or date.max) <= today), default=0)
    current, frequency = rounds[place], next((name for name in FREQUENCIES if name in interval), None)
    details = json.dumps(interval.get(frequency or "")).upper()
    days = [day[:2] for day in map(str.upper, WEEKDAYS) if day in details]
    if not frequency or (days and frequency != "weekly") or (ending and not last):
        current.set_aside("bad_rule", json.dumps(interval | ending), cause=say("unknown_schedule"))
        return []
    parts = [f"FREQ={frequency.upper()}", f"INTERVAL={keyword(str(interval.get('interval_multiplier', 1)))}"]
    parts += [f"BYDAY={','.join(days)}"] if days else []
    current.uid, current.due.rule = series.id, ";".join(parts + ([f"UNTIL={last:%Y%m%d}"] if last else []))
    return rounds[place + 1 :]
