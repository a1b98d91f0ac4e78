"""The tool that creates an event."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from dateutil.relativedelta import relativedelta
from pydantic import AfterValidator, Field, model_validator
from pydantic_core import to_jsonable_python

from gofer.actions.tool import Context, Done, Input
from gofer.catalogue import series
from gofer.dates import places, recurrence
from gofer.dates.formatting import WEEKDAYS, spell_time
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Act, Need, Slot
from gofer.errors import ToolError
from gofer.fields import Line, Text, is_address
from gofer.learning import habits
from gofer.matching import plain_words
from gofer.memory.preferences import usual_length
from gofer.nlu.activities import EVENING, USUALLY
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.dates import Present, When, read_yearly
from gofer.schemas import Assumption, AuditEntry
from tools.calendar import invitations
from tools.calendar.availability import CheckAvailability
from tools.calendar.base import EventWriteTool
from tools.calendar.changes import Changed, SeriesChange
from tools.calendar.fields import (
    LENGTH_ROLES,
    UNINVITED,
    Guests,
    Rule,
    ask_if_unreadable,
    end_in,
    extension_in,
    fill_topic,
    fill_uninvited,
    set_by_fill,
    when_of,
)
from tools.calendar.occurrences import elapsed, is_over, utc
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository
from tools.calendar.search import addresses_among
from tools.calendar.timing import (
    DAY,
    Extension,
    Length,
    Moment,
    Timing,
    as_seen_from,
    closing,
    lasting,
    lengthened,
    local,
    span,
    time_range,
)
from tools.people.search import has_title

WITHIN = "within"
"""The draft key that holds the range in which a day is still to be chosen."""


class NewEvent(Input):
    title: Annotated[Line, Slot("title", say("ask_title"), "title", fits=lambda _: True, about="a title")]
    start: Annotated[Moment, Slot("when", say("ask_when"), read=set_by_fill, about="a day and a time")]
    end: Moment | None = None
    duration: Length | None = None
    longer_by: Extension | None = None
    all_day: bool = False
    recurrence: Rule | None = None
    location: Annotated[Line | None, Slot("location", say("ask_location"))] = None
    description: Annotated[Text | None, Slot("description", say("ask_description"), "message")] = None
    attendees: Annotated[Guests, Slot("person", say("ask_guests"), many=True, finds=True, about="the guests")] = []
    timezone: Annotated[
        Annotated[str, AfterValidator(places.known_zone)] | None,
        Field(description="the zone whose clock it follows, and that its times and days are in, if not the user's"),
    ] = None

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        zone = getattr(self.start, "tzinfo", None) or getattr(self.end, "tzinfo", None) or UTC
        if self.end and utc(closing(self.end, zone)) < utc(local(self.start, zone)):
            raise ValueError(say("ends_before_start").rstrip("."))
        return self


class CreateEvent(EventWriteTool[NewEvent]):
    """Put an event or a meeting on the calendar. Guests whose address is known get an invitation."""

    name = "calendar.create_event"
    purpose = say("purpose_create")
    example = say("example_create")
    input = NewEvent
    editable = ("title", "start", "end", "all_day", "recurrence", "location", "description", "attendees")
    category = "create"
    permission = "can_create_events"
    yields_to_flows = True
    extra_roles = ("also", "without", "subject", "yearly", "clear", USUALLY, *LENGTH_ROLES)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        people = with_role(entities, "person", "also", "without")
        is_her = [(one.role, one.reference and one.reference.pronoun) for one in people] == [("without", True)]
        if is_her and len(draft.values.get("attendees", [])) == 1:  # "don't invite her": it is still with her
            entities, draft.values[UNINVITED] = [one for one in entities if one not in people], True
        super().fill(draft, _one_title(entities), present)
        self.add_and_remove(draft, entities, "attendees")
        fill_topic(draft, entities)
        fill_uninvited(draft, entities)
        for cleared in with_role(entities, "clear"):
            if cleared.value in ("location", "description", "recurrence"):
                draft.clear(cleared.value)
        when, had_start = when_of(entities), "start" in draft.values
        if yearly := with_role(entities, "yearly", *(["when"] if _corrects_a_yearly_date(when, draft) else [])):
            _place_yearly(draft, yearly[-1].text, present)
            if not (when and when.time):
                return
        if when and when.zone:
            draft.put("timezone", when.zone)
        if zone := draft.values.get("timezone"):
            there = replace(present, now=present.now.astimezone(ZoneInfo(zone)))
            when, present = when and as_seen_from(there, when, present), there
        if when and _leaves_the_day_open(when) and _usually(draft) != "all_day":
            if when.time:
                draft.problems["start"] = say("which_of_those_days")
            else:
                draft.clear("start")
                draft.put(WITHIN, to_jsonable_python(time_range(when, present)))
        elif when:
            draft.clear(WITHIN)
            _place(draft, when, present)
        ask_if_unreadable(draft, entities, "start")
        if (until := end_in(entities if had_start else draft.heard)) and "start" in draft.values:
            _place_end(draft, until, present)
        if extension := extension_in(entities):
            draft.put("longer_by", draft.values.get("longer_by", 0) + extension.total_seconds())

    def observe(self, draft: Draft, facts: Mapping[str, Any]) -> None:
        """Inside a flow or plan, asks for the day: the next step needs an event, not a list of free slots."""
        if facts.get("_flow_stack_depth", 1) > 1 and draft.values.pop(WITHIN, None):
            draft.problems["start"] = say("which_of_those_days")

    def proceed(self, draft: Draft) -> Need | Act:
        if WITHIN in draft.values:
            return _search(draft)
        title, named = _full_title(draft), draft.values.get("attendees", [])
        values = draft.values | {"attendees": [one for one in named if _is_a_guest(one, draft)]}
        values |= {"attendees": []} if values.pop(UNINVITED, None) else {}
        move = super().proceed(draft.model_copy(update={"values": values | ({"title": title} if title else {})}))
        # From a direct call, which leaves `all_day` out, a bare date is the whole day.
        lacks_time = isinstance(move, Act) and "T" not in move.args["start"] and draft.values.get("all_day") is False
        if lacks_time and _usually(draft) != "all_day":
            return Need("start", say("ask_time"))
        return move

    def finalise(self, args: NewEvent, context: Context) -> NewEvent:
        timing, rule = _timing(args, context), args.recurrence
        if rule:
            at = None if timing.all_day else timing.start.time()
            if not (first := recurrence.first(rule, at, timing.start - timedelta(seconds=1), timing.start.date())):
                raise ToolError(say("never_occurs"))
            days, rule = first[0] - timing.start.date(), recurrence.anchored(rule, first[0])
            start = timing.start + days
            timing = Timing(start, timing.end + days, True) if timing.all_day else lasting(start, timing.length)
        begins, end = timing.bounds()
        addresses, names = addresses_among(args.attendees, context)
        final = {
            "start": begins,
            "end": end - DAY if timing.all_day else end,
            "duration": None,
            "longer_by": None,
            "recurrence": rule,
        }
        return args.model_copy(update={**final, "all_day": timing.all_day, "attendees": addresses + names})

    def defaults(self, args: NewEvent, context: Context) -> list[Assumption]:
        if args.end or args.duration or args.longer_by or args.all_day or not isinstance(args.start, datetime):
            return []
        usual = usual_length(context, args.title)
        statement, evidence = say("assumed_length", minutes=context.settings.event_minutes), [say("evidence_no_length")]
        by_setting = Assumption(statement=statement, category="inference", evidence=evidence, confidence=0.7)
        return [(usual.assumption or by_setting).model_copy(update={"about": "end"})]

    def learn_from_edit(self, asked: Mapping[str, Any], entry: AuditEntry, context: Context) -> None:
        first, final = self.parse(asked), _timing(self.parse(entry.input), context)
        if self.defaults(first, context) and not final.all_day:
            habits.learn_length(usual_length(context, first.title).length, final.length, context)

    def planned_changes(self, args: NewEvent, repository: EventRepository, context: Context) -> list[SeriesChange]:
        from tools.calendar import ical

        timing = _timing(args, context)
        can_invite = repository.account(repository.home).mails_all or not invitations.missing_settings(context)
        invited = [guest for guest in args.attendees if can_invite and is_address(guest)]
        texts = {"SUMMARY": args.title, "LOCATION": args.location, "DESCRIPTION": args.description}
        text = ical.new(timing, args.recurrence, texts, invited)
        first = ical.next_occurrence(0, text, timing.start.astimezone(context.now.tzinfo))
        assert first, "finalise() has moved the start onto the rule"
        return [SeriesChange(repository.home, None, text, None, first.model_copy(update={"id": "0"}))]

    def run(self, args: NewEvent, context: Context) -> Done[Changed]:
        done = super().run(args, context)
        (event,) = done.output.events
        unknown = [guest for guest in args.attendees if not is_address(guest)]
        if len(unknown) < len(args.attendees) and not event.attendees:
            done.output.notes.append(say("uninvited_no_mail", settings=invitations.missing_settings(context)))
        elif unknown:
            done.output.notes.append(say("uninvited_some" if event.attendees else "uninvited_all", who=series(unknown)))
        if args.timezone and event.recurrence and not event.all_day:
            there = event.start.astimezone(ZoneInfo(args.timezone))
            clock = {"weekday": WEEKDAYS[there.weekday()], "time": spell_time(there.time())}
            done.output.notes.append(say("follows_zone", place=places.of_zone(args.timezone).name, **clock))
        if is_over(event, context.now) and not event.recurrence:
            done.output.notes.append(say("in_the_past"))
        return done


def _search(draft: Draft) -> Need | Act:
    """Offers free slots, or asks for the day if the event has details that the offer would lose."""
    told = {name: value for name, value in draft.values.items() if value}
    if told.keys() - {WITHIN, "title", "attendees", "duration"}:
        return Need("start", f"{say('which_of_those_days')} {say('ask_when')}")
    (start, end), people = told.pop(WITHIN), told.pop("attendees", [])
    return Act(CheckAvailability.name, {"start": start, "end": end, "people": people, **told})


def _one_title(entities: Sequence[Entity]) -> list[Entity]:
    """Joins the parts of a title that were marked apart. A bare "meeting" gives way to the other parts."""
    entities = [_trimmed(one) if one.role == "title" and not one.quoted else one for one in entities]
    entities = [one for one in entities if one.text or one.role != "title"]
    titles = with_role(entities, "title")
    if len(titles) < 2:
        return list(entities)
    parts = [one for one in titles if one.quoted] or [one for one in titles if references.telling_words(one.text)]
    text = " ".join(dict.fromkeys(one.text for one in parts or titles))
    return [Entity(role="title", text=text), *(one for one in entities if one.role != "title")]


def _trimmed(title: Entity) -> Entity:
    """A title is no pronoun, and does not open with "her" or "his", which would later stand for nobody."""
    first, _, rest = title.text.partition(" ")
    is_loose = syntax.is_pronoun(first) and (not rest or (first.islower() and syntax.is_possessive_pronoun(first)))
    return title.model_copy(update={"text": rest}) if is_loose and first != "IT" else title


def _usually(draft: Draft) -> str | None:
    return next((entity.value for entity in with_role(draft.heard, USUALLY)), None)


def _leaves_the_day_open(when: When) -> bool:
    """ "Next week" says where to look for a day, while "Monday to Friday" says how long the event lasts."""
    return bool(when.end_date) and not (
        when.throughout or when.end_time or when.all_day or when.duration or when.recurrence
    )


def _full_title(draft: Draft) -> str:
    """Adds guests' names to a one-word title, and always the names of guests who get no invitation."""
    named = [guest for guest in draft.values.get("attendees", []) if guest in draft.labels]
    title: str = draft.values.get("title") or (say("meeting") if named else "")
    names_all = " " not in title or UNINVITED in draft.values
    names = [draft.labels[guest] for guest in named if names_all or not is_address(guest)]
    missing = [name for name in names if not set(plain_words(name)) <= set(plain_words(title))]
    wording = "title_for" if all(_is_concerned(name, draft) for name in missing) else "title_with"
    return say(wording, title=title, names=series(missing)) if missing else title


