"""The memory.list tool."""

from typing import Annotated

from pydantic import BaseModel, Field

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dialogue.draft import Offer
from gofer.dialogue.handler import Shown
from gofer.memory import replies
from gofer.schemas import Memory
from tools.memory.store import Workspace, pinned, say

PAGE = 20


class PageQuery(Input):
    page: Annotated[int, Field(ge=1, lt=10**6)] = 1
    workspace: Workspace = None


class Notes(BaseModel):
    memories: list[Memory]
    first: int
    """The number of this page's first line."""
    total: int


class ListNotes(Tool[PageQuery, Notes]):
    """List the facts and preferences that the user has told Gofer, newest first."""

    name = "memory.list"
    purpose = say("purpose_list")
    input = PageQuery
    output = Notes
    category = "query"
    reads_only = True

    def finalise(self, args: PageQuery, context: Context) -> PageQuery:
        return args.model_copy(update={"workspace": pinned(args.workspace, context)})

    def run(self, args: PageQuery, context: Context) -> Done[Notes]:
        memories, workspace, start = context.records.memories, args.workspace or "", (args.page - 1) * PAGE
        shown = memories.facts(workspace, PAGE, start)
        return Done(Notes(memories=shown, first=start + 1, total=memories.count_facts(workspace)))

    def report(self, args: PageQuery, output: Notes, context: Context) -> str:
        if not output.memories:
            return say("no_more_notes" if output.total else "nothing_yet")
        lines = [f"{n}. {replies.sentence(memory, context)}" for n, memory in enumerate(output.memories, output.first)]
        return "\n".join([say("notes", count=output.total), *lines])

    def shows(self, args: PageQuery, output: Notes, context: Context) -> Shown:
        following = args.model_dump(mode="json") | {"page": args.page + 1}
        more = Offer(question=say("offer_more"), job=self.name, values=following)
        items = [replies.item(memory) for memory in output.memories]
        return Shown(
            mentioned=items if len(items) == 1 else None,
            listed=dict(enumerate(items, output.first)),
            offer=more if output.first + PAGE <= output.total else None,
        )
