"""Puts the open items of a list into the body of a mail or a text."""

from collections.abc import Sequence

from gofer.actions.tool import Context, In, Out, Tool
from gofer.catalogue import capitalised
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import WHICH_LIST, Entity, Reference, with_role
from gofer.dialogue.focus import LIST, Focus, Item
from gofer.dialogue.handler import Act, Need
from gofer.store.tasks import Selection
from tools.lists.show import say
from tools.tasks import lists, steps
from tools.tasks.search import MOST_AT_ONCE

LIST_ROLES = ("tag", "parent", WHICH_LIST)
BODY = "body"


class SendsLists(Tool[In, Out]):
    """A base for a tool with a `body`, which also takes `LIST_ROLES`. Its `find` leaves that slot to `find_items`."""

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        pointers = [one for one in with_role(entities, WHICH_LIST) if one.value in ("list", "it") and not draft.values]
        for entity in with_role(entities, "tag", "parent") or pointers:
            if isinstance(words := draft.values.get(BODY), str):
                draft.values[BODY] = [words]
            draft.lookups.append(Lookup(slot=BODY, reference=Reference(text=entity.text), narrowed_by=pointers))

    def proceed(self, draft: Draft) -> Need | Act:
        if isinstance(parts := draft.values.get(BODY), list):
            draft.clear(BODY)
            draft.values |= {BODY: "\n\n".join(parts)} if parts else {}
        return super().proceed(draft)


def find_items(lookup: Lookup, focus: Focus, context: Context) -> Found:
    """One item, whose id is the text of the list."""
    tasks, name = context.records.tasks, lookup.reference.text
    if not context.settings.can_read_context:
        return Found(excuse=say("may_not_read")) if name else Found(together=True)
    meant = None if name else lists.spoken_of(lookup.narrowed_by[0].value, focus, tasks, context.now)
    if meant and meant.kind == LIST:
        name = str(meant.id)
    if not (found := lists.to_read(name, tasks) if name else meant and tasks.get(int(meant.id))):
        return Found(together=True)
    if isinstance(found, str):
        heading = say("heading", name=capitalised(found))
        items = tasks.select(Selection(status="pending", words=[lists.keys_of(found)]), limit=MOST_AT_ONCE)
    else:
        heading, items = found.title, steps.open_steps([found], tasks)
    if not items:
        return Found(
            excuse=say("nothing_to_send", name=found) if isinstance(found, str) else say("no_steps", title=heading)
        )
    lines = [f"{'  ' * depth}- {task.title}" for depth, task in steps.outline(items)]
    return Found(items=[Item(kind=LIST, id="\n".join([heading, *lines]), label=heading)], chosen=True)
