"""The tools that reply to a received mail and forward it, in its thread."""

from collections.abc import Sequence
from email import message_from_bytes, policy
from email.message import EmailMessage
from hashlib import sha256
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, Field

from gofer.accounts import READING, SENDING, mail_account
from gofer.actions.tool import Context, Preview
from gofer.catalogue import series
from gofer.dates.when import Present
from gofer.dialogue.draft import Draft, Found, Lookup
from gofer.dialogue.entities import Entity, with_role
from gofer.dialogue.focus import Focus
from gofer.dialogue.handler import Slot
from gofer.errors import ToolError
from gofer.fields import MAX_MESSAGE, Line, Text, excerpt, is_address, mail_address
from tools.mail import smtp
from tools.mail.inbox import selector
from tools.mail.inbox.read import size
from tools.mail.inbox.selector import SLOT, MailIds, MailTool, say
from tools.mail.mailbox import MOST_BYTES, StoredMail
from tools.mail.message import LONGEST_HEADER, Attachment, Correspondent, is_message_id
from tools.mail.outgoing import Outgoing, SendsMail, Sent, find_recipient
from tools.mail.send import MAX_RECIPIENTS, Addresses, SendEmail, Subject
from tools.people.search import addressed, looks_like_someone

MOST_REFERENCES, MOST_FILES = 20, 100
HEADER_BYTES = 200_000
TEXT_FILE = "message.txt"
AS_WRITTEN = policy.SMTP.clone(cte_type="7bit", refold_source="none")
LAST_RESORT = 0.01
"""The confidence of a reading that is used only if no other finds anything."""


def _message_id(text: str) -> str:
    if not is_message_id(text):
        raise ValueError(f"{text[:80]!r} is not a Message-ID")
    return text


class Response(Outgoing):
    mail_ids: MailIds
    to: Annotated[Addresses, Field(min_length=1)] | None = None
    cc: Annotated[Addresses, Slot("cc", say("ask_cc"), many=True, finds=True)] = []
    also: Annotated[Addresses, Field(description="further recipients"), Slot("also", many=True, finds=True)] = []
    without: Annotated[
        Addresses, Field(description="who is to get no copy"), Slot("without", many=True, finds=True)
    ] = []
    subject: Subject | None = None
    body: Text | None = None
    references: Annotated[list[Annotated[str, AfterValidator(_message_id)]], Field(max_length=MOST_REFERENCES)] = []


class Answer(Response):
    body: Annotated[Text, Slot("body", say("ask_body"), "message", fits=lambda _: True, about="the text")]
    subject: Annotated[Subject | None, Slot("subject", about="a subject")] = None
    to_all: Annotated[bool, Slot("scope", read=lambda entity, _: entity.value != "one")] = False
    remarks: Annotated[list[Line], Field(max_length=2)] = []
    """What the card says of the recipients."""


class File(BaseModel):
    name: str
    size: int
    sha256: str


class Forwarding(Response):
    to: Annotated[
        Addresses, Field(min_length=1), Slot("person", say("ask_to"), many=True, finds=True, fits=looks_like_someone)
    ]
    body: Annotated[
        Text | None, Field(description="a note above it"), Slot("body", say("ask_note"), "message", fits=lambda _: True)
    ] = None
    subject: Annotated[Subject | None, Slot("subject", about="a subject")] = None
    original: str | None = None
    attachments: list[File] = []


R = TypeVar("R", bound=Response)


class Respond(MailTool[R, Sent], SendsMail[R]):
    needs = (*READING, *SENDING)
    editable = SendEmail.editable
    extra_roles = (*MailTool.extra_roles, "clear")
    takes_the_newest = False
    heading: str

    def fill(self, draft: Draft, entities: Sequence[Entity], present: Present) -> None:
        is_new = not (draft.values or draft.lookups)
        naming = [one for one in with_role(entities, "subject") if is_new]  # later, it is the subject to send
        super().fill(draft, [one for one in entities if one.role != "subject"], present)
        for lookup in [lookup for lookup in draft.lookups if lookup.slot == SLOT]:
            lookup.narrowed_by = [*lookup.narrowed_by, *naming]
        for entity in [] if is_new else with_role(entities, "subject"):
            draft.put("subject", entity.text)

    def find(self, lookup: Lookup, draft: Draft, focus: Focus, context: Context) -> Found:
        is_the_mail = lookup.slot == SLOT
        return super().find(lookup, draft, focus, context) if is_the_mail else find_recipient(lookup, focus, context)

    def card(self, args: R, context: Context) -> Preview:
        args = args if args.to and args.subject else self.finalise(args, context)  # as when it is kept as a draft
        people = context.records.people.all()
        to, cc = ([addressed(address, people) for address in group] for group in (args.to or [], args.cc))
        lines = [say(self.heading, to=series(to)), *([say("head_cc", names=", ".join(cc))] if cc else [])]
        lines += [say("preview_subject", subject=args.subject), *self.details(args)]
        return Preview("\n".join([*lines, "", self.text(args)]))

    def details(self, args: R) -> list[str]:
        return []

    def text(self, args: R) -> str:
        return args.signed(args.body or "")

    def recipients(self, args: R) -> list[str]:
        return [*(args.to or ()), *args.cc]

    def compose(self, args: R, context: Context) -> EmailMessage:
        sender = mail_account(context).address or ""
        message = smtp.compose(sender, args.to or [], args.subject or "", self.text(args), context.now, args.cc)
        _set_ids(message, "References", args.references)
        return message


