"""A real PostgreSQL server in a temporary folder, on loopback. GOFER_TEST_POSTGRES_BIN names the programs to use."""

import os
import pwd
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import psycopg

PATIENCE = 60
CHOSEN = os.environ.get("GOFER_TEST_POSTGRES_BIN")
MISSING = "PostgreSQL's server programs are not installed, and GOFER_TEST_POSTGRES_BIN does not name their folder"
EMPTYING = """
DO $$ DECLARE relation record; BEGIN
    SET LOCAL session_replication_role = replica; -- so that foreign keys impose no order
    FOR relation IN
        SELECT oid::regclass AS name, relkind FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND relname NOT IN ('alembic_version', 'checkpoint_migrations')
    LOOP
        IF relation.relkind = 'r' THEN EXECUTE format('DELETE FROM %s', relation.name); END IF;
        IF relation.relkind = 'S' THEN PERFORM setval(relation.name, 1, false); END IF;
    END LOOP;
END $$
"""


def programs():
    """The folder that holds initdb and postgres, or None."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
    found = shutil.which("initdb", path=CHOSEN or os.pathsep.join([os.environ["PATH"], *map(str, debians)]))
    return Path(found).resolve().parent if found else None


class Postgres:
    """Its databases belong to `gofer`, a role with a password and no privileges."""

    def __init__(self, programs, folder, durable):
        self.programs, self.folder, self._durable, self._process = programs, folder, durable, None
        self.password, self._admin_password = secrets.token_hex(8), secrets.token_hex(8)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self._as, self._emptiers = {"cwd": folder}, {}
        if os.geteuid() == 0:  # which the server refuses to be
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            self._as |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}

    def initialise(self):
        (secret := self.folder / "password").write_text(self._admin_password)
        secret.chmod(0o644)
        options = ["-D", "data", "-U", "admin", "-A", "scram-sha-256", "--pwfile", secret, "-E", "UTF8", "--no-sync"]
        subprocess.run([self.programs / "initdb", *options, "--locale=C"], check=True, capture_output=True, **self._as)
        self.start()
        self.run(  # where the server allows it, the passwords are hashed once at each login, and not 4,096 times
            "SELECT set_config(name, '1', false) FROM pg_settings WHERE name = 'scram_iterations';"
            f"CREATE ROLE gofer LOGIN PASSWORD '{self.password}'; ALTER ROLE admin PASSWORD '{self._admin_password}'"
        )
        ((version,),) = self.run("SHOW server_version_num")
        self._copying = "STRATEGY FILE_COPY" if int(version) >= 150000 else ""  # not through the write-ahead log
        self.has_pgvector = bool(self.run("SELECT 1 FROM pg_available_extensions WHERE name = 'vector'"))

    def start(self):
        settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""}
        settings |= {"max_connections": 100} | ({} if self._durable else {"fsync": "off", "full_page_writes": "off"})
        command = [self.programs / "postgres", "-D", "data", *(f"--{k}={v}" for k, v in settings.items())]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as)
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                return self.run("SELECT 1")
            except psycopg.OperationalError:
                if self._process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((self.folder / "log").read_text()) from None
                time.sleep(0.02)

    def stop(self):
        """As in a crash: without a checkpoint, so that the next start has to recover."""
        while self._emptiers:
            self._emptiers.popitem()[1].close()
        if self._process:
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait(PATIENCE)

    def url(self, database):
        return f"postgresql://gofer:{self.password}@127.0.0.1:{self.port}/{database}"

    def run(self, statement, database="postgres"):
        """As the superuser. Returns the rows, if there are any."""
        with self._connect(database) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def create(self, template="template0", options="", *, pgvector=False):
        """The name of a new database."""
        name = f"test_{secrets.token_hex(6)}"
        self.run(f"CREATE DATABASE {name} OWNER gofer TEMPLATE {template} {self._copying} {options}")
        if pgvector:
            self.run("CREATE EXTENSION vector", name)
        return name

    def drop(self, database):
        self.run(f"DROP DATABASE {database} WITH (FORCE)")

    def empty(self, database):
        """Far cheaper than a new database, above all over a connection that has read the catalogue before."""
        if database not in self._emptiers:
            self._emptiers[database] = self._connect(database)
        self._emptiers[database].execute(EMPTYING)

    def _connect(self, database):
        address = f"postgresql://admin:{self._admin_password}@127.0.0.1:{self.port}/{database}"
        return psycopg.connect(address, autocommit=True)


@contextmanager
def postgres_server(*, durable=False):
    """`server.url(server.create())` is a value for GOFER_DATABASE_URL. Only a `durable` one waits for the disk."""
    if not (found := programs()):
        raise FileNotFoundError(MISSING)
    with tempfile.TemporaryDirectory(prefix="gofer-postgres-") as folder:
        server = Postgres(found, Path(folder), durable)
        try:
            server.initialise()
            yield server
        finally:
            server.stop()
