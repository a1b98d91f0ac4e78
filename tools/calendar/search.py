"""Resolves references to events and to guests."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, time

from gofer import matching
from gofer.actions.tool import Context
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.errors import ToolError
from gofer.fields import is_address
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import When, split_trailing
from gofer.nlu.parse import Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import parse
from gofer.schemas import Event
from tools.calendar import replies
from tools.calendar.occurrences import is_over, occurrence_key, series_number, starting, touches
from tools.calendar.replies import KIND, say
from tools.calendar.repository import EventRepository
from tools.calendar.selector import SOON, Selector
from tools.calendar.timing import DAY, MINUTE, span, time_range
from tools.people.search import ADDRESS, addressed, find_address, people_called, person_item

MOST_COMPARED = 40
ON_THE_DAY = 0.15
"""What it adds to an event's similarity that it is on a day which the request speaks of."""


def find_events(
    lookup: Lookup, scope: str | None, focus: Focus, context: Context, prompt: str, day: date | None = None
) -> Found:
    """`day` is one that the request speaks of, where an event with other words may be the one meant."""
    reference, repository = lookup.reference, EventRepository(context)
    if problem := next((entity.problem for entity in lookup.narrowed_by if entity.problem), None):
        return Found(excuse=f"{problem} {prompt}", ask=True)
    when = _picking_time(lookup.narrowed_by)
    is_one = reference.by_name and references.has_a_pro_form(f"the {reference.text}")
    dated = parse(Span("was", references.without_nouns(reference.text)), context.present).when if is_one else None
    if is_a_pro_form := bool((dated and dated.date) or (when and reference.text == "one")):  # "the March one"
        reference, when = Reference(text="one"), when or dated
    selector = _selector(reference, lookup.narrowed_by, when, context)
    narrowed = selector != Selector(reference)
    # "The first one tomorrow" and "the event at the library" are not about what is in focus.
    in_focus = any(item.kind == KIND for item in focus.mentioned) and not references.is_bare_noun(reference.text)
    afresh = narrowed and (reference.positions or reference.plural or (reference.pronoun and not in_focus))
    if reference.text and not (reference.by_name or reference.everything or afresh):
        return _from_focus(reference, scope, focus, repository, context, prompt)

    events = selector.select(repository, context)
    if not events and when and when.date and when.or_evening:
        events = _selector(reference, lookup.narrowed_by, when.near(time.max), context).select(repository, context)
    if not (narrowed or selector.takes_all or references.telling_words(selector.words)):
        events = _preferring_focus(selector, events, focus, repository, context)
    if is_a_pro_form:
        shown = {series_number(str(item.id)) for item in focus.mentioned if item.kind == KIND}
        events = [event for event in events if series_number(event.id) in shown] or events
    if not events and narrowed:
        events = _by_guests(selector, repository, context)
    if not events and (near := near_misses(selector, repository, context, day)):
        question = say("not_quite", said=selector.words)
        return Found(items=_as_found(near, scope or "one", context, together=False).items, question=question)
    if not events:
        what = say("called", said=selector.words) if selector.words else ""
        period = say("for", when=replies.period(*selector.period, context.now)) if selector.period else ""
        return Found(excuse=say("no_match", called=what, when=period), offer=_offer_list())

    a_title = bool(reference.whole) and matching.fit(reference.whole, events[0].title) >= matching.Fit.WORDS
    # "Clear Friday afternoon" names no event, and so means all of them.
    whole_period = selector.period and selector.period[0] != selector.period[1] and not reference.text
    together = (selector.takes_all and not a_title) or len(selector.positions) > 1
    together |= scope == "following" and bool(narrowed or references.telling_words(selector.words))
    together |= bool(whole_period and not selector.people and not selector.positions)
    if not scope and (when or (selector.positions and not a_title)):
        scope = "one"
    elif not scope and together:
        scope = "series"
    return _as_found(events, scope, context, together=together, each=bool(selector.period))


def find_spared(lookup: Lookup, draft: Draft, context: Context) -> Found:
    """Finds the events that "all but the gym" leaves out, among those that the request has found."""
    repository, said = EventRepository(context), lookup.reference.text
    found = [item.id for one in draft.lookups if one.found and not one.removing for item in one.found.items]
    names = [str(name) for name in (*draft.values.get(lookup.slot, []), *found)]
    events = {name: target.event for name in names if (target := repository.target(name))}
    among = sorted(events.values(), key=starting)
    words, time_told = split_trailing(said, context.present) or ("", said)
    when = parse(Span("was", time_told), context.present).when
    readings = [
        Selector(references.read_target(said)),
        Selector(people=[references.telling_words(said) or said]),
        *([_selector(Reference(text=words), [], when, context)] if when else []),
    ]
    for selector in readings:
        pool = [event for event in among if not selector.period or touches(event, *selector.period)]
        if spared := selector.narrowed(selector.fitting(pool, context), context):
            items = [Item(kind=KIND, id=name, label=event.title) for name, event in events.items() if event in spared]
            return Found(items=items, together=True)
    return Found(excuse=say("none_to_spare", said=said))


def events_in(items: Sequence[Item], repository: EventRepository) -> list[Event]:
    return [target.event for item in items if item.kind == KIND and (target := repository.target(str(item.id)))]


def find_guest(lookup: Lookup, focus: Focus, context: Context) -> Found:
    """Resolves a guest. One with no address is kept as a name and gets no invitation."""
    said, people = lookup.reference.text, context.records.people.all()
    if "@" in said or not lookup.reference.by_name:
        return find_address(lookup, focus, context)
    items = [person_item(person) for person in people_called(said, people)]
    return Found(items=items or [Item(kind=ADDRESS, id=said, label=said)])


