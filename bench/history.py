"""A long history: replaying it, importing it, and reading a club that has it."""

import asyncio
import json
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil
from pathlib import Path
from statistics import mean, median

import psutil

from analytics.shared.registry import VERSION
from bench import report
from bench.archives import MEMBERS
from bench.client import Client
from bench.players import CLUB, Trio, found_club
from bench.sites import CARDCLUB, Site

MOST_MEGABYTES = 300
READS = {
    "Leaderboard": f"/api/v1/clubs/{CLUB}/leaderboard/?game=gazump",
    "Card figures": f"/api/v1/clubs/{CLUB}/cards/?game=jazzy_gops",
    "The club's matches": f"/api/v1/matches/?club={CLUB}",
    "The club's active matches": f"/api/v1/matches/?club={CLUB}&status=active",
    "One player's matches": "/api/v1/matches/",
    "Inbox": "/api/v1/matches/?waiting_on=me",
    "Leaderboard page": f"/clubs/{CLUB}/leaderboard/?game=gazump",
    "Cards page": f"/clubs/{CLUB}/cards/?game=gazump",
    "Club page": f"/clubs/{CLUB}/",
    "A player's page": f"/clubs/{CLUB}/players/player0/?game=jazzy_gops",
    "Search page": f"/clubs/{CLUB}/matches/",
    "Home page": "/",
}
DUE = f"""SELECT
    EXISTS (SELECT 1 FROM games_match WHERE status = 'finished' AND analysis_version < {VERSION})
    OR EXISTS (SELECT 1 FROM analytics_ladder WHERE unrated_from IS NOT NULL)"""


def measure_replay(archive: Path) -> None:
    loading, replaying = [], []
    for _ in range(3):
        began = time.perf_counter()
        with archive.open() as lines:
            for line in lines:
                json.loads(line)
        loading.append(time.perf_counter() - began)
        replaying.append(time_replay(archive))
    report.compare(
        "Replay, against json.loads", median(replaying), median(loading), "s", at_most=15
    )


def time_replay(archive: Path) -> float:
    """Its seconds, as a whole command."""
    began = time.perf_counter()
    subprocess.run([*CARDCLUB, "replay", str(archive)], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


async def measure(sites: Sequence[Site], files: Sequence[Sequence[Path]], scale: float) -> None:
    """A large club and a small one, each with an archive and then a file of table results."""
    large, small = sites
    with large.serving() as server, small.serving():
        tokens = [await found_club(site.port, MEMBERS) for site in sites]
        _measure_import(large, files[0][0], server.children())
        for site, file in ((large, files[0][1]), *((small, file) for file in files[1])):
            import_file(site, file)
        sizes = [site.ask("SELECT count(*) FROM games_match") for site in sites]
        report.heading(f"  A club of {sizes[0]:,} matches, against one of {sizes[1]:,}")
        trios = [await Trio.at(site.port, own) for site, own in zip(sites, tokens, strict=True)]
        for site, trio in zip(sites, trios, strict=True):
            for _ in range(10):
                await trio.start()
            if site.is_on_postgres:
                # As autovacuum would have, by the time that a club had grown so.
                site.ask("VACUUM ANALYZE")
        await _one_more_match(trios, ceil(11 * scale))
        await compare_reads(sites, READS, ceil(25 * scale))


def _measure_import(site: Site, archive: Path, workers: Sequence[psutil.Process]) -> None:
    # The baseline is taken on either side of the import, since a machine's speed wanders.
    empty, before = site.stored_bytes(), time_replay(archive)
    seconds, megabytes = import_file(site, archive, workers)
    replay, count = (
        mean([before, time_replay(archive)]),
        site.ask("SELECT count(*) FROM games_match"),
    )
    what = f"Import and analysis of {count:,}, against replay"
    report.compare(what, seconds, replay, "s", at_most=8)
    report.state("Its largest process", megabytes, "MB", at_most=MOST_MEGABYTES)
    report.state("Stored for a match", (site.stored_bytes() - empty) / count / 1000, "KB")


def import_file(
    site: Site, file: Path, workers: Sequence[psutil.Process] = ()
) -> tuple[float, float]:
    """Seconds until the figures have it all, and the most megabytes that any process held."""
    began, most = time.perf_counter(), 0
    command = site.start([*CARDCLUB, "import_archive", file, "--club", CLUB], quiet=True)
    watched = [psutil.Process(command.pid), *workers]
    while command.poll() is None or site.ask(DUE):
        for process in watched:
            with suppress(psutil.NoSuchProcess):
                most = max(most, process.memory_info().rss)
        time.sleep(0.2)
    assert command.returncode == 0, "The import failed."
    return time.perf_counter() - began, most / 1e6


async def compare_reads(sites: Sequence[Site], reads: Mapping[str, str], rounds: int) -> None:
    readers = [(await Client.to(site.port), site.log_in("player0")) for site in sites]
    for what, path in reads.items():
        seconds: list[list[float]] = [[], []]
        for _ in range(rounds):
            for own, (client, login) in zip(seconds, readers, strict=True):
                await client.fetch(path, login)
                own.append(client.seconds)
        large, small = (1000 * median(own) for own in seconds)
        report.compare(what, large, small, "ms", at_most=1.5)


async def _one_more_match(trios: Sequence[Trio], rounds: int) -> None:
    seconds: list[list[float]] = [[], []]
    for _ in range(rounds):
        for own, trio in zip(seconds, trios, strict=True):
            before = await _seats_rated(trio)
            async for _ in trio.bids(await trio.start(target=1)):
                pass
            began = time.perf_counter() - trio.move_seconds
            while await _seats_rated(trio) == before:
                await asyncio.sleep(0.005)
            own.append(time.perf_counter() - began)
    large, small = (1000 * median(own) for own in seconds)
    report.compare("From a last move to the leaderboard", large, small, "ms", at_most=1.5)
    report.state("The slowest of those in the large club", max(seconds[0]), "s", at_most=2)


async def _seats_rated(trio: Trio) -> int:
    path, token = f"/clubs/{CLUB}/leaderboard/?game=jazzy_gops", trio.tokens["player0"]
    return sum(row["played"] for row in (await trio.client.get(path, token))["results"])
