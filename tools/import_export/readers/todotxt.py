"""todo.txt: one task on each line, as github.com/todotxt/todo.txt describes it."""

import re

from gofer.schemas import Priority
from tools.import_export.batch import Batch
from tools.import_export.readers import tasks
from tools.import_export.readers.dates import Dates
from tools.import_export.readers.tasks import ParsedTask
from tools.import_export.replies import say
from tools.import_export.source import Source

PRIORITIES: dict[str, Priority] = {"": "medium", "A": "high", "B": "medium"}
FREQUENCIES = {"d": "DAILY", "w": "WEEKLY", "m": "MONTHLY", "y": "YEARLY"}
_DAY = r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
_START = re.compile(
    rf"(?P<done>(?:x|X(?= (?:{_DAY}))) )?(?:\((?P<priority>[A-Z])\) )?(?:(?P<first>{_DAY}) )?"
    rf"(?(done)(?:\((?P<kept>[A-Z])\) )?(?:(?P<second>{_DAY}) )?)"
)
_TAG = re.compile(r"[+@][^\W\d]\S*|[+@]\d+[^\W\d]\S*")
_KEYED = re.compile(r"(due|t|rec|pri):(\S+)", re.I)


def resembles(text: str) -> bool:
    lines = [line.split() for line in text.splitlines() if line.strip()]
    marked = sum(bool(_start(words)[0]) or any(map(_is_mark, words)) for words in lines)
    return 2 * marked >= len(lines)


def read(source: Source, batch: Batch) -> None:
    lines = [(number, line.split()) for number, line in enumerate(source.lines, 1) if line.strip()]
    dates = Dates(((number, cell) for number, words in lines for cell in _dates_in(words)), batch)
    for number, words in batch.counted(lines):
        start = _start(words)
        words = words[len(start[0].split()) :]
        keyed, title = _keyed(words), _title(words)
        parsed = ParsedTask(batch.at(number, title), title, tags=[word[1:] for word in words if _TAG.fullmatch(word)])
        parsed.priority = PRIORITIES.get(start["priority"] or start["kept"] or keyed.get("pri", "").upper(), "low")
        parsed.done, first = bool(start["done"]), dates.moment(start["first"] or "")
        parsed.created_at = dates.moment(start["second"] or "") if parsed.done else first
        parsed.completed_at = first
        _schedule(parsed, keyed, dates)
        tasks.add(parsed, batch)


def _start(words: list[str]) -> re.Match[str]:
    start = _START.match(" ".join(words))
    assert start, "every part of it is optional"
    return start


def _is_mark(word: str) -> bool:
    return bool(_TAG.fullmatch(word) or _KEYED.fullmatch(word))


def _keyed(words: list[str]) -> dict[str, str]:
    return {found[1].lower(): found[2] for word in words if (found := _KEYED.fullmatch(word))}


def _dates_in(words: list[str]) -> list[str]:
    start = _start(words)
    return [start["first"] or "", start["second"] or "", _keyed(words).get("due", "")]


def _title(words: list[str]) -> str:
    """The words without their key:value pairs and trailing tags. A tag in the middle stays."""
    kept = [word for word in words if not _KEYED.fullmatch(word)]
    end = len(kept)
    while end and (_TAG.fullmatch(kept[end - 1]) or ":" in kept[end - 1]):
        end -= 1
    return " ".join([*kept[:end], *(word for word in kept[end:] if not _TAG.fullmatch(word))] or kept)


def _schedule(parsed: ParsedTask, keyed: dict[str, str], dates: Dates) -> None:
    due = keyed.get("due", "")
    parsed.set_due(dates.due(due), due)
    if "t" in keyed:
        parsed.notes.append(say("starts", value=keyed["t"]))
    if said := keyed.get("rec"):
        parsed.due.rule, parsed.after_completion = _rule(said), not said.startswith("+")


def _rule(said: str) -> str:
    if said.lstrip("+") in ("b", "1b"):
        return "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"
    found = re.fullmatch(r"\+?(\d{0,4})([dwmy])", said)
    return f"FREQ={FREQUENCIES[found[2]]};INTERVAL={found[1] or 1}" if found else said
