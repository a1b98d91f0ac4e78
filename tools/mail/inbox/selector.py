"""Finds the mail that is meant: "it", "the second one", "Ann's", "the one about the lease"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from itertools import islice
from typing import Annotated, Any
from urllib.parse import quote, unquote

from pydantic import AliasChoices, Field, StringConstraints

from gofer import matching
from gofer.accounts import READING
from gofer.actions.tool import Context, In, Out, Tool
from gofer.catalogue import Catalogue
from gofer.dates.when import Present, Unreadable
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, Reference, with_role
from gofer.dialogue.focus import Focus, Item
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.fields import Listed, is_address
from gofer.nlu import names
from gofer.nlu.grammars import references, syntax
from gofer.nlu.grammars.dates.past import read_past
from gofer.nlu.grammars.values import FUNCTION_WORDS
from gofer.nlu.similarity import Similarity
from tools.mail.mailbox import MOST_BYTES, Mailbox, Query, StoredMail, open_mailbox
from tools.mail.outgoing import spelled
from tools.people.search import owner_of, people_behind, people_called, spoken

say = Catalogue(__file__)

KIND, SLOT = "mail", "mail_ids"
NOUNS = ("email", "mail")
MOST_OFFERED, MOST_SENDERS = 5, 30
SAME_TRADE = 0.65
"""The cosine between "plumber" and "plumbing" is above this, and that between "doctor" and "veterinary" below."""
NARROWING = ("whose", "subject", "was", "sort", "status")
LINK = "mid:"
"""The scheme of a link to a mail by its Message-ID (RFC 2392)."""

MailId = Annotated[str, StringConstraints(pattern=r"^[0-9]{1,10}\.[0-9]{1,10}$")]
MailIds = Annotated[
    Listed[MailId],
    Field(min_length=1, max_length=1, validation_alias=AliasChoices(SLOT, "mail_id"), description="which mail"),
    Slot("target", say("ask_which"), "which", finds=True, narrowed_by=NARROWING),
]


def fetch_mail(key: str, context: Context, most_bytes: int = MOST_BYTES) -> StoredMail:
    with open_mailbox(context) as mailbox:
        mail = mailbox.get(key, most_bytes)
    if not mail:
        raise ToolError(say("gone"), "not_found")
    return mail


def query_for(sender: str | None, words: str | None, context: Context) -> Query:
    """A contact is looked for by address, and anyone else by the words of their name."""
    said = owner_of((sender or "").strip("<> "), context)
    known = people_called(said, context.records.people.all()) if said else []
    addresses = [said] if is_address(said) else [person.email for person in known if person.email]
    name = "" if addresses else known[0].name if len(known) == 1 else keywords(said)
    return Query(addresses=addresses, name=name, words=keywords(words or ""))


def with_likely_sender(query: Query, said: str | None, mailbox: Mailbox, context: Context) -> Query:
    """If no sender is called "the dentist", it is the one among the latest whose name means that: Elm Dental."""
    if not said and (name := references.telling_words(query.words)) and not next(search(mailbox, query), None):
        by_sender = with_likely_sender(replace(query, name=name, words=""), f"the {name}", mailbox, context)
        return by_sender if by_sender.addresses else query  # "the dentist one" has no such word in it
    encoder = context.models.encoder()
    if not (said and query.name == keywords(said) and syntax.is_definite(said)) or names.someones(said, encoder):
        return query
    if next(mailbox.search(Query(name=query.name), batch=1), None):
        return query
    senders = dict.fromkeys(mail.content.sender for mail in islice(mailbox.search(Query()), MOST_SENDERS))
    words = [(word, one.address) for one in senders for word in matching.words(one.name) if one.address]
    nearness, place = Similarity(encoder).best(query.name, [word for word, _ in words])
    return replace(query, name="", addresses=[words[place][1]]) if nearness >= SAME_TRADE else query


def keywords(text: str) -> str:
    """Without "the" and the like, unless that leaves nothing."""
    words = [word.strip("\"'“”?!,").removesuffix("'s").removesuffix("’s") for word in text.split()]
    kept = [word for word in words if word.lower() not in FUNCTION_WORDS | {"his", "her", "their"} or word.istitle()]
    return " ".join(kept or words)


def period(words: str, present: Present) -> tuple[datetime | None, datetime | None]:
    """The start and the end of a time in the past. Raises Unreadable."""
    when = read_past(words, present)
    first = when.date or present.today
    starts, ends = when.part_starts or when.time, when.part_ends or when.end_time
    start = datetime.combine(first, starts or time(), present.now.tzinfo)
    end = datetime.combine(when.end_date or first, ends or time(), present.now.tzinfo) + timedelta(days=not ends)
    if when.by:
        return None, start if when.time else datetime.combine(when.end_date or first, time(), present.now.tzinfo)
    return start, None if when.onwards or end > present.now else end


def item(key: str, sender: str, subject: str, arrived: datetime, context: Context) -> Item:
    return Item(kind=KIND, id=key, label=f"{sender}: {subject}", detail=spelled(arrived, context))


def subject_of(mail: StoredMail) -> str:
    return mail.content.header("Subject") or say("no_subject")


def link_to(mail: StoredMail) -> str:
    return "".join(LINK + quote(one[1:-1], safe="@") for one in mail.content.ids("Message-ID")[:1])


def in_view(focus: Focus) -> list[Item]:
    return [one for one in focus.mentioned if one.kind == KIND]


def sender_meant(entity: Entity, focus: Focus, context: Context) -> str:
    """The words for a person, with a pronoun replaced by whom it stands for. Empty if that is nobody."""
    if not (entity.reference and (entity.reference.pronoun or entity.reference.plural)):
        return entity.text
    known = [
        one.email or one.name for last in focus.people[:1] for one in people_behind(last, context.records.people.all())
    ]
    return next(iter(known or [str(last.id) for last in focus.people]), "")


def _with_reference(entity: Entity) -> Entity:
    return entity.model_copy(update={"reference": references.read(entity.text)}) if entity.role == "whose" else entity


class MailTool(Tool[In, Out]):
    """A base for a tool that acts on the one mail in `mail_ids`."""

    needs: tuple[str, ...] = READING
    nouns = NOUNS
    reads_outside_text = True
    extra_roles: tuple[str, ...] = NARROWING
    takes_the_newest = True
    """Of several that fit the words, and if there are no words and no "it". Otherwise the user is asked."""
    person_is_sender = True

    def applies(self, entities: Sequence[Entity], focus: Focus) -> bool:
        """ "It" and "the second one" are no mail while something else is in view."""
        pointers = [one.reference for one in with_role(entities, "target") if one.reference]
        if any(one.positions or one.numbers for one in pointers):
            return any(one.kind == KIND for one in focus.listed.values())
        whose = [references.read(one.text) for one in with_role(entities, "whose")]
        if with_role(entities, "subject", "was", "sort") or any(one.by_name for one in whose) or in_view(focus):
            return True
        if whose:
            return not self.reads_only
        return (self.reads_only and not pointers) or not (focus.mentioned or focus.listed or self.category == "create")

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        as_sender = {"person": "whose"} if self.person_is_sender else {}
        as_sender |= {} if self.slot_for("when") else {"when": "was"}
        entities = [_with_reference(one) for one in entities]
        entities = [one.model_copy(update={"role": as_sender.get(one.role, one.role)}) for one in entities]
        if with_role(entities, "whose"):
            draft.clear(SLOT)
        super().fill(draft, entities, present)
        if SLOT not in draft.values and not any(lookup.slot == SLOT for lookup in draft.lookups):
            draft.lookups.append(Lookup(slot=SLOT, reference=Reference()))
        draft.lookups.sort(key=lambda lookup: lookup.slot != SLOT)

    def takes(self, entities: Sequence[Entity]) -> bool:
        return super().takes(entities) or bool(with_role(entities, "person"))

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        try:
            return self._find(lookup, focus, context)
        except (ToolError, Unreadable) as error:
            return Found(excuse=str(error))

    def _find(self, lookup: Lookup, focus: Focus, context: Context) -> Found:
        reference, told = lookup.reference, {one.role: one for one in lookup.narrowed_by}
        if not context.settings.can_read_context:
            return Found(excuse=say("may_not_read"))
        is_last = reference.positions == [-1] and (told or not focus.listed)  # "Ann's last mail"
        if (reference.positions or reference.numbers) and not is_last:
            ids = focus.follow(reference, KIND).ids
            lines = [one for one in focus.listed.values() if one.kind == KIND and one.id in ids]
            return Found(items=lines, excuse=say("not_listed" if focus.listed else "nothing_listed"))
        whose = told.get("whose")
        is_theirs = whose and whose.reference and (whose.reference.pronoun or whose.reference.plural)
        if not (reference.by_name or is_last) and set(told) <= ({"whose"} if is_theirs else set()) and in_view(focus):
            return Found(items=in_view(focus))
        tasks = [] if told or reference.by_name else [one for one in focus.mentioned if one.kind == "task"]
        notes = [task.description or "" for task in context.records.tasks.among([int(one.id) for one in tasks])]
        sender = sender_meant(whose, focus, context) if whose else None
        if sender == "":
            return Found(excuse=say("who"))
        subjects = [one.text for one in with_role(lookup.narrowed_by, "subject")]
        words = " ".join([reference.text, *subjects] if reference.by_name else subjects)
        query = replace(
            query_for(sender, words, context), unread="status" in told, message_id=linked_message_id(" ".join(notes))
        )
        if "was" in told:
            since, before = period(told["was"].text, context.present)
            query = replace(query, since=since, before=before)
        with open_mailbox(context) as mailbox:
            mails = list(islice(search(mailbox, with_likely_sender(query, sender, mailbox, context)), MOST_OFFERED))
        items = [
            item(one.id, one.content.sender.name or one.content.sender.address, subject_of(one), one.arrived, context)
            for one in mails
        ]
        excuse = say("none", what=describe_search(sender, words))
        if is_last or "sort" in told:
            return Found(items=items[:1], excuse=excuse)
        is_named = bool(told or words or query.message_id)
        shown = [one for one in items if one.id in {seen.id for seen in in_view(focus)}]
        if shown and is_named:
            return Found(items=shown)
        is_one_sender = len({one.content.sender.address.casefold() for one in mails}) == 1
        if (is_named and is_one_sender) or (self.takes_the_newest and (is_named or not reference.pronoun)):
            return Found(items=items[:1], excuse=excuse)
        return Found(items=items, excuse=excuse, question="" if is_named else say("ask_which"))


def search(mailbox: Mailbox, query: Query) -> Iterator[StoredMail]:
    """Falls back on the stems of the words, so that "invoices" finds an invoice."""
    stems = " ".join(
        stem if word.lower().startswith(stem := matching.stem(word.lower())) else word for word in query.words.split()
    )
    tries = [query, *([replace(query, words=stems)] if stems != query.words.lower() else [])]
    for attempt in tries:
        mails = mailbox.search(attempt)
        if first := next(mails, None):
            yield first
            yield from mails
            return


def describe_search(sender: str | None, words: str | None, **others: Any) -> str:
    """Completes "mail ...": " from Ann about 'the lease'"."""
    facts = {"sender": sender and spoken(sender), "words": words, **others}
    return "".join(say(f"with_{name}", value=value) for name, value in facts.items() if value)


def linked_message_id(text: str) -> str:
    """The Message-ID of the first link to a mail in a text."""
    return next((f"<{unquote(word.removeprefix(LINK))}>" for word in text.split() if word.startswith(LINK)), "")
