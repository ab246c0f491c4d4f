"""Upgrades the database before the first request, and words the set-up link."""

from django.core.management import CommandError
from django.db import connection

from config.backups import retention
from config.db import migrations
from games.site.services.setup import set_up_path


def upgrade_database() -> None:
    applied, known = migrations.applied(), migrations.known()
    if applied - known:
        raise CommandError("A newer Cardclub has used this database: install that one again.")
    if known - applied:
        if connection.vendor == "sqlite":
            try:
                retention.back_up_before_upgrade()
            except OSError as error:
                raise CommandError(
                    f"The backup before the upgrade failed ({error.strerror}), so nothing changed."
                ) from None
        migrations.migrate_forward()


def set_up_lines(url: str) -> list[str]:
    path = set_up_path()
    return [f"Begin: {url}{path} sets up your own club, and works once"] if path else []
