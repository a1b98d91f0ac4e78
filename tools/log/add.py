"""The log.add tool. A report completes the open task that it matches, and only what matches none is logged."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated, Any
from uuid import uuid4

from pydantic import BaseModel, BeforeValidator, Field

from gofer.actions.tool import Context, Done, Input, Preview, Tool
from gofer.catalogue import Catalogue, series
from gofer.dates.formatting import spell, spell_date
from gofer.dates.when import Present, Unreadable, When
from gofer.dialogue.draft import Draft, Found, Lookup, Offer
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Call, Move, Shown, Slot
from gofer.errors import ToolError
from gofer.fields import Text
from gofer.memory import replies, storage
from gofer.memory.replacement import is_standing
from gofer.memory.similarity import WordSimilarity
from gofer.nlu.grammars import deeds, references, statements, syntax
from gofer.nlu.grammars.dates.past import read_past
from gofer.nlu.grammars.measures import measures, with_length
from gofer.nlu.similarity import Similarity
from gofer.schemas import AuditEntry, Memory, MemoryType, Task
from gofer.store.tasks import Selection, title_keys
from tools.log.entries import Matcher, closest_tasks, of_task, open_tasks
from tools.memory.log_entries import DEED
from tools.memory.store import Workspace, pinned
from tools.tasks import reports
from tools.tasks.complete import CompleteTask
from tools.tasks.fields import Clock, Day
from tools.tasks.lists import existing_list, is_in_hand
from tools.tasks.replies import KIND, item
from tools.tasks.search import find_tasks, reports_everything
from tools.tasks.steps import open_steps

say = Catalogue(__file__)

MOST_DEEDS = 50
UNRELATED = 0.12
"""A report that is less similar than this to a reminder that has just come is not about it."""
OPEN = Entity(role="status", text="", value="pending")


class Report(Input):
    deeds: Annotated[
        list[Text],
        BeforeValidator(lambda deeds: [deeds] if isinstance(deeds, str) else deeds),
        Field(min_length=1, max_length=MOST_DEEDS, description='what was done, with its verb: "changed the filter"'),
        Slot("target", say("ask_deed"), "title", finds=True, fits=lambda _: True),
    ]
    done_on: Annotated[Day | None, Field(description="left out, it is today"), Slot("when", say("ask_when"))] = None
    done_at: Clock | None = None
    remark: Annotated[Text | None, Field(description="a reservation, which keeps any task open"), Slot("proviso")] = (
        None
    )
    workspace: Workspace = None


class Logged(BaseModel):
    memories: list[Memory]


class AddToLog(Tool[Report, Logged]):
    """Record something that the user has done. It completes the matching open task, or else is logged with its day."""

    name = "log.add"
    purpose = say("purpose_add")
    input = Report
    output = Logged
    category = "create"
    reversible = keeps_facts = keeps_whole = repeats_to_correct = True
    answers_notices_of = KIND
    hands_to = CompleteTask.name

    def draft(self, args: Mapping[str, Any]) -> Draft:
        draft = super().draft(args)
        if "deeds" in draft.values:
            _point(draft, self.parse(draft.values).deeds)
        return draft

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        earlier = [one.text for one in with_role(draft.heard, "target") if not any(new.quoted for new in entities)]
        draft.heard = [*(one for one in draft.heard if not with_role(entities, one.role)), *entities]
        if told := [entity.text for entity in with_role(entities, "target", "fact", "title")]:
            _point(draft, deeds.each_with_its_verb([*earlier[:1], *told])[len(earlier[:1]) :])
        remarks = [entity.text for entity in with_role(entities, "proviso", "except", "description")]
        for entity in with_role(entities, "when"):
            remarks += _date(draft, entity.text, present)
        if remarks:
            draft.put("remark", " ".join(remarks))

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """ "Got everything but the eggs" names no deed, and ticks off a list."""
        targets = [entity.reference for entity in with_role(draft.heard, "target") if entity.reference]
        if len(targets) != 1 or not reports_everything(targets[0]) or with_role(draft.heard, "proviso"):
            return [draft]
        if not (with_role(draft.heard, "except", "tag", "parent") or is_in_hand(focus, present.now)):
            return [draft]  # "paid the rest"
        ticking = Draft(job=self.hands_to, confidence=draft.confidence)
        CompleteTask().fill(ticking, [entity for entity in draft.heard if entity.role != "when"], present)
        return [ticking]

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        """Gives the matching tasks, and for any part that matches none an item that holds its words."""
        said = lookup.reference.text
        if lookup.instead_of and deeds.has_only_a_pronoun(lookup.instead_of):  # the answer to "which one?"
            said = deeds.about(lookup.instead_of, said)
        elif deeds.is_bare(said) and len(just := reports.reminded(context)) == 1 and _is_its_verb(said, just[0]):
            return Found(items=[item(just[0], context.now)])
        elif deeds.has_only_a_pronoun(said) or not (deeds.parse(said).words or any(map(str.isdigit, said))):
            return _pointed_at(said, focus, context)
        last = [] if any(one.quoted for one in draft.heard) else focus.mentioned[:1]
        if last and last[0].kind == replies.KIND and (more := with_length(last[0].label, said)):
            return _unmatched(more)
        if last and last[0].kind == replies.KIND and deeds.is_only_a_thing(said):
            said = deeds.each_with_its_verb([last[0].label, said])[1]  # "and the iron"
        spared = [one.text for one in with_role(draft.heard, "except")]
        is_partial = any(not open_tasks(words, context) for words in spared)  # unless that is a task of its own
        if syntax.is_negated(said) or with_role(draft.heard, "proviso") or is_partial:
            return _unmatched(said)
        whole = None if _may_be_theirs(said, context) else _matching(said, draft, focus, context)
        parts = deeds.each_with_its_verb(syntax.conjuncts(said)[:MOST_DEEDS])
        found = [_matching(part, draft, focus, context) for part in parts] if len(parts) > 1 else []
        ticked = {part: one for part, one in zip(parts, found, strict=False) if one and len(one.items) == 1}
        each = [ticked.get(part) or _with_an_offer(part, parts, draft, focus, context) for part in parts if ticked]
        offer = next((one.offer for one in each if one.offer), None)
        says_more = any(not whole or one.items != whole.items for one in ticked.values())
        says_more |= any(measures(one) and deeds.parse(one).things[2:] for one in parts if ticked and one not in ticked)
        if offer or says_more:
            return Found(items=[one.items[0] for one in each], together=True, offer=offer)
        return whole or _with_an_offer(said, [one.reference.text for one in draft.lookups], draft, focus, context)

    def next_move(self, draft: Draft) -> Move:
        """Each task that was named is completed in a step of its own, and a whole list in one. The rest is logged."""
        found, day = draft.values.get("deeds", []), {"done_on": draft.values.get("done_on")}
        if not (tasks := [one for one in found if isinstance(one, int)]):
            draft.values |= {"deeds": [draft.labels.get(one, one) for one in found]} if found else {}
            return super().next_move(draft)
        is_named = any(not deeds.has_only_a_pronoun(one.text) for one in with_role(draft.heard, "target"))
        told = deeds.each_with_its_verb([part for one in draft.heard for part in syntax.conjuncts(one.text)])
        step = tasks if any(references.read_target(deeds.object_of(one)).every for one in told) else tasks[:1]
        if tasks == found and (tasks == step or not is_named):
            return Act(self.hands_to, {"task_ids": tasks, **day})
        found[:] = [one for one in found if one not in step]
        return Call(f"done{tasks[0]}", self.hands_to, {"task_ids": step, **day})

    def finalise(self, args: Report, context: Context) -> Report:
        context.models.encoder()  # now, before the transaction begins
        now, day = context.now, args.done_on or context.now.date()
        if day > now.date():
            raise ToolError(say("not_yet"), field="done_on")
        at = args.done_at or (None if args.done_on else now.time().replace(microsecond=0))
        return args.model_copy(update={"done_on": day, "done_at": at, "workspace": pinned(args.workspace, context)})

    def preview(self, args: Report, context: Context) -> Preview:
        return Preview(say("preview_add", deeds="\n".join(args.deeds)))

    def run(self, args: Report, context: Context) -> Done[Logged]:
        context, memories, changes = replace(context, workspace=args.workspace), [], []
        for deed in args.deeds:
            content = f"{deed} ({args.remark})" if args.remark else deed
            is_a_state = is_standing(statements.parse(content)) and not measures(content)  # not "2 hours on the roof"
            kind: MemoryType = "semantic" if is_a_state and deeds.has_a_verb(deed) else "episodic"
            memory, replaced = storage.keep(content, kind, context, done=(args.done_on, args.done_at))
            memories.append(memory)
            changes += storage.changes_of(memory, replaced)
        return Done(Logged(memories=memories), changes)

    def holds(self, args: Report, output: Logged, context: Context) -> bool:
        return all(context.records.memories.standing(memory.id) for memory in output.memories)

    def shows(self, args: Report, output: Logged, context: Context) -> Shown:
        return Shown(mentioned=[*map(replies.item, output.memories)])

    def report(self, args: Report, output: Logged, context: Context) -> str:
        assert args.done_on, "finalise() has settled it"
        texts = [say("quoted", text=memory.content) for memory in output.memories]
        return say("logged", when=spell(args.done_on, args.done_at, context.now.date()), deeds=series(texts))

    def undo(self, entry: AuditEntry, context: Context) -> str:
        restored = [replies.sentence(fact, context) for fact in storage.take_back(entry.changes, context)]
        return " ".join([say("undid"), *restored])


def _point(draft: Draft, told: Sequence[str]) -> None:
    draft.clear("deeds")
    draft.lookups += [Lookup(slot="deeds", reference=Reference(text=report)) for report in told]


def _date(draft: Draft, phrase: str, present: Present) -> list[str]:
    """Sets when it was done. Returns the words to keep with the deed, if they give a length or no one past day."""
    when = When()
    with suppress(Unreadable):
        when = read_past(phrase, present)
    if not when.date or when.date > present.today or when.recurrence or when.by:
        return [phrase]
    now, at = present.now.time().replace(microsecond=0), when.time
    if when.date == present.today and (not at or at > now or (when.part_starts or now) < now < (when.part_ends or now)):
        at = now
    draft.put("done_on", when.date.isoformat())
    draft.put("done_at", at and at.isoformat())
    last = min(when.end_date or when.date, present.today)
    period = [say("between", first=spell_date(when.date), last=spell_date(last))] if last > when.date else []
    return [phrase] if measures(phrase) else period


def deed_item(words: str) -> Item:
    """Its words are in the label alone, since forgetting never redacts an id."""
    return Item(kind=DEED, id=uuid4().hex, label=words)


def _unmatched(said: str) -> Found:
    return Found(items=[deed_item(said)], together=True)


def _with_an_offer(said: str, parts: list[str], draft: Draft, focus: Focus, context: Context) -> Found:
    """A report that matches no task is logged, with an offer to tick off what it may be about."""
    near = open_tasks(said, context) or closest_tasks(said, context) or reports.about_its_things(said, context)
    near = [task for task in near if _is_meant(task, draft, context)]
    near = [task for task in near if not open_steps([task], context.records.tasks)]  # work on it is not its end
    just = [task for task in reports.reminded(context) if task.id in [one.id for one in focus.mentioned]]
    likeness, place = Similarity(context.models.encoder()).best(said, [task.title for task in just])
    near = near or ([just[place]] if likeness >= UNRELATED else [])
    if are_all := len(just) > 1 and references.count_in(said) == len(just) and any(task in just for task in near):
        near = just  # "took both pills"
    others = [part for part in parts if part != said]
    taken = {one.id for words in others if (own := _matching(words, draft, focus, context)) for one in own.items}
    if not near or (len(near) > 1 and not are_all) or near[0].id in taken:  # another part completes it
        return _unmatched(said)
    question = say("offer_complete", titles=series([f"'{task.title}'" for task in near]))
    offer = Offer(question=question, job=CompleteTask.name, values={"task_ids": [task.id for task in near]})
    return _unmatched(said).model_copy(update={"offer": offer})


def _pointed_at(said: str, focus: Focus, context: Context) -> Found:
    """ "Took it" is about the notice that has just come, or else about what was last spoken of."""
    for pending in (_pending(focus.mentioned, context), _pending(focus.noticed, context), reports.reminded(context)):
        if pending:
            return Found(
                items=[item(task, context.now) for task in pending],
                together=references.read(deeds.object_of(said)).plural,
            )
    if [one.kind for one in focus.mentioned] == [DEED] and deeds.has_only_a_pronoun(said):
        asked = focus.mentioned[0].label
        return _unmatched(deeds.about(said, deeds.object_of(asked)) if deeds.parse(said).verb else asked)
    return Found(excuse=say("ask_which"), ask=True)


def _pending(items: Sequence[Item], context: Context) -> list[Task]:
    return [
        task for task in context.records.tasks.among([int(one.id) for one in items if one.kind == KIND]) if task.is_open
    ]


def _matching(said: str, draft: Draft, focus: Focus, context: Context) -> Found | None:
    """The open tasks that a report may be about, if there are any."""
    deed, pointer = deeds.parse(said), references.read(said)
    pointer = pointer if pointer.numbers else references.read(deeds.object_of(said))
    whole = references.read_target(deeds.object_of(said))
    pointer = whole if whole.every and whole.text and existing_list(whole.text, context.records.tasks) else pointer
    by_place = pointer.every or pointer.positions or (not deed.verb and (pointer.numbers or pointer.ids))
    lookup = Lookup(slot="deeds", reference=pointer if by_place else Reference(text=said), narrowed_by=[OPEN])
    found = find_tasks(lookup, draft, focus, context, say("ask_which"), "pending")
    tasks = [task for task in _pending(found.items, context) if _is_meant(task, draft, context)]
    tasks = [task for task in tasks if by_place or not _is_only_mentioned(deed, task)]
    noticed = [task for task in _pending(focus.noticed, context) if task in tasks or _answers(said, task, context)]
    tasks = (not by_place and noticed) or tasks
    if not (tasks or by_place):
        day = draft.values.get("done_on")
        tasks = reports.reported(said, context, date.fromisoformat(day) if day else None)
    spared = [task for one in with_role(draft.heard, "except") for task in open_tasks(one.text, context)]
    told = " ".join([said, *(one.text for one in with_role(draft.heard, "target"))])
    tasks = [one for one in tasks if (one not in spared if by_place else not deeds.is_partial(told, one.title))]
    if len({task.title.casefold() for task in tasks}) == 1 and all(task.recurrence for task in tasks):  # two doses
        tasks = sorted(tasks, key=lambda task: (str(task.due_date), str(task.due_time)))[:1]
    return Found(items=[item(task, context.now) for task in tasks], together=bool(by_place)) if tasks else None


def _answers(said: str, task: Task, context: Context) -> bool:
    """Just after a notice, close words are enough."""
    return reports.fits(said, task.title) or Matcher(deeds.parse(said), context).fits(task.title)


def _is_only_mentioned(deed: deeds.Deed, task: Task) -> bool:
    """ "Took my statin" is a dose, and not "call the chemist for my statin refill". "Fed Rex" is not his dose."""
    own, lacking = deeds.parse(task.title, in_any_tense=True), WordSimilarity(None).lacking
    is_another_deed = deeds.opens_with_a_verb(task.title) and lacking([deed.verb], own.words)
    is_a_dose = deed.verb in deeds.DOSING or (bool(deed.verb) and own.verb in deeds.DOSING)
    return is_a_dose and bool(is_another_deed and lacking(own.things, deed.things))


def _may_be_theirs(said: str, context: Context) -> bool:
    """ "Ann called" may be Ann's deed, since a call is a way to reach people. "Rent paid" is not the rent's."""
    ways = [tool.purpose.split()[-1] for tool in context.tools.values() if tool.final and tool.slot_for("person")]
    verb = "" if deeds.is_report(said) else deeds.parse(said).verb
    return bool(verb) and not WordSimilarity(None).lacking([verb], ways)


def _is_its_verb(said: str, task: Task) -> bool:
    """ "Taken" and "called" may answer a reminder. "Showered" may be about anything."""
    verb = deeds.parse(said).verb
    return verb in deeds.DOSING or not WordSimilarity(None).lacking(
        [verb], deeds.parse(task.title, in_any_tense=True).words
    )


def _is_meant(task: Task, draft: Draft, context: Context) -> bool:
    """A later occurrence is not, if that day's has been done: a second dose today is not tomorrow's."""
    day = str(draft.values.get("done_on") or context.now.date())
    if not task.recurrence or str(task.due_date) <= day:
        return True
    earlier = context.records.tasks.select(Selection(status="completed", words=[title_keys(task.title)]), "newest", 1)
    return not any(str(of_task(one, context).done_on) >= day for one in earlier)
