"""The lists.show tool."""

from pydantic import BaseModel

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.catalogue import Catalogue
from tools.tasks.lists import keys_of

say = Catalogue(__file__)

MOST_SHOWN = 50


class NamedList(BaseModel):
    name: str
    open: int


class Project(BaseModel):
    """A pending task that has steps."""

    id: int
    title: str
    steps: int
    done: int


class Overview(BaseModel):
    lists: list[NamedList]
    projects: list[Project]


class ShowLists(Tool[Input, Overview]):
    """Show which lists and projects there are, and how much is open on each."""

    name = "lists.show"
    purpose = say("purpose_show")
    input = Input
    output = Overview
    category = "query"
    reads_only = True

    def run(self, args: Input, context: Context) -> Done[Overview]:
        tasks, lists = context.records.tasks, dict[tuple[str, ...], NamedList]()
        for tag, count in sorted(tasks.open_by_tag().items(), key=lambda pair: -pair[1]):
            lists.setdefault(tuple(keys_of(tag)), NamedList(name=tag, open=0)).open += count
        parents = tasks.parents(MOST_SHOWN)
        progress = tasks.progress([task.id for task in parents])
        projects = [
            Project(id=task.id, title=task.title, steps=counts.total, done=counts.completed)
            for task in parents
            if (counts := progress.get(task.id))
        ]
        return Done(Overview(lists=sorted(lists.values(), key=lambda one: (not one.open, one.name)), projects=projects))

    def report(self, args: Input, output: Overview, context: Context) -> str:
        lists, hidden = output.lists[:MOST_SHOWN], len(output.lists) - MOST_SHOWN
        lines = [say("your_lists", count=len(output.lists))] if lists else []
        lines += [
            say("list_line" if one.open else "empty_line", name=context.as_typed(one.name), count=one.open)
            for one in lists
        ]
        lines += [say("and_more", count=hidden)] if hidden > 0 else []
        lines += [say("your_projects")] if output.projects else []
        lines += [say("project_line", title=one.title, done=one.done, count=one.steps) for one in output.projects]
        return "\n".join(lines) or say("no_lists")
