"""Clients that play match after match, and send each request again until it is answered."""

import time
import uuid
from collections import Counter
from random import Random

import httpx

from tests.conditions import eventually
from tests.people import ok
from tests.records import ONE_DEAL

GIVE_UP_SECONDS = 180
MATCHES_EACH = 2


class BusyTable:
    """Three players of one club. It remembers every move that the server acknowledged."""

    def __init__(self, people, club, seed, turn_seconds=None):
        self.people, self.club, self.turn_seconds = people, club, turn_seconds
        self.acknowledged, self.match_ids, self.counts = [], [], Counter()
        self._rng = Random(seed)

    def play_until(self, stop):
        while not stop.is_set():
            self._play(self._start())

    def _start(self):
        game, options = self._rng.choice([("gazump", {}), ("jazzy_gops", ONE_DEAL)])
        body = {
            "game": game,
            "options": options,
            "club": self.club,
            "players": [person.name for person in self.people],
            "turn_seconds": self.turn_seconds,
        }
        key = {"Idempotency-Key": uuid.uuid4().hex}
        match_id = ok(self._insist(self.people[0], "POST", "/matches/", body, key))["id"]
        self.match_ids.append(match_id)
        for person in self.people:
            match = ok(self._insist(person, "POST", f"/matches/{match_id}/join/"))
        return match

    def _play(self, match):
        path, by_name = f"/matches/{match['id']}/", {each.name: each for each in self.people}
        while match["status"] == "active":
            seat = self._rng.choice(match["waiting_on"])
            person = by_name[match["players"][seat]]
            move = self._rng.choice(ok(self._insist(person, "GET", path))["legal_moves"])
            reply = self._insist(person, "POST", f"{path}moves/", move)
            match = ok(reply)
            self.acknowledged.append((match["id"], seat, move))
            self.counts["moves stored before their reply was lost"] += reply.status_code == 200

    def _insist(self, person, *request):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        while time.monotonic() < deadline:
            try:
                reply = person.request(*request)
            except httpx.TransportError:
                self.counts["broken connections"] += 1
            else:
                if reply.status_code not in (502, 503):
                    return reply
                # A proxy says 502 for a web server that died under a request.
                assert reply.status_code == 502 or reply.headers["Retry-After"]
                self.counts[f"replies of {reply.status_code}"] += 1
            time.sleep(0.2)
        raise AssertionError("The server never came back.")


class BusyLeague(BusyTable):
    """Six players who play league after league, whose matches the server starts."""

    def play_until(self, stop):
        while not stop.is_set():
            self._play_a_league()
            self.counts["leagues"] += 1

    def _play_a_league(self):
        organiser, key = self.people[0], {"Idempotency-Key": uuid.uuid4().hex}
        body = {"name": "Spring", "format": "league", "game": "jazzy_gops", "options": ONE_DEAL}
        body |= {"matches_each": MATCHES_EACH, "at_once": 1}
        made = self._insist(organiser, "POST", f"/clubs/{self.club}/tournaments/", body, key)
        path = f"/tournaments/{ok(made)['id']}/"
        for person in self.people:
            ok(self._insist(person, "POST", f"{path}entrants/"))
        ok(self._insist(organiser, "POST", f"{path}start/"))

        def unplayed():
            started = {table["match"] for table in self._read(f"{path}tables/")["results"]}
            return started - {None, *self.match_ids}

        for _ in self._read(f"{path}tables/")["results"]:
            self.match_ids.append(match_id := eventually(unplayed, GIVE_UP_SECONDS).pop())
            self._play(self._read(f"/matches/{match_id}/"))
        eventually(lambda: self._read(path)["status"] == "finished", GIVE_UP_SECONDS)
        standings = self._read(f"{path}standings/")["results"]
        assert [row["played"] for row in standings] == [MATCHES_EACH] * len(self.people)

    def _read(self, path):
        return ok(self._insist(self.people[0], "GET", path))
