"""Keeps a web process to one core, since Python hands over slowly from one to another."""

import contextlib
import os
import random
import threading
from itertools import cycle, islice
from typing import Any


def some_cores(count: int) -> list[int | None]:
    """Different ones, while there are any left. Each is None except on Linux."""
    cores: list[Any] = list(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else [None]
    return list(islice(cycle(random.sample(cores, len(cores))), count))


def keep_to(core: int | None) -> None:
    if core is not None:
        with contextlib.suppress(OSError):
            for thread in threading.enumerate():
                os.sched_setaffinity(thread.native_id or 0, [core])