def _is_a_guest(name: str, draft: Draft) -> bool:
    """Nobody expects an invitation to go to "Dr Lee", or to the child whom a visit is for. The title names them."""
    return name not in draft.labels or is_address(name) or not (has_title(name) or _is_concerned(name, draft))


def _is_concerned(name: str, draft: Draft) -> bool:
    words = set(plain_words(name))
    return any(one.concerned and not words.isdisjoint(plain_words(one.text)) for one in draft.heard)


def _corrects_a_yearly_date(when: When | None, draft: Draft) -> bool:
    is_a_day = when and when.date and not (when.time or when.end_date or when.duration or when.recurrence)
    return bool(is_a_day and with_role(draft.heard, "yearly"))


def _place_yearly(draft: Draft, text: str, present: Present) -> None:
    """It starts with the next one, which for 29 February may be a 28th."""
    if not (said := read_yearly(text, present, draft.values.get("start", "")[:10])):
        draft.problems["start"] = say("needs_day_and_month")
        return
    day = date(2000, 1, 1) + relativedelta(month=int(said[-5:-3]), day=int(said[-2:]))
    rule = recurrence.anchored("FREQ=YEARLY", day)
    first = recurrence.first(rule, None, present.now, day)
    assert first, "a yearly rule has no end"
    draft.put("start", first[0].isoformat())
    draft.values |= {"end": None, "all_day": True, "recurrence": rule}


