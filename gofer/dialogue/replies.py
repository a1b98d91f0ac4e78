"""Builds the dialogue's questions, choices and short replies from the catalogue."""

from collections.abc import Sequence
from hashlib import sha256

from pydantic_core import to_json

from gofer.catalogue import Catalogue
from gofer.dialogue.commands import Ask
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Dialogue, Frame, Option, TurnState
from gofer.schemas import Choice, Offer

say = Catalogue(__file__)

MOST_OPTIONS = 10


def answer(ask: Ask, dialogue: Dialogue, handlers: Handlers) -> str:
    """The reply to a message that changes nothing. Whatever is awaited is asked again after it."""
    top, topic = dialogue.top, ask.topic
    if top:
        handler, slot = handlers[top.draft.job], top.question.slot if top.question else None
        if topic == "why":
            handler.observe(top.draft, {"_clarification_slot": slot, "_clarification_question": ask.text})
            return _why(top, handler, slot)
        if topic in ("answered", "unsupported"):
            handler.observe(top.draft, {"_digression_topic": ask.text, "_digression_answer": ask.answer or None})
        if topic == "answered":
            return handler.wording("digression_answered", top.draft, answer=ask.answer) or ask.answer
    if topic == "unsupported" and (words := _out_of_scope(top, handlers)):
        return words
    if top and top.envelope and topic == "unsupported":
        return say("unsupported_while_approving")
    if top and topic in ("unclear", "unsupported", "unsure", "greeting", "thanks", "empty"):
        return say(f"{topic}_while_waiting")
    if topic in ("unclear", "unsupported") and dialogue.misses > 1:
        return say("start_fresh" if dialogue.misses > 2 else "unclear_again")
    abilities = "\n".join(f"• {handler.example}" for handler in handlers.values() if handler.example)
    return ask.answer or say(topic, abilities=abilities, in_brief=say("in_brief"))


def _why(frame: Frame, handler: Handler, slot: str | None) -> str:
    if slot and slot in handler.slots:
        own = handler.wording("clarification_slot", frame.draft, slot_name=slot)
        return own or say("why_slot", about=handler.slots[slot].about, purpose=handler.purpose)
    return say("why_approval" if frame.envelope else "why_question", purpose=handler.purpose)


def _out_of_scope(top: Frame | None, handlers: Handlers) -> str | None:
    speakers = [(handlers[top.draft.job], top.draft)] if top else [(handler, None) for handler in handlers.values()]
    return next(filter(None, (handler.wording("fallback_out_of_scope", draft) for handler, draft in speakers)), None)


def offer_to_note(ask: Ask, handlers: Handlers) -> Offer | None:
    """Offers to save a message that started nothing as a task or a fact, if it could be one."""
    if "?" in ask.text or "\n" in ask.text or not 2 <= len(ask.text.split()) <= 12:
        return None
    offers = (handlers[name].offer_for(ask.text.rstrip(".!")) for name in ask.conceivable if name in handlers)
    return next(filter(None, offers), None)


def after_a_miss(excuse: str, misses: int) -> str:
    return " ".join([excuse, *([say("start_fresh" if misses > 2 else "miss_again")] if misses > 1 else [])])


def choice(options: Sequence[Option], said: str, question: str | None = None) -> str:
    lines = [f"{number}. {option}" for number, option in enumerate(options[:MOST_OPTIONS], 1)]
    lines += [say("more_options", count=len(options) - MOST_OPTIONS)] if len(options) > MOST_OPTIONS else []
    if question:
        return "\n".join([question, *lines]) if len(options) > 1 else f"{question}\n• {options[0]}"
    return say("choose" if said else "choose_unnamed", count=len(options), said=said, options="\n".join(lines))


def choices(dialogue: Dialogue, handlers: Handlers) -> list[Choice]:
    """The choices to show as buttons.

    An approval request has none: it is decided by id, so a stale button is harmless.
    """
    top = dialogue.top
    question = top.question if top else None

    def ready(label: str, message: str, meaning: object) -> Choice:
        return Choice(label=label, message=message, id=sha256(to_json([top and top.id, meaning])).hexdigest()[:16])

    if question and question.options and question.awaiting == "which":
        shown = enumerate(question.options[:MOST_OPTIONS], 1)
        return [ready(str(option), str(number), option) for number, option in shown]
    is_offered = dialogue.offer and "?" in dialogue.offer.question
    if is_offered or (question and (question.options or question.awaiting == "approval")):
        return [ready(say(f"choice_{word}"), word, [question, dialogue.offer, word]) for word in ("yes", "no")]
    slot = handlers[top.draft.job].slots.get(question.slot or "") if top and question else None
    return [ready(option, option, [question, option]) for option in slot.options[:MOST_OPTIONS]] if slot else []


def meant_by(choice_id: str, work: TurnState, handlers: Handlers) -> str | None:
    """The message that a choice button stands for. For a stale button, adds a remark and returns None."""
    message = next((one.message for one in choices(work.dialogue, handlers) if one.id == choice_id), None)
    if message is None:
        work.remark(say("stale_choice"))
    return message


def meaning(options: Sequence[Option]) -> str:
    if len(options) == 1:
        return say("did_you_mean", purpose=options[0].label)
    return say("which_meaning", options="\n".join(f"{n}. {option.label}" for n, option in enumerate(options, 1)))


def purpose(draft: Draft, handlers: Handlers) -> str:
    named = draft.values.get("title") or draft.values.get(handlers[draft.job].slot_for("fact") or "", "")
    texts = [lookup.reference.text for lookup in draft.lookups] or [named]
    return handlers[draft.job].purpose + (f" ('{texts[0]}')" if texts[0] else "")


def prompt(frame: Frame, work: TurnState, handlers: Handlers, doubtful: float) -> str:
    """The question that ends the reply. Below the confidence `doubtful`, a high-risk request states its doubt."""
    elsewhere = any(remark.step and not remark.step.startswith(frame.id) for remark in work.remarks)
    resumed = frame.turn != work.id and (elsewhere or not (work.on_top or frame.id).startswith(frame.id))
    lead = [say("resuming", purpose=handlers[frame.draft.job].purpose)] if resumed else []
    if frame.question:
        return ("\n" if "\n" in frame.question.text else " ").join([*lead, frame.question.text])
    assert frame.envelope, "a frame waits on a question or on an envelope"
    if is_asking_again(work):
        heading = frame.envelope.summary.partition("\n")[0].rstrip(".:")
        return say("approve_again", heading=heading[:1].lower() + heading[1:])
    if frame.envelope.summary == work.superseded:
        lead.append(say("unchanged"))
    if frame.envelope.risk in ("high", "critical") and frame.grounds.confidence < doubtful:
        lead.append(say("doubt"))
    return "\n\n".join([*lead, frame.envelope.summary, say("approve")])


def is_asking_again(work: TurnState) -> bool:
    """Whether the user has just seen the approval request on show, so that one line will do."""
    shown = work.dialogue.on_show
    return bool(work.asks_again and shown and shown.id == work.replying_to and not work.started)
