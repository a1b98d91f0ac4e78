"""Finds the task that a loosely worded report is about, among those that were just reminded of or are due again."""

from datetime import date, timedelta

from gofer.actions.tool import Context
from gofer.matching import plain_words, stem
from gofer.memory.similarity import WordSimilarity
from gofer.memory.terms import content_words
from gofer.nlu.grammars import deeds
from gofer.schemas import Task
from gofer.store.tasks import Selection, stems_of
from tools.tasks.lists import tags_meant
from tools.tasks.replies import KIND

JUST_NOW = timedelta(hours=3)
MOST_WEIGHED = 20
MOST_WORDS = 12


def reminded(context: Context) -> list[Task]:
    """The open tasks of the latest reminders, if those came a short while ago."""
    notices = [
        notice
        for notice in context.records.notices.newest(context.now, limit=MOST_WEIGHED)
        if context.now - notice.created_at < JUST_NOW and (notice.subject or "").startswith(f"{KIND}:")
    ]
    came = {int(str(notice.subject).partition(":")[2]): notice.created_at for notice in reversed(notices)}
    tasks = [task for task in context.records.tasks.among(came) if _is_due(task, context.now.date())]
    return [task for task in tasks if came[task.id] == max(came[other.id] for other in tasks)]


def reported(said: str, context: Context, day: date | None = None) -> list[Task]:
    """The tasks, due by that day, that the words fit. Those of a reminder come before those that merely repeat."""
    day, stems = day or context.now.date(), stems_of(said)[:MOST_WORDS]
    which = Selection(status="pending", due_to=day, words=[stems])
    due = context.records.tasks.select(which, "due_date", MOST_WEIGHED) if stems else []
    for tasks in (reminded(context), [task for task in due if task.recurrence]):
        if fitting := [task for task in tasks if _is_due(task, day) and fits(said, task.title)]:
            return fitting
    return _obtained(said, context)


def about_its_things(said: str, context: Context) -> list[Task]:
    """Those of `_naming_its_things` in which they end a phrase: "the car" is not "the car insurance"."""
    things = stems_of(" ".join(deeds.parse(said).things))

    def ends_a_phrase(title: str) -> bool:
        words = plain_words(title)
        last = max((place for place, word in enumerate(words) if stem(word) in things), default=0)
        return not content_words(" ".join(words[last + 1 : last + 2]))

    return [task for task in _naming_its_things(said, context) if ends_a_phrase(task.title)]


def _naming_its_things(said: str, context: Context) -> list[Task]:
    """The open tasks whose titles have all that the report names, whatever its verb."""
    stems = stems_of(" ".join(deeds.parse(said).things))[:MOST_WORDS]
    return [one for one in context.records.tasks.open_with(stems, MOST_WEIGHED) if {*stems} <= {*stems_of(one.title)}]


def _obtained(said: str, context: Context) -> list[Task]:
    """The items that a report names in part, on the list that its verb names: "packed the coat" for "rain coat"."""
    verb = deeds.parse(said).verb
    listed = [one for one in _naming_its_things(said, context) if verb and tags_meant(verb, one.tags)]
    return [task for task in listed if not deeds.opens_with_a_verb(task.title)]


def fits(said: str, title: str) -> bool:
    """Whether one names all that the other does, and they tell of no different deeds.

    "Took my night pill" fits "statin pill". "Paid the phone bill" and "checked the bill" do not fit "pay the gas bill".
    """
    deed, own, lacking = deeds.parse(said), deeds.parse(title, in_any_tense=True), WordSimilarity(None).lacking
    has_a_verb = deeds.opens_with_a_verb(title)
    if deed.verb and lacking([deed.verb], own.words) and (has_a_verb or deed.verb not in deeds.DOSING):
        return False
    told, named = deeds.timeless(deed.things), deeds.timeless(own.things if has_a_verb else own.words)
    told = [next((word for word in named if len(one) > 3 and word.startswith(one)), one) for one in told]  # "amox"
    return bool(told and named) and not (lacking(told, own.words) and lacking(named, told))


def _is_due(task: Task, day: date) -> bool:
    return task.is_open and not task.kind and (task.due_date or day) <= day
