"""Makes the last request again with other details: "and bananas", "what about Monday?"."""

from dataclasses import dataclass

from gofer.dates.when import Present
from gofer.dialogue.draft import Draft
from gofer.dialogue.entities import WHICH_LIST, Entity, with_role
from gofer.dialogue.handler import Handler, Handlers
from gofer.dialogue.state import Last
from gofer.nlu.parse import Span
from gofer.nlu.placement import substituted
from gofer.nlu.similarity import Similarity
from gofer.nlu.spans import parse

THINGS = ("title", "target", "value")
"""Roles for what a request is about. A few words with no verb may be given any of them."""


@dataclass
class Repeater:
    handlers: Handlers
    present: Present
    similarity: Similarity

    def drafts(self, last: Last, entities: list[Entity]) -> list[Draft]:
        """The last request with these details in the place of its own. Empty if it can take none of them."""
        new_time = next((one.when for one in with_role(entities, "when") if one.when), None)
        handler, heard = self.handlers[last.draft.job], last.draft.heard
        renames = handler.retitles or handler.verb == "regroup"
        if renames and with_role(entities, "title"):  # one more thing is never a new name for the last
            if last.origin and last.origin.job in self.handlers and self.handlers[last.origin.job].verb is None:
                handler, heard = self.handlers[last.origin.job], last.origin.heard
            else:
                entities = [
                    parse(Span("target", one.text), self.present) if one.role == "title" else one for one in entities
                ]
        place = with_role(heard, "tag", "parent", WHICH_LIST)
        shows_a_list = not handler.searches or (place and not with_role(heard, "target"))
        titles = with_role(entities, "title")
        if handler.reads_only and titles and shows_a_list and not handler.takes(titles):  # an item for the list on show
            handler = next((one for one in self.handlers.values() if one.slot_for("title") and one.lists), handler)
            heard = place
        if handler.lists and [entity.role for entity in entities] == ["tag"]:  # a lone name is one more item
            entities = [Entity(role="title", text=entities[0].text)]
        entities = [self._as_the_thing(entity, handler, heard) for entity in entities]
        if not handler.takes(entities):
            return []
        if is_another_time(entities, handler) and WHICH_LIST in handler.extra_roles:  # "and on Sundays" drops no day
            entities = [*entities, Entity(role=WHICH_LIST, text="", value="also")]
        listed = with_role(entities, *(slot.role for slot in handler.slots.values() if slot.each))
        if new_time and new_time.date and new_time.time and with_role(entities, "title"):  # a thing of its own
            heard = [entity for entity in heard if entity.role not in ("when", "until", "location")]
        entities = [_on_the_same_day(one, heard) for one in entities] if handler.reads_only else entities
        kept = [entity for entity in heard if not with_role(entities, entity.role)]
        if handler.slot_for("email") and with_role(entities, "person"):  # one contact's details are not the next one's
            own = with_role(kept, "email", "phone", *(["relation", "location"] if len(entities) > 1 else []))
            kept = [entity for entity in kept if entity not in own]
        times = [entity for entity in with_role(heard, "when") if entity not in kept and not handler.reads_only]
        drafts = []
        for items in [[item] for item in listed] or [[]]:
            draft = Draft(job=handler.name)
            handler.fill(draft, [*kept, *(_lent(one, entities) for one in times)], self.present)
            handler.fill(draft, [*items, *(entity for entity in entities if entity not in listed)], self.present)
            drafts.append(draft)
        return drafts

    def _as_the_thing(self, entity: Entity, handler: Handler, heard: list[Entity]) -> Entity:
        """Gives the thing that a repetition names the role that the request has for it."""
        has_a_slot = handler.takes([entity]) or any(slot.role == entity.role for slot in handler.slots.values())
        if entity.role == "also" and not has_a_slot:  # with nobody to join, it is the next person
            return self._as_the_thing(entity.model_copy(update={"role": "person"}), handler, heard)
        if entity.role not in (*THINGS, "person") or (entity.role != "value" and has_a_slot):
            return entity
        main = next(iter(with_role(heard, "target", "title", "query", "goods", "person", "tag")), None)
        role = main.role if main else "target"
        whole = role != "title" or entity.role == "target" or not main or bool(with_role(heard, "tag"))
        text = entity.text if whole or not main else substituted(main.text, entity.text, self.similarity)
        return parse(Span(role, text), self.present)


def is_another_time(entities: list[Entity], handler: Handler) -> bool:
    return handler.repeats_to_correct and [one.role for one in entities] == ["when"] and handler.takes(entities)


def _on_the_same_day(entity: Entity, heard: list[Entity]) -> Entity:
    """ "How about 2?" is about the day that was just asked about."""
    days = [one.when.date for one in with_role(heard, "when") if one.when and not one.when.end_date]
    if not (days and entity.role == "when" and entity.when and entity.when.time and not entity.when.date):
        return entity
    return entity.model_copy(update={"when": entity.when.but(date=days[-1])})


def _lent(time: Entity, entities: list[Entity]) -> Entity:
    """What the last request's time gives to one with days of its own: its hours, unless that has those too."""
    new = next((one.when for one in with_role(entities, "when") if one.when), None)
    if not (time.when and new and (new.date or new.recurrence)):
        return time
    length = {"end_time": None, "end_date": None, "duration": None} if new.time and with_role(entities, "title") else {}
    return time.model_copy(update={"when": time.when.but(recurrence=None, **length)})
