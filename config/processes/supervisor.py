"""Runs other `cardclub` commands as child processes, keeps them up, and leaves none behind."""

import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

logger = logging.getLogger(__name__)

SUPERVISED = "CARDCLUB_SUPERVISED"
GRACE_SECONDS = 8
LONGEST_REST_SECONDS = 30


@dataclass
class Child:
    name: str
    arguments: Sequence[str]
    environment: Mapping[str, str]
    descriptors: Sequence[int]
    rest: float = 0
    restart_at: float | None = None

    def start(self) -> None:
        self.started_at, self.restart_at = time.monotonic(), None
        self.process = subprocess.Popen(
            # -P keeps a folder named config or games in the working directory from being imported.
            [sys.executable, "-P", "-m", "config", *self.arguments],
            env=self.environment,
            pass_fds=self.descriptors,
            stdin=subprocess.PIPE,
            # Logs go to standard error. All that Celery prints here is its comings and goings.
            stdout=subprocess.DEVNULL,
            # Ctrl-C reaches the children too, and must not interrupt one that is still loading.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
        )

    def keep_up(self) -> None:
        now = time.monotonic()
        if self.restart_at is None and (status := self.process.poll()) is not None:
            # One that gives up by itself, and soon, would only do so again.
            is_failing = status >= 0 and now - self.started_at < LONGEST_REST_SECONDS
            self.rest = min(2 * self.rest or 1, LONGEST_REST_SECONDS) if is_failing else 0
            self.restart_at = now + self.rest
            how = f"signal {-status}" if status < 0 else f"status {status}"
            logger.warning("The %s ended with %s. It restarts in %d s.", self.name, how, self.rest)
        if self.restart_at is not None and now >= self.restart_at:
            self.start()


class Supervisor:
    def __init__(self) -> None:
        self._children: list[Child] = []
        self._is_stopping = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for child in self._children:
            child.process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children:
            try:
                child.process.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                child.process.kill()
                child.process.wait()

    def start(self, name: str, *arguments: str, descriptors: Sequence[int] = ()) -> None:
        if not self._children:
            for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
                # Under nohup, a hang-up is meant to be ignored.
                if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                    signal.signal(number, self._stop)
        child = Child(name, arguments, {**os.environ, SUPERVISED: "1"}, descriptors)
        child.start()
        self._children.append(child)

    def start_workers(self, queues: Iterable[str]) -> None:
        for queue in queues:
            self.start(f"{queue} worker", "worker", queue)

    def run_until_stopped(self) -> None:
        while not self._is_stopping:
            for child in self._children:
                child.keep_up()
            time.sleep(0.2)

    def _stop(self, *signalled: object) -> None:
        self._is_stopping = True


def stop_with_supervisor() -> None:
    """Stops a child when the supervisor's pipe closes, as it does even after a SIGKILL."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    if os.environ.get(SUPERVISED):
        threading.Thread(target=watch, daemon=True).start()
