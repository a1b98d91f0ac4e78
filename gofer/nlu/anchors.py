"""Turns a time that is counted from an event, a task or a birthday into a date, or else has the date asked for."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta

from gofer.actions.tool import Anchor, Context
from gofer.dates.when import Present, Unreadable, When
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue
from gofer.nlu.check import say
from gofer.nlu.embedded.framing import TASK
from gofer.nlu.grammars import dates, references, syntax
from gofer.nlu.grammars.dates.counted import DURING, Counted, counted_times
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import end_of, outside

EARLY_REMINDER, CLOCK = "remind_before", "time.now"
UNMARKED, VIEWS = "unmarked", ("calendar.list_events", "agenda")
DAY, HOUR = timedelta(days=1), timedelta(hours=1)
NAMING = ("target", "person", "relation", "whose")
"""Roles that the model may give to the words of the thing that is counted from."""


@dataclass
class AnchorReader:
    dialogue: Dialogue
    handlers: Handlers
    present: Present
    context: Context

    def read(self, parsed: Parse) -> Parse:
        clauses: list[Clause] = []
        for clause in parsed.clauses:
            clauses += self._clause(clause, clauses[-1] if clauses else None)
        return replace(parsed, clauses=tuple(clauses))

    def _clause(self, clause: Clause, earlier: Clause | None) -> list[Clause]:
        if any(span.start is None for span in clause.spans):
            return [clause]
        if answer := self._as_answer(clause):
            return answer
        intent = clause.guesses[0].intent
        handler = self.handlers.get(intent)
        if intent == CLOCK:
            return [self._at_that_hour(clause, earlier)]
        if intent in ("likewise", "more") and self.dialogue.just_ended and self.dialogue.just_ended.draft.job in VIEWS:
            beside = self._beside_an_event(clause)  # "and after that?"
            return [clause if beside is clause else replace(beside, guesses=(Guess(VIEWS[0], 1.0),))]
        if handler and handler.reads_only and "start" in handler.slots and not handler.examples:
            return [self._beside_an_event(clause)]
        if not (intent == "correct" or (handler and _sets_a_time(handler))):
            return [clause]
        if handler and {"start", "until"} <= handler.slots.keys() and (bounded := self._for_as_long(clause, earlier)):
            return [bounded]
        makes = bool(handler and handler.verb is None)
        roles = ("when", "title", "proviso", UNMARKED) if makes else ("when",)
        for span in [span for span in (*clause.spans, *_gaps(clause)) if span.role in roles and not span.quoted]:
            for counted in counted_times(clause.text, *_bounds(span), _limit(span, clause), self.present):
                is_counted = self._counts(counted, span, clause, makes=makes)
                if is_counted and (dated := self._dated(counted, span, clause, earlier)):
                    return dated
        return [clause]

    def _beside_an_event(self, clause: Clause) -> Clause:
        """ "What's before the concert?" is about that part of the concert's day."""
        for counted in counted_times(clause.text, 0, len(clause.text), len(clause.text), self.present):
            rest = [piece for one in clause.spans for piece in outside(one, counted.start, counted.end)]
            phrase = clause.text[counted.start : counted.end]
            if not (counted.side and counted.thing) or counted.shift or _texts(rest, "when") or self._when(phrase):
                continue
            anchor = self._anchor(counted.thing, None, None)
            if anchor and isinstance(edge := anchor.end if counted.side > 0 else anchor.start, datetime):
                words = f"{edge.date()} {'after' if counted.side > 0 else 'before'} {dates.spell_time(edge.time())}"
                return _with_time(clause, rest, Span("when", words, start=counted.start), phrase)
        return clause

    def _for_as_long(self, clause: Clause, earlier: Clause | None) -> Clause | None:
        """Gives a pause the days of the event that it is to last for, or else has them asked for."""
        if not (found := DURING.search(clause.text)) or self._when(found[1]):
            return None
        rest = [piece for one in clause.spans for piece in outside(one, *found.span())]
        if _texts(rest, "when", "until") or not _texts(rest, "target"):
            return None
        anchor = self._anchor(found[1], None, earlier)
        when = Span("when", found[0], start=found.start(), problem=say("anchor_unknown", thing=found[0]))
        if anchor and not anchor.is_in_a_mail and (anchor.end - anchor.start >= DAY or type(anchor.start) is date):
            when = Span("when", f"from {anchor.start:%Y-%m-%d} to {anchor.end:%Y-%m-%d}", start=found.start())
        return _with_time(clause, rest, when, found[0])

    def _as_answer(self, clause: Clause) -> list[Clause] | None:
        """Asked for a date, the user may say no more than such a phrase."""
        top, text = self.dialogue.top, clause.text.rstrip(" .!")
        slot = self.handlers[top.draft.job].slots.get(top.question.slot or "") if top and top.question else None
        if not (top and slot and slot.role == "when" and _sets_a_time(self.handlers[top.draft.job])):
            return None
        span = Span("when", text, start=0)
        answer = Clause(text, (Guess("answer", 1.0),), (span,))
        for counted in counted_times(text, 0, len(text), len(text), self.present):
            is_all = not counted.start and (counted.end == len(text) or self._when(text[counted.end :]))
            if is_all and counted.thing and self._counts(counted, span, answer, makes=False):
                dated = self._dated(counted, span, answer, None) or []
                return [replace(one, text=" ".join(_texts(one.spans, "when"))) for one in dated]
        return None

    def _at_that_hour(self, clause: Clause, earlier: Clause | None) -> Clause:
        """ "What time is that in Lima?" is about what is in focus. A mere "it" is the present."""
        targets = [span for span in clause.spans if span.role == "target" and span.text.lower() != "it"]
        named = [span.text for span in targets if references.read(span.text).by_name]
        points = any(clause.text[at].lower() == "that" for at in syntax.object_pronouns(clause.text))
        if _texts(clause.spans, "when") or not (points or (named and _texts(clause.spans, "location", "person"))):
            return clause
        anchor = self._anchor(named[0] if named else "that", None, earlier)
        spans = [span for span in clause.spans if span not in targets]
        if anchor and isinstance(anchor.start, datetime):
            words = f"{anchor.start.date()} at {dates.spell_time(anchor.start.time())}"
            spans.append(Span("when", words, start=len(clause.text)))
        elif named:
            spans.append(Span("when", named[0], start=0, problem=say("anchor_unknown", thing=named[0])))
        return replace(clause, spans=tuple(spans))

    def _counts(self, counted: Counted, span: Span, clause: Clause, *, makes: bool) -> bool:
        """Not a plain date, a move ("an hour before"), or part of a deed ("look after the dog")."""
        if not counted.thing:
            return makes and counted.side < 0 and bool(counted.shift) and span.role in ("when", UNMARKED)
        is_in_an_aside = clause.text[_bounds(span)[0] : counted.start].strip() and clause.text[counted.end :][:1] == ","
        if span.role == UNMARKED and not counted.side and is_in_an_aside:  # "I saw it on the way in, remind me ..."
            return False
        if not references.read(counted.thing).by_name:
            return bool(counted.shift) and (makes or counted.side != 0) and span.role != "title"
        if (whole := self._when(clause.text[counted.start : counted.end])) or self._when(counted.thing):
            is_a_lead = whole and whole.duration and whole.part_starts and counted.start == span.start
            return bool(is_a_lead) and clause.guesses[0].intent == TASK  # "an hour before work" is no length
        if span.role != "title":
            return not (span.role == "when" and self._when(span.text) and counted.end <= _bounds(span)[1])
        deed = clause.text[_bounds(span)[0] : counted.start].split()
        return bool(deed) if counted.shift else bool(counted.side) and len(deed) > 1

    def _dated(self, counted: Counted, span: Span, clause: Clause, earlier: Clause | None) -> list[Clause] | None:
        rest = [piece for one in clause.spans for piece in outside(one, counted.start, counted.end)]
        titles, told = _texts(rest, "title"), self._when(" ".join(_texts(rest, "when")))
        has_own_date = told or any(dates.split_trailing(title, self.present) for title in titles)
        is_early = clause.guesses[0].intent == EARLY_REMINDER
        if not counted.thing and has_own_date and len(titles) == 1 and not is_early:  # "on 3 May, a week before too"
            text = clause.text[: max(_bounds(one)[1] for one in rest)]
            reminder = Clause(span.text, (Guess(EARLY_REMINDER, 1.0),), (replace(span, start=0),))
            return [replace(clause, text=text, spans=tuple(rest)), reminder]
        is_in_days = bool(counted.shift and counted.shift.shift and not counted.shift.shift.seconds)
        if told and (told.recurrence not in (None, "FREQ=YEARLY") or (told.time and counted.side and not is_in_days)):
            return None
        if told and told.date and span.role != "when":
            return None
        anchor = self._anchor(counted.thing, told.date if told else None, earlier)
        if anchor and anchor.is_in_a_mail and (anchor.is_a_guess or not counted.side):  # "reply on the lease"
            anchor = None
        if is_early and not titles and not (anchor and (anchor.yearly or anchor.is_in_a_mail)):
            # It is set on the thing itself, and moves with it. With nothing to do, it is no new task.
            share = sum(guess.confidence for guess in clause.guesses if guess.intent in (TASK, EARLY_REMINDER))
            others = [guess for guess in clause.guesses if guess.intent not in (TASK, EARLY_REMINDER)]
            return [replace(clause, guesses=(Guess(EARLY_REMINDER, min(1.0, share)), *others))]
        if not anchor and (not counted.side or (span.role != "when" and not counted.shift)):
            return None
        if not anchor and told and span.role != "when":
            return None
        phrase = clause.text[counted.start : counted.end]
        if is_early:
            clause = replace(clause, guesses=(Guess(TASK, 1.0),))
        if not anchor:
            problem = say("anchor_unknown", thing=counted.thing) if counted.thing else say("anchor_unsaid", said=phrase)
            spans = clause.spans if span.role != "when" else rest
            return [_with_time(clause, spans, Span("when", phrase, start=counted.start, problem=problem), phrase)]
        moment = _moment(counted, anchor)
        day = moment.date() if isinstance(moment, datetime) else moment
        words = [day.isoformat()]
        if not (told and told.time):
            words += [f"at {dates.spell_time(moment.time())}"] if isinstance(moment, datetime) else []
            words += ["evening"] if counted.is_evening else []
        if told and told.date:  # it only said which one is meant
            rest = [one for one in rest if one.role != "when"]
            words += [f"at {dates.spell_time(told.time)}"] if told.time else []
        if is_early and not titles:
            rest, words = [Span("title", anchor.name, quoted=True, start=0)], words + ["every year"] * anchor.yearly
        when = Span("when", " ".join(words), start=counted.start)
        if day < self.present.today:
            when = replace(when, problem=say("anchor_past", day=dates.spell(day, None, self.present.today)))
        return [_with_time(clause, rest, when, phrase)]

    def _anchor(self, thing: str, day: date | None, earlier: Clause | None) -> Anchor | None:
        focus, last = self.dialogue.focus, self.dialogue.just_ended
        if earlier:  # it is not stored yet
            who = _texts(earlier.spans, "person", "relation")
            if not (thing and references.read(thing).by_name) or (who and syntax.possessor(thing)[1] == "birthday"):
                return self._told_in(earlier, who)
        if not (thing and references.read(thing).by_name):
            handler = self.handlers.get(last.draft.job) if last else None
            if last and handler and handler.reads_only and (hour := self._hour_in(last.draft.heard)):
                return Anchor("", hour, hour)
            is_a_birthday = last and not with_role(last.draft.heard, "title") and with_role(last.draft.heard, "yearly")
            if not (last or thing):
                return None
            thing = "their birthday" if is_a_birthday or not focus.mentioned else "it"
        tools = sorted(self.context.tools.values(), key=lambda tool: tool.reads_outside_text)  # the user's own first
        found = (tool.anchor(thing, day, focus, self.context) for tool in tools)
        return next(filter(None, found), None)

    def _hour_in(self, entities: Sequence[Entity]) -> datetime | None:
        whens = [one.when for one in with_role(entities, "when") if one.when and not one.when.part_starts]
        return next((datetime.combine(one.date or self.present.today, one.time) for one in whens if one.time), None)

    def _told_in(self, clause: Clause, who: Sequence[str]) -> Anchor | None:
        yearly = _texts(clause.spans, "yearly")
        if yearly and (said := dates.read_yearly(yearly[0], self.present)):
            when = self._when(f"{date.fromisoformat(f'2000-{said[-5:]}'):%B} {int(said[-2:])}")
        else:
            when = self._when(" ".join(_texts(clause.spans, "when")))
        day, at = when.due(self.present) if when else (None, None)
        if not (when and day):
            return None
        if at is None:
            is_a_birthday = bool(yearly and who and not _texts(clause.spans, "title"))
            return Anchor(say("birthday_of", name=who[-1]) if is_a_birthday else "", day, day, is_a_birthday)
        start = datetime.combine(day, at)
        return Anchor("", start, when.ending(start) if when.end_time else start + (when.duration or HOUR))

    def _when(self, text: str) -> When | None:
        with suppress(Unreadable):
            when = dates.read(text, self.present)
            return None if when == When() or when == When(by=True) else when
        return None


