"""Throwaway servers on loopback, and what the product needs to use them. The tests use it too."""

import contextlib
import os
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
import uuid
from collections.abc import Iterator
from http.client import HTTPException
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import psutil
import psycopg
import redis

_NOT_INHERITED = ("CARDCLUB_", "DATABASE_URL", "CELERY_", "DJANGO_", "PYTHONDONTWRITEBYTECODE")


def environment_for(data: Path, **settings: str) -> dict[str, str]:
    """An installation's, with nothing of any other that this shell is set up for."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(_NOT_INHERITED)}
    return {**inherited, "CARDCLUB_DATA_DIR": str(data), **settings}


@contextlib.contextmanager
def new_database(server_url: str) -> Iterator[str]:
    name = f"cardclub_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(server_url)._replace(path=f"/{name}").geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def is_healthy(url: str, query: str = "") -> bool:
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with (
        contextlib.suppress(OSError, HTTPException),
        direct.open(f"{url}/healthz{query}", timeout=30),
    ):
        return True
    return False


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def find_pg_ctl() -> str | None:
    """Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: float(p.parent.name))
    return shutil.which("pg_ctl") or (shutil.which("pg_ctl", path=debian[-1]) if debian else None)


class Postgres:
    """With PostgreSQL's default settings, under which commits are durable."""

    def __init__(self, password: str = "") -> None:
        self.port, self._password = free_port(), password
        self.url = f"postgres://cardclub@127.0.0.1:{self.port}/postgres"

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="cardclub-postgres-"))
        if os.geteuid() == 0:
            shutil.chown(self._folder, "postgres")
        login = "--auth trust"
        if self._password:
            (self._folder / "password").write_text(self._password)
            login = "--auth scram-sha-256 --pwfile password"
        self._control("initdb", "-o", f"-U cardclub {login} -E UTF8 --locale C --no-sync")
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        with contextlib.suppress(subprocess.CalledProcessError):
            self.crash()
        shutil.rmtree(self._folder)

    def start(self) -> None:
        where = f"-h 127.0.0.1 -p {self.port} -k {self._folder}"
        self._control("start", "--wait", "--log", "log", "-o", where)

    def stop(self) -> None:
        self._control("stop", "--mode", "fast")

    def crash(self) -> None:
        """With no checkpoint, so that the next start has to recover."""
        self._control("stop", "--mode", "immediate")

    @contextlib.contextmanager
    def frozen(self) -> Iterator[None]:
        """Its machine still takes connections and acknowledges packets."""
        main = psutil.Process(int((self._folder / "data/postmaster.pid").read_text().split()[0]))
        main.suspend()
        processes = [main, *main.children()]
        try:
            for process in processes:
                process.suspend()
            yield
        finally:
            for process in processes:
                process.resume()

    def _control(self, *arguments: str) -> None:
        # PostgreSQL refuses to run as root.
        user: dict[str, Any] = {"user": "postgres"} if os.geteuid() == 0 else {}
        command = [str(find_pg_ctl()), *arguments, "--silent", "--pgdata", self._folder / "data"]
        subprocess.run(list(map(str, command)), check=True, cwd=self._folder, **user)


class Redis:
    def __init__(self, *options: str) -> None:
        self.port, self._options = free_port(), options
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def start(self) -> None:
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen([*command, *self._options], stdout=subprocess.DEVNULL)
        _wait_for_port(self.process, self.port)

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    def flush(self) -> None:
        with redis.Redis.from_url(self.url) as client:
            client.flushall()


class PgBouncer:
    """In transaction mode, in front of one database, with fewer sessions than it has clients."""

    def __init__(self, postgres_port: int, database: str, password: str) -> None:
        self.port = free_port()
        self._files = {
            "users": f'"cardclub" "{password}"\n',
            "pgbouncer.ini": f"""[databases]
{database} = host=127.0.0.1 port={postgres_port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {self.port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = transaction
default_pool_size = 10
max_client_conn = 500
server_round_robin = 1
""",
        }

    def __enter__(self) -> Self:
        self._folder = Path(tempfile.mkdtemp(prefix="cardclub-pgbouncer-"))
        self._folder.chmod(0o755)
        for name, text in self._files.items():
            (self._folder / name).write_text(text)
        user = ["--user", "postgres"] if os.geteuid() == 0 else []
        command = [str(find_pgbouncer()), "--quiet", *user, "pgbouncer.ini"]
        self._process = subprocess.Popen(command, cwd=self._folder)
        _wait_for_port(self._process, self.port)
        return self

    def __exit__(self, *exception: object) -> None:
        self._process.kill()
        self._process.wait()
        shutil.rmtree(self._folder)


def find_pgbouncer() -> str | None:
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


def _wait_for_port(process: subprocess.Popen[bytes], port: int) -> None:
    while process.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} did not start.")
