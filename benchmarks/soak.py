"""Kills Gofer 1,000 times at random moments under mixed traffic: `python benchmarks/soak.py [--kills N] [--seed N]`.

Each victim is forked from this process, opens the same home, and serves three clients at once until its SIGKILL.
The clients, the SMTP server and the record of what was asked and acknowledged stay here. A request with an idempotency
key is retried on the next victim, and one without is abandoned. Exits 1 if anything acknowledged is lost, anything is
repeated, or any mail goes out unapproved or early. The seed fixes the choices, but not the timing.
"""

import argparse
import asyncio
import gc
import os
import signal
import sqlite3
import sys
import tempfile
import threading
import traceback
from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import chdir, closing, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from itertools import count
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from pathlib import Path
from random import Random
from time import monotonic
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[1]))

from benchmarks.timing import UNLIMITED
from gofer import Assistant
from gofer.errors import NotFoundError
from gofer.schemas import Approval, Turn
from tests.support.mail_server import Mailbox, mail_server

START = datetime(2027, 1, 13, 10, tzinfo=UTC)
BETWEEN_KILLS = timedelta(seconds=10)
USERS = ("me", "me", "sam")
"""One client each."""
MOST_ANSWERS = 6
"""A victim gives up to this many answers, and then lives for a random part of the time that one takes."""
PATIENCE = 120
ALREADY_APPROVED = "That was already approved, so I've done nothing more."


@dataclass(frozen=True)
class Request:
    method: str
    args: tuple[Any, ...] = ()
    keywords: dict[str, Any] = field(default_factory=dict)


Script = Generator[Request, Any, Any]
"""Yields requests, and is sent each one's answer, or None if it was abandoned."""


@dataclass
class Expectation:
    """How many copies of one task, event, note, reminder or mail there may be in the end."""

    kind: str
    least: int = 0
    most: int = 1
    not_before: datetime = START
    card: str | None = None
    """The id of a mail's approval, while the client has seen it and has tried no decision."""


class Oracle:
    """What the clients asked for and were told. It learns nothing from the home until the end."""

    def __init__(self) -> None:
        self.now = START
        self.expected: dict[str, Expectation] = {}
        self.turns: list[tuple[str, Turn]] = []
        self.faults: list[str] = []

    def label(self, kind: str, **bounds: Any) -> str:
        """Returns a word that names one thing, and is found in no other."""
        self.expected[label := f"zq{len(self.expected)}zq"] = Expectation(kind, **bounds)
        return label

    def require(self, holds: object, fault: str) -> None:
        if not holds:
            self.faults.append(fault)
            print(fault, flush=True)


class SlowMailbox(Mailbox):
    """Takes its time before and after it accepts a mail, as a distant server does, so that kills land on both sides."""

    def __init__(self, oracle: Oracle) -> None:
        super().__init__()
        self.oracle, self.seconds, self.sessions = oracle, 0.01, set[object]()
        """`sessions` are those that have begun a mail and have not said goodbye."""

    async def handle_RCPT(self, server: Any, session: Any, *rest: Any) -> str:
        self.sessions.add(session)
        await asyncio.sleep(self.seconds)
        return await super().handle_RCPT(server, session, *rest)

    async def handle_DATA(self, *details: Any) -> str:
        answer = await super().handle_DATA(*details)
        expected = self.oracle.expected[subject := self.mails[-1]["subject"]]
        self.oracle.require(expected.most, f"unapproved: mail {subject} went out")
        self.oracle.require(self.oracle.now >= expected.not_before, f"early: mail {subject} went out")
        await asyncio.sleep(self.seconds)
        return answer

    async def handle_QUIT(self, _server: Any, session: Any, _envelope: Any) -> str:
        self.sessions.discard(session)
        return "221 Bye"