def _sets_a_time(handler: Handler) -> bool:
    takes_a_time = any(slot.role == "when" for slot in handler.slots.values())
    is_built_in = not (handler.examples or handler.reads_only or handler.keeps_whole)
    takes_a_time &= any(slot.role in ("title", "target") for slot in handler.slots.values())
    return takes_a_time and is_built_in and handler.verb in (None, "update") and not handler.slot_for("fact")


def _gaps(clause: Clause) -> list[Span]:
    edges = [0, *(edge for span in sorted(clause.spans, key=_bounds) for edge in _bounds(span)), len(clause.text)]
    stretches = zip(edges[::2], edges[1::2], strict=True)
    return [Span(UNMARKED, clause.text[start:end].rstrip(), start=start) for start, end in stretches if start < end]


def _limit(span: Span, clause: Clause) -> int:
    """How far a name that begins at the span's end may run. A title right there is one if it has "my" or "the"."""
    last = _bounds(span)[1]
    later = sorted((one for one in clause.spans if one.role not in NAMING and _bounds(one)[0] >= last), key=_bounds)
    if later and later[0].role == "title" and len(clause.text[last : _bounds(later[0])[0]].split()) < 2:
        later = later[syntax.is_definite(clause.text[last:].lstrip()) :]
    return _bounds(later[0])[0] if later else len(clause.text)


def _moment(counted: Counted, anchor: Anchor) -> date:
    """Whole days give a day. With no length, "before" is an hour before, or the day before what lasts all day."""
    edge = anchor.end if counted.side > 0 else anchor.start
    is_timed = isinstance(edge, datetime)
    base = edge if isinstance(edge, datetime) else datetime.combine(edge, time(12))
    if counted.shift and counted.shift.shift:
        moved = counted.shift.shifted(base)
        return moved if is_timed and counted.shift.shift.seconds else moved.date()
    if not (is_timed and counted.side):
        return base.date() + counted.side * DAY
    return base - HOUR if counted.side < 0 else base


def _with_time(clause: Clause, spans: Sequence[Span], when: Span, phrase: str) -> Clause:
    left_over = tuple(words for words in clause.left_over if words not in phrase)
    return replace(clause, spans=(*sorted([*spans, when], key=_bounds),), left_over=left_over)


def _bounds(span: Span) -> tuple[int, int]:
    return span.start or 0, end_of(span)


def _texts(spans: Sequence[Span], *roles: str) -> list[str]:
    return [span.text for span in spans if span.role in roles]
