"""The tools that save, list, send and delete drafts."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from gofer import matching
from gofer.actions.tool import Context, Done, In, Input, Preview, Tool, change, roll_back
from gofer.catalogue import Catalogue
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Listed
from gofer.nlu.grammars.dates import Present
from gofer.schemas import AuditEntry, Offer
from gofer.store.threads import SavedDraft

say = Catalogue(__file__)

KIND = "draft"
GENERIC = ("draft", "drafts", "email", "message")

MIN_DELETE_CONFIDENCE = 0.3
"""The confidence at which a deletion is taken to be about a draft by its words alone."""
MOST = 25


class DraftSelection(Input):
    draft_ids: Annotated[
        Listed[int],
        Field(min_length=1, max_length=20),
        Slot("target", say("ask_which"), "which", finds=True, narrowed_by=("person",)),
    ]


def item(draft: SavedDraft) -> Item:
    heading, _, rest = draft.summary.partition("\n")
    return Item(kind=KIND, id=draft.id, label=heading, detail=" ".join(rest.split())[:100])


def existing(args: DraftSelection, context: Context) -> list[SavedDraft]:
    if not (drafts := context.records.drafts.among(args.draft_ids)):
        raise ToolError(say("not_found"), "not_found")
    return drafts


class DraftList(BaseModel):
    drafts: list[SavedDraft]


class DraftTool(Tool[In, DraftList]):
    output = DraftList

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        if "draft_ids" in self.slots and not draft.lookups and not draft.values:  # "send my draft"
            draft.lookups.append(Lookup(slot="draft_ids", reference=Reference()))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        drafts, reference = context.records.drafts.all(), lookup.reference
        said = [reference.text] if reference.by_name else []
        said += [entity.text for entity in lookup.narrowed_by]
        if words := [word for text in said for word in matching.words(text) if word not in GENERIC]:
            drafts = matching.best(" ".join(words), drafts, lambda draft: draft.summary)
        elif ids := focus.follow(reference if reference.text else Reference(pronoun=True), KIND).ids:
            drafts = [draft for draft in drafts if draft.id in ids]
        return Found(
            items=[item(draft) for draft in drafts],
            together=reference.everything and bool(drafts),
            excuse=say("not_found"),
        )

    def undo(self, entry: AuditEntry, context: Context) -> str:
        roll_back(entry.changes, context.records.drafts, "summary")
        return say(f"undid_{self.category}")


class NewDraft(Input):
    tool: str
    args: dict[str, Any]


class SaveDraft(DraftTool[NewDraft]):
    """Keep a message for later instead of sending it. `tool` and `args` are those that would send it."""

    name = "drafts.save"
    purpose = say("purpose_save")
    verb = "keep"
    input = NewDraft
    category = "draft"
    reversible = True

    def finalise(self, args: NewDraft, context: Context) -> NewDraft:
        if not (tool := context.tools.get(args.tool)) or not tool.draftable:
            raise ToolError(say("not_a_message", tool=args.tool))
        return NewDraft(tool=args.tool, args=tool.parse(args.args).model_dump(mode="json"))

    def preview(self, args: NewDraft, context: Context) -> Preview:
        return Preview(say("preview_save", summary=_summary(args, context)))

    def run(self, args: NewDraft, context: Context) -> Done[DraftList]:
        drafts, summary = context.records.drafts, _summary(args, context)
        draft = SavedDraft(id=drafts.next_id(), tool=args.tool, args=args.args, summary=summary, created_at=context.now)
        drafts.put(draft)
        return Done(DraftList(drafts=[draft]), [change(KIND, draft.id, None, draft)])

    def holds(self, args: NewDraft, output: DraftList, context: Context) -> bool:
        return context.records.drafts.get(output.drafts[0].id) is not None

    def shows(self, args: NewDraft, output: DraftList, context: Context) -> Shown:
        (draft,) = output.drafts
        return Shown(
            mentioned=[item(draft)],
            offer=Offer(question=say("offer_send"), job="drafts.send", values={"draft_ids": [draft.id]}),
        )

    def report(self, args: NewDraft, output: DraftList, context: Context) -> str:
        return say("saved", summary=output.drafts[0].summary)


def _summary(draft: NewDraft, context: Context) -> str:
    tool = context.tools[draft.tool]
    return tool.preview(tool.parse(draft.args), context).summary


class DeleteDraft(DraftTool[DraftSelection]):
    """Throw a draft away."""

    name = "drafts.delete"
    purpose = say("purpose_delete")
    verb = "delete"
    nouns = ("draft", "drafts")
    input = DraftSelection
    category = "delete"
    reversible = True

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Finds a draft only if one is clearly meant: "delete everything" and "delete 2" are about tasks."""
        is_a_bare_number = lookup.reference.numbers and not focus.listed
        pointed_at = focus.follow(lookup.reference, KIND).ids and not is_a_bare_number
        if pointed_at or draft.confidence >= MIN_DELETE_CONFIDENCE:
            return super().find(lookup, draft, focus, context)
        return Found(excuse=say("not_found"))

    def preview(self, args: DraftSelection, context: Context) -> Preview:
        headings = [f"• {item(draft).label}" for draft in existing(args, context)]
        return Preview("\n".join([say("preview_delete", count=len(headings)), *headings]), things=len(headings))

    def run(self, args: DraftSelection, context: Context) -> Done[DraftList]:
        drafts = existing(args, context)
        for draft in drafts:
            context.records.drafts.erase(draft.id)
        return Done(DraftList(drafts=drafts), [change(KIND, draft.id, draft, None) for draft in drafts])

    def holds(self, args: DraftSelection, output: DraftList, context: Context) -> bool:
        return not context.records.drafts.among(args.draft_ids)

    def report(self, args: DraftSelection, output: DraftList, context: Context) -> str:
        return say("deleted", count=len(output.drafts))


class ListDrafts(DraftTool[Input]):
    """Show the messages that are kept as drafts."""

    name = "drafts.list"
    purpose = say("purpose_list")
    input = Input
    category = "query"
    reads_only = True

    def run(self, args: Input, context: Context) -> Done[DraftList]:
        return Done(DraftList(drafts=context.records.drafts.all()[-MOST:]))

    def shows(self, args: Input, output: DraftList, context: Context) -> Shown:
        items = [item(draft) for draft in output.drafts]
        return Shown(mentioned=items if len(items) == 1 else None, listed=dict(enumerate(items, 1)))

    def report(self, args: Input, output: DraftList, context: Context) -> str:
        lines = [f"{number}. {one.label} — {one.detail}" for number, one in enumerate(map(item, output.drafts), 1)]
        return "\n".join([say("here_are" if lines else "none"), *lines])


class SendDraft(DraftTool[DraftSelection]):
    """Put a draft up for approval. It stays a draft until it has been sent."""

    name = "drafts.send"
    purpose = say("purpose_send")
    input = DraftSelection
    category = "query"

    def run(self, args: DraftSelection, context: Context) -> Done[DraftList]:
        return Done(DraftList(drafts=existing(args, context)))

    def shows(self, args: DraftSelection, output: DraftList, context: Context) -> Shown:
        return Shown(
            sequels=[
                [Draft(job=kept.tool, values=kept.args), Draft(job=DeleteDraft.name, values={"draft_ids": [kept.id]})]
                for kept in output.drafts
            ]
        )

    def report(self, args: DraftSelection, output: DraftList, context: Context) -> str:
        return ""
