"""The time.date tool: today's date, the date of a day, or the weekday of a date."""

import datetime as dt
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dates.formatting import WEEKDAYS, spell_date
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity
from gofer.dialogue.handler import Slot
from gofer.fields import in_range
from gofer.nlu.grammars.dates import Present
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from tools.calendar.fields import coming
from tools.clock.now import say

NEARBY = {-1: "yesterday_was", 0: "today_is", 1: "tomorrow_is"}


def _day(entity: Entity, present: Present) -> dt.date | None:
    when = coming(entity, present)
    if when and when.shift and not when.date:
        return when.shifted(present.now).date()
    return (when.date or when.due(present)[0]) if when else None


def _first_date(entity: Entity, present: Present) -> Entity:
    """The date of "25 May a Monday". The reply gives its weekday."""
    date, joint, _ = entity.text.partition(" a ")
    return parse(Span("when", date), present) if joint else entity


class DateQuery(Input):
    date: Annotated[
        Annotated[dt.date, AfterValidator(in_range)] | None,
        Field(description="left out, today"),
        Slot("when", say("ask_day"), read=_day),
    ] = None


class Day(BaseModel):
    date: dt.date
    weekday: str


class TellDate(Tool[DateQuery, Day]):
    """Tell today's date, or the date and weekday of another day."""

    name = "time.date"
    purpose = say("purpose_date")
    input = DateQuery
    output = Day
    category = "query"
    reads_only = True

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, [_first_date(one, present) if one.problem else one for one in entities], present)

    def run(self, args: DateQuery, context: Context) -> Done[Day]:
        day = args.date or context.now.date()
        return Done(Day(date=day, weekday=WEEKDAYS[day.weekday()]))

    def report(self, args: DateQuery, output: Day, context: Context) -> str:
        ahead = (output.date - context.now.date()).days
        sentence = NEARBY.get(ahead, "day_is" if ahead > 0 else "day_was")
        return say(sentence, day=f"{output.weekday} {spell_date(output.date)}")
