"""Players who play through the API."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from random import Random
from typing import Any, Self

from bench.client import Client
from games.jazzy_gops.cards import bid_of, ranks_in

PASSWORD = "only for a benchmark"
CLUB = "bench"

Tokens = dict[str, str]
Match = dict[str, Any]


async def found_club(port: int, size: int) -> Tokens:
    client, tokens = await Client.to(port), {}
    for name in (f"player{number}" for number in range(size)):
        account = {"username": name, "password": PASSWORD}
        tokens[name] = (await client.post("/players/", account))["token"]
    founder, *others = tokens.values()
    club = await client.post("/clubs/", {"slug": CLUB, "name": "Bench"}, founder)
    for token in others:
        await client.post(f"/clubs/{CLUB}/members/", {"invite_code": club["invite_code"]}, token)
    client.close()
    return tokens


@dataclass
class Trio:
    """One client, which holds three players' tokens and makes their moves at random."""

    client: Client
    tokens: Tokens
    rng: Random
    move_seconds: float = 0

    @classmethod
    async def at(cls, port: int, tokens: Tokens, number: int = 0) -> Self:
        names = list(tokens)[3 * number :][:3]
        return cls(await Client.to(port), {name: tokens[name] for name in names}, Random(number))

    @property
    def a_token(self) -> str:
        return next(iter(self.tokens.values()))

    async def start(self, game: str = "jazzy_gops", **options: int) -> Match:
        creator, *others = self.tokens.values()
        asked = {"game": game, "club": CLUB, "players": list(self.tokens), "options": options}
        match: Match = await self.client.post("/matches/", asked, creator)
        for token in others:
            match = await self.client.post(f"/matches/{match['id']}/join/", token=token)
        return match

    async def bids(self, match: Match) -> AsyncIterator[Match]:
        """Jazzy Gops, with one request for each move: every seat's cards are there to be seen."""
        while match["status"] == "active":
            seat = match["waiting_on"][0]
            bid = bid_of(self.rng.choice(ranks_in(match["state"]["unspent"][seat])))
            # Every event is a deal or a bid, and each round has a bid from all three.
            turn = (match["last_event"] - match["state"]["deal"]) // 3
            yield (match := await self._move(match, seat, {"turn": turn, "type": "bid", **bid}))

    async def moves(self, match: Match) -> AsyncIterator[Match]:
        """Either game, reading the match before each move."""
        while match["status"] == "active":
            seat = match["waiting_on"][0]
            seen = await self.client.get(f"/matches/{match['id']}/", self._token(match, seat))
            yield (match := await self._move(match, seat, self.rng.choice(seen["legal_moves"])))

    def _token(self, match: Match, seat: int) -> str:
        return self.tokens[match["players"][seat]]

    async def _move(self, match: Match, seat: int, move: dict[str, Any]) -> Match:
        token = self._token(match, seat)
        moved: Match = await self.client.post(f"/matches/{match['id']}/moves/", move, token)
        assert moved["last_event"] > match["last_event"], "Only a new move counts."
        self.move_seconds = self.client.seconds
        return moved
