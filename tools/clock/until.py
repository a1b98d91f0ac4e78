"""The time.until tool: how long it is until a date, an event, a task, a timer or a birthday."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Annotated, get_args

from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.tool import Anchor, Context, Done, Input, Tool
from gofer.catalogue import capitalised
from gofer.dates.when import instant
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.fields import Line
from gofer.memory import replies as notes
from gofer.memory.search import answers_to, failures_logged
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.dates import Present, Unreadable, When, read, spell
from gofer.nlu.times import WORKING_DAYS
from gofer.schemas import Event, Recollection, Task
from gofer.settings import Weekday
from gofer.store.tasks import Selection
from tools.calendar import replies as events
from tools.calendar.birthdays import WORD
from tools.calendar.fields import coming
from tools.calendar.occurrences import elapsed, utc
from tools.calendar.repository import EventRepository
from tools.calendar.selector import Selector
from tools.calendar.timing import DAY, MINUTE, Moment, local, span
from tools.clock.now import length_in_words, say
from tools.day import birthdays
from tools.people.search import PersonIds, ask_who, contacts_meant, find_who, person_item, spoken
from tools.tasks import replies as tasks
from tools.tasks.keywords import keyword_selection
from tools.tasks.timers import matching_timers

MOST_TASKS = 20
TO_THE_SECOND = 60 * MINUTE
WITH_WEEKS = 14
"""Days."""


class CountdownQuery(Input):
    when: Annotated[Moment | None, Slot("when", read=lambda *_: None)] = None
    target: Annotated[
        Line | None,
        Field(description="words from the title of an event, a task or a timer"),
        Slot("target", say("ask_until"), fits=lambda _: True),
    ] = None
    person: Annotated[Line | None, Field(description="whose birthday"), Slot("person")] = None
    person_ids: Annotated[PersonIds, Field(description="which of several people with that name")] = []
    working_days: Annotated[bool, Field(description="counts only those"), Slot(WORKING_DAYS, read=lambda *_: True)] = (
        False
    )
    shown: Annotated[
        list[Line], Field(description="set by Gofer: what 'it' stands for, as 'task:3' or 'event:7'"), Slot("shown")
    ] = []


class Countdown(BaseModel):
    name: str | None = None
    at: Moment | None = None
    """None if nothing was found, or it has no date."""
    item: Item | None = None
    notes: list[Recollection] = []


class TimeUntil(Tool[CountdownQuery, Countdown]):
    """Tell how long it is until a date, a holiday, an event, a task, a timer or someone's birthday."""

    name = "time.until"
    purpose = say("purpose_until")
    input = CountdownQuery
    output = Countdown
    category = "query"
    reads_only = True
    extra_roles = (WORKING_DAYS,)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        """Clears the draft first, since each message asks about a new thing."""
        draft.heard, draft.values, draft.lookups = [], {}, []
        super().fill(draft, entities, present)
        ask_who(draft, entities, "person")
        for entity in with_role(entities, "when"):
            if moment := _moment(coming(entity, present), present):
                draft.put("when", moment.isoformat())
            else:  # "half term" may be in the calendar
                draft.values.setdefault("target", entity.text)
        for reference in [one.reference for one in with_role(entities, "target") if one.reference][-1:]:
            if not reference.by_name:
                draft.lookups.append(Lookup(slot="shown", reference=reference))
        if not draft.values:  # "how long is left?"
            draft.lookups.append(Lookup(slot="shown", reference=Reference(pronoun=True)))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        if lookup.slot == "person_ids":
            return find_who(lookup, draft, focus, context, "person")
        names = [
            f"{kind}:{id}" for kind in (events.KIND, tasks.KIND) for id in focus.follow(lookup.reference, kind).ids
        ]
        is_told = focus.people and lookup.reference.pronoun and not (names or focus.mentioned)  # a birthday was
        if is_told and (lookup.reference.text or _birthday(focus.people[0].label, [], context).at):
            draft.values["person"] = focus.people[0].label
            draft.values.pop("target", None)
        return Found(items=[Item(kind="shown", id=name, label=name) for name in names], together=True)

    def anchor(self, words: str, day: date | None, focus: Focus, context: Context) -> Anchor | None:
        whose, head = syntax.possessor(words)
        if whose and _is_only_birthday(head):
            is_pronoun = syntax.is_possessive_pronoun(whose) and focus.people
            for name in [focus.people[0].label] if is_pronoun else [whose, whose.removesuffix("s")]:
                if (countdown := _birthday(name, [], context)).at:
                    first = countdown.at.date() if isinstance(countdown.at, datetime) else countdown.at
                    return Anchor(countdown.name or "", first, first, yearly=not countdown.item)
        if references.read(words).by_name:
            opening, _, rest = words.partition(" ")
            things = _stored(rest if rest and syntax.is_possessive_pronoun(opening) else words, day, context)
        else:
            things = _shown([f"{item.kind}:{item.id}" for item in focus.mentioned], context)
        zone = context.now.tzinfo
        if not ((nearest := _nearest(things, words, context)) and nearest.at and nearest.item):
            return None
        event = next((one for one in things if isinstance(one, Event) and one.id == nearest.item.id), None)
        end = ((event.end - DAY).date() if event.all_day else event.end) if event else nearest.at
        start, end = (
            at.astimezone(zone).replace(tzinfo=None) if isinstance(at, datetime) else at for at in (nearest.at, end)
        )
        return Anchor(nearest.item.label, start, end)

    def proceed(self, draft: Draft) -> Need | Act:
        return (
            super().proceed(draft)
            if any(value for name, value in draft.values.items() if name != WORKING_DAYS)
            else Need("target", say("ask_until"))
        )

    def run(self, args: CountdownQuery, context: Context) -> Done[Countdown]:
        if args.when:
            return Done(Countdown(at=args.when))
        if args.shown:
            return Done(_nearest(_shown(args.shown, context), "", context) or Countdown())
        if args.target and not _is_only_birthday(args.target):
            words = f"{args.person} {args.target}" if args.person else args.target
            return Done(_called(words, context) or _called(args.target, context) or _noted(words, context))
        return Done(_birthday(args.person or "my", args.person_ids, context))

    def report(self, args: CountdownQuery, output: Countdown, context: Context) -> str:
        if output.at:
            return _report(output, context.now, context.settings.work_days if args.working_days else ())
        if output.name:
            return say("undated", name=output.name)
        told = [notes.sentence(note, context) for note in output.notes]
        said = say("quoted", title=args.target) if args.target else say("birthday", name=spoken(args.person or ""))
        return "\n".join(told) or say("until_unknown", name=said)

    def shows(self, args: CountdownQuery, output: Countdown, context: Context) -> Shown:
        people = contacts_meant(args.person, args.person_ids, context)
        return Shown(mentioned=[output.item] if output.item else None, people=list(map(person_item, people)) or None)


