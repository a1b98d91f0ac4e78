"""Turns a clause's spans into entities, parsing their dates and references."""

from bisect import bisect
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gofer.dates.when import Present, Unreadable, When
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.handler import Handler
from gofer.fields import is_address
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import dates, references, statements, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.numbers import SMALL_NUMBERS
from gofer.nlu.grammars.reported import to_the_reader
from gofer.nlu.parse import Clause, Span
from gofer.nlu.titles import unmarked

TIMES = ("when", "was")
POINTERS = ("target", "person", "cc", "also", "without", "except", "parent")
LONG_LIST, VERY_LONG_LIST = 4, 8
"""Items. In a very long list, words that the tagger passed over are an item's too."""
WITHIN = ("", "in", "on", "near")
CHANGES_OF_LENGTH = {"longer": 1, "shorter": -1}


def parse(span: Span, present: Present, *, looking_back: bool = False) -> Entity:
    entity = Entity(role=span.role, text=span.text, value=span.value, quoted=span.quoted)
    if span.role in POINTERS:
        read = references.read_target if span.role == "target" else references.read
        entity.reference = Reference(text=span.text) if span.quoted else read(span.text)
    elif span.role in (*TIMES, "until", *CHANGES_OF_LENGTH):
        try:
            entity.when = _read_time(span, present, looking_back=looking_back or span.role == "was")
        except Unreadable as error:
            entity.problem = str(error)
    return entity


def _read_time(span: Span, present: Present, *, looking_back: bool) -> When:
    """An `until` is given as an end, and a `longer` or a `shorter` as a `duration` with a sign."""
    when = dates.read_around_stray_words(span.text, present, looking_back=looking_back)
    if span.role == "until" and (when.date or when.time):
        bare = when.bare_end or dates.is_bare_hour(span.text, present)
        return When(end_date=when.end_date or when.date, end_time=when.end_time or when.time, bare_end=bare)
    if sign := CHANGES_OF_LENGTH.get(span.role):
        if not (length := when.duration or when.shift):
            raise Unreadable(span.text)
        return When(duration=sign * abs(length))
    return when


def entities_in(clause: Clause, present: Present, *, looking_back: bool = False) -> list[Entity]:
    dated = [_as_possessive(span, clause) for span in _date_out_of_title(clause, present)]
    dated = [_widened(_as_employer(span, clause), clause, present) for span in _with_its_end(dated, clause, present)]
    spans = _with_open_end(_as_one_place(dated, clause), clause, present)
    told = [span for span in spans if span.role not in TIMES and not _has_its_address(span, clause)]
    for role in TIMES:  # "tomorrow, remind me at 5" is one time, told in two places
        if parts := [span.text for span in spans if span.role == role]:
            told.append(Span(role, " ".join(parts)))
    told = [_still_asking(span, clause) for span in told]
    entities = [parse(span, present, looking_back=looking_back) for span in told]
    for entity in with_role(entities, *TIMES):
        times = [span for span in spans if span.role == entity.role]
        _take_the_later(entity, times, clause, present)
        if problem := next((span.problem for span in times if span.problem), None):
            entity.when, entity.problem = None, problem
    for span, entity in zip(told, entities, strict=True):
        entity.owner = _owner(span, clause)
        if span.role == "person" and span.start is not None:
            entity.concerned = syntax.is_concerned(clause.text[: span.start], clause.text[_extent(span).stop :])
    return entities


def _take_the_later(entity: Entity, parts: Sequence[Span], clause: Clause, present: Present) -> None:
    """Of two times the second stands, if it takes the first back. What only the first one said is kept."""
    if len(parts) != 2 or parts[0].start is None:
        return
    between = clause.text[parts[0].start + len(parts[0].text) : parts[1].start]
    first, second = (parse(part, present).when for part in parts)
    is_far = entity.problem and len(between) > len(", and ")  # a mere "and" or "or" means both
    if first and second and (is_retraction(between) or is_far):
        said = second.model_dump(exclude_defaults=True) | ({"or_evening": second.or_evening} if second.time else {})
        entity.when, entity.problem = first.but(**said), None


