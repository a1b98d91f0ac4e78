"""The birthdays.list tool. It looks at the contacts, then at the calendar and the tasks, and then at memory."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Annotated

from dateutil.relativedelta import relativedelta
from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.tool import Context, Done, Tool
from gofer.catalogue import capitalised
from gofer.dates.formatting import spell
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Line
from gofer.memory import replies as notes
from gofer.memory.search import answers_to, failures_logged
from gofer.nlu.grammars.dates import Present, When
from gofer.schemas import Event, Person, Recollection
from gofer.store.tasks import Selection, stems_of
from tools.calendar import replies as events
from tools.calendar.birthdays import (
    MOST,
    WORD,
    Birthday,
    birthday_lines,
    birthdays_between,
    is_titled_so,
    next_birthday,
)
from tools.calendar.fields import coming, fill_time_range
from tools.calendar.occurrences import series_number
from tools.calendar.query import TimeRange
from tools.calendar.repository import EventRepository
from tools.calendar.selector import texts_naming
from tools.calendar.timing import span
from tools.people.search import (
    ADDRESS,
    SELF,
    PersonIds,
    ask_who,
    contacts_meant,
    find_who,
    looks_like_someone,
    person_item,
    say,
    spoken,
)

YEAR = timedelta(days=365)


def birthdays_of(name: str, people: Sequence[Person], context: Context) -> list[Birthday]:
    """The next ones of these contacts, or else what the calendar and the tasks have under that name."""
    today = context.now.date()
    if saved := [next_birthday(person, today) for person in people if person.birthday]:
        return saved
    entered, contacts = _entered(today, today + YEAR, context), context.records.people.all()
    if name.casefold() in SELF:
        return [one for one in entered if set(matching.plain_words(one.name)[:-1]) <= {"my"}]
    titles = [one.name for one in entered]
    spellings = (name, name.removesuffix("s"), f"{name}s")
    naming = {title for said in spellings for title in texts_naming(said, titles, contacts)}
    return [one for one in entered if one.name in naming]


def notes_on(name: str, context: Context) -> list[Recollection]:
    with failures_logged(context):
        whose = ["my"] if name.casefold() in SELF else [f"{name}'s", f"{name.removesuffix('s')}'s"] if name else [""]
        return next(filter(None, (answers_to(f"{one} {WORD}", context) for one in dict.fromkeys(whose))), [])
    return []


class BirthdayQuery(TimeRange):
    name: Annotated[
        Line | None, Field(description="left out, everyone's in the period"), Slot("person", fits=looks_like_someone)
    ] = None
    person_ids: Annotated[PersonIds, Field(description="which of several people with that name")] = []


class Birthdays(BaseModel):
    birthdays: list[Birthday]
    notes: list[Recollection] = []
    """What memory has, if there is nothing else."""


class ListBirthdays(Tool[BirthdayQuery, Birthdays]):
    """Tell when someone's birthday is and how old they will be, or list the birthdays in a period."""

    name = "birthdays.list"
    purpose = say("purpose_birthdays")
    input = BirthdayQuery
    output = Birthdays
    category = "query"
    reads_only = True
    extra_roles = ("relation",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        for entity in with_role(entities, "when"):
            if when := coming(entity, present):
                fill_time_range(draft, [entity.model_copy(update={"when": _whole_month(when, present)})], present)
                draft.clear("name")
                draft.clear("person_ids")
        ask_who(draft, entities, "name")

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return find_who(lookup, draft, focus, context, "name")

    def run(self, args: BirthdayQuery, context: Context) -> Done[Birthdays]:
        if args.name or args.person_ids:
            people = contacts_meant(args.name, args.person_ids, context)
            name = people[0].name if people else args.name or ""
            found = birthdays_of(name, people, context)
            return Done(Birthdays(birthdays=found, notes=[] if found or not name else notes_on(name, context)))
        start, end = args.bounds(context, YEAR)
        entered = _entered(start.date(), max(start, end - timedelta(seconds=1)).date(), context)
        saved = birthdays_between(start, end, context, [one.event for one in entered if one.event])
        found = sorted([*saved, *entered], key=lambda one: one.day)
        return Done(Birthdays(birthdays=found, notes=[] if found else notes_on("", context)))

    def report(self, args: BirthdayQuery, output: Birthdays, context: Context) -> str:
        found, now = output.birthdays, context.now
        told = [notes.sentence(note, context) for note in output.notes]
        if args.name or args.person_ids:
            if found:
                return "\n".join(_sentence(one, now) for one in found[:MOST])
            if (args.name or "").casefold() in SELF:
                return "\n".join(told) or say("own_birthday_unknown")
            people = contacts_meant(args.name, args.person_ids, context)
            return "\n".join(told) or say(
                "birthday_unknown", name=people[0].name if people else spoken(args.name or "")
            )
        period = events.period(*args.bounds(context, YEAR), now)
        heading = ("birthdays_in" if args.start else "birthdays_coming") + ("" if found else "_none")
        noted = [say("birthday_notes"), *(f"• {line}" for line in told)] if told else []
        return "\n".join([say(heading, when=period), *birthday_lines(found, now), *noted])

    def shows(self, args: BirthdayQuery, output: Birthdays, context: Context) -> Shown:
        found = output.birthdays
        people = [one.person for one in found if one.person] or contacts_meant(args.name, args.person_ids, context)
        stranger = [Item(kind=ADDRESS, id=args.name, label=args.name)] if args.name else None
        return Shown(
            people=[person_item(people[0])] if len(people) == 1 else None if people else stranger,
            mentioned=[events.item(found[0].event, context.now)] if len(found) == 1 and found[0].event else [],
        )


def _entered(first: date, last: date, context: Context) -> list[Birthday]:
    """The events and the dated tasks that have "birthday" in their title, a series only once."""
    zone, firsts = context.now.tzinfo, dict[int, Event]()
    for event in EventRepository(context).between(*span(first, last, zone)):
        if is_titled_so(event.title):
            firsts.setdefault(series_number(event.id), event)
    found = [Birthday(name=event.title, day=event.start.date(), event=event) for event in firsts.values()]
    due = Selection(status="pending", due_from=first, due_to=last, words=[stems_of(WORD)])
    tasks = [task for task in context.records.tasks.select(due, limit=MOST) if "YEARLY" in (task.recurrence or "")]
    return found + [Birthday(name=task.title, day=task.due_date) for task in tasks if task.due_date]


def _whole_month(when: When, present: Present) -> When:
    """Widens "this month" to start on its first day. The grammar gives only the days that are left."""
    rest = (present.today, present.today + relativedelta(day=31))
    is_rest = (when.date, when.end_date) == rest and (rest[1] - rest[0]).days > 7 and not when.by
    return when.but(date=present.today.replace(day=1)) if is_rest else when


def _sentence(one: Birthday, now: datetime) -> str:
    when = spell(one.day, None, now.date())
    if one.event:
        return events.say("it_is", title=one.name, details=events.details(one.event, now))
    if not one.person:
        return say("birthday_task", title=one.name, when=when)
    told = say("birthday_is", name=capitalised(one.name), when=when)
    if one.person.birthday and not one.person.birthday.endswith(f"{one.day:%m-%d}"):
        told += say("leap_day")
    if one.age:
        told += say(
            "age_today" if one.day == now.date() else "age", age=one.age, now=one.age - 1, born=one.day.year - one.age
        )
    return told
