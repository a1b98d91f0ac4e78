"""Read-only task queries for the Tasks page: a filtered page, the lists and projects, and a quick-add preview."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, ValidationError

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import with_role
from gofer.errors import GoferError
from gofer.fields import cause, fault_path
from gofer.nlu import task_line
from gofer.nlu.embedded.model import Embedded
from gofer.schemas import Priority, Task
from gofer.store.tasks import PageOrder, Selection, Tasks, due_within, tag_key
from tools.tasks import lists
from tools.tasks.add import AddTask, new_task

say = Catalogue(__file__)

MOST_PROJECTS = 200

Id = Annotated[int, Field(ge=0, lt=2**31)]
Words = Annotated[str, Field(max_length=200, pattern=r"^[^\x00]*$")]


class TaskQuery(BaseModel, extra="forbid", use_attribute_docstrings=True):
    status: Literal["pending", "completed", "deleted"] | None = None
    """Left out, all that are outside the trash."""
    query: Words = ""
    """Each of these words, or its beginning, is in the title, the note or a tag."""
    tag: Words = ""
    priority: Priority | None = None
    parent_id: Id | None = None
    ids: Annotated[list[Id], Field(max_length=200)] = []
    due_from: date | None = None
    due_to: date | None = None
    undated: bool = False
    """Those with no due date: alone, or beside those from `due_from` to `due_to`."""
    folded: bool = False
    """Leaves out each step whose parent is among the results."""
    order: PageOrder = "added"


class ListedTask(Task):
    steps: int = 0
    steps_done: int = 0
    parent_title: str | None = None


class FoundTasks(BaseModel):
    items: list[ListedTask]
    total: int


class TaskList(BaseModel):
    name: str
    open: int
    shopping: bool


class TaskLists(BaseModel):
    lists: list[TaskList]
    projects: list[ListedTask]
    """The pending tasks that have steps, and are no steps themselves."""


class TaskReading(BaseModel):
    tasks: list[Task] = []
    """As they would be added. Their ids are 0."""
    problem: str | None = None
    """Why there are none, such as a date that does not exist."""


def checked_query(query: TaskQuery | Mapping[str, Any]) -> TaskQuery:
    try:
        return TaskQuery.model_validate(query)
    except ValidationError as error:
        faults = "; ".join(f"{fault_path(fault)}: {cause(fault)}" for fault in error.errors())
        raise GoferError(say("bad_task_query", faults=faults)) from None


def find(query: TaskQuery, after: int, offset: int, limit: int, tasks: Tasks) -> FoundTasks:
    which = Selection(
        trashed=query.status == "deleted",
        status=None if query.status == "deleted" else query.status,
        priority=query.priority,
        ids=query.ids or None,
        parents=None if query.parent_id is None else [query.parent_id],
        words=[[tag_key(query.tag)]] if query.tag else (),
        also=[*tasks.words.typed(query.query), *due_within(query.due_from, query.due_to, undated=query.undated)],
    )
    which = tasks.folded(which) if query.folded else which
    found = tasks.page(which, query.order, limit, offset, after)
    return FoundTasks(items=_listed(found, tasks), total=tasks.count(which).total)


def overview(tasks: Tasks) -> TaskLists:
    shopping, counts = lists.keys_of(lists.SHOPPING[0]), sorted(tasks.open_by_tag().items())
    named = [TaskList(name=name, open=count, shopping=tag_key(name) in shopping) for name, count in counts]
    return TaskLists(lists=named, projects=_listed(tasks.parents(MOST_PROJECTS), tasks))


def read(line: str, model: Embedded | None, context: Context) -> TaskReading:
    tool, found = AddTask(), []
    for entities in task_line.read(line, tool.name, model, context.present):
        if problem := next((one.problem for one in with_role(entities, "when") if one.problem), None):
            return TaskReading(problem=problem)
        tool.fill(draft := Draft(job=tool.name), entities, context.present)
        try:
            args = tool.parse(draft.values)
            args.tags = list(dict.fromkeys(lists.tag_for(name, context.records.tasks) for name in args.lists))
            found.append(new_task(args, 0, context))
        except GoferError as error:
            return TaskReading(problem=str(error))
    return TaskReading(tasks=found)


def _listed(found: Sequence[Task], tasks: Tasks) -> list[ListedTask]:
    progress = tasks.progress([task.id for task in found])
    parents = {parent.id: parent.title for parent in tasks.among({task.parent_id or 0 for task in found})}
    listed = [ListedTask(**dict(task), parent_title=parents.get(task.parent_id or 0)) for task in found]
    for task in listed:
        task.steps, task.steps_done = progress.get(task.id, (0, 0))
    return listed