class Client:
    """One person or program, who waits for each answer before the next request."""

    def __init__(self, name: str, user: str, oracle: Oracle, random: Random) -> None:
        self.user, self.oracle, self.random = user, oracle, random
        self.names = (f"{name}-{number}" for number in count())
        self.thread = next(self.names)
        self.left: list[Approval] = []
        self.answered: list[tuple[Request, Turn]] = []
        self.stopping = False
        self.script = self.live()
        self.request: Request | None = next(self.script)
        self.began: float | None = None
        """When the victim took up the request."""

    def hear(self, answer: object) -> None:
        self.began = None
        try:
            self.request = self.script.send(answer)
        except StopIteration:
            self.request = None

    def live(self) -> Script:
        weights = {self.task: 3, self.event: 1, self.note: 1, self.reminder: 1, self.plan: 1, self.mail: 6}
        weights |= {self.tick: 3, self.old_card: 1, self.replay: 1}
        while not self.stopping:
            if self.random.random() < 0.15:
                self.thread = next(self.names)
            yield from self.random.choices([*weights], [*weights.values()])[0]()

    def ask(self, method: str, *args: object) -> Script:
        key = next(self.names) if self.random.random() < 0.7 else None
        turn = yield (request := Request(method, args, {"user": self.user, "key": key}))
        if turn:
            self.oracle.turns.append((self.user, turn))
            self.answered += [(request, turn)] if key else []
        return turn

    def make(self, labels: list[str], method: str, *args: object) -> Script:
        if turn := (yield from self.ask(method, *args, self.thread)):
            for label in labels:
                self.oracle.require(is_done(label, turn), f"refused: {label}: {turn.response}")
                self.oracle.expected[label].least = 1
        return turn

    def perhaps_undo(self, label: str, made: Turn | None) -> Script:
        if made and len(made.actions) == 1 and self.random.random() < 0.35:
            self.oracle.expected[label].least = 0
            if (yield from self.ask("call", "undo", {}, self.thread)):
                self.oracle.expected[label].most = 0

    def task(self) -> Script:
        label = self.oracle.label("task")
        ways = [("chat", f'add a task "{label}"'), ("call", "add_task", {"title": label})]
        yield from self.perhaps_undo(label, (yield from self.make([label], *self.random.choice(ways))))

    def event(self) -> Script:
        label, start = self.oracle.label("event"), START + timedelta(hours=self.random.randrange(48, 8000))
        made = yield from self.make([label], "call", "calendar.create_event", {"title": label, "start": start})
        yield from self.perhaps_undo(label, made)

    def note(self) -> Script:
        label = self.oracle.label("note")
        made = yield from self.make([label], "call", "memory.store", {"content": f"{label} is in the attic"})
        yield from self.perhaps_undo(label, made)

    def reminder(self) -> Script:
        label, due = self.oracle.label("reminder"), self.soon()
        task = {"title": label, "due_date": due.date(), "due_time": due.time()}
        yield from self.make([label], "call", "add_task", task)

    def plan(self) -> Script:
        labels = [self.oracle.label("task") for _ in range(2)]
        steps = [{"id": label, "tool": "add_task", "args": {"title": label}} for label in labels]
        yield from self.make(labels, "pursue", "add two tasks", steps)

    def mail(self) -> Script:
        send_at = self.soon() if self.random.random() < 0.3 else None
        label = self.oracle.label("mail", most=0, not_before=send_at or START)
        mail = {"to": ["ann@example.com"], "subject": label, "body": "See you soon."}
        turn = yield from self.ask("call", "send_email", mail | ({"send_at": send_at} if send_at else {}), self.thread)
        if turn:
            self.oracle.require(turn.approval, f"refused: {label}: {turn.response}")
        if turn and (card := turn.approval):
            self.oracle.expected[card.args["subject"]].card = card.id
            if self.random.random() < 0.8:
                yield from self.decide(card, in_words=self.random.random() < 0.5)
            elif not card.args.get("send_at") and self.random.random() < 0.7:
                self.left.append(card)

    def old_card(self) -> Script:
        """Decides a mail that was left, or approves one that was decided before, which must then change nothing."""
        if self.left:
            card = self.left.pop(self.random.randrange(len(self.left)))
            if self.oracle.expected[card.args["subject"]].card:
                yield from self.decide(card, in_words=False)
        elif decided := [one.args[0] for one, _ in self.answered if one.method == "decide"]:
            yield from self.ask("decide", self.random.choice(decided), "approve")

    def decide(self, card: Approval, *, in_words: bool) -> Script:
        decision = self.random.choice(["approve"] * 4 + ["reject", "edit"])
        expected = self.oracle.expected[label := card.args["subject"]]
        expected.card = None
        request: tuple[object, ...] = ("decide", card.id, decision)
        if decision == "edit":
            expected = self.oracle.expected[label := self.oracle.label("mail", not_before=expected.not_before)]
            request += ({"subject": label},)
        elif in_words:
            request = ("chat", "yes" if decision == "approve" else "no", card.thread)
        expected.most |= decision != "reject"
        if (yield from self.ask(*request)) and decision != "reject":
            expected.least = 1

    def replay(self) -> Script:
        """Retries a request whose answer did arrive."""
        if self.answered:
            request, first = self.random.choice(self.answered)
            self.oracle.require((yield request) == first, f"repeated: a retry of {request} got another answer")

    def tick(self) -> Script:
        yield Request("tick")

    def soon(self) -> datetime:
        return self.oracle.now.replace(second=0) + timedelta(minutes=self.random.randrange(5, 10))


