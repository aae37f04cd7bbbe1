"""Processes forked from one that has already imported the server, which takes two seconds."""

import multiprocessing.forkserver
import os
import sys
import tempfile
from contextlib import chdir, contextmanager
from pathlib import Path
from subprocess import CompletedProcess

from kingsafe.__main__ import main

CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
PIPE_BYTES = 4096  # the least that a pipe holds
_IMPORTED = [
    "alembic.command",
    "kingsafe.cli",
    "kingsafe.server.serve",
    "sqlalchemy.dialects.postgresql",
    "sqlalchemy.dialects.sqlite",
    "psycopg",
    "tests.service.test_durability",
    "tests.forking",
]


def fork_context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTED)
    with chdir(Path(__file__).parents[1]):  # where it finds `tests`, whatever folder a test is in
        multiprocessing.forkserver.ensure_running()
    return context


class Command:
    """What the tests use of a Popen."""

    def __init__(self, process, stdout):
        self._process, self.stdout, self.pid = process, stdout, process.pid
        self.kill, self.terminate = process.kill, process.terminate

    def wait(self, seconds=None):
        self._process.join(seconds)
        assert self._process.exitcode is not None, "it is still running"
        return self._process.exitcode


@contextmanager
def forked_command(arguments, log):
    """Run the command line, with its errors going to the file at `log`."""
    context = fork_context()
    ours, theirs = context.Pipe(duplex=False)
    with ours, open(ours.fileno(), encoding="utf-8", closefd=False) as stdout:
        with theirs:
            process = context.Process(target=_run, args=([*map(str, arguments)], theirs, log))
            process.start()
        try:
            yield Command(process, stdout)
        finally:
            process.kill()
            process.join()


def run_forked(arguments, stdin, seconds, cwd="."):
    """Run the command line to its end. Its input comes through a pipe, and must fit in one."""
    context = fork_context()
    theirs, ours = context.Pipe(duplex=False)
    with ours:
        os.write(ours.fileno(), stdin)
    with theirs, tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("out", "err")]
        surroundings = (theirs, streams, {**os.environ}, cwd)
        process = context.Process(target=_run_on, args=(arguments, *surroundings))
        process.start()
        try:
            status = Command(process, None).wait(seconds)
        finally:
            process.kill()
            process.join()
        return CompletedProcess(arguments, status, *(path.read_bytes() for path in streams))


def _run_on(arguments, pipe, streams, environment, cwd):
    os.chdir(cwd)
    os.environ.clear()
    os.environ |= environment
    multiprocessing.set_start_method(None, force=True)  # as in a new process
    for stream, path in zip((sys.stdout, sys.stderr), streams, strict=True):
        with open(path, "wb") as file:
            os.dup2(file.fileno(), stream.fileno())
    os.dup2(pipe.fileno(), 0)
    as_python_opens_it = {"encoding": sys.stdout.encoding, "errors": sys.stdout.errors}
    sys.stdin = open(0, newline="\n", closefd=False, **as_python_opens_it)  # noqa: SIM115
    main(arguments)


def _run(arguments, pipe, log):
    with pipe, open(log, "ab") as errors:
        os.dup2(pipe.fileno(), sys.stdout.fileno())
        os.dup2(errors.fileno(), sys.stderr.fileno())
    main(arguments)
