"""Calls a function in a process of its own, which the system holds to a time and a memory."""

import pickle
import pkgutil
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any


class OverCap(Exception):
    """The call took too much time or memory."""


def call_capped(function: str, argument: object, *, seconds: int, mebibytes: int) -> Any:
    """Raises what the function raises, or ``OverCap``.

    The function is given by its dotted path, so that only the child loads its libraries.
    The seconds are the processor's, so a busy machine refuses nothing that an idle one takes.
    """
    order = pickle.dumps((function, argument, seconds, mebibytes << 20))
    child = subprocess.run(
        [sys.executable, "-P", "-m", __name__], input=order, stdout=subprocess.PIPE
    )
    if child.returncode == -signal.SIGKILL:
        raise OverCap
    child.check_returncode()
    if isinstance(outcome := pickle.loads(child.stdout), Exception):
        raise outcome
    return outcome


def _outcome(function: str, argument: object, seconds: int, memory: int) -> bytes:
    # openpyxl loads numpy if it can, whose buffers would take 40 MiB of the cap for each core.
    sys.modules["numpy"] = None  # type: ignore[assignment]
    call = pkgutil.resolve_name(function)
    for kind, most in ((resource.RLIMIT_CPU, seconds), (resource.RLIMIT_DATA, memory)):
        # The operator may have set a lower one.
        with suppress(ValueError):
            resource.setrlimit(kind, (most, most))
    try:
        return pickle.dumps(call(argument))
    except Exception as error:
        if isinstance(error, MemoryError):
            # As the system does when time is up. Even a tidy exit would need memory.
            signal.raise_signal(signal.SIGKILL)
        return pickle.dumps(error)


if __name__ == "__main__":
    sys.stdout.buffer.write(_outcome(*pickle.load(sys.stdin.buffer)))
