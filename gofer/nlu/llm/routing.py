"""Decides whether the embedded model's reading of a message stands, or the message goes to the LLM."""

from gofer.dialogue.commands import Ask, Cancel, Choose, Command, Fill, No, Start, Yes
from gofer.dialogue.entities import with_role
from gofer.dialogue.handler import Handlers
from gofer.dialogue.state import TurnState
from gofer.memory.terms import content_words
from gofer.nlu import intents
from gofer.nlu.grammars.syntax import has_a_condition
from gofer.nlu.llm.loop import Transcript
from gofer.nlu.parse import Parse
from gofer.nlu.spans import unmarked
from gofer.store.secrets import FIELD as SECRET

WHOLLY = 0.9
MOST_WORDS, MOST_UNMARKED = 30, 4
"""Of a simple message, and of the content words of one clause that are in no span."""
PLAIN_TOPICS = ("help", "greeting", "thanks", "no_more", "too_late", "nothing_to_repeat")


def for_the_llm(parsed: Parse, work: TurnState, handlers: Handlers, *, always: bool) -> Transcript | None:
    """The start of a loop, unless the embedded model answers alone."""
    commands, dialogue = work.commands, work.dialogue
    is_asked = bool(dialogue.top or dialogue.offer or dialogue.parked or work.overtaken)
    starts = [one.candidates[0] for one in commands if isinstance(one, Start)]
    if any(isinstance(one, Yes) and one.consent for one in commands) or any(SECRET in one.values for one in starts):
        return None
    is_answer = is_asked and all(isinstance(one, Yes | No | Cancel) for one in commands)
    is_simple = not always and all(_is_simple(one, work, handlers) for one in commands)
    if (is_answer or is_simple) and _is_plain(parsed, handlers):
        return None
    guessed = [guess.intent for clause in parsed.clauses for guess in clause.guesses[:3]]
    likely = [*(one.job for one in starts), *guessed, *(frame.draft.job for frame in dialogue.active[:2])]
    changes = any(not handlers[one.job].reads_only for one in starts)
    changes |= any(isinstance(one, Fill | Yes) for one in commands)
    return Transcript(waiting=work.on_top, likely=likely, expects_change=changes)


def _is_plain(parsed: Parse, handlers: Handlers) -> bool:
    """Whether it is short, and the network is sure of each clause and of each word's part in it."""
    quoted = sum(len(span.text.split()) for clause in parsed.clauses for span in clause.spans if span.quoted)
    is_short = sum(len(clause.text.split()) for clause in parsed.clauses) - quoted <= MOST_WORDS
    return is_short and all(
        intents.ranked(clause, handlers)[0].confidence >= WHOLLY
        and not (clause.left_over or has_a_condition(rest := unmarked(clause)))
        and all(span.role != "proviso" for span in clause.spans)
        and len(content_words(rest)) <= MOST_UNMARKED
        for clause in parsed.clauses
    )


def _is_simple(command: Command, work: TurnState, handlers: Handlers) -> bool:
    dialogue = work.dialogue
    is_undo = isinstance(command, Start) and handlers[command.candidates[0].job].verb == "undo"
    if is_undo or isinstance(command, Choose):
        return True
    if dialogue.model_asked or work.afterwords:
        return False
    if not isinstance(command, Start | Fill):
        return isinstance(command, Ask) and command.topic in PLAIN_TOPICS
    heard = command.mentions if isinstance(command, Fill) else command.candidates[0].heard
    if any(one.problem for one in heard) or not all(one.quoted for one in with_role(heard, "body")):
        return False
    if isinstance(command, Fill):
        return bool(dialogue.top)
    draft = command.candidates[0]
    says_too_little = handlers[draft.job].retitles and not (draft.values or draft.problems or draft.rewording)
    lacks_a_text = handlers[draft.job].draftable and not with_role(heard, "body")
    if (says_too_little and len(draft.lookups) == 1) or lacks_a_text:
        return False
    # What the LLM's own words showed is not in focus.
    just_spoke, has_spoken = dialogue.model_turn == dialogue.turn_number - 1, dialogue.model_turn is not None
    references = [lookup.reference for lookup in draft.lookups]
    if just_spoke and (command.changes or not all(one.by_name for one in references)):
        return False
    if has_spoken and not dialogue.focus.listed and any(one.numbers or one.positions for one in references):
        return False
    return not (command.conditional or command.unread or draft.doubts_title)
