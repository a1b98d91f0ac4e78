"""Fifty clients talk to a real server for a minute, on each database. Exits 1 if a target is missed.

On SQLite a server of the released commit takes turns with it, in short spells, so that a busy machine slows both alike.

PYTHONPATH=. python benchmarks/load.py [SECONDS] [sqlite|postgresql]
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from itertools import count
from math import ceil
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

import httpx
import psutil
from timing import UNLIMITED, judged, titles

from gofer import Assistant
from gofer.settings import variable
from tests.support.mail_server import mail_server
from tests.support.postgres_server import MISSING, postgres_server, programs

ROOT, RELEASED = Path(__file__).resolve().parents[1], "b24a939"
CLIENTS, USERS, TITLES = 50, [f"user{number}" for number in range(10)], titles()
SPELL_SECONDS = 5
ISSUE_TOKENS = f"import gofer\nwith gofer.Assistant() as g: print(*(g.issue_token(user=user) for user in {USERS}))"
CONNECTIONS = httpx.Limits(keepalive_expiry=1)  # or one may be reused just as the server closes it


@dataclass
class Client:
    """Has a thread of its own, and shares its user with four others. Of ten turns, two ask for and approve a mail."""

    http: httpx.Client
    name: str
    numbers: Iterator[int]
    added: list[str] = field(default_factory=list)
    mails: int = 0
    errors: int = 0
    seconds: list[float] = field(default_factory=list)

    def talk(self, until: float) -> None:
        while perf_counter() < until:
            if (number := next(self.numbers)) % 9:
                self.added.append(title := f"{TITLES[number]} for {self.name}")
                self._post("/v1/chat", message=f'add a task "{title}"', thread=self.name)
            elif asked := self._post("/v1/chat", message="email ann@example.com that I'm late", thread=self.name):
                self.mails += 1
                self._post(f"/v1/approvals/{asked['approval']['id']}", decision="approve")

    def _post(self, path: str, **body: str) -> dict | None:
        began = perf_counter()
        response = self.http.post(path, json=body)
        self.seconds.append(perf_counter() - began)
        self.errors += not response.is_success
        return response.json() if response.is_success else None


@dataclass
class Server:
    """One `gofer serve`, its clients, and what is measured of it."""

    name: str
    process: psutil.Process
    clients: list[Client]
    seconds: float = 0
    processor: float = 0
    resident: int = 0
    astray: int = 0

    def spell(self, seconds: float) -> None:
        began, used = perf_counter(), self._used()
        with ThreadPoolExecutor(CLIENTS) as pool:
            talks = [pool.submit(client.talk, began + seconds) for client in self.clients]
            while wait(talks, 0.2).not_done:
                self.resident = max(self.resident, self.process.memory_info().rss)
        self.seconds += perf_counter() - began
        self.processor += self._used() - used
        for talk in talks:
            talk.result()

    @property
    def waits(self) -> list[float]:
        return [one for client in self.clients for one in client.seconds]

    @property
    def rate(self) -> float:
        return len(self.waits) / self.seconds

    @property
    def errors(self) -> int:
        return sum(client.errors for client in self.clients)

    def report(self) -> None:
        waits = self.waits
        print(
            f"{self.name}: {len(waits):,} turns, {self.rate:.0f} a second, "
            f"{1000 * self.processor / len(waits):.1f} ms of processor time each, {self.resident / 1e6:.0f} MB; "
            f"median wait {median(waits):.2f} s, 95th percentile {quantiles(waits, n=20)[-1]:.2f} s"
        )

    def _used(self) -> float:
        times = self.process.cpu_times()
        return times.user + times.system


@contextmanager
def serving(name: str, source: Path, **settings: object) -> Iterator[Server]:
    """Runs the code in `source` on a new home. Once it has stopped, counts what it lost or repeated."""
    with TemporaryDirectory() as home, mail_server() as mailbox:
        settings |= UNLIMITED | {"home": home, "max_external_calls_per_day": 10**9}
        settings |= {"smtp_url": mailbox.url, "email_from": "me@example.com"}
        environment = os.environ | {variable(setting): str(value) for setting, value in settings.items()}
        place = {"env": environment | {"PYTHONPATH": str(source)}, "cwd": home, "text": True}
        tokens = subprocess.check_output([sys.executable, "-c", ISSUE_TOKENS], **place).split()
        command = [sys.executable, "-c", "from api.cli import main; main()", "serve", "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, **place) as child:
            try:
                url = re.findall(r"http://[\d.]+:\d+", child.stderr.readline())[0]
                clients = [_client(number, url, tokens[number % len(tokens)]) for number in range(CLIENTS)]
                yield (server := Server(name, psutil.Process(child.pid), clients))
            finally:
                child.terminate()
        with Assistant(**settings) as gofer:
            stored = [task.title for user in USERS for task in gofer.tasks(user=user)]
        added = [title for client in clients for title in client.added]
        server.astray = len(set(added) ^ set(stored)) + abs(len(added) - len(stored))
        server.astray += abs(sum(client.mails for client in clients) - len(mailbox.mails))


def _client(number: int, url: str, token: str) -> Client:
    headers = {"Authorization": f"Bearer {token}"}
    http = httpx.Client(base_url=url, headers=headers, timeout=120, verify=False, limits=CONNECTIONS)
    return Client(http, f"client{number}", count(number))  # so that even a short run has its share of mails


@contextmanager
def released_source() -> Iterator[Path | None]:
    """The released commit in a temporary folder, or None if this clone lacks it."""
    try:
        archive = subprocess.run(["git", "archive", RELEASED], cwd=ROOT, capture_output=True, check=True).stdout
    except (OSError, subprocess.CalledProcessError):
        print(f"The comparison with {RELEASED} is skipped: git cannot find that commit. Try `git fetch --unshallow`.")
        yield None
        return
    with TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        yield Path(folder)


def trial(database: str, seconds: float, released: Path | None = None, **settings: object) -> bool:
    sources = {database: ROOT} | ({f"{database}, {RELEASED}": released} if released else {})
    with ExitStack() as running:
        servers = [running.enter_context(serving(name, source, **settings)) for name, source in sources.items()]
        spells = ceil(seconds / SPELL_SECONDS)
        for number in range(spells):
            for server in reversed(servers) if number % 2 else servers:
                server.spell(seconds / spells)
    for server in servers:
        server.report()
    present, *others = servers
    return all(
        [
            judged("errors", sum(server.errors for server in servers), 0),
            judged("tasks and mails lost or repeated", sum(server.astray for server in servers), 0),
            judged("the server's resident memory", present.resident / 1e6, 350, " MB"),
            *(judged(f"turns a second, against {RELEASED}", present.rate / old.rate, least=1.5) for old in others),
        ]
    )


def main(seconds: str = "60", *databases: str) -> bool:
    met = []
    if not databases or "sqlite" in databases:
        with released_source() as released:
            met.append(trial("SQLite", float(seconds), released))
    if not databases or "postgresql" in databases:
        if not programs():
            sys.exit(f"{MISSING}.")
        with postgres_server(durable=True) as postgres:
            met.append(
                trial(
                    "PostgreSQL",
                    float(seconds),
                    database_url=postgres.url(postgres.create(pgvector=postgres.has_pgvector)),
                )
            )
    return all(met)


if __name__ == "__main__":
    sys.exit(not main(*sys.argv[1:]))
