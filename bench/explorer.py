"""The explorer in a club of 20,000 matches and in one of 2,000, and the room that it takes."""

import time
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from bench import archives, history, report
from bench.players import CLUB, found_club
from bench.sites import Site

MATCHES = (20_000, 2_000)
API = f"/api/v1/clubs/{CLUB}/explorer/"
READS = {
    "Bids for the 10 when trailing": f"{API}?game=jazzy_gops&prize=10&standing=trailing",
    "All bids of the stronger half": f"{API}?game=jazzy_gops&strength=stronger",
    "Hands with no 11 or 12": f"{API}?game=gazump&without=11,12",
    "One player's hands with a 1": f"{API}?game=gazump&with=1&player=player0",
    "A page of cases": f"{API}cases/?game=jazzy_gops&prize=10&card=K",
    "The explorer's page": f"/clubs/{CLUB}/explorer/?game=jazzy_gops&prize=10",
    "A card's page": f"/clubs/{CLUB}/cards/12/?game=gazump",
}
COLUMNS = {
    "analytics_analysis": ["cases"],
    "analytics_tally": ["grid"],
    "analytics_review": ["verdicts", "CAST(moments AS text)"],
}


async def measure(sites: Sequence[Site], folder: Path, scale: float) -> None:
    large, small = sites
    with large.serving(), small.serving():
        empty = large.stored_bytes()
        for site, count in zip(sites, MATCHES, strict=True):
            await found_club(site.port, archives.MEMBERS)
            file = archives.write(folder / "explorer.jsonl", round(count * scale), with_moves=True)
            history.import_file(site, file)
        _report_room("Stored, against without the explorer", large, empty)
        await history.compare_reads(sites, READS, ceil(25 * scale))


def measure_room_once_reviewed(site: Site) -> None:
    """In the demo, since a review takes about a second."""
    with site.serving():
        empty = site.stored_bytes()
    with site.serving("--demo"):
        site.wait_until_quiet()
        while site.ask("SELECT count(*) FROM analytics_review WHERE version = 0"):
            time.sleep(1)
        _report_room("The same for the demo, once reviewed", site, empty)


def _report_room(what: str, site: Site, empty: int) -> None:
    own = sum(
        site.ask(f"SELECT coalesce(sum(length({column})), 0) FROM {table}")
        for table, columns in COLUMNS.items()
        for column in columns
    )
    stored, matches = site.stored_bytes() - empty, site.ask("SELECT count(*) FROM games_match")
    with_it, without = (size / matches / 1000 for size in (stored, stored - own))
    report.compare(what, with_it, without, "KB a match", at_most=1.25)
