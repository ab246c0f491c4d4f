"""Runs other `cardclub` commands as child processes, and leaves none behind."""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from typing import Self

SUPERVISED = "CARDCLUB_SUPERVISED"
GRACE_SECONDS = 8


class Supervisor:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = {**os.environ, **environment, SUPERVISED: "1"}
        self._children: dict[str, subprocess.Popen[bytes]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        for child in self._children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self._children.values():
            try:
                child.wait(max(deadline - time.monotonic(), 0))
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()

    def start(self, name: str, arguments: Sequence[str], pass_fds: Sequence[int] = ()) -> None:
        self._children[name] = subprocess.Popen(
            # -P keeps a folder named config or games in the working directory from being imported.
            [sys.executable, "-P", "-m", "config", *arguments],
            env=self._environment,
            pass_fds=pass_fds,
            stdin=subprocess.PIPE,
            # Logs go to standard error. All that Celery prints here is its comings and goings.
            stdout=subprocess.DEVNULL,
            # Ctrl-C reaches the children too, and must not interrupt one that is still loading.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_IGN),
        )

    def stopped_children(self) -> list[str]:
        return [name for name, child in self._children.items() if child.poll() is not None]


def stop_with_supervisor() -> None:
    """In a child: stop when the supervisor's pipe closes, as it does even after a SIGKILL."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    if os.environ.get(SUPERVISED):
        threading.Thread(target=watch, daemon=True).start()
