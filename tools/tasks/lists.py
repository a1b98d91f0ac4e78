"""Lists and projects, which are tags. Finds the list, or the task with steps, that a name or the conversation means."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from gofer import matching
from gofer.dialogue.entities import Reference
from gofer.dialogue.focus import LIST, Focus, Item
from gofer.matching import Fit
from gofer.nlu.grammars import references
from gofer.schemas import Task
from gofer.store.tasks import Selection, Tasks, stems_of, tag_key
from tools.tasks.replies import KIND

SHOPPING = ("shopping", "groceries", "grocery shopping", "buy")
"""The names of one list. A new one takes the first."""
USUAL_NAMES = {tag_key(name): SHOPPING[0] for name in SHOPPING} | {tag_key("packing"): "packing"}
VERBS = ("buy", "pack")
"""What is left "to pack" is on the packing list, or if there is none, on the list last spoken of."""
LOOKED_AT = 50
STILL_THE_SUBJECT = timedelta(minutes=30)
ALL_TASKS = Item(kind=LIST, id="", label="")
SOME_TASKS = Item(kind=LIST, id="", label="some")
"""Stands for a listing that was narrowed, by a day for one, and was shown whole."""


def keys_of(name: str) -> list[str]:
    """The index keys of the tags that stand for this list."""
    bare = references.list_name(name)
    names = SHOPPING if USUAL_NAMES.get(tag_key(bare)) == SHOPPING[0] else (bare,)
    return sorted(
        {tag_key(f"{one} {noun}") for one in names for noun in ("", *references.LIST_NOUNS)} | {tag_key(name)}
    )


def tags_meant(name: str, tags: Sequence[str]) -> list[str]:
    """Those of the tags that the name stands for: the one spelled like it, or else any that mean the same."""
    keys, spellings = keys_of(name), (name.lower(), references.list_name(name))
    return [tag for tag in tags if tag in spellings] or [tag for tag in tags if tag_key(tag) in keys]


def existing_list(name: str, tasks: Tasks) -> str | None:
    for keys in ([tag_key(references.list_name(name))], keys_of(name)):
        holders = tasks.select(Selection(words=[keys]), "newest", LOOKED_AT)
        if found := tags_meant(name, [tag for task in holders for tag in task.tags]):
            return found[0]
    return None


def tag_for(name: str, tasks: Tasks) -> str:
    """The tag of the list with that name, or the tag that a new one gets. "Gifts" finds "gifts for Ann"."""
    bare = references.list_name(name)
    if (found := existing_list(name, tasks)) or USUAL_NAMES.get(tag_key(bare)) == SHOPPING[0]:
        return found or SHOPPING[0]
    longer = [tag for tag in _near(bare, tasks, "pending") if tag_key(bare) in map(tag_key, references.name_parts(tag))]
    return longer[0] if len(longer) == 1 else USUAL_NAMES.get(tag_key(bare), bare)


def _near(bare: str, tasks: Tasks, status: Literal["pending"] | None = None) -> set[str]:
    words = [[stem] for stem in stems_of(bare)[:LOOKED_AT]]
    holders = tasks.select(Selection(status=status, words=words), "newest", LOOKED_AT) if words else []
    return {tag for task in holders for tag in task.tags}


def parent_named(name: str, tasks: Tasks) -> Task | None:
    """The one pending task that has that title, or has steps and those words in its title."""
    name = references.list_name(name)
    if not (stems := stems_of(name)[:LOOKED_AT]):
        return None
    holders = tasks.select(Selection(status="pending", words=[[stem] for stem in stems]), "newest", LOOKED_AT)
    has_steps = tasks.progress([task.id for task in holders])
    may_be_new = tag_key(name) not in USUAL_NAMES  # a task called "shopping" is no home for the milk
    fitting = [task for task in holders if task.id in has_steps or (may_be_new and _is_called(task, name))]
    found = matching.best(name, fitting, lambda task: task.title, Fit.WORDS)
    return found[0] if len(found) == 1 else None


def _is_called(task: Task, name: str) -> bool:
    return matching.fit(name, task.title) == Fit.EXACT


def to_read(name: str, tasks: Tasks) -> str | Task:
    """The list or the parent that a name picks out. Failing both, "acme" finds the one list "acme redesign"."""
    if found := existing_list(name, tasks) or parent_named(name, tasks):
        return found
    bare = references.list_name(name)
    longer = matching.best(bare, _near(bare, tasks), str, Fit.WORDS)
    return longer[0] if len(longer) == 1 else tag_for(name, tasks)


def by_telling_words(said: str, tasks: Tasks) -> str | Task | None:
    """The one list or project that has the most of these words in its name. One of them may be in no name: "job"."""
    stems = set(stems_of(references.list_name(said))[:LOOKED_AT])
    holders = tasks.select(Selection(status="pending", words=[stems]), "newest", LOOKED_AT) if stems else []
    has_steps = tasks.progress([task.id for task in holders])
    places: dict[str, str | Task] = {tag: tag for task in holders for tag in task.tags}
    places |= {task.title: task for task in holders if task.id in has_steps}
    shared = {name: len(stems.intersection(stems_of(name))) for name in places}
    best = [name for name, count in shared.items() if count >= max(1, len(stems) - 1, *shared.values())]
    return places[best[0]] if len(best) == 1 else None


def in_place_of(name: str, tasks: Tasks) -> str | None:
    """The list to offer for a name that is no list's, such as a shop's: the shopping list, or the newest."""
    if existing_list(name, tasks) or tag_key(references.list_name(name)) in USUAL_NAMES:
        return None
    tags = [tag for task in tasks.select(Selection(status="pending"), "newest", LOOKED_AT) for tag in task.tags]
    return next(iter(tags_meant(SHOPPING[0], tags) or tags), None)


def to_write(names: Sequence[str], tasks: Tasks, but: Sequence[int] = ()) -> tuple[list[str], int | None]:
    """The tags for these names, and the id of the task that one of them names instead of a list."""
    tags, parent = [], None
    for name in names:
        task = None if parent or existing_list(name, tasks) else parent_named(name, tasks)
        if task and task.id not in but:
            parent = task.id
        else:
            tags.append(tag_for(name, tasks))
    return list(dict.fromkeys(tags)), parent


def is_unnamed(reference: Reference) -> bool:
    """Whether the words are only the noun: "the project"."""
    noun = references.list_name(references.without_demonstrative(reference.text))
    return reference.by_name and noun in references.LIST_NOUNS


def list_item(tag: str) -> Item:
    return Item(kind=LIST, id=tag, label=tag)


def home_of(tasks: Sequence[Task]) -> Item | None:
    """The parent or else the list that all these tasks share."""
    if not tasks:
        return None
    if (parent := tasks[0].parent_id) and all(task.parent_id == parent for task in tasks):
        return Item(kind=KIND, id=parent, label="")
    return next((list_item(tag) for tag in tasks[0].tags if all(tag in task.tags for task in tasks)), None)


def is_in_hand(focus: Focus, now: datetime) -> bool:
    """Whether the last request, a short while ago, was about a named list or about a task's steps."""
    return bool(focus.within and focus.within.id) and is_recent(focus, now)


def is_recent(focus: Focus, now: datetime) -> bool:
    return bool(focus.within_at and now - focus.within_at < STILL_THE_SUBJECT)


def spoken_of(pointer: str | None, focus: Focus, tasks: Tasks, now: datetime, *, any_task: bool = False) -> Item | None:
    """The list or the parent that a request means without naming it. `pointer` is from `references.list_pointer`.

    "The list" holds for the whole thread. A weaker hint holds only while that list is still the subject.
    "The steps" are those of the task last handled, if it has some or `any_task` is set.
    """
    within = focus.within
    is_fresh = is_in_hand(focus, now)
    if pointer == "steps":
        parent = within if within and within.kind == KIND else None
        handled = [one for one in focus.mentioned if one.kind == KIND]
        is_single = len(handled) == 1 and not (parent and is_fresh)
        within = (
            handled[0] if is_single and (any_task or not parent or tasks.progress([int(handled[0].id)])) else parent
        )
    elif pointer == "tasks" or not (pointer == "list" or is_fresh):
        return None
    if within and within.kind == KIND:
        task = tasks.get(int(within.id))
        return within.model_copy(update={"label": task.title}) if task and not task.deleted_at else None
    return within if within and within.id else None
