"""Rewrites stored memories in the second person, for a reply."""

from collections.abc import Sequence

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue, capitalised
from gofer.dates.formatting import spell, spell_date
from gofer.dialogue.focus import Item
from gofer.schemas import Memory, Recollection

say = Catalogue(__file__)

KIND = "memory"


def is_anothers(relation: str) -> bool:
    """Whether it says what someone is to a named person, as "Max's teacher" does and "son's teacher" does not."""
    return relation[:1].isupper() and "'s " in relation


def relation_fact(relation: str | None, name: str) -> str:
    """The fact that a contact's relation stands for."""
    return say("anothers_relation" if is_anothers(relation or "") else "relation", relation=relation, name=name)


def item(memory: Memory) -> Item:
    return Item(kind=KIND, id=memory.id, label=memory.content)


def spoken(content: str, context: Context) -> str:
    return context.parser.spoken(content) or say("quoted", content=content)


def sentence(memory: Memory, context: Context) -> str:
    if memory.type == "episodic":
        day = memory.done_on or memory.created_at.astimezone(context.now.tzinfo).date()
        content = memory.content if memory.entry else say("quoted", content=memory.content)
        return say("episode", day=spell_date(day), content=content)
    text = spoken(memory.content, context)
    return capitalised(text) + ("" if text.endswith(("!", "?")) else ".")


def answer(memory: Memory, context: Context) -> str:
    """The sentence, with the day on which it was said if it may have changed since, as a place or a loan may."""
    told = context.parser.statement(memory.content)
    if memory.type == "episodic" or told.day or not (told.aspect in ("place", "loan") or told.is_deed):
        return sentence(memory, context)
    day, today = memory.created_at.astimezone(context.now.tzinfo).date(), context.now.date()
    since = say("told_today") if day == today else say("told_on", day=spell(day, None, today))
    return f"{sentence(memory, context)} {since}"


def reply(answers: Sequence[Recollection], context: Context) -> str:
    """Words the answers as a reply, with a caveat if their relevance is below the action threshold."""
    if not answers:
        return say("nothing_known")
    lines = [answer(memory, context) for memory in answers]
    sure = max(memory.relevance for memory in answers) >= context.settings.action_threshold
    if len(lines) == 1:
        return lines[0] if sure else say("perhaps", sentence=lines[0])
    return "\n".join([say("several" if sure else "perhaps_several"), *(f"• {line}" for line in lines)])
