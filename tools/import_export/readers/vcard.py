"""vCard 2.1, 3.0 and 4.0. Only the lines that Gofer has a use for are parsed, so a damaged photo costs nothing."""

import io
import quopri
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass

from vobject.base import ParseError, getLogicalLines, parseLine
from vobject.vcard import splitFields

from gofer.dates.places import known_zone
from gofer.errors import GoferError
from gofer.fields import decode_text
from gofer.schemas import Person
from tools.import_export.batch import Batch, Entry, digest
from tools.import_export.readers import people
from tools.import_export.replies import one_line, quoted, say
from tools.import_export.source import Source

_WANTED = re.compile(r"(?:[\w-]+\.)?(FN|N|ORG|NICKNAME|EMAIL|TEL|BDAY|TZ|UID|KIND|X-ADDRESSBOOKSERVER-KIND)[;:]", re.I)
_PADDED_BREAK = re.compile(r"=[ \t]+$", re.M)
"""Quoted-printable allows spaces after the sign that continues a line, and vobject does not."""
_BEGIN = re.compile(r"(?:^|(?<=END:VCARD))(?:\xef\xbb\xbf|[ \t])*BEGIN:VCARD[ \t]*$", re.I | re.M)


@dataclass(frozen=True)
class Value:
    raw: str
    types: frozenset[str]
    preference: int

    @property
    def text(self) -> str:
        return one_line(re.sub(r"\\(.)", lambda found: " " if found[1] in "nN" else found[1], self.raw))


Card = dict[str, list[Value]]


def read(source: Source, batch: Batch) -> None:
    # Latin-1 keeps each byte as it is, until its line has said which charset it is in.
    before, *texts = _BEGIN.split(re.sub(r"\r+\n?", "\n", source.content.decode("latin-1")))
    if not texts:
        raise GoferError(say("not_vcard", name=quoted(source.name)))
    line = 1 + before.count("\n")
    for text in batch.counted(texts):
        card, unread = _card(text)
        entry = batch.at(line, name := _name(card))
        line += text.count("\n")
        if "group" in (_first(card, "KIND").lower(), _first(card, "X-ADDRESSBOOKSERVER-KIND").lower()):
            entry.skip("group_card")
        elif not name:
            entry.skip("no_name")
        else:
            for property_name in unread:
                entry.repair("bad_property", name=property_name)
            if "END:VCARD" not in text.upper():
                entry.repair("no_end", marker="END:VCARD")
            email = people.email([value.text for value in card["EMAIL"]], entry)
            person = Person(id=0, name=name, email=email, phone=_phone(card, entry, batch))
            person.birthday, person.timezone = _birthday(card, entry), _zone(card)
            batch.people.append((digest(_first(card, "UID") or (name, person.email, person.phone)), person))


def _card(text: str) -> tuple[Card, list[str]]:
    """Returns the card, and the names of the lines that cannot be read."""
    card: Card = defaultdict(list)
    unread = []
    for line, _ in getLogicalLines(io.StringIO(_PADDED_BREAK.sub("=", text))):
        if wanted := _WANTED.match(line):
            try:
                card[wanted[1].upper()].append(_value(line))
            except (ParseError, UnicodeError):
                unread.append(wanted[1].upper())
    for name, values in card.items():
        card[name] = sorted((value for value in values if value.text.strip("; ")), key=lambda value: value.preference)
    return card, unread


def _value(line: str) -> Value:
    _, listed, text, _ = parseLine(line)
    parameters = {name.upper(): values for name, *values in listed}
    types = frozenset(word for parameter in listed for part in parameter for word in part.upper().split(","))
    content = text.encode("latin-1")
    if "QUOTED-PRINTABLE" in types:
        content = quopri.decodestring(content)
    rank = next(iter(parameters.get("PREF", [])), "")
    preference = int(rank) if rank.isdecimal() and len(rank) < 4 else 1 if "PREF" in types else 1000
    # Valid UTF-8 wins over the label: an editor that saves a file anew does not change its labels.
    charset = next((name for name in parameters.get("CHARSET", []) if name.upper() != "UTF-8"), "cp1252")
    return Value(decode_text(content, charset), types, preference)


def _first(card: Card, name: str) -> str:
    return card[name][0].text if card[name] else ""


def _name(card: Card) -> str:
    family, given, middle, *_ = [*_parts(card, "N"), "", "", ""]
    names = (_first(card, "FN"), f"{given} {middle} {family}", _first(card, "NICKNAME"), *_parts(card, "ORG")[:1])
    return people.name_of(*names, _first(card, "EMAIL"))


def _parts(card: Card, name: str) -> list[str]:
    fields = splitFields(card[name][0].raw) if card[name] else []
    return [part if isinstance(part, str) else " ".join(part) for part in fields]


def _phone(card: Card, entry: Entry, batch: Batch) -> str | None:
    voices = [value for value in card["TEL"] if "VOICE" in value.types or not value.types & {"FAX", "PAGER"}]
    said = [value.text for value in sorted(voices, key=lambda value: (value.preference, "CELL" not in value.types))]
    return people.phone(said, entry, batch)


def _birthday(card: Card, entry: Entry) -> str | None:
    if not (said := _first(card, "BDAY")):
        return None
    if born := people.iso_birthday(said, has_year="X-APPLE-OMIT-YEAR" not in card["BDAY"][0].types):
        return born
    entry.repair("bad_birthday", value=quoted(said))
    return None


def _zone(card: Card) -> str | None:
    """An offset is passed over, since it does not say when the clocks change."""
    with suppress(ValueError):
        return known_zone(_first(card, "TZ"))
    return None
