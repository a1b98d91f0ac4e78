"""The list_tasks and search_tasks tools."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import LIST, Focus
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.fields import Line, Listed
from gofer.nlu.grammars.dates import Present
from gofer.nlu.kinds import is_a_grocery
from gofer.nlu.similarity import Similarity
from gofer.schemas import Task
from gofer.store.tasks import Order, Selection, TaskCounts
from tools.tasks import keywords, lists, search, steps, timers
from tools.tasks.base import TaskTool, with_one_parent
from tools.tasks.fields import FILTERS, Number
from tools.tasks.filters import Filter, last_day
from tools.tasks.replies import details, item, line, names, say

PAGE = 25


def _keyword(entity: Entity, present: Present) -> str | None:
    reference = entity.reference
    if reference and reference.whole:
        return reference.text or None
    if reference and (numbers := reference.ids or reference.numbers):
        return str(numbers[0])
    return entity.text if reference and reference.by_name else None


class Query(Input, Filter):
    keyword: Annotated[
        Line | None,
        Field(validation_alias=AliasChoices("keyword", "query")),
        Slot("target", say("ask_keyword"), "title", read=_keyword, fits=lambda _: True, about="a word to look for"),
    ] = None
    task_ids: Annotated[Listed[Number], Field(description="only these"), Slot("picked")] = []
    sort_by: Annotated[Order, Slot("sort")] = "added"
    page: Annotated[int, Field(ge=1, lt=2**31)] = 1


class Page(BaseModel):
    tasks: list[Task]
    first: int
    """The number of this page's first line."""
    total: int
    completed: int
    closest: Task | None = None
    """The one that may be meant, if none has the keyword."""


