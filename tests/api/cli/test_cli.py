import json
import stat
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from importlib.metadata import version

import pytest

from api.cli import logs
from api.cli.screen import DownloadBar
from gofer import Assistant
from gofer.settings import load_settings


def thread_of(result):
    return json.loads(result.stdout)["thread"]


def test_help_loads_none_of_the_slow_libraries():
    script = "import sys, api.cli; api.cli.main(['--help'], standalone_mode=False); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "serve" in loaded
    assert not any(word.endswith("...") for word in loaded), "a command's summary is cut short"
    assert not {"langgraph", "fastapi", "pydantic", "sqlalchemy", "rich", "prompt_toolkit"} & set(loaded)


def test_the_version_is_the_packages(cli):
    assert version("gofer") in cli("--version").stdout


def test_say_adds_and_lists_a_task(cli):
    assert cli("say", "add", "buy", "oat", "milk").exit_code == 0
    listed = cli("say", "show my tasks")
    assert "buy oat milk" in listed.stdout
    assert listed.stderr == ""


def test_say_yes_answers_the_command_before_it(cli, mailbox):
    assert "ann@example.com" in cli("say", "email ann@example.com that I am running late").stdout
    assert not mailbox.mails
    cli("say", "yes")
    assert len(mailbox.mails) == 1


def test_say_continues_the_last_thread_unless_told_otherwise(cli):
    first = thread_of(cli("say", "hello", "--json"))
    assert thread_of(cli("say", "hello", "--json")) == first
    assert thread_of(cli("say", "--new", "hello", "--json")) != first
    assert thread_of(cli("say", "--thread", "work", "hello", "--json")) == "work"


def test_each_user_has_their_own_tasks(cli):
    cli("say", "--user", "ann", "add buy oat milk")
    assert "oat milk" in cli("say", "--user", "ann", "show my tasks").stdout
    assert "oat milk" not in cli("say", "show my tasks").stdout


@pytest.mark.parametrize(
    ("args", "stdin", "heard"),
    [
        (["-5", "degrees", "-help"], None, "-5 degrees -help"),
        (["- buy milk"], None, "- buy milk"),
        (["--", "--new"], None, "--new"),
        (["-"], "one\ntwo\n", "one\ntwo"),
        (["-"], b"caf\xe9", "caf\ufffd"),
    ],
)
def test_say_hears_the_text_as_given(cli, gofer, args, stdin, heard):
    assert cli("say", "--thread", "t", *args, input=stdin).exit_code == 0
    assert gofer.messages("t")[0].content == heard


@pytest.mark.parametrize(
    ("args", "named"),
    [
        (["say", "--nwe", "yes"], "--new"),
        (["say", "--new", "--thread", "t", "hi"], "not both"),
        (["--user", "ann", "say", "hi"], "--user"),
        (["say"], "TEXT"),
        (["serve", "--port", "70000"], "--port"),
    ],
)
def test_a_wrong_option_is_named_and_nothing_is_said(cli, gofer, args, named):
    result = cli(*args)
    assert result.exit_code == 2
    assert named in result.stderr
    assert gofer.last_thread() is None


def test_a_message_that_is_too_long_is_refused_in_one_line(cli):
    result = cli("say", "a" * 10_001)
    assert (result.exit_code, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    assert "10,000" in line


def test_a_bad_setting_is_named(cli, monkeypatch):
    monkeypatch.setenv("GOFER_TIMEZONE", "Mars/Olympus")
    result = cli("say", "hello")
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert "GOFER_TIMEZONE" in line


def test_an_unexpected_error_is_one_line_that_names_a_private_log(cli, home, monkeypatch):
    monkeypatch.setattr(Assistant, "chat", lambda *_, **__: 1 / 0)
    result = cli("say", "hello")
    log = home / "gofer.log"
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert str(log) in line
    assert "ZeroDivisionError" in log.read_text()
    assert stat.S_IMODE(log.stat().st_mode) == 0o600


def test_the_log_does_not_grow_without_end(cli, home, monkeypatch):
    monkeypatch.setattr(logs, "LOG_BYTES", 5000)
    logs.start_log(load_settings())
    for _ in range(1000):
        logs.log.warning("the same again")
    assert 0 < sum(path.stat().st_size for path in home.glob("gofer.log*")) <= 10_000


def test_token_prints_a_working_token_alone(cli, gofer):
    (token,) = cli("token", "ann").stdout.splitlines()
    assert gofer.user_of(token) == "ann"


def test_a_download_is_announced_once_and_only_on_stderr(capsys):
    download = DownloadBar()
    with download:
        download.show(1, 23_000_000)
        download.show(23_000_000, 23_000_000)
    out, err = capsys.readouterr()
    assert (out, err.count("23 MB")) == ("", 1)


def test_a_token_is_listed_without_its_secret_and_revoked(cli, gofer):
    secret = cli("token", "ann", "--name", "phone").stdout.strip()
    listed = cli("token", "ann", "--list").stdout
    assert (listed.split()[-1], secret in listed, gofer.user_of(secret)) == ("phone", False, "ann")
    assert cli("token", "bob", "--revoke", listed.split()[0]).exit_code == 1
    assert (cli("token", "ann", "--revoke", listed.split()[0]).exit_code, gofer.user_of(secret)) == (0, None)


def test_a_sign_in_link_works_for_a_day(cli, gofer, clock):
    url, _, secret = cli("token", "me", "--link", "https://gofer.example/").stdout.strip().partition("#token=")
    clock.now = datetime.now(UTC) + timedelta(hours=23)
    assert (url, gofer.user_of(secret)) == ("https://gofer.example/", "me")
    clock.advance(hours=2)
    assert gofer.user_of(secret) is None


def test_a_link_with_no_address_says_that_it_guessed_unless_one_is_set(cli, monkeypatch):
    guessed = cli("token", "me", "--link")
    assert (guessed.stdout.partition("#")[0], "port 8000" in guessed.stderr) == ("http://127.0.0.1:8000/", True)
    monkeypatch.setenv("GOFER_PUBLIC_URL", "https://gofer.example/home")
    assert cli("token", "me", "--link").stdout.startswith("https://gofer.example/home/#token=")


def test_a_typed_name_finds_its_user_in_any_letter_case(cli, gofer):
    gofer.call("add_task", {"title": "buy oat milk"}, user="sam")
    assert gofer.user_of(cli("token", "Sam").stdout.strip()) == "sam"
    assert "oat milk" in cli("say", "--user", "SAM", "show my tasks").stdout
    assert "oat milk" in cli("export", "--user", "Sam").stdout
