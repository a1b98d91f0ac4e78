"""Imported once by the fork server, so that no child has to load what a turn needs."""

import gc
import os
from tempfile import TemporaryDirectory

import pytest

import api.http
import api.telegram.poller  # noqa: F401
import graph.checkpoints.postgres  # noqa: F401
import tools.mcp.session  # noqa: F401
from gofer import Assistant
from tests.support import reuse
from tests.support.scripted_model import ScriptedModel, says

reuse.reuse_compiled_statements(pytest.MonkeyPatch())
reuse.reuse_the_search_for_plugins(pytest.MonkeyPatch())
os.environ["no_proxy"] = "127.0.0.1"
with TemporaryDirectory() as home, ScriptedModel() as model:
    model.improvise = lambda _: says("Hello.")
    with Assistant(home, database_url="", model="main", model_base_url=model.url) as gofer:
        gofer.chat("add buy milk tomorrow")
        gofer.call("calendar.create_event", {"title": "Lunch", "start": "2099-01-14T12:00"})
        gofer.tick()
        gofer._services.models.llm().ask("Greet.", [("user", "hello")])
gc.freeze()  # or each child's first collection would copy every page
