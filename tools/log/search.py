"""The log.search tool. One answer serves "when did I last", "did I today" and "how many times"."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time, timedelta
from typing import Annotated, Self

from pydantic import BaseModel, Field, model_validator

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import series
from gofer.dates.formatting import spell, spell_length, spell_time
from gofer.dates.when import Present, Unreadable
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.fields import Line
from gofer.memory import replies
from gofer.memory.search import answers_to
from gofer.memory.terms import content_words
from gofer.nlu.grammars import deeds, references, statements
from gofer.nlu.grammars.dates.past import read_past
from gofer.nlu.grammars.measures import MINUTES, measures
from gofer.schemas import Event, LogEntry, Recollection, Task
from tools.calendar.repository import YEAR, EventRepository
from tools.calendar.selector import Selector
from tools.log.add import deed_item, say
from tools.log.entries import closest_entry, entries, open_tasks, sequel_of
from tools.memory.store import Workspace, pinned
from tools.tasks.fields import Clock, Day
from tools.tasks.replies import due, item

LATELY = timedelta(days=6)
MOST_SHOWN = 25


class Question(Input):
    deed: Annotated[
        Line | None,
        Field(description='what to look for, in any tense: "change the filter". Left out, all that was done'),
        Slot("target", say("ask_deed"), "title", fits=lambda _: True),
    ] = None
    done_from: Annotated[Day | None, Slot("when", say("ask_period"), about="a day")] = None
    done_to: Day | None = None
    hours: Annotated[tuple[Clock, Clock] | None, Field(description="a part of the day")] = None
    workspace: Workspace = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.done_from and self.done_to and self.done_to < self.done_from:
            raise ValueError(say("backwards"))
        return self

    @property
    def has_period(self) -> bool:
        return bool(self.done_from or self.done_to)


class Sum(BaseModel):
    unit: str
    amount: float
    entries: int
    """How many of the entries give a figure in that unit."""


class Answer(BaseModel):
    entries: list[LogEntry]
    """Latest first."""
    total: int
    sums: list[Sum] = []
    last: LogEntry | None = None
    """If there are none in the period, the latest outside it."""
    open_task: Task | None = None
    still_due: list[Task] = []
    """The other tasks for the deed that are due by today, and by the end of the period."""
    facts: list[Recollection] = []
    """If the log has nothing, what the user has told about it without a day."""
    event: Event | None = None
    """If the log has nothing, the last event with those words."""
    closest: LogEntry | None = None
    """An entry that may be the deed in other words, if it is later than these or nothing else was found."""


class SearchLog(Tool[Question, Answer]):
    """Look up what the user has done, completed tasks included: when last, whether on some days, and how often."""

    name = "log.search"
    purpose = say("purpose_search")
    verb = "recall"
    input = Question
    output = Answer
    category = "query"
    reads_only = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        draft.heard = [*(one for one in draft.heard if not with_role(entities, one.role)), *entities]
        said = " ".join(entity.text for entity in with_role(entities, "target", "title", "person"))
        if said and not references.read(said).everything:
            draft.put("deed", said)
            if deeds.has_only_a_pronoun(said):
                draft.lookups = [Lookup(slot="deed", reference=Reference(text=said))]
                del draft.values["deed"]
        for entity in with_role(entities, "when"):
            _period(draft, entity.text, present)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """ "Did I take it?" is about what was last spoken of."""
        said = lookup.reference.text
        if not (lookup.instead_of or focus.mentioned):
            return Found(excuse=say("ask_which"), ask=True)
        thing = said if lookup.instead_of else deeds.object_of(focus.mentioned[0].label)
        said = deeds.about(lookup.instead_of or said, thing)
        return Found(items=[deed_item(said)])

    def proceed(self, draft: Draft) -> Need | Act:
        if isinstance(found := draft.values.get("deed"), list):
            draft.put("deed", draft.labels[found[-1]])
        return super().proceed(draft)

    def finalise(self, args: Question, context: Context) -> Question:
        today = context.now.date()
        lately = {} if args.deed or args.has_period else {"done_from": today - LATELY, "done_to": today}
        return args.model_copy(update={"workspace": pinned(args.workspace, context), **lately})

    def run(self, args: Question, context: Context) -> Done[Answer]:
        context = replace(context, workspace=args.workspace)
        found = entries(context, args.deed, args.done_from, args.done_to)
        if args.hours:
            found = [one for one in found if not one.done_at or args.hours[0] <= one.done_at <= args.hours[1]]
        answer = Answer(entries=found[:MOST_SHOWN], total=len(found), sums=_sums(found, args.deed))
        waiting, last = open_tasks(args.deed or "", context), min(args.done_to or date.max, context.now.date())
        if not args.hours:
            answer.still_due = [one for one in waiting[not found :] if (one.due_date or date.max) <= last]
        answer.closest = sequel_of(found[0], context) if args.deed and found and not args.has_period else None
        if args.deed and not found:
            answer.last = next(iter(entries(context, args.deed, None, None) if args.has_period else []), None)
            answer.open_task = next(iter(waiting), None)
            told = [] if answer.last else answers_to(args.deed, context)
            sure = [one for one in told if one.relevance >= context.settings.action_threshold and not one.done_on]
            answer.facts = [one for one in sure if one.type == "episodic" or statements.parse(one.content).is_deed]
            if not (answer.last or answer.facts):
                answer.event = _last_event(args, context)
                answer.closest = None if answer.event or answer.open_task else closest_entry(context, args.deed)
        return Done(answer)

    def shows(self, args: Question, output: Answer, context: Context) -> Shown:
        if output.open_task:
            return Shown(mentioned=[item(output.open_task, context.now)])
        is_listed = args.has_period and output.entries
        told = output.entries[::-1] if is_listed else output.entries[:1] or ([output.last] if output.last else [])
        group = [Item(kind=replies.KIND, id=one.memory_id, label=one.text) for one in told if one.memory_id]
        return Shown(mentioned=[deed_item(args.deed)] if args.deed else [] if group else None, group=group or None)

    def report(self, args: Question, output: Answer, context: Context) -> str:
        left = [say("still_due", title=one.title, when=due(one, context.now)) for one in output.still_due[:MOST_SHOWN]]
        return "\n".join([self._what_was_done(args, output, context), *_totals(output), *left])

    def _what_was_done(self, args: Question, output: Answer, context: Context) -> str:
        period, count = _spelt_period(args, context), output.total
        lines = [say("line", deed=entry.text, when=_when(entry, context)) for entry in reversed(output.entries)]
        lines[:0] = [say("and_more", count=count - len(lines))] if count > len(lines) else []
        if not args.deed:
            return "\n".join([say("got_done" if count else "nothing_done", count=count, period=period), *lines])
        if count and not args.has_period:
            told = [_last_time(output.entries[0], context), say("in_all", count=count)]
            told += [say("sequel", deed=one.text, when=_when(one, context))] if (one := output.closest) else []
            return " ".join(filter(None, told))
        if count == 1:
            return say("once", deed=say("quoted", text=output.entries[0].text), when=_when(output.entries[0], context))
        if count:
            return "\n".join([say("times", count=count, period=period), *lines])
        parts = [say("not_then", period=period)] if args.has_period else [] if output.facts else [say("never")]
        parts += [replies.reply(output.facts, context)] if output.facts else []
        parts += [_last_time(output.last, context)] if output.last else []
        if event := output.event:
            parts.append(
                say("in_calendar", title=event.title, when=spell(event.start.date(), None, context.now.date()))
            )
        if entry := output.closest:
            parts.append(say("closest", deed=say("quoted", text=entry.text), when=_when(entry, context)))
        if task := output.open_task:
            parts.append(
                say("still_due" if task.due_date else "still_open", title=task.title, when=due(task, context.now))
            )
        return " ".join(parts)


def _sums(found: Sequence[LogEntry], deed: str | None) -> list[Sum]:
    """For each unit in which several of a deed's entries give a figure."""
    figures = [measures(entry.text, content_words(deed)) for entry in found] if deed else []
    units = Counter(unit for one in figures for unit in one)
    return [
        Sum(unit=unit, amount=float(sum(one.get(unit, 0) for one in figures)), entries=count)
        for unit, count in units.items()
        if count > 1
    ]


