"""The real product as a process: web server, worker and schedule."""

import contextlib
import itertools
import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
import pytest

from bench.servers import (
    Postgres,
    Redis,
    environment_for,
    find_pg_ctl,
    free_port,
    is_healthy,
    new_database,
)
from tests.conditions import eventually, required
from tests.people import RemotePerson, ok

CARDCLUB = str(Path(sys.executable).with_name("cardclub"))
SQLITE_FILE = "data/cardclub.sqlite3"
_suffixes = itertools.count(0xA000)


class Installation:
    """A data folder, with the settings that go with it."""

    def __init__(self, folder, program=CARDCLUB, **settings):
        self.folder, self.program = folder, program
        folder.mkdir(exist_ok=True)
        self.environment = environment_for(folder / "data", **settings)

    def run(self, *arguments):
        return subprocess.run(
            [self.program, *map(str, arguments)],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def printed(self, *arguments):
        """By a command that must succeed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextlib.contextmanager
    def another_web_server(self):
        """Yields its address."""
        port = free_port()
        process = subprocess.Popen([CARDCLUB, "web", f"--port={port}"], env=self.environment)
        try:
            eventually(lambda: is_healthy(f"http://127.0.0.1:{port}"))
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()
            process.wait(30)

    @contextlib.contextmanager
    def serving(self, *arguments, port=0):
        is_usual = self.program == CARDCLUB and "DATABASE_URL" not in self.environment
        if is_usual and not (self.folder / SQLITE_FILE).exists():
            (self.folder / "data").mkdir(mode=0o700, exist_ok=True)
            (self.folder / SQLITE_FILE).write_bytes(migrated_database())
        server = Server(self, port, arguments)
        try:
            server.wait_until_ready()
            yield server
        finally:
            server.stop()


@cache
def migrated_database():
    """Migrating takes longer than most tests. The installed packages start with no database."""
    with TemporaryDirectory() as folder:
        Installation(Path(folder)).printed("prepare")
        return Path(folder, SQLITE_FILE).read_bytes()


class Server:
    def __init__(self, installation, port, arguments):
        self.installation, self._port = installation, port
        self._log = installation.folder / f"{uuid.uuid4().hex}.log"
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [installation.program, "serve", f"--port={port}", *arguments],
                env=installation.environment,
                cwd=installation.folder,
                stdout=log,
                stderr=log,
            )

    @property
    def output(self):
        return self._log.read_text()

    def wait_until_ready(self):
        eventually(lambda: "Ctrl-C" in self.output or self.process.poll() is not None, 90)
        assert self.process.poll() is None, self.output
        port = self._port or re.search(r"Cardclub is at \S+:(\d+)/", self.output)[1]
        self.url = f"http://127.0.0.1:{port}"
        eventually(lambda: is_healthy(self.url))

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        return self.process.wait(30)

    def children(self):
        return list(children_of(self.process.pid))

    def kill(self, part):
        """The child of this name, once there is one."""
        pids = eventually(
            lambda: [
                pid for pid, name in children_of(self.process.pid).items() if name == f"club {part}"
            ]
        )
        os.kill(pids[0], signal.SIGKILL)

    def person(self, name):
        """A new player. The suffix lets tests share a server."""
        return RemotePerson(self.url, f"{name}-{next(_suffixes):x}")

    def club_of(self, *people, visibility="public"):
        slug = f"club-{uuid.uuid4().hex[:6]}"
        founded = {"slug": slug, "name": "Oak Street", "visibility": visibility}
        code = ok(people[0].post("/clubs/", founded))["invite_code"]
        for person in people[1:]:
            ok(person.post(f"/clubs/{slug}/members/", {"invite_code": code}))
        return slug


def children_of(parent):
    """Their names, by process id."""
    found = {}
    with contextlib.suppress(psutil.NoSuchProcess):
        for child in psutil.Process(parent).children():
            with contextlib.suppress(psutil.NoSuchProcess):
                found[child.pid] = child.name() if is_running(child.pid) else ""
    return found


def is_running(pid):
    with contextlib.suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


@contextlib.contextmanager
def postgres_and_redis():
    """Settings for a new database and a new Redis, where no other worker can take its tasks."""
    postgres = required(os.environ.get("TEST_POSTGRES_URL"), "PostgreSQL: set TEST_POSTGRES_URL")
    required(shutil.which("redis-server"), "redis-server")
    with new_database(postgres) as database, Redis() as redis:
        yield {"DATABASE_URL": database, "CELERY_BROKER_URL": redis.url}


@contextlib.contextmanager
def own_postgres_and_redis(**options):
    """Servers that a test may stop."""
    required(find_pg_ctl() and shutil.which("redis-server"), "pg_ctl and redis-server")
    with Postgres(**options) as postgres, Redis() as redis:
        yield postgres, redis


def _notice_settings(smtp_server):
    return {
        "CARDCLUB_SMTP_URL": f"smtp://127.0.0.1:{smtp_server.port}",
        "CARDCLUB_WEBHOOK_ALLOW": "127.0.0.1",
    }


@pytest.fixture
def installation(tmp_path):
    return Installation(tmp_path)


@pytest.fixture(scope="session")
def server(tmp_path_factory, smtp_server):
    """On SQLite and the embedded queue, shared by the tests that leave it running."""
    folder = tmp_path_factory.mktemp("sqlite")
    with Installation(folder, **_notice_settings(smtp_server)).serving() as running:
        yield running


@pytest.fixture(scope="session")
def postgres_server(tmp_path_factory, smtp_server):
    folder = tmp_path_factory.mktemp("postgres")
    with postgres_and_redis() as settings:
        settings |= _notice_settings(smtp_server)
        with Installation(folder, **settings).serving() as running:
            yield running


@pytest.fixture(params=["server", "postgres_server"])
def either_server(request):
    return request.getfixturevalue(request.param)
