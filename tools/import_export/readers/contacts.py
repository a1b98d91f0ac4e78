"""A CSV of contacts: Google's in its present and its older layout, Outlook's, or a plain one."""

import re
from collections.abc import Sequence

from gofer.schemas import Person
from tools.import_export.batch import Batch, Entry, digest
from tools.import_export.readers import people, table
from tools.import_export.readers.dates import Dates
from tools.import_export.replies import keyword, one_line, quoted, say
from tools.import_export.source import Source

HEADERS = table.WORDS["contacts"]
_EMAIL = re.compile(r"(?:primary|secondary|home|work|other)?e?mail(?:adresse?)?\d*(?:value|address|adresse)?\d*")
_PHONE = re.compile(
    r"(?:primary|mobile|cell|home|business|work|other|car|companymain)?(?:tele)?phone\d*(?:value|number)?\d*"
    r"|mobile(?:number)?|cell|tel|mobiltelefon|telefon(?:privat|geschäftlich)?\d*"
)
_NO_BIRTHDAY = re.compile(r"[0/.\-– ]*|n/?a|none|null|#n/a|0?1[/.]0?1[/.]4501|4501-01-01", re.I)
"""Outlook writes 0/0/00, or the first day of the year 4501."""
SEVERAL = re.compile(r":::|[;\n]")


def fit(names: Sequence[str]) -> int:
    """Scores a header, and gives 0 to a table of tasks that merely has a "Name" and an "Email"."""
    columns = table.columns_of(names, HEADERS).keys()
    if {"task", "todo"}.intersection(names):
        return 0
    is_of_tasks = table.has_task_columns(names) or {"priority", "subject", "title"}.intersection(names)
    return _known(names) if columns & {"first", "last"} or not is_of_tasks else 0


def _known(names: Sequence[str]) -> int:
    columns = table.columns_of(names, HEADERS).keys()
    details = sum(bool(_EMAIL.fullmatch(name) or _PHONE.fullmatch(name)) for name in names) + ("birthday" in columns)
    return len(columns) + details if details and columns & {"name", "first", "last"} else 0


def read(source: Source, batch: Batch) -> None:
    header, lines = table.read_lines(source, _known, "not_contacts", batch)
    columns = table.columns_of(header.names, HEADERS)
    emails = [place for place, name in enumerate(header.names) if _EMAIL.fullmatch(name)]
    phones = [place for place, name in enumerate(header.names) if _PHONE.fullmatch(name)]
    born = [(line.number, line.cells[columns["birthday"]]) for line in lines if "birthday" in columns]
    dates = Dates(((number, cell) for number, cell in born if not _NO_BIRTHDAY.fullmatch(cell)), batch)
    if "notes" in columns and any(line.cells[columns["notes"]] for line in lines):
        batch.summary.notes.append(say("contact_notes"))
    for line in batch.counted(lines):
        cells = line.named(columns)
        addresses, numbers = (_ranked(places, header.names, line.cells) for places in (emails, phones))
        parts = " ".join(cells[part] for part in ("first", "middle", "last"))
        name = people.name_of(cells["name"], parts, cells["nickname"], cells["company"], *addresses)
        entry = batch.at(line.number, name)
        if not name:
            entry.skip("no_name")
            continue
        email, phone = people.email(addresses, entry), people.phone(numbers, entry, batch)
        person = Person(id=0, name=name, email=email, phone=phone)
        person.birthday = _birthday(cells["birthday"], entry, dates)
        batch.people.append((digest((name, person.email, person.phone)), person))


def _ranked(places: Sequence[int], names: Sequence[str], cells: Sequence[str]) -> list[str]:
    """The cells' values, the preferred one first and then a mobile. Google's labels are in a neighbouring column."""
    labelled = []
    for place in places:
        stem = names[place].removesuffix("value")
        beside = [cells[names.index(name)] for name in (f"{stem}label", f"{stem}type") if name in names]
        label = keyword(" ".join([*beside, names[place]]))
        if not any(word in label for word in ("fax", "pager")):
            rank = not label.startswith(("*", "primary")), not any(word in label for word in ("mobil", "cell"))
            labelled += [(rank, value) for value in map(one_line, SEVERAL.split(cells[place])) if value]
    return [value for _, value in sorted(labelled, key=lambda one: one[0])]


def _birthday(said: str, entry: Entry, dates: Dates) -> str | None:
    if _NO_BIRTHDAY.fullmatch(said):
        return None
    if born := people.iso_birthday(said):
        return born
    if day := dates.birthday(said):
        return people.birthday(*day)
    entry.repair("bad_birthday", value=quoted(said))
    return None
