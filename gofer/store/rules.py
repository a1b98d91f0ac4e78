"""Stores the user's rules and the scheduler's state: occasions handled, mail seen, and when to check next."""

from collections.abc import Collection, Mapping
from datetime import date, datetime, time
from functools import cache, lru_cache
from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from gofer.store.bulk import Bulk, batches
from gofer.store.notices import alarms
from gofer.store.rows import Condition, NumberedRows, Rows
from gofer.store.tables import RINGING_KINDS, Instant, choices, counters, ledger, metadata, occurrences, tasks

rules = sa.Table(
    "rules",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("fields", sa.JSON, nullable=False),
)

occasions = sa.Table(
    "occasions",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("rule", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("claimed_at", Instant, nullable=False),
)

watches = sa.Table(
    "watches",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("since", Instant, nullable=False),
    sa.Column("looked_at", Instant, nullable=False),
    sa.Column("wake_at", Instant, nullable=False),
    sa.Column("version", sa.BigInteger, nullable=False),
    sa.Column("zone", sa.Text),
)

mailboxes = sa.Table(
    "mailboxes",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("validity", sa.BigInteger),
    sa.Column("last_uid", sa.BigInteger, nullable=False),
    sa.Column("tried_at", Instant),
    sa.Column("failing_since", Instant),
)

arrivals = sa.Table(
    "arrivals",
    metadata,
    sa.Column("user", sa.Text, primary_key=True),
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("at", Instant, nullable=False),
    sa.Column("mail", sa.JSON, nullable=False),
)

BEGINNING = ""
"""The key that records since when a rule has applied."""
RESTORED = ""
"""Used as a rule's name: its beginning is when the home was last restored from a backup."""
SECOND_TIME = " second"
"""Ends the key of a task that is due in the second pass of a repeated hour."""


class StoredRule(BaseModel):
    name: str
    fields: dict[str, Any]
    """A whole rule, or what the user changed of one that is built in or in the file."""


class Rules(NumberedRows[StoredRule]):
    table = rules
    model = StoredRule

    def all(self) -> dict[str, dict[str, Any]]:
        return {rule.name: rule.fields for rule in self._load(self._query().order_by(rules.c.name))}

    def write(self, name: str, fields: dict[str, Any] | None) -> None:
        self._delete(rules.c.name == name)
        if fields:
            self._insert(name=name, fields=fields)
        self.next_id()  # which moves the user's version on, so that the next tick looks


class Claim(BaseModel):
    key: str
    claimed_at: datetime


class Occasions(Rows[Claim]):
    """Whatever writes here must be in a transaction."""

    table = occasions
    model = Claim

    def claimed(self, rule: str, keys: Collection[str]) -> dict[str, datetime]:
        queries = (self._query(occasions.c.rule == rule, occasions.c.key.in_(some)) for some in batches([*keys]))
        return {claim.key: claim.claimed_at for query in queries for claim in self._load(query)}

    def by_instant(self, rule: str, subject: str) -> list[Claim]:
        """Returns the claims keyed by the subject and an instant, as version 0.1 wrote them for tasks."""
        key = occasions.c.key
        return self._load(self._query(occasions.c.rule == rule, key > f"{subject} 0", key < f"{subject} :"))

    def release(self, rule: str, keys: Collection[str]) -> None:
        self._delete(occasions.c.rule == rule, occasions.c.key.in_(keys))

    def claim(self, rule: str, key: str, now: datetime) -> bool:
        """Claims an occasion. Returns True only the first time."""
        return self.claim_all(rule, [key], now)

    def claim_all(self, rule: str, keys: Collection[str], now: datetime) -> bool:
        """Claims the occasions. Returns True if none had been claimed."""
        taken = self.claimed(rule, keys)
        rows = [{"rule": rule, "key": key, "claimed_at": now} for key in {*keys} - taken.keys()]
        Bulk(self._connection, self._user).add(occasions, rows)
        return not taken

    def begin(self, rule: str, now: datetime) -> None:
        self._delete(occasions.c.rule == rule, occasions.c.key == BEGINNING)
        self.claim(rule, BEGINNING, now)


@lru_cache
def needs_checking(rule: str, today: date, *, ahead_only: bool) -> Condition:
    """Selects tasks that repeat or remind again, are not overdue, or have a due time that the rule has not handled."""
    current = (tasks.c.due_date >= today) | tasks.c.recurrence.is_not(None) | tasks.c.remind_again.is_not(None)
    if ahead_only:
        return current
    number, day, at = (sa.cast(tasks.c[name], sa.Text) for name in ("id", "due_date", "due_time"))
    clock = sa.func.coalesce(sa.func.substr(at, 1, 8), "")
    key = "task:" + number + " due " + day + " " + clock + sa.case((tasks.c.due_fold, SECOND_TIME), else_="")
    return current | ~sa.exists().where(
        occasions.c.user == tasks.c.user, occasions.c.rule == rule, occasions.c.key == key
    )


class Watch(BaseModel):
    since: datetime
    """When the user first did anything. No occasion before that was missed."""
    looked_at: datetime
    wake_at: datetime
    version: int
    zone: str | None = None
    """The one in which `wake_at` was worked out."""


class Watches(Rows[Watch]):
    table = watches
    model = Watch

    def start(self, now: datetime) -> Watch:
        """Starts a check. Call it before reading anything else, so that a change during the check causes another."""
        first, version = self._connection.execute(sa.select(_first_seen(self._user), _version(self._user))).one()
        since = last.since if (last := self._one()) else first or now
        return Watch(since=since, looked_at=now, wake_at=now, version=version, zone=str(now.tzinfo))

    def is_kept(self) -> bool:
        return self._one() is not None

    def put(self, watch: Watch) -> None:
        self._put({}, watch)

    def wake(self, now: datetime) -> None:
        """Has the next tick look at the user, after a change that it would otherwise pass over."""
        self._update(wake_at=now)


def timers_due_by(connection: sa.Connection, day: date) -> list[tuple[str, date, time | None, bool, str | None]]:
    """All users' running timers and alarms up to that day: the user, the due date, time and fold, and a chosen zone."""
    return [tuple(row) for row in connection.execute(_timers_due_by(), {"day": day})]


@cache
def _timers_due_by() -> sa.Select[Any]:
    c, zone = tasks.c, (choices.c.user == tasks.c.user) & (choices.c.name == "timezone")
    wanted = c.kind.in_(RINGING_KINDS), c.status == "pending", c.deleted_at.is_(None), c.due_date <= sa.bindparam("day")
    columns = sa.select(c.user, c.due_date, c.due_time, c.due_fold, choices.c.value)
    return columns.select_from(tasks.outerjoin(choices, zone)).where(*wanted)


def ends_of_snoozes(connection: sa.Connection, first: datetime, last: datetime) -> set[tuple[str, datetime]]:
    """All users' snoozes of tasks that end between the two moments."""
    wanted = alarms.c.at.between(first, last), alarms.c.kind == "task", alarms.c.minutes_before.is_(None)
    return {(user, at) for user, at in connection.execute(sa.select(alarms.c.user, alarms.c.at).where(*wanted))}


def users_to_check(
    connection: sa.Connection, now: datetime, day: date, soon: datetime, usual_zone: str, zones: Mapping[str, str]
) -> list[str]:
    """The users for whom something may be due, in one statement. `zones` are those that the settings give to users.

    Before a watch's time to wake, a change matters only if it is of the user's zone, or if the user has a task due by
    `day`, an event that starts by `soon`, or an alarm or a rule of their own.
    """
    return list(connection.scalars(_users_to_check(usual_zone, *zones.items()), {"now": now, "day": day, "soon": soon}))


@cache  # building it costs more than running it
def _users_to_check(usual_zone: str, *zones: tuple[str, str]) -> sa.Select[Any]:
    now, soon = (sa.bindparam(name, type_=Instant()) for name in ("now", "soon"))
    day = sa.bindparam("day", type_=sa.Date())
    known = sa.select(counters.c.user).distinct().subquery()
    user = known.c.user
    near = sa.or_(
        sa.exists().where(tasks.c.user == user, tasks.c.status == "pending", tasks.c.due_date <= day),
        sa.exists().where(occurrences.c.user == user, occurrences.c.end >= now, occurrences.c.start <= soon),
        sa.exists().where(alarms.c.user == user),
        sa.exists().where(rules.c.user == user),
    )
    unquoted = sa.func.replace(sa.cast(choices.c.value, sa.Text), '"', "")
    chosen = sa.select(sa.func.nullif(unquoted, "null")).where(choices.c.user == user, choices.c.name == "timezone")
    given = sa.case(dict(zones), value=user, else_=usual_zone) if zones else sa.literal(usual_zone)
    elsewhere = watches.c.zone.is_distinct_from(sa.func.coalesce(chosen.scalar_subquery(), given))  # or has no watch
    changed = watches.c.version.is_distinct_from(_version(user))
    wanted = sa.or_(watches.c.wake_at <= now, elsewhere, changed & near)
    return sa.select(user).outerjoin(watches, watches.c.user == user).where(wanted)


def _first_seen(user: str | sa.ColumnElement[str]) -> sa.ColumnElement[datetime]:
    first = sa.select(ledger.c.timestamp).where(ledger.c.user == user).order_by(ledger.c.number).limit(1)
    return first.scalar_subquery()


def _version(user: str | sa.ColumnElement[str]) -> sa.ColumnElement[int]:
    """A number that rises with each finished step, and with each row that is stored without a step."""
    ended = sa.select(ledger.c.number).where(ledger.c.user == user, ledger.c.status != "pending")
    last = ended.order_by(ledger.c.number.desc()).limit(1).scalar_subquery()
    numbered = sa.select(sa.func.sum(counters.c.value)).where(counters.c.user == user).scalar_subquery()
    return sa.func.coalesce(last, 0) + sa.func.coalesce(numbered, 0)


class MailCursor(BaseModel):
    """How far a mail folder has been read."""

    key: str
    validity: int | None = None
    last_uid: int = 0
    tried_at: datetime | None = None
    failing_since: datetime | None = None


class Mailboxes(Rows[MailCursor]):
    table = mailboxes
    model = MailCursor

    def get(self, key: str) -> MailCursor:
        return self._one(key=key) or MailCursor(key=key)

    def put(self, cursor: MailCursor) -> None:
        self._put({"key": cursor.key}, cursor)


class Arrival(BaseModel):
    key: str
    at: datetime
    mail: dict[str, Any]


class Arrivals(Rows[Arrival]):
    """New mail, kept for a while so that a rule that is held back can still meet it."""

    table = arrivals
    model = Arrival

    def put(self, arrival: Arrival) -> None:
        if not self._one(key=arrival.key):
            self._insert(**arrival.model_dump())

    def since(self, moment: datetime) -> list[Arrival]:
        return self._load(self._query(arrivals.c.at >= moment).order_by(arrivals.c.at, arrivals.c.key))

    def drop_before(self, moment: datetime) -> None:
        self._delete(arrivals.c.at < moment)
