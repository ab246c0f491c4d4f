"""The backups that `serve` takes by itself on SQLite, where no other tool looks after the data."""

import logging
import threading
import time

from django.conf import settings
from django.db import connection
from django.utils import timezone

from config.backups.contents import has_data
from config.backups.dump import DRAFT_SUFFIX, write_file

logger = logging.getLogger(__name__)

KEPT = {"daily": 7, "before-upgrade": 3}
LOOK_EVERY_SECONDS = 10 * 60


def back_up_before_upgrade() -> None:
    _take_backup("before-upgrade", f"{timezone.now():%Y-%m-%d-%H%M%S}")


def back_up_for_today() -> None:
    _take_backup("daily", f"{timezone.now():%Y-%m-%d}")


def start_daily_backups() -> None:
    threading.Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    # It looks often, because a laptop may be on for an evening only.
    while True:
        try:
            back_up_for_today()
        except Exception:
            logger.exception("Today's backup failed, and will be tried again.")
        finally:
            connection.close()
        time.sleep(LOOK_EVERY_SECONDS)


def _take_backup(kind: str, stamp: str) -> None:
    folder = settings.BACKUPS_DIR
    file = folder / f"{kind}-{stamp}.zip"
    # Backups of nothing must not push out those of a database that has been lost.
    if file.exists() or not has_data():
        return
    folder.mkdir(mode=0o700, exist_ok=True)
    for abandoned in folder.glob(f".{kind}-*{DRAFT_SUFFIX}"):
        abandoned.unlink()
    write_file(file)
    older = sorted(set(folder.glob(f"{kind}-[0-9]*.zip")) - {file}, reverse=True)
    for surplus in older[KEPT[kind] - 1 :]:
        surplus.unlink()
