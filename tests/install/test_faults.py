"""Play goes on while the product's parts are killed. `--kills 100` makes it a long run."""

import contextlib
import json
import signal
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from itertools import cycle
from random import Random

import httpx
import pytest

from bench.servers import free_port, is_healthy
from games.rules.record import verdict
from tests.conditions import eventually
from tests.figures.helpers import counted_figures, table
from tests.install.players import BusyLeague, BusyTable
from tests.people import RemotePerson, ok, play_to_the_end, problem, start_match
from tests.receivers import Receiver
from tests.records import ONE_DEAL
from tests.servers import Installation, is_running, own_postgres_and_redis

TABLES = 3
TURN_SECONDS = 15
SETTINGS = {"CARDCLUB_WEBHOOK_ALLOW": "127.0.0.1", "CARDCLUB_RATE_LIMITS": "off"}
VICTIMS = ("web", "quick", "web", "slow")


@pytest.fixture
def backing():
    with own_postgres_and_redis() as servers:
        yield servers


def installed_on(folder, postgres, redis):
    return Installation(folder, DATABASE_URL=postgres.url, CELERY_BROKER_URL=redis.url, **SETTINGS)


class Havoc:
    def __init__(self, installation, stack, backing):
        self.installation, self.stack, self.backing = installation, stack, backing
        self.port, self.counts = free_port(), Counter()
        self.server = stack.enter_context(installation.serving(port=self.port))

    def wreak(self, kills, moves_made):
        rng, victims = Random(1), cycle(VICTIMS)
        troubles = cycle([self.flush_redis, self.restart_postgres, self.stop_redis])
        for _ in range(kills):
            # So that each blow lands in the middle of play.
            wanted = moves_made() + rng.randrange(5, 60)
            eventually(lambda wanted=wanted: moves_made() >= wanted, 120)
            self.server.kill(victim := next(victims))
            self.counts[f"kills of {victim}"] += 1
            if self.backing:
                next(troubles)(*self.backing)
        self.outlast_every_deadline()

    def flush_redis(self, postgres, redis):
        redis.flush()
        self.counts["flushes of Redis"] += 1

    def stop_redis(self, postgres, redis):
        redis.stop()
        time.sleep(2)
        redis.start()
        self.counts["stops of Redis"] += 1

    def restart_postgres(self, postgres, redis):
        (postgres.stop if self.counts["restarts of PostgreSQL"] % 2 else postgres.crash)()
        postgres.start()
        self.counts["restarts of PostgreSQL"] += 1

    def outlast_every_deadline(self):
        children = self.server.children()
        self.server.process.kill()
        eventually(lambda: not any(map(is_running, children)))
        time.sleep(TURN_SECONDS + 1)
        self.server = self.stack.enter_context(self.installation.serving(port=self.port))


@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_nothing_is_lost_or_done_twice(database, tmp_path, request):
    backing = request.getfixturevalue("backing") if database == "postgres" else None
    installation = (
        installed_on(tmp_path, *backing) if backing else Installation(tmp_path, **SETTINGS)
    )
    with contextlib.ExitStack() as stack:
        havoc, receiver = Havoc(installation, stack, backing), stack.enter_context(Receiver())
        people = [havoc.server.person(f"player{n}") for n in range(3 * TABLES)]
        club, stop = havoc.server.club_of(*people), threading.Event()
        for person in people:
            ok(person.post("/me/channels/", {"url": receiver.url, "kinds": ["match_over"]}))
        tables = [BusyTable(people[3 * n :][:3], club, n, TURN_SECONDS) for n in range(TABLES)]
        tables.append(BusyLeague(people[:6], club, TABLES))

        with ThreadPoolExecutor(len(tables)) as pool:
            playing = [pool.submit(each.play_until, stop) for each in tables]
            try:
                havoc.wreak(
                    request.config.getoption("kills"),
                    lambda: sum(len(each.acknowledged) for each in tables),
                )
            finally:
                stop.set()
                for each in playing:
                    each.result()

        reader = people[0]
        played = {match_id for each in tables for match_id in each.match_ids}
        archive = installation.printed("export_archive", "--club", club).splitlines()
        records = {record["id"]: record for record in map(json.loads, archive)}
        assert records.keys() == played
        assert not reader.read(f"/matches/?club={club}&status=open")["results"]
        acknowledged = [move for each in tables for move in each.acknowledged]
        assert_stored_once(acknowledged, records)
        for match_id, record in records.items():
            replayed = verdict(record)
            assert {key: replayed[key] for key in ("scores", "ranks")} == (
                reader.match(match_id)["result"]
            )
            assert "timeout" not in {event["source"] for event in record["events"]}

        eventually(lambda: {payload["match"] for payload in receiver.payloads} == played, 120)
        eventually(lambda: seats_rated(reader, club) == 3 * len(played), 120)
        figures = counted_figures(reader, club)
        installation.printed("rebuild_stats")
        assert counted_figures(reader, club) == figures
        eventually(lambda: is_healthy(havoc.server.url, "?strict"), 90)

    counts = sum((each.counts for each in tables), havoc.counts)
    assert counts["broken connections"]
    print(f"\n{database}: {len(played)} matches, {len(acknowledged)} moves, {dict(counts)}")
    logs = "".join(log.read_text() for log in tmp_path.glob("*.log"))
    assert not any(person.token in logs for person in people)
    assert "Traceback" not in logs


