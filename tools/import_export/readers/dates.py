"""The dates in a table's cells. Whether 3/4 is in March or in April is decided once, for the whole file."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from gofer.dates.formatting import spell_date
from gofer.errors import GoferError
from gofer.fields import YEARS
from gofer.nlu.grammars.dates import Unreadable, read
from tools.import_export.batch import Batch
from tools.import_export.readers.tasks import Due
from tools.import_export.replies import one_line, quoted, say

LONGEST = 300
RECENT = timedelta(days=92)
"""A date with no year is taken to be overdue if it was this recent."""
SERIAL_ZERO = datetime(1899, 12, 30)
"""What a spreadsheet counts days from."""
_NUMERIC = re.compile(r"(?<![\d/.:-])(\d{1,2})([/.-]) ?(\d{1,2})(?:\2 ?(\d{4}|\d\d)|(?<=/\d)|(?<=/\d\d))(?![\d/-])")
_NO_SUCH_MONTH = re.compile(r"\b\d{4}[-/.](?:1[3-9]|[2-9]\d)[-/.]\d")
"""A lenient parser would rescue 2027-13-01 as the 13th of January."""
_SERIAL = re.compile(r"[2-7]\d{4}(?:[.,]\d+)?")
_ISO = re.compile(r"\d{4}-\d\d-\d\d|\d{8}(?:T|$)")
_DEFAULTS = datetime(2000, 1, 1, 0), datetime(2004, 3, 2, 1)
_NOTHING = {"", "-", "–", "—", "n/a", "#n/a", "na", "none", "null", "nan", "no date", "no due date"}


class Dates:
    def __init__(self, cells: Iterable[tuple[int, str]], batch: Batch) -> None:
        """`cells` are all of the file's dates, each with its line."""
        self._present = replace(batch.present, day_first=_is_day_first(cells, batch))
        self._known: dict[tuple[str, tzinfo | None], Due | None] = {}
        self._notes, self._has_guessed = batch.summary.notes, False

    def due(self, cell: str, zone: tzinfo | None = None) -> Due | None:
        """None if it cannot be read. `zone` is that of a time which names none."""
        if (cell, zone) not in self._known:
            self._known[cell, zone] = self._due(one_line(cell), zone)
        return (due := self._known[cell, zone]) and replace(due)

    def exact(self, cell: str) -> date | None:
        """A date or a time as it is written, if it names its year, month and day."""
        found = self._exact(one_line(cell)) if cell else None
        return found if found and found.year in YEARS else None

    def birthday(self, cell: str) -> tuple[int, int, int] | None:
        """Its year, or 0, and its month and day. A year of two digits is in the past."""
        text, today = one_line(cell), self._present.today
        if text.isdecimal() and len(text) == 5:
            return _from_serial(text).timetuple()[:3] if _from_serial(text).date() <= today else None
        if not (found := self._exact(text)):
            return (0, *yearless) if (yearless := self._yearless(text)) else None
        if day_of(found) <= today:
            return found.year, found.month, found.day
        return None if str(found.year) in text else (found.year - 100, found.month, found.day)

    def moment(self, cell: str) -> datetime | None:
        if not (found := self.exact(cell)):
            return None
        moment = found if isinstance(found, datetime) else datetime.combine(found, time())
        return moment if moment.tzinfo else moment.replace(tzinfo=self._present.now.tzinfo)

    def clock(self, cell: str) -> time | None:
        with suppress(ValueError):
            return time.fromisoformat(re.sub(r"^(?=\d:)", "0", cell) if ":" in cell else "").replace(tzinfo=None)
        if re.fullmatch(r"0[.,]\d+", cell):  # a spreadsheet's fraction of a day
            return _from_serial(cell).time()
        return due.at if (due := self.due(cell)) else None

    def _due(self, text: str, zone: tzinfo | None) -> Due | None:
        if text.lower() in _NOTHING:
            return Due()
        if not (found := self._exact(text)):
            return self._from_phrase(text, zone)
        if found.year not in YEARS:
            return None
        # A spreadsheet writes a date with no time as its midnight.
        if not isinstance(found, datetime) or (found.time() == time() and not found.utcoffset()):
            return Due(day_of(found))
        local = self._local(found, zone)
        return Due(local.date(), local.time())

    def _exact(self, text: str) -> date | None:
        """None unless the text names a year, a month and a day."""
        if _SERIAL.fullmatch(text):
            return _from_serial(text)
        if _ISO.match(text):
            with suppress(ValueError):
                return datetime.fromisoformat(text)
        if len(text) > LONGEST or text.isdigit():
            return None
        if (numeric := _NUMERIC.search(text)) and numeric[4]:
            day, month = (numeric[1], numeric[3]) if self._present.day_first else (numeric[3], numeric[1])
            year = numeric[4] if len(numeric[4]) == 4 else f"20{numeric[4]}"
            text = text.replace(numeric[0], f"{year}-{month:0>2}-{day:0>2}", 1)
            with suppress(ValueError):  # much quicker than the lenient parser
                return date.fromisoformat(text)
        if _NO_SUCH_MONTH.search(text):
            return None
        with suppress(ValueError, ArithmeticError, Warning), warnings.catch_warnings(action="error"):
            one, other = (parser.parse(text, default=default) for default in _DEFAULTS)
            one.utcoffset()  # which raises for an impossible offset
            if one.date() == other.date():
                return one if one.hour == other.hour else one.date()
        return None

    def _from_phrase(self, text: str, zone: tzinfo | None) -> Due | None:
        if re.fullmatch(r"\d+\.?\d*", text) or _NO_SUCH_MONTH.search(text):
            return None
        try:
            when = read(text, self._present)
        except Unreadable:
            return None
        day, at = when.due(self._present)
        if day and not when.recurrence and self._yearless(text) == (day.month, day.day):
            day = self._in_its_year(day, text)
        if day and at is not None and zone and not when.recurrence:
            local = self._local(datetime.combine(day, at), zone)
            day, at = local.date(), local.time()
        return Due(day, at, when.recurrence, text) if day else None

    def _yearless(self, text: str) -> tuple[int, int] | None:
        """The month and the day, if the text names them and no year."""
        with suppress(ValueError, ArithmeticError, Warning), warnings.catch_warnings(action="error"):
            first = self._present.day_first
            one, other = (parser.parse(text[:LONGEST], default=default, dayfirst=first) for default in _DEFAULTS)
            if one.year != other.year and (one.month, one.day) == (other.month, other.day):
                return one.month, one.day
        return None

    def _in_its_year(self, day: date, text: str) -> date:
        today = self._present.today
        with suppress(ValueError):
            if day > today and today - (earlier := day.replace(year=day.year - 1)) <= RECENT:
                day = earlier
        if not self._has_guessed:
            self._has_guessed = True
            self._notes.append(say("assumed_year", value=quoted(text), day=spell_date(day)))
        return day

    def _local(self, moment: datetime, zone: tzinfo | None) -> datetime:
        zone = moment.tzinfo or zone
        return moment.replace(tzinfo=zone).astimezone(self._present.now.tzinfo) if zone else moment


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def zone_named(name: str) -> tzinfo | None:
    with suppress(LookupError, ValueError, OSError):
        return ZoneInfo(name) if name else None
    return None


def _from_serial(text: str) -> datetime:
    return SERIAL_ZERO + timedelta(minutes=round(float(text.replace(",", ".")) * 24 * 60))


def _is_day_first(cells: Iterable[tuple[int, str]], batch: Batch) -> bool:
    proofs: dict[bool, str] = {}
    doubtful = None
    for line, cell in cells:
        if numeric := _NUMERIC.search(cell[:LONGEST]):
            first, second = int(numeric[1]), int(numeric[3])
            if min(first, second) <= 12 < max(first, second) <= 31:
                proofs.setdefault(first > 12, say("value_on_line", value=quoted(cell), line=line))
            elif first != second and max(first, second) <= 12:
                doubtful = doubtful or numeric
    if len(proofs) > 1:
        raise GoferError(say("mixed_dates", day_first=proofs[True], month_first=proofs[False]))
    if proofs or not doubtful:
        return next(iter(proofs), batch.present.day_first)
    if doubtful[2] == ".":  # no country writes the month first with dots
        return True
    batch.summary.notes.append(say("assumed_dmy" if batch.present.day_first else "assumed_mdy", value=doubtful[0]))
    return batch.present.day_first
