"""Decides which older facts a new one replaces. In doubt both are kept."""

from gofer.actions.tool import Context
from gofer.dialogue.entities import Statement
from gofer.memory import terms
from gofer.memory.similarity import WordSimilarity, fragments
from gofer.schemas import Memory

ALIKE = 0.5
"""The cosine at which two descriptions are rivals ("red", "blue"), and not two things that are both true."""
RESTATED = 0.6
"""The cosine from which a fact that says it is a change may be a change of another."""
AKIN = 0.4
"""The cosine between "rate" and "charge"."""
MOST_RIVALS = 40
MOST_WORDS = 12
"""A longer text is more than one fact, and is replaced only by its like."""
WHEREABOUTS = ("place", "loan")


def is_standing(told: Statement) -> bool:
    """Whether a report of something done also says how things now stand: "left the car in bay 4"."""
    return told.aspect in (*WHEREABOUTS, "home", "job") or (told.changed and bool(told.amounts))


def outdated_by(content: str, context: Context) -> list[Memory]:
    memories, workspace, parse = context.records.memories, context.workspace or "", context.parser.statement
    new, similarity = parse(content), WordSimilarity(context.models.loaded_encoder)
    if new.is_deed and not is_standing(new) and not new.changed:
        return []  # doing it again takes nothing from having done it before
    filed = memories.on_topic(workspace, new.topic)
    parking = ["park", "car", "van", "truck"] if new.is_vehicle else []
    holding = fragments([*(new.lead or new.words)[:MOST_WORDS], *parking])
    of_the_user = new.changed and not new.lead
    others = memories.facts(workspace, MOST_RIVALS, holding=[] if of_the_user else holding) if new.words else []
    others += memories.facts(workspace, MOST_RIVALS, holding=holding) if of_the_user and holding else []
    rivals = list({old.id: (old, parse(old.content)) for old in [*filed, *others]}.values())
    rivals = [(old, told) for old, told in rivals if told.measured in ("", new.measured)]
    if certain := [old for old, told in rivals if replaces(new, told, similarity)]:
        return sorted(certain, key=lambda old: old.id)
    if len(moved := [old for old, told in rivals if _has_moved(new, told, similarity)]) == 1:
        return moved
    if not new.changed or new.adds:
        return []
    scored = [(_as_a_change(new, told, similarity), old) for old, told in rivals]
    likely = [old for score, old in scored if score >= RESTATED]
    return likely if len(likely) == 1 else []


def replaces(new: Statement, old: Statement, similarity: WordSimilarity) -> bool:
    """Whether the forms of two facts show that the one takes the place of the other."""
    if old.is_deed and not is_standing(old) and not old.changed:
        return False
    if new.aspect in WHEREABOUTS and old.aspect in WHEREABOUTS and _same_words(new.lead, old.lead, similarity):
        return not (new.denied or new.adds) or _same_words(new.words, old.words, similarity)
    if new.aspect == old.aspect == "place" and (new.is_unnamed or old.is_unnamed) and not new.denied:
        return all(one.is_vehicle and len(one.lead) == 1 for one in (new, old))
    if new.topic == old.topic and _outdates(new, old, similarity):
        return True
    if new.adds or new.owners != old.owners or not new.words:
        return False
    if new.denied != old.denied:  # "I have given up coffee", of "I drink coffee every day"
        denial, claim = (new, old) if new.denied else (old, new)
        is_alike = not similarity.lacking(denial.words, claim.words) and not similarity.lacking(
            claim.lead, denial.words
        )
        is_whole = new.denied or len(claim.words) <= len(denial.words) + 1
        return is_alike and is_whole and set(denial.amounts) <= set(claim.amounts)
    is_a_new_amount = new.amounts and old.amounts and not new.denied and new.topic != old.topic
    numbers_a_thing = new.subject and old.subject and any(map(str.isdigit, new.subject + old.subject))
    return bool(is_a_new_amount and not numbers_a_thing) and _same_words(new.words, old.words, similarity)


def _has_moved(new: Statement, old: Statement, similarity: WordSimilarity) -> bool:
    """For a thing that is named more briefly than before: "the spare key" for "the spare house key"."""
    if not (new.aspect in WHEREABOUTS and old.aspect in WHEREABOUTS and new.head == old.head) or new.denied or new.adds:
        return False
    is_that_loan = new.aspect == old.aspect == "loan" and set(terms.stems(new.value)) & set(terms.stems(old.value))
    is_same_thing = new.owners == old.owners and not similarity.lacking(new.lead, old.lead)
    return is_same_thing and bool(is_that_loan or (new.changed and len(new.lead) > 1))


def _outdates(new: Statement, old: Statement, similarity: WordSimilarity) -> bool:
    """For two facts with one subject and one aspect."""
    if terms.content_words(new.value) == terms.content_words(old.value):
        return True  # said again, or taken back
    if new.denied or old.denied or new.adds or new.aspect in ("", "taste", "towards"):
        return False
    if new.aspect == "choice":
        return new.changed or similarity.cosine(new.value, old.value) >= ALIKE
    if new.aspect != "is" or new.is_attribute:
        return True
    if not terms.stems(new.subject) or new.is_one_of_several:  # "I am vegan", "my sister is Ann"
        return False
    if new.value_kind == old.value_kind and (new.changed or new.value_kind != "words"):
        return True
    return similarity.cosine(new.value, old.value) >= ALIKE or (new.changed and not (new.owners or new.amounts))


def _as_a_change(new: Statement, old: Statement, similarity: WordSimilarity) -> float:
    """How likely it is that "my rate has gone up to 60" is a change of "I charge 50 an hour"."""
    if (old.is_deed and not old.changed) or max(len(new.words), len(old.words)) > MOST_WORDS:
        return 0.0
    if (" and " in old.subject and " and " not in new.subject) or len(old.amounts) > max(1, len(new.amounts)):
        return 0.0  # it tells of something else as well
    if {new.aspect, old.aspect} & {*WHEREABOUTS, "towards", "taste"} or (new.denied and not old.denied):
        return 0.0
    if (bool(new.amounts), new.is_timed) != (bool(old.amounts), old.is_timed):
        return 0.0
    for one, other in ((new, old), (old, new)):
        if similarity.lacking(one.owners, other.words):
            return 0.0
    added, dropped = similarity.lacking(new.lead, old.words), similarity.lacking(old.lead, new.words)
    if added and dropped:  # "the gate code" and "the shed code"
        return 0.0
    is_comparable = _are_comparable(new.amounts, old.amounts)
    if new.lead and not old.lead and is_comparable and not set(new.lead) & set(old.words):  # "my rate", of "I charge"
        return RESTATED if all(similarity.nearest(word, old.words) >= AKIN for word in added) else 0.0
    if added and added == new.lead:
        return 0.0
    if old.lead and dropped == old.lead and not (is_comparable and old.head and not old.owners):
        return 0.0
    return similarity.cosine(" ".join(new.words), " ".join(old.words)) + (
        0.1 if is_comparable and not new.owners else 0
    )


def _are_comparable(amounts: list[str], others: list[str]) -> bool:
    """Whether one figure could have gone up or down to the other."""
    new, old = ([float(one) for one in some if one.replace(".", "", 1).isdecimal()] for some in (amounts, others))
    return any(other / 2 <= one <= other * 2 for one in new for other in old)


def _same_words(one: list[str], other: list[str], similarity: WordSimilarity) -> bool:
    return bool(one) and not similarity.lacking(one, other) and not similarity.lacking(other, one)
