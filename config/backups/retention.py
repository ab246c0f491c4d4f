"""The backups that the server takes by itself: one each day, and one before each upgrade."""

import fnmatch
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config.backups import storage
from config.backups.contents import has_data
from games.lib.failures import OUTAGE_ERRORS, log_and_continue
from games.lib.locks import locked
from games.notifications.services.health import alert_operators

logger = logging.getLogger(__name__)

KEPT_DAYS, KEPT_UPGRADES = 7, 3
LOOK_EVERY_SECONDS = 10 * 60
NO_BACKUP_TODAY = "Today's backup failed, and will be tried again. The log says why."


def start_daily_backups() -> None:
    threading.Thread(target=_back_up_for_ever, name="backups", daemon=True).start()


def _back_up_for_ever() -> None:
    # It looks often, because a laptop may be on for an evening only.
    while True:
        try:
            with closing(connection):
                back_up_for_today()
        except OUTAGE_ERRORS as error:
            logger.warning("Today's backup waits for the database: %s", error)
        except Exception:
            logger.exception("The operators could not be told that today's backup failed.")
        time.sleep(LOOK_EVERY_SECONDS)


def back_up_for_today() -> None:
    with (
        log_and_continue("Today's backup", instead=lambda: alert_operators(NO_BACKUP_TODAY)),
        locked("backups"),
    ):
        if taken := _take_backup("daily", f"{timezone.now():%Y-%m-%d}"):
            storage.delete(_oldest_first("daily", taken)[:-KEPT_DAYS])


@contextmanager
def backed_up_for_upgrade() -> Iterator[None]:
    """Until the block succeeds, the first and the latest backup of every schema stay.

    An upgrade that fails is tried at each restart, perhaps from half way, where the older release
    can no longer open the database.
    """
    with locked("backups"):
        try:
            taken = _take_backup("before-upgrade", f"{timezone.now():%Y-%m-%d-%H%M%S}")
        except OSError as error:
            cause = error.strerror or error
            raise CommandError(
                f"The backup before the upgrade failed ({cause}), so nothing changed."
            ) from None
        schemas = _by_schema(_oldest_first("before-upgrade", taken)) if taken else []
        for files in schemas:
            storage.delete(files[1:-1])
        yield
        for age, files in enumerate(schemas):
            storage.delete(files[:-1] if age < KEPT_UPGRADES else files)


def _take_backup(kind: str, stamp: str) -> str | None:
    name = f"{kind}-{stamp}.zip"
    # Backups of nothing must not push out those of a database that has been lost.
    if name in storage.names() or not has_data():
        return None
    storage.save(name)
    return name


def _oldest_first(kind: str, latest: str) -> list[str]:
    """The one just taken comes last, even if the clock has been set back."""
    return [*sorted(set(fnmatch.filter(storage.names(), f"{kind}-[0-9]*.zip")) - {latest}), latest]


def _by_schema(names: list[str]) -> list[list[str]]:
    """This installation's own, with the latest schema first."""
    grouped = defaultdict(list)
    for name in names:
        if manifest := storage.manifest_of(name):
            grouped[str(manifest["migrations"])].append(name)
    return sorted(grouped.values(), key=lambda same: names.index(same[-1]), reverse=True)
