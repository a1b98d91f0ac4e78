"""Searches and exports the audit trail, and records the user's feedback on its entries."""

from collections.abc import Callable, Iterator
from typing import Any, get_args

from pydantic import ValidationError

from gofer.actions.tool import Context
from gofer.catalogue import Catalogue
from gofer.errors import GoferError
from gofer.fields import cause
from gofer.learning import feedback
from gofer.schemas import AuditAssumption, AuditEntry, Rating
from gofer.store.ledger import AuditQuery
from graph.arguments import checked, checked_text, require

say = Catalogue(__file__)

EXPORT_PAGE = 500


def checked_query(**given: Any) -> AuditQuery:
    """Validates the filters of a search, and raises GoferError for a wrong one."""
    try:
        return AuditQuery(**given)
    except ValidationError as error:
        fault = error.errors()[0]
        raise GoferError(say("bad_argument", name=fault["loc"][0], cause=cause(fault))) from None


def search(query: AuditQuery, context: Context) -> list[AuditEntry]:
    """Runs a query, reading times with no zone in the user's."""
    query.start, query.end = (
        moment and moment.replace(tzinfo=moment.tzinfo or context.settings.zone) for moment in (query.start, query.end)
    )
    return context.records.audit.search(query)


def export(read_page: Callable[..., list[AuditEntry]]) -> Iterator[str]:
    """Yields the entries as JSON Lines, reading a page at a time."""
    after = None
    while page := read_page(after=after, limit=EXPORT_PAGE):
        yield from (f"{entry.model_dump_json(ensure_ascii=True)}\n" for entry in page)
        after = page[-1].id


def unverified_assumptions(after: str | None, limit: int | None, context: Context) -> list[AuditAssumption]:
    last, place = _parts(after) if after else (None, 0)
    query = checked_query(unverified=True, order="desc", after=last, limit=limit)
    rest = assumptions_of(entry_by_id(last, context))[place + 1 :] if last else []
    rest += [one for entry in context.records.audit.search(query) for one in assumptions_of(entry)]
    return [one for one in rest if one.verified is None][:limit]


def verify(assumption_id: str, correction: str | None, context: Context) -> AuditAssumption:
    """Confirms an assumption, or with a `correction` corrects it."""
    step, place = _parts(assumption_id)
    with context.records.transaction():
        entry = require(context.records.ledger.get(step), "assumption", assumption_id)
        assumption = require(dict(enumerate(entry.assumptions)).get(place), "assumption", assumption_id)
        feedback.verify(entry, assumption, correction, context)
    return assumptions_of(entry)[place]


def rate(turn_or_entry: str, rating: Rating, comment: str | None, context: Context) -> None:
    if rating not in get_args(Rating):
        raise GoferError(say("bad_rating", rating=rating))
    name = checked("turn or entry", turn_or_entry)
    comment = None if comment is None else checked_text("comment", comment)
    with context.records.transaction():
        records = context.records
        if records.messages.rate(name, rating, comment):
            entries = records.audit.search(AuditQuery(turn=name))
        else:
            entries = require(records.ledger.among([name]), "turn or audit entry", name)
        for entry in entries:
            feedback.rate(entry, rating, comment, context)


def entry_by_id(entry_id: str, context: Context) -> AuditEntry:
    return context.records.audit.entry(checked("entry", entry_id))


def assumptions_of(entry: AuditEntry) -> list[AuditAssumption]:
    return [
        AuditAssumption(**one.model_dump(), id=f"{entry.id}:{place}", entry=entry.id, tool=entry.tool)
        for place, one in enumerate(entry.assumptions)
    ]


def _parts(assumption_id: str) -> tuple[str, int]:
    step, _, place = checked("assumption", assumption_id).rpartition(":")
    require(place.isdecimal(), "assumption", assumption_id)
    return step, int(place)
