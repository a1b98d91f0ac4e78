"""Rewrites commands so that stated facts are stored, and questions that memory can answer reach it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gofer.actions.tool import Context, Tool
from gofer.dialogue.commands import SURE, Ask, Command, Start
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import with_role
from gofer.dialogue.state import Dialogue
from gofer.errors import ToolError
from gofer.memory import replies, terms
from gofer.memory.guesses import guesses
from gofer.memory.replies import say
from gofer.memory.search import answers_to, failures_logged, search
from gofer.nlu import names
from gofer.nlu.grammars import syntax
from gofer.nlu.grammars.syntax import is_question, wh_words
from gofer.schemas import Rationale

MOST_SUBJECTS, LIKELY = 3, 0.5


def answer(commands: Sequence[Command], dialogue: Dialogue, context: Context) -> list[Command]:
    """A likely fact is kept, and a question that memory can answer reaches it, however the model read it."""
    with failures_logged(context):
        starts = [one for one in commands if isinstance(one, Start) and not one.changes]
        for earlier, start in zip(["", *(one.grounds.intent for one in starts)], starts, strict=False):
            _name_its_subject(start, earlier, dialogue, context)
        return [_kept(command, context) or _answered(command, dialogue, context) or command for command in commands]
    return list(commands)


def background(message: str, context: Context) -> list[str]:
    """The ranked memories to show an LLM, which judges their relevance itself."""
    with failures_logged(context):
        found = search(message, context) if context.settings.can_read_context else []
        return [say("known", content=memory.content) for memory in found]
    return []


def as_what_was_said(command: Command, context: Context) -> Start | None:
    """ "What did Ann want?" is in a note or in her mail, if the list or the note that it was read for is not there."""
    if not (isinstance(command, Start) and context.settings.can_read_context and (recaller := _recaller(context))):
        return None
    draft, text = command.candidates[0], command.grounds.intent
    tool = context.tools.get(draft.job)
    if not (tool and tool.searches and (tool is recaller or tool.slot_for("parent"))) or wh_words(text) != {"what"}:
        return None
    asked = context.parser.question(text)
    if not asked.about_the_past or asked.first_person or not 0 < len(asked.subjects) <= MOST_SUBJECTS:
        return None
    if draft.lookups or draft.problems or (draft.values and tool.would_find(draft, context)):
        return None
    if any(len(phrase) != 1 for phrase in asked.phrases):  # "the bank code" is nobody
        return None
    typed = next((word for word in text.split() if word.lower() == asked.subjects[0]), asked.subjects[0])
    sender = f"the {asked.phrases[0][0]}" if asked.phrases else typed
    readers = [one for one in context.tools.values() if one.reads_only and one.reads_outside_text]
    rivals = [(one, {slot: sender}) for one in readers if (slot := one.slot_for("person"))]
    for rival, values in rivals if tool is recaller else [(recaller, {"query": text}), *rivals]:
        other = Draft(job=rival.name, values=values)
        with suppress(ToolError):
            if not rival.lacks(context.settings) and rival.would_find(other, context):
                return Start(candidates=[other], grounds=Rationale(intent=text, confidence=SURE))
    return None


def _name_its_subject(start: Start, earlier: str, dialogue: Dialogue, context: Context) -> None:
    """ "Her pin is 7736" means nothing next week, so it gets the name that was said just before."""
    draft = start.candidates[0]
    slot = tool.slot_for("fact") if (tool := context.tools.get(draft.job)) else None
    if not slot or syntax.with_subject(fact := str(draft.values.get(slot, "")), "x") == fact:
        return
    lead = start.grounds.intent.partition(fact)[0] or earlier
    last, encoder = dialogue.just_ended, context.models.encoder()
    named = names.someones(lead[:1].lower() + lead[1:], encoder)
    if last and set(context.parser.question(lead).subjects) <= syntax.COURTESIES:  # it brings in nobody new
        named = [one.text for one in with_role(last.draft.heard, "person") if one.reference and one.reference.by_name]
        for note in [one.label for one in dialogue.focus.mentioned if one.kind == replies.KIND and not named][:1]:
            is_fresh = dialogue.focus.mentioned_in_turn == last.turn_number
            named = names.someones(note, encoder) if is_fresh else []
            named = named[:1] if named and note.startswith(named[0]) else named  # the note is about its subject
    if len(named) == 1:
        name = named[0] if " " in named[0] else named[0][:1].upper() + named[0][1:]
        draft.values[slot] = syntax.with_subject(fact, name)


def _kept(command: Command, context: Context) -> Command | None:
    """ "My dentist is Dr Lee" is as good a fact as it is a contact, so that doubt is not worth a question."""
    if not isinstance(command, Start) or command.grounds.confidence >= SURE:
        return None
    keepers = {name for name, tool in context.tools.items() if tool.keeps_facts}
    shares = {one.tool: one.confidence for one in command.grounds.hypotheses}
    for kin in [keepers, *({name, tool.hands_to} for name, tool in context.tools.items() if tool.hands_to)]:
        together = min(1.0, sum(shares.get(name, 0.0) for name in kin))
        whole = [draft for draft in command.candidates if draft.job in kin and (draft.values or draft.lookups)]
        if whole and together >= SURE:
            grounds = command.grounds.model_copy(update={"confidence": together})
            return command.model_copy(update={"candidates": whole[:1], "grounds": grounds})
    return None


def _recaller(context: Context) -> Tool[Any, Any] | None:
    return next((tool for tool in context.tools.values() if tool.verb == "recall" and tool.searches), None)


def _answered(command: Command, dialogue: Dialogue, context: Context) -> Command | None:
    if not (context.settings.can_read_context and (recaller := _recaller(context))):
        return None
    if isinstance(command, Ask) and command.topic in ("unsupported", "unclear"):
        last = dialogue.just_ended
        goes_on = bool(last and last.draft.job == recaller.name) and "likewise" in command.conceivable[:1]
        found = answers_to(command.text, context) if goes_on or is_question(command.text) else []
        if not found and (goes_on or (recaller.name in command.conceivable and is_question(command.text))):
            found = guesses(command.text, search(command.text, context), context)
        return Ask(topic="answered", text=command.text, answer=replies.reply(found, context)) if found else None
    if isinstance(command, Start) and _may_be_for_memory(command, context):
        found = answers_to(asked := context.parser.question(said := command.grounds.intent).asking or said, context)
        if any(one.relevance >= SURE or command.candidates[0].job == recaller.name for one in found):
            grounds = command.grounds.model_copy(
                update={"confidence": max(command.grounds.confidence, found[0].relevance, SURE)}
            )
            return Start(candidates=[recaller.draft({"query": asked})], grounds=grounds)
    return None


def _may_be_for_memory(command: Start, context: Context) -> bool:
    """ "What do I have with Ann?" is not about the one thing known of Ann, but "where is my passport?" is."""
    question, tool = command.grounds.intent, context.tools.get(command.candidates[0].job)
    if not tool or not (is_question(question) or tool is _recaller(context)) or command.changes:
        return False
    if command.grounds.confidence < SURE or (command.candidates[0].confidence < LIKELY and not tool.searches):
        return True
    if not tool.reads_only or tool.verb == "recall" or set(tool.nouns) & set(terms.content_words(question)):
        return False
    asking, draft = wh_words(question), command.candidates[0]
    if tool.searches and draft.values and not (draft.lookups or draft.problems or tool.would_find(draft, context)):
        return not with_role(draft.heard, "when", "person") and bool(with_role(draft.heard, "target"))
    names_a_list = any(one.text in question for one in with_role(draft.heard, "tag", "parent"))  # and is no guess
    if tool.searches and names_a_list and (draft.lookups or tool.would_find(draft, context)):
        return False
    heard = terms.content_words(" ".join(one.text for one in draft.heard))
    is_for_a_card = draft.values.get("detail") == "phone" or (asking == {"what"} and [*draft.values] == ["entity"])
    if is_for_a_card and set(context.parser.question(syntax.sentences(question)[-1]).subjects) <= set(heard):
        return False  # it asks only for someone's number, or for all that is known of them
    if not draft.heard and any(slot.role == "person" for slot in tool.slots.values()) and not tool.nouns:
        return True  # it is about people, and nobody is named
    return bool(asking & {"where", "who"}) or (
        len(context.parser.question(question).subjects) > 1 and bool(asking - {"when", "why"})
    )
