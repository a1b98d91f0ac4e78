"""Settles which words of a clause are its time, where the tagger and the date grammar disagree."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import time, timedelta

from gofer.dates.when import Present, When
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import Dialogue
from gofer.memory.terms import content_words
from gofer.nlu.embedded import Embedded
from gofer.nlu.embedded.framing import EVENT
from gofer.nlu.grammars import dates, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.numbers import SMALL_NUMBERS
from gofer.nlu.parse import Clause, Guess, Parse, Span
from gofer.nlu.spans import CHANGES_OF_LENGTH, TIMES, end_of, extent, has_role, parse, unmarked, with_spans

DAY_STARTS = time(9)
WORKING_DAYS = "working_days"
"""The role of the words that ask for a count of those. A grammar finds them, for a handler that takes the role."""
CHANGING = ("correct", "update_task", "calendar.update_event", "reminders.pause")


def with_settled_times(
    parsed: Parse, handlers: Handlers, present: Present, embedded: Embedded, dialogue: Dialogue
) -> Parse:
    clauses = (one if dialogue.top else _as_days_left_out(one, present) for one in parsed.clauses)
    clauses = (_as_the_last_time(_with_unmarked_time(one, handlers, present), present, embedded) for one in clauses)
    clauses = (_as_an_end(one, handlers, present, embedded, dialogue.focus) for one in clauses)
    clauses = (_with_its_stretch(each, present) for one in clauses for each in _with_one_day(one, handlers, present))
    return replace(parsed, clauses=tuple(each for one in clauses for each in _readable(one, handlers, present)))


def _with_one_day(clause: Clause, handlers: Handlers, present: Present) -> list[Clause]:
    """Two days that pick what to change never merge. Unless they are listed, the one far from the name is left over."""
    role = "when" if (handler := handlers.get(clause.guesses[0].intent)) and handler.verb == "delete" else "was"
    spans = [span for span in clause.spans if span.role == role and span.start is not None]
    days = {span: one.date for span in spans if (one := parse(span, present).when) and one.date and not one.end_date}
    if len(set(days.values())) < 2:
        return [clause]
    first, *_, last = days
    gap, targets = unmarked(clause, end_of(first), last.start), [one for one in clause.spans if one.role == "target"]
    is_close = len(gap.split()) < 2 and not syntax.parts_items(clause.text[first.start : last.start].replace(",", ""))
    is_one = is_close and days[first].weekday() == days[last].weekday() and not syntax.is_negated(gap)
    is_a_range = len(gap.split()) < 2 and (_joined([first, Span(role, gap), last], present).when or When()).end_date
    if is_one or is_a_range or (is_retraction(gap) and not syntax.is_negated(gap)):  # "Friday's class on the 22nd"
        return [clause]
    if role == "when" and syntax.only_separates(gap):
        return [with_spans(clause, [one for one in days if one != day], []) for day in days]
    lead = clause.text[end_of(first) : targets[0].start] if targets else ""
    others = [one for one in days if one != (last if syntax.before_last_break(lead) else first)]
    return [replace(with_spans(clause, others, []), left_over=(*clause.left_over, *(one.text for one in others)))]


def _readable(clause: Clause, handlers: Handlers, present: Present) -> list[Clause]:
    """A time that cannot be read whole may be several days, each a request, or one with words that are left over."""
    handler, times = handlers.get(clause.guesses[0].intent), [span for span in clause.spans if span.role == "when"]
    if not (handler and times and (handler.slot_for("title") or handler.verb == "delete")) or handler.reads_only:
        return [clause]
    if handler.verb == "delete" and (syntax.opens_with_a_no(clause.text) or syntax.is_negated(clause.text)):
        neither = [replace(span, text=span.text.replace(" or ", " and ")) for span in times]
        clause, times = with_spans(clause, times, neither), neither
    take_the_later(whole := _joined(times, present, looking_back=handler.verb == "delete"), times, clause, present)
    last = parse(times[-1], present).when if len(times) == 2 and handler.name == EVENT else None
    if whole.when and last and last.date not in (None, whole.when.date, whole.when.end_date):  # "back on the 6th"
        return [replace(with_spans(clause, times[1:], []), left_over=(*clause.left_over, times[1].text))]
    if not whole.problem or any(span.problem for span in times):
        return [clause]
    parts = [replace(times[0], text=part) for span in times for part in syntax.conjuncts(span.text)]
    days = [parse(part, present).when for part in parts]
    is_a_list = all(day and day.date for day in days) and len({bool(day and day.time) for day in days}) == 1
    if is_a_list and handler.verb != "update" and has_role(clause, "title", "target"):
        return [with_spans(clause, times, [part]) for part in parts]
    split = dates.without_aside(whole.text, present)
    if not split or syntax.is_negated(split[1]):
        return [clause]
    if syntax.has_a_condition(split[1]) and not whole.text.endswith(split[1]):  # the date after it is the condition's
        return [clause]
    clause = replace(clause, left_over=(split[1], *clause.left_over))
    return [with_spans(clause, times, [Span("when", split[0], start=times[0].start)])]


def _as_days_left_out(clause: Clause, present: Present) -> Clause:
    """Weekdays that are ruled out or paused are a part to delete. Read as a change, only they would be kept."""
    is_a_change = any(one.intent in CHANGING and one.confidence >= 0.15 for one in clause.guesses)
    found = [words for words, _ in dates.phrases_in(clause.text, present)] if is_a_change else []
    if len(found) != 1 or syntax.is_restrictive(clause.text) or has_role(clause, "title", "clear", "rule"):
        return clause
    if has_role(clause, "old", "was") and has_role(clause, "when", "value"):  # "not Friday, Monday" moves it
        return clause
    before, targets = clause.text.partition(found[0])[0], [span for span in clause.spans if span.role == "target"]
    days = Span("when", f"weekly {found[0]}" if syntax.excepts(before) else found[0], start=len(before))
    is_off = clause.guesses[0].intent == "reminders.pause" or any(span.value == "off" for span in clause.spans)
    is_weekly = "BYDAY" in ((parse(days, present).when or When()).recurrence or "")
    spans = (*(targets or [Span("target", "it", start=0)]), days, Span("scope", "", "one", start=0))
    is_part = is_weekly and (is_off or syntax.is_denied(before, found[0]) != syntax.excepts(before))
    return Clause(clause.text, (Guess("calendar.delete_event", 1.0),), spans) if is_part else clause


def _as_an_end(clause: Clause, handlers: Handlers, present: Present, embedded: Embedded, focus: Focus) -> Clause:
    """In "extend it to the 15th", the tagger takes the end for a start. It knows such verbs better before a length."""
    handler = handlers.get(clause.guesses[0].intent.replace("correct", "calendar.update_event"))
    points = handler and [one.kind for one in focus.mentioned] == ["event"] and not has_role(clause, "target")
    pronouns = syntax.object_pronouns(unmarked(clause))[:1] if points else []
    spans = [*(Span("target", "", start=at.start) for at in pronouns), *clause.spans]
    if not (handler and "longer" in handler.extra_roles and [one.role for one in spans] == ["target", "when"]):
        return clause
    target, span = spans
    when = parse(span, present).when
    if not (when and (when.date or when.time)) or when.duration or when.shift or when.end_time or when.recurrence:
        return clause
    lead = " ".join(word for word in clause.text[: target.start].split() if not syntax.is_definite(f"{word} "))
    is_a_verb = 0 < len(content_words(lead)) <= 2 and not syntax.is_negated(lead)
    probe = embedded.spans_for(f"{lead.lower()} it by half an hour", handler.name) if is_a_verb else []
    resizes = any(one.role in CHANGES_OF_LENGTH for one in probe) and not when.throughout
    return with_spans(clause, [span], [replace(span, role="until")]) if resizes else clause


def _as_the_last_time(clause: Clause, present: Present, embedded: Embedded) -> Clause:
    """Marks where a series ends: at a bare "until", or after a verb that the model takes for deleting an alarm."""
    span, *others = [span for span in clause.spans if span.role != "target"] or [Span("", "")]
    if clause.guesses[0].intent != "correct" or span.role != "when" or others:
        return clause
    when, opening = parse(span, present).when or When(), span.text.lower().partition(" ")[0]
    verbs = content_words(unmarked(clause, 0, span.start))
    ends = opening == "until" and (not verbs or syntax.is_restrictive(clause.text))
    if len(verbs) == 1 and (when.onwards or opening == "at") and not is_retraction(clause.text):
        guess = embedded.read(f"{verbs[0]} my alarm").clauses[0].guesses[0]
        ends = guess.intent == "delete_task" and guess.confidence >= 0.9
    last = [replace(span, text=f"until {when.date - timedelta(days=1)}") if when.date and when.onwards else span]
    is_plain = not (when.recurrence or (when.date and (when.time or when.end_time)))
    return with_spans(clause, [span], [*last, Span("cadence", "", "ends", start=0)]) if ends and is_plain else clause


def _with_its_stretch(clause: Clause, present: Present) -> Clause:
    """A part of the day is taken whole in "all afternoon", and where it is set aside: "Friday morning for writing"."""
    for span in [one for one in clause.spans if one.role == "when" and clause.guesses[0].intent == EVENT]:
        is_whole = "all" in span.text.lower().split() or any(
            one.role == "title" and clause.text[end_of(span) : one.start] == " for " for one in clause.spans
        )
        when = parse(span, present).when if is_whole else None
        if when and when.date and when.time and when.part_starts and when.part_ends and not when.duration:
            start = when.time if when.date == present.today else min(when.time, max(when.part_starts, DAY_STARTS))
            hours = f"{when.date} {dates.spell_time(start)} to {dates.spell_time(when.part_ends)}"
            is_plain = not (when.end_date or when.recurrence or when.time == when.part_starts)  # "after 3" is no part
            return with_spans(clause, [span], [replace(span, text=hours)]) if is_plain else clause
    return clause


def _with_unmarked_time(clause: Clause, handlers: Handlers, present: Present) -> Clause:
    """Takes a time from the unmarked words of a change that has none, where they can hardly be mere chat.

    That is a repetition in a request that would otherwise change nothing, or a day that follows one called wrong.
    """
    intent, roles = clause.guesses[0].intent, {span.role for span in clause.spans}
    handler = handlers.get(intent)
    if handler and WORKING_DAYS in handler.extra_roles and dates.names_working_days(unmarked(clause)):
        return with_spans(clause, [], [Span(WORKING_DAYS, "", start=len(clause.text))])
    if not (intent == "correct" or (handler and handler.verb == "update")) or "when" in roles:
        return clause
    wrong = [one for one in clause.spans if one.role == "old" and parse(Span("when", one.text), present).when]
    if not (roles <= {"target"} or (wrong and "value" not in roles)):
        return clause
    start = max((end_of(one) for one in clause.spans if one in wrong or one.role == "target"), default=0)
    rest = unmarked(clause, start)
    found = [(words, when) for words, when in dates.phrases_in(rest, present) if words in rest]
    if len(found) != 1 or not (wrong or found[0][1].recurrence):
        return clause
    words = found[0][0]
    if syntax.is_negated(rest[: rest.index(words)] if wrong else clause.text):
        return clause
    return with_spans(clause, wrong, [Span("when", words, start=start + rest.index(words))])


def in_the_other_half(entities: list[Entity], hour: time, present: Present, *, is_bare: bool) -> list[Entity]:
    """ "Pm" keeps the hour. So does "in the evening", if the hour was said bare and the evening has such a one."""
    for entity in with_role(entities, "when", "value"):
        part = parse(Span("when", entity.text), present).when
        whole = parse(Span("when", f"{hour.hour % 12 or 12}:{hour.minute:02} {entity.text}"), present)
        if not (whole.when and whole.when.time):
            continue
        is_a_half = not part and not dates.is_bare_hour(whole.text, present)
        starts, ends = (part.part_starts, part.part_ends) if part and is_bare else (None, None)
        if is_a_half or (starts and ends and starts <= whole.when.time <= ends):
            return [whole, *(one for one in entities if one is not entity and one.role != "old")]
    return entities


def take_the_later(entity: Entity, parts: Sequence[Span], clause: Clause, present: Present) -> None:
    """Of two times the second stands, if it takes the first back. What only the first one said is kept."""
    if len(parts) != 2 or parts[0].start is None:
        return
    between = clause.text[parts[0].start + len(parts[0].text) : parts[1].start]
    first = parse(parts[0], present).when
    second = parse(parts[1], replace(present, anchor=(first and first.date) or present.anchor)).when  # "then"
    clashes = first and first.date and second and not second.date and entity.when and entity.when.date != first.date
    is_far = (entity.problem or clashes) and len(between) > len(", and ")  # a mere "and" or "or" means both
    is_aside = is_far and second and not second.end_time and not is_retraction(between)
    if first and first.time and is_aside and clause.guesses[0].intent == EVENT:
        first, second = second, first  # an event starts at the hour named first, and the other is about getting there
    if first and second and (is_retraction(between) or is_far):
        said = second.model_dump(exclude_defaults=True) | ({"or_evening": second.or_evening} if second.time else {})
        entity.when, entity.problem = first.but(**said), None


def with_its_end(spans: list[Span], clause: Clause, present: Present) -> list[Span]:
    """In "on Friday at 2, and it goes to 5", the second hour is an end."""
    times = [span for span in spans if span.role == "when"]
    if len(times) != 2 or times[1].start is None or not _joined(times, present).problem:
        return spans
    first, second = (parse(span, present).when for span in times)
    leads = {*clause.text[: times[1].start].lower().split()[-1:], times[1].text.lower().split()[0]}
    between = clause.text[extent(times[0]).stop : times[1].start]
    is_an_end = first and first.time and second and second.time and not second.date and "to" in leads
    makes = clause.guesses[0].intent == EVENT and not is_retraction(between)
    return [replace(span, role="until") if span is times[1] and is_an_end and makes else span for span in spans]


def in_its_place(span: Span, clause: Clause) -> Span:
    """In "all of fridays tasks" the day lacks an apostrophe, and does not repeat."""
    goes_on = span.start is not None and span.start + len(span.text) < len(clause.text.rstrip(" .!?"))
    picks = any(other.role == "target" for other in clause.spans)
    is_bare = span.role in TIMES and span.text.isalpha() and span.text.lower().endswith("days")
    return replace(span, text=span.text[:-1]) if goes_on and picks and is_bare else span


def with_whole_title(clause: Clause, present: Present) -> Clause:
    """Gives a task's title what is no part of a due date: "stretch for 10 minutes", "the notes from Monday"."""
    titles, times = ([span for span in clause.spans if span.role == role] for role in ("title", "when"))
    if len(titles) != 1 or titles[0].quoted or not times:
        return clause
    title, spans = titles[0], [span for span in clause.spans if span not in (*titles, *times)]
    whole = _joined(times, present).when
    for span in times:
        is_next = span.start == extent(title).stop + 1
        if is_next and dates.is_an_origin(span.text, present):
            kept, rest = span.text, ""
        elif whole and whole.duration and (whole.date or whole.time or whole.recurrence):
            kept, rest = dates.split_length(span.text, present)
        else:
            kept, rest = "", span.text
        title = replace(title, text=f"{title.text} {kept}", start=None) if kept else title
        spans += [replace(span, text=rest, start=None if kept else span.start)] if rest else []
    return replace(clause, spans=(title, *spans)) if title != titles[0] else clause