class Reply(Respond[Answer]):
    """Reply to a received mail in its thread: to its sender, or with `to_all` to everyone on it."""

    name = "mail.reply"
    purpose = say("purpose_reply")
    input = Answer
    heading = "preview_reply"
    falls_back_to = SendEmail.name

    def applies(self, entities: Sequence[Entity], focus: Focus) -> bool:
        is_named = with_role(entities, "target", "scope", *selector.NARROWING)
        return bool(is_named or selector.in_view(focus)) and super().applies(entities, focus)

    def readings(self, draft: Draft, focus: Focus, present: Present) -> list[Draft]:
        """To someone who has sent no mail, "reply" means a new one."""
        told = [one for lookup in draft.lookups if lookup.slot == SLOT for one in lookup.narrowed_by]
        if [one.role for one in told] != ["whose"] or not told[0].reference or draft.values.get("to_all"):
            return [draft]
        lookups = [Lookup(slot="to", reference=told[0].reference), *(one for one in draft.lookups if one.slot == "cc")]
        values = {name: value for name, value in draft.values.items() if name == "body"}
        new = Draft(job=SendEmail.name, confidence=LAST_RESORT, values=values, lookups=lookups, keep=draft.keep)
        return [draft, new]

    def finalise(self, args: Answer, context: Context) -> Answer:
        args = super().finalise(args, context)
        if args.to and args.subject and args.references:  # the mail may since have been archived
            return _addressed(args, args.to, args.cc)
        mail = selector.fetch_mail(args.mail_ids[0], context, HEADER_BYTES)
        threaded = {"subject": args.subject or _prefixed("Re:", mail), "references": _references(mail)}
        if args.to:
            return _addressed(args.model_copy(update=threaded), args.to, args.cc)
        to, cc, remarks = _recipients(mail, (mail_account(context).address or "").casefold(), to_all=args.to_all)
        return _addressed(args.model_copy(update={**threaded, "remarks": remarks}), to, [*cc, *args.cc])

    def details(self, args: Answer) -> list[str]:
        return args.remarks

    def compose(self, args: Answer, context: Context) -> EmailMessage:
        message = super().compose(args, context)
        _set_ids(message, "In-Reply-To", args.references[-1:])
        return message


class Forward(Respond[Forwarding]):
    """Forward a received mail with its attachments."""

    name = "mail.forward"
    purpose = say("purpose_forward")
    input = Forwarding
    heading = "preview_forward"
    person_is_sender = False

    def finalise(self, args: Forwarding, context: Context) -> Forwarding:
        args, mail = super().finalise(args, context), selector.fetch_mail(args.mail_ids[0], context)
        content, _ = _checked(args, mail)
        threaded = {"subject": args.subject or _prefixed("Fwd:", mail), "references": _references(mail)}
        return _addressed(args.model_copy(update=content | threaded), args.to, args.cc)

    def details(self, args: Forwarding) -> list[str]:
        files = [f"{one.name} ({size(one.size)})" for one in args.attachments]
        return [say("head_attachments", names=series(files))] if files else []

    def text(self, args: Forwarding) -> str:
        return "\n\n".join(filter(None, [super().text(args), args.original]))

    def compose(self, args: Forwarding, context: Context) -> EmailMessage:
        message = super().compose(args, context)
        for file in _checked(args, selector.fetch_mail(args.mail_ids[0], context))[1]:
            name, (kind, _, subtype) = file.name.replace("=?", "= ?"), file.content_type.partition("/")
            if file.content_type == "message/rfc822" and file.content.isascii():
                inner = message_from_bytes(file.content, policy=AS_WRITTEN)
                message.add_attachment(inner, filename=name)
                continue
            if kind == "message":  # MIME allows such a part no encoding
                kind, subtype = "application", "octet-stream"
            charset = {"charset": file.charset} if file.charset else {}
            message.add_attachment(file.content, maintype=kind, subtype=subtype, filename=name, params=charset)
        return message


