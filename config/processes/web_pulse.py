"""Shows the clock that players can reach a web server. While none does, no deadline runs."""

import logging
import threading
import time

from django.db import Error

from config.db.connections import drop_if_broken
from games.matches.services import clock
from games.models.pulses import TICK

logger = logging.getLogger(__name__)


def start_web_pulse() -> None:
    threading.Thread(target=_beat_for_ever, name="pulse", daemon=True).start()


def _beat_for_ever() -> None:
    failing = False
    while True:
        try:
            drop_if_broken()
            clock.record_web_pulse()
            if failing:
                logger.info("The database is back.")
            failing = False
        except Error as error:
            if not failing:
                logger.warning("The database cannot be written, so deadlines are paused: %s", error)
            failing = True
        time.sleep(TICK.total_seconds())
