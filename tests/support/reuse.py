"""Work that Gofer does once a process, which the tests would otherwise repeat for each of thousands of Assistants.

A test that starts a new interpreter gets none of this there.
"""

import json
import sqlite3
import sys
from copy import deepcopy
from functools import cache
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import fastapi.applications
import sqlalchemy as sa
from jsonschema import Draft202012Validator
from langgraph.config import get_config

import graph.build
from gofer.flows.validation import Source
from gofer.nlu.embedded.network import Network
from gofer.store.sqlite import SQLite
from tools import registry


def reuse_all(monkeypatch):
    reuse_the_migrated_schema(monkeypatch)
    reuse_compiled_statements(monkeypatch)
    reuse_the_compiled_graph(monkeypatch)
    reuse_the_search_for_plugins(monkeypatch)
    reuse_the_checks_of_built_in_tools(monkeypatch)
    reuse_the_openapi_document(monkeypatch)
    reuse_parsed_flow_files(monkeypatch)
    reuse_the_checks_of_json_schemas(monkeypatch)
    reuse_the_models_outputs(monkeypatch)
    reuse_trusted_certificates(monkeypatch)


def reuse_the_migrated_schema(monkeypatch):
    """The first empty SQLite store is migrated, and each later one is filled with a copy of the result."""
    upgrade, migrated = SQLite._upgrade, []

    def copy_or_upgrade(database, connection):
        store = connection.connection.driver_connection
        is_empty = not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar()
        if is_empty and migrated:
            migrated[0].backup(store)
            return
        upgrade(database, connection)
        if is_empty:
            store.backup(copy := sqlite3.connect(":memory:", check_same_thread=False))
            migrated.append(copy)

    monkeypatch.setattr(SQLite, "_upgrade", copy_or_upgrade)


class Statements(dict):
    """A cache of compiled statements. SQLAlchemy's key starts with the engine's own instance of the dialect."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def reuse_compiled_statements(monkeypatch):
    create_engine, statements = sa.create_engine, Statements()

    def create_with_cache(*args, **options):
        engine = create_engine(*args, **options)
        engine.update_execution_options(compiled_cache=statements)
        return engine

    monkeypatch.setattr(sa, "create_engine", create_with_cache)


def reuse_the_compiled_graph(monkeypatch):
    """Each Assistant gets a copy with its own services and checkpoints. A test may still replace a node."""

    def looked_up(name):
        def node(*args):
            return getattr(graph.build, name)(*args)

        node.__name__ = name
        return node

    with patch.multiple(graph.build, **{name: looked_up(name) for name in graph.build.build(None).nodes}):
        compiled = graph.build.build(lambda: get_config()["configurable"]["__services"]()).compile()

    def build(services):
        own = {"config": {"configurable": {"__services": services}}}
        return SimpleNamespace(compile=lambda saver, name: compiled.copy(own | {"checkpointer": saver, "name": name}))

    monkeypatch.setattr("graph.runner.build", build)


def reuse_the_search_for_plugins(monkeypatch):
    """A test that installs a plug-in adds its folder to sys.path, and then gets a search of its own."""
    search, searched = registry.entry_points, set(sys.path)
    found = search(group=registry.GROUP)

    def search_if_needed(group):
        has_more = any(list(Path(folder).glob("*.dist-info")) for folder in set(sys.path) - searched)
        return search(group=group) if has_more else found

    monkeypatch.setattr(registry, "entry_points", search_if_needed)


def reuse_the_checks_of_built_in_tools(monkeypatch):
    check = registry._flaws
    flaws = {tool: check(tool) for family in registry.FAMILIES for tool in family.TOOLS}
    monkeypatch.setattr(registry, "_flaws", lambda tool: flaws[tool] if tool in flaws else check(tool))


def reuse_the_openapi_document(monkeypatch):
    """Every application has the same routes."""
    generate, documents = fastapi.applications.get_openapi, {}

    def generate_once(*, title, **facts):
        if title not in documents:
            documents[title] = generate(title=title, **facts)
        return deepcopy(documents[title])

    monkeypatch.setattr(fastapi.applications, "get_openapi", generate_once)


def reuse_parsed_flow_files(monkeypatch):
    """Many tests install the same examples. Only the YAML is reused: each test's flows are validated anew."""
    parse, parsed = Source.__init__, {}

    def parse_once(source, path):
        if (text := path.is_file() and path.read_bytes()) in parsed:
            source.path, source.problems = path, []
            source.data, source._lines = deepcopy(parsed[text][0]), parsed[text][1]
            return
        parse(source, path)
        if not source.problems:
            parsed[text] = deepcopy(source.data), source._lines

    monkeypatch.setattr(Source, "__init__", parse_once)


def reuse_the_checks_of_json_schemas(monkeypatch):
    """Many tools have the same output, and the MCP client checks the schema of each that it calls."""
    check = Draft202012Validator.check_schema
    check_once = cache(lambda text: check(json.loads(text)))
    monkeypatch.setattr(
        Draft202012Validator, "check_schema", staticmethod(lambda schema: check_once(json.dumps(schema)))
    )


def reuse_the_models_outputs(monkeypatch):
    """Many tests say the same words. The real models run on each the first time."""
    score, scores = Network.score, {}

    def score_once(network, words, *context):
        if (key := (network, tuple(words), *context)) not in scores:
            scores[key] = score(network, words, *context)
        return deepcopy(scores[key])

    monkeypatch.setattr(Network, "score", score_once)
    monkeypatch.setattr("gofer.encoder.model.REMEMBERED", 4096)


def reuse_trusted_certificates(monkeypatch):
    """Every HTTP client of the tests' own would read them, though it speaks plain HTTP on loopback."""
    for module in ("httpx", "httpx2"):
        transports = import_module(f"{module}._transports.default")
        monkeypatch.setattr(transports, "create_ssl_context", cache(transports.create_ssl_context))
