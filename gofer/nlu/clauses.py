"""Fits a clause's spans to the slots of the tool that it is for."""

from dataclasses import replace
from itertools import pairwise

from gofer.dates.when import Present
from gofer.dialogue.entities import WHICH_LIST
from gofer.dialogue.handler import Handler
from gofer.fields import is_address
from gofer.memory.terms import content_words
from gofer.nlu.embedded.words import split_words
from gofer.nlu.grammars import deeds, references, statements, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.parse import Clause, Span
from gofer.nlu.spans import end_of, extent, has_role, parse, part_of, unmarked, with_spans


def clause_for(handler: Handler, clause: Clause, present: Present) -> Clause:
    """The clause with the spans that the handler's declaration calls for."""
    if whole := next((slot for slot in handler.slots.values() if slot.takes_clause), None):
        is_a_search = [span.role for span in clause.spans] == ["target"] and not syntax.wh_words(clause.text)
        start = (clause.spans[0].start or 0) if is_a_search and not syntax.is_question(clause.text) else 0
        return replace(clause, spans=(Span(whole.role, clause.text[start:], start=start),))
    if handler.keeps_whole and not handler.slot_for("target"):
        return _as_one_statement(clause)
    clause = replace(clause, spans=tuple(one for span in clause.spans for one in _each_tag(span)))
    if handler.may_become:  # a task has no yearly date, but can be due on it
        clause = replace(
            clause, spans=tuple(replace(s, role="when") if s.role == "yearly" else s for s in clause.spans)
        )
    if handler.verb is None and handler.slot_for("title"):
        clause = clause if handler.slot_for("target") else _with_a_title(clause)
        clause = _with_unbroken_title(clause, ("person",) if handler.slot_for("location") else ("person", "location"))
    if handler.keeps_whole:
        clause = _with_its_doer(clause)
    if handler.slot_for("location") and handler.slot_for("title") and handler.verb is None:
        clause = _with_its_guest(_with_its_subject(_with_one_title(_with_its_noun(clause))))
    if handler.slot_for("email"):
        clause = _with_its_address(clause)
    if WHICH_LIST in handler.extra_roles:
        clause = _with_its_list(clause, reading=handler.reads_only)
    clause = _with_its_new_value(clause, present) if handler.retitles else clause
    clause = _as_its_note(clause, handler) if handler.verb == "update" else clause
    for span in [one for one in clause.spans if handler.searches and one.role == "target"]:  # "that appointment"
        if references.is_demonstrative(pointer := " ".join([*clause.text[: span.start].split()[-1:], span.text])):
            clause = with_spans(clause, [span], [replace(span, text=pointer)])
    if handler.searches and "start" in handler.slots and not clause.spans:  # "what's next?"
        places = [Span("target", one.text, start=one.start) for one in split_words(clause.text.rstrip(" ?.!"))[-1:]]
        clause = with_spans(clause, [], [one for one in places if references.read_target(one.text).position == "next"])
    acts_on_one = any(slot.role == "target" and slot.finds for slot in handler.slots.values())
    if not acts_on_one or handler.reads_only:
        return clause
    telling = tuple(
        one for one in clause.spans if one.quoted or one.role != "target" or not references.is_any(one.text)
    )
    clause = _with_each_target_once(replace(clause, spans=telling))
    naming = ("fact", "title") if handler.keeps_whole else ("tag",) if handler.verb in ("delete", "complete") else ()
    named = [span.start or 0 for span in clause.spans if span.role in naming]
    return clause if named and handler.keeps_whole else _with_its_pronoun(clause, min(named, default=len(clause.text)))


def _with_its_new_value(clause: Clause, present: Present) -> Clause:
    """A value that no word gives a field is a time if it can be read as one, and otherwise a title."""
    for span in [one for one in clause.spans if one.role == "value" and not has_role(clause, "old", "field", "title")]:
        is_a_time = not span.quoted and parse(replace(span, role="when"), present).when
        clause = with_spans(clause, [span], [replace(span, role="when" if is_a_time else "title")])
    return clause


