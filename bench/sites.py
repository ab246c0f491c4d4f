"""A new installation of the product, run as its operator would."""

import sqlite3
import subprocess
import sys
import tempfile
import time
import urllib.parse
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import psutil
import psycopg

from bench.players import PASSWORD
from bench.servers import Postgres, Redis, environment_for, free_port, is_healthy, new_database

CARDCLUB = (sys.executable, "-m", "config")


class Site:
    def __init__(self, folder: Path, settings: dict[str, str]) -> None:
        self.folder, self.port = folder, free_port()
        self.environment = environment_for(folder, CARDCLUB_RATE_LIMITS="off", **settings)

    @contextmanager
    def serving(self, *flags: str) -> Iterator[psutil.Process]:
        with self.running([*CARDCLUB, "serve", *flags], self.port) as process:
            yield process

    @contextmanager
    def running(self, command: Sequence[str], port: int) -> Iterator[psutil.Process]:
        """From its first reply."""
        process = self.start([*command, f"--port={port}"])
        try:
            while not is_healthy(f"http://127.0.0.1:{port}"):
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

    def wait_until_quiet(self) -> None:
        """Until no match is left to analyse, and none that was played here to review."""
        due = """SELECT count(*) + (
                SELECT count(*) FROM analytics_review JOIN games_match m ON m.id = match_id
                WHERE version = 0 AND m.creator_id IS NOT NULL
            ) FROM games_match WHERE status = 'finished' AND analysis_version = 0"""
        while self.ask(due):
            time.sleep(1)

    def log_in(self, name: str) -> str:
        """Returns the header with which a browser would go on."""
        cookies = urllib.request.HTTPCookieProcessor()
        browser = urllib.request.build_opener(cookies, urllib.request.ProxyHandler({}))
        browser.open(url := f"http://127.0.0.1:{self.port}/login/").close()
        (csrf,) = cookies.cookiejar
        form = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": csrf.value}
        browser.open(url, urllib.parse.urlencode(form).encode()).close()
        return "Cookie: " + "; ".join(f"{each.name}={each.value}" for each in cookies.cookiejar)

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
            settings["DATABASE_URL"] = stack.enter_context(new_database(postgres.url))
            settings["CELERY_BROKER_URL"] = stack.enter_context(Redis()).url
        yield Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), settings)


def web_process_of(server: psutil.Process) -> psutil.Process:
    return next(child for child in server.children() if child.name() == "club web")
