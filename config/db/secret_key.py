"""Keeps a host with the wrong secret key from starting. It would fail every login and link."""

import logging
import time

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.utils.crypto import salted_hmac

from config.backups.contents import has_data
from config.db.connections import RETRY_SECONDS
from games.models import SiteValue

logger = logging.getLogger(__name__)

KEY_MARK = SiteValue.Name.KEY_MARK


def require_own_key() -> None:
    """For a database of any age. One that has no mark is held to the key in the data folder."""
    if not _may_have_other_hosts():
        return
    has_table = SiteValue._meta.db_table in connection.introspection.table_names()
    if mark := has_table and SiteValue.objects.filter(name=KEY_MARK).first():
        is_wrong = mark.value != _own_mark()
    else:
        file = settings.SECRET_KEY_FILE
        is_wrong = file.exists() and file.read_text().strip() != settings.SECRET_KEY and has_data()
    if is_wrong:
        own = "CARDCLUB_SECRET_KEY" if settings.SECRET_KEY_IS_GIVEN else settings.SECRET_KEY_FILE
        raise CommandError(
            f"{own} is not this database's secret key, so logins and links would fail here. Set "
            "CARDCLUB_SECRET_KEY to the first host's: it has that, or a file named secret-key in "
            "its data folder. If it is lost, `cardclub prepare --new-key` logs everyone out."
        )


def adopt_key() -> None:
    if _may_have_other_hosts():
        SiteValue.objects.update_or_create({"value": _own_mark()}, name=KEY_MARK)


def wait_for_database_with_own_key() -> None:
    """For a process that starts by itself. It leaves no connection open, so it may then fork."""
    has_warned = False
    while True:
        try:
            return require_own_key()
        except OperationalError as error:
            if not has_warned:
                logger.warning("Waiting for the database, to check the secret key: %s", error)
            has_warned = True
        finally:
            connection.close()
        time.sleep(RETRY_SECONDS)


def _may_have_other_hosts() -> bool:
    """An SQLite file that is copied to a new folder still opens, though its logins end."""
    return settings.SECRET_KEY_IS_GIVEN or connection.vendor != "sqlite"


def _own_mark() -> str:
    return salted_hmac("installation", "key", algorithm="sha256").hexdigest()
