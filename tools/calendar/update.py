"""The tool that moves, renames or otherwise changes an event."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import Field
from pydantic_core import to_jsonable_python

from gofer import matching
from gofer.actions.tool import Context
from gofer.catalogue import series
from gofer.dates import recurrence
from gofer.dates.rule import Rule
from gofer.dialogue.draft import Draft, Offer
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.handler import Act, Finish, Move, Need, Shown, Slot
from gofer.errors import ToolError
from gofer.fields import YEARS, Line, Listed, Text, is_address
from gofer.learning import habits
from gofer.memory.preferences import usual_length
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.dates import Present, When
from gofer.nlu.grammars.dates.lengths import is_a_first_hour
from gofer.nlu.grammars.values import is_a_day_of_month
from gofer.nlu.parse import Span
from gofer.nlu.spans import parse
from gofer.schemas import AuditEntry, Event
from tools.calendar import fields, replies
from tools.calendar import series as following
from tools.calendar.base import EventWriteTool, fill_selection, targets, versions
from tools.calendar.changes import Changed, SeriesChange
from tools.calendar.create import CreateEvent
from tools.calendar.delete import DeleteEvent
from tools.calendar.fields import (
    LENGTH_ROLES,
    UNINVITED,
    EventIds,
    EventSelection,
    Guests,
    ask_if_unreadable,
    end_in,
    extension_in,
    fill_uninvited,
    one_target,
    set_by_fill,
    when_of,
    which_event,
)
from tools.calendar.occurrences import elapsed, utc
from tools.calendar.replies import say
from tools.calendar.repository import EventRepository, Target
from tools.calendar.search import addresses_among
from tools.calendar.timing import (
    DAY,
    MINUTE,
    Extension,
    Moment,
    Timing,
    closing,
    ended,
    in_its_month,
    lasting,
    lengthened,
    local,
    retimed,
)

TEXTS = {"title": "SUMMARY", "location": "LOCATION", "description": "DESCRIPTION"}
COMPARED = ("title", "start", "location", "recurrence", "attendees")
Clearable = Literal["location", "description", "recurrence"]


class EventEdit(EventSelection):
    event_ids: Annotated[EventIds, which_event("ask_update", "was", "person")]
    title: Annotated[Line | None, Slot("title", say("ask_new_title"), "title", fits=lambda _: True)] = None
    location: Annotated[Line | None, Slot("location", say("ask_location"))] = None
    description: Annotated[Text | None, Slot("description", say("ask_description"), "message", about="the note")] = None
    start: Annotated[Moment | None, Field(description="a date keeps the time; the length is kept")] = None
    end: Moment | None = None
    all_day: Annotated[bool, Field(description="makes it last whole days")] = False
    when: Annotated[When | None, Slot("when", say("ask_new_time"), read=set_by_fill, about="the new time")] = None
    until: Annotated[When | None, Field(description="a new end; the start stays")] = None
    longer_by: Extension | None = None
    reword: Annotated[
        tuple[Line, Annotated[str, Field(max_length=500)]] | None,
        Field(description="words of its title or place, and those to put there instead"),
    ] = None
    recurrence: fields.Rule | None = None
    add_attendees: Annotated[Guests, Slot("also", say("ask_guests"), many=True, finds=True)] = []
    remove_attendees: Annotated[Guests, Slot("without", many=True, finds=True)] = []
    clear: Annotated[Listed[Clearable], Slot("clear", many=True)] = []


class UpdateEvent(EventWriteTool[EventEdit]):
    """Move, rename or change a calendar event: one occurrence, those from it on, or the series. Guests are told."""

    name = "calendar.update_event"
    purpose = say("purpose_update")
    verb = "update"
    input = EventEdit
    editable = CreateEvent.editable
    category = "update"
    permission = "can_modify_events"
    extra_roles = ("except", "yearly", *LENGTH_ROLES)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        fill_uninvited(draft, entities)
        entities = following.with_scope(_placed(one_target(entities), draft, present), "was")
        places = with_role(entities, "location")
        leaving = [one.text for one in with_role(entities, "without")]
        invited = [one for one in draft.values.pop("add_attendees", []) if draft.labels.get(one, one) not in leaving]
        super().fill(draft, entities, present)
        draft.values |= {"add_attendees": invited} if invited else {}  # "and Sam too" drops nobody
        fill_selection(draft, entities)
        if len(places) > 1 and draft.lookups:  # "the one at the library is now at the town hall"
            draft.lookups[0].narrowed_by.append(places[0])
        if draft.rewording:  # the words may be in its place, too
            draft.values["reword"], draft.rewording = list(draft.rewording), None
        ask_if_unreadable(draft, entities, "when")
        if until := end_in(entities):
            until = until.but(any_month=is_a_day_of_month(with_role(entities, "until")[0].text))
            draft.put("until", until.model_dump(mode="json", exclude_defaults=True))
        if extension := extension_in(entities):
            draft.put("longer_by", extension.total_seconds())
        if when := when_of(entities):
            if (when.end_time or when.duration) and not until:
                draft.clear("until")
            said = with_role(entities, "when")[0].text
            when = when.but(any_month=is_a_day_of_month(said))
            if not with_role(entities, "was") and is_a_first_hour(said, present):
                when = when.but(onwards=True)
            draft.put("when", _merged(draft.values.get("when") or {}, when))
            if when.recurrence and not with_role(entities, "scope") and draft.values.get("scope") != "following":
                draft.put("scope", "series")
            elif when.throughout and draft.values.get("scope") == "one" and not with_role(entities, "was"):
                draft.clear("scope")  # the "just" of "just today and tomorrow"

    def next_move(self, draft: Draft) -> Move:
        """Those who are to get no invitation are named in the title. Guests who have one hear of every change."""
        if not (ids := draft.values.get("event_ids")) or not draft.values.pop(UNINVITED, None):
            return super().next_move(draft)
        names = [draft.labels.get(one, one) for one in draft.values.pop("add_attendees", [])]
        title = draft.values.get("title") or draft.labels.get(str(ids[0]))
        if names and title and len(ids) == 1:
            draft.put("title", say("title_with", title=title, names=series(names)))
        elif not any(value for name, value in draft.values.items() if name not in EventSelection.model_fields):
            return Finish(say("nothing_more_sent"))
        return super().next_move(draft)

    def proceed(self, draft: Draft) -> Need | Act:
        changes = [value for name, value in draft.values.items() if name not in EventSelection.model_fields]
        if "event_ids" in draft.values and not any(changes):
            return Need(None, say("ask_change"))
        return super().proceed(draft)

    def finalise(self, args: EventEdit, context: Context) -> EventEdit:
        invited, unknown = addresses_among(args.add_attendees, context)
        uninvited, strangers = addresses_among(args.remove_attendees, context)
        final = {"add_attendees": invited + unknown, "remove_attendees": uninvited + strangers}
        return args.model_copy(update={**final, "versions": versions(args, context)})

    def planned_changes(self, args: EventEdit, repository: EventRepository, context: Context) -> list[SeriesChange]:
        planned_changes = []
        texts: dict[int, str] = {}
        for target in targets(args, repository):
            if args.scope == following.FOLLOWING:
                planned_changes += _edit_following(target, args, context)
                continue
            planned = _edited(target, texts.get(target.series.id, target.series.ical), args, context)
            if planned and planned.text:
                texts[target.series.id] = planned.text
                planned_changes.append(planned)
        if not planned_changes:
            sentence = "has_the_guest" if args.add_attendees else "no_difference"
            event = targets(args, repository)[0].event
            raise ToolError(replies.about(sentence, event, context.now, who=series(args.add_attendees)), "conflict")
        return planned_changes

    def form(self, args: EventEdit, context: Context) -> dict[str, Any]:
        """One event as it would be after the change, however that was worded."""
        from tools.calendar import ical

        if len(args.event_ids) > 1:
            return {name: value for name in TEXTS if (value := getattr(args, name))}
        planned = self.planned_changes(args, EventRepository(context), context)[0]
        timing = Timing.of(planned.event, context.now.tzinfo)
        start, end = timing.bounds()
        values = planned.event.model_dump(include=set(self.editable) - ({"recurrence"} if planned.key else set()))
        values |= {"start": start, "end": end - DAY if timing.all_day else end}
        return dict(to_jsonable_python(values), description=ical.note(planned.text or "", planned.key) or None)

    def edited(self, args: Mapping[str, Any], changes: Mapping[str, Any], context: Context) -> dict[str, Any]:
        """Relative changes ("an hour longer") give way to their results, or they would apply on top of the edit."""
        if len(args["event_ids"]) > 1 or changes.keys() & {"when", "until", "longer_by", "reword"}:
            return {**args, **changes}
        settled: dict[str, Any] = {}
        asked = self.parse(args)
        shown = self.form(asked, context)
        if changes.keys() & {"end", "all_day", "recurrence"}:
            settled |= {"start": shown["start"], "end": shown["end"], "when": None, "until": None, "longer_by": None}
            settled |= {"all_day": asked.all_day or (shown["all_day"] and "start" not in changes)}
            when, until = asked.when or When(), asked.until or When()
            held = targets(asked, EventRepository(context))[0].event.recurrence
            if (when.recurrence or when.by or until.end_date) and shown.get("recurrence") != held:
                settled |= {"recurrence": shown.get("recurrence")}
        if asked.reword and changes.keys() & {"title", "location"}:
            settled |= {"title": shown["title"], "location": shown["location"], "reword": None}
        return {**args, **settled, **changes}

    def learn(self, entry: AuditEntry, context: Context) -> None:
        output = Changed.model_validate(entry.output)
        for was, now in list(zip(output.earlier, output.events, strict=False))[:1]:
            old, new = (Timing.of(event, context.now.tzinfo) for event in (was, now))
            if not (old.all_day or new.all_day) and old.length == usual_length(context, was.title).length:
                habits.learn_length(old.length, new.length, context)

    def shows(self, args: EventEdit, output: Changed, context: Context) -> Shown:
        """Offers to cancel an event whose last guest has dropped out."""
        event, *others = output.events
        has_company = args.add_attendees or event.attendees or say("with", who="") in event.title
        offer = Offer(question=say("offer_cancel"), job=DeleteEvent.name, values={"event_ids": [event.id]})
        is_left_alone = args.remove_attendees and not (has_company or others)
        return replace(super().shows(args, output, context), offer=offer if is_left_alone else None)

    def report_many(self, args: EventEdit, output: Changed) -> list[str]:
        return [say("changed", what=series([*changed.values()]))] if (changed := _differences(args, output)) else []

    def report_one(self, args: EventEdit, output: Changed, context: Context) -> str:
        changed = _differences(args, output)
        did = "rename" if changed.pop("title", None) else "move" if changed.pop("start", None) else "update"
        done = replies.about(f"did_{did}", output.events[0], context.now, old=output.earlier[0].title)
        if changed:
            done += " " + say("changed" if did == "update" else "also_changed", what=series([*changed.values()]))
        if args.description:
            done = f"{done} {say('note_is', note=args.description)}"
        if unknown := _names(args.add_attendees):
            done = f"{done} {say('uninvited_some', who=series(unknown))}"
        return f"{done} {say('earlier_stay')}" if output.cut else done


def _differences(args: EventEdit, output: Changed) -> dict[str, str]:
    """The fields that changed in any of the events, each with its name in a reply."""
    pairs = list(zip(output.earlier, output.events, strict=False))[: 1 if output.cut else None]
    differs = {name: any(getattr(old, name) != getattr(new, name) for old, new in pairs) for name in COMPARED}
    differs["length"] = any(elapsed(old.start, old.end) != elapsed(new.start, new.end) for old, new in pairs)
    differs["recurrence"] &= not output.cut or bool(args.recurrence or (args.when and args.when.recurrence))
    differs["description"] = bool(args.description) or "description" in args.clear
    return {name: say(f"field_{name}") for name in differs if differs[name]}


def _placed(entities: list[Entity], draft: Draft, present: Present) -> list[Entity]:
    """Gives a role to what has none yet: a value that is a time, and a person named once the event has been picked."""
    picked = "event_ids" in draft.values and not with_role(entities, "target")
    placed = []
    for entity in [one for one in entities if one.role != "clear" or one.value in get_args(Clearable)]:
        time = (
            parse(Span("when", entity.text), present)
            if entity.role in ("value", "yearly") and not entity.quoted
            else None
        )
        if time and time.when and not with_role(entities, "old"):
            placed.append(time)
        else:
            placed.append(entity.model_copy(update={"role": "also"}) if picked and entity.role == "person" else entity)
    return placed


def _merged(earlier: dict[str, object], when: When) -> dict[str, object]:
    """Merges a time phrase with an earlier one. A shift ("an hour later") and a fixed time replace each other."""
    kept = {} if when.shift else {name: value for name, value in earlier.items() if value and "shift" not in name}
    kept.pop("onwards", None)
    kept.pop("any_month" if when.date else "", None)
    if when.duration or when.end_time:  # so does a length or an end
        kept = {name: value for name, value in kept.items() if name not in ("duration", "end_time", "bare_end")}
    return kept | when.model_dump(mode="json", exclude_defaults=True)


def _edit_following(target: Target, args: EventEdit, context: Context) -> list[SeriesChange]:
    """The later part becomes a series of its own. That is written first, so that a failure loses no occurrence."""
    from tools.calendar import ical

    ending, whole = following.ending(target, context), replace(target, key=None)
    text = ical.onward(target.series.ical, target.key) if ending and target.key else target.series.ical
    if not (edited := _edited(whole, text, args, context)):
        return []
    return [replace(edited, old=None, continues=target.series.id), ending] if ending else [edited]


def _edited(target: Target, before: str, args: EventEdit, context: Context) -> SeriesChange | None:
    """The change to one event, or None if the edit changes nothing."""
    from tools.calendar import ical

    zone, stored, key = context.now.tzinfo, target.series, target.key
    was = target.event if key else ical.unmoved(target.event, before)
    old = Timing.of(was, zone)
    new, rule = _checked(old, target, args, context)
    texts = {tag: getattr(args, name) for name, tag in TEXTS.items() if getattr(args, name) or name in args.clear}
    texts |= _reworded(was, *args.reword) if args.reword else {}
    if _names(args.add_attendees) or _names(args.remove_attendees):
        texts["SUMMARY"] = _with_names(texts.get("SUMMARY") or was.title, args)
    move = (old, new) if new != old or rule is not None else None
    joining, leaving = (list(filter(is_address, guests)) for guests in (args.add_attendees, args.remove_attendees))
    text = ical.edit(before, key, move, rule, texts, joining, leaving)
    # An occurrence gets a component of its own even from an edit that changes nothing.
    if ical.fingerprint(text) == ical.fingerprint(ical.edit(before, key, None, None, {}, (), ())):
        return None
    after = ical.occurrence(stored.id, text, key, zone) if key else ical.next_occurrence(stored.id, text, new.start)
    if not after:
        raise ToolError(say("never_occurs"))
    shown = after if key else ical.unmoved(after, text).model_copy(update={"id": str(stored.id)})
    return SeriesChange(stored.calendar, stored, text, key, shown, was=was)


def _names(guests: Sequence[str]) -> list[str]:
    return [guest for guest in guests if not is_address(guest)]


def _with_names(title: str, args: EventEdit) -> str:
    """Guests who have no address are named at the end of the title, as they are when an event is made."""
    subject, _, company = title.partition(say("with", who=""))
    names = syntax.conjuncts(company) if company else []
    for leaving in _names(args.remove_attendees):
        if not (meant := matching.best(leaving, names, str, matching.Fit.WORDS)):
            raise ToolError(say("no_such_guest", title=title, who=leaving), "not_found")
        names.remove(meant[0])
    names += [name for name in _names(args.add_attendees) if matching.reworded(title, name, "") is None]
    return say("title_with", title=subject, names=series(names)) if names else subject


def _reworded(event: Event, old: str, new: str) -> dict[str, str]:
    for name in ("title", "location"):
        if text := matching.reworded(getattr(event, name) or "", old, new):
            return {TEXTS[name]: text}
    raise ToolError(say("nothing_to_replace", title=event.title, old=old))


def _checked(old: Timing, target: Target, args: EventEdit, context: Context) -> tuple[Timing, str | None]:
    with suppress(OverflowError):
        new, rule = _rescheduled(old, target, args, context)
        if utc(new.end) < utc(new.start) or ((args.longer_by or new.all_day) and not new.length):
            raise ToolError(say("ends_before_start"))
        if new == old or (new.start.year in YEARS and new.end.year in YEARS):
            return new, rule
    raise ToolError(say("too_far"))


def _with_its_last_day(when: When, old: Timing, target: Target) -> When:
    """A range of days bounds the repetition of a timed event, and "9 to 5 each day" keeps the days that it had."""
    held, last = target.event.recurrence or "", (old.end - MINUTE).date()
    if when.throughout and when.end_date and not (old.all_day or when.all_day or when.end_time or old.length >= DAY):
        is_long = held and when.date and when.end_date - when.date >= 6 * DAY
        return when.but(
            end_date=None, recurrence=recurrence.ending_on(held if is_long else "FREQ=DAILY", when.end_date)
        )
    if when.recurrence == "FREQ=DAILY" and not held and old.length > DAY:
        return when.but(recurrence=recurrence.ending_on(when.recurrence, last))
    is_bounded = when.recurrence == "FREQ=DAILY" and when.time and ("UNTIL=" in held or "COUNT=" in held)
    return when.but(recurrence=held) if is_bounded else when


def _rescheduled(old: Timing, target: Target, args: EventEdit, context: Context) -> tuple[Timing, str | None]:
    """The new timing, and the new rule: None to leave it, or empty to stop repeating."""
    zone, usual = context.now.tzinfo, usual_length(context).length
    when, until = (one and in_its_month(one, old, context.now.date()) for one in (args.when, args.until))
    when = _with_its_last_day(when or When(), old, target)
    rule = "" if "recurrence" in args.clear else args.recurrence or when.recurrence
    held = target.event.recurrence or ""
    rule = recurrence.with_days(held, rule) if rule and when.besides else rule
    with suppress(ValueError):  # either may be missing, and another client's may be beyond `Rule`
        asked, was = Rule.parse(rule or ""), Rule.parse(held)
        if asked.frequency == was.frequency == "WEEKLY" and len(was.weekdays) > 1 and not (asked.weekdays or when.date):
            rule = str(replace(asked, weekdays=was.weekdays))  # "every week" keeps Tuesdays and Thursdays
    if until and until.end_date and not until.end_time and (rule or (held and not target.key and not old.all_day)):
        rule, until = recurrence.ending_on(rule or held, until.end_date), None
    if when.by and when.date and held and not target.key and not rule:  # "only until June"
        return old, recurrence.ending_on(held, when.end_date or when.date)
    if rule is not None and target.key:
        raise ToolError(say("rule_of_one"))
    if when.by and when.date and not when.time:  # "it goes on until Friday"
        until, when = When(end_date=when.end_date or when.date, end_time=when.end_time), When()
    if when.end_date and not (old.all_day or when.all_day or when.end_time):  # "to next week" keeps the weekday
        day = when.date or old.start.date()
        same_weekday = day + DAY * ((old.start.weekday() - day.weekday()) % 7)
        if same_weekday > when.end_date > day + DAY:  # any day would be a guess, unless it is a weekend's
            raise ToolError(say("not_in_that_period"))
        when = when.but(date=min(same_weekday, when.end_date), end_date=None)
    new = retimed(old, when, usual)
    if args.all_day:
        new = retimed(new, When(date=local(args.start or new.start, zone).date(), all_day=True), usual)
    elif isinstance(args.start, datetime):
        new = lasting(local(args.start, zone), usual if old.all_day else old.length)
    elif args.start:
        new = retimed(old, When(date=args.start), usual)
    if args.end:
        end = closing(args.end, zone)
        new = replace(new, end=closing((end - MINUTE).date(), zone) if args.all_day else end)
    new = ended(new, until) if until else new
    new = lengthened(new, args.longer_by) if args.longer_by else new
    if rule and (first := recurrence.first(rule, None, new.start, new.start.date())):
        new, rule = retimed(new, When(date=first[0]), usual), recurrence.anchored(rule, first[0])
    return new, rule