def _moment(when: When | None, present: Present) -> date | None:
    day, at = (when.date, when.time) if when and when.date else when.due(present) if when else (None, None)
    return datetime.combine(day, at) if day and at is not None else day


def _is_only_birthday(words: str) -> bool:
    return matching.fit(words, WORD) == matching.Fit.EXACT


def _birthday(name: str, ids: Sequence[int], context: Context) -> Countdown:
    people = contacts_meant(name, ids, context)
    name = people[0].name if people else name
    if not (found := birthdays.birthdays_of(name, people, context)):
        return Countdown(notes=birthdays.notes_on(name, context))
    first = min(found, key=lambda one: one.day)
    if first.event:
        return _countdown_to(first.event, context)
    return Countdown(
        name=say("birthday", name=first.name) if first.person else say("quoted", title=first.name), at=first.day
    )


def _called(words: str, context: Context) -> Countdown | None:
    """What the words name: an event or a task, or else a birthday or a holiday."""
    reference, stored = references.read_target(words), context.records.tasks
    if not (reference.by_name or reference.position):
        return None
    *whose, last = matching.plain_words(words) or [""]
    if whose and _is_only_birthday(last):
        name = " ".join(whose)
        for said in (name, name.removesuffix("s")):
            if (countdown := _birthday(said, [], context)).at:
                return countdown
    planned = Selector(reference, reading=True).select(EventRepository(context), context)
    named = keyword_selection(reference.text, Selection(status="pending"), stored)
    open_tasks = stored.select(named, "due_date", MOST_TASKS) if references.telling_words(reference.text) else []
    open_tasks = matching_timers(reference.text, stored, context.present) or open_tasks
    found = _nearest([*planned, *open_tasks], reference.text, context)
    with suppress(Unreadable):
        if not (found and found.at and matching.fit(words, found.name or "") == matching.Fit.EXACT):
            return Countdown(at=_moment(read(words, context.present), context.present))
    return found