class ListTasks(Tool[Query, Page]):
    """Show the tasks, by status, priority, list, parent or due date, and sorted. Status 'deleted' is the trash."""

    name = "list_tasks"
    purpose = say("purpose_list")
    example = say("example_list")
    input = Query
    output = Page
    category = "query"
    reads_only = searches = True
    nouns = TaskTool.nouns
    extra_roles = (WHICH_LIST,)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        """ "My next task" and "everything but shopping" are picked as they are for a change."""
        super().fill(draft, entities, present)
        days = [last_day(entity, present) for entity in with_role(entities, "when")]
        if any(day and day >= present.today for day in days) and not with_role(entities, "target", "status"):
            draft.values.setdefault("status", "pending")
        if present.today in days and any(entity.value == "overdue" for entity in with_role(entities, "status")):
            draft.put("status", "pending")  # what is due today, and what is late
            draft.clear("due_from")
        targets = [entity.reference for entity in with_role(entities, "target") if entity.reference]
        placed = [reference for reference in targets if reference.position or reference.positions]
        spared = [entity.reference for entity in with_role(entities, "except") if entity.reference]
        if placed or spared:
            draft.clear("task_ids")
            picked, narrowing = placed[0] if placed else Reference(everything=True), with_role(entities, *FILTERS)
            draft.lookups.append(Lookup(slot="task_ids", reference=picked, narrowed_by=narrowing))
            draft.lookups += [Lookup(slot="task_ids", reference=reference, removing=True) for reference in spared]
        pronouns = [reference for reference in targets if reference.pronoun or reference.plural]
        if pronouns and self.name != ListTasks.name and not (placed or spared):  # "when is that due?"
            draft.clear("task_ids")
            draft.lookups.append(Lookup(slot="task_ids", reference=pronouns[0]))
            return
        pointers, roles = with_role(entities, WHICH_LIST), {entity.role for entity in draft.heard} - {WHICH_LIST}
        pointer = pointers[0].value if pointers else None
        roles -= {"sort", "target"} if pronouns else {"sort"}
        # "What's left?" and "read that back" go on about the list in hand.
        goes_on = roles <= {"status"} and (
            draft.values.get("status") == "pending" or (pointer in ("it", "that") and not roles)
        )
        if not roles & {"tag", "parent"} and (pointer in ("list", "steps") or goes_on):
            draft.clear("parent_id")
            draft.lookups.append(Lookup(slot="parent_id", reference=Reference(), narrowed_by=pointers))
        elif with_role(entities, "tag") and not with_role(entities, "parent"):
            draft.clear("parent_id")
            if str(draft.values.get("tag")).lower() in lists.VERBS:
                draft.lookups.append(Lookup(slot="parent_id", reference=Reference()))

    def proceed(self, draft: Draft) -> Need | Act:
        """A named list or a deadline shows what is open, unless it is searched or has a status. A period is by date."""
        draft = with_one_parent(draft, "tag")
        due_by = draft.heard and draft.values.get("due_to") and not draft.values.get("due_from")
        if (draft.values.get("tag") or draft.values.get("parent_id") or due_by) and not draft.values.get("keyword"):
            draft = draft.model_copy(update={"values": {"status": "pending"} | draft.values})
        if draft.heard and draft.values.get("due_to") not in (None, draft.values.get("due_from")):
            draft = draft.model_copy(update={"values": {"sort_by": "due_date"} | draft.values})
        return super().proceed(draft)

    def finalise(self, args: Query, context: Context) -> Query:
        tasks = context.records.tasks
        if args.parent_id:
            steps.parent_for(args.parent_id, [], tasks)
        if args.keyword and not (args.tag or args.parent_id) and self._opens(args):
            parent = lists.parent_named(args.keyword, tasks)
            parent_id = parent.id if parent and tasks.progress([parent.id]) else None
            if (tag := lists.existing_list(args.keyword, tasks)) or parent_id:
                place = {"tag": tag} if tag else {"parent_id": parent_id}
                status = "pending" if args.status == "all" else args.status
                return args.model_copy(update={"keyword": None, "status": status, **place})
        return _placed(args, context)

    def _opens(self, args: Query) -> bool:
        """Whether a keyword that names a list, or a task with steps, asks for what is on it."""
        return args.status != "deleted"

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        if lookup.slot == "parent_id" and not lookup.reference.text and (verb := draft.values.get("tag")):
            tasks = context.records.tasks
            meant = None if lists.existing_list(verb, tasks) else lists.spoken_of("list", focus, tasks, context.now)
            return Found(items=[meant] if meant and meant.kind == LIST else [], together=True)
        found = search.find_tasks(lookup, draft, focus, context, "", "pending")
        is_missing = lookup.slot == "parent_id" and lookup.reference.by_name and not found.items
        if is_missing and (place := lists.by_telling_words(lookup.reference.text, context.records.tasks)):
            return Found(items=[lists.list_item(place) if isinstance(place, str) else item(place, context.now)])
        return Found(together=True) if found.ask else found  # no list was shown, so the whole one is

    def run(self, args: Query, context: Context) -> Done[Page]:
        from tools.reminders.base import rounds_ahead  # that package imports this one

        tasks, which, start = context.records.tasks, _selection(args, context), (args.page - 1) * PAGE
        rounds = {task.id: task for task in rounds_ahead(args.due_from, args.due_to, context)}
        which = replace(which, due_again=list(rounds)) if rounds else which
        shown = [rounds.get(task.id, task) for task in tasks.page(which, args.sort_by, PAGE, start)]
        if args.sort_by == "added":
            shown = [task for _, task in steps.outline(shown)]
        page = Page(tasks=shown, first=start + 1, **tasks.count(which)._asdict())
        if (
            args.keyword
            and not page.total
            and args.status in ("all", "pending")
            and not timers.kind_named(args.keyword)
        ):
            page.closest = keywords.closest(args.keyword, args.selection(context.now), context)
        return Done(page)

    def would_find(self, draft: Draft, context: Context) -> bool:
        args = _placed(self.parse(with_one_parent(draft, "tag").values), context)
        return bool(context.records.tasks.select(_selection(args, context), limit=1))

    def report(self, args: Query, output: Page, context: Context) -> str:
        """It ends with the added and snoozed reminders of the tasks shown, or of all if only days were asked for."""
        from tools.reminders.base import alarm_lines

        shown, first, last = {f"task:{t.id}" for t in output.tasks}, args.due_from or date.min, args.due_to or date.max
        is_all = args.status in ("all", "pending") and not (args.keyword or args.task_ids or args.tag or args.parent_id)
        more = alarm_lines(lambda one, on: one.subject in shown or (is_all and first <= on <= last), context)
        return "\n".join([self._tasks_told(args, output, context), *more])

    def _tasks_told(self, args: Query, output: Page, context: Context) -> str:
        def what(count: int = 2) -> str:
            matched = say("matching", keyword=args.keyword) if args.keyword else ""
            return f"{args.describe(context.now.date(), count)} {matched}".strip()

        heading = _heading(args, output, context)
        if heading and (output.tasks or not output.total):
            return "\n".join([heading, *_lines(args, output, context)])
        if output.total == len(output.tasks) == 1 and (args.keyword or args.task_ids) and args.status != "deleted":
            return _answer(output.tasks[0], context)
        if output.closest:
            return say("only_closest", what=what(), task=line(output.closest, context.now))
        if not (output.tasks or output.total):
            all_done = args == Query(status="pending") and context.records.tasks.all(limit=1)
            return say("all_done" if all_done else "no_tasks" if args == Query() else "none_like_that", what=what())
        if not output.tasks:
            return say("no_such_page", what=what())
        lines = [say("here_are", what=what()), *_lines(args, output, context)]
        pending = output.total - output.completed
        mixed = "count_mixed" if output.completed and pending else "count"
        total = say(mixed, total=output.total, what=what(output.total), completed=output.completed, pending=pending)
        return "\n".join([*lines, "", total])

    def shows(self, args: Query, output: Page, context: Context) -> Shown:
        items = [item(task, context.now) for task in output.tasks]
        offer = None
        if output.first + PAGE <= output.total:
            following = args.model_copy(update={"page": args.page + 1}).model_dump(mode="json")
            offer = Offer(question=say("offer_more"), job=self.name, values=following)
        elif not output.total and args == Query():
            offer = Offer(question=say("offer_add"), job="add_task", suggests=say("suggests_add"))
        elif not output.total and args.tag and (other := lists.in_place_of(args.tag, context.records.tasks)):
            values = {"tag": other, "status": "pending"}
            offer = Offer(question=say("offer_other_list", name=other), job=ListTasks.name, values=values)
        # After a list, "it" is still the task last handled, unless the list holds just one or is a task's steps.
        mentioned, listed = items if len(items) == 1 else None, dict(enumerate(items, output.first))
        if args.keyword and not items:
            mentioned = [item(output.closest, context.now)] if output.closest else []
        some = lists.SOME_TASKS if args.is_narrow("pending") and 0 < output.total <= PAGE else lists.ALL_TASKS
        within = lists.list_item(args.tag) if args.tag else None if args.keyword or len(args.task_ids) == 1 else some
        if parent := context.records.tasks.get(args.parent_id or 0):
            within = item(parent, context.now)
            mentioned = mentioned or [within]
        return Shown(mentioned=mentioned, listed=listed, within=within, offer=offer)


