"""Joins two spans of one role that the tagger cut apart, where no comma or conjunction parts them."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gofer.dates.when import Present
from gofer.dialogue.commands import SURE
from gofer.dialogue.focus import Item
from gofer.dialogue.handler import Handler, Handlers
from gofer.matching import Fit, fit
from gofer.nlu import intents, titles
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.consent import is_retraction
from gofer.nlu.grammars.dates.lengths import read_pause
from gofer.nlu.grammars.dates.schedules import read_schedule
from gofer.nlu.kinds import kind_of_request
from gofer.nlu.parse import Clause, Parse, Span
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import end_of, has_role, parse, unmarked, with_spans

SHORT, WORTH_WEIGHING = 4, 0.1


def joined(parsed: Parse, handlers: Handlers, present: Present, similarity: Similarity, shown: Sequence[Item]) -> Parse:
    clauses: list[Clause] = []
    for clause in parsed.clauses:
        handler = handlers.get(clause.guesses[0].intent)
        is_placed = all(span.start is not None for span in clause.spans)
        if is_placed and intents.family(clause.guesses[0].intent, handlers) == "update":
            clause = _with_its_direction(clause, present, similarity)
        likely = {intents.family(one.intent, handlers) for one in clause.guesses if one.confidence >= WORTH_WEIGHING}
        if is_placed and "update" in likely:
            clause = _with_one_title(clause, shown[0].label if len(shown) == len(likely) == 1 else "")
        if is_placed and handler and not handler.examples:
            clause = _joined(clause, handler, present)
            is_a_timer = any(slot.each and slot.role == "when" for slot in handler.slots.values())
            clause = _with_each_length(titles.trimmed(clause), present) if is_a_timer else clause
            clause = _with_its_days(clause, present) if handler.slot_for("rule") else clause
            clause = _with_its_reservation(clause) if handler.hands_to else clause
        is_a_task = is_placed and handler and handler.may_become and has_role(clause, "title")
        earlier = clauses[-1].spans if is_a_task and clauses and _opens(clauses[-1], clause) else ()
        both = _at_both_times(clause, earlier, present) if is_a_task else []
        clauses[len(clauses) - bool(both and earlier) :] = both or [clause]
    return replace(parsed, clauses=tuple(clauses))


def _opens(earlier: Clause, clause: Clause) -> bool:
    """Whether the earlier clause is only a time for this one. It may pass for a correction if this has no verb."""
    enough = WORTH_WEIGHING if (clause.spans[0].role, clause.spans[0].start) == ("when", 0) else SURE
    is_alike = any(one.intent == clause.guesses[0].intent and one.confidence >= enough for one in earlier.guesses)
    return is_alike and [span.role for span in earlier.spans] == ["when"]


def _at_both_times(clause: Clause, earlier: Sequence[Span], present: Present) -> list[Clause]:
    """ "At 9 and again at 3" is one repetition if it repeats, and otherwise the same task twice."""
    times = [*earlier, *(span for span in clause.spans if span.role == "when")]
    if len(times) != 2 or not (earlier or syntax.says_again(clause.text[end_of(times[0]) : times[1].start])):
        return []
    first, second = (parse(span, present).when for span in times)
    texts = [span.text for span in times]
    if first and second and (first.recurrence or first.date) and not (second.recurrence or second.date):
        texts = [" and ".join(texts)] if first.recurrence else [texts[0], f"{texts[1]} on {first.date}"]
    rest = [replace(span, start=None) for span in clause.spans if span not in times]
    return [replace(clause, spans=(*rest, Span("when", text))) for text in texts if first and second]


def _joined(clause: Clause, handler: Handler, present: Present) -> Clause:
    for role in ("when", "tag", "title", "target", "relation"):
        for one, other in pairwise(span for span in clause.spans if span.role == role):
            gap = clause.text[end_of(one) : other.start]
            if one.quoted or other.quoted or not gap.strip() or syntax.parts_items(gap) or is_retraction(gap):
                continue
            if syntax.before_last_break(gap):
                continue
            inside = [span for span in clause.spans if end_of(one) <= (span.start or 0) < (other.start or 0)]
            whole = replace(one, text=clause.text[one.start : end_of(other)])
            first = references.read(one.text)
            if role == "target" and not handler.hands_to and (first.plural or first.everything):  # "both those bills"
                if references.read(other.text).by_name:
                    return with_spans(clause, [one, other], [replace(other, text=f"all {other.text}")])
            elif _is_one(whole, (one, other), inside, handler, present):
                return _joined(with_spans(clause, [one, *inside, other], [whole]), handler, present)
    return clause


def _with_one_title(clause: Clause, held: str) -> Clause:
    """A thing gets one new name, so two titles that no mark parts are one, unless the first is from its name `held`."""
    for one, other in pairwise(clause.spans):
        gap = clause.text[end_of(one) : other.start]
        is_new = held and fit(one.text, held) < Fit.MISTYPED and not has_role(clause, "grouping")
        runs_on = is_new and not (syntax.parts_items(gap) or syntax.before_last_break(gap) or is_retraction(gap))
        if one.role == other.role == "title" and not (one.quoted or other.quoted) and (runs_on if held else gap == " "):
            whole = replace(one, text=clause.text[one.start : end_of(other)])
            return _with_one_title(with_spans(clause, [one, other], [whole]), held)
    return clause


def _is_one(whole: Span, ends: tuple[Span, Span], inside: list[Span], handler: Handler, present: Present) -> bool:
    match whole.role:
        case "when":  # "the rest of my week", "two clear hours today"
            apart = parse(Span("when", " ".join(end.text for end in ends)), present).when
            both = None if inside or (apart and not handler.reads_only) else parse(whole, present).when
            return bool(both and (not apart or (both.duration and not apart.duration)))
        case "tag":  # "questions for the vet"
            return not inside and handler.verb is None
        case "title":  # "the neighbours are coming for dinner"
            return not inside and (handler.retitles or (handler.verb is None and bool(handler.slot_for("location"))))
        case "relation":  # "treasurer of the club"
            return not inside and syntax.opens_with_a_preposition(whole.text[len(ends[0].text) :].lstrip())
        case _:  # "took Rex out for a 40 minute walk"
            times = [parse(span, present).when for span in inside]
            return bool(handler.hands_to) and all(when and when.duration for when in times)


def _with_each_length(clause: Clause, present: Present) -> Clause:
    """One span for each timer. "An hour and 10 minutes" is one length, and "5 and 12 minutes" is two."""
    times = [span for span in clause.spans if span.role == "when"]
    lengths: list[Span] = []
    for span in times:
        gap = clause.text[end_of(lengths[-1]) : span.start] if lengths else ""
        whole = lengths and replace(lengths[-1], text=f"{lengths[-1].text} {span.text}")
        is_one = syntax.only_separates(gap) and bool(whole and read_pause(whole.text, present))
        if whole and (is_one or is_retraction(gap) or not syntax.parts_items(gap)):
            lengths[-1] = replace(span, start=whole.start) if is_retraction(gap) else whole
            continue
        *bare, last = syntax.conjuncts(span.text) or [span.text]
        parts = [*(f"{one} {last.split()[-1]}" if one[-1].isdigit() else one for one in bare), last]
        is_several = not read_pause(span.text, present) and all(read_pause(part, present) for part in parts)
        lengths += [replace(span, text=part) for part in parts] if is_several else [span]
    return with_spans(clause, times, lengths)


def _with_its_direction(clause: Clause, present: Present, similarity: Similarity) -> Clause:
    """A length takes in the unmarked words before it that make it a move: the "back" of "push it back an hour"."""
    for span in [span for span in clause.spans if span.role == "when"]:
        when, before = parse(span, present).when, unmarked(clause, 0, span.start).split()
        is_a_limit = when and when.by and when.end_time and not when.time and "at" not in span.text.split()
        if is_a_limit and _is_a_delay(" ".join(before), similarity):
            return with_spans(clause, [span], [replace(span, text=f"at {span.text.partition(' ')[2]}")])  # "until 4"
        is_a_length = when and (when.duration or when.shift) and not (when.date or when.time)
        for words in (before[-2:], before[-1:]) if is_a_length else ():
            longer = replace(span, text=" ".join([*words, span.text]))
            if (moved := parse(longer, present).when) and moved.shift:
                return with_spans(clause, [span], [longer])
        is_alone = is_a_length and all(other is span or other.role == "target" for other in clause.spans)
        if is_alone and when and when.duration and kind_of_request("lengths", " ".join(before), similarity) == "delay":
            return with_spans(clause, [span], [replace(span, text=f"by {span.text.removeprefix('for ')}")])
    return clause


def _is_a_delay(lead: str, similarity: Similarity) -> bool:
    return syntax.is_negated(lead) or kind_of_request("lengths", lead, similarity) == "delay"


def _with_its_days(clause: Clause, present: Present) -> Clause:
    """Unmarked weekdays that a notice is wanted on as well are a part of its time."""
    for phrase in syntax.conjuncts(unmarked(clause)):
        _, days, as_well = read_schedule(words := " ".join(phrase.split()[-3:]), present)
        if days and as_well and not syntax.is_negated(phrase):
            return with_spans(clause, [], [Span("when", words, start=clause.text.find(words))])
    return clause


def _with_its_reservation(clause: Clause) -> Clause:
    """A report that ends in a short denial ("not finished yet") completes nothing."""
    start = len(syntax.before_last_break(clause.text))
    ending = clause.text[start:].strip(" .!")
    is_unread = start and ending and unmarked(clause, start).strip(" .!") == ending
    if not (is_unread and len(ending.split()) <= SHORT and syntax.is_negated(ending)):
        return clause
    return with_spans(clause, [], [Span("proviso", ending, start=clause.text.index(ending, start))])
