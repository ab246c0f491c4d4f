"""Shows the clock that players can reach a web server. While none does, no deadline runs."""

import logging
import threading
import time

from django.db import DatabaseError, close_old_connections

from games.services import clock

logger = logging.getLogger(__name__)


def start_pulse() -> None:
    threading.Thread(target=_beat_for_ever, name="pulse", daemon=True).start()


def _beat_for_ever() -> None:
    failing = False
    while True:
        try:
            clock.note_web_is_up()
            failing = False
        except DatabaseError as error:
            if not failing:
                logger.warning("The database cannot be written, so deadlines are paused: %s", error)
            failing = True
        finally:
            close_old_connections()
        time.sleep(clock.TICK.total_seconds())
