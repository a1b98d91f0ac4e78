"""Imported once by the fork server, so that no child has to load or build what a turn needs."""

# ruff: noqa: E402
import gc

gc.disable()  # importing makes next to no garbage

import os
from tempfile import TemporaryDirectory

import pytest

import api.cli.chat
import api.mcp.server
import api.telegram.poller  # noqa: F401
import graph.checkpoints.postgres  # noqa: F401
import tests.faults.killing  # noqa: F401
import tools.mcp.session  # noqa: F401
from api.http import create_app
from gofer import Assistant
from tests.support import mcp_server, reuse  # noqa: F401
from tests.support.mail_server import mail_server
from tests.support.scenes import MAIL
from tests.support.scripted_model import ScriptedModel, calls, says

reuse.reuse_all(pytest.MonkeyPatch())
os.environ["no_proxy"] = "127.0.0.1"
with TemporaryDirectory() as home, ScriptedModel() as model, mail_server() as mailbox:
    settings = {"database_url": "", "smtp_url": mailbox.url, "email_from": "me@example.com"}
    with Assistant(home, **settings) as gofer:
        gofer.chat("add buy milk tomorrow", "warm", key="warm")
        gofer.call("undo", {}, "warm")
        gofer.call("calendar.create_event", {"title": "Lunch", "start": "2099-01-14T12:00"})
        gofer.decide(gofer.call("send_email", MAIL).approval.id, "approve")
        gofer.chat("yes", gofer.call("send_email", MAIL).thread)
        gofer.tick()
        create_app(gofer)
    model.improvise = lambda call: says("Done.") if call.results else calls(("add_task", {"title": "buy tea"}))
    with Assistant(home, **settings, model="main", model_base_url=model.url, always_use_model=True) as gofer:
        gofer.chat("sort this out for me")
gc.freeze()  # or each child's first collection would copy every page
gc.set_threshold(50_000)
gc.enable()
