"""The memory.recall tool."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field, RootModel

from gofer.actions.tool import Context, Done, Input, Tool
from gofer.dialogue.draft import Draft
from gofer.dialogue.handler import Shown, Slot
from gofer.fields import Text
from gofer.memory import replies
from gofer.memory.guesses import guesses
from gofer.memory.search import answers, answers_to, search
from gofer.schemas import MemoryType, Recollection
from tools.memory.store import Workspace, pinned, say


class Query(Input):
    query: Annotated[Text, Slot("query", say("ask_query"), "message", about="a question", takes_clause=True)]
    limit: Annotated[int, Field(ge=1, le=1000)] = 10
    type: MemoryType | None = None
    workspace: Workspace = None


class Recalled(RootModel[list[Recollection]]):
    """Best first, whether or not any of it is relevant."""


class Recall(Tool[Query, Recalled]):
    """Look up what the user has told Gofer to remember: codes, places, preferences and facts about people."""

    name = "memory.recall"
    purpose = say("purpose_recall")
    verb = "recall"
    input = Query
    output = Recalled
    category = "query"
    reads_only = searches = True
    nouns = ("memory", "memories")

    def would_find(self, draft: Draft, context: Context) -> bool:
        return bool(answers_to(draft.values["query"], context))

    def finalise(self, args: Query, context: Context) -> Query:
        return args.model_copy(update={"workspace": pinned(args.workspace, context)})

    def run(self, args: Query, context: Context) -> Done[Recalled]:
        return Done(
            Recalled(search(args.query, replace(context, workspace=args.workspace), args.limit, kind=args.type))
        )

    def shows(self, args: Query, output: Recalled, context: Context) -> Shown:
        return Shown(mentioned=[replies.item(one) for one in _told(args, output, context)] or None)

    def report(self, args: Query, output: Recalled, context: Context) -> str:
        found = _told(args, output, context)
        return (
            replies.reply(found, context)
            if found or context.parser.question(args.query).subjects
            else say("nothing_yet")
        )


def _told(args: Query, output: Recalled, context: Context) -> list[Recollection]:
    return answers(args.query, output.root, context) or guesses(args.query, output.root, context)
