"""The checks of `gofer doctor`. They start no server, show no secret, and unasked contact only the database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from huggingface_hub import try_to_load_from_cache
from pydantic import SecretStr

from api.telegram.client import Bot
from gofer.accounts.schemas import ConnectionCheck
from gofer.catalogue import Catalogue, series
from gofer.encoder.download import MODEL_FILE, REPOSITORY, TOKENIZER_FILE, damaged
from gofer.encoder.model import load_encoder
from gofer.errors import GoferError, UnavailableError
from gofer.flows.loader import flow_files, load
from gofer.home import exposed
from gofer.nlu.slots import FLOW_PARSER
from gofer.settings import Settings, variable
from gofer.store.accounts import users_with_accounts
from gofer.store.database import Database, open_database, require_driver
from gofer.store.tables import REVISION
from graph import connection_checks
from graph.accounts import describe_account
from graph.connection_checks import CheckContext
from tools.registry import Family, Registry

say = Catalogue(__file__)


class Finding(NamedTuple):
    state: Literal["ok", "off", "broken"]
    subject: str
    text: str
    is_current: bool = False
    """Of the database: it exists, and opening it would not upgrade it."""


def examine(settings: Settings, *, try_out: bool = False) -> list[Finding]:
    findings = [check(settings) for check in (_zone, _encoder, _llm, _telegram)]
    database = _postgres(settings.database_url) if settings.database_url else [_sqlite(settings)]
    findings = [_home(settings), *database, *findings]
    with _store(settings, database[0]) as store:
        findings += _connections(store, settings, try_out=try_out)
        with store.open(settings.owner) as records:
            settings = settings.with_account(records.accounts.mail_settings())
    with closing(Registry(settings, offline=True)) as registry:
        findings += _llm_probes(registry, settings) if try_out else []
        return [*findings, *_calendars(settings), *_tools(registry, settings), *_flows(registry, settings)]


def _home(settings: Settings) -> Finding:
    home = settings.home
    nearest = next(path for path in (home, *home.parents) if os.path.lexists(path))
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return Finding("broken", "home", say("doctor_home_unusable", path=home))
    if names := exposed(home):
        return Finding("off", "home", say("doctor_home_open", names=series(names), path=home))
    return Finding("ok", "home", str(home) if nearest == home else say("doctor_not_made", path=home))


def _sqlite(settings: Settings) -> Finding:
    path = settings.home / "gofer.db"
    if not os.path.lexists(path):
        return Finding("ok", "database", say("doctor_not_made", path=path))
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
            (verdict,) = connection.execute("PRAGMA quick_check(1)").fetchone()
            (found,) = connection.execute("SELECT coalesce(max(version_num), '') FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        return Finding("broken", "database", say("doctor_database_unusable", path=path, cause=verdict))
    return _schema(str(path), found)


def _postgres(url: SecretStr) -> list[Finding]:
    try:
        require_driver()
        from gofer.store.postgres import server

        found = server.examine(url.get_secret_value())
    except GoferError as error:
        return [Finding("broken", "database", str(error))]
    place = say("doctor_postgres", version=found.version, name=found.name)
    if found.revision:
        database = _schema(place, found.revision)
    elif found.may_create:
        database = Finding("ok", "database", say("doctor_postgres_empty", path=place))
    else:
        database = Finding("broken", "database", say("doctor_postgres_forbidden", path=place))
    return [
        database,
        Finding("ok" if found.pgvector else "off", "pgvector", found.pgvector or say("doctor_no_pgvector")),
    ]


def _schema(place: str, revision: str) -> Finding:
    if revision > REVISION:
        return Finding("broken", "database", say("doctor_database_newer", path=place))
    if revision == REVISION:
        return Finding("ok", "database", place, is_current=True)
    return Finding("ok", "database", say("doctor_database_older", path=place))


def _zone(settings: Settings) -> Finding:
    chosen = "timezone" in settings.model_fields_set
    return Finding("ok", "time zone", settings.timezone if chosen else say("doctor_zone", zone=settings.timezone))


def _encoder(settings: Settings) -> Finding:
    cached = all(isinstance(try_to_load_from_cache(REPOSITORY, name), str) for name in (MODEL_FILE, TOKENIZER_FILE))
    if not (settings.encoder_dir or cached):
        return Finding("off", "encoder", say("doctor_no_encoder"))
    if not settings.encoder_dir and (paths := damaged()):  # loading it would download it again
        return Finding("broken", "encoder", say("doctor_encoder_damaged", path=paths[0]))
    try:
        load_encoder(settings.encoder_dir)
    except UnavailableError as error:
        return Finding("broken", "encoder", str(error))
    return Finding("ok", "encoder", str(settings.encoder_dir or REPOSITORY))


def _llm(settings: Settings) -> Finding:
    if not settings.model:
        return Finding("off", "LLM", say("doctor_no_llm"))
    host = urlsplit(settings.model_base_url or "").hostname
    return Finding("ok", "LLM", say("doctor_llm", model=settings.model, host=host) if host else settings.model)


def _telegram(settings: Settings) -> Finding:
    if not settings.telegram_token:
        return Finding("off", "Telegram", say("doctor_no_telegram"))
    try:
        bot = Bot(settings)
    except GoferError as error:
        return Finding("broken", "Telegram", str(error))
    return Finding("ok", "Telegram", say("doctor_telegram", id=bot.id, host=bot.host))


@contextmanager
def _store(settings: Settings, found: Finding) -> Iterator[Database]:
    """The home's database, or an empty one if opening the home's would create or upgrade it."""
    with TemporaryDirectory() as folder:
        scratch = {} if found.is_current else {"home": Path(folder), "database_url": None}
        with closing(open_database(settings.model_copy(update=scratch))) as store:
            yield store


def _connections(store: Database, settings: Settings, *, try_out: bool) -> Iterator[Finding]:
    with store.connect() as connection:
        users = users_with_accounts(connection)
    for user in users:
        with store.open(user) as records:
            context = CheckContext(records, settings.for_user(user))
            for account in records.accounts.all():
                one = describe_account(account, context)
                text = one.trouble or say("doctor_account", **dict(one) | {"uses": series(one.uses)})
                text = text if user == settings.owner else say("doctor_own_account", user=user, text=text)
                yield Finding("broken" if one.trouble else "ok", "account", text)
                if try_out and not one.trouble:
                    yield from (_tried(trial, one.address) for trial in connection_checks.of_account(account, context))
    if not users:
        yield Finding("off", "account", say("no_accounts"))
    if try_out:
        with store.open(settings.owner) as records:
            yield from map(_tried, connection_checks.of_home(CheckContext(records, settings)))
        if settings.telegram_token:
            yield _tried(connection_checks.check("Telegram", lambda: Bot(settings).username()))


def _tried(trial: ConnectionCheck, address: str = "") -> Finding:
    name = f"{address} {trial.server}".strip()
    text = say("doctor_failed" if trial.trouble else "doctor_tried", name=name, trouble=trial.trouble)
    return Finding("broken" if trial.trouble else "ok", "trial", text)


def _llm_probes(registry: Registry, settings: Settings) -> Iterator[Finding]:
    if not settings.model:
        yield Finding("off", "LLM trial", say("doctor_nothing_to_try"))
        return
    from graph.evaluation.probe import probe  # slow to import

    for model in filter(None, (settings.model, settings.fallback_model)):
        passed, text = probe(model, settings, registry)
        yield Finding("ok" if passed else "broken", "LLM trial", text)


def _calendars(settings: Settings) -> Iterator[Finding]:
    if not settings.caldav_url:
        yield Finding("off", "CalDAV", say("doctor_no_caldav"))
    else:
        yield Finding("ok", "CalDAV", urlsplit(settings.caldav_url.get_secret_value()).hostname or "")
    hosts = ", ".join(urlsplit(url.get_secret_value()).hostname or "" for url in settings.calendar_feeds)
    yield Finding("ok" if hosts else "off", "calendar feeds", hosts or say("doctor_no_feeds"))


def _tools(registry: Registry, settings: Settings) -> Iterator[Finding]:
    for family in registry.families:
        yield from _family(family, settings)
    if not any(family.origin == "plugin" for family in registry.families):
        yield Finding("off", "plug-ins", say("doctor_no_plugins"))
    if not settings.mcp_servers:
        yield Finding("off", "MCP servers", say("doctor_no_mcp"))


def _family(family: Family, settings: Settings) -> Iterator[Finding]:
    subject = say(f"doctor_{family.origin}", name=family.name)
    by_lack: dict[tuple[str, ...], list[str]] = {}
    for tool in family.tools:
        forbidden = [tool.permission] if tool.permission and not getattr(settings, tool.permission) else []
        unasked = family.origin == "mcp" and tool.category == "query"
        name = say("doctor_unasked", tool=tool.name) if unasked else tool.name
        by_lack.setdefault((*tool.lacks(settings), *forbidden), []).append(name)
    for lack, names in sorted(by_lack.items()):
        if lack:
            variables = series([variable(setting) for setting in lack])
            yield Finding("off", subject, say("doctor_lacks", tools=series(names), settings=variables))
        else:
            yield Finding("ok", subject, ", ".join(names))
    yield from (Finding("broken", subject, problem) for problem in family.problems)
    if not (family.tools or family.problems):
        yield Finding("off", subject, say("doctor_no_list" if family.origin == "mcp" else "doctor_no_tools"))


def _flows(registry: Registry, settings: Settings) -> Iterator[Finding]:
    folder = settings.home / "flows"
    loaded, problems = load(flow_files(folder), registry, FLOW_PARSER)
    yield Finding("ok" if loaded else "off", "flows", ", ".join(loaded) or say("no_flows", place=folder))
    yield from (Finding("broken", "flows", str(problem)) for problem in problems if problem.fatal)