def _with_its_end(spans: list[Span], clause: Clause, present: Present) -> list[Span]:
    """In "on Friday at 2, and it goes to 5", the second hour is an end."""
    times = [span for span in spans if span.role == "when"]
    if (
        len(times) != 2
        or times[1].start is None
        or not parse(Span("when", " ".join(one.text for one in times)), present).problem
    ):
        return spans
    first, second = (parse(span, present).when for span in times)
    leads = {*clause.text[: times[1].start].lower().split()[-1:], times[1].text.lower().split()[0]}
    between = clause.text[_extent(times[0]).stop : times[1].start]
    is_an_end = first and first.time and second and second.time and not second.date and "to" in leads
    makes = clause.guesses[0].intent == "calendar.create_event" and not is_retraction(between)
    return [replace(span, role="until") if span is times[1] and is_an_end and makes else span for span in spans]


def _as_employer(span: Span, clause: Clause) -> Span:
    """In "a call with Ann from Acme", Acme is no place to be."""
    for person in [one for one in clause.spans if one.role == "person" and one.start is not None]:
        if span.role == "location" and clause.text[_extent(person).stop :].startswith(f" from {span.text}"):
            is_a_guest = clause.text[: person.start].lower().split()[-1:] in (["with"], ["w"], ["w/"])
            return replace(span, role="description", text=f"{person.text} from {span.text}") if is_a_guest else span
    return span


def _widened(span: Span, clause: Clause, present: Present) -> Span:
    """A number that was marked as a time takes in the month beside it: the "25" of "25 Jan"."""
    if span.role not in TIMES or span.start is None or not span.text.isdigit():
        return span
    following = split_words(clause.text[_extent(span).stop :])[:1]
    if not following or any(_extent(span).stop + following[0].start in _extent(one) for one in clause.spans):
        return span
    longer = replace(span, text=f"{span.text} {following[0].text}")
    return longer if (when := parse(longer, present).when) and when.date and not when.time else span


def each_contact(clause: Clause) -> list[Clause]:
    """One for each person in "Ann is ann@example.com and Bob is bob@example.com", or "my sons are Al and Ed"."""
    people = [span for span in clause.spans if span.role == "person"]
    if len(people) < 2 or any(span.start is None for span in clause.spans):
        return [clause]
    others = [span for span in clause.spans if span not in people]
    gaps = [clause.text[_extent(one).stop : other.start].strip() for one, other in pairwise(people)]
    if [span.role for span in others] == ["relation"] and all(gap in (",", "and", ", and", "&") for gap in gaps):
        relation = replace(others[0], text=others[0].text.removesuffix("s"), start=None)
        return [replace(clause, spans=(person, relation)) for person in people]
    starts = [
        next(
            (one.start for one in others if one.role == "relation" and _extent(one).stop + 1 == person.start),
            person.start,
        )
        or 0
        for person in people[1:]
    ]
    parts = [[span for span in clause.spans if bisect(starts, span.start or 0) == at] for at in range(len(people))]
    is_each_told_of = all(any(span.role in ("email", "phone", "yearly") for span in part) for part in parts)
    return [replace(clause, spans=tuple(part)) for part in parts] if is_each_told_of else [clause]


def _as_one_place(spans: list[Span], clause: Clause) -> list[Span]:
    """Joins a place to the one that it is in: "Rosie's in Burbank"."""
    places = [span for span in spans if span.role == "location" and span.start is not None]
    if len(places) != 2 or clause.text[_extent(places[0]).stop : places[1].start].strip(" ,") not in WITHIN:
        return spans
    whole = replace(places[0], text=clause.text[places[0].start : _extent(places[1]).stop])
    return [whole if span is places[0] else span for span in spans if span is not places[1]]


