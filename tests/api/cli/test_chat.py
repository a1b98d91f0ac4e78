import stat
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pexpect

from api.cli import chat
from api.cli.screen import Screen
from gofer import Approval, Assistant

ASK = "email ann@example.com that I am running late"
CARD = "Needs your approval"


def test_only_the_first_visit_is_welcomed(cli):
    assert "Try:" in cli(input="hello\n").stdout
    assert "Try:" not in cli(input="").stdout
    assert "Try:" not in cli("--new", input="").stdout


def test_an_approval_is_shown_again_after_leaving_and_a_yes_sends_one_mail(cli, mailbox):
    assert CARD in cli(input=f"{ASK}\nquit\nyes\n").stdout
    assert not mailbox.mails
    back = cli(input="yes\nyes\n").stdout
    assert back.count(CARD) == 1
    assert "ann@example.com" in back
    assert len(mailbox.mails) == 1


def test_a_waiting_question_is_shown_again(cli):
    question = cli("say", "add a task").stdout.strip()
    assert question in cli(input="").stdout


def test_a_new_thread_leaves_the_approval_waiting_and_says_where(cli, mailbox):
    out = cli("--thread", "trip", input=f"{ASK}\n/new\nyes\n").stdout
    assert "gofer --thread trip" in out
    assert not mailbox.mails
    cli("--thread", "trip", input="yes\n")
    assert len(mailbox.mails) == 1


def test_a_yes_does_not_approve_what_another_window_put_in_the_cards_place(cli, mailbox, monkeypatch):
    def typed(_history):
        yield ASK
        with Assistant() as other:
            other.call("send_email", {"to": ["bob@example.com"], "body": "Unseen."}, "shared")
        yield "yes"

    monkeypatch.setattr(chat, "read_messages", typed)
    cli("--thread", "shared")
    with Assistant() as gofer:
        assert ["bob@example.com"] in [approval.args["to"] for approval in gofer.approvals()]


def test_a_yes_after_a_card_is_decided_answers_the_next_question(cli, gofer):
    cli(input="email Ann that I am running late\nann@example.com\nyes\nyes\n")
    assert [person.email for person in gofer.people()] == ["ann@example.com"]


def test_the_chat_goes_on_after_an_error(cli, gofer):
    result = cli(input="a" * 10_001 + "\nadd buy oat milk\n")
    assert "10,000" in result.stderr
    assert [task.title for task in gofer.tasks()] == ["buy oat milk"]


def test_a_card_shows_all_of_its_text_as_text_with_the_expiry_in_the_users_zone(capsys):
    words = [f"word{number}" for number in range(60)]
    summary = "Send [bold]this[/bold] :smile:\n[/red] " + " ".join(words)
    expiry = datetime(2027, 1, 14, 15, 0, tzinfo=UTC)
    approval = Approval(id="1", thread="t", tool="send_email", args={}, risk="high", summary=summary, expires_at=expiry)
    Screen(ZoneInfo("Asia/Tokyo")).reply(f"Before [/x].\n\n{summary}\n\nAfter?", approval)
    out = capsys.readouterr().out
    assert out.startswith("Before [/x].\n")
    assert out.endswith("After?\n\n")
    assert "[bold]this[/bold] :smile:" in out
    assert "High risk · expires Fri 15 Jan at 00:00 JST" in out
    assert set(words) <= set(out.split())


def test_a_terminal_has_line_editing_paste_and_a_private_history(terminal, gofer, home):
    screen, chat = terminal()
    for keys in ("never mind\x03", "\x1b[200~first line\rsecond line\x1b[201~\r", "\x1b[A\r", "\x04"):
        screen.expect_exact("\x1b[?2004h")  # the editor turns bracketed paste on as it starts to read
        screen.send(keys)
    screen.expect(pexpect.EOF)
    assert chat.wait() == 0
    said = [message.content for message in gofer.messages(gofer.last_thread()) if message.role == "user"]
    assert said == ["first line\nsecond line"] * 2
    assert stat.S_IMODE((home / "history").stat().st_mode) == 0o600
