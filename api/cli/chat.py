"""The interactive chat in the terminal, read from a line editor or a pipe."""

import shlex
import sys
import threading
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.history import FileHistory
from prompt_toolkit.patch_stdout import patch_stdout

from api.cli import startup
from api.cli.screen import Screen
from gofer import Approval, Assistant, Card, Message, NotFoundError
from gofer.background import repeating
from gofer.catalogue import Catalogue

say = Catalogue(__file__)

QUIT_WORDS = {"quit", "exit", "/quit", "/exit"}
NO_CARD = ""
MOST_NOTICES = 20
INBOX_SECONDS = 0.5
"""How often the inbox is read between ticks, for a timer that has rung here or in another process."""


def read_messages(history: Path) -> Iterator[str]:
    """Yields the lines that are not blank, until the input ends."""
    lines = _typed(history) if sys.stdin.isatty() and sys.stdout.isatty() else sys.stdin
    return filter(None, (line.strip() for line in lines))


def _typed(history: Path) -> Iterator[str]:
    history.touch(mode=0o600)
    session: PromptSession[str] = PromptSession([("bold ansicyan", say("prompt"))], history=FileHistory(history))
    while True:
        try:
            with patch_stdout(raw=True):  # a notice appears above the line being typed
                line = session.prompt()
            yield line
        except KeyboardInterrupt:
            if not session.default_buffer.text:
                print(say("how_to_leave"))
        except EOFError:
            return


class Chat:
    def __init__(self, gofer: Assistant, user: str, thread: str | None) -> None:
        self._gofer, self._user, self._thread = gofer, user, thread
        self._screen = Screen(gofer.now(user=user).tzinfo)
        self._announcing = threading.Lock()
        self._card = NO_CARD
        """The approval in the last reply here. A "yes" must not reach one that another window put in its place."""

    def run(self) -> None:
        self._open()
        with (
            suppress(KeyboardInterrupt),
            self._gofer.ticking(after_each=self._announce),
            repeating(self._announce, INBOX_SECONDS),
        ):
            self._converse()

    def _converse(self) -> None:
        for message in read_messages(self._gofer.settings.home / "history"):
            if message.lower() in QUIT_WORDS:
                return
            try:
                with startup.reported():
                    self._handle(message)
            except KeyboardInterrupt:
                self._screen.reply(say("interrupted"))

    def _handle(self, message: str) -> None:
        if message.lower() == "/new":
            self._thread, self._card = None, NO_CARD
            self._open()
        elif message.startswith("/") and message[1:].isalpha():
            self._screen.reply(say("keys"))
        else:
            with self._screen.streaming() if self._gofer.settings.model else nullcontext() as watch:
                turn = self._gofer.chat(message, self._thread, user=self._user, replying_to=self._card, watch=watch)
            self._thread = turn.thread
            self._show(turn.response, turn.approval)

    def _announce(self) -> None:
        with self._announcing:
            self._print_unread()

    def _print_unread(self) -> None:
        """Prints unread notices. They are read from the inbox, since another process may have run the rule."""
        unread = self._gofer.notices(user=self._user, unread=True)
        if older := unread[MOST_NOTICES:]:
            self._screen.aside(say("older_notices", count=len(older)))
        for notice in reversed(unread[:MOST_NOTICES]):
            self._screen.notice(notice.text, notice.created_at)
            if notice.approval:
                card = self._gofer.card(notice.approval, user=self._user)
                way = say("decide_there", command=self._command_for(card.thread))
                self._screen.aside(way if card.state == "pending" else _outcome(card))
        for notice in unread:
            self._gofer.mark_read(notice.id, user=self._user)

    def _open(self) -> None:
        """Prints approvals waiting on other threads, then the last exchange or a welcome."""
        for approval in self._gofer.approvals(user=self._user):
            if approval.thread != self._thread:
                self._screen.aside(
                    say("elsewhere", heading=_heading(approval), command=self._command_for(approval.thread))
                )
        if history := self._history():
            self._recap(history)
        else:
            self._screen.reply(say("new_thread" if self._gofer.last_thread(user=self._user) else "welcome"))

    def _recap(self, history: list[Message]) -> None:
        *earlier, reply = history
        self._screen.aside(say("resuming", when=self._screen.when(reply.created_at)))
        if earlier and earlier[-1].role == "user":
            self._screen.aside(say("prompt") + earlier[-1].content)
        card = reply.card
        if card and card.state != "pending":
            lead = reply.content.rpartition(card.shown)[0]
            self._screen.reply(f"{lead}{card.summary}\n\n{_outcome(card)}")
            self._card = card.id  # so that a late yes or no is told what became of it
        else:
            self._show(reply.content, card)

    def _history(self) -> list[Message]:
        try:
            return [] if self._thread is None else self._gofer.messages(self._thread, user=self._user)
        except NotFoundError:
            return []

    def _show(self, response: str, approval: Approval | None) -> None:
        self._screen.reply(response, approval)
        self._card = approval.id if approval else NO_CARD

    def _command_for(self, thread: str) -> str:
        return shlex.join(["gofer", *(["--user", self._user] if self._user != "me" else []), "--thread", thread])


def _heading(approval: Approval) -> str:
    return approval.summary.partition("\n")[0]


def _outcome(card: Card) -> str:
    return say("settled", outcome=card.outcome, detail=card.detail or "").strip()
