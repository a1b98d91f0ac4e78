"""Imported once by the fork server, so that no child has to load what a turn needs."""

import gc
import os
from tempfile import TemporaryDirectory

import pytest  # noqa: F401

import api.telegram.poller  # noqa: F401
import tools.mcp.session  # noqa: F401
from gofer import Assistant
from tests.support.scripted_model import ScriptedModel, says

os.environ["no_proxy"] = "127.0.0.1"
with TemporaryDirectory() as home, ScriptedModel() as model:
    model.improvise = lambda _: says("Hello.")
    with Assistant(home, database_url="", model="main", model_base_url=model.url) as gofer:
        gofer.chat("add buy milk tomorrow")
        gofer._services.models.llm().ask("Greet.", [("user", "hello")])
gc.freeze()  # or each child's first collection would copy every page