def _as_its_note(clause: Clause, handler: Handler) -> Clause:
    """A new title is a note, if the last word before it that names a field names that one."""
    titles = [span for span in clause.spans if span.role == "title"]
    lead = content_words(unmarked(clause, 0, titles[0].start or 0)) if len(titles) == 1 else []
    is_a_note = [slot.role for word in lead for slot in handler.slots_called(word)][-1:] == ["description"]
    return with_spans(clause, titles, [replace(titles[0], role="description")]) if is_a_note else clause


def _each_tag(span: Span) -> list[Span]:
    """A # or an @ inside a tag begins another."""
    names = span.text.replace(" @", " #").split(" #") if span.role == "tag" and not span.quoted else [span.text]
    return [replace(span, text=name) for name in names]


def _with_a_title(clause: Clause) -> Clause:
    """What is yet to be made cannot be pointed at, so words that name a thing are its title."""
    named = [span for span in clause.spans if span.role in ("title", "target")]
    if len(named) != 1 or named[0].role == "title" or not references.read(named[0].text).by_name:
        return clause
    return with_spans(clause, named, [replace(named[0], role="title")])


def _with_its_noun(clause: Clause) -> Clause:
    """An event that has a time, and no name but a noun such as "meeting", is called that."""
    is_nameless = has_role(clause, "when") and not has_role(clause, "title", "person", "subject")
    nouns = [word for word in split_words(unmarked(clause)) if is_nameless and references.names_an_event(word.text)]
    return with_spans(clause, [], [Span("title", word.text, start=word.start) for word in nouns[:1]])


def _with_one_title(clause: Clause) -> Clause:
    """Of titles in several sentences, those beside the time are the event's. None ends in the "on" of its place."""
    timed = {syntax.sentence_at(clause.text, span.start or 0) for span in clause.spans if span.role == "when"}
    titles = [span for span in clause.spans if span.role == "title" and not span.quoted and span.start is not None]
    apart = [span for span in titles if syntax.sentence_at(clause.text, span.start or 0) not in timed]
    is_named = any(references.telling_words(span.text) for span in titles if span not in apart)
    places = {span.start: span.text for span in clause.spans if span.role == "location"}
    spans = [
        replace(span, text=syntax.before_a_place(span.text, places[extent(span).stop + 1]))
        if span in titles and extent(span).stop + 1 in places
        else span
        for span in clause.spans
        if not (is_named and span in apart)
    ]
    return replace(clause, spans=tuple(spans))


def _with_its_subject(clause: Clause) -> Clause:
    """What is told of someone is the event's title, whole: "my son has a match", "Al and Di are visiting"."""
    if not (found := syntax.subject_and_verb(clause.text)) or any(s.quoted or s.start is None for s in clause.spans):
        return clause
    details = [one for one in clause.spans if one.role != "title" and (one.start or 0) >= found.end()]
    titles = [one for one in clause.spans if one.role == "title" and end_of(one) > found.end()]
    end = max([found.end(), *map(end_of, titles)])
    if details and not titles and details[0].role == "when":  # "to town"
        rest = syntax.first_phrase(clause.text[end : details[0].start]).rstrip()
        end += len(syntax.before_a_place(rest, "").rstrip())
    told = [one for one in clause.spans if (one.start or 0) < end]
    is_named = any(one.role == "person" for one in told) and titles  # the title gains the name later
    if is_named or not (found[2] or titles) or any(one in details or one.role == "when" for one in told):
        return clause
    return with_spans(clause, told, [Span("title", clause.text[:end], start=0)])


def _with_its_guest(clause: Clause) -> Clause:
    """A name that follows "with" at the end of an event's title is a guest, if none was marked."""
    titles = [span for span in clause.spans if span.role == "title" and not span.quoted and span.start is not None]
    if len(titles) != 1 or any(span.role == "person" for span in clause.spans):
        return clause
    subject, _, name = titles[0].text.rpartition(" with ")
    if not (subject and name.istitle() and name.isalpha()):
        return clause
    guest = replace(part_of(titles[0], slice(len(titles[0].text) - len(name), None)), role="person")
    return with_spans(clause, titles, [part_of(titles[0], slice(len(subject))), guest])