def _checked(args: Forwarding, mail: StoredMail) -> tuple[dict[str, Any], list[Attachment]]:
    """The text and the files that go on. Raises ToolError if the arguments already name others."""
    if mail.size > MOST_BYTES:
        raise ToolError(say("too_big", size=size(mail.size)))
    content, files, text = mail.content, list(mail.content.attachments), mail.content.text
    if len(files) > MOST_FILES:
        raise ToolError(say("too_many_files", limit=MOST_FILES))
    if len(text) > MAX_MESSAGE:
        files.append(Attachment(TEXT_FILE, "text/plain", text.encode(), "utf-8"))
        text = say("text_is_attached", name=TEXT_FILE)
    headers = {name: content.header(name) for name in ("From", "Date", "Subject", "To", "Cc")}
    lines = [say("forwarded"), *(f"{name}: {value}" for name, value in headers.items() if value), "", text]
    original = "\n".join(lines).strip()
    listed = [File(name=one.name, size=len(one.content), sha256=sha256(one.content).hexdigest()) for one in files]
    if args.original is not None and (args.original, args.attachments) != (original, listed):
        raise ToolError(say("changed"), "conflict")
    return {"original": original, "attachments": listed}, files


def _recipients(mail: StoredMail, own: str, *, to_all: bool) -> tuple[list[str], list[str], list[str]]:
    """To, Cc, and what the card must say of them. A reply to the user's own mail goes to those whom that went to."""
    content, remarks = mail.content, []
    sender, asked, others = content.sender, content.people("Reply-To"), content.people("To")
    if sender.address.casefold() == own:
        first = others or [sender]
    else:
        first = asked or [sender]
        if {one.address.casefold() for one in first} != {sender.address.casefold()}:
            remarks.append(say("redirected", sender=sender))
    copied = [one for one in (*others, *content.people("Cc")) if to_all and one.address.casefold() != own]
    if unusable := [one.address for one in (*first, *copied) if one.address and not _usable([one])]:
        remarks.append(excerpt(say("left_out", addresses=series(unusable)), 1000))
    if not (to := _usable(first)):
        raise ToolError(say("no_address"))
    return to, _usable(copied), remarks


def _usable(people: Sequence[Correspondent]) -> list[str]:
    addresses = []
    for person in people:
        try:
            addresses += [mail_address(person.address)] if is_address(person.address) else []
        except ValueError:
            continue
    return addresses


def _addressed(args: R, to: Sequence[str], cc: Sequence[str]) -> R:
    """With each recipient once, and `also` and `without` worked in."""
    seen = {address.casefold() for address in args.without}
    groups: list[list[str]] = []
    for group in ([*to, *args.also], cc):
        groups.append([])
        for address in group:
            groups[-1] += [] if address.casefold() in seen else [address]
            seen.add(address.casefold())
    to, cc = groups if groups[0] else (groups[1], [])
    if not to:
        raise ToolError(say("nobody_left"))
    if max(len(to), len(cc)) > MAX_RECIPIENTS:
        raise ToolError(say("too_many", limit=MAX_RECIPIENTS))
    return args.model_copy(update={"to": to, "cc": cc, "also": [], "without": []})


def _prefixed(prefix: str, mail: StoredMail) -> str:
    subject = mail.content.header("Subject").replace("=?", "= ?")
    return excerpt(subject if subject.lower().startswith(prefix.lower()) else f"{prefix} {subject}", LONGEST_HEADER)


def _references(mail: StoredMail) -> list[str]:
    """The thread's first mail and its latest ones, ending with this one (RFC 5322, 3.6.4)."""
    if not (own := mail.content.ids("Message-ID")[:1]):
        return []
    ids = [*(mail.content.ids("References") or mail.content.ids("In-Reply-To")[:1]), *own]
    return ids[:1] + ids[1:][1 - MOST_REFERENCES :]


def _set_ids(message: EmailMessage, name: str, ids: Sequence[str]) -> None:
    """Sets a header unencoded. The library would encode an id longer than a line, which breaks threading."""
    if ids:
        message.policy = AS_WRITTEN
        message.set_raw(name, "\r\n ".join(ids))
