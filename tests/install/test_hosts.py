"""Compose's services as hosts that share no folder, behind Caddy and in front of PgBouncer."""

import contextlib
import json
import re
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from bench.servers import PgBouncer, Postgres, find_pg_ctl, find_pgbouncer, is_healthy
from tests.conditions import eventually, required
from tests.install.containers import PASSWORD, Containers, configured
from tests.install.players import BusyLeague, BusyTable
from tests.install.test_faults import assert_stored_once, seats_rated
from tests.people import RemotePerson, login_cookie, ok, start_match
from tests.receivers import Receiver
from tests.records import as_lines, season_of

HOSTS = ("web1", "worker1", "schedule1", "web2", "worker2", "schedule2")
SETTINGS = {"CARDCLUB_WEBHOOK_ALLOW": "127.0.0.1"}
IMPORTED = 40

pytestmark = pytest.mark.xdist_group("hosts")


@pytest.fixture(scope="module")
def hosts(tmp_path_factory):
    programs = (
        find_pg_ctl(),
        find_pgbouncer(),
        shutil.which("redis-server"),
        shutil.which("caddy"),
    )
    required(all(programs), "pg_ctl, PgBouncer, redis-server and Caddy")
    services = configured(**SETTINGS)["services"]
    database = services["postgres"]["environment"]["POSTGRES_DB"]
    with contextlib.ExitStack() as stack:
        postgres = stack.enter_context(Postgres(PASSWORD))
        with psycopg.connect(postgres.url, password=PASSWORD, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {database}")
        pooler = stack.enter_context(PgBouncer(postgres.port, database, PASSWORD))
        folder = tmp_path_factory.mktemp("hosts")
        containers = stack.enter_context(Containers(services, folder, pooler.port))
        containers.start("redis", "--bind", "127.0.0.1")
        containers.prepared = containers.run("migrate")
        assert containers.prepared.returncode == 0, containers.prepared.stderr
        assert not any(map(containers.is_healthy, ("web1", "worker1")))
        for name in (*HOSTS, "proxy"):
            containers.start(name)
        for name in ("postgres", "redis", "web1", "web2", "worker1", "schedule1"):
            eventually(lambda name=name: containers.is_healthy(name), 120)
        yield containers


def test_what_one_web_server_begins_another_finishes(hosts):
    one, other = (f"http://127.0.0.1:{port}" for port in hosts.web_ports.values())
    ada, bo = RemotePerson(one, "ada"), RemotePerson(other, "bo")
    assert bo.http.get(re.search(r"Begin: (\S+)", hosts.prepared.stdout)[1]).status_code == 200
    cookie = {"Cookie": f"sessionid={login_cookie(one, 'ada')}"}
    assert "Hello, <bdi>ada</bdi>" in bo.http.get("/", headers=cookie).text

    match_id, (first, second) = start_match("gazump", [ada, bo])
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(second.read, f"/matches/{match_id}/events/?after=0&wait=50")
        time.sleep(0.5)
        ok(first.move(match_id, {"turn": 0, "type": "roll"}))
        assert waiting.result()["results"][0]["type"] == "roll"

    guess = {"username": "ada", "password": "a guess"}
    statuses = [each.post("/tokens/", guess).status_code for each in [ada, bo] * 6]
    assert statuses == [401] * 10 + [429] * 2, "A limit must hold across web servers."


@pytest.mark.parametrize("name", ["web1", "worker1", "schedule1", "migrate"])
def test_a_host_with_the_wrong_key_refuses_to_start(hosts, name):
    done = hosts.run(name, CARDCLUB_SECRET_KEY="another key, of the right length" * 2)
    assert (done.returncode, "is not this database's secret key" in done.stderr) == (1, True)


def insisting(work):
    """For a step that is safe to take again."""

    def attempt():
        with contextlib.suppress(Exception):
            return work()

    return eventually(attempt, 180)


def test_nothing_is_lost_doubled_or_stuck_as_each_is_killed_and_all_are_upgraded(hosts):
    people = [RemotePerson(hosts.url, f"player{n}") for n in range(6)]
    organiser, stop, imports = people[0], threading.Event(), "/clubs/old/imports/"
    code = ok(organiser.post("/clubs/", {"slug": "oak", "name": "Oak"}))["invite_code"]
    ok(organiser.post("/clubs/", {"slug": "old", "name": "Old"}))
    for person in people[1:]:
        ok(person.post("/clubs/oak/members/", {"invite_code": code}))
    tables = [BusyTable(people[:3], "oak", 0, 60), BusyLeague(people, "oak", 1)]
    file = {"file": ("old.jsonl", as_lines(season_of("gazump", IMPORTED)))}
    login = {"Authorization": f"Bearer {organiser.token}"}

    def play_on():
        wanted = sum(len(each.acknowledged) for each in tables) + 10
        eventually(lambda: sum(len(each.acknowledged) for each in tables) >= wanted, 120)

    def stage():
        return insisting(lambda: organiser.read(upload)["stage"])

    with Receiver() as receiver, ThreadPoolExecutor(len(tables)) as pool:
        ok(organiser.post("/me/channels/", {"url": receiver.url, "kinds": ["match_over"]}))
        playing = [pool.submit(each.play_until, stop) for each in tables]
        try:
            sent = organiser.http.post(f"/api/v1{imports}", files=file, headers=login)
            upload = f"{imports}{sent.json()['id']}/"
            for name in HOSTS:
                if name == "worker2":
                    eventually(lambda: stage() == "checked", 120)
                    insisting(lambda: organiser.post(f"{upload}store/").status_code == 202)
                hosts.kill(name)
                play_on()
                hosts.start(name)
                if name.startswith("web"):
                    eventually(lambda name=name: hosts.is_healthy(name), 120)
            upgrade(hosts)
            play_on()
        finally:
            stop.set()
            for each in playing:
                each.result()

        played = {match_id for each in tables for match_id in each.match_ids}
        archive = hosts.run("migrate", "cardclub", "export_archive", "--club", "oak").stdout
        records = {record["id"]: record for record in map(json.loads, archive.splitlines())}
        assert records.keys() == played
        assert_stored_once([move for each in tables for move in each.acknowledged], records)
        own = {key for key, record in records.items() if organiser.name in record["players"]}
        eventually(lambda: {payload["match"] for payload in receiver.payloads} == own, 120)
    eventually(lambda: seats_rated(organiser, "oak") == 3 * len(played), 120)
    eventually(lambda: stage() == "stored", 120)
    assert organiser.read(upload)["added"] == IMPORTED
    eventually(lambda: is_healthy(hosts.url, "?strict"), 90)
    eventually(lambda: list(hosts.folder.glob("worker*/data/backups/daily-*.zip")))
    assert "Traceback" not in "".join(log.read_text() for log in hosts.folder.glob("*.log"))


def upgrade(hosts):
    """By the steps in the docs. The last migration is taken back first, so that one is due."""
    hosts.stop(*HOSTS)
    shown = hosts.run("migrate", "cardclub", "showmigrations", "games").stdout.split()
    assert hosts.run("migrate", "cardclub", "migrate", "games", shown[-3]).returncode == 0
    assert hosts.run("migrate").returncode == 0
    assert list(hosts.folder.glob("migrate/data/backups/before-upgrade-*.zip"))
    for name in HOSTS:
        hosts.start(name)