def is_done(label: str, turn: Turn) -> bool:
    return any(action.status == "completed" and label in str(action.args) for action in turn.actions)


def serve(settings: dict[str, Any], now: datetime, lines: list[Connection]) -> None:
    """A victim's life. It sends None when it takes up a request, and then the answer or a traceback."""

    def answer(line: Connection) -> None:
        while True:
            request = line.recv()
            line.send(None)
            try:
                line.send(getattr(gofer, request.method)(*request.args, **request.keywords))
            except Exception:
                line.send(traceback.format_exc())

    try:
        gofer = Assistant(clock=lambda: now, **settings)
        for line in lines[1:]:
            threading.Thread(target=answer, args=(line,)).start()
        answer(lines[0])
    except Exception:
        traceback.print_exc()
    finally:
        os._exit(1)


class Soak:
    def __init__(self, settings: dict[str, Any], mailbox: SlowMailbox, seed: int) -> None:
        self.settings, self.mailbox, self.oracle, self.random = settings, mailbox, mailbox.oracle, Random(seed)
        self.clients = [Client(f"c{n}", user, self.oracle, Random(f"{seed} {n}")) for n, user in enumerate(USERS)]
        self.counts = Counter[str]()
        self.pace = 0.1
        """The seconds that an answer has lately taken."""

    def run_victim(self, answers: float) -> None:
        """Forks a victim, and kills it soon after this many answers, or when the clients have finished."""
        ours, theirs = zip(*(Pipe() for _ in self.clients), strict=True)
        if not (victim := os.fork()):
            for line in ours:
                line.close()  # so that it ends if this process does
            serve(self.settings, self.oracle.now, list(theirs))
        for line in theirs:
            line.close()
        lines = dict(zip(ours, self.clients, strict=True))
        try:
            self.converse(lines, answers)
        finally:
            os.kill(victim, signal.SIGKILL)
            status = os.waitstatus_to_exitcode(os.waitpid(victim, 0)[1])
        self.oracle.require(status == -signal.SIGKILL, f"crashed: a victim ended by itself, with {status}")
        for line, client in lines.items():
            with line, suppress(EOFError, OSError):
                while True:  # what it sent before it died counts as acknowledged
                    self.receive(line, client)
        cut_off = [client.request.method for client in self.clients if client.request and client.began]
        self.counts["kills inside a turn"] += any(method != "tick" for method in cut_off)
        self.counts["kills inside a tick"] += "tick" in cut_off
        self.counts["kills inside a send"] += bool(self.mailbox.sessions)
        self.mailbox.sessions.clear()
        for client in self.clients:
            if client.request and client.began and client.request.keywords.get("key"):
                self.counts["requests cut off and retried"] += 1
                client.began = None
            elif client.began:
                self.counts["requests cut off and abandoned"] += 1
                client.hear(None)

    def converse(self, lines: dict[Connection, Client], answers: float) -> None:
        for line, client in lines.items():
            if client.request:
                line.send(client.request)
        end = None
        while any(client.request for client in self.clients):
            if answers <= 0:
                end = end or monotonic() + self.random.uniform(0, self.pace)
            ready = wait(list(lines), max(end - monotonic(), 0) if end else PATIENCE)
            if not ready or (end and monotonic() > end):
                self.oracle.require(end, f"stuck: no answer to {[client.request for client in self.clients]}")
                return
            for line in lines.keys() & ready:
                if self.receive(line, client := lines[line]):
                    answers -= 1
                    if client.request:
                        line.send(client.request)

    def receive(self, line: Connection, client: Client) -> bool:
        """Returns whether it was an answer."""
        if (answer := line.recv()) is None:
            client.began = monotonic()
            return False
        self.pace += (monotonic() - (client.began or 0) - self.pace) / 20
        self.mailbox.seconds = self.pace / 4
        self.counts["requests answered"] += 1
        self.oracle.require(not isinstance(answer, str), f"crashed: {client.request}\n{answer}")
        client.hear(None if isinstance(answer, str) else answer)
        return True

    def run(self, kills: int) -> None:
        for kill in range(1, kills + 1):
            self.run_victim(self.random.randrange(MOST_ANSWERS + 1))
            self.oracle.now += BETWEEN_KILLS
            if not kill % 100:
                print(f"{kill} kills, {len(self.oracle.faults)} faults", flush=True)
        for client in self.clients:
            client.stopping = True
        self.run_victim(float("inf"))