def with_open_end(spans: Sequence[Span], clause: Clause, present: Present) -> Sequence[Span]:
    """Takes into a time what the tagger left out or marked apart: "from March 3 | onwards", "daily | but Sundays"."""
    for index, span in enumerate(spans):
        rest = clause.text[span.start :].rstrip(" .!?") if span.role in TIMES and span.start is not None else ""
        if rest.startswith(span.text) and len(rest.split()) == len(span.text.split()) + 1:
            longer = replace(span, text=rest)
            if (when := parse(longer, present).when) and when.onwards:
                return [*spans[:index], longer]
        if len(rest) > len(span.text) and (own := parse(span, present).when) and own.recurrence:
            words, when = next(dates.phrases_in(rest, present), ("", own))
            if words.startswith(span.text) and when.recurrence not in (None, own.recurrence):
                longer = replace(span, text=words)
                return [*spans[:index], longer, *(one for one in spans[index + 1 :] if one.start not in extent(longer))]
    return spans


def date_out_of_title(clause: Clause, present: Present) -> Sequence[Span]:
    """Moves a date from the end of a title to its own span, where the grammar finds one that the tagger missed."""
    titles = [span for span in clause.spans if span.role == "title"]
    if not titles or (title := titles[-1]).quoted or title.start is None:
        return clause.spans
    if clause.text[title.start : extent(title).stop] != title.text or any(span.problem for span in clause.spans):
        return clause.spans
    later = [span for span in clause.spans if span.start is not None and span.start > title.start]
    end = min((span.start or 0 for span in later if span.role != "when"), default=len(clause.text))
    times = [span for span in later if (span.start or 0) < end]
    said = clause.text[title.start : end].rstrip(" .!?,")
    split = dates.split_trailing(said.removesuffix(" w") if end < len(clause.text) else said, present)  # "with" someone
    if not split or not (title.text.startswith(split[0]) or _overreached(times, split[0][len(title.text) :], present)):
        return clause.spans
    if not times and dates.is_an_origin(split[1], present):  # "the notes from Monday"
        return clause.spans
    marked = _joined(times, present).when
    if marked and marked == parse(Span("when", split[1]), present).when:  # the "in" of "bring it in in an hour"
        return clause.spans
    if marked and (marked.time or marked.recurrence) and title.text[len(split[0]) :].strip().lower() in SMALL_NUMBERS:
        return clause.spans  # the "one" of "take one at 8am and 8pm"
    if marked and title.text[len(split[0]) :].strip().isdigit() and clause.text[extent(title).stop :].startswith(","):
        return clause.spans  # the "3" of "chapter 3, due on Friday"
    kept = [replace(span, text=split[0]) if span is title else span for span in clause.spans if span not in times]
    place = clause.spans.index(title) + 1  # in its turn, since the parts of a time are read in order
    return [*kept[:place], Span("when", split[1]), *kept[place:]]


def _overreached(times: Sequence[Span], left_over: str, present: Present) -> bool:
    """In "call April tomorrow", the tagger's time is no date, and what the grammar leaves of it is no part of one."""
    return bool(len(times) == 1 and _joined(times, present).problem) and not any(map(str.isdigit, left_over))


def _joined(times: Sequence[Span], present: Present, *, looking_back: bool = False) -> Entity:
    return parse(Span("when", " ".join(span.text for span in times)), present, looking_back=looking_back)