def assert_stored_once(acknowledged, records):
    """The players' moves in the records are the acknowledged ones, each under its own turn."""
    stored = []
    for match_id, record in records.items():
        turns = Counter()
        for event in (event for event in record["events"] if "seat" in event):
            move = {k: v for k, v in event.items() if k not in ("seat", "dice", "at", "source")}
            if event["source"] == "player":
                stored.append((match_id, event["seat"], {"turn": turns[event["seat"]], **move}))
            turns[event["seat"]] += 1

    def in_order(moves):
        return sorted(moves, key=lambda each: (each[0], each[1], each[2]["turn"]))

    assert in_order(stored) == in_order(acknowledged)


def seats_rated(reader, club):
    boards = (table(reader, "leaderboard", game, club) for game in ("gazump", "jazzy_gops"))
    return sum(row["played"] for board in boards for row in board)


def test_each_outage_is_told_apart_and_costs_players_nothing(tmp_path, backing):
    postgres, redis = backing

    def health(query=""):
        return httpx.get(f"{server.url}/healthz{query}", trust_env=False, timeout=30)

    with installed_on(tmp_path, postgres, redis).serving() as server:
        people = [server.person(name) for name in ("ada", "bo", "cy")]
        club, ada = server.club_of(*people), people[0]
        eventually(lambda: health().json() == {"status": "ok", "database": "ok", "worker": "ok"})

        # A frozen broker takes connections and never answers, which is the slowest way to fail.
        redis.process.send_signal(signal.SIGSTOP)
        match_id, seated = start_match("jazzy_gops", people, club=club, options=ONE_DEAL)
        assert play_to_the_end(match_id, seated)["status"] == "finished"
        assert "The broker did not take" not in server.output, "The last move waited for it."
        eventually(lambda: "The broker did not take" in server.output)
        eventually(lambda: health().json()["worker"] == "stalled", 60)
        assert (health().status_code, health().json()["database"]) == (200, "ok")
        assert health("?strict").status_code == 503
        redis.process.send_signal(signal.SIGCONT)
        eventually(lambda: health("?strict").status_code == 200, 90)
        eventually(lambda: table(ada, "leaderboard", "jazzy_gops", club))

        match_id, (first, _) = start_match("gazump", people[:2], turn_seconds=600)
        due = datetime.fromisoformat(ada.match(match_id)["deadline"])
        postgres.stop()
        refused = first.move(match_id, {"turn": 0, "type": "roll"})
        assert problem(refused) == (503, "unavailable")
        page = RemotePerson(server.url).http.get(f"/clubs/{club}/")
        assert (page.status_code, "Back soon" in page.text) == (503, True)
        assert (health().status_code, health().json()["database"]) == (503, "down")
        assert all(each.headers["Retry-After"] for each in (refused, page, health()))
        time.sleep(4)
        postgres.start()
        # No thread may fail a request with a connection from before the restart.
        with ThreadPoolExecutor(20) as pool:
            assert set(
                pool.map(lambda _: ada.at(server.url).get("/me/").status_code, range(40))
            ) == {200}
        eventually(
            lambda: (datetime.fromisoformat(ada.match(match_id)["deadline"]) - due).seconds >= 4
        )
        assert first.move(match_id, {"turn": 0, "type": "roll"}).status_code == 201

        with postgres.frozen(), ThreadPoolExecutor(20) as pool:
            replies = pool.map(lambda _: ada.at(server.url).get("/me/"), range(20))
            assert set(map(problem, replies)) == {(503, "unavailable")}
            assert health().json()["database"] == "down"
        eventually(lambda: health("?strict").status_code == 200, 90)
