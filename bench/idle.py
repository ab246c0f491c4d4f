"""What `cardclub serve` costs when nobody is playing."""

import time

import psutil

from bench import report
from bench.sites import Site

SETTLING_SECONDS = 12


def measure(site: Site, scale: float) -> None:
    for what in ("the first time", "after that"):
        began = time.perf_counter()
        with site.serving():
            report.state(f"From start to first reply, {what}", time.perf_counter() - began, "s")
    with site.serving() as server:
        time.sleep(SETTLING_SECONDS)
        processes, seconds = [server, *server.children()], 30 * scale
        before = _processor_seconds(processes)
        time.sleep(seconds)
        share = (_processor_seconds(processes) - before) / seconds
        # Proportional set size counts a shared page once.
        memory = sum(process.memory_full_info().pss for process in processes)
    report.state(f"Idle memory of its {len(processes)} processes", memory / 1e6, "MB")
    report.state("Idle processor time", 100 * share, "% of a core")


def _processor_seconds(processes: list[psutil.Process]) -> float:
    return sum(times.user + times.system for times in map(psutil.Process.cpu_times, processes))
