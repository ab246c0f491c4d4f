"""What a test needs to be there, or waits to come true."""

import os
import time

import pytest


def required(found, what):
    """Without it a test is skipped, and says so. In CI it fails, so that nothing goes untested."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {what}.")
    return found


def eventually(check, seconds=30):
    """The first true value of ``check``. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := check()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return value
