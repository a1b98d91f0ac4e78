"""Reads "that was helpful" or "that's not what I wanted" as a rating of the last action."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from gofer.actions.tool import Context
from gofer.dialogue.commands import Ask, Command, No, Start, Yes
from gofer.dialogue.draft import Rated
from gofer.dialogue.state import TurnState
from gofer.learning.evidence import say
from gofer.matching import plain_words
from gofer.nlu.grammars.syntax import is_negated, is_question
from gofer.nlu.similarity import Similarity
from gofer.schemas import Rating

ALIKE = 0.7
LONGEST = 8
"""Words."""
FAR_FETCHED = 0.4
THUMBS: dict[str, Rating] = {"👍": "good", "👎": "bad"}


def as_rating(text: str, commands: Sequence[Command], work: TurnState, context: Context) -> list[Command]:
    """Records a rating and returns its reply, if the message follows an action and is neither request nor answer."""
    dialogue, last = work.dialogue, work.dialogue.just_ended
    if dialogue.top or dialogue.offer or not last or len(commands) > 1 or is_question(text):
        return []
    if not (possible := _possible(commands[0])) or not (entry := context.records.ledger.get(last.step)):
        return []
    rating = THUMBS.get(text[0]) if not plain_words(text) else _nearest(text, possible, context)
    if not rating:
        return []
    work.observations.append(Rated(turn=entry.turn, rating=rating))
    last.turn_number = dialogue.turn_number  # so that "I meant ..." can still correct it
    return [Ask(topic="answered", text=text, answer=say(f"rated_{rating}"))]


def _possible(command: Command) -> tuple[Rating, ...]:
    """The ratings that the model's own reading allows. The encoder alone confuses opposites."""
    match command:
        case Yes():
            return ("good",)
        case No(wrong_one=False):
            return ("bad",)
        case Ask(topic="thanks", text=text):
            return ("bad",) if is_negated(text) else ("good",)
        case Ask(topic="unclear" | "unsupported" | "unsure"):
            return ("good", "bad")
        case Start(grounds=grounds) if grounds.confidence < FAR_FETCHED:
            return ("good", "bad")
    return ()


def _nearest(text: str, possible: Sequence[Rating], context: Context) -> Rating | None:
    if len(text.split()) > LONGEST:
        return None
    rivals = [(kind, example) for kind, example in _examples() if is_negated(example) == is_negated(text)]
    likeness, place = Similarity(context.models.encoder()).best(text, [example for _, example in rivals])
    return next((rating for rating in possible if likeness >= ALIKE and rating == rivals[place][0]), None)


@cache
def _examples() -> list[tuple[str, str]]:
    lists = tomllib.loads(Path(__file__).with_name("ratings.toml").read_text(encoding="utf-8"))
    return [(kind, example) for kind, examples in lists.items() for example in examples]
