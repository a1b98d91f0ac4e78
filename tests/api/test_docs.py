"""Follows each page of the manual in a home of its own, and checks the names and links in its prose.

| block | what is done with it |
|---|---|
| text | `you> words` is said, `[2027-01-13 11:00]` moves the clock, and the rest must be what Gofer says. |
| sh | Each line is run and must succeed. `make` only prints its recipe, and `gofer serve` stops once it is ready. |
| python | It is run. A plug-in is installed. |
| toml | It must be valid settings. They are not applied, since they name real hosts. |
| a language and a file name | It is saved under that name. |
"""

import os
import re
import shlex
import subprocess
import tomllib
from contextlib import ExitStack
from datetime import datetime
from functools import cached_property
from pathlib import Path
from unittest.mock import patch
from zoneinfo import ZoneInfo

import pytest

from api.cli import main
from api.http import create_app
from gofer import Assistant
from gofer.dates.formatting import describe
from gofer.nlu.grammars.dates import Present, read, spell
from gofer.settings import Settings
from tests.api.web.conftest import serving
from tests.conftest import ROOT, ZONE, Chat
from tests.support import twilio_server
from tests.support.ebay_server import ebay_server
from tests.support.imap_server import PASSWORD
from tests.support.inbox import Inbox
from tests.support.plugins import install
from tests.support.telegram_server import telegram_server
from tests.support.web_service import Reply, web_service

PAGES = {page.name: page for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]}
PACKAGES = ["api", "graph", "nodes", "tools", "gofer"]
FOLDERS = [*PACKAGES, "tests", "benchmarks", "training", "examples", "notebooks"]
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```$", re.S | re.M)
SERVER = "http://127.0.0.1:8000"
UPDATE = os.environ.get("GOFER_TEST_UPDATE_DOCS") == "1"

PLUMBER = {"name": "Ace Plumbing", "lat": "39.81", "lon": "-89.65", "extratags": {"phone": "+1 217 555 0101"}}
PLUMBER |= {"display_name": "Springfield, Illinois", "address": {"road": "Elm Street", "country_code": "us"}}
ARTICLE = {"url": "https://example.com/heat-pumps", "title": "Heat pumps compared", "content": "Six models, tested."}


def prose(name):
    return BLOCK.sub("", PAGES[name].read_text())


def spans(text):
    return re.findall(r"`([^`]+)`", text)


class Reader:
    """Does what a page shows. Every service that it sets up is on loopback."""

    def __init__(self, request, stack):
        self.fixture, self.enter = request.getfixturevalue, stack.enter_context
        self.settings, self.names = {}, {}

    @cached_property
    def gofer(self):
        return self.fixture("open_gofer")(**self.settings)

    @cached_property
    def chat(self):
        return Chat(self.gofer)

    @cached_property
    def server(self):
        self.export(TOKEN=self.gofer.issue_token(), no_proxy="127.0.0.1")
        return self.enter(serving(create_app(self.gofer)))

    def export(self, **variables):
        for name, value in variables.items():
            self.fixture("monkeypatch").setenv(name, value)

    def set_up_accounts(self):
        self.fixture("environment")
        self.export(**self.fixture("provider").environment)

    def set_up_deployment(self):
        self.gofer.call("add_task", {"title": "something to back up"})

    def set_up_python(self):
        self.fixture("environment")

    def set_up_mail(self):
        inbox = Inbox(self.fixture("provider").dovecot)
        self.enter(inbox.client)
        self.enter(ExitStack()).callback(inbox.empty)
        inbox.receive("Bob Hale <bob@example.com>", "Lunch", "Are you free for lunch on Friday?")
        self.fixture("clock").set("2021-01-13T10:00")  # also a Wednesday, and the day on which that mail arrives
        self.settings = inbox.settings

    def set_up_integrations(self):
        def answering(body):
            return self.enter(web_service(lambda _: Reply(body=body))).url

        self.export(
            **{f"GOFER_{name.upper()}": value for name, value in self.enter(telegram_server()).settings.items()}
        )
        self.settings = {
            **twilio_server.settings(self.enter(web_service(twilio_server.respond))),
            **self.enter(ebay_server()).settings,
            "slack_webhook_url": f"{answering('ok')}/hook",
            "searxng_url": answering({"results": [ARTICLE]}),
            "nominatim_url": answering([PLUMBER]),
            "location": "Springfield",
        }

    def converse(self, block):
        lines = []
        for prompt, words, moment in re.findall(r"^(you> (.+)|\[(\d{4}-.+)\])$", block, re.M):
            if moment:
                self.fixture("clock").set(moment)
            lines += [prompt, *([self.chat(words).response] if words else [each.text for each in self.gofer.tick()])]
        return "\n".join(lines) + "\n"

    def run(self, line):
        words = shlex.split(line, comments=True)
        if words[0] == "make":
            subprocess.run([*words, "--dry-run"], cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        elif words[0] == "curl":
            subprocess.run(line.replace(SERVER, self.server), shell=True, check=True)
        else:
            start = words.index("gofer")
            variables, args = dict(word.split("=") for word in words[:start]), words[start + 1 :]
            args += ["--port", "0"] if "serve" in args else []
            with patch.dict(os.environ, variables), patch("uvicorn.Server.run"):
                result = self.fixture("cli")(*args, input=f"{PASSWORD}\n" if "connect" in args else "")
            assert result.exit_code == 0, f"{line}\n{result.output}"
            if "say" in args:
                actions = self.gofer.last_turn(self.gofer.last_thread()).actions
                assert [action.status for action in actions] == ["completed"], f"{line}\n{result.output}"
            if "eval" in args:
                assert re.match(r"right +1\.000", result.output), result.output

    def follow(self, match):
        """Returns the block as it should read."""
        language, file, block = match.groups()
        if file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(block)
        elif language == "text":
            return f"```text\n{self.converse(block)}```"
        elif language == "sh":
            for line in block.splitlines():
                self.run(line)
        elif language == "toml":
            Settings.model_validate(tomllib.loads(block) | {"home": "unused"})
        elif language == "python" and "TOOLS" in block:
            install(block, self.fixture("tmp_path"), self.fixture("monkeypatch"))
        elif language == "python":
            exec(block.replace(SERVER, self.server) if SERVER in block else block, self.names)
        return match[0]


def without_confidence(text):
    """A percentage changes whenever the model is trained."""
    return re.sub(r"\d+% sure", "sure", text).splitlines()


@pytest.mark.parametrize("name", PAGES)
def test_the_examples_do_what_the_page_shows(name, request):
    page = PAGES[name]
    with ExitStack() as stack:
        reader = Reader(request, stack)
        if set_up := getattr(reader, f"set_up_{page.stem}", None):
            set_up()
        followed = BLOCK.sub(reader.follow, page.read_text())
        if "gofer" in vars(reader):
            assert reader.gofer.rule_faults() == []
    if UPDATE:
        page.write_text(followed)
    assert without_confidence(followed) == without_confidence(page.read_text())


def test_each_date_phrase_is_read_as_its_table_says():
    present = Present(datetime(2027, 1, 13, 10, tzinfo=ZoneInfo(ZONE)), country="US")

    def meaning(phrase):
        when = read(phrase, present)
        return describe(when.recurrence) if when.recurrence else spell(*when.due(present), present.today)

    rows = dict(re.findall(r"^\| `(.+?)` \| (.+?) \|", prose("dates.md"), re.M))
    assert rows
    assert {phrase: meaning(phrase) for phrase in rows} == rows


def test_prose_quotes_no_sentence_that_is_not_played():
    """understanding.md is exempt, since it quotes what the model gets wrong."""
    played = " ".join(block for page in PAGES.values() for *_, block in BLOCK.findall(page.read_text()))
    texts = [re.sub(r"`[^`]+`", "", prose(name)) for name in PAGES if name != "understanding.md"]
    quoted = [quote for text in texts for quote in re.findall(r'"([^"]+)"', text)]
    assert [quote for quote in quoted if len(quote.split()) > 2 and quote not in played] == []


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    links = [
        (name, PAGES[name].parent / (path or name), anchor)
        for name in PAGES
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(name))
    ]
    assert [link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))] == []
    assert {path.name for name, path, _ in links if name == "README.md"} >= PAGES.keys() - {"README.md"}