def check(gofer: Assistant, oracle: Oracle, mailbox: Mailbox) -> Counter[str]:
    """Compares the home and the mailbox with what the clients were told. Returns how many things it looked for."""
    found, unknown, sent = Counter[str](), set[str](), set[str]()
    reminded, steps, replies, pending = Counter[str](), Counter[str](), Counter[str | None](), set[str]()
    told, doubts = defaultdict[str, str](str), Counter[str]()
    for user in set(USERS):
        found.update(task.title for task in gofer.tasks(user=user))
        found.update(event.title for event in gofer.events(START, START + timedelta(days=365), user=user))
        found.update(memory.content.split()[0] for memory in gofer.memories(user=user) if memory.type != "episodic")
        pending |= {approval.id for approval in gofer.approvals(user=user)}
        for notice in gofer.notices(user=user):
            if notice.rule == "reminder":
                reminded[gofer.task(int(notice.subject.partition(":")[2]), user=user).title] += 1
            told[user] += notice.text * (notice.rule == "scheduled_mail")
        entries = gofer.audit(user=user)
        for entry in entries:
            label = (
                entry.input.get("subject") or entry.input.get("title") or entry.input.get("content", "").split(" ")[0]
            )
            oracle.require(entry.status != "pending", f"lost: step {entry.id} of {label} was never settled")
            if entry.status == "unknown":
                unknown.add(label)
                doubts[user] += 1
            elif entry.status == "completed" and entry.outside:
                sent.add(label)
            elif entry.status in ("completed", "rolled_back") and label:
                steps[label] += 1
        for thread in {entry.thread for entry in entries} | {turn.thread for who, turn in oracle.turns if who == user}:
            with suppress(NotFoundError):  # its replies are then found missing
                for message in gofer.messages(thread, user=user):
                    replies[message.turn] += 1
                    # Whoever approves a second time is told again what became of it.
                    told[user] += message.content.replace(f"{ALREADY_APPROVED} I can't tell", "")
        said = told[user].count("can't tell")
        oracle.require(said == doubts[user], f"lost: {user} was told of {said} doubtful sends, not {doubts[user]}")
    found.update(mail["subject"] for mail in mailbox.mails)

    looked_for = Counter(f"mails reported unknown, {'' if found[label] else 'not '}delivered" for label in unknown)
    for label, expected in oracle.expected.items():
        name, copies = f"{expected.kind} {label}", found[label]
        oracle.require(copies >= expected.least or label in unknown, f"lost: {name}")
        oracle.require(max(copies, steps[label]) <= 1, f"repeated: {name}")
        oracle.require(expected.most or not copies, f"unwanted: {name} was undone, or never approved")
        oracle.require(expected.card in (None, *pending), f"lost: the approval of {name}")
        if expected.kind == "mail":
            oracle.require(label in unknown or (label in sent) == bool(copies), f"misreported: {name}")
            fate = "left pending" if expected.card else "approved" if expected.most else "rejected, edited or unseen"
            looked_for[f"mails {'scheduled' if expected.most and expected.not_before > START else fate}"] += 1
        else:
            oracle.require(label not in unknown, f"misreported: the outcome of {name} is unknown")
            looked_for[f"{expected.kind}s" if expected.most else "changes undone"] += 1
        if expected.kind == "reminder":
            oracle.require(reminded[label] == copies, f"lost or repeated: {reminded[label]} notices of {name}")
    for _, turn in oracle.turns:
        oracle.require(replies[turn.id] == 1, f"lost or repeated: {replies[turn.id]} copies of {turn.response!r}")
    for name in ("gofer.db", "checkpoints.db"):
        with closing(sqlite3.connect(gofer.settings.home / name)) as connection:
            oracle.require(connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)], f"damaged: {name}")
    return looked_for