class SearchTasks(ListTasks):
    """Find tasks by a word in their title, description or tags."""

    name = "search_tasks"
    purpose = say("purpose_search")
    example = ""

    def proceed(self, draft: Draft) -> Need | Act:
        return super().proceed(draft) if any(draft.values.values()) else Need("keyword", say("ask_keyword"))

    def _opens(self, args: Query) -> bool:
        return args.status == "pending"


def _placed(args: Query, context: Context) -> Query:
    """A name that is no list's finds one by a telling word, since a wrong read does no harm."""
    tasks = context.records.tasks
    args = args.placed(tasks)
    if not args.tag or args.parent_id or args.status == "deleted" or lists.existing_list(args.tag, tasks):
        return args
    if not (place := lists.by_telling_words(args.tag, tasks)):
        return args
    return args.model_copy(update={"tag": place} if isinstance(place, str) else {"tag": None, "parent_id": place.id})


def _answer(task: Task, context: Context) -> str:
    """A question about one task gets one sentence, and the task's note."""
    parent, listed = context.records.tasks.get(task.parent_id or 0), task.tags[:1] if task.is_open else []
    facts = [*([say("step_of", parent=parent.title)] if parent else []), *details(task, context.now, without=listed)]
    facts += [_progress(counts) for counts in context.records.tasks.progress([task.id]).values()]
    key = "it_is_done" if not task.is_open else "it_is_on" if listed else "it_is_open"
    name = context.as_typed(listed[0]) if listed else ""
    told = say(key, title=task.title, name=name, facts="".join(f", {fact}" for fact in facts))
    return "\n".join([told, *(task.description or "").splitlines()])


