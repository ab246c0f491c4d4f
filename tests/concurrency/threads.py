from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connections


def at_the_same_instant(*calls):
    """Run each call on a thread and a database connection of its own, released together."""
    barrier = Barrier(len(calls))

    def run(call):
        try:
            connections["default"].ensure_connection()
            barrier.wait(30)
            return call()
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
