"""A throwaway PostgreSQL server on a free port of 127.0.0.1."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

MISSING = "PostgreSQL is not installed (on Debian: apt install postgresql)"
SETTINGS = {
    "listen_addresses": "127.0.0.1",
    "unix_socket_directories": "",
    "fsync": "off",  # tests stop the server, never the machine
    "shared_buffers": "32MB",
}
OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
EMPTY = """
    SET client_min_messages = error;
    DROP SCHEMA public CASCADE;
    CREATE SCHEMA public;
    GRANT USAGE ON SCHEMA public TO PUBLIC;
"""


def programs():
    """The folder that holds the server's programs, or None. Debian keeps them off the PATH."""
    found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """As a context manager it is created and started on entry, and removed on exit."""

    def __init__(self, **settings):
        self.programs, self.settings = programs(), SETTINGS | settings
        self.port, self.password = free_port(), secrets.token_hex(8)
        self._process = None
        self._emptied = []

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="holecard-postgres-"))
        try:
            self._as_owner = {"cwd": self.folder} | _unprivileged(self.folder)
            (self.folder / "password").write_text(self.password)
            (self.folder / "password").chmod(0o644)
            # By default, each connection would spend thousands of hashes on its password.
            options = "-D data -U holecard -A md5 --pwfile password -E UTF8 --no-locale -N"
            initdb = [self.programs / "initdb", *options.split()]
            subprocess.run(initdb, check=True, stdout=subprocess.DEVNULL, **self._as_owner)
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        settings = [f"--{name}={value}" for name, value in self.settings.items()]
        command = [self.programs / "postgres", "-D", "data", "-p", str(self.port), *settings]
        with (self.folder / "log").open("ab") as log:
            self._process = subprocess.Popen(command, stdout=log, stderr=log, **self._as_owner)
        ready = [self.programs / "pg_isready", "-q", "-d", self.url()]
        deadline = time.monotonic() + 30
        while subprocess.run(ready).returncode:
            if self._process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((self.folder / "log").read_text())
            time.sleep(0.02)

    def stop(self):
        """Stop as in a crash: every connection is cut, and the next start has to recover."""
        if self._process:
            if self._process.poll() is None:  # or recovery would replay every earlier test
                self.execute("CHECKPOINT")
            self._process.send_signal(signal.SIGQUIT)
            self._process.wait()

    def url(self, name="postgres"):
        return f"postgresql://holecard:{self.password}@127.0.0.1:{self.port}/{name}"

    @contextmanager
    def database(self):
        """The URL of an empty database. To empty one takes far less than to create one."""
        name = self._emptied.pop() if self._emptied else self._create()
        try:
            yield self.url(name)
        finally:
            if self._process.poll() is not None:  # a test stopped it and then failed
                self.start()
            self.execute(f"SELECT pg_terminate_backend(pid) {OTHERS}; {EMPTY}", self.url(name))
            self._emptied.append(name)

    def _create(self):
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name}")
        return name

    def disconnect(self, url):
        """End every connection to one database."""
        self.execute(f"SELECT pg_terminate_backend(pid, 5000) {OTHERS}", url)

    def execute(self, sql, url=None):
        psql = [self.programs / "psql", "-qX", "-c", sql, url or self.url()]
        subprocess.run(psql, check=True, stdout=subprocess.DEVNULL)


def _unprivileged(folder):
    """PostgreSQL refuses to run as root. Returns what `subprocess` needs to be someone else."""
    if os.geteuid() == 0:
        for user in ("postgres", "nobody"):
            with suppress(LookupError):
                shutil.chown(folder, user)
                return {"user": user, "extra_groups": []}
    return {}