def _as_possessive(span: Span, clause: Clause) -> Span:
    """In "all of fridays tasks", the day lacks an apostrophe, and does not repeat."""
    goes_on = span.start is not None and span.start + len(span.text) < len(clause.text.rstrip(" .!?"))
    picks = any(other.role == "target" for other in clause.spans)
    is_bare = span.role in TIMES and span.text.isalpha() and span.text.lower().endswith("days")
    return replace(span, text=span.text[:-1]) if goes_on and picks and is_bare else span


def clause_for(handler: Handler, clause: Clause) -> Clause:
    """The clause with the spans that the handler's declaration calls for."""
    if whole := next((slot for slot in handler.slots.values() if slot.takes_clause), None):
        return replace(clause, spans=(Span(whole.role, clause.text, start=0),))
    if handler.keeps_whole and not handler.slot_for("target"):
        return _as_one_statement(clause)
    if handler.may_become:  # a task has no yearly date, but can be due on it
        clause = replace(
            clause, spans=tuple(replace(s, role="when") if s.role == "yearly" else s for s in clause.spans)
        )
    if handler.verb is None and handler.slot_for("title"):
        clause = _with_unbroken_title(clause, ("person",) if handler.slot_for("location") else ("person", "location"))
    if handler.keeps_whole:
        clause = _with_its_doer(clause)
    if handler.slot_for("location") and handler.slot_for("title") and handler.verb is None:
        clause = _with_one_title(clause)
    if handler.slot_for("email"):
        clause = _with_its_address(clause)
    if WHICH_LIST in handler.extra_roles:
        clause = _with_its_list(clause, reading=handler.reads_only)
    acts_on_one = any(slot.role == "target" and slot.finds for slot in handler.slots.values())
    if not acts_on_one or handler.reads_only:
        return clause
    telling = tuple(
        one for one in clause.spans if one.quoted or one.role != "target" or not references.is_any(one.text)
    )
    return _with_its_pronoun(_without_retracted(replace(clause, spans=telling)))


def _with_one_title(clause: Clause) -> Clause:
    """Of titles in several sentences, those beside the time are the event's. None ends in the "on" of its place."""
    timed = {syntax.sentence_at(clause.text, span.start or 0) for span in clause.spans if span.role == "when"}
    titles = [span for span in clause.spans if span.role == "title" and not span.quoted and span.start is not None]
    apart = [span for span in titles if syntax.sentence_at(clause.text, span.start or 0) not in timed]
    is_named = any(references.telling_words(span.text) for span in titles if span not in apart)
    places = {span.start: span.text for span in clause.spans if span.role == "location"}
    spans = [
        replace(span, text=syntax.before_a_place(span.text, places[_extent(span).stop + 1]))
        if span in titles and _extent(span).stop + 1 in places
        else span
        for span in clause.spans
        if not (is_named and span in apart)
    ]
    return replace(clause, spans=tuple(spans))


def with_whole_title(clause: Clause, present: Present) -> Clause:
    """Gives a task's title what is no part of a due date: "stretch for 10 minutes", "the notes from Monday"."""
    titles, times = ([span for span in clause.spans if span.role == role] for role in ("title", "when"))
    if len(titles) != 1 or titles[0].quoted:
        return clause
    if not times:
        return _hour_out_of_title(clause, titles[0], present)
    title, spans = titles[0], [span for span in clause.spans if span not in (*titles, *times)]
    whole = parse(Span("when", " ".join(span.text for span in times)), present).when
    for span in times:
        is_next = span.start == _extent(title).stop + 1
        if is_next and dates.is_an_origin(span.text, present):
            kept, rest = span.text, ""
        elif whole and whole.duration and (whole.date or whole.time or whole.recurrence):
            kept, rest = dates.split_length(span.text, present)
        else:
            kept, rest = "", span.text
        title = replace(title, text=f"{title.text} {kept}", start=None) if kept else title
        spans += [replace(span, text=rest, start=None if kept else span.start)] if rest else []
    return replace(clause, spans=(title, *spans)) if title != titles[0] else clause


