"""Runs the server's parts as child processes, keeps them up, and leaves none behind.

They are forked, so they share the memory of all that is loaded by then. That is safe only because
the supervisor has no thread and no connection of its own.
"""

import gc
import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.context import ForkProcess
from pathlib import Path
from typing import Self

from config.cli import errors_as_sentences

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8
LONGEST_REST_SECONDS = 30
LOOK_EVERY_SECONDS = 0.2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)

Work = Callable[[], object]


def fork(name: str, work: Work) -> ForkProcess:
    # The collector would otherwise write to every object, and so copy every shared page.
    gc.freeze()
    process = ForkProcess(target=_be_a_child, args=[name, work, os.getpid()])
    process.start()
    return process


def _be_a_child(name: str, work: Work, parent: int) -> None:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            # Ctrl-C reaches the children too, but it is for the supervisor to stop them.
            signal.signal(number, signal.SIG_IGN if number == signal.SIGINT else signal.SIG_DFL)
    with suppress(OSError):
        # For `top`, on Linux.
        Path("/proc/self/comm").write_text(f"club {name}")
    threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    with errors_as_sentences():
        work()


def _stop_after(parent: int) -> None:
    """A parent that gets SIGKILL cannot stop its children."""
    while os.getppid() == parent:
        time.sleep(LOOK_EVERY_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


@dataclass
class Child:
    name: str
    work: Work
    # A worker that is slow to stop would otherwise keep the port from the next server.
    unwanted: socket.socket | None
    rest: float = 0
    restart_at: float | None = None

    def start(self) -> None:
        self.started_at, self.restart_at = time.monotonic(), None
        self.process = fork(self.name, self._work_quietly)

    def _work_quietly(self) -> None:
        # Logs go to standard error. All that Celery prints here is its comings and goings.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if self.unwanted:
            self.unwanted.close()
        self.work()

    def keep_up(self) -> None:
        now = time.monotonic()
        if self.restart_at is None and (status := self.process.exitcode) is not None:
            # One that gives up by itself, and soon, would only do so again.
            is_failing = status >= 0 and now - self.started_at < LONGEST_REST_SECONDS
            self.rest = min(2 * self.rest or 1, LONGEST_REST_SECONDS) if is_failing else 0
            self.restart_at = now + self.rest
            how = f"signal {-status}" if status < 0 else f"status {status}"
            logger.warning(
                "The %s process ended with %s. It restarts in %d s.", self.name, how, self.rest
            )
        if self.restart_at is not None and now >= self.restart_at:
            self.start()


class Supervisor:
    def __init__(self, listener: socket.socket | None = None) -> None:
        self._listener = listener
        self._children: list[Child] = []
        self._is_stopping = False

    def __enter__(self) -> Self:
        for number in STOP_SIGNALS:
            # Under nohup, a hang-up is meant to be ignored.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, self._stop)
        return self

    def __exit__(self, *exception: object) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children:
            child.process.join(max(deadline - time.monotonic(), 0))
            child.process.kill()
            child.process.join()

    def start(self, name: str, work: Work, *, listens: bool = False) -> None:
        self._children.append(child := Child(name, work, None if listens else self._listener))
        child.start()

    def run_until_stopped(self) -> None:
        while not self._is_stopping:
            for child in self._children:
                child.keep_up()
            time.sleep(LOOK_EVERY_SECONDS)

    def _stop(self, *signalled: object) -> None:
        self._is_stopping = True
