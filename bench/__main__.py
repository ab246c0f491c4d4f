"""`make bench`: the real server under bounded load on loopback. See docs/performance.md."""

import argparse
import asyncio
import resource
import shutil
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench import (
    archives,
    crowd,
    downloads,
    explorer,
    history,
    hosts,
    idle,
    night,
    phone,
    play,
    report,
    seating,
    uploads,
)
from bench.servers import Postgres, find_pg_ctl
from bench.sites import new_site

ON_ONE_SITE = {
    "idle": idle.measure,
    "play": play.measure,
    "night": night.measure,
    "crowd": crowd.measure,
    "hosts": hosts.measure,
    "uploads": uploads.measure,
    "downloads": downloads.measure,
}
PARTS = (*ON_ONE_SITE, "phone", "history", "explorer", "seating")
DATABASES = ("postgres", "sqlite")
CLUBS = {"large": 100_000, "small": 1_000}
SHARE_WITH_MOVES = 0.2


def main() -> None:
    parser = argparse.ArgumentParser("make bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--on", nargs="+", choices=DATABASES, default=DATABASES)
    parser.add_argument("--scale", type=float, default=1, help="Of every size and duration.")
    asked = parser.parse_args()
    if "seating" in asked.only:
        report.heading("Seating 200 players")
        seating.measure()
    if set(asked.only) == {"seating"}:
        return
    if "postgres" in asked.on and not (find_pg_ctl() and shutil.which("redis-server")):
        parser.error("Install PostgreSQL and Redis, or pass --on sqlite.")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(16_384, hard)), hard))

    with tempfile.TemporaryDirectory() as folder:
        if "history" in asked.only:
            report.heading("With no database")
            files = [_files(Path(folder, name), size * asked.scale) for name, size in CLUBS.items()]
            history.measure_replay(files[0][0])
        for database in asked.on:
            with ExitStack() as stack:
                postgres = stack.enter_context(Postgres()) if database == "postgres" else None
                report.heading("On PostgreSQL and Redis" if postgres else "On SQLite")
                for part in (part for part in asked.only if part in ON_ONE_SITE):
                    with new_site(postgres) as site:
                        asyncio.run(ON_ONE_SITE[part](site, asked.scale))
                if "phone" in asked.only:
                    with new_site(postgres) as site:
                        phone.measure(site, asked.scale)
                if "explorer" in asked.only:
                    _explorer(postgres, Path(folder), asked.scale)
                if "history" in asked.only:
                    with new_site(postgres) as large, new_site(postgres) as small:
                        asyncio.run(history.measure([large, small], files, asked.scale))


def _explorer(postgres: Postgres | None, folder: Path, scale: float) -> None:
    with new_site(postgres) as large, new_site(postgres) as small:
        asyncio.run(explorer.measure([large, small], folder, scale))
    if scale >= 1:
        with new_site(postgres) as site:
            explorer.measure_room_once_reviewed(site)


def _files(stem: Path, matches: float) -> list[Path]:
    played = round(matches * SHARE_WITH_MOVES)
    return [
        archives.write(stem.with_suffix(".played"), played, with_moves=True),
        archives.write(stem.with_suffix(".results"), round(matches) - played, with_moves=False),
    ]


main()
