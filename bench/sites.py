"""A new installation of the product, run as its operator would."""

import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.request
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
import psycopg

from bench.servers import Postgres, Redis, free_port

CARDCLUB = (sys.executable, "-m", "config")
_NOT_INHERITED = ("CARDCLUB_", "DATABASE_URL", "CELERY_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")


class Site:
    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        self.folder, self.port = folder, free_port()
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
        self.environment = inherited | settings
        self.environment |= {"CARDCLUB_DATA_DIR": str(folder), "CARDCLUB_RATE_LIMITS": "off"}

    @contextmanager
    def serving(self) -> Iterator[psutil.Process]:
        with self.running([*CARDCLUB, "serve"], self.port) as process:
            yield process

    @contextmanager
    def running(self, command: Sequence[str], port: int) -> Iterator[psutil.Process]:
        """From its first reply."""
        process = self.start([*command, f"--port={port}"])
        try:
            while not _answers(port):
                if process.poll() is not None:
                    raise RuntimeError("The server did not start.")
                time.sleep(0.01)
            yield psutil.Process(process.pid)
        finally:
            process.terminate()
            process.wait()

    def start(self, command: Sequence[object], *, quiet: bool = False) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            list(map(str, command)),
            env=self.environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL if quiet else None,
        )

    def ask(self, sql: str) -> Any:
        """The first value that the database gives, if any."""
        database: Any
        if url := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(url, autocommit=True)
        else:
            database = sqlite3.connect(self.folder / "cardclub.sqlite3", timeout=60)
        with closing(database):
            cursor = database.execute(sql)
            return cursor.fetchone()[0] if cursor.description else None

    @property
    def is_on_postgres(self) -> bool:
        return "DATABASE_URL" in self.environment

    def stored_bytes(self) -> int:
        on_postgres = "SELECT pg_database_size(current_database())"
        on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.ask(on_postgres if self.is_on_postgres else on_sqlite))


@contextmanager
def new_site(postgres: Postgres | None) -> Iterator[Site]:
    """On PostgreSQL and Redis, or else on SQLite and the embedded queue."""
    with ExitStack() as stack:
        settings = {}
        if postgres:
            name = f"bench_{uuid.uuid4().hex}"
            with psycopg.connect(postgres.url, autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            settings["DATABASE_URL"] = postgres.url.removesuffix("postgres") + name
            settings["CELERY_BROKER_URL"] = stack.enter_context(Redis()).url
        yield Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), settings)


def web_process_of(server: psutil.Process) -> psutil.Process:
    return next(child for child in server.children() if "web" in child.cmdline())


def _answers(port: int) -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/healthz"):
        return True
    return False