def test_every_page_that_the_source_names_exists():
    files = [
        path for folder in FOLDERS for kind in ("py", "toml", "yaml") for path in (ROOT / folder).rglob(f"*.{kind}")
    ]
    named = {name for path in files for name in re.findall(r"\bdocs/([\w/-]+\.md)", path.read_text())}
    assert named
    assert named - PAGES.keys() == set()


def test_every_source_path_that_a_page_names_exists():
    manual = " ".join(map(prose, PAGES))
    paths = re.findall(rf"(?<![\w/.~-])(?:{'|'.join(FOLDERS)})/[\w/.*-]*[\w/]", manual)
    assert [path for path in paths if not any(ROOT.glob(path.replace("NAME", "*")))] == []


def test_the_architecture_names_every_package():
    packages = {path.parent.name for top in ("api", "graph", "gofer") for path in (ROOT / top).glob("*/__init__.py")}
    assert packages - set(spans(prose("architecture.md"))) == set()


def test_every_setting_is_in_the_manual():
    manual = " ".join(page.read_text() for page in PAGES.values())
    assert set(Settings.model_fields) - set(re.findall(r"(?:`|^)(\w+)(?:`| =)", manual, re.M)) == set()


def test_prose_names_every_command_and_only_real_commands_and_options():
    manual = " ".join(page.read_text() for page in PAGES.values())
    assert main.commands.keys() - set(re.findall(r"gofer (\w+)", manual)) == set()
    for line in [span for name in PAGES for span in spans(prose(name)) if re.match(r"gofer \w", span)]:
        _, command, *words = line.split()
        options = {option for parameter in main.commands[command].params for option in parameter.opts}
        assert {word for word in words if word.startswith("--")} <= options, line


def test_the_references_name_every_tool_and_only_real_tools_methods_and_routes(gofer):
    tools = re.search(r"\| subject \| tools \|\n(.*?)\n\n", prose("python.md"), re.S)[1]
    assert set(spans(tools)) == {tool.name for tool in gofer.tools()}

    methods = re.findall(r"`(\w+)\(", prose("python.md"))
    assert [name for name in methods if not hasattr(Assistant, name)] == []

    paths = create_app(gofer).openapi()["paths"]
    routes = {
        f"{verb.upper()} {re.sub('{.*?}', '{id}', path)}".replace("/v1", "") for path in paths for verb in paths[path]
    }
    assert set(re.findall(r"`((?:GET|POST|PATCH|DELETE) \S+)`", prose("http.md"))) - routes == {"GET /openapi.json"}