def _hour_out_of_title(clause: Clause, title: Span, present: Present) -> Clause:
    """Finds the hour that the tagger missed in "ring the vet at 5 about the jab"."""
    head, about, topic = title.text.partition(" about ")
    split = dates.split_trailing(head, present) if about else None
    if not (split and (when := parse(Span("when", split[1]), present).when) and when.time):
        return clause
    others = [span for span in clause.spans if span is not title]
    return replace(clause, spans=(Span("title", f"{split[0]}{about}{topic}"), Span("when", split[1]), *others))


def _with_unbroken_title(clause: Clause, roles: tuple[str, ...]) -> Clause:
    """A title keeps the "not" before it, and a span of these roles that its last word leads to."""
    titles = [span for span in clause.spans if span.role == "title" and span.start is not None and not span.quoted]
    if len(titles) != 1:
        return clause
    (title,), taken = titles, list[Span]()
    start, end = _extent(title).start, _extent(title).stop
    earlier = max((_extent(span).stop for span in clause.spans if _extent(span).stop <= start), default=0)
    start -= len(syntax.trailing_negation(clause.text[earlier:start]))
    if syntax.ends_in_an_article(title.text):
        taken = [span for span in clause.spans if span.role in roles and span.start == end + 1]
        end = _extent(taken[0]).stop if taken else end
    whole = replace(title, text=clause.text[start:end], start=start)
    is_moved = taken or start < _extent(title).start
    spans = tuple(whole if span is title else span for span in clause.spans if span not in taken)
    return replace(clause, spans=spans) if is_moved else clause


def _with_its_list(clause: Clause, *, reading: bool) -> Clause:
    """Marks "the list", "on there" or "also", in a request that names no list."""
    if pronouns := [
        one for one in clause.spans if one.role == "tag" and not one.quoted and references.is_that_list(one.text)
    ]:
        spans = [replace(one, role=WHICH_LIST, value="list") if one in pronouns else one for one in clause.spans]
        return replace(clause, spans=tuple(spans))
    if any(span.role in ("tag", "parent") or span.start is None for span in clause.spans):
        return clause
    taken = {place for span in clause.spans if span.role != "target" for place in _extent(span)}
    rest = "".join("_" if at in taken else one for at, one in enumerate(clause.text))
    pointer = references.list_pointer(rest) or ("that" if reading and references.points_back(rest) else None)
    titles = [span for span in clause.spans if span.role == "title"]
    if pointer == "also" and any(clause.text[: span.start].lower().split()[-1:] == ["to"] for span in titles):
        return clause  # "I also need to call Ann" is a deed, not one more item
    return (
        replace(clause, spans=(*clause.spans, Span(WHICH_LIST, "", pointer, start=len(clause.text))))
        if pointer
        else clause
    )


def _with_its_address(clause: Clause) -> Clause:
    """An email address is known by its form, whatever the model marked it as."""
    found = [word for word in split_words(clause.text) if is_address(word.text)]
    if len(found) != 1 or any(span.role == "email" or span.text == found[0].text for span in clause.spans):
        return clause
    kept = [span for span in clause.spans if found[0].text not in span.text]
    return replace(clause, spans=(*kept, Span("email", found[0].text, start=found[0].start)))


def _without_retracted(clause: Clause) -> Clause:
    """Of two targets the first goes, if the words between them take it back: "the vet one, no, the electrician"."""
    targets = [span for span in clause.spans if span.role == "target" and span.start is not None]
    gaps = [(first, clause.text[_extent(first).stop : second.start]) for first, second in pairwise(targets)]
    retracted = [first for first, gap in gaps if is_retraction(gap) and "not" not in gap.lower().split()]
    return replace(clause, spans=tuple(span for span in clause.spans if span not in retracted))


