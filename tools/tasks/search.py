"""Finds the tasks that a request refers to: by filter, by name, by number or by pronoun."""

from dataclasses import replace
from datetime import time, timedelta
from functools import partial
from itertools import takewhile

from gofer import matching
from gofer.actions.tool import Context
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.matching import Fit
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.dates.phrase import try_read
from gofer.schemas import Task
from gofer.store.tasks import Selection, title_keys
from tools.tasks import lists, timers
from tools.tasks.filters import ExpectedStatus, Filter, is_due_outside
from tools.tasks.keywords import SHORT, as_typed, closest, having, stems_in
from tools.tasks.replies import KIND, is_overdue, item, say
from tools.tasks.titles import best_of, by_context, candidates, run_together, title_fit

SET_TOGETHER = timedelta(minutes=2)
"""Of several timers, "the timer" is the one in focus, unless another was set within this time of it."""
MOST_AT_ONCE = 1000
LONG_NUMBER = 100
FAINT = 0.11
"""What is added to the similarity of a title, for a guess."""
MOST_ADDED, ADDED_TOGETHER = 12, timedelta(minutes=10)


def find_tasks(
    lookup: Lookup, draft: Draft, focus: Focus, context: Context, prompt: str, wanted: ExpectedStatus
) -> Found:
    """`wanted` is the state that the task is most likely in, given what is being asked."""
    if lookup.slot == "parent_id":
        return find_parent(lookup, draft, focus, context)
    if reports_everything(lookup.reference):
        lookup = lookup.model_copy(update={"reference": Reference(text=lookup.reference.text, everything=True)})
    if project := _the_project(lookup.reference, focus, context):
        if project.kind == KIND:
            return Found(items=[project])
        lookup = lookup.model_copy(update={"reference": Reference(text=f"{project.id} {references.LIST_NOUNS[0]}")})
    place = _place(lookup, draft, focus, context)
    if place and not place.items:
        return place if place.excuse else Found(excuse=prompt, ask=True)
    if place and len(place.items) > 1:
        return Found(excuse=say("several_parents", titles=series([f"'{one.label}'" for one in place.items[:5]], "or")))
    told = [entity for entity in lookup.narrowed_by if entity.role not in (WHICH_LIST, "parent")]
    told += (
        [Entity(role="parent_id" if one.kind == KIND else "tag", text=str(one.id)) for one in place.items]
        if place
        else []
    )
    lookup = lookup.model_copy(update={"narrowed_by": told})
    reference = lookup.reference
    problem = next((entity.problem for entity in lookup.narrowed_by if entity.problem), None)
    if problem and not reference.by_name:
        return Found(excuse=f"{problem} {prompt}", ask=True)
    narrowing = Filter.told(lookup.narrowed_by, context.present)
    if wanted == "deleted":
        narrowing.status = "deleted"
    narrowing = narrowing.placed(context.records.tasks)
    if wanted == "pending" and reference.by_name and (found := _by_kind(lookup, draft, focus, context)):
        return found
    if reference.whole and (title := _as_a_title(reference, context, wanted)):  # "last will", "all hands notes"
        reference = Reference(text=title)
        lookup = lookup.model_copy(update={"reference": reference})
    if reference.whole or (reference.positions and lookup.narrowed_by and narrowing.is_narrow(wanted)):
        return _by_place(reference, narrowing, context, wanted)
    if reference.by_name or _is_a_title(reference, focus, context, wanted):
        found = _by_name(lookup, draft, narrowing, context, wanted)
        found = found if found.items or wanted != "pending" else _by_its_day(reference, focus, context) or found
        return found if context.tools[draft.job].verb in ("update", "delete") else _just_announced(found, focus)
    if reference.everything and not told and _are_those_shown(lookup, focus, context):
        reference = Reference(plural=True)
    elif reference.everything or not reference.text:
        if narrowing.status == "all" and context.tools[draft.job].verb == "update":
            narrowing.status = wanted
        return _by_filter(lookup, narrowing, context, prompt)

    if reference.positions and focus.newer and not focus.listed:
        focus = focus.model_copy(update={"listed": _just_added(focus, context)})
    if reference.plural and focus.newer and focus.newer.kind == KIND:
        focus = focus.model_copy(update={"group": _latest_group(reference, focus, context)})
    pointed = focus.follow(reference, KIND)
    ids = [int(number) for number in pointed.ids]
    there = {
        task.id: task for task in context.records.tasks.among(ids) if bool(task.deleted_at) == (wanted == "deleted")
    }
    if not ids or (not there and (reference.pronoun or reference.plural)):
        return Found(excuse=prompt, ask=True)
    is_on_another_day = bool(there) and all(is_due_outside(task, narrowing) for task in there.values())
    if reference.pronoun and is_on_another_day and context.tools[draft.job].verb == "delete":  # "that Monday one"
        return _by_filter(lookup, narrowing, context, prompt)
    if len(there) < len(set(ids)) and not (there and (pointed.ambiguous or reference.plural)):
        missing = next(place for place, number in enumerate(ids) if number not in there)
        said = (reference.numbers or reference.ids or [0] * len(ids))[missing]
        return _missing(say("no_such_number", number=said) if said else say("gone"))
    meant = [there[number] for number in ids if number in there]
    to_do = [task for task in meant if task.is_open and reference.pronoun and wanted == "pending"]  # no rung timer
    return _found(to_do or meant, context, together=not pointed.ambiguous)


