"""Whether a message approves the approval request on show: the embedded model and the grammar of agreement must both
say so.
"""

from collections.abc import Callable

from gofer.approval_request import ApprovalRequest
from gofer.dialogue.commands import SURE, Ask, Command, Fill, No, Start, Yes
from gofer.dialogue.handler import SEND_AT, Handlers, Need
from gofer.dialogue.state import Dialogue
from gofer.fields import is_address
from gofer.matching import plain_words
from gofer.memory.terms import content_words
from gofer.nlu.grammars.consent import Card, adds_to_a_yes, agrees, is_addition
from gofer.nlu.grammars.dates.vocabulary import WEEKDAYS
from gofer.nlu.grammars.syntax import first_phrase, is_negated, is_restrictive, opens_with_a_no, sentences
from gofer.nlu.parse import Parse

CONSENT = 0.9
DAYS = frozenset({"today", "tomorrow", *WEEKDAYS})

Judge = Callable[[str], float]
"""The embedded model's confidence that a text is consent. No other model is asked."""


def with_consent(
    commands: list[Command], text: str, parsed: Parse, judge: Judge, shown: ApprovalRequest, handlers: Handlers
) -> list[Command]:
    if _changes_the_time(commands):  # "send it now" agrees to nothing on a card that says tomorrow
        return commands
    card = _card(shown)
    if agrees(text, card) and judge(text) >= CONSENT:
        return [Yes(consent=True)]
    opening, requests = parsed.clauses[0].text, commands[1:]
    if requests and text.startswith(opening) and all(_is_separate(one, shown.tool, handlers) for one in requests):
        outward = any(handlers[one.candidates[0].job].final for one in requests if isinstance(one, Start))
        stands = agrees(opening, card) and is_addition(opening, text[len(opening) :], reaches_others=outward)
        if stands and judge(opening) >= CONSENT:
            return [Yes(consent=True), *requests]
    # "Go on, send it" read as a request for another mail, with nothing in it, is a yes that needs asking again.
    return [Yes() if _repeats_request(command, shown.tool) else command for command in commands]


def with_its_opening(commands: list[Command], text: str, dialogue: Dialogue, handlers: Handlers) -> list[Command]:
    """Puts first the yes or no that opens a message, if only the request after it was read. It approves nothing."""
    top, first = dialogue.top, commands[0]
    if top and top.question and top.question.kind == "meaning" and isinstance(first, Ask) and first.topic == "unclear":
        is_a_yes = agrees(sentences(text)[0]) and not (is_negated(text) or is_restrictive(text))  # and then a remark
        return [Yes(), *commands[1:]] if is_a_yes and not top.draft.lookups else commands
    if not (top or dialogue.offer) or not isinstance(first, Start) or (top and top.draft.progress):
        return commands
    asked, draft = top.question if top else None, first.candidates[0]
    if adds_to_a_yes(text) and (not top or (asked and (asked.kind == "confirm" or len(asked.options) == 1))):
        return [Yes(), *commands]
    is_a_no = opens_with_a_no(opening := first_phrase(text)) and not content_words(opening.partition(" ")[2])
    is_whole = "title" in draft.values or any(lookup.reference.by_name for lookup in draft.lookups)
    is_a_change = is_whole and first.grounds.confidence >= SURE and not handlers[draft.job].reads_only
    is_rewritten = handlers[draft.job].draftable and "body" in draft.values
    may_go = top and (is_rewritten or not handlers[top.draft.job].draftable)  # or it would have to be written again
    return [No(), *commands] if is_a_no and is_a_change and may_go else commands


def _card(shown: ApprovalRequest) -> Card:
    lines, ids = shown.summary.lower().splitlines(), shown.args.get("event_ids") or []
    listed = [line for line in lines if line.startswith("•")]
    is_an_occurrence = len(ids) == 1 and "@" in str(ids[0]) and shown.args.get("scope") in (None, "one")
    days = DAYS.intersection(plain_words(listed[0].rpartition("—")[2])) if is_an_occurrence and listed else frozenset()
    addresses = {word for word in (one.strip("<>(),.") for one in " ".join(lines).split()) if is_address(word)}
    return Card(shown.summary.partition(" ")[0].lower(), len(listed), len(addresses), days)


def _changes_the_time(commands: list[Command]) -> bool:
    changes = (entity for command in commands if isinstance(command, Fill) for entity in command.mentions)
    return any(SEND_AT in (entity.role, entity.value) for entity in changes)


def _is_separate(command: Command, tool: str, handlers: Handlers) -> bool:
    """Whether it is a whole request, for something else. "Remind me tomorrow" is about what is on show."""
    if not isinstance(command, Start) or command.grounds.confidence < CONSENT or command.conditional:
        return False
    draft = command.candidates[0]
    handler = handlers[draft.job]
    if draft.job == tool or handler.verb in ("update", "undo") or handler.answers_notices_of:
        return False
    if draft.lookups:
        return all(lookup.reference.by_name for lookup in draft.lookups)
    return not isinstance(handler.next_move(draft.model_copy(deep=True)), Need)


def _repeats_request(command: Command, tool: str) -> bool:
    if not isinstance(command, Start) or (draft := command.candidates[0]).job != tool:
        return False
    return not draft.values and all(lookup.reference.pronoun or lookup.reference.plural for lookup in draft.lookups)