def parts_of(clause: Clause, roles: Sequence[str]) -> list[Clause]:
    """One for each thing in "add milk, eggs and bread".

    A detail that stands between two things belongs to the first. One at either end is shared, unless some thing has its
    own of that kind.
    """
    clause = _split_at_commas(_across_its_time(_with_joined_titles(clause)) if "title" in roles else clause, roles)
    clause = replace(clause, spans=tuple(one for span in clause.spans for one in _each_number(span, roles)))
    things = [span for span in clause.spans if span.role in roles]
    if len(things) < 2:
        return [clause]
    starts = [thing.start or 0 for thing in things]
    details = [(bisect(starts, span.start or 0), span) for span in clause.spans if span not in things]
    owned = {span.role for place, span in details if 0 < place < len(things)}
    parts = []
    for number, thing in enumerate(things, 1):
        own = [span for place, span in details if span.role not in owned or max(place, 1) == number]
        parts.append(replace(clause, spans=(replace(thing, start=None), *own)))
    return parts


def _with_joined_titles(clause: Clause) -> Clause:
    """Joins two titles that nothing parts, as in "follow up with Tom on the plan".

    Those that only touch stay apart in a list that is typed without commas: "milk eggs and bread".
    """
    titles = [span for span in clause.spans if span.role == "title" and span.start is not None and not span.quoted]
    gaps = [clause.text[_extent(one).stop : other.start] for one, other in pairwise(titles)]
    is_a_list = len(titles) > 2 or any(span.role in ("tag", "parent", WHICH_LIST) for span in clause.spans)
    is_a_list &= not (len(titles) == 2 and clause.text[: titles[0].start].endswith(" to "))  # "to go get him"
    for (one, other), gap in zip(pairwise(titles), gaps, strict=True):
        inside = [span for span in clause.spans if _extent(one).start <= _extent(span).start <= _extent(other).start]
        is_parted = syntax.parts_items(gap) or any(span.role not in ("title", "person") for span in inside)
        is_parted &= any(map(str.isalpha, other.text)) or len(inside) > 2  # "pay the subs, $45"
        if is_parted or is_retraction(gap) or (is_a_list and not (gap.isspace() and "," in "".join(gaps))):
            continue
        whole = replace(one, text=clause.text[one.start : _extent(other).stop])
        spans = tuple(whole if span is one else span for span in clause.spans if span is one or span not in inside)
        return _with_joined_titles(replace(clause, spans=spans))
    return clause


def _across_its_time(clause: Clause) -> Clause:
    """Joins a title that its time stands within: "ring the vet at 5 about the jab"."""
    titles, times = ([span for span in clause.spans if span.role == role] for role in ("title", "when"))
    if len(titles) != 2 or len(times) != 1 or any(span.quoted or span.start is None for span in clause.spans):
        return clause
    (one, other), time = map(_extent, titles), _extent(times[0])
    before, after = clause.text[one.stop : time.start], clause.text[time.stop : other.start]
    rest = clause.text[time.stop : other.stop].strip()
    if not (one.stop <= time.start < other.start and syntax.opens_with_a_preposition(rest)):
        return clause
    if syntax.parts_items(before + after):
        return clause
    whole = Span("title", f"{clause.text[one.start : time.start].strip()} {rest}")
    kept = [span for span in clause.spans if span is times[0] or not one.start <= _extent(span).start < other.stop]
    return replace(clause, spans=(whole, *kept))


def _each_number(span: Span, roles: Sequence[str]) -> list[Span]:
    """ "1, 3 and 4" names three things one by one."""
    if span.role != "target" or span.role not in roles or span.quoted:
        return [span]
    reference, parts = references.read(span.text), syntax.conjuncts(span.text)
    is_enumerated = len(reference.numbers or reference.positions) == len(parts)
    return [replace(span, text=part) for part in parts] if is_enumerated else [span]