def _timing(args: NewEvent, context: Context) -> Timing:
    timing = lengthened(_as_given(args, context), args.longer_by or timedelta())
    if args.longer_by and timing.length <= timedelta():
        raise ToolError(say("ends_before_start"))
    return timing


def _as_given(args: NewEvent, context: Context) -> Timing:
    zone = ZoneInfo(args.timezone) if args.timezone and not args.all_day else context.now.tzinfo
    start, end = span(args.start, args.end, zone) if args.end else (local(args.start, zone), None)
    if args.all_day or not isinstance(args.start, datetime):
        first = start.date()
        after = (end - timedelta(seconds=1)).date() + DAY if end else first + (args.duration or DAY)
        return Timing(local(first, zone), local(max(after, first + DAY), zone), all_day=True)
    usual = usual_length(context, args.title).length
    return Timing(start, end) if end else lasting(start, args.duration or usual)


def _place(draft: Draft, when: When, present: Present) -> None:
    """Merges a time phrase into the draft: a new day keeps the time, and a new time keeps the day."""
    values, zone = draft.values, present.now.tzinfo
    start, end = (
        local(datetime.fromisoformat(values[name]), zone) if values.get(name) else None for name in ("start", "end")
    )
    timed = start is not None and "T" in values["start"]
    when = when.near(start.time() if start and timed else EVENING if _usually(draft) == "evening" else None)
    if when.duration or when.end_time:
        values.pop("longer_by", None)
    length = when.duration or (elapsed(start, end) if start and end and timed else None)
    day, at = when.date or (start and start.date()), when.time or (start.time() if start and timed else None)
    if when.shift and start:
        day, at = when.shifted(start).date(), when.shifted(start).time() if timed else None
    elif (when.recurrence and not (when.end_time and when.date == present.today)) or (at and not day):
        day, at = when.but(date=day if when.date or not when.recurrence else None, time=at).due(present)
    at = at.replace(fold=1) if at and when.fold else at
    spans_days = not at and bool(when.end_date or (length and length >= DAY))
    values["all_day"] = when.all_day or spans_days or (values.get("all_day", False) and not at)
    if when.recurrence:
        values["recurrence"] = when.recurrence
    if length:
        values["duration"] = length.total_seconds()
    if not day:
        return
    # Only an offset can tell the second pass of the hour that repeats from the first.
    moment = day if values["all_day"] or not at else datetime.combine(day, at, zone if at.fold else None)
    values["start"] = moment.isoformat()
    values["end"] = when.end_date.isoformat() if spans_days and when.end_date else None
    if when.end_time:
        begins = datetime.combine(day, at or time())
        overnight = when.recurrence and when.time and when.end_time <= when.time
        values["end"] = (datetime.combine(day + DAY, when.end_time) if overnight else when.ending(begins)).isoformat()


def _place_end(draft: Draft, until: When, present: Present) -> None:
    start = local(datetime.fromisoformat(draft.values["start"]), present.now.tzinfo).replace(tzinfo=None)
    if "T" in draft.values["start"] or until.end_time:
        draft.values["end"] = until.ending(start).isoformat()
    elif until.end_date:
        draft.values |= {"end": until.end_date.isoformat(), "all_day": True}
    draft.values.pop("longer_by", None)
