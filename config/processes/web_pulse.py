"""Shows the clock that players can reach a web server. While none does, no deadline runs."""

import logging
import threading
import time
from concurrent.futures import Executor, wait

from config.db.connections import drop_if_broken, hang_up_if_frozen
from games.matches.services import clock
from games.models.pulses import OUTAGE_AFTER, TICK

logger = logging.getLogger(__name__)


def start_web_pulse(request_threads: Executor) -> None:
    """Each pulse queues as a request does, so there is none while requests are stuck."""
    threading.Thread(target=_beat, args=[request_threads], name="pulse", daemon=True).start()


def _beat(request_threads: Executor) -> None:
    failing = False
    while True:
        try:
            pulse = request_threads.submit(_record)
        except RuntimeError:
            # The process is ending.
            return
        while not wait([pulse], OUTAGE_AFTER.total_seconds()).done:
            hang_up_if_frozen()
        if (error := pulse.exception()) and not failing:
            logger.warning("The database cannot be written, so deadlines are paused: %s", error)
        elif failing and not error:
            logger.info("The database is back.")
        if failing := bool(error):
            # Its thread may have had no connection, and so failed at once while others hang.
            hang_up_if_frozen()
        time.sleep(TICK.total_seconds())


def _record() -> None:
    drop_if_broken()
    clock.record_web_pulse()
