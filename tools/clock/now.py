"""The time.now tool: the time here, in a place or for a contact."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import Catalogue, series
from gofer.dates import places
from gofer.dates.formatting import WEEKDAYS, spell_time
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Line
from gofer.memory.search import answers_to, failures_logged
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.dates import Present, read_place
from tools.calendar.fields import set_by_fill, when_of
from tools.calendar.timing import Moment, local
from tools.people.search import SELF, PersonIds, ask_who, contact_for, contacts_meant, find_who, person_item, spoken

say = Catalogue(__file__)


def length_in_words(length: timedelta, units: Sequence[str]) -> str:
    """'2 hours and 5 minutes'. What is less than the last unit is left out."""
    parts = []
    for unit in units:
        count, length = divmod(length, timedelta(**{unit: 1}))
        parts += [say(unit, count=count)] if count else []
    return series(parts) or say(units[-1], count=0)


class TimeQuery(Input):
    place: Annotated[
        Line | None,
        Field(description="a city, state, country or time zone"),
        Slot("location", say("ask_place"), fits=lambda _: True),
    ] = None
    person: Annotated[Line | None, Field(description="a contact, whose clock is meant"), Slot("person")] = None
    person_ids: Annotated[PersonIds, Field(description="which of several people with that name")] = []
    at: Annotated[
        Moment | None,
        Field(description="a time of the user's to convert"),
        Slot("when", say("ask_hour"), read=set_by_fill),
    ] = None


class Clocks(BaseModel):
    here: datetime
    place: str | None = None
    there: dict[str, datetime] = {}
    """By zone. Empty if the place is unknown."""


class TellTime(Tool[TimeQuery, Clocks]):
    """Tell the time here, in a city, state or country, or for a contact, or convert an hour of the user's to theirs."""

    name = "time.now"
    purpose = say("purpose_now")
    example = say("example_now")
    input = TimeQuery
    output = Clocks
    category = "query"
    reads_only = True
    extra_roles = ("target", "title")

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        things = with_role(entities, "target", "title")  # a name with no verb around it: "what about Denver"
        entities = [Entity(role="location", text=one.text) if one in things else one for one in entities]
        is_answer = "place" in draft.problems
        for role, stale in (("location", ("person", "person_ids")), ("person", ("place",))):
            for name in stale if with_role(entities, role) and not is_answer else ():
                draft.clear(name)
                draft.heard = [one for one in draft.heard if one.role != self.slots[name].role]
        super().fill(draft, entities, present)
        ask_who(draft, entities, "person")
        if (when := when_of(entities)) and when.time and not when.part_starts:
            at = datetime.combine(when.date or present.today, when.time)
            is_now = at == present.now.replace(second=0, microsecond=0, tzinfo=None)
            draft.put("at", None if is_now else at.isoformat())

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        found = find_who(lookup, draft, focus, context, "person")
        if len(found.items) == 1:
            draft.values["person"] = found.items[0].label
        query = TimeQuery(**draft.values | {"person_ids": [item.id for item in found.items[:1]]})
        if len(found.items) <= 1 and not (found.excuse or query.place or _place_of(query, context)):
            draft.problems["place"] = say("where_unknown", name=spoken(query.person or ""))
        return found

    def run(self, args: TimeQuery, context: Context) -> Done[Clocks]:
        here = local(args.at, context.now.tzinfo) if args.at else context.now
        if not (place := _place_of(args, context)):
            return Done(Clocks(here=here))
        there = {zone: here.astimezone(ZoneInfo(zone)) for zone in place.zones}
        return Done(Clocks(here=here, place=place.name, there=there))

    def report(self, args: TimeQuery, output: Clocks, context: Context) -> str:
        here, said = output.here, args.place or args.person
        if not output.there:
            if _is_elsewhere(args):
                return say("no_such_place" if args.place else "where_unknown", name=spoken(said or ""))
            return say("that_is" if args.at else "it_is", time=_clock(here, context.now))
        lead = say("converted", time=_clock(here, context.now)) if args.at else say("now")
        if len(output.there) > 1:
            clocks = [
                say("in", time=_clock(at, here), place=places.of_zone(zone).name) for zone, at in output.there.items()
            ]
            return say("several_zones", place=output.place, lead=lead, clocks=series(clocks))
        (there,) = output.there.values()
        if people := contacts_meant(args.person or args.place, args.person_ids, context):
            told = say("for", time=_clock(there, here), name=people[0].name, place=output.place)
        if not people or people[0].name == output.place or not (args.person or people[0].timezone in output.there):
            told = say("in", time=_clock(there, here), place=output.place)
        gap = there.replace(tzinfo=None) - here.replace(tzinfo=None)
        side = "ahead" if gap > timedelta() else "behind" if gap else "same_time"
        return f"{lead} {told}, {say(side, length=length_in_words(abs(gap), ('hours', 'minutes')))}."

    def shows(self, args: TimeQuery, output: Clocks, context: Context) -> Shown:
        people, offer = contacts_meant(args.person, args.person_ids, context), None
        if args.person and args.place and len(output.there) == 1 and not any(one.timezone for one in people):
            values = contact_for(args.person, people) | {"timezone": next(iter(output.there))}
            offer = Offer(question=say("offer_zone", name=spoken(args.person)), job="people.save", values=values)
        return Shown(people=[person_item(one) for one in people[:1]] or None, offer=offer)


def _is_elsewhere(args: TimeQuery) -> bool:
    said = args.place or args.person
    return bool(said and not syntax.is_here(said) and said.casefold() not in SELF)


def _place_of(args: TimeQuery, context: Context) -> places.Place | None:
    """The place asked about. A name is tried both as a place and as a contact, since it may be either."""
    said, country = args.place or args.person or "", context.present.country
    if not (_is_elsewhere(args) or args.person_ids):
        return None
    if args.place and (place := read_place(args.place, country)):
        return place
    people = contacts_meant(said, [] if args.place else args.person_ids, context)
    if zone := next((one.timezone for one in people if one.timezone), None):
        return places.of_zone(zone)
    names = [said, *(one.name.split()[0] for one in people)]
    noted = next(filter(None, (_noted_home(name, context) for name in dict.fromkeys(names))), None)
    place = noted or (None if people else read_place(said, country))
    return place if noted or (place and place.thousands >= 1000) else None


def _noted_home(name: str, context: Context) -> places.Place | None:
    with failures_logged(context):
        for note in answers_to(f"where does {name} live", context) or answers_to(f"where is {name}", context):
            if place := read_place(context.parser.statement(note.content).bare_value, context.present.country):
                return place
    return None


def _clock(moment: datetime, beside: datetime) -> str:
    """The time in words, with the weekday if it is on another day than `beside`."""
    time = spell_time(moment.time())
    return time if moment.date() == beside.date() else say("on", time=time, weekday=WEEKDAYS[moment.weekday()])
