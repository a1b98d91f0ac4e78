"""Routes for tasks and their lists."""

from typing import Annotated, Literal

from fastapi import HTTPException, Query

from api.http.access import Gofer, User, guarded_router
from api.http.errors import say, unless_refused
from api.http.pagination import USUAL_LIMIT, Limit, NumberCursor, Page, page
from api.http.parameters import Body, Key, Number
from gofer import Task, Turn
from graph.task_queries import ListedTask, TaskLists, TaskQuery, TaskReading
from tools.tasks.add import NewTask
from tools.tasks.fields import task_fields, unset_if_absent

router = guarded_router("tasks")

Status = Literal["pending", "completed"]


@task_fields(unset_if_absent, without=["due_fold"])
class TaskChanges(Body):
    """What is left out stays, and null clears."""

    status: Status = "pending"


class PagedQuery(TaskQuery, extra="ignore"):
    limit: Limit = USUAL_LIMIT
    cursor: NumberCursor = None


class TaskPage(Page[ListedTask]):
    total: int


@router.get("/tasks")
def list_tasks(gofer: Gofer, user: User, asked: Annotated[PagedQuery, Query()]) -> TaskPage:
    """By default, those outside the trash in the order added. In any other order, a cursor counts the tasks passed."""
    by_id, cursor, limit = asked.order == "added", asked.cursor or 0, asked.limit
    found = gofer.find_tasks(
        asked, user=user, after=cursor if by_id else 0, offset=0 if by_id else cursor, limit=limit + 1
    )
    shown = page(found.items, limit, lambda task: task.id if by_id else cursor + limit)
    return TaskPage(items=shown.items, next=shown.next, total=found.total)


@router.get("/task-lists")
def list_task_lists(gofer: Gofer, user: User) -> TaskLists:
    return gofer.task_lists(user=user)


@router.get("/task-reading")
def read_task(line: Annotated[str, Query(max_length=1000)], gofer: Gofer, user: User) -> TaskReading:
    """Says what a line of a quick-add box stands for. It changes nothing."""
    return gofer.read_task(line, user=user)


@router.post("/tasks")
def add_task(task: NewTask, gofer: Gofer, user: User, key: Key = None) -> Turn:
    return unless_refused(gofer.call("add_task", task.model_dump(exclude_unset=True), user=user, key=key))


@router.get("/tasks/{task_id}")
def get_task(task_id: Number, gofer: Gofer, user: User) -> Task:
    return gofer.task(task_id, user=user)


@router.patch("/tasks/{task_id}")
def change_task(task_id: Number, changes: TaskChanges, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """`status` completes or reopens it. A task is completed in a request of its own."""
    given, which = changes.model_dump(exclude_unset=True), {"task_ids": [task_id]}
    if given == {"status": "completed"}:
        return unless_refused(gofer.call("complete_task", which, user=user, key=key))
    if not given or changes.status == "completed":
        raise HTTPException(422, say("complete_alone" if given else "no_change"))
    clear = [name for name, value in given.items() if value is None or name == "tags"]
    return unless_refused(gofer.call("update_task", given | which | {"clear": clear}, user=user, key=key))


@router.delete("/tasks/{task_id}")
def delete_task(task_id: Number, gofer: Gofer, user: User, key: Key = None) -> Turn:
    """Moves it to the trash. For one of high priority, the turn needs approval."""
    return unless_refused(gofer.call("delete_task", {"task_ids": [task_id]}, user=user, key=key))