def _totals(answer: Answer) -> list[str]:
    totals = []
    for one in answer.sums:
        number = f"{one.amount:,.2f}".removesuffix(".00")
        amount = f"{number.removesuffix('0') if '.' in number else number} {one.unit}"
        amount = spell_length(round(60 * one.amount)) if one.unit == MINUTES else amount
        amount = amount if one.unit[0].isalnum() else f"{one.unit}{number}"
        totals.append(amount if one.entries == answer.total else say("in_some", amount=amount, count=one.entries))
    return [say("total", amounts=series(totals))] if totals else []


def _last_event(args: Question, context: Context) -> Event | None:
    """ "When did I last see the dentist?" may have its answer in the calendar."""
    if not (things := references.telling_words(" ".join(deeds.parse(args.deed or "", in_any_tense=True).things))):
        return None
    selector = Selector(Reference(text=things), period=(context.now - YEAR, context.now), reading=True)
    return next(reversed(selector.select(EventRepository(context), context)), None)


def _period(draft: Draft, phrase: str, present: Present) -> None:
    """A vague phrase, such as "lately", sets no period: the answer gives its dates in any case."""
    for name in ("done_from", "done_to", "hours"):
        draft.clear(name)
    try:
        when = read_past(phrase, present)
    except Unreadable as error:
        draft.problems |= {"done_from": str(error)} if error.reason else {}
        return
    if when.date:
        last = when.end_date or (max(present.today, when.date) if when.onwards else when.date)
        draft.values |= {"done_from": when.date.isoformat(), "done_to": last.isoformat()}
    if when.date and when.part_starts and when.part_ends:
        is_morning = when.part_ends <= time(12)
        draft.values["hours"] = [
            str(time() if is_morning else when.part_starts),
            str(when.part_ends.replace(second=59)),
        ]


def _spelt_period(args: Question, context: Context) -> str:
    today = context.now.date()
    first, last = (day and spell(day, None, today) for day in (args.done_from, args.done_to))
    if first != last or not args.done_from:
        return say("from_to" if first and last else "since" if first else "up_to", first=first, last=last)
    day = first if abs((today - args.done_from).days) <= 1 else say("on_day", day=first)
    if not args.hours:
        return str(day)
    return say("part_of_day", first=spell_time(args.hours[0]), last=spell_time(args.hours[1]), day=day)


def _when(entry: LogEntry, context: Context) -> str:
    today = context.now.date()
    return spell(entry.done_on, entry.done_at if (today - entry.done_on).days <= 1 else None, today)


def _last_time(entry: LogEntry, context: Context) -> str:
    ago = say("ago", count=max(1, (context.now.date() - entry.done_on).days))
    return say("last_time", when=_when(entry, context), ago=ago, deed=say("quoted", text=entry.text))
