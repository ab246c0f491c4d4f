"""Crowds of pages, and bots that are left to play, beside a bystander. Rate limits are on."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable
from datetime import datetime
from itertools import cycle
from random import Random
from statistics import median

import psutil

from bench import report
from bench.bystander import Bystander
from bench.client import Client
from bench.idle import processor_seconds
from bench.players import CLUB, PASSWORD, Tokens, Trio, found_club
from bench.screens import WAIT_SECONDS, Screen
from bench.sites import Site

PHONES, OPEN_PAGES, READERS, BOT_MATCHES = 200, 5000, 20, 200
AGAINST_BOTS = {"game": "jazzy_gops", "options": {"target": 1000}}


class Crowd:
    def __init__(self, site: Site, tokens: Tokens, bystander: Bystander, scale: float) -> None:
        self.site, self.tokens, self.bystander, self.scale = site, tokens, bystander, scale
        self.organiser = tokens["player0"]
        adding = [sys.executable, "-m", "bench.members", str(round(OPEN_PAGES * scale))]
        cookies = json.loads(subprocess.check_output(adding, env=site.environment))
        # Each from an address of its own.
        self.logins = {
            name: f"{cookie}\r\nX-Forwarded-For: 10.0.{n // 250}.{n % 250}"
            for n, (name, cookie) in enumerate(cookies.items())
        }

    async def at_a_cup(self, api: Client) -> list[Screen]:
        names = list(self.logins)[: max(round(PHONES * self.scale), 6)]
        asked = {"name": "Cup", "game": "jazzy_gops", "format": "cup", "real_cards": True}
        cup = await api.post(f"/clubs/{CLUB}/tournaments/", asked, self.organiser)
        path = f"/tournaments/{cup['id']}/"
        for name in names:
            await api.post(f"{path}entrants/", {"player": name}, self.organiser)
        await api.post(f"{path}start/", {}, self.organiser)
        *others, last = (await api.get(f"{path}tables/?limit=200", self.organiser))["results"]
        for table in others:
            await self._enter_result(api, path, table["id"], table["players"])
        self.site.wait_until_quiet()
        phones = [await Screen.of(self.site.port, self.logins[name]) for name in names]
        for phone in phones:
            await phone.open(path)
        changes: dict[str, tuple[int, Callable[[], Awaitable[object]]]] = {
            "A message": (2, lambda: api.post(f"{path}messages/", {"text": "Hi"}, self.organiser)),
            "A result": (3, lambda: self._enter_result(api, path, last["id"], last["players"])),
        }
        for what, (most, change) in changes.items():
            waiting = asyncio.gather(*(phone.catch_up() for phone in phones))
            await asyncio.sleep(1)
            load = asyncio.gather(change(), waiting)
            seconds = await self.bystander.beside(
                f"{what}, with {len(phones)} phones on a cup", load
            )
            report.state("Until all have it", seconds, "s", at_most=most)
        return phones

    async def _enter_result(self, api: Client, path: str, table: str, names: list[str]) -> None:
        players = [{"name": name, "place": place} for place, name in enumerate(names, start=1)]
        await api.post(f"{path}tables/{table}/result/", {"players": players}, self.organiser, "PUT")

    async def at_a_long_match(self, api: Client) -> None:
        trio = await Trio.at(self.site.port, self.tokens, 1)
        phone = await Screen.of(self.site.port, self.site.log_in(next(iter(trio.tokens))))
        early, late = [], []
        first = await trio.start(target=1000)
        async for match in trio.bids(await trio.start(target=max(round(1000 * self.scale), 200))):
            if max(match["state"]["scores"]) > match["options"]["target"] - 80:
                await phone.open(f"/matches/{match['id']}/")
                late.append(phone.taps.seconds)
                await phone.open(f"/matches/{first['id']}/")
                early.append(phone.taps.seconds)
        report.heading("  A long match")
        what = "A table's page near the end, against at the start"
        report.compare(what, 1000 * median(late), 1000 * median(early), "ms", at_most=1.5)
        await api.post(f"/clubs/{CLUB}/", {"visibility": "public"}, self.organiser, "PATCH")
        while "events" not in await api.get(f"/matches/{match['id']}/review/", self.organiser):
            await asyncio.sleep(1)
        readers = [await Client.to(self.site.port) for _ in range(READERS)]
        reading = (each.fetch(f"/matches/{match['id']}/review/", "Accept: */*") for each in readers)
        what = f"{READERS} readers of its review, not logged in"
        report.state(
            "Until all have it", await self.bystander.beside(what, asyncio.gather(*reading)), "s"
        )

    async def left_to_bots(self, api: Client) -> None:
        token = self.tokens["player6"]
        asked = AGAINST_BOTS | {"players": ["player6", "bot:strong", "bot:strong"]}
        count = max(round(BOT_MATCHES * self.scale), 20)
        matches = [await api.post("/matches/", asked, token) for _ in range(count)]
        usual, late = await self._lateness_of_a_deadline(), 0.0

        async def resign() -> None:
            for match in matches[:10]:
                await api.post(f"/matches/{match['id']}/resign/", {}, token)
            await asyncio.sleep(4)

        async def close() -> None:
            nonlocal late
            closing = asyncio.create_task(api.post("/me/", {"password": PASSWORD}, token, "DELETE"))
            late = await self._lateness_of_a_deadline()
            await closing

        await self.bystander.beside("Ten resignations against bots", resign())
        await self.bystander.beside(f"An account closed with {count - 10} such matches", close())
        report.compare("The latest of others' deadlines, against usual", late, usual, "s")

    async def _lateness_of_a_deadline(self) -> float:
        """The most, of a few that fall at different parts of a tick."""

        async def one(after: float) -> float:
            await asyncio.sleep(after)
            api, names = await Client.to(self.site.port), ["player7", "player8"]
            asked = {"game": "gazump", "players": names, "turn_seconds": 2}
            path = f"/matches/{(await api.post('/matches/', asked, self.tokens[names[0]]))['id']}/"
            match = await api.post(f"{path}join/", {}, self.tokens[names[1]])
            await api.get(f"{path}events/?after={match['last_event']}&wait=60", self.organiser)
            late = time.time() - datetime.fromisoformat(match["deadline"]).timestamp()
            await api.post(f"{path}resign/", {}, self.tokens[names[0]])
            return late

        return max(await asyncio.gather(*(one(1.3 * n) for n in range(6))))

    async def lying_open(self, server: psutil.Process, phones: list[Screen]) -> None:
        """Each watches its own inbox, and what one of those phones does on its home or its cup."""
        for phone in phones[::2]:
            await phone.open("/")
        asker, pages = await Client.to(self.site.port), []
        for login, phone in zip(self.logins.values(), cycle(phones)):
            page = Screen(login, asker, await Client.to(self.site.port))
            inbox = json.loads(await asker.fetch("/waiting/", login))["watch"]
            page.watched = [(inbox, ""), *phone.watched[1:]]
            pages.append(page)

        async def wait(page: Screen, first: int) -> None:
            while not await page.hear_news(first):
                first = WAIT_SECONDS

        rng = Random(1)
        waiting = [asyncio.create_task(wait(p, rng.randint(1, WAIT_SECONDS))) for p in pages]
        await asyncio.sleep(5)
        report.heading(f"  {len(pages):,} open pages")
        await self._report_idle_cost(server, 30 * self.scale)
        await self.bystander.beside("Among them", self._from_moves_to_their_waiter())
        assert not any(each.done() for each in waiting), "They had no news."
        for each in waiting:
            each.cancel()

    async def _report_idle_cost(self, server: psutil.Process, seconds: float) -> None:
        done = "SELECT sum(xact_commit + xact_rollback) FROM pg_stat_database"
        processes = [server, *server.children()]
        before, asked = (
            processor_seconds(processes),
            self.site.is_on_postgres and self.site.ask(done),
        )
        await asyncio.sleep(seconds)
        share = (processor_seconds(processes) - before) / seconds
        report.state("The server's processor time", 100 * share, "% of a core", at_most=15)
        if asked:
            rate = float(self.site.ask(done) - asked) / seconds
            report.state("The database's transactions", rate, "a second", at_most=100)

    async def _from_moves_to_their_waiter(self) -> None:
        trio, waiter = (
            await Trio.at(self.site.port, self.tokens, 1),
            await Client.to(self.site.port),
        )
        match, delays, moves = await trio.start(target=1000), [], []
        bids = trio.bids(match)
        for _ in range(30):
            path = f"/matches/{match['id']}/events/?after={match['last_event']}&wait=30"
            waiting = asyncio.create_task(waiter.get(path, self.organiser))
            await asyncio.sleep(0.23)
            began, moving = time.perf_counter(), asyncio.ensure_future(anext(bids))
            await waiting
            delays.append(time.perf_counter() - began)
            match = await moving
            moves.append(trio.move_seconds)
        self.delay = 1000 * median(delays), 1000 * median(moves)


async def measure(site: Site, scale: float) -> None:
    site.environment["CARDCLUB_RATE_LIMITS"] = "on"
    with site.serving() as server:
        tokens, api = await found_club(site.port, 9), await Client.to(site.port)
        crowd = Crowd(site, tokens, await Bystander.at(site.port, tokens), scale)
        await crowd.lying_open(server, await crowd.at_a_cup(api))
        report.compare("From sending a move to its waiter, against its reply", *crowd.delay, "ms")
        report.state("That median", crowd.delay[0], "ms", at_most=25)
        await crowd.at_a_long_match(api)
        await crowd.left_to_bots(api)
