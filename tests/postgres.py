"""A PostgreSQL server of the tests' own, on loopback."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psycopg

from tests.support import free_port

PASSWORD = "open-sesame"


def find_programs():
    found = [
        *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True),
        shutil.which("initdb"),
    ]
    return found[0] and Path(found[0]).parent


class Postgres:
    def __init__(self, programs, folder, is_durable):
        self.is_durable = is_durable
        self.programs, self.folder, self.port, self.names = programs, folder, free_port(), count()
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        (folder / "password").write_text(PASSWORD)
        if self.user:
            shutil.chown(folder, self.user)
        self.run(
            "initdb",
            "-U",
            "kingsafe",
            "-A",
            "md5",  # SCRAM is slow by design, and a test makes several connections
            "--pwfile=password",
            "-E",
            "UTF8",
            "--no-sync",
        )

    def run(self, program, *arguments):
        command = [self.programs / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k ''"
        options += "" if self.is_durable else " -F"  # no fsync: it is never the one killed
        self.run("pg_ctl", "start", "-l", "log", "-o", options)

    def stop(self):
        self.run("pg_ctl", "stop", "-m", "fast")

    @contextmanager
    def frozen(self):
        """Its processes stop, while their sockets stay open."""
        leader = int((self.folder / "data" / "postmaster.pid").read_text().split()[0])
        with psycopg.connect(self.url()) as connection:
            pids = [pid for (pid,) in connection.execute("SELECT pid FROM pg_stat_activity")]

        def send(number):
            for pid in (leader, *pids):
                with suppress(ProcessLookupError):
                    os.kill(pid, number)

        try:
            send(signal.SIGSTOP)
            yield
        finally:
            send(signal.SIGCONT)

    def url(self, name="postgres"):
        return f"postgresql://kingsafe:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def execute(self, statement):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self, like=None):
        """The URL of an empty database, or of a copy of the one at the URL `like`."""
        name = f"games{next(self.names)}"
        self.execute(f"CREATE DATABASE {name} TEMPLATE {_name_in(like) if like else 'template1'}")
        return self.url(name)

    def drop(self, url):
        self.execute(f"DROP DATABASE {_name_in(url)} WITH (FORCE)")


def _name_in(url):
    return url.rpartition("/")[2]


@contextmanager
def running_postgres(programs, is_durable=False):
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(programs, Path(folder), is_durable)
        server.start()
        try:
            yield server
        finally:
            server.stop()
