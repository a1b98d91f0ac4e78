"""Chooses among rival intents and matching items, or builds the question that asks the user."""

from collections.abc import Sequence

from gofer import matching
from gofer.dialogue import handler, replies
from gofer.dialogue.commands import Start
from gofer.dialogue.draft import Draft, Lookup
from gofer.dialogue.entities import Reference
from gofer.dialogue.focus import Item
from gofer.dialogue.handler import Handler, Handlers, Proposal
from gofer.dialogue.state import Frame, Option, Question

FOUND, NOT_FOUND = 3.0, 0.1
"""The factors on a reading's confidence if the thing that it names exists, and if it does not."""
CLOSE_CALL = 0.04
"""A rival is kept if it has at least this share of the best one's confidence."""


def choose_reading(frame: Frame) -> Question | None:
    """Keeps the drafts whose lookups find something, and returns a question if several do."""
    drafts = frame.drafts
    fitting = fitting_readings(drafts) or [draft for draft in drafts if draft.lookups and _finds_a_near_miss(draft)][:1]
    for hypothesis in frame.grounds.hypotheses if frame.rivals else ():
        if any(draft.job == hypothesis.tool for draft in fitting):
            hypothesis.supporting = [*hypothesis.supporting[:1], replies.say("evidence_found")]
        elif any(draft.job == hypothesis.tool and draft.lookups for draft in drafts):
            hypothesis.contradicting = [replies.say("evidence_not_found")]
    close = [draft for draft in fitting if draft.confidence >= CLOSE_CALL * fitting[0].confidence]
    frame.draft, *frame.rivals = close or [frame.draft]
    if any(lookup.probe for lookup in frame.draft.lookups):  # a search does no harm, so it is not worth a question
        frame.draft.lookups, frame.rivals = [lookup for lookup in frame.draft.lookups if not lookup.probe], []
    return ask_which_item(close) if frame.rivals else None


def fitting_readings(drafts: Sequence[Draft]) -> list[Draft]:
    return [draft for draft in drafts if _finds_something(draft) and not _finds_a_near_miss(draft)]


def reweigh(drafts: Sequence[Draft], handlers: Handlers) -> tuple[list[Draft], float]:
    """Reorders doubtful readings by what their names find, and gives the confidence of the best.

    Those that find nothing are left out, unless all do. Finding something makes no deletion or renaming likelier.
    """

    def kind(draft: Draft) -> str:
        return handlers[draft.job].verb or draft.job

    def factor(draft: Draft) -> float:
        lookup, slots = next(iter(draft.lookups), None), handlers[draft.job].slots
        if not (lookup and lookup.slot in slots and slots[lookup.slot].role == "target"):
            return 1
        changes_nothing = kind(draft) == "update" and kind(drafts[0]) != "update" and len(draft.heard) == 1
        if changes_nothing or not _finds_something(draft):
            return NOT_FOUND
        is_named = lookup.reference.by_name or (lookup.reference.pronoun and kind(draft) == "update")
        loses_words = kind(draft) == "delete" or (handlers[draft.job].retitles and "title" in draft.values)
        return FOUND if is_named and not loses_words and not _finds_a_near_miss(draft) else 1

    ranked = sorted(drafts, key=lambda draft: -draft.confidence * factor(draft))
    shares = {kind(draft): draft.confidence for draft in drafts}
    weights = {kind(draft): draft.confidence * factor(draft) for draft in reversed(ranked)}
    total = sum(weights.values()) + max(0.0, 1 - sum(shares.values()))
    kept = [draft for draft in ranked if factor(draft) >= 1]
    firsts = list({kind(draft): draft for draft in reversed(ranked)}.values())[::-1]
    return kept or firsts, weights[kind(kept[0])] / total if kept and total else 0.0


def ask_which_item(drafts: Sequence[Draft]) -> Question:
    lookups = [(draft, draft.lookups[0]) for draft in drafts]
    items = [(draft, item) for draft, lookup in lookups if lookup.found for item in lookup.found.items]
    options = [Option(job=draft.job, item=item, label=item.label) for draft, item in items]
    lookup = lookups[0][1]
    said = lookup.reference.text if lookup.reference.by_name else ""
    text = replies.choice(options, said, lookup.found.question if lookup.found else None)
    awaiting = "which" if len(options) > 1 else "approval"
    return Question(kind="choice", text=text, awaiting=awaiting, slot=lookup.slot, options=options, about_lookup=True)


def ask_for_slot(lookup: Lookup, text: str, tool: Handler) -> Question:
    awaiting = tool.slots[lookup.slot].awaiting
    return Question(kind="slot", text=text, awaiting=awaiting, slot=lookup.slot, about_lookup=True)


def ask_which_intent(drafts: Sequence[Draft], handlers: Handlers) -> Question:
    options = [Option(job=draft.job, label=replies.purpose(draft, handlers)) for draft in drafts]
    awaiting = "which" if len(options) > 1 else "nothing"
    return Question(kind="meaning", text=replies.meaning(options), awaiting=awaiting, options=options)


def ask_which_variant(proposal: Proposal) -> Question:
    options = [
        Option(job=proposal.draft.job, label=label, values=values) for label, values in proposal.variants.items()
    ]
    return Question(kind="proposal", text=proposal.question, awaiting="which", options=options)


def option_named(question: Question | None, start: Start) -> Option | None:
    """At "which should I do?", the option that a request with no details of its own asks for."""
    draft = start.candidates[0]
    details = [one for one in draft.heard if not (one.reference and one.reference.pronoun)]
    is_bare = not (details or draft.values or start.conditional or start.unread)
    options = question.options if question and question.kind == "meaning" and is_bare else []
    return next((option for option in options if option.job == draft.job), None)


def chosen(options: list[Option], reference: Reference) -> list[Option]:
    """The options that an answer names. Several by name are a narrower choice; several otherwise are all meant."""
    if reference.everything or reference.plural:
        return options
    shown = options[: replies.MOST_OPTIONS]
    if places := reference.positions or reference.numbers:
        inside = all(0 < abs(place) <= len(shown) for place in places)
        return [shown[place - 1 if place > 0 else place] for place in places] if inside else []
    if not reference.by_name:
        return options[:1] if reference.pronoun and len({option.label for option in options}) == 1 else []
    by_title = matching.best(reference.text, options, lambda option: option.label)
    return by_title or matching.best(reference.text, options, str)


def resolve(draft: Draft, lookup: Lookup, items: list[Item]) -> None:
    draft.resolve(lookup, items)
    if len(items) != 1 or (lookup.found and lookup.found.chosen):
        return
    from_a_lesson = any(one.lesson and one.value == items[0].id for one in draft.assumptions)
    if not from_a_lesson and (assumption := handler.reference_assumption(lookup, items[0])):
        draft.assume(assumption)


def _finds_something(draft: Draft) -> bool:
    found = draft.lookups[0].found if draft.lookups else None
    return bool(found and (found.items or found.promising))


def _finds_a_near_miss(draft: Draft) -> bool:
    return bool((found := draft.lookups[0].found) and (found.question or found.guess))
