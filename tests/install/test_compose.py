"""docker-compose.yml, with no Docker engine: its own commands and settings, on local servers."""

import contextlib
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest
import yaml

from bench.servers import Postgres, find_pg_ctl, free_port
from tests.conditions import eventually, required
from tests.figures.helpers import table
from tests.people import RemotePerson, ok, play_to_the_end, start_match
from tests.servers import CARDCLUB, Installation

FILE = Path(__file__).parents[2] / "docker-compose.yml"
PASSWORD = "p@ss/word:#?% of ours"


def compose_config(*flags, **variables):
    """As Compose itself reads the file."""
    has_plugin = shutil.which("docker") and succeeds(["docker", "compose", "version"])
    compose = ["docker", "compose"] if has_plugin else [shutil.which("docker-compose")]
    required(compose[0], "Docker Compose")
    environment = {key: os.environ.get(key, "") for key in ("PATH", "HOME")} | variables
    with tempfile.NamedTemporaryFile() as no_settings:
        command = [*compose, "--file", FILE, "--env-file", no_settings.name, *flags, "config"]
        return subprocess.run(command, env=environment, capture_output=True, text=True)


def succeeds(command, **options):
    return subprocess.run(command, capture_output=True, **options).returncode == 0


@pytest.fixture
def services():
    done = compose_config(POSTGRES_PASSWORD=PASSWORD)
    assert done.returncode == 0, done.stderr
    return yaml.safe_load(done.stdout)["services"]


def test_there_is_no_default_secret():
    done = compose_config()
    assert (done.returncode != 0, "POSTGRES_PASSWORD" in done.stderr) == (True, True)


def test_only_the_https_profile_listens_beyond_loopback():
    url = "https://cards.example.org"
    done = compose_config("--profile", "https", POSTGRES_PASSWORD=PASSWORD, CARDCLUB_URL=url)
    services = yaml.safe_load(done.stdout)["services"]
    assert services.pop("https")["environment"]["CARDCLUB_URL"] == url
    assert services["web"]["environment"]["CARDCLUB_URL"] == url
    ports = [port for each in services.values() for port in each.get("ports", ())]
    assert ["127.0.0.1" in str(port) for port in ports] == [True]


def test_caddy_is_given_the_address_without_a_last_slash_and_sees_ipv6_visitors(tmp_path):
    url = "https://cards.example.org/"
    done = compose_config("--profile", "https", POSTGRES_PASSWORD=PASSWORD, CARDCLUB_URL=url)
    config = yaml.safe_load(done.stdout)
    https = config["services"]["https"]
    (tmp_path / "caddy").symlink_to(shutil.which("echo"))
    environment = {**https["environment"], "PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = [each.replace("$$", "$") for each in https["command"]]
    printed = subprocess.check_output(command, env=environment, text=True)
    assert printed == "reverse-proxy --from https://cards.example.org --to web:8000\n"
    assert any(config["networks"].get(name, {}).get("enable_ipv6") for name in https["networks"])


class Containers(contextlib.ExitStack):
    """Runs services as processes. Only hosts and ports differ from the file."""

    def __init__(self, services, folder, postgres_port):
        super().__init__()
        self.services, self.folder = services, folder
        self.ports = {"5432": postgres_port, "6379": free_port(), "8000": free_port()}
        self.url = f"http://localhost:{self.ports['8000']}"

    def here(self, text):
        text = re.sub(r"\b(postgres|redis)(?=:\d)|0\.0\.0\.0", "127.0.0.1", text)
        return re.sub(r"\b(5432|6379|8000)\b", lambda port: str(self.ports[port[0]]), text)

    def options(self, name):
        given = self.services[name].get("environment", {})
        settings = {key: self.here(value) for key, value in given.items()}
        folders = [Path(CARDCLUB).parent, Path(find_pg_ctl()).parent, os.environ["PATH"]]
        path = os.pathsep.join(map(str, folders))
        environment = Installation(self.folder, **settings, PATH=path).environment
        return {"env": environment, "cwd": self.folder, "text": True}

    def command(self, name):
        return list(map(self.here, self.services[name]["command"]))

    def start(self, name, *more):
        process = subprocess.Popen([*self.command(name), *more], **self.options(name))
        self.callback(process.wait, 30)
        self.callback(process.terminate)

    def is_healthy(self, name):
        _, *check = self.services[name]["healthcheck"]["test"]
        return succeeds(list(map(self.here, check)), **self.options(name))


def test_its_commands_and_settings_run_a_club_with_two_of_each_process(services, tmp_path):
    required(find_pg_ctl() and shutil.which("redis-server"), "pg_ctl and redis-server")
    database = services["postgres"]["environment"]
    with (
        Postgres(database["POSTGRES_PASSWORD"]) as postgres,
        Containers(services, tmp_path, postgres.port) as containers,
    ):
        with psycopg.connect(postgres.url, password=PASSWORD, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {database['POSTGRES_DB']}")
        containers.start("redis", "--bind", "127.0.0.1")
        printed = subprocess.check_output(
            containers.command("migrate"), **containers.options("migrate")
        )
        assert not any(map(containers.is_healthy, ("web", "worker")))

        for name in ("web", "worker", "worker", "schedule"):
            containers.start(name)
        containers.start("web", "--port", str(other_port := free_port()))
        for name in services.keys() - {"migrate", "https"}:
            eventually(lambda name=name: containers.is_healthy(name), 120)

        ada, bo = RemotePerson(containers.url, "ada"), RemotePerson(containers.url, "bo")
        assert ada.http.get(re.search(r"Begin: (\S+)", printed)[1]).status_code == 200
        code = ok(ada.post("/clubs/", {"slug": "oak", "name": "Oak"}))["invite_code"]
        bo = bo.at(f"http://127.0.0.1:{other_port}")
        ok(bo.post("/clubs/oak/members/", {"invite_code": code}))
        play_to_the_end(*start_match("gazump", [ada, bo], club="oak"))
        rows = eventually(lambda: table(bo, "leaderboard", "gazump"))
        assert [row["played"] for row in rows] == [1, 1]

        # The workers began with nothing to back up, and look again only after some minutes.
        containers.start("worker")
        eventually(lambda: list(tmp_path.glob("data/backups/daily-*.zip")))

        guess = {"username": "ada", "password": "a guess"}
        statuses = [each.post("/tokens/", guess).status_code for each in [ada, bo] * 6]
        assert statuses == [401] * 10 + [429] * 2, "A limit must hold across web servers."