def _heading(args: Query, output: Page, context: Context) -> str | None:
    """The first line for a whole list, or for a task's steps. None for any narrower selection."""
    tasks = context.records.tasks
    if args != Query(status="pending", tag=args.tag, parent_id=args.parent_id, sort_by=args.sort_by, page=args.page):
        return None
    if parent := tasks.get(args.parent_id or 0):
        if not (counts := tasks.progress([parent.id]).get(parent.id)):
            return say("no_steps", task=line(parent, context.now))
        return say("steps_left" if output.total else "steps_done", title=parent.title, progress=_progress(counts))
    if not args.tag:
        return None
    told = say("on_your_list" if output.total else "empty_list", name=context.as_typed(args.tag), count=output.total)
    is_empty = not output.total and lists.tags_meant(lists.SHOPPING[0], [args.tag])
    latest = tasks.select(Selection(status="pending", ordinary=True), "newest", PAGE)[::-1] if is_empty else []
    loose = [task for task in latest if _is_to_buy(task.title, context)]
    return f"{told} {say('groceries_elsewhere', items=names(loose))}" if loose else told


def _is_to_buy(title: str, context: Context) -> bool:
    return title.lower().split()[0] in lists.SHOPPING or is_a_grocery(title, Similarity(context.models.encoder()))


def _progress(counts: TaskCounts) -> str:
    return say("progress", count=counts.total, done=counts.completed)


def _lines(args: Query, output: Page, context: Context) -> list[str]:
    """A step is indented beneath its parent, or else names it. The tags that the heading implies are left out."""
    tasks, lines = context.records.tasks, []
    progress = tasks.progress([task.id for task in output.tasks])
    parents = {one.id: one for one in tasks.among({task.parent_id for task in output.tasks if task.parent_id})}
    outlined = steps.outline(output.tasks) if args.sort_by == "added" else [(0, task) for task in output.tasks]
    for number, (depth, task) in enumerate(outlined, output.first):
        parent, indent = parents.get(task.parent_id or 0), "   " * depth
        is_beneath = parent and (depth or parent.id == args.parent_id)
        more = [say("step_of", parent=parent.title)] if parent and not is_beneath else []
        more += [_progress(progress[task.id])] if task.id in progress else []
        implied = [
            *(lists.tags_meant(args.tag, task.tags) if args.tag else []),
            *(parent.tags if parent and is_beneath else []),
        ]
        lines.append(f"{indent}{number}. {line(task, context.now, implied, more)}")
        lines += [f"{indent}   {note}" for note in (task.description or "").splitlines()]
    return lines


def _selection(args: Query, context: Context) -> Selection:
    which = replace(args.selection(context.now), ids=args.task_ids or None)
    if args == Query(sort_by=args.sort_by, page=args.page):
        tidy = replace(which, tidy=True)
        return tidy if context.records.tasks.select(tidy, limit=1) else which
    if args.keyword and args.status in ("all", "pending") and timers.kind_named(args.keyword):
        if found := timers.matching_timers(args.keyword, context.records.tasks, context.present):
            return replace(which, ids=[task.id for task in found])
        which = replace(which, ordinary=True)
    return keywords.keyword_selection(args.keyword, which, context.records.tasks) if args.keyword else which