def warm_up(settings: dict[str, Any], mailbox: SlowMailbox) -> None:
    """Takes each kind of request here once, on a home of its own, so that no victim has to load what it needs."""
    client = Client("warm", "me", oracle := mailbox.oracle, Random(0))
    with (
        tempfile.TemporaryDirectory() as home,
        Assistant(**settings | {"home": home}, clock=lambda: oracle.now) as gofer,
    ):
        while (request := client.request) and len(oracle.turns) < 50:
            client.hear(getattr(gofer, request.method)(*request.args, **request.keywords))
            oracle.now += BETWEEN_KILLS
    mailbox.mails.clear()
    gc.collect()
    gc.freeze()  # or each victim's first collection would copy every page


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    for name in [name for name in os.environ if name.startswith("GOFER_") and name != "GOFER_ENCODER_DIR"]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as home, chdir(home), mail_server(SlowMailbox(Oracle())) as mailbox:
        settings = {"home": home, "timezone": "UTC", "smtp_url": mailbox.url, "email_from": "me@example.com"}
        settings |= UNLIMITED | {"max_external_calls_per_day": 10**9}
        warm_up(settings, mailbox)
        mailbox.oracle = oracle = Oracle()
        (soak := Soak(settings, mailbox, options.seed)).run(options.kills)
        with Assistant(clock=lambda: oracle.now, **settings) as gofer:
            for _ in range(2):  # what is scheduled comes due, and what nobody returned to is settled
                oracle.now += timedelta(minutes=15)
                gofer.tick()
            counts = {"kills": options.kills, **soak.counts, **dict(sorted(check(gofer, oracle, mailbox).items()))}
    for name, value in (
        counts | {"processor seconds": round(sum(os.times()[:4])), "faults": len(oracle.faults)}
    ).items():
        print(f"{name:<40}{value:>6}")
    return int(bool(oracle.faults))


if __name__ == "__main__":
    sys.exit(main())
