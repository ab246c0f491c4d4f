"""A club night: a cup on thirty phones, with chat, the wall screen and reviews."""

import asyncio
from random import Random

import psutil

from bench import report
from bench.client import Client
from bench.idle import megabytes_of
from bench.players import CLUB, Tokens, Trio, found_club
from bench.screens import Screen
from bench.sites import Site

PLAYERS, ROUNDS = 30, 2
THINKING_SECONDS = (2, 8)
MOVES_TO_A_MESSAGE = 12
MOST_MEGABYTES = 512


class Night:
    def __init__(self, tokens: Tokens, phones: dict[str, Screen], scale: float) -> None:
        self.tokens, self.phones, self.scale, self.rng = tokens, phones, scale, Random(1)
        self.move_seconds: list[float] = []

    async def play(self, match: str, name: str) -> None:
        phone, path = self.phones[name], f"/matches/{match}/"
        await phone.open(path)
        keeping_up = asyncio.create_task(phone.keep_up())
        while not keeping_up.done():
            await asyncio.sleep(self.rng.uniform(*THINKING_SECONDS) * self.scale)
            if moves := phone.found('name="move" value'):
                self.move_seconds.append(await phone.tap(self.rng.choice(moves)))
                if not self.rng.randrange(MOVES_TO_A_MESSAGE):
                    await phone.taps.post(f"{path}messages/", {"text": "Ha"}, self.tokens[name])
        await keeping_up
        await phone.open(f"{path}review/")
        while 'id="pending"' in phone.page:
            await asyncio.sleep(0.7)
            if "events" in await phone.taps.get(f"{path}review/", self.tokens[name]):
                await phone.open(f"{path}review/")

    async def one_table(self, trio: Trio) -> None:
        for _ in range(ROUNDS):
            match = await trio.start(target=1)
            await asyncio.gather(*(self.play(match["id"], name) for name in trio.tokens))

    async def cup(self, site: Site) -> None:
        wall, api = await Screen.of(site.port, site.log_in("player0")), await Client.to(site.port)
        own = self.tokens["player0"]
        asked = {"name": "Cup", "game": "jazzy_gops", "format": "cup", "real_cards": False}
        asked |= {"rounds": ROUNDS, "options": {"target": 1}}
        path = f"/tournaments/{(await api.post(f'/clubs/{CLUB}/tournaments/', asked, own))['id']}/"
        for token in self.tokens.values():
            await api.post(f"{path}entrants/", {}, token)
        await api.post(f"{path}start/", {}, own)
        await wall.open(f"{path}screen/")
        showing = asyncio.create_task(wall.keep_up())
        for number in range(1, ROUNDS + 1):
            if number > 1:
                await api.post(f"{path}rounds/", {"round": number}, own)
            tables = (await api.get(f"{path}tables/", own))["results"]
            seats = [(t["match"], n) for t in tables if t["round"] == number for n in t["players"]]
            await asyncio.gather(*(self.play(*seat) for seat in seats))
        assert not showing.done(), showing.exception()
        showing.cancel()

    def take_slow_move(self) -> float:
        seconds, self.move_seconds = self.move_seconds, []
        return 1000 * report.percentile_95(seconds)


async def measure(site: Site, scale: float) -> None:
    with site.serving() as server:
        peak = [0.0]
        weighing = asyncio.create_task(_weigh(server, peak))
        tokens = await found_club(site.port, max(3 * round(PLAYERS * scale / 3), 6))
        night = Night(
            tokens, {name: await Screen.of(site.port, site.log_in(name)) for name in tokens}, scale
        )
        await night.one_table(await Trio.at(site.port, tokens))
        alone = night.take_slow_move()
        await night.cup(site)
        weighing.cancel()
    what = f"A move's 95th percentile among {len(tokens)}, against 3"
    report.compare(what, night.take_slow_move(), alone, "ms", at_most=3)
    report.state("The server's most memory", peak[0], "MB", at_most=MOST_MEGABYTES)


async def _weigh(server: psutil.Process, peak: list[float]) -> None:
    while True:
        peak[0] = max(peak[0], await asyncio.to_thread(megabytes_of, server))
        await asyncio.sleep(1)