def addresses_among(guests: Sequence[str], context: Context) -> tuple[list[str], list[str]]:
    """Returns the guests' addresses, and the names of guests who have none."""
    people = context.records.people.all()
    addresses: list[str] = []
    names: list[str] = []
    for guest in guests:
        known = [] if is_address(guest) else people_called(guest, people)
        if len(addressable := [addressed(person.email, known) for person in known if person.email]) > 1:
            raise ToolError(say("which_guest", name=guest, people=series(addressable, "or")))
        address = guest if is_address(guest) else known[0].email if len(known) == 1 else None
        (addresses if address else names).append(address or guest)
    return list(dict.fromkeys(addresses)), names


def _by_guests(selector: Selector, repository: EventRepository, context: Context) -> list[Event]:
    """ "My catch-up with Sam" may have any title, if Sam is a guest. A change then shows a card, as guests are told."""
    if not selector.people or selector.takes_all:
        return []
    return [one for one in replace(selector, reference=Reference()).select(repository, context) if one.attendees]


def near_misses(
    selector: Selector, repository: EventRepository, context: Context, day: date | None = None
) -> list[Event]:
    """What may be meant, when nothing fits: the right words with another person, place or time, or other words."""
    if selector.takes_all or not references.telling_words(selector.words):
        return []
    if selector.people or selector.place:
        if found := replace(selector, people=(), place="").select(repository, context):
            return found
        if found := replace(selector, reference=Reference()).select(repository, context):
            return found
    elsewhen = Selector(selector.reference).select(repository, context) if selector.period or selector.hours else []
    if not all(is_over(event, context.now) for event in elsewhen):
        return elsewhen
    start, end = selector.period or (context.now, context.now + SOON)
    firsts = {series_number(one.id): one for one in reversed(repository.between(start, max(end, start + MINUTE)))}
    events = sorted(firsts.values(), key=starting)[:MOST_COMPARED]
    if start == end and len(events) == 1:  # its very hour was named
        return events
    favour = [ON_THE_DAY * (end - start <= DAY or event.start.date() == day) for event in events]
    texts = [f"{event.title} {event.location or ''}".strip() for event in events]
    places = Similarity(context.models.encoder()).nearest(selector.words, texts, favour)
    return [events[place] for place in places] or elsewhen


def _picking_time(entities: Sequence[Entity]) -> When | None:
    """A length or a repetition picks nothing: "an hour instead of 30 minutes"."""
    whens = [entity.when for entity in entities if entity.when and not entity.when.recurrence]
    return next((when for when in whens if when.date or when.time or when.end_time), None)


def _selector(reference: Reference, entities: Sequence[Entity], when: When | None, context: Context) -> Selector:
    people = tuple(entity.text for entity in with_role(entities, "person"))
    selector = Selector(reference, people, " ".join(entity.text for entity in with_role(entities, "location")))
    if not when:
        return selector
    if when.time and not (when.date or when.by or when.part_starts or when.end_time):
        return replace(selector, hours=(when.time, when.near(time.max).time or when.time))
    return replace(selector, period=span(*time_range(when, context.present), context.now.tzinfo))


def _from_focus(
    reference: Reference, scope: str | None, focus: Focus, repository: EventRepository, context: Context, prompt: str
) -> Found:
    pointed = focus.follow(reference, KIND)
    names = [name for name in pointed.ids if isinstance(name, str)]  # a bare number is never an event's id
    if not names and reference.pronoun and not focus.mentioned:
        names = [str(item.id) for item in focus.listed.values() if item.kind == KIND]
    elif not names and reference.positions and not focus.listed:
        names = [event.id for event in Selector(reference).select(repository, context)]
    found = [target for name in names if (target := repository.target(name))]
    if not found:
        return Found(excuse=say("gone"), offer=_offer_list()) if names else Found(excuse=prompt, ask=True)
    whole = any(not target.key for target in found)
    scope = scope or ("series" if whole else "one")
    return _as_found([target.event for target in found], scope, context, together=not pointed.ambiguous)


def _preferring_focus(
    selector: Selector, events: list[Event], focus: Focus, repository: EventRepository, context: Context
) -> list[Event]:
    """With no telling word, "the meeting" is the event in focus, and "the second meeting" is in the list on show."""
    listed = events_in(list(focus.listed.values()), repository)
    if not selector.positions:
        return events_in(focus.mentioned, repository) or selector.fitting(listed, context) or events
    if len(listed) > 1 and selector.positions != ["next"]:
        return replace(selector, period=(listed[0].start, listed[-1].end)).narrowed(listed, context)
    return events


def _as_found(events: list[Event], scope: str | None, context: Context, *, together: bool, each: bool = False) -> Found:
    """Builds the choices. With no scope, a series is offered as its next occurrence, or `each` one, and as a whole."""
    items, seen = [], set()
    for event in events:
        number, repeats = series_number(event.id), occurrence_key(event.id)
        first, one = number not in seen, replies.item(event, context.now)
        if not repeats:
            items.append(one)
        elif scope == "following":
            items += [one.model_copy(update={"detail": say("and_following", when=one.detail)})] if first else []
        elif scope != "series" and (first or (scope == "one" and (together or each))):
            items.append(one.model_copy(update={"detail": say("only", when=one.detail)}))
        if repeats and first and scope in (None, "series"):
            items.append(replies.series_item(event, context.now))
        seen.add(number)
    return Found(items=items, together=together)


def _offer_list() -> Offer:
    return Offer(question=say("offer_list"), job="calendar.list_events")
