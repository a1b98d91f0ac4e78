"""Restores a backup into an empty home, and reissues the approval requests that were open."""

import shutil
from contextlib import ExitStack, closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from uuid import uuid4

import sqlalchemy as sa

from gofer.approval_request import LIFETIME
from gofer.backup import sqlite
from gofer.backup.archive import DUMP, Archive, DamagedError, Manifest, open_archive, say
from gofer.errors import GoferError
from gofer.home import SYSTEM_FILES, UNFINISHED, make_private
from gofer.settings import Settings
from gofer.store.accounts import authorisations
from gofer.store.chats import pairing_codes, posts
from gofer.store.database import Database, Records, open_database, require_driver
from gofer.store.notices import deliveries
from gofer.store.outbox import outbox
from gofer.store.rules import RESTORED, watches
from gofer.store.tables import REVISION, approvals, counters

OPEN = approvals.c.status.in_(("pending", "approved"))

IGNORED_FILES = (*SYSTEM_FILES, "locks", "gofer.log", "gofer.log.1")


def reopen(database: Database, made_at: datetime, now: datetime) -> int:
    """Prepares a restored database for use. Returns how many approval requests were reissued."""
    with database.connect() as connection:
        for table in (deliveries, posts, pairing_codes, authorisations):  # each may have been sent or used since
            connection.execute(table.delete())
        connection.execute(outbox.update().values(status="restored", due_at=now))
        known = sa.union(*(sa.select(table.c.user) for table in (approvals, counters, watches)))
        users = list(connection.scalars(known))
    asked = 0
    for user in users:
        with database.open(user) as records, records.transaction():
            records.occasions.begin(RESTORED, now)
            asked += _reissue_approvals(records, made_at, now)
    return asked


def _reissue_approvals(records: Records, made_at: datetime, now: datetime) -> int:
    """Reissues open requests under new ids, so that no old decision or button approves one without the warning."""
    threads = sa.select(approvals.c.thread).where(approvals.c.user == records.user, OPEN).distinct()
    found = [one for thread in records.connection.scalars(threads).all() for one in records.approvals.open_in(thread)]
    alive = [one for one in found if one.status == "approved" or one.expires_at > made_at]
    warning = f"\n\n{say('perhaps_done')}"
    for old in alive:
        records.approvals.decide(old.id, "superseded", now)
        fresh = {"id": uuid4().hex, "status": "pending", "expires_at": now + LIFETIME}
        fresh |= {"summary": old.summary.removesuffix(warning) + warning, "decided_at": None, "decided_via": None}
        records.approvals.add(old.model_copy(update=fresh))
    return len(alive)


class Restored(NamedTuple):
    made_at: datetime
    reissued: int


def restore(settings: Settings, path: Path, now: datetime) -> Restored:
    """Restores a backup. Until it finishes, a marker file stops Gofer from starting in the home, even after a kill."""
    home = settings.home
    try:
        with open_archive(path) as archive:
            _check_fit(archive.manifest, path, settings)
            mark = _claim(home)
            with ExitStack() as while_harmless, TemporaryDirectory(prefix=".restore-", dir=home) as name:
                while_harmless.callback(mark.unlink)
                staged = settings.model_copy(update={"home": Path(name)})
                _load(archive, path, staged)
                if settings.database_url:  # which now holds approvals that are not yet safe to use
                    while_harmless.pop_all()
                with closing(open_database(staged)) as database:
                    reissued = reopen(database, archive.manifest.made_at, now)
                while_harmless.pop_all()
                for part in [part for part in staged.home.iterdir() if part.name not in (DUMP, *IGNORED_FILES)]:
                    part.replace(home / part.name)
            mark.unlink()
    except OSError as error:
        raise GoferError(say("cannot_restore", home=home, cause=error.strerror)) from None
    return Restored(archive.manifest.made_at, reissued)


def _check_fit(manifest: Manifest, path: Path, settings: Settings) -> None:
    if manifest.revision > REVISION:
        raise GoferError(say("newer", path=path, version=manifest.version))
    if (manifest.database == "postgres") != bool(settings.database_url):
        raise GoferError(say(f"needs_{manifest.database}", path=path))


def _claim(home: Path) -> Path:
    """Creates the marker file in an empty home. Of two concurrent restores, only one succeeds."""
    for found in sorted(home.iterdir()) if home.exists() else ():
        if found.name not in IGNORED_FILES:
            raise GoferError(say("occupied", home=home, name=found.name))
    make_private(home)
    (mark := home / UNFINISHED).touch(mode=0o600, exist_ok=False)
    return mark


def _load(archive: Archive, path: Path, staged: Settings) -> None:
    if archive.size > (free := shutil.disk_usage(staged.home).free):
        raise GoferError(say("no_room", path=path, needed=archive.size, home=staged.home.parent, free=free))
    archive.unpack(staged.home)
    if staged.database_url:
        require_driver()
        from gofer.backup import postgres

        postgres.load(staged.database_url.get_secret_value(), staged.home / DUMP)
    elif sqlite.checked_revision(staged.home) != archive.manifest.revision:
        raise DamagedError(say("incomplete"))