def _stored(words: str, day: date | None, context: Context) -> Sequence[Event | Task]:
    """The events with that name which are not over, or else the open tasks whose titles have all its words."""
    reference, stored = references.read_target(words), context.records.tasks
    period = span(day, day, context.now.tzinfo) if day else None
    planned = Selector(reference, period=period).select(EventRepository(context), context)
    if coming := [event for event in planned if event.end > context.now or event.end.date() == context.now.date()]:
        return [event for event in coming if event.start <= context.now < event.end] or coming
    if not (telling := references.telling_words(words)):
        return []
    named = stored.select(keyword_selection(telling, Selection(status="pending"), stored), "due_date", MOST_TASKS)
    return [task for task in named if matching.fit(telling, task.title) >= matching.Fit.WORDS]


def _noted(words: str, context: Context) -> Countdown:
    with failures_logged(context):
        return Countdown(notes=answers_to(f"when is {words}", context))
    return Countdown()


def _shown(names: Sequence[str], context: Context) -> list[Event | Task]:
    pairs, repository = [name.partition(":")[::2] for name in names], EventRepository(context)
    planned = [target.event for kind, id in pairs if kind == events.KIND and (target := repository.target(id))]
    numbers = [int(id) for kind, id in pairs if kind == tasks.KIND and id.isdecimal()]
    return [*planned, *context.records.tasks.among(numbers)]


def _nearest(things: Sequence[Event | Task], words: str, context: Context) -> Countdown | None:
    """What is still to come, then what has just that title, then the closest in time."""
    now = context.now

    def rank(thing: Event | Task) -> tuple[bool, bool, bool, timedelta]:
        at = _countdown_to(thing, context).at
        gap = elapsed(now, local(at, now.tzinfo)) if at else timedelta.max
        is_past = gap < timedelta() and at != now.date()
        return not at, is_past, matching.fit(words, thing.title) < matching.Fit.EXACT, abs(gap)

    return _countdown_to(min(things, key=rank), context) if things else None


def _countdown_to(thing: Event | Task, context: Context) -> Countdown:
    now, name = context.now, say("quoted", title=thing.title)
    if isinstance(thing, Event):
        start = thing.start.date() if thing.all_day else thing.start
        return Countdown(name=name, at=start, item=events.item(thing, now))
    at: date | None = thing.due_date
    if thing.due_date and thing.due_time is not None:
        at = instant(thing.due_date, thing.due_time, now.tzinfo, thing.due_fold)
    return Countdown(name=name, at=at, item=tasks.item(thing, now))


def _report(countdown: Countdown, now: datetime, work_days: Collection[Weekday]) -> str:
    """With `work_days`, counts those from tomorrow to the day itself."""
    assert countdown.at
    moment, timed = local(countdown.at, now.tzinfo), isinstance(countdown.at, datetime)
    days, gap = (moment.date() - now.date()).days, elapsed(now, moment)
    when = spell(moment.date(), moment.time() if timed else None, now.date())
    if work_days and days > 0:
        names = (get_args(Weekday)[(now.weekday() + ahead) % 7] for ahead in range(1, days + 1))
        return say(
            "until_working", length=say("working_days", count=sum(name in work_days for name in names)), when=when
        )
    if timed and abs(gap) < DAY:
        is_a_task = countdown.item and countdown.item.kind == tasks.KIND
        is_exact = abs(gap) < TO_THE_SECOND and (abs(gap) < MINUTE or is_a_task)
        rounded = abs(gap) + (timedelta(microseconds=999_999) if is_exact else MINUTE / 2)
        length = length_in_words(rounded, ("minutes", "seconds") if is_exact else ("hours", "minutes"))
    elif not days:
        return say("until_today", name=capitalised(countdown.name or say("that")), when=when)
    else:
        length = say("days", count=abs(days))
        if abs(days) >= WITH_WEEKS:
            length += f" ({length_in_words(DAY * abs(days), ('weeks', 'days'))})"
    if utc(moment) < utc(now):
        return say("since", name=capitalised(countdown.name or say("that")), length=length, when=when)
    return say("until_thing" if countdown.name else "until_day", name=countdown.name, length=length, when=when)
