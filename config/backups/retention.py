"""The backups that the server takes by itself: one each day, and one before each upgrade."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from config.backups.contents import has_data
from config.backups.dump import DRAFT_SUFFIX, write_file
from config.backups.layout import own_manifest
from games.lib.failures import OUTAGE_ERRORS, log_and_continue
from games.lib.file_locks import locked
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
        locked(settings.BACKUPS_DIR),
    ):
        if taken := _take_backup("daily", f"{timezone.now():%Y-%m-%d}"):
            _delete(_oldest_first("daily", taken)[:-KEPT_DAYS])


@contextmanager
def backed_up_for_upgrade() -> Iterator[None]:
    """Until the block succeeds, the first and the latest backup of every schema stay.

    An upgrade that fails is tried at each restart, perhaps from half way, where the older release
    can no longer open the database.
    """
    with locked(settings.BACKUPS_DIR):
        try:
            taken = _take_backup("before-upgrade", f"{timezone.now():%Y-%m-%d-%H%M%S}")
        except OSError as error:
            raise CommandError(
                f"The backup before the upgrade failed ({error.strerror}), so nothing changed."
            ) from None
        schemas = _by_schema(_oldest_first("before-upgrade", taken)) if taken else []
        for files in schemas:
            _delete(files[1:-1])
        yield
        for age, files in enumerate(schemas):
            _delete(files[:-1] if age < KEPT_UPGRADES else files)


def _take_backup(kind: str, stamp: str) -> Path | None:
    file = settings.BACKUPS_DIR / f"{kind}-{stamp}.zip"
    # Backups of nothing must not push out those of a database that has been lost.
    if file.exists() or not has_data():
        return None
    _delete(list(file.parent.glob(f".{kind}-*{DRAFT_SUFFIX}")))
    write_file(file)
    return file


def _oldest_first(kind: str, latest: Path) -> list[Path]:
    """The one just taken comes last, even if the clock has been set back."""
    return [*sorted(set(latest.parent.glob(f"{kind}-[0-9]*.zip")) - {latest}), latest]


def _by_schema(files: list[Path]) -> list[list[Path]]:
    """This installation's own, with the latest schema first."""
    grouped = defaultdict(list)
    for file in files:
        if manifest := own_manifest(file):
            grouped[str(manifest["migrations"])].append(file)
    return sorted(grouped.values(), key=lambda same: files.index(same[-1]), reverse=True)


def _delete(files: list[Path]) -> None:
    for file in files:
        file.unlink(missing_ok=True)