def _the_project(reference: Reference, focus: Focus, context: Context) -> Item | None:
    """A project that is not named is the one last spoken of, or else the only one."""
    if not lists.is_unnamed(reference):
        return None
    meant = lists.spoken_of("list", focus, context.records.tasks, context.now)
    if meant and (meant.kind == KIND or lists.is_in_hand(focus, context.now)):
        return meant
    parents = context.records.tasks.parents(2)
    return item(parents[0], context.now) if len(parents) == 1 else None


def _are_those_shown(lookup: Lookup, focus: Focus, context: Context) -> bool:
    """Right after a look at some of the tasks, "everything" is those, and "all my tasks" is not."""
    is_fresh = focus.within == lists.SOME_TASKS and lists.is_recent(focus, context.now)
    return is_fresh and "tasks" not in (_pointer(lookup), references.list_pointer(lookup.reference.text))


def _just_added(focus: Focus, context: Context) -> dict[int, Item]:
    """What has just gone onto the list in hand, by place."""
    if not (home := lists.spoken_of(None, focus, context.records.tasks, context.now)):
        return {}
    place = Filter.model_validate({"status": "pending", "parent_id" if home.kind == KIND else "tag": home.id})
    newest = context.records.tasks.select(place.selection(context.now), "newest", SHORT)
    added = [task for task in newest if context.now - task.created_at < lists.STILL_THE_SUBJECT]
    return {at: item(task, context.now) for at, task in enumerate(reversed(added), 1)}


def _latest_group(reference: Reference, focus: Focus, context: Context) -> list[Item]:
    """What "those" are when a task has been handled since the last group: those just added, if there are several."""
    newest = context.records.tasks.select(Selection(status="pending", ordinary=True), "newest", MOST_ADDED)
    added = list(takewhile(lambda task: context.now - task.created_at < ADDED_TOGETHER, newest))
    grouped, count = {one.id for one in focus.group if one.kind == KIND}, references.count_in(reference.text)
    if added and focus.newer and added[0].id == focus.newer.id and count != 1:
        since = list(takewhile(lambda task: task.id not in grouped, added))
        meant = added[:count] if count else since if len(since) > 1 or focus.listed else added
        if len(meant) > 1 and len(meant) == (count or len(meant)):
            return [item(task, context.now) for task in reversed(meant)]
    return focus.group if len(focus.group) > 1 else []


def _just_announced(found: Found, focus: Focus) -> Found:
    """Of several tasks that fit "took the tablet", the one whose reminder is being answered."""
    announced = [one.id for one in focus.noticed if one.kind == KIND and one in focus.mentioned]
    meant = [one for one in found.items if one.id in announced]
    return found.model_copy(update={"items": meant}) if meant and not found.together else found


def _by_its_day(reference: Reference, focus: Focus, context: Context) -> Found | None:
    """ "Today's" or "this mornings", of the task in hand, is its occurrence on that day."""
    when = try_read(references.without_nouns(reference.text).removesuffix("s"), context.present, looking_back=True)
    if not (when and when.date):
        return None
    due = context.records.tasks.due(when.date, when.date, SHORT)
    start, end = when.part_starts or time.min, when.part_ends or time.max
    due = [task for task in due if task.due_time is None or start <= task.due_time <= end]
    meant = [task for task in due if task.title in [one.label for one in [*focus.mentioned, *focus.noticed]]]
    return _found(meant, context, together=False) if meant else None


