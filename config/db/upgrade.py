"""Upgrades the database before the first request, and words the set-up link."""

from django.core.management import CommandError

from config.backups import retention
from config.db import migrations
from games.site.services.setup import set_up_path


def upgrade_database() -> None:
    applied, known = migrations.applied(), migrations.known()
    if applied - known:
        raise CommandError("A newer Cardclub has used this database: install that one again.")
    if known - applied:
        with retention.backed_up_for_upgrade():
            migrations.migrate_forward()


def set_up_lines(url: str) -> list[str]:
    path = set_up_path()
    return [f"Begin: {url}{path} sets up your own club, and works once"] if path else []