def _split_at_commas(clause: Clause, roles: Sequence[str]) -> Clause:
    """In a long list, each stretch between two commas is an item, also where the tagger joined or skipped some."""
    things = [span for span in clause.spans if span.role in roles]
    if len(things) < 2 or any(span.quoted or span.start is None for span in things):
        return clause
    start, end = _extent(things[0]).start, _extent(things[-1]).stop
    pieces = [range(start + one.start, start + one.stop) for one in syntax.list_items(clause.text[start:end])]
    if len(pieces) < LONG_LIST:
        return clause
    spans = [span for span in clause.spans if span not in things]
    for piece in pieces:
        inside = [
            span for span in clause.spans if _extent(span).start < piece.stop and piece.start < _extent(span).stop
        ]
        tagged = [range(max(one.start, piece.start), min(one.stop, piece.stop)) for one in map(_extent, inside)]
        if len(pieces) >= VERY_LONG_LIST and all(span in things for span in inside):
            joints = [(a.stop, b.start) for a, b in pairwise(tagged) if clause.text[a.stop : b.start].strip()]  # "and"
            edges = [piece.start, *(edge for joint in joints for edge in joint), piece.stop]
            parts = [range(*ends) for ends in zip(edges[::2], edges[1::2], strict=True)]
        else:
            parts = [part for span, part in zip(inside, tagged, strict=True) if span in things]
        spans += [Span(things[0].role, clause.text[part.start : part.stop], start=part.start) for part in parts]
    return replace(clause, spans=tuple(sorted(spans, key=lambda span: span.start or 0)))


def _extent(span: Span) -> range:
    return range(span.start or 0, (span.start or 0) + len(span.text))


def _as_one_statement(clause: Clause) -> Clause:
    """From the first word that the model marked, in any role, to the last. A gap in its marks must not lose a "not"."""
    marked = [span for span in clause.spans if span.role != "deed"]
    if not marked or any(span.start is None for span in marked):
        return clause
    start, end = min(_extent(span).start for span in marked), max(_extent(span).stop for span in marked)
    if len(marked) > 1 and not (
        statements.parse(marked[0].text).subject and statements.parse(clause.text[start:end]).subject
    ):
        start, end = statements.without_orders(clause.text, start, end)
    elif not marked[-1].quoted:
        start, end = statements.whole(clause.text, start, end)
    return replace(clause, spans=(Span("fact", clause.text[start:end], start=start),))


def _with_its_doer(clause: Clause) -> Clause:
    """Of "Ann brought my pan back", who did it is part of what is to be kept."""
    targets = [span for span in clause.spans if span.role == "target"]
    if len(targets) != 1 or not targets[0].start:
        return clause
    words = clause.text[: _extent(targets[0]).stop]
    if statements.parse(words).aspect != "loan" or statements.parse(targets[0].text).aspect == "loan":
        return clause
    whole = replace(targets[0], text=words, start=0)
    return replace(clause, spans=(whole, *(span for span in clause.spans if (span.start or 0) >= len(words))))


def _with_its_pronoun(clause: Clause) -> Clause:
    """In a request that acts on something and names nothing, an "it" that the tagger passed over is that thing."""
    if any(span.role == "target" for span in clause.spans):
        return clause
    for found in syntax.object_pronouns(clause.text):
        lists = [sorted((span.start or 0, found.start)) for span in clause.spans if span.role == "tag"]
        is_in_an_aside = any(syntax.before_last_break(clause.text[start:end]) for start, end in lists)
        if is_in_an_aside or syntax.has_a_definite_noun(unmarked(clause, 0, found.start)):  # "it" may be that
            break
        if not any(found.start in _extent(span) for span in clause.spans):
            return replace(clause, spans=(Span("target", clause.text[found], start=found.start), *clause.spans))
    return clause


def _still_asking(span: Span, clause: Clause) -> Span:
    """In "ask Bob if he is free", the words to send are a question, not the news that he is."""
    if span.role != "body" or span.quoted:
        return span
    before = clause.text[: span.start or 0]
    question = syntax.direct_question(span.text, before)
    return replace(span, text=to_the_reader(question or span.text, before, is_question=bool(question)))