def _by_kind(lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found | None:
    """ "The timer" or "my 7am alarm". None if the words may be about an ordinary task, as "smoke alarm" may."""
    said = lookup.reference.text
    if not (kind := timers.kind_named(said)):
        return None
    meant, together = timers.find_timers(lookup.reference, lookup.narrowed_by, context)
    if meant:
        in_focus = [task for task in meant if [task.id] == [one.id for one in focus.mentioned] and not together]
        alike = [one for task in in_focus for one in meant if abs(one.created_at - task.created_at) < SET_TOGETHER]
        return _found(alike or meant, context, together=together)
    ordinary = Selection(status="pending", ordinary=True)
    if len(matching.words(said)) > 1 and any(as_typed(said, ordinary, context.records.tasks)):
        return None
    if context.records.tasks.select(having(ordinary, [title_keys(said)]), limit=1):
        return None
    running = context.records.tasks.ringing(kind)
    excuse = say("none_set_like" if running else "none_set", kind=kind, said=lookup.reference.whole or said)
    is_the_only = len(running) == 1 and (running[0].recurrence or not with_role(lookup.narrowed_by, "when", "was"))
    return offering(running[0], excuse, lookup, draft, context) if is_the_only else Found(excuse=excuse)


def find_parent(lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
    """The task that has or gets the steps, or else the list that the words name or point at. A list's id is its tag."""
    tasks, reference = context.records.tasks, lookup.reference
    if not reference.text or reference.pronoun:
        pointer = "steps" if reference.pronoun else _pointer(lookup)
        any_task = reference.pronoun or not context.tools[draft.job].reads_only
        if meant := lists.spoken_of(pointer, focus, tasks, context.now, any_task=any_task):
            return Found(items=[meant])
        return Found(excuse=say("ask_parent"), ask=True) if pointer == "steps" else Found(together=True)
    if reference.by_name and (parent := lists.parent_named(reference.text, tasks)):
        return _found([parent], context, together=False)
    if reference.by_name and (tag := lists.existing_list(reference.text, tasks)):
        return Found(items=[lists.list_item(tag)])
    found = find_tasks(Lookup(slot="", reference=reference), draft, focus, context, say("ask_parent"), "pending")
    points = not found.items and references.list_pointer(f"in {reference.text}") == "list"  # "there", "the project"
    if points and len(reference.text.split()) < 3 and (meant := lists.spoken_of("list", focus, tasks, context.now)):
        return Found(items=[meant])
    if found.offer and (near := found.offer.values.pop("", None)):
        found.offer.values["parent_id"] = near[0]
    return found.model_copy(update={"together": False})


def _pointer(lookup: Lookup) -> str | None:
    return next((entity.value for entity in with_role(lookup.narrowed_by, WHICH_LIST)), None)


def _place(lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found | None:
    """The parent or the list that the tasks are to be picked from, if that is not given as a tag."""
    if named := [entity.reference for entity in with_role(lookup.narrowed_by, "parent") if entity.reference]:
        found = find_parent(Lookup(slot="parent_id", reference=named[-1]), draft, focus, context)
        return found.model_copy(update={"offer": None, "ask": False})
    reference, pointer = lookup.reference, _pointer(lookup)
    is_all = reference.everything or not (reference.text or reference.whole)
    is_free = not lookup.removing and not with_role(lookup.narrowed_by, "tag")
    if pointer in ("list", "steps"):
        is_free &= is_all or reference.by_name
    else:  # "everything" is the list in hand, and "everything for Friday" or "all my tasks" is not
        is_free &= is_all and not with_role(lookup.narrowed_by, "when", "was", "priority")
        is_free &= not any(one.value == "overdue" for one in lookup.narrowed_by)
        spared = [one.reference.text for one in draft.lookups if one.removing and one.reference.by_name]
        is_free = is_free and not context.tools[draft.job].reads_only
        is_free = is_free and not any(lists.existing_list(name, context.records.tasks) for name in spared)
        pointer = pointer or references.list_pointer(reference.text)
    if is_free and (meant := lists.spoken_of(pointer, focus, context.records.tasks, context.now)):
        return Found(items=[meant])
    if is_free and reports_everything(Reference(text=reference.text)):  # the list that the exception is on
        for other in [one for one in draft.lookups if one.removing]:
            ids = [int(one.id) for one in find_tasks(other, draft, focus, context, "", "pending").items]
            if home := lists.home_of(context.records.tasks.among(ids)):
                return Found(items=[home])
    return Found() if is_free and is_all and pointer == "steps" else None


def reports_everything(reference: Reference) -> bool:
    """ "Got everything", "packed the rest"."""
    verb, _, rest = reference.text.partition(" ")
    is_report = syntax.is_past(verb.lower()) and references.is_everything(rest)
    return reference.by_name and (is_report or references.is_everything(reference.text))


def _is_a_title(reference: Reference, focus: Focus, context: Context, wanted: ExpectedStatus) -> bool:
    """A number that points at no task may be the whole title of one, or if it is long, a word of it: "invoice 1984"."""
    if not reference.numbers:
        return False
    tasks, place = context.records.tasks, Selection(trashed=wanted == "deleted")
    if any(
        bool(task.deleted_at) == place.trashed for task in tasks.among([*map(int, focus.follow(reference, KIND).ids)])
    ):
        return False
    titled, *holders = as_typed(reference.text, place, tasks)
    is_long = len(reference.numbers) == 1 and reference.numbers[0] >= LONG_NUMBER
    return any(task.title == reference.text for task in titled) or (is_long and any(holders))


def _as_a_title(reference: Reference, context: Context, wanted: ExpectedStatus) -> str | None:
    """The words, if their ordinal or quantifier is part of a title: "the first draft" is that before it is a place."""
    bare = references.list_name(references.without_nouns(reference.whole)) if reference.text else reference.whole
    for words in dict.fromkeys([reference.whole, bare]):
        found = as_typed(words, Selection(trashed=wanted == "deleted"), context.records.tasks)
        if any(words.casefold() in task.title.casefold() for tasks in found for task in tasks):
            return words
    return bare if reference.position and wanted == "pending" and by_context(bare, context) else None


def _by_place(reference: Reference, narrowing: Filter, context: Context, wanted: ExpectedStatus) -> Found:
    """ "All the call tasks", "my next task" or "the second one on the work list"."""
    tasks, which = context.records.tasks, narrowing.selection(context.now)
    if narrowing.status == "all":
        which = replace(which, status=wanted)
    if reference.upcoming:
        which = replace(which, due_from=which.due_from or context.now.date())
    if reference.by_name:
        stems = stems_in(reference.text)
        as_a_list = lists.keys_of(reference.text) if len(stems) == 1 else []  # "all the groceries"
        which = having(which, [[stem, *as_a_list] for stem in stems])
    by_date = reference.position or (narrowing.due_to and not narrowing.tag)
    found = tasks.select(which, "due_date" if by_date else "added", MOST_AT_ONCE + 1)
    if len(found) > MOST_AT_ONCE:
        return Found(excuse=say("too_many_at_once", limit=MOST_AT_ONCE))
    if reference.position == "next":
        found = [task for task in found if task.due_date and not is_overdue(task, context.now)][:1] or found[:1]
    elif places := [reference.position] if reference.position else reference.positions:
        inside = all(abs(place) <= len(found) for place in places)
        found = [found[place - (place > 0)] for place in places] if inside else []
    if not found:
        return _missing(say("no_match", said=reference.whole or reference.text))
    return _found(found, context, together=bool(reference.every or reference.positions))


def _by_filter(lookup: Lookup, narrowing: Filter, context: Context, prompt: str) -> Found:
    times = {entity.when.time for entity in lookup.narrowed_by if entity.when and entity.when.time}
    tasks = context.records.tasks.select(narrowing.selection(context.now), limit=MOST_AT_ONCE + 1)
    if len(tasks) > MOST_AT_ONCE:
        return Found(excuse=say("too_many_at_once", limit=MOST_AT_ONCE))
    timely = [task for task in tasks if task.due_time in times]
    # "Everything at 5pm" or "all my daily ones" says more than a filter can, and must not come to mean everything.
    if any(entity.when and not entity.when.date for entity in lookup.narrowed_by):
        if not timely:
            return Found(excuse=prompt, ask=True)
        return _found(timely, context, together=lookup.reference.everything)
    if not tasks:
        return _missing(say("none_like_that", what=narrowing.describe(context.now.date())))
    # "Delete the completed tasks" is all of them; "delete my reminder for Friday" is one of Friday's.
    by_kind = any(entity.role not in ("when", "was") for entity in lookup.narrowed_by)
    return _found(timely or tasks, context, together=lookup.reference.everything or by_kind)


def _by_name(lookup: Lookup, draft: Draft, narrowing: Filter, context: Context, wanted: ExpectedStatus) -> Found:
    said, fits = lookup.reference.text, dict[int, tuple[Fit, Task]]()
    for found in candidates(said, narrowing, wanted, context):
        fits |= {task.id: (title_fit(said, task.title, context), task) for task in found}
        if not (fitting := [(fit, task) for fit, task in fits.values() if fit >= Fit.MISTYPED]):
            continue
        meant = best_of(said, fitting, narrowing, wanted, context) if len(fitting) > 1 else [fitting[0][1]]
        if len(meant) > SHORT:
            return Found(excuse=say("too_many_match", said=said, limit=SHORT))
        changes_it = context.tools[draft.job].verb in ("update", "delete")  # a report's day may be when it was done
        if changes_it and all(is_due_outside(task, narrowing) for task in meant):
            fits = {task.id: (Fit.NEAR, task) for task in meant}
            break
        return _found(meant, context, together=lookup.removing)
    # "Everything but shopping". A name alone stands for a whole list only where that will be shown for approval.
    on_it = Selection(status="pending" if draft.job == "complete_task" else None, words=[lists.keys_of(said)])
    listed = context.records.tasks.select(on_it, limit=MOST_AT_ONCE) if lookup.slot and wanted == "pending" else []
    if len(listed) > 1 or (listed and (lookup.removing or references.list_name(said) != said.lower())):
        return _found(listed, context, together=True)
    if wanted == "pending" and (meant := by_context(said, context)):
        return _found(meant, context, together=lookup.removing)
    if wanted == "pending" and lookup.slot and (meant := run_together(said, [task for _, task in fits.values()])):
        return _found(meant, context, together=True)
    excuse = say("no_match_in_trash" if wanted == "deleted" else "no_match", said=said)
    near = [task for fit, task in fits.values() if fit == Fit.NEAR and wanted in (task.status, "deleted")]
    if len(near) != 1 and wanted == "pending" and lookup.slot and not context.tools[draft.job].keeps_whole:
        among = Selection(ids=[task.id for task in near] or None)
        near = [*filter(None, [closest(said, among, context, partial(_favour, narrowing))])]
    return offering(near[0], excuse, lookup, draft, context) if len(near) == 1 else _missing(excuse)


def _favour(narrowing: Filter, task: Task) -> float:
    """A guess is only offered, so a faint likeness will do, and a fainter one on the day that was named."""
    return FAINT * (2 if narrowing.due_to and task.due_date and not is_due_outside(task, narrowing) else 1)


def offering(task: Task, excuse: str, lookup: Lookup, draft: Draft, context: Context) -> Found:
    if lookup.removing:
        return _missing(excuse)
    values = {**draft.values, lookup.slot: [task.id]}
    deed = context.tools[draft.job].purpose
    if draft.job in ("complete_task", "delete_task", "update_task"):
        deed = say("deed_delete_series" if draft.job == "delete_task" and task.recurrence else f"deed_{draft.job}")
    offer = Offer(question=say("offer_near", title=task.title, deed=deed), job=draft.job, values=values)
    return Found(excuse=excuse, offer=offer, guess=item(task, context.now))


def _found(tasks: list[Task], context: Context, *, together: bool) -> Found:
    """In a choice, a step names its parent."""
    ids = {task.parent_id for task in tasks if task.parent_id and len(tasks) > 1 and not together}
    parents = {one.id: one for one in context.records.tasks.among(ids)} if ids else {}
    return Found(items=[item(task, context.now, parents.get(task.parent_id or 0)) for task in tasks], together=together)


def _missing(excuse: str) -> Found:
    return Found(excuse=excuse, offer=Offer(question=say("offer_list"), job="list_tasks"))
