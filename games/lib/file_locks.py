"""Locks on the data folder's parts, which hold across threads, processes and containers."""

import fcntl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Makes the folder if need be, and waits for it. A process that dies lets go."""
    folder.mkdir(mode=0o700, exist_ok=True)
    with folder.with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
