"""The tools that place a call and send a text."""

from collections.abc import Sequence
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, StringConstraints

from gofer.actions.tool import Context, Done, Input, Preview, Tool, ToolError
from gofer.catalogue import series
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Act, Need, Shown, Slot
from gofer.fields import Phone, Text
from gofer.nlu.grammars import references
from gofer.nlu.grammars.dates import Present
from tools.lists.sending import BODY, LIST_ROLES, SendsLists, find_items
from tools.people.search import looks_like_someone, person_item
from tools.telephony import twilio
from tools.telephony.numbers import (
    FIGURES,
    PHONE,
    Single,
    Words,
    find_number,
    own_number,
    people_with_number,
    say,
)
from tools.telephony.twilio import Accepted


def _could_be_dialled(text: str) -> bool:
    is_a_number = bool(FIGURES.fullmatch(text)) and sum(map(str.isdigit, text)) > len("HHMM")
    return looks_like_someone(text) or is_a_number or not references.read_place(text).by_name


class PhoneInput(Input):
    to: Annotated[
        Phone,
        Single,
        Field(description="a phone number, or the name of a saved person"),
        Slot("person", say("ask_to"), each=True, finds=True, fits=_could_be_dialled, about="a phone number"),
    ]
    listed_as: Annotated[
        dict[Phone, Words], Field(max_length=1, description="the business's name by its number, if a search gave one")
    ] = {}


In = TypeVar("In", bound=PhoneInput)


class PhoneTool(Tool[In, Accepted]):
    output = Accepted
    category = "external"
    risk = "high"
    needs = twilio.NEEDS
    final = True
    extra_roles: tuple[str, ...] = ("postscript",)

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        super().fill(draft, entities, present)
        for lookup in [lookup for lookup in draft.lookups if lookup.slot == "to"]:
            # As a pronoun, "them" or "the closest one" waits for a search that the same message asked for.
            if not FIGURES.fullmatch(said := lookup.reference.text) and not references.read_place(said).by_name:
                lookup.reference = Reference(text=said, pronoun=True)
        if words := self.slot_for("body"):
            for entity in with_role(entities, "postscript"):
                draft.put(words, f"{draft.values.get(words, '')}\n{entity.text}".strip())

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return find_number(lookup, focus, context)

    def proceed(self, draft: Draft) -> Need | Act:
        found = draft.values.get("to")
        if isinstance(found, list) and found:
            if len(set(found)) > 1:
                return Need("to", say("one_at_a_time"))
            number, label = found[0], draft.labels.get(found[0], found[0])
            draft.values |= {"to": [number], "listed_as": {number: label} if label != number else {}}
        return super().proceed(draft)

    def finalise(self, args: In, context: Context) -> In:
        is_listed = args.to in args.listed_as and not people_with_number(args.to, context.records.people.all())
        return args if is_listed else args.model_copy(update={"listed_as": {}})

    def shows(self, args: In, output: Accepted, context: Context) -> Shown:
        saved = [person_item(person) for person in people_with_number(args.to, context.records.people.all())]
        return Shown(people=saved or [Item(kind=PHONE, id=args.to, label=args.listed_as.get(args.to, args.to))])


def callee(args: PhoneInput, context: Context) -> str:
    """Describes the recipient for a preview: always the number, since a name that is not saved is unverified."""
    if saved := people_with_number(args.to, context.records.people.all()):
        return say("saved_callee", name=series([person.name for person in saved], "or"), number=args.to)
    return say("listed_callee", name=args.listed_as[args.to], number=args.to) if args.listed_as else args.to


def _fits_a_call(message: str) -> str:
    if (excess := len(twilio.message_twiml(message)) - twilio.MAX_TWIML) > 0:
        raise ValueError(say("too_long_to_say", excess=excess))
    return message


class Call(PhoneInput):
    message: Annotated[
        Annotated[Text, AfterValidator(_fits_a_call)] | None,
        Field(description="words to speak; left out, the user's own phone rings and is connected"),
        Slot("body", say("ask_message"), "message", fits=lambda _: True, about="the message"),
    ] = None


class PlaceCall(PhoneTool[Call]):
    """Call one phone number now: speak a message, or else ring the user and connect them."""

    name = "telephony.place_call"
    purpose = say("purpose_call")
    input = Call
    editable = ("to", "message")

    def preview(self, args: Call, context: Context) -> Preview:
        if args.message:
            return Preview(say("preview_speak", to=callee(args, context), message=args.message))
        return Preview(say("preview_connect", to=callee(args, context), own=_first_leg(args, context)))

    def run(self, args: Call, context: Context) -> Done[Accepted]:
        settings = context.settings
        if args.message:
            return Done(twilio.place_call(args.to, twilio.message_twiml(args.message), settings))
        return Done(twilio.place_call(_first_leg(args, context), twilio.connect_twiml(args.to, settings), settings))

    def report(self, args: Call, output: Accepted, context: Context) -> str:
        return say("speaking" if args.message else "ringing", to=callee(args, context))


def _first_leg(args: Call, context: Context) -> str:
    if not (own := own_number(context)):
        raise ToolError(say("no_own_number" if context.is_owner else "not_your_phone"), "not_set_up")
    if own == args.to:
        raise ToolError(say("own_number"))
    return own


class TextMessage(PhoneInput):
    body: Annotated[
        Text,
        StringConstraints(max_length=twilio.MAX_TEXT),
        Slot("body", say("ask_body"), "message", fits=lambda _: True, about="the text"),
    ]


class SendText(SendsLists[TextMessage, Accepted], PhoneTool[TextMessage]):
    """Send a text message (SMS) to one phone number."""

    name = "telephony.send_text"
    purpose = say("purpose_text")
    nouns = ("text", "txt", "sms")
    input = TextMessage
    editable = ("to", "body")
    draftable = True
    extra_roles = (*PhoneTool.extra_roles, *LIST_ROLES)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        return (find_items if lookup.slot == BODY else find_number)(lookup, focus, context)

    def preview(self, args: TextMessage, context: Context) -> Preview:
        return Preview(say("preview_text", to=callee(args, context), body=args.body))

    def run(self, args: TextMessage, context: Context) -> Done[Accepted]:
        accepted = twilio.send_text(args.to, args.body, context.settings)
        context.records.watches.wake(context.now)  # so that the ticks follow its status
        return Done(accepted)

    def report(self, args: TextMessage, output: Accepted, context: Context) -> str:
        return say("texted", to=callee(args, context))
