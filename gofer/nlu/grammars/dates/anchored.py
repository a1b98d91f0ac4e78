"""Days that count from the one that the conversation last spoke of: "that evening", "the Friday before"."""

from gofer.nlu.grammars.dates.days import Span, on_or_after, one_day
from gofer.nlu.grammars.dates.parser import Context, meanings, rule
from gofer.nlu.grammars.dates.periods import DAY, containing
from gofer.nlu.grammars.dates.resolution import PartialDate
from gofer.nlu.grammars.dates.times import Part

meanings("SIDE", {"after that|it?": 1, "before that|it?": -1})


@rule("DATE", "that same? day", "then")
def _that_day(context: Context) -> Span | None:
    return one_day(context.anchor) if context.anchor else None


@rule("PIECE", "that same? PART")
def _that_part(context: Context, part: Part) -> PartialDate | None:
    return PartialDate(day=one_day(context.anchor), part=part) if context.anchor else None


@rule("DATE", "day SIDE")
def _day_beside(context: Context, side: int) -> Span | None:
    return one_day(context.anchor + DAY * side) if context.anchor else None


@rule("PIECE", "the? PART_OF_DAY SIDE", "the PART_OF_DAY of")
def _part_beside(context: Context, part: Part, side: int = 0) -> PartialDate | None:
    return PartialDate(day=one_day(context.anchor + DAY * side), part=part) if context.anchor else None


@rule("DATE", "the WEEKDAY SIDE")
def _weekday_beside(context: Context, weekday: int, side: int) -> Span | None:
    return one_day(on_or_after(context.anchor + DAY * (1 if side > 0 else -7), weekday)) if context.anchor else None


@rule("PIECE", "on|to? the following WEEKDAY")
def _following_weekday(context: Context, weekday: int) -> PartialDate | None:
    span = _weekday_beside(context, weekday, 1)
    return PartialDate(day=span) if span and span.first > context.today else None


@rule("STRETCH", "that same? PERIOD_UNIT", "PERIOD_UNIT SIDE")
def _period_beside(context: Context, unit: str, side: int = 0) -> Span | None:
    if not context.anchor:
        return None
    is_midweek = unit == "weekend" and context.anchor.weekday() < 5
    return containing(context.anchor, unit, 0 if is_midweek and side > 0 else side)
