"""What `cardclub serve` costs to keep when nobody is playing."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from subprocess import PIPE

import psutil

from bench import report
from bench.client import Client
from bench.players import CLUB, Trio, found_club
from bench.sites import Site

LIBRARIES = """
import django.conf; django.conf.settings.configure()
import rest_framework.views, celery.apps.worker, psycopg, uvicorn, numpy
print(flush=True); input()
"""


async def measure(site: Site, scale: float) -> None:
    with site.serving() as server:
        await _play_and_see_a_chart(site)
        processes, seconds = [server, *server.children()], 30 * scale
        before = processor_seconds(processes)
        time.sleep(seconds)
        share = (processor_seconds(processes) - before) / seconds
        memory = megabytes_of(server)
    with _python_with_libraries() as python:
        what = f"Idle memory of its {len(processes)} processes, against Python's"
        report.compare(what, memory, megabytes_of(python), "MB", at_most=3.5)
    report.state("Idle processor time", 100 * share, "% of a core")


async def _play_and_see_a_chart(site: Site) -> None:
    trio = await Trio.at(site.port, await found_club(site.port, 3))
    *_, match = [each async for each in trio.bids(await trio.start())]
    while "events" not in await trio.client.get(f"/matches/{match['id']}/review/", trio.a_token):
        time.sleep(0.5)
    browser, login = await Client.to(site.port), site.log_in("player0")
    for page in (f"/matches/{match['id']}/review/", f"/clubs/{CLUB}/cards/"):
        text = (await browser.fetch(page, login)).decode()
    script = text.partition('data-plotly="')[2].partition('"')[0]
    await browser.fetch(script, "Accept-Encoding: gzip")


@contextmanager
def _python_with_libraries() -> Iterator[psutil.Process]:
    with psutil.Popen([sys.executable, "-c", LIBRARIES], stdin=PIPE, stdout=PIPE) as python:
        python.stdout.readline()
        yield python
        python.communicate(b"\n")


def megabytes_of(process: psutil.Process) -> float:
    """With its children, by proportional set size, which counts a shared page once."""
    return sum(each.memory_full_info().pss for each in [process, *process.children()]) / 1e6


def processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))
