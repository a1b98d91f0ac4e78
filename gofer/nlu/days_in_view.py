"""Completes a time from the days that the last turn was about: the week of "Thursday", or the day of "before 4"."""

from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from gofer.dates.when import Present, When
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue
from gofer.nlu.entities import entities_in
from gofer.nlu.grammars import dates
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import parse

WEEK = timedelta(weeks=1)


@dataclass
class DaysInView:
    dialogue: Dialogue
    handlers: Handlers
    present: Present

    def for_request(self, clause: Clause, handler: Handler, day: date | None = None) -> list[Entity]:
        """Right after a look at Friday, "book lunch at 1" is for Friday. So is "am I free at 4" after an event then."""
        is_of_the_calendar = "start" in handler.slots and not handler.examples
        present = replace(self.present, in_view=self._period if is_of_the_calendar else ())
        entities = entities_in(clause, present, looking_back=handler.reads_only or handler.verb == "delete")
        follows = self._was_a_read or (handler.reads_only and self._was_an_event)
        return self._on(day or (self._day if is_of_the_calendar and follows else None), entities)

    def for_follow_up(self, clause: Clause) -> list[Entity]:
        """After "next Thursday", "I meant Wednesday" is in that week. After "20 May", "the 27th" is in May."""
        day, in_view = self._day, self._period
        is_another_thing = any(span.role == "title" for span in clause.spans)
        if day and day >= self.present.today + WEEK and not is_another_thing:
            monday = day - timedelta(days=day.weekday())
            in_view = ((monday, monday + timedelta(days=6)), (day.replace(day=1), day + relativedelta(day=31)))
        hours = [item.at.time() for item in self.dialogue.focus.mentioned if item.at]
        if day and self.present.today < day and not in_view and hours and hours[0] > self.present.now.time():
            in_view = ((self.present.today, self.present.today),)  # today's own weekday, as its hour is still ahead
        entities = entities_in(clause, replace(self.present, in_view=in_view))
        return self.as_answer(self._on(day, entities) if self._was_a_read and not self.dialogue.top else entities)

    def as_answer(self, entities: list[Entity]) -> list[Entity]:
        """Keeps the day, hour or repetition of a time that was only partly read, unless the answer has its own."""
        top = self.dialogue.top
        unread = [one.text for one in with_role(top.draft.heard, "when") if one.problem] if top else []
        parts = [when for _, when in dates.phrases_in(" ".join(unread), self.present)]
        for said in parts:
            for entity in with_role(entities, "when"):
                if entity.when and not (entity.when.time or entity.when.part_starts) and said.time:
                    entity.when = entity.when.but(time=said.time, end_time=said.end_time, or_evening=said.or_evening)
                if entity.when and said.recurrence and not entity.when.recurrence:
                    entity.when = entity.when.but(recurrence=said.recurrence)
        return self._on(parts[0].date if parts and not parts[0].end_date else None, entities)

    def _on(self, day: date | None, entities: list[Entity]) -> list[Entity]:
        for entity in with_role(entities, "when") if day and day > self.present.today else ():
            if entity.when and entity.when.time and not (entity.when.date or entity.when.recurrence):
                entity.when = parse(Span("when", f"{entity.text} on {day}"), self.present).when or entity.when
        return entities

    @property
    def _said(self) -> When | None:
        """The date that the request in progress gave, or else the one that has just ended."""
        request = self.dialogue.top or self.dialogue.just_ended
        if self.dialogue.top and self.dialogue.top.question and self.dialogue.top.question.kind == "proposal":
            request = self.dialogue.just_ended
        heard = request.draft.heard if request else []
        whens = [one.when for role in ("when", "was") for one in with_role(heard, role) if one.when and one.when.date]
        return whens[0] if whens else None

    @property
    def _day(self) -> date | None:
        if said := self._said:
            return None if said.end_date else said.date
        return self.dialogue.focus.day if self._was_an_event else None

    @property
    def _period(self) -> tuple[tuple[date, date], ...]:
        said = self._said
        return ((said.date, said.end_date),) if said and said.date and said.end_date and self._was_a_read else ()

    @property
    def _was_a_read(self) -> bool:
        last = self.dialogue.just_ended
        return bool(last and last.draft.job in self.handlers and self.handlers[last.draft.job].reads_only)

    @property
    def _was_an_event(self) -> bool:
        focus, last = self.dialogue.focus, self.dialogue.just_ended
        is_fresh = last is not None and focus.mentioned_in_turn == last.turn_number
        return is_fresh and [item.kind for item in focus.mentioned if item.at] == ["event"]