def _has_its_address(span: Span, clause: Clause) -> bool:
    """ "Ann at ann@example.com" is one recipient, and the address says who."""
    if span.role not in ("person", "cc", "also") or span.start is None:
        return False
    end = _extent(span).stop
    offset = syntax.address_offset(clause.text[end:])
    return offset is not None and any(one.role == span.role and one.start == end + offset for one in clause.spans)


def _owner(span: Span, clause: Clause) -> str | None:
    if span.role not in ("person", "relation") or span.start is None:
        return None
    end = _extent(span).stop
    is_marked = any(other.start == end + 1 and other.role != "clear" for other in clause.spans)
    return None if is_marked else syntax.owner(span.text, clause.text[end:])


def _with_open_end(spans: Sequence[Span], clause: Clause, present: Present) -> Sequence[Span]:
    """Takes the last word of "from March 3 onwards" into the time, if the tagger left it out or marked it apart."""
    for index, span in enumerate(spans):
        rest = clause.text[span.start or 0 :].rstrip(" .!?")
        if span.role in TIMES and span.start is not None and len(rest.split()) == len(span.text.split()) + 1:
            longer = replace(span, text=rest)
            if (when := parse(longer, present).when) and when.onwards:
                return [*spans[:index], longer]
    return spans


def _date_out_of_title(clause: Clause, present: Present) -> Sequence[Span]:
    """Moves a date from the end of a title to its own span, where the grammar finds one that the tagger missed."""
    titles = [span for span in clause.spans if span.role == "title"]
    if not titles or (title := titles[-1]).quoted or title.start is None:
        return clause.spans
    if clause.text[title.start : _extent(title).stop] != title.text or any(span.problem for span in clause.spans):
        return clause.spans
    later = [span for span in clause.spans if span.start is not None and span.start > title.start]
    end = min((span.start or 0 for span in later if span.role != "when"), default=len(clause.text))
    split = dates.split_trailing(clause.text[title.start : end].rstrip(" .!?,"), present)
    times = [span for span in later if (span.start or 0) < end]
    if not split or not (title.text.startswith(split[0]) or _overreached(times, split[0][len(title.text) :], present)):
        return _repetition_out_of_title(clause, title, present)
    if not times and dates.is_an_origin(split[1], present):  # "the notes from Monday"
        return clause.spans
    marked = parse(Span("when", " ".join(span.text for span in times)), present).when
    if marked and marked == parse(Span("when", split[1]), present).when:  # the "in" of "bring it in in an hour"
        return clause.spans
    if marked and (marked.time or marked.recurrence) and title.text[len(split[0]) :].strip().lower() in SMALL_NUMBERS:
        return clause.spans  # the "one" of "take one at 8am and 8pm"
    kept = [replace(span, text=split[0]) if span is title else span for span in clause.spans if span not in times]
    place = clause.spans.index(title) + 1  # in its turn, since the parts of a time are read in order
    return [*kept[:place], Span("when", split[1]), *kept[place:]]


def _repetition_out_of_title(clause: Clause, title: Span, present: Present) -> Sequence[Span]:
    """In "the bins go out every Tuesday, remind me at 6", the title ends in the first part of the time."""
    if not (split := dates.split_trailing(title.text, present)):
        return clause.spans
    times = [span.text for span in clause.spans if span.role == "when"]
    own, whole = (parse(Span("when", " ".join(parts)), present).when for parts in (split[1:], [split[1], *times]))
    if not (own and own.recurrence and whole):
        return clause.spans
    place = clause.spans.index(title)
    return [*clause.spans[:place], replace(title, text=split[0]), Span("when", split[1]), *clause.spans[place + 1 :]]


def _overreached(times: Sequence[Span], left_over: str, present: Present) -> bool:
    """In "call April tomorrow", the tagger's time is no date, and what the grammar leaves of it is no part of one."""
    whole = parse(Span("when", " ".join(span.text for span in times)), present)
    return bool(len(times) == 1 and whole.problem) and not any(character.isdigit() for character in left_over)