def _with_unbroken_title(clause: Clause, roles: tuple[str, ...]) -> Clause:
    """A title keeps the "not" before it, and a span of these roles that its last word leads to."""
    titles = [span for span in clause.spans if span.role == "title" and span.start is not None and not span.quoted]
    if len(titles) != 1:
        return clause
    (title,), taken = titles, list[Span]()
    start, end = extent(title).start, extent(title).stop
    earlier = max((extent(span).stop for span in clause.spans if extent(span).stop <= start), default=0)
    start -= len(syntax.trailing_negation(clause.text[earlier:start]))
    if syntax.ends_in_an_article(title.text):
        taken = [span for span in clause.spans if span.role in roles and span.start == end + 1]
        end = extent(taken[0]).stop if taken else end
    whole = replace(title, text=clause.text[start:end], start=start)
    is_moved = taken or start < extent(title).start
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
    taken = {place for span in clause.spans if span.role != "target" for place in extent(span)}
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


def _with_each_target_once(clause: Clause) -> Clause:
    """Drops a target that is taken back ("the vet one, no, the electrician") or an echo ("the pill, tick it off")."""
    dropped = []
    for first, second in pairwise(span for span in clause.spans if span.role == "target" and span.start is not None):
        gap = clause.text[end_of(first) : second.start].lower()
        if is_retraction(gap) and "not" not in gap.split():
            dropped.append(first)
        elif references.read(first.text).by_name and references.read(second.text).pronoun and not second.quoted:
            dropped += [second] if gap.split()[-1:] != ["and"] else []
    return replace(clause, spans=tuple(span for span in clause.spans if span not in dropped))


def _as_one_statement(clause: Clause) -> Clause:
    """From the first word that the model marked, in any role, to the last. A gap in its marks must not lose a "not"."""
    marked = [span for span in clause.spans if span.role != "deed"]
    if not marked or any(span.start is None for span in marked):
        return clause
    start, end = min(extent(span).start for span in marked), max(extent(span).stop for span in marked)
    if len(marked) > 1 and not (
        statements.parse(marked[0].text).subject and statements.parse(clause.text[start:end]).subject
    ):
        start, end = statements.without_orders(clause.text, start, end)
    elif not marked[-1].quoted:
        start, end = statements.whole(clause.text, start, end)
    return replace(clause, spans=(Span("fact", clause.text[start:end], start=start),))


def _with_its_doer(clause: Clause) -> Clause:
    """Of "Ann brought my pan back", who did it is part of the report, and so is the verb of "the vet called"."""
    targets = [span for span in clause.spans if span.role == "target"]
    if len(targets) != 1 or targets[0].start is None:
        return clause
    words = clause.text[: extent(targets[0]).stop]
    following = unmarked(clause, len(words)).rstrip(" .!").lower()
    if following[1:].isalpha() and any(map(deeds.is_past, [words.split()[-1].lower(), following[1:]])):
        return with_spans(clause, targets, [replace(targets[0], text=targets[0].text + following)])  # "ran | away"
    if (
        not targets[0].start
        or statements.parse(words).aspect != "loan"
        or statements.parse(targets[0].text).aspect == "loan"
    ):
        return clause
    whole = replace(targets[0], text=words, start=0)
    return replace(clause, spans=(whole, *(span for span in clause.spans if (span.start or 0) >= len(words))))


def _with_its_pronoun(clause: Clause, end: int) -> Clause:
    """In a request that acts on something and names nothing, an "it" that the tagger passed over is that thing.

    One after `end` is not: in "clear the list, I bought it all", the list is meant.
    """
    if any(span.role == "target" for span in clause.spans):
        return clause
    for found in [one for one in syntax.object_pronouns(clause.text) if one.start < end]:
        lists = [sorted((span.start or 0, found.start)) for span in clause.spans if span.role == "tag"]
        is_in_an_aside = any(syntax.before_last_break(clause.text[start:end]) for start, end in lists)
        if is_in_an_aside or syntax.has_a_definite_noun(unmarked(clause, 0, found.start)):  # "it" may be that
            break
        if not any(found.start in extent(span) for span in clause.spans):
            return replace(clause, spans=(Span("target", clause.text[found], start=found.start), *clause.spans))
    return clause
